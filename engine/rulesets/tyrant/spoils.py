"""The aftermath of a battle: tribute or forfeit, recovery of lost elements, and mercenaries."""

from collections import Counter
from dataclasses import replace

from engine.kernel.elements import get_element_spellings
from engine.kernel.questions import create_choice, parse_keyword
from engine.rulesets.tyrant.army import add_gold, add_troops, compute_field_limits, pay_gold, remove_troops
from engine.rulesets.tyrant.battles import BattleResult
from engine.rulesets.tyrant.events import BattleCounted, Hired, NationFell, Rallied
from engine.rulesets.tyrant.movement import retreat_army
from engine.rulesets.tyrant.state import State, Turn
from engine.rulesets.tyrant.troops import TroopCounts, expand_troops, get_kind_name, list_contained_kinds, sort_troops

NO_HIRE = "none"
_RECOVERY_FACES = 10


def apply_battle_result(turn: Turn, battle: BattleResult) -> None:
    turn.position.last_battle = "won" if battle.is_victory else "lost"
    if battle.is_victory:
        _apply_victory(turn, battle)
    else:
        _apply_defeat(turn, battle)


def list_hireable_kinds(state: State) -> list[str]:
    """Return, in canonical order, the mercenary kinds of every junction where the tyrant has won in `state`, and of
    every nation defeated at least once.
    """
    world = state.world
    kinds = {kind for place in state.won_at for kind in world.junctions[place].mercenaries}
    kinds |= {
        kind for nation_id, nation in world.nations.items() if state.defeats[nation_id] for kind in nation.mercenaries
    }
    return list_contained_kinds(kinds)


def _apply_victory(turn: Turn, battle: BattleResult) -> None:
    state, house_rules = turn.position, turn.position.house
    state.defeats[battle.nation] += 1
    state.won_at.add(state.at)
    _record_battle(turn, battle, house_rules.tribute)
    add_gold(turn, house_rules.tribute, "spoils", "tribute")
    turn.award(state.tyrant, house_rules.prestige.victory, "spoils", "victory", state.at)
    _recover_troops(turn, battle.fallen_troops, house_rules.victor_recovers)
    if state.is_out(battle.nation):
        turn.emit(NationFell(nation=battle.nation))
        turn.award(state.tyrant, house_rules.prestige.nation, "victory", "nation", battle.nation)
    if state.enemies and state.gold >= house_rules.mercenary_price:
        _hire_mercenary(turn)


def _apply_defeat(turn: Turn, battle: BattleResult) -> None:
    state, house_rules = turn.position, turn.position.house
    _record_battle(turn, battle, min(state.gold, house_rules.forfeit))
    if state.gold < house_rules.forfeit:
        pay_gold(turn, state.gold, "spoils", "seized")
        remove_troops(turn, state.troops, "spoils", "enslaved")
        state.fate = "disgrace"
        return
    pay_gold(turn, house_rules.forfeit, "spoils", "forfeit")
    _recover_troops(turn, battle.fallen_troops, house_rules.loser_recovers)
    retreat_army(turn)


def _record_battle(turn: Turn, battle: BattleResult, gold: int) -> None:
    """Emit `BattleCounted` on `turn` for `battle`, with `gold` as the tribute or forfeit, and remove the fallen troops
    from the army.
    """
    state, nation = turn.position, battle.nation
    turn.emit(
        BattleCounted(
            key=battle.key,
            at=state.at,
            nation=nation,
            won=battle.is_victory,
            fallen=battle.fallen_troops,
            gold=gold,
            defeats=state.defeats[nation],
        )
    )
    remove_troops(turn, battle.fallen_troops, "battle-report", "battle")


def _recover_troops(turn: Turn, fallen_troops: TroopCounts, max_roll: int) -> None:
    kinds = expand_troops(fallen_troops)
    pending_rolls = {
        element_number: turn.die(
            f"recovery/{element_number}", f"Whether the lost {get_kind_name(kind)} return", faces=_RECOVERY_FACES
        )
        for element_number, kind in enumerate(kinds, 1)
    }
    if rolls := tuple(zip(kinds, turn.need_all(pending_rolls).values(), strict=True)):
        troops = sort_troops(Counter(kind for kind, roll in rolls if roll.value <= max_roll))
        turn.emit(Rallied(rolls=rolls, needs=max_roll, troops=troops))
        add_troops(turn, troops, "recovery", "recovery")


def _hire_mercenary(turn: Turn) -> None:
    state, price = turn.position, turn.position.house.mercenary_price
    kinds, field_limits = list_hireable_kinds(state), compute_field_limits(state)
    offers = {
        kind: f"Hire {get_kind_name(kind)} (you have {state.troops[kind]}, and may field {field_limits.get(kind, 0)})"
        for kind in kinds
    }
    prevents_ending = state.element_count + 1 == state.house.least_army
    question = create_choice(
        key=f"hire/{state.tyrant}",
        text=f"Whom to hire for {price} gold, with {state.element_count} elements and {state.gold} gold in hand",
        rule="mercenaries",
        player=state.tyrant,
        options=offers | {NO_HIRE: "Hire nobody"},
        default=kinds[0] if prevents_ending else NO_HIRE,
    )
    decision_with_aliases = replace(
        question,
        parse_answer=lambda answer: question.parse_answer(
            get_element_spellings().get(parse_keyword(answer) or "", answer)
        ),
    )
    if (kind := turn.require_answer(turn.decide(decision_with_aliases))) != NO_HIRE:
        turn.emit(Hired(key=question.key, troops={kind: 1}, gold=price))
        pay_gold(turn, price, "mercenaries", "mercenaries")
        add_troops(turn, {kind: 1}, "mercenaries", "hired")
