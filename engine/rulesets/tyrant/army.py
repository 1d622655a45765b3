"""Changes to the tyrant's troops and gold, and the limits that the army list puts on the fielded army."""

from collections import Counter
from string import digits

from engine.kernel.armies import ArmyList, army_lists, parse_elements
from engine.kernel.questions import Roll
from engine.rulesets.tyrant.state import State, Turn
from engine.rulesets.tyrant.troops import TroopCounts, expand_troops, format_troops, parse_element_kind, sort_troops

TYRANT_ARMY_LIST_ID = "syracusans"


def add_troops(turn: Turn, troops: TroopCounts, rule: str, cause: str) -> None:
    state = turn.position
    state.troops = Counter(
        sort_troops({kind: state.troops[kind] + troops.get(kind, 0) for kind in {*state.troops, *troops}})
    )
    for kind, count in sort_troops(troops).items():
        turn.post("strength", state.tyrant, count, rule, cause, kind)


def remove_troops(turn: Turn, troops: TroopCounts, rule: str, cause: str) -> None:
    add_troops(turn, {kind: -count for kind, count in troops.items()}, rule, cause)


def add_gold(turn: Turn, gold: int, rule: str, cause: str) -> None:
    turn.position.gold += gold
    turn.post("gold", turn.position.tyrant, gold, rule, cause, turn.position.at)


def pay_gold(turn: Turn, gold: int, rule: str, cause: str) -> None:
    add_gold(turn, -gold, rule, cause)


def roll_random_elements(turn: Turn, key: str, action_text: str, count: int) -> tuple[TroopCounts, tuple[Roll, ...]]:
    """Select `count` elements of the army by requesting dice on `turn`, and return their counts by kind and the rolls.
    If `count` is at least the army's size, return the whole army and no rolls. Raise `TurnSuspendedError` while a roll
    is pending.

    Each die is an index into the elements not yet selected, so all the dice can be requested in one round. `key` is the
    prefix of the dice keys. `action_text` completes the prompt `Which element ...`.
    """
    remaining_elements = expand_troops(turn.position.troops)
    if count >= len(remaining_elements):
        return sort_troops(turn.position.troops), ()
    text = f"Which element {action_text}, counting along {format_troops(turn.position.troops)}"
    pending_rolls = {
        index: turn.die(
            f"{key}/{index + 1}", text + (", less those picked" if index else ""), faces=len(remaining_elements) - index
        )
        for index in range(count)
    }
    rolls = tuple(turn.need_all(pending_rolls).values())
    return sort_troops(Counter(remaining_elements.pop(roll.value - 1) for roll in rolls)), rolls


def get_army_list(state: State, list_id: str = TYRANT_ARMY_LIST_ID) -> ArmyList:
    return army_lists(state.campaign.armies)[list_id]


def count_standard_elements(state: State) -> Counter[str]:
    """Return the count by kind of the standard elements in the tyrant's army list in `state`. Figure counts, as in
    `4Ax`, are ignored. Raise `ValueError` if the list has an unknown kind.
    """
    return Counter(
        parse_element_kind(element.lstrip(digits)) for element in parse_elements(get_army_list(state).troops)
    )


def compute_field_limits(state: State) -> dict[str, int]:
    """Return the maximum number of each kind of element that the tyrant may field in `state`: the army list's standard
    elements plus the house rule `list_options`.
    """
    return sort_troops(count_standard_elements(state) + Counter(state.house.list_options))


def compute_eligible_troops(state: State) -> Counter[str]:
    """Return the tyrant's troops in `state`, capped per kind by the field limits. The total may exceed the size of a
    field army.
    """
    return state.troops & Counter(compute_field_limits(state))


def select_default_field_army(state: State) -> dict[str, int]:
    """Return the counts by kind of the largest army that the tyrant can field in `state`, preferring the army list's
    standard elements to its alternatives.
    """
    standard_troops = state.troops & count_standard_elements(state)
    ranked_elements = expand_troops(standard_troops) + expand_troops(compute_eligible_troops(state) - standard_troops)
    return sort_troops(Counter(ranked_elements[: state.house.field_army]))
