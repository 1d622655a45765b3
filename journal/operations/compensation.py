"""Compensation for a mistake in a closed turn by a ruling in the current turn, leaving past turns unchanged."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.kernel.replay import Replay
from journal.errors import Trouble
from journal.loader import open_campaign
from journal.operations.amend import list_changed_turns, load_campaign_for_amendment
from journal.operations.history_diff import CampaignSnapshot, find_closed_snapshot
from journal.operations.inputs import EnterRulingResult, enter_ruling
from journal.operations.report import Report
from journal.seals import secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.digests import get_stored_digest
from journal.storage.transactions import hold_write_lock, open_transaction


@dataclass(frozen=True)
class CompensationResult(Report):
    """The result of `make_up`: the compensating `ruling`, and where it was saved in `entered`."""

    restored: Sequence[str]
    """The files that were restored to their contents when their turns were closed."""
    copies: Path
    """The directory that contains copies of the edited files."""
    ruling: Mapping[str, Any]
    entered: EnterRulingResult


def make_up(campaign_directory: Path, why: str | None = None) -> CompensationResult:
    """Revert the edits to closed turns in `campaign_directory`, and add a ruling to the current turn that compensates
    for them. The edited files are first copied to the secret store.

    `why` replaces the ruling's default reason. Return the ruling, the restored files and the directory of the copies.

    Raise `Trouble` if no closed turn has changed, a newer Fasti closed any turn, or git history cannot restore the
    turns. Raise `Refused` if campaign.yaml or the ruling is invalid.
    """
    with hold_write_lock(campaign_directory):
        campaign = load_campaign_for_amendment(campaign_directory)
        if not (changed_numbers := list_changed_turns(campaign.replay)):
            raise Trouble("Every closed turn is as it was closed, so there is nothing to make up for.")
        if not (snapshot := find_closed_snapshot(campaign, changed_numbers[0])):
            raise Trouble("Git has no version of the turn as it was closed. Undo the edit, and write a ruling.")
        with open_transaction(campaign_directory):
            backup_subdirectory = f"set-aside/turn-{changed_numbers[0]:03}-amendment"
            restored_files = _restore_files(
                campaign, snapshot, _list_closed_turn_files(campaign.replay, snapshot.replay), backup_subdirectory
            )
            if open_campaign(campaign_directory).replay.blocking_problems:
                setup_files = [
                    document.file
                    for document in (snapshot.replay.record.campaign, snapshot.replay.record.map)
                    if document
                ]
                restored_files += _restore_files(campaign, snapshot, setup_files, backup_subdirectory)
            if (original_replay := open_campaign(campaign_directory).replay).blocking_problems:
                raise Trouble(
                    "Git's version does not put all the closed turns back. Undo the edit, and write a ruling."
                )
            ruling = build_compensating_ruling(
                campaign.replay, original_replay, why or f"To make up for a mistake in turn {changed_numbers[0]}."
            )
            return CompensationResult(
                restored_files,
                secret_store.get_directory(campaign) / backup_subdirectory,
                ruling,
                enter_ruling(campaign_directory, ruling),
            )


def build_compensating_ruling(
    edited_replay: Replay[Any, Any], original_replay: Replay[Any, Any], reason: str
) -> dict[str, Any]:
    """Return the ruling, with `reason`, for the difference between `edited_replay` and `original_replay` at the last
    turn complete in both.
    """
    common_turn_count = min(len(edited_replay.complete_turns), len(original_replay.complete_turns))
    intended_position, actual_position = (
        replay.complete_turns[common_turn_count - 1].after if common_turn_count else replay.start
        for replay in (edited_replay, original_replay)
    )
    prestige = {
        player: difference
        for player in actual_position.players
        if (difference := intended_position.prestige.get(player, 0) - actual_position.prestige[player])
    }
    current_position = original_replay.current.after if original_replay.current else original_replay.position
    changes = {"prestige": prestige} | original_replay.rules.make_up(
        actual_position, intended_position, current_position
    )
    return {"why": reason} | {key: change for key, change in changes.items() if change}


def _list_closed_turn_files(edited_replay: Replay[Any, Any], old_replay: Replay[Any, Any]) -> list[str]:
    closed_numbers = {turn.number for turn in old_replay.record.turns if get_stored_digest(turn)}
    turns = [
        turn for replay in (edited_replay, old_replay) for turn in replay.record.turns if turn.number in closed_numbers
    ]
    return sorted({document.file for turn in turns for document in (*turn.orders.values(), turn.results) if document})


def _restore_files(
    campaign: Campaign, snapshot: CampaignSnapshot, files: Sequence[str], backup_subdirectory: str
) -> list[str]:
    restored_files = []
    for file in files:
        path, original_content = campaign.directory / file, snapshot.files.get(file)
        if (
            edited_content := staged_filesystem.read_file(path) if staged_filesystem.is_file(path) else None
        ) == original_content:
            continue
        if edited_content is not None:
            secret_store.write_secret_file(campaign, f"{backup_subdirectory}/{file}", edited_content)
        if original_content is None:
            staged_filesystem.remove_file(path)
        else:
            staged_filesystem.write_file(path, original_content)
        restored_files.append(file)
    return restored_files
