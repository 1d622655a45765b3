"""Merging of a remote's commits into a clone of a double-blind campaign, whose turns/ git does not track."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial

from engine.kernel.text import join_with_conjunction
from journal.errors import Trouble
from journal.hidden.archive import Record, compute_digest
from journal.hidden.record_keys import get_data_directory, open_record
from journal.hidden.record_sync import adopt_published_salts, merge_record, unpack_record
from journal.operations.record_guard import COMMIT_MESSAGE, list_committed_turn_files, list_record_files
from journal.seals import secret_store
from journal.storage.git import read_file_at_commit, run_git_on_paths, try_run_git
from journal.storage.layout import is_in_turns_directory
from journal.storage.record_files import (
    ARCHIVE_FILE,
    RECORD_DIRECTORY_NAME,
    SALTS_FILE,
    has_concealed_record,
    has_published_salts,
    is_in_record_directory,
)
from journal.storage.remote import Remote, build_identity_options, list_uncommitted_files
from journal.storage.staged_filesystem import read_committed_file, write_file


def is_record_merge(remote: Remote, incoming_files: Sequence[str]) -> bool:
    """Return whether merging `incoming_files` from `remote` needs `merge_remote_record`."""
    return ARCHIVE_FILE in incoming_files or has_concealed_record(remote.campaign_directory)


def merge_remote_record(remote: Remote, incoming_files: Sequence[str], prefer_local: bool) -> list[str]:
    """Merge the commits fetched from `remote`, which change `incoming_files`, and merge its record into turns/. Return
    the files that the record changed.

    record/ is replaced by the remote's, so local changes must be packed again. Conflicts are resolved in favour of the
    local files if `prefer_local` is true. Otherwise raise `Trouble` for a conflict in turns/, and `MergeConflictError`
    for one in a tracked file.
    """
    directory, record, changed_files = remote.campaign_directory, None, list[str]()
    is_tracked = bool(list_committed_turn_files(directory, "HEAD"))
    if not is_tracked and {ARCHIVE_FILE, SALTS_FILE} & {*incoming_files}:
        record = open_record(directory, read_file=partial(read_file_at_commit, directory, remote.ref))
        changed_files = merge_record(directory, record, keep_local=prefer_local)
    # Git silently overwrites ignored files, and deletes them if the merge is aborted.
    local_contents = {
        file: content
        for file in incoming_files
        if not is_tracked and is_in_turns_directory(file) and (content := read_committed_file(directory / file))
    }
    edited_files = _back_up_edited_files(remote, local_contents, record if SALTS_FILE in incoming_files else None)
    if edited_files and SALTS_FILE not in incoming_files and not prefer_local:
        raise Trouble(
            f"The shared copy has plain versions of {join_with_conjunction(edited_files)}, which differ from yours. "
            "To use those, move yours out of turns/. To keep yours, run `fasti publish --keep-mine`."
        )
    if any(map(is_in_record_directory, incoming_files)):
        _discard_local_ciphertext(remote)
    files_to_restore = list(local_contents)
    try:
        remote.merge_commits(keep_local_on_conflict=prefer_local, message=COMMIT_MESSAGE)
        files_to_restore = edited_files
    finally:
        for file in files_to_restore:
            write_file(directory / file, local_contents[file])
    if has_published_salts(directory):
        adopt_published_salts(directory)
    return [*changed_files, *unpack_record(directory, keep_local=prefer_local)]


def _back_up_edited_files(remote: Remote, local_contents: Mapping[str, bytes], record: Record | None) -> list[str]:
    """Copy to the data directory each file in `local_contents` that differs from its version in `record` or, if
    `record` is None, from the plaintext file on `remote`. Return the paths of those files in the campaign.
    """
    directory, edited_files = remote.campaign_directory, []
    for file, content in local_contents.items():
        with suppress(FileNotFoundError, KeyError):
            if content == (record.read_file(file) if record else read_file_at_commit(directory, remote.ref, file)):
                continue
        name = f"set-aside/{compute_digest(content)[:12]}/{file.rpartition('/')[2]}"
        secret_store.write_to_directory(directory, get_data_directory(directory), name, content)
        edited_files.append(file)
    return edited_files


def _discard_local_ciphertext(remote: Remote) -> None:
    """Reset record/ so that it cannot conflict with that of `remote`: to HEAD's or, if unpushed commits have changed
    it, to the remote's, by a commit.
    """
    directory = remote.campaign_directory
    arguments = ("rev-list", "-1", "HEAD", f"^{remote.ref}", "--", RECORD_DIRECTORY_NAME)
    source = remote.ref if try_run_git(directory, *arguments) else "HEAD"
    if record_files := list_record_files(directory):
        run_git_on_paths(directory, record_files, "add", "--force")
    try_run_git(directory, "restore", f"--source={source}", "--staged", "--worktree", "--", RECORD_DIRECTORY_NAME)
    if source != "HEAD" and (files := list(filter(is_in_record_directory, list_uncommitted_files(directory)))):
        run_git_on_paths(directory, files, *build_identity_options(directory), "commit", "--only", "-m", COMMIT_MESSAGE)
