"""The map scene for a position and the events of the turn that led to it."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from engine.kernel.battles import BattleSheet
from engine.kernel.events import Event
from engine.kernel.pictures import (
    Arrow,
    ArrowKind,
    Board,
    Counter,
    Edge,
    Link,
    Marker,
    PlaceOrEdge,
    Realm,
    Scene,
    Sea,
    Town,
)
from engine.kernel.text import capitalize_first_letter, format_count, format_title
from engine.rulesets.friends_romans_countrymen import events as happened
from engine.rulesets.friends_romans_countrymen.control import (
    Province,
    compute_controllers,
    compute_province_holders,
    compute_provinces,
)
from engine.rulesets.friends_romans_countrymen.state import Group, State
from engine.rulesets.friends_romans_countrymen.world import World
from engine.toolkit.marks import format_side_reference, iter_battle_markers

ARROW_STYLES_BY_EVENT: dict[type[Event], tuple[ArrowKind, str]] = {
    happened.Marched: ("march", "{side} marched {points} from {start} to {end}"),
    happened.Sailed: ("voyage", "{side} sailed {points} from {start} to {end}"),
    happened.Invaded: ("invasion", "{side} led {points} from {start} to {end}"),
    happened.DrivenBack: ("failed", "{side} set sail with {points} from {start} for {end}, in vain"),
    happened.HeldBack: ("failed", "{side} could not get {points} from {start} through to {end}"),
    happened.Withdrew: ("retreat", "{side} withdrew {points} from {start} to {end}"),
    happened.Retreated: ("retreat", "{side} fell back with {points} from {start} to {end}"),
}
LEGEND = {
    "counter": "Troops, in points",
    "garrison": "Garrison",
    "wild": "Barbarian land",
    "failed": "Turned back",
    "unrest": "Horde about to arrive",
    "laurel": "Conquest",
}


@lru_cache(maxsize=8)
def build_board(world: World) -> Board:
    names, map_model = world.build_names_by_kind(), world.map_model
    return Board(
        areas=tuple(
            region.to_area(region_id, region.borders, region.seas) for region_id, region in map_model.regions.items()
        ),
        towns=tuple(
            Town(city.id, names["city"][city.id], city.point, region_id, capital=city.id == map_model.capital)
            for region_id, region in map_model.regions.items()
            if (city := region.city)
        ),
        links=tuple(Link(start, end, "strait") for start, end in map_model.straits),
        seas=tuple(Sea(sea_id, names["sea"][sea_id], sea.points) for sea_id, sea in map_model.seas.items())
        or tuple(
            Sea(sea_id, format_title(sea_id))
            for sea_id in dict.fromkeys(sea for region in map_model.regions.values() for sea in region.seas)
        ),
        off_map=tuple(map_model.off_map),
        drawing=world.drawing,
    )


def build_scene(state: State, events: Sequence[Event]) -> Scene:
    provinces_by_id = compute_provinces(state)
    province_regions = {region for province in provinces_by_id.values() for region in province.regions}
    other_realms = _build_other_realms(
        state.world, frozenset(province_regions | state.conquered), frozenset(state.broached)
    )
    return Scene(
        build_board(state.world),
        realms=(*_iter_province_realms(state, provinces_by_id), *other_realms),
        control=_compute_control(state, provinces_by_id),
        counters=(*_iter_troop_counters(state), *_iter_native_counters(state, events)),
        arrows=tuple(_build_arrow(state, event) for event in events if isinstance(event, happened.Journey)),
        marks=(
            *iter_battle_markers(state, events, partial(_get_battle_anchor, state)),
            *_iter_outcome_markers(state, events),
            *_iter_threat_markers(state),
        ),
        facts=_build_place_facts(state, province_regions),
        legend=LEGEND,
    )


def _get_anchor(state: State, side: str, place: str) -> PlaceOrEdge:
    """Return the map anchor for `side` in `place`. A group on a border is drawn at the edge of the region that it came
    from.
    """
    if nation := state.world.borders.get(place):
        return Edge(place, state.place_name(place), state.came_from[Group(side, place)], nation)
    return place


def _get_battle_anchor(state: State, sheet: BattleSheet) -> PlaceOrEdge:
    return _get_anchor(state, max((force.side for force in sheet.forces), key=state.is_roman), sheet.at)


def _iter_province_realms(state: State, provinces_by_id: dict[str, Province]) -> Iterator[Realm]:
    governors = {post.province: f", governed by {{{player}}}" for player, post in state.posts.items()}
    for province_id, province in provinces_by_id.items():
        note = f"worth {province.value}{governors.get(province_id, '')}"
        yield Realm(province_id, state.names.get_display_name(province_id, "province"), province.regions, note=note)


@lru_cache(maxsize=64)
def _build_other_realms(
    world: World, settled_regions: frozenset[str], broached_nations: frozenset[str]
) -> tuple[Realm, ...]:
    """Return the realms of client states and barbarian nations in `world`, excluding `settled_regions`, which are
    conquered or in a province.

    A nation's note states whether it is in `broached_nations`.
    """
    names, realms = world.build_names_by_kind(), []
    for realm_id, client in world.clients.items():
        if regions := tuple(region for region in client.regions if region not in settled_regions):
            note = f"a client state, worth {client.value} as a province" if client.becomes else "a client state"
            realms.append(Realm(realm_id, names["client state"][realm_id], regions, "client", note))
    for realm_id, nation in world.nations.items():
        if regions := tuple(region for region in nation.regions if region not in settled_regions):
            note = "broached" if realm_id in broached_nations else "unbroached"
            note += f", worth {nation.value} as a province" if nation.becomes else ""
            realms.append(Realm(realm_id, names["nation"][realm_id], regions, "wild", note))
    return tuple(realms)


def _compute_control(state: State, provinces_by_id: dict[str, Province]) -> dict[str, tuple[str, ...]]:
    """Return the controlling players of each controlled place in `state`: the holders for a region in
    `provinces_by_id`, and the sole Roman occupant for a city or any other region that is not wild.
    """
    world, holders_by_province = state.world, compute_province_holders(state)
    occupants = {
        place: (player,)
        for place, player in compute_controllers(state).items()
        if place in world.cities or not state.is_wild(place)
    }
    control: dict[str, tuple[str, ...]] = {place: occupants[place] for place in world.sort_places(occupants)}
    for name, province in provinces_by_id.items():
        control |= dict.fromkeys(province.regions, tuple(holders_by_province[name]))
    return {place: players for place, players in control.items() if players}


def _iter_troop_counters(state: State) -> Iterator[Counter]:
    for side in state.sides:
        player, nation = (
            state.get_player(side),
            "" if state.is_roman(side) else state.names.get_display_name(side, "side"),
        )
        for place, points in state.get_points_by_place(side).items():
            yield _build_counter(_get_anchor(state, side, place), side, player, points, nation)


@lru_cache(maxsize=4096)
def _build_counter(anchor: PlaceOrEdge, side: str, player: str, points: int, nation: str) -> Counter:
    return Counter(
        anchor, side, player, str(points), format_count(points, "point"), nation, "horde" if nation else "army"
    )


def _iter_native_counters(state: State, events: Sequence[Event]) -> Iterator[Counter]:
    """Yield a counter for each force of natives in `events` that has gathered but not yet fought, which happens only in
    a suspended turn.
    """
    fought_groups = {
        (event.at, side)
        for event in events
        if isinstance(event, happened.BattleCounted)
        for side in (event.winner, event.loser)
    }
    gathering_events = (event for event in events if isinstance(event, happened.NativesGathered))
    for natives in gathering_events:
        if state.get_points(natives.against, natives.at) and (natives.at, natives.against) not in fought_groups:
            anchor, name = (
                _get_anchor(state, natives.against, natives.at),
                state.names.get_display_name(natives.nation, "nation"),
            )
            yield Counter(
                anchor, natives.nation, None, str(natives.strength), format_count(natives.strength, "point"), name
            )


def _build_arrow(state: State, journey: happened.Journey) -> Arrow:
    kind, template = ARROW_STYLES_BY_EVENT[type(journey)]
    side, start, end = journey.side, journey.start, journey.end
    places = {"start": state.place_name(start), "end": state.place_name(end)}
    note = template.format(
        side=format_side_reference(state, side), points=format_count(journey.strength, "point"), **places
    )
    # A horde that has since been destroyed no longer has a player.
    player = state.get_player(side) if side in state.sides else None
    return Arrow(
        _get_anchor(state, side, start), _get_anchor(state, side, end), player, kind, capitalize_first_letter(note)
    )


def _iter_outcome_markers(state: State, events: Sequence[Event]) -> Iterator[Marker]:
    for event in events:
        match event:
            case happened.DrivenBack():
                loss = f", for the loss of {format_count(event.lost, 'point')}" if event.lost else ""
                yield Marker(
                    event.start, "storm", f"A storm drove {format_side_reference(state, event.side)} back{loss}"
                )
            case happened.CityTaken():
                captor = format_side_reference(state, event.by)
                yield Marker(
                    event.city,
                    "fallen",
                    f"Taken by {captor} from {format_side_reference(state, event.holder)}",
                )
            case happened.Conquered():
                yield Marker(event.region, "laurel", f"Conquered by {format_side_reference(state, event.player)}")


def _iter_threat_markers(state: State) -> Iterator[Marker]:
    for city in state.world.sort_places(state.sieges):
        siege = state.sieges[city]
        yield Marker(
            city,
            "siege",
            f"Besieged by {format_side_reference(state, siege.by)} for {format_count(siege.turns, 'turn')}",
        )
    for nation, horde in sorted(state.arriving.items()):
        yield Marker(
            horde.entry,
            "unrest",
            capitalize_first_letter(
                f"{format_side_reference(state, nation)}, roused by {{{horde.player}}}, are on their way"
            ),
        )


def _build_place_facts(state: State, province_regions: set[str]) -> dict[str, tuple[str, ...]]:
    world, facts = state.world, {}
    for region in world.sort_places((state.conquered | state.violated) - province_regions):
        nation = world.nation_by_region.get(region)
        facts[region] = (
            f"Conquered from {state.called(nation)}, and in no province yet" if nation else "Violated by Roman troops"
        )
    facts |= dict.fromkeys(world.sort_places(state.native_cities), "Held by its natives")
    return {place: (fact,) for place, fact in facts.items()}
