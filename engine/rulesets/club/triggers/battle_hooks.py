"""The calls that a battle makes to the triggers, before it is fought and after."""

from collections.abc import Iterable

from engine.rulesets.club.blocks.joint_battles import get_enemy_entry
from engine.rulesets.club.grades import Report, Side
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.events import BattleEnded
from engine.rulesets.club.triggers.firing import fire_attempt_triggers
from engine.rulesets.club.triggers.moments import Moment, iter_trigger_moments
from engine.toolkit.meetings import Meeting
from engine.toolkit.troops import resolve_tally


def _get_role(meeting: Meeting, side: str) -> str:
    return "attacker" if meeting.get_party(side) is not meeting.defender else "defender"


def _list_armies(meeting: Meeting) -> tuple[str, ...]:
    return tuple(army_id for party in meeting.parties for army_id in party.armies)


def _compute_loss(state: State, side: Side) -> int:
    return state.sum_troop_strength(resolve_tally(state, side.lost))


def fire_battle_triggers(turn: Turn, meetings: Iterable[Meeting]) -> None:
    """Fire the `before-battle` triggers on `turn` for each player in `meetings`. Call it before their sheets are built.
    Raise `TurnSuspendedError` if a roll is pending.
    """
    for meeting in meetings:
        for side in (side for party in meeting.parties for side in party.members if side in turn.position.prestige):
            opponent, tags = meeting.get_opponent(side).side, frozenset({_get_role(meeting, side)})
            fire_attempt_triggers(
                turn, Moment("before-battle", side, opponent, meeting.place, _list_armies(meeting), tags)
            )


def build_battle_moment(state: State, meeting: Meeting, report: Report, side: Side, margin: int | None) -> Moment:
    """Return the `battle-fought` moment for `side`, against which the amounts of a result are evaluated.

    `report` is the result of `meeting`, and `margin` is its margin of victory, if any.
    """
    enemy = get_enemy_entry(meeting, report, side.side)
    event = BattleEnded(
        player=side.side,
        other=enemy.side,
        place=meeting.place,
        armies=_list_armies(meeting),
        outcome="drawn" if report.is_draw else "won" if enemy is not report.winner else "lost",
        grade=report.result or "",
        role=_get_role(meeting, side.side),
        margin=margin or 0,
        lost=_compute_loss(state, side),
        kills=_compute_loss(state, enemy),
        points=side.points,
        feats=side.performed_feats,
    )
    return next(iter_trigger_moments(event))


def emit_battle_event(turn: Turn, moment: Moment) -> None:
    """Emit the event of `moment`, which is from `build_battle_moment`, on `turn` if the rules have triggers."""
    if turn.position.house.triggers and moment.event:
        turn.emit(moment.event)
