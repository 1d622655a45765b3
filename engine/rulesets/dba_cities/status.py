"""Status, standings and briefings for a position. Public output never includes the location of a hidden army."""

from dataclasses import replace
from typing import Any

from engine.kernel.armies import format_elements
from engine.kernel.ruleset import Standing
from engine.kernel.text import conjugate_verb, format_count
from engine.rulesets.dba_cities.elements import exclude_hordes
from engine.rulesets.dba_cities.file_models import StandingOrders
from engine.rulesets.dba_cities.sequence import compute_score
from engine.rulesets.dba_cities.sieges import compute_siege_target
from engine.rulesets.dba_cities.state import State


def build_status(state: State) -> dict[str, Any]:
    return {
        "year": state.year,
        "season": state.season.value,
        "order": list(state.order),
        "players": {player: _build_player_status(state, player) for player in state.players},
        "cities": {city: state.holders.get(city) for city in state.world.cities},
        "sieges": {city: {"by": siege.by, "turns": siege.turns} for city, siege in sorted(state.sieges.items())},
    }


def redact_state(state: State) -> State:
    """Return a shallow copy of `state` without the locations of hidden armies and without standing orders."""
    armies = {
        player: replace(army, at=None, came_from=None) if army.hidden else army for player, army in state.armies.items()
    }
    return replace(state, armies=armies, standing=dict.fromkeys(state.standing, StandingOrders()))


def _build_player_status(state: State, player: str) -> dict[str, Any]:
    army = state.armies[player]
    return {
        "prestige": state.prestige[player],
        "score": compute_score(state, player),
        "capital": state.nations[player].capital,
        "cities": sorted(state.list_cities(player)),
        "at": army.visible_city,
        "elements": exclude_hordes(army.elements),
        "hordes": army.horde_count,
        "reserve": state.list_reserve(player),
        "fought": army.fought,
        "out": state.is_eliminated(player),
    }


def build_standings(state: State) -> list[Standing]:
    def format_summary(player: str) -> str:
        if state.is_eliminated(player):
            return f"Out: {state.get_city_name(state.nations[player].capital)} has fallen"
        cities_text, army_text = (
            format_count(len(state.list_cities(player)), "city", "cities"),
            format_count(state.get_strength(player), "element"),
        )
        army_summary = army_text if state.get_strength(player) else "no army"
        return f"{cities_text} and {state.prestige[player]} prestige; {army_summary}"

    def build_standing(player: str) -> Standing:
        points, cities_text = (
            compute_score(state, player),
            format_count(len(state.list_cities(player)), "city", "cities"),
        )
        extras = ((f"{cities_text} held", city_points),) if (city_points := points - state.prestige[player]) else ()
        return Standing(player, points, format_summary(player), (not state.is_eliminated(player),), extras)

    return sorted(
        map(build_standing, state.players), key=lambda standing: (state.is_eliminated(standing.player), -standing.score)
    )


def compute_balances(state: State) -> dict[str, dict[str, int]]:
    return {
        "strength": {player: state.get_strength(player) for player in state.players},
        "reserve": {player: len(state.list_reserve(player)) for player in state.players},
    }


def build_briefing(state: State) -> list[str]:
    lines = [_format_realm(state, player) for player in state.survivors]
    if state.unallotted:
        lines.append(f"{state.get_city_name(state.unallotted)} is to be given out by lot.")
    if independent_cities := [
        city for city in state.world.cities if city not in state.holders and city != state.unallotted
    ]:
        lines.append(f"Independent: {state.format_city_names(independent_cities)}.")
    for city, siege in state.sieges.items():
        target_face = compute_siege_target(state, city)
        lines.append(
            f"{state.format_clause(siege.by, 'is')} besieging {state.get_city_name(city)}, "
            f"and next {conjugate_verb(state.called(siege.by), 'needs')} a {target_face}."
        )
    if player_names := [state.called(player) for player in state.order if not state.is_eliminated(player)]:
        lines.append(f"The order of play is {', then '.join(player_names)}.")
    return lines


def list_secrets(state: State, player: str) -> list[str]:
    army = state.armies[player]
    return (
        [f"Your army is at {state.get_city_name(army.at)}, and has not been seen."] if army.hidden and army.at else []
    )


def _format_realm(state: State, player: str) -> str:
    army, reserve_text = state.armies[player], format_elements(state.list_reserve(player))
    location_text = f" at {state.get_city_name(army.visible_city)}" if army.visible_city else ""
    troops_text = f"Army{location_text}: {format_elements(army.elements)}" if army.elements else "No army until Spring"
    cities_text = f"{state.format_clause(player, 'holds')} {state.format_city_names(state.list_cities(player))}"
    return f"{cities_text}. {troops_text}." + (f" Reserve: {reserve_text}." if reserve_text else "")
