"""Neutral forces, which defend places that no player holds."""

from collections.abc import Sequence

from engine.rulesets.club.amounts import award_score
from engine.rulesets.club.grades import Report
from engine.rulesets.club.state import NEUTRALS, State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.dice import request_unique_lot
from engine.toolkit.meetings import Meeting


def has_neutral_defenders(state: State, place: str) -> bool:
    return bool(state.house.neutrals) and place not in state.holders and state.get_trait(place, "resists") is not False


def draw_stand_ins(turn: Turn, meetings: Sequence[Meeting]) -> dict[int, str]:
    """Return the player who commands the neutrals in each of `meetings` that needs and has a stand-in, by index.

    Each is drawn by a lot in `turn`, from the players who are neither in the battle nor allied to the attacker. Raise
    `TurnSuspendedError` if a lot is pending. A double-blind campaign has no stand-ins.
    """
    state, lots = turn.position, {}
    if state.house.hidden:
        return {}
    for index, meeting in enumerate(meetings):
        candidates = [player for player in state.players if not state.is_allied(player, meeting.attacker.side)]
        candidates = [player for player in candidates if all(player not in party.members for party in meeting.parties)]
        if meeting.defender.side == NEUTRALS and state.house.neutrals and state.house.neutrals.stand_in and candidates:
            text = f"Who commands {state.called(NEUTRALS)} at {state.place_name(meeting.place)}"
            lots[index] = request_unique_lot(turn, f"stand-in/{meeting.place}", text, candidates)
    return {index: lot.order[0] for index, lot in turn.need_all(lots).items()}


def reward_stand_in(turn: Turn, report: Report, stand_in: str | None) -> None:
    """Award `stand_in`, unless it is None, the `stand_in_scores` amount in `turn` if the neutrals won the battle in
    `report`. Raise `TurnSuspendedError` if a roll is pending.
    """
    if stand_in and (rules := turn.position.house.neutrals) and report.winner.side == NEUTRALS and not report.is_draw:
        award_score(turn, rules.stand_in_scores, Moment(player=stand_in, place=report.at), "neutrals", "stand-in")
