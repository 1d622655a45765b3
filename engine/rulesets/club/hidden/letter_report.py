"""The part of a player's report that concerns couriers."""

from collections.abc import Iterator, Sequence

from engine.kernel.events import Event
from engine.kernel.text import capitalize_first_letter, join_with_conjunction, replace_control_characters
from engine.rulesets.club.hidden.courier_events import DispatchCaptured, DispatchDelivered, DispatchSent
from engine.rulesets.club.hidden.courier_models import Dispatch, ReceivedDispatch
from engine.rulesets.club.hidden.wording import format_sighted_strength, format_turn_date
from engine.rulesets.club.state import State

MAX_LISTED_LETTERS = 10
"""The number of letters beyond which a report omits the oldest. Those of the last turn are all listed."""


def iter_letter_entries(state: State, events: Sequence[Event], player: str) -> Iterator[str]:
    """Yield an entry for each letter that `player` has read in their known position `state`, newest first, and then for
    each report that they received or captured in `events`. Letters beyond `MAX_LISTED_LETTERS` are omitted unless they
    arrived in the last turn.
    """
    for index, letter in enumerate(reversed(state.letters.get(player, ()))):
        if index < MAX_LISTED_LETTERS or letter.turn == state.turn_number - 1:
            yield _describe_letter(state, letter)
    for event in events:
        if isinstance(event, DispatchDelivered) and event.dispatch.kind == "report":
            yield f"A report came from {_format_origin(state, event.dispatch)}."
        elif isinstance(event, DispatchCaptured) and event.dispatch.kind == "report":
            forces = join_with_conjunction(
                f"{format_sighted_strength(state, sighting)} at {state.place_name(sighting.at)}"
                for sighting in event.sightings
            )
            yield (
                f"You caught a courier at {state.place_name(event.at)}, with a report for "
                f"{state.called(event.dispatch.addressee)} from {_format_origin(state, event.dispatch)}."
            ) + f" It gives their forces as {forces}." * bool(event.sightings)


def describe_sent_dispatch(state: State, event: DispatchSent) -> str:
    """Return a clause that tells the sender in `event` what they sent, with the names in `state`."""
    dispatch, origin = event.dispatch, state.place_name(event.dispatch.origin)
    if dispatch.kind == "orders":
        return f"a courier will set out from {origin} with your orders: “{dispatch.text}”"
    return f"a courier will set out from {origin} with your letter to {state.called(dispatch.addressee)}"


def _format_origin(state: State, dispatch: Dispatch) -> str:
    date = format_turn_date(state, dispatch.turn)
    return f"{state.called(dispatch.sender)}, written at {state.place_name(dispatch.origin)} {date}"


def _describe_letter(state: State, letter: ReceivedDispatch) -> str:
    """Return the heading and text of `letter`, with its line breaks and the names in `state`."""
    dispatch, date = letter.dispatch, format_turn_date(state, letter.turn)
    heading = f"from {_format_origin(state, dispatch)}"
    if letter.captured_at:
        contents = "orders" if dispatch.kind == "orders" else f"a letter to {state.called(dispatch.addressee)}"
        heading = f"captured at {state.place_name(letter.captured_at)} {date}, {contents} {heading}"
    else:
        heading += f" and received {date}"
    text = "\n".join(map(replace_control_characters, dispatch.text.splitlines())).strip()
    return f"{capitalize_first_letter(heading)}: “{text}”"
