"""A player's private report, which is built from their known position and known events alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.kernel.events import BattleFought, Event
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.kernel.visibility import ReportSection
from engine.rulesets.club.blocks.supply import is_supplied
from engine.rulesets.club.counters import format_amounts
from engine.rulesets.club.hidden.event_wording import (
    describe_battle,
    describe_change_event,
    describe_order_outcome,
    format_own_army_name,
)
from engine.rulesets.club.hidden.force_wording import iter_standing_order_sentences
from engine.rulesets.club.hidden.known_position import build_known_position
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.hidden.letter_report import iter_letter_entries
from engine.rulesets.club.hidden.wording import describe_sighting, format_turn_date
from engine.rulesets.club.rosters.reports import describe_unit
from engine.rulesets.club.rosters.units import list_units
from engine.rulesets.club.state import State
from engine.rulesets.club.status import describe_relations, get_counter_balances
from engine.toolkit.events import TroopsLost
from engine.toolkit.views import describe_realm, format_army_strength


def build_report(position: State, events: Sequence[Event], player: str) -> list[ReportSection]:
    """Return the sections of the report of `player`, from what they know of `position` and the `events` that they know
    of in the last turn. Empty sections are omitted.
    """
    state = build_known_position(position, player)
    battles = [describe_battle(state, event) for event in events if isinstance(event, BattleFought)]
    order_outcomes = [line for event in events if (line := describe_order_outcome(state, event))]
    news = [line for event in events if (line := describe_change_event(state, event))]
    letters = [*iter_letter_entries(state, events, player)]
    sections = [
        ReportSection("forces", "Your forces", [*_iter_force_lines(state, events, player)]),
        ReportSection("orders", "What became of your orders", order_outcomes),
        ReportSection("battles", f"Your {state.words.battle.plural}", battles),
        ReportSection("news", "What else happened", news),
        ReportSection("sightings", "Sightings", [*_iter_sighting_lines(state, player)]),
        ReportSection("friends", "Your friends", [*_iter_friend_lines(state, player)]),
        # Each letter is one line, so that in plain text it cannot pose as another part of the report.
        ReportSection("letters", "Letters", [" ".join(letter.split()) for letter in letters], letters),
        ReportSection("holdings", "Where you stand", [*_iter_holding_lines(state, player)]),
    ]
    return [section for section in sections if section.lines]


def _iter_force_lines(state: KnownState, events: Sequence[Event], player: str) -> Iterator[str]:
    """Yield a description of each army of `player` in `state`, with its losses in `events`, or a line saying that they
    have none. Then yield a line for any units that are with no army on the map.
    """
    losses = Counter[str]()
    for event in events:
        if isinstance(event, TroopsLost):
            losses[event.army] += event.amount
    army_ids, unit_ids = state.armies_of(player), list_units(state, player)
    for army_id in army_ids:
        army_unit_ids = [unit_id for unit_id in unit_ids if state.units[unit_id].army == army_id]
        yield " ".join(_iter_army_sentences(state, army_id, losses[army_id], army_unit_ids))
    if not army_ids:
        yield f"You have no {state.words.army} on the map."
    if other_ids := [unit_id for unit_id in unit_ids if state.units[unit_id].army not in army_ids]:
        yield f"Also on your roster: {_format_units(state, other_ids)}."


def _iter_army_sentences(state: KnownState, army_id: str, loss: int, unit_ids: Sequence[str]) -> Iterator[str]:
    """Yield sentences for the place and strength of the army `army_id` in `state`, its units `unit_ids`, its `loss` in
    the last turn, whether it is in supply, and its route and stance, omitting those that do not apply.
    """
    army, strength = state.armies[army_id], format_army_strength(state, army_id)
    place, name = army.at or "", capitalize_first_letter(format_own_army_name(state, army_id))
    yield f"{name} is {'shut in ' * army.inside}at {state.place_name(place)}{f', with {strength}' * bool(strength)}."
    if unit_ids:
        yield f"With it: {_format_units(state, unit_ids)}."
    if loss:
        yield f"It lost {state.words.strength.format_count(loss)} last {state.words.turn}."
    if state.house.supply and not army.inside:
        yield f"It is {'in' if is_supplied(state, army.player, place) else 'out of'} supply."
    yield from iter_standing_order_sentences(state, army_id)


def _format_units(state: KnownState, unit_ids: Sequence[str]) -> str:
    descriptions = {unit_id: describe_unit(state, unit_id) for unit_id in unit_ids}
    return join_with_conjunction(
        state.units[unit_id].name + f" ({description})" * bool(description)
        for unit_id, description in descriptions.items()
    )


def _iter_sighting_lines(state: KnownState, player: str) -> Iterator[str]:
    """Yield a line for each sighting in `state` of forces that are not friendly to `player`, newest first. If none is
    from the last turn, first yield a line that says so.
    """
    sightings = [entry for entry in state.viewer_knowledge.sightings if not state.is_allied(player, entry.player)]
    if not any(entry.turn >= state.turn_number - 1 for entry in sightings):
        yield f"Nothing {'new ' * bool(sightings)}has been sighted."
    for sighting in sorted(sightings, key=lambda entry: (-entry.turn, entry.gone_turn is not None)):
        yield describe_sighting(state, sighting)


def _iter_friend_lines(state: KnownState, player: str) -> Iterator[str]:
    """Yield lines about each surviving ally of `player` in `state`: a summary if the ally is tracked, or else the
    latest sightings and any older ones that are not known to be obsolete, or else a line saying that there are none.
    """
    for friend in (other for other in state.survivors if other != player and state.is_allied(player, other)):
        sightings = [entry for entry in state.viewer_knowledge.sightings if entry.player == friend]
        latest_sightings = [entry for entry in sightings if entry.turn == sightings[0].turn]
        if friend in state.tracked_players:
            yield capitalize_first_letter(describe_realm(state, friend))
        elif sightings:
            remaining_sightings = [entry for entry in latest_sightings if entry.gone_turn is None]
            older_sightings = [entry for entry in sightings[len(latest_sightings) :] if entry.gone_turn is None]
            for entry in (*(remaining_sightings or latest_sightings), *older_sightings):
                yield describe_sighting(state, entry)
        else:
            yield f"You have had no word of {state.called(friend)}."


def _iter_holding_lines(state: KnownState, player: str) -> Iterator[str]:
    """Yield lines for the places, counters, score, known sieges and treaties of `player` in `state`. Yield nothing
    unless `player` is one of its `scored_players`.
    """
    if player not in state.scored_players:
        return
    words, reports = state.words, state.viewer_knowledge.places
    if places := state.list_owned_places(player):
        yield f"{'You hold' if state.get_owner(player) == player else 'Your team holds'} {state.place_names(places)}."
    if state.house.counters:
        yield f"You have {format_amounts(state, get_counter_balances(state, player))}."
    score = words.score.format_count(state.compute_score(player))
    is_in_team = state.get_faction(player) != player
    yield f"Your team has {score}, as far as you know." if is_in_team else f"You have {score}."
    for place, siege in state.sieges.items():
        date = format_turn_date(state, reports[place].turn)
        yield f"{state.place_name(place)} was under {words.siege} by {state.called(siege.by)} {date}."
    yield from map(capitalize_first_letter, describe_relations(state))
