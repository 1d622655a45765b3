"""The map editor's data model, and the conversion of a campaign's custom map to it."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from engine.kernel.grids import GAP_LETTER, MAX_SIDE_CELLS, TERRAIN_BY_LETTER, derive_place_id, format_cell_reference
from engine.kernel.map_geometry_models import CoordinatePair
from engine.kernel.map_history import parse_map_history, select_map_version
from engine.kernel.map_plans import MapPlan, RawMapping, coerce_to_list
from engine.kernel.pictures import Board, Grid, Point
from engine.kernel.replay import Replay, create_start_position
from engine.kernel.text import format_title, slugify

GRID_SHAPES = ("hexes", "flat-hexes", "squares")
BoundedText = Annotated[str, Field(max_length=2000)]


class DraftPlace(BaseModel):
    key: BoundedText
    """The place's id in the saved map, if it has one. Joins and starts refer to this key even after a rename."""
    name: BoundedText = ""
    table: BoundedText = ""
    at: CoordinatePair | None = None
    outline: list[CoordinatePair] = Field(default_factory=list, max_length=1000)
    cells: list[BoundedText] = Field(default_factory=list, max_length=MAX_SIDE_CELLS**2)
    group: BoundedText = ""
    """The name of the place's group, if any."""
    group_table: BoundedText = ""
    """The key of the group's table, if it is not the default table."""
    details: dict[BoundedText, BoundedText] = Field(default_factory=dict)
    """The detail values, by the detail's key in the place's table, or by `group.KEY` for a detail of its group."""


class MapDraft(BaseModel):
    """A map as the map editor represents it.

    `ground` is the kind of background or grid. `picture` and `pixels` are the background image's file name and size.
    `rows`, `letters` and `shifted` define a grid's terrain. `starts` has the keys of each player's starting places.
    """

    ground: Literal["earth", "picture", "plain", "hexes", "flat-hexes", "squares"]
    fresh: bool = True
    """Whether the draft replaces the saved map entirely."""
    is_chart: bool = False
    """Whether a plain ground is bare paper, with no invented land."""
    picture: BoundedText = ""
    pixels: tuple[int, int] | None = None
    rows: list[Annotated[list[BoundedText], Field(max_length=MAX_SIDE_CELLS)]] = Field(
        default=[], max_length=MAX_SIDE_CELLS
    )
    letters: dict[BoundedText, BoundedText] = Field(default=TERRAIN_BY_LETTER)
    shifted: int = 1
    places: list[DraftPlace] = Field(default_factory=list, max_length=2000)
    """The places. On a grid, only the cells that have data besides their terrain are listed."""
    joins: list[tuple[BoundedText, BoundedText, BoundedText]] = Field(default_factory=list, max_length=20_000)
    """The connections, each as two place keys and the key of the connection type."""
    starts: dict[BoundedText, list[BoundedText]] = Field(default_factory=dict)


def get_saved_map(replay: Replay[Any, Any]) -> RawMapping:
    """Return the raw custom map of `replay`, from its map file or from campaign.yaml, or an empty dict if the built-in
    map is in use.
    """
    document = select_map_version(replay.record.map)
    data = document.data if document else replay.record.campaign.data.get("map")
    return data if isinstance(data, dict) else {}


def get_initial_board(replay: Replay[Any, Any]) -> Board:
    """Return the board of the latest map of `replay`, as it is drawn before any turn is played."""
    has_history = bool(parse_map_history(replay.record.map))
    position = create_start_position(replay.rules, replay.record, None) if has_history else replay.start
    return replay.rules.scene(position, ()).board


def get_place_entries(map_data: RawMapping, plan: MapPlan) -> dict[str, tuple[str, RawMapping]]:
    """Return the table key and the entry of each place in `map_data`, by place id. `plan` lists the tables that contain
    places.
    """
    return {
        id: (table.key, entry or {}) for table in plan.tables for id, entry in (map_data.get(table.key) or {}).items()
    }


def get_detail_text(entry: Any, key: str) -> str:
    for segment in key.split("."):
        entry = entry.get(slugify(segment)) if isinstance(entry, dict) else None
    return ", ".join(map(str, entry)) if isinstance(entry, list) else str(entry or "")


