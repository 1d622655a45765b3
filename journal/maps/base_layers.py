"""The map layers that are the same in every turn: water, land, relief, links, labels and the frame."""

from collections.abc import Iterator
from functools import lru_cache

from svgwrite.base import BaseElement

from journal.maps.base_map import BaseMap, Label
from journal.maps.font_metrics import BASELINE_OFFSET_EMS, TEXT_STYLES
from journal.maps.svg import SVG_FACTORY, create_group, serialize_elements
from journal.maps.terrain_styles import HILL_SYMBOL, TerrainStyle, get_terrain_style

RIPPLE_COUNT = 3
PICTURE_TINT_OPACITY = 0.55
LINK_ORDER = ("coast", "barrier", "frontier", "sea", "road", "strait")


@lru_cache(maxsize=8)
def render_base_layers(base_map: BaseMap) -> dict[str, str]:
    """Return the static SVG of each layer of `base_map`, by layer name."""
    return {
        "defs": serialize_elements(_create_dot_pattern(), *_iter_terrain_markers(base_map)),
        "tints": serialize_elements(*_create_surface_elements(base_map)),
        "borders": serialize_elements(*_create_relief_elements(base_map)),
        "links": serialize_elements(
            *(create_link_symbol(kind, base_map.links[kind]) for kind in LINK_ORDER if kind in base_map.links)
        ),
        "names": serialize_elements(*_create_frame_elements(base_map))
        + "".join(render_label(label) for label in base_map.labels),
    }


@lru_cache(maxsize=8)
def get_area_element_ids(base_map: BaseMap) -> dict[str, str]:
    return {area: f"m{index}" for index, area in enumerate(base_map.areas)}


@lru_cache(maxsize=1024)
def render_label(label: Label) -> str:
    text_style = TEXT_STYLES[label.style]
    # Letter spacing is also applied after the last letter, so compensate to keep the label centred.
    position = round(label.x + text_style.spacing / 2), round(label.y + BASELINE_OFFSET_EMS * text_style.size)
    data_attributes = {"data_name": label.place} if label.place else {}
    return serialize_elements(SVG_FACTORY.text(label.text, position, class_=f"t-{label.style}", **data_attributes))


def render_background_image(base_map: BaseMap, image_url: str) -> str:
    """Return SVG for the image at `image_url`, stretched to the size of `base_map`, over a blank fallback and under a
    translucent overlay that increases the markers' contrast.
    """
    size_attributes = f'width="{base_map.width}" height="{base_map.height}"'
    image_element = f'<image href="{image_url}" {size_attributes} preserveAspectRatio="none"/>'
    return f'<rect class="blank" {size_attributes}/>{image_element}<rect class="veil" {size_attributes}/>'


def create_link_symbol(kind: str, path: str) -> BaseElement:
    return create_group(SVG_FACTORY.path(path, class_="under"), SVG_FACTORY.path(path), class_=f"link l-{kind}")


def _create_line_elements(base_map: BaseMap, kind: str) -> list[BaseElement]:
    return [SVG_FACTORY.path(base_map.lines[kind], class_=kind)] if kind in base_map.lines else []


def _create_surface_elements(base_map: BaseMap) -> list[BaseElement]:
    land = [SVG_FACTORY.use("#m-land", class_="shore"), SVG_FACTORY.use("#m-land", class_="f-province")]
    blank, water = (
        SVG_FACTORY.rect(size=(base_map.width, base_map.height), class_=style) for style in ("blank", "water")
    )
    terrain = [
        SVG_FACTORY.path(path, class_=f"k-{get_terrain_style(kind).css_name}")
        for kind, (path, _) in base_map.terrain.items()
    ]
    if base_map.backdrop == "picture":
        return [create_group(*terrain, opacity=PICTURE_TINT_OPACITY)] if terrain else []
    if base_map.backdrop == "diagram":
        return [blank, *_create_line_elements(base_map, "pools"), *land]
    ripples = [SVG_FACTORY.use("#m-land", class_=f"ripple r{index}") for index in range(RIPPLE_COUNT, 0, -1)]
    outside = [SVG_FACTORY.use("#m-outside", class_="f-outside")] if base_map.areas and base_map.outside else []
    if base_map.backdrop != "grid":
        return [water, *ripples, *_create_line_elements(base_map, "zones"), *land, *outside, *terrain]
    clip_path = SVG_FACTORY.clipPath(id="m-sheet")
    clip_path.add(SVG_FACTORY.path(base_map.lines["sheet"]))
    sea = create_group(water, *ripples, *_create_line_elements(base_map, "cells"), clip_path="url(#m-sheet)")
    return [blank, clip_path, sea, *_create_line_elements(base_map, "sheet"), *land, *terrain, *outside]


