"""The sequence of play."""

from engine.kernel.scores import leaders
from engine.rulesets.friends_romans_countrymen.activation import (
    activate_barbarians,
    disperse_hordes,
    raise_hordes,
    remove_destroyed_hordes,
    roll_activations,
    roll_hordes,
)
from engine.rulesets.friends_romans_countrymen.battles import fight_battles
from engine.rulesets.friends_romans_countrymen.calendar import CALENDAR, Season
from engine.rulesets.friends_romans_countrymen.clients import annex_clients
from engine.rulesets.friends_romans_countrymen.elections import hold_elections
from engine.rulesets.friends_romans_countrymen.income import collect_income
from engine.rulesets.friends_romans_countrymen.meetings import retreat_before_combat
from engine.rulesets.friends_romans_countrymen.movement import (
    Moves,
    Stances,
    collect_moves,
    resolve_arrivals,
    resolve_departures,
    roll_voyages,
)
from engine.rulesets.friends_romans_countrymen.muster import muster_replacements
from engine.rulesets.friends_romans_countrymen.natives import (
    Natives,
    gather_natives,
    list_groups_in_barbarian_land,
    roll_natives,
)
from engine.rulesets.friends_romans_countrymen.prisoners import return_prisoners
from engine.rulesets.friends_romans_countrymen.retreats import retreat_after_combat
from engine.rulesets.friends_romans_countrymen.sieges import resolve_sieges
from engine.rulesets.friends_romans_countrymen.standing_orders import STANDING
from engine.rulesets.friends_romans_countrymen.state import State, Turn


def play_turn(turn: Turn) -> None:
    state, moves = turn.position, collect_moves(turn)
    STANDING.play(turn)
    stances, natives = resolve_movement_and_activation(turn, moves)
    intents = retreat_before_combat(turn, stances, natives)
    defeated_groups = fight_battles(turn, intents, stances, natives)
    retreat_after_combat(turn, defeated_groups, stances)
    remove_destroyed_hordes(turn)
    resolve_sieges(turn, stances)
    annex_clients(turn)
    if state.season is Season.WINTER:
        muster_replacements(turn, collect_income(turn), moves)
        hold_elections(turn)
    return_prisoners(turn)
    if CALENDAR.ends_year(state):
        state.new_provinces.clear()
    CALENDAR.move_on(state)


def resolve_movement_and_activation(turn: Turn, moves: Moves) -> tuple[Stances, Natives]:
    """Apply `moves`, the dispersal and arrival of hordes, and the activation orders to `turn`, emitting their events.
    Return the groups' stances and the natives who gather.

    All dice are requested before any group moves, so that they take one round. Raise `TurnSuspendedError` while any is
    pending.
    """
    invading_groups = list_groups_in_barbarian_land(turn.position, moves)
    voyages, horde_rolls = roll_voyages(turn, moves), roll_hordes(turn)
    native_rolls, attempts = roll_natives(turn, invading_groups), roll_activations(turn, invading_groups)
    turn.end_round()
    disperse_hordes(turn)
    stances = resolve_arrivals(turn, resolve_departures(turn, moves, voyages), raise_hordes(turn, horde_rolls))
    natives = gather_natives(turn, native_rolls)
    activate_barbarians(turn, attempts)
    return stances, natives


def is_over(state: State) -> bool:
    return state.campaign.years is not None and state.year > state.campaign.years


def list_winners(state: State) -> list[str]:
    return leaders(state.prestige)
