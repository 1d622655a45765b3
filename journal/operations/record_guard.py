"""Checks applied to every commit and push, so that no file of a double-blind campaign is published in plaintext."""

import re
from collections.abc import Sequence
from pathlib import Path

from engine.campaign_replay import replay_campaign
from engine.kernel.problems import Refused
from engine.kernel.public_projection import is_revealed
from journal.errors import Trouble
from journal.hidden import working_files
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.record_sync import pack_record, reveal_record
from journal.loader import open_campaign
from journal.seals import envelopes
from journal.storage.campaign import Campaign
from journal.storage.commit_rewriter import commit_file_removal
from journal.storage.deadlines import get_schedule
from journal.storage.git import find_git_error, run_git, run_git_on_paths, try_run_git
from journal.storage.layout import is_in_turns_directory, is_inside_directory, read_record
from journal.storage.record_files import (
    RECORD_DIRECTORY_NAME,
    RECORD_FILE_PATTERN,
    SALTS_FILE,
    has_concealed_record,
    has_published_salts,
)
from journal.storage.remote import Remote, split_paths
from journal.storage.staged_filesystem import FileChange, list_entry_names

COMMIT_MESSAGE = "Update the hidden record"
"""The message of every commit until the campaign is over."""


def is_concealed(campaign_directory: Path) -> bool:
    """Return whether turns/ of `campaign_directory` must not be committed or pushed.

    This is true for a double-blind campaign until it is over and its salts are written, and whenever campaign.yaml is
    invalid.
    """
    if has_concealed_record(campaign_directory):
        return True
    try:
        if not replay_campaign(read_record(campaign_directory, last_turn=0)).is_hidden:
            return False
        return not (has_published_salts(campaign_directory) and is_revealed(open_campaign(campaign_directory).replay))
    except Refused:
        return True


def is_hidden_file(file: str) -> bool:
    """Return whether `file`, a path in the campaign, is secret until a double-blind campaign is over."""
    return is_in_turns_directory(file) or file == SALTS_FILE


def prepare_record(campaign: Campaign, *, may_reveal: bool = True) -> list[FileChange]:
    """Update record/ of the valid `campaign`, add it to git's index, and return the file changes in the campaign
    directory. If it is not double-blind, only remove any rule that makes git ignore turns/, and return an empty list.

    If the campaign is over and `may_reveal` is true, also write the salts and add turns/ to the index. Raise `Trouble`
    if the record cannot be decrypted, if the schedule has another key, or if the campaign has a record but no `hidden`
    block.
    """
    directory, changes = campaign.directory, list[FileChange]()
    if not campaign.replay.is_hidden:
        _remove_concealment(directory)
        return []
    if was_concealed := not (has_published_salts(directory) and is_revealed(campaign.replay)):
        _validate_schedule_key(campaign)
        changes += pack_record(campaign)
    if should_reveal := may_reveal and is_revealed(campaign.replay):
        changes += reveal_record(campaign)
    if not find_git_error(directory):  # The umpire's own ignore rules must not drop these files.
        turn_paths = working_files.scan_working_files(directory).values() if was_concealed and should_reveal else ()
        turn_files = [path.relative_to(directory).as_posix() for path in turn_paths]
        run_git_on_paths(directory, [*list_record_files(directory), *turn_files], "add", "--force")
    return [change for change in changes if is_inside_directory(directory, change.path)]


def guard_commit(campaign_directory: Path, files: Sequence[str], message: str) -> tuple[Sequence[str], str]:
    """Return those of `files` that may be committed in `campaign_directory`, and the commit message: `COMMIT_MESSAGE`
    if it has a concealed record, and otherwise `message`.

    If it has a concealed record, first remove turns/ from git's index and, by a commit, from HEAD.
    """
    if not is_concealed(campaign_directory):
        return files, message
    if not has_concealed_record(campaign_directory):
        return [file for file in files if not is_hidden_file(file)], message
    if committed_files := list_committed_turn_files(campaign_directory, "HEAD"):
        commit_file_removal(campaign_directory, committed_files, COMMIT_MESSAGE)
    indexed_files = split_paths(run_git(campaign_directory, "ls-files", "-z"))
    if turn_files := list(filter(is_in_turns_directory, indexed_files)):
        run_git_on_paths(campaign_directory, turn_files, "rm", "--cached", "--force", "--quiet")
    return [file for file in files if not is_in_turns_directory(file)], COMMIT_MESSAGE


def validate_and_push_commits(remote: Remote) -> None:
    """Push to `remote`. Raise `Trouble` instead if the campaign is concealed and the push would send a hidden file, and
    `GitCommandError` if git fails.
    """
    if is_concealed(directory := remote.campaign_directory):
        prefix = run_git(directory, "rev-parse", "--show-prefix")
        arguments = ("rev-list", "--objects", "--filter=object:type=blob", "HEAD", "--not", f"--remotes={remote.name}")
        paths = [line.partition(" ")[2] for line in run_git(directory, *arguments).splitlines()]
        if any(path.startswith(prefix) and is_hidden_file(path.removeprefix(prefix)) for path in paths):
            raise Trouble(
                "Nothing is pushed, since a commit holds plain files that may be hidden. Run `fasti publish`."
            )
    remote.push_commits()


def list_exposure_notices(remote: Remote) -> list[str]:
    """Return a list with one notice if the branch of `remote`, as last fetched, has plaintext files under turns/, and
    otherwise an empty list.
    """
    if not list_committed_turn_files(remote.campaign_directory, remote.ref):
        return []
    return [
        "Plain files from turns/ were pushed earlier, and anybody who can read the repository can still find them in "
        "its history. Whatever they hold, such as the starting forces, is not secret. If that matters, change the "
        "starting forces, or start the campaign again with `fasti init`."
    ]


def list_committed_turn_files(campaign_directory: Path, commit: str) -> list[str]:
    """Return the files under turns/ of `campaign_directory` in `commit`, or an empty list if that does not exist."""
    listing = try_run_git(campaign_directory, "ls-tree", "-r", "--name-only", "-z", commit)
    return list(filter(is_in_turns_directory, split_paths(listing or "")))


def list_record_files(campaign_directory: Path) -> list[str]:
    names = list_entry_names(campaign_directory / RECORD_DIRECTORY_NAME)
    return [file for name in names if re.fullmatch(RECORD_FILE_PATTERN, file := f"{RECORD_DIRECTORY_NAME}/{name}")]


def _remove_concealment(campaign_directory: Path) -> None:
    if has_concealed_record(campaign_directory):
        raise Trouble(
            "Nothing is published: this campaign has been hidden, and campaign.yaml no longer has `hidden` in its "
            "house rules. Put that back or, to let everybody read turns/, delete the record folder and publish again."
        )
    if working_files.has_ignore_rule(campaign_directory):
        working_files.remove_ignore_rule(campaign_directory)


def _validate_schedule_key(campaign: Campaign) -> None:
    public_key = get_schedule(campaign.replay).public_key
    if public_key and public_key != envelopes.derive_public_key(ensure_campaign_keys(campaign).record_key):
        raise Trouble(
            "Nothing is published: GitHub's runs have a key from before the campaign was hidden, which would not open "
            "its record. Run `fasti schedule --new-key` to make one key for both."
        )
