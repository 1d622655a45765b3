"""Winter, at the end of each year, when sieges are lifted and armies go into quarters."""

from typing import Any

from engine.kernel.text import format_title
from engine.rulesets.club.amounts import require_amount
from engine.rulesets.club.events import Quartered, WinterCame
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.forces import reduce_strength
from engine.toolkit.orders import OrderKind
from engine.toolkit.retreats import find_nearest_safe_place, is_safe
from engine.toolkit.sieges import lift_siege


def resolve_winter(turn: Turn) -> None:
    """Emit `WinterCame`, then lift sieges, apply winter losses and move armies into quarters as the house rules
    require.

    Do nothing unless winter is enabled and `turn` ends a year. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, rules = turn.position, turn.position.house.winter
    if not rules or not state.calendar.ends_year(state):
        return
    turn.emit(WinterCame())
    for place in list(state.sieges) if rules.lifts_sieges else ():
        lift_siege(turn, place, "winter")
    abroad_ids = [
        army_id for army_id, army in state.armies.items() if army.at and not state.is_friendly(army.player, army.at)
    ]
    for army_id in abroad_ids:
        moment = Moment(player=state.armies[army_id].player, place=state.armies[army_id].at, armies=(army_id,))
        loss = require_amount(turn, f"winter/{army_id}", "The losses in Winter", rules.loses, moment)
        reduce_strength(turn, army_id, loss, "winter", "winter")
    departure_places = {
        army_id: state.armies[army_id].at
        for army_id in abroad_ids
        if rules.go_home and state.armies[army_id].at not in state.sieges
    }
    for army_id in departure_places:  # Remove them all first, so that none blocks another's destination.
        state.armies[army_id].at = None
    for army_id, army in state.armies.items():
        if start := departure_places.get(army_id) or army.at:
            preferred_place = turn.orders[army.player].winter_at
            is_available = (
                preferred_place
                and state.owns(army.player, preferred_place)
                and is_safe(state, army.player, preferred_place)
            )
            is_pinned = state.list_enemies_at(army.player, start) and army_id not in departure_places
            destination = (
                preferred_place
                if is_available and not is_pinned
                else find_nearest_safe_place(state, army.player, start)
                if army_id in departure_places
                else start
            )
            army.at = destination or start
            if army.at != start:
                turn.emit(Quartered(army=army_id, player=army.player, start=start, end=army.at))


class WinterQuartersOrder(OrderKind[State, str]):
    key, rule, title, listed = "winter_at", "winter", "Winter quarters", False
    note = "Where you will start next year, if it is still yours."

    def get_prohibition(self, state: State, player: str) -> str | None:
        if not state.house.winter or not state.house.winter.quarters:
            return "Winter quarters are not chosen in this campaign."
        last_season = format_title(state.calendar.seasons[-1])
        return (
            None
            if state.calendar.ends_year(state)
            else f"Winter quarters are chosen with the orders for {last_season}."
        )

    def candidates(self, state: State, player: str) -> list[str]:
        return state.list_owned_places(player) if state.armies_of(player) else []

    def english(self, state: State, player: str, order: str) -> str:
        return f"Winter at {state.place_name(order)}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [("winter in {place:place}", "{place}")]

    def places(self, state: State, player: str, order: str) -> tuple[str, None]:
        return order, None

    def is_secret(self, state: State) -> bool:
        return True
