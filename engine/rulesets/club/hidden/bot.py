"""The bot's orders to forces in a double-blind campaign, chosen from one player's known position alone."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from engine.kernel.menus import Constraint
from engine.kernel.questions import RandomSource, choose_random_item
from engine.rulesets.club.blocks.war import find_holder_at_peace
from engine.rulesets.club.hidden import force_order_kinds as kinds
from engine.rulesets.club.hidden.forces import get_route, get_stance, is_scout
from engine.rulesets.club.hidden.models import Knowledge, Sighting
from engine.rulesets.club.hidden.routes import compute_pace
from engine.rulesets.club.order_models import Detaching, March, Rejoining, Scouting
from engine.rulesets.club.state import State
from engine.toolkit.orders import OrderBook, OrderKind

_CANDIDATE_COUNT = 8
"""The number of nearest objectives among which a force chooses."""
_MAX_ENEMY_RATIO = 1.25
"""The maximum ratio of an enemy's estimated strength to a force's own at which the force pursues it."""


class _PlannedOrders(OrderKind[State, Any]):
    """An order kind whose only candidates are the bot's planned orders, so that `OrderBook` applies its constraints to
    them.
    """

    def __init__(self, kind: OrderKind[State, Any], orders: Sequence[Any]) -> None:
        self._kind, self._orders, self.key = kind, orders, kind.key

    def get_prohibition(self, state: State, player: str) -> str | tuple[str, str] | None:
        return self._kind.get_prohibition(state, player)

    def candidates(self, state: State, player: str) -> Iterator[Any]:
        return (order for order in self._orders if not self._kind.fault(state, player, order))

    def uses(self, state: State, player: str, order: Any) -> Mapping[str, int]:
        return self._kind.uses(state, player, order)

    def caps(self, state: State, player: str) -> Mapping[str, Constraint]:
        return self._kind.caps(state, player)

    def appeal(self, state: State, player: str, order: Any) -> float:
        return 3


def choose_hidden_orders(order_book: OrderBook[State], state: State, player: str, draw: RandomSource) -> dict[str, Any]:
    """Return the bot's order sheet for `player` in their known position `state`, chosen with `draw`: the planned orders
    for each force, and orders of the other kinds in `order_book`, selected by their `appeal` scores.
    """
    plans = [plan for army_id in state.armies_of(player) for plan in _iter_planned_orders(state, army_id, draw)]
    planned_kinds = [
        _PlannedOrders(kind, [order for plan_kind, order in plans if plan_kind is kind])
        if kind in kinds.FORCE_ORDERS
        else kind
        for kind in order_book.kinds
    ]
    return OrderBook(planned_kinds).choose_bot_orders(state, player, draw, False)


def _iter_planned_orders(state: State, army_id: str, draw: RandomSource) -> Iterator[tuple[OrderKind[State, Any], Any]]:
    """Yield `(kind, order)` for each order that the bot plans for the army `army_id` in `state`, chosen with `draw`.
    The orders may be illegal.
    """
    army, detachment = state.armies[army_id], state.detachments.get(army_id)
    if detachment:
        if not (detachment.is_rejoining or get_route(state, army_id)):
            destination = _choose_objective(state, army_id, draw) if draw(3) else None
            yield (
                (kinds.ROUTE_ORDER, March(army=army_id, to=destination))
                if destination
                else (kinds.REJOIN_ORDER, Rejoining(army=army_id))
            )
        return
    if march := _plan_march(state, army_id, draw):
        yield kinds.ROUTE_ORDER, march
    has_scouts = any(is_scout(state, other_id) for other_id in state.armies_of(army.player))
    if not has_scouts and not draw(3) and (destination := _choose_unexplored_place(state, army_id, draw)):
        yield kinds.SCOUT_ORDER, Scouting(army=army_id, to=destination)
    elif len(army.troops) > 1 and not draw(6) and (destination := _choose_objective(state, army_id, draw)):
        troops = min(army.troops, key=army.troops.__getitem__)
        yield kinds.DETACH_ORDER, Detaching(army=army_id, troops=troops, to=destination, on_contact="halt")


def _plan_march(state: State, army_id: str, draw: RandomSource) -> March | None:
    """Return a new march for the army `army_id` in `state`, chosen with `draw`, or None if it needs no new order.

    If there are musters, an army below half strength returns to friendly land. One that does not evade usually pursues
    the result of `_find_target_sighting`. Otherwise it continues its route or its siege, or else chooses an objective.
    """
    army, route, stance = state.armies[army_id], get_route(state, army_id), get_stance(state, army_id)
    if state.house.muster and 2 * state.strength(army_id) < state.sum_troop_strength(army.full):
        home = None if state.is_friendly(army.player, army.at or "") else state.home(army.player)
        return March(army=army_id, to=home) if home and home not in route[-1:] else None
    if stance != "evade" and (sighting := _find_target_sighting(state, army_id)) and draw(4):
        return March(army=army_id, to=sighting.at, on_contact=None if stance == "attack" else "attack")
    siege = state.sieges.get(army.at or "")
    if route or (siege and siege.by == army.player) or not (destination := _choose_objective(state, army_id, draw)):
        return None
    return March(army=army_id, to=destination)


def _get_knowledge(state: State, army_id: str) -> Knowledge:
    return state.knowledge.get(state.armies[army_id].player) or Knowledge()


def _find_target_sighting(state: State, army_id: str) -> Sighting | None:
    """Return the nearest sighting in `state`, from the last turn, of an enemy that the army `army_id` can reach in two
    turns and whose estimated strength is within `_MAX_ENEMY_RATIO` of its own, or None.

    A sighting of an enemy that is known to have left ranks last.
    """
    army, max_distance = state.armies[army_id], 2 * compute_pace(state, army_id).rate
    distances, max_strength = state.world.get_distances(army.at or ""), _MAX_ENEMY_RATIO * state.strength(army_id)
    sightings = (
        sighting
        for sighting in _get_knowledge(state, army_id).sightings
        if sighting.turn >= state.turn_number - 1
        and state.is_hostile(army.player, sighting.player)
        and 0 < distances.get(sighting.at, 0) <= max_distance
        and sum(sighting.strength or ()) / 2 <= max_strength
    )
    return min(sightings, key=lambda sighting: (sighting.gone_turn is not None, distances[sighting.at]), default=None)


def _list_enterable_places(state: State, army_id: str) -> list[str]:
    """Return the other places in `state` that the army `army_id` can reach and whose holder is not at peace with its
    player, nearest first.
    """
    army = state.armies[army_id]
    places = [*state.world.get_distances(army.at or "")][1:]
    return [place for place in places if not (state.house.war and find_holder_at_peace(state, army.player, place))]


def _choose_objective(state: State, army_id: str, draw: RandomSource) -> str | None:
    """Return a destination for the army `army_id` in `state`, chosen with `draw`, or None if there is no candidate.

    The candidates are the capturable places that are not the destination of a force of its player. The result is
    usually one of the `_CANDIDATE_COUNT` nearest, weighted by worth, and sometimes the nearest goal or enemy place.
    Scouts, and all forces if the umpire decides captures, use `_choose_unexplored_place` instead.
    """
    player = state.armies[army_id].player
    if is_scout(state, army_id) or state.house.capture_method == "umpire":
        return _choose_unexplored_place(state, army_id, draw)
    destinations = {place for other_id in state.armies_of(player) for place in get_route(state, other_id)[-1:]}
    targets = [
        place
        for place in _list_enterable_places(state, army_id)
        if state.is_target(player, place) and place not in destinations
    ]
    goals = [*state.campaign.goals.get(player, ()), *state.campaign.goals.get(state.get_faction(player), ())]
    far_targets = [place for place in targets if place in goals] or [
        place for place in targets if place in state.holders
    ]
    if far_targets and not draw(3):
        return far_targets[0]
    scores = {place: max(0, state.worth(place)) * (2 + draw(4)) for place in islice(targets, _CANDIDATE_COUNT)}
    return max(scores, key=scores.__getitem__, default=None)


def _choose_unexplored_place(state: State, army_id: str, draw: RandomSource) -> str | None:
    """Return a place within two turns' march of the army `army_id` in `state`, chosen with `draw` from the half with
    the oldest place reports, or None if there is none.
    """
    reports, max_distance = _get_knowledge(state, army_id).places, 2 * compute_pace(state, army_id).rate
    distances = state.world.get_distances(state.armies[army_id].at or "")
    places = [place for place in _list_enterable_places(state, army_id) if distances[place] <= max_distance]
    places.sort(key=lambda place: (reports[place].turn if place in reports else -1, -distances[place]))
    return choose_random_item(places[: (len(places) + 1) // 2], draw) if places else None
