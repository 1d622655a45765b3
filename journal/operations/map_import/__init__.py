"""Map import: convert a GeoJSON or Tiled file to a map editor draft, and save it as the campaign's map."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.kernel.replay import Replay
from journal.errors import Trouble
from journal.loader import open_sound
from journal.operations.map_draft import DraftPlace, MapDraft, build_map_draft
from journal.operations.map_editor import has_campaign_started, require_map_plan, save_map
from journal.operations.map_import.formats import MAX_IMPORT_BYTES, parse_map_source
from journal.operations.map_import.model import ImportedMap, MergeLevel
from journal.operations.map_import.starting_places import assign_starting_places, build_neighbour_lists


@dataclass(frozen=True)
class MapImportResult:
    """The result of `import_map`."""

    file: str
    """The path of the saved map file, relative to the campaign directory."""
    place_count: int
    link_count: int
    starting_places: Mapping[str, list[str]]
    """The names of each player's starting places, by player id."""
    notes: list[str]
    """Sentences about what the import assumed or omitted."""


def convert_map_file(campaign_directory: Path, files: Mapping[str, bytes]) -> ImportedMap:
    """Return the draft, with starting places, and the import notes of the GeoJSON or Tiled map in `files`. Nothing is
    written.

    `files` has the contents, by file name, of one map and of any Tiled tilesets that it uses. Raise `Trouble` if it has
    no map or several, if the map is unreadable or too large, or if `campaign_directory` is in play or does not support
    custom maps. Raise `Refused` if the campaign is invalid.
    """
    map_names = [name for name in files if Path(name).suffix.lower() not in (".tsx", ".tsj")] or [*files]
    if not map_names:
        raise Trouble("Choose a map file.")
    name = next((name for name in map_names if Path(name).suffix.lower() in (".tmx", ".tmj")), None)
    if not name and len(map_names) > 1 and all(Path(name).suffix.lower().endswith("json") for name in map_names):
        raise Trouble("Choose one map at a time. Only a Tiled map's tilesets can come with it.")
    name = name or map_names[0]
    replay = open_sound(campaign_directory).replay
    return _convert_source(replay, name, files[name], lambda source: files.get(Path(source).name), None)


def import_map(campaign_directory: Path, file: Path, merge_by: MergeLevel | None = None) -> MapImportResult:
    """Save the GeoJSON or Tiled map in `file` as the map of `campaign_directory`, assign starting places, and return a
    summary of the import.

    `merge_by` selects whether Azgaar's cells are merged by "province" or by "state". The previous map is copied to
    `private/old-maps/`. Raise `Trouble`, and write nothing, if the map is unreadable, too large or unplayable, if the
    rule set does not support custom maps, or if play has begun. Raise `Refused` if the campaign is invalid.
    """

    def read_tileset(source: str) -> bytes | None:
        path = file.parent / source
        return _read_limited_bytes(path) if path.is_file() else None

    replay = open_sound(campaign_directory).replay
    imported_map = _convert_source(replay, file.name, _read_limited_bytes(file), read_tileset, merge_by)
    draft = imported_map.draft
    saved_file, neighbours = save_map(campaign_directory, draft), build_neighbour_lists(draft)
    names = {place.key: place.name or place.key.upper() for place in draft.places}
    notes = [*imported_map.notes]
    if open_sound(campaign_directory).replay.problems:
        notes.append("Some orders that are in for this turn do not fit this map. `fasti check` lists them.")
    return MapImportResult(
        saved_file,
        len(neighbours),
        sum(map(len, neighbours.values())) // 2,
        {player: [names[key] for key in keys] for player, keys in draft.starts.items()},
        notes,
    )


def _read_limited_bytes(path: Path) -> bytes:
    """Return the content of `path`, truncated to one byte more than `MAX_IMPORT_BYTES`.

    Raise `Trouble` if the file cannot be read.
    """
    try:
        with path.open("rb") as stream:
            return stream.read(MAX_IMPORT_BYTES + 1)
    except OSError as error:
        raise Trouble(f"{path.name} cannot be read: {error.strerror}.") from None


def _convert_source(
    replay: Replay[Any, Any],
    file_name: str,
    content: bytes,
    read_tileset: Callable[[str], bytes | None],
    merge_by: MergeLevel | None,
) -> ImportedMap:
    plan = require_map_plan(replay)
    if has_campaign_started(replay):
        raise Trouble(
            "Play has begun, so a new map would change turns that are already played. "
            "Change this map in the desk's map editor, or import the file into a new campaign."
        )
    imported_map = parse_map_source(file_name, content, plan, read_tileset, merge_by)
    draft: MapDraft = imported_map.draft
    if plan.start:
        previous_draft = build_map_draft(replay, plan)
        previous_starts = previous_draft.starts.values() if previous_draft and plan.start.allows_any_places else ()
        place_count = max(1, min(map(len, previous_starts), default=1))
        draft = assign_starting_places(draft, [*replay.campaign.players], place_count)
    if plan.required_details:
        neighbours = build_neighbour_lists(draft)
        key = max(neighbours, key=lambda key: len(neighbours[key]))
        if not (place := next((place for place in draft.places if place.key == key), None)):
            draft.places.append(place := DraftPlace(key=key, cells=[key]))
        place.details |= plan.required_details
        details_text = ", ".join(f"{name}: {value}" for name, value in plan.required_details.items())
        imported_map.notes.append(f"{place.name or key.upper()} has {details_text}, which the rules need somewhere.")
    for place in draft.places:
        place.table = plan.tables[0].key
    return replace(imported_map, draft=draft)
