"""The pace of a force, and its quickest routes. A route depends on the map and its arguments, never on other forces."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count, pairwise
from math import lcm

from engine.kernel.problems import IllegalAnswerError
from engine.rulesets.club.hidden.forces import is_scout
from engine.rulesets.club.map_model import ANY_KIND
from engine.rulesets.club.state import State
from engine.toolkit.places import Route

_MAX_RATE = 24
TURN_TICKS = lcm(*range(1, _MAX_RATE + 1))
"""The length of a turn. It is divisible by every rate, so that simultaneous steps have equal times."""


@dataclass(frozen=True)
class Pace:
    rate: int
    """The links marched in a turn. It is 0 if the force cannot move."""
    road_rate: int
    terrain_costs: Mapping[str, int]
    """The number of links that entering a place counts as, by kind of place."""

    def compute_ticks(self, link_key: str, place_kinds: Iterable[str]) -> int:
        """Return the ticks needed to cross a link of type `link_key` into a place with `place_kinds`."""
        costs = self.terrain_costs
        cost = max((costs[kind] for kind in place_kinds if kind in costs), default=0) if costs else 0
        return (cost or costs.get(ANY_KIND, 1)) * TURN_TICKS // (self.road_rate if link_key == "roads" else self.rate)


def compute_pace(state: State, army_id: str) -> Pace:
    """Return the pace of the army `army_id` in `state`, which is that of its slowest troops."""
    return compute_troop_pace(state, army_id, state.armies[army_id].troops, is_scouting=is_scout(state, army_id))


def compute_troop_pace(state: State, army_id: str, troop_types: Iterable[str], *, is_scouting: bool = False) -> Pace:
    """Return the pace that the army `army_id` in `state` would have with only `troop_types`, which is that of the
    slowest type. The rate is 0 if the army's kind cannot move.

    A type's rate is the first of these that is set: the army's own `steps`, `hidden.marches` for the army's kind or for
    the type, the kind's `steps`, `hidden.marches` for `any`, and `move.steps`. `is_scouting` adds one link.
    """
    assert state.house.hidden
    hidden, move, traits = state.house.hidden, state.house.move, state.get_army_traits(army_id)
    kind, types = state.army_kinds.get(army_id, ""), [*troop_types] or [""]

    def list_values(values: Mapping[str, int], default: int) -> list[int]:
        return [values.get(kind, values.get(troop_type, default)) for troop_type in types]

    own_steps = state.campaign.get_named_army(state.armies[army_id].player, army_id).steps
    rate = own_steps or min(list_values(hidden.marches, traits.steps or hidden.marches.get(ANY_KIND, move.steps)))
    rate = rate + is_scouting if rate and traits.moves else 0
    road_bonus = max(0, (move.road_steps or 0) - move.steps)
    terrain_costs = {
        place_kind: max(list_values(costs, costs.get(ANY_KIND, 1))) for place_kind, costs in hidden.terrain.items()
    }
    return Pace(rate, min(_MAX_RATE, rate + road_bonus), terrain_costs)


def iter_quickest_routes(
    state: State, pace: Pace, start: str, avoided_places: Collection[str] = ()
) -> Iterator[tuple[Route, int]]:
    """Yield the best route at `pace` from `start` to each reachable place on the map of `state`, with its ticks, best
    first. Only `start` is reachable if the rate is 0.

    The best route enters the fewest `avoided_places`, then is the quickest, and then has the fewest sea and rough
    links. Terrain is as on the map, since a change of kind may be unknown to the player.
    """
    world, sequence = state.world, count()
    queue: list[tuple[int, int, int, int, Route]] = [(0, 0, 0, next(sequence), (start,))]
    visited_places: set[str] = set()
    while queue:
        avoided_count, ticks, hazard_count, _, route = heappop(queue)
        if (place := route[-1]) in visited_places:
            continue
        visited_places.add(place)
        yield route, ticks
        for neighbour in world.neighbours[place] if pace.rate else ():
            if neighbour not in visited_places:
                link_key = world.link_keys[place, neighbour]
                heappush(
                    queue,
                    (
                        avoided_count + (neighbour in avoided_places),
                        ticks + pace.compute_ticks(link_key, world.kinds[neighbour]),
                        hazard_count + (link_key in ("seas", "rough")),
                        next(sequence),
                        (*route, neighbour),
                    ),
                )


def plan_route(
    state: State, pace: Pace, start: str, waypoints: Sequence[str], avoided_places: Collection[str] = ()
) -> Route:
    """Return the best route on the map of `state` at `pace` from `start` through each of `waypoints` in order, avoiding
    `avoided_places` where possible. If there are several waypoints, adjacent ones are joined directly.

    Raise `IllegalAnswerError` if a waypoint cannot be reached.
    """
    route: Route = (start,)
    for origin, waypoint in pairwise((start, *waypoints)):
        if len(waypoints) > 1 and (origin, waypoint) in state.world.link_keys:
            route += (waypoint,)
            continue
        legs = (leg for leg, _ in iter_quickest_routes(state, pace, origin, avoided_places) if leg[-1] == waypoint)
        if not (leg := next(legs, None)):
            raise IllegalAnswerError(
                f"There is no way from {state.place_name(origin)} to {state.place_name(waypoint)}."
            )
        route += leg[1:]
    return route


def list_arrival_ticks(state: State, pace: Pace, route: Route, progress: int = 0) -> list[int]:
    """Return the tick at which a force at `pace`, with `progress` ticks spent on its first link, enters each place of
    `route` after the first, counted from the start of the turn. `state` supplies the map.
    """
    arrival_ticks, tick = [], -progress
    for link in pairwise(route):
        tick += pace.compute_ticks(state.world.link_keys[link], state.world.kinds[link[1]])
        arrival_ticks.append(tick)
    return arrival_ticks


def count_turns(ticks: int) -> int:
    """Return `ticks` as a number of turns, rounded up, and at least 1."""
    return max(1, -(-ticks // TURN_TICKS))
