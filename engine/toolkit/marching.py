"""Simultaneous movement of armies, including rough ground, storms and head-on encounters."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import Any

from engine.toolkit.dice import create_unique_key, roll_amount, roll_chance
from engine.toolkit.events import Marched, StormStruck, TurnedBack
from engine.toolkit.forces import reduce_strength
from engine.toolkit.places import Route
from engine.toolkit.position import MapPosition, MapTurn
from engine.toolkit.routes import Moving, count_sea_crossings


def march_armies(turn: MapTurn, rules: Moving, ordered_routes: Mapping[str, Route]) -> None:
    """Move the armies along `ordered_routes`, which is keyed by army id, simultaneously and one link at a time, and
    emit the events on `turn`. An army stops when it meets an enemy.

    Storms, rough ground and head-on encounters are resolved under `rules`. Raise `TurnSuspendedError` while one of
    their rolls or lots is pending. An army that would exceed the stacking limit returns to its start.
    """
    state: MapPosition = turn.position
    active_routes = {army_id: ordered_routes[army_id] for army_id in state.armies if army_id in ordered_routes}
    travelled_routes = {army_id: route[:1] for army_id, route in active_routes.items()}
    while steps := {
        army_id: (travelled_routes[army_id][-1], route[len(travelled_routes[army_id])])
        for army_id, route in active_routes.items()
        if travelled_routes[army_id] != route
    }:
        steps = resolve_swaps(turn, rules, resolve_hazards(turn, rules, steps))
        for army_id, (start, end) in steps.items():
            army, travelled_routes[army_id] = state.armies[army_id], (*travelled_routes[army_id], end)
            army.at, army.came_from, army.attacking = end, start, True
        active_routes = {
            army_id: active_routes[army_id]
            for army_id, (_, end) in steps.items()
            if not state.list_enemies_at(state.armies[army_id].player, end)
        }
    completed_routes = {
        army_id: route for army_id, route in travelled_routes.items() if len(route) > 1 and state.armies[army_id].at
    }
    for army_id, route in enforce_stacking_limit(turn, completed_routes).items():
        emit_marched(turn, army_id, route)


def emit_marched(turn: MapTurn, army_id: str, route: Route) -> None:
    state: MapPosition = turn.position
    player, holder = state.armies[army_id].player, state.holders.get(route[-1])
    invaded_player = holder if holder and state.is_hostile(player, holder) else None
    by_sea = count_sea_crossings(state, route) > 0
    turn.emit(Marched(army=army_id, player=player, route=route, by_sea=by_sea, invaded=invaded_player))


type StepsByArmy = dict[str, tuple[str, str]]


def emit_turned_back(turn: MapTurn, army_id: str, step: tuple[str, str], cause: str, roll: Any = None) -> None:
    player = turn.position.armies[army_id].player
    turn.emit(TurnedBack(army=army_id, player=player, start=step[0], end=step[1], cause=cause, roll=roll))


def resolve_hazards(turn: MapTurn, rules: Moving, steps: StepsByArmy) -> StepsByArmy:
    """Roll on `turn` for storms and rough ground under `rules`, and return the `steps` that proceed. Raise
    `TurnSuspendedError` while a roll is pending.

    An army that is hit is turned back or, in a storm if `rules` sets a loss, loses strength and continues if it
    survives. Each emits an event.
    """
    state: MapPosition = turn.position
    pending_rolls = {}
    for army_id, (start, end) in steps.items():
        army_title = state.format_army_title(army_id)
        text = f"The crossing from {state.place_name(start)} to {state.place_name(end)} by {army_title}"
        if state.world.is_sea_link(start, end):
            pending_rolls[army_id] = roll_chance(turn, f"sea/{start}/{end}/{army_id}", text, rules.storm_on)
        elif state.is_rough(start, end):
            chance = state.get_rough_chance(army_id) or rules.rough_stops_on
            pending_rolls[army_id] = roll_chance(turn, f"rough/{start}/{end}/{army_id}", text, chance)
    hazard_rolls = {
        army_id: chance_result.roll
        for army_id, chance_result in turn.need_all(pending_rolls).items()
        if chance_result.made
    }
    armies_at_sea = [army_id for army_id in hazard_rolls if state.world.is_sea_link(*steps[army_id])]
    text = f"What the {state.words.storm} costs"
    storm_losses = turn.need_all(
        {
            army_id: roll_amount(turn, f"storm/{army_id}", f"{text} {state.format_army_title(army_id)}", loss_amount)
            for army_id in armies_at_sea
        }
        if (loss_amount := rules.storm_loses)
        else {}
    )
    for army_id, roll in hazard_rolls.items():
        if army_id in storm_losses:
            turn.emit(
                StormStruck(
                    army=army_id,
                    player=state.armies[army_id].player,
                    start=steps[army_id][0],
                    end=steps[army_id][1],
                    roll=roll,
                )
            )
            reduce_strength(turn, army_id, storm_losses[army_id].value, "movement", "storm", state.is_mounted)
        else:
            emit_turned_back(turn, army_id, steps[army_id], "storm" if army_id in armies_at_sea else "rough", roll)
    return {
        army_id: step
        for army_id, step in steps.items()
        if state.armies[army_id].at and (army_id not in hazard_rolls or army_id in storm_losses)
    }


def resolve_swaps(turn: MapTurn, rules: Moving, steps: StepsByArmy) -> StepsByArmy:
    """Return the `steps` that proceed when enemies cross one link in opposite directions, and emit `TurnedBack` on
    `turn` for the others.

    `rules.swaps` selects the outcome: `fight` blocks one direction by lot, `bounce` blocks both, and any other value
    blocks neither. Raise `TurnSuspendedError` while a lot is pending.
    """
    state: MapPosition = turn.position
    links = {
        min(steps[first_army], steps[second_army])
        for first_army, second_army in combinations(steps, 2)
        if steps[first_army] == steps[second_army][::-1]
        and state.is_hostile(state.armies[first_army].player, state.armies[second_army].player)
    }
    if rules.swaps == "fight":
        lots = {}
        for link in sorted(links):
            text = f"Where those who meet between {state.place_names(link)} fight"
            lots[link] = turn.lot(create_unique_key(turn, f"swap/{'/'.join(link)}"), text, [*link])
        blocked_steps = {lot.order for lot in turn.need_all(lots).values()}
    else:
        blocked_steps = (
            {direction for link in links for direction in (link, link[::-1])} if rules.swaps == "bounce" else set()
        )
    for army_id in (army_id for army_id, step in steps.items() if step in blocked_steps):
        emit_turned_back(turn, army_id, steps[army_id], "met")
    return {army_id: step for army_id, step in steps.items() if step not in blocked_steps}


def enforce_stacking_limit(
    turn: MapTurn, completed_routes: dict[str, Route], exempt_ids: Collection[str] = ()
) -> dict[str, Route]:
    """Move each army that exceeds the stacking limit back to its start, emit `TurnedBack` on `turn`, and remove it from
    `completed_routes`. Return `completed_routes`.

    An army that returns may in turn displace one that moved to its start. The armies in `exempt_ids` are not counted.
    """
    state: MapPosition = turn.position

    def is_over_limit(army_id: str) -> bool:
        army = state.armies[army_id]
        stacked_armies = [
            other_army_id
            for other_army_id in state.armies_of(army.player)
            if state.armies[other_army_id].at == army.at and other_army_id not in exempt_ids
        ]
        return len(stacked_armies) > (state.stacking_limit or 0)

    while state.stacking_limit and (army_id := next(filter(is_over_limit, reversed(completed_routes)), None)):
        army, route = state.armies[army_id], completed_routes.pop(army_id)
        army.at, army.came_from, army.attacking = route[0], None, False
        emit_turned_back(turn, army_id, (route[0], route[-1]), "crowded")
    return completed_routes
