"""The umpire's picture, downscaled and stripped of metadata for use as a map background."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

from engine.kernel.pictures import Picture
from journal.maps.cache_store import compute_picture_key, get_or_create_entry
from journal.rendering import images

MAX_BACKGROUND_SIDE_PIXELS = 2400


class BackgroundImage(NamedTuple):
    """A processed background. `file` is its path in the site, and `original_size` is the source's size in pixels after
    EXIF rotation.
    """

    file: str
    content: bytes
    original_size: tuple[int, int]


@lru_cache(maxsize=2)
def load_background_image(picture: Picture) -> BackgroundImage:
    """Return `picture` as a JPEG image of at most `MAX_BACKGROUND_SIDE_PIXELS` a side, which is cached on disk. Raise
    `UnreadableImageError` if it cannot be decoded.
    """
    content = get_or_create_entry(
        f"{compute_picture_key(picture)}.jpg",
        lambda: images.convert_to_web_jpeg(picture.data, MAX_BACKGROUND_SIDE_PIXELS),
    )
    original_image, upright_image = map(images.open_image, (picture.data, content))
    short_side, long_side = sorted(original_image.size)
    original_size = (long_side, short_side) if upright_image.width > upright_image.height else (short_side, long_side)
    return BackgroundImage(f"maps/{hashlib.sha256(content).hexdigest()[:20]}.jpg", content, original_size)
