"""Formatting of orders as English text, and the phrases that the mail parser accepts for them."""

from collections.abc import Iterator

from engine.kernel.elements import type_of
from engine.kernel.menus import Phrase
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.ruleset import Sentence
from engine.kernel.standing_orders import format_standing_orders
from engine.kernel.text import format_count
from engine.rulesets.dba_cities.calendar import Season
from engine.rulesets.dba_cities.file_models import Move, Orders, StandingOrders
from engine.rulesets.dba_cities.orders import find_start_city
from engine.rulesets.dba_cities.placement import format_start
from engine.rulesets.dba_cities.routes import Route, count_sea_crossings, resolve_route
from engine.rulesets.dba_cities.state import State

WHEN_INVADED_LABELS = {"battle": "give battle when invaded", "siege": "stand a siege when invaded"}
AFTER_STORM_LABELS = {"sail-on": "sail on after a storm", "stop": "stop after a storm"}


def describe_orders(state: State, player: str, orders: Orders) -> list[Sentence]:
    """Return a sentence for the Spring start city and for each action and the standing orders in the `orders` of
    `player`.

    Every sentence is secret, because players who move earlier must not learn the move or the defences of `player`.
    """
    start, lines = find_start_city(state, player, orders), []
    if start and state.season is Season.SPRING:
        lines.append(format_start(state, start))
    lines += [
        format_move(state, player, _resolve_route_leniently(state, player, start or "", move)) for move in orders.moves
    ]
    if orders.hold:
        lines.append(format_hold(state, player))
    if orders.sally:
        lines.append(format_sally(state, start or ""))
    if orders.standing is not None:
        lines.append(format_standing_orders(iter_standing_clauses(state, orders.standing)))
    return [Sentence(f"{line}.", secret=True) for line in lines]


def _resolve_route_leniently(state: State, player: str, start: str, move: Move) -> Route:
    """Return the route of `player` that `move` specifies from `start`. If it is illegal in `state`, return its cities
    as written.
    """
    try:
        return resolve_route(state, player, start, move)
    except IllegalAnswerError:
        # The move may be legal under a house rule that took effect this turn and is not yet in `state`.
        return (start, *move.via, move.to)


def format_move(state: State, player: str, route: Route) -> str:
    start, end = state.get_city_name(route[0]), state.get_city_name(route[-1])
    via = f" via {state.format_city_names(route[1:-1])}" if len(route) > 2 else ""
    if state.is_open_to(player, route[-1]) or route[-1] == state.unallotted:
        return f"{'Sail' if count_sea_crossings(state, route) else 'March'} from {start} to {end}{via}"
    return f"{'Relieve' if state.holders.get(route[-1]) == player else 'Invade'} {end} from {start}{via}"


def format_hold(state: State, player: str) -> str:
    city = state.find_besieged_city(player)
    return f"Press the siege of {state.get_city_name(city)}" if city else "Hold"


def format_sally(state: State, city: str) -> str:
    return f"Sally from {state.get_city_name(city)}"


def iter_standing_clauses(state: State, standing_orders: StandingOrders) -> Iterator[str]:
    """Yield one clause for each setting in `standing_orders`."""
    if standing_orders.siege_if_outnumbered_by is not None:
        fallback_clause = "" if standing_orders.when_invaded else ", and otherwise give battle"
        margin_text = format_count(standing_orders.siege_if_outnumbered_by, "element")
        yield f"stand a siege if outnumbered by {margin_text}{fallback_clause}"
    if standing_orders.when_invaded:
        yield WHEN_INVADED_LABELS[standing_orders.when_invaded]
    if standing_orders.after_a_storm:
        yield AFTER_STORM_LABELS[standing_orders.after_a_storm]
    if standing_orders.retreat_to:
        yield f"retreat by choice to {', then '.join(map(state.get_city_name, standing_orders.retreat_to))}"
    if standing_orders.lose_first:
        yield f"give up {', then '.join(type_of(type_code).name for type_code in standing_orders.lose_first)} first"


def list_phrases(state: State) -> list[Phrase]:
    """Return the phrases that the mail parser accepts, which do not depend on `state`. A move has the same phrases as
    an order and as an answer to the move question.
    """
    start_clauses = {"": {}, " from {start:city}": {"from": "{start}"}}
    via_clauses = {
        "": {},
        **{f" {preposition} {{via:city}}": {"via": "{via}"} for preposition in ("via", "through", "by way of")},
    }
    templates = [f"{verb}{{0}} to {{1}}" for verb in ("move", "march", "sail")]
    templates += [f"{verb} {{1}}{{0}}" for verb in ("invade", "attack", "besiege", "relieve")]
    moves = {
        template.format(start, "{end:city}") + via: {"to": "{end}"} | start_clauses[start] | via_clauses[via]
        for template in templates
        for start in start_clauses
        for via in via_clauses
    }
    stationary_actions = dict.fromkeys(("hold", "stay", "press the siege", "continue the siege"), "hold")
    stationary_actions |= dict.fromkeys(("sally", "sally out"), "sally")
    placement_patterns = [
        f"{verb} {{city:city}}" for verb in ("start at", "start in", "place my army at", "place my army in")
    ]
    answers = {
        "defend": {"give battle": "battle", "fight": "battle", "stand a siege": "siege", "stand siege": "siege"},
        "onward": {"sail on": "sail-on", "turn back": "stop"},
        "retreat": {"retreat to {city:city}": "{city}"},
        "winter": {
            f"{verb} {{city:city}}": "{city}" for verb in ("winter at", "winter in", "return to", "march to", "sail to")
        },
        "start": dict.fromkeys(placement_patterns, "{city}"),
    }
    return [
        *(Phrase(pattern, move, ("moves",), listed=True) for pattern, move in moves.items()),
        *(Phrase(pattern, True, (action,)) for pattern, action in stationary_actions.items()),
        *(Phrase(pattern, "{city}", ("start_at",)) for pattern in placement_patterns),
        *(Phrase(pattern, answer, question="move") for pattern, answer in (moves | stationary_actions).items()),
        *(
            Phrase(pattern, answer, question=question)
            for question, answers_by_pattern in answers.items()
            for pattern, answer in answers_by_pattern.items()
        ),
    ]
