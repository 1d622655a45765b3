"""Map markers for a turn's battles. They do not require a `MapPosition`, so any rule set can use them."""

from collections.abc import Callable, Iterator, Sequence

from engine.kernel.battles import BattleSheet
from engine.kernel.events import BattleCalled, BattleFought, Event
from engine.kernel.pictures import Marker, PlaceOrEdge
from engine.kernel.position import Position
from engine.kernel.text import capitalize_first_letter, join_with_conjunction


def format_side_reference(state: Position, side: str) -> str:
    """Return the text for `side` in a map note: `{ID}` for a player in `state`, which the renderer replaces with their
    name, and otherwise the display name.
    """
    return f"{{{side}}}" if side in state.prestige else state.called(side)


def iter_battle_markers(
    state: Position,
    events: Sequence[Event],
    get_place: Callable[[BattleSheet], PlaceOrEdge] = lambda sheet: sheet.at,
    noun: str = "a battle",
) -> Iterator[Marker]:
    """Yield a marker for each battle in `events`, whether fought or pending, with the names of the sides from `state`.

    `get_place` returns the marker's location for a battle sheet. `noun` names a pending battle in the marker's note.
    """
    reports = {event.sheet.key: event.report for event in events if isinstance(event, BattleFought)}
    for sheet in (event.sheet for event in events if isinstance(event, BattleCalled)):
        sides = join_with_conjunction(format_side_reference(state, force.side) for force in sheet.forces)
        if not (report := reports.get(sheet.key)):
            note = f"{noun} is to be fought between {sides}"
        elif report.is_draw:
            note = f"{sides} drew"
        else:
            winner = format_side_reference(state, report.winner.side)
            note = f"{winner} beat {format_side_reference(state, report.loser.side)}"
        yield Marker(get_place(sheet), "battle", capitalize_first_letter(note))
