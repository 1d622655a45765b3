"""Updates to turn.yaml that close a complete turn, open the next one and set deadlines."""

import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.kernel.public_projection import count_closed_turns
from engine.kernel.replay import Replay
from engine.kernel.turn_execution import TurnResult
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.digests import compute_closing_digest
from journal.storage.layout import find_path
from journal.storage.results_file import get_turn_directory
from journal.storage.yaml.editor import YamlEditor

_DEADLINE_PLACEHOLDER = "# deadline: Friday, 8 pm\n"


def find_unclosed_turn(replay: Replay[Any, Any]) -> TurnResult[Any, Any] | None:
    """Return the last complete turn of `replay` if `fasti next` has yet to close it, or else None."""
    return replay.complete_turns[-1] if count_closed_turns(replay) < len(replay.complete_turns) else None


def open_turn_file(campaign_directory: Path, turn: TurnResult[Any, Any]) -> YamlEditor:
    """Return an editor for the turn.yaml of `turn` in `campaign_directory`, with its rules revision set but not saved.

    The file also keeps the directory in git while it has no orders.
    """
    heading = f"# {turn.before.format_turn_title(turn.number, ': {}')}.\n{_DEADLINE_PLACEHOLDER}"
    turn_file = YamlEditor(
        campaign_directory, f"{get_turn_directory(campaign_directory, turn)}/turn.yaml", initial_text=heading
    )
    if turn_file.get_value("revision") != str(revision := turn.before.rules_revision.value):
        turn_file.set_value(("revision",), revision)
    return turn_file


def set_deadline(campaign_directory: Path, turn: TurnResult[Any, Any], deadline: str) -> None:
    """Write `deadline` to the turn.yaml of `turn` in `campaign_directory`, as the only deadline for all its pending
    inputs.

    Increment `deadline_revision` unless the turn has no deadline and has never been locked.
    """
    turn_file = open_turn_file(campaign_directory, turn)
    turn_file.remove_comments(re.compile(f"^{_DEADLINE_PLACEHOLDER}", re.MULTILINE))
    turn_file.set_value(("deadline",), deadline)
    _increment_deadline_revision(turn_file, turn)
    if turn.waiting:
        turn_file.set_value(("deadline_for",), list(turn.waiting))
    else:
        turn_file.remove_entry(("deadline_for",))
    turn_file.remove_entry(("later_deadlines",))
    turn_file.save_file()


def set_deadlines(campaign_directory: Path, turn: TurnResult[Any, Any], deadline_texts: Mapping[str, str]) -> None:
    """Write `deadline_texts` to the turn.yaml of `turn` in `campaign_directory`.

    `deadline_texts` must be non-empty, and maps each pending input's key to its deadline, earliest first. Increment
    `deadline_revision` unless the turn has no deadline and has never been locked.
    """
    turn_file, earliest_text = open_turn_file(campaign_directory, turn), next(iter(deadline_texts.values()))
    turn_file.remove_comments(re.compile(f"^{_DEADLINE_PLACEHOLDER}", re.MULTILINE))
    turn_file.set_value(("deadline",), earliest_text)
    _increment_deadline_revision(turn_file, turn)
    turn_file.set_value(("deadline_for",), [key for key in deadline_texts if deadline_texts[key] == earliest_text])
    if later_deadlines := {key: text for key, text in deadline_texts.items() if text != earliest_text}:
        turn_file.set_value(("later_deadlines",), later_deadlines)
    else:
        turn_file.remove_entry(("later_deadlines",))
    turn_file.save_file()


def _increment_deadline_revision(turn_file: YamlEditor, turn: TurnResult[Any, Any]) -> None:
    """Increment `deadline_revision` in `turn_file`, unless `turn` has no deadline and has never been locked."""
    if turn.metadata.deadline or turn.metadata.unlocked or turn.record.results:
        turn_file.set_value(("deadline_revision",), turn.metadata.deadline_revision + 1)


def set_turn_metadata(
    campaign_directory: Path, turn: TurnResult[Any, Any], key: str, value: str | Sequence[str] | None
) -> None:
    """Write `key: value` to the turn.yaml of `turn` in `campaign_directory`, or remove `key` if `value` is empty or
    None.
    """
    turn_file = open_turn_file(campaign_directory, turn)
    if value:
        turn_file.set_value((key,), value)
    else:
        turn_file.remove_entry((key,))
    turn_file.save_file()


def expire_deadline(campaign_directory: Path, turn: TurnResult[Any, Any]) -> None:
    """Comment out the deadline in the turn.yaml of `turn` in `campaign_directory`, and remove `deadline_for` and
    `go_ahead`.

    A deadline applies to only one stage of a turn.
    """
    turn_file = open_turn_file(campaign_directory, turn)
    turn_file.remove_entry(("deadline",), comment="that stage is over")
    turn_file.remove_entry(("deadline_for",))
    turn_file.remove_entry(("go_ahead",))
    turn_file.save_file()


def record_received_answers(campaign_directory: Path, turn: TurnResult[Any, Any], keys: Sequence[str]) -> None:
    """Write `keys` as `received` in the turn.yaml of `turn` in `campaign_directory`, or remove that entry if `keys` is
    empty.
    """
    set_turn_metadata(campaign_directory, turn, "received", list(keys))


def record_unlock(campaign_directory: Path, turn: TurnResult[Any, Any], reason: str) -> None:
    """Append `reason` to `unlocked` in the turn.yaml of `turn` in `campaign_directory`, remove the digest and expire
    the deadline.
    """
    expire_deadline(campaign_directory, turn)
    turn_file = open_turn_file(campaign_directory, turn)
    turn_file.remove_entry(("closed",))
    turn_file.set_value(("unlocked",), [*turn.metadata.unlocked, reason])
    turn_file.save_file()


def record_digests(campaign: Campaign, turns: Iterable[TurnResult[Any, Any]]) -> None:
    """Write the closing digest of each of `turns` to its turn.yaml in `campaign`."""
    file_digests = [(open_turn_file(campaign.directory, turn), compute_closing_digest(turn)) for turn in turns]
    for turn_file, digest in file_digests:
        turn_file.set_value(("closed",), digest)
        turn_file.save_file()


def create_turn_directory(campaign_directory: Path, turn: TurnResult[Any, Any]) -> str:
    """Create the directory of `turn`, its turn.yaml and orders/ if missing, and return its path relative to
    `campaign_directory`.
    """
    open_turn_file(campaign_directory, turn).save_file()
    turn_directory = get_turn_directory(campaign_directory, turn)
    if not find_path(campaign_directory / turn_directory, "orders"):
        staged_filesystem.create_directory(campaign_directory / turn_directory / "orders")
    return turn_directory
