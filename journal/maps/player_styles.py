"""Each player's colour, shape and pattern. Any one of the three is enough to distinguish the players."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup
from PIL import ImageColor
from svgwrite.base import BaseElement

from journal.maps.svg import SVG_FACTORY

# Mid tones, which are visible on both the light and the dark background.
DEFAULT_COLOURS = ("#b8372d", "#2b69b3", "#dd9c14", "#23805f", "#8c52a8", "#e07b39", "#52b3c7", "#d77fa6", "#7d8b2a")
DARK_TEXT_COLOUR = "#1d1812"
SHAPES = {
    "circle": "M0-21a21 21 0 1 0 .01 0z",
    "square": "M-19-19h38v38h-38z",
    "shield": "M-20-20h40v20q0 15-20 22q-20-7-20-22z",
    "hexagon": "M-22 0l11-20h22l11 20l-11 20h-22z",
    "arch": "M-19 20v-22a19 19 0 0 1 38 0v22z",
    "banner": "M-19-20h38v42l-19-8l-19 8z",
    "diamond": "M0-22l22 18v8l-22 18l-22-18v-8z",
    "anvil": "M-14-19h28l8 38h-44z",
}
# The path data of a 16 by 16 tile, and the tile's rotation in degrees.
PATTERNS = (
    ("M0 8h16", -45),
    ("M0 8h16", 0),
    ("M0 8h16M8 0v16", 45),
    ("M0 8h16", 90),
    ("M0 8h16", 45),
    ("M0 8h16M8 0v16", 0),
    ("M0 11l8-7l8 7", 0),
    ("M4 8h8M8 4v8", 0),
)
DASH_ARRAYS = ("", "8 4", "2 4", "10 4 2 4", "14 4", "4 3", "10 3 2 3 2 3", "2 8")


@dataclass(frozen=True)
class PlayerStyle:
    """The appearance of one player. `shape` is their counter's path data, 44 units wide and centred on the origin."""

    name: str
    colour: str
    number: int
    shape: str
    pattern: tuple[str, int]
    dashes: str

    @cached_property
    def text_colour(self) -> str:
        """Near-black or white, whichever has more contrast with `colour`."""
        return DARK_TEXT_COLOUR if _compute_luma(self.colour) > 135 else "#fff"

    @cached_property
    def line_colour(self) -> str:
        """`colour`, darkened if thin lines in it would be invisible in greyscale."""
        scale_factor = 115 / max(_compute_luma(self.colour), 115)
        return "#" + bytes(round(channel * scale_factor) for channel in bytes.fromhex(self.colour[1:])).hex()

    @cached_property
    def badge(self) -> Markup:
        """An inline SVG of the player's shape in their colour, at text height, to show before their name."""
        badge = SVG_FACTORY.svg(size=(".85em", ".85em"), viewBox="-24 -24 48 48", class_="badge", aria_hidden="true")
        badge.add(SVG_FACTORY.path(self.shape, fill=self.colour))
        return Markup(badge.tostring())

    def create_hatch_pattern(self, element_id: str, scale: float = 1, stroke_colour: str | None = None) -> BaseElement:
        """Return the player's pattern as an SVG `<pattern>` with a transparent background.

        `element_id` is its id, and `scale` is its scale factor. `stroke_colour` overrides the player's line colour.
        """
        strokes, angle = self.pattern
        transform = f"rotate({angle}) scale({scale})"
        tile = SVG_FACTORY.pattern(
            size=(16, 16), id=element_id, patternUnits="userSpaceOnUse", patternTransform=transform
        )
        tile.add(SVG_FACTORY.path(strokes, fill="none", stroke=stroke_colour or self.line_colour, stroke_width=2))
        return tile


type PlayerStyles = Mapping[str, PlayerStyle]
NEUTRAL_STYLE = PlayerStyle("", "#6f675c", -1, "M-9-20h18l11 11v18l-11 11h-18l-11-11v-18z", PATTERNS[0], "")


def build_player_styles(
    names: Mapping[str, str], colours: Mapping[str, str | None] | None = None
) -> dict[str, PlayerStyle]:
    """Return a style by player id for each player in `names`, which maps ids to names in campaign order.

    `colours` maps ids to CSS colours that replace the defaults. Raise `ValueError` if one is not a valid colour.
    """
    shapes = tuple(SHAPES.values())
    return {
        player: PlayerStyle(
            name=name,
            colour=_convert_to_hex((colours or {}).get(player) or DEFAULT_COLOURS[index % len(DEFAULT_COLOURS)]),
            number=index,
            shape=shapes[index % len(shapes)],
            pattern=PATTERNS[(index + index // len(shapes)) % len(PATTERNS)],
            dashes=DASH_ARRAYS[index % len(DASH_ARRAYS)],
        )
        for index, (player, name) in enumerate(names.items())
    }


def _compute_luma(colour: str) -> float:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue


def _convert_to_hex(colour: str) -> str:
    return "#" + bytes(ImageColor.getrgb(colour)[:3]).hex()
