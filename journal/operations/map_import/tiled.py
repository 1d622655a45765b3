"""Conversion of a Tiled map, in the structure of its JSON format, to a grid draft."""

import base64
import math
import string
import struct
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from compression import zstd
from typing import Any
from xml.etree import ElementTree

from engine.kernel.grids import (
    GAP_LETTER,
    MAX_SIDE_CELLS,
    TERRAIN_BY_LETTER,
    WATER_TERRAINS,
    CellCoordinates,
    format_cell_reference,
)
from engine.kernel.pictures import GridShape
from journal.errors import Trouble
from journal.operations.map_draft import DraftPlace, MapDraft
from journal.operations.map_import.model import ImportedMap, normalize_name, validate_place_count
from journal.operations.map_import.tiled_terrain import iter_tile_terrains, match_standard_terrain
from journal.operations.map_import.tiled_xml import parse_tiled_document

_TILE_ID_MASK = 0x0FFF_FFFF  # The four highest bits of a global tile id are its flip and rotation flags.
_MAX_STORED_TILES = 1_000_000
_SPARE_LETTERS = [letter for letter in string.ascii_lowercase if letter not in TERRAIN_BY_LETTER]
type TiledData = dict[str, Any]


def convert_tiled_map(tiled_map: TiledData, read_tileset: Callable[[str], bytes | None]) -> ImportedMap:
    """Return a grid draft of `tiled_map`, with notes on the conversion. `read_tileset` returns an external tileset's
    content, or None if it is absent.

    Raise `Trouble` if the orientation is unsupported, the visible layers have no tiles, or the map is too large, and
    `ValueError` if a layer's data is malformed.
    """
    shape, notes = _get_grid_shape(tiled_map), list[str]()
    layers = [*_iter_visible_layers(tiled_map)]
    terrains = _compute_cell_terrains(layers, _load_tile_terrains(tiled_map, read_tileset, notes))
    if not terrains:
        raise Trouble("This Tiled map has no tiles in its visible layers. Paint the land, and save it again.")
    (left, right), (top, bottom) = ((min(values), max(values)) for values in zip(*terrains, strict=True))
    _validate_grid_size(right - left + 1, bottom - top + 1)
    letters = _assign_letters(Counter(terrains.values()), notes)
    letters_by_terrain = {terrain: letter for letter, terrain in letters.items()}
    rows = [
        [
            letters_by_terrain.get(terrains[column, row], ".") if (column, row) in terrains else GAP_LETTER
            for column in range(left, right + 1)
        ]
        for row in range(top, max(bottom, top + 1) + 1)  # A grid needs two rows.
    ]
    shifted_parity = int(tiled_map.get("staggerindex", "odd") == "odd")
    places: dict[str, DraftPlace] = {}
    for (column, row), name in _find_cell_names(tiled_map, layers, shape, shifted_parity).items():
        if (column, row) in terrains:
            reference = format_cell_reference(column - left, row - top)
            is_water = terrains[column, row] in WATER_TERRAINS
            places.setdefault(f"{is_water}{name}", DraftPlace(key=reference, name=name)).cells.append(reference)
    land_cell_count = sum(terrain not in WATER_TERRAINS for terrain in terrains.values())
    validate_place_count(land_cell_count, "Each cell of land is a place: crop the map, or give tiles the class `sea`.")
    shifted = 1 if shape == "squares" else (shifted_parity - (top if shape == "hexes" else left)) % 2
    draft = MapDraft(ground=shape, rows=rows, letters=letters, shifted=shifted, places=[*places.values()])
    return ImportedMap(draft, notes)


def _get_grid_shape(tiled_map: TiledData) -> GridShape:
    if tiled_map["orientation"] == "orthogonal":
        return "squares"
    if tiled_map["orientation"] == "hexagonal":
        return "flat-hexes" if tiled_map.get("staggeraxis") == "x" else "hexes"
    orientation = "staggered isometric" if tiled_map["orientation"] == "staggered" else tiled_map["orientation"]
    raise Trouble(
        f"This Tiled map is {normalize_name(orientation)}, which Fasti does not import. "
        "In Map Properties, set Orientation to Orthogonal or Hexagonal, and save it again."
    )


def _validate_grid_size(column_count: int, row_count: int) -> None:
    if max(column_count, row_count) > MAX_SIDE_CELLS:
        raise Trouble(
            f"This Tiled map is {column_count:,} by {row_count:,} tiles, and the limit is {MAX_SIDE_CELLS} by "
            f"{MAX_SIDE_CELLS}. Crop it with Map > Resize Map."
        )


def _iter_visible_layers(parent: TiledData) -> Iterator[TiledData]:
    for layer in parent.get("layers", ()):
        if layer.get("visible") not in (False, "0"):
            yield from _iter_visible_layers(layer) if layer["type"] == "group" else [layer]


def _load_tile_terrains(
    tiled_map: TiledData, read_tileset: Callable[[str], bytes | None], notes: list[str]
) -> dict[int, str]:
    """Return the terrain of each labelled tile of `tiled_map` by global id. Append to `notes` for each unreadable
    tileset.

    `read_tileset` returns an external tileset's content, or None if it is absent.
    """
    terrains: dict[int, str] = {}
    for reference in tiled_map.get("tilesets", ()):
        tileset = reference
        if source := reference.get("source"):
            try:
                tileset = parse_tiled_document(read_tileset(source) or b"")
            except ValueError, ElementTree.ParseError:
                notes.append(f"The tileset {source} is missing or unreadable. Bring it with the map for its terrain.")
        terrains |= {int(reference["firstgid"]) + id: terrain for id, terrain in iter_tile_terrains(tileset) if terrain}
    return terrains


