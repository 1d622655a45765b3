"""The free play mode: orders are free text, and the umpire reports what happened.

The umpire is asked again after each round that contains battles or rolls, to report their consequences.
"""

from copy import deepcopy
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, model_validator

from engine.kernel.forms import FileModel, Id, PlaceId, PlayerId, SkipEmpty, create_empty_list, known, parse_answer_as
from engine.kernel.menus import MAX_TEXT_CHARS, TEXT_PLACEHOLDER
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.kernel.text import join_with_conjunction
from engine.rulesets.club.battles import fight_battles
from engine.rulesets.club.blocks.joint_battles import add_participants
from engine.rulesets.club.change_model import Changes
from engine.rulesets.club.events import Rolled
from engine.rulesets.club.play_modes.attacks import capture_won_places
from engine.rulesets.club.play_modes.reported_battles import find_unrequested_battles
from engine.rulesets.club.play_modes.umpire_menu import build_report_menu
from engine.rulesets.club.state import NEUTRALS, State, Turn
from engine.rulesets.club.triggers.firing import fire_event_triggers
from engine.rulesets.club.umpire_changes import MOVEMENT_KEYS, NONE, apply_changes
from engine.toolkit.dice import create_unique_key
from engine.toolkit.meetings import Meeting, Party
from engine.toolkit.orders import OrderKind

RULE = "umpire"


class UmpireAttack(FileModel):
    at: PlaceId | None = None
    """The battle is fought here. It is usually the defender's capital."""
    against: Annotated[Id, known("side")] | None = None
    """The attack is against this side. It is usually whoever is there, or holds the place."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"at": data} if isinstance(data, str) else data


class RollRequest(FileModel):
    why: Annotated[str, Field(max_length=MAX_TEXT_CHARS)] = ""
    """This says what the roll decides."""
    dice: int = Field(default=1, ge=1, le=20)
    """This many dice are rolled."""
    faces: int = Field(default=6, ge=2, le=100)
    """Each die has this many faces."""


class UmpireReport(Changes):
    attacks: SkipEmpty[dict[PlayerId, UmpireAttack]] = Field(default_factory=dict)
    """These players attack, and each gets a battle sheet."""
    rolls: list[RollRequest] = Field(default_factory=create_empty_list, max_length=30)
    """These dice are rolled."""
    rolls_decide: Annotated[str, Field(max_length=MAX_TEXT_CHARS)] = ""
    """This says what all the rolls decide."""
    done: bool = False
    """If yes, nothing more happens, even though this answer has battles or rolls."""


class FreeTextOrder(OrderKind[State, str]):
    key, rule, title, listed = "text", "umpire", "Your orders, in words", False

    def get_prohibition(self, state: State, player: str) -> str | None:
        return (
            None
            if state.house.is_umpired
            else f"This campaign takes no orders in words. {state.house.order_instructions}"
        )

    def candidates(self, state: State, player: str) -> list[str]:
        return [TEXT_PLACEHOLDER]

    def english(self, state: State, player: str, order: str) -> str:
        return f"Orders: {order}"

    def is_secret(self, state: State) -> bool:
        return not state.house.publish_orders


def play_free_rounds(turn: Turn) -> None:
    """Ask the umpire what happened, and apply each answer's changes, rolls and battles to `turn`, until one is marked
    `done` or has no attacks or rolls. Fire the event triggers before each question. Under `play: free`, also apply the
    battles that were reported without being requested.

    Raise `TurnSuspendedError` if an answer is pending.
    """
    state = turn.position
    while True:
        fire_event_triggers(turn)
        report = turn.require_answer(turn.decide(_build_report_decision(turn)))
        is_last_round = report.done or not (report.attacks or report.rolls)
        apply_changes(turn, report, RULE, MOVEMENT_KEYS)
        _roll_requested_dice(turn, report)
        meetings = [
            _create_meeting(state, player, report.attacks[player])
            for player in state.players
            if player in report.attacks
        ]
        if is_last_round and state.house.play == "free":
            meetings += find_unrequested_battles(turn, meetings, lambda side, place: _create_party(state, side, place))
        outcomes = fight_battles(turn, meetings)
        capture_won_places(turn, outcomes)
        state.won |= {outcome.meeting.place: outcome.winner.side for outcome in outcomes if outcome.can_capture_place}
        apply_changes(turn, report, RULE, [key for key in Changes.model_fields if key not in MOVEMENT_KEYS])
        if is_last_round:
            return


def _build_report_decision(turn: Turn) -> Decision[UmpireReport]:
    state, key = deepcopy(turn.position), create_unique_key(turn, "happened")
    text = f"What happened this {state.words.turn}" if key == "happened" else "What came of it"

    def parse_answer(answer: Any) -> UmpireReport:
        example = f"The keys here are {join_with_conjunction(UmpireReport.model_fields)}; or answer `nothing`."
        report = parse_answer_as(
            UmpireReport, {} if parse_keyword(answer) in ("nothing", NONE) else answer, example, state.names
        )
        trial_turn = replace(turn, position=deepcopy(state), events=[])
        for _, error in apply_changes(trial_turn, report, RULE):
            raise IllegalAnswerError(error)
        for player, attack in report.attacks.items():
            if player not in state.survivors or attack.against not in (None, NEUTRALS, *state.survivors):
                raise IllegalAnswerError(
                    "A battle is between players who are in the campaign, or one of them and `neutrals`."
                )
            if attack.against == player:
                raise IllegalAnswerError(f"{state.called(player)} cannot attack their own side.")
        return report

    return Decision(
        key=key,
        text=text,
        rule=RULE,
        player=None,
        parse_answer=parse_answer,
        menu=lambda: build_report_menu(state),
        options=[*UmpireReport.model_fields],
        default="nothing",
        untimed=True,
    )


def _roll_requested_dice(turn: Turn, report: UmpireReport) -> None:
    reasons = [" · ".join(filter(None, (report.rolls_decide.strip(), request.why.strip()))) for request in report.rolls]
    pending_rolls = {
        index: turn.die(
            create_unique_key(turn, "roll"), reasons[index] or "A roll", count=request.dice, faces=request.faces
        )
        for index, request in enumerate(report.rolls)
    }
    turn.events += [Rolled(why=reasons[index], roll=roll) for index, roll in turn.need_all(pending_rolls).items()]


def _create_meeting(state: State, player: str, attack: UmpireAttack) -> Meeting:
    place = attack.at or state.home(attack.against or player) or next(iter(state.world.places))
    present_players = [state.armies[army_id].player for army_id in state.list_armies_at(place)]
    present_players += [candidate for candidate in state.survivors if state.owns(candidate, place)]
    defender = attack.against or next(
        (candidate for candidate in present_players if not state.is_allied(player, candidate)), NEUTRALS
    )
    meeting = Meeting(place, _create_party(state, player, place), _create_party(state, defender, place))
    return add_participants(state, meeting)


def _create_party(state: State, side: str, place: str) -> Party:
    """Return a party with the armies of `side` at `place` in `state`.

    If there are none, use all its armies, provided that it has only one or the play mode is `attack` or `challenge`.
    Otherwise the party has no armies.
    """
    army_ids = state.armies_of(side)
    present_ids = [army_id for army_id in army_ids if state.armies[army_id].at == place]
    return Party(
        side,
        tuple(present_ids or (army_ids if len(army_ids) == 1 or state.house.play in ("attack", "challenge") else ())),
    )
