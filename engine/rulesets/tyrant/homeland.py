"""The homeland roll, which determines an event in Syracuse other than an uprising."""

from collections import Counter

from engine.kernel.questions import Roll
from engine.kernel.text import join_with_conjunction
from engine.rulesets.tyrant.army import add_gold, add_troops, pay_gold, remove_troops, roll_random_elements
from engine.rulesets.tyrant.events import FestivalKept, GoldArrived, GoldSent, Levied, NothingSent, Reinforced
from engine.rulesets.tyrant.house_rules import HomelandResult
from engine.rulesets.tyrant.state import Turn
from engine.rulesets.tyrant.troops import get_kind_abbreviation, sort_troops


def resolve_homeland_roll(turn: Turn) -> HomelandResult:
    """Request the homeland roll on `turn`, emit its event, apply any change in troops or gold to the position, and
    return the rolled entry of the `homeland` table. Raise `TurnSuspendedError` while a roll is pending.
    """
    state, house_rules = turn.position, turn.position.house
    roll = turn.require_answer(turn.die("homeland", "The news from home", faces=len(house_rules.homeland)))
    match homeland_result := house_rules.homeland[roll.value - 1]:
        case "war":
            troops, rolls = roll_random_elements(turn, "levy", "goes to the other front", house_rules.levy)
            turn.emit(Levied(roll=roll, troops=troops, picks=rolls))
            remove_troops(turn, troops, "homeland", "levy")
        case "reinforcements" if state.is_at_home:
            turn.emit(NothingSent(roll=roll))
        case "reinforcements":
            _add_reinforcements(turn, roll)
        case "revenue":
            turn.emit(GoldArrived(roll=roll, gold=house_rules.revenue))
            add_gold(turn, house_rules.revenue, "homeland", "revenue")
        case "demand":
            gold = min(state.gold, house_rules.demand)
            turn.emit(GoldSent(roll=roll, asked=house_rules.demand, gold=gold))
            pay_gold(turn, gold, "homeland", "demand")
        case "festival":
            turn.emit(FestivalKept(roll=roll, at=state.at))
    return homeland_result


def _add_reinforcements(turn: Turn, roll: Roll) -> None:
    house_rules = turn.position.house
    kinds = house_rules.reinforcement_kinds
    text = f"What arrives from home: {join_with_conjunction(map(get_kind_abbreviation, kinds), 'or')}"
    pending_rolls = {
        index: turn.die(f"reinforcement/{index + 1}", text, faces=len(kinds))
        for index in range(house_rules.reinforcements)
    }
    rolls = tuple(turn.need_all(pending_rolls).values())
    troops = sort_troops(Counter(kinds[kind_roll.value - 1] for kind_roll in rolls))
    turn.emit(Reinforced(roll=roll, troops=troops, picks=rolls))
    add_troops(turn, troops, "homeland", "reinforcements")
