"""A bot that attacks weakly held cities, gives battle at fair odds, and protects its capital.

It uses only public information about other armies.
"""

from typing import Any

from engine.kernel.elements import get_element_type_id
from engine.kernel.questions import Decision, RandomSource, choose_random_item
from engine.rulesets.dba_cities.calendar import Season
from engine.rulesets.dba_cities.invasion import find_route_to_battle
from engine.rulesets.dba_cities.movement import HOLD, SALLY, serialize_route
from engine.rulesets.dba_cities.orders import should_request_orders
from engine.rulesets.dba_cities.routes import Route, can_sally, count_sea_crossings, list_routes
from engine.rulesets.dba_cities.sieges import compute_siege_target
from engine.rulesets.dba_cities.state import State

_SCORE_NOISE = 4
"""The exclusive upper bound of the random value that is added to each result of `_score_route`."""


def choose_orders(state: State, player: str, draw: RandomSource, is_cautious: bool) -> dict[str, Any]:
    """Return the orders of `player` in `state`, or an empty mapping if they can give none. The move is included if they
    move first, and otherwise with probability 1/4.

    `draw` is the random source. If `is_cautious` is true, the bot moves only to its own capital and sets no
    preferences.
    """
    if not should_request_orders(state, player):
        return {}
    order_sheet: dict[str, Any] = {}
    current_city, is_spring = state.armies[player].at or "", state.season is Season.SPRING
    if is_spring:
        current_city = order_sheet["start_at"] = _choose_start_city(state, player, draw, is_cautious)
    if is_spring and not is_cautious:
        order_sheet |= _choose_preferences(state, player, draw)
    if state.order[:1] == (player,) or draw(4) == 0:
        action = _choose_action(state, player, current_city, draw, is_cautious)
        order_sheet |= {action: True} if isinstance(action, str) else {"moves": [action]}
    return order_sheet


def choose_answer(state: State, decision: Decision[Any], draw: RandomSource, is_cautious: bool) -> Any:
    kind, place, *_ = decision.key.split("/")
    player = decision.player or ""
    if kind == "start":
        return _choose_start_city(state, player, draw, is_cautious)
    if kind == "move":
        return _choose_action(state, player, state.armies[player].at or "", draw, is_cautious)
    if kind == "defend":
        return "battle" if _should_give_battle(state, player, place, draw, is_cautious) else "siege"
    if kind == "onward" and not is_cautious and state.get_strength(player) > 7 + draw(3):
        return "sail-on"
    return decision.default


def _choose_preferences(state: State, player: str, draw: RandomSource) -> dict[str, Any]:
    if (reserve := state.list_reserve(player)) and draw(2):
        return {"decisions": {f"muster/{player}": choose_random_item(reserve, draw)}}
    if draw(3):
        return {}
    standing_orders = {
        "retreat_to": [state.nations[player].capital],
        "lose_first": [get_element_type_id(state.nations[player].roll[-1])],
    }
    return {"standing": standing_orders | {"siege_if_outnumbered_by": 2 + draw(3)}}


def _choose_start_city(state: State, player: str, draw: RandomSource, is_cautious: bool) -> str:
    cities = state.list_cities(player)
    return cities[0 if is_cautious else draw(len(cities))]


def _should_give_battle(state: State, player: str, city: str, draw: RandomSource, is_cautious: bool) -> bool:
    invader = next(
        other_player
        for other_player, army in state.armies.items()
        if other_player != player and army.visible_city == city
    )
    strength_margin = state.get_strength(player) - state.get_strength(invader)
    if city == state.nations[player].capital:
        return strength_margin >= 2 if state.is_garrisoned(city) else strength_margin >= 0
    return strength_margin >= 0 if is_cautious else strength_margin + draw(6) >= 1


def _choose_action(
    state: State, player: str, current_city: str, draw: RandomSource, is_cautious: bool
) -> str | dict[str, Any]:
    if can_sally(state, player):
        strength_margin = state.get_strength(player) - state.get_strength(state.sieges[current_city].by)
        return SALLY if strength_margin + (0 if is_cautious else draw(4)) >= 2 else HOLD
    legal_routes = list_routes(state, player, current_city)
    if is_cautious:
        legal_routes = [route for route in legal_routes if route[-1] == state.nations[player].capital]
    hold_score = (
        12 - compute_siege_target(state, current_city)
        if state.find_besieged_city(player) and state.get_strength(player) > 4
        else 2
    )
    scores = {
        route: _score_route(state, player, route) + (0 if is_cautious else draw(_SCORE_NOISE)) for route in legal_routes
    }
    best_routes = [route for route, score in scores.items() if score == max(scores.values()) > hold_score]
    # Break ties at random: map order would make every bot attack the same seats.
    return serialize_route(choose_random_item(best_routes, draw)) if best_routes else HOLD


def _score_route(state: State, player: str, route: Route) -> int:
    city, strength = route[-1], state.get_strength(player)
    holder, capital = state.holders.get(city), state.nations[player].capital
    risk = count_sea_crossings(state, route) + 3 * (strength < 7)
    if holder == player:
        if siege := state.sieges.get(city):
            return 6 + 6 * (city == capital) + strength - state.get_strength(siege.by) - risk
        return 3 * (city == capital and strength < 7) - count_sea_crossings(state, route)
    if holder is None:
        return 5 - risk
    is_defended = state.armies[holder].hidden or find_route_to_battle(state, holder, city)
    strength_margin = max(-4, min(3, strength - state.get_strength(holder))) if is_defended else 2
    needs_battle = not state.armies[player].fought and state.season is not Season.SPRING
    return 2 + strength_margin + needs_battle + (city == state.nations[holder].capital) - risk
