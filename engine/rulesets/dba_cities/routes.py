"""Legal routes for an army. Order validation, decisions, the order form and the bot all use this module."""

from itertools import pairwise

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import format_count
from engine.rulesets.dba_cities.file_models import Move
from engine.rulesets.dba_cities.state import State

type Route = tuple[str, ...]
"""The cities of a move in order, including its start."""


def list_routes(state: State, player: str, start: str, max_links: int | None = None) -> list[Route]:
    """Return the legal routes for `player` from `start`, sorted by length and then by number of sea crossings.

    `max_links` defaults to the house rule `links_per_move`.
    """
    routes: list[Route] = []
    frontier: list[Route] = [(start,)]
    for _ in range(state.house.links_per_move if max_links is None else max_links):
        extended_routes = [
            (*prefix, city) for prefix in frontier for city in state.world.neighbours[prefix[-1]] if city not in prefix
        ]
        frontier = [route for route in extended_routes if not _find_last_link_error(state, player, route)]
        routes += sorted(frontier, key=lambda route: count_sea_crossings(state, route))
    return routes


def count_sea_crossings(state: State, route: Route) -> int:
    return sum(state.world.is_sea_link(*link) for link in pairwise(route))


def resolve_route(state: State, player: str, start: str, move: Move) -> Route:
    """Return the first legal route for `player` from `start` that matches the destination of `move`, and its `via` if
    it has one.

    Raise `IllegalAnswerError` if `move` begins at another city, or no route matches.
    """
    if move.start not in (None, start):
        raise IllegalAnswerError(
            f"The army is at {state.get_city_name(start)}, not {state.get_city_name(move.start or '')}."
        )
    legal_routes = list_routes(state, player, start)
    for route in legal_routes:
        if route[-1] == move.to and move.via in ([], list(route[1:-1])):
            return route
    destinations = state.format_city_names(dict.fromkeys(route[-1] for route in legal_routes), "or")
    hint = (
        f"From {state.get_city_name(start)} it can go to {destinations}, or hold."
        if legal_routes
        else "It cannot move."
    )
    raise IllegalAnswerError(f"{_explain_illegal_move(state, player, start, move)} {hint}")


def can_sally(state: State, player: str) -> bool:
    """Return whether the army of `player` in `state` is under a siege that began in an earlier turn."""
    return state.is_besieged(player) and state.sieges[state.armies[player].at or ""].since is not state.season


def find_sally_error(state: State, player: str) -> str | None:
    """Return the reason why `player` cannot sally, or None if a sally is legal."""
    if can_sally(state, player):
        return None
    if state.is_besieged(player):
        return "An army cannot sally in the turn in which its siege began. It can only hold."
    return "Only an army that is inside a besieged city can sally. To relieve a city, move to it."


def _explain_illegal_move(state: State, player: str, start: str, move: Move) -> str:
    start_name, end_name, max_links = (
        state.get_city_name(start),
        state.get_city_name(move.to),
        state.house.links_per_move,
    )
    if move.to == start:
        return f"The army is at {start_name} already."
    route = (start, *move.via, move.to) if move.via else state.world.find_shortest_paths(start)[move.to]
    for link_start, link_end in pairwise(route):
        if link_end not in state.world.neighbours[link_start]:
            return f"No road or sea link joins {state.get_city_name(link_start)} to {state.get_city_name(link_end)}."
    if len(route) - 1 > max_links:
        length_text = format_count(len(route) - 1, "link")
        return f"That is {length_text} from {start_name} to {end_name}, and a move is {max_links} at most."
    errors = (_find_last_link_error(state, player, route[:end_index]) for end_index in range(2, len(route) + 1))
    return next(filter(None, errors), "A move cannot come back on itself.")


def _find_last_link_error(state: State, player: str, route: Route) -> str | None:
    """Return the reason why the last link of `route` is illegal for `player`, or None. The earlier links must be
    legal.
    """
    *_, previous_city, end = route
    is_previous_owned, siege = state.holders.get(previous_city) == player, state.sieges.get(end)
    if is_previous_owned and previous_city in state.sieges:
        return f"{state.get_city_name(previous_city)} is besieged, and no army can leave it or pass through."
    if not is_previous_owned and len(route) > 2:
        return f"An army passes only through its own cities, and {state.get_city_name(previous_city)} is not one."
    if state.holders.get(end) == player:
        return None
    if not is_previous_owned:
        return f"An army leaves a siege by way of a city of its own, and {state.get_city_name(end)} is not one."
    if siege:
        return f"{state.format_clause(siege.by, 'is')} already besieging {state.get_city_name(end)}."
    return None
