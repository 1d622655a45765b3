"""Battles: validation of reports, losses and prestige, and transfer of the contested city."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.armies import format_elements
from engine.kernel.battles import Battle, BattleSheet, Force, Stake, format_battle_title
from engine.kernel.casualties import BREAK_POINT_ELEMENTS, fallen_by_chance, winners_losses
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import RandomSource
from engine.kernel.text import format_count, format_possessive
from engine.rulesets.dba_cities.battle_sheets import Occasion, build_battle_sheet
from engine.rulesets.dba_cities.conquest import lift_siege, transfer_city
from engine.rulesets.dba_cities.elements import resolve_elements, subtract_elements
from engine.rulesets.dba_cities.events import BattleCounted
from engine.rulesets.dba_cities.file_models import Report, SideResult, count_tally_elements, parse_tally_elements
from engine.rulesets.dba_cities.house_rules import House
from engine.rulesets.dba_cities.losses import destroy_army, remove_elements, select_losses
from engine.rulesets.dba_cities.retreats import retreat_army, retreat_attacker
from engine.rulesets.dba_cities.state import State, Turn

_DEMORALISING_FIELDS = ("general_lost", "camp_lost", "camp_lost_first")


def fight_battle(turn: Turn, city: str, attacker: str, occasion: Occasion) -> None:
    """Request the report of a battle for `city` on `turn`, and apply its losses and prestige, the end of any siege, the
    retreat and any capture.

    The holder defends against `attacker` for every `occasion`. A holder who loses a sally also loses the army. Raise
    `TurnSuspendedError` if the report or a decision is pending.
    """
    state, holder = turn.position, turn.position.holders[city]
    sheet = build_battle_sheet(turn, city, attacker, occasion)
    report = turn.require_answer(turn.fight(_build_battle_question(state, sheet)))
    _apply_battle_result(turn, sheet, report)
    if city in state.sieges:
        lift_siege(turn, city, "relieved" if report.winner.side == holder else "won-in-battle", sheet.key)
    if report.winner.side == holder:
        retreat_attacker(turn, attacker, city)
        return
    if occasion == "sally":
        destroy_army(turn, holder, "no-retreat")
    transfer_city(turn, city, attacker, "battle")
    retreat_army(turn, holder, city)


def compute_battle_prestige(house_rules: House, report: Report, side: str) -> dict[str, int]:
    """Return the prestige that `side` earns from `report` under `house_rules`, keyed by cause."""
    is_winner = side == report.winner.side
    own_losses, enemy_losses = (report.winner, report.loser) if is_winner else (report.loser, report.winner)
    margin = (
        count_tally_elements(enemy_losses.lost)
        + enemy_losses.fled
        - count_tally_elements(own_losses.lost)
        - own_losses.fled
    )
    return {
        "elements": house_rules.prestige.element * max(0, margin) * is_winner,
        "general": house_rules.prestige.general * enemy_losses.general_lost,
        "camp": house_rules.prestige.camp
        * (enemy_losses.camp_lost_first or (enemy_losses.camp_lost and not _has_lost_camp(own_losses))),
    }


def _has_lost_camp(losses: SideResult) -> bool:
    return losses.camp_lost or losses.camp_lost_first


def _build_battle_question(state: State, sheet: BattleSheet) -> Battle[Report]:
    return Battle(
        key=sheet.key,
        text=format_battle_title(state, sheet),
        sheet=sheet,
        validate_report=lambda report: _validate_report(state, report),
        roll_losses=lambda winner, loser, draw: _roll_losses(state.house, winner, loser, draw),
        blank={"lost": 0, "fled": 0, "general_lost": False, "camp_lost": False},
        fields=lambda force, is_winner: {
            "fled": range(min(BREAK_POINT_ELEMENTS, force.strength) + 1),
            "camp_lost_first": (False, True),
        },
        stakes=[
            Stake(lambda report: _describe_prestige(state, report, "elements", "the margin"), ("lost", "fled")),
            Stake(lambda report: _describe_prestige(state, report, "general", "the general"), ("lost", "general_lost")),
            Stake(
                lambda report: _describe_prestige(state, report, "camp", "the camp"), ("camp_lost", "camp_lost_first")
            ),
            Stake(
                lambda report: _describe_costs(state, sheet, report),
                ("lost", *(f"loser.{key}" for key in _DEMORALISING_FIELDS)),
            ),
        ],
    )


def _describe_prestige(state: State, report: Report, cause: str, cause_label: str) -> Iterator[str]:
    for side in (report.winner.side, report.loser.side):
        if amount := compute_battle_prestige(state.house, report, side)[cause]:
            yield f"{state.format_clause(side, 'gains')} {amount} prestige for {cause_label}."


def _describe_costs(state: State, sheet: BattleSheet, report: Report) -> Iterator[str]:
    for losses in (report.winner, report.loser):
        lost_count, strength = count_tally_elements(losses.lost), state.get_strength(losses.side)
        deserter_count = (
            min(state.house.demoralised, strength - lost_count)
            if losses is report.loser and _is_demoralised(losses)
            else 0
        )
        deserters_text = f", and {deserter_count} more who lose heart" if deserter_count else ""
        strength_text = format_count(strength, "element")
        yield f"It costs {state.called(losses.side)} {lost_count or 'none'} of {strength_text}{deserters_text}."
    is_city_retained = report.winner.side == state.holders[sheet.at]
    verb = "keeps" if is_city_retained else "takes"
    yield f"{state.called(report.winner.side)} {verb} {state.get_city_name(sheet.at)}."


def _is_demoralised(loser: SideResult) -> bool:
    return any(getattr(loser, key) for key in _DEMORALISING_FIELDS)


def _validate_report(state: State, report: Report) -> None:
    """Raise `IllegalAnswerError` if `report` is impossible for the two armies in `state`."""
    winner, loser = report.winner, report.loser
    for losses in (winner, loser):
        name, elements = state.called(losses.side), state.armies[losses.side].elements
        resolve_elements(parse_tally_elements(losses.lost), elements, f"{format_possessive(name, "'")} army")
        if (removed_count := count_tally_elements(losses.lost) + losses.fled) > len(elements):
            raise IllegalAnswerError(
                f"{name} had {format_count(len(elements), 'element')}, and `lost` and `fled` come to {removed_count}."
            )
        if losses.general_lost and not count_tally_elements(losses.lost):
            raise IllegalAnswerError(f"{name} lost the general, who is an element too, so `lost` has at least one.")
    if count_tally_elements(winner.lost) + winner.fled == state.get_strength(winner.side):
        raise IllegalAnswerError(
            f"{state.format_clause(winner.side, 'has')} no element left on the table, and so cannot be the winner."
        )
    if _has_lost_camp(winner) and _has_lost_camp(loser) and winner.camp_lost_first == loser.camp_lost_first:
        raise IllegalAnswerError(
            "Both camps were taken, and only the first scores. Give one side `camp_lost_first: true`."
        )


def _roll_losses(
    house_rules: House, winner: Force, loser: Force, draw: RandomSource
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the report fields of `winner` and of `loser` in a diced battle under `house_rules`, using the random
    source `draw`.
    """

    def select_casualties(force: Force, loss_count: int, *, includes_general: bool = False) -> str | int:
        general_element, *other_elements = force.notes["elements"]
        casualties = [general_element] * includes_general + fallen_by_chance(
            other_elements, loss_count - includes_general, draw
        )
        return format_elements(sorted(casualties, key=force.notes["elements"].index)) or 0

    loser_loss_count = min(house_rules.diced_defeat, loser.strength)
    is_general_lost = loser_loss_count == loser.strength or draw(6) == 0
    fled_count = int(loser_loss_count < loser.strength and draw(5) == 0)
    winner_loss_count = winners_losses(min(loser_loss_count, winner.strength), draw)
    loser_fields = {
        "lost": select_casualties(loser, loser_loss_count, includes_general=is_general_lost),
        "fled": fled_count,
        "general_lost": is_general_lost,
    }
    return {"lost": select_casualties(winner, winner_loss_count)}, loser_fields | {"camp_lost": draw(8) == 0}


