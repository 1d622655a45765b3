"""Loading of a board's base map, from the package or from the user's cache directory."""

import json
from functools import lru_cache
from pathlib import Path

from engine.kernel.pictures import Board
from journal.maps.base_map import DATA_DIRECTORY, BaseMap, Border, Label, LayoutWarning, RealmLabelSlot, Slot
from journal.maps.cache_store import compute_cache_key, compute_picture_key, get_or_create_entry

BUNDLED_BASE_MAP_DIRECTORY = DATA_DIRECTORY / "base_maps"


def get_bundled_base_map_path(board: Board) -> Path:
    """Return the path that the base map of `board` has if it is bundled with the package."""
    picture = board.drawing.picture
    key = compute_cache_key(repr(board).encode(), compute_picture_key(picture).encode() if picture else b"")
    return BUNDLED_BASE_MAP_DIRECTORY / f"{key}.json"


@lru_cache(maxsize=8)
def load_base_map(board: Board) -> BaseMap:
    """Return the base map of `board`: the bundled one, or else the one in the disk cache, which is computed and stored
    on a miss.
    """
    file = get_bundled_base_map_path(board)
    return _parse_base_map(
        file.read_bytes() if file.exists() else get_or_create_entry(file.name, lambda: build_base_map_json(board))
    )


def build_base_map_json(board: Board) -> bytes:
    from journal.maps.layout import build_base_map  # Imported lazily: a cached base map does not need shapely.

    return json.dumps(vars(build_base_map(board)), separators=(",", ":")).encode() + b"\n"


def _parse_base_map(json_bytes: bytes) -> BaseMap:
    data = json.loads(json_bytes)
    for key, row_type in (("borders", Border), ("labels", Label), ("doubts", LayoutWarning)):
        data[key] = [row_type(*row) for row in data[key]]
    for key in ("points", "towns"):
        data[key] = {place: tuple(point) for place, point in data[key].items()}
    data["slots"] = {place: [Slot(*row) for row in rows] for place, rows in data["slots"].items()}
    data["banners"] = {place: [RealmLabelSlot(*row) for row in rows] for place, rows in data["banners"].items()}
    return BaseMap(**data)
