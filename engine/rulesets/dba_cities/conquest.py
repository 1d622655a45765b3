"""Transfer of cities, and elimination of a player who loses their capital."""

from typing import Literal

from engine.kernel.events import SiegeLifted
from engine.rulesets.dba_cities.events import CityTaken, KnockedOut
from engine.rulesets.dba_cities.losses import destroy_army
from engine.rulesets.dba_cities.state import Turn


def transfer_city(turn: Turn, city: str, new_holder: str | None, method: Literal["battle", "siege", "ruling"]) -> None:
    """Transfer `city` to `new_holder`, emit `CityTaken` with `method`, and eliminate the previous holder if it was
    their capital.

    `new_holder` is None only when a ruling makes the city independent.
    """
    state = turn.position
    holder = state.holders.pop(city, None)
    if new_holder:
        state.holders[city] = new_holder
    is_capital = holder is not None and state.nations[holder].capital == city
    turn.emit(CityTaken(city=city, by=new_holder, holder=holder, how=method, capital=is_capital))
    if holder and is_capital:
        _eliminate_player(turn, holder, new_holder)


def lift_siege(turn: Turn, city: str, cause: str, battle_key: str | None = None) -> None:
    """Remove the siege of `city` from the position of `turn` without a roll, and emit `SiegeLifted` with `cause` and
    `battle_key`.

    `cause` is `gone`, `spent`, `relieved`, `won-in-battle`, `winter` or `ruling`.
    """
    turn.emit(SiegeLifted(city=city, by=turn.position.sieges.pop(city).by, cause=cause, battle=battle_key))


def _eliminate_player(turn: Turn, player: str, conqueror: str | None) -> None:
    state = turn.position
    freed_cities = state.list_cities(player)
    for city in freed_cities:
        del state.holders[city]
    turn.emit(KnockedOut(player=player, by=conqueror, capital=state.nations[player].capital, freed=tuple(freed_cities)))
    destroy_army(turn, player, "out")
    if besieged_city := state.find_besieged_city(player):
        lift_siege(turn, besieged_city, "spent")
