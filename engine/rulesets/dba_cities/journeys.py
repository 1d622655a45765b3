"""Movement of an army along a route, one link at a time, including the dice for sea crossings."""

from dataclasses import replace
from itertools import pairwise

from engine.kernel.elements import type_of
from engine.kernel.questions import Decision, create_choice
from engine.kernel.revisions import Revision
from engine.rulesets.dba_cities.conquest import lift_siege
from engine.rulesets.dba_cities.events import Marched, Purpose, Sailed, StormWeathered
from engine.rulesets.dba_cities.losses import remove_elements, select_losses
from engine.rulesets.dba_cities.routes import Route
from engine.rulesets.dba_cities.state import Turn
from engine.toolkit.dice import create_unique_key


def traverse_route(turn: Turn, player: str, route: Route, purpose: Purpose, key: str | None = None) -> bool:
    """Move the army of `player` in `turn` along `route`, and return whether it reached the last city.

    Emit `Marched` or `Sailed`, with `purpose` and `key`, for each link. Request the rolls for sea crossings, apply
    storm losses, and lift any siege that the army leaves. Raise `TurnSuspendedError` if a roll or decision is pending.
    """
    state, army = turn.position, turn.position.armies[player]
    for start, end in pairwise(route):
        leg = Marched(
            key=key,
            side=player,
            start=start,
            end=end,
            strength=state.get_strength(player),
            purpose=purpose,
            onward=start != route[0],
        )
        if not state.world.is_sea_link(start, end):
            turn.emit(leg)
        elif not _resolve_sea_crossing(turn, leg):
            if not army.elements and (city := state.find_besieged_city(player)):
                lift_siege(turn, city, "spent")
            return False
        if city := state.find_besieged_city(player):
            lift_siege(turn, city, "gone")
        army.at, army.came_from = end, start
    return True


def _resolve_sea_crossing(turn: Turn, leg: Marched) -> bool:
    """Request the roll on `turn` for the sea crossing `leg`, emit `Sailed`, and return whether the army completes the
    crossing. Raise `TurnSuspendedError` if a roll or decision is pending.

    After a storm, apply the losses and, if any elements remain, request the decision to sail on and emit
    `StormWeathered`. Before `Revision.RELEASE_2`, a winter crossing continues without a decision.
    """
    state, player, link = turn.position, leg.side, f"{leg.start}/{leg.end}"
    crossing_text = f"from {state.get_city_name(leg.start)} to {state.get_city_name(leg.end)}"
    roll = turn.require_answer(
        turn.die(create_unique_key(turn, f"sea/{link}", player), f"The crossing {crossing_text}")
    )
    storm_roll = None
    if roll.value <= state.house.storm_on:
        storm_roll = turn.require_answer(
            turn.die(create_unique_key(turn, f"storm/{link}", player), f"Elements lost in the storm {crossing_text}")
        )
    turn.emit(Sailed(**vars(replace(leg, rule="sea")), roll=roll, storm=storm_roll))
    if not storm_roll:
        return True
    remove_elements(turn, player, _select_storm_losses(turn, player, storm_roll.value), "storm")
    if not state.get_strength(player):
        return False
    if leg.purpose == "winter" and state.rules_revision < Revision.RELEASE_2:
        return True
    question = _build_sail_on_decision(turn, leg)
    sails_on = turn.require_answer(turn.decide(question)) == "sail-on"
    turn.emit(StormWeathered(key=question.key, side=player, start=leg.start, end=leg.end, sailed_on=sails_on))
    return sails_on


def _select_storm_losses(turn: Turn, player: str, loss_count: int) -> list[str]:
    """Return up to `loss_count` elements that `player` loses in a storm, mounted elements first. Request a decision on
    `turn` if there is a choice.
    """
    elements = turn.position.armies[player].elements
    mounted_elements = [element for element in elements if type_of(element).mounted]
    foot_elements = [element for element in elements if not type_of(element).mounted]
    lost_elements = select_losses(turn, player, mounted_elements, loss_count, "storm")
    return lost_elements + select_losses(turn, player, foot_elements, loss_count - len(lost_elements), "storm")


def _build_sail_on_decision(turn: Turn, leg: Marched) -> Decision[str]:
    state, player = turn.position, leg.side
    start, end = state.get_city_name(leg.start), state.get_city_name(leg.end)
    is_safe = leg.purpose == "winter" or (leg.purpose == "move" and state.is_open_to(player, leg.end))
    return create_choice(
        key=create_unique_key(turn, f"onward/{leg.end}", player),
        text=f"Whether {state.format_clause(player, 'sails')} on to {end} after the storm",
        rule="sea",
        player=player,
        options={"sail-on": f"Sail on to {end}", "stop": f"Stop at {start}"},
        default="sail-on" if is_safe else "stop",
        standing=state.standing[player].after_a_storm,
    )
