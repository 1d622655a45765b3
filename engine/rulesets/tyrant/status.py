"""The position's `status` data, standings, balances and briefing."""

from dataclasses import asdict
from typing import Any

from engine.kernel.ruleset import Standing
from engine.kernel.text import format_count
from engine.rulesets.tyrant.order_text import describe_army
from engine.rulesets.tyrant.spoils import list_hireable_kinds
from engine.rulesets.tyrant.state import Ending, State
from engine.rulesets.tyrant.troops import sort_troops
from engine.rulesets.tyrant.uprising import compute_current_risk

_ENDING_LABELS: dict[Ending, str] = {
    "victory": "Master of Sicily and the south",
    "disgrace": "Sent home in disgrace",
    "placated": "Bought a way home",
    "deposed": "Deposed by the Syracusans",
    "too-few": "Left with too few to fight",
    "time": "Out of time",
}


def build_status(state: State) -> dict[str, Any]:
    tyrant_status = {
        "prestige": state.prestige[state.tyrant],
        "at": state.at,
        "gold": state.gold,
        "elements": state.element_count,
        "troops": sort_troops(state.troops),
    }
    return {
        "year": state.year,
        "season": state.season,
        "players": {state.tyrant: tyrant_status},
        "turns_left": state.turns_left,
        "uprising": asdict(compute_current_risk(state)) | {"moves_left": state.moves_left},
        "nations": {
            nation_id: {"defeats": state.defeats[nation_id], "out": state.is_out(nation_id)}
            for nation_id in state.world.nations
        },
        "won_at": sorted(state.won_at),
        "for_hire": sorted(list_hireable_kinds(state)),
        "ending": state.ending,
    }


def build_digest_data(state: State) -> dict[str, Any]:
    """Return the status of `state` without the values that depend on the campaign's `years`, so that extending a
    campaign keeps its digests valid.
    """
    stable_status = {key: value for key, value in build_status(state).items() if key != "turns_left"}
    return stable_status | {"ending": None if state.ending == "time" else state.ending}


def build_standings(state: State) -> list[Standing]:
    situation = _ENDING_LABELS[state.ending] if state.ending else f"At {state.place_name(state.at)}"
    summary = f"{situation}, with {format_count(state.element_count, 'element')} and {state.gold} gold"
    return [Standing(state.tyrant, state.prestige[state.tyrant], summary)]


def compute_balances(state: State) -> dict[str, dict[str, int]]:
    return {"strength": {state.tyrant: state.element_count}, "gold": {state.tyrant: state.gold}}


def build_briefing(state: State) -> list[str]:
    army_text = f"{state.called(state.tyrant)} is at {state.place_name(state.at)} with {describe_army(state)}"
    if state.ending:
        return [army_text, f"{_ENDING_LABELS[state.ending]}."]
    required_victories_text = ", ".join(
        f"{state.house.defeats_to_fall - state.defeats[nation]} over {state.called(nation)}" for nation in state.enemies
    )
    return [
        army_text,
        f"Victories needed in {format_count(state.turns_left, 'turn')}: {required_victories_text}.",
        *_describe_uprising_risk(state),
    ]


def _describe_uprising_risk(state: State) -> list[str]:
    if state.is_at_home:
        return []
    distance_text = f"Home is {format_count(state.world.get_distance_from_home(state.at), 'move')} away."
    if state.moves_left is not None:
        return [f"Syracuse is in revolt: {format_count(state.moves_left, 'move')} left to get there. {distance_text}"]
    chance = f"a {sixths} in 6 chance" if (sixths := compute_current_risk(state).sixths) else "no risk"
    return [f"Turn {state.turns_away} away from Syracuse: {chance} of an uprising. {distance_text}"]