def _create_relief_elements(base_map: BaseMap) -> list[BaseElement]:
    """Return the SVG elements for the relief and area shapes of `base_map`. The shapes are defined only here, and serve
    as both the thin borders and the tap targets.
    """
    shapes = [
        SVG_FACTORY.path(path, id=get_area_element_ids(base_map)[area], data_place=area)
        for area, path in base_map.areas.items()
    ]
    outside = [SVG_FACTORY.path(base_map.outside, id="m-outside")] if base_map.outside else []
    decorations = [
        line for kind in ("graticule", "rivers", "lakes", "hills") for line in _create_line_elements(base_map, kind)
    ]
    for kind, (_, points) in base_map.terrain.items():
        markers = {
            f"marker_{marker_position}": f"url(#m-{get_terrain_style(kind).css_name}-sign)"
            for marker_position in ("start", "mid", "end")
        }
        decorations += [SVG_FACTORY.path(points, fill="none", **markers)] if points else []
    edge = [SVG_FACTORY.use("#m-land", class_="edging")] if base_map.backdrop == "picture" else []
    return [*decorations, *edge, create_group(create_group(*outside, *shapes, id="m-land"), class_="areas")]


def _create_frame_elements(base_map: BaseMap) -> list[BaseElement]:
    def create_frame_rectangle(inset: float, style: str) -> BaseElement:
        return SVG_FACTORY.rect((inset, inset), (base_map.width - 2 * inset, base_map.height - 2 * inset), class_=style)

    frame = [
        create_frame_rectangle(-26, "margin"),
        create_frame_rectangle(10, "degrees"),
        create_frame_rectangle(6, "neatline"),
        create_frame_rectangle(14, "neatline"),
    ]
    return [
        *frame,
        *_create_line_elements(base_map, "scale"),
        *([_create_compass_rose(*base_map.rose)] if base_map.rose else []),
    ]


def _create_compass_rose(x: float, y: float) -> BaseElement:
    rose = create_group(
        SVG_FACTORY.circle(r=56), SVG_FACTORY.circle(r=49), class_="rose", transform=f"translate({x} {y}) scale(.85)"
    )
    for angle in (45, 135, 225, 315, 0, 90, 180, 270):
        tip_length, half_width = (54, 8) if angle % 90 else (96 if angle == 0 else 76, 11)
        dark_half = SVG_FACTORY.path(f"M0 0v-{tip_length}L{half_width}-{half_width}z", class_="dark")
        light_half = SVG_FACTORY.path(f"M0 0v-{tip_length}L-{half_width}-{half_width}z", class_="light")
        rose.add(create_group(dark_half, light_half, transform=f"rotate({angle})"))
    return rose


def _create_dot_pattern() -> BaseElement:
    tile = SVG_FACTORY.pattern(size=(13, 13), id="m-dots", patternUnits="userSpaceOnUse", patternTransform="rotate(45)")
    tile.add(SVG_FACTORY.circle((6, 6), 1.45, class_="dot"))
    return tile


def _iter_terrain_markers(base_map: BaseMap) -> Iterator[BaseElement]:
    terrain_styles = {
        f"m-{terrain_style.css_name}-sign": terrain_style
        for terrain_style in map(get_terrain_style, base_map.terrain)
        if terrain_style.symbol
    }
    for element_id, terrain_style in {"m-hill": TerrainStyle("range", HILL_SYMBOL), **terrain_styles}.items():
        marker = SVG_FACTORY.marker(id=element_id, markerUnits="userSpaceOnUse", overflow="visible")
        marker.add(create_terrain_symbol(terrain_style))
        yield marker


def create_terrain_symbol(terrain_style: TerrainStyle) -> BaseElement:
    return SVG_FACTORY.path(terrain_style.symbol, class_=f"sign s-{terrain_style.css_name}")
