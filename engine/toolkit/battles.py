"""Battles between parties: building the battle sheet, validating reported losses, and applying them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from engine.kernel.battles import Battle, BattleSheet, Force, build_battle_key, format_battle_title
from engine.kernel.casualties import BREAK_POINT_ELEMENTS, winners_losses
from engine.kernel.files import BattleReport, ResultsForm, SideReport
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import RandomSource
from engine.toolkit.forces import reduce_strength, remove_troops
from engine.toolkit.meetings import Meeting, Party
from engine.toolkit.position import UNTYPED_TROOPS, MapPosition, MapTurn
from engine.toolkit.troops import Tally, Troops, format_tally, require_troops, resolve_tally

_DBA_ARMY_ELEMENTS = 12


class Casualties(SideReport):
    lost: Tally = "0"
    """The strength that the side lost, or the troops by type: [2 Spears, Knights]."""


class Report(BattleReport):
    winner: Casualties
    """The side that won."""
    loser: Casualties
    """The side that lost."""


class Results(ResultsForm):
    battles: Sequence[Report] = ()
    """What happened on the tabletop."""


def sum_party_troops(state: MapPosition, party: Party) -> Troops:
    return dict(sum((Counter(state.armies[army_id].troops) for army_id in party.armies), Counter()))


def build_force(state: MapPosition, party: Party) -> Force:
    troops = sum_party_troops(state, party)
    return Force(
        side=party.side,
        player=party.side if party.side in state.players else None,
        strength=state.strength(*party.armies),
        troops=[format_tally(state.map_troop_names(troops))] if troops and UNTYPED_TROOPS not in troops else (),
    )


def count_battles_fought(turn: MapTurn, meeting: Meeting) -> int:
    """Return the number of battles already requested in `turn` between the sides of `meeting` at its place, including
    pending ones. It is at most 2, the limit of results.yaml.
    """
    keys = [
        build_battle_key(meeting.place, (party.side for party in meeting.parties), is_rematch)
        for is_rematch in (False, True)
    ]
    return sum(key in turn.answers or key in turn.waiting or key in turn.faults for key in keys)


def build_battle_sheet(turn: MapTurn, meeting: Meeting) -> BattleSheet:
    return BattleSheet(
        at=meeting.place,
        forces=tuple(build_force(turn.position, party) for party in meeting.parties),
        defender=meeting.defender.side if meeting.is_defended else None,
        rematch=count_battles_fought(turn, meeting) > 0,
    )


def build_battle(turn: MapTurn, meeting: Meeting) -> Battle[Report]:
    """Return the standard battle question for `meeting` in `turn`, whose answer is a `Report`."""
    state, sheet = turn.position, build_battle_sheet(turn, meeting)
    strengths = {party.side: state.sum_troop_strength(sum_party_troops(state, party)) for party in meeting.parties}

    def validate_report(report: Report) -> None:
        for side_report in (report.winner, report.loser):
            compute_strength_lost(state, meeting.get_party(side_report.side), side_report.lost)

    def roll_losses(winner: Force, loser: Force, draw: RandomSource) -> tuple[dict[str, Any], dict[str, Any]]:
        winner_losses, loser_losses = roll_battle_losses(strengths[winner.side], strengths[loser.side], draw)
        return {"lost": winner_losses}, {"lost": loser_losses}

    text = format_battle_title(state, sheet, state.words.battle)
    return Battle(
        key=sheet.key,
        text=text,
        sheet=sheet,
        validate_report=validate_report,
        roll_losses=roll_losses,
        blank={"lost": 0},
    )


def compute_strength_lost(state: MapPosition, party: Party, loss_tally: str) -> int:
    """Return the total strength of `loss_tally`, a report's `lost` value. Raise `IllegalAnswerError` if it is more than
    `party` has in `state`, by troop type or by strength, and `ValueError` if it is malformed.
    """
    lost_troops, troops, side_name = (
        resolve_tally(state, loss_tally),
        sum_party_troops(state, party),
        state.called(party.side),
    )
    if lost_troops and UNTYPED_TROOPS not in lost_troops:
        return state.sum_troop_strength(require_troops(state, lost_troops, troops, side_name))
    if (amount := lost_troops.get(UNTYPED_TROOPS, 0)) > (party_strength := state.sum_troop_strength(troops)):
        strength_text = state.words.strength.format_count(party_strength)
        raise IllegalAnswerError(
            f"{side_name} had {strength_text}, so `lost` is from 0 to {party_strength}, not {amount}."
        )
    return amount


def roll_battle_losses(winner_strength: int, loser_strength: int, draw: RandomSource) -> tuple[int, int]:
    """Return the winner's and the loser's losses in a diced battle.

    The loser loses a third of the greater of `winner_strength` and `loser_strength`, as in DBA, rounded up and capped
    at `loser_strength`. The winner loses a smaller amount, chosen with the random source `draw`.
    """
    loser_losses = min(
        loser_strength, -(-max(winner_strength, loser_strength) * BREAK_POINT_ELEMENTS // _DBA_ARMY_ELEMENTS)
    )
    return winners_losses(max(1, min(loser_losses, winner_strength)), draw), loser_losses


def apply_losses(
    turn: MapTurn, army_ids: Iterable[str], loss_tally: str, rule: str = "battle-report", cause: str = "battle"
) -> None:
    """Remove `loss_tally`, a report's `lost` value, from the armies in `army_ids`, emitting the events on `turn` and
    destroying any army that has no troops left.

    Troops given by type are removed from the first army that has them. A bare number is divided in proportion to
    strength. `rule` and `cause` are recorded in the ledger as the rule id and the reason.
    """
    state: MapPosition = turn.position
    lost_troops, army_ids = (
        resolve_tally(state, loss_tally),
        [army_id for army_id in army_ids if state.armies[army_id].troops],
    )
    if UNTYPED_TROOPS in lost_troops:
        amount = lost_troops[UNTYPED_TROOPS]
        for index, army_id in enumerate(army_ids):
            previous_strength = state.strength(army_id)
            reduce_strength(
                turn, army_id, -(-amount * previous_strength // state.strength(*army_ids[index:])), rule, cause
            )
            amount -= previous_strength - state.strength(army_id)
        return
    for army_id in army_ids:
        army_losses = Counter(lost_troops) & Counter(state.armies[army_id].troops)
        lost_troops = Counter(lost_troops) - army_losses
        remove_troops(turn, army_id, army_losses, rule, cause)
