"""Error handlers, which show a message in the submitting form or an excerpt of the invalid file, and the repair
actions.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from flask import Blueprint, g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.utils import redirect

from engine.kernel.problems import Problem, Refused
from engine.rulesets.plugins import describe_plugin_failure
from journal import api
from journal.web.context import (
    ActionResult,
    compute_digest,
    get_campaign_directory,
    get_unvalidated_campaign,
    is_fetch_request,
    is_truth_covered,
    record_undoable_action,
    register_action,
)
from journal.web.truth_cover import is_error_withheld, render_withheld_page

blueprint = Blueprint("faults", __name__)

_CONTEXT_LINE_COUNT = 3
"""The number of lines shown before and after an invalid line."""


@dataclass(frozen=True)
class InvalidFile:
    name: str
    problems: Sequence[Problem]
    text: str | None

    @property
    def content_digest(self) -> str:
        return compute_digest(self.text)

    def get_excerpt(self, problem: Problem) -> list[tuple[int, str]]:
        lines = list(enumerate((self.text or "").split("\n"), 1))
        return lines[max(0, problem.line - 1 - _CONTEXT_LINE_COUNT) : problem.line + _CONTEXT_LINE_COUNT]


def has_campaign() -> bool:
    return api.is_campaign_directory(get_campaign_directory())


def list_invalid_files(problems: Sequence[Problem]) -> list[InvalidFile]:
    names = dict.fromkeys(problem.file for problem in problems)
    return [
        InvalidFile(
            name,
            [file_problem for file_problem in problems if file_problem.file == name],
            api.read_file(get_campaign_directory(), name),
        )
        for name in names
    ]


@blueprint.app_errorhandler(Refused)
def handle_validation_error(error: Refused) -> ResponseReturnValue:
    if is_error_withheld(error):
        return render_withheld_page("error")
    if request.method == "POST" or is_fetch_request() or is_truth_covered():
        has_invalid_ruling = request.blueprint != "rulings" and any(
            problem.rule == "ruling" for problem in error.problems
        )
        hint = (
            ["A ruling of this turn no longer fits. You can withdraw it under Rulings."] if has_invalid_ruling else []
        )
        return _render_error([*hint, *dict.fromkeys(map(_format_problem, error.problems))], 422)
    if not has_campaign():
        return redirect(url_for("founding.show_new_campaign"))
    has_history_error = any(problem.rule == "history" for problem in error.problems)
    files = list_invalid_files([problem for problem in error.problems if problem.rule != "history"])
    return render_template(
        "broken.html",
        files=files,
        edited=has_history_error and _build_amendment_context(error),
        mine=_get_current_turn_number(),
    )


def _format_problem(problem: Problem) -> str:
    """Return the message of `problem`, or a generic one if it is about a ruling in an open turn that already has
    orders, which the message could disclose.
    """
    if problem.rule == "ruling":
        turn = get_unvalidated_campaign().replay.current
        if turn and turn.state == "open" and turn.number == problem.turn and turn.record.senders:
            return (
                f"The ruling cannot be applied at the end of turn {turn.number}. The reason is not shown, because it "
                "could give away orders. Make the ruling after you lock the turn."
            )
    return problem.message


def _build_amendment_context(error: Refused) -> dict[str, object]:
    messages = [problem.message for problem in error.problems if problem.rule == "history"]
    try:
        return {"said": messages, "preview": api.preview_amendment(get_campaign_directory())}
    except api.Trouble as preview_error:
        return {"said": [str(preview_error)], "preview": None}


def _get_current_turn_number() -> int | None:
    try:
        turn = get_unvalidated_campaign().replay.current
    except Refused:
        return None
    return turn.number if turn and not turn.metadata.closed else None


@blueprint.app_errorhandler(api.Trouble)
def handle_operation_error(error: api.Trouble) -> ResponseReturnValue:
    if is_error_withheld(error):
        return render_withheld_page("error")
    if isinstance(error, api.StaleStateError):
        return _render_error([str(error)], 409, current_version=g.get("current_version"))
    return _render_error([str(error)], 422)


@blueprint.app_errorhandler(Exception)
def handle_unexpected_error(error: Exception) -> ResponseReturnValue:
    if isinstance(error, RequestEntityTooLarge):
        return _render_error(["That is more than the desk takes at once: 200 MB of files, or 8 MB of text."], 413)
    if isinstance(error, HTTPException):
        return _render_error(
            ["There is no such page." if error.code == 404 else f"{error.description}"], error.code or 400
        )
    if is_error_withheld(error) and not os.environ.get("FASTI_DEBUG"):
        return render_withheld_page("error")
    if isinstance(error, OSError):
        return _render_error([f"{error.filename}: {error.strerror}." if error.filename else str(error)], 500)
    if os.environ.get("FASTI_DEBUG"):
        raise error
    error_source = describe_plugin_failure(error) or "Fasti itself is at fault"
    return _render_error([f"{error_source}: {error!r}. Please report it; FASTI_DEBUG=1 shows where."], 500)


def _render_error(messages: Sequence[str], status: int, *, current_version: str | None = None) -> ResponseReturnValue:
    return render_template(
        "trouble.html" if is_fetch_request() else "error.html", messages=messages, current_version=current_version
    ), status


@register_action(
    blueprint,
    "/mend",
    get_version=lambda: compute_digest(api.read_file(get_campaign_directory(), request.form["file"])),
)
def save_file() -> ActionResult:
    with record_undoable_action(f"the edit of {request.form['file']}"):
        api.rewrite_file(get_campaign_directory(), request.form["file"], request.form["text"])
    return ActionResult(f"Saved {request.form['file']}.")


@register_action(blueprint, "/accept-edits")
def accept_edits() -> ActionResult:
    with record_undoable_action("the amendment"):
        report = api.accept_edits(get_campaign_directory())
    return ActionResult("The edit is accepted.", [f"Turn {number} is amended." for number in report.turns])


@register_action(blueprint, "/make-up")
def compensate_for_edits() -> ActionResult:
    report = api.make_up(get_campaign_directory())
    return ActionResult(
        "The past stays as it was played.", [f"A ruling in turn {report.entered.turn} makes up for it."]
    )
