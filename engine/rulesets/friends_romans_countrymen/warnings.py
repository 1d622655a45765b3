"""Warnings for moves that are legal but probably unwise."""

from collections.abc import Iterator
from copy import deepcopy

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem
from engine.rulesets.friends_romans_countrymen.calendar import Season
from engine.rulesets.friends_romans_countrymen.control import list_claims
from engine.rulesets.friends_romans_countrymen.file_models import Orders
from engine.rulesets.friends_romans_countrymen.movement import is_leaving_region
from engine.rulesets.friends_romans_countrymen.retreats import can_retreat_to, list_retreat_places
from engine.rulesets.friends_romans_countrymen.routes import Route
from engine.rulesets.friends_romans_countrymen.state import Group, State


def iter_move_warnings(state: State, player: str, orders: Orders, location: DocumentLocation) -> Iterator[Problem]:
    """Yield the warnings, below `location`, for the moves in the `orders` of `player`, assuming that they all arrive
    and that no other player moves.
    """
    routes = [Route.from_move(player, move) for move in orders.moves]
    projected_state = _project_moves(state, routes, [move.strength for move in orders.moves])
    for index, route in enumerate(routes):
        for rule, message in (*iter_route_warnings(state, route), *iter_no_retreat_warnings(projected_state, route)):
            yield (location / "moves" / index).problem(rule, message)
    held_provinces = {claim.province for claim in list_claims(projected_state, player) if not claim.shortfall}
    for claim in list_claims(state, player):
        if not claim.shortfall and claim.province not in held_provinces:
            index = next(
                route_index
                for route_index, route in enumerate(routes)
                if route.side != player or route.start in claim.held_places
            )
            yield (location / "moves" / index).problem("income", format_province_loss_warning(state, claim.province))
    if (capital := find_penalised_capital(state, player)) and projected_state.get_points(player, capital):
        yield location.problem("income", format_capital_warning(state))


def find_penalised_capital(state: State, player: str) -> str | None:
    """Return the capital if `player` has troops there that cost prestige unless they leave this turn, and otherwise
    None.
    """
    capital = state.world.map_model.capital
    has_penalty = state.season is Season.WINTER and state.house.prestige.troops_in_rome < 0
    return capital if capital and has_penalty and state.get_points(player, capital) else None


def iter_route_warnings(state: State, route: Route) -> Iterator[tuple[str, str]]:
    """Yield the rule and the message of each warning for `route` that does not depend on other moves. Yield nothing for
    a horde.
    """
    if not state.is_roman(route.side):
        return
    prestige = state.house.prestige
    if state.season is Season.WINTER and is_leaving_region(state, route) and state.house.winter_march_keeps_one_in > 1:
        yield "muster", "Leaving a region in Winter costs you part of your replacements."
    if state.is_neutral(route.end) and prestige.violating_client < 0:
        name = state.place_name(route.end)
        yield "client-state", f"{name} is in a client state. Entering it costs {-prestige.violating_client} prestige."
    if route.end == state.world.map_model.capital and prestige.troops_in_rome < 0:
        yield "income", format_capital_warning(state)


def format_province_loss_warning(state: State, province: str) -> str:
    return f"After these moves you hold too few places to control {state.names.get_display_name(province, 'province')}."


def format_capital_warning(state: State) -> str:
    capital = state.place_name(state.world.map_model.capital or "")
    return f"Troops in {capital} at the end of Winter cost {-state.house.prestige.troops_in_rome} prestige."


def _project_moves(state: State, routes: list[Route], strengths: list[int]) -> State:
    """Return a copy of `state` in which each of `routes` has moved the corresponding points in `strengths`."""
    projected_state = deepcopy(state)
    for route, strength in zip(routes, strengths, strict=True):
        projected_state.move_points(route.side, route.start, route.end, strength)
    return projected_state


def iter_no_retreat_warnings(projected_state: State, route: Route) -> Iterator[tuple[str, str]]:
    """Yield the rule and a message if `route` leads to a battle with no retreat in `projected_state`."""
    if has_enemy_at_destination(projected_state, route) and not list_route_retreats(projected_state, route):
        yield "retreat", format_no_retreat_warning(projected_state, route)


def has_enemy_at_destination(state: State, route: Route) -> bool:
    field = state.world.get_region(route.end)
    enemies = [side for side in state.list_other_sides(route.side, [field]) if not state.is_at_peace(route.side, side)]
    return bool(enemies or state.find_native_nation(field))


def list_route_retreats(projected_state: State, route: Route) -> list[str]:
    field, origin_region = projected_state.world.get_region(route.end), projected_state.world.get_region(route.start)
    if route.invades:
        return [origin_region] if can_retreat_to(projected_state, route.side, origin_region, 1) else []
    return list_retreat_places(
        projected_state,
        Group(route.side, field),
        can_enter_city=projected_state.world.city_by_region.get(field) == route.start,
    )


def format_no_retreat_warning(state: State, route: Route) -> str:
    field = state.place_name(state.world.get_region(route.end))
    return f"As things stand there is no line of retreat from {field}: defeat is destruction."
