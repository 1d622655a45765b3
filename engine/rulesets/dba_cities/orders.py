"""Validation of orders against the position at the start of the turn, and warnings for legal but risky orders."""

from collections.abc import Iterator

from engine.kernel.documents import DocumentLocation
from engine.kernel.menus import Constraint
from engine.kernel.problems import IllegalAnswerError, Problem
from engine.kernel.text import format_count
from engine.rulesets.dba_cities.calendar import Season
from engine.rulesets.dba_cities.file_models import Orders
from engine.rulesets.dba_cities.muster import compute_muster
from engine.rulesets.dba_cities.placement import get_ordered_start
from engine.rulesets.dba_cities.routes import Route, count_sea_crossings, find_sally_error, resolve_route
from engine.rulesets.dba_cities.state import State

ONE_MOVE_CONSTRAINT = Constraint(1, "An army makes one move, or holds, or sallies.")
SALLY_WARNING = "A lost sally loses both the city and the army."


def should_request_orders(state: State, player: str) -> bool:
    return not state.is_eliminated(player) and (state.season is Season.SPRING or state.get_strength(player) > 0)


def find_start_city(state: State, player: str, orders: Orders) -> str | None:
    """Return the city from which the army of `player` acts this turn, taken from `orders` in Spring, or None if it is
    undetermined or the army is off the map.
    """
    if state.season is not Season.SPRING:
        return state.armies[player].at
    cities = state.list_cities(player)
    return get_ordered_start(orders) or (cities[0] if len(cities) == 1 else None)


def validate_orders(state: State, player: str, orders: Orders, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a problem for each order in `orders` that is illegal for `player` in `state`. `location` is the position of
    `orders` in its document.
    """
    action_locations = [location / "moves" / index for index in range(len(orders.moves))]
    action_locations += [location / key for key in ("hold", "sally") if getattr(orders, key)]
    if not should_request_orders(state, player):
        reason = (
            "Your capital has fallen, and you are out."
            if state.is_eliminated(player)
            else "You have no army until Spring."
        )
        order_locations = action_locations + [location / "start-at"] * bool(orders.start_at)
        yield from (
            order_location.problem("movement", f"{reason} Take this order out.") for order_location in order_locations
        )
        return
    for order_location in action_locations[ONE_MOVE_CONSTRAINT.most :]:
        yield order_location.problem("movement", f"{ONE_MOVE_CONSTRAINT.message} For two links, use `via`.")
    if orders.sally and (error_message := find_sally_error(state, player)):
        yield (location / "sally").problem("siege", error_message)
    if error_message := _find_start_error(state, player, orders):
        yield (location / "start-at" if orders.start_at else location / "moves" / 0).problem("placement", error_message)
    elif orders.moves:
        try:
            resolve_route(state, player, find_start_city(state, player, orders) or "", orders.moves[0])
        except IllegalAnswerError as error:
            yield (location / "moves" / 0).problem("movement", str(error))


def _find_start_error(state: State, player: str, orders: Orders) -> str | None:
    if state.season is not Season.SPRING:
        return "An army is placed only in Spring. To go elsewhere, give it a move." if orders.start_at else None
    city, owned_cities = find_start_city(state, player, orders), state.list_cities(player)
    choices = state.format_city_names(owned_cities, "or")
    if city is None:
        return f"Say where the army starts the year, with `start_at`: {choices}." if orders.moves else None
    if city == state.unallotted:
        advance_hint = f"To start there if it falls to you, add `decisions: {{start/{player}: {city}}}`."
        return f"{state.get_city_name(city)} has still to be given out by lot. Start at {choices}. {advance_hint}"
    return (
        None if city in owned_cities else f"{state.get_city_name(city)} is not yours. Your army can start at {choices}."
    )


def iter_order_warnings(state: State, player: str, orders: Orders, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a warning, below `location`, for each risky order in the `orders` of `player`. Raise `IllegalAnswerError`
    if their move is illegal in `state`.
    """
    start = find_start_city(state, player, orders)
    if (
        start
        and orders.moves
        and (warning := find_move_warning(state, player, resolve_route(state, player, start, orders.moves[0])))
    ):
        yield (location / "moves" / 0).problem("movement", warning)
    if orders.sally:
        yield (location / "sally").problem("siege", SALLY_WARNING)
    if orders.hold and (warning := find_hold_warning(state, player)):
        yield (location / "hold").problem("movement", warning)


def find_move_warning(state: State, player: str, route: Route) -> str | None:
    city, capital, warnings = route[-1], state.nations[player].capital, []
    if besieged_city := state.find_besieged_city(player):
        warnings.append(f"This lifts your siege of {state.get_city_name(besieged_city)}.")
    if capital in state.sieges and city != capital:
        warnings.append(_format_capital_warning(state, capital))
    if city == state.unallotted:
        warnings.append(f"Unless its lot falls to you, this invades {state.get_city_name(city)}.")
    if (crossing_count := count_sea_crossings(state, route)) and state.house.storm_on:
        warnings.append(f"{format_count(crossing_count, 'crossing')} by sea: a storm costs up to 6 elements.")
    return " ".join(warnings) or None


def find_hold_warning(state: State, player: str) -> str | None:
    capital = state.nations[player].capital
    if capital in state.sieges and state.armies[player].at != capital:
        return _format_capital_warning(state, capital)
    if state.season is Season.AUTUMN and (disbanded_count := compute_muster(state, player).disbanded):
        loss_text = format_count(disbanded_count, "element")
        return f"You have fought no battle this year. Without one, you lose {loss_text} in Spring."
    return None


def _format_capital_warning(state: State, capital: str) -> str:
    return f"{state.get_city_name(capital)} is besieged, and if it falls you are out."
