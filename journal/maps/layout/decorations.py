"""A layout's decorations: the compass rose, the scale bar, and the symbols for hills and other terrain."""

import re
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Board, Point
from journal.maps.base_map import Box, Label, create_centered_box
from journal.maps.font_metrics import measure_label
from journal.maps.labels import DISTANCE_UNITS
from journal.maps.layout.free_space import PlacementCosts
from journal.maps.layout.geometry import MapLayout, extract_polygons, scatter_points
from journal.maps.layout.label_placement import LabelPlacer
from journal.maps.svg import format_path_data
from journal.maps.terrain_styles import get_terrain_style

SCALE_BAR_LENGTHS = [leading_digit * 10**power for power in range(4, -1, -1) for leading_digit in (5, 2, 1)]
MAX_SYMBOL_COUNT = 1500
TOWN_TERRAIN_MARGIN = 46


def place_decorations(label_placer: LabelPlacer) -> tuple[Point | None, str]:
    """Reserve an empty corner in `label_placer` for a compass rose and a scale bar, and add the bar's label to it.

    Return the rose's centre (None if there is no rose) and the bar's path data (empty if there is no bar). Only the
    "earth" and "invented" backdrops have them. The scale bar is placed even if there is no space for a rose above it.
    """
    layout = label_placer.layout
    if layout.backdrop not in ("earth", "invented"):
        return None, ""
    bar_length, scale_text = _compute_scale_bar(layout)
    box_width, scale_height = max(bar_length, measure_label(scale_text, "scale")[0], 170) + 40, 60 if bar_length else 0
    compass_position = None
    if position := _reserve_corner(label_placer, (box_width, 170 + scale_height), 330):
        compass_position, (x, y) = (position[0], position[1] + 2 - scale_height // 2), (position[0], position[1] + 62)
    elif bar_length and (position := _reserve_corner(label_placer, (box_width, scale_height), 10**6)):
        x, y = position[0], position[1] - 20
    if not (bar_length and position):
        return compass_position, ""
    label_placer.placement.labels.append(Label("scale", scale_text, x, y + 32))
    left = round(x - bar_length / 2)
    blocks = "".join(
        f"M{left + bar_length * index / 5:.0f} {y + index % 2 * 4}h{bar_length / 5:.0f}v4h-{bar_length / 5:.0f}z"
        for index in range(5)
    )
    return (
        compass_position,
        f"{blocks}M{left} {y}h{bar_length:.0f}M{left} {y + 8}h{bar_length:.0f}m0 3v-14M{left} {y - 3}v14",
    )


def _compute_scale_bar(layout: MapLayout) -> tuple[float, str]:
    """Return the length in page units and the label of the scale bar of `layout`, or `(0, "")` if it has no scale."""
    if not layout.scale:
        return 0, ""
    units_per_kilometre, unit = layout.scale
    unit_kilometres, scale_text = DISTANCE_UNITS[unit]
    length = next(
        (length for length in SCALE_BAR_LENGTHS if length * unit_kilometres * units_per_kilometre < layout.width / 5), 1
    )
    scale_text = scale_text.format(length=f"{length:,}", km=f"{float(f'{length * unit_kilometres:.2g}'):,g}")
    return length * unit_kilometres * units_per_kilometre, scale_text if length > 1 else re.sub(r"s\b", "", scale_text)


def _reserve_corner(label_placer: LabelPlacer, size: Point, max_cost: float) -> tuple[int, int] | None:
    layout, (x_inset, y_inset) = label_placer.layout, (size[0] / 2 + 50, size[1] / 2 + 55)
    cost_options = [
        PlacementCosts(None, water=water_cost, outside=2000 - water_cost, foreign=20000) for water_cost in (0, 2000)
    ]
    corners = [(x, y) for y in (layout.height - y_inset, y_inset) for x in (x_inset, layout.width - x_inset)]
    search_results = (
        label_placer.occupancy_grid.find_position(size, corner, costs, 110)
        for corner in corners
        for costs in cost_options
    )
    if not (candidates := [candidate for candidate in search_results if candidate and candidate.cost < max_cost]):
        return None
    x, y, _ = min(candidates, key=lambda candidate: candidate.cost // 50)
    label_placer.occupy_box(create_centered_box(x, y, *size))
    return x, y


def format_symbol_path(points: BaseGeometry, occupied_boxes: Sequence[Box]) -> str:
    """Return path data with a vertex at each of `points` that is clear of `occupied_boxes`, from top to bottom."""
    point_geometries = shapely.get_parts(points)
    boxes = shapely.STRtree([shapely.box(*box) for box in occupied_boxes])
    visible_points = shapely.get_coordinates(
        np.delete(point_geometries, boxes.query(point_geometries, "dwithin", 11)[0])
    ).tolist()
    return format_path_data([sorted(((x, y) for x, y in visible_points), key=lambda point: (point[1] // 12, point[0]))])


def compute_terrain_shapes(board: Board, layout: MapLayout) -> dict[str, BaseGeometry]:
    """Return the shape in `layout` of each terrain of `board`: its areas, and a disc of land around its towns."""
    shapes: dict[str, list[BaseGeometry]] = {}
    for area in (area for area in board.areas if area.terrain):
        shapes.setdefault(area.terrain, []).append(layout.areas[area.id])
    for town in (town for town in board.towns if town.terrain):
        disc = shapely.Point(layout.towns[town.id]).buffer(layout.town_radius + TOWN_TERRAIN_MARGIN, quad_segs=8)
        shapes.setdefault(town.terrain, []).append(extract_polygons(disc & layout.outside))
    return {terrain: shapely.union_all(terrain_shapes) for terrain, terrain_shapes in shapes.items()}


def place_terrain_symbols(layout: MapLayout, occupied_boxes: Sequence[Box]) -> dict[str, str]:
    shapes_with_symbols = {kind: shape for kind, shape in layout.terrain.items() if get_terrain_style(kind).symbol}
    min_spacing = (sum(shape.area for shape in shapes_with_symbols.values()) / MAX_SYMBOL_COUNT) ** 0.5
    points = {
        kind: scatter_points(shape.buffer(-15), max(get_terrain_style(kind).spacing, min_spacing))
        for kind, shape in shapes_with_symbols.items()
    }
    return {kind: format_symbol_path(points[kind], occupied_boxes) if kind in points else "" for kind in layout.terrain}
