"""Troop types for hire, and parsing of their spellings."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from engine.kernel.elements import type_of
from engine.kernel.forms import Id, SkipEmpty, known
from engine.kernel.text import format_count, slugify

ELEPHANT = "elephant"
_HIREABLE_CODES = ("Ax", "Bw", "Cm", "Cv", "El", "LH", "Pk", "Ps", "Sp", "Wb")
CODES_BY_KIND = {ELEPHANT if code == "El" else slugify(type_of(code).name): code for code in _HIREABLE_CODES}
"""The army list code of each troop type that a province may offer."""
LEGIONARY_CODE = "Bd"
"""The army list code of the elements that the Senate provides."""
NAME_KIND = "troop type"

_SPELLINGS = {
    spelling: kind
    for kind, code in CODES_BY_KIND.items()
    for spelling in (code.lower(), f"{kind}s", kind.removesuffix("s"))
}
_COUNTED_TROOP_PATTERN = re.compile(r"(?:(\d{1,2})-?[x×]?-(?:elements?-of-)?)?(.*)", re.DOTALL)


def format_troop_name(kind: str) -> str:
    return "elephants" if kind == ELEPHANT else kind.replace("-", " ")


def format_troop_count(kind: str, element_count: int) -> str:
    """Return `element_count` elements of `kind` as text, such as `2 elements of light horse` or `1 elephant`."""
    return (
        format_count(element_count, kind)
        if kind == ELEPHANT
        else f"{format_count(element_count, 'element')} of {format_troop_name(kind)}"
    )


def _normalize_kind(raw_value: Any) -> Any:
    return _SPELLINGS.get(slugify(raw_value), slugify(raw_value)) if isinstance(raw_value, str) else raw_value


def _flatten_entry(entry: Any) -> list[str]:
    """Return the list item `entry` as a list of strings, omitting None values. A mapping such as `psiloi: 2` becomes
    `["2 psiloi"]`.
    """
    if isinstance(entry, dict):
        return [f"{element_count} {kind}" for kind, element_count in entry.items() if element_count is not None]
    return [] if entry is None else [str(entry)]


def _parse_hires(raw_value: Any) -> Any:
    """Return a string or list `raw_value` such as `2 Ax, elephant` as the mapping `{auxilia: 2, elephant: 1}`, and any
    other value unchanged.

    Raise `ValueError` if `raw_value` is a mapping that has one troop type under two names.
    """
    if isinstance(raw_value, dict):
        if len({_normalize_kind(kind) for kind in raw_value}) < len(raw_value):
            raise ValueError("One troop type is here twice, under two names. Give it once, with its total.")
        return raw_value
    entries = raw_value.split(",") if isinstance(raw_value, str) else raw_value
    if not isinstance(entries, list):
        return raw_value
    counts_by_kind: dict[str, int] = {}
    for entry in (slugify(text) for raw_entry in entries for text in _flatten_entry(raw_entry)):
        if entry not in ("", "none") and (match := _COUNTED_TROOP_PATTERN.fullmatch(entry)):
            counts_by_kind[_normalize_kind(match[2])] = counts_by_kind.get(_normalize_kind(match[2]), 0) + int(
                match[1] or 1
            )
    return counts_by_kind


Troop = Annotated[Id, BeforeValidator(_normalize_kind), known(NAME_KIND)]
ElementCount = Annotated[int, Field(ge=0, le=99)]
Hires = Annotated[SkipEmpty[dict[Troop, ElementCount]], BeforeValidator(_parse_hires)]
