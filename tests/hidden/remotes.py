"""Helpers that publish a double-blind campaign to a local bare repository, and read all that the repository holds."""

import itertools
import os
from contextlib import contextmanager
from unittest import mock

from journal import api
from tests.hidden.campaigns import build_raider
from tests.mail.builders import get_turn_directory, run_checked, run_git
from tests.support import write_campaign, write_file

SECRET_WORDS = (
    b"achilles",
    b"exeter",
    b"zanzibar",
    b"age-secret-key",
    b"closed: v2-",
    b'"digest"',
    b"results.yaml",
    b"ann.yaml",
)
"""Text that is in the raider's files, or that the tests put there, and that must not be on a remote early."""

_computer_counter = itertools.count(1)


def create_raider(directory, **overrides):
    """Write The raider with `overrides` to `directory`, open its first turn, and return `directory`."""
    write_campaign(directory, build_raider() | {"id": "raider", "turns": 2} | overrides)
    api.advance(directory)
    return directory


def add_remote(directory):
    """Give `directory` a repository whose remote is a new bare one, and return the path of that."""
    remote = directory.with_name(f"{directory.name}.git")
    run_git(directory.parent, "init", "-q", "--bare", "--initial-branch=main", remote)
    run_git(directory, "init", "-q", "--initial-branch=main")
    run_git(directory, "remote", "add", "origin", remote)
    return remote


def write_orders(directory, player, text="Zanzibar", turn_number=1):
    return write_file(get_turn_directory(directory, turn_number) / f"orders/{player}.yaml", f"proclamation: {text}\n")


def play_turn(directory):
    run_checked("lock", directory)
    run_checked("next", directory, "--dice-battles", "--defaults")


def read_remote_objects(remote):
    """Return every commit, tree and blob of `remote`, reachable or not, in lower case."""
    return run_git(remote, "cat-file", "--batch-all-objects", "--batch").lower()


def assert_remote_is_secret(remote):
    objects = read_remote_objects(remote)
    assert [word for word in SECRET_WORDS if word in objects] == []
    assert b"turns/" not in run_git(remote, "log", "--all", "-m", "--format=", "--name-only")


def read_turn_files(directory):
    paths = (path for path in (directory / "turns").rglob("*") if path.is_file() and not path.name.startswith("."))
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


@contextmanager
def use_new_computer(parent_directory, **variables):
    """Run the block with an empty data directory under `parent_directory`, and the environment `variables`."""
    data_directory = parent_directory / f"computer-{next(_computer_counter)}"
    with mock.patch.dict(os.environ, XDG_DATA_HOME=str(data_directory), **variables):
        yield
