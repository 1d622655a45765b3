"""Layout of a board whose places have no coordinates. Areas become rounded boxes, and standalone towns get generated
land.
"""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Board, Point
from journal.maps.font_metrics import measure_label
from journal.maps.layout.geometry import MapLayout, Points
from journal.maps.layout.graph_layout import compute_graph_layout
from journal.maps.layout.planar_layout import generate_islands

TOWN_SPACING = 175
MIN_BOX_WIDTH, MAX_BOX_WIDTH = 210, 470
type Node = tuple[str, str]


def compute_diagram_layout(board: Board) -> MapLayout:
    standalone_towns = [town for town in board.towns if town.area is None]
    seas = [sea.id for sea in board.seas if any(sea.id in area.seas for area in board.areas)]
    nodes = [("place", area.id) for area in board.areas] + [("place", town.id) for town in standalone_towns]
    nodes += [("sea", sea) for sea in seas]
    suggested_points = [town.spot for town in standalone_towns if town.spot]
    points = (
        np.array(suggested_points, float)
        if 0 < len(suggested_points) == len(nodes)
        else compute_graph_layout(len(nodes), _list_graph_edges(board, nodes))
    )

    max_label_width = max((measure_label(place.name, "area")[0] for place in board.places), default=0)
    box_width = min(max(max_label_width + 50, MIN_BOX_WIDTH), MAX_BOX_WIDTH)
    spacing, margin = (box_width + 70, box_width / 2 + 60) if board.areas else (TOWN_SPACING, 135)
    points, width, height = _fit_points_to_page(points, spacing, margin)
    node_positions = {node: (float(x), float(y)) for node, (x, y) in zip(nodes, points, strict=False)}

    areas = {area.id: _create_rounded_box(node_positions["place", area.id], box_width) for area in board.areas}
    towns = {town.id: node_positions["place", town.id] for town in standalone_towns}
    for area in board.areas:
        x, y = node_positions["place", area.id]
        inner_towns = [town for town in board.towns if town.area == area.id]
        towns |= {town.id: (x - box_width / 2 + 32 + 70 * index, y + 52) for index, town in enumerate(inner_towns)}
    zones: dict[str, BaseGeometry] = {
        sea: shapely.Point(node_positions["sea", sea]).buffer(88, quad_segs=12) for sea in seas
    }
    sea_anchors = {sea: [node_positions["sea", sea]] for sea in seas}
    if areas:
        return MapLayout("diagram", width, height, areas, towns, sea_anchors, zones)
    if board.drawing.ground == "chart":
        return MapLayout(
            "chart", width, height, {}, towns, sea_anchors, outside=shapely.box(0, 0, width, height), town_radius=27
        )
    return MapLayout(
        "invented", width, height, {}, towns, sea_anchors, outside=generate_islands(board, towns), town_radius=27
    )


def _create_rounded_box(centre: Point, width: float) -> BaseGeometry:
    x, y = centre
    return shapely.box(x - width / 2 + 30, y - 52, x + width / 2 - 30, y + 52).buffer(30, quad_segs=3)


def _list_graph_edges(board: Board, nodes: list[Node]) -> list[tuple[int, int]]:
    node_indices = {node: index for index, node in enumerate(nodes)}
    node_indices |= {("place", town.id): node_indices["place", town.area] for town in board.towns if town.area}
    pairs = [(link.a, ("place", link.b)) for link in board.links]
    pairs += [(area.id, ("place", neighbour_id)) for area in board.areas for neighbour_id in area.borders]
    pairs += [(area.id, ("sea", sea)) for area in board.areas for sea in area.seas]
    index_pairs = [
        (node_indices["place", place_id], node_indices[target_node])
        for place_id, target_node in pairs
        if target_node in node_indices
    ]
    return sorted({(min(pair), max(pair)) for pair in index_pairs if pair[0] != pair[1]})


def _fit_points_to_page(points: Points, spacing: float, margin: float) -> tuple[Points, int, int]:
    """Return `points` scaled and centred on a page with at least `margin` on each side, and the page's width and
    height.

    The closest two distinct points end up `spacing` apart, or less if that would make the page too large.
    """
    distances = np.linalg.norm(points[:, None] - points, axis=2)
    min_distance = max(min(distances[distances > 0], default=1), distances.max() / (25 + len(points)))
    points = (points - points.min(axis=0)) * spacing / min_distance
    extent = points.max(axis=0)
    width, height = extent + 2 * margin
    width, height = max(width, height, 760), max(height, 560)
    return points + ((width, height) - extent) / 2, round(width), round(height)
