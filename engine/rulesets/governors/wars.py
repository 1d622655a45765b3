"""The foreign war die, which determines the nation that rises and whether its second army joins its first."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.kernel.questions import Drawn, Roll
from engine.rulesets.governors.events import PeaceKept, SecondArmyRose, Unopposed, WarBrokeOut, WarDieRolled
from engine.rulesets.governors.state import EnemyArmy, Front, State, Turn
from engine.rulesets.governors.world import ORDINALS


def roll_war_dice(turn: Turn, fronts: Sequence[Front]) -> None:
    state = turn.position
    rolls = {
        front: turn.die(f"war/{front.province}", f"The war die in {state.get_province_name(front.province)}")
        for front in fronts
    }
    for front, roll in turn.need_all(rolls).items():
        state.war_dice[front.province] = roll.value
        turn.emit(WarDieRolled(province=front.province, player=front.roman, opponent=front.opponent, roll=roll))
    for governor in state.list_office_holders("governor"):
        if (province := state.posts[governor].province) not in state.war_dice:
            turn.emit(Unopposed(province=province, governor=governor, waiting=_list_enemy_sides(state, province)))


def list_roused_nations(state: State, province: str, total: int) -> list[str]:
    """Return the nations that the modified die `total` can bring to war in `province`, or an empty list if it brings
    none. The caller selects one by lot.

    Of the nations whose aggression in `state` is at least `total`, local enemies take precedence over raiders, then
    nations with no army in `province`, then the most aggressive.
    """
    land = state.world.provinces[province]

    def filter_by_aggression(nations: Sequence[str]) -> list[str]:
        return [nation for nation in nations if total <= state.get_aggression(province, nation)]

    eligible_nations = filter_by_aggression(land.enemies) or filter_by_aggression(list(land.raiders))
    preferred_nations = [
        nation for nation in eligible_nations if not state.list_enemy_armies(province, nation)
    ] or eligible_nations
    max_aggression = max((state.get_aggression(province, nation) for nation in preferred_nations), default=0)
    return [nation for nation in preferred_nations if state.get_aggression(province, nation) == max_aggression]


def get_min_join_roll(state: State, general_count: int) -> int:
    """Return the minimum die roll on which a new army joins one with `general_count` generals, under the house rules of
    `state`.
    """
    target_faces = state.house.join_needs
    return target_faces[min(general_count, len(target_faces)) - 1]


def declare_wars(turn: Turn, totals: Mapping[str, int]) -> None:
    state = turn.position
    lots = turn.need_all(
        {
            province: turn.lot(
                f"enemy/{province}", f"The enemy in {state.get_province_name(province)}: the first drawn", nations
            )
            for province, total in totals.items()
            if (nations := list_roused_nations(state, province, total))
        }
    )
    join_rolls = turn.need_all(
        {
            province: turn.die(
                f"join/{province}", f"Whether the new army in {state.get_province_name(province)} joins the old"
            )
            for province, lot in lots.items()
            if state.list_enemy_armies(province, lot.order[0])
        }
    )
    for province, total in totals.items():
        if province in join_rolls:
            _raise_second_army(turn, _build_rising_fields(state, province, total, lots[province]), join_rolls[province])
        elif province in lots:
            enemy_army = EnemyArmy(lots[province].order[0], 1, state.year)
            state.wars.setdefault(province, []).append(enemy_army)
            turn.emit(WarBrokeOut(side=enemy_army.side, **_build_rising_fields(state, province, total, lots[province])))
        else:
            turn.emit(PeaceKept(province=province, total=total, waiting=_list_enemy_sides(state, province)))


def _list_enemy_sides(state: State, province: str) -> tuple[str, ...]:
    return tuple(enemy_army.side for enemy_army in state.list_enemy_armies(province))


def _build_rising_fields(state: State, province: str, total: int, lot: Drawn) -> dict[str, Any]:
    nation = lot.order[0]
    return {
        "province": province,
        "nation": nation,
        "total": total,
        "aggression": state.get_aggression(province, nation),
        "raider": nation in state.world.provinces[province].raiders,
        "friend": nation in state.friends,
        "lot": lot if len(lot.order) > 1 else None,
    }


def _raise_second_army(turn: Turn, rising_fields: Mapping[str, Any], roll: Roll) -> None:
    """Add a new army for the `province` and `nation` in `rising_fields` to the position of `turn`, and emit
    `SecondArmyRose`.

    It merges into the nation's largest army there if `roll` is high enough or the nation has the maximum number of
    separate armies. Otherwise it becomes a separate army.
    """
    state, province, nation = turn.position, rising_fields["province"], rising_fields["nation"]
    enemy_armies = state.list_enemy_armies(province, nation)
    enemy_army = max(enemy_armies, key=lambda army: army.generals)
    free_numbers = sorted(set(range(1, len(ORDINALS) + 1)) - {army.number for army in enemy_armies})
    target_face = get_min_join_roll(state, enemy_army.generals) if free_numbers else 1
    if has_joined := roll.value >= target_face:
        enemy_army.generals += 1
    else:
        enemy_army = EnemyArmy(nation, free_numbers[0], state.year)
        state.wars[province].append(enemy_army)
    turn.emit(
        SecondArmyRose(
            side=enemy_army.side,
            roll=roll,
            needs=target_face,
            joined=has_joined,
            generals=enemy_army.generals,
            **rising_fields,
        )
    )
