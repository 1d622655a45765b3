"""Formatting of the reports of `preview_amendment`, `amend` and `make_up`."""

from collections.abc import Iterator

from engine.kernel.text import format_count, join_with_conjunction
from journal import api
from journal.formatting.answers import format_entered_answers
from journal.formatting.messages import Hint, Message
from journal.formatting.seals import format_published_seeds, format_reseal_result

_NOTHING_TO_AMEND = Message("info", "Nothing to amend: every closed turn is as it was closed.")
_MAX_DIFFERENCE_LINES = 12


def format_amendment_preview(report: api.AmendmentPreview) -> Iterator[Message]:
    if not report.effects:
        yield _NOTHING_TO_AMEND
        return
    first_placeholder_effect = next((effect for effect in report.effects if effect.supposing), None)
    for effect in report.effects:
        if effect is first_placeholder_effect:
            assumptions = "average dice, default decisions, and that whatever breaks is taken out"
            yield Message("info", f"From here on, this supposes {assumptions}.")
        yield Message("info", f"Turn {effect.turn} {'changes' if effect.changes else 'is affected'}.")
        yield from (Message("detail", line) for line in _format_turn_effect(effect))
    if report.lacks_detail:
        yield Message("info", "Git has no version that gives the outcome as it was closed, so there is no more detail.")
    if report.make_up:
        ruling = api.format_inline_yaml(report.make_up)
        yield Message("info", "You can leave the past as it was played instead.", Hint.MAKE_UP)
        yield Message("info", f"That writes this ruling in the present turn: {ruling}")


def format_amendment_steps(report: api.AmendResult) -> Iterator[Message]:
    for step in report.steps:
        yield from (Message("warning", f"Cancelled: {problem}") for problem in step.struck)
        if keys := join_with_conjunction(step.withdrawn):
            yield Message("info", f"Commented out in {step.file}, as no longer asked for: {keys}.")
        yield from format_entered_answers(step.file, step.entered, step.still_commented)
        if step.reopened:
            yield Message("info", f"Turn {step.turn} has no results.yaml, so it is open again.")
        yield from format_reseal_result(step.seals, report.owed)


def format_amendment_outcome(report: api.AmendResult) -> Iterator[Message]:
    """Yield messages for the published seeds and the amended turns in the `report` of a finished amendment, if there
    are any. Unless its outcome is `amended`, yield one saying that there was nothing to amend.
    """
    if report.turns:
        yield from format_published_seeds(report.seeds)
        yield Message("info", f"Amended: turn{'s' if report.turns[1:] else ''} {join_with_conjunction(report.turns)}.")
    if report.outcome != "amended":
        yield _NOTHING_TO_AMEND


def format_compensation_result(report: api.CompensationResult) -> Iterator[Message]:
    files, ruling = join_with_conjunction(report.restored), api.format_inline_yaml(report.ruling)
    yield Message("info", f"Put back as it was played: {files}. Your edited copies are in {report.copies}.")
    yield Message("info", f"Wrote this ruling in {report.entered.file}, where you can change it: {ruling}")


def _format_turn_effect(effect: api.TurnEffect) -> Iterator[str]:
    yield from effect.differences[:_MAX_DIFFERENCE_LINES]
    if omitted_differences := effect.differences[_MAX_DIFFERENCE_LINES:]:
        yield f"and {format_count(len(omitted_differences), 'more change')}"
    if effect.results_gone:
        yield "Its results.yaml is gone."
    yield from (f"No longer asked for: {key}." for key in effect.dropped)
    yield from (f"Newly asked: {key}." + (f" {text}." if text else "") for key, text in effect.new.items())
    yield from (f"Breaks: {problem}" for problem in effect.breaks)
