"""Rendering of map markers: counters and marks."""

from functools import cache, lru_cache
from html import escape

from svgwrite.base import BaseElement

from engine.kernel.pictures import CounterKind, MarkKind, Point
from journal.maps.base_map import Slot
from journal.maps.player_styles import DARK_TEXT_COLOUR, PlayerStyle
from journal.maps.svg import SVG_FACTORY, create_group, serialize_elements

COUNTER_FONT_SIZE = 30  # Must match map_svg.css.
# The stroked path and the filled path of each symbol.
MARK_SYMBOLS: dict[MarkKind, tuple[str, str]] = {
    "battle": (
        "M4 10l6-6M-4 10l-6-6M7 7l5 5M-7 7l-5 5",
        "M-13-13l5 1.5l16 17l-2.5 2.5l-17-16zM13-13l-5 1.5l-16 17l2.5 2.5l17-16z",
    ),
    "siege": (
        "",
        "M-10 13l2-17l-3-3v-7h5v4h3.5v-4h5v4h3.5v-4h5v7l-3 3l2 17h-7v-6a3 3 0 0 0-6 0v6z",
    ),
    "fallen": ("M-8 14v-27", "M-8-13q5-2 10 0t11 0l-4 6l4 7q-6 2-11 0t-10 0z"),
    "storm": ("", "M5-16l-14 18h7l-3 14l14-19h-7z"),
    "unrest": ("", "M0-16q2 7 7 12q6 8 1 14q-3 3-8 4q-11-2-10-12q1-4 4-7q0 4 2 5q-1-10 4-16z"),
    "shield": ("", "M0-14q5 3 11 3v11q0 9-11 15q-11-6-11-15v-11q6 0 11-3z"),
    "laurel": (
        "M-4 15l4-2l4 2",
        "M1 11Q6 15 11 9 5 5 1 11zM7 8Q14 8 15 0 7 1 7 8zM11 2Q16-2 12-9 6-3 11 2zM10-5Q12-11 4-14 3-6 10-5z"
        "M-1 11Q-6 15-11 9-5 5-1 11zM-7 8Q-14 8-15 0-7 1-7 8zM-11 2Q-16-2-12-9-6-3-11 2zM-10-5Q-12-11-4-14-3-6-10-5z",
    ),
}
_LEADER_LINE_TEMPLATE = serialize_elements(SVG_FACTORY.path("M{} {}L{} {}m-2 0a2 2 0 1 0 0-.1", class_="thread"))


def create_counter_symbol(player_style: PlayerStyle, label: str, kind: CounterKind) -> BaseElement:
    symbol = create_group(
        SVG_FACTORY.path(player_style.shape, fill=player_style.colour, class_="rim"), class_="counter"
    )
    if kind == "horde":
        symbol.add(SVG_FACTORY.path(player_style.shape, class_="hollow", transform="scale(.76)"))
    if kind == "leader":
        symbol.add(
            SVG_FACTORY.path(
                player_style.shape, fill="none", stroke=player_style.text_colour, stroke_width=2, transform="scale(.82)"
            )
        )
    font_size = COUNTER_FONT_SIZE if len(label) < 2 else min(27, 60 // len(label))
    font_size = round(font_size * (1 if kind == "army" else 0.86))
    text_element = symbol.add(
        SVG_FACTORY.text(
            label, y=[round(font_size * 0.3)], fill=DARK_TEXT_COLOUR if kind == "horde" else player_style.text_colour
        )
    )
    if font_size != COUNTER_FONT_SIZE:
        text_element["font-size"] = font_size
    return symbol


def create_garrison_symbol(counter: BaseElement) -> BaseElement:
    """Return a new group that shows the elements of `counter`, scaled down, inside battlements."""
    wall = SVG_FACTORY.path("M-23 23v-46h10v6h8v-6h10v6h8v-6h10v46z", class_="wall")
    return create_group(
        wall, create_group(*counter.elements, transform="translate(0 3) scale(.8)"), class_=counter["class"]
    )


@cache
def render_mark(kind: MarkKind) -> str:
    stroked_path, filled_path = MARK_SYMBOLS[kind]
    elements = [
        SVG_FACTORY.path(path, class_=style)
        for path, style in ((stroked_path, "strokes"), (filled_path, "solid"))
        if path
    ]
    return serialize_elements(create_group(SVG_FACTORY.circle(r=21), *elements, class_=f"mark {kind}"))


@lru_cache(maxsize=4096)
def render_counter(
    player_style: PlayerStyle, label: str, kind: CounterKind, place: str, side: str, slot: Slot, is_garrison: bool
) -> str:
    return position_symbol(_render_counter_symbol(player_style, label, kind, side, is_garrison), place, slot)


@lru_cache(maxsize=1024)
def _render_counter_symbol(
    player_style: PlayerStyle, label: str, kind: CounterKind, side: str, is_garrison: bool
) -> str:
    symbol = create_counter_symbol(player_style, label, kind)
    symbol = create_garrison_symbol(symbol) if is_garrison else symbol
    symbol["data-side"] = side
    return serialize_elements(symbol)


def position_symbol(symbol: str, place: str, position: Slot | Point) -> str:
    """Return `symbol`, a serialized `<g>` element, translated to `position` and tagged with `place`."""
    return (
        f'<g data-place="{escape(place)}" transform="translate({position[0]} {position[1]})"{symbol.removeprefix("<g")}'
    )


def render_leader_line(slot: Slot, place_point: Point) -> str:
    """Return the SVG line that connects a displaced marker at `slot` to `place_point`."""
    return _LEADER_LINE_TEMPLATE.format(slot.x, slot.y, *place_point)