def _apply_battle_result(turn: Turn, sheet: BattleSheet, report: Report) -> None:
    state, winner, loser = turn.position, report.winner, report.loser
    awards = {side: compute_battle_prestige(state.house, report, side) for side in (winner.side, loser.side)}
    event = BattleCounted(
        key=sheet.key,
        at=sheet.at,
        winner=winner.side,
        loser=loser.side,
        winner_lost=count_tally_elements(winner.lost),
        loser_lost=count_tally_elements(loser.lost),
        winner_prestige=sum(awards[winner.side].values()),
        loser_prestige=sum(awards[loser.side].values()),
    )
    turn.emit(event)
    for losses in (winner, loser):
        state.armies[losses.side].fought = True
        remove_elements(turn, losses.side, _select_destroyed_elements(turn, losses), "battle")
    if _is_demoralised(loser):
        remaining_elements = state.armies[loser.side].elements
        remove_elements(
            turn,
            loser.side,
            select_losses(turn, loser.side, remaining_elements, state.house.demoralised, "demoralised"),
            "demoralised",
        )
    for side, causes in awards.items():
        for cause, amount in causes.items():
            turn.award(side, amount, "battle-report", cause, sheet.at)


def _select_destroyed_elements(turn: Turn, losses: SideResult) -> list[str]:
    """Return the elements destroyed in `losses`. If it has only a count, request the player's selection on `turn`,
    which may raise `TurnSuspendedError`; a lost general is then always included.
    """
    elements = turn.position.armies[losses.side].elements
    named_elements = (
        resolve_elements(parse_tally_elements(losses.lost), elements, "") or elements[: losses.general_lost]
    )
    return named_elements + select_losses(
        turn,
        losses.side,
        subtract_elements(elements, named_elements),
        count_tally_elements(losses.lost) - len(named_elements),
        "battle",
    )
