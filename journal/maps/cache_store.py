"""The keys and storage of cached base maps and background images, which take seconds to compute."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from engine.kernel.pictures import Picture
from journal.maps.base_map import DATA_DIRECTORY
from journal.maps.labels import TEMPLATES_DIRECTORY
from journal.rendering.disk_cache import DiskCache, get_cache_root, list_least_recently_used_paths

MAX_CACHE_ENTRIES = 60
_PACKAGE_DIRECTORY = Path(__file__).parent
SOURCE_FILES = (
    *sorted(_PACKAGE_DIRECTORY.glob("layout/*.py")),
    *(
        _PACKAGE_DIRECTORY / f"{name}.py"
        for name in (
            "cache",
            "cache_store",
            "marker_placement",
            "base_map",
            "background_image",
            "svg",
            "terrain_styles",
            "font_metrics",
            "labels",
        )
    ),
    *sorted(DATA_DIRECTORY.glob("*.ttf")),
    DATA_DIRECTORY / "earth.npz",
    TEMPLATES_DIRECTORY / "maps/survey.toml",
)
"""Every file that a base map depends on, apart from its board."""


@cache
def _hash_source_files() -> bytes:
    """Return the digest of `SOURCE_FILES`. Line endings are normalized, so a Windows checkout gives the same digest."""
    contents = (
        file.read_bytes() if file.parent == DATA_DIRECTORY else file.read_text("utf-8").encode()
        for file in SOURCE_FILES
    )
    return hashlib.sha256(b"".join(contents)).digest()


def compute_cache_key(*parts: bytes) -> str:
    return hashlib.sha256(b"".join([_hash_source_files(), *parts])).hexdigest()[:20]


def compute_picture_key(picture: Picture) -> str:
    """Return the cache key of `picture`, which also covers the code that downscales it."""
    return compute_cache_key(
        picture.data,
        *((_PACKAGE_DIRECTORY.parent / f"rendering/{name}.py").read_bytes() for name in ("images", "color_profiles")),
    )


def get_cache_directory() -> Path:
    return get_cache_root() / "maps"


def get_or_create_entry(name: str, create_content: Callable[[], bytes]) -> bytes:
    """Return the content of the disk cache entry `name`, storing `create_content()` on a miss. Delete the least
    recently used entries beyond `MAX_CACHE_ENTRIES`.
    """
    content = DiskCache(get_cache_directory()).get_or_create_entry(name, create_content)
    for evicted_path in list_least_recently_used_paths(get_cache_directory(), MAX_CACHE_ENTRIES):
        with suppress(OSError):
            evicted_path.unlink()
    return content
