"""The part of a double-blind campaign from which its journal is built, and the view of the journal's delay."""

from dataclasses import dataclass, replace
from typing import Any

from engine.kernel.campaign_record import TurnRecord
from engine.kernel.files import TurnMetadata
from engine.kernel.public_projection import PublicReplay, is_revealed
from engine.kernel.replay import Replay
from engine.kernel.ruleset import Sentence
from journal.storage.campaign import Campaign


@dataclass(frozen=True)
class DelayView:
    """The journal's delay and the present turn of a double-blind campaign that is still being played."""

    turn_count: int | None
    """The number of turns by which the journal is delayed, or None if no turn is published until the campaign ends."""
    is_start_published: bool
    """Whether the starting forces and scores are published."""
    present_number: int
    present_title: str
    """The present turn's number and date, such as `Turn 4 · Winter, 70 BC`."""
    is_open: bool
    """Whether the present turn is open for orders."""


def build_delay_view(replay: Replay[Any, Any]) -> DelayView | None:
    """Return the view of the delay of `replay`, or None unless it is a `PublicReplay` with a current turn."""
    if not (isinstance(replay, PublicReplay) and (turn := replay.current)):
        return None
    title = turn.before.format_turn_title(turn.number, " · {}")
    return DelayView(replay.journal_delay, replay.is_start_published, turn.number, title, turn.state == "open")


def prepare_journal_campaign(public_campaign: Campaign) -> Campaign:
    """Return the public projection `public_campaign` in the form that the journal's pages are built from.

    While a double-blind campaign is played, the current turn becomes an empty one that stands for the first
    unpublished turn, so that the turns are consecutive. Once it is revealed, no event or order is marked as secret.
    Any other campaign is returned unchanged.
    """
    replay = public_campaign.replay
    if isinstance(replay, PublicReplay) and replay.current:
        first_unpublished_turn = replace(
            replay.current,
            record=TurnRecord(len(replay.complete_turns) + 1),
            state="open",
            before=replay.position,
            after=replay.position,
            metadata=TurnMetadata(),
        )
        return replace(public_campaign, replay=replace(replay, current=first_unpublished_turn))
    return replace(public_campaign, replay=_remove_secrecy(replay)) if is_revealed(replay) else public_campaign


def _remove_secrecy(replay: Replay[Any, Any]) -> Replay[Any, Any]:
    """Return a copy of `replay` whose events are all public, and whose rules describe no order as secret."""

    def describe_orders(position: Any, player: str, orders: Any) -> list[Sentence]:
        return [Sentence(sentence.text) for sentence in replay.rules.describe(position, player, orders)]

    return replace(
        replay,
        rules=replace(replay.rules, describe=describe_orders),
        complete_turns=[
            replace(turn, events=[replace(event, only_for=None) for event in turn.events])
            for turn in replay.complete_turns
        ],
    )
