"""Battles. Each enemy army in a province fights the Romans there separately."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from engine.kernel.armies import ArmyList, army_lists, format_elements, parse_elements
from engine.kernel.battles import Battle, BattleSheet, Force, Stake, get_report_key
from engine.kernel.casualties import BREAK_POINT_ELEMENTS, check_losses
from engine.kernel.questions import RandomSource
from engine.rulesets.governors.events import BattleCounted
from engine.rulesets.governors.file_models import Report
from engine.rulesets.governors.state import Front, Price, State, Turn
from engine.rulesets.governors.treasury import credit_player


class Engagement(NamedTuple):
    front: Front
    side: str


def request_battles(turn: Turn, fronts: Sequence[Front]) -> dict[Engagement, Report | None]:
    state = turn.position
    engagements = [
        Engagement(front, enemy_army.side) for front in fronts for enemy_army in state.list_enemy_armies(front.province)
    ]
    return {engagement: turn.fight(_build_battle_question(state, engagement)) for engagement in engagements}


def apply_battle_results(turn: Turn, reports: Mapping[Engagement, Report]) -> None:
    state, house_rules = turn.position, turn.position.house
    for (front, side), report in reports.items():
        province, has_roman_won = front.province, report.winner.side == front.roman
        enemy_army = next(enemy_army for enemy_army in state.list_enemy_armies(province) if enemy_army.side == side)
        change = _compute_roman_reward(state, front.roman, has_roman_won=has_roman_won)
        event = BattleCounted(
            key=get_report_key(report),
            province=province,
            roman=front.roman,
            opponent=front.opponent,
            nation=enemy_army.nation,
            side=side,
            generals=enemy_army.generals,
            roman_won=has_roman_won,
            gold=change.gold,
            prestige=change.prestige,
            opponent_prestige=0 if has_roman_won else house_rules.prestige.enemy_victory,
        )
        turn.emit(event)
        credit_player(turn, front.roman, change, "battle-report", "victory" if has_roman_won else "defeat", province)
        turn.award(front.opponent, event.opponent_prestige, "battle-report", "enemy-victory", province)
        if has_roman_won:
            state.wars[province].remove(enemy_army)


def _compute_roman_reward(state: State, roman: str, *, has_roman_won: bool) -> Price:
    house_rules = state.house
    prestige_loss = min(house_rules.prestige.defeat, state.get_funds(roman).prestige)
    return Price(house_rules.gold.victory, house_rules.prestige.victory) if has_roman_won else Price(0, -prestige_loss)


def _describe_stakes(state: State, front: Front, report: Report) -> Iterator[str]:
    has_roman_won = report.winner.side == front.roman
    gold, prestige = _compute_roman_reward(state, front.roman, has_roman_won=has_roman_won)
    if has_roman_won:
        yield f"{state.called(front.roman)} gains {gold} gold and {prestige} prestige."
    else:
        yield f"{state.called(front.roman)} loses {-prestige or 'no'} prestige."
        yield f"{state.called(front.opponent)} gains {state.house.prestige.enemy_victory or 'no'} prestige."


def build_roman_force(state: State, player: str) -> Force:
    legions = state.legions[player]
    army = army_lists(state.campaign.armies)[f"{legions.list}-romans"]
    return _build_force(player, player, army, legions.lists, army.aggression, legions.extras)


def _build_force(
    side: str, player: str, army: ArmyList, list_count: int, aggression: int, extras: Sequence[str] = ()
) -> Force:
    return Force(
        side=side,
        player=player,
        strength=(element_count := len(parse_elements(army.troops)) * list_count + len(extras)),
        facts={"elements": element_count, "generals": list_count, "aggression": aggression},
        army=army.name or "",
        troops=[army.troops] * list_count + ([format_elements(extras)] if extras else []),
        notes={"book": army.book, "extras": bool(extras)},
    )


def _build_battle_question(state: State, engagement: Engagement) -> Battle[Report]:
    front, province = engagement.front, state.world.provinces[engagement.front.province]
    enemy_army = next(
        enemy_army for enemy_army in state.list_enemy_armies(front.province) if enemy_army.side == engagement.side
    )
    aggression = state.get_aggression(front.province, enemy_army.nation)
    enemy = _build_force(
        enemy_army.side, front.opponent, state.get_army_list(enemy_army.nation), enemy_army.generals, aggression
    )
    sheet = BattleSheet(
        at=front.province,
        forces=(build_roman_force(state, front.roman), enemy),
        defender=None,
        facts={"terrain": province.terrain},
        notes={
            "nation": enemy_army.nation,
            "raider": enemy_army.nation in province.raiders,
            "friend": enemy_army.nation in state.friends,
            "battles": len(state.list_enemy_armies(front.province)),
        },
    )
    province_name = state.get_province_name(sheet.at)
    return Battle(
        key=sheet.key,
        text=f"The battle in {province_name} between {state.called(front.roman)} and {state.called(enemy_army.side)}",
        sheet=sheet,
        validate_report=lambda report: _validate_report(state, sheet, report),
        roll_losses=_roll_losses,
        blank={"lost": None, "general_lost": False, "camp_lost": False},
        stakes=[Stake(lambda report: _describe_stakes(state, front, report), ()), Stake(keys=("lost", "general_lost"))],
    )


def _validate_report(state: State, sheet: BattleSheet, report: Report) -> None:
    for losses in (report.winner, report.loser):
        element_count, name = sheet.get_force(losses.side).strength, state.called(losses.side)
        check_losses(name, element_count, losses.lost, general_lost=losses.general_lost)


def _roll_losses(winner: Force, loser: Force, draw: RandomSource) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the report fields for the losses of `winner` and of `loser` in a diced battle, using the random source
    `draw`.
    """
    winner_loss_count = draw(BREAK_POINT_ELEMENTS * winner.facts["generals"])
    return {"lost": winner_loss_count}, {
        "lost": BREAK_POINT_ELEMENTS * loser.facts["generals"],
        "general_lost": draw(6) == 0,
    }
