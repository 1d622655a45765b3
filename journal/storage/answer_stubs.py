"""Answer stubs: commented-out lines in results.yaml that show the umpire where an answer goes and which values are
legal.
"""

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from engine.kernel.battles import Battle, BattleSheet, Force
from engine.kernel.documents import Document
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Menu, Option, Selection, build_answer
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, Die, Lot, Question
from engine.kernel.text import capitalize_first_letter, join_with_conjunction, replace_control_characters
from journal.storage.yaml.emitter import MAX_LINE_WIDTH, format_inline_yaml

_STUB_PREFIX = "Waiting for"
_MAX_LISTED_OPTIONS = 40


def get_section_name(question: Question) -> str:
    """Return the top-level key of results.yaml that contains the answer to `question`."""
    return {"decision": "decisions", "battle": "battles"}.get(question.kind, "dice")


def build_blank_entry(question: Question) -> dict[str, Any]:
    """Return the empty entry for `question` that the umpire uncomments and fills in."""
    if not isinstance(question, Battle):
        return {question.key: None}
    result_entry = {"result": next(iter(question.grades))} if question.grades else {}
    side_entries = {role: {"side": None, **question.blank} for role in ("winner", "loser")}
    other_entries = [{"side": None, **question.blank} for _ in question.sheet.forces[2:]]
    return question.report_header | result_entry | side_entries | ({"others": other_entries} if other_entries else {})


def build_comment_lines(question: Question, names: NameRegistry) -> list[str]:
    """Return the comment lines above the stub for `question`, with display names from `names`.

    The file is public, so a private question's text and options are omitted.
    """
    owner_suffix = f", from {format_respondent(question, names)}" if isinstance(question, Decision) else ""
    paragraphs = ["It is private: `fasti next` prints it."] if question.private else describe_question(question, names)
    if question.secret and isinstance(question, Decision):
        paragraphs = [*paragraphs, "The answer is secret: enter it only when the others of its round are in."]
    lines = [
        line
        for paragraph in paragraphs
        for line in wrap(paragraph, MAX_LINE_WIDTH - 8, subsequent_indent="  ", break_on_hyphens=False)
    ]
    comment_lines = [f"{_STUB_PREFIX} {question.key}{owner_suffix}.", *(f"  {line}" for line in lines)]
    return [replace_control_characters(line) for line in comment_lines]


def find_stub_keys(text: str) -> list[str]:
    """Return the question keys of the stubs in `text`."""
    return re.findall(rf"(?m)^ *## {_STUB_PREFIX} (\S+?)(?:, from .*|\.)$", text)


def compile_stub_pattern(key: str) -> re.Pattern[str]:
    """Return a pattern that matches the comment lines of the stub for `key`, and its entry if that is still blank."""
    escaped_key = re.escape(key)
    side_pattern = r"\{side: (,.*)?\}"
    block_battle_pattern = (
        rf" *# - at: .*\n( *#   (rematch|result): .*\n)* *#   winner: {side_pattern}\n *#   loser: {side_pattern}"
    )
    flow_battle_pattern = r" *# \{at: .*winner: \{side: [,}].*"
    entry_pattern = rf"(( *# {escaped_key}: ?,?|{block_battle_pattern}|{flow_battle_pattern})\n)?"
    return re.compile(rf"^ *## {_STUB_PREFIX} {escaped_key}(, from .*|\.)\n( *##   .*\n)*{entry_pattern}", re.MULTILINE)


def format_respondent(decision: Decision[Any], names: NameRegistry) -> str:
    """Return the display name in `names` of the player who must answer `decision`, or `the umpire`."""
    return names.get_display_name(decision.player) if decision.player else "the umpire"


def describe_question(question: Question, names: NameRegistry) -> list[str]:
    """Return the text of `question`, followed by lines that describe its legal answers with the names in `names`."""
    return [f"{capitalize_first_letter(question.text)}.", *_describe_legal_answers(question, names)]


