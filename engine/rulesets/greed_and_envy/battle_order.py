"""The choice of battle order by a Roman who has several battles."""

from itertools import permutations
from typing import Any

from engine.kernel.forms import CommaList, Id, parse_answer_as
from engine.kernel.menus import Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision
from engine.kernel.text import join_with_conjunction
from engine.rulesets.greed_and_envy.events import BattlesOrdered
from engine.rulesets.greed_and_envy.state import Attack, State, Turn


def order_battles(turn: Turn, battles: list[Attack]) -> dict[Attack, list[Attack]]:
    """Return a mapping from each of `battles` to the battles that must be fought before it.

    Each Roman with several battles decides their order on `turn`, and `BattlesOrdered` is emitted. Raise
    `TurnSuspendedError` while a decision is pending. The two Romans' lists share at most one battle, so they never
    contradict each other.
    """
    state = turn.position
    battles_by_roman = {
        roman: _list_battles_to_order(roman, battles) for roman in state.active_players if state.is_roman(roman)
    }
    questions = {
        roman: _build_order_decision(state, roman, roman_battles)
        for roman, roman_battles in battles_by_roman.items()
        if len(roman_battles) > 1
    }
    predecessors: dict[Attack, list[Attack]] = {battle: [] for battle in battles}
    for roman, order in turn.need_all({roman: turn.decide(question) for roman, question in questions.items()}).items():
        turn.emit(
            BattlesOrdered(key=questions[roman].key, player=roman, attackers=tuple(battle.attacker for battle in order))
        )
        for index, battle in enumerate(order):
            predecessors[battle] += order[:index]
    return predecessors


def is_dependent_on(state: State, later_battle: Attack, earlier_battle: Attack) -> bool:
    """Return whether `earlier_battle` can cancel `later_battle`, or cost a side in both battles the hired allies that
    it has in `state`.
    """
    shared_sides = set(earlier_battle.sides) & set(later_battle.sides)
    return (earlier_battle.kind == "invasion" and earlier_battle.defender in shared_sides) or any(
        state.nations[player].bands for player in shared_sides
    )


def _list_battles_to_order(roman: str, battles: list[Attack]) -> list[Attack]:
    """Return those of `battles` whose order `roman` chooses.

    For an invader these include the invaded power's attack on the other Roman, which a knockout would cancel.
    """
    victims = [battle.defender for battle in battles if battle.attacker == roman]
    return [battle for battle in battles if roman in battle.sides or battle.attacker in victims]


def _build_order_decision(state: State, roman: str, battles: list[Attack]) -> Decision[list[Attack]]:
    battles_by_name = {
        "invasion" if battle.attacker == roman else state.get_power_id(battle.attacker): battle for battle in battles
    }
    descriptions = {
        name: "my invasion" if battle.attacker == roman else f"the attack by {state.called(battle.attacker)}"
        for name, battle in battles_by_name.items()
    }
    text = f"The order in which {state.called(roman)} has the year's battles fought"
    example = f"List the battles, first one first, from {join_with_conjunction(battles_by_name)}."

    def parse_answer(answer: Any) -> list[Attack]:
        battle_names = parse_answer_as(CommaList[Id], answer, example)
        if (
            not battle_names
            or len(set(battle_names)) < len(battle_names)
            or not set(battle_names) <= set(battles_by_name)
        ):
            raise IllegalAnswerError(example)
        return [battles_by_name[name] for name in dict.fromkeys([*battle_names, *battles_by_name])]

    def build_menu() -> Menu:
        orderings = permutations(battles_by_name)
        return Menu(
            [
                Section(
                    text,
                    [
                        Option(
                            label=f"Fight {', then '.join(map(descriptions.__getitem__, ordering))}",
                            value=list(ordering),
                        )
                        for ordering in orderings
                    ],
                )
            ]
        )

    is_order_significant = any(
        is_dependent_on(state, later_battle, earlier_battle)
        for later_battle, earlier_battle in permutations(battles, 2)
    )
    return Decision(
        key=f"order/{roman}",
        text=text,
        rule="battle-order",
        player=roman,
        parse_answer=parse_answer,
        menu=build_menu,
        options=list(battles_by_name),
        default=list(battles_by_name),
        implicit_answer=None if is_order_significant else list(battles_by_name),
    )
