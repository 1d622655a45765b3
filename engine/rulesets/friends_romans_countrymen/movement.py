"""Simultaneous execution of all marches, voyages and invasions."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.kernel.questions import Roll
from engine.rulesets.friends_romans_countrymen.clients import violate_client_states
from engine.rulesets.friends_romans_countrymen.events import DrivenBack, HeldBack, Invaded, Marched, Sailed, ShutOut
from engine.rulesets.friends_romans_countrymen.routes import Route
from engine.rulesets.friends_romans_countrymen.state import Group, State, Turn

type Moves = Mapping[Route, int]
"""The points on each route, in a canonical order that is independent of the orders files."""


class Voyage(NamedTuple):
    roll: Roll
    storm: Roll | None


@dataclass
class Stances:
    """The groups, classified as stationary, arrived or sallied in this turn. A group can be in all three sets."""

    stationary: set[Group] = field(default_factory=set)
    arrived: set[Group] = field(default_factory=set)
    sallied: set[Group] = field(default_factory=set)


def collect_moves(turn: Turn) -> Moves:
    moves: dict[Route, int] = defaultdict(int)
    for player, orders in turn.orders.items():
        for move in orders.moves:
            moves[Route.from_move(player, move)] += move.strength
    sides, ranks = turn.before.sides, turn.before.world.ranks
    sorted_routes = sorted(
        moves, key=lambda route: (sides.index(route.side), ranks[route.start], ranks[route.end], route.by_sea)
    )
    return {route: moves[route] for route in sorted_routes}


def is_leaving_region(state: State, route: Route) -> bool:
    return state.world.get_region(route.start) != state.world.get_region(route.end)


def get_voyage_failure_threshold(state: State) -> int:
    """Return the highest die face on which a voyage fails in the season of `state`."""
    house_rules = state.house
    return house_rules.rough_voyage_fails if state.season in house_rules.rough_seasons else house_rules.voyage_fails


def roll_voyages(turn: Turn, moves: Moves) -> dict[Route, Voyage]:
    state, voyages = turn.position, {}
    for route in filter(lambda route: route.by_sea, moves):
        voyage_text = (
            f"{state.called(route.side)} from {state.place_name(route.start)} to {state.place_name(route.end)}"
        )
        if roll := turn.die(f"sea/{route.side}", f"The voyage of {voyage_text}"):
            has_failed = roll.value <= get_voyage_failure_threshold(state)
            storm_roll = (
                turn.die(f"storm/{route.side}", f"The storm on the voyage of {voyage_text}") if has_failed else None
            )
            voyages[route] = Voyage(roll, storm_roll)
    return voyages


def resolve_departures(turn: Turn, moves: Moves, voyages: Mapping[Route, Voyage]) -> Moves:
    """Emit an event on `turn` for each of `moves`, apply the storm losses in `voyages`, and return the moves that are
    neither driven back nor blocked.
    """
    blockers_by_route = _find_blocked_routes(turn.position, moves) if turn.position.house.swapping_groups_clash else {}
    arriving_moves = {}
    for route, strength in moves.items():
        event_fields: dict[str, Any] = {
            "side": route.side,
            "start": route.start,
            "end": route.end,
            "strength": strength,
        }
        voyage = voyages.get(route)
        if voyage and voyage.storm:
            lost_points = min(strength, turn.position.house.storm_losses[voyage.storm.value - 1])
            turn.emit(DrivenBack(**event_fields, roll=voyage.roll, storm=voyage.storm, lost=lost_points))
            remove_points(turn, Group(route.side, route.start), lost_points, "sea-zone", "storm")
        elif route in blockers_by_route:
            turn.emit(HeldBack(**event_fields, by=blockers_by_route[route]))
        else:
            arriving_moves[route] = strength
            if voyage:
                turn.emit(Sailed(**event_fields, roll=voyage.roll))
            else:
                turn.emit(Invaded(**event_fields, nation=route.invades) if route.invades else Marched(**event_fields))
    return arriving_moves


def resolve_arrivals(turn: Turn, arriving_moves: Moves, horde_moves: Moves) -> Stances:
    """Apply `arriving_moves` and `horde_moves` to `turn`, and return the groups' stances.

    Every group reaches a field before any enters a city. New hordes count as marching in from an empty start. Emit
    `ShutOut` for a blocked city, and `ClientViolated`, with its penalty, for an entry into a neutral region.
    """
    state, world = turn.position, turn.position.world
    for route, strength in arriving_moves.items():
        state.add_points(route.side, route.start, -strength)
    stances = Stances(stationary={Group(side, place) for side, groups in state.troops.items() for place in groups})
    for route, strength in {**arriving_moves, **horde_moves}.items():
        state.add_points(route.side, world.get_region(route.end), strength)
        if route.invades:
            state.came_from[Group(route.side, route.end)] = world.get_region(route.start)
    city_routes = _enter_cities(turn, arriving_moves)
    for route in (route for route in (*arriving_moves, *horde_moves) if route not in city_routes):
        group = Group(route.side, world.get_region(route.end))
        (stances.arrived if is_leaving_region(state, route) else stances.stationary).add(group)
        if route.start == world.city_by_region.get(group.place):
            stances.sallied.add(group)
    violate_client_states(
        turn,
        [
            Group(route.side, route.end)
            for route in arriving_moves
            if world.get_region(route.end) in world.client_by_region
        ],
    )
    return stances


def remove_points(turn: Turn, group: Group, points: int, rule: str, cause: str) -> None:
    turn.position.add_points(*group, -points)
    turn.post("strength", group.side, -points, rule, cause, group.place)


def _enter_cities(turn: Turn, arriving_moves: Moves) -> set[Route]:
    """Move the points in `arriving_moves` that are bound for a city from its field into it, and return the routes that
    entered. Emit `ShutOut` on `turn` for each blocked route.
    """
    state, cities = turn.position, turn.position.world.cities
    city_routes = [route for route in arriving_moves if route.end in cities]
    blocked_routes = [
        route
        for route in city_routes
        if route.end in state.native_cities or state.list_other_sides(route.side, [route.end, cities[route.end]])
    ]
    for route in city_routes:
        if route in blocked_routes:
            turn.emit(ShutOut(side=route.side, city=route.end, strength=arriving_moves[route]))
        else:
            state.move_points(route.side, cities[route.end], route.end, arriving_moves[route])
    return set(city_routes) - set(blocked_routes)


def _find_blocked_routes(state: State, moves: Moves) -> dict[Route, str]:
    """Return the blocking side of each blocked route in `moves`.

    When two enemies swap regions, the smaller stays in place, provided that its own side's moves leave it room.
    """
    get_region, sides = state.world.get_region, state.sides
    columns: dict[tuple[str, str, str], list[Route]] = {}
    for route in (route for route in moves if not route.by_sea and is_leaving_region(state, route)):
        columns.setdefault((route.side, get_region(route.start), get_region(route.end)), []).append(route)
    column_sizes = {column: sum(moves[route] for route in routes) for column, routes in columns.items()}
    blockers_by_route: dict[Route, str] = {}
    for (side, start, end), routes in columns.items():
        incoming_points = sum(
            points
            for other_route, points in moves.items()
            if other_route.side == side and get_region(other_route.end) == start != get_region(other_route.start)
        )
        for other_side in (
            other_side
            for other_side in sides
            if (other_side, end, start) in columns and _is_hostile(state, side, other_side)
        ):
            is_other_larger = (column_sizes[other_side, end, start], -sides.index(other_side)) > (
                column_sizes[side, start, end],
                -sides.index(side),
            )
            if is_other_larger and incoming_points <= state.compute_capacity(side, start):
                blockers_by_route |= dict.fromkeys(routes, other_side)
    return blockers_by_route


def _is_hostile(state: State, side: str, other_side: str) -> bool:
    is_mutual_peace = state.is_at_peace(side, other_side) and state.is_at_peace(other_side, side)
    return not is_mutual_peace and (state.is_roman(side) or state.is_roman(other_side))