def format_force_summary(force: Force, sheet: BattleSheet) -> str:
    """Return a summary of `force` in the battle `sheet`, such as `strength 6, elements 18, breaks at 6; defends`."""
    facts = {"strength": force.strength, **force.facts}
    if facts.get("elements") == force.strength:
        del facts["strength"]
    summary = ", ".join(f"{fact.replace('_', ' ')} {format_inline_yaml(value)}" for fact, value in facts.items())
    return f"{summary}; defends" if force.side == sheet.defender else summary


def format_option_label(option: Option) -> str:
    """Return the label of `option`, with its amount placeholder replaced by the range of legal amounts."""
    min_amount, max_amount = option.amount or (0, 0)
    return option.label.replace(
        AMOUNT_PLACEHOLDER, f"{min_amount} to {max_amount}" if min_amount < max_amount else str(max_amount)
    )


def _describe_legal_answers(question: Question, names: NameRegistry) -> Iterator[str]:
    match question:
        case Die(count=1, faces=faces):
            yield f"Roll one die: 1 to {faces}."
        case Die(count=die_count, faces=faces):
            yield f"Roll {die_count} dice, and write their total: {die_count} to {die_count * faces}."
        case Lot(candidates=candidates):
            yield f"Draw lots, and list these in the order drawn: {format_inline_yaml(list(candidates))}"
        case Battle(sheet=sheet):
            yield from (f"side: {force.side}  ({format_force_summary(force, sheet)})" for force in sheet.forces)
            if question.grades:
                yield f"The result is {join_with_conjunction(question.grades, 'or')}."
        case Decision():
            yield from _describe_options(question)
            yield f"With `--defaults`: {format_inline_yaml(question.default)}"


def _describe_options(decision: Decision[Any]) -> Iterator[str]:
    menu = decision.menu()
    partial_options = [option for option in menu.options if option.path or option.listed]
    if len(menu.options) <= _MAX_LISTED_OPTIONS:
        yield from (_format_option_line(option) for option in menu.options if option not in partial_options)
        if partial_options:
            yield "An answer can be put together from these:"
        yield from map(_format_option_line, partial_options)
    else:
        yield f"The names that it may use are {join_with_conjunction(decision.names)}."
        if example := _build_example_answer(decision, menu):
            yield f"For example: {format_inline_yaml(example)}"
    if partial_options:
        yield from [constraint.message for constraint in menu.caps.values() if not constraint.advice][:1]


def _format_option_line(option: Option) -> str:
    answer = build_answer([Selection(option, option.amount[1] if option.amount else 0)])
    return f"{format_inline_yaml(answer)}  ({format_option_label(option)})"


def _build_example_answer(decision: Decision[Any], menu: Menu) -> Any:
    """Return a legal answer to `decision` built from the first compatible options of `menu`, or None."""
    selections: list[Selection] = []
    for option in sorted(menu.options, key=lambda option: not option.path and not option.listed):
        selection = Selection(option, option.amount[0] if option.amount else 0)
        if not option.path and not option.listed:
            selections = [selection]
        elif _is_compatible_selection(selection, selections, menu):
            selections.append(selection)
        else:
            continue
        try:
            decision.parse_answer(Document.from_data("", build_answer(selections)).data)
        except IllegalAnswerError:
            continue
        return build_answer(selections)
    return None


def _is_compatible_selection(selection: Selection, selections: list[Selection], menu: Menu) -> bool:
    has_conflict = not selection.option.listed and any(
        other_selection.option.path == selection.option.path for other_selection in selections
    )
    return not has_conflict and all(
        constraint.advice or constraint.least is not None
        for constraint in menu.find_violated_constraints([*selections, selection])
    )


def format_battle_sheet(battle: Battle[Any], names: NameRegistry) -> Iterator[str]:
    """Yield indented text lines with the facts and the forces of `battle`, with display names from `names`."""
    for fact, value in battle.sheet.facts.items():
        yield f"  {fact.replace('_', ' ').capitalize()}: {format_inline_yaml(value)}"
    for force in battle.sheet.forces:
        side_name = capitalize_first_letter(names.get_display_name(force.side))
        yield f"  {side_name} ({format_force_summary(force, battle.sheet)})"
        yield from (f"    {line}" for line in (force.army, *force.troops) if line)
