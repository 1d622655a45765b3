"""Troop counts by kind of element: parsing, ordering and formatting."""

from collections import Counter
from collections.abc import Container, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from engine.kernel.armies import parse_elements
from engine.kernel.elements import get_element_spellings, load_element_types
from engine.kernel.forms import SkipEmpty
from engine.kernel.text import quote_value, slugify

_SYRACUSAN_KINDS = ("cv", "lh", "sp", "ax", "wb", "art", "ps")
ELEMENT_KINDS = tuple(dict.fromkeys((*_SYRACUSAN_KINDS, *load_element_types())))
"""All element kinds, in canonical order. Those after the psiloi occur only in custom army lists."""

TroopCounts = Mapping[str, int]


def parse_element_kind(spelling: str) -> str:
    """Return the id of the element kind that `spelling` names. Raise `ValueError` if it is unknown."""
    if kind := get_element_spellings().get(slugify(spelling)):
        return kind
    hint = (
        "Put a space after a number, as in 2 Sp."
        if spelling[:1].isdecimal()
        else "Write Cv, LH, Sp, Ax, Wb, Art or Ps."
    )
    raise ValueError(f"{quote_value(spelling)} is not a kind of element. {hint}")


def sort_troops(troops: TroopCounts) -> dict[str, int]:
    """Return the non-zero counts of `troops`, in the order of `ELEMENT_KINDS`."""
    return {kind: troops[kind] for kind in ELEMENT_KINDS if troops.get(kind)}


def list_contained_kinds(*collections: Container[str]) -> list[str]:
    """Return the element kinds that are in any of `collections`, in canonical order."""
    return [kind for kind in ELEMENT_KINDS if any(kind in collection for collection in collections)]


def expand_troops(troops: TroopCounts) -> list[str]:
    """Return a list with the kind of each element of `troops`, in canonical order, for a die roll to index."""
    return list(Counter(sort_troops(troops)).elements())


def format_troops(troops: TroopCounts) -> str:
    """Return `troops` as a string such as `2 Cv, 6 Sp, Ps`."""
    return ", ".join(
        f"{count} {get_kind_abbreviation(kind)}" if count != 1 else get_kind_abbreviation(kind)
        for kind, count in sort_troops(troops).items()
    )


def get_kind_abbreviation(kind: str) -> str:
    return load_element_types()[kind].letters


def get_kind_name(kind: str) -> str:
    return load_element_types()[kind].name.lower()


def _parse_troop_counts(value: Any) -> Any:
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = ", ".join(value)
    if not isinstance(value, str):
        return value
    # List entries must be single words, so names such as `light horse` are slugified first.
    parts = [part.strip() for part in value.lower().replace(" and ", ",").split(",") if part.strip()]
    text = ",".join(parts)
    for name in map(get_kind_name, ELEMENT_KINDS):
        text = text.replace(name, slugify(name))
    return dict(Counter(parse_elements(text))) if parts else {}


def _normalize_troop_kinds(troops: dict[str, int]) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for spelling, count in troops.items():
        counts[parse_element_kind(spelling)] += count
    return sort_troops(counts)


Kind = Annotated[str, AfterValidator(parse_element_kind)]
Troops = Annotated[
    SkipEmpty[dict[str, Annotated[int, Field(ge=0, le=99)]]],
    BeforeValidator(_parse_troop_counts, json_schema_input_type=str | list[str] | dict[str, int]),
    AfterValidator(_normalize_troop_kinds),
]
"""A field type for troops, written as `2 Cv, 6 Sp, Ps` or as `{cv: 2, sp: 6, ps: 1}`."""
TroopChanges = Annotated[
    SkipEmpty[dict[str, Annotated[int, Field(ge=-99, le=99)]]], AfterValidator(_normalize_troop_kinds)
]
