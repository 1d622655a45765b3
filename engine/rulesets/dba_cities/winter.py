"""The Winter phase, which lifts every siege and sends the armies to winter quarters."""

from contextlib import suppress

from engine.kernel.questions import create_choice
from engine.kernel.revisions import Revision
from engine.kernel.text import format_count
from engine.kernel.turn import TurnSuspendedError
from engine.rulesets.dba_cities.conquest import lift_siege
from engine.rulesets.dba_cities.events import WinterCame
from engine.rulesets.dba_cities.journeys import traverse_route
from engine.rulesets.dba_cities.routes import Route, count_sea_crossings
from engine.rulesets.dba_cities.setup import get_last_year
from engine.rulesets.dba_cities.state import State, Turn


def resolve_winter(turn: Turn) -> None:
    """Emit `WinterCame` on `turn`, lift every siege, request each player's winter quarters, and move each army there.

    Raise `TurnSuspendedError` while a required decision or die roll is pending.
    """
    state = turn.position
    idle_players = [player for player in state.survivors if not state.armies[player].fought]
    turn.emit(WinterCame(idle=tuple(idle_players) if state.year < get_last_year(state) else ()))
    for player in state.order:
        if city := state.find_besieged_city(player):
            lift_siege(turn, city, "winter")
    routes = {
        player: _request_winter_route(turn, player, city) for player in state.order if (city := state.armies[player].at)
    }
    for player, route in turn.need_all(routes).items():
        # The routes are independent, so an army that waits for a die must not block the other armies' questions.
        with suppress(TurnSuspendedError):
            traverse_route(turn, player, route, "winter")
    turn.end_round()


def list_routes_home(state: State, player: str, city: str) -> list[Route]:
    """Return a shortest route from `city` to each reachable city of `player`, nearest first, regardless of who holds
    the intermediate cities.

    Ties prefer fewer sea crossings, and then the city that the army came from.
    """
    routes = [route for end, route in state.world.find_shortest_paths(city).items() if state.holders.get(end) == player]
    return sorted(
        routes,
        key=lambda route: (len(route), count_sea_crossings(state, route), route[-1] != state.armies[player].came_from),
    )


def _format_route(state: State, route: Route) -> str:
    via = f" via {state.format_city_names(route[1:-1])}" if len(route) > 2 else ""
    crossing_count = count_sea_crossings(state, route)
    crossings = f" ({format_count(crossing_count, 'crossing')} by sea)" if crossing_count else ""
    return f"Winter at {state.get_city_name(route[-1])}{via}{crossings}"


def _request_winter_route(turn: Turn, player: str, city: str) -> Route | None:
    """Request the winter quarters of `player` on `turn`, and return the route there from `city`, or None while the
    decision is pending.

    The turn waits only for an army that is outside its own cities, has a choice of them, and has another year to play.
    Before `Revision.RELEASE_2`, return the route to the nearest city without a decision.
    """
    state = turn.position
    routes = {route[-1]: route for route in list_routes_home(state, player, city)}
    nearest_city = next(iter(routes))
    if state.rules_revision < Revision.RELEASE_2:
        return routes[nearest_city]
    is_required = nearest_city != city and len(routes) > 1 and state.year < get_last_year(state)
    question = create_choice(
        key=f"winter/{player}",
        text=f"Where the army of {state.called(player)} at {state.get_city_name(city)} spends the winter",
        rule="winter",
        player=player,
        options={end: _format_route(state, route) for end, route in routes.items()},
        places=True,
        default=nearest_city,
        implicit_answer=None if is_required else nearest_city,
    )
    chosen_city = turn.decide(question)
    return routes[chosen_city] if chosen_city else None
