"""Loaders for the data files that ship with the engine. They are the only files that the engine opens."""

from functools import cache
from pkgutil import get_data
from typing import Any

from ruamel.yaml.cyaml import CBaseLoader


@cache
def load_package_data(package: str, file_name: str) -> Any:
    """Return the parsed YAML resource `file_name` of `package`, with every scalar as a string.

    The result is cached and shared, so callers must not mutate it.
    """
    return CBaseLoader(read_package_text(package, file_name)).get_single_data()


def read_package_text(package: str, file_name: str) -> str:
    """Return the text of the resource `file_name` of `package`, with LF line endings."""
    return (get_data(package, file_name) or b"").decode().replace("\r\n", "\n")
