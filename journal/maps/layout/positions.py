"""A board's coordinates: estimation of missing ones, and transformation to page units."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from engine.kernel.pictures import Area, Board, Point, Town
from journal.maps.base_map import GOLDEN_ANGLE
from journal.maps.layout.geometry import Points, compute_nearest_distances

MAX_PAGE_SIZE = 4000


def collect_points(board: Board) -> Points:
    """Return all anchors and outline vertices of the areas of `board`, and the positions of its towns."""
    points = [point for area in board.areas for point in (*area.anchors, *area.outline)]
    return np.reshape([*points, *(town.at for town in board.towns if town.at)], (-1, 2)).astype(float)


def collect_place_points(board: Board) -> Points:
    """Return the first anchor of each area of `board` or, if it has no areas, the position of each town that has
    one.
    """
    return np.array(
        [area.anchors[0] for area in board.areas] or [town.at for town in board.towns if town.at], dtype=float
    )


def transform_board(board: Board, transform: Callable[[Points], Points]) -> Board:
    def transform_points(points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple((x, y) for x, y in transform(np.reshape(points, (-1, 2)).astype(float)).tolist())

    return replace(
        board,
        areas=tuple(
            replace(area, anchors=transform_points(area.anchors), outline=transform_points(area.outline))
            for area in board.areas
        ),
        towns=tuple(replace(town, at=transform_points([town.at])[0]) if town.at else town for town in board.towns),
        seas=tuple(replace(sea, anchors=transform_points(sea.anchors)) for sea in board.seas),
        off_map=transform_points(board.off_map),
    )


def compute_page_size(board: Board, place_points: Points, extent: float) -> float:
    """Return the side of a square page for `board`, enlarged if `place_points` are crowded, up to `MAX_PAGE_SIZE`.
    `extent` is the side of the same square in the units of `place_points`.
    """
    default_size = 1000 + 16 * len(board.places)
    uncrowded_size = (
        (95 if board.areas else 60) * extent / float(np.quantile(compute_nearest_distances(place_points), 0.25))
    )
    return min(max(default_size, min(uncrowded_size, 1.6 * default_size)), MAX_PAGE_SIZE)


def list_unpositioned_places(board: Board) -> list[Area | Town]:
    """Return the areas and standalone towns of `board` without coordinates. An area can use those of its town."""
    positioned_ids = {town.area or town.id for town in board.towns if town.at}
    areas = [area for area in board.areas if not (area.anchors or area.outline or area.id in positioned_ids)]
    return [*areas, *(town for town in board.towns if not (town.at or town.area))]


def fill_missing_positions(board: Board, default_centre: Point = (0, 0), spacing: float = 1) -> Board:
    """Return `board` with a position for every area and standalone town: that of an area's town, or else one near its
    neighbours.

    `default_centre` and `spacing` are used if too few places have positions to derive them.
    """
    positions = {town.area or town.id: town.at for town in board.towns if town.at}
    positions |= {area.id: (area.anchors or area.outline)[0] for area in board.areas if area.anchors or area.outline}
    if len(set(positions.values())) > 1:
        spacing = float(np.median(compute_nearest_distances(np.array([*positions.values()]))))
    pairs = [(link.a, link.b) for link in board.links] + [
        (area.id, neighbour_id) for area in board.areas for neighbour_id in area.borders
    ]
    neighbours: dict[str, list[str]] = {}
    for place_id, neighbour_id in (*pairs, *(pair[::-1] for pair in pairs)):
        neighbours.setdefault(place_id, []).append(neighbour_id)
    unpositioned_ids = [place.id for place in list_unpositioned_places(board)]
    while unpositioned_ids:
        place = next(
            (
                place
                for place in unpositioned_ids
                if any(neighbour_id in positions for neighbour_id in neighbours.get(place, ()))
            ),
            unpositioned_ids[0],
        )
        nearby_points = (
            [positions[neighbour_id] for neighbour_id in neighbours.get(place, ()) if neighbour_id in positions]
            or [*positions.values()]
            or [default_centre]
        )
        positions[place] = _find_free_point(
            np.mean(nearby_points, axis=0), np.reshape([*positions.values()], (-1, 2)), 0.6 * spacing
        )
        unpositioned_ids.remove(place)
    return replace(
        board,
        areas=tuple(replace(area, anchors=area.anchors or (positions[area.id],)) for area in board.areas),
        towns=tuple(town if town.area else replace(town, at=positions[town.id]) for town in board.towns),
    )


def _find_free_point(point: Points, occupied_points: Points, min_distance: float) -> Point:
    step = 0
    while True:
        candidate = point + 0.5 * min_distance * math.sqrt(step) * np.array(
            [trig_function(step * GOLDEN_ANGLE) for trig_function in (math.cos, math.sin)]
        )
        if np.linalg.norm(occupied_points - candidate, axis=1).min(initial=min_distance) >= min_distance:
            return float(candidate[0]), float(candidate[1])
        step += 1


def separate_towns(towns: dict[str, Point], min_distance: float) -> dict[str, Point]:
    """Return the positions of `towns`, pushed apart to `min_distance` so that their symbols do not overlap."""
    points = np.array([complex(*position) for position in towns.values()]) + 1e-3 * np.exp(
        1j * GOLDEN_ANGLE * np.arange(len(towns))
    )
    for _ in range(60):
        offsets = points[:, None] - points
        overlaps = np.maximum(min_distance - abs(offsets), 0) * (1 - np.eye(len(points)))
        if overlaps.max(initial=0) < 0.5:
            break
        points += 0.4 * (overlaps * offsets / (abs(offsets) + 1e-9)).sum(axis=1)
    return {town: (float(point.real), float(point.imag)) for town, point in zip(towns, points, strict=True)}
