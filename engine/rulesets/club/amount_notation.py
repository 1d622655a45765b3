"""The notation of amounts in the club rules: numbers, dice, counts and ratios, such as `d3 + 1 per 3 cities`."""

import re
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator

from engine.kernel.text import format_count, quote_value, slugify
from engine.toolkit.dice import DiceExpression, parse_dice_expression

MAX_AMOUNT = 999_999
MAX_AMOUNT_CHARS = 200

_COUNT_PATTERN = re.compile(
    r"(?:the )?(?:(?P<owner>[^']+)'s? )?(?P<whole>whole )?(?P<name>[^\W\d_][\w -]*?)"
    r"(?: (?P<scope>here|nearby)| in (?P<region>[\w -]+?))?(?: this turn)?"
)
_RATIO_PATTERN = re.compile(r"(?P<rate>.+?) (?:per|for (?:each|every)) (?:(?P<divisor>[1-9]\d{0,5}) )?(?P<count>.+)")
_SUFFIX_PATTERN = re.compile(r",? (?:rounded (?P<rounding>up|down)|at (?P<bound>most|least) (?P<limit>-?\d{1,6}))$")


class Count(NamedTuple):
    """A reference to something that can be counted, such as `opponent's cities in north`."""

    name: str
    owner: str | None = None
    scope: str | None = None
    """`here`, `nearby`, or the id of a region."""
    is_whole: bool = False
    """Whether the value is 1 if every place that `name` matches is held, and otherwise 0."""


class Term(NamedTuple):
    """One term of an amount: `sign` times `rate`, multiplied by `counted` divided by `divisor` if `counted` is set."""

    sign: int
    rate: DiceExpression
    counted: Count | None = None
    divisor: int = 1


class ParsedAmount(NamedTuple):
    terms: tuple[Term, ...]
    rounds_up: bool = False
    minimum: int = -MAX_AMOUNT
    maximum: int = MAX_AMOUNT

    @property
    def has_dice(self) -> bool:
        return any(term.rate.dice for term in self.terms)


class Formula(str):
    """An amount that is not constant. Validation finds such values by this type."""

    __slots__ = ()


def _try_parse_dice(text: str) -> DiceExpression | None:
    try:
        return parse_dice_expression(text)
    except ValueError:
        return None


def _parse_term(sign: int, text: str) -> Term | None:
    if (rate := _try_parse_dice(text)) is not None:
        return Term(sign, rate)
    rate, divisor, count_text = DiceExpression(1), 1, text
    if ratio := _RATIO_PATTERN.fullmatch(re.sub("^half (?:of )?", "1 per 2 ", text)):
        rate, divisor, count_text = _try_parse_dice(ratio["rate"]), int(ratio["divisor"] or 1), ratio["count"]
    if rate is None or not (match := _COUNT_PATTERN.fullmatch(count_text)) or re.match(r"d\d", count_text):
        return None
    owner, scope = (slugify(part) if part else None for part in (match["owner"], match["scope"] or match["region"]))
    return Term(sign, rate, Count(slugify(match["name"]), owner, scope, bool(match["whole"])), divisor)


@cache
def parse_amount(amount: int | str) -> ParsedAmount:
    """Return the terms, rounding and bounds of `amount`.

    Raise `ValueError` if it is malformed, is longer than `MAX_AMOUNT_CHARS`, has more than one term with dice, or has a
    minimum above its maximum.
    """
    text = " ".join(str(amount).lower().replace("’", "'").replace("−", "-").split())
    if len(text) > MAX_AMOUNT_CHARS:
        raise ValueError(f"An amount takes at most {MAX_AMOUNT_CHARS} letters.")
    if (dice := _try_parse_dice(text)) is not None:
        return ParsedAmount((Term(1, dice),))
    options: dict[str, Any] = {}
    while suffix := _SUFFIX_PATTERN.search(text):
        text = text[: suffix.start()]
        if suffix["rounding"]:
            options["rounds_up"] = suffix["rounding"] == "up"
        else:
            options["maximum" if suffix["bound"] == "most" else "minimum"] = int(suffix["limit"])
    parts = ["+", *re.split(r" ?(\+) ?| (-) ", text.removeprefix("+"))]
    parts = [part for part in parts if part is not None]
    terms = [_parse_term(-1 if sign == "-" else 1, part) for sign, part in zip(parts[::2], parts[1::2], strict=True)]
    if None in terms:
        raise ValueError(
            f"{quote_value(amount)} is not an amount. Write a whole number, dice like d6, 2d6+1 or d6x10, "
            "or a ratio like 1 per 3 cities."
        )
    parsed_amount = ParsedAmount(tuple(filter(None, terms)), **options)
    if sum(bool(term.rate.dice) for term in parsed_amount.terms) > 1:
        raise ValueError(f"{quote_value(amount)} has two lots of dice. An amount takes one, like 2d6.")
    if parsed_amount.minimum > parsed_amount.maximum:
        raise ValueError(f"In {quote_value(amount)}, `at least` is more than `at most`.")
    return parsed_amount


def normalize_amount(value: Any) -> int | str:
    """Return `value` as an `int` if it is a plain number, and otherwise as a `Formula`. Raise `ValueError` if it is not
    a valid amount.
    """
    if not isinstance(value, int | str):
        raise ValueError("Write an amount here, like 2, d6 or 1 per 3 cities.")
    parse_amount(value)
    if (dice := _try_parse_dice(str(value))) is None:
        return Formula(" ".join(str(value).split()))
    return Formula(dice) if dice.dice else dice.offset


def _normalize_unsigned_amount(value: Any) -> int | str:
    if str(amount := normalize_amount(value)).startswith("-"):
        raise ValueError(f"This amount must be at least 0, not {quote_value(value)}.")
    return amount


def _normalize_unsigned_ratio(value: Any) -> int | str:
    if parse_amount(amount := _normalize_unsigned_amount(value)).has_dice:
        raise ValueError("To roll for this, write a trigger with `when: before-battle` and `then: {points: d6x100}`.")
    return amount


def format_amount(amount: int | str, noun: str, plural: str = "") -> str:
    """Return `amount` with its unit: `3 points`, `d6 points`, `1 point per 3 cities` or `points equal to gold`.

    `noun` is the unit. `plural` overrides its plural form.
    """
    plural = plural or getattr(noun, "plural", f"{noun}s")
    if isinstance(amount, int):
        return format_count(amount, noun, plural)
    if match := re.fullmatch(r"([-+]?d?\d\S*)( per [^+]*)?", amount):
        return f"{match[1]} {noun if match[1] == '1' else plural}{match[2] or ''}"
    share = {f"half {noun}": "half", noun: "all"}.get(amount)
    return f"{share} the {plural}" if share else f"{plural} equal to {amount}"


Amount = Annotated[int | str, PlainValidator(normalize_amount, json_schema_input_type=int | str)]
"""The field type of an amount. A constant is an `int`."""
UnsignedAmount = Annotated[int | str, PlainValidator(_normalize_unsigned_amount, json_schema_input_type=int | str)]
"""An `Amount` that is not written with a minus. The rule that uses it treats a negative total as 0."""
UnsignedRatio = Annotated[int | str, PlainValidator(_normalize_unsigned_ratio, json_schema_input_type=int | str)]
"""An `UnsignedAmount` with no dice, for a battle size, which is computed whenever it is shown."""
