"""Rulings that change gold, troops, defeats, the army's position or the campaign's ending."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem
from engine.kernel.text import format_count
from engine.rulesets.tyrant.army import add_gold, add_troops
from engine.rulesets.tyrant.file_models import UmpireRuling
from engine.rulesets.tyrant.sequence import update_ending
from engine.rulesets.tyrant.state import State, Turn
from engine.rulesets.tyrant.troops import get_kind_abbreviation
from engine.rulesets.tyrant.uprising import apply_arrival_at_home
from engine.toolkit.compensation import compute_adjustments


def apply_ruling(turn: Turn, ruling: UmpireRuling, location: DocumentLocation) -> list[Problem]:
    state = turn.position
    if problems := list(_validate_deductions(state, ruling, location)):
        return problems
    add_gold(turn, ruling.gold.get(state.tyrant, 0), "ruling", "ruling")
    add_troops(turn, ruling.troops.get(state.tyrant, {}), "ruling", "ruling")
    state.defeats.update(ruling.defeats)
    if ruling.pardon:
        state.fate = state.moves_left = None
    if ruling.place:
        state.move_army_to(ruling.place)
        state.turns_away = max(1, state.turns_away)
        apply_arrival_at_home(turn)
    update_ending(turn)
    return []


def build_compensation(recorded_state: State, corrected_state: State, current_state: State) -> dict[str, Any]:
    """Return the `gold` and `troops` fields of a ruling that adjusts `current_state` by the difference from
    `recorded_state` to `corrected_state`, without making either negative.
    """
    player = current_state.tyrant
    gold = max(corrected_state.gold - recorded_state.gold, -current_state.gold)
    troops = compute_adjustments(recorded_state.troops, corrected_state.troops, current_state.troops)
    return {"gold": {player: gold} if gold else {}, "troops": {player: troops} if troops else {}}


def _validate_deductions(state: State, ruling: UmpireRuling, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a problem under `location` for each deduction in `ruling` that would make the gold, troops or defeats in
    `state` negative.
    """
    player, name = state.tyrant, state.called(state.tyrant)
    if (deducted_gold := -ruling.gold.get(player, 0)) > state.gold:
        yield (location / "gold" / player).problem(
            "ruling", f"{name} ends the turn with {state.gold} gold, not {deducted_gold}."
        )
    for kind, change in ruling.troops.get(player, {}).items():
        if -change > state.troops[kind]:
            message = f"{name} ends the turn with {state.troops[kind]} {get_kind_abbreviation(kind)}, not {-change}."
            yield (location / "troops" / player / kind).problem("ruling", message)
    for nation, change in ruling.defeats.items():
        if -change > state.defeats[nation]:
            defeats_text = format_count(state.defeats[nation], "defeat")
            message = f"The count for {state.called(nation)} is {defeats_text}, not {-change}."
            yield (location / "defeats" / nation).problem("ruling", message)
