"""Partitioning of the land among areas, and of the water among sea zones, by their anchors and outlines."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Board
from journal.maps.base_map import Backdrop
from journal.maps.layout.geometry import (
    EMPTY_GEOMETRY,
    MapLayout,
    Points,
    distort_geometry,
    extract_polygons,
    find_interior_point,
    get_largest_part,
    smooth_corners,
)
from journal.maps.layout.positions import separate_towns

UNOWNED_ID = ""
MIN_EDGE_LENGTH = 9
OUTLINE_TOLERANCE = 7  # The maximum distance between two outlines that are treated as touching.
type Anchors = Mapping[str, Points]


def partition_board(
    board: Board, backdrop: Backdrop, frame: BaseGeometry, land: BaseGeometry, reach: float, decimal_places: int = 0
) -> MapLayout:
    """Return the layout of `board`, whose coordinates are in page units. An area extends about `reach` from its
    anchors.

    `land` is divided within the page rectangle `frame`, with coordinates rounded to `decimal_places`. A picture
    `backdrop` gets less border distortion and no sea zones.
    """
    grid_size = 10.0**-decimal_places
    land = extract_polygons(shapely.set_precision(land, grid_size))
    distort_border = partial(
        distort_geometry, amplitude=0.4 if backdrop == "picture" else 1, tolerance=max(1.1, len(board.areas) / 75)
    )
    areas = _partition_land(board, land, frame, reach, grid_size, distort_border)
    outside = areas.pop(UNOWNED_ID)
    landless_areas = tuple(area for area, shape in areas.items() if shape.is_empty)
    # An area anchored only at sea, or on another area's anchor, gets a small disc.
    areas = {area.id: areas[area.id] or shapely.Point(area.anchors[0]).buffer(9, quad_segs=3) for area in board.areas}
    visible_seas = [sea for sea in board.seas if shapely.MultiPoint(sea.anchors).distance(frame) < 60]
    sea_anchors = {sea.id: list(sea.anchors) for sea in visible_seas}
    navigable_anchors = {
        sea_id: np.array(anchors)
        for sea_id, anchors in sea_anchors.items()
        if any(sea_id in area.seas for area in board.areas)
    }
    zones = {}
    if navigable_anchors and backdrop != "picture":
        water = frame - shapely.union_all([outside, *areas.values()])
        # Snap each zone edge to a nearby border, so that neither area touches a sliver of the other's sea.
        coast_junctions = _find_coast_junctions(areas, water)
        zones = _partition_shape(
            water, navigable_anchors, frame, grid_size, lambda arc: shapely.snap(arc, coast_junctions, MIN_EDGE_LENGTH)
        )
    radius = 8 if areas else 16
    towns = separate_towns(
        {town.id: town.at or find_interior_point(areas[town.area or ""]) for town in board.towns}, 2 * radius + 12
    )
    _, _, width, height = map(round, frame.bounds)
    tolerance = OUTLINE_TOLERANCE if any(area.outline for area in board.areas) else 0
    return MapLayout(
        backdrop,
        width,
        height,
        areas,
        towns,
        sea_anchors,
        zones,
        outside,
        decimal_places=decimal_places,
        tolerance=tolerance,
        town_radius=radius,
        landless_areas=landless_areas,
    )


def compute_area_reach(board: Board) -> float:
    """Return how far an area of `board` may extend from its anchors. It grows with the distance between the anchors of
    different areas and with the spread of each area's anchors, and is 1 if they all coincide.
    """
    owners = np.array([index for index, area in enumerate(board.areas) for _ in area.anchors])
    points = np.array([complex(*anchor) for area in board.areas for anchor in area.anchors])
    nearest_distances = [
        abs(points[owners == index, None] - points[owners != index]).min(initial=np.inf)
        for index in range(len(board.areas))
    ]
    spreads = [
        abs(points[owners == index] - points[owners == index].mean()).mean() for index in range(len(board.areas))
    ]
    reaches = [
        max(0.8 * distance, spread)
        for distance, spread in zip(nearest_distances, spreads, strict=True)
        if 0 < distance < np.inf
    ]
    return float(np.median(reaches or spreads)) or 1.0


def _partition_land(
    board: Board,
    land: BaseGeometry,
    frame: BaseGeometry,
    reach: float,
    grid_size: float,
    distort_border: Callable[[BaseGeometry], BaseGeometry],
) -> dict[str, BaseGeometry]:
    """Return the shape of each area of `board` by id, and the unassigned land under `UNOWNED_ID`. Areas with outlines
    are cut from `land` first, and the remainder is partitioned by anchors.

    An area extends about `reach` from its anchors. `frame` is the page rectangle, `grid_size` is the coordinate
    precision, and `distort_border` transforms each generated border.
    """
    outlined_shapes = _cut_outlined_areas(board, land, grid_size)
    if outlined_shapes:
        land = extract_polygons(
            shapely.difference(land, shapely.union_all([*outlined_shapes.values()]), grid_size=grid_size)
        )
    anchors_by_area = {area.id: np.array(area.anchors) for area in board.areas if not area.outline}
    if not anchors_by_area:
        return {**outlined_shapes, UNOWNED_ID: land}
    anchors, off_map = np.vstack([*anchors_by_area.values()]), np.reshape(board.off_map, (-1, 2))
    # An island that is mostly within reach is entirely playable, unless `off_map` is set.
    reachable_zone = shapely.union_all(shapely.buffer(shapely.points(anchors), reach, quad_segs=3))
    islands = shapely.get_parts(land)
    playable_island_mask = (
        shapely.area(shapely.intersection(islands, reachable_zone)) > 0.6 * shapely.area(islands)
    ) & (not board.off_map)
    playable_island_mask &= shapely.within(islands, frame.buffer(-1))
    boundary_anchors = _sample_surrounding_ring(anchors, 2 * reach)
    if not board.off_map:  # Include narrow strips between an area and the sea.
        clipped_anchors = np.clip(boundary_anchors, 2, np.subtract(frame.bounds[2:], 2))
        boundary_anchors = np.vstack(
            [
                boundary_anchors[shapely.contains_xy(land, *clipped_anchors.T)],
                _sample_surrounding_ring(anchors, 3.6 * reach),
            ]
        )
    partitions = [
        _partition_shape(
            shapely.MultiPolygon([*polygons]),
            {**anchors_by_area, UNOWNED_ID: outside_anchors},
            frame,
            grid_size,
            distort_border,
        )
        for polygons, outside_anchors in (
            (islands[playable_island_mask], off_map),
            (islands[~playable_island_mask], np.vstack([off_map, boundary_anchors])),
        )
        if len(polygons)
    ]
    return {
        owner_id: extract_polygons(shapely.GeometryCollection([partition[owner_id] for partition in partitions]))
        for owner_id in (*anchors_by_area, UNOWNED_ID)
    } | outlined_shapes


def _cut_outlined_areas(board: Board, land: BaseGeometry, grid_size: float) -> dict[str, BaseGeometry]:
    """Return the `land` within the outline of each area of `board`, at precision `grid_size`. The smaller area gets any
    overlap, so that one area can be an enclave in another.
    """
    polygons = {area.id: shapely.Polygon(area.outline).simplify(1) for area in board.areas if area.outline}
    ids = sorted(polygons, key=lambda owner_id: polygons[owner_id].area)
    shapes = np.array([extract_polygons(shapely.make_valid(polygons[owner_id])) for owner_id in ids], dtype=object)
    tree, outlined_shapes = shapely.STRtree(shapes), {}
    for index, (owner_id, shape) in enumerate(zip(ids, shapes, strict=True)):
        smaller_shapes = shapely.union_all(
            [EMPTY_GEOMETRY, *(shapes[other_index] for other_index in sorted(tree.query(shape)) if other_index < index)]
        )
        outlined_shapes[owner_id] = extract_polygons(
            shapely.intersection(shape - smaller_shapes, land, grid_size=grid_size)
        )
    return outlined_shapes


def _sample_surrounding_ring(anchors: Points, distance: float) -> Points:
    rings = shapely.get_exterior_ring(shapely.get_parts(shapely.MultiPoint(anchors).buffer(distance)))
    return np.vstack(
        [shapely.get_coordinates(ring.interpolate(np.arange(0, ring.length, distance / 3))) for ring in rings]
    )


def _partition_shape(
    shape: BaseGeometry,
    anchors: Anchors,
    frame: BaseGeometry,
    grid_size: float,
    transform_edge: Callable[[BaseGeometry], BaseGeometry],
) -> dict[str, BaseGeometry]:
    """Return `shape` partitioned by owner, along the Voronoi edges between the `anchors` of different owners.

    The resulting shapes meet exactly. `frame` is the page rectangle, `grid_size` is the coordinate precision, and
    `transform_edge` is applied to each edge.
    """
    cells = compute_voronoi_cells(anchors, frame.buffer(80, join_style="mitre"))
    arcs = shapely.line_merge(shapely.union_all([cell.boundary for cell in cells.values()], grid_size=0.001))
    cuts = [transform_edge(smooth_corners(arc)) for arc in _collapse_short_edges(arcs)]
    linework = shapely.union_all([shape.boundary, *cuts], grid_size=grid_size)
    shapely.prepare(shape)
    faces = [
        face
        for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(linework)))
        if shape.contains(face.representative_point())
    ]
    owners = _assign_face_owners(faces, anchors, cells, assign_isolated_faces=UNOWNED_ID in anchors)
    faces_by_owner: dict[str, list[BaseGeometry]] = {owner_id: [] for owner_id in anchors}
    for index in sorted(owners):
        faces_by_owner[owners[index]].append(faces[index])
    return {
        owner_id: shapely.union_all(owned_faces) if owned_faces else EMPTY_GEOMETRY
        for owner_id, owned_faces in faces_by_owner.items()
    }


def compute_voronoi_cells(anchors: Anchors, frame: BaseGeometry) -> dict[str, BaseGeometry]:
    owner_by_point = {
        tuple(point): owner_id for owner_id, points in reversed([*anchors.items()]) for point in points.round(2)
    }
    if len(owner_by_point) == 1:
        return dict.fromkeys(owner_by_point.values(), frame)
    cells = shapely.voronoi_polygons(shapely.MultiPoint([*owner_by_point]), extend_to=frame, ordered=True).geoms
    cells_by_owner: dict[str, list[BaseGeometry]] = {owner_id: [] for owner_id in anchors}
    for owner, cell in zip(owner_by_point.values(), cells, strict=True):
        cells_by_owner[owner].append(cell)
    merged_cells = {owner_id: shapely.union_all(parts) & frame for owner_id, parts in cells_by_owner.items()}
    return {owner_id: cell for owner_id, cell in merged_cells.items() if cell.area}


def _collapse_short_edges(arcs: BaseGeometry) -> list[BaseGeometry]:
    """Return `arcs` with each very short edge collapsed to a point, so that four areas can meet with neither diagonal
    pair adjacent.
    """
    short_edges = [arc for arc in shapely.get_parts(arcs) if arc.length < MIN_EDGE_LENGTH]
    replacement_points = {end: short_edge.centroid.coords[0] for short_edge in short_edges for end in short_edge.coords}
    long_edges = [arc for arc in shapely.get_parts(arcs) if arc.length >= MIN_EDGE_LENGTH]
    return [shapely.LineString([replacement_points.get(point, point) for point in arc.coords]) for arc in long_edges]


def _find_coast_junctions(areas: Mapping[str, BaseGeometry], water: BaseGeometry) -> BaseGeometry:
    """Return the points at which a border between `areas` meets `water`."""
    vertex_counts = Counter(
        point for area in areas.values() for point in set(map(tuple, shapely.get_coordinates(area)))
    )
    coast_points = set(map(tuple, shapely.get_coordinates(water)))
    return shapely.MultiPoint(
        sorted(point for point, count in vertex_counts.items() if count > 1 and point in coast_points)
    )


def _assign_face_owners(
    faces: list[BaseGeometry], anchors: Anchors, cells: Mapping[str, BaseGeometry], assign_isolated_faces: bool
) -> dict[int, str]:
    """Return the owner of each of `faces`, by index. A fragment of a cell on another shore goes to an owner anchored on
    that shore.

    `anchors` and `cells` are each owner's points and Voronoi cell. A face that is connected to no anchored face gets an
    owner only if `assign_isolated_faces` is true.
    """
    if not faces:
        return {}
    tree = shapely.STRtree(faces)
    adjacent_indices = [
        [int(other_index) for other_index in sorted(tree.query(face, "intersects")) if other_index != index]
        for index, face in enumerate(faces)
    ]
    find_owner = partial(_find_majority_owner, [*cells], shapely.STRtree([*cells.values()]))
    cell_owners = [find_owner(face) for face in faces]
    owners = {
        int(index): owner_id
        for owner_id, points in anchors.items()
        if len(points)
        for index in tree.query_nearest(shapely.points(points), max_distance=30)[1]
        if cell_owners[index] == owner_id
    }
    while new_owners := {
        index: owners[max(owned_neighbours, key=lambda other_index: (faces[index] & faces[other_index]).length)]
        for index, neighbour_indices in enumerate(adjacent_indices)
        if index not in owners
        and (owned_neighbours := [other_index for other_index in neighbour_indices if other_index in owners])
    }:
        owners |= new_owners
    if assign_isolated_faces:
        isolated_indices = [index for index in range(len(faces)) if index not in owners]
        for island in shapely.get_parts(shapely.union_all([faces[index] for index in isolated_indices])):
            owners |= dict.fromkeys(map(int, tree.query(island, "contains")), find_owner(get_largest_part(island)))
    return owners


def _find_majority_owner(owners: list[str], cells: shapely.STRtree, face: BaseGeometry) -> str:
    """Return the owner of the cell that contains the largest part of `face`.

    `owners` lists the owner of each geometry in `cells`, in the same order.
    """
    cell_indices = np.sort(cells.query(face, "intersects"))
    best_index = (
        shapely.area(shapely.intersection(cells.geometries[cell_indices], face)).argmax()
        if len(cell_indices) > 1
        else 0
    )
    return owners[int(cell_indices[best_index])]
