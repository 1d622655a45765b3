"""Layout of a board with planar coordinates, either on the umpire's picture or on generated land."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from engine.kernel.geography import Network
from engine.kernel.pictures import Board, Link, Point
from journal.maps.base_map import Backdrop, LayoutWarning
from journal.maps.labels import format_map_text
from journal.maps.layout.geometry import (
    EMPTY_GEOMETRY,
    MapLayout,
    Points,
    compute_nearest_distances,
    distort_geometry,
    extract_polygons,
)
from journal.maps.layout.positions import (
    MAX_PAGE_SIZE,
    collect_place_points,
    collect_points,
    compute_page_size,
    fill_missing_positions,
    separate_towns,
    transform_board,
)
from journal.maps.layout.sea_mask import detect_sea
from journal.maps.layout.territories import (
    OUTLINE_TOLERANCE,
    compute_area_reach,
    compute_voronoi_cells,
    partition_board,
)

PLACE_SPACING = 200  # The distance between neighbouring places, if the page size allows it.
COAST_MARGIN = 135


def compute_picture_layout(board: Board, picture: bytes, picture_size: tuple[int, int]) -> MapLayout:
    width, height = picture_size
    points_by_place = {area.id: area.anchors for area in board.areas} | {
        town.id: (town.at,) for town in board.towns if town.at
    }
    warnings = [
        LayoutWarning(place.id, format_map_text("off_picture", place=place.name, width=width, height=height))
        for place in board.places
        if any(not (0 <= x <= width and 0 <= y <= height) for x, y in points_by_place.get(place.id, ()))
    ]
    board = fill_missing_positions(board, (width / 2, height / 2), min(picture_size) / (1 + len(board.places) ** 0.5))
    extent = (width * height) ** 0.5
    scale = min(
        compute_page_size(board, collect_place_points(board), extent) / extent, 1.5 * MAX_PAGE_SIZE / max(picture_size)
    )
    size = np.maximum(np.round(np.multiply(picture_size, scale)), 120)
    board = transform_board(board, lambda points: np.clip(points * scale, 0, size))
    towns = tuple(replace(town, at=tuple(np.clip(town.at, 42, size - 42))) if town.at else town for town in board.towns)
    frame = shapely.box(0, 0, *size)
    land = frame if all(area.outline for area in board.areas) else frame - detect_sea(picture, board, frame)
    layout = partition_board(
        replace(board, towns=towns), "picture", frame, land, compute_area_reach(board) if board.areas else 0
    )
    return replace(layout, warnings=tuple(warnings))


def compute_planar_layout(board: Board) -> MapLayout:
    points, place_points = collect_points(board), collect_place_points(board)
    extent = np.ptp(points, axis=0)
    scale = (PLACE_SPACING if board.areas else 0.85 * PLACE_SPACING) / float(
        np.quantile(compute_nearest_distances(place_points), 0.3)
    )
    scale = min(max(scale, 620 / (extent.max() or 1)), 0.9 * MAX_PAGE_SIZE / (extent.max() or 1))
    reach = min(compute_area_reach(board) * scale, 2 * PLACE_SPACING) if board.areas else 0
    width, height = extent * scale + 2 * (
        COAST_MARGIN + (0 if all(area.outline for area in board.areas) else 0.8 * reach)
    )
    size = np.round([max(width, 0.9 * height, 760), max(height, width / 2.2, 560)])
    board = transform_board(
        board, lambda source_points: (source_points - points.min(axis=0) - extent / 2) * scale + size / 2
    )
    frame = shapely.box(0, 0, *size)
    is_chart = board.drawing.ground == "chart"
    backdrop: Backdrop = "chart" if is_chart else "invented"
    if not board.areas:
        radius = 27 if np.quantile(compute_nearest_distances(place_points), 0.1) * scale > 110 else 16
        towns = separate_towns({town.id: town.at for town in board.towns if town.at}, 2 * radius + 14)
        land = frame if is_chart else generate_islands(board, towns)
        return replace(partition_board(board, backdrop, frame, land, 0), towns=towns, town_radius=radius)
    land = frame if is_chart else _generate_continent(board, reach, frame) & frame
    return partition_board(board, backdrop, frame, land, reach if is_chart else 3 * reach)


def generate_islands(board: Board, towns: dict[str, Point]) -> BaseGeometry:
    """Return land under `towns` and the roads of `board`, with water for the sea links to cross."""
    lines = [(link.kind, shapely.LineString([towns[link.a], towns[link.b]])) for link in board.links]
    roads = shapely.union_all([line for kind, line in lines if kind == "road"])
    crossings = [substring(line, 0.4, 0.6, normalized=True) for kind, line in lines if kind != "road"]
    channels = shapely.union_all(crossings).buffer(34)
    enclosed_faces = shapely.polygonize([*shapely.get_parts(roads)]).geoms
    inland_faces = [face for face in enclosed_faces if not face.intersects(channels)]
    core = shapely.union_all([roads, *inland_faces, shapely.MultiPoint([*towns.values()]).buffer(22)])
    land = (_roughen_coast(core.buffer(66), 70) - channels).buffer(-20).buffer(20) | core.buffer(20)
    return distort_geometry(land, 1.5).buffer(0)


def _generate_continent(board: Board, reach: float, frame: BaseGeometry) -> BaseGeometry:
    """Return land around every anchor and along every border of `board`, and within its outlines, with water between
    areas that have no land connection.

    `reach` is how far an area extends from its anchors, and `frame` is the page rectangle.
    """
    outlines = [shapely.make_valid(shapely.Polygon(area.outline)) for area in board.areas if area.outline]
    outlined_land = (
        extract_polygons(shapely.union_all(outlines))
        .buffer(OUTLINE_TOLERANCE, join_style="mitre")
        .buffer(-OUTLINE_TOLERANCE, join_style="mitre")
    )
    anchors = {area.id: np.array(area.anchors) for area in board.areas if not area.outline}
    if not anchors:
        return outlined_land
    place_points = {area.id: area.anchors[0] for area in board.areas}
    land_links = [Link(area.id, neighbour_id) for area in board.areas for neighbour_id in area.borders]
    land_links += [
        link for link in board.links if link.kind in ("road", "frontier") and {link.a, link.b} <= place_points.keys()
    ]
    skeleton = [shapely.MultiPoint(points).convex_hull for points in anchors.values()]
    skeleton += [
        shapely.LineString([place_points[land_link.a], place_points[land_link.b]])
        for land_link in land_links
        if land_link.a in anchors
    ]
    skeleton += [shapely.Point(town.at) for town in board.towns if town.at]
    landmass = (
        shapely.union_all(shapely.buffer(skeleton, 0.72 * reach, quad_segs=3))
        .buffer(0.15 * reach)
        .buffer(-0.15 * reach)
    )
    seas = shapely.MultiPoint([anchor for sea in board.seas for anchor in sea.anchors]).buffer(0.5 * reach)
    land = _roughen_coast(
        landmass - _compute_channels(anchors, Network([*place_points], land_links), frame).buffer(0.17 * reach) - seas,
        reach,
    )
    required_land = shapely.MultiPoint([*place_points.values(), *(town.at for town in board.towns if town.at)]).buffer(
        26, quad_segs=3
    )
    return shapely.union_all([distort_geometry(land, 1.3).buffer(0), outlined_land, required_land])


def _compute_channels(anchors: dict[str, Points], land_network: Network, frame: BaseGeometry) -> BaseGeometry:
    components: list[set[str]] = []
    for area in anchors:
        if not any(area in component for component in components):
            components.append(set(land_network.find_shortest_paths(area)))
    if not land_network.links or len(components) < 2:
        return EMPTY_GEOMETRY
    cells = compute_voronoi_cells(anchors, frame)
    shapes = [
        shapely.union_all([cell for area, cell in cells.items() if area in component]) for component in components
    ]
    return shapely.union_all(
        [
            first_shape.buffer(0.5) & second_shape
            for first_shape, second_shape in combinations(shapes, 2)
            if first_shape.intersects(second_shape.envelope)
        ]
    )


def _roughen_coast(land: BaseGeometry, size: float) -> BaseGeometry:
    """Return `land` distorted into capes and bays of up to a quarter of `size`."""

    def displace_points(points: Points) -> Points:
        for wavelength, phase in ((0.75, 0.4), (0.37, 1.9), (0.19, 3.1), (0.1, 5.0)):
            x, y = points.T / (wavelength * size)
            wave = np.column_stack([np.sin(y + phase + np.sin(0.53 * x)), np.sin(x - phase + np.sin(0.61 * y + phase))])
            points = points + wave * wavelength**0.7 * size / 8
        return points

    return shapely.transform(land.segmentize(8), displace_points).buffer(0)
