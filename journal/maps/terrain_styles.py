"""The style of each kind of terrain, selected by the umpire's name for it."""

from typing import NamedTuple
from zlib import crc32


class TerrainStyle(NamedTuple):
    """The appearance of a terrain. `css_name` selects the class `.k-NAME` in map_svg.css. `symbol` is path data around
    the origin, repeated `spacing` apart.
    """

    css_name: str
    symbol: str = ""
    spacing: int = 0


HILL_SYMBOL = "M-13 6Q-6 1-1-8Q5 1 13 6Q5 4 1 6Q2 0-1-5Q-6 3-13 6z"
_STYLES_BY_KEYWORDS = {
    "plain open clear grass field farm arable land littoral coast": TerrainStyle("plain"),
    "forest wood jungle tropical": TerrainStyle(
        "forest", "M-1 11v-5c-10 1-11-8-6-10c-1-9 15-9 14 0c5 2 4 11-6 10v5z", 31
    ),
    "hill rough highland down moor": TerrainStyle("hills", "M-15 6Q-2-15 15 6Q6 1 3 5Q3-2-2-2Q-8-1-15 6z", 41),
    "mountain peak alp volcan pass": TerrainStyle(
        "mountains", "M-18 12L-2-15L5-4L8-7L19 12Q8 8 1 12L3 2L-2-9L-15 12z", 39
    ),
    "desert dry sand dune waste steppe": TerrainStyle("desert", "M-14 3Q-6-6 2 1Q-6-2-14 3zM0 8Q8-1 15 6Q8 3 0 8z", 48),
    "swamp marsh bog fen": TerrainStyle(
        "swamp", "M-12 5h24v2h-24zM-1 4v-13h2v13zM-4 4l-5-9l2-1l4 10zM4 4l5-9l-2-1l-4 10z", 38
    ),
    "citadel castle fort stronghold keep tower": TerrainStyle(
        "castle", "M-13 10v-20h4v4h3v-4h4v8h4v-8h4v4h3v-4h4v20h-10v-7h-6v7z", 46
    ),
    "city cities town village capital port": TerrainStyle("town", "M-10 8v-9l5-6l5 6v9zM2 8v-15l4-5l4 5v15z", 44),
    "snow ice tundra glacier": TerrainStyle("snow"),
}
FALLBACK_STYLE_COUNT = 4


def get_terrain_style(terrain: str) -> TerrainStyle:
    """Return the style for `terrain` by keyword: `dark-woods` is forest. An unknown name gets a tint and no symbol."""
    name_parts = terrain.split("-")[::-1]
    matching_styles = (
        terrain_style
        for name_part in name_parts
        for stems, terrain_style in _STYLES_BY_KEYWORDS.items()
        if name_part.startswith(tuple(stems.split()))
    )
    return next(matching_styles, TerrainStyle(f"other{crc32(terrain.encode()) % FALLBACK_STYLE_COUNT}"))