def build_map_draft(replay: Replay[Any, Any], plan: MapPlan) -> MapDraft | None:
    """Return the draft of the custom map of `replay`, whose structure `plan` describes, or None if it has no custom
    map.
    """
    if not (map_data := get_saved_map(replay)):
        return None
    board, entries = get_initial_board(replay), get_place_entries(map_data, plan)
    draft = (
        _build_grid_draft(board.drawing.grid, map_data) if board.drawing.grid else _build_freeform_draft(board, entries)
    )
    draft.joins = [*{frozenset(join[:2]) | {(join[2],)}: join for join in iter_joins(map_data, plan)}.values()]
    players = replay.record.campaign.data["players"]
    if plan.start and isinstance(players, dict):
        place_ids = {place.id for place in board.places if not getattr(place, "area", None)}
        starting_places = {
            id: plan.start.read_places(entry) for id, entry in players.items() if isinstance(entry, dict)
        }
        draft.starts = {
            id: [slugify(place_name) for place_name in place_names if slugify(place_name) in place_ids]
            for id, place_names in starting_places.items()
        }
    for place in draft.places:
        place.table, entry = entries.get(place.key, (plan.tables[0].key, {}))
        [table] = (table for table in plan.tables if table.key == place.table)
        place.details = {detail.key: get_detail_text(entry, detail.key) for detail in table.details}
    _add_groups(draft, map_data, plan)
    return draft


def iter_joins(map_data: RawMapping, plan: MapPlan) -> Iterator[tuple[str, str, str]]:
    for kind in plan.joins:
        if kind in plan.pairs:
            yield from (
                (slugify(first_place), slugify(second_place), kind)
                for first_place, second_place in map_data.get(kind) or ()
            )
        else:
            neighbours_by_place = {
                id: coerce_to_list(entry.get(kind)) for id, (_, entry) in get_place_entries(map_data, plan).items()
            }
            yield from (
                (id, slugify(neighbour), kind)
                for id, neighbours in neighbours_by_place.items()
                for neighbour in neighbours
            )


def _add_groups(draft: MapDraft, map_data: RawMapping, plan: MapPlan) -> None:
    for table in plan.groups:
        for id, group in (map_data.get(table.key) or {}).items():
            members = {slugify(member) for member in coerce_to_list((group or {}).get(plan.tables[0].key))}
            for place in (place for place in draft.places if place.key in members and not place.group):
                place.group, place.group_table = group.get("name") or format_title(id), table.key
                place.details |= {f"group.{detail.key}": get_detail_text(group, detail.key) for detail in table.details}


def compute_place_points(board: Board) -> dict[str, Point]:
    """Return the editor coordinates of each place on `board`, computing those that the map omits."""
    from journal.maps.cache import load_base_map
    from journal.maps.layout.positions import collect_points, fill_missing_positions

    if not len(collect_points(board)):
        return load_base_map(board).points
    completed_board = fill_missing_positions(board)
    return {area.id: area.anchors[0] for area in completed_board.areas} | {
        town.id: town.at for town in completed_board.towns if town.at and not town.area
    }


def _build_freeform_draft(board: Board, entries: dict[str, tuple[str, RawMapping]]) -> MapDraft:
    from journal.maps.cache import load_base_map

    backdrop, picture = load_base_map(board).backdrop, board.drawing.picture
    draft = MapDraft(ground=backdrop if backdrop in ("earth", "picture") else "plain", fresh=False)
    draft.is_chart = backdrop == "chart"
    if picture and backdrop == "picture":
        from journal.maps.background_image import load_background_image

        draft.picture, draft.pixels = picture.file, load_background_image(picture).original_size
    points, outlines = compute_place_points(board), {area.id: [*area.outline] for area in board.areas}
    for place in board.places:
        if place.id in entries and place.id in points:
            point, outline = points[place.id], outlines.get(place.id, [])
            draft.places.append(DraftPlace(key=place.id, name=place.name, at=point, outline=outline))
    return draft


def _build_grid_draft(grid: Grid, map_data: RawMapping) -> MapDraft:
    letters = TERRAIN_BY_LETTER | {
        letter: slugify(terrain) for letter, terrain in (map_data["grid"].get("letters") or {}).items()
    }
    letters_by_terrain = {terrain: letter for letter, terrain in letters.items()}
    rows = [[GAP_LETTER] * (1 + max(cell.column for cell in grid.cells)) for _ in range(1 + grid.cells[-1].row)]
    places: dict[str, DraftPlace] = {}
    for cell in grid.cells:
        rows[cell.row][cell.column] = letters_by_terrain[cell.terrain]
        if key := cell.place or derive_place_id(cell.name):
            places.setdefault(key, DraftPlace(key=key, name=cell.name)).cells.append(
                format_cell_reference(cell.column, cell.row)
            )
    draft_places = [*places.values()]
    return MapDraft(
        ground=grid.shape, fresh=False, rows=rows, letters=letters, shifted=grid.shifted, places=draft_places
    )
