"""The default `status`, standings, briefing and ledger balances of a map game."""

from typing import Any

from engine.kernel.ruleset import Standing
from engine.kernel.scores import leaders
from engine.kernel.text import join_with_conjunction
from engine.toolkit.position import UNTYPED_TROOPS, MapPosition
from engine.toolkit.troops import format_tally

_MAX_LISTED_PLACES = 12


def build_status(state: MapPosition) -> dict[str, Any]:
    return {
        "year": state.year,
        "season": state.season,
        "players": {player: build_player_status(state, player) for player in state.players},
        "places": {place: state.holders.get(place) for place in state.world.places},
        "sieges": {place: {"by": siege.by, "turns": siege.turns} for place, siege in sorted(state.sieges.items())},
    }


def build_player_status(state: MapPosition, player: str) -> dict[str, Any]:
    return {
        "prestige": state.prestige[player],
        "score": state.compute_score(player),
        "capital": state.capitals.get(player),
        "places": sorted(state.list_owned_places(player)),
        "armies": {army_id: _build_army_status(state, army_id) for army_id in state.armies_of(player)},
        "out": player not in state.survivors,
    }


def _build_army_status(state: MapPosition, army_id: str) -> dict[str, Any]:
    army = state.armies[army_id]
    troops_entry = {"troops": dict(army.troops)} if army.troops and UNTYPED_TROOPS not in army.troops else {}
    return {
        "at": army.at,
        "strength": state.strength(army_id) if army.full else None,
        **troops_entry,
        "besieged": army.inside,
    }


def format_player_summary(state: MapPosition, player: str) -> str:
    """Return a summary of the holdings of `player` in `state`, such as `4 areas and 2 banners`, or `Out` if they are
    out of the campaign.
    """
    if player not in state.survivors:
        return "Out"
    armies, vocabulary = state.armies_of(player), state.words
    parts = [vocabulary.place.format_count(len(state.list_owned_places(player)))]
    if any(state.armies[army_id].full for army_id in armies):
        parts.append(vocabulary.strength.format_count(state.strength(*armies)))
    elif armies:
        parts.append(vocabulary.army.format_count(len(armies)))
    return join_with_conjunction(parts)


def compute_standings(state: MapPosition) -> list[Standing]:
    ranked_players = sorted(
        state.players, key=lambda player: (player not in state.survivors, -state.compute_score(player))
    )
    return [
        Standing(player, state.compute_score(player), format_player_summary(state, player)) for player in ranked_players
    ]


def find_winners(state: MapPosition) -> list[str]:
    return leaders({player: state.compute_score(player) for player in state.survivors})


def compute_balances(state: MapPosition) -> dict[str, dict[str, int]]:
    return {"strength": {player: state.strength(*state.armies_of(player)) for player in state.players}}


def format_army_strength(state: MapPosition, army_id: str) -> str:
    """Return text such as `12 elements (2 Cv, 10 Bd)` for the army `army_id` in `state`, or an empty string for a
    banner.
    """
    army = state.armies[army_id]
    troops_text = (
        f" ({format_tally(state.map_troop_names(army.troops))})"
        if army.troops and UNTYPED_TROOPS not in army.troops
        else ""
    )
    return state.words.strength.format_count(state.strength(army_id)) + troops_text if army.full else ""


def build_briefing(state: MapPosition) -> list[str]:
    lines = [describe_realm(state, player) for player in state.survivors]
    for place, siege in state.sieges.items():
        lines.append(f"{state.place_name(place)} is under {state.words.siege} by {state.called(siege.by)}.")
    return lines or ["Nobody is left."]


def describe_realm(state: MapPosition, player: str) -> str:
    places = state.list_owned_places(player)
    places_text = (
        state.place_names(places)
        if 0 < len(places) <= _MAX_LISTED_PLACES
        else state.words.place.format_count(len(places))
    )
    lines = [f"{state.format_clause(player, 'holds')} {places_text}."]
    for army_id in state.armies_of(player):
        strength = format_army_strength(state, army_id)
        place = state.place_name(state.armies[army_id].at or "")
        lines.append(f"{state.format_army_title(army_id)} is at {place}{f', with {strength}' if strength else ''}.")
    return " ".join(lines)


TEMPLATE_VIEWS = {
    "troops": lambda state, troops: format_tally(state.map_troop_names(troops)),
    "format_army_strength": format_army_strength,
    "describe_realm": describe_realm,
}
