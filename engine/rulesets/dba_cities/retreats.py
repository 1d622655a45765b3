"""Retreats after a lost battle. A retreat by sea needs no die roll."""

from engine.kernel.questions import create_choice
from engine.rulesets.dba_cities.events import Retreated
from engine.rulesets.dba_cities.losses import destroy_army
from engine.rulesets.dba_cities.state import State, Turn
from engine.toolkit.dice import create_unique_key


def list_retreat_cities(state: State, player: str, city: str) -> list[str]:
    """Return the unbesieged cities of `player` that are adjacent to `city`, the capital first."""
    return [
        owned_city
        for owned_city in state.list_cities(player)
        if owned_city in state.world.neighbours[city] and owned_city not in state.sieges
    ]


def retreat_attacker(turn: Turn, attacker: str, city: str) -> None:
    """Move the defeated `attacker` from `city` back to the city that the army came from, and emit `Retreated`.

    Fall back to `retreat_army` if that city is unavailable or the army has no elements.
    """
    army = turn.position.armies[attacker]
    if army.elements and army.came_from in list_retreat_cities(turn.position, attacker, city):
        _apply_retreat(turn, attacker, city, army.came_from, None)
    else:
        retreat_army(turn, attacker, city)


def retreat_army(turn: Turn, player: str, city: str) -> None:
    """Request on `turn` the city to which `player` retreats from `city`, move the army to it, and emit `Retreated`.
    Destroy the army instead if it has no elements or no city to retreat to. Raise `TurnSuspendedError` if the decision
    is pending.
    """
    state = turn.position
    if not state.get_strength(player) or not (cities := list_retreat_cities(state, player, city)):
        destroy_army(turn, player, "no-retreat")
        return
    question = create_choice(
        key=create_unique_key(turn, f"retreat/{city}", player),
        text=f"Where {state.format_clause(player, 'retreats')} from {state.get_city_name(city)}",
        rule="retreat",
        player=player,
        options={retreat_city: f"Retreat to {state.get_city_name(retreat_city)}" for retreat_city in cities},
        places=True,
        default=cities[0],
        standing=next(
            (retreat_city for retreat_city in state.standing[player].retreat_to if retreat_city in cities), None
        ),
        implicit_answer=cities[0] if len(cities) == 1 else None,
    )
    _apply_retreat(turn, player, city, turn.require_answer(turn.decide(question)), question.key)


def _apply_retreat(turn: Turn, player: str, start: str, end: str, key: str | None) -> None:
    turn.position.armies[player].at = end
    turn.emit(Retreated(key=key, side=player, start=start, end=end, strength=turn.position.get_strength(player)))
