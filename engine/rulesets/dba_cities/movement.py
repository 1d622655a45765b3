"""One player's action in a turn: a hold, a move or a sally."""

from typing import Any

from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.rulesets.dba_cities.battles import fight_battle
from engine.rulesets.dba_cities.events import GaveBattle, Held
from engine.rulesets.dba_cities.file_models import Move
from engine.rulesets.dba_cities.invasion import invade_city
from engine.rulesets.dba_cities.journeys import traverse_route
from engine.rulesets.dba_cities.order_text import format_hold, format_move, format_sally
from engine.rulesets.dba_cities.placement import reveal_army
from engine.rulesets.dba_cities.routes import Route, can_sally, find_sally_error, list_routes, resolve_route
from engine.rulesets.dba_cities.sieges import besiege_city
from engine.rulesets.dba_cities.state import State, Turn

HOLD, SALLY = "hold", "sally"


def play_player_turn(turn: Turn, player: str) -> None:
    state = turn.position
    if not (current_city := state.armies[player].at):
        return
    question = _build_move_decision(state, player, current_city, _get_ordered_action(turn, player))
    key, action = question.key, turn.require_answer(turn.decide(question))
    reveal_army(turn, player)
    if isinstance(action, tuple):
        _execute_move(turn, player, action, key)
    elif action == SALLY:
        turn.emit(
            GaveBattle(key=key, player=player, city=current_city, against=state.sieges[current_city].by, how="sally")
        )
        fight_battle(turn, current_city, state.sieges[current_city].by, "sally")
    elif state.find_besieged_city(player):
        besiege_city(turn, player, current_city)
    else:
        turn.emit(Held(key=key, player=player, at=current_city, besieged=state.is_besieged(player)))


def serialize_route(route: Route) -> dict[str, Any]:
    """Return `route` as a move in the format of an orders file."""
    return {"from": route[0], **({"via": list(route[1:-1])} if len(route) > 2 else {}), "to": route[-1]}


def _execute_move(turn: Turn, player: str, route: Route, key: str) -> None:
    state, city = turn.position, route[-1]
    if not traverse_route(turn, player, route, "move", key):
        return
    if state.holders.get(city) != player:
        invade_city(turn, player, city)
    elif siege := state.sieges.get(city):
        turn.emit(GaveBattle(key=key, player=player, city=city, against=siege.by, how="relief"))
        fight_battle(turn, city, siege.by, "relief")


def _build_move_decision(state: State, player: str, current_city: str, ordered_action: Any) -> Decision[Route | str]:
    legal_routes = list_routes(state, player, current_city)
    stationary_actions = {HOLD: format_hold(state, player)}
    if can_sally(state, player):
        stationary_actions[SALLY] = format_sally(state, current_city)
    text = f"What the army of {state.called(player)} at {state.get_city_name(current_city)} does"

    def build_menu() -> Menu:
        options = [Option(label=label, value=action, at=current_city) for action, label in stationary_actions.items()]
        options += [
            Option(label=format_move(state, player, route), value=serialize_route(route), at=current_city, to=route[-1])
            for route in legal_routes
        ]
        return Menu([Section(text, options)])

    return Decision(
        key=f"move/{player}",
        text=text,
        rule="movement",
        player=player,
        private=state.armies[player].hidden,
        parse_answer=lambda answer: _parse_action(state, player, current_city, answer),
        menu=build_menu,
        options=[*stationary_actions, *dict.fromkeys(route[-1] for route in legal_routes)],
        default=HOLD,
        ordered_answer=ordered_action,
        implicit_answer=HOLD if not legal_routes and SALLY not in stationary_actions else None,
    )


def _get_ordered_action(turn: Turn, player: str) -> Any:
    """Return the action in the orders of `player` for `turn`, or None if there is none.

    Also return None for a move to a city that was open to `player` at the start of the turn and no longer is.
    """
    orders = turn.orders[player]
    if not orders.moves:
        return SALLY if orders.sally else HOLD if orders.hold else None
    move = orders.moves[0]
    has_lapsed = turn.before.is_open_to(player, move.to) and not turn.position.is_open_to(player, move.to)
    return None if has_lapsed else move.model_dump(by_alias=True)


def _parse_action(state: State, player: str, current_city: str, answer: Any) -> Route | str:
    """Parse `answer`, which is `hold`, `sally`, a city, the cities of a route in order, or a move in the format of an
    orders file.

    Return a route for `player` from `current_city`, `HOLD` or `SALLY`. Raise `IllegalAnswerError` if the action is
    illegal.
    """
    if parse_keyword(answer) in (HOLD, current_city):
        return HOLD
    if parse_keyword(answer) == SALLY:
        if error := find_sally_error(state, player):
            raise IllegalAnswerError(error)
        return SALLY
    cities = answer.split(",") if isinstance(answer, str) else answer
    if isinstance(cities, list) and cities:
        answer = {"via": [city for city in cities[:-1] if parse_keyword(city) != current_city], "to": cities[-1]}
    move = parse_answer_as(Move, answer, "Answer hold, a city, or {to: CITY, via: CITY}.", state.names)
    return resolve_route(state, player, current_city, move)
