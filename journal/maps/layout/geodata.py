"""Natural Earth coastlines, lakes, rivers and mountains, projected and clipped to a page."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from journal.maps.base_map import DATA_DIRECTORY
from journal.maps.layout.geometry import Points, scatter_points, smooth_corners
from journal.maps.layout.projection import Projection

EARTH_FILE = DATA_DIRECTORY / "earth.npz"
COORDINATE_STEP_DEGREES = 0.001  # The quantization of the stored coordinates.
RIVER_RANKS = (range(5), range(5, 7), range(7, 9), range(9, 13))
"""Natural Earth's river ranks, grouped by layer, with the largest rivers first."""
SMOOTHING_SCALE_THRESHOLD = 260  # Above this many page units per degree, the data's vertices would be visible.
MAX_HILL_COUNT = 420
type Shapes = NDArray[np.object_]


@cache
def load_geodata_layer(name: str) -> Shapes:
    with np.load(EARTH_FILE) as file:
        offsets = [file[key] for key in file.files if key.startswith(f"{name}-")]
        points = np.ascontiguousarray(file[name].cumsum(axis=1).T * COORDINATE_STEP_DEGREES)
    geometry_type = shapely.GeometryType.POLYGON if len(offsets) == 2 else shapely.GeometryType.LINESTRING
    return shapely.from_ragged_array(geometry_type, points, offsets)


def compute_offshore_mask(points: Points, min_distance_degrees: float = 0.4) -> NDArray[np.bool_]:
    """Return whether each longitude and latitude in `points` is more than `min_distance_degrees` from land."""
    point_geometries, land = shapely.get_parts(shapely.multipoints(points)), load_geodata_layer("land")
    near_land_indices = shapely.STRtree(shapely.buffer(point_geometries, min_distance_degrees, quad_segs=2)).query(
        land, "intersects"
    )[1]
    return ~np.isin(np.arange(len(points)), near_land_indices)


def _project_layer(name: str, projection: Projection, resolution: float) -> Shapes:
    """Return the parts of the layer `name` that are on the page, projected. Data repeats beyond the date line.

    `projection` defines the page, and `resolution` is the simplification tolerance in page units.
    """
    west, south, east, north = projection.geographic_bounds
    projected_parts = []
    for longitude_offset in (-360, 0, 360):
        if west - longitude_offset < 180 and east - longitude_offset > -180:
            clipped_parts = shapely.get_parts(
                shapely.clip_by_rect(
                    load_geodata_layer(name), west - longitude_offset, south, east - longitude_offset, north
                )
            )
            clipped_parts = shapely.simplify(clipped_parts, resolution / projection.scale, preserve_topology=False)
            clipped_parts = shapely.segmentize(
                clipped_parts[shapely.length(clipped_parts) > 0], 1
            )  # A small ring may have collapsed to a point.
            projected_parts += [
                *shapely.get_parts(
                    shapely.transform(clipped_parts, partial(_project_with_offset, projection, longitude_offset))
                )
            ]
    parts = np.array([part for part in projected_parts if not part.is_empty], dtype=object)
    if projection.scale > SMOOTHING_SCALE_THRESHOLD:
        parts = np.array([_smooth_geometry(part, projection.scale / 25) for part in parts], dtype=object)
    return parts[shapely.intersects(shapely.envelope(parts), projection.frame)]


def _project_with_offset(projection: Projection, longitude_offset: int, points: Points) -> Points:
    return projection(np.add(points, (longitude_offset, 0)))


def _smooth_geometry(part: BaseGeometry, max_segment_length: float) -> BaseGeometry:
    if not isinstance(part, shapely.Polygon):
        return smooth_corners(part, max_segment_length)
    exterior, *holes = (smooth_corners(ring, max_segment_length).coords for ring in shapely.get_rings(part))
    return shapely.Polygon(exterior, holes)


def _project_polygons(name: str, projection: Projection, resolution: float) -> Shapes:
    return shapely.get_parts(shapely.buffer(_project_layer(name, projection, resolution), 0))


