"""Atomic publishing for unattended runs: a commit is pushed without merging, or is rolled back."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from engine.kernel.problems import Refused
from journal.errors import Trouble
from journal.loader import open_campaign, open_sound
from journal.operations.publish import commit_files, format_push_error, publish, take_in_remote
from journal.operations.publish_privacy import list_excluded_files, prepare_unpushed_commits
from journal.operations.record_guard import is_concealed, prepare_record, validate_and_push_commits
from journal.storage.git import GitCommandError, is_in_repository, run_git, try_run_git
from journal.storage.layout import is_in_turns_directory
from journal.storage.record_files import ARCHIVE_FILE, RECORD_FILE_PATTERN
from journal.storage.remote import Remote, find_remote, list_uncommitted_files
from journal.storage.staged_filesystem import FileChange, read_committed_file
from journal.storage.transactions import hold_write_lock, open_transaction


class ConcurrentPushError(Trouble):
    """The error raised when another push reached the remote first. The local changes were based on a stale state, and
    are rolled back.
    """


def publish_changes_atomically(
    campaign_directory: Path,
    changes: Sequence[FileChange],
    *,
    only_files: Sequence[str] | None = None,
    message: str = "",
) -> str | None:
    """Commit `campaign_directory` and push it without merging. On failure, roll back the commit and `changes`, and
    re-raise: `ConcurrentPushError` if the remote has new commits.

    If `only_files` is given, commit only those files, without validating the campaign. `message` is used for that
    commit, and for any commit that changes no turn. Return the commit message, or None if nothing was committed or
    there is no repository.

    The record of a valid double-blind campaign is always included. Its commit has a constant message, in place of which
    `message` is returned if the record did not change.
    """
    if not is_in_repository(campaign_directory):
        return None
    with hold_write_lock(campaign_directory):
        original_head = None
        try:
            if remote := find_remote(campaign_directory):
                prepare_unpushed_commits(remote)
            original_head = try_run_git(campaign_directory, "rev-parse", "--verify", "--quiet", "HEAD")
            if is_concealed(campaign_directory):
                with suppress(Refused):  # The record keeps its last valid version.
                    changes = [*changes, *prepare_record(open_sound(campaign_directory), may_reveal=only_files is None)]
            changed_files = list_uncommitted_files(campaign_directory)
            if only_files is None:
                turn_files = [file for file in changed_files if is_in_turns_directory(file) or file == ARCHIVE_FILE]
                has_turn_changes = turn_files != list_excluded_files(open_campaign(campaign_directory), turn_files)
                requested_message = None if has_turn_changes else message
                commit_message = publish(campaign_directory, message=requested_message, push=False).message
                commit_message = commit_message and (requested_message or commit_message)
            else:
                files = [
                    file for file in changed_files if file in only_files or re.fullmatch(RECORD_FILE_PATTERN, file)
                ]
                commit_message = commit_files(campaign_directory, files, message)
            if remote and remote.has_unpushed_commits():
                _push_and_verify_commits(remote)
        except Exception:
            _roll_back_changes(campaign_directory, original_head, changes)
            raise
        return commit_message


def publish_change[R](
    campaign_directory: Path, change: Callable[[], R], list_files: Callable[[R], Sequence[str]], message: str
) -> R:
    """Pull into `campaign_directory`, call `change`, push a commit with `message` of the files that `list_files`
    returns for its result, and return that result. Retry once after a concurrent push.

    Raise `Trouble`, with the change rolled back, if the pull or the push fails.
    """

    def attempt_change() -> R:
        pull_remote_changes(campaign_directory)
        with open_transaction(campaign_directory) as staged_changes:
            result = change()
        publish_changes_atomically(
            campaign_directory, staged_changes.changes, only_files=list_files(result), message=message
        )
        return result

    with hold_write_lock(campaign_directory):
        with suppress(ConcurrentPushError):
            return attempt_change()
        return attempt_change()


def pull_remote_changes(campaign_directory: Path) -> None:
    """Merge all of the remote's commits into `campaign_directory`. Raise `Trouble` on a conflict, or if it is
    unreachable.
    """
    if pull_error := take_in_remote(campaign_directory, everything=True).unreachable:
        raise Trouble(f"Nothing has been changed, since the shared copy cannot be reached. {pull_error}")


def get_last_commit_time(campaign_directory: Path) -> datetime | None:
    seconds = (
        try_run_git(campaign_directory, "log", "-1", "--format=%ct") if is_in_repository(campaign_directory) else None
    )
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None


def _push_and_verify_commits(remote: Remote) -> None:
    """Push to `remote`. After an error, fetch to check whether the push succeeded before the connection failed.

    If it did not, raise `ConcurrentPushError` if the remote has new commits, and otherwise `Trouble`.
    """
    try:
        validate_and_push_commits(remote)
    except GitCommandError as error:
        with suppress(GitCommandError):
            remote.fetch_commits()
        if not remote.has_unpushed_commits():
            return
        if remote.has_new_commits():
            raise ConcurrentPushError("Somebody changed the shared copy at the same moment.") from None
        raise Trouble(f"The push was refused, so nothing has changed. {format_push_error(error)}") from None


def _roll_back_changes(campaign_directory: Path, original_head: str | None, changes: Sequence[FileChange]) -> None:
    """Revert those of `changes` whose files were not modified since, and then reset the branch and index of
    `campaign_directory` to `original_head`, if given.

    If the process is killed in between, the next run commits the reverted files.
    """
    for change in reversed(changes):
        if read_committed_file(change.path) == change.after:
            change.create_inverse().apply_to_disk()
    if original_head and original_head != try_run_git(campaign_directory, "rev-parse", "HEAD"):
        run_git(campaign_directory, "reset", "--quiet", "--soft", original_head)
        run_git(campaign_directory, "reset", "--quiet", "--", ".")
