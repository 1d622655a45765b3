"""Open play, under `order: any`: every reported game counts, and the round stays open until the umpire ends it.

Games apply in the order of results.yaml, and then claims in the order of their answers, so that a new report or claim
never invalidates an earlier one.
"""

from itertools import combinations
from typing import Annotated, Any

from pydantic import Field

from engine.kernel.battles import Battle, get_report_key
from engine.kernel.forms import CommaList, PlayerId, parse_answer_as
from engine.kernel.menus import Menu, Option, Section
from engine.kernel.open_rounds import Lineup, OpenRound
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.kernel.turn import RejectedAnswer
from engine.rulesets.club.battle_sheets import build_battle_question
from engine.rulesets.club.battles import fight_battles
from engine.rulesets.club.blocks.joint_battles import add_participants
from engine.rulesets.club.grades import Report
from engine.rulesets.club.play_modes.attacks import capture_won_places, create_party
from engine.rulesets.club.play_modes.battlefields import build_challenge_meeting, find_battlefield
from engine.rulesets.club.play_modes.open_claims import spend_answered_claims
from engine.rulesets.club.play_modes.reported_battles import build_lineup_meeting, validate_lineup
from engine.rulesets.club.state import NEUTRALS, State, Turn
from engine.rulesets.club.triggers.firing import fire_event_triggers
from engine.toolkit.battles import count_battles_fought
from engine.toolkit.dice import create_unique_key
from engine.toolkit.meetings import Meeting

type Games = list[tuple[str, str]]
Pairing = Annotated[CommaList[PlayerId], Field(min_length=2, max_length=2)]


def play_open_round(turn: Turn) -> None:
    """Apply the reported games and their claims to `turn`.

    Raise `TurnSuspendedError` while a report, claim or roll is pending and, outside a truce season, until the answer to
    `games` is `none`.
    """
    announced_games: Games = []
    is_open = turn.position.season not in turn.position.house.truce
    while is_open and create_unique_key(turn, "games") in turn.results.decisions:
        games = turn.require_answer(turn.decide(build_games_decision(turn)))
        announced_games, is_open = announced_games + games, bool(games)
    claim_decisions: list[Decision[list[str]]] = []
    try:
        _fight_reported_games(turn, announced_games)
        claim_decisions = spend_answered_claims(turn, is_open=is_open)
        fight_battles(turn, _select_independent_meetings(turn, announced_games))
    finally:  # These stay pending beside whatever else suspends the turn, and do not block it.
        turn.waiting |= {decision.key: decision for decision in claim_decisions}
        if is_open:
            turn.decide(build_games_decision(turn))
    turn.end_round()


def _fight_reported_games(turn: Turn, announced_games: Games) -> None:
    """Apply to `turn` each game in results.yaml that is not yet applied, with its captures and triggers, and remove it
    from `announced_games`.

    An illegal game is skipped if the campaign is umpired. Otherwise record it in `turn.faults` and raise
    `TurnSuspendedError`, as a pending answer also does.
    """
    state = turn.position
    for index, report in enumerate(turn.results.battles):
        assert isinstance(report, Report)
        if (key := get_report_key(report)) in turn.answers:
            continue
        if error := _validate_game(state, report.lineup):
            if state.house.is_umpired:  # The umpire may yet call this battle.
                continue
            problem = (turn.results_location / "battles" / index).problem("challenge", error)
            turn.faults[key] = RejectedAnswer(build_games_decision(turn), problem)
            turn.end_round()
        meeting = _build_meeting(state, report.lineup, report.at)
        for _ in range(1 + report.rematch - count_battles_fought(turn, meeting)):
            capture_won_places(turn, fight_battles(turn, [meeting]))
            fire_event_triggers(turn)
            if announced_game := next((game for game in announced_games if {*game} == {*report.lineup}), None):
                announced_games.remove(announced_game)


def _select_independent_meetings(turn: Turn, games: Games) -> list[Meeting]:
    """Return the meetings of `games` that share no army with an earlier selected one, since that one's losses would
    change them. Omit those already fought twice in `turn`.
    """
    meetings, engaged_ids = [], set[str]()
    for meeting in (build_challenge_meeting(turn.position, *game) for game in games):
        army_ids = {army_id for party in meeting.parties for army_id in party.armies}
        if count_battles_fought(turn, meeting) < 2 and engaged_ids.isdisjoint(army_ids):
            meetings.append(meeting)
            engaged_ids |= army_ids
    return meetings


def _validate_game(state: State, lineup: Lineup) -> str | None:
    if error := validate_lineup(state, lineup):
        return error
    friendly_pair = next((pair for pair in combinations(lineup, 2) if not state.is_hostile(*pair)), None)
    return friendly_pair and f"{' and '.join(map(state.called, friendly_pair))} cannot fight each other now."


def _build_meeting(state: State, lineup: Lineup, place: str | None) -> Meeting:
    players = [side for side in lineup if side != NEUTRALS]
    place = place or find_battlefield(state, players[0], players[-1])[1]
    return add_participants(
        state, build_lineup_meeting(state, lineup, place, lambda side, _: create_party(state, side))
    )


def build_games_decision(turn: Turn) -> OpenRound[Games]:
    """Return the umpire's decision in `turn` that lists the games still to be reported, or ends the round with
    `none`.
    """
    state = turn.position
    possible_pairs = [pairing for pairing in combinations(state.survivors, 2) if state.is_hostile(*pairing)]
    text = f"Whether this {state.words.turn} is over, or has more games to come"

    def parse_answer(answer: Any) -> Games:
        example = "List the games, like [[ann, bob]], or answer `none`."
        games = (
            []
            if parse_keyword(answer) == "none" or not answer
            else parse_answer_as(list[Pairing], answer, example, state.names)
        )
        for challenger, opponent in games:
            if (challenger, opponent) not in possible_pairs and (opponent, challenger) not in possible_pairs:
                raise IllegalAnswerError(
                    f"{state.called(challenger)} and {state.called(opponent)} cannot fight each other now."
                )
        return [(challenger, opponent) for challenger, opponent in games]

    def build_menu() -> Menu:
        options = [
            Option(label=" plays ".join(map(state.called, pair)), value=[*pair], listed=True) for pair in possible_pairs
        ]
        return Menu([Section(text, [*options, Option(label="No more games", value="none")])])

    def build_battle(lineup: Lineup, place: str | None) -> Battle[Report]:
        if error := _validate_game(state, lineup):
            raise IllegalAnswerError(error)
        meeting = _build_meeting(state, lineup, place)
        if count_battles_fought(turn, meeting) > 1:
            place_text = f" at {state.place_name(meeting.place)}" * state.has_map
            raise IllegalAnswerError(f"The same players can play only twice{place_text} in one {state.words.turn}.")
        battle = build_battle_question(turn, meeting)
        if battle.key in map(get_report_key, turn.results.battles):
            raise IllegalAnswerError(f"{battle.text} has been reported already.")
        return battle

    return OpenRound(
        key=create_unique_key(turn, "games"),
        text=text,
        rule="challenge",
        player=None,
        parse_answer=parse_answer,
        menu=build_menu,
        options=state.survivors,
        default="none",
        untimed=True,
        pairs=possible_pairs,
        places=[*state.world.places],
        build_battle=build_battle,
    )
