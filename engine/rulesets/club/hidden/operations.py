"""The sequence of movement and battle in a double-blind turn."""

from collections.abc import Iterator
from contextlib import suppress

from engine.kernel.files import OrdersForm
from engine.kernel.problems import IllegalAnswerError
from engine.rulesets.club.hidden import detachments
from engine.rulesets.club.hidden.force_events import MarchEnded
from engine.rulesets.club.hidden.force_models import ForceOrder
from engine.rulesets.club.hidden.force_order_kinds import FORCE_ORDERS, ROUTE_ORDER
from engine.rulesets.club.hidden.force_orders import apply_force_order, route_rejoining_detachments
from engine.rulesets.club.hidden.forces import get_route, is_scout
from engine.rulesets.club.hidden.impulses import march_forces
from engine.rulesets.club.hidden.order_relay import relay_force_orders
from engine.rulesets.club.play_modes import marching
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.order_hooks import filter_orders
from engine.toolkit.orders import OrderBook

_ACTION_ORDERS: OrderBook[State] = OrderBook([ROUTE_ORDER, marching.SALLY_ORDER])
"""The orders that a trigger can cancel."""
_ACTION_SEQUENCE = ("detach", "scout", "stance", "stop", "march", "rejoin")
"""The sequence in which a player's orders apply. Detachments leave first, so that routes suit the troops that stay."""


def play_operations(turn: Turn) -> None:
    """Move the couriers in `turn`, apply the orders to forces, march all forces together, fight the battles and capture
    the places, and emit the events. Raise `TurnSuspendedError` if a die or a battle report is pending.
    """
    state = turn.position
    clear_stale_orders(turn)
    order_sheets = filter_orders(turn, _ACTION_ORDERS, turn.orders)
    marching.SALLY_ORDER.play(turn, order_sheets)
    force_orders = [
        order for player in state.survivors for order in _iter_force_orders(turn, player, order_sheets[player])
    ]
    for order in relay_force_orders(turn, sorted(force_orders, key=_get_sort_key)):
        apply_force_order(turn, order)
    detachments.merge_returned_detachments(turn)
    route_rejoining_detachments(turn)
    march_forces(turn)
    # Like the armies that have retreated, scouts take no place.
    state.retreated.update(army_id for army_id in state.detachments if is_scout(state, army_id))
    marching.resolve_marches(turn, state.players)
    detachments.merge_returned_detachments(turn)
    clear_stale_orders(turn)


def _get_sort_key(order: ForceOrder) -> tuple[int, str, str]:
    """Return a key that makes the effect of `order` independent of where it is written on its sheet."""
    return _ACTION_SEQUENCE.index(order.action), order.army, repr(order)


def _iter_force_orders(turn: Turn, player: str, order_sheet: OrdersForm) -> Iterator[ForceOrder]:
    """Yield the `ForceOrder`s in the `order_sheet` of `player`, skipping each order that is no longer legal in the
    position of `turn`, such as one whose force a trigger has removed.
    """
    for kind in FORCE_ORDERS:
        for order in kind.list_orders(order_sheet):
            with suppress(IllegalAnswerError):
                yield from kind.list_force_orders(turn.position, player, order)


def clear_stale_orders(turn: Turn) -> None:
    """Remove from the position of `turn` the routes and stances of armies that are off the map, and release the lost
    detachments. Also remove the route of each army that has been displaced from its route, and emit `MarchEnded` for
    that army.
    """
    state = turn.position
    detachments.release_lost_detachments(state)
    state.stances = {army_id: stance for army_id, stance in state.stances.items() if state.armies[army_id].at}
    for army_id in [army_id for army_id in state.armies if army_id in state.routes and not get_route(state, army_id)]:
        army, destination = state.armies[army_id], state.routes.pop(army_id).places[-1]
        if army.at:
            turn.emit(
                MarchEnded(player=army.player, army=army_id, at=army.at, outcome="abandoned", destination=destination)
            )
