"""Recruitment in each Spring after the first. Cities recruit from the reserve, and Hordes fill the remaining slots."""

from typing import NamedTuple

from engine.kernel.text import format_count
from engine.rulesets.dba_cities.elements import HORDES, exclude_hordes
from engine.rulesets.dba_cities.events import Mustered
from engine.rulesets.dba_cities.losses import (
    add_elements,
    build_element_decision,
    dismiss_hordes,
    remove_elements,
    select_losses,
    sort_by_loss_priority,
)
from engine.rulesets.dba_cities.state import State, Turn


class Muster(NamedTuple):
    recruits: int
    disbanded: int
    hordes: int


def compute_muster(state: State, player: str) -> Muster:
    """Return the numbers of elements that `player` would recruit, disband and fill with Hordes if it were Spring in
    `state`.
    """
    house_rules, army, city_count = state.house, state.armies[player], len(state.list_cities(player))
    veteran_count = len(exclude_hordes(army.elements))
    max_elements = len(state.nations[player].roll) if army.fought else house_rules.idle_army
    element_count = min(
        max_elements, veteran_count + house_rules.capital_recruits + house_rules.city_recruits * (city_count - 1)
    )
    return Muster(
        max(0, element_count - veteran_count),
        max(0, veteran_count - element_count),
        max(0, house_rules.hordes_fill_to - element_count),
    )


def muster_armies(turn: Turn) -> None:
    state = turn.position
    for player in state.survivors:
        if state.year > 1:
            _muster_army(turn, player)
        state.armies[player].fought = False


def _muster_army(turn: Turn, player: str) -> None:
    state, key = turn.position, f"muster/{player}"
    army, muster = state.armies[player], compute_muster(state, player)
    remove_elements(
        turn, player, select_losses(turn, player, exclude_hordes(army.elements), muster.disbanded, "idle"), "idle"
    )
    recruits = []
    if muster.recruits:
        text = f"Which {format_count(muster.recruits, 'element')} {state.format_clause(player, 'recruits')}"
        ranked_elements = sort_by_loss_priority(state, player, state.list_reserve(player))[::-1]
        recruits = turn.require_answer(
            turn.decide(
                build_element_decision(key, text, "muster", player, "Recruit", ranked_elements, muster.recruits)
            )
        )
    event = Mustered(
        key=key,
        player=player,
        cities=len(state.list_cities(player)),
        recruits=tuple(recruits),
        hordes=muster.hordes,
        strength=len(exclude_hordes(army.elements)) + muster.recruits + muster.hordes,
        idle=not army.fought,
    )
    turn.emit(event)
    dismiss_hordes(turn, player, max(0, army.horde_count - muster.hordes), "muster")
    add_elements(turn, player, recruits, "muster", "mustered")
    add_elements(turn, player, [HORDES] * (muster.hordes - army.horde_count), "muster", "hordes")
