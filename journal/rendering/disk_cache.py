"""A cache of computed bytes in the user's cache directory.

The caller names each entry by a digest of all its inputs, so no entry can be stale. An entry that is unreadable or
corrupt is a miss, and write errors are ignored: the cache affects only speed.
"""

import hashlib
import os
from collections.abc import Callable, Container
from contextlib import suppress
from pathlib import Path

import platformdirs

_CHECKSUM_BYTES = hashlib.sha256().digest_size


def get_cache_root() -> Path:
    return platformdirs.user_cache_path("fasti", appauthor=False)


class DiskCache:
    def __init__(self, directory: Path) -> None:
        self.directory = directory

    def read_entry(self, name: str) -> bytes | None:
        """Return the content of the entry `name` and update its modification time, or return None on a miss."""
        with suppress(OSError):
            stored_bytes = (path := self.directory / name).read_bytes()
            if hashlib.sha256(content := stored_bytes[_CHECKSUM_BYTES:]).digest() == stored_bytes[:_CHECKSUM_BYTES]:
                os.utime(path)
                return content
        return None

    def write_entry(self, name: str, content: bytes) -> None:
        with suppress(OSError):
            self.directory.mkdir(parents=True, exist_ok=True)
            (self.directory / name).write_bytes(hashlib.sha256(content).digest() + content)

    def get_or_create_entry(self, name: str, create_content: Callable[[], bytes]) -> bytes:
        """Return the content of the entry `name`. On a miss, store and return the result of `create_content`."""
        if (content := self.read_entry(name)) is None:
            self.write_entry(name, content := create_content())
        return content

    def remove_entries_except(self, retained_names: Container[str]) -> None:
        with suppress(OSError):
            for path in self.directory.iterdir():
                if path.name not in retained_names:
                    path.unlink()


def list_least_recently_used_paths(directory: Path, retained_count: int) -> list[Path]:
    """Return the children of `directory` other than the `retained_count` (at least 1) most recently modified ones,
    oldest first, or an empty list if it cannot be read.
    """
    with suppress(OSError):
        return sorted(directory.iterdir(), key=lambda path: path.stat().st_mtime_ns)[:-retained_count]
    return []
