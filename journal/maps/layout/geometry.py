"""`MapLayout`, a board's shapes in page units before label placement, and shared geometry helpers."""

from dataclasses import dataclass, field
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Point
from journal.maps.base_map import GOLDEN_ANGLE, Backdrop, LayoutWarning

type Points = NDArray[np.float64]
EMPTY_GEOMETRY: BaseGeometry = shapely.Polygon()
MIN_BORDER_LENGTH = 3  # The stroke width of a border. Shapes that share less only touch at a point.


@dataclass(frozen=True)
class MapLayout:
    """A board's shapes in page units. `lines` has the decorations by kind, and `terrain` the shape of each kind of
    terrain.

    On a geographic map, `scale` is the length of a kilometre and the unit to display. Areas whose edges are within
    `tolerance` count as adjacent, because hand-traced outlines never meet exactly.
    """

    backdrop: Backdrop
    width: int
    height: int
    areas: dict[str, BaseGeometry]
    towns: dict[str, Point]
    sea_anchors: dict[str, list[Point]]
    zones: dict[str, BaseGeometry] = field(default_factory=dict)
    outside: BaseGeometry = EMPTY_GEOMETRY
    lines: dict[str, BaseGeometry] = field(default_factory=dict)
    terrain: dict[str, BaseGeometry] = field(default_factory=dict)
    scale: tuple[float, str] | None = None
    decimal_places: int = 0
    tolerance: float = 0
    town_radius: int = 8
    landless_areas: tuple[str, ...] = ()
    warnings: tuple[LayoutWarning, ...] = ()


def compute_shared_boundary(
    first_boundary: BaseGeometry | None, second_boundary: BaseGeometry | None, tolerance: float = 0
) -> BaseGeometry:
    """Return the line along which `first_boundary` and `second_boundary` coincide, within `tolerance`. It is empty if
    either is None or empty.
    """
    if not first_boundary or not second_boundary:
        return shapely.LineString()
    left, top, right, bottom = first_boundary.bounds
    clipped_boundary = shapely.clip_by_rect(
        second_boundary, left - tolerance - 1, top - tolerance - 1, right + tolerance + 1, bottom + tolerance + 1
    )
    intersection = first_boundary & (clipped_boundary.buffer(tolerance, quad_segs=2) if tolerance else clipped_boundary)
    return shapely.line_merge(
        shapely.MultiLineString([part for part in shapely.get_parts(intersection) if part.length])
    )


def get_largest_part(shape: BaseGeometry) -> BaseGeometry:
    part: BaseGeometry = max(shapely.get_parts(shape), key=lambda part: (part.area, part.length))
    return part


def extract_polygons(shape: BaseGeometry) -> BaseGeometry:
    """Return `shape` without the lines and points that an overlay operation can leave."""
    parts = [part for part in shapely.get_parts(shapely.get_parts(shape)) if part.area]
    return shapely.MultiPolygon(parts) if parts else EMPTY_GEOMETRY


def compute_nearest_distances(points: Points) -> Points:
    """Return the distance from each distinct point in `points` to its nearest neighbour, or `[1]` if there are fewer
    than two.
    """
    point_geometries = shapely.get_parts(shapely.multipoints(np.unique(points, axis=0)))
    distances: Points = shapely.STRtree(point_geometries).query_nearest(
        point_geometries, exclusive=True, return_distance=True
    )[1]
    return distances if len(distances) else np.ones(1)


def distort_geometry(shape: BaseGeometry, amplitude: float = 1, tolerance: float = 1.1) -> BaseGeometry:
    """Return `shape` distorted to look like a natural border. The displacement depends only on position, so lines that
    met still meet.

    `amplitude` scales the displacement, and `tolerance` is the simplification tolerance.
    """

    def displace_points(points: Points) -> Points:
        x, y = points.T
        dx = 4.5 * np.sin(y / 23 + x / 61) + 2.2 * np.sin(y / 8.3 - x / 19 + 1)
        dy = 4.5 * np.sin(x / 26 - y / 57 + 2) + 2.2 * np.sin(x / 9.1 + y / 21)
        return np.column_stack([x + amplitude * dx, y + amplitude * dy])

    return shapely.transform(shape.segmentize(5), displace_points).simplify(tolerance)


def smooth_corners(arc: BaseGeometry, max_segment_length: float = 70) -> BaseGeometry:
    """Return `arc`, split into segments of at most `max_segment_length` and smoothed by Chaikin's corner cutting, with
    its endpoints unchanged.
    """
    points = shapely.get_coordinates(arc.segmentize(max_segment_length))
    for _ in range(2):
        segment_starts, segment_ends = points[:-1], points[1:]
        cut_points = np.stack(
            [0.75 * segment_starts + 0.25 * segment_ends, 0.25 * segment_starts + 0.75 * segment_ends], axis=1
        ).reshape(-1, 2)
        points = np.vstack([points[:1], cut_points, points[-1:]])
    return shapely.LineString(points)


def scatter_points(shape: BaseGeometry, spacing: float) -> BaseGeometry:
    """Return points about `spacing` apart within `shape`, on a jittered grid."""
    if shape.is_empty:
        return shapely.MultiPoint()
    left, top, right, bottom = np.divide(shape.bounds, spacing)
    rows, columns = np.mgrid[int(top) : int(bottom) + 1, int(left) - 1 : int(right) + 1]
    jitter_angle = (rows * 37 + columns * columns) * GOLDEN_ANGLE
    x, y = (
        (columns + rows % 2 / 2 + 0.2 * np.cos(jitter_angle)) * spacing,
        (rows + 0.2 * np.sin(jitter_angle)) * spacing,
    )
    shapely.prepare(shape)
    inside_mask = shapely.contains_xy(shape, x, y)
    return shapely.MultiPoint(np.column_stack([x[inside_mask], y[inside_mask]]))


def find_interior_point(shape: BaseGeometry) -> Point:
    """Return a point far from the boundary of `shape`, and near its centroid if it is elongated."""
    polygon = cast(shapely.Polygon, get_largest_part(shape).simplify(2))
    inner_region = polygon.buffer(-0.8 * shapely.maximum_inscribed_circle(polygon, 1).length) or polygon
    x, y = shapely.shortest_line(inner_region, polygon.centroid).coords[0]
    return x, y
