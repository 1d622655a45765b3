"""Conversion of a message's extracted content into a legal order sheet or legal answers. Ambiguity is an error."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.kernel.answer_formatting import format_advance_answer, format_answer
from engine.kernel.battles import Battle
from engine.kernel.documents import Document
from engine.kernel.menus import Menu, Selection, build_answer
from engine.kernel.open_rounds import OpenRound
from engine.kernel.order_validation import describe_orders, list_order_warnings, validate_orders
from engine.kernel.problems import Problem
from engine.kernel.questions import Decision
from engine.kernel.text import capitalize_first_letter, format_suggestion, join_with_conjunction, quote_value, slugify
from journal.inbox.slots import get_pending_decisions, is_pending_for
from journal.mail.incoming.extractor import ExtractedContent, ParsedSentence
from journal.mail.mime.source_line import SourceLine
from journal.mail.parser.grammar import Interpretation
from journal.mail.parser.player_parser import AnyReplay, get_answered_decisions, validate_answer
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.emitter import format_inline_yaml, format_yaml

type SelectedInterpretations = list[tuple[SourceLine, Interpretation]]


@dataclass
class ParsedSubmission:
    order_sheet: str | None = None
    """The player's orders as YAML, if they are legal. Lines that could not be parsed are omitted."""
    answers: dict[str, Any] = field(default_factory=dict)
    """The player's legal answers, by decision key."""
    repeated_keys: list[str] = field(default_factory=list)
    """The keys of the decisions that already had the answer given."""
    descriptions: list[str] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)


def get_yaml_keys(replay: AnyReplay) -> set[str]:
    fields = replay.rules.orders_form.model_fields
    return {slugify(field_info.alias or name) for name, field_info in fields.items()} | set(replay.waiting)


def interpret_orders(replay: AnyReplay, player: str, content: ExtractedContent) -> ParsedSubmission:
    result = ParsedSubmission(problems=list(content.parse_problems))
    selections: SelectedInterpretations = []
    for parsed_sentence in content.sentences:
        orders = [
            interpretation for interpretation in parsed_sentence.interpretations if interpretation.question is None
        ]
        if len(orders) == 1:
            selections += [(parsed_sentence.line, orders[0])] if orders[0].path else []
        else:
            reason = (
                "can mean more than one order. Use the ids" if orders else "answers a question that is not asked yet"
            )
            result.problems.append(
                parsed_sentence.line.create_problem(f"{quote_value(parsed_sentence.line.text)} {reason}.")
            )
    selections = list(_remove_conflicts(selections, result.problems))
    if not (content.yaml_lines or selections) and result.problems:
        return result
    text = "".join(f"{line.text}\n" for line in content.yaml_lines).strip("\n")
    text = f"{text}\n" * bool(text) + format_yaml(_build_answer_from_selections(selections))
    yaml_data = parse_document("\n".join(line.text for line in content.yaml_lines).encode(), "").data
    if duplicate_lines := [
        line
        for line, interpretation in selections
        if isinstance(yaml_data, dict) and slugify(interpretation.path[0]) in yaml_data
    ]:
        result.problems.append(
            duplicate_lines[0].create_problem("This kind of order is given both as YAML and in words. Use one way.")
        )
        return result
    validation_result = validate_orders(replay.rules, replay.position, player, parse_document(text.encode(), ""))
    lines = _trim_blank_lines(content.yaml_lines)
    result.problems += [_relocate_problem(problem, lines, selections) for problem in validation_result.problems]
    if not validation_result.problems:
        result.order_sheet = text or "# No orders: everything holds.\n"
        result.descriptions = _describe_orders(replay, player, validation_result.orders)
        order_warnings = list_order_warnings(replay.rules, replay.position, player, validation_result)
        result.warnings = [_relocate_problem(warning, lines, selections) for warning in order_warnings]
    return result


def _describe_orders(replay: AnyReplay, player: str, orders: Any) -> list[str]:
    """Return a description of each of the `orders` of `player` in `replay`. An advance answer uses the order form's
    labels, if it has any.
    """
    lines = describe_orders(replay.rules, replay.position, player, orders)
    for key, answer in orders.decisions.items():
        if labels := format_advance_answer(replay.rules.menu(replay.position, player), key, answer):
            lines = [f"{'; '.join(labels)}." if line.startswith(f"If asked {key}:") else line for line in lines]
    return lines


