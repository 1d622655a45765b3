"""The wording of dates and sightings, which the map, the report and the chronicle share."""

from engine.kernel.text import capitalize_first_letter
from engine.rulesets.club.hidden.models import PlaceReport, Sighting
from engine.rulesets.club.state import State
from engine.toolkit.troops import format_tally


def format_turn_date(state: State, turn_number: int) -> str:
    """Return `in turn 3` for `turn_number`, in the vocabulary of `state`, or `at the start` if it is 0."""
    return f"in {state.words.turn} {turn_number}" if turn_number else "at the start"


def format_sighted_strength(state: State, sighting: Sighting) -> str:
    """Return the size of the forces in `sighting`, such as `6 to 10 ships`, with any troop counts, in the vocabulary of
    `state`. Return `strength unknown` if only their presence was seen.
    """
    if not sighting.strength:
        return "strength unknown"
    (minimum, maximum), noun = sighting.strength, state.words.army if sighting.is_army_count else state.words.strength
    troops_text = f" ({format_tally(state.map_troop_names(sighting.troops))})" if sighting.troops else ""
    return f"{minimum} to " * (minimum != maximum) + noun.format_count(maximum) + troops_text


def format_sighting_source(state: State, sighting: Sighting) -> str:
    """Return when and by whom `sighting` was made, such as `seen in turn 3 by your 2nd army`, and when its forces were
    found to have gone. `state` is the known position of the player who has it.
    """
    date = format_turn_date(state, sighting.turn)
    if sighting.observer == sighting.player:
        source = f"by their own report {date}"
    elif sighting.observer_army in state.armies:
        source = f"seen {date} by your {state.get_army_name(sighting.observer_army).removeprefix('The ')}"
    else:
        source = f"seen {date} by {'you' if sighting.observer in state.knowledge else state.called(sighting.observer)}"
    if sighting.gone_turn is None:
        return source
    gone_date = "since" if sighting.gone_turn == sighting.turn else format_turn_date(state, sighting.gone_turn)
    return f"{source}, and gone {gone_date}"


def describe_sighting(state: State, sighting: Sighting) -> str:
    """Return `sighting` as a sentence for the player whose known position is `state`."""
    return capitalize_first_letter(
        f"{state.called(sighting.player)} at {state.place_name(sighting.at)}: "
        f"{format_sighted_strength(state, sighting)}, {format_sighting_source(state, sighting)}."
    )


def format_place_age(state: State, report: PlaceReport | None) -> str | None:
    """Return a sentence that dates the `report` of a place in the known position `state`, or None if it is current. A
    `report` of None counts as dating from the start of the campaign.
    """
    turn_number = report.turn if report else 0
    if turn_number >= state.turn_number - 1:
        return None
    return f"No news since {f'{state.words.turn} {turn_number}' if turn_number else 'the start'}."
