"""Layout and label placement for a board of hexes or squares."""

import math

import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.grids import WATER_TERRAINS
from engine.kernel.pictures import Board, Cell, Grid, Point
from journal.maps.base_map import MARKER_SIZE, Label, Slot, create_centered_box
from journal.maps.font_metrics import measure_label
from journal.maps.layout.free_space import PlacementCosts
from journal.maps.layout.geometry import MapLayout
from journal.maps.layout.label_placement import LabelPlacer
from journal.maps.marker_placement import OccupiedSpace

CELL_WIDTH, HEX_HALF_SIDE = 148, 43  # The width is measured between a cell's flat sides.
MARGIN = 34
SLOT_OFFSETS = ((0, 4), (-49, 4), (49, 4), (0, 53))
TOWN_OFFSET = 0, 52


def compute_cell_centre(grid: Grid, cell: Cell) -> Point:
    if grid.shape == "squares":
        return MARGIN + (cell.column + 0.5) * CELL_WIDTH, MARGIN + (cell.row + 0.5) * CELL_WIDTH
    cell_index, line_index = (cell.column, cell.row) if grid.shape == "hexes" else (cell.row, cell.column)
    point = (
        MARGIN + (cell_index + (1 if line_index % 2 == grid.shifted else 0.5)) * CELL_WIDTH,
        MARGIN + (3 * line_index + 2) * HEX_HALF_SIDE,
    )
    return point if grid.shape == "hexes" else point[::-1]


def compute_cell_polygon(grid: Grid, cell: Cell) -> BaseGeometry:
    (x, y), half_width = compute_cell_centre(grid, cell), CELL_WIDTH / 2
    if grid.shape == "squares":
        return shapely.box(x - half_width, y - half_width, x + half_width, y + half_width)
    corners = [
        (0, -2 * HEX_HALF_SIDE),
        (half_width, -HEX_HALF_SIDE),
        (half_width, HEX_HALF_SIDE),
        (0, 2 * HEX_HALF_SIDE),
        (-half_width, HEX_HALF_SIDE),
        (-half_width, -HEX_HALF_SIDE),
    ]
    return shapely.Polygon([(x + dx, y + dy) if grid.shape == "hexes" else (x + dy, y + dx) for dx, dy in corners])


def compute_grid_layout(board: Board, grid: Grid) -> MapLayout:
    def merge_cells(cells: list[Cell]) -> BaseGeometry:
        return shapely.union_all([compute_cell_polygon(grid, cell) for cell in cells])

    place_ids = {place.id for place in board.places}
    water_cells = [cell for cell in grid.cells if cell.terrain in WATER_TERRAINS]
    land_cells = [cell for cell in grid.cells if cell.terrain not in WATER_TERRAINS]
    areas = {place: merge_cells(cells) for place, cells in _group_cells_by_place(grid).items() if place in place_ids}
    _, _, right, bottom = shapely.total_bounds([compute_cell_polygon(grid, cell) for cell in grid.cells])
    place_centres = _compute_place_centres(grid)
    towns: dict[str, Point] = {
        town.id: _offset_point(place_centres[town.area or town.id], TOWN_OFFSET) for town in board.towns
    }
    kinds = dict.fromkeys(cell.terrain for cell in land_cells)
    edges = shapely.line_merge(shapely.union_all([compute_cell_polygon(grid, cell).boundary for cell in water_cells]))
    return MapLayout(
        "grid",
        round(right + MARGIN),
        round(bottom + MARGIN),
        areas,
        towns,
        {},
        outside=merge_cells([cell for cell in land_cells if cell.place not in areas]),
        lines={"sheet": merge_cells([*grid.cells]).simplify(0), "cells": edges},
        terrain={
            kind: merge_cells([cell for cell in land_cells if cell.terrain == kind]).simplify(0) for kind in kinds
        },
        town_radius=13,
    )


