"""The balanced default set-up for a new campaign."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.kernel.text import slugify
from engine.rulesets.friends_romans_countrymen.house_rules import House
from engine.rulesets.friends_romans_countrymen.state import State
from engine.rulesets.friends_romans_countrymen.world import World, load_default_map

DEFAULT_YEARS = 5
_PROVINCES_BY_PLAYER_COUNT = {
    2: ("farther-spain", "macedonia"),
    3: ("nearer-spain", "sicily-sardinia", "bithynia"),
    4: ("transalpine-gaul", "africa", "achaea", "asia"),
    5: ("africa", "macedonia", "asia", "cilicia", "syria"),
    6: ("transalpine-gaul", "africa", "macedonia", "asia", "cilicia", "syria"),
}
"""The starting provinces for each player count, which are nearly balanced in bot games (docs/bots.md). A province's
value depends on which players are near it.
"""
_FALLBACK_PROVINCES = (
    *_PROVINCES_BY_PLAYER_COUNT[6],
    *("nearer-spain", "cisalpine-gaul", "farther-spain", "sicily-sardinia", "achaea", "illyricum", "bithynia"),
    *("crete-cyrene", "italy"),
)


def build_default_setup(players: Sequence[str]) -> dict[str, Any]:
    assignments = zip(players, _PROVINCES_BY_PLAYER_COUNT.get(len(players), _FALLBACK_PROVINCES), strict=False)
    seats = {
        player: {
            "province": province,
            "troops": _build_starting_troops(load_default_map(), province, House().starting_strength),
        }
        for player, province in assignments
    }
    return {"first_year": "70 BC", "years": DEFAULT_YEARS, "players": seats}


def complete_player_entry(state: State, entry: Mapping[str, Any]) -> Mapping[str, Any]:
    """Return a copy of `entry` with the starting troops of its province, or `entry` itself if it has troops or names no
    province on the map of `state`.
    """
    province = slugify(entry.get("province") or "")
    if entry.get("troops") or province not in state.world.map_model.provinces:
        return entry
    return {**entry, "troops": _build_starting_troops(state.world, province, state.house.starting_strength)}


def _build_starting_troops(world: World, province: str, strength: int) -> dict[str, int]:
    """Return `strength` points distributed over the places of `province` in `world`, except the capital: one in each
    while points remain, and the remainder in the first.
    """
    main_place, *other_places = (
        place
        for place in world.list_places(world.map_model.provinces[province].regions)
        if place != world.map_model.capital
    )
    other_places = other_places[: strength - 1]
    return {main_place: strength - len(other_places)} | dict.fromkeys(other_places, 1)
