"""The move warnings that depend on several moves together, expressed as conditions for a menu."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.kernel.menus import Caution, Condition
from engine.rulesets.friends_romans_countrymen.control import list_claims
from engine.rulesets.friends_romans_countrymen.routes import Route
from engine.rulesets.friends_romans_countrymen.state import State
from engine.rulesets.friends_romans_countrymen.warnings import (
    find_penalised_capital,
    format_capital_warning,
    format_no_retreat_warning,
    format_province_loss_warning,
    has_enemy_at_destination,
    list_route_retreats,
)


def format_outflow_key(side: str, place: str) -> str:
    """Return the key of the menu sum for the points of `side` that leave `place`, minus those that arrive."""
    return f"hold/{side}/{place}"


def iter_province_loss_warnings(state: State, player: str) -> Iterator[Caution]:
    """Yield a warning rule for each province that `player` controls and could lose by moving.

    A place is held if the player's Romans end there and no other side does, including the player's own hordes.
    """
    state_without_player = _copy_without_player_troops(state, player)
    for claim in list_claims(state, player):
        if claim.shortfall:
            continue
        places = [*claim.held_places, *claim.missing_places]
        hold_conditions = [
            replace(
                _build_presence_condition(state, player, place),
                weight=-1,
                also=_build_vacancy_conditions(state, player, [place]),
            )
            for place in places
            if not state_without_player.list_other_sides(player, [place])
        ]
        yield Caution(
            format_province_loss_warning(state, claim.province), hold_conditions, -(len(places) // 2), avoided=True
        )


def iter_capital_warnings(state: State, player: str) -> Iterator[Caution]:
    if capital := find_penalised_capital(state, player):
        yield Caution(format_capital_warning(state), [_build_presence_condition(state, player, capital)], 1)


def build_retreat_warnings(state: State, routes: Iterable[Route]) -> dict[Route, tuple[str, Caution]]:
    """Return a sum key and a warning rule, by route, for each of `routes` that may end in a battle with no retreat in
    `state`. The key identifies the menu sum that the route adds to.
    """
    warnings_by_route = {}
    for route in routes:
        if not has_enemy_at_destination(state, route):
            continue
        retreat_places = list_route_retreats(_copy_without_player_troops(state, state.get_player(route.side)), route)
        open_conditions = [_build_retreat_open_condition(state, route, place) for place in retreat_places]
        if any(not condition.sums and not condition.also for condition in open_conditions):
            continue
        depends_on_start = route.invades or (route.start in retreat_places and route.start in state.world.cities)
        sum_key = "/".join(["into", route.side, route.end, *([route.start] if depends_on_start else [])])
        warnings_by_route[route] = (
            sum_key,
            Caution(format_no_retreat_warning(state, route), [Condition({sum_key: 1}), *open_conditions], 1),
        )
    return warnings_by_route


def _build_retreat_open_condition(state: State, route: Route, retreat_place: str) -> Condition:
    """Return the condition that the player's own moves leave room in `retreat_place` for the group defeated after
    `route`.

    Defeated invaders need room for only one point.
    """
    side, field = route.side, state.world.get_region(route.end)
    places = [retreat_place] if retreat_place in state.world.cities else state.world.list_places([retreat_place])
    vacant_condition = Condition({}, 0, weight=-1, also=_build_vacancy_conditions(state, side, places))
    if retreat_place in state.world.cities or state.get_strength(side) <= state.house.stack_limit:
        return vacant_condition
    outflows = {format_outflow_key(side, place): 1 for place in (places if route.invades else [*places, field])}
    defeated_points = 1 if route.invades else state.get_points(side, field)
    return replace(vacant_condition, sums=outflows, least=defeated_points - state.compute_capacity(side, retreat_place))


def _build_presence_condition(state: State, side: str, place: str) -> Condition:
    return Condition({format_outflow_key(side, place): -1}, 1 - state.get_points(side, place))


def _build_vacancy_conditions(state: State, side: str, places: list[str]) -> list[Condition]:
    """Return the conditions that no other side of the player of `side` ends in `places`."""
    other_sides = [other_side for other_side in state.list_sides(state.get_player(side)) if other_side != side]
    return [
        Condition({format_outflow_key(other_side, place): 1}, state.get_points(other_side, place))
        for other_side in other_sides
        for place in places
    ]


def _copy_without_player_troops(state: State, player: str) -> State:
    return replace(state, troops=state.troops | {side: {} for side in state.list_sides(player)})
