"""Replacement of files in commits that have not been pushed. Authors, dates and merges are preserved."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import batched
from pathlib import Path
from tempfile import TemporaryDirectory

from journal.storage.git import run_git, run_git_on_paths, run_git_with_input, try_run_git
from journal.storage.remote import Remote, build_identity_options, split_paths

BACKUP_REF_PREFIX = "refs/fasti/before-publish"
"""The namespace of the refs that keep the original commits. `git push` does not send it."""

_ABSENT_MODE = "000000"
_SUBMODULE_MODE = "160000"


@dataclass(frozen=True)
class ChangedBlob:
    """A file that an unpushed commit adds or modifies, compared with the latest pushed ancestor of that commit."""

    file: str
    mode: str
    object_id: str
    pushed_mode: str
    pushed_object_id: str

    @property
    def is_on_remote(self) -> bool:
        return self.pushed_mode != _ABSENT_MODE


def rewrite_unpushed_commits(
    remote: Remote, select_object_id: Callable[[ChangedBlob], str | None], message: str | None = None
) -> list[str]:
    """Rewrite the commits that `remote` lacks, and return the sorted paths of the affected files.

    Each changed file gets the blob that `select_object_id` returns or, if that is None, is reset to its pushed version,
    or removed if it has none. If `message` is given, it replaces each commit's message. Update HEAD and the index, and
    keep the original HEAD under `BACKUP_REF_PREFIX`. The working tree is not changed. Raise `GitCommandError` if git
    fails.
    """
    directory, select_cached = remote.campaign_directory, cache(select_object_id)
    arguments = ("rev-list", "--reverse", "--topo-order", "--parents", "HEAD", "--not", f"--remotes={remote.name}")
    new_commits: dict[str, str] = {}
    affected_files: set[str] = set()
    for commit, *parents in map(str.split, (try_run_git(directory, *arguments) or "").splitlines()):
        index_entries = {
            blob.file: f"{blob.mode} {object_id}" if object_id else f"{blob.pushed_mode} {blob.pushed_object_id}"
            for blob in _iter_changed_blobs(remote, commit)
            if (object_id := select_cached(blob)) != blob.object_id
        }
        has_other_message = message and _read_commit(directory, commit)[1].strip() != message
        if index_entries or has_other_message or new_commits.keys() & parents:
            tree = _write_tree(directory, commit, index_entries)
            new_parents = [new_commits.get(parent, parent) for parent in parents]
            new_commits[commit] = _copy_commit(directory, commit, tree, new_parents, message)
            affected_files.update(index_entries)
    if new_commits:
        head = run_git(directory, "rev-parse", "HEAD")
        run_git(directory, "update-ref", f"{BACKUP_REF_PREFIX}/{head[:12]}", head)
        run_git(directory, "update-ref", "-m", "Leave out private files", "HEAD", new_commits[head], head)
    if affected_files:
        run_git_on_paths(directory, sorted(affected_files), "reset", "--quiet")
    return sorted(affected_files)


def commit_file_removal(directory: Path, files: Sequence[str], message: str) -> None:
    """Add a commit with `message` that removes `files` from HEAD in `directory`. The index and the working tree are not
    changed. Raise `GitCommandError` if git fails.
    """
    head = run_git(directory, "rev-parse", "HEAD")
    tree = _write_tree(directory, head, dict.fromkeys(files, f"{_ABSENT_MODE} {'0' * len(head)}"))
    commit = run_git(directory, *build_identity_options(directory), "commit-tree", tree, "-p", head, "-m", message)
    run_git(directory, "update-ref", "-m", message, "HEAD", commit, head)


def write_blob(directory: Path, content: bytes) -> str:
    """Store `content` in the repository of `directory`, and return its object id."""
    return run_git_with_input(directory, content, "hash-object", "-w", "--stdin")


def _iter_changed_blobs(remote: Remote, commit: str) -> Iterator[ChangedBlob]:
    directory = remote.campaign_directory
    base = try_run_git(directory, "merge-base", commit, remote.ref) or run_git_with_input(directory, b"", "mktree")
    output = run_git(directory, "diff-tree", "-r", "-z", "--no-renames", "--relative", base, commit)
    for status, file in batched(split_paths(output), 2, strict=True):
        pushed_mode, mode, pushed_object_id, object_id, _ = status.removeprefix(":").split()
        if mode not in (_ABSENT_MODE, _SUBMODULE_MODE):
            yield ChangedBlob(file, mode, object_id, pushed_mode, pushed_object_id)


def _write_tree(directory: Path, commit: str, index_entries: Mapping[str, str]) -> str:
    """Write the tree of `commit` with `index_entries` applied to the repository of `directory`, and return its id.

    `index_entries` has a mode and an object id for each file.
    """
    prefix = run_git(directory, "rev-parse", "--show-prefix")
    index_info = "".join(f"{entry}\t{prefix}{file}\0" for file, entry in index_entries.items()).encode()
    with TemporaryDirectory() as index_directory:
        index_path = Path(index_directory, "index")
        run_git_with_input(directory, b"", "read-tree", commit, index_path=index_path)
        run_git_with_input(directory, index_info, "update-index", "-z", "--index-info", index_path=index_path)
        return run_git_with_input(directory, b"", "write-tree", index_path=index_path)


def _copy_commit(directory: Path, commit: str, tree: str, parents: list[str], new_message: str | None) -> str:
    """Write a copy of `commit` with `tree`, `parents` and any `new_message` to the repository of `directory`, and
    return its id.

    A signature would be invalid, and is omitted.
    """
    headers, message = _read_commit(directory, commit)
    identities = re.findall(r"^(?:author|committer) .*", headers, re.MULTILINE)
    lines = [f"tree {tree}", *(f"parent {parent}" for parent in parents), *identities, "", new_message or message, ""]
    return run_git_with_input(directory, "\n".join(lines).encode(), "hash-object", "-t", "commit", "-w", "--stdin")


def _read_commit(directory: Path, commit: str) -> tuple[str, str]:
    """Return the headers and the message of `commit` in the repository of `directory`."""
    headers, _, message = run_git(directory, "cat-file", "commit", commit).partition("\n\n")
    return headers, message
