"""Parsing and formatting of troop tallies such as `3` or `2 Blades, Knights`, for any set of troop types."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from engine.kernel.armies import TROOPS_TO_STRING_VALIDATOR
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import quote_value, slugify
from engine.toolkit.position import UNTYPED_TROOPS, MapPosition

type Troops = dict[str, int]
_ENTRY_PATTERN = re.compile(r"(?:([0-9]{1,4})(?:\s*[x×]\s+|\s+|×))?([^\W_].*)")


def parse_tally(tally: str) -> Troops:
    """Return `tally`, such as `2 Blades, Knights`, as counts by type, which are empty for `none` or `0`. Raise
    `ValueError` if it is malformed.

    A bare number is that much `UNTYPED_TROOPS`. A count must be followed by a space or `x`, so that `4Bd` is one
    element.
    """
    if re.fullmatch(r"[0-9]{1,6}", tally := tally.strip()) or tally.lower() == "none":
        return {UNTYPED_TROOPS: int(tally)} if tally.isdecimal() and int(tally) else {}
    counts: Counter[str] = Counter()
    for part in filter(None, map(str.strip, tally.split(","))):
        if not (entry_match := _ENTRY_PATTERN.fullmatch(part)) or not re.search(r"[^\W\d]", entry_match[2]):
            raise ValueError(f"{quote_value(tally)} is neither a whole number nor a list like: 2 Spears, Knights.")
        counts[entry_match[2]] += int(entry_match[1] or 1)
    return dict(+counts)


def format_tally(troops: Mapping[str, int]) -> str:
    """Return `troops` as a tally such as `2 Blades, 1 Knights`, or `0` if there are none. This is the inverse of
    `parse_tally`.
    """
    if UNTYPED_TROOPS in troops:
        return str(troops[UNTYPED_TROOPS])
    return ", ".join(f"{count} {'× ' * kind[0].isdigit()}{kind}" for kind, count in troops.items() if count) or "0"


Tally = Annotated[
    str,
    Field(max_length=1000),
    TROOPS_TO_STRING_VALIDATOR,
    AfterValidator(lambda tally: format_tally(parse_tally(tally))),
]
"""A field type for troops, given by type or as a total strength."""


def find_troop_type(name: str, types: Iterable[str]) -> str | None:
    """Return the item of `types` that matches `name`, ignoring letter case, punctuation and a plural `s`, or None."""
    types_by_slug = {slugify(kind): kind for kind in types}
    return types_by_slug.get(slugify(name)) or next(
        (
            troop_type
            for type_slug, troop_type in types_by_slug.items()
            if type_slug.rstrip("s") == slugify(name).rstrip("s")
        ),
        None,
    )


def resolve_tally(state: MapPosition, tally: str) -> Troops:
    """Return `tally`, whose types are ids or display names in `state`, as counts by id. An unknown type's id is its
    slug.

    Raise `ValueError` if `tally` is malformed.
    """
    parsed_troops, names = parse_tally(tally), state.names.kinds.get("troop", {})
    if not parsed_troops or UNTYPED_TROOPS in parsed_troops:
        return parsed_troops
    types_in_use = (kind for army in state.armies.values() for kind in (*army.full, *army.troops))
    ids_by_name = {kind: kind for kind in (*names, *types_in_use)} | {name: kind for kind, name in names.items()}
    counts = Counter[str]()
    for type_name, count in parsed_troops.items():
        counts[ids_by_name.get(find_troop_type(type_name, ids_by_name) or "", slugify(type_name))] += count
    return dict(counts)


def require_troops(
    state: MapPosition, requested_troops: Mapping[str, int], available_troops: Mapping[str, int], owner_name: str
) -> Troops:
    """Return a copy of `requested_troops`. Raise `IllegalAnswerError` if `available_troops` is untyped or does not
    include them all.

    The message uses `owner_name`, such as `Ann's army`, and the troop names in `state`.
    """
    if UNTYPED_TROOPS in available_troops:
        raise IllegalAnswerError(f"Write only a number: {owner_name} has no types of troops.")
    hint = f"{owner_name} has {format_tally(state.map_troop_names(available_troops))}."
    for kind, count in requested_troops.items():
        if kind not in available_troops:
            raise IllegalAnswerError(
                f"There is no {quote_value(state.names.get_display_name(kind, 'troop'))} to take: {hint}"
            )
        if count > available_troops[kind]:
            raise IllegalAnswerError(f"That is too many {state.names.get_display_name(kind, 'troop')}: {hint}")
    return dict(requested_troops)


def select_troops_at_least(amount: int, troops: Mapping[str, int], get_strength: Callable[[str], int]) -> Troops:
    """Return troop counts taken in order from `troops`, until their strength reaches `amount` or none remain.
    `get_strength` returns the strength of one unit of a type.
    """
    selected_troops = {}
    for kind, count in troops.items():
        if amount > 0 and count:
            selected_troops[kind] = min(count, -(-amount // get_strength(kind)))
            amount -= selected_troops[kind] * get_strength(kind)
    return selected_troops


def select_troops_at_most(amount: int, troops: Mapping[str, int], get_strength: Callable[[str], int]) -> Troops:
    """Return as many of each type in `troops`, in order, as fit in a total strength of `amount`. `get_strength` returns
    the strength of one unit of a type.
    """
    selected_troops = {}
    for kind, count in troops.items():
        if affordable_count := min(count, amount // get_strength(kind)):
            selected_troops[kind] = affordable_count
            amount -= affordable_count * get_strength(kind)
    return selected_troops
