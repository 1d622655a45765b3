"""Sieges. The besieger rolls on arrival, and needs a lower roll on each later turn."""

from engine.kernel.events import SiegeRolled
from engine.rulesets.dba_cities.conquest import lift_siege, transfer_city
from engine.rulesets.dba_cities.losses import destroy_army, remove_elements, select_losses
from engine.rulesets.dba_cities.state import Siege, State, Turn


def compute_siege_target(state: State, city: str) -> int:
    """Return the minimum die face that takes `city` on the next siege roll."""
    house_rules, turns_spent = state.house, state.sieges[city].turns if city in state.sieges else 0
    initial_target = house_rules.garrisoned_siege_needs if state.is_garrisoned(city) else house_rules.siege_needs
    return max(1, initial_target - house_rules.siege_per_turn * turns_spent)


def besiege_city(turn: Turn, player: str, city: str) -> None:
    """Start or continue the siege of `city` by `player`: request the roll on `turn`, and emit `SiegeRolled`.

    On success, destroy any garrison and transfer the city. On failure, apply the besieger's losses, and lift the siege
    if no elements remain. Raise `TurnSuspendedError` while an answer is pending.
    """
    state = turn.position
    siege = state.sieges.setdefault(city, Siege(player, 0, state.season))
    text = f"The siege of {state.get_city_name(city)} by {state.called(player)}"
    roll = turn.require_answer(turn.die(f"siege/{city}/{player}", text))
    target_face, holder, turn_count = compute_siege_target(state, city), state.holders.get(city), siege.turns + 1
    has_fallen = roll.value >= target_face
    turn.emit(
        SiegeRolled(
            city=city, by=player, holder=holder, turns=turn_count, roll=roll, needs=target_face, fell=has_fallen
        )
    )
    if has_fallen:
        del state.sieges[city]
        if holder and state.is_garrisoned(city):
            destroy_army(turn, holder, "taken")
        transfer_city(turn, city, player, "siege")
        return
    state.sieges[city] = Siege(player, turn_count, siege.since)
    remove_elements(
        turn,
        player,
        select_losses(turn, player, state.armies[player].elements, state.house.siege_losses, "siege"),
        "siege",
    )
    if not state.get_strength(player):
        lift_siege(turn, city, "spent")
