"""Rulings, which can make any change that `umpire_changes` supports."""

from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem
from engine.rulesets.club.counters import get_spendable_amount
from engine.rulesets.club.file_models import ClubRuling
from engine.rulesets.club.hidden.sight import record_sightings
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.umpire_changes import NONE, apply_changes
from engine.toolkit.forces import compute_missing_troops
from engine.toolkit.position import UNTYPED_TROOPS


def apply_ruling(turn: Turn, ruling: ClubRuling, location: DocumentLocation) -> list[Problem]:
    """Apply the legal entries of `ruling` to `turn`, emit their events, and return a problem below `location` for each
    illegal one.

    In a double-blind campaign, also add what each player now sees to their knowledge.
    """
    problems = [
        location.document.create_problem((*location.key_path, *path), "ruling", reason)
        for path, reason in apply_changes(turn, ruling, "ruling")
    ]
    record_sightings(turn)
    return problems


def build_compensation(recorded_state: State, corrected_state: State, current_state: State) -> dict[str, Any]:
    """Return a ruling that applies the difference between `recorded_state` and `corrected_state` to `current_state`.

    It covers counters and strength, within their limits, and places whose holder has not changed since
    `recorded_state`.
    """
    ruling: dict[str, dict[str, Any]] = {key: {} for key in ("gain", "lose", "reinforce", "losses", "owners")}
    for player, counter in (
        (player, counter) for player in current_state.players for counter in current_state.house.counters
    ):
        difference = max(
            corrected_state.get_balance(player, counter) - recorded_state.get_balance(player, counter),
            -get_spendable_amount(current_state, player, counter),
        )
        if difference:
            ruling["gain" if difference > 0 else "lose"].setdefault(player, {})[counter] = abs(difference)
    for army_id, army in current_state.armies.items():
        if army.at and army.full and army_id in recorded_state.armies and army_id in corrected_state.armies:
            difference = max(
                corrected_state.strength(army_id) - recorded_state.strength(army_id), -current_state.strength(army_id)
            )
            if (
                difference := difference
                if UNTYPED_TROOPS in army.full
                else min(difference, current_state.sum_troop_strength(compute_missing_troops(current_state, army_id)))
            ):
                ruling["reinforce" if difference > 0 else "losses"][army_id] = abs(difference)
    for place in current_state.world.places:
        expected_holder = corrected_state.holders.get(place)
        if (
            expected_holder != recorded_state.holders.get(place) == current_state.holders.get(place)
            and expected_holder not in current_state.out
        ):
            ruling["owners"][place] = expected_holder or NONE
    return ruling
