"""The effect of triggers on moves and attacks that have already been ordered."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.kernel.files import OrdersForm
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.events import AttemptFailed
from engine.rulesets.club.triggers.firing import fire_attempt_triggers
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.orders import OrderBook, OrderKind

_MOMENT_NAMES = {"moves": "before-moving", "attacks": "before-attack"}
"""The name of the moment that precedes each order, by the key of its kind."""


def _iter_remaining_orders(turn: Turn, kind: OrderKind[State, Any], player: str, sheet: OrdersForm) -> Iterator[Any]:
    """Fire the attempt triggers of the orders of `kind` in the `sheet` of `player`, and yield those that are still
    legal and not cancelled.

    Append `AttemptFailed` to the events of `turn` for each move or attack that has become illegal.
    """
    state, moment_name = turn.position, _MOMENT_NAMES.get(kind.key)
    errors = kind.faults(state, player, sheet) if state.firing_count else {}
    entries = []
    for index, order in enumerate(kind.list_orders(sheet)):
        is_legal = player not in state.out and not errors.get(index)
        usage_keys = kind.uses(state, player, order) if is_legal else ()
        armies = tuple(key.removeprefix("army/") for key in usage_keys if key.startswith("army/"))
        start, end = kind.places(state, player, order)
        entries.append((end or start or "", armies, is_legal, order))
    # The sequence in which the orders were written must not affect the sequence of firings.
    for place, armies, is_legal, order in sorted(entries, key=lambda entry: entry[:2]):
        holder = None if state.owns(player, place) else state.holders.get(place)
        if not is_legal:
            turn.events += [AttemptFailed(player=player, place=place, attempt=moment_name)] if moment_name else []
        elif not fire_attempt_triggers(turn, Moment(moment_name or "", player, holder, place, armies)).has_failed:
            yield order


def filter_orders(
    turn: Turn, order_book: OrderBook[State], order_sheets: Mapping[str, OrdersForm]
) -> Mapping[str, OrdersForm]:
    """Return `order_sheets` without the orders in `order_book` that a trigger has made illegal or cancels.

    This fires the `before-moving` and `before-attack` triggers on `turn`, and emits `AttemptFailed` for each move or
    attack that is removed. Raise `TurnSuspendedError` if a trigger's roll is pending.
    """
    if not turn.position.house.triggers:
        return order_sheets
    kinds = [kind for kind in order_book.kinds if kind.listed]
    return {
        player: order_sheet.model_copy(
            update={kind.key: list(_iter_remaining_orders(turn, kind, player, order_sheet)) for kind in kinds}
        )
        for player, order_sheet in order_sheets.items()
    }
