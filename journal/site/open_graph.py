"""Open Graph images: the picture of a map that a chat application shows beside a link."""

import io
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field
from functools import cache, partial

from engine.kernel.pictures import Scene
from journal import maps
from journal.site.build_cache import BuildCache, compute_digest

PREVIEW_WIDTH_PIXELS = 800
"""Chat applications show the image at about 500 pixels, and the time to rasterize it grows with its area."""


@dataclass(frozen=True)
class PreviewImage:
    file: str
    """The image's path in the site. The name contains a digest of the map, so that chat services see a change."""
    width: int
    height: int
    thumbnail: maps.Thumbnail = field(repr=False)


def lay_out_preview(scene: Scene, player_styles: maps.PlayerStyles, title: str) -> PreviewImage:
    """Return the link preview of `scene` with `title` and `player_styles`: its path, size and layout. It is not
    rasterized yet.
    """
    thumbnail = maps.lay_out_thumbnail(scene, player_styles, title, PREVIEW_WIDTH_PIXELS)
    file = f"previews/{compute_digest(thumbnail)[:20]}-{PREVIEW_WIDTH_PIXELS}.jpg"
    return PreviewImage(file, *thumbnail.size, thumbnail)


def submit_previews(
    previews: Iterable[PreviewImage], build_cache: BuildCache, executor: Executor
) -> dict[str, Future[bytes]]:
    """Submit `previews` to `executor` for rasterizing, and return the future content of each, by its path in the site.

    The images and their layers are stored in `build_cache`. A layer that several images share is rasterized once.
    """

    @cache
    def submit_layer(svg: str, width: int) -> Future[bytes]:
        return executor.submit(build_cache.get_or_create_bytes, (svg, width), partial(maps.rasterize_svg, svg, width))

    contents = {}
    for preview in previews:
        # Jobs start in order of submission, so no preview waits for a layer that has no thread.
        layer_images = [submit_layer(layer.svg, layer.width) for layer in preview.thumbnail.layers]
        render = partial(render_preview, preview.thumbnail, layer_images)
        contents[preview.file] = executor.submit(build_cache.get_or_create_bytes, preview.file, render)
    return contents


def render_preview(thumbnail: maps.Thumbnail, layer_images: Sequence[Future[bytes]]) -> bytes:
    """Return `thumbnail` as a JPEG, because some chat applications ignore an image as large as the PNG.

    Wait for `layer_images`, which has the PNG image of each of its layers.
    """
    image = thumbnail.compose_image([future.result() for future in layer_images])
    image.save(output := io.BytesIO(), "JPEG", quality=80, optimize=True)
    return output.getvalue()
