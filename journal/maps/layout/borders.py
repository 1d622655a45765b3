"""The borders between a layout's areas, and the extra lines that make the map agree with the board's adjacency."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Board, Link
from engine.kernel.text import join_with_conjunction
from journal.maps.base_map import LayoutWarning
from journal.maps.labels import format_map_text
from journal.maps.layout.geometry import MIN_BORDER_LENGTH, MapLayout, compute_shared_boundary, get_largest_part

CURVATURES = (0, -0.1, 0.1, -0.2, 0.2, -0.3, 0.3, -0.45, 0.45, -0.6, 0.6)
type LinesByKind = dict[str, list[BaseGeometry]]
type Borders = dict[tuple[str, str], BaseGeometry]


def compute_borders(layout: MapLayout) -> Borders:
    """Return the border line of each pair of adjacent areas of `layout`, in map order. The empty id stands for land
    outside the game.
    """
    ids, shapes, tolerance = [*layout.areas, ""], [*layout.areas.values(), layout.outside], layout.tolerance
    candidate_pairs = shapely.STRtree(shapes).query(shapely.buffer(shapely.envelope(shapes), tolerance + 1))
    pairs = sorted(
        (first_index, second_index)
        for first_index, second_index in candidate_pairs.T.tolist()
        if first_index < second_index
    )
    boundaries = shapely.boundary(shapes)
    lines = {
        (ids[first_index], ids[second_index]): compute_shared_boundary(
            boundaries[first_index], boundaries[second_index], tolerance
        )
        for first_index, second_index in pairs
    }
    borders = {pair: line for pair, line in lines.items() if line.length > MIN_BORDER_LENGTH + 3 * tolerance}
    if tolerance:  # A sliver between two outlines is not an edge of the playable area.
        inner_border_zone = shapely.union_all([line for pair, line in borders.items() if all(pair)]).buffer(
            1.5 * tolerance, quad_segs=2
        )
        borders = {pair: line if all(pair) else line - inner_border_zone for pair, line in borders.items()}
    return {pair: line for pair, line in borders.items() if line.length}


def compute_link_lines(board: Board, layout: MapLayout, borders: Borders) -> tuple[LinesByKind, list[LayoutWarning]]:
    """Return the lines, by kind, for the links of `board` and for each mismatch between `borders` and its adjacency,
    with warnings about the mismatches.

    The lines are in the coordinates of `layout`. There are no warnings if it is a diagram or a grid.
    """
    linked_pairs = {frozenset((link.a, link.b)) for link in board.links}
    drawn_borders = {frozenset(pair): line for pair, line in borders.items() if all(pair)}
    declared_borders = {
        frozenset((area.id, neighbour_id)): Link(area.id, neighbour_id)
        for area in board.areas
        for neighbour_id in area.borders
    }
    missing_borders = [
        link for pair, link in declared_borders.items() if pair not in drawn_borders and pair not in linked_pairs
    ]
    adjacent_pairs = declared_borders.keys() | linked_pairs
    spurious_borders = [
        pair for pair in borders if all(pair) and declared_borders and frozenset(pair) not in adjacent_pairs
    ]
    lines: LinesByKind = {}
    for link in (*board.links, *missing_borders):
        border = drawn_borders.get(frozenset((link.a, link.b)))
        if not (layout.backdrop == "grid" and link.kind == "road" and _has_adjacent_ends(link, layout)):
            lines.setdefault(link.kind, []).append(
                border if border and link.kind == "frontier" else _compute_link_line(link, layout)
            )
    if spurious_borders:
        lines["barrier"] = [borders[pair] for pair in spurious_borders]
    if layout.backdrop == "diagram" and layout.zones:
        coasts = [(area.id, sea) for area in board.areas for sea in area.seas if sea in layout.zones]
        lines["coast"] = [_compute_connecting_line(layout.areas[area], layout.zones[sea]) for area, sea in coasts]
    if layout.backdrop in ("diagram", "grid"):
        return lines, []
    return lines, [
        *_iter_border_warnings(board, "unmet", ((link.a, link.b) for link in missing_borders)),
        *_iter_border_warnings(board, "barred", spurious_borders),
    ]


def _iter_border_warnings(board: Board, message_key: str, pairs: Iterable[tuple[str, str]]) -> Iterator[LayoutWarning]:
    names = {place.id: place.name for place in board.places}
    neighbours_by_place: dict[str, list[str]] = {}
    for place_id, neighbour_id in pairs:
        neighbours_by_place.setdefault(place_id, []).append(names[neighbour_id])
    return (
        LayoutWarning(
            place_id, format_map_text(message_key, place=names[place_id], others=join_with_conjunction(neighbour_names))
        )
        for place_id, neighbour_names in neighbours_by_place.items()
    )


def _has_adjacent_ends(link: Link, layout: MapLayout) -> bool:
    return link.a in layout.areas and link.b in layout.areas and layout.areas[link.a].intersects(layout.areas[link.b])


def _compute_link_line(link: Link, layout: MapLayout) -> BaseGeometry:
    start_shape, end_shape = (layout.areas.get(end) or shapely.Point(layout.towns[end]) for end in (link.a, link.b))
    if layout.backdrop == "diagram":
        return _compute_connecting_line(start_shape, end_shape)
    if link.a not in layout.areas or link.b not in layout.areas:
        line = shapely.LineString([start_shape.representative_point(), end_shape.representative_point()])
        return _curve_around_land(line, layout.outside) if link.kind == "sea" and layout.backdrop == "earth" else line
    # Start slightly inland at each end, so that even the narrowest strait is visible.
    inset = 26 if start_shape.intersects(end_shape) else 7
    return shapely.shortest_line(
        *(get_largest_part(shape).buffer(-inset) or shape for shape in (start_shape, end_shape))
    )


def _curve_around_land(line: BaseGeometry, land: BaseGeometry) -> BaseGeometry:
    """Return the sea route `line`, curved to minimize its length over `land`."""
    (start, end), fractions = shapely.get_coordinates(line) @ (1, 1j), np.linspace(0, 1, 17)
    curves = np.array(
        [start + (end - start) * fractions * (1 + 2j * curvature * (1 - fractions)) for curvature in CURVATURES]
    )
    candidates = np.asarray(shapely.linestrings(curves.real, curves.imag))
    left, top, right, bottom = shapely.total_bounds(candidates)
    nearby_land = shapely.buffer(shapely.clip_by_rect(land, left - 1, top - 1, right + 1, bottom + 1), 0)
    best_candidate: BaseGeometry = candidates[
        (shapely.length(shapely.intersection(candidates, nearby_land)) + shapely.length(candidates) / 2).argmin()
    ]
    return best_candidate.simplify(0.5)


def _compute_connecting_line(start_shape: BaseGeometry, end_shape: BaseGeometry) -> BaseGeometry:
    return shapely.LineString([start_shape.centroid, end_shape.centroid]) - start_shape - end_shape
