"""Export of a map as a standalone file with its title and legend: SVG for download, and PNG for mail."""

import base64
import re
from functools import cache, lru_cache
from typing import NamedTuple

from engine.kernel.pictures import Scene
from journal.maps.base_layers import render_base_layers
from journal.maps.base_map import BaseMap
from journal.maps.font_metrics import FONT_FILES, TextStyle, measure_text_width
from journal.maps.labels import TEMPLATES_DIRECTORY, format_map_text
from journal.maps.legend import LegendEntry, build_legend
from journal.maps.player_styles import PlayerStyles
from journal.maps.rasterizer import run_rasterizer
from journal.maps.rendered_scene import RenderedScene, describe_scene, get_rendered_scene
from journal.maps.shared_assets import render_background
from journal.maps.templates import render_template

LEGEND_TEXT_STYLE = TextStyle("regular", 25, 0)
TITLE_TEXT_STYLE = TextStyle("regular", 46, 7)
MARGIN, LEGEND_ROW_HEIGHT, LEGEND_SYMBOL_WIDTH = 36, 52, 80
MAP_TOP = 96
_STYLESHEET_PATH = TEMPLATES_DIRECTORY / "assets/map_svg.css"


class Sheet(NamedTuple):
    """The layout of an exported map, in SVG units."""

    width: int
    height: int
    title: str
    title_size: float
    base_map: BaseMap
    zoom: float
    """The factor by which `base_map` is reduced, so that the title and legend stay legible on a large map."""
    legend: str
    legend_y: int
    credit: str
    map_x: int = MARGIN
    map_y: int = MAP_TOP


def render_svg(scene: Scene, player_styles: PlayerStyles, title: str, root_prefix: str | None = None) -> str:
    """Return `scene` as a self-contained SVG file with `title` and `player_styles`, in the light colour scheme.

    Within a site, pass `root_prefix`, the relative path from the file to the site root. The background image is then
    linked, not embedded.
    """
    return _render_svg_document(scene, player_styles, title, _render_font_css(), root_prefix)


def render_png(scene: Scene, player_styles: PlayerStyles, title: str, width: int = 1600) -> bytes:
    """Return `scene` as a PNG image that is `width` pixels wide, with `title` and `player_styles`."""
    return rasterize_svg(_render_svg_document(scene, player_styles, title, ""), width)


def rasterize_svg(svg: str, width: int) -> bytes:
    """Return `svg` as a PNG image that is `width` pixels wide."""
    return run_rasterizer(svg, width, FONT_FILES.values())


def _render_svg_document(
    scene: Scene, player_styles: PlayerStyles, title: str, font_css: str, root_prefix: str | None = None
) -> str:
    rendered_scene = get_rendered_scene(scene, player_styles)
    return render_template(
        "sheet.svg",
        sheet=lay_out_sheet(rendered_scene, title),
        description="\n".join(describe_scene(scene, player_styles)),
        base_layers=render_base_layers(rendered_scene.base_map),
        backdrop=render_background(scene.board, root_prefix),
        layers=rendered_scene.layers,
        fonts=font_css,
        style=build_light_stylesheet(),
        is_overlay=False,
    )


def lay_out_sheet(rendered_scene: RenderedScene, title: str) -> Sheet:
    """Return the arrangement of `title`, the map and the legend of `rendered_scene`."""
    base_map = rendered_scene.base_map
    zoom = max(1, base_map.width / 2200)
    width = base_map.width / zoom
    legend_markup, legend_height = _lay_out_legend(
        build_legend((rendered_scene.legend_usage,), base_map, tuple(rendered_scene.player_styles.values())), width
    )
    title_length = sum(
        measure_text_width(letter, TITLE_TEXT_STYLE) for letter in title.upper()
    )  # Measured per letter, for caching.
    legend_y = MAP_TOP + base_map.height / zoom + 14
    return Sheet(
        width=round(width + 2 * MARGIN),
        height=round(legend_y + legend_height + 38),
        title=title,
        title_size=round(TITLE_TEXT_STYLE.size * min(1, width / (title_length + 1)), 1),
        base_map=base_map,
        zoom=zoom,
        legend=legend_markup,
        legend_y=round(legend_y),
        credit=format_map_text("credit") if base_map.on_earth else "",
    )


def _lay_out_legend(entries: tuple[LegendEntry, ...], width: float) -> tuple[str, int]:
    """Return the markup and height of `entries`, arranged in centred rows of up to `width`. The players get separate
    rows.
    """
    rows: list[list[LegendEntry]] = []
    remaining_width = 0.0
    for entry in entries:
        entry_width = _render_legend_entry(entry)[1]
        if not rows or rows[-1][0].player != entry.player or entry_width > remaining_width:
            rows.append([])
            remaining_width = width
        rows[-1].append(entry)
        remaining_width -= entry_width
    fragments = []
    for row_index, row in enumerate(rows):
        x = (width - sum(_render_legend_entry(entry)[1] for entry in row) + 30) / 2
        for markup, entry_width in map(_render_legend_entry, row):
            y = row_index * LEGEND_ROW_HEIGHT + LEGEND_ROW_HEIGHT // 2
            fragments.append(f'<g transform="translate({x + LEGEND_SYMBOL_WIDTH / 2:.0f} {y})">{markup}</g>')
            x += entry_width
    return "".join(fragments), len(rows) * LEGEND_ROW_HEIGHT


@lru_cache(maxsize=256)
def _render_legend_entry(entry: LegendEntry) -> tuple[str, float]:
    """Return the markup of `entry` and the width that it occupies."""
    text_style = LEGEND_TEXT_STYLE._replace(font="bold") if entry.player else LEGEND_TEXT_STYLE
    return render_template("key.svg", key=entry), LEGEND_SYMBOL_WIDTH + measure_text_width(entry.text, text_style) + 30


@cache
def build_light_stylesheet() -> str:
    """Return the map rules of map_svg.css with the light colours substituted, because resvg does not support CSS
    variables.
    """
    css, colours = _STYLESHEET_PATH.read_text(encoding="utf-8"), read_light_colours()
    rules = re.sub(r"/\*.*?\*/", "", css[css.index("\n.map-svg {") :], flags=re.DOTALL)
    return re.sub(r"var\((--[\w-]+)\)", lambda variable_match: colours[variable_match[1]], rules)


def read_light_colours() -> dict[str, str]:
    """Return the light colour of each CSS variable in map_svg.css, by variable name."""
    return dict(re.findall(r"(--[\w-]+): light-dark\((#\w+),", _STYLESHEET_PATH.read_text(encoding="utf-8")))


@cache
def _render_font_css() -> str:
    font_contents = {
        face: (TEMPLATES_DIRECTORY / f"assets/fonts/alegreya-{face}-latin.woff2").read_bytes() for face in FONT_FILES
    }
    return render_template(
        "fonts.css",
        fonts={face: base64.b64encode(font_content).decode() for face, font_content in font_contents.items()},
    )
