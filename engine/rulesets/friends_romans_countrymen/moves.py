"""The order to march, sail or invade. `routes` defines the legal routes, and `movement` executes them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.problems import Problem
from engine.kernel.text import format_count, join_with_conjunction
from engine.rulesets.friends_romans_countrymen import warnings
from engine.rulesets.friends_romans_countrymen.command import find_command_error
from engine.rulesets.friends_romans_countrymen.file_models import Move, Orders
from engine.rulesets.friends_romans_countrymen.menu_warnings import (
    build_retreat_warnings,
    format_outflow_key,
    iter_capital_warnings,
    iter_province_loss_warnings,
)
from engine.rulesets.friends_romans_countrymen.movement import is_leaving_region
from engine.rulesets.friends_romans_countrymen.routes import (
    Route,
    find_route_error,
    get_min_strength,
    list_group_routes,
)
from engine.rulesets.friends_romans_countrymen.state import Group, State
from engine.toolkit.orders import OrderKind

type _ErrorsByIndex = dict[int, tuple[str, str]]
"""The violated rule and the message for each illegal move, keyed by the move's index."""


class MoveOrder(OrderKind[State, Move]):
    """The order kind for moves. A player's moves are validated together, because they share points and each region's
    capacity.
    """

    key, rule = "moves", "one-region"

    def faults(self, state: State, player: str, order_sheet: Orders) -> _ErrorsByIndex:
        moves = [(Route.from_move(player, move), move.strength) for move in order_sheet.moves]
        errors: _ErrorsByIndex = {}
        committed_points: dict[tuple[str, str], int] = defaultdict(int)
        quotas: set[str | None] = set()
        for index, (route, strength) in enumerate(moves):
            group, quota = route[:2], route.quota_key
            if reason := find_command_error(state, player, route.side):
                errors[index] = "not-yours", reason
            elif reason := _find_strength_error(state, *group, strength, committed_points[group]):
                errors[index] = "strength", reason
            elif error := find_route_error(state, route):
                errors[index] = error
            elif strength < (min_strength := get_min_strength(state, route)):
                errors[index] = "invasion", f"An invasion takes {min_strength} points or more, not {strength}."
            elif quota and quota in quotas:
                errors[index] = "invasion" if route.invades else "one-voyage", _format_quota_error(state, route)
            else:
                committed_points[group] += strength
                quotas.add(quota)
        return errors | _find_stack_limit_errors(state, moves, errors)

    def warn(self, state: State, player: str, order_sheet: Orders, location: DocumentLocation) -> Iterator[Problem]:
        return warnings.iter_move_warnings(state, player, order_sheet, location)

    def menu(self, state: State, player: str) -> Menu:
        """Return the menu of moves for `player` in `state`, with one section for each group, and its constraints and
        warning rules.
        """
        routes_by_group = {group: list_group_routes(state, group) for group in state.list_groups(player)}
        all_routes = [route for routes in routes_by_group.values() for route in routes]
        retreat_warnings = build_retreat_warnings(state, all_routes)
        sums = {route: {sum_key: 1} for route, (sum_key, _) in retreat_warnings.items()}
        sections = [
            Section(
                _format_group_heading(state, group),
                [_build_move_option(state, route, sums.get(route, {})) for route in routes_by_group[group]],
            )
            for group in routes_by_group
        ]
        constraints = dict(_iter_route_constraints(state, all_routes))
        constraints |= {
            format_points_constraint_key(group): Constraint(
                state.get_points(*group), f"{_format_group_heading(state, group)}: no more can move."
            )
            for group in routes_by_group
        }
        warning_rules = [*iter_province_loss_warnings(state, player), *iter_capital_warnings(state, player)]
        return Menu(sections, constraints, [*warning_rules, *dict(retreat_warnings.values()).values()])

    def english(self, state: State, player: str, order: Move) -> str:
        return format_move(state, Route.from_move(player, order), str(order.strength))

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        """Yield the mail patterns for moves, with their values. An invasion may name the nation, its province or one of
        its regions.
        """
        for verb, suffix in (("move", ""), ("march", ""), ("sail", ""), ("move", " by sea")):
            for subject in ("", " points", " {side:nation}", " of the {side:nation}"):
                move = {"from": "{start}", "to": "{end}", "strength": "{n}"}
                move |= {"side": "{side}"} if "side" in subject else {}
                move |= {"by": "sea"} if suffix or verb == "sail" else {}
                yield f"{verb} {{n}}{subject} from {{start:place}} to {{end:place}}{suffix}", move
        targets = {"{nation:nation}": "{nation}", "the {nation:nation}": "{nation}"}
        for nation, land in state.world.nations.items():
            targets |= {
                state.names.get_display_name(name).lower(): nation for name in (land.becomes, *land.regions) if name
            }
        for target, nation in targets.items():
            invasion = {"from": "{start}", "invade": nation, "strength": "{n}"}
            yield f"invade {target} with {{n}} from {{start:place}}", invasion
            yield f"invade {target} from {{start:place}} with {{n}}", invasion


def format_move(state: State, route: Route, strength: str) -> str:
    troops_text = strength if state.is_roman(route.side) else f"{strength} of {state.called(route.side)}"
    start, end = state.place_name(route.start), state.place_name(route.end)
    if route.invades:
        return f"Invade {state.called(route.invades)} with {troops_text} from {start}"
    return f"{'Sail' if route.by_sea else 'March'} {troops_text} from {start} to {end}"


