"""Army lists: the bundled samples, and those that a campaign defines."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from engine.kernel.forms import FileModel, Id, SkipEmpty
from engine.kernel.resources import load_package_data
from engine.kernel.text import quote_value

_ENTRY_PATTERN = re.compile(r"(?:(\d{1,2})\s*[x×]?\s+|(\d{1,2})[x×])?(\S+)")


def parse_elements(troops: str) -> list[str]:
    """Return `troops` as one item per element: `Cv, 2 Bd` becomes `[Cv, Bd, Bd]`.

    A count must be followed by a space, `x` or `x`, so that `4Bd` is one element. Raise `ValueError` if `troops` is
    malformed.
    """
    elements = []
    for part in troops.split(","):
        if not (entry_match := _ENTRY_PATTERN.fullmatch(part.strip())):
            raise ValueError(
                f"{quote_value(part.strip())} is not a kind of troops. Write a list like: Cv, 2 LH, 7 Bd, 2 Ps."
            )
        elements += [entry_match[3]] * int(entry_match[1] or entry_match[2] or 1)
    return elements


def format_elements(elements: Sequence[str]) -> str:
    """Return `elements` as a string such as `Cv, 2 Bd`. This is the inverse of `parse_elements`."""
    element_counts = Counter(elements).items()
    return ", ".join(
        kind if count == 1 else f"{count} {'× ' * kind[0].isdigit()}{kind}" for kind, count in element_counts
    )


def _coerce_troops_to_string(raw_value: Any) -> Any:
    if isinstance(raw_value, dict):
        return ", ".join(f"{count} {kind}" for kind, count in raw_value.items() if count is not None) or "0"
    return ", ".join(map(str, raw_value)) or "0" if isinstance(raw_value, list) else raw_value


TROOPS_TO_STRING_VALIDATOR = BeforeValidator(
    _coerce_troops_to_string, json_schema_input_type=int | str | list[str] | dict[str, int]
)
"""A validator that converts a list of troops, or a mapping of types to counts, into a string such as `2 Bd, Cv`."""


def _normalize_troops(troops: str) -> str:
    return format_elements(parse_elements(troops))


def _validate_twelve_elements(troops: str) -> str:
    if (element_count := len(parse_elements(troops))) != 12:
        raise ValueError(f"An army's list has 12 elements, and this one has {element_count}.")
    return troops


Troops = Annotated[str, AfterValidator(_normalize_troops)]


class ArmyList(FileModel):
    name: str | None = None
    """The army's name on the battle sheet."""
    book: str | None = None
    """Its number in your army book, such as II/49."""
    terrain: Id = "arable"
    """Its home terrain."""
    aggression: int = Field(default=2, ge=0, le=6)
    """Its aggression."""
    troops: Annotated[Troops, AfterValidator(_validate_twelve_elements)]
    """Twelve elements, the general first: Cv, LH, 7 Bd, Ax, 2 Ps."""
    blocks: SkipEmpty[dict[int, Troops]] = Field(default_factory=dict)
    """Smaller blocks, by their size. One that is left out keeps the proportions of the twelve."""

    def get_block(self, size: int) -> list[str]:
        """Return the elements of a block of `size` elements, where `size` is at most twelve: those in `blocks`, or else
        a proportional selection from `troops`.
        """
        if size in self.blocks:
            return parse_elements(self.blocks[size])
        return list(_select_proportional_elements(self.troops, size))


@cache
def _select_proportional_elements(troops: str, size: int) -> tuple[str, ...]:
    """Return `size` elements of `troops` in about the same proportions, starting with the general."""
    total_counts = Counter(parse_elements(troops))
    selected_counts = Counter([next(iter(total_counts))])
    while selected_counts.total() < size:
        selected_counts[
            max(total_counts, key=lambda kind: total_counts[kind] * size - selected_counts[kind] * total_counts.total())
        ] += 1
    return tuple(kind for kind in total_counts for _ in range(selected_counts[kind]))


@cache
def _load_sample_lists() -> dict[str, ArmyList]:
    return {name: ArmyList.model_validate(army) for name, army in load_package_data(__package__, "armies.yaml").items()}


def army_lists(custom_lists: Mapping[str, ArmyList]) -> dict[str, ArmyList]:
    """Return the sample army lists by id, extended or overridden by `custom_lists`, the campaign's `armies`."""
    return {**_load_sample_lists(), **custom_lists}
