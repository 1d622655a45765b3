"""Orders that go by courier to forces away from their player's headquarters, under `couriers.orders`."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from engine.rulesets.club.blocks.regrouping import format_army_name
from engine.rulesets.club.hidden.courier_events import DispatchSent
from engine.rulesets.club.hidden.courier_models import Courier, Dispatch
from engine.rulesets.club.hidden.couriers import find_headquarters_place, move_couriers
from engine.rulesets.club.hidden.force_models import ForceOrder
from engine.rulesets.club.state import State, Turn

_ROUTE_ACTIONS = ("march", "stop", "rejoin")
_DETACHING_ACTIONS = ("detach", "scout")
"""The actions whose destination and stance are those of a new detachment, so that they neither replace another order
nor become obsolete.
"""


def relay_force_orders(turn: Turn, new_orders: Sequence[ForceOrder]) -> list[ForceOrder]:
    """Move all couriers in `turn`, send those of `new_orders` that need a courier, and return the orders that reach
    their forces now: those delivered, oldest first, and then the other `new_orders`.

    Remove from the remaining couriers the orders that these supersede, and emit the couriers' events. Raise
    `TurnSuspendedError` if a capture roll is pending.
    """
    state, delivered_couriers = turn.position, move_couriers(turn)
    direct_orders, orders_by_army = [], dict[str, list[ForceOrder]]()
    for order in new_orders:
        if _needs_courier(state, order.army):
            orders_by_army.setdefault(order.army, []).append(order)
        else:
            direct_orders.append(order)
    for courier in delivered_couriers:
        _remove_obsolete_orders(state, courier.orders, courier.dispatch.turn)
    _remove_obsolete_orders(state, direct_orders, turn.number)
    for orders in orders_by_army.values():
        _send_orders(turn, orders)
    return [*(order for courier in delivered_couriers for order in courier.orders), *direct_orders]


def describe_order_delay(state: State, army_id: str) -> str | None:
    """Return the warning that an order to the army `army_id` in `state` goes by courier, with the estimated turn of
    arrival, or that no courier can reach it. Return None if the order takes effect at once.
    """
    if not _needs_courier(state, army_id):
        return None
    assert state.house.hidden and state.house.hidden.couriers
    army, name = state.armies[army_id], format_army_name(state, army_id)
    distances = state.world.get_distances(find_headquarters_place(state, army.player) or "")
    if not army.at or army.at not in distances:
        return f"No courier can reach {name} from your headquarters."
    turn_number = state.turn_number + ceil(distances[army.at] / state.house.hidden.couriers.speed)
    return (
        f"Orders to {name} go by courier, and should reach it in {state.words.turn} {turn_number}. "
        "Until then it keeps its old orders."
    )


def _needs_courier(state: State, army_id: str) -> bool:
    army, couriers = state.armies[army_id], state.house.hidden and state.house.hidden.couriers
    return bool(couriers and couriers.orders and army.at and army.at != find_headquarters_place(state, army.player))


def _send_orders(turn: Turn, orders: Sequence[ForceOrder]) -> None:
    """Add one courier with `orders`, which are all to one army, to the position of `turn`, and emit `DispatchSent`."""
    state, army_id = turn.position, orders[0].army
    player = state.armies[army_id].player
    origin = find_headquarters_place(state, player)
    assert origin
    text = f"{state.get_army_name(army_id)} is to {', and to '.join(_describe_order(state, order) for order in orders)}"
    dispatch = Dispatch(kind="orders", sender=player, addressee=player, origin=origin, turn=turn.number, text=text)
    state.couriers.append(Courier(dispatch=dispatch, at=origin, orders=tuple(orders)))
    turn.emit(DispatchSent(player=player, dispatch=dispatch, only_for=(player,)))


def _remove_obsolete_orders(state: State, orders: Sequence[ForceOrder], turn_number: int) -> None:
    """Remove from the couriers in `state` each order written before `turn_number` that one of `orders` supersedes, and
    remove the couriers that lose all their orders.
    """
    couriers = []
    for courier in state.couriers:
        newer_orders = orders if courier.dispatch.turn < turn_number else ()
        remaining_orders = tuple(
            filter(None, (_remove_obsolete_parts(order, newer_orders) for order in courier.orders))
        )
        if remaining_orders or not courier.orders:
            couriers.append(
                courier if remaining_orders == courier.orders else replace(courier, orders=remaining_orders)
            )
    state.couriers = couriers


def _remove_obsolete_parts(order: ForceOrder, newer_orders: Sequence[ForceOrder]) -> ForceOrder | None:
    """Return `order` without the route or stance that `newer_orders` replace, or None if nothing remains of it."""
    if order.action in _DETACHING_ACTIONS:
        return order
    army_orders = [item for item in newer_orders if item.army == order.army and item.action not in _DETACHING_ACTIONS]
    stance = None if any(item.stance for item in army_orders) else order.stance
    if order.action in _ROUTE_ACTIONS and not any(item.action in _ROUTE_ACTIONS for item in army_orders):
        return replace(order, stance=stance)
    return ForceOrder(army=order.army, action="stance", stance=stance) if stance else None


def _describe_order(state: State, order: ForceOrder) -> str:
    """Return `order` as an infinitive phrase, such as `march to Fir`, with the place names in `state`."""
    verbs = {"detach": f"detach {order.troops or 'units'}", "scout": "send scouts", "stance": ""}
    parts = (
        verbs.get(order.action, order.action),
        order.to and f"to {state.place_name(order.to)}",
        order.via and f"by way of {state.place_names(order.via)}",
        order.stance and f"{'and ' * (order.action != 'stance')}{order.stance} on contact",
    )
    return " ".join(part for part in parts if part)
