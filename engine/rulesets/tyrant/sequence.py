"""The sequence of play, and the conditions that end a campaign."""

from engine.rulesets.tyrant.battles import fight_battle
from engine.rulesets.tyrant.campaigning import resolve_campaigning
from engine.rulesets.tyrant.events import Ended
from engine.rulesets.tyrant.homeland import resolve_homeland_roll
from engine.rulesets.tyrant.movement import move_army
from engine.rulesets.tyrant.spoils import apply_battle_result
from engine.rulesets.tyrant.state import CALENDAR, Ending, State, Turn
from engine.rulesets.tyrant.uprising import roll_for_uprising


def play_turn(turn: Turn) -> None:
    state = turn.position
    roll_for_uprising(turn)
    state.last_battle = None
    if state.is_in_revolt:
        move_army(turn)
    elif resolve_homeland_roll(turn) != "festival" and not determine_ending(state):
        move_army(turn)
        if not state.is_at_home and (foe := resolve_campaigning(turn)):
            apply_battle_result(turn, fight_battle(turn, foe))
    state.turns_away += not state.is_at_home
    CALENDAR.move_on(state)
    update_ending(turn)


def determine_ending(state: State) -> Ending | None:
    """Return the ending that `state` has reached, or None if the campaign continues."""
    endings: dict[Ending, bool] = {
        "victory": not state.enemies,
        "deposed": state.moves_left == 0,
        "too-few": state.element_count < state.house.least_army,
        "time": not state.turns_left,
    }
    return state.fate or next((ending for ending, is_reached in endings.items() if is_reached), None)


def update_ending(turn: Turn) -> None:
    """Recompute the `ending` of the position of `turn`, and emit `Ended` if it has reached a new one.

    A ruling can cause or reverse an ending, so this is called again after each ruling.
    """
    state = turn.position
    if (ending := determine_ending(state)) and ending != state.ending:
        turn.emit(Ended(ending=ending, at=state.at, elements=state.element_count, gold=state.gold))
    state.ending = ending


def is_over(state: State) -> bool:
    return state.ending is not None


def list_winners(state: State) -> list[str]:
    return [state.tyrant] if state.ending == "victory" else []
