"""Derivation of terrain names from the metadata of Tiled tilesets."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from journal.operations.map_import.model import normalize_name
from journal.operations.map_serialization import make_place_id

_KEYWORDS_BY_TERRAIN = {  # In order of precedence: "grass hills" are hills.
    "city": "city cities town village castle settlement",
    "mountains": "mountain peak volcano",
    "swamp": "swamp marsh bog fen wetland",
    "forest": "forest wood woodland tree jungle",
    "hills": "hill highland",
    "sea": "sea water ocean lake",
    "desert": "desert sand dune",
    "plain": "plain grass grassland meadow field farmland land clear",
}


def match_standard_terrain(label: str) -> str:
    """Return the standard terrain that a word of `label` names, or "" if there is none."""
    words = {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", label)}
    words |= {word.removesuffix("s") for word in words}
    return next((terrain for terrain, keywords in _KEYWORDS_BY_TERRAIN.items() if words & {*keywords.split()}), "")


def iter_tile_terrains(tileset: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """Yield the local id and terrain of each labelled tile in `tileset`. Later pairs take precedence."""
    for wang_set in tileset.get("wangsets", ()):
        for wang_tile in wang_set.get("wangtiles", ()):
            if (color_number := _find_most_frequent_index(wang_tile["wangid"], "0")) is not None:
                yield (
                    int(wang_tile["tileid"]),
                    _convert_label_to_terrain(wang_set["colors"][color_number - 1].get("name")),
                )
    for tile in tileset.get("tiles", ()):
        properties = {entry["name"].lower(): entry.get("value") for entry in tile.get("properties", ())}
        labels = [properties.get("terrain"), tile.get("type"), tile.get("class")]
        labels += [properties.get(key) for key in ("type", "kind", "biome", "name")]
        if (terrain_index := _find_most_frequent_index(tile.get("terrain", ()), "-1")) is not None:  # Before Tiled 1.5.
            labels.append(tileset["terrains"][terrain_index].get("name"))
        labels.append(match_standard_terrain(PurePosixPath(tile.get("image", "")).stem))
        if terrain := next(filter(None, map(_convert_label_to_terrain, labels)), ""):
            yield int(tile["id"]), terrain


def _convert_label_to_terrain(label: object) -> str:
    name = normalize_name(label)
    return match_standard_terrain(name) or make_place_id(name)


def _find_most_frequent_index(indexes: str | list[int], unset_value: str) -> int | None:
    values = indexes.split(",") if isinstance(indexes, str) else map(str, indexes)
    counts = Counter(int(value) for value in values if value.isdecimal() and value != unset_value)
    return max(counts, key=counts.__getitem__, default=None)
