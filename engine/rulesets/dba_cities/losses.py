"""Transfer of elements between an army and its reserve, and the decisions that select them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine.kernel.armies import format_elements
from engine.kernel.elements import get_element_type_id
from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision
from engine.kernel.text import format_count
from engine.rulesets.dba_cities.elements import HORDES, exclude_hordes, resolve_elements, subtract_elements
from engine.rulesets.dba_cities.events import ElementsLost
from engine.rulesets.dba_cities.file_models import Tally, count_tally_elements, parse_tally_elements
from engine.rulesets.dba_cities.state import State, Turn
from engine.toolkit.dice import create_unique_key

SELECTABLE_LOSS_CAUSES = ("idle", "storm", "battle", "demoralised", "siege")
"""The causes of loss for which the player selects the elements."""
_RULES_BY_CAUSE = {
    "idle": "muster",
    "storm": "sea",
    "battle": "battle-report",
    "demoralised": "battle-report",
    "siege": "siege",
    "taken": "siege",
    "no-retreat": "retreat",
    "out": "capital",
    "ruling": "ruling",
}


def remove_elements(turn: Turn, player: str, elements: Sequence[str], cause: str) -> None:
    """Remove `elements` from the army of `player`, emit `ElementsLost` with `cause`, and post the ledger entries. Do
    nothing if `elements` is empty.

    All except Hordes go to the reserve. An empty army leaves the map until Spring.
    """
    army, lost_elements = turn.position.armies[player], tuple(elements)
    if not lost_elements:
        return
    army.elements = subtract_elements(army.elements, lost_elements)
    rule, city = _RULES_BY_CAUSE[cause], army.visible_city
    turn.emit(
        ElementsLost(rule=rule, player=player, at=city, elements=lost_elements, cause=cause, left=len(army.elements))
    )
    turn.post("strength", player, -len(lost_elements), rule, cause, city)
    turn.post("reserve", player, len(exclude_hordes(lost_elements)), rule, cause, city)
    if not army.elements:
        army.at = None


def destroy_army(turn: Turn, player: str, cause: str) -> None:
    remove_elements(turn, player, turn.position.armies[player].elements, cause)


def add_elements(turn: Turn, player: str, elements: Sequence[str], rule: str, cause: str) -> None:
    """Add `elements` to the army of `player` in `turn`, in troop list order. All except Hordes come from the reserve.

    Post the ledger entries, with `rule` as the rule id and `cause` as the reason.
    """
    army, listed_elements = turn.position.armies[player], turn.position.nations[player].roll
    army.elements = sorted([*army.elements, *elements], key=[*listed_elements, HORDES].index)
    turn.post("strength", player, len(elements), rule, cause)
    turn.post("reserve", player, -len(exclude_hordes(elements)), rule, cause)


def dismiss_hordes(turn: Turn, player: str, element_count: int, rule: str) -> None:
    army = turn.position.armies[player]
    army.elements = subtract_elements(army.elements, [HORDES] * element_count)
    turn.post("strength", player, -element_count, rule, "hordes")


def sort_by_loss_priority(state: State, player: str, elements: Sequence[str]) -> list[str]:
    """Return `elements` in the order in which `player` loses them: Hordes, then the types in the standing order
    `lose_first`, then in reverse troop list order.
    """
    preferred_types, listed_elements = state.standing[player].lose_first, [*state.nations[player].roll, HORDES]

    def get_sort_key(element: str) -> tuple[bool, int, int]:
        type_code = get_element_type_id(element)
        return (
            element != HORDES,
            preferred_types.index(type_code) if type_code in preferred_types else len(preferred_types),
            -listed_elements.index(element),
        )

    return sorted(elements, key=get_sort_key)


def select_losses(turn: Turn, player: str, candidates: Sequence[str], element_count: int, cause: str) -> list[str]:
    """Return the `element_count` elements of `candidates` that `player` loses to `cause`, or all of them if there are
    no more than that.

    If only some are lost, request a decision on `turn`, whose default is the first by `sort_by_loss_priority`. Raise
    `TurnSuspendedError` if the decision is unresolved.
    """
    state = turn.position
    if not 0 < element_count < len(candidates):
        return list(candidates[:element_count])
    text = f"Which {format_count(element_count, 'element')} {state.format_clause(player, 'gives')} up ({cause})"
    key, ranked_elements = (
        create_unique_key(turn, f"losses/{cause}", player),
        sort_by_loss_priority(state, player, candidates),
    )
    return turn.require_answer(
        turn.decide(
            build_element_decision(key, text, _RULES_BY_CAUSE[cause], player, "Give up", ranked_elements, element_count)
        )
    )


def build_element_decision(
    key: str, text: str, rule: str, player: str, verb: str, ranked_elements: Sequence[str], element_count: int
) -> Decision[list[str]]:
    """Return a decision that selects `element_count` of `ranked_elements`. An incomplete answer is filled from the
    start of that sequence.

    `key`, `text`, `rule` and `player` are passed to `Decision`. `verb` is used in the option labels.
    """

    def parse_answer(answer: Any) -> list[str]:
        tally = parse_answer_as(
            Tally, answer, f"Name {format_count(element_count, 'element')} of: {format_elements(ranked_elements)}."
        )
        if count_tally_elements(tally) > element_count:
            raise IllegalAnswerError(
                f"That is {count_tally_elements(tally)} elements, and the choice is of {element_count}."
            )
        selected_elements = resolve_elements(parse_tally_elements(tally), ranked_elements, "the choice")
        return [*selected_elements, *subtract_elements(ranked_elements, selected_elements)][:element_count]

    def build_menu() -> Menu:
        return Menu(
            [Section(text, build_element_options(verb, ranked_elements, element_count, (), key))],
            {key: build_element_constraint(element_count)},
        )

    default_answer = format_elements(ranked_elements[:element_count])
    element_types = list(dict.fromkeys(ranked_elements))
    return Decision(
        key=key,
        text=text,
        rule=rule,
        player=player,
        parse_answer=parse_answer,
        menu=build_menu,
        options=element_types,
        default=default_answer,
        implicit_answer=default_answer,
    )


def build_element_options(
    verb: str, candidates: Sequence[str], max_count: int, path: tuple[str, ...], constraint_key: str
) -> list[Option]:
    return [
        Option(
            label=f"{verb} {AMOUNT_PLACEHOLDER} {kind}",
            path=(*path, kind),
            value=AMOUNT_PLACEHOLDER,
            amount=(1, min(max_count, element_count)),
            uses_each={constraint_key: 1},
        )
        for kind, element_count in Counter(candidates).items()
    ]


def build_element_constraint(max_count: int) -> Constraint:
    return Constraint(max_count, f"Choose no more than {format_count(max_count, 'element')}.")
