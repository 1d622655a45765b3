"""Repacking of an installed pure-Python distribution as a wheel, whether it came from a wheel, git or a checkout."""

import csv
import io
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.metadata import Distribution
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.utils import canonicalize_name

_WHEEL_METADATA = b"Wheel-Version: 1.0\nGenerator: fasti\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


@dataclass(frozen=True)
class Wheel:
    filename: str
    content: bytes = field(repr=False)


def build_wheel(distribution: Distribution, module_names: Iterable[str]) -> Wheel:
    """Return a wheel of the top-level `module_names` with the metadata of `distribution`. Identical files produce
    identical bytes.
    """
    stem = f"{canonicalize_name(distribution.name).replace('-', '_')}-{distribution.version}"
    files = dict(sorted(entry for name in module_names for entry in _read_module_files(name)))
    licenses = ["/".join(path.parts[1:]) for path in distribution.files or () if path.parts[1:2] == ("licenses",)]
    for name in ("METADATA", "entry_points.txt", *licenses):
        if text := distribution.read_text(name):
            files[f"{stem}.dist-info/{name}"] = text.encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL_METADATA
    record_name = f"{stem}.dist-info/RECORD"
    rows = [(name, _hash_content(content), str(len(content))) for name, content in files.items()]
    csv.writer(record := io.StringIO(), lineterminator="\n").writerows([*rows, (record_name, "", "")])
    files[record_name] = record.getvalue().encode()
    with ZipFile(archive := io.BytesIO(), "w") as wheel:
        for name, content in files.items():
            info = ZipInfo(name)  # dated 1980
            info.create_system, info.external_attr = 3, 0o100644 << 16  # a regular Unix file, on any platform
            wheel.writestr(info, content, ZIP_DEFLATED)
    return Wheel(f"{stem}-py3-none-any.whl", archive.getvalue())


def _read_module_files(module_name: str) -> Iterator[tuple[str, bytes]]:
    """Yield the archive name and content of each file of `module_name`, except bytecode and hidden files. Yield nothing
    if the module is not found.
    """
    if not (spec := find_spec(module_name)):
        return
    if spec.origin and not spec.submodule_search_locations:
        yield Path(spec.origin).name, Path(spec.origin).read_bytes()
    for directory in map(Path, spec.submodule_search_locations or ()):
        for path in directory.rglob("*"):
            parts = path.relative_to(directory).parts
            if not any(part == "__pycache__" or part.startswith(".") for part in parts) and path.is_file():
                yield "/".join((module_name, *parts)), path.read_bytes()


def _hash_content(content: bytes) -> str:
    return f"sha256={urlsafe_b64encode(sha256(content).digest()).rstrip(b'=').decode()}"
