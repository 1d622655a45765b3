"""Battles: pairing of opponents, validation of reports, and losses and prestige."""

from collections.abc import Iterator, Mapping
from functools import partial
from math import ceil
from typing import Any

from engine.kernel.battles import Battle, BattleSheet, Force, Stake, format_battle_title
from engine.kernel.casualties import check_losses, winners_losses
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import RandomSource
from engine.kernel.text import format_count
from engine.rulesets.friends_romans_countrymen.battle_sheets import build_battle_sheet, build_natives_sheet
from engine.rulesets.friends_romans_countrymen.events import BattleCounted, FieldShared
from engine.rulesets.friends_romans_countrymen.file_models import Report, SideResult
from engine.rulesets.friends_romans_countrymen.house_rules import House
from engine.rulesets.friends_romans_countrymen.meetings import Intent
from engine.rulesets.friends_romans_countrymen.movement import Stances, remove_points
from engine.rulesets.friends_romans_countrymen.natives import Natives, apply_conquest
from engine.rulesets.friends_romans_countrymen.state import Group, State, Turn


def fight_battles(turn: Turn, intents: Mapping[Group, Intent], stances: Stances, natives: Natives) -> list[Group]:
    """Request the report of every battle on `turn`, apply the losses, prestige and conquests, emit their events, and
    return the defeated groups, excluding natives. Raise `TurnSuspendedError` while a report is pending.

    `intents` gives the sides that each group attacks. `stances` records how the groups moved, and `natives` holds the
    native forces by opposing group.
    """
    state, places = turn.position, dict.fromkeys(group.place for group in intents)
    place_groups = state.get_groups_by_place(places).values()
    sheets = {
        sheet.key: sheet
        for groups in place_groups
        for sheet in _iter_battle_sheets(turn, groups, intents, stances, natives)
    }
    reports = turn.need_all({key: turn.fight(_build_battle_question(state, sheet)) for key, sheet in sheets.items()})
    for key, report in reports.items():
        _apply_battle_result(turn, sheets[key], report)
    return [
        Group(report.loser.side, report.at)
        for key, report in reports.items()
        if sheets[key].get_force(report.loser.side).player
    ]


def compute_loser_points_lost(house_rules: House, report: Report) -> int:
    loser, winner, defeat = report.loser, report.winner, house_rules.defeat
    rout_penalty = (
        defeat.three_times if loser.lost >= 3 * winner.lost else defeat.twice if loser.lost >= 2 * winner.lost else 0
    )
    return (
        defeat.always
        + defeat.general * loser.general_lost
        + defeat.camp * loser.camp_lost
        + (loser.lost and rout_penalty)
    )


def compute_battle_prestige(house_rules: House, report: Report) -> dict[str, int]:
    """Return the prestige that the winner earns from `report` under `house_rules`, keyed by cause."""
    return {
        "general": house_rules.prestige.general * report.loser.general_lost,
        "camp": house_rules.prestige.camp * report.loser.camp_lost,
        "elements": house_rules.prestige.element * max(0, report.loser.lost - report.winner.lost),
    }


def _iter_battle_sheets(
    turn: Turn, groups: list[Group], intents: Mapping[Group, Intent], stances: Stances, natives: Natives
) -> Iterator[BattleSheet]:
    """Yield the sheet of each battle among `groups`, which are in one place. Emit `FieldShared` if newly met groups do
    not fight.

    `intents` gives the sides that each group attacks. `stances` records how the groups moved, and `natives` holds the
    native forces by opposing group.
    """
    state = turn.position
    for group in filter(natives.__contains__, groups):
        yield build_natives_sheet(turn, group, natives[group], stances)
    unpaired_groups = [group for group in groups if group not in natives and group in intents]
    roman_groups = [group for group in unpaired_groups if state.is_roman(group.side)]
    for group in list(unpaired_groups) if roman_groups else ():  # hordes never fight hordes
        enemies = [other_group for other_group in unpaired_groups if other_group.side in intents[group].attacks]
        enemies = [other_group for other_group in enemies if group in roman_groups or other_group in roman_groups]
        if group in unpaired_groups and enemies:
            unpaired_groups = [other_group for other_group in unpaired_groups if other_group not in (group, enemies[0])]
            yield build_battle_sheet(turn, group, enemies[0], stances)
    if len(unpaired_groups) > 1 and stances.arrived.intersection(unpaired_groups):
        turn.emit(FieldShared(at=unpaired_groups[0].place, sides=tuple(group.side for group in unpaired_groups)))


def _build_battle_question(state: State, sheet: BattleSheet) -> Battle[Report]:
    validate_losses = partial(_validate_losses, state, sheet)
    return Battle(
        key=sheet.key,
        text=format_battle_title(state, sheet),
        sheet=sheet,
        validate_report=lambda report: _validate_report(state, sheet, report),
        roll_losses=lambda winner, loser, draw: _roll_losses(state.house, winner, loser, draw),
        blank={"lost": 0, "general_lost": False, "camp_lost": False},
        fields=lambda force, is_winner: {} if is_winner else {"conceded": (False, True)},
        stakes=[
            Stake(keys=("winner.lost", "winner.general_lost"), validate_report=validate_losses),
            Stake(
                partial(_describe_stakes, state, sheet),
                ("lost", "loser.general_lost", "loser.camp_lost"),
                validate_losses,
            ),
            Stake(keys=("lost", "camp_lost", "conceded"), validate_report=partial(_validate_defeat, state, sheet)),
        ],
    )


