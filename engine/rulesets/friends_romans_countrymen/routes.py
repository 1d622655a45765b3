"""Legal routes for a group. Order validation, the bots, the order form and the players' pages all use this module."""

from typing import NamedTuple

from engine.kernel.text import format_count
from engine.rulesets.friends_romans_countrymen.file_models import Move
from engine.rulesets.friends_romans_countrymen.state import Group, State
from engine.rulesets.friends_romans_countrymen.world import format_border_id


class Route(NamedTuple):
    side: str
    start: str
    end: str
    """The destination, which for an invasion is the nation's border."""
    by_sea: bool = False
    invades: str = ""

    @staticmethod
    def from_move(player: str, move: Move) -> Route:
        end = move.to or format_border_id(move.invade or "")
        return Route(move.side or player, move.start, end, move.by == "sea", move.invade or "")

    @property
    def quota_key(self) -> str | None:
        """The key that at most one of a player's moves may have, or None. A side makes one voyage, and invades each
        nation once.
        """
        return f"invasion/{self.invades}" if self.invades else f"voyage/{self.side}" if self.by_sea else None


def list_routes(state: State, side: str, start: str) -> list[Route]:
    """Return every legal march, invasion and voyage for `side` from `start`, regardless of strength."""
    world = state.world
    region = world.get_region(start)
    nearby_regions = world.sort_places(
        [*_list_adjacent_regions(state, side, start), *([region] if region in world.regions else [])]
    )
    nations = dict.fromkeys(
        world.nation_by_region[nearby_region]
        for nearby_region in nearby_regions
        if nearby_region in world.nation_by_region
    )
    candidates = [Route(side, start, end) for end in world.list_places(nearby_regions)]
    candidates += [Route(side, start, format_border_id(nation), invades=nation) for nation in nations]
    if region in world.regions:
        candidates += [
            Route(side, start, end, by_sea=True) for end in world.list_places(world.list_overseas_regions(region))
        ]
    return [route for route in candidates if not _find_violation(state, route)]


def get_min_strength(state: State, route: Route) -> int:
    return state.house.invasion_strength if route.invades else 1


def list_group_routes(state: State, group: Group) -> list[Route]:
    """Return the legal routes that `group` has enough points to take."""
    return [route for route in list_routes(state, *group) if get_min_strength(state, route) <= state.get_points(*group)]


def find_route_error(state: State, route: Route) -> tuple[str, str] | None:
    """Return the rule that `route` violates in `state` and a message with the reason and the legal alternatives, or
    None if `route` is legal.
    """
    if not (violation := _find_violation(state, route)):
        return None
    rule, reason = violation
    nation = route.invades or state.find_native_nation(route.end) or state.world.borders.get(route.end) or ""
    get_name = state.place_name
    reason = reason.format(
        start=get_name(route.start),
        end=get_name(route.end),
        nation=state.names.get_display_name(nation, "nation"),
        id=nation,
    )
    return rule, f"{reason} {_format_legal_alternatives(state, route)}"


def _find_violation(state: State, route: Route) -> tuple[str, str] | None:
    """Return the rule that `route` violates and a message template, or None if it is legal."""
    world = state.world
    if route.start in state.sieges and route != Route(route.side, route.start, world.cities[route.start]):
        return "besieged", "{start} is under siege, so its garrison can only sally."
    if not state.is_roman(route.side) and (reason := _find_horde_error(state, route)):
        return "horde", reason
    if route.start in world.borders and (route.by_sea or route.invades):
        return "one-region", "A group on a border can only march back, or on into that nation's land."
    if route.invades:
        return ("invasion", reason) if (reason := _find_invasion_error(state, route)) else None
    if route.end in world.borders:
        return "barbarian-land", "A border is reached only by an invasion, written `invade: {id}`."
    return _find_distance_violation(state, route) or _find_barbarian_land_violation(state, route)


def _find_horde_error(state: State, route: Route) -> str | None:
    if route.by_sea and not state.world.nations[route.side].seaborne:
        return "This horde has no ships."
    if route.invades or route.end in state.world.borders or state.is_wild(route.end):
        return "A horde never enters barbarian land."
    return "A horde never enters a city." if route.end in state.world.cities else None


def _find_invasion_error(state: State, route: Route) -> str | None:
    world = state.world
    if route.by_sea:
        return "An invasion goes by land."
    if route.invades in state.broached:
        return "The border of the {nation} is already broached: march straight into their land."
    if not {*world.nations[route.invades].regions} & {*world.neighbours[world.get_region(route.start)]}:
        return "{start} does not adjoin any land of the {nation}."
    return None


def _find_distance_violation(state: State, route: Route) -> tuple[str, str] | None:
    start, end = state.world.get_region(route.start), state.world.get_region(route.end)
    if route.by_sea:
        is_reachable = end in state.world.list_overseas_regions(start)
        return None if is_reachable else ("sea-zone", "No voyage within one sea zone joins {start} to {end}.")
    if route.start == route.end:
        return "one-region", "These points are already in {end}, and need no order to stay there."
    if start != end and end not in _list_adjacent_regions(state, route.side, route.start):
        return "one-region", "{start} does not border {end}."
    return None


def _find_barbarian_land_violation(state: State, route: Route) -> tuple[str, str] | None:
    if not (nation := state.find_native_nation(route.end)):
        return None
    if route.by_sea:
        return "barbarian-land", "{end} is wild, and nobody lands on a wild coast."
    if nation not in state.broached:
        return "barbarian-land", "{end} lies behind the border of the {nation}, which takes `invade: {id}` to broach."
    return None


def _list_adjacent_regions(state: State, side: str, start: str) -> list[str]:
    world = state.world
    if nation := world.borders.get(start):
        origin_region = state.came_from[Group(side, start)]
        return [
            origin_region,
            *(region for region in world.neighbours[origin_region] if world.nation_by_region.get(region) == nation),
        ]
    return world.neighbours[world.get_region(start)]


def _format_legal_alternatives(state: State, route: Route) -> str:
    legal_routes, start = list_routes(state, route.side, route.start), state.place_name(route.start)
    if route.invades and (nations := [legal_route.invades for legal_route in legal_routes if legal_route.invades]):
        min_strength_text = format_count(state.house.invasion_strength, "point")
        nation_names = state.names.join_display_names(nations, "or", "nation")
        return f"From {start}, {min_strength_text} or more can invade the {nation_names}."
    for by_sea in (route.by_sea, not route.by_sea):
        destinations = [
            legal_route.end for legal_route in legal_routes if legal_route.by_sea == by_sea and not legal_route.invades
        ]
        if destinations := [end for end in destinations if end not in state.world.cities]:
            verb = "sail (`by: sea`)" if by_sea else "march"
            return f"From {start} you can {verb} to {state.names.join_display_names(destinations, 'or', 'place')}."
    return f"No other region can be reached from {start}."
