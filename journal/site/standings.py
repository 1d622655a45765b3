"""Ranked standings, and the snapshots of a campaign's position that a page can show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from engine.kernel.position import Position
from engine.kernel.ruleset import Standing
from journal.site.turn_view import TurnView


@dataclass(frozen=True)
class RankedStanding:
    rank: int
    line: Standing


@dataclass(frozen=True)
class PositionSnapshot:
    """A public position, and the point in a turn that it represents."""

    position: Position
    turn: TurnView
    when: Literal["start", "midway", "end"]
    """`start` for the start of `turn`, `midway` for its progress so far, or `end` for the end of the campaign."""


def get_current_snapshots(last_turn: TurnView) -> tuple[PositionSnapshot, PositionSnapshot]:
    """Return the snapshot after the last complete turn, and the snapshot that the map shows.

    The first is from the start of `last_turn` and the second includes its progress, unless it is complete, when both
    are from its end.
    """
    if last_turn.state == "complete":
        return (end := PositionSnapshot(last_turn.after, last_turn, "end")), end
    return PositionSnapshot(last_turn.before, last_turn, "start"), PositionSnapshot(
        last_turn.after, last_turn, "start" if last_turn.state == "open" else "midway"
    )


def rank_standings(standings: Iterable[Standing], strict: bool = False) -> list[RankedStanding]:
    """Return `standings`, which must be sorted best first, with their ranks. Tied players share a rank unless `strict`
    is true.
    """
    ranked_standings: list[RankedStanding] = []
    for ordinal, standing in enumerate(standings, 1):
        is_tied = (
            ranked_standings
            and not strict
            and _get_ranking_key(ranked_standings[-1].line) == _get_ranking_key(standing)
        )
        ranked_standings.append(RankedStanding(ranked_standings[-1].rank if is_tied else ordinal, standing))
    return ranked_standings


def list_tie_break_losers(standings: Sequence[Standing], winners: Sequence[str]) -> list[str]:
    """Return the players in `standings` who have the same score as one of `winners` but lost on the tie-break."""
    winning_scores = {standing.score for standing in standings if standing.player in winners}
    return [
        standing.player for standing in standings if standing.score in winning_scores and standing.player not in winners
    ]


def _get_ranking_key(standing: Standing) -> tuple[int, ...]:
    return standing.score, *standing.tie_break
