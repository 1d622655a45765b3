"""Dice notation in house rules: chances such as `4+`, and amounts such as `d6+1`."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator

from engine.kernel.questions import Drawn, Roll
from engine.kernel.text import quote_value
from engine.kernel.turn import Turn

ALWAYS, NEVER = "always", "never"

_DICE_REGEX = r"(?P<count>[1-9]\d?)?d(?P<faces>[2-9]|[1-9]\d|100)"
_CHANCE_PATTERN = re.compile(
    rf"(?P<low>\d{{1,3}})(?:(?P<up>\+|ormore)|(?P<down>orless)|-(?P<high>\d{{1,3}}))?(?:ona?{_DICE_REGEX})?"
)
_AMOUNT_PATTERN = re.compile(rf"(?P<sign>[+-])?{_DICE_REGEX}(?:[x×*](?P<times>\d{{1,4}}))?(?P<plus>[+-]\d{{1,6}})?")


class Odds(NamedTuple):
    """The inclusive range of dice totals that succeed."""

    minimum: int
    maximum: int
    dice: int = 1
    faces: int = 6

    @property
    def highest_total(self) -> int:
        return self.dice * self.faces

    def __str__(self) -> str:
        if self.minimum > self.maximum:
            return NEVER
        if self.minimum <= self.dice and self.maximum >= self.highest_total:
            return ALWAYS
        is_single_extreme = self.minimum == self.maximum and self.minimum in (self.dice, self.highest_total)
        suffix = "" if is_single_extreme else "+" if self.maximum == self.highest_total else f"-{self.maximum}"
        totals = f"{self.minimum}{suffix}"
        return totals if (self.dice, self.faces) == (1, 6) else f"{totals} on {_format_dice(self.dice, self.faces)}"


class DiceExpression(NamedTuple):
    """An amount equal to the total of `dice` dice, times `multiplier`, plus `offset`."""

    offset: int
    dice: int = 0
    faces: int = 6
    multiplier: int = 1

    def __str__(self) -> str:
        if not self.dice:
            return str(self.offset)
        multiplier_text = f"×{abs(self.multiplier)}" * (abs(self.multiplier) != 1)
        offset_text = f"{self.offset:+}" * bool(self.offset)
        return f"{'-' * (self.multiplier < 0)}{_format_dice(self.dice, self.faces)}{multiplier_text}{offset_text}"


def _format_dice(dice_count: int, faces: int) -> str:
    return f"{dice_count if dice_count > 1 else ''}d{faces}"


def _normalize_notation(text: str) -> str:
    return re.sub("[–—−]", "-", "".join(text.lower().split()))


@cache
def parse_odds(text: str) -> Odds:
    """Return the odds in `text`, such as `4+`, `1-3` or `7+ on 2d6`. Raise `ValueError` if malformed, ambiguous or
    impossible.
    """
    if (normalized_text := _normalize_notation(text)) in (ALWAYS, "yes", "true", NEVER, "no", "false"):
        return Odds(1, 6) if normalized_text in (ALWAYS, "yes", "true") else Odds(7, 6)
    if not (notation_match := _CHANCE_PATTERN.fullmatch(normalized_text)):
        raise ValueError(f"{quote_value(text)} is not a roll. Write it like 4+, 1-3, 7+ on 2d6, always or never.")
    dice_count, faces, first_number = (
        int(notation_match["count"] or 1),
        int(notation_match["faces"] or 6),
        int(notation_match["low"]),
    )
    minimum, maximum = (
        (dice_count, first_number)
        if notation_match["down"]
        else (first_number, dice_count * faces if notation_match["up"] else int(notation_match["high"] or first_number))
    )
    if not dice_count <= minimum <= maximum <= dice_count * faces:
        range_text = f"{_format_dice(dice_count, faces)} shows {dice_count} to {dice_count * faces}"
        raise ValueError(
            f"{quote_value(text)} cannot be rolled: {range_text}. For other dice, write it like 7+ on 2d6."
        )
    if (
        not (notation_match["up"] or notation_match["down"] or notation_match["high"])
        and dice_count < first_number < dice_count * faces
    ):
        low_range = f"{dice_count}-{first_number}"
        raise ValueError(
            f"Write {first_number}+ for {first_number} or more, or {low_range} for {first_number} or less."
        )
    return Odds(minimum, maximum, dice_count, faces)


@cache
def parse_dice_expression(text: str) -> DiceExpression:
    """Return the dice expression in `text`, such as `3`, `2d6+1` or `d6x10`. Raise `ValueError` if it is malformed."""
    if re.fullmatch(r"[+-]?[0-9]{1,6}", normalized_text := _normalize_notation(text)):
        return DiceExpression(int(normalized_text))
    if not (notation_match := _AMOUNT_PATTERN.fullmatch(normalized_text)):
        raise ValueError(
            f"{quote_value(text)} is not an amount. Write a whole number, or dice like d6, 2d6+1 or d6x10."
        )
    multiplier = int(notation_match["times"] or 1) * (-1 if notation_match["sign"] == "-" else 1)
    return DiceExpression(
        int(notation_match["plus"] or 0), int(notation_match["count"] or 1), int(notation_match["faces"]), multiplier
    )


def _validate_target_roll(chance: str) -> str:
    if (odds := parse_odds(chance)).maximum != odds.highest_total:
        raise ValueError(f"This roll is for a number or more. Write it like 5+, not {chance}.")
    return chance


Chance = Annotated[str, AfterValidator(lambda text: str(parse_odds(text)))]
"""A field type for a chance: `4+`, `1-3`, `7+ on 2d6`, `always` or `never`."""
TargetRoll = Annotated[Chance, AfterValidator(_validate_target_roll)]
"""A field type for a chance of the form "N or more"."""
Amount = Annotated[str, AfterValidator(lambda text: str(parse_dice_expression(text)))]
"""A field type for an integer or a dice expression."""


@dataclass(frozen=True)
class ChanceResult:
    """The result of rolling for a chance. `roll` is None if the chance was `always` or `never`."""

    made: bool
    roll: Roll | None = None


@dataclass(frozen=True)
class AmountResult:
    """The result of rolling an amount. `roll` is None if the amount was constant."""

    value: int
    roll: Roll | None = None


def request_unique_lot(turn: Turn[Any, Any], key_prefix: str, text: str, candidates: list[str]) -> Drawn | None:
    """Request on `turn` a lot among `candidates`, described by `text`, under an unused key that starts with
    `key_prefix`. Return it, or None until it is drawn.

    With fewer than two `candidates`, it is resolved immediately and nothing is requested.
    """
    return (
        turn.lot(create_unique_key(turn, key_prefix), text, candidates)
        if len(candidates) > 1
        else Drawn(key_prefix, tuple(candidates))
    )


def create_unique_key(turn: Turn[Any, Any], key_prefix: str, side: str = "") -> str:
    """Return a question key that is unused in `turn`, made of `key_prefix`, an occurrence number if needed, and `side`
    if given.

    For example, the first key is `retreat/capua/ann`, and the second is `retreat/capua/2/ann`.
    """
    suffix, occurrence = f"/{side}" * bool(side), 1
    key = key_prefix + suffix
    while key in turn.answers or key in turn.waiting or key in turn.faults:
        occurrence += 1
        key = f"{key_prefix}/{occurrence}{suffix}"
    return key


def roll_chance(turn: Turn[Any, Any], key: str, text: str, chance: str) -> ChanceResult | None:
    """Request on `turn` a roll for `chance`, such as `4+`. Return the result, or None until results.yaml has the roll.
    `always` and `never` need no roll.

    `key` is the prefix of the question key, and `text` describes the roll. Raise `ValueError` if `chance` is invalid.
    """
    if chance in (ALWAYS, NEVER):
        return ChanceResult(chance == ALWAYS)
    odds = parse_odds(chance)
    roll = turn.die(create_unique_key(turn, key), text, count=odds.dice, faces=odds.faces)
    return ChanceResult(odds.minimum <= roll.value <= odds.maximum, roll) if roll else None


def roll_amount(turn: Turn[Any, Any], key: str, text: str, amount: str) -> AmountResult | None:
    """Request on `turn` a roll for `amount`, such as `d6+1`. Return the result, or None until results.yaml has the
    roll. A constant amount needs no roll.

    `key` is the prefix of the question key, and `text` describes the roll. Raise `ValueError` if `amount` is malformed.
    """
    expression = parse_dice_expression(amount)
    if not expression.dice:
        return AmountResult(expression.offset)
    roll = turn.die(create_unique_key(turn, key), text, count=expression.dice, faces=expression.faces)
    return AmountResult(roll.value * expression.multiplier + expression.offset, roll) if roll else None
