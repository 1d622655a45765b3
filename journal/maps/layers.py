"""Rendering of a scene as layers of SVG fragments.

Fragments are small, independent and cached. Most of a turn's map is the same as the previous turn's, so rendering is
mostly cache lookups, and a page with several scenes stores their common fragments once.
"""

from collections.abc import Iterator, Sequence

from engine.kernel.pictures import Board, Counter, PlaceOrEdge, Point, Scene
from journal.maps import arrows, markers, ownership_layers
from journal.maps.base_map import MARKER_SIZE, BaseMap, Slot, create_centered_box
from journal.maps.marker_placement import OccupiedSpace, get_location_id, get_location_point, place_marker
from journal.maps.player_styles import NEUTRAL_STYLE, PlayerStyle, PlayerStyles
from journal.maps.svg import serialize_elements

type Layers = dict[str, list[str]]
type CounterPositions = dict[tuple[PlaceOrEdge, str | None], Point]


def get_player_style(player: str | None, player_styles: PlayerStyles) -> PlayerStyle:
    return player_styles[player] if player else NEUTRAL_STYLE


def render_layers(scene: Scene, base_map: BaseMap, player_styles: PlayerStyles) -> Layers:
    """Return the SVG fragments that `scene` adds to each layer of `base_map` in `player_styles`, by layer name from the
    bottom layer up.
    """
    occupied_space = OccupiedSpace()
    locations = [counter.place for counter in scene.counters] + [mark.place for mark in scene.marks]
    slots = _assign_slots(locations, scene, base_map, occupied_space)
    counters = [*zip(scene.counters, slots, strict=False)]
    marks = zip(scene.marks, slots[len(counters) :], strict=True)
    counter_positions: CounterPositions = {
        (counter.place, counter.player): (slot.x, slot.y) for counter, slot in reversed(counters)
    }
    leader_lines = [
        markers.render_leader_line(slot, get_location_point(location, scene, base_map))
        for location, slot in zip(locations, slots, strict=True)
        if slot.is_displaced
    ]
    rendered_arrows = [*_iter_rendered_arrows(scene, base_map, player_styles, counter_positions, occupied_space)]
    occupied_space.boxes += [box for rendered_arrow in rendered_arrows for box in rendered_arrow.occupied_boxes]
    inner_town_ids = get_inner_town_ids(scene.board)
    return {
        "defs": [
            ownership_layers.render_hatch_pattern(player_style)
            for player_style in (*player_styles.values(), NEUTRAL_STYLE)
        ],
        "tints": [*ownership_layers.render_tints(scene, base_map, player_styles)],
        "borders": [*ownership_layers.render_realm_borders(base_map, tuple([realm.places for realm in scene.realms]))],
        "links": [
            *_render_route(scene, base_map, player_styles),
            *(rendered_arrow.svg for rendered_arrow in rendered_arrows),
            *leader_lines,
        ],
        "names": [
            *ownership_layers.render_realm_labels(scene, base_map, occupied_space),
            *ownership_layers.render_towns(scene, base_map, player_styles),
        ],
        "pieces": [
            *(
                _render_scene_counter(counter, slot, player_styles, counter.place in inner_town_ids)
                for counter, slot in counters
            ),
            *(
                markers.position_symbol(markers.render_mark(mark.kind), get_location_id(mark.place), slot)
                for mark, slot in marks
            ),
        ],
    }


def get_inner_town_ids(board: Board) -> set[str]:
    """Return the ids of the towns of `board` that are inside an area. A counter in such a town is drawn differently
    from one in the area.
    """
    return {town.id for town in board.towns if town.area}


def _render_scene_counter(counter: Counter, slot: Slot, player_styles: PlayerStyles, is_garrison: bool) -> str:
    player_style = get_player_style(counter.player, player_styles)
    return markers.render_counter(
        player_style, counter.label, counter.kind, get_location_id(counter.place), counter.side, slot, is_garrison
    )


def _assign_slots(
    locations: list[PlaceOrEdge], scene: Scene, base_map: BaseMap, occupied_space: OccupiedSpace
) -> list[Slot]:
    """Return a slot for each of `locations` in `scene` on `base_map`, reserving it in `occupied_space`. The first
    marker of every place is placed before any second marker or any marker on an edge.
    """
    first_indices = {
        location: index for index, location in reversed([*enumerate(locations)]) if isinstance(location, str)
    }
    placement_order = dict.fromkeys([*sorted(first_indices.values()), *range(len(locations))])
    slots = {index: place_marker(locations[index], scene, base_map, occupied_space) for index in placement_order}
    return [slots[index] for index in range(len(locations))]


def _iter_rendered_arrows(
    scene: Scene,
    base_map: BaseMap,
    player_styles: PlayerStyles,
    counter_positions: CounterPositions,
    occupied_space: OccupiedSpace,
) -> Iterator[arrows.RenderedArrow]:
    def get_endpoint(location: PlaceOrEdge, player: str | None) -> Point:
        """Return the position of the counter of `player` at `location` if the map has areas and there is one, or else
        the location's point.
        """
        return (bool(base_map.areas) and counter_positions.get((location, player))) or get_location_point(
            location, scene, base_map
        )

    endpoints = [
        (get_endpoint(arrow.start, arrow.player), get_endpoint(arrow.end, arrow.player)) for arrow in scene.arrows
    ]
    for index, (arrow, (start, end)) in enumerate(zip(scene.arrows, endpoints, strict=True)):
        if start != end:
            is_single = endpoints.count((start, end)) == 1 and (end, start) not in endpoints
            lane = 0 if is_single else endpoints[: index + 1].count((start, end))
            obstacles = tuple(
                box
                for box in occupied_space.find_overlapping_boxes(create_centered_box(*end, 160, 160))
                if box != create_centered_box(*end, MARKER_SIZE, MARKER_SIZE)
            )
            placement = arrows.ArrowPlacement(
                start, end, arrows.find_sea_waypoint(arrow, scene, base_map, start, end), lane, obstacles
            )
            yield arrows.render_arrow(
                base_map, placement, arrow.kind, get_player_style(arrow.player, player_styles).colour
            )


def get_route_style(player_styles: Sequence[PlayerStyle]) -> PlayerStyle:
    """Return the style for a route: the only one of `player_styles` in a solo game, and otherwise the neutral style."""
    return player_styles[0] if len(player_styles) == 1 else NEUTRAL_STYLE


def _render_route(scene: Scene, base_map: BaseMap, player_styles: PlayerStyles) -> Iterator[str]:
    if len(scene.route) > 1:
        yield serialize_elements(
            arrows.create_route_symbol(
                [base_map.points[place] for place in scene.route], get_route_style([*player_styles.values()]).colour
            )
        )