def interpret_decisions(replay: AnyReplay, player: str, content: ExtractedContent) -> ParsedSubmission:
    pending_decisions, result = (
        get_pending_decisions(replay, player),
        ParsedSubmission(problems=list(content.parse_problems)),
    )
    selections: SelectedInterpretations = []
    if result.problems:
        last_problem = result.problems.pop()
        result.problems.append(
            replace(last_problem, message=f"{last_problem.message} {format_pending_inputs(replay, player)}")
        )
    for parsed_sentence in content.sentences:
        interpretations = _select_best_interpretations(parsed_sentence, pending_decisions)
        repeated_keys = [
            key
            for candidate in parsed_sentence.interpretations
            if (key := _find_repeated_decision(replay, player, candidate.question, candidate.value))
        ]
        if repeated_keys and not any(
            candidate.path or not validate_answer(pending_decisions[candidate.question or ""], candidate.value)
            for candidate in interpretations
        ):
            result.repeated_keys += repeated_keys[:1]
        elif len(interpretations) == 1:
            selections.append((parsed_sentence.line, interpretations[0]))
        else:
            result.problems.append(_create_unmatched_problem(replay, player, parsed_sentence, interpretations))
    selections = list(_remove_conflicts(selections, result.problems))
    provided_answers = list(_iter_yaml_answers(replay, player, content.yaml_lines, result))
    for key, decision in pending_decisions.items():
        if key_selections := [
            (line, interpretation) for line, interpretation in selections if interpretation.question == key
        ]:
            line, answer = key_selections[0][0], _build_answer_from_selections(key_selections)
            if validate_answer(decision, answer) and (
                omissions := _list_unmet_constraint_messages(decision.menu(), key_selections)
            ):
                result.problems.append(
                    line.create_problem(f"This is not complete. {' '.join(omissions)}", decision.rule)
                )
            else:
                provided_answers.append((line, key, answer))
    for line, key, answer in provided_answers:
        if sum(key == other_key for _, other_key, _ in provided_answers) > 1:
            result.problems.append(line.create_problem(f"{key} is answered twice in this mail. Keep one answer."))
        elif error := validate_answer(pending_decisions[key], answer):
            result.problems.append(line.create_problem(capitalize_first_letter(error), pending_decisions[key].rule))
        else:
            result.answers[key] = answer
            description = format_answer(pending_decisions[key], answer, replay.position.names)
            result.descriptions.append(f"{capitalize_first_letter(pending_decisions[key].text)}: {description}.")
    return result


def _list_unmet_constraint_messages(menu: Menu, selections: SelectedInterpretations) -> list[str]:
    """Return the message of each constraint of `menu` that has a minimum and is unused by `selections`."""
    paths = {interpretation.path for _, interpretation in selections}
    used_names = {name for option in menu.options if option.path in paths for name in (*option.uses, *option.uses_each)}
    return [constraint.message for name, constraint in menu.caps.items() if constraint.least and name not in used_names]


def _build_answer_from_selections(selections: SelectedInterpretations) -> Any:
    return build_answer(Selection(interpretation.option) for _, interpretation in selections)


def _remove_conflicts(
    selections: SelectedInterpretations, problems: list[Problem]
) -> Iterator[tuple[SourceLine, Interpretation]]:
    """Yield `selections` without duplicates. If two set the same key path, drop both and append to `problems`."""
    for index, (line, interpretation) in enumerate(selections):
        is_listed_name = interpretation.listed and isinstance(interpretation.value, str)
        if is_listed_name and any(interpretation == earlier for _, earlier in selections[:index]):
            continue
        overlaps = [
            (other_index, other_interpretation)
            for other_index, (_, other_interpretation) in enumerate(selections)
            if other_index != index and _have_overlapping_paths(interpretation, other_interpretation)
        ]
        if conflict_indexes := [
            other_index
            for other_index, other_interpretation in overlaps
            if not other_interpretation.is_equivalent_to(interpretation)
        ]:
            if conflict_indexes[0] < index:
                other_text = quote_value(selections[conflict_indexes[0]][0].text)
                problems.append(line.create_problem(f"{quote_value(line.text)} cannot go with {other_text}. Keep one."))
        elif not overlaps or index < overlaps[0][0]:
            yield line, interpretation


def _have_overlapping_paths(first_interpretation: Interpretation, second_interpretation: Interpretation) -> bool:
    if first_interpretation.question != second_interpretation.question or (
        first_interpretation.listed
        and second_interpretation.listed
        and first_interpretation.path == second_interpretation.path
    ):
        return False
    return all(
        first_key == second_key
        for first_key, second_key in zip(first_interpretation.path, second_interpretation.path, strict=False)
    )


def _trim_blank_lines(lines: Sequence[SourceLine]) -> Sequence[SourceLine]:
    """Return `lines` without leading and trailing blank lines, so that they align with the generated order sheet."""
    non_empty_indexes = [index for index, line in enumerate(lines) if line.text]
    return lines[non_empty_indexes[0] : non_empty_indexes[-1] + 1] if non_empty_indexes else []