def _validate_report(state: State, sheet: BattleSheet, report: Report) -> None:
    _validate_losses(state, sheet, report)
    _validate_defeat(state, sheet, report)


def _validate_losses(state: State, sheet: BattleSheet, report: Report) -> None:
    for losses in (report.winner, report.loser):
        element_count, name = sheet.get_force(losses.side).facts["elements"], state.called(losses.side)
        check_losses(name, element_count, losses.lost, general_lost=losses.general_lost)


def _validate_defeat(state: State, sheet: BattleSheet, report: Report) -> None:
    """Raise `IllegalAnswerError` if the winner in `report` conceded, or if the loser neither conceded nor broke by more
    than the winner did.

    The break thresholds are those in `sheet`.
    """
    if report.winner.conceded:
        raise IllegalAnswerError("Only the loser can have conceded.")
    if report.loser.conceded:
        return
    winner_excess, loser_excess = (
        _compute_excess_losses(state.house, sheet, losses) for losses in (report.winner, report.loser)
    )
    name, break_threshold = state.called(report.loser.side), sheet.get_force(report.loser.side).facts["breaks_at"]
    if loser_excess < 0:
        threshold_text = format_count(break_threshold, "element")
        raise IllegalAnswerError(
            f"{name} would break at {threshold_text} (a camp counts as {state.house.camp_elements}), "
            f"and these losses are {-loser_excess} short. If the loser gave up, add `conceded: true`."
        )
    if winner_excess >= loser_excess:
        raise IllegalAnswerError(
            f"Both sides broke: {state.called(report.winner.side)} by {winner_excess} more than needed, and {name} by "
            f"{loser_excess}. The winner is the one who is less far past; if they are level, play another bound."
        )


def _compute_excess_losses(house_rules: House, sheet: BattleSheet, losses: SideResult) -> int:
    """Return by how many elements `losses` exceed the side's break threshold in `sheet`, negative if it did not break.

    A lost camp counts as `house_rules.camp_elements`.
    """
    break_threshold: int = sheet.get_force(losses.side).facts["breaks_at"]
    return losses.lost + house_rules.camp_elements * losses.camp_lost - break_threshold


def _roll_losses(
    house_rules: House, winner: Force, loser: Force, draw: RandomSource
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the report fields of `winner` and of `loser` in a diced battle under `house_rules`, using the random
    source `draw`.
    """
    break_threshold = loser.facts["breaks_at"]
    is_camp_lost = draw(8) == 0
    loser_loss_count = max(1, break_threshold - house_rules.camp_elements * is_camp_lost)
    winner_loss_count = winners_losses(min(winner.facts["breaks_at"], loser_loss_count + 1), draw)
    return {"lost": winner_loss_count}, {
        "lost": loser_loss_count,
        "general_lost": draw(5) == 0,
        "camp_lost": is_camp_lost,
    }


def _compute_outcome(house_rules: House, sheet: BattleSheet, report: Report) -> tuple[int, int, dict[str, int]]:
    """Return the winner's lost points, the loser's lost points, and the winning player's prestige by cause, for the
    `report` of the battle `sheet` under `house_rules`.
    """
    winner, loser = sheet.get_force(report.winner.side), sheet.get_force(report.loser.side)
    winner_points_lost = min(winner.strength, report.winner.lost // house_rules.winner_loses_one_per)
    loser_points_lost = min(loser.strength, compute_loser_points_lost(house_rules, report))
    awards = compute_battle_prestige(house_rules, report) if winner.player not in (None, loser.player) else {}
    if winner.side != winner.player:
        awards = {"horde-victory": ceil(sum(awards.values()) / house_rules.horde_prestige_one_in)}
    return winner_points_lost, loser_points_lost, awards


def _describe_stakes(state: State, sheet: BattleSheet, report: Report) -> Iterator[str]:
    winner, loser = sheet.get_force(report.winner.side), sheet.get_force(report.loser.side)
    winner_points_lost, loser_points_lost, awards = _compute_outcome(state.house, sheet, report)
    for force, points in ((winner, winner_points_lost), (loser, loser_points_lost)):
        if force.player:
            yield f"It costs {state.called(force.side)} {points or 'none'} of {format_count(force.strength, 'point')}."
    if winner.player:
        yield f"{state.called(winner.player)} gains {sum(awards.values()) or 'no'} prestige."


def _apply_battle_result(turn: Turn, sheet: BattleSheet, report: Report) -> None:
    winner, loser = sheet.get_force(report.winner.side), sheet.get_force(report.loser.side)
    winner_points_lost, loser_points_lost, awards = _compute_outcome(turn.position.house, sheet, report)
    event = BattleCounted(
        key=sheet.key,
        at=sheet.at,
        winner=winner.side,
        loser=loser.side,
        winner_lost=winner_points_lost,
        loser_lost=loser_points_lost,
        natives=next((force.side for force in sheet.forces if not force.player), None),
        player=winner.player,
        prestige=sum(awards.values()),
    )
    turn.emit(event)
    for force, points in ((winner, winner_points_lost), (loser, loser_points_lost)):
        if force.player:
            remove_points(turn, Group(force.side, sheet.at), points, "battle-report", "battle")
    if winner.player:
        for cause, amount in awards.items():
            turn.award(winner.player, amount, "battle-report", cause, sheet.at)
    if not loser.player:
        apply_conquest(turn, Group(winner.side, sheet.at), loser.side)
