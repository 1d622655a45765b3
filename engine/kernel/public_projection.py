"""The projection of a double-blind campaign's replay on to what the public may read.

The journal, and whatever else addresses everybody, works from the projection alone, so that it has nothing to leak.
"""

from copy import copy
from dataclasses import dataclass
from typing import Any

from engine.kernel.campaign_record import CampaignRecord, TurnRecord
from engine.kernel.documents import Document
from engine.kernel.events import remove_question_keys
from engine.kernel.files import OrdersForm, TurnMetadata
from engine.kernel.order_validation import OrderValidation
from engine.kernel.position import Position
from engine.kernel.replay import Replay
from engine.kernel.ruleset import RuleSet
from engine.kernel.turn_execution import TurnResult


@dataclass(frozen=True, kw_only=True)
class PublicReplay[P: Position, O: OrdersForm](Replay[P, O]):
    """The public projection of a double-blind campaign that is still being played.

    `complete_turns` has only the published turns. `current` is the present turn, which can be much later. Only its
    number, its date, whether it is open, and an open turn's deadline are up to date.
    """

    journal_delay: int | None
    """The number of turns by which publication is delayed, or None if it waits for the end."""
    is_start_published: bool
    """Whether the starting forces and scores are published. If not, `start` has only what everybody knows."""
    published_position: P

    @property
    def position(self) -> P:
        """The position after the last published turn, with the house rules that are now in force."""
        return self.published_position

    @property
    def players_without_orders(self) -> list[str]:
        """An empty list, since it is private which players have sent orders."""
        return []


def project_for_public[P: Position, O: OrdersForm](replay: Replay[P, O]) -> Replay[P, O]:
    """Return `replay` reduced to what the public may read, as a `PublicReplay`.

    Return `replay` itself if it is not double-blind, is already such a projection, or `is_revealed`. Raise `ValueError`
    if it is a player's projection.
    """
    if not replay.is_hidden or isinstance(replay, PublicReplay):
        return replay
    if replay.viewer:
        raise ValueError(f"`replay` must be the true replay, not the projection for the player {replay.viewer!r}.")
    if is_revealed(replay):
        return replay
    rules, closed_count = replay.rules, count_closed_turns(replay)
    delay = _get_journal_delay(replay, closed_count)
    last_published_number = -1 if delay is None else closed_count - delay
    is_start_published = last_published_number >= 0
    start = rules.public(replay.start if is_start_published else rules.get_known_position(replay.start, None))
    turns = [_project_turn(rules, turn) for turn in replay.complete_turns[: max(0, last_published_number)]]
    present_turn = replay.current or replay.complete_turns[-1]
    position = copy(turns[-1].after if turns else start)
    position.house = present_turn.before.house
    return PublicReplay(
        rules,
        CampaignRecord(Document(replay.record.campaign.file), replay.record.map, [turn.record for turn in turns]),
        start,
        turns,
        _project_present_turn(rules, present_turn, position),
        journal_delay=delay,
        is_start_published=is_start_published,
        published_position=position,
    )


def is_revealed(replay: Replay[Any, Any]) -> bool:
    """Return whether `replay` is double-blind and its last turn is closed, so that all of it is public.

    A last turn that is only complete does not count, since it may end the campaign by mistake.
    """
    return replay.is_hidden and replay.current is None and count_closed_turns(replay) == len(replay.complete_turns)


def count_closed_turns(replay: Replay[Any, Any]) -> int:
    """Return the number of complete turns in `replay`, excluding the last if `fasti next` has not closed it yet.

    A turn that was written without a digest counts as closed once the following turn has been started.
    """
    if not replay.complete_turns:
        return 0
    last_turn, next_record = replay.complete_turns[-1], replay.current and replay.current.record
    is_next_started = (
        next_record
        and next_record.directory
        and (
            next_record.results
            or (next_record.metadata and not last_turn.metadata.unlocked)
            or not last_turn.record.metadata
        )
    )
    return last_turn.number - (not (last_turn.metadata.closed or is_next_started))


def _get_journal_delay(replay: Replay[Any, Any], closed_count: int) -> int | None:
    """Return the longer of the journal delays, in turns, now in force in `replay` and in force after turn
    `closed_count`, or None if either defers publication to the end of the campaign.

    A change that shortens the delay thus publishes nothing until the turn that makes it is closed.
    """
    assert replay.rules.visibility
    closed_position = replay.complete_turns[closed_count - 1].after if closed_count else replay.start
    closed_delay, present_delay = map(replay.rules.visibility.get_journal_delay, (closed_position, replay.position))
    return None if closed_delay is None or present_delay is None else max(closed_delay, present_delay)


def _project_turn[P: Position, O: OrdersForm](rules: RuleSet[P, O], turn: TurnResult[P, O]) -> TurnResult[P, O]:
    """Return the complete `turn` with only its public positions and events under `rules`, and its proclamations."""
    assert rules.visibility
    return TurnResult(
        record=TurnRecord(turn.number, turn.record.directory),
        state="complete",
        before=rules.public(turn.before),
        after=rules.public(turn.after),
        metadata=TurnMetadata(),
        order_sheets={
            player: OrderValidation(rules.orders_form(proclamation=text), Document("").get_location())
            for player, order_sheet in turn.order_sheets.items()
            if (text := order_sheet.orders.proclamation)
        },
        results=rules.results_form(),
        events=[remove_question_keys(event) for event in rules.visibility.iter_public_events(turn.public_events)],
    )


def _project_present_turn[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], turn: TurnResult[P, O], published_position: P
) -> TurnResult[P, O]:
    """Return an empty turn under `rules` with the number and date of `turn`, and its deadline if it is open.

    Its position is a copy of `published_position`.
    """
    position = copy(published_position)
    position.year, position.season = turn.before.year, turn.before.season
    is_open = turn.state == "open"
    open_metadata = TurnMetadata(deadline=turn.deadline, deadline_revision=turn.metadata.deadline_revision)
    return TurnResult(
        record=TurnRecord(turn.number),
        state="open" if is_open else "waiting",
        before=position,
        after=position,
        metadata=open_metadata if is_open else TurnMetadata(),
        order_sheets={},
        results=rules.results_form(),
    )
