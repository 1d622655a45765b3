"""Changes in the ownership of places."""

from collections.abc import Collection

from engine.kernel.questions import Roll
from engine.toolkit.events import PlaceTaken
from engine.toolkit.meetings import list_field_armies
from engine.toolkit.position import MapPosition, MapTurn


def transfer_place(turn: MapTurn, place: str, new_holder: str | None, cause: str, roll: Roll | None = None) -> None:
    """Transfer `place` to the player `new_holder` (or to their owner, such as a team), or make it unheld if
    `new_holder` is None.

    Emit `PlaceTaken` on `turn`, recording `cause` and `roll`.
    """
    state: MapPosition = turn.position
    is_capital = any(place == city and state.owns(player, place) for player, city in state.capitals.items())
    previous_holder = state.holders.pop(place, None)
    if new_holder:
        state.holders[place] = state.get_owner(new_holder)
    turn.emit(PlaceTaken(place=place, by=new_holder, holder=previous_holder, how=cause, capital=is_capital, roll=roll))


def find_occupiers(
    state: MapPosition, players: Collection[str] | None = None, ignored_ids: Collection[str] = ()
) -> dict[str, str]:
    """Return, by place, the player whose field army occupies it in `state` and could capture it: its besieger, or else
    preferably a player whose army has not just marched.

    If `players` is given, only those occupiers are included. The armies in `ignored_ids` occupy nothing.
    """
    occupiers: dict[str, str] = {}
    for place in state.world.places:
        armies = sorted(
            (state.armies[army_id] for army_id in list_field_armies(state, place) if army_id not in ignored_ids),
            key=lambda army: army.attacking,
        )
        present_players = [army.player for army in armies if state.is_target(army.player, place)]
        if present_players:
            occupier = (
                state.sieges[place].by
                if place in state.sieges and state.sieges[place].by in present_players
                else present_players[0]
            )
            occupiers |= {place: occupier} if players is None or occupier in players else {}
    return occupiers
