"""Battles: selection of the fielded troops, the battle sheet, and validation of the report."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from engine.kernel.armies import parse_elements
from engine.kernel.battles import Battle, BattleSheet, Force, Stake
from engine.kernel.casualties import BREAK_POINT_ELEMENTS, check_losses, fallen_by_chance
from engine.kernel.menus import Option
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, RandomSource, parse_keyword
from engine.kernel.text import capitalize_first_letter, format_count
from engine.rulesets.tyrant.army import compute_eligible_troops, get_army_list, select_default_field_army
from engine.rulesets.tyrant.campaigning import Foe
from engine.rulesets.tyrant.file_models import Report, SideResult
from engine.rulesets.tyrant.state import State, Turn
from engine.rulesets.tyrant.troop_selector import TroopSelector
from engine.rulesets.tyrant.troops import TroopCounts, expand_troops, format_troops, sort_troops

BEST_LINE = "best"


@dataclass(frozen=True)
class BattleResult:
    key: str
    nation: str
    is_victory: bool
    fallen_troops: TroopCounts


def fight_battle(turn: Turn, foe: Foe) -> BattleResult:
    state = turn.position
    fielded_troops = turn.require_answer(turn.decide(_build_field_decision(state, foe)))
    sheet = _build_battle_sheet(state, foe, fielded_troops)
    battle: Battle[Report] = Battle(
        key=sheet.key,
        text=f"The battle at {state.place_name(state.at)} against {state.called(foe.nation)}",
        sheet=sheet,
        validate_report=lambda report: _validate_report(state, sheet, fielded_troops, report),
        roll_losses=lambda winner, loser, draw: _roll_losses(fielded_troops, winner, loser, draw),
        blank={"lost": 0},
        stakes=[Stake(lambda report: _describe_outcome(state, sheet, report))],
    )
    report = turn.require_answer(turn.fight(battle))
    is_victory = report.winner.side == state.tyrant
    tyrant_losses = report.winner if is_victory else report.loser
    fallen_troops = tyrant_losses.troops or (
        turn.require_answer(turn.decide(_build_casualty_decision(state, fielded_troops, tyrant_losses.lost)))
        if tyrant_losses.lost
        else {}
    )
    return BattleResult(sheet.key, foe.nation, is_victory, fallen_troops)


def _build_field_decision(state: State, foe: Foe) -> Decision[dict[str, int]]:
    """Return the decision on which troops in `state` to field against `foe`. It has an implicit answer unless more are
    eligible than may be fielded.
    """
    eligible_troops, best_troops = compute_eligible_troops(state), select_default_field_army(state)
    selector = TroopSelector(
        available_troops=eligible_troops,
        min_count=min(1, eligible_troops.total()),
        max_count=sum(best_troops.values()),
        verb="Field",
    )
    text = f"Who takes the field against {state.called(foe.nation)}"
    return Decision(
        key=f"field/{state.tyrant}",
        text=text,
        rule="field-army",
        player=state.tyrant,
        parse_answer=lambda answer: (
            best_troops if parse_keyword(answer) == BEST_LINE else selector.parse_answer(answer)
        ),
        menu=lambda: selector.build_menu(
            text, [Option(label=f"Field the best line ({format_troops(best_troops)})", value=BEST_LINE)]
        ),
        options=[BEST_LINE, *sort_troops(eligible_troops)],
        default=BEST_LINE,
        implicit_answer=BEST_LINE if eligible_troops.total() <= state.house.field_army else None,
    )


def _build_casualty_selector(fielded_troops: TroopCounts, lost_count: int) -> TroopSelector:
    return TroopSelector(available_troops=fielded_troops, min_count=lost_count, max_count=lost_count, verb="Lose")


def _build_casualty_decision(state: State, fielded_troops: TroopCounts, lost_count: int) -> Decision[dict[str, int]]:
    selector, text = (
        _build_casualty_selector(fielded_troops, lost_count),
        f"Which {format_count(lost_count, 'element')} fell",
    )
    surviving_troops = Counter(fielded_troops)
    for _ in range(lost_count):
        surviving_troops[surviving_troops.most_common(1)[0][0]] -= 1
    default_answer = format_troops(Counter(fielded_troops) - surviving_troops)
    return Decision(
        key=f"fallen/{state.tyrant}",
        text=text,
        rule="battle-report",
        player=state.tyrant,
        parse_answer=selector.parse_answer,
        menu=lambda: selector.build_menu(text),
        options=list(fielded_troops),
        default=default_answer,
        implicit_answer=default_answer
        if len(fielded_troops) == 1 or lost_count == sum(fielded_troops.values())
        else None,
    )


def _build_battle_sheet(state: State, foe: Foe, fielded_troops: TroopCounts) -> BattleSheet:
    tyrant_list, enemy_list = get_army_list(state), get_army_list(state, foe.nation)
    tyrant_strength, enemy_strength = sum(fielded_troops.values()), len(parse_elements(enemy_list.troops))
    tyrant_force = Force(
        side=state.tyrant,
        player=state.tyrant,
        strength=tyrant_strength,
        facts={"elements": tyrant_strength},
        army=tyrant_list.name or "Syracusans",
        troops=[format_troops(fielded_troops)],
        notes={"book": tyrant_list.book, "garrisoned": format_troops(state.troops - Counter(fielded_troops))},
    )
    enemy_force = Force(
        side=foe.nation,
        player=None,
        strength=enemy_strength,
        facts={"elements": enemy_strength},
        army=enemy_list.name or capitalize_first_letter(state.called(foe.nation)),
        troops=[enemy_list.troops],
        notes={"book": enemy_list.book, "defeats": state.defeats[foe.nation]},
    )
    return BattleSheet(
        at=state.at,
        forces=(tyrant_force, enemy_force),
        defender=state.tyrant if foe.is_attacking else foe.nation,
        facts={"terrain": state.world.junctions[state.at].terrain},
        notes={"gold": state.gold, "can_pay": state.gold >= state.house.forfeit},
    )


def _describe_outcome(state: State, sheet: BattleSheet, report: Report) -> Iterator[str]:
    house_rules, name, is_victory = state.house, state.called(state.tyrant), report.winner.side == state.tyrant
    if not is_victory and not sheet.notes["can_pay"]:
        yield f"{name} cannot pay the forfeit of {house_rules.forfeit} gold, and the campaign ends."
        return
    gains_text = f"gains {house_rules.tribute} gold and {house_rules.prestige.victory} prestige"
    yield f"{name} {gains_text if is_victory else f'pays {house_rules.forfeit} gold, and falls back'}."
    if lost_count := (report.winner if is_victory else report.loser).lost:
        max_recovery_roll = house_rules.victor_recovers if is_victory else house_rules.loser_recovers
        loss_text = format_count(lost_count, "element")
        yield f"It costs {name} {loss_text}. Each comes back on a roll of {max_recovery_roll} or less."


def _validate_report(state: State, sheet: BattleSheet, fielded_troops: TroopCounts, report: Report) -> None:
    for losses in (report.winner, report.loser):
        element_count, name = sheet.get_force(losses.side).strength, state.called(losses.side)
        check_losses(name, element_count, losses.lost)
        if losses.side == state.tyrant:
            _validate_tyrant_losses(name, fielded_troops, losses)
        elif losses.troops:
            raise IllegalAnswerError(
                f"Only the tyrant's losses are kept by kind. For {name}, give `lost` and a number."
            )


def _validate_tyrant_losses(name: str, fielded_troops: TroopCounts, losses: SideResult) -> None:
    if losses.troops:
        listed_count = sum(losses.troops.values())
        if losses.lost not in (None, listed_count):
            raise IllegalAnswerError(
                f"`lost` is {losses.lost}, but `troops` names {format_count(listed_count, 'element')}. Make them agree."
            )
        _build_casualty_selector(fielded_troops, listed_count).validate_troops(losses.troops)
    elif losses.lost is None:
        raise IllegalAnswerError(f"Say how many elements {name} lost, as `lost: 2`, or which, as `troops: 2 Sp`.")


def _roll_losses(
    fielded_troops: TroopCounts, winner: Force, loser: Force, draw: RandomSource
) -> tuple[dict[str, Any], dict[str, Any]]:
    def build_side_entry(force: Force, lost_count: int) -> dict[str, Any]:
        fallen_troops = Counter(
            fallen_by_chance(expand_troops(fielded_troops), lost_count if force.player else 0, draw)
        )
        return {"lost": lost_count} | ({"troops": format_troops(fallen_troops)} if fallen_troops else {})

    return build_side_entry(winner, draw(min(BREAK_POINT_ELEMENTS, winner.strength))), build_side_entry(
        loser, min(BREAK_POINT_ELEMENTS, loser.strength)
    )
