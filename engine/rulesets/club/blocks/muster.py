"""The muster, at which armies regain strength from the reserve, up to their full size."""

from collections import Counter

from engine.rulesets.club.amount_notation import parse_amount
from engine.rulesets.club.amounts import compute_fixed_part, request_amount
from engine.rulesets.club.armies import compute_army_limit, find_muster_place
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.forces import add_troops, raise_army, recruits


def _list_recruit_amounts(state: State, player: str) -> list[tuple[int | str, Moment]]:
    """Return each amount that a muster gives `player` in `state`, with the `Moment` for evaluating it, or `[]` if
    musters are disabled. A razed or besieged place gives nothing.
    """
    if not (rules := state.house.muster):
        return []
    amounts = [(rules.base, Moment(player=player))]
    for place in state.list_owned_places(player):
        if place not in state.razed and place not in state.sieges:
            amount = state.get_trait(place, "recruits")
            amounts.append((rules.per_place if amount is None else amount, Moment(player=player, place=place)))
    return amounts


def compute_recruit_strength(state: State, player: str) -> int | None:
    """Return the strength that a muster would give `player` in `state`, which is at least 0, or None if it depends on
    dice.
    """
    amounts = _list_recruit_amounts(state, player)
    if any(parse_amount(amount).has_dice for amount, _ in amounts):
        return None
    return max(0, sum(compute_fixed_part(state, amount, moment) for amount, moment in amounts))


def _roll_recruit_strengths(turn: Turn) -> Counter[str]:
    """Return the strength that the muster gives each player, omitting totals that are not positive.

    Any dice are requested in one round of `turn`. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, pending_rolls, strengths = turn.position, {}, Counter[str]()
    for player in state.survivors:
        for amount, moment in _list_recruit_amounts(state, player):
            key = "/".join(filter(None, ("muster", moment.place, player)))
            pending_rolls[player, key] = request_amount(
                turn, key, f"Recruits for {state.called(player)}", amount, moment
            )
    for (player, _), result in turn.need_all(pending_rolls).items():
        strengths[player] += result.value
    return +strengths


def muster_recruits(turn: Turn) -> None:
    """Reinforce each player's eligible armies in order, and emit the events, if a muster is due in `turn`.

    A destroyed army is raised again with the strength that remains, if the rules and the army limit allow it. Raise
    `TurnSuspendedError` if a roll is pending.
    """
    state, rules, army_rules = turn.position, turn.position.house.muster, turn.position.house.armies
    if not rules or not state.is_due(rules.when):
        return
    strengths = _roll_recruit_strengths(turn)
    can_return = army_rules and army_rules.returns != "never"
    for player in state.survivors:
        remaining_strength, player_army_ids = (
            strengths[player],
            [army_id for army_id, army in state.armies.items() if army.player == player],
        )
        for army_id in sorted(player_army_ids, key=lambda army_id: not state.armies[army_id].at):
            army, troops = state.armies[army_id], recruits(state, army_id, remaining_strength)
            previous_strength, home = state.strength(army_id), find_muster_place(state, player)
            has_free_slot = not army.at and len(state.list_main_armies(player)) < compute_army_limit(state, player)
            if army.at:
                can_recruit = rules.anywhere or state.house.play != "march" or state.is_friendly(player, army.at)
                add_troops(turn, army_id, troops if can_recruit and not army.inside else {}, "muster", "mustered")
            elif troops and can_return and home and has_free_slot and army_id not in state.detachments:
                raise_army(turn, army_id, home, troops, "muster", again=True)
            remaining_strength -= state.strength(army_id) - previous_strength
