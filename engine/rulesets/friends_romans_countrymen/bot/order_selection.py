"""The bot's orders. It garrisons the places that earn income, and moves its other points towards the best reachable
goal.
"""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from engine.kernel.questions import RandomSource, choose_random_item
from engine.rulesets.friends_romans_countrymen.activation import find_deactivation_error, list_entry_regions
from engine.rulesets.friends_romans_countrymen.bot.goals import (
    compute_best_goal_score,
    get_enemy_strength,
    has_siege_target,
    list_target_claims,
    score_goals,
    select_garrison_places,
)
from engine.rulesets.friends_romans_countrymen.calendar import Season
from engine.rulesets.friends_romans_countrymen.clients import is_annexed
from engine.rulesets.friends_romans_countrymen.movement import is_leaving_region
from engine.rulesets.friends_romans_countrymen.moves import serialize_move
from engine.rulesets.friends_romans_countrymen.routes import Route, get_min_strength, list_routes
from engine.rulesets.friends_romans_countrymen.state import State


@dataclass
class _MovePlanner:
    """The moves planned so far for one side, and its unassigned points."""

    state: State
    side: str
    spare_points: Counter[str]
    moves: dict[Route, int] = field(default_factory=dict)

    def compute_capacity(self, route: Route) -> int:
        """Return the number of points that can take `route` in addition to the planned moves, or 0 if that is below the
        route's minimum or its quota is used.
        """
        state, region_of = self.state, self.state.world.get_region
        if route.quota_key and any(other_route.quota_key == route.quota_key for other_route in self.moves):
            return 0
        incoming_points = sum(
            move_points
            for other_route, move_points in self.moves.items()
            if region_of(other_route.end) == region_of(route.end)
        )
        capacity = (
            state.compute_capacity(self.side, route.end) - incoming_points
            if is_leaving_region(state, route)
            else self.spare_points[route.start]
        )
        points = min(self.spare_points[route.start], capacity)
        return points if points >= get_min_strength(state, route) else 0

    def add_move(self, route: Route, points: int) -> None:
        self.moves[route] = self.moves.get(route, 0) + points
        self.spare_points[route.start] -= points


def choose_orders(state: State, player: str, draw: RandomSource, is_cautious: bool) -> dict[str, Any]:
    """Return the orders of `player` in `state`, using the random source `draw`.

    If `is_cautious` is true, as for a caretaker, they only occupy empty places in the player's target provinces.
    """
    garrison_places = select_garrison_places(state, player)
    roman_planner = _MovePlanner(
        state,
        player,
        Counter(
            {place: points - (place in garrison_places) for place, points in state.get_points_by_place(player).items()}
        ),
    )
    _plan_province_occupation(roman_planner)
    if is_cautious:
        return _build_move_orders(state, [roman_planner])
    if state.season is not Season.WINTER or draw(8) == 0:
        _plan_marches(roman_planner, draw)
    dispersing_hordes = [
        nation
        for nation in state.list_sides(player)[1:]
        if state.get_strength(nation) < 4 and not find_deactivation_error(state, nation, False)
    ]
    horde_planners = [
        _MovePlanner(state, nation, Counter(state.get_points_by_place(nation)))
        for nation in state.list_sides(player)[1:]
        if nation not in dispersing_hordes
    ]
    for horde_planner in horde_planners:
        _plan_marches(horde_planner, draw)
    other_orders = {
        "deactivate": dispersing_hordes,
        **_choose_annexations(state, player, draw),
        **_choose_auxiliary_orders(state, player, draw),
    }
    return _build_move_orders(state, [roman_planner, *horde_planners]) | {
        key: value for key, value in other_orders.items() if value
    }


def _build_move_orders(state: State, planners: list[_MovePlanner]) -> dict[str, Any]:
    moves = [serialize_move(state, route, points) for planner in planners for route, points in planner.moves.items()]
    return {"moves": moves} if moves else {}


def _plan_province_occupation(planner: _MovePlanner) -> None:
    state = planner.state
    for claim in list_target_claims(state, planner.side):
        empty_places = [
            place
            for place in claim.missing_places
            if not state.list_other_sides(planner.side, [place, state.world.get_region(place)])
        ]
        candidate_routes = [
            route
            for start in +planner.spare_points
            for route in list_routes(state, planner.side, start)
            if route.end in empty_places
            and not route.by_sea
            and route.end not in (state.world.map_model.capital, *state.native_cities)
        ]
        filled_places: set[str] = set()
        for route in candidate_routes:
            if (
                len(filled_places) < claim.shortfall
                and route.end not in filled_places
                and planner.compute_capacity(route)
            ):
                planner.add_move(route, 1)
                filled_places.add(route.end)


