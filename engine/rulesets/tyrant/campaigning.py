"""The campaigning roll at the end of a move, which results in sickness, plunder, desertion or an encounter."""

from collections import Counter
from dataclasses import dataclass
from typing import TypedDict

from engine.kernel.questions import Drawn, Roll, create_choice
from engine.rulesets.tyrant.army import add_gold, pay_gold, remove_troops, roll_random_elements
from engine.rulesets.tyrant.events import (
    Deserted,
    ForceMet,
    FoundNothing,
    GoldOffered,
    NeutralReacted,
    Plundered,
    Sickened,
)
from engine.rulesets.tyrant.house_rules import CampaigningResult, House
from engine.rulesets.tyrant.state import State, Turn
from engine.rulesets.tyrant.world import Stance

_MIN_TABLE_TOTAL = 2


@dataclass(frozen=True)
class Foe:
    nation: str
    is_attacking: bool


class _RollFields(TypedDict):
    at: str
    roll: Roll
    modifier: int


def get_hostility_modifier(state: State, place: str) -> int:
    modifier: int = getattr(state.house.hostility, state.get_stance(place))
    return modifier


def get_campaigning_result(house_rules: House, total: int) -> CampaigningResult:
    return house_rules.campaigning[min(max(0, total - _MIN_TABLE_TOTAL), len(house_rules.campaigning) - 1)]


def count_result_faces(state: State, place: str) -> Counter[CampaigningResult]:
    """Return the number of die faces that produce each campaigning result at `place` in `state`, or an empty counter if
    `place` is the capital.
    """
    if place == state.world.capital:
        return Counter()
    return Counter(
        get_campaigning_result(state.house, face + get_hostility_modifier(state, place)) for face in range(1, 7)
    )


def resolve_campaigning(turn: Turn) -> Foe | None:
    """Request the campaigning roll on `turn`, emit its event, and apply any plunder, desertion or encounter to the
    position. Return the foe that the tyrant must fight, or None if there is no battle.

    Raise `TurnSuspendedError` while a roll or decision is pending.
    """
    state, house_rules, modifier = (
        turn.position,
        turn.position.house,
        get_hostility_modifier(turn.position, turn.position.at),
    )
    roll = turn.require_answer(turn.die("campaigning", f"Campaigning at {state.place_name(state.at)}, at {modifier:+}"))
    roll_fields = _RollFields(at=state.at, roll=roll, modifier=modifier)
    match result := get_campaigning_result(house_rules, roll.value + modifier):
        case "disease":
            troops, rolls = roll_random_elements(turn, "disease", "falls sick", house_rules.sick)
            turn.emit(Sickened(**roll_fields, troops=troops, picks=rolls))
        case "barren":
            turn.emit(FoundNothing(**roll_fields))
        case "plunder" | "rich-plunder":
            gold = house_rules.plunder if result == "plunder" else house_rules.rich_plunder
            turn.emit(Plundered(**roll_fields, gold=gold))
            add_gold(turn, gold, "campaigning", "plunder")
        case "desertion":
            troops, rolls = roll_random_elements(turn, "desertion", "deserts", house_rules.deserters)
            turn.emit(Deserted(**roll_fields, troops=troops, picks=rolls))
            remove_troops(turn, troops, "campaigning", "desertion")
        case _:
            return _resolve_encounter(turn, roll_fields, is_attacking=result == "attacks")
    return None


def list_hostile_nations(state: State, place: str) -> list[str]:
    """Return the nations that may be met at `place` in `state`: the nearest active enemies if it is friendly, and
    otherwise its owner, or an empty list if it has none.
    """
    world = state.world
    if state.get_stance(place) is not Stance.FRIENDLY:
        return [nation] if (nation := world.junctions[place].nation) else []
    enemy_distances = {
        junction_id: world.distances[place][junction_id]
        for junction_id in world.junctions
        if state.get_stance(junction_id) is Stance.ENEMY
    }
    nearest_nations = {
        world.junctions[junction_id].nation
        for junction_id in enemy_distances
        if enemy_distances[junction_id] == min(enemy_distances.values())
    }
    return [nation for nation in world.nations if nation in nearest_nations]


def get_weakness_modifier(house_rules: House, element_count: int) -> int:
    return house_rules.weakness.get(
        min((max_elements for max_elements in house_rules.weakness if element_count <= max_elements), default=0), 0
    )


def can_placate(state: State) -> bool:
    return state.element_count < state.house.field_army and state.gold >= state.house.placating_price


def _resolve_encounter(turn: Turn, roll_fields: _RollFields, *, is_attacking: bool) -> Foe | None:
    state, stance = turn.position, turn.position.get_stance(turn.position.at)
    nations = list_hostile_nations(state, state.at)
    lot: Drawn | None = None
    if len(nations) > 1:
        lot = turn.require_answer(
            turn.lot("enemy", f"Which of the nearest enemies is at {state.place_name(state.at)}", nations)
        )
    nation = lot.order[0] if lot else nations[0]
    turn.emit(ForceMet(**roll_fields, nation=nation, stance=stance.value, attacks=is_attacking, lot=lot))
    if stance is Stance.NEUTRAL and is_attacking and not _roll_neutral_reaction(turn, nation):
        return None
    return None if can_placate(state) and _resolve_placation(turn, nation) else Foe(nation, is_attacking)


def _roll_neutral_reaction(turn: Turn, nation: str) -> bool:
    """Roll on `turn` for the reaction of the neutral `nation`, emit `NeutralReacted`, and return whether it attacks.
    Raise `TurnSuspendedError` while the roll is pending.
    """
    state = turn.position
    modifier = get_weakness_modifier(state.house, state.element_count)
    roll = turn.require_answer(turn.die("reaction", f"Whether {state.called(nation)} let the army pass"))
    is_attacking = roll.value + modifier <= state.house.neutral_attacks
    turn.emit(NeutralReacted(nation=nation, roll=roll, modifier=modifier, attacks=is_attacking))
    return is_attacking


def _resolve_placation(turn: Turn, nation: str) -> bool:
    """Ask the tyrant on `turn` whether to offer gold to `nation`, and return whether it was offered and accepted. Raise
    `TurnSuspendedError` while the decision or its roll is pending.

    An offer is rolled for and emits `GoldOffered`. If it is accepted, the gold is paid and the position's `fate`
    becomes `placated`, which ends the campaign.
    """
    state, price, name = turn.position, turn.position.house.placating_price, turn.position.called(nation)
    question = create_choice(
        key=f"placate/{state.tyrant}",
        text=f"Whether to offer {name} {price} gold, which ends the expedition if it is taken",
        rule="placating",
        player=state.tyrant,
        options={"no": "Give battle", "yes": "Offer the gold"},
        default="no",
    )
    if turn.require_answer(turn.decide(question)) == "no":
        return False
    roll = turn.require_answer(turn.die("placating", f"Whether {name} will take the gold"))
    is_accepted = roll.value <= state.house.placating_succeeds
    turn.emit(GoldOffered(key=question.key, nation=nation, gold=price, roll=roll, taken=is_accepted))
    if is_accepted:
        pay_gold(turn, price, "placating", "placating")
        state.fate = "placated"
    return is_accepted
