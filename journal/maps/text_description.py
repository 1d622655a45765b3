"""The text description of a scene. Each line lists the places that it concerns, so the same lines are shown for a tap
on the map.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.kernel.pictures import Arrow, Board, Counter, PlaceOrEdge, Realm, Scene
from engine.kernel.text import capitalize_first_letter, format_title, join_with_conjunction
from journal.maps.labels import LEGEND_LABELS, format_map_text
from journal.maps.marker_placement import get_location_id
from journal.maps.player_styles import PlayerStyles

PLAYER_PLACEHOLDER_PATTERN = re.compile(r"\{([^{}]+)\}")
type PlayerNames = tuple[tuple[str, str], ...]
"""The id and name of each player, in a hashable form for use as a cache key."""


class DescriptionLine(NamedTuple):
    place_ids: tuple[str, ...]
    text: str


@lru_cache(maxsize=8)
def get_place_names(board: Board) -> dict[str, str]:
    return {place.id: place.name for place in board.places}


def find_mentioned_ids(scene: Scene, text: str) -> list[str]:
    """Return the distinct ids of the places of `scene` that `text` names, in order of appearance, followed by those of
    the realms.
    """
    mentioned_ids = []
    for names in (get_place_names(scene.board), {realm.id: realm.name for realm in scene.realms if realm.places}):
        if ids_by_name := {name: entity_id for entity_id, name in names.items() if name and name in text}:
            pattern = "|".join(map(re.escape, sorted(ids_by_name, key=len, reverse=True)))
            mentioned_ids += [ids_by_name[name] for name in re.findall(rf"(?<!\w)(?:{pattern})(?!\w)", text)]
    return [*dict.fromkeys(mentioned_ids)]


def build_description(scene: Scene, player_styles: PlayerStyles) -> dict[str, list[DescriptionLine]]:
    """Return the lines that describe `scene`, under the keys "forces", "events" and "lands". `player_styles` supplies
    the players' names.
    """
    place_names, player_names = (
        get_place_names(scene.board),
        tuple((entity_id, player_style.name) for entity_id, player_style in player_styles.items()),
    )
    facts = [
        _describe_facts(place, place_names[place], tuple(place_facts), player_names)
        for place, place_facts in scene.facts.items()
        if place_facts and place in place_names
    ]
    return {
        "forces": [*_describe_forces(scene, player_names, place_names)],
        "events": [*_describe_events(scene, player_names, place_names)],
        "lands": [*_describe_ownership(scene, player_names, place_names), *facts],
    }


def _get_location_name(location: PlaceOrEdge, place_names: dict[str, str]) -> str:
    return place_names[location] if isinstance(location, str) else location.name


@lru_cache(maxsize=4096)
def _create_description_line(place_ids: tuple[str, ...], place_name: str, text: str) -> DescriptionLine:
    return DescriptionLine(place_ids, format_map_text("about", place=capitalize_first_letter(place_name), text=text))


@lru_cache(maxsize=4096)
def _describe_facts(place: str, place_name: str, facts: tuple[str, ...], player_names: PlayerNames) -> DescriptionLine:
    return _create_description_line(
        (place,), place_name, " ".join(_format_sentence(fact, player_names) for fact in facts)
    )


def _collect_place_ids(*locations: PlaceOrEdge) -> tuple[str, ...]:
    """Return the ids of `locations`, and of the area of each edge, so that a tap on an area also shows what is on its
    edges.
    """
    return tuple(
        dict.fromkeys(
            [
                *map(get_location_id, locations),
                *(location.area for location in locations if not isinstance(location, str)),
            ]
        )
    )


def _describe_forces(scene: Scene, player_names: PlayerNames, place_names: dict[str, str]) -> Iterator[DescriptionLine]:
    forces: dict[PlaceOrEdge, list[Counter]] = {}
    for counter in scene.counters:
        forces.setdefault(counter.place, []).append(counter)
    area_by_town = {town.id: town.area for town in scene.board.towns}
    for location, counters in forces.items():
        yield _describe_force(
            tuple(counters),
            _get_location_name(location, place_names),
            area_by_town.get(get_location_id(location)),
            player_names,
        )


@lru_cache(maxsize=4096)
def _describe_force(
    counters: tuple[Counter, ...], place_name: str, area: str | None, player_names: PlayerNames
) -> DescriptionLine:
    sides = (
        format_map_text(
            "counter", side=_format_side_name(counter, dict(player_names)), strength=counter.note or counter.label
        )
        for counter in counters
    )
    return _create_description_line(
        _collect_place_ids(counters[0].place, *([area] if area else [])), place_name, "; ".join(sides) + "."
    )


def _format_side_name(counter: Counter, player_names: dict[str, str]) -> str:
    player_name = player_names[counter.player] if counter.player else ""
    if player_name and counter.name and counter.name != player_name:
        return format_map_text("side", name=counter.name, player=player_name)
    return player_name or counter.name or counter.side


def _describe_events(scene: Scene, player_names: PlayerNames, place_names: dict[str, str]) -> Iterator[DescriptionLine]:
    for arrow in scene.arrows:
        yield DescriptionLine(
            _collect_place_ids(arrow.start, arrow.end),
            _format_sentence(arrow.note or _describe_arrow(arrow, scene, player_names, place_names), player_names),
        )
    for mark in scene.marks:
        text = _format_sentence(mark.note or scene.legend.get(mark.kind, LEGEND_LABELS[mark.kind]), player_names)
        mark_place_ids, place = _collect_place_ids(mark.place), _get_location_name(mark.place, place_names)
        yield (
            DescriptionLine(mark_place_ids, text)
            if place in text
            else _create_description_line(mark_place_ids, place, text)
        )
    if len(scene.route) > 1:
        yield DescriptionLine(
            (), format_map_text("route", places=", ".join(place_names[place] for place in scene.route))
        )


def _describe_arrow(arrow: Arrow, scene: Scene, player_names: PlayerNames, place_names: dict[str, str]) -> str:
    kind = scene.legend.get(arrow.kind, LEGEND_LABELS[arrow.kind])
    text = format_map_text(
        "arrow",
        kind=kind,
        start=_get_location_name(arrow.start, place_names),
        end=_get_location_name(arrow.end, place_names),
    )
    return format_map_text("arrow_by", player=dict(player_names)[arrow.player], text=text) if arrow.player else text


def _substitute_player_names(text: str, player_names: PlayerNames) -> str:
    return (
        PLAYER_PLACEHOLDER_PATTERN.sub(
            lambda placeholder_match: dict(player_names).get(placeholder_match[1], placeholder_match[0]), text
        )
        if "{" in text
        else text
    )


def _format_sentence(text: str, player_names: PlayerNames) -> str:
    return _substitute_player_names(text, player_names) + ("" if text.endswith((".", "!", "?")) else ".")


def _describe_ownership(
    scene: Scene, player_names: PlayerNames, place_names: dict[str, str]
) -> Iterator[DescriptionLine]:
    undescribed_holders = dict(scene.control)
    for realm in scene.realms:
        holders = {undescribed_holders.get(place, ()) for place in realm.places}
        realm_holders = holders.pop() if len(holders) == 1 else ()
        for place in realm.places if realm_holders else ():
            undescribed_holders.pop(place, None)
        yield _describe_realm(scene.board, realm, realm_holders, player_names)
    for place, holder in undescribed_holders.items():
        if holder and place in place_names:
            yield _create_description_line((place,), place_names[place], _describe_holders(holder, player_names))


@lru_cache(maxsize=1024)
def _describe_realm(board: Board, realm: Realm, holders: tuple[str, ...], player_names: PlayerNames) -> DescriptionLine:
    places = [get_place_names(board)[place] for place in realm.places]
    name = (
        format_map_text("realm_note", name=realm.name, note=_substitute_player_names(realm.note, player_names))
        if realm.note
        else realm.name
    )
    text = format_map_text(
        "realm_alone" if places in ([], [realm.name]) else "realm", name=name, places=join_with_conjunction(places)
    )
    towns = [town.id for town in board.towns if town.area in realm.places]
    return DescriptionLine(
        tuple(dict.fromkeys((*realm.places, *towns))), f"{text} {_describe_holders(holders, player_names)}".rstrip()
    )


@lru_cache(maxsize=256)
def _describe_holders(holders: tuple[str, ...], player_names: PlayerNames) -> str:
    holder_names = [dict(player_names)[holder] for holder in holders]
    return (
        format_map_text("shared" if len(holder_names) > 1 else "held", players=join_with_conjunction(holder_names))
        if holder_names
        else ""
    )


@lru_cache(maxsize=8)
def describe_adjacency(board: Board) -> dict[str, str]:
    """Return a description of the terrain and neighbours of each place of `board`, by place id."""
    place_names, seas = get_place_names(board), {sea.id: sea.name for sea in board.seas}
    relations: dict[str, dict[str, list[str]]] = {place: {} for place in place_names}
    linked_pairs = {pair for link in board.links for pair in ((link.a, link.b), (link.b, link.a))}
    cells = board.drawing.grid.cells if board.drawing.grid else ()
    terrains = {cell.place: cell.terrain for cell in reversed(cells)} | {
        area.id: area.terrain for area in board.areas if area.terrain
    }
    for place in place_names.keys() & terrains:
        relations[place]["terrain"] = [format_title(terrains[place])]
    for area in board.areas:
        relations[area.id]["borders"] = [
            place_names[neighbour_id] for neighbour_id in area.borders if (area.id, neighbour_id) not in linked_pairs
        ]
    for link in board.links:
        for source_id, target_id in ((link.a, link.b), (link.b, link.a)):
            relations[source_id].setdefault(link.kind, []).append(place_names[target_id])
    for area in board.areas:
        relations[area.id]["seas"] = [seas.get(sea, sea) for sea in area.seas]
    for town in board.towns:
        if town.area:
            relations[town.id]["town_in"] = [place_names[town.area]]
    return {
        place: " ".join(
            format_map_text(kind, places=join_with_conjunction(related_names))
            for kind, related_names in kinds.items()
            if related_names
        )
        for place, kinds in relations.items()
    }