def _relocate_problem(
    problem: Problem, yaml_lines: Sequence[SourceLine], selections: SelectedInterpretations
) -> Problem:
    """Return `problem` with its location mapped from the generated order sheet to the message.

    `yaml_lines` are the message's YAML lines, and `selections` pairs its other lines with their interpretations.
    """
    if yaml_lines and (problem.line <= len(yaml_lines) or not selections):
        line = yaml_lines[min(problem.line, len(yaml_lines)) - 1]
        return replace(problem, file=line.file, line=line.number)
    related_selections = [
        (line, interpretation)
        for line, interpretation in selections
        if problem.path[: len(interpretation.path)] == tuple(map(slugify, interpretation.path))
    ]
    related_selections = (
        related_selections
        or [
            (line, interpretation)
            for line, interpretation in selections
            if problem.path[:1] == (slugify(interpretation.path[0]),)
        ]
        or selections
    )
    index = next(iter(problem.path[len(related_selections[0][1].path) :]), 0) if related_selections else 0
    line = (
        related_selections[index if isinstance(index, int) and index < len(related_selections) else 0][0]
        if related_selections
        else SourceLine("", 1, "")
    )
    return replace(problem, file=line.file, line=line.number, column=1)


def _select_best_interpretations(
    parsed_sentence: ParsedSentence, pending_decisions: Mapping[str, Decision[Any]]
) -> list[Interpretation]:
    """Return the legal interpretations of `parsed_sentence`, or else the first that answers one of `pending_decisions`.

    For example, with two retreats pending, `Retreat to Gades` applies to the one that can reach Gades.
    """
    interpretations = [
        interpretation
        for interpretation in parsed_sentence.interpretations
        if interpretation.question in pending_decisions
    ]
    legal_interpretations = [
        candidate
        for candidate in interpretations
        if candidate.path or not validate_answer(pending_decisions[candidate.question or ""], candidate.value)
    ]
    return legal_interpretations or interpretations[:1]


def _create_unmatched_problem(
    replay: AnyReplay, player: str, parsed_sentence: ParsedSentence, interpretations: Sequence[Interpretation]
) -> Problem:
    text = quote_value(parsed_sentence.line.text)
    if interpretations:
        keys = join_with_conjunction(dict.fromkeys(candidate.question for candidate in interpretations), "or")
        example = (
            f"{interpretations[0].question}: {format_inline_yaml(build_answer([Selection(interpretations[0].option)]))}"
        )
        return parsed_sentence.line.create_problem(f"{text} could answer {keys}. Say which, as in `{example}`.")
    if all(interpretation.question is None for interpretation in parsed_sentence.interpretations):
        return parsed_sentence.line.create_problem(
            f"{text} is an order, and {_format_locked_notice(replay)} {format_pending_inputs(replay, player)}",
            "turn-order",
        )
    return parsed_sentence.line.create_problem(
        f"{text} answers nothing that is being asked. {format_pending_inputs(replay, player)}"
    )


def _format_locked_notice(replay: AnyReplay) -> str:
    return f"turn {len(replay.complete_turns) + 1} is already locked."


def format_pending_inputs(replay: AnyReplay, player: str) -> str:
    pending_inputs = [
        f"the result of your battle ({key})"
        if isinstance(question, Battle)
        else "the result of any game that you play"
        if isinstance(question, OpenRound)
        else f"your decision on “{capitalize_first_letter(question.text)}”"
        for key, question in replay.waiting.items()
        if is_pending_for(question, player)
    ]
    return f"The turn is waiting for {join_with_conjunction(pending_inputs) or 'nothing from you'}."


def _find_repeated_decision(replay: AnyReplay, player: str, key_prefix: str | None, answer: Any) -> str | None:
    """Return the key of the decision that `player` has already answered with `answer` in `replay`, or None.
    `key_prefix` is that key or a `/`-delimited prefix of it.
    """
    for key, (decision, recorded_answer) in get_answered_decisions(replay, player).items():
        if f"{key}/".startswith(f"{key_prefix}/") and not validate_answer(decision, answer):
            new_value, recorded_value = (
                decision.parse_answer(Document.from_data("", raw_answer).data)
                for raw_answer in (answer, recorded_answer)
            )
            if new_value == recorded_value:
                return key
    return None