def _compute_cell_terrains(layers: list[TiledData], tile_terrains: dict[int, str]) -> dict[CellCoordinates, str]:
    """Return each painted cell's terrain: that of its highest tile that is labelled or is in a layer named after a
    terrain, or else `tile-N` for its lowest tile.

    `layers` are ordered lowest first, and `tile_terrains` maps tile ids to terrains. Raise `Trouble` if the layers
    exceed the size limits, and `ValueError` if their data is malformed.
    """
    chunks = [
        (layer, chunk) for layer in layers if layer["type"] == "tilelayer" for chunk in layer.get("chunks", [layer])
    ]
    for _, chunk in chunks:
        _validate_grid_size(int(chunk["width"]), int(chunk["height"]))
    if sum(abs(int(chunk["width"]) * int(chunk["height"])) for _, chunk in chunks) > _MAX_STORED_TILES:
        raise Trouble(f"This Tiled map's layers hold more than the limit of {_MAX_STORED_TILES:,} tiles. Crop it.")
    terrains: dict[CellCoordinates, str] = {}
    for layer, chunk in chunks:
        layer_terrain = match_standard_terrain(layer.get("name", ""))
        for index, global_id in enumerate(_decode_tile_ids(layer, chunk)):
            if tile_id := global_id & _TILE_ID_MASK:
                row, column = divmod(index, int(chunk["width"]))
                cell = column + int(chunk.get("x", 0)), row + int(chunk.get("y", 0))
                terrains[cell] = tile_terrains.get(tile_id) or layer_terrain or terrains.get(cell, f"tile-{tile_id}")
    return terrains


def _decode_tile_ids(layer: TiledData, chunk: TiledData) -> list[int]:
    tile_count, data = max(0, int(chunk["width"]) * int(chunk["height"])), chunk["data"]
    if isinstance(data, str) and data.strip():
        content, compression = base64.b64decode(data), layer.get("compression")
        try:
            if compression == "zstd":
                content = zstd.ZstdDecompressor().decompress(content, 4 * tile_count + 4)
            elif compression:  # Adding 32 to the window size accepts both zlib and gzip headers.
                content = zlib.decompressobj(zlib.MAX_WBITS + 32).decompress(content, 4 * tile_count + 4)
            data = [tile_id for (tile_id,) in struct.iter_unpack("<I", content)]
        except (zlib.error, zstd.ZstdError, struct.error) as error:
            raise ValueError(f"layer {layer.get('name')!r}: {error}") from None
    if len(data) != tile_count:
        raise ValueError(f"layer {layer.get('name')!r} does not have the {tile_count} tiles that its size requires")
    return [*map(int, data)]


def _assign_letters(terrain_counts: Counter[str], notes: list[str]) -> dict[str, str]:
    """Return the terrain by letter, with spare letters for the most frequent custom terrains in `terrain_counts`.
    Append a message to `notes` if tiles are unlabelled or the letters run out.
    """
    custom_terrains = [terrain for terrain, _ in terrain_counts.most_common()]
    custom_terrains = [terrain for terrain in custom_terrains if terrain not in TERRAIN_BY_LETTER.values()]
    if any(terrain.startswith("tile-") for terrain in custom_terrains):
        notes.append(
            "Tiles that have no class in their tileset are land, with terrain called tile-1, tile-2 and so on. "
            "Paint over them in the map editor, or give them classes such as sea and forest in Tiled."
        )
    if len(custom_terrains) > len(_SPARE_LETTERS):
        notes.append(f"Only the {len(_SPARE_LETTERS)} commonest terrains of your own are kept. The rest are plain.")
    return TERRAIN_BY_LETTER | dict(zip(_SPARE_LETTERS, custom_terrains, strict=False))


def _find_cell_names(
    tiled_map: TiledData, layers: list[TiledData], shape: GridShape, shifted_parity: int
) -> dict[CellCoordinates, str]:
    """Return the name of each named object in `layers`, by the cell that contains the object's centre.

    `tiled_map`, `shape` and `shifted_parity` (the parity of the offset rows or columns) define the grid geometry.
    """
    names = {}
    for entry in (entry for layer in layers for entry in layer.get("objects", ())):
        if name := normalize_name(entry.get("name")):
            x, y, width, height = (float(entry.get(key, 0)) for key in ("x", "y", "width", "height"))
            y += -height / 2 if "gid" in entry else height / 2  # A tile object's origin is at its bottom edge.
            names[_find_cell_at(tiled_map, shape, shifted_parity, x + width / 2, y)] = name
    return names


def _find_cell_at(tiled_map: TiledData, shape: GridShape, shifted_parity: int, x: float, y: float) -> CellCoordinates:
    width, height = max(1, int(tiled_map["tilewidth"])), max(1, int(tiled_map["tileheight"]))
    if shape == "squares":
        return int(x // width), int(y // height)
    if shape == "flat-hexes":  # The transpose of a grid with staggered rows.
        x, y, width, height = y, x, height, width
    row_pitch = (height + abs(int(tiled_map.get("hexsidelength", 0)))) / 2
    centres = {}
    for row in (int(y // row_pitch) - 1, int(y // row_pitch)):
        offset = width / 2 * (row % 2 == shifted_parity)
        column = int((x - offset) // width)
        centres[column, row] = (column + 0.5) * width + offset, row * row_pitch + height / 2
    column, row = min(centres, key=lambda cell: math.dist(centres[cell], (x, y)))
    return (row, column) if shape == "flat-hexes" else (column, row)
