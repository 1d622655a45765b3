"""Umpire rulings that add or remove troops."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem
from engine.kernel.text import format_count
from engine.rulesets.friends_romans_countrymen.activation import remove_destroyed_hordes
from engine.rulesets.friends_romans_countrymen.file_models import UmpireRuling
from engine.rulesets.friends_romans_countrymen.setup import find_placement_error, place_points
from engine.rulesets.friends_romans_countrymen.sieges import find_city_holder, lift_siege
from engine.rulesets.friends_romans_countrymen.state import State, Turn


def apply_ruling(turn: Turn, ruling: UmpireRuling, location: DocumentLocation) -> Iterator[Problem]:
    """Apply the troop changes of `ruling` to `turn`, and yield a problem below `location` for each illegal one.

    Removals come first, so that one ruling can move points or replace a garrison. Finally lift the sieges that are no
    longer valid, and remove the hordes that have no points.
    """
    state = turn.position
    changes = [
        (delta, side, place) for side, troops in ruling.troops.items() for place, delta in troops.items() if delta
    ]
    for points, side, place in sorted(changes):
        if error := _find_troop_change_error(state, side, place, points):
            yield (location / "troops" / side / place).problem("ruling", error)
        else:
            place_points(state, side, place, points)
            turn.post("strength", side, points, "ruling", "ruling", place)
    for city, siege in list(state.sieges.items()):
        if not state.get_points(siege.by, state.world.cities[city]) or find_city_holder(state, city) in (
            None,
            siege.by,
        ):
            lift_siege(turn, city)
    remove_destroyed_hordes(turn)


def build_compensation(original_state: State, corrected_state: State, current_state: State) -> dict[str, Any]:
    """Return the ruling fields that apply to `current_state` the difference in strength between `original_state` and
    `corrected_state`.

    Points are added to each side's largest groups that have capacity, or removed from its largest groups.
    """
    troops: dict[str, dict[str, int]] = {}
    for side in current_state.sides:
        remaining_delta = corrected_state.get_strength(side) - original_state.get_strength(side)
        for place, points in sorted(current_state.get_points_by_place(side).items(), key=lambda group: -group[1]):
            if change := max(-points, min(remaining_delta, current_state.compute_capacity(side, place))):
                troops.setdefault(side, {})[place] = change
                remaining_delta -= change
    return {"troops": troops}


def _find_troop_change_error(state: State, side: str, place: str, points: int) -> str | None:
    if side not in state.sides:
        return f"No army of {state.called(side)} is in the game."
    if points > 0:
        return find_placement_error(state, side, place, points)
    if (available_points := state.get_points(side, place)) < -points:
        available_text = format_count(available_points, "point")
        return f"That side ends the turn with {available_text} in {state.place_name(place)}, not {-points}."
    return None
