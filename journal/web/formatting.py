"""Formatting of reports for the desk, and its Jinja filters."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from flask import request
from markupsafe import Markup, escape

from engine.kernel.answer_formatting import format_answer
from engine.kernel.menus import Selection
from engine.kernel.order_validation import format_key, format_raw_answer
from engine.kernel.questions import Decision
from engine.kernel.text import capitalize_first_letter, format_count, join_with_conjunction
from engine.kernel.turn_execution import TurnResult
from journal import api
from journal.formatting.messages import Message
from journal.web.context import get_renderer, get_unvalidated_campaign

_MAX_QUICK_ANSWERS = 6


def list_message_texts(messages: Iterable[Message]) -> list[str]:
    """Return the lines that a notice shows for `messages`."""
    return [message.text for message in messages]


def format_decision(question: Decision[Any], answer: Any) -> str:
    """Return `answer` as text, using the labels of the menu of `question` where possible."""
    return format_answer(question, answer, get_unvalidated_campaign().replay.position.names)


def list_quick_answers(question: Decision[Any]) -> list[tuple[str, str]]:
    """Return the label and the `sheet` field of each option that answers `question` on its own.

    The result is empty if `question` is private, or if there are over `_MAX_QUICK_ANSWERS` or one has a warning.
    """
    options = [
        option
        for option in (() if question.private else question.menu().options)
        if not (option.path or option.listed or option.amount or option.text)
    ]
    if len(options) > _MAX_QUICK_ANSWERS or any(option.warning for option in options):
        return []
    return [
        (option.label, json.dumps({"decisions": {question.key: Selection(option).value}}, ensure_ascii=False))
        for option in options
    ]


def render_chronicle(turn: TurnResult[Any, Any]) -> Any:
    """Return the chronicle of the public events of `turn`. Its lines must be passed through the `linked` filter."""
    return get_renderer().render_chronicle(turn)


def diff_turns(old_turn: TurnResult[Any, Any], new_turn: TurnResult[Any, Any]) -> list[tuple[bool, Markup]]:
    """Return the chronicle and standings lines that differ between `old_turn` and `new_turn`, each paired with True if
    it is added or False if it is removed.
    """
    diff_lines: list[tuple[bool, Markup]] = []
    for iter_lines in (_iter_chronicle_lines, _iter_standings_lines):
        old_lines, new_lines = list(iter_lines(old_turn)), list(iter_lines(new_turn))
        for opcode, old_start, old_end, new_start, new_end in SequenceMatcher(
            None, old_lines, new_lines, autojunk=False
        ).get_opcodes():
            if opcode != "equal":
                diff_lines += [
                    *((False, line) for line in old_lines[old_start:old_end]),
                    *((True, line) for line in new_lines[new_start:new_end]),
                ]
    return diff_lines


def _iter_chronicle_lines(turn: TurnResult[Any, Any]) -> Iterator[Markup]:
    yield from (line.html for section in render_chronicle(turn).sections for line in section.lines)


def _iter_standings_lines(turn: TurnResult[Any, Any]) -> Iterator[Markup]:
    for standing in sorted(
        get_unvalidated_campaign().replay.rules.standings(turn.after), key=lambda standing: standing.player
    ):
        yield escape(f"{turn.after.names.get_display_name(standing.player, 'player')}: {standing.summary}.")


def _rewrite_preview_links(html: str) -> Markup:
    """Return `html` with the journal's links pointing to the preview. It is escaped unless it is `Markup`."""
    return api.resolve_site_links(html, f"{request.script_root}/journal/")


def _format_turn_title(turn: TurnResult[Any, Any]) -> str:
    return str(turn.before.format_turn_title(turn.number, " · {}"))


def _format_ruling_effects(ruling: Mapping[str, Any]) -> str:
    """Return the effects of `ruling` as text, such as `prestige: Ann 3; troops: Bob Baetica -2`."""
    effects = {key: value for key, value in ruling.items() if key not in ("why", "aside")}
    return "; ".join(f"{format_key(key)}: {_format_with_display_names(value)}" for key, value in effects.items())


def _format_with_display_names(data: Any) -> str:
    return format_raw_answer(data, get_unvalidated_campaign().replay.position.names)


def _render_inline_code(text: str) -> Markup:
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _split_by_passages(text: str, passages: Sequence[Any]) -> Iterator[tuple[str, str]]:
    """Yield consecutive segments of `text`, each with the `why` of its item in `passages`, or an empty string if it has
    none.

    Empty and overlapping passages are skipped.
    """
    offset = 0
    for passage in sorted(passages, key=lambda passage: passage.start):
        if offset <= passage.start < passage.end:
            yield from ((text[offset : passage.start], ""), (text[passage.start : passage.end], passage.why))
            offset = passage.end
    yield text[offset:], ""


FILTERS = {
    "counted": format_count,
    "listing": join_with_conjunction,
    "sentence": capitalize_first_letter,
    "readable": format_key,
    "in_words": format_raw_answer,
    "with_code": _render_inline_code,
    "linked": _rewrite_preview_links,
    "decision": format_decision,
    "quick_answers": list_quick_answers,
    "effect_of": _format_ruling_effects,
    "with_names": _format_with_display_names,
    "dated": _format_turn_title,
    "marked": _split_by_passages,
}
