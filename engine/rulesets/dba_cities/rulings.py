"""Umpire rulings that change cities, elements and the locations of armies."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import IllegalAnswerError, Problem
from engine.kernel.text import format_possessive
from engine.rulesets.dba_cities.conquest import lift_siege, transfer_city
from engine.rulesets.dba_cities.elements import HORDES, resolve_elements
from engine.rulesets.dba_cities.file_models import UmpireRuling
from engine.rulesets.dba_cities.losses import add_elements, dismiss_hordes, remove_elements
from engine.rulesets.dba_cities.state import State, Turn
from engine.rulesets.dba_cities.winter import list_routes_home


def apply_ruling(turn: Turn, ruling: UmpireRuling, location: DocumentLocation) -> Iterator[Problem]:
    """Apply the legal changes of `ruling` to `turn`, and yield a problem below `location` for each illegal one.

    Finally lift the sieges and relocate the armies that the changes have invalidated. The changes are applied only as
    the iterator is consumed.
    """
    changes: list[tuple[Callable[..., None], tuple[object, ...], DocumentLocation]] = [
        *((_assign_city, (city, holder), location / "cities" / city) for city, holder in ruling.cities.items()),
        *(
            (_change_troops, (player, kind, delta), location / "troops" / player / kind)
            for player, troops in ruling.troops.items()
            for kind, delta in sorted(troops.items(), key=lambda change: change[1])
        ),
        *((_relocate_army, (player, city), location / "army-at" / player) for player, city in ruling.army_at.items()),
    ]
    for change, arguments, change_location in changes:
        try:
            change(turn, *arguments)
        except IllegalAnswerError as error:
            yield change_location.problem("ruling", str(error))
    _reconcile_position(turn)


def build_compensation(original_state: State, corrected_state: State, current_state: State) -> dict[str, Any]:
    """Return the ruling fields that apply to `current_state` the difference in elements between `original_state` and
    `corrected_state`.

    Elements move to or from the reserve only if they are available.
    """
    troops = {}
    for player in current_state.survivors:
        original_elements, corrected_elements = (
            Counter(state.armies[player].elements) for state in (original_state, corrected_state)
        )
        removed_elements, restored_elements = (
            (original_elements - corrected_elements) & Counter(current_state.armies[player].elements),
            (corrected_elements - original_elements) & Counter(current_state.list_reserve(player)),
        )
        if changes := {
            **{kind: -element_count for kind, element_count in removed_elements.items()},
            **restored_elements,
        }:
            troops[player] = changes
    return {"troops": troops}


def _require_active_player(turn: Turn, player: str) -> None:
    """Raise `IllegalAnswerError` if `player` is eliminated."""
    if turn.position.is_eliminated(player):
        raise IllegalAnswerError(
            f"{turn.position.format_clause(player, 'is')} out. "
            "To undo that, amend the turn in which their capital fell."
        )


def _assign_city(turn: Turn, city: str, holder: str) -> None:
    if holder != "none":
        _require_active_player(turn, holder)
    if turn.position.holders.get(city, "none") != holder:
        transfer_city(turn, city, None if holder == "none" else holder, "ruling")


def _change_troops(turn: Turn, player: str, kind: str, delta: int) -> None:
    """Add `delta` elements of `kind` to the army of `player`, or remove them if it is negative.

    Real elements displace Hordes from a full army, and an army that is off the map is placed at its capital. Raise
    `IllegalAnswerError` if the player is eliminated, the elements are unavailable, or the army has no room for the
    Hordes.
    """
    _require_active_player(turn, player)
    state, army = turn.position, turn.position.armies[player]
    if delta <= 0:
        remove_elements(
            turn,
            player,
            resolve_elements([kind] * -delta, army.elements, f"{format_possessive(state.called(player), "'")} army"),
            "ruling",
        )
        return
    free_slots = len(state.nations[player].roll) - state.get_strength(player)
    if kind in ("horde", "hordes"):
        if delta > free_slots:
            raise IllegalAnswerError(
                f"{format_possessive(state.called(player), "'")} army has room for {free_slots} more."
            )
        elements = [HORDES] * delta
    else:
        elements = resolve_elements(
            [kind] * delta, state.list_reserve(player), f"{format_possessive(state.called(player), "'")} reserve"
        )
        dismiss_hordes(turn, player, max(0, delta - free_slots), "ruling")
    add_elements(turn, player, elements, "ruling", "ruling")
    army.at = army.at or state.nations[player].capital


def _relocate_army(turn: Turn, player: str, city: str) -> None:
    _require_active_player(turn, player)
    state = turn.position
    if not state.get_strength(player):
        raise IllegalAnswerError(f"{state.format_clause(player, 'has')} no army. Give them elements under `troops`.")
    if city not in (owned_cities := state.list_cities(player)):
        raise IllegalAnswerError(
            f"An army can be put only in a city of its own: {state.format_city_names(owned_cities, 'or')}."
        )
    state.armies[player].at = city


def _reconcile_position(turn: Turn) -> None:
    """Lift each siege in `turn` whose besieger has left or now holds the city, emitting `SiegeLifted`. Then move each
    army that is in another holder's city without besieging it to its player's nearest city.
    """
    state = turn.position
    for city, siege in list(state.sieges.items()):
        if state.armies[siege.by].at != city or state.holders.get(city) == siege.by:
            lift_siege(turn, city, "ruling")
    for player, army in state.armies.items():
        if army.at and state.holders.get(army.at) != player and not state.find_besieged_city(player):
            army.at = list_routes_home(state, player, army.at)[0][-1]
