"""Undo and redo of an action. Undoing never causes a die to be rerolled."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from journal.errors import Trouble
from journal.loader import open_campaign
from journal.operations.report import Report
from journal.operations.turn_lock import unlock
from journal.seals import secret_store, unsealed_dice
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.git import is_in_repository, try_run_git
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path
from journal.storage.transactions import hold_write_lock, open_transaction

_RECORD_SUFFIXES = (".yaml", ".yml", ".age")


@dataclass
class UndoRecord:
    """The data that `record_undo` collects and `undo_action` needs. It can contain secrets, so it must not be
    persisted.

    `changes` are the file changes, `seeds` the dice seeds used by turn number, and `new_directories` the directories
    created.
    """

    changes: Sequence[staged_filesystem.FileChange] = field(default=(), repr=False)
    seeds: dict[int, str] = field(default_factory=dict, repr=False)
    new_directories: Sequence[Path] = ()
    unsealed_turn: int | None = None
    """The number of the turn whose seals were opened. That is irreversible, so undoing it reopens the turn publicly."""
    resulting_state: tuple[str, str | None] = ("", None)
    """The campaign's fingerprint and HEAD commit after the action, or after its undo if `is_undone`."""
    is_undone: bool = False


@dataclass(frozen=True)
class UndoResult(Report):
    """The result of `undo_action`."""

    reopened: int | None
    """The number of the sealed turn that was reopened for orders, if any."""


def compute_fingerprint(campaign_directory: Path, *, include_all_files: bool = False) -> str:
    """Return a hash of the YAML and sealed files under turns/ in `campaign_directory`, which changes when the first 2
    MiB of any of them do.

    If `include_all_files` is true, it also changes when a story, photograph or other file is modified.
    """
    digest = hashlib.sha256()
    for directory, subdirectories, names in os.walk(
        find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory / TURNS_DIRECTORY_NAME
    ):
        subdirectories.sort()
        for name in sorted(names):
            path = f"{directory}/{name}"
            with suppress(OSError):
                if name.lower().endswith(_RECORD_SUFFIXES):
                    with open(path, "rb", buffering=0) as file:  # noqa: PTH123 - pathlib is twice as slow here
                        digest.update(os.fsencode(path) + file.read(2**21))
                elif include_all_files:
                    digest.update(os.fsencode(f"{path} {Path(path).stat().st_mtime_ns}"))
    return digest.hexdigest()[:24]


@contextmanager
def record_undo(campaign_directory: Path) -> Iterator[UndoRecord]:
    """Run the block's operations on `campaign_directory` as one transaction, and yield the record that `undo_action`
    needs.

    The record is complete when the block exits. If the block raises, nothing is written.
    """
    undo_record = UndoRecord()
    token = unsealed_dice.active_seeds.set(undo_record.seeds)
    try:
        with hold_write_lock(campaign_directory):
            with open_transaction(campaign_directory) as staged_changes:
                yield undo_record
                undo_record.changes = staged_changes.changes
                undo_record.new_directories = sorted(
                    (directory for directory in staged_changes.directories if not directory.exists()), reverse=True
                )
            undo_record.resulting_state = _get_campaign_state(campaign_directory)
    finally:
        unsealed_dice.active_seeds.reset(token)


def undo_action(campaign_directory: Path, undo_record: UndoRecord) -> UndoResult:
    """Revert the changes in `undo_record` in `campaign_directory`, mark the record as undone, and return a report. Dice
    will repeat their results.

    If the action opened a turn's seals, unlock that turn instead. Raise `Trouble` if the action is already undone, or
    the campaign has been modified or committed since.
    """
    with hold_write_lock(campaign_directory):
        if undo_record.is_undone or not _is_unchanged(campaign_directory, undo_record, undo_record.changes):
            raise Trouble("The campaign has been changed or published since, so that cannot be undone. Correct it.")
        campaign = open_campaign(campaign_directory)
        with open_transaction(campaign_directory):
            unsealed_dice.save_seeds(campaign, undo_record.seeds)
            if undo_record.unsealed_turn:
                unlock(campaign_directory, "The umpire took the lock back.", turn=undo_record.unsealed_turn)
                return UndoResult(undo_record.unsealed_turn)
            _stage_changes(_list_inverse_changes(campaign, undo_record))
        for directory in undo_record.new_directories:
            with suppress(OSError):  # The directory is not empty.
                directory.rmdir()
        undo_record.is_undone, undo_record.resulting_state = True, _get_campaign_state(campaign_directory)
        return UndoResult(None)


def redo_action(campaign_directory: Path, undo_record: UndoRecord) -> None:
    """Apply the changes in `undo_record` to `campaign_directory` again, after `undo_action` has reverted them, and
    clear the record's `is_undone`.

    Raise `Trouble` if the action is not undone, if the campaign has been modified or committed since the undo, or if
    that reopened a sealed turn.
    """
    with hold_write_lock(campaign_directory):
        inverse_changes = _list_inverse_changes(open_campaign(campaign_directory), undo_record)
        if not undo_record.is_undone or not _is_unchanged(campaign_directory, undo_record, inverse_changes):
            raise Trouble("The campaign has been changed or published since, so that cannot be redone.")
        with open_transaction(campaign_directory) as staged_changes:
            _stage_changes(undo_record.changes)
            staged_changes.directories.update(undo_record.new_directories)
        undo_record.is_undone, undo_record.resulting_state = False, _get_campaign_state(campaign_directory)


def _is_unchanged(
    campaign_directory: Path, undo_record: UndoRecord, applied_changes: Sequence[staged_filesystem.FileChange]
) -> bool:
    return _get_campaign_state(campaign_directory) == undo_record.resulting_state and all(
        staged_filesystem.read_committed_file(change.path) == change.after for change in applied_changes
    )


def _list_inverse_changes(campaign: Campaign, undo_record: UndoRecord) -> list[staged_filesystem.FileChange]:
    """Return the changes that revert `undo_record`. They delete no private key from the secrets directory of
    `campaign`, since a player may have sealed orders to it.
    """
    secrets_directory = secret_store.get_directory(campaign).resolve()
    return [
        change.create_inverse()
        for change in undo_record.changes
        if change.before is not None
        or not (change.path.parent == secrets_directory and b'"private_key"' in (change.after or b""))
    ]


def _stage_changes(changes: Sequence[staged_filesystem.FileChange]) -> None:
    for change in changes:
        if change.after is None:
            staged_filesystem.remove_file(change.path)
        else:
            staged_filesystem.write_file(change.path, change.after, private=change.private)


def _get_campaign_state(campaign_directory: Path) -> tuple[str, str | None]:
    return compute_fingerprint(campaign_directory), try_run_git(
        campaign_directory, "rev-parse", "HEAD"
    ) if is_in_repository(campaign_directory) else None
