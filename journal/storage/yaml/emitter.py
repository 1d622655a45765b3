"""Serialization of plain data as readable YAML in a hand-written style."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

MAX_LINE_WIDTH = 110

_PLAIN_SCALAR_PATTERN = re.compile(r"[^\W_][\w ./'()+;-]*(?<! )")
_NON_STRING_PATTERN = re.compile(r"null|true|false|yes|no|on|off|[\d_.+-]+(e[+-]?\d+)?|0[xob][\da-f_]+", re.IGNORECASE)


def format_yaml(data: Mapping[str, Any]) -> str:
    """Return `data` as a complete YAML document."""
    return "".join(f"{line}\n" for key, value in data.items() for line in iter_entry_lines(key, value))


def iter_entry_lines(key: object, value: Any, depth: int = 0) -> Iterator[str]:
    """Yield the lines of `key: value` at nesting level `depth`. A top-level mapping has one entry per line. A nested
    one is inline if it is flat and fits.
    """
    line = f"{format_inline_yaml(key)}: {format_inline_yaml(value)}".rstrip()
    is_flat = _compute_nesting_depth(value) == 1 and (depth or not isinstance(value, Mapping))
    if not value or not _compute_nesting_depth(value) or (is_flat and len(line) + 2 * depth <= MAX_LINE_WIDTH):
        yield line
    else:
        yield f"{format_inline_yaml(key)}:"
        yield from (f"  {nested_line}" for nested_line in _iter_child_lines(value, depth + 1))


def iter_item_lines(value: Any, depth: int = 1) -> Iterator[str]:
    """Yield the lines of the list item `- value`. The nesting level `depth` reduces the available width."""
    line = f"- {format_inline_yaml(value)}"
    is_nested = isinstance(value, Mapping) and sum(map(_compute_nesting_depth, value.values())) > 1
    if not isinstance(value, Mapping) or (len(line) + 2 * depth <= MAX_LINE_WIDTH and not is_nested):
        yield line
    else:
        yield from (
            f"{'  ' if index else '- '}{nested_line}"
            for index, nested_line in enumerate(_iter_child_lines(value, depth + 1))
        )


def format_inline_yaml(value: Any) -> str:
    """Return `value` as one line of YAML. None is empty, and a string is quoted if any parser could read it as another
    type.
    """
    if isinstance(value, Mapping):
        return (
            "{"
            + ", ".join(f"{format_inline_yaml(key)}: {format_inline_yaml(item)}" for key, item in value.items())
            + "}"
        )
    if isinstance(value, list | tuple):
        return "[" + ", ".join(format_inline_yaml(item) for item in value if item is not None) + "]"
    if not isinstance(value, str):
        return "" if value is None else json.dumps(value)
    if _PLAIN_SCALAR_PATTERN.fullmatch(value) and not _NON_STRING_PATTERN.fullmatch(value):
        return str(value)
    quoted_text = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted_text)


def _iter_child_lines(value: Any, depth: int) -> Iterator[str]:
    if isinstance(value, Mapping):
        return (line for key, item in value.items() for line in iter_entry_lines(key, item, depth))
    return (line for item in value for line in iter_item_lines(item, depth))


def _compute_nesting_depth(value: Any) -> int:
    if not isinstance(value, Mapping | list | tuple):
        return 0
    return 1 + max(map(_compute_nesting_depth, value.values() if isinstance(value, Mapping) else value), default=0)
