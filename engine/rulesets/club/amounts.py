"""Evaluation of amounts, by substituting their counts and rolling their dice."""

from collections.abc import Sequence

from engine.kernel.events import Event
from engine.rulesets.club.amount_notation import ParsedAmount, parse_amount
from engine.rulesets.club.counts import evaluate_count
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.dice import AmountResult, DiceExpression, create_unique_key

MAX_CLAIMS = 999
MAX_DICE = 999
"""The limit on the dice of one amount, such as `d6 per gold`."""


def _substitute_counts(state: State, amount: ParsedAmount, moment: Moment, events: Sequence[Event]) -> DiceExpression:
    """Return `amount` as a dice expression of at most `MAX_DICE` dice, with each count evaluated for `moment` from
    `state` and the turn's `events`.
    """
    expression = DiceExpression(0)
    for sign, rate, count, divisor in amount.terms:
        value = evaluate_count(state, count, moment, events) if count else 1
        factor = -(-value // divisor) if amount.rounds_up else value // divisor
        if rate.dice:
            factor = max(0, min(factor, MAX_DICE // rate.dice))
            expression = DiceExpression(expression.offset, rate.dice * factor, rate.faces, rate.multiplier * sign)
        expression = expression._replace(offset=expression.offset + sign * rate.offset * factor)
    return expression


def compute_fixed_part(state: State, amount: int | str, moment: Moment) -> int:
    """Return the value of `amount` for `moment` in `state`, without its dice, clamped to its bounds. Counts are
    evaluated without the turn's events.
    """
    if isinstance(amount, int):
        return amount
    parsed_amount = parse_amount(amount)
    offset = _substitute_counts(state, parsed_amount, moment, ()).offset
    return max(parsed_amount.minimum, min(offset, parsed_amount.maximum))


def request_amount(turn: Turn, key: str, text: str, amount: int | str, moment: Moment) -> AmountResult | None:
    """Return the value of `amount` for `moment`, clamped to its bounds, with any roll.

    If it has dice, request them in `turn` with the prompt `text`, under a unique key derived from `key`, and return
    None until results.yaml has a legal roll.
    """
    if isinstance(amount, int):
        return AmountResult(amount)
    parsed_amount, roll = parse_amount(amount), None
    total, dice_count, faces, multiplier = _substitute_counts(turn.position, parsed_amount, moment, turn.events)
    if dice_count:
        if not (roll := turn.die(create_unique_key(turn, key), text, count=dice_count, faces=faces)):
            return None
        total += roll.value * multiplier
    return AmountResult(max(parsed_amount.minimum, min(total, parsed_amount.maximum)), roll)


def require_amount(turn: Turn, key: str, text: str, amount: int | str, moment: Moment, repetitions: int = 1) -> int:
    """Return the sum of `repetitions` values of `amount` for `moment`. A formula is evaluated at most `MAX_DICE` times.

    A formula ends the round of `turn`, which raises `TurnSuspendedError` if an answer is missing. Its dice are
    requested under `key` and `text`, extended with the player of `moment`.
    """
    if isinstance(amount, int):
        return amount * repetitions
    if moment.player:
        key, text = f"{key}/{moment.player}", f"{text}, for {turn.position.called(moment.player)}"
    results = {index: request_amount(turn, key, text, amount, moment) for index in range(min(repetitions, MAX_DICE))}
    return sum(result.value for result in turn.need_all(results).values())


def award_score(turn: Turn, amount: int | str, moment: Moment, rule: str, cause: str, repetitions: int = 1) -> None:
    """Add `repetitions` values of `amount` to the score of the player of `moment` in `turn`.

    `rule` and `cause` are recorded in the ledger as the rule id and the reason. Raise `TurnSuspendedError` if a roll is
    pending.
    """
    key, text = "/".join(filter(None, ("score", cause, moment.place))), f"The score ({cause})"
    total = require_amount(turn, key, text, amount, moment, repetitions)
    turn.award(moment.player or "", total, rule, cause, moment.place)


def require_claims(turn: Turn, cause: str, amount: int | str, moment: Moment) -> int:
    """Return the number of claims that `amount` gives the player of `moment`, from 0 to `MAX_CLAIMS`.

    Any dice are requested in `turn` under a key that includes `cause`. Raise `TurnSuspendedError` if the roll is
    pending.
    """
    return max(0, min(require_amount(turn, f"claims/{cause}", "How many claims", amount, moment), MAX_CLAIMS))