def merge_order_sheets(replay: AnyReplay, player: str, earlier_sheet: str, later_sheet: str) -> ParsedSubmission:
    """Return the orders of `player` that result from merging `later_sheet` into `earlier_sheet`, with their
    descriptions.

    Lists and free text are concatenated; other values are replaced. The result is empty if the merged orders are
    invalid in the current position of `replay`.
    """
    earlier_data, later_data = (
        parse_document(sheet_text.encode(), "").data or {} for sheet_text in (earlier_sheet, later_sheet)
    )
    free_text_keys = {
        slugify(option.path[0])
        for option in replay.rules.menu(replay.position, player).options
        if option.text and not option.listed
    }
    joined_texts = {
        key: f"{earlier_data[key]}\n\n{later_data[key]}"
        for key in free_text_keys
        if key in earlier_data and key in later_data
    }
    text = format_yaml(_restore_key_spelling(_merge_values(earlier_data, later_data) | joined_texts, replay))
    validation_result = validate_orders(replay.rules, replay.position, player, parse_document(text.encode(), ""))
    if validation_result.problems:
        return ParsedSubmission()
    return ParsedSubmission(text, descriptions=_describe_orders(replay, player, validation_result.orders))


def _restore_key_spelling(order_data: dict[str, Any], replay: AnyReplay) -> Any:
    """Return `order_data` with numeric strings converted to integers, and with the underscores that parsing converted
    to hyphens restored in the keys of the orders model of `replay`.
    """
    keys_by_slug = {
        slugify(key): key
        for key in re.findall(r'"(\w+_\w+)"', json.dumps(replay.rules.orders_form.model_json_schema()))
    }

    def restore_keys(value: Any) -> Any:
        if isinstance(value, dict):
            return {keys_by_slug.get(key, key): restore_keys(item) for key, item in value.items()}
        return [restore_keys(item) for item in value] if isinstance(value, list) else value

    return restore_keys(_restore_integers(order_data))


def _merge_values(earlier_value: Any, later_value: Any) -> Any:
    if isinstance(earlier_value, dict) and isinstance(later_value, dict):
        return earlier_value | {key: _merge_values(earlier_value.get(key), value) for key, value in later_value.items()}
    if isinstance(earlier_value, list) and isinstance(later_value, list):
        return [
            *(
                earlier_item
                for earlier_item in earlier_value
                if not any(_is_equal_ignoring_numbers(earlier_item, later_item) for later_item in later_value)
            ),
            *later_value,
        ]
    return later_value


def _is_equal_ignoring_numbers(first_order: Any, second_order: Any) -> bool:
    """Return whether `first_order` and `second_order` are equal, or are mappings that differ only in numeric values, so
    that one corrects the other.
    """
    if not (isinstance(first_order, dict) and isinstance(second_order, dict)):
        return bool(first_order == second_order)
    return first_order.keys() == second_order.keys() and all(
        first_order[key] == second_order[key] or str(first_order[key]).isdecimal() for key in first_order
    )


def _iter_yaml_answers(
    replay: AnyReplay, player: str, lines: Sequence[SourceLine], result: ParsedSubmission
) -> Iterator[tuple[SourceLine, str, Any]]:
    """Yield the line, key and value of each answer in the YAML `lines`, at the top level or under `decisions`.

    Only answers to the pending decisions of `player` in `replay` are yielded. Problems and repeated keys are appended
    to `result`.
    """
    pending_decisions, problems = get_pending_decisions(replay, player), result.problems
    document = parse_document("\n".join(line.text for line in lines).encode(), "")
    problems += [_relocate_problem(problem, lines, []) for problem in document.problems]
    data = document.data if isinstance(document.data, dict) else {"": document.data}
    nested_answers = decisions_value if isinstance(decisions_value := data.get("decisions"), dict) else {}
    entries = [((key,), value) for key, value in data.items() if key != "decisions" or not nested_answers]
    for key_path, value in [*entries, *((("decisions", key), value) for key, value in nested_answers.items())]:
        if value is None:
            continue
        key, line = key_path[-1], lines[document.create_problem(key_path, "", "", at_key=True).line - 1]
        if key in pending_decisions:
            yield line, key, _restore_integers(value)
        elif key in get_answered_decisions(replay, player):
            if _find_repeated_decision(replay, player, key, value):
                result.repeated_keys.append(key)
            else:
                problems.append(
                    line.create_problem(f"{key} is answered already, and only the umpire can change it.", "turn-order")
                )
        elif key != "decisions" and key in get_yaml_keys(replay) - set(replay.waiting):
            problems.append(
                line.create_problem(f"`{key}` is an order, and {_format_locked_notice(replay)}", "turn-order")
            )
        else:
            hint = format_suggestion(key, pending_decisions) or f" {format_pending_inputs(replay, player)}"
            problems.append(line.create_problem(f"{quote_value(key)} is not being asked of you.{hint}", "not-yours"))


def _restore_integers(value: Any) -> Any:
    """Return `value` with numeric strings converted to integers, so that they are not quoted in results.yaml."""
    if isinstance(value, dict):
        return {key: _restore_integers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_restore_integers(item) for item in value]
    return int(value) if isinstance(value, str) and re.fullmatch("0|[1-9][0-9]{0,5}", value) else value
