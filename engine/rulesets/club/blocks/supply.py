"""Supply: an army that ends a turn too far from friendly land suffers attrition."""

from engine.rulesets.club.amounts import request_amount
from engine.rulesets.club.events import Starved
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.dice import roll_chance
from engine.toolkit.forces import destroy_army, reduce_strength


def is_supplied(state: State, player: str, place: str) -> bool:
    if not (rules := state.house.supply):
        return True
    sources = [
        candidate
        for candidate in state.holders
        if state.is_friendly(player, candidate) and candidate not in state.razed
    ]
    if rules.to_capital:
        connected_places = [home] if (home := state.home(player)) else []
        for candidate in connected_places:
            connected_places += [
                neighbour
                for neighbour in state.world.neighbours[candidate]
                if neighbour not in connected_places and state.is_friendly(player, neighbour)
            ]
        sources = [candidate for candidate in sources if candidate in connected_places]
    return any(state.world.get_distance(place, source) <= rules.within for source in sources)


def apply_supply_attrition(turn: Turn) -> None:
    """Emit `Starved` in `turn` for each field army that is out of supply, apply its losses, and destroy it if its
    `dies_on` roll succeeds.

    Do nothing if supply is disabled. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, rules = turn.position, turn.position.house.supply
    if not rules:
        return
    unsupplied_armies = {
        army_id: army
        for army_id, army in state.armies.items()
        if army.at and not army.inside and not is_supplied(state, army.player, army.at)
    }
    descriptions = {
        army_id: f"{state.format_army_title(army_id)}, which is out of supply" for army_id in unsupplied_armies
    }
    pending_loss_rolls = {
        army_id: request_amount(
            turn,
            f"supply/{army_id}",
            f"The losses of {descriptions[army_id]}",
            rules.loses,
            Moment(player=army.player, place=army.at, armies=(army_id,)),
        )
        for army_id, army in unsupplied_armies.items()
        if army.full
    }
    pending_fate_rolls = {
        army_id: roll_chance(turn, f"starve/{army_id}", f"The fate of {descriptions[army_id]}", rules.dies_on)
        for army_id in unsupplied_armies
    }
    loss_totals, fate_results = turn.need_all(pending_loss_rolls), turn.need_all(pending_fate_rolls)
    for army_id, army in unsupplied_armies.items():
        turn.emit(Starved(army=army_id, player=army.player, at=army.at or ""))
        reduce_strength(turn, army_id, loss_totals[army_id].value if army_id in loss_totals else 0, "supply", "supply")
        if fate_results[army_id].made:
            destroy_army(turn, army_id, "supply", "supply")
