"""Income from places, regions and vassals, and the upkeep of armies."""

from engine.rulesets.club.counters import Payment, apply_payments
from engine.rulesets.club.events import IncomePaid
from engine.rulesets.club.state import Turn


def pay_income(turn: Turn) -> None:
    """Pay each surviving player's income and upkeep, if they are due in `turn`, and emit `IncomePaid` if there is any
    payment. Raise `TurnSuspendedError` if a roll is pending.

    A razed or besieged place pays nothing. A team's place pays every member.
    """
    state, rules = turn.position, turn.position.house.income
    if not rules or not state.is_due(rules.when):
        return
    payments = []
    for player in state.survivors:
        productive_places = [
            place for place in state.list_owned_places(player) if place not in state.razed and place not in state.sieges
        ]
        payments += [
            Payment(player, rules.base, "income"),
            *(Payment(player, state.get_trait(place, "income") or {}, "income", place) for place in productive_places),
            *(
                Payment(player, region.income, "income", region_id)
                for region_id, region in state.get_held_regions(player).items()
            ),
            *(Payment(player, rules.per_vassal, "tribute", vassal) for vassal in state.list_vassals(player)),
            *(Payment(player, rules.per_army, "upkeep", army_id) for army_id in state.list_main_armies(player)),
        ]
    if changes_by_player := apply_payments(turn, payments, "income"):
        turn.emit(IncomePaid(paid=changes_by_player))
