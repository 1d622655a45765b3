"""Annotated field types that several settings share."""

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BeforeValidator, Field

from engine.kernel.forms import CaseInsensitive, Id, SkipEmpty
from engine.kernel.text import quote_value, slugify
from engine.rulesets.club.amount_notation import Amount

T = TypeVar("T")
DEFAULT_COUNTER = ""
"""The key that stands for the first counter, when an amount is written as a bare number."""
_COUNTER_AMOUNT_PATTERN = re.compile(
    r"(?i)(?P<rate>[-+−–]?d?\d\S*) (?!x |per |for e)(?P<counter>[^\W\d_].{0,200}?)(?P<ratio> (?:per|for e\w+) .*)?"
)


def _parse_block_switch(value: Any) -> Any:
    """Return an empty mapping if `value` means yes, None if it means no, and otherwise `value`."""
    token = slugify(value) if isinstance(value, str) else None
    return {} if token in ("yes", "on", "true") else None if token in ("no", "off", "false") else value


def _parse_counter_amount(value: Any) -> Any:
    """Return a string `value`, such as `2 gold`, `1 gold per city`, `half gold` or `2`, as amounts by counter. With no
    counter named, the key is `DEFAULT_COUNTER`.

    Return any other type unchanged. Raise `ValueError` if the string has no quantity.
    """
    if not isinstance(value, str):
        return value
    if share := re.fullmatch(r"(?i)(half|all) (?:of )?(?:their )?(.+?)(,? rounded \w+)?", value.strip()):
        return {share[2]: "half " * (share[1].lower() == "half") + share[2] + (share[3] or "")}
    if not re.match(r"(?i)\W*d?\d", value):
        raise ValueError(f"{quote_value(value)} does not say how many. Write it like 2 gold, or 1 gold per city.")
    match = _COUNTER_AMOUNT_PATTERN.fullmatch(value.strip())
    return {match["counter"]: match["rate"] + (match["ratio"] or "")} if match else {DEFAULT_COUNTER: value}


def expand_entry_list(value: Any) -> Any:
    """Return `value` as a mapping by id if it is a list of entries or a comma-separated string of names, and otherwise
    unchanged.

    Raise `ValueError` if an entry has no name, or if two have the same id in a list that contains settings, which would
    be lost.
    """
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list):
        return value
    entries: dict[str, Any] = {}
    for item in (item.strip() if isinstance(item, str) else item for item in items):
        for name, entry in [_split_list_entry(item)] if item else ():
            if slugify(name) in entries and not all(isinstance(other_item, str) for other_item in items):
                raise ValueError(f"{quote_value(name)} is in this list twice. Give each entry a name of its own.")
            entries[slugify(name)] = entry
    return entries


def _split_list_entry(item: Any) -> tuple[str, Any]:
    """Return the name and settings of `item`: a name, a mapping with `id` or `name`, or a mapping from one id.

    Raise `ValueError` if `item` has none of these forms.
    """
    match item:
        case str(name):
            return name, {} if name == slugify(name) else {"name": name}
        case {"id": str(entry_id)}:
            return entry_id, {key: value for key, value in item.items() if key != "id"}
        case {"name": str(name)}:
            return name, item
        case dict() if len(item) == 1 and isinstance(settings := next(iter(item.values())) or {}, dict):
            return next(iter(item)), settings
    raise ValueError("Give each entry in this list a `name`.")


Block = Annotated[T | None, BeforeValidator(_parse_block_switch, json_schema_input_type=dict[str, Any] | bool | None)]
"""An optional group of settings, disabled by default. `yes` enables it with default values, and `no` disables it."""
NamedEntries = Annotated[
    dict[Id, T], BeforeValidator(expand_entry_list, json_schema_input_type=dict[str, Any] | list[str | dict[str, Any]])
]
"""A mapping from id to entry, which may also be written as a list of names or of named entries."""
CounterAmounts = Annotated[
    SkipEmpty[dict[Id, Amount]], BeforeValidator(_parse_counter_amount, json_schema_input_type=dict[str, str] | str)
]
"""An amount for each counter: `{gold: 2}`, `2 gold`, or `2` for the first counter. An amount may have dice and ratios.
"""
Price = Annotated[
    SkipEmpty[dict[Id, Annotated[int, Field(ge=0, le=999_999)]]],
    BeforeValidator(_parse_counter_amount, json_schema_input_type=dict[str, int] | str),
]
"""An integer amount for each counter, written like `CounterAmounts` but without dice."""
BoundedInt = Annotated[int, Field(ge=-999_999, le=999_999)]
BoundedNonNegativeInt = Annotated[int, Field(ge=0, le=999_999)]
BoundedPositiveInt = Annotated[int, Field(ge=1, le=999_999)]
Frequency = CaseInsensitive[Literal["each-turn", "each-year"]]
ShortText = Annotated[str, Field(max_length=1000)]
"""Free text written by the umpire."""
