"""Formatting of questions, menus and the chronicle as plain text, for interactive play."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

from engine.kernel.menus import Menu, Option
from engine.kernel.name_registry import NameRegistry
from engine.kernel.questions import Decision, Question
from engine.kernel.replay import Replay
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import TurnResult
from journal import api


def format_question_heading(question: Question, turn: TurnResult[Any, Any]) -> str:
    """Return the text of `question` as a heading, with the name of the respondent if it is a decision and `turn` has
    several players.
    """
    heading = capitalize_first_letter(question.text)
    if isinstance(question, Decision) and len(turn.after.players) > 1:
        return f"{heading} ({api.format_respondent(question, turn.after.names)} decides):"
    return f"{heading}:"


def format_roll_instructions(question: Question, names: NameRegistry) -> Sequence[str]:
    """Return the lines that say how to roll the die or draw the lot `question`, with display names from `names`."""
    return api.describe_question(question, names)[1:]


def format_menu(menu: Menu) -> Iterator[str]:
    """Yield the text lines of the non-empty sections of `menu`, with the options numbered from 1 across all
    sections.
    """
    numbers = count(1)
    for section in (section for section in menu.sections if section.options):
        if len(menu.sections) > 1:
            yield f" {section.title}"
        if section.note:
            yield f" {section.note}"
        for option in section.options:
            warning_suffix = f" ({option.warning.rstrip('.')})" if option.warning else ""
            yield f"  {next(numbers)}. {api.format_option_label(option)}{warning_suffix}"


def format_default_answer(answer: Any, options: Sequence[Option]) -> str:
    """Return the label of the item of `options` whose value is the whole of `answer`, or else `answer` as YAML, or
    `nothing` if it is an empty mapping.
    """
    labels = (api.format_option_label(option) for option in options if not option.path and option.value == answer)
    return next(labels, api.format_inline_yaml(answer) if answer != {} else "nothing")


def format_chronicle_paragraphs(replay: Replay[Any, Any], turn: TurnResult[Any, Any]) -> list[str]:
    """Return the paragraphs of the chronicle of `turn` in `replay`. They include a player's secrets only in a solo
    campaign, or if `replay` is that player's projection.
    """
    players = replay.position.players
    recipient = players[0] if len(players) == 1 else replay.viewer
    return api.render_chronicle_text(replay, turn, recipient).text.split("\n\n")
