"""Formatting of answers as English. The text comes from menu labels, so the order form, mail and the site agree."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from engine.kernel.documents import normalize_raw_value
from engine.kernel.events import to_json_value
from engine.kernel.files import OrdersForm
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Menu, Option, Selection, build_answer
from engine.kernel.name_registry import NameRegistry
from engine.kernel.order_validation import format_raw_answer
from engine.kernel.position import Position
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, Die, Lot, Question
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import capitalize_first_letter, slugify
from engine.kernel.turn import TurnSuspendedError
from engine.kernel.turn_execution import TurnResult, replay_decisions

_INTEGER_PATTERN = re.compile(r"-?[0-9]{1,9}")


def format_answer(question: Question, answer: Any, names: NameRegistry) -> str:
    """Return `answer` to `question` as text, such as `Muster 3 in Baetica; Muster 1 in Gades`.

    `names` supplies display names. For a decision, the position must still be the one in which it was asked; otherwise
    use `format_decisions`. Raise `IllegalAnswerError` if the answer to a die or lot is invalid.
    """
    raw_answer = normalize_raw_value(answer)
    match question:
        case Die():
            return str(question.parse_answer(raw_answer))
        case Lot():
            return ", then ".join(map(names.get_display_name, question.parse_answer(raw_answer)))
        case Decision() if selections := find_selections(question, raw_answer):
            return "; ".join(selection.label for selection in selections)
    return capitalize_first_letter(format_raw_answer(raw_answer, names))


def format_decisions[P: Position, O: OrdersForm](rules: RuleSet[P, O], turn_result: TurnResult[P, O]) -> dict[str, str]:
    """Return the text of each explicitly answered decision in `turn_result`, by key.

    The turn is replayed under `rules`, because a decision's menu is valid only at the moment when it is asked.
    """
    decision_keys = (
        key for key, recorded_answer in turn_result.answers.items() if isinstance(recorded_answer.question, Decision)
    )
    explicit_keys = {key for key in decision_keys if turn_result.answers[key].given_by != "unbidden"}
    descriptions: dict[str, str] = {}

    def record_description(decision: Decision[Any], answer: Any) -> None:
        if decision.key in explicit_keys:
            descriptions[decision.key] = format_answer(decision, answer, turn_result.before.names)
        if len(descriptions) == len(explicit_keys):
            raise TurnSuspendedError

    if explicit_keys:
        replay_decisions(rules, turn_result, record_description)
    return descriptions


def format_example_answer(decision: Decision[Any]) -> list[str]:
    """Return the default answer to `decision`, as the sentences that a player would write, or `[]` if its menu cannot
    produce that answer.
    """
    return [selection.label for selection in find_selections(decision, decision.default)]


def find_selections(source: Decision[Any] | Menu, answer: Any) -> list[Selection]:
    """Return the menu selections that produce `answer`.

    If `source` is a decision, they are equivalent to the whole of `answer`, or the result is `[]`. If it is an orders
    menu, `answer` is an order sheet, which may be illegal, and the parts that match no option are omitted.
    """
    raw_answer = normalize_raw_value(answer)
    if isinstance(source, Menu):
        return _find_order_selections(source, raw_answer)
    return _find_decision_selections(source, raw_answer)


def _find_order_selections(menu: Menu, order_sheet: Any) -> list[Selection]:
    """Return the selections from `menu` that occur in `order_sheet`, sorted by their index in the sheet's lists."""
    matches = [
        (index, selection)
        for option in menu.options
        for index, value in enumerate(_list_values_at_path(option, order_sheet))
        for selection in _list_possible_selections(option, value, is_any_amount=True)
        if _slugify_strings(normalize_raw_value(selection.value), menu.aliases) == _slugify_strings(value, menu.aliases)
    ]
    return [selection for _, selection in sorted(matches, key=lambda match: match[0])]


def _slugify_strings(data: Any, aliases: Mapping[str, str]) -> Any:
    """Return `data` with each string other than an integer replaced by its slug, or that slug's entry in `aliases`."""
    if isinstance(data, dict):
        return {key: _slugify_strings(value, aliases) for key, value in data.items()}
    if isinstance(data, list):
        return [_slugify_strings(item, aliases) for item in data]
    if isinstance(data, str) and not _INTEGER_PATTERN.fullmatch(data):
        return aliases.get(slug := slugify(data), slug)
    return data


