"""Computation and validation of the routes available to an army."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from pydantic import Field

from engine.kernel.forms import CaseInsensitive, FileModel
from engine.kernel.problems import IllegalAnswerError
from engine.toolkit.dice import NEVER, Amount, Chance
from engine.toolkit.places import Route
from engine.toolkit.position import MapPosition


class Moving(FileModel):
    steps: int = Field(default=1, ge=1, le=12)
    """How many links an army may move in a turn."""
    road_steps: int | None = Field(default=None, ge=1, le=12)
    """How many links an army may move in a turn, if all are roads."""
    through: CaseInsensitive[Literal["own", "unheld", "anywhere"]] = "own"
    """What an army may pass through: its own and its friends' places, those and nobody's, or any."""
    rough_stops_on: Chance = NEVER
    """The roll on which an army fails to cross rough ground, and stops short."""
    storm_on: Chance = NEVER
    """The roll, for each sea link, that is a storm."""
    storm_loses: Amount | None = None
    """The strength that a storm costs. Without it, a storm turns the army back."""
    swaps: CaseInsensitive[Literal["fight", "pass", "bounce"]] = "fight"
    """What enemies do who march into each other: fight at one end, drawn by lot; pass by; or both stay."""


def can_pass_through(state: MapPosition, rules: Moving, player: str, place: str) -> bool:
    if state.is_friendly(player, place):
        return place not in state.sieges
    return rules.through == "anywhere" or (rules.through == "unheld" and place not in state.holders)


def routes(state: MapPosition, rules: Moving, army_id: str) -> dict[str, Route]:
    """Return, by destination, the shortest route to each place that the army `army_id` in `state` can reach in one move
    under `rules`, with ties broken by fewest hazards.

    The result is empty if the army is besieged or off the map.
    """
    army, best_routes = state.armies[army_id], dict[str, Route]()
    frontier: list[Route] = [(army.at,)] if army.at and not army.inside else []
    visited_states = {(route[0], is_road_route) for route in frontier for is_road_route in (True, False)}
    while frontier:
        extended_routes = [(*route, end) for route in frontier for end in state.world.neighbours[route[-1]]]
        allowed_routes = [route for route in extended_routes if _is_within_range(state, rules, route)]
        frontier = []
        for route in sorted(allowed_routes, key=lambda route: _count_hazards(state, route)):
            if (route[-1], is_road_route := _is_road_route(state, route)) not in visited_states:
                visited_states.add((route[-1], is_road_route))
                best_routes.setdefault(route[-1], route)
                frontier += [route] * can_pass_through(state, rules, army.player, route[-1])
    return best_routes


def resolve_route(state: MapPosition, rules: Moving, army_id: str, via: Sequence[str], destination: str) -> Route:
    """Return the route of the army `army_id` in `state` through `via` to `destination`, or the shortest route if `via`
    is empty.

    Raise `IllegalAnswerError` if the army is besieged, or if `rules` allows no such route.
    """
    army = state.armies[army_id]
    start, route = state.place_name(army.at or ""), (army.at or "", *via, destination)
    if army.inside:
        raise IllegalAnswerError(f"{state.format_army_title(army_id)} is shut in {start}. It can only hold or sally.")
    if len(set(route)) == len(route) and all(link in state.world.link_keys for link in pairwise(route)):
        if blocked_places := [place for place in via if not can_pass_through(state, rules, army.player, place)]:
            raise IllegalAnswerError(
                f"You cannot pass through {state.place_name(blocked_places[0])}: a move must end there."
            )
        if _is_within_range(state, rules, route):
            return route
    best_routes = routes(state, rules, army_id)
    if not via and destination in best_routes:
        return best_routes[destination]
    via_clause = f" via {state.place_names(via)}" if via else ""
    hint = (
        f"From {start} you can go to {state.place_names(best_routes, 'or')}."
        if best_routes
        else f"Nothing adjoins {start}."
    )
    raise IllegalAnswerError(f"{state.place_name(destination)} is not a move from {start}{via_clause}. {hint}")


def _is_road_route(state: MapPosition, route: Route) -> bool:
    return all(state.world.link_keys[link] == "roads" for link in pairwise(route))


def _is_within_range(state: MapPosition, rules: Moving, route: Route) -> bool:
    step_count = len(route) - 1
    return step_count <= rules.steps or (step_count <= (rules.road_steps or 0) and _is_road_route(state, route))


def count_sea_crossings(state: MapPosition, route: Route) -> int:
    return sum(state.world.is_sea_link(*link) for link in pairwise(route))


def _count_hazards(state: MapPosition, route: Route) -> int:
    return count_sea_crossings(state, route) + sum(state.is_rough(*link) for link in pairwise(route))
