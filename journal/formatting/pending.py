"""Formatting of the inputs that the current turn needs."""

from collections.abc import Iterator

from engine.kernel.text import join_with_conjunction
from journal import api
from journal.formatting.messages import Message


def format_pending_inputs(pending: api.PendingInputs) -> Iterator[Message]:
    """Yield messages that summarize `pending`: the turn's state, its deadline, and either the players' order status or
    each pending question, with a warning about unused answers.
    """
    deadline_text = f"Deadline: {pending.deadline}." if pending.deadline else ""
    if pending.state != "waiting":
        yield Message("info", f"{pending.summary}. {deadline_text}".rstrip())
        if pending.orders_in:
            yield Message("detail", f"Orders are in from {pending.format_player_names(pending.orders_in)}.")
        if pending.orders_owed:
            yield Message("detail", f"Orders have yet to come from {pending.format_player_names(pending.orders_owed)}.")
        return
    yield Message("info", f"{pending.summary} for:" if pending.questions else f"{pending.title} is locked.")
    for question in pending.questions:
        yield Message("detail", f"{question.key}: {_format_question(question, pending)}.")
    if deadline_text:
        yield Message("info", deadline_text)
    if pending.unasked:
        unused_keys = join_with_conjunction(pending.unasked)
        yield Message("warning", f"Nothing has asked yet for these answers in results.yaml: {unused_keys}.")


def _format_question(question: api.PendingQuestion, pending: api.PendingInputs) -> str:
    if question.is_in:
        return "is in, and stays secret until all the others are in"
    if question.kind != "decision":
        return question.text
    options = f" ({join_with_conjunction(question.options, 'or')})" if question.options else ""
    respondent = pending.format_player_names([question.player]) if question.player else "the umpire"
    return f"{question.text}, from {respondent}{options}"
