"""The result type and the naming rules that the format readers share."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import Literal

from engine.kernel.grids import MAX_PLACES
from engine.toolkit.places import RESERVED_PLACE_IDS
from journal.errors import Trouble
from journal.operations.map_draft import MapDraft
from journal.operations.map_serialization import make_place_id

MAX_NAME_CHARS = 50
type MergeLevel = Literal["province", "state"]


@dataclass(frozen=True)
class ImportedMap:
    """A map file converted for the map editor."""

    draft: MapDraft
    notes: list[str]
    """Sentences about what the conversion assumed or omitted."""


def normalize_name(value: object) -> str:
    """Return `value` as a one-line name of at most `MAX_NAME_CHARS`, or "" if it has no letter or digit."""
    text = "" if value is None else "".join(char if char.isprintable() else " " for char in str(value))
    name = " ".join(text.split())[:MAX_NAME_CHARS].strip()
    return name if any(char.isalnum() for char in name) else ""


def deduplicate_names(names: Iterable[str]) -> list[str]:
    """Return `names` with a default for each empty one, and a number after each whose id is taken or reserved."""
    used_ids, unique_names = {*RESERVED_PLACE_IDS}, []
    for index, name in enumerate(names, 1):
        stem = name or f"Place {index}"
        candidates = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        unique_names.append(next(candidate for candidate in candidates if make_place_id(candidate) not in used_ids))
        used_ids.add(make_place_id(unique_names[-1]))
    return unique_names


def validate_place_count(place_count: int, remedy: str) -> None:
    if place_count > MAX_PLACES:
        raise Trouble(f"This map has {place_count:,} places, and the limit is {MAX_PLACES}. {remedy}")
