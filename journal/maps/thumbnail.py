"""A small raster image of a map, composed of layers that are rasterized separately.

Equal layers have equal SVG, so the scenes of a board share the base map's, and often the ownership layer too.
"""

import io
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from engine.kernel.pictures import Scene
from journal.maps.base_layers import render_base_layers
from journal.maps.export import build_light_stylesheet, lay_out_sheet, read_light_colours
from journal.maps.player_styles import PlayerStyles
from journal.maps.rendered_scene import get_rendered_scene
from journal.maps.shared_assets import render_background
from journal.maps.templates import render_template

_THUMBNAIL_CSS = ".map-svg .dotted { fill: none; } .map-svg .ripple { shape-rendering: optimizeSpeed; }"
"""The rules that omit detail which is slow to rasterize, and is smaller than a pixel of a thumbnail."""
_MIN_HATCH_SCALE = 0.3
"""The fewest pixels per map unit at which hatching is drawn. Below it, the lines blur into the tint."""


class ThumbnailLayer(NamedTuple):
    svg: str
    width: int
    """The width in pixels at which to rasterize `svg`."""
    offset: tuple[int, int]


class Thumbnail(NamedTuple):
    size: tuple[int, int]
    background_colour: str
    layers: list[ThumbnailLayer]
    """The layers, from the bottom up."""

    def compose_image(self, layer_images: Sequence[bytes]) -> Image.Image:
        """Return the RGB image of the thumbnail. `layer_images` has the PNG image of each of `layers`."""
        image = Image.new("RGB", self.size, self.background_colour)
        for layer, png in zip(self.layers, layer_images, strict=True):
            layer_image = Image.open(io.BytesIO(png))
            image.paste(layer_image, layer.offset, mask=layer_image)
        return image


def lay_out_thumbnail(scene: Scene, player_styles: PlayerStyles, title: str, width: int) -> Thumbnail:
    """Return the thumbnail of `scene` that is `width` pixels wide, with `title` and `player_styles`."""
    rendered_scene = get_rendered_scene(scene, player_styles)
    base_map, sheet = rendered_scene.base_map, lay_out_sheet(rendered_scene, title)
    base_layers, scene_layers = render_base_layers(base_map), rendered_scene.layers
    style, scale = build_light_stylesheet() + _THUMBNAIL_CSS, width / sheet.width
    if scale / sheet.zoom < _MIN_HATCH_SCALE:
        scene_layers = scene_layers | {"defs": []}  # A fill that refers to a missing pattern paints nothing.

    def create_map_layer(markup_by_name: Mapping[str, str], definitions: str) -> ThumbnailLayer:
        svg = render_template(
            "map_layers.svg", base_map=base_map, style=style, definitions=definitions, layers=markup_by_name
        )
        offset = round(sheet.map_x * scale), round(sheet.map_y * scale)
        return ThumbnailLayer(svg, round(base_map.width / sheet.zoom * scale), offset)

    definitions = base_layers["defs"] + base_layers["borders"]  # The borders define the shapes of the areas.
    overlay_svg = render_template(
        "sheet.svg",
        sheet=sheet,
        description="",
        base_layers={"defs": base_layers["defs"]},
        backdrop="",
        layers={name: scene_layers[name] for name in ("defs", "links", "names", "pieces")},
        fonts="",
        style=style,
        is_overlay=True,
    )
    layers = [
        create_map_layer({"tints": render_background(scene.board, None) + base_layers["tints"]}, definitions),
        create_map_layer({name: "".join(scene_layers[name]) for name in ("defs", "tints", "borders")}, definitions),
        create_map_layer({name: base_layers[name] for name in ("borders", "links", "names")}, base_layers["defs"]),
        ThumbnailLayer(overlay_svg, width, (0, 0)),
    ]
    return Thumbnail((width, math.ceil(sheet.height * scale)), read_light_colours()["--m-paper"], layers)
