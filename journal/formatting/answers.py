"""Formatting of the answers that an operation entered."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.name_registry import NameRegistry
from engine.kernel.order_validation import format_raw_answer
from engine.kernel.text import format_count
from journal import api
from journal.formatting.messages import Message

_SOURCE_LABELS = {
    "default": "by default",
    "diced": "by the dice",
    "caretaker": "by the stand-in bot",
    "mail": "by mail",
}
_AUTOMATIC_SOURCES = ("default", "diced", "caretaker")


def format_entered_answers(
    file: str | None, entries: Sequence[api.EnteredAnswer], commented_keys: Sequence[str]
) -> Iterator[Message]:
    """Yield a heading that names `file` and a detail message for each of `entries`, if there are any, and then a
    warning for each of `commented_keys`.
    """
    if entries:
        yield Message("info", f"Entered in {file}:")
    for entry in entries:
        yield Message("detail", f"{entry.key}: {_format_entry(entry)}")
    for key in commented_keys:
        yield Message("warning", f"The answer to {key} is still a comment: take the # from the start of its line.")


def summarize_entered_answers(entries: Sequence[api.EnteredAnswer], names: NameRegistry) -> Iterator[Message]:
    """Yield messages with the number of dice rolled and of secret automatic answers in `entries`, and one for each
    public automatic answer, with display names from `names`.
    """
    if roll_count := sum(entry.source in ("machine", "seed") for entry in entries):
        yield Message("info", f"Rolled {format_count(roll_count, 'die', 'dice')}.")
    automatic_entries = [entry for entry in entries if entry.source in _AUTOMATIC_SOURCES]
    if secret_count := sum(entry.text is None for entry in automatic_entries):
        yield Message("info", f"Gave {format_count(secret_count, 'secret answer')}.")
    for entry in (entry for entry in automatic_entries if entry.text):
        answer_text = _format_value(entry, names) or "nothing"
        yield Message("info", f"{entry.text}, {_SOURCE_LABELS[entry.source or '']}: {answer_text}.")


def _format_entry(entry: api.EnteredAnswer) -> str:
    if entry.source == "restored":
        return "as it was rolled before."
    source_suffix = f" ({_SOURCE_LABELS[entry.source]})" if entry.source in _SOURCE_LABELS else ""
    if entry.text is None:
        return f"in secret{source_suffix}."
    return f"{_format_value(entry)}{source_suffix}. {entry.text}."


def _format_value(entry: api.EnteredAnswer, names: NameRegistry | None = None) -> str:
    answer: Any = entry.answer
    if entry.kind == "battle":
        is_draw = answer.get("result") == "draw"
        return "a draw" if is_draw else f"{format_raw_answer(answer['winner']['side'], names)} wins"
    return ", ".join(format_raw_answer(item, names) for item in (answer if isinstance(answer, list) else [answer]))
