"""Queries about a player's forces in a double-blind campaign: headquarters, stances and standing routes."""

from engine.rulesets.club.hidden.force_models import StandingRoute
from engine.rulesets.club.map_model import ANY_KIND
from engine.rulesets.club.state import State
from engine.toolkit.places import Route


def get_headquarters(state: State, player: str) -> str | None:
    """Return the id of the army with which `player` travels in `state`: their first on the map, preferring one that is
    not a detachment. Return None if they have none.
    """
    return next(iter(state.list_main_armies(player) or state.armies_of(player)), None)


def is_scout(state: State, army_id: str) -> bool:
    return army_id in state.detachments and state.detachments[army_id].is_scout


def get_stance(state: State, army_id: str) -> str:
    """Return the stance of the army `army_id` in `state`: the one last ordered, or else the entry of
    `hidden.on_contact` for its kind, its most valued troops that have one, or `any`, or else `attack`.
    """
    assert state.house.hidden
    defaults = state.house.hidden.on_contact
    keys = (state.army_kinds.get(army_id), *state.armies[army_id].troops, ANY_KIND)
    return state.stances.get(army_id) or next((defaults[key] for key in keys if key in defaults), "attack")


def get_route(state: State, army_id: str) -> Route:
    """Return the standing route of the army `army_id` in `state`, starting with its place. Return `()` if it has none,
    or if something other than its march has moved it off the route.
    """
    route = state.routes.get(army_id)
    return route.places if route and route.places[0] == state.armies[army_id].at else ()


def set_route(state: State, army_id: str, places: Route) -> None:
    """Store `places` in `state` as the standing route of the army `army_id`, or remove its route if `places` has no
    link. Progress is kept if the first link is unchanged.
    """
    old_route = state.routes.pop(army_id, None)
    if len(places) > 1:
        progress = old_route.progress if old_route and old_route.places[:2] == places[:2] else 0
        state.routes[army_id] = StandingRoute(places, progress)