def serialize_move(state: State, route: Route, strength: int | str) -> dict[str, Any]:
    """Return a move of `strength` points along `route`, in the format of an orders file."""
    side_fields = {} if state.is_roman(route.side) else {"side": route.side}
    destination_fields = {"invade": route.invades} if route.invades else {"to": route.end}
    return (
        side_fields
        | {"from": route.start}
        | destination_fields
        | {"strength": strength}
        | ({"by": "sea"} if route.by_sea else {})
    )


def _format_group_heading(state: State, group: Group) -> str:
    side_suffix = "" if state.is_roman(group.side) else f" of {state.called(group.side)}"
    return f"{format_count(state.get_points(*group), 'point')}{side_suffix} in {state.place_name(group.place)}"


def format_points_constraint_key(group: Group) -> str:
    return f"points/{group.side}/{group.place}"


def _format_capacity_constraint_key(state: State, side: str, place: str) -> str:
    return f"room/{side}/{state.world.get_region(place)}"


def _format_quota_error(state: State, route: Route) -> str:
    if route.invades:
        return f"Only one group may invade {state.called(route.invades)} in a turn. One order must take them all."
    return "A side makes one voyage a turn. Keep one move by sea."


def _find_strength_error(state: State, side: str, start: str, strength: int, committed_points: int) -> str | None:
    """Return the reason why `side` cannot move `strength` points from `start` in addition to `committed_points`, or
    None.
    """
    available_points = state.get_points(side, start)
    if 1 <= strength <= available_points - committed_points:
        return None
    name = state.place_name(start)
    subject = "You have" if state.is_roman(side) else f"{state.called(side)} have"
    if strength < 1:
        return "A move takes at least 1 point."
    if not available_points:
        groups = [f"{points} in {state.place_name(place)}" for place, points in state.get_points_by_place(side).items()]
        groups_text = join_with_conjunction(groups) or "none anywhere"
        return f"{subject} no points in {name} at the start of the turn, but {groups_text}."
    committed_text = f", and other moves already take {committed_points}" if committed_points else ""
    available_text = format_count(available_points, "point")
    return f"{subject} {available_text} in {name}{committed_text}, so this move cannot take {strength}."


def _find_stack_limit_errors(state: State, moves: list[tuple[Route, int]], errors: _ErrorsByIndex) -> _ErrorsByIndex:
    """Return an error for each region that `moves` overfill, keyed by the index of the last move into it.

    A march out of a region frees capacity even if it is in `errors`, so that one mistake produces one problem.
    """
    net_inflows: dict[tuple[str, str], int] = defaultdict(int)
    last_move_indexes: dict[tuple[str, str], int] = {}
    for index, (route, strength) in enumerate(moves):
        side, start, end = route.side, state.world.get_region(route.start), state.world.get_region(route.end)
        if start != end and not route.by_sea:
            net_inflows[side, start] -= max(0, min(strength, state.get_points(side, route.start)))
        if start != end and index not in errors:
            net_inflows[side, end] += strength
            last_move_indexes[side, end] = index
    limit = state.house.stack_limit
    return {
        index: (
            "stack-limit",
            f"This makes {limit + excess_points} points in {state.place_name(region)}, and the limit is {limit}, "
            f"counting its city and any who sail from it. Send {excess_points} fewer, or march some out.",
        )
        for (side, region), index in last_move_indexes.items()
        if (excess_points := net_inflows[side, region] - state.compute_capacity(side, region)) > 0
    }


def _build_move_option(state: State, route: Route, sums: dict[str, int]) -> Option:
    group = Group(route.side, route.start)
    uses_per_point = {format_points_constraint_key(group): 1}
    if is_leaving_region(state, route):
        uses_per_point[_format_capacity_constraint_key(state, route.side, route.end)] = 1
        uses_per_point[_format_capacity_constraint_key(state, route.side, route.start)] = 0 if route.by_sea else -1
    return Option(
        label=format_move(state, route, AMOUNT_PLACEHOLDER),
        path=("moves",),
        listed=True,
        value=serialize_move(state, route, AMOUNT_PLACEHOLDER),
        amount=(get_min_strength(state, route), state.get_points(*group)),
        uses=sums | ({route.quota_key: 1} if route.quota_key else {}),
        uses_each=uses_per_point
        | {format_outflow_key(route.side, route.start): 1, format_outflow_key(route.side, route.end): -1},
        at=route.start,
        to=route.invades or route.end,
        arrow="invasion" if route.invades else "voyage" if route.by_sea else "march",
        warning=" ".join(message for _, message in warnings.iter_route_warnings(state, route)) or None,
    )


def _iter_route_constraints(state: State, routes: list[Route]) -> Iterator[tuple[str, Constraint]]:
    limit = state.house.stack_limit
    for route in routes:
        region = state.place_name(state.world.get_region(route.end))
        message = f"A side has at most {limit} points in {region}, counting its city and any who sail from it."
        yield (
            _format_capacity_constraint_key(state, route.side, route.end),
            Constraint(max(0, state.compute_capacity(route.side, route.end)), message),
        )
        if route.quota_key:
            yield route.quota_key, Constraint(1, _format_quota_error(state, route))
