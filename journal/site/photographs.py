"""The photographs that a site publishes."""

import hashlib
import io
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from PIL import Image

from journal.rendering.images import MAX_SIDE_PIXELS, convert_to_web_jpeg
from journal.site.build_cache import BuildCache


@dataclass(frozen=True)
class SiteImage:
    file: str
    """The image's path in the site. The name contains a digest of the source."""
    content: bytes = field(repr=False)
    width: int
    height: int


def load_photograph(source_path: Path, build_cache: BuildCache | None) -> SiteImage:
    """Return the image at `source_path` as a web-sized JPEG, cached in `build_cache` if that is given.

    Raise `UnreadableImageError` if it is invalid.
    """
    original_bytes = source_path.read_bytes()
    file = f"photographs/{hashlib.sha256(original_bytes).hexdigest()[:20]}-{MAX_SIDE_PIXELS}.jpg"
    convert = partial(convert_to_web_jpeg, original_bytes)
    content = build_cache.get_or_create_bytes(file, convert) if build_cache else convert()
    return SiteImage(file, content, *Image.open(io.BytesIO(content)).size)
