"""Meetings for the battles that results.yaml reports without their having been requested."""

from collections import Counter
from collections.abc import Callable, Sequence

from engine.kernel.battles import get_report_key
from engine.kernel.open_rounds import Lineup
from engine.rulesets.club.state import NEUTRALS, State, Turn
from engine.toolkit.meetings import Meeting, Party

type PartyFactory = Callable[[str, str], Party]
"""A callback that returns the party of a side at a place."""


def validate_lineup(state: State, lineup: Lineup) -> str | None:
    """Return an error message if `lineup` has fewer than two sides, repeats a participant, or names a player who is not
    a survivor in `state`. Otherwise return None.
    """
    participants = [participant for leader, partners in lineup.items() for participant in (leader, *partners)]
    if len(lineup) < 2 or len({*participants}) < len(participants):
        return "Nobody can play on two sides. Name each player once."
    absent_players = [participant for participant in participants if participant not in (*state.survivors, NEUTRALS)]
    return f"{state.format_clause(absent_players[0], 'is')} not in the campaign now." if absent_players else None


def build_lineup_meeting(state: State, lineup: Lineup, place: str, get_party: PartyFactory) -> Meeting:
    """Return the meeting of the sides in `lineup` at `place`, with parties built by `get_party`.

    The defender is the neutrals if they take part, or else a side to which `place` is friendly in `state`, or else the
    last side by id.
    """
    is_holder = {side: side == NEUTRALS or state.is_friendly(side, place) for side in lineup}
    attacker, *others, defender = (
        get_party(side, place).add_partners(get_party(partner, place) for partner in lineup[side])
        for side in sorted(lineup, key=lambda side: (side == NEUTRALS, is_holder[side], side))
    )
    return Meeting(place, attacker, defender, is_holder[defender.side], tuple(others))


def find_unrequested_battles(
    turn: Turn, scheduled_meetings: Sequence[Meeting], get_party: PartyFactory
) -> list[Meeting]:
    """Return a meeting, with parties built by `get_party`, for each battle in the results of `turn` that was not
    requested and is not among `scheduled_meetings`. Reports with an invalid lineup are skipped.
    """
    state, meetings = turn.position, []
    expected_counts = Counter(
        (meeting.place, frozenset(meeting_party.side for meeting_party in meeting.parties))
        for meeting in scheduled_meetings
    )
    for key, report in sorted({get_report_key(report): report for report in turn.results.battles}.items()):
        if key in turn.answers or validate_lineup(state, report.lineup):
            continue
        expected_counts[report.at, frozenset(report.lineup)] -= 1
        if expected_counts[report.at, frozenset(report.lineup)] < 0:
            meetings.append(build_lineup_meeting(state, report.lineup, report.at, get_party))
    return meetings
