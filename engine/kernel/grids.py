"""Hex and square grids, written as rows of letters, and the places and adjacency derived from them.

A cell reference is a column letter and a row number, as in a spreadsheet: `c2`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from engine.kernel.documents import DocumentLocation
from engine.kernel.forms import CommaList, FileModel, Id, SkipEmpty, create_empty_list
from engine.kernel.name_registry import validate_id
from engine.kernel.pictures import Cell, Grid, GridShape
from engine.kernel.problems import Problem, Refused, raise_if_problems
from engine.kernel.text import format_count, format_title, quote_value, slugify

TERRAIN_BY_LETTER = {
    ".": "plain",
    "f": "forest",
    "h": "hills",
    "m": "mountains",
    "d": "desert",
    "s": "swamp",
    "c": "city",
    "~": "sea",
}
WATER_TERRAINS = ("sea", "water", "lake", "ocean")
GAP_LETTER = "-"
"""The letter that marks a position with no cell."""
MAX_SIDE_CELLS, MAX_PLACES = 60, 500

Rows = Annotated[list[str], BeforeValidator(lambda rows: rows.split("\n") if isinstance(rows, str) else rows)]
type CellCoordinates = tuple[int, int]


class GridModel(FileModel):
    hexes: Rows = Field(default_factory=create_empty_list)
    """Rows of letters. Every second row lies half a hex to the right."""
    flat_hexes: Rows = Field(default_factory=create_empty_list)
    """Rows of letters, for hexes with flat tops. Every second column lies half a hex lower."""
    first_column_lower: bool = False
    """With `flat_hexes`, whether it is the first, third and so on that lie lower."""
    squares: Rows = Field(default_factory=create_empty_list)
    """Rows of letters, for squares."""
    diagonals: bool = False
    """Whether squares that meet at a corner are neighbours."""
    letters: SkipEmpty[dict[str, Id]] = Field(default_factory=dict)
    """The terrain that each letter stands for, beyond the usual ones."""
    impassable: CommaList[Id] = Field(default_factory=create_empty_list)
    """Terrain that nobody may enter, besides water."""
    names: SkipEmpty[dict[Id, str]] = Field(default_factory=dict)
    """Names, by cell. Cells of one name are one place."""


class Tile(NamedTuple):
    """A place derived from a grid. `seas` holds the ids of the adjacent bodies of water."""

    id: str
    name: str
    terrain: str
    neighbours: list[str]
    seas: list[str]


class CellAssignment(NamedTuple):
    """The assignment of a cell to a place, declared at `location` in the map file."""

    reference: str
    id: str
    name: str
    location: DocumentLocation


def format_cell_reference(column: int, row: int) -> str:
    """Return the reference, such as `c2`, of the cell at the zero-based `column` and `row`."""
    high_digit, low_digit = divmod(column, 26)
    return f"{chr(ord('a') + high_digit - 1) if high_digit else ''}{chr(ord('a') + low_digit)}{row + 1}"


def derive_place_id(name: str) -> str:
    """Return the id for the cells named `name`: its slug, without non-word characters if the plain slug is not a valid
    id. The result may still be invalid.
    """
    sanitized_id = slugify(re.sub(r"\W+", " ", name))
    return sanitized_id if sanitized_id and validate_id(slugify(name)) else slugify(name)


def parse_grid(
    model: GridModel, location: DocumentLocation, assignments: Sequence[CellAssignment] = ()
) -> tuple[Grid, list[Tile]]:
    """Return the grid that `model` describes, and its places in row order. Raise `Refused` if it is invalid.

    `location` is that of the grid in its document. `assignments` give cells ids and names, in addition to
    `model.names`.
    """
    shapes: dict[GridShape, list[str]] = {
        "hexes": model.hexes,
        "flat-hexes": model.flat_hexes,
        "squares": model.squares,
    }
    used_shapes = [shape for shape, rows in shapes.items() if rows]
    if len(used_shapes) != 1:
        raise Refused(
            [location.problem("map", "A grid has its rows under one of `hexes`, `flat_hexes` and `squares`.")]
        )
    shape = used_shapes[0]
    if model.first_column_lower and shape != "flat-hexes":
        raise Refused([(location / "first-column-lower").problem("map", "This is only for `flat_hexes`.", at_key=True)])
    rows = {
        line: clean_row
        for line, row in enumerate(shapes[shape])
        if (clean_row := _strip_row_markup(row, model)).strip()
    }
    raise_if_problems(_validate_letters("".join(rows.values()), model, location / "letters"))
    raise_if_problems(_validate_rows(rows, model, location / shape))
    cells = {format_cell_reference(cell.column, cell.row): cell for cell in _iter_cells([*rows.values()], model)}
    name_assignments = [
        CellAssignment(cell, derive_place_id(name), name, location / "names" / cell)
        for cell, name in model.names.items()
    ]
    raise_if_problems(_validate_assignments([*name_assignments, *assignments], cells))
    for assignment in (*name_assignments, *assignments):
        cell = cells[assignment.reference]
        cells[assignment.reference] = replace(cell, place=cell.place and assignment.id, name=assignment.name)
    first_indent, second_indent, *_ = (len(row) - len(row.lstrip()) for row in rows.values())
    is_first_shifted = first_indent > second_indent if shape == "hexes" else model.first_column_lower
    grid = Grid(shape, tuple(cells.values()), shifted=0 if is_first_shifted else 1)
    tiles = _build_tiles(grid, model.diagonals)
    if not 0 < len(tiles) <= MAX_PLACES:
        message = f"This grid has {format_count(len(tiles), 'place')} on land. It may have from 1 to {MAX_PLACES}."
        raise Refused([(location / shape).problem("limit", message, at_key=True)])
    return grid, tiles


def list_adjacent_coordinates(grid: Grid, cell: Cell, diagonals: bool = False) -> list[CellCoordinates]:
    """Return the column and row of each position adjacent to `cell`, in row order, whether or not `grid` has a cell
    there.

    On a square grid, include diagonal positions only if `diagonals` is true.
    """
    offsets = [(0, -1), (-1, 0), (1, 0), (0, 1)]
    if grid.shape == "hexes":
        offsets += [(1 if cell.row % 2 == grid.shifted else -1, row_offset) for row_offset in (-1, 1)]
    elif grid.shape == "flat-hexes":
        offsets += [(column_offset, 1 if cell.column % 2 == grid.shifted else -1) for column_offset in (-1, 1)]
    elif diagonals:
        offsets += [(column_offset, row_offset) for column_offset in (-1, 1) for row_offset in (-1, 1)]
    return sorted(
        ((cell.column + column_offset, cell.row + row_offset) for column_offset, row_offset in offsets),
        key=lambda coordinates: coordinates[::-1],
    )


def _strip_row_markup(row: str, model: GridModel) -> str:
    """Return `row` without its comment and spreadsheet separators. Characters in `model.letters` are never treated as
    either.
    """
    row = row if "#" in model.letters else row.partition("#")[0]
    return "".join(letter for letter in row if letter not in ",;|" or letter in model.letters)


def _split_letters(row: str) -> list[str]:
    return [slugify(letter) for letter in row if not letter.isspace()]


def _validate_letters(grid_text: str, model: GridModel, location: DocumentLocation) -> Iterator[Problem]:
    for letter in model.letters:
        if len(letter) != 1 or letter == GAP_LETTER:
            message = f"A terrain needs one letter or sign of its own, and not {GAP_LETTER} or _, which mean no cell."
            yield (location / letter).problem("map", message, at_key=True)
        elif letter in TERRAIN_BY_LETTER and letter != letter.upper() and {letter, letter.upper()} <= {*grid_text}:
            message = f"The rows have both {letter} and {letter.upper()}, which count as one letter. Choose another."
            yield (location / letter).problem("map", message, at_key=True)


def _iter_cells(rows: Sequence[str], model: GridModel) -> Iterator[Cell]:
    terrains, impassable_terrains = TERRAIN_BY_LETTER | model.letters, {*WATER_TERRAINS, *model.impassable}
    for row, letters in enumerate(map(_split_letters, rows)):
        for column, letter in enumerate(letters):
            if letter != GAP_LETTER:
                terrain = terrains[letter]
                yield Cell(
                    column, row, terrain, None if terrain in impassable_terrains else format_cell_reference(column, row)
                )


def _validate_rows(rows: Mapping[int, str], model: GridModel, location: DocumentLocation) -> Iterator[Problem]:
    widths = [len(_split_letters(row)) for row in rows.values()]
    if len(rows) < 2:
        yield location.problem(
            "map", "A grid needs two rows or more. Put a | after the colon, and each row on its own line."
        )
        return
    if max(len(rows), *widths) > MAX_SIDE_CELLS:
        yield location.problem("limit", f"A grid may have up to {MAX_SIDE_CELLS} rows of {MAX_SIDE_CELLS} letters.")
        return
    terrains = TERRAIN_BY_LETTER | model.letters
    # Alternate rows of a hex map may be one cell shorter.
    expected_widths = [max(widths[parity::2], key=widths.count) for parity in (0, 1)]
    expected_widths = (
        expected_widths
        if model.hexes and abs(expected_widths[0] - expected_widths[1]) == 1
        else [max(widths, key=widths.count)] * 2
    )
    for row_index, (line, row) in enumerate(rows.items()):
        if unknown_letters := [letter for letter in _split_letters(row) if letter not in (*terrains, GAP_LETTER)]:
            choices = ", ".join(f"{letter} {terrain}" for letter, terrain in terrains.items())
            letter = quote_value(unknown_letters[0])
            message = f"{letter} stands for no terrain. Add it under `letters`, or use one of: {choices}."
            yield _create_row_problem(location, line, message)
        elif widths[row_index] != expected_widths[row_index % 2]:
            width_text, expected_width = format_count(widths[row_index], "letter"), expected_widths[row_index % 2]
            width_message = f"Row {row_index + 1} has {width_text}, and others have {expected_width}."
            yield _create_row_problem(location, line, f"{width_message} Write {GAP_LETTER} where there is no cell.")
    for index, terrain in enumerate(model.impassable):
        if terrain not in terrains.values():
            terrain_location = DocumentLocation(location.document, (*location.key_path[:-1], "impassable", index))
            choices = ", ".join(terrains.values())
            yield terrain_location.problem(
                "unknown-name", f"No letter stands for {quote_value(terrain)}. The terrains are: {choices}."
            )


def _create_row_problem(rows_location: DocumentLocation, line_index: int, message: str) -> Problem:
    """Return a problem with `message` at row `line_index`. `rows_location` is a YAML list, or a text block that starts
    below its key.
    """
    problem = (rows_location / line_index).problem("map", message)
    return (
        problem
        if rows_location.document.has_key_path((*rows_location.key_path, line_index))
        else replace(problem, line=problem.line + 1 + line_index, column=1)
    )


def _validate_assignments(assignments: Sequence[CellAssignment], cells: Mapping[str, Cell]) -> Iterator[Problem]:
    first_assignments: dict[str, CellAssignment] = {}
    for assignment in assignments:
        if assignment.reference not in cells:
            cell_range = f"{next(iter(cells), 'a1')} to {next(reversed([*cells]), 'a1')}"
            yield assignment.location.problem(
                "map", f"The grid has no cell {quote_value(assignment.reference)}. It runs from {cell_range}."
            )
        elif (first_assignment := first_assignments.setdefault(assignment.reference, assignment)).id != assignment.id:
            yield assignment.location.problem(
                "map", f"{assignment.reference.upper()} is already {first_assignment.name}."
            )
        elif assignment.id in cells and assignment.id != assignment.reference:
            yield assignment.location.problem(
                "map", f"{assignment.name} is what another cell is called. Choose another name."
            )
        elif error := validate_id(assignment.id):
            yield assignment.location.problem("map", error)


def _build_tiles(grid: Grid, diagonals: bool) -> list[Tile]:
    cells = {(cell.column, cell.row): cell for cell in grid.cells}
    seas = _assign_sea_ids(grid, cells)
    places: dict[str, list[Cell]] = {}
    for cell in grid.cells:
        if cell.place:
            places.setdefault(cell.place, []).append(cell)
    tiles = []
    for place_id, place_cells in places.items():
        adjacent_coordinates = [
            coordinates
            for cell in place_cells
            for coordinates in list_adjacent_coordinates(grid, cell, diagonals)
            if coordinates in cells
        ]
        neighbours = dict.fromkeys(
            neighbour
            for coordinates in adjacent_coordinates
            if (neighbour := cells[coordinates].place) and neighbour != place_id
        )
        coasts = dict.fromkeys(seas[coordinates] for coordinates in adjacent_coordinates if coordinates in seas)
        tiles.append(
            Tile(place_id, place_cells[0].name or place_id.upper(), place_cells[0].terrain, [*neighbours], [*coasts])
        )
    return tiles


def _assign_sea_ids(grid: Grid, cells: Mapping[CellCoordinates, Cell]) -> dict[CellCoordinates, str]:
    """Return the sea id of each water cell among the `cells` of `grid`, by coordinates.

    It is the id of the nearest named cell in the same body of water, or else a generated one.
    """
    water_cells = {coordinates: cell for coordinates, cell in cells.items() if cell.terrain in WATER_TERRAINS}
    seas: dict[CellCoordinates, str] = {}

    def flood_fill(sources: dict[CellCoordinates, str]) -> None:
        seas.update(sources)
        queue = [*sources]
        for coordinates in queue:
            unvisited_neighbours = [
                neighbour
                for neighbour in list_adjacent_coordinates(grid, water_cells[coordinates])
                if neighbour in water_cells and neighbour not in seas
            ]
            seas.update(dict.fromkeys(unvisited_neighbours, seas[coordinates]))
            queue += unvisited_neighbours

    flood_fill({coordinates: derive_place_id(cell.name) for coordinates, cell in water_cells.items() if cell.name})
    for coordinates, cell in water_cells.items():
        if coordinates not in seas:
            flood_fill({coordinates: f"{cell.terrain}-at-{format_cell_reference(*coordinates)}"})
    return seas


def iter_cell_assignments(table: Mapping[str, Any], location: DocumentLocation) -> Iterator[CellAssignment]:
    """Yield an assignment for each cell that a raw place entry in `table` selects with `at: c2` or `at: [c2, c3]`.
    `location` is that of `table` in its document.
    """
    for place_id, entry in table.items():
        raw_cells = entry.get("at") if isinstance(entry, dict) else None
        for cell in raw_cells.split(",") if isinstance(raw_cells, str) else raw_cells or ():
            yield CellAssignment(
                slugify(str(cell)),
                place_id,
                str(entry.get("name") or format_title(place_id)),
                location / place_id / "at",
            )