def _find_decision_selections(decision: Decision[Any], raw_answer: Any) -> list[Selection]:
    if (parsed_answer := _try_parse_answer(decision, raw_answer)) is None:
        return []
    spellings = (
        [raw_answer]
        if (canonical_answer := normalize_raw_value(to_json_value(parsed_answer))) == raw_answer
        else [raw_answer, canonical_answer]
    )
    inexact_matches = []
    for selections in filter(None, _iter_candidate_selections(decision.menu(), spellings)):
        # Two options may be equivalent in this position. Prefer the one that the player wrote.
        if normalize_raw_value(build_answer(selections)) == raw_answer:
            return selections
        inexact_matches.append(selections)
    for selections in inexact_matches:
        parsed_candidate = _try_parse_answer(decision, normalize_raw_value(build_answer(selections)))
        if parsed_candidate == parsed_answer or (
            selections[0].option.path and _is_permutation(parsed_candidate, parsed_answer)
        ):
            return selections
    return []


def format_advance_answer(menu: Menu, key: str, answer: Any) -> list[str]:
    """Return the labels of the selections from the orders `menu` that give `answer` in advance for the decision `key`,
    or `[]` if they do not cover all of `answer`.
    """
    order_sheet = normalize_raw_value({"decisions": {key: answer}})
    selections = [
        selection
        for option in menu.options
        if option.path[:2] == ("decisions", key)
        for selection in _list_matching_selections(option, order_sheet)
    ]
    return (
        [selection.label for selection in selections]
        if normalize_raw_value(build_answer(selections)) == order_sheet
        else []
    )


def _is_permutation(first_value: Any, second_value: Any) -> bool:
    """Return whether `first_value` and `second_value` are lists with the same items in any order. Menu selections are
    unordered.
    """
    return (
        isinstance(first_value, list)
        and isinstance(second_value, list)
        and sorted(map(str, first_value)) == sorted(map(str, second_value))
    )


def _try_parse_answer(decision: Decision[Any], raw_answer: Any) -> Any:
    try:
        return decision.parse_answer(raw_answer)
    except IllegalAnswerError:
        return None


def _iter_candidate_selections(menu: Menu, spellings: list[Any]) -> Iterator[list[Selection]]:
    """Yield a one-item list for each selection from `menu` that is a complete answer, then, for each of `spellings`,
    the possibly empty list of partial selections that match it.
    """
    partial_options = []
    for option in menu.options:
        if option.path or option.listed:
            partial_options.append(option)
        else:
            yield from ([selection] for selection in _list_possible_selections(option, spellings))
    for spelling in spellings:
        yield [selection for option in partial_options for selection in _list_matching_selections(option, spelling)]


def _list_possible_selections(option: Option, data: Any, *, is_any_amount: bool = False) -> list[Selection]:
    """Return a selection of `option` for each combination of an amount and a text in `data` that it accepts, or a
    single selection if it takes neither.

    If `is_any_amount` is true, numbers outside the option's range are accepted too.
    """
    texts = list(dict.fromkeys(_iter_strings(data))) if option.text else [""]
    if not option.amount:
        return [Selection(option, text=text) for text in texts]
    minimum, maximum = option.amount
    numbers = sorted({int(text) for text in _iter_strings(data) if _INTEGER_PATTERN.fullmatch(text)})
    amounts = [number for number in numbers if is_any_amount or minimum <= number <= maximum]
    return [Selection(option, amount, text) for amount in amounts for text in texts]


def _list_values_at_path(option: Option, data: Any) -> list[Any]:
    """Return the values in `data` that `option` could have produced: the one at its path, or that list's items if
    `option.listed`. Return `[]` if the value is missing or empty.
    """
    for key in option.path:
        data = data.get(slugify(key)) if isinstance(data, dict) else None
    if not data:
        return []
    return data if option.listed and isinstance(data, list) else [data]


def _list_matching_selections(option: Option, data: Any) -> list[Selection]:
    """Return the selections of `option` that produce the value at its path in `data`."""
    if option.value == AMOUNT_PLACEHOLDER and len(option.path) == 1 and isinstance(data, list):
        return _list_possible_selections(option, str(data.count(option.path[0])))  # One list item per unit.
    values = _list_values_at_path(option, data)
    if not (option.amount or option.text):
        return [Selection(option)] if option.raw_value in values else []
    candidates = _list_possible_selections(option, values)
    return [selection for selection in candidates if normalize_raw_value(selection.value) in values]


def _iter_strings(data: Any) -> Iterator[str]:
    if isinstance(data, dict | list):
        for item in data.values() if isinstance(data, dict) else data:
            yield from _iter_strings(item)
    elif isinstance(data, str):
        yield data
