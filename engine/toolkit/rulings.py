"""The standard rulings of a map game: a place's holder, and an army's position and strength."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from engine.kernel.documents import DocumentLocation
from engine.kernel.files import Ruling, SmallInt
from engine.kernel.forms import Id, PlaceId, PlayerId, SkipEmpty, known
from engine.kernel.problems import Problem
from engine.toolkit.battles import Results
from engine.toolkit.forces import add_troops, compute_missing_troops, raise_army, recruits, reduce_strength
from engine.toolkit.holding import transfer_place
from engine.toolkit.position import MapPosition, MapTurn
from engine.toolkit.setup import NO_HOLDER
from engine.toolkit.sieges import lift_abandoned_sieges


class MapRuling(Ruling):
    owners: SkipEmpty[dict[PlaceId, Annotated[Id, known("holder")]]] = Field(default_factory=dict)
    """Places, and who now holds each; or `none`."""
    armies: SkipEmpty[dict[PlayerId, PlaceId]] = Field(default_factory=dict)
    """Players, and where the first army of each now is. One that was destroyed comes back whole."""
    strength: SkipEmpty[dict[PlayerId, SmallInt]] = Field(default_factory=dict)
    """Players, and the strength that the first army of each gains or loses."""


class MapResults(Results):
    rulings: Sequence[MapRuling] = ()
    """The umpire's rulings, which override the rules."""


def apply_ruling(turn: MapTurn, ruling: Ruling, location: DocumentLocation) -> Iterator[Problem]:
    if not isinstance(ruling, MapRuling):
        return
    for place, holder in ruling.owners.items():
        if turn.position.holders.get(place, NO_HOLDER) != holder:
            transfer_place(turn, place, None if holder == NO_HOLDER else holder, "ruling")
    for player, place in ruling.armies.items():
        if error := _place_army(turn, player, place):
            yield (location / "armies" / player).problem("ruling", error)
    for player, amount in ruling.strength.items():
        if error := _change_strength(turn, player, amount):
            yield (location / "strength" / player).problem("ruling", error)
    lift_abandoned_sieges(turn, "ruling")


def _place_army(turn: MapTurn, player: str, place: str) -> str | None:
    """Move the first army of `player` to `place` in the position of `turn`, and clear its `inside` flag. If it was
    destroyed, raise it there at full strength instead, and emit the event.

    Return an error message if `player` has never had an army, and otherwise None.
    """
    state: MapPosition = turn.position
    if not (army_ids := [army_id for army_id, army in state.armies.items() if army.player == player]):
        return f"{state.format_clause(player, 'has')} never had {state.words.army.with_article}."
    if (army := state.armies[army_ids[0]]).at:
        army.at, army.inside = place, False
    else:
        raise_army(turn, army_ids[0], place, army.full, "ruling", again=True)
    return None


def _change_strength(turn: MapTurn, player: str, amount: int) -> str | None:
    """Add `amount` strength, which may be negative, to the first army of `player` on the map, emit the events on
    `turn`, and return None.

    Return an error message instead if there is no such army, or its strength would fall below 0 or exceed its full
    strength.
    """
    state: MapPosition = turn.position
    if not (army_ids := state.armies_of(player)):
        return f"{state.format_clause(player, 'has')} no {state.words.army} on the map. Put one there with `armies`."
    current_strength, missing_strength = (
        state.strength(army_ids[0]),
        state.sum_troop_strength(compute_missing_troops(state, army_ids[0])),
    )
    if not -current_strength <= amount <= missing_strength:
        army_title, full_strength = state.format_army_title(army_ids[0]), current_strength + missing_strength
        valid_range = f"{-current_strength} to {missing_strength}"
        return f"{army_title} has {current_strength} and is whole at {full_strength}. Write from {valid_range}."
    if amount > 0:
        add_troops(turn, army_ids[0], recruits(state, army_ids[0], amount), "ruling", "ruling")
    else:
        reduce_strength(turn, army_ids[0], -amount, "ruling", "ruling")
    return None
