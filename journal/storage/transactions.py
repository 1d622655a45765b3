"""The campaign's write lock, and atomic commits of an operation's file changes.

Before the first file is changed, all changes are saved to a write-ahead log in the user's state directory. If the
process is killed during the commit, the next writer completes it from that log.
"""

import hashlib
import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout
from pydantic import ConfigDict, TypeAdapter

from journal.errors import Trouble
from journal.storage.staged_filesystem import (
    FileChange,
    StagedChanges,
    active_transaction,
    read_committed_file,
    replace_file,
)

logger = logging.getLogger(__name__)

LOCK_TIMEOUT_SECONDS = 120
"""The maximum time to wait for another writer to release the lock."""

_LOG_ADAPTER = TypeAdapter(list[FileChange], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))


@contextmanager
def open_transaction(campaign_directory: Path) -> Iterator[StagedChanges]:
    """Yield the changes that the block stages, and commit them when the outermost block exits without an exception.

    An exception discards the block's changes. The outermost block holds the write lock of `campaign_directory`. Raise
    `Trouble` if the lock times out or a file was changed concurrently, and `OSError`, after rolling back, if a write
    fails.
    """
    if outer_changes := active_transaction.get():
        files, directories = dict(outer_changes.files), set(outer_changes.directories)
        try:
            yield outer_changes
        except BaseException:
            outer_changes.files, outer_changes.directories = files, directories
            raise
        return
    with hold_write_lock(campaign_directory):
        token = active_transaction.set(staged_changes := StagedChanges())
        try:
            yield staged_changes
        finally:
            active_transaction.reset(token)
        _commit_changes(staged_changes, _get_state_path(campaign_directory, "unfinished"))


@contextmanager
def hold_write_lock(campaign_directory: Path) -> Iterator[None]:
    """Hold the reentrant write lock of `campaign_directory`, for work that cannot be staged or spans several
    transactions.

    First complete any interrupted commit. Raise `Trouble` if the lock is not acquired within `LOCK_TIMEOUT_SECONDS`.
    """
    lock = FileLock(_get_state_path(campaign_directory, "lock"), timeout=LOCK_TIMEOUT_SECONDS, is_singleton=True)
    if not lock.is_locked:
        logger.debug("Acquiring the write lock of %s", campaign_directory)
    try:
        lock.acquire()
    except Timeout:
        raise Trouble("Another Fasti is changing this campaign. Wait until it has finished, and try again.") from None
    try:
        _recover_interrupted_commit(_get_state_path(campaign_directory, "unfinished"))
        yield
    finally:
        lock.release()


def _get_state_path(campaign_directory: Path, suffix: str) -> Path:
    """Return the path of the state file with `suffix` for `campaign_directory`. It is outside it, so that git never
    commits it.
    """
    path_digest = hashlib.sha256(os.fsencode(os.path.normcase(campaign_directory.resolve()))).hexdigest()[:16]
    return platformdirs.user_state_path("fasti", appauthor=False) / "writers" / f"{path_digest}.{suffix}"


def _commit_changes(staged_changes: StagedChanges, log_path: Path) -> None:
    """Write `staged_changes` to disk. On `OSError`, roll back and re-raise. Multiple changes are first logged to
    `log_path`.

    Raise `Trouble` if a file has changed since it was read.
    """
    changes = staged_changes.changes
    for change in changes:
        if read_committed_file(change.path) != change.before:
            raise Trouble(f"{change.path} was changed while Fasti was working. Nothing has been written: try again.")
    if len(changes) > 1:
        replace_file(log_path, _LOG_ADAPTER.dump_json(changes), private=True)
    try:
        for change in changes:
            logger.info("%s %s", "Deleting" if change.after is None else "Writing", change.path)
            change.apply_to_disk()
    except OSError as error:
        logger.info("Rolling back %d changes after %s", len(changes), type(error).__name__)
        _apply_unconflicted_changes([change.create_inverse() for change in reversed(changes)])
        log_path.unlink(missing_ok=True)
        raise
    for directory in staged_changes.directories:
        directory.mkdir(parents=True, exist_ok=True)
    log_path.unlink(missing_ok=True)


def _recover_interrupted_commit(log_path: Path) -> None:
    """Complete the commit logged in `log_path`, if there is one, and delete the log.

    A commit that never started, or was since reverted, is dropped.
    """
    if not log_path.exists():
        return
    changes = _LOG_ADAPTER.validate_json(log_path.read_bytes())
    if any(read_committed_file(change.path) == change.after for change in changes):
        logger.info("Completing an interrupted transaction of %d changes", len(changes))
        _apply_unconflicted_changes(changes)
    log_path.unlink()


def _apply_unconflicted_changes(changes: Sequence[FileChange]) -> None:
    """Apply each of `changes` whose file still has its `before` content. Files edited since are left unchanged."""
    for change in changes:
        if read_committed_file(change.path) == change.before:
            change.apply_to_disk()