def _group_cells_by_place(grid: Grid) -> dict[str, list[Cell]]:
    places: dict[str, list[Cell]] = {}
    for cell in grid.cells:
        if cell.place:
            places.setdefault(cell.place, []).append(cell)
    return places


def _find_central_point(grid: Grid, cells: list[Cell]) -> Point:
    """Return the page coordinates, on `grid`, of the centre of the cell in `cells` that has the least total distance to
    the others.
    """
    centres = [compute_cell_centre(grid, cell) for cell in cells]
    return min(centres, key=lambda point: sum(math.dist(point, other_point) for other_point in centres))


def _compute_place_centres(grid: Grid) -> dict[str, Point]:
    return {place: _find_central_point(grid, cells) for place, cells in _group_cells_by_place(grid).items()}


def _offset_point(point: Point, offset: Point) -> tuple[int, int]:
    return round(point[0] + offset[0]), round(point[1] + offset[1])


def place_grid_labels(label_placer: LabelPlacer, grid: Grid) -> None:
    """Add the towns, labels and marker slots of `grid` to `label_placer`. A place has its name or reference at the top
    of its central cell, its markers in the middle and any town at the bottom.
    """
    board, layout, occupancy_grid, placement = (
        label_placer.board,
        label_placer.layout,
        label_placer.occupancy_grid,
        label_placer.placement,
    )
    place_centres = {place: point for place, point in _compute_place_centres(grid).items() if place in layout.areas}
    named_places = {cell.place for cell in grid.cells if cell.name}
    for town in board.towns:
        if town.area or town.capital or town.id in named_places:
            label_placer.place_town(town)
    for place, point in place_centres.items():
        placement.points[place] = _offset_point(point, SLOT_OFFSETS[0])
        occupancy_grid.reserve_box(create_centered_box(*placement.points[place], MARKER_SIZE, MARKER_SIZE))
    names = {place.id: place.name for place in board.places}
    for place in sorted(place_centres, key=named_places.__contains__):
        x, y = _offset_point(place_centres[place], (0, -39 if place in named_places else -48))
        if place in named_places:
            label_placer.add_label(
                names[place],
                "area" if measure_label(names[place], "area")[0] < CELL_WIDTH else "small",
                (x, y),
                PlacementCosts(place, 0, 0, 30),
                place,
            )
        else:
            placement.labels.append(Label("cell", names[place], x, y))
            label_placer.occupy_box(create_centered_box(x, y, *measure_label(names[place], "cell")))
    for town in board.towns:
        if town.area:
            label_placer.add_label(
                town.name, "town", placement.points[town.id], PlacementCosts(town.area, 0, 0, 30, gap=6), town.id
            )
    _label_unplayable_cells(label_placer, grid)
    occupied_space = OccupiedSpace(placement.occupied_boxes)
    for place, point in place_centres.items():
        slots = [Slot(*_offset_point(point, offset), is_displaced=False) for offset in SLOT_OFFSETS]
        nearby_space = OccupiedSpace(
            occupied_space.find_overlapping_boxes(create_centered_box(*point, 2 * CELL_WIDTH, 2 * CELL_WIDTH))
        )
        placement.slots[place] = [
            slot
            for slot in slots
            if nearby_space.is_free(create_centered_box(slot.x, slot.y, MARKER_SIZE, MARKER_SIZE))
        ]


def _label_unplayable_cells(label_placer: LabelPlacer, grid: Grid) -> None:
    """Add to `label_placer` a label for each named sea and each named region of impassable land in `grid`."""
    cells_by_name: dict[str, list[Cell]] = {}
    for cell in grid.cells:
        if cell.name and not cell.place:
            cells_by_name.setdefault(cell.name, []).append(cell)
    for name, named_cells in cells_by_name.items():
        is_water = named_cells[0].terrain in WATER_TERRAINS
        costs = PlacementCosts(None, water=0 if is_water else 300, outside=300 if is_water else 0, foreign=300)
        label_placer.add_label(name, "sea" if is_water else "town", _find_central_point(grid, named_cells), costs)