def _plan_marches(planner: _MovePlanner, draw: RandomSource) -> None:
    state, side = planner.state, planner.side
    for start, points in (+planner.spare_points).most_common():
        if has_siege_target(state, side, start) and draw(8):
            continue
        goal_scores = score_goals(state, side, points)
        if state.is_roman(side) and points < 4 and (rally_region := _find_main_army_region(planner, start)):
            goal_scores = {region: value / 2 for region, value in goal_scores.items()} | {rally_region: 3}
        candidate_routes = [route for route in list_routes(state, side, start) if planner.compute_capacity(route)]
        route_scores = {
            route: _score_route(planner, route, goal_scores) * (80 + draw(40)) for route in candidate_routes
        }
        if candidate_routes and route_scores[best_route := max(candidate_routes, key=route_scores.__getitem__)] > 0:
            planner.add_move(best_route, planner.compute_capacity(best_route))


def _find_main_army_region(planner: _MovePlanner, start: str) -> str | None:
    get_region = planner.state.world.get_region
    points_by_region = Counter({get_region(route.end): points for route, points in planner.moves.items() if points > 3})
    points_by_region += Counter(
        {get_region(place): points for place, points in planner.spare_points.items() if points > 3}
    )
    return next(
        (
            region
            for region, _ in points_by_region.most_common()
            if region != get_region(start) and region in planner.state.world.regions
        ),
        None,
    )


def _score_route(planner: _MovePlanner, route: Route, goal_scores: dict[str, float]) -> float:
    state, world, points = planner.state, planner.state.world, planner.compute_capacity(route)
    region = world.get_region(route.end)
    if route.invades:
        return max(goal_scores.get(land, 0) for land in world.nations[route.invades].regions)
    is_outnumbered = get_enemy_strength(state, route.side, region) > points + (route.start in state.sieges)
    if is_outnumbered or (state.is_wild(region) and region not in goal_scores):
        return 0
    if route.end in world.cities:
        return 1.1 * goal_scores.get(region, 0) * (route.end == world.map_model.capital)
    can_sail = state.is_roman(route.side) or world.nations[route.side].seaborne
    return compute_best_goal_score(world, region, goal_scores, can_sail=can_sail) * (0.75 if route.by_sea else 1)


def _choose_annexations(state: State, player: str, draw: RandomSource) -> dict[str, Any]:
    held_clients = {
        name: client
        for name, client in state.world.clients.items()
        if not is_annexed(state, name)
        and 2 * sum(region in state.troops[player] for region in client.regions) > len(client.regions)
    }
    return {
        "organise": next((name for name, client in held_clients.items() if client.becomes), None),
        "attach": {
            name: choose_random_item(client.may_join, draw) for name, client in held_clients.items() if client.may_join
        },
    }


def _choose_auxiliary_orders(state: State, player: str, draw: RandomSource) -> dict[str, Any]:
    """Return orders for `player`, chosen with the random source `draw`, that may activate barbarians against a rival
    (`activate` is otherwise None) and change the standing orders. They also answer in advance that each threatened
    one-point group retreats into its region's city.
    """
    rivals = [rival for rival in state.players if rival != player]
    targets = [
        {"nation": nation, "region": region}
        for nation in state.world.nations
        for region in list_entry_regions(state, nation)
        if any(state.get_points(rival, region) for rival in rivals) and not state.get_points(player, region)
    ]
    order_sheet: dict[str, Any] = {"activate": choose_random_item(targets, draw) if targets and draw(4) == 0 else None}
    if rivals and draw(7) == 0:
        order_sheet["standing"] = {"retreat_if_outnumbered_by": 2 + draw(4)}
        order_sheet["standing"] |= {"at_peace_with": [choose_random_item(rivals, draw)]} if draw(2) else {}
    outposts = [place for place, points in state.get_points_by_place(player).items() if points == 1]
    order_sheet["decisions"] = {
        f"meet/{place}/{player}": {"retreat": city}
        for place in outposts
        if (city := state.world.city_by_region.get(place)) and _is_threatened(state, player, place)
    }
    return order_sheet


def _is_threatened(state: State, player: str, field: str) -> bool:
    return any(get_enemy_strength(state, player, neighbour) > 1 for neighbour in state.world.neighbours[field])
