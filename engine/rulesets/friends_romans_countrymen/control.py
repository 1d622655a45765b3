"""The current provinces, and control of places and provinces."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from engine.rulesets.friends_romans_countrymen.map_model import Client, Nation
from engine.rulesets.friends_romans_countrymen.state import State
from engine.rulesets.friends_romans_countrymen.world import World


class Province(NamedTuple):
    value: int
    regions: tuple[str, ...]


def compute_provinces(state: State) -> dict[str, Province]:
    """Return the provinces that exist in `state`, by id: those of the map, and then those created from client states
    and barbarian land.
    """
    annexations = frozenset(state.conquered), frozenset(state.organised), tuple(state.attached.items())
    return dict(_build_provinces(state.world, *annexations, state.house.joined_region_value))


@lru_cache(maxsize=64)
def _build_provinces(
    world: World,
    conquered_regions: frozenset[str],
    organised_clients: frozenset[str],
    attachments: tuple[tuple[str, str], ...],
    joined_region_value: int,
) -> dict[str, Province]:
    subdued_nations = [
        nation for nation in world.nations.values() if nation.regions and conquered_regions.issuperset(nation.regions)
    ]
    annexed_lands: list[Client | Nation] = [
        *(client for name, client in world.clients.items() if name in organised_clients),
        *subdued_nations,
    ]
    lands = {**world.map_model.provinces, **{land.becomes: land for land in annexed_lands if land.becomes}}
    provinces_by_id = {name: Province(land.value, tuple(land.regions)) for name, land in lands.items()}
    extensions = [(nation.joins, nation.regions) for nation in subdued_nations]
    extensions += [(parent, world.clients[client].regions) for client, parent in attachments]
    for parent, regions in extensions:
        if parent in provinces_by_id:
            value = provinces_by_id[parent].value + joined_region_value * len(regions)
            provinces_by_id[parent] = Province(value, (*provinces_by_id[parent].regions, *regions))
    return provinces_by_id


def find_province(state: State, region: str) -> str | None:
    return next((name for name, province in compute_provinces(state).items() if region in province.regions), None)


def compute_controllers(state: State, places: Collection[str] | None = None) -> dict[str, str]:
    """Return the controlling player of each field or city in `state` whose only occupants are that player's Romans.
    `places`, if given, limits the result.
    """
    sole_occupants: dict[str, str | None] = {}
    for side, groups in state.troops.items():
        player = side if state.is_roman(side) else None
        for place in groups if places is None else groups.keys() & places:
            sole_occupants[place] = None if place in sole_occupants else player
    return {place: player for place, player in sole_occupants.items() if player and place not in state.world.borders}


def find_controller(state: State, place: str) -> str | None:
    return compute_controllers(state, [place]).get(place)


def list_province_holders(state: State, province: Province) -> list[str]:
    """Return the player who controls more than half of the fields and cities of `province`, the two who control half
    each, or an empty list.
    """
    places = state.world.list_places(province.regions)
    return _select_majority_holders(places, compute_controllers(state, places))


def compute_province_holders(state: State) -> dict[str, list[str]]:
    """Return the result of `list_province_holders` for every province, keyed by id."""
    controllers_by_place = compute_controllers(state)
    return {
        name: _select_majority_holders(state.world.list_places(province.regions), controllers_by_place)
        for name, province in compute_provinces(state).items()
    }


def _select_majority_holders(places: list[str], controllers_by_place: dict[str, str]) -> list[str]:
    if not (place_controllers := [controllers_by_place[place] for place in places if place in controllers_by_place]):
        return []
    candidates = sorted(
        player for player in set(place_controllers) if 2 * place_controllers.count(player) >= len(places)
    )
    return (
        candidates
        if len(candidates) == 2
        else [player for player in candidates if 2 * place_controllers.count(player) > len(places)]
    )


class Claim(NamedTuple):
    """A player's progress towards controlling a province, which needs `shortfall` more of the `missing_places`."""

    province: str
    value: int
    held_places: list[str]
    missing_places: list[str]
    shortfall: int


def list_claims(state: State, player: str) -> list[Claim]:
    """Return the claims of `player` to their own province, and to every other in which they control a place."""
    claims, controlled_places = [], {place for place, holder in compute_controllers(state).items() if holder == player}
    for name, province in compute_provinces(state).items():
        places = state.world.list_places(province.regions)
        held_places = [place for place in places if place in controlled_places]
        if held_places or name == state.posts[player].province:
            missing_places = [place for place in places if place not in held_places]
            claims.append(
                Claim(
                    name, province.value, held_places, missing_places, max(0, len(places) // 2 + 1 - len(held_places))
                )
            )
    return claims