def compute_land(
    projection: Projection, resolution: float, max_vertex_count: int, place_points: Points
) -> BaseGeometry:
    """Return the land on the page with at most `max_vertex_count` vertices.

    Islets and inlets too small to draw are removed, but an island that contains one of `place_points` is kept.
    `projection` defines the page. `resolution` is the initial level of detail in page units, and is coarsened as
    needed.
    """
    parts = _project_polygons("land", projection, resolution / 2)
    place_zone = shapely.MultiPoint(place_points).buffer(4, quad_segs=2)
    shapely.prepare(place_zone)
    # Closing inlets is slow, so skip resolutions that are clearly too fine.
    while shapely.get_num_coordinates(_simplify_polygons(parts, resolution, 2.4)).sum() > 2 * max_vertex_count:
        resolution *= 1.25
    while True:
        simplified_parts = _simplify_polygons(parts, resolution, 0.5)
        merged_land = shapely.union_all(shapely.buffer(simplified_parts, resolution, quad_segs=1)).buffer(
            -resolution, quad_segs=1
        )
        islands = [
            shapely.Polygon(part.exterior, [hole for hole in part.interiors if shapely.Polygon(hole).area > 400])
            for part in shapely.get_parts(merged_land)
            if part.area > 90 * resolution**2 or place_zone.intersects(part)
        ]
        coast = shapely.union_all(islands).simplify(2.4 * resolution) & projection.frame
        if (vertex_ratio := shapely.get_num_coordinates(coast) / max_vertex_count) <= 1:
            return coast
        resolution *= max(vertex_ratio, 1.15)


def _simplify_polygons(parts: Shapes, resolution: float, tolerance: float) -> Shapes:
    return shapely.simplify(
        parts[shapely.area(parts) > 25 * resolution**2], tolerance * resolution, preserve_topology=False
    )


def compute_lakes(projection: Projection, resolution: float, max_vertex_count: int) -> Shapes:
    """Return up to 40 of the lakes on the page, largest first, with at most `max_vertex_count` vertices in total.

    `projection` defines the page. `resolution` is the initial level of detail in page units, and is coarsened as
    needed.
    """
    parts = _project_polygons("lakes", projection, max(1.5 * resolution, 0.7))
    parts = shapely.get_parts(shapely.intersection(parts, projection.frame))
    parts = np.array(sorted(parts[shapely.area(parts) > 70], key=lambda lake: -lake.area)[:40], dtype=object)
    while shapely.get_num_coordinates(parts).sum() > max_vertex_count:
        resolution *= 1.4
        parts = shapely.simplify(
            shapely.buffer(shapely.buffer(parts, resolution, quad_segs=1), -resolution, quad_segs=1), 2 * resolution
        )
        parts = parts[: -1 if resolution > 3 else None]
    return parts


def compute_rivers(projection: Projection, land: BaseGeometry) -> BaseGeometry:
    """Return the rivers on `land` in the page coordinates of `projection`. Ranks are added, largest first, until the
    total length would exceed a limit based on the area of `land`.
    """
    selected_lines: list[shapely.LineString] = []
    for rank_index in range(len(RIVER_RANKS)):
        rank_lines = shapely.MultiLineString([*_project_layer(f"rivers{rank_index}", projection, 0.3)])
        lines = shapely.get_parts(
            rank_lines.simplify(1.2 if projection.scale > SMOOTHING_SCALE_THRESHOLD / 3 else 2.5) & land
        )
        additional_lines = [line for line in lines if line.length > 45]
        if selected_lines and sum(shapely.length([*selected_lines, *additional_lines])) > min(land.area / 110, 22000):
            break
        selected_lines += additional_lines
    return shapely.MultiLineString(selected_lines)


def compute_graticule(projection: Projection) -> BaseGeometry:
    step = next((step for step in (0.1, 0.25, 0.5, 1, 2, 5, 10) if step * projection.scale > 220), 20)
    west, south, east, north = projection.geographic_bounds

    def iter_grid_values(low: float, high: float) -> Iterator[float]:
        return map(float, np.arange(np.ceil(low / step), high / step) * step)

    lines = [[(x, south), (x, north)] for x in iter_grid_values(west, east)] + [
        [(west, y), (east, y)] for y in iter_grid_values(south, north)
    ]
    projected_lines = shapely.transform(shapely.MultiLineString(lines).segmentize(step / 6), projection)
    return shapely.clip_by_rect(projected_lines, *projection.frame.bounds).simplify(projection.width / 1500)


def compute_hill_points(projection: Projection, land: BaseGeometry) -> BaseGeometry:
    """Return points scattered over the mountain ranges on `land`, in the page coordinates of `projection`."""
    ranges = shapely.union_all(_project_polygons("ranges", projection, 2)) & land.simplify(4).buffer(-13, quad_segs=1)
    return scatter_points(ranges, max(26, (ranges.area / MAX_HILL_COUNT) ** 0.5, min(projection.scale / 9, 90)))
