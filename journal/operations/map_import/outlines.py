"""Polygon processing: border detection, and simplification to the single-ring outlines of a map file."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Point

MAX_OUTLINE_VERTICES, MAX_TOTAL_VERTICES = 400, 8000
_GAP_RATIO = 0.015  # The widest gap that still counts as a border, relative to the side of a typical place.
_MAX_PARTS = 8


def compute_gap_width(shapes: Sequence[BaseGeometry]) -> float:
    return _GAP_RATIO * math.sqrt(np.median(shapely.area(shapes)))


def find_borders(shapes: Sequence[BaseGeometry]) -> list[tuple[int, int]]:
    """Return the index pairs of `shapes` that share a stretch of boundary, despite small gaps and overlaps.

    Shapes that meet only at a corner have no border.
    """
    gap_width = compute_gap_width(shapes)
    simplified_shapes = shapely.simplify(np.array(shapes), gap_width / 4)
    boundaries = shapely.boundary(simplified_shapes)
    zones = shapely.buffer(simplified_shapes, gap_width, quad_segs=2)

    def has_border(first: int, second: int) -> bool:
        near_length = max((boundaries[first] & zones[second]).length, (boundaries[second] & zones[first]).length)
        return bool(near_length > 8 * gap_width or (shapes[first].boundary & shapes[second].boundary).length > 0)

    candidates = shapely.STRtree(simplified_shapes).query(zones, "intersects").T.tolist()
    return sorted((first, second) for first, second in candidates if first < second and has_border(first, second))


def select_main_parts(shape: BaseGeometry) -> list[shapely.Polygon]:
    """Return the largest polygon of `shape`, followed by the nearby ones with over 1% of its area, up to `_MAX_PARTS`
    in total.
    """
    largest_part, *other_parts = sorted(shapely.get_parts(shape), key=lambda part: -part.area)
    sizeable_parts = [part for part in other_parts[: _MAX_PARTS - 1] if part.area > 0.01 * largest_part.area]
    return [
        largest_part,
        *(part for part in sizeable_parts if part.distance(largest_part) < 3 * math.sqrt(largest_part.area)),
    ]


def build_outlines(shapes: Sequence[BaseGeometry]) -> list[list[Point]]:
    """Return a simplified outline for each of `shapes`. Shared borders stay shared, and enclosed slivers are closed.

    Holes are dropped, because the renderer gives any overlap to the smaller place.
    """
    gap_width = compute_gap_width(shapes)
    main_shapes = np.array([shapely.MultiPolygon(select_main_parts(shape)) for shape in shapes])
    coverage = shapely.coverage_clean(
        shapely.simplify(main_shapes, gap_width / 4), gap_width=gap_width, merge_strategy="min_area"
    )
    tolerance = gap_width
    for _ in range(30):
        simplified_shapes = shapely.coverage_simplify(coverage, tolerance)
        outlines = [
            _join_rings(select_main_parts(simplified if simplified.area else original.convex_hull.simplify(tolerance)))
            for simplified, original in zip(simplified_shapes, main_shapes, strict=True)
        ]
        if max(map(len, outlines)) <= MAX_OUTLINE_VERTICES and sum(map(len, outlines)) <= MAX_TOTAL_VERTICES:
            break
        tolerance *= 1.5
    return outlines


def _join_rings(parts: Sequence[shapely.Polygon]) -> list[Point]:
    """Return one ring that traces the exterior of each of `parts`, joining them by zero-width corridors between their
    nearest vertices.
    """
    outline, *rings = (shapely.get_coordinates(part.exterior)[:-1] for part in parts)
    for ring in rings:
        nearest_pair = shapely.shortest_line(shapely.MultiPoint(outline), shapely.MultiPoint(ring))
        start, end = shapely.get_coordinates(nearest_pair)
        index, ring_index = abs(outline - start).sum(axis=1).argmin(), abs(ring - end).sum(axis=1).argmin()
        outline = np.vstack([outline[: index + 1], ring[ring_index:], ring[: ring_index + 1], outline[index:]])
    return [(x, y) for x, y in outline.tolist()]
