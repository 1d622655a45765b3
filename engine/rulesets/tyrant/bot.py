"""A bot that plays to win: it saves gold, attacks the nearest enemy, and goes home when an uprising is likely."""

from typing import Any

from engine.kernel.questions import Decision, RandomSource, choose_random_item
from engine.rulesets.tyrant.army import compute_field_limits
from engine.rulesets.tyrant.movement import list_destinations
from engine.rulesets.tyrant.spoils import NO_HIRE
from engine.rulesets.tyrant.state import State
from engine.rulesets.tyrant.uprising import compute_risk
from engine.rulesets.tyrant.world import Stance

_RISK_THRESHOLD_SIXTHS = 2


def choose_orders(state: State, player: str, draw: RandomSource, is_cautious: bool) -> dict[str, Any]:
    """Return orders with a move towards home if `state` is in revolt. Otherwise return empty orders, because the bot
    chooses its move after the homeland roll.

    `player`, `draw` and `is_cautious` are unused.
    """
    return {"moves": [{"from": state.at, "to": state.world.get_next_step_home(state.at)}]} if state.is_in_revolt else {}


def choose_answer(state: State, decision: Decision[Any], draw: RandomSource, is_cautious: bool) -> Any:
    if is_cautious:
        return decision.default
    match decision.key.split("/")[0]:
        case "move":
            return _choose_move(state, draw)
        case "hire":
            return _choose_mercenary(state, decision)
        case "placate":
            return "yes" if _is_victory_impossible(state) else "no"
    return decision.default


def _choose_move(state: State, draw: RandomSource) -> str:
    world, house_rules = state.world, state.house
    is_uprising_likely = compute_risk(house_rules, state.turns_away + 1, "plain").sixths >= _RISK_THRESHOLD_SIXTHS
    if state.is_in_revolt or (
        is_uprising_likely
        and world.get_distance_from_home(state.at) == 1
        and state.turns_left > house_rules.moves_to_return
    ):
        return state.world.get_next_step_home(state.at)
    if state.gold < house_rules.forfeit and state.turns_left > 2 * _count_required_victories(state):
        # Neutral junctions give as much plunder as any, and fewer battles than enemy junctions.
        stance_preference = [Stance.NEUTRAL, Stance.FRIENDLY, Stance.ENEMY, Stance.HOME]
        return _choose_cheapest_place(
            {place: stance_preference.index(state.get_stance(place)) for place in list_destinations(state)}, draw
        )
    targets = [place for place in world.junctions if state.get_stance(place) is Stance.ENEMY]
    return _choose_cheapest_place(
        {place: min(world.distances[place][target] for target in targets) for place in list_destinations(state)}, draw
    )


def _choose_cheapest_place(costs: dict[str, int], draw: RandomSource) -> str:
    cheapest_places = [place for place, cost in costs.items() if cost == min(costs.values())]
    return choose_random_item(cheapest_places, draw)


def _choose_mercenary(state: State, decision: Decision[Any]) -> Any:
    """Return the kind among the options of `decision` that is furthest below its field limit in `state`, or the
    decision's default if hiring would leave too little gold for a forfeit.
    """
    if state.gold - state.house.mercenary_price < state.house.forfeit:
        return decision.default
    kinds = [kind for kind in decision.options if kind != NO_HIRE]
    return min(kinds, key=lambda kind: state.troops[kind] - compute_field_limits(state).get(kind, 0))


def _count_required_victories(state: State) -> int:
    return sum(state.house.defeats_to_fall - state.defeats[nation] for nation in state.enemies)


def _is_victory_impossible(state: State) -> bool:
    return _count_required_victories(state) > min(state.turns_left, state.element_count - state.house.least_army + 2)
