"""The persistent cache of a campaign's build output.

An entry is named by a digest of everything that it was computed from, and holds only content that the site publishes.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import cast

import engine
from journal.rendering.disk_cache import DiskCache, get_cache_root, list_least_recently_used_paths

MAX_CACHED_CAMPAIGNS = 8


class BuildCache:
    def __init__(self, campaign_directory: Path) -> None:
        self._disk_cache = DiskCache(get_cache_root() / "builds" / compute_digest(campaign_directory.resolve()))
        self._used_names: set[str] = set()
        self._code_digest = _compute_code_digest()

    def get_or_create_bytes(self, inputs: object, create_content: Callable[[], bytes]) -> bytes:
        """Return the entry for `inputs`, storing `create_content()` on a miss. If `inputs` is None, nothing is cached.

        The `repr` of `inputs` must identify all that the content depends on, other than the installed code.
        """
        if inputs is None:
            return create_content()
        self._used_names.add(name := self._compute_entry_name(inputs))
        return self._disk_cache.get_or_create_entry(name, create_content)

    def has_entry(self, inputs: object) -> bool:
        """Return whether there is a file for the entry for `inputs`. Its checksum is not verified."""
        return (self._disk_cache.directory / self._compute_entry_name(inputs)).exists()

    def get_or_create_json[T](self, inputs: object, create_value: Callable[[], T]) -> T:
        """Return the value cached for `inputs`, calling `create_value` on a cache miss, like `get_or_create_bytes`.

        The value must be unchanged by a round trip through JSON.
        """
        return cast(T, json.loads(self.get_or_create_bytes(inputs, lambda: json.dumps(create_value()).encode())))

    def remove_unused_entries(self) -> None:
        """Remove the entries that this build has not used, and the caches of the least recently built campaigns."""
        self._disk_cache.remove_entries_except(self._used_names)
        for directory in list_least_recently_used_paths(self._disk_cache.directory.parent, MAX_CACHED_CAMPAIGNS):
            if directory != self._disk_cache.directory:
                shutil.rmtree(directory, ignore_errors=True)

    def _compute_entry_name(self, inputs: object) -> str:
        return compute_digest(self._code_digest, inputs)


def compute_digest(*values: object) -> str:
    """Return a digest of the `repr` of `values`."""
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]


def compute_files_digest(paths: Iterable[Path]) -> str:
    """Return a digest of the relative names and contents of the files at or under `paths`, skipping bytecode and hidden
    entries.
    """
    return compute_digest(
        [
            (file.relative_to(path).as_posix(), hashlib.sha256(file.read_bytes()).digest())
            for path in paths
            for file in sorted(_iter_files(path))
        ]
    )


def _iter_files(path: Path) -> Iterator[Path]:
    if path.is_file():
        yield path
    for directory, directory_names, file_names in path.walk():
        directory_names[:] = [name for name in directory_names if name != "__pycache__" and name[0] != "."]
        yield from (directory / name for name in file_names if name[0] != ".")


@cache
def _compute_code_digest() -> str:
    """Return a digest of Fasti's code and data, and of the versions of Python and of every installed distribution."""
    distributions = sorted(path.name for directory in sys.path for path in Path(directory).glob("*.dist-info"))
    package_directories = Path(engine.__file__).parent, Path(__file__).parent.parent
    return compute_digest(sys.version, distributions, compute_files_digest(package_directories))
