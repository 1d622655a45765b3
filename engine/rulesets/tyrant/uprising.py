"""The uprising in Syracuse, whose probability rises with each turn that the tyrant is away."""

from dataclasses import dataclass

from engine.rulesets.tyrant.events import UprisingQuelled, UprisingRolled
from engine.rulesets.tyrant.house_rules import House
from engine.rulesets.tyrant.state import State, Turn

_DIE_FACES = range(1, 7)


@dataclass(frozen=True)
class UprisingRisk:
    turns_away: int
    row: str
    modifier: int
    sixths: int
    """The number of die faces on which Syracuse rises."""


def compute_risk(house_rules: House, turns_away: int, row: str) -> UprisingRisk:
    """Return the risk of an uprising on turn `turns_away` away from home, using `row` of the risk table in
    `house_rules`. It is zero if `turns_away` or the table's modifier is 0.
    """
    modifiers: list[int] = getattr(house_rules.risk, row)
    modifier = modifiers[min(turns_away, len(modifiers)) - 1] if turns_away else 0
    sixths = sum(face + modifier >= house_rules.uprising_needs for face in _DIE_FACES) if modifier else 0
    return UprisingRisk(turns_away, row, modifier, sixths)


def compute_current_risk(state: State) -> UprisingRisk:
    """Return the risk of an uprising at the start of the next turn of `state`. It is zero at home and during a
    revolt.
    """
    row = state.last_battle or "plain"
    return (
        UprisingRisk(state.turns_away, row, 0, 0)
        if state.is_in_revolt
        else compute_risk(state.house, state.turns_away, row)
    )


def roll_for_uprising(turn: Turn) -> None:
    state, risk = turn.position, compute_current_risk(turn.position)
    if not risk.modifier:
        return
    roll = turn.require_answer(turn.die("uprising", f"Whether Syracuse rises, at +{risk.modifier}"))
    has_risen, allowed_moves = roll.value + risk.modifier >= state.house.uprising_needs, state.house.moves_to_return
    turn.emit(
        UprisingRolled(
            turns_away=risk.turns_away,
            row=risk.row,
            modifier=risk.modifier,
            roll=roll,
            rose=has_risen,
            moves=allowed_moves,
        )
    )
    if has_risen:
        state.moves_left = allowed_moves


def is_too_far_to_return(state: State, place: str) -> bool:
    """Return whether `state` is in revolt and moving to `place` would leave too few moves to reach home."""
    return state.moves_left is not None and state.world.get_distance_from_home(place) >= state.moves_left


def is_beyond_return_range(state: State, place: str) -> bool:
    """Return whether `place` is more moves from home than an uprising allows under the house rules of `state`."""
    return state.world.get_distance_from_home(place) > state.house.moves_to_return


def apply_arrival_at_home(turn: Turn) -> None:
    """If the army is at home in the position of `turn`, reset `turns_away` and end any revolt, emitting
    `UprisingQuelled`. Otherwise do nothing.
    """
    state = turn.position
    if state.is_at_home:
        if state.is_in_revolt:
            turn.emit(UprisingQuelled())
        state.moves_left, state.turns_away = None, 0
