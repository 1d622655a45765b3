"""The text styles of map labels, and measurement of their size."""

from functools import cache, lru_cache
from typing import NamedTuple

from PIL import ImageFont

from journal.maps.base_map import DATA_DIRECTORY, LabelStyle

FONT_FILES = {face: DATA_DIRECTORY / f"alegreya-{face}.ttf" for face in ("regular", "italic", "bold")}
BASELINE_OFFSET_EMS = 0.27  # The distance from a label's centre down to its baseline.
_UNITS_PER_EM = 1000


class TextStyle(NamedTuple):
    """A font, size and letter spacing. The values must match the `.t-STYLE` rules in map_svg.css."""

    font: str
    size: int
    spacing: float


TEXT_STYLES: dict[LabelStyle, TextStyle] = {
    "area": TextStyle("regular", 29, 0),
    "small": TextStyle("regular", 25, 0),
    "town": TextStyle("italic", 24, 0),
    "sea": TextStyle("italic", 29, 3),
    "realm": TextStyle("bold", 22, 4),
    "lesser-realm": TextStyle("bold", 19, 1),
    "cell": TextStyle("regular", 22, 0),
    "scale": TextStyle("italic", 24, 0),
}


@cache
def _load_font(font_name: str) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILES[font_name], _UNITS_PER_EM, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=1024)
def measure_text_width(text: str, text_style: TextStyle) -> float:
    # Alegreya has no CJK glyphs, and a browser's fallback glyph is a full em wide.
    width_ems = _load_font(text_style.font).getlength(text) / _UNITS_PER_EM + 0.5 * sum(
        letter > "\u2e7f" for letter in text
    )
    return width_ems * text_style.size + text_style.spacing * len(text)


def measure_label(text: str, style: LabelStyle) -> tuple[float, float]:
    """Return the width and height to reserve for `text` in `style`."""
    text_style = TEXT_STYLES[style]
    return measure_text_width(text, text_style) * 1.02 + 6, text_style.size + 1
