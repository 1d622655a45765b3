"""Layout of a board whose coordinates are longitudes and latitudes."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from engine.kernel.pictures import Board, Point
from journal.maps.base_map import LayoutWarning
from journal.maps.labels import format_map_text
from journal.maps.layout import geodata
from journal.maps.layout.geometry import MapLayout, Points, compute_nearest_distances, extract_polygons
from journal.maps.layout.positions import collect_place_points, collect_points, compute_page_size, transform_board
from journal.maps.layout.projection import select_projection
from journal.maps.layout.territories import compute_area_reach, partition_board

KILOMETRES_PER_DEGREE = 111.2
ROMAN_WORLD_BOUNDS = shapely.box(-18, 18, 63, 56)
MAX_REACH_DEGREES = 2.5  # Applies if `off_map` marks the edge of the playable area.
MIN_SPAN_DEGREES = 0.15  # The geodata has little detail for a smaller map.
LARGE_LAKE_AREA = 9000  # In page units. A larger lake is treated as a sea, at which borders stop.


def has_geographic_coordinates(board: Board) -> bool:
    """Return whether the coordinates of `board` are degrees. If that is only assumed, at least half of its places must
    be on or near land, or three quarters if all coordinates are integers.
    """
    if not board.drawing.supposed:
        return True
    points = collect_place_points(board)
    return bool(geodata.compute_offshore_mask(points).mean() <= (0.25 if (points % 1 == 0).all() else 0.5))


def compute_geographic_layout(board: Board) -> MapLayout:
    base_projection = select_projection(collect_points(board))
    projected_board = transform_board(board, base_projection.project_points)
    points = collect_points(projected_board)
    span_degrees = float(np.ptp(points, axis=0).max())
    reach, margin = _compute_reach_and_margin(projected_board, span_degrees)
    if not board.off_map:
        points = np.vstack([points, *_iter_nearby_sea_points(projected_board, points, margin)])
    size = compute_page_size(
        board, collect_place_points(projected_board), float(np.prod(np.ptp(points, axis=0) + 2 * margin) ** 0.5)
    )
    projection = base_projection.fit_to_points(points, margin, size)
    page_board = transform_board(board, projection.project_points)
    decimal_places = 0 if size > 1500 else 1
    resolution = 0.3 if decimal_places else 0.75
    max_vertex_count = 4500 if decimal_places else max(3500, 9500 - 18 * len(board.places))
    lakes = geodata.compute_lakes(projection, resolution, max_vertex_count // 4)
    large_lake_mask = shapely.area(lakes) > LARGE_LAKE_AREA
    land = geodata.compute_land(
        projection, resolution, max_vertex_count, collect_points(page_board)
    ) - shapely.union_all(lakes[large_lake_mask])

    # The geodata lacks the smallest islands, so add land under each place that has none.
    place_points = zip(
        board.places[: len(board.areas) or None],
        collect_place_points(page_board),
        geodata.compute_offshore_mask(collect_place_points(board)),
        strict=True,
    )
    shapely.prepare(land)
    places_off_land = [
        (place, point, is_offshore)
        for place, point, is_offshore in place_points
        if not shapely.dwithin(land, shapely.Point(point), 30)
    ]
    land = shapely.union_all([land, *(shapely.Point(point).buffer(24, quad_segs=3) for _, point, _ in places_off_land)])
    warnings = [
        LayoutWarning(place.id, format_map_text("at_sea", place=place.name))
        for place, _, is_offshore in places_off_land
        if is_offshore
    ]
    if 0 < span_degrees < MIN_SPAN_DEGREES:
        warnings.append(
            LayoutWarning("", format_map_text("too_close", across=round(span_degrees * KILOMETRES_PER_DEGREE) + 1))
        )

    layout = partition_board(page_board, "earth", projection.frame, land, reach * projection.scale, decimal_places)
    lines = {
        "graticule": geodata.compute_graticule(projection),
        "rivers": geodata.compute_rivers(projection, land),
        "hills": geodata.compute_hill_points(projection, land),
    }
    lines["lakes"] = extract_polygons(shapely.GeometryCollection([*lakes[~large_lake_mask]]))
    unit = _select_distance_unit(board, projection.centre)
    scale = None if unit == "none" else (projection.scale / KILOMETRES_PER_DEGREE, unit)
    return replace(layout, lines=lines, scale=scale, warnings=tuple(warnings))


def _iter_nearby_sea_points(projected_board: Board, points: Points, margin: float) -> Iterator[Points]:
    """Yield points that extend the frame to include the label of each sea that is close to `points`.

    The seas are those of `projected_board`. `margin` is the page margin, which affects the distance threshold.
    """
    low, high = points.min(axis=0), points.max(axis=0)
    for anchor in (np.array(sea.anchors[0]) for sea in projected_board.seas if sea.anchors):
        overshoot = anchor - np.clip(anchor, low, high)
        if abs(overshoot).max() < margin + 0.4 * (high - low).max():
            yield anchor - np.clip(overshoot, -0.3 * margin, 0.3 * margin)


def _compute_reach_and_margin(projected_board: Board, span_degrees: float) -> tuple[float, float]:
    """Return how far an area of `projected_board` extends from its anchors, and the page margin, both in degrees of
    latitude.

    `span_degrees` is the extent of the board.
    """
    span_degrees = max(span_degrees, MIN_SPAN_DEGREES) if span_degrees else 3
    if all(area.outline for area in projected_board.areas):
        return 0, 0.13 * span_degrees
    if projected_board.off_map:
        reach = max(
            min(MAX_REACH_DEGREES, span_degrees),
            0.9 * float(np.median(compute_nearest_distances(collect_points(projected_board)))),
        )
        return reach, 0.6 * reach
    reach = compute_area_reach(projected_board)
    return reach, max(1.6 * reach, 0.1 * span_degrees)


def _select_distance_unit(board: Board, centre: Point) -> str:
    is_roman = board.drawing.ancient and ROMAN_WORLD_BOUNDS.contains(shapely.Point(centre))
    return board.drawing.unit or ("roman-miles" if is_roman else "both")
