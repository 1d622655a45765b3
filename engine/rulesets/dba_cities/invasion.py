"""Invasion of a city, whose holder gives battle or stands a siege."""

from engine.kernel.questions import Decision, create_choice
from engine.rulesets.dba_cities.battles import fight_battle
from engine.rulesets.dba_cities.events import GaveBattle, Invaded, StoodSiege
from engine.rulesets.dba_cities.journeys import traverse_route
from engine.rulesets.dba_cities.placement import reveal_army
from engine.rulesets.dba_cities.routes import Route, count_sea_crossings, list_routes
from engine.rulesets.dba_cities.sieges import besiege_city
from engine.rulesets.dba_cities.state import State, Turn
from engine.toolkit.dice import create_unique_key


def invade_city(turn: Turn, invader: str, city: str) -> None:
    state = turn.position
    holder = state.holders.get(city)
    turn.emit(Invaded(city=city, by=invader, holder=holder, strength=state.get_strength(invader)))
    if holder and _resolve_defence(turn, holder, city, invader):
        fight_battle(turn, city, invader, "invasion")
    else:
        besiege_city(turn, invader, city)


def find_route_to_battle(state: State, holder: str, city: str) -> Route | None:
    """Return the route with the fewest sea crossings, of at most `links_to_battle` links, by which the army of `holder`
    in `state` can reach `city`. It is `(city,)` if the army is already there.

    Return None if there is no route, or if the army is hidden or off the map.
    """
    start = state.armies[holder].visible_city
    if start is None or start == city:
        return (city,) if start else None
    candidate_routes = [
        route for route in list_routes(state, holder, start, state.house.links_to_battle) if route[-1] == city
    ]
    return min(candidate_routes, key=lambda route: count_sea_crossings(state, route), default=None)


def build_defence_labels(state: State, city: str) -> dict[str, str]:
    """Return the labels of the two answers to an invasion of `city`, keyed by answer."""
    return {
        "battle": f"Give battle for {state.get_city_name(city)}",
        "siege": f"Stand a siege at {state.get_city_name(city)}",
    }


def _resolve_defence(turn: Turn, holder: str, city: str, invader: str) -> bool:
    """Reveal the army of `holder` in `turn`, and return whether it gives battle to `invader` for `city`.

    If the army can reach `city`, request the decision and move the army if it gives battle. Emit `GaveBattle` or
    `StoodSiege`. Raise `TurnSuspendedError` if a decision or roll is pending.
    """
    state, key = turn.position, None
    reveal_army(turn, holder, is_invaded=True)
    if route := find_route_to_battle(state, holder, city):
        question = _build_defence_decision(turn, holder, route, invader)
        key = question.key
        if turn.require_answer(turn.decide(question)) == "battle" and traverse_route(
            turn, holder, route, "defence", key
        ):
            turn.emit(GaveBattle(key=key, player=holder, city=city, against=invader, how="defence"))
            return True
    turn.emit(StoodSiege(key=key, player=holder, city=city, garrisoned=state.is_garrisoned(city)))
    return False


def _build_defence_decision(turn: Turn, holder: str, route: Route, invader: str) -> Decision[str]:
    state, city_name = turn.position, turn.position.get_city_name(route[-1])
    standing_orders, strength_deficit = state.standing[holder], state.get_strength(invader) - state.get_strength(holder)
    answer = standing_orders.when_invaded
    if standing_orders.siege_if_outnumbered_by is not None:
        answer = "siege" if strength_deficit >= standing_orders.siege_if_outnumbered_by else answer or "battle"
    holder_name = state.called(holder)
    return create_choice(
        key=create_unique_key(turn, f"defend/{route[-1]}", holder),
        text=f"Whether {holder_name} gives battle to {state.called(invader)} for {city_name}, or stands a siege",
        rule="invasion",
        player=holder,
        options=build_defence_labels(state, route[-1]),
        default="siege",
        standing=answer,
    )
