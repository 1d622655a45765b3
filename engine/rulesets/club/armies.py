"""The number of armies that each player has, and the rules for raising them."""

from engine.rulesets.club.state import State, Turn
from engine.toolkit.forces import create_army, destroy_army, raise_army
from engine.toolkit.position import UNTYPED_TROOPS
from engine.toolkit.retreats import find_nearest_safe_place
from engine.toolkit.troops import Troops, resolve_tally


def get_default_troops(state: State, player: str) -> Troops:
    """Return the troops that a new army of `player` starts with in `state`: those in the player's entry, or else the
    house rules' strength, or `{}` if neither is set.
    """
    if player_troops := state.campaign.players[player].troops:
        return resolve_tally(state, player_troops)
    return {UNTYPED_TROOPS: state.house.armies.strength} if state.house.armies and state.house.armies.strength else {}


def compute_army_limit(state: State, player: str) -> int:
    """Return the number of armies that `player` may have in `state`, counting intact places held and armies bought.
    Return 0 if the campaign has no armies.
    """
    rules, player_entry = state.house.armies, state.campaign.players[player]
    if not rules:
        return 0
    place_count, bought_count = state.count_productive_places(player), state.bought_armies.get(player, 0)
    if rules.for_places or rules.one_per:
        earned_count = (
            -(-place_count // rules.one_per)
            if rules.one_per
            else sum(place_count >= threshold for threshold in rules.for_places)
        )
        return min(rules.most, earned_count + bought_count)
    base_count = len(player_entry.armies) or rules.start
    return max(base_count, min(rules.most, base_count + bought_count))


def find_muster_place(state: State, player: str) -> str | None:
    """Return the place where a new army of `player` would be raised in `state`, or None if there is none.

    If armies do not march, the place affects only the map.
    """
    if state.house.play == "march":
        return find_nearest_safe_place(state, player)
    return state.home(player) or state.capitals.get(player) or next(iter(state.world.places))


def can_raise_destroyed_armies(state: State) -> bool:
    """Return whether the house rules of `state` raise destroyed armies again at the end of the current turn."""
    return_timing = state.house.armies.returns if state.house.armies else "never"
    return return_timing == "next-turn" or (return_timing == "next-year" and state.calendar.ends_year(state))


def adjust_army_counts(turn: Turn) -> None:
    """Raise armies in `turn`, and disband them if the house rules require it, to bring each player toward their army
    limit, and emit the events. Unless armies march, move each one to its player's muster place.

    Do nothing if the campaign has no armies, or under `play: free`, where the umpire raises them.
    """
    state = turn.position
    if not (rules := state.house.armies) or state.house.play == "free":
        return
    for player in state.survivors:
        army_limit = compute_army_limit(state, player)
        for army_id in state.list_main_armies(player)[army_limit:] if rules.disband else ():
            destroy_army(turn, army_id, "armies", "disbanded")
        player_army_ids = state.list_numbered_armies(player)
        for army_id in (
            army_id
            for army_id in player_army_ids
            if not state.armies[army_id].at and army_id not in state.merged_armies and can_raise_destroyed_armies(state)
        ):
            full_troops, place = state.armies[army_id].full, find_muster_place(state, player)
            if place and len(state.list_main_armies(player)) < army_limit and not (full_troops and state.house.muster):
                raise_army(turn, army_id, place, full_troops, "armies", again=True)
        for _ in range(army_limit - len(player_army_ids)):
            if place := find_muster_place(state, player):
                full_troops = get_default_troops(state, player)
                raise_army(turn, create_army(state, player, full_troops), place, full_troops, "armies")
    for army in state.armies.values():
        if army.at and state.house.play != "march":
            army.at = find_muster_place(state, army.player)
