"""The settings for the event table."""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, model_validator

from engine.kernel.forms import CaseInsensitive, FileModel, Id, SkipEmpty
from engine.kernel.text import quote_value
from engine.rulesets.club.amount_notation import Amount
from engine.rulesets.club.field_types import CounterAmounts, Frequency, ShortText
from engine.rulesets.club.settings.boons import Boon, BoonDuration
from engine.toolkit.dice import DiceExpression, parse_dice_expression


class EventTableEntry(Boon):
    name: ShortText
    """This is the event's name."""
    text: ShortText = ""
    """The chronicle says this about the event."""
    gains: CounterAmounts = Field(default_factory=dict)
    """The player gains these counters, or with a minus loses them."""
    score: Amount = 0
    """The player scores this much."""
    strength: Amount = 0
    """The player's weakest army regains this much strength. With a minus, the strongest loses it."""
    lasts: BoonDuration = "turn"
    """Its `points` and `note` last for the next turn, until the player has fought a battle, or for good."""
    revolt: bool = False
    """If yes, one of the player's places with no army in it, drawn by lot, becomes nobody's. A capital never does."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


def parse_total_range(table_key: str) -> range:
    """Return the dice totals that `table_key` covers, such as `4` or `2-3`. Raise `ValueError` if it is malformed or
    descending.
    """
    if not (match := re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", table_key)) or int(match[1]) > int(
        match[2] or match[1]
    ):
        raise ValueError(
            f"A line of the table is for a total like 4, or a range like 2-3, not {quote_value(table_key)}."
        )
    return range(int(match[1]), int(match[2] or match[1]) + 1)


def find_line_conflicts(lines: Iterable[str], dice: DiceExpression | None) -> Iterator[tuple[str, str]]:
    """Yield each of the table keys `lines` that overlaps an earlier one or includes a total that `dice` cannot roll,
    with an error message.

    `dice` is None if the roll is modified, so that any total is possible. Raise `ValueError` if a key is malformed.
    """
    line_by_total: dict[int, str] = {}
    for line in lines:
        totals = parse_total_range(line)
        if dice and (totals[0] < dice.dice or totals[-1] > dice.dice * dice.faces):
            yield line, f"A roll of {dice} shows {dice.dice} to {dice.dice * dice.faces}. Change this line, or `dice`."
        elif duplicates := [total for total in totals if line_by_total.setdefault(total, line) != line]:
            yield line, f"A total of {duplicates[0]} is already on the line for {line_by_total[duplicates[0]]}."


def _validate_table_key(line: str) -> str:
    parse_total_range(line)
    return line


TableKey = Annotated[Id, AfterValidator(_validate_table_key)]
"""The field type of the total, or range of totals, that selects a line of a table."""


def _validate_plain_dice(dice: str) -> str:
    """Return `dice` in normalized form. Raise `ValueError` if it is malformed, has no dice, or has a modifier or
    multiplier.
    """
    if not (parts := parse_dice_expression(dice)).dice or parts.offset or parts.multiplier != 1:
        raise ValueError("Write only the dice, like d6, 2d6 or d20.")
    return str(parts)


class EventTable(FileModel):
    when: Frequency = "each-turn"
    """The table is rolled on at the end of each turn, or of each year."""
    who: CaseInsensitive[Literal["each", "one", "all", "leader", "last"]] = "each"
    """An event befalls each player by their own roll, one player by lot, all alike, the leader, or the last."""
    dice: Annotated[str, AfterValidator(_validate_plain_dice)] = "d6"
    """These dice are rolled."""
    table: SkipEmpty[dict[TableKey, EventTableEntry]] = Field(default_factory=dict)
    """This says what each total, or range like 2-3, brings. A total that is left out brings nothing."""
