"""The effect of an order on the force that receives it. Every such order passes through `apply_force_order`."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from engine.kernel.problems import IllegalAnswerError
from engine.rulesets.club.blocks.war import find_holder_at_peace
from engine.rulesets.club.hidden import detachments
from engine.rulesets.club.hidden.force_events import ForceOrderFailed, MarchEnded, StanceChanged
from engine.rulesets.club.hidden.force_models import ForceOrder
from engine.rulesets.club.hidden.forces import get_route, set_route
from engine.rulesets.club.hidden.known_position import build_known_position
from engine.rulesets.club.hidden.routes import TURN_TICKS, compute_pace, list_arrival_ticks, plan_route
from engine.rulesets.club.state import State, Turn


def apply_force_order(turn: Turn, order: ForceOrder) -> None:
    """Apply `order` to its force in `turn`, before the marches: set its route or stance, or create its detachment, and
    emit the events. A route starts wherever the force now is.

    Emit `ForceOrderFailed` instead if the force is gone, or can no longer obey.
    """
    try:
        _execute_order(turn, order)
    except IllegalAnswerError:
        turn.emit(
            ForceOrderFailed(player=turn.position.armies[order.army].player, army=order.army, action=order.action)
        )


def _execute_order(turn: Turn, order: ForceOrder) -> None:
    """Apply `order` to the position of `turn`, and emit its events. Raise `IllegalAnswerError` if its army is off the
    map, it orders an army that is not a detachment to rejoin, or its detachment or route is impossible.
    """
    state, army_id, army = turn.position, order.army, turn.position.armies[order.army]
    if not army.at or (order.action == "rejoin" and army_id not in state.detachments):
        raise IllegalAnswerError(f"{army_id} cannot receive a `{order.action}` order.")
    if order.action in ("detach", "scout"):
        army_id = detachments.create_detachment(turn, order)
    elif order.action != "stance" and (detachment := state.detachments.get(army_id)):
        state.detachments[army_id] = replace(
            detachment, parent=order.into or detachment.parent, is_rejoining=order.action == "rejoin"
        )
    if order.stance:
        state.stances[army_id] = order.stance
        turn.emit(StanceChanged(player=army.player, army=army_id, stance=order.stance))
    if order.to:
        _assign_route(state, army_id, (*order.via, order.to))
    if order.action == "stop" or (order.action == "march" and not get_route(state, army_id)):
        state.routes.pop(army_id, None)
        turn.emit(MarchEnded(player=army.player, army=army_id, at=army.at, outcome="stopped"))


def list_closed_places(known_state: State, player: str) -> set[str]:
    """Return the places that `player` may not enter in `known_state`, because their holders are at peace with them."""
    places = known_state.holders if known_state.house.war else ()
    return {place for place in places if find_holder_at_peace(known_state, player, place)}


def _assign_route(state: State, army_id: str, waypoints: Sequence[str]) -> None:
    """Store in `state` the best route through `waypoints` for the army `army_id`, avoiding where possible the places
    that its player knows to be closed. Remove its route if no link remains. Raise `IllegalAnswerError` if a waypoint is
    unreachable.
    """
    army = state.armies[army_id]
    closed_places = list_closed_places(build_known_position(state, army.player), army.player) if state.house.war else ()
    set_route(state, army_id, plan_route(state, compute_pace(state, army_id), army.at or "", waypoints, closed_places))


def route_rejoining_detachments(turn: Turn) -> None:
    """Give each rejoining detachment in `turn` a route to the place where its parent should end the turn. If it has no
    parent or no route, cancel its order and emit `ForceOrderFailed`.
    """
    state = turn.position
    for army_id, detachment in state.detachments.items():
        if not (detachment.is_rejoining and (army := state.armies[army_id]).at):
            continue
        parent_id = detachments.find_army_to_rejoin(state, army_id)
        if parent_id and (destination := _predict_place(state, parent_id)) in state.world.get_distances(army.at):
            _assign_route(state, army_id, [destination] * bool(compute_pace(state, army_id).rate))
        else:
            state.detachments[army_id] = replace(detachment, is_rejoining=False)
            state.routes.pop(army_id, None)
            turn.emit(ForceOrderFailed(player=army.player, army=army_id, action="rejoin"))


def _predict_place(state: State, army_id: str) -> str:
    """Return the place at which the army `army_id` in `state` ends this turn if nothing interrupts its march."""
    route, pace = get_route(state, army_id), compute_pace(state, army_id)
    if not (route and pace.rate) or army_id in state.busy:
        return state.armies[army_id].at or ""
    return route[bisect_right(list_arrival_ticks(state, pace, route, state.routes[army_id].progress), TURN_TICKS)]
