"""The order in which players act within a turn."""

from collections.abc import Iterator, Mapping
from typing import Any

from engine.kernel.files import OrdersForm
from engine.kernel.text import format_title
from engine.rulesets.club.events import OrderOfPlay
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.firing import fire_event_triggers
from engine.rulesets.club.triggers.order_hooks import filter_orders
from engine.toolkit.orders import OrderBook, OrderKind


def can_act(state: State, player: str) -> bool:
    """Return whether `player` acts in the coming turn of `state`. Nobody acts in a truce season, and only one player
    does under `order: one-a-turn`.
    """
    if state.season in state.house.truce:
        return False
    if state.house.turn_order != "one-a-turn":
        return True
    return state.survivors[(state.turn_number - 1) % len(state.survivors)] == player


def determine_turn_order(turn: Turn) -> list[str]:
    """Return the players who act in `turn`, in the sequence that the `order` setting gives. Size is compared by places
    held and then by score.

    Reuse an order that is stored for the year. Otherwise request a lot to break ties, emit `OrderOfPlay` if several
    players act, and store in the position an order that lasts for the year. Raise `TurnSuspendedError` if the lot is
    pending.
    """
    state, order_rule = turn.position, turn.position.house.turn_order
    players = [player for player in state.survivors if can_act(state, player)]
    if order_rule == "by-lot-each-year" and state.order:
        return [player for player in dict.fromkeys((*state.order, *players)) if player in players]
    sign = {"smallest-first": 1, "largest-first": -1}.get(order_rule, 0)
    sizes = {
        player: (sign * len(state.list_owned_places(player)), sign * state.compute_score(player)) for player in players
    }
    lot = None
    if order_rule not in ("as-listed", "one-a-turn") and len({*sizes.values()}) < len(players):
        lot = turn.require_answer(turn.lot("order", "The order of play, where nothing else decides it", players))
    order = sorted(lot.order if lot else players, key=sizes.__getitem__) if sign or lot else players
    if len(order) > 1:
        turn.emit(OrderOfPlay(players=tuple(order), lot=lot))
    state.order = tuple(order) if order_rule == "by-lot-each-year" else ()
    return order


def iter_order_batches(turn: Turn, order_book: OrderBook[State]) -> Iterator[Mapping[str, OrdersForm]]:
    """Yield each batch of order sheets that take effect together in `turn`, by player, after firing triggers and
    filtering the orders.

    If players act together, there is one batch. Otherwise each surviving player who can act has their own, which is
    requested as a decision if `order_book` offers them more than `hold`, and is otherwise empty. Raise
    `TurnSuspendedError` if an answer is pending.
    """
    state = turn.position
    if state.house.turn_order == "together":
        yield filter_orders(turn, order_book, turn.orders)
        return
    for player in determine_turn_order(turn):
        fire_event_triggers(turn)
        if player in state.out:
            continue
        if any(kind.key != "hold" for kind, _ in order_book.iter_legal_orders(state, player)):
            text = f"What {state.format_clause(player, 'does')} this {state.words.turn}"
            decision = order_book.build_orders_decision(turn, player, f"move/{player}", text)
            yield filter_orders(turn, order_book, {player: turn.require_answer(turn.decide(decision))})
        else:
            yield {player: type(turn.orders[player])()}


class HoldOrder(OrderKind[State, bool]):
    key, rule, title, listed = "hold", "order", "Or nothing", False

    def candidates(self, state: State, player: str) -> list[bool]:
        return [True] * (state.house.play in ("march", "attack") and can_act(state, player))

    def english(self, state: State, player: str, order: bool) -> str:
        return "Give no new orders" if state.house.hidden else "Hold"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        patterns = ["pass", "do nothing", "no attack", "no attack this turn"]
        return [(pattern, True) for pattern in (patterns if state.house.hidden else ["stay", "stay put", *patterns])]

    def is_secret(self, state: State) -> bool:
        return state.house.turn_order != "together"


def validate_player_can_act(state: State, player: str) -> str | None:
    """Return an error message if `player` does not act in the coming turn of `state`, or else None."""
    if can_act(state, player):
        return None
    if state.season in state.house.truce:
        return f"Nobody takes the field in {format_title(state.season or '')}. Take this order out."
    return f"One player acts each {state.words.turn}, and this one is not yours. Take this order out."
