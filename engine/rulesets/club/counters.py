"""Counters: per-player quantities that a club defines, such as gold or glory. Each has its own ledger."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.kernel.menus import Constraint
from engine.kernel.text import format_quantity, join_with_conjunction
from engine.rulesets.club.amount_notation import format_amount
from engine.rulesets.club.amounts import request_amount
from engine.rulesets.club.field_types import DEFAULT_COUNTER
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment

RESERVED_LEDGER_NAMES = ("prestige", "strength", "team", "score")
"""The names that a counter cannot have."""


class Payment(NamedTuple):
    """Amounts of counters that are due to one player. An amount may be a dice expression."""

    player: str
    amounts: Mapping[str, int | str]
    cause: str
    about: str | None = None
    moment: Moment | None = None
    """The context in which ratios are evaluated. If None, one is built from `player` and `about`."""


def resolve_default_counter[V](state: State, amounts: Mapping[str, V]) -> dict[str, V]:
    """Return a copy of `amounts` with the key `DEFAULT_COUNTER` replaced by the id of the first counter in `state`."""
    return {
        next(iter(state.house.counters)) if counter == DEFAULT_COUNTER else counter: amount
        for counter, amount in amounts.items()
    }


def format_amounts(state: State, amounts: Mapping[str, int | str]) -> str:
    """Return `amounts` as text, such as `2 gold and 1 glory`, with the counter names of `state`. Return an empty string
    if there are none.
    """
    return join_with_conjunction(
        format_amount(amount, *[state.get_counter_name(counter)] * 2)
        if isinstance(amount, str)
        else format_quantity(amount, state.get_counter_name(counter))
        for counter, amount in resolve_default_counter(state, amounts).items()
    )


def initialize_new_counters(turn: Turn) -> None:
    """Store every player's starting balance of each counter that the position of `turn` does not hold yet, and post
    ledger entries for those that this turn's house rule changes introduce.
    """
    state = turn.position
    for counter in (counter for counter in state.house.counters if counter not in state.counters):
        state.counters[counter] = {player: state.get_balance(player, counter) for player in state.players}
        for player, amount in state.counters[counter].items() if counter not in turn.before.house.counters else ():
            turn.post(counter, player, amount, "house-rules", "start")


def get_spendable_amount(state: State, player: str, counter: str) -> int:
    """Return the amount by which the `counter` of `player` in `state` exceeds its minimum, or 0 if it does not."""
    return max(0, state.get_balance(player, counter) - state.house.counters[counter].least)


def adjust_counter(
    turn: Turn, player: str, counter: str, amount: int, rule: str, cause: str, about: str | None = None
) -> int:
    """Add `amount`, which may be negative, to the `counter` of `player` within its limits, and return the actual
    change.

    A non-zero change is posted to the ledger of `turn`, with `rule`, `cause` and `about` as its rule id, reason and
    subject.
    """
    state = turn.position
    previous_balance, maximum = state.get_balance(player, counter), state.house.counters[counter].most
    amount = max(amount, -get_spendable_amount(state, player, counter))
    amount = amount if maximum is None else min(amount, max(0, maximum - previous_balance))
    if amount:
        state.counters.setdefault(counter, {})[player] = previous_balance + amount
        turn.post(counter, player, amount, rule, cause, about)
    return amount


def apply_payments(turn: Turn, payments: Iterable[Payment], rule: str) -> dict[str, dict[str, int]]:
    """Request the dice of all `payments` in one round of `turn`, apply them under the rule id `rule`, and return the
    actual changes by player and counter.

    Raise `TurnSuspendedError` if a roll is pending.
    """
    state, pending_rolls = turn.position, {}
    for index, (player, amounts, cause, about, moment) in enumerate(payments):
        place, armies = about if about in state.world.places else None, (about,) if about in state.armies else ()
        moment = moment or Moment(player=player, place=place, armies=armies)
        for counter, amount in resolve_default_counter(state, amounts).items():
            key = "/".join(filter(None, (rule, about, counter, player)))
            text = f"How much {state.get_counter_name(counter)} for {state.called(player)} ({cause})"
            pending_rolls[index, player, counter, cause, about] = request_amount(turn, key, text, amount, moment)
    totals = Counter[tuple[str, str, str]]()
    for (_, player, counter, cause, _), roll_total in turn.need_all(pending_rolls).items():
        totals[player, counter, cause] += roll_total.value
    changes_by_player: dict[str, dict[str, int]] = {}
    for (player, counter, cause), amount_due in totals.items():
        player_changes = changes_by_player.setdefault(player, {})
        player_changes[counter] = player_changes.get(counter, 0) + adjust_counter(
            turn, player, counter, amount_due, rule, cause
        )
    return changes_by_player


def can_afford(state: State, player: str, price: Mapping[str, int]) -> bool:
    return all(
        cost <= get_spendable_amount(state, player, counter)
        for counter, cost in resolve_default_counter(state, price).items()
    )


def charge_price(turn: Turn, player: str, price: Mapping[str, int], rule: str, quantity: int = 1) -> None:
    """Deduct `price`, multiplied by `quantity`, from the counters of `player`, down to their minimums, and post it to
    the ledger of `turn` under the rule id `rule`.
    """
    for counter, cost in resolve_default_counter(turn.position, price).items():
        adjust_counter(turn, player, counter, -cost * quantity, rule, "spent")


def get_spending_usage(state: State, price: Mapping[str, int], quantity: int = 1) -> dict[str, int]:
    """Return the usage of each constraint from `build_spending_constraints` by `quantity` orders at `price` in `state`,
    by name. Counters that cost nothing are omitted.
    """
    return {
        f"spend/{counter}": cost * quantity for counter, cost in resolve_default_counter(state, price).items() if cost
    }


def build_spending_constraints(state: State, player: str) -> dict[str, Constraint]:
    """Return a constraint named `spend/COUNTER` for each counter in `state`, which limits orders to what `player` can
    spend.
    """
    spendable_amounts = {counter: get_spendable_amount(state, player, counter) for counter in state.house.counters}
    return {
        f"spend/{counter}": Constraint(amount, f"You have only {amount} {state.get_counter_name(counter)} to spend.")
        for counter, amount in spendable_amounts.items()
    }
