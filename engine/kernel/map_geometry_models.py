"""Models for the geometry in a map file: the coordinates of its places, and its background.

A rule set's model of the whole file extends `MapFile`, and its model of a place extends `PlaceGeometry`:

    class City(PlaceGeometry):
        roads: CommaList[Id] = Field(default_factory=create_empty_list)

    class MapModel(MapFile):
        cities: dict[Id, City]

    model, drawing = parse_map_file(document, MapModel, ["cities"], lambda tile: {"roads": tile.neighbours})
    Board(towns=tuple(city.to_town(id) for id, city in model.cities.items()), links=..., drawing=drawing)

A grid is expanded into ordinary place entries before validation, so rule sets need no grid support.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from engine.kernel.documents import Document, DocumentLocation, normalize_raw_value
from engine.kernel.forms import CaseInsensitive, FileModel, create_empty_list, parse_model
from engine.kernel.grids import GridModel, Tile, iter_cell_assignments, parse_grid
from engine.kernel.name_registry import NameRegistry
from engine.kernel.pictures import Area, DistanceUnit, Drawing, Grid, Ground, Picture, Point, Town
from engine.kernel.problems import Problem, Refused, raise_if_problems
from engine.kernel.text import format_suggestion, format_title, slugify
from engine.kernel.typed_names import apply_typed_names

_UNIT_ALIASES = {"km": "kilometres", "kilometers": "kilometres", "mi": "miles", "stades": "stadia", "no": "none"}
_AXIS_NAMES = (("x", "y"), ("lon", "lat"), ("lng", "lat"), ("long", "lat"), ("longitude", "latitude"))
_ANGLE_REGEX = r"""(\d{1,3}(?:\.\d+)?(?:[°′'’ ]+\d\d?(?:\.\d+)?){0,2})[°′″'"’” ]*([NSEW])"""
_COMPASS_COORDINATES_PATTERN = re.compile(f"{_ANGLE_REGEX}[, ]*{_ANGLE_REGEX}", re.IGNORECASE)


def _parse_point(value: Any) -> Any:
    """Return `value` as a coordinate pair if it is a point without brackets, with named axes, or with compass letters
    (`35.1°N 137.1°E`). Return any other value unchanged.
    """
    if isinstance(value, dict):
        return next(((value[x], value[y]) for x, y in _AXIS_NAMES if value.keys() == {x, y}), value)
    parts = value if isinstance(value, list) else [value]
    if not all(isinstance(part, str) for part in parts):
        return value
    text = ", ".join(parts)
    if compass_match := _COMPASS_COORDINATES_PATTERN.fullmatch(text):
        angles = {
            direction.upper(): _parse_degrees(angle)
            for angle, direction in (compass_match.group(1, 2), compass_match.group(3, 4))
        }
        if len(angles.keys() & {"E", "W"}) == len(angles.keys() & {"N", "S"}) == 1:
            return angles.get("E", 0) - angles.get("W", 0), angles.get("N", 0) - angles.get("S", 0)
    numbers = text.strip("()").replace(",", " ").split()
    return numbers if len(numbers) == 2 else value


def _parse_degrees(angle: str) -> float:
    return sum(float(part) / math.pow(60, index) for index, part in enumerate(re.findall(r"\d+(?:\.\d+)?", angle)))


def _normalize_unit(value: Any) -> Any:
    return _UNIT_ALIASES.get(slugify(value), slugify(value)) if isinstance(value, str) else value


Coordinate = Annotated[float, Field(ge=-1_000_000, le=1_000_000)]
CoordinatePair = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_parse_point)]


class PlaceGeometry(FileModel):
    """A place, or a sea, and where it is."""

    name: str | None = None
    """The name to print."""
    at: CoordinatePair | None = None
    """Where it is: [longitude, latitude], a picture's pixels, or a grid's cell."""
    x: Coordinate | None = None
    """With `y`, where it is in an invented world or on a picture: the distance from the left."""
    y: Coordinate | None = None
    """The distance from the top."""
    anchors: list[CoordinatePair] = Field(default_factory=create_empty_list, max_length=200)
    """Points spread over it. It is drawn as the land nearest to them."""
    outline: list[CoordinatePair] = Field(default_factory=create_empty_list, max_length=1000)
    """Its corners in order, to draw it exactly."""

    @model_validator(mode="after")
    def _validate_coordinates(self) -> Self:
        if (self.x is None) != (self.y is None):
            raise ValueError("`x` and `y` go together. Give both.")
        if self.at and self.x is not None:
            raise ValueError("Give `at`, or `x` and `y`, but not both.")
        if 0 < len(set(self.outline)) < 3:
            raise ValueError("An `outline` needs three corners or more.")
        return self

    @property
    def points(self) -> tuple[Point, ...]:
        """All the points declared for this place, or the mean of its outline's corners if there are none."""
        main_point = self.at if self.x is None or self.y is None else (self.x, self.y)
        if main_point or self.anchors or not self.outline:
            return (*([main_point] if main_point else []), *self.anchors)
        xs, ys = zip(*self.outline, strict=True)
        wrapped_xs = [x % 360 for x in xs]
        crosses_antimeridian = max(wrapped_xs) - min(wrapped_xs) < 180 < max(xs) - min(xs)
        if crosses_antimeridian and max(map(abs, xs)) > 135 and all(_is_on_earth(*corner) for corner in self.outline):
            return (((sum(wrapped_xs) / len(xs) + 180) % 360 - 180, sum(ys) / len(ys)),)
        return ((sum(xs) / len(xs), sum(ys) / len(ys)),)

    @property
    def point(self) -> Point | None:
        return next(iter(self.points), None)

    def to_area(self, place_id: str, borders: Iterable[str] = (), seas: Iterable[str] = (), terrain: str = "") -> Area:
        return Area(
            place_id,
            self.name or format_title(place_id),
            self.points,
            tuple(borders),
            tuple(seas),
            tuple(self.outline),
            terrain,
        )

    def to_town(self, place_id: str, *, capital: bool = False, terrain: str = "") -> Town:
        return Town(place_id, self.name or format_title(place_id), self.point, capital=capital, terrain=terrain)


class MapFile(FileModel):
    """The keys that every map's file may have."""

    drawing: CaseInsensitive[Literal["earth", "plain", "chart"]] | None = None
    """Whether points are longitudes and latitudes, or plain x and y on invented land, or on a bare chart."""
    picture: str | None = None
    """A scan or drawing, beside this file, to be the background. Points are then its pixels."""
    grid: GridModel | None = None
    """Hexes or squares. Each cell of land is a place, and borders the cells round it."""
    scale: Annotated[DistanceUnit, BeforeValidator(_normalize_unit)] | None = None
    """The unit of the scale bar, on the earth."""
    off_map: list[CoordinatePair] = Field(default_factory=create_empty_list, max_length=2000)
    """Anchors of land that is outside the game."""


type TileEntryBuilder = Callable[[Tile], Mapping[str, object]]


class _GridOnlyModel(FileModel):
    grid: GridModel


def parse_map_file[M: MapFile](
    document: Document,
    model: type[M],
    table_keys: Sequence[str],
    build_entry: TileEntryBuilder,
    names: NameRegistry | None = None,
    *,
    ancient: bool = False,
) -> tuple[M, Drawing]:
    """Validate `document` against `model`, and return the instance and its `Drawing`. Raise `Refused` if it is invalid.

    `table_keys` are the keys that hold places. A grid's places go under the first, unless another lists them.
    `build_entry` returns the keys that a grid generates for a place: explicit values take precedence, and explicit
    lists are extended. `names` resolves references during validation. `ancient` is passed to the `Drawing`.
    """
    grid = None
    if isinstance(document.data, dict) and document.data.get("grid") and not document.problems:
        document, grid = _expand_grid(document, table_keys, build_entry)
    map_model = parse_model(document, model, names)
    apply_typed_names(map_model, document.mark)
    picture = Picture(map_model.picture, document.picture) if map_model.picture else None
    return map_model, Drawing(
        _infer_ground(map_model, document.get_location()),
        picture,
        grid,
        map_model.scale,
        ancient,
        supposed=not map_model.drawing,
    )


def _expand_grid(document: Document, table_keys: Sequence[str], build_entry: TileEntryBuilder) -> tuple[Document, Grid]:
    """Return `document` with an entry for each place of its grid, and the grid.

    `table_keys` and `build_entry` are as in `parse_map_file`. Raise `Refused` if the grid is invalid or a place under
    the first key is not on it.
    """
    model = parse_model(replace(document, data={"grid": document.data["grid"]}), _GridOnlyModel).grid
    raw_tables = {
        key: table for key in map(slugify, table_keys) if isinstance(table := document.data.get(key) or {}, dict)
    }
    assignments = [
        assignment
        for key, table in raw_tables.items()
        for assignment in iter_cell_assignments(table, document.get_location(key))
    ]
    grid, tiles = parse_grid(model, document.get_location("grid"), assignments)
    if len(raw_tables) < len(table_keys):  # A value is not a mapping, which model validation reports.
        return document, grid
    first_key, tile_ids = slugify(table_keys[0]), [tile.id for tile in tiles]
    raise_if_problems(
        _create_off_grid_problem(place_id, tile_ids, document.get_location(first_key, place_id))
        for place_id in raw_tables[first_key]
        if place_id not in tile_ids
    )
    expanded_tables = {key: {} if key == first_key else dict(table) for key, table in raw_tables.items()}
    for tile in tiles:
        key = next((key for key, table in raw_tables.items() if tile.id in table), first_key)
        expanded_tables[key][tile.id] = _merge_place_entry(
            raw_tables[key].get(tile.id), normalize_raw_value({"name": tile.name, **build_entry(tile)})
        )
    display_names = {
        place_id: place["name"]
        for table in expanded_tables.values()
        for place_id, place in table.items()
        if _has_custom_name(place_id, place)
    }
    cells = tuple(replace(cell, name=display_names.get(cell.place or "", cell.name)) for cell in grid.cells)
    return replace(document, data=document.data | expanded_tables), replace(grid, cells=cells)


def _has_custom_name(place_id: str, place: Any) -> bool:
    return isinstance(place, dict) and isinstance(place.get("name"), str) and place["name"] != place_id.upper()


def _create_off_grid_problem(place_id: str, tile_ids: Sequence[str], location: DocumentLocation) -> Problem:
    hint = format_suggestion(place_id, tile_ids) or " Give it a cell of land, like `at: c2`."
    return location.problem("map", f"{format_title(place_id)} is not on the grid's land.{hint}", at_key=True)


def _merge_place_entry(explicit_entry: Any, generated_entry: dict[str, Any]) -> Any:
    if explicit_entry and not isinstance(explicit_entry, dict):
        return explicit_entry
    merged_entry = generated_entry | {
        key: value for key, value in (explicit_entry or {}).items() if value is not None and key != "at"
    }
    for key, items in generated_entry.items():
        explicit_items = merged_entry[key].split(",") if isinstance(merged_entry[key], str) else merged_entry[key]
        if isinstance(items, list) and isinstance(explicit_items, list):
            merged_entry[key] = [
                *explicit_items,
                *(
                    item
                    for item in items
                    if item not in [slugify(str(explicit_item)) for explicit_item in explicit_items]
                ),
            ]
    return merged_entry


def _iter_place_geometries(value: Any, location: DocumentLocation) -> Iterator[tuple[PlaceGeometry, DocumentLocation]]:
    """Yield each `PlaceGeometry` in the model or dict `value`, recursively, with its document location. `location` is
    that of `value`.
    """
    if isinstance(value, PlaceGeometry):
        yield value, location
    for key, child in vars(value).items() if isinstance(value, FileModel) else value.items():
        if isinstance(child, FileModel | dict):
            yield from _iter_place_geometries(child, location / key)


def _infer_ground(map_model: MapFile, location: DocumentLocation) -> Ground:
    """Return the kind of background for `map_model`. Raise `Refused`, with a problem under `location`, if its keys or
    coordinates are inconsistent.
    """
    if map_model.grid and map_model.picture:
        raise Refused(
            [(location / "picture").problem("map", "A map has a `picture` or a `grid`, but not both. Keep one.")]
        )
    if map_model.grid or map_model.picture:
        return "grid" if map_model.grid else "picture"
    places = [*_iter_place_geometries(map_model, location)]
    if map_model.drawing in ("plain", "chart") or (
        not map_model.drawing and any(place.x is not None for place, _ in places)
    ):
        return map_model.drawing or "plain"
    points = [(point, place_location) for place, place_location in places for point in (*place.points, *place.outline)]
    invalid_points = [(point, place_location) for point, place_location in points if not _is_on_earth(*point)]
    if not invalid_points:
        return "earth"
    # Fractional coordinates suggest degrees, so an out-of-range point is more likely a typo than an invented world.
    has_fractions = any(not number.is_integer() for point, _ in points for number in point)
    is_valid_if_swapped = all(_is_on_earth(y, x) for (x, y), _ in points)
    if map_model.drawing == "earth" or (
        has_fractions and (is_valid_if_swapped or 2 * len(invalid_points) < len(points))
    ):
        (x, y), place_location = invalid_points[0]
        cause = "The longitude comes first." if _is_on_earth(y, x) else "Longitudes run to 180, and latitudes to 90."
        message = f"[{x:g}, {y:g}] is not on the earth. {cause} For an invented world, write `drawing: plain`."
        raise Refused([place_location.problem("schema", message)])
    return "plain"


def _is_on_earth(longitude: float, latitude: float) -> bool:
    return abs(longitude) <= 180 and abs(latitude) <= 90
