"""Filtering of operation reports to what one viewer of a double-blind campaign may know."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any, cast

from engine.kernel.problems import Problem
from engine.kernel.turn_execution import ORDERS_KEY
from journal.loader import open_campaign
from journal.operations.advance import AdvanceResult
from journal.operations.player_status import CONCEALED_PROBLEM
from journal.operations.publish import PublishResult, PullResult
from journal.operations.schedule import ScheduleStatus
from journal.operations.submissions import MailReport
from journal.operations.turn_lock import LockResult, UnlockResult
from journal.operations.validation import CheckResult
from journal.pending_inputs import PendingInputs, Viewer, get_pending_inputs
from journal.scheduler.report import RunResult, conceal_stop
from journal.storage.deadlines import get_schedule

_PUBLIC_STEP_KINDS = ("locked", "closed", "opened", "published")
_DEADLINE_STEP_KINDS = ("deadline", "moved")
"""The step kinds that are public only while the turn is open. Afterwards they concern battles."""
_RUN_REMARK = "The campaign is double-blind, so this leaves out who has written, who is awaited and who is fighting."
_PAUSE_REMARK = "The campaign is paused."


def project_report[R](campaign_directory: Path, report: R, viewer: Viewer | str) -> R:
    """Return `report`, from an operation on the double-blind campaign in `campaign_directory`, with only what `viewer`
    may know. `viewer` is a player id or a `Viewer`, and `Viewer.UMPIRE` gets `report` itself.

    `report` is the result of `check`, `lock`, `unlock`, `advance`, `publish`, `run`, a schedule operation or the
    reading of mail. Raise `TypeError` for any other.
    """
    return report if viewer is Viewer.UMPIRE else cast(R, _project_report(campaign_directory, report, viewer))


def _project_report(campaign_directory: Path, report: object, viewer: Viewer | str) -> Any:
    def get_known_inputs() -> PendingInputs:
        return get_pending_inputs(open_campaign(campaign_directory), viewer)

    match report:
        case CheckResult():
            problems = _list_visible_problems(report.problems, viewer)
            problems += [CONCEALED_PROBLEM] * (len(problems) < len(report.problems) and not report.is_playable)
            return replace(report, problems=problems, warnings=_list_visible_problems(report.warnings, viewer))
        case LockResult():
            visible_problems = _list_visible_problems(report.problems, viewer)
            return replace(
                report,
                owed=get_known_inputs(),
                struck=_list_visible_problems(report.struck, viewer),
                problems=visible_problems + [CONCEALED_PROBLEM] * (len(visible_problems) < len(report.problems)),
                silent=[player for player in report.silent if player == viewer],
                unresolved=[player for player in report.unresolved if player == viewer],
                seals=None,
                remote=PullResult(unreachable=report.remote.unreachable),
            )
        case UnlockResult():
            return UnlockResult(report.changed, get_known_inputs())
        case AdvanceResult():
            return AdvanceResult(
                get_known_inputs(),
                closed=report.closed,
                sealed=report.sealed,
                confidences=[notice for notice in report.confidences if notice.player == viewer],
                problems=_list_visible_problems(report.problems, viewer) + [CONCEALED_PROBLEM] * report.stopped,
                stopped=report.stopped,
            )
        case PublishResult():
            return replace(report, fetched=PullResult(unreachable=report.fetched.unreachable))
        case MailReport():
            letters = [
                item for item in report.letters if item.player == viewer or item.outcome in ("stranger", "bounce")
            ]
            return replace(report, letters=letters, read_before=0, held=(), still_to_come=(), revealed=(), battles=())
        case ScheduleStatus():
            return _project_schedule_status(report, get_known_inputs())
        case RunResult():
            is_paused = report.owed and get_schedule(open_campaign(campaign_directory).replay).paused
            return _project_run_result(report, report.owed and get_known_inputs(), is_paused=bool(is_paused))
    raise TypeError(f"`report` is a {type(report).__name__}, which has no projection.")


def _project_schedule_status(status: ScheduleStatus, known_inputs: PendingInputs) -> ScheduleStatus:
    known_keys = {ORDERS_KEY, *(question.key for question in known_inputs.questions)}
    groups = (replace(group, what=[key for key in group.what if key in known_keys]) for group in status.deadlines)
    return replace(
        status,
        owed=known_inputs,
        deadlines=[group for group in groups if group.what],
        going_ahead=[key for key in status.going_ahead if key in known_keys],
        notices=status.notices if known_inputs.state == "open" else (),
    )


def _project_run_result(result: RunResult, known_inputs: PendingInputs | None, *, is_paused: bool) -> RunResult:
    is_open = known_inputs is not None and known_inputs.state == "open"
    known_kinds = _PUBLIC_STEP_KINDS + _DEADLINE_STEP_KINDS * is_open
    return replace(
        result,
        steps=[replace(step, players=()) for step in result.steps if step.kind in known_kinds],
        stops=list(dict.fromkeys(map(conceal_stop, result.stops))),
        remarks=[_RUN_REMARK, *[_PAUSE_REMARK] * is_paused],
        owed=known_inputs,
        problems=[CONCEALED_PROBLEM] * bool(result.problems),
    )


def _list_visible_problems(problems: Iterable[Problem], viewer: Viewer | str) -> list[Problem]:
    return [problem for problem in problems if _is_problem_visible(problem, viewer)]


def _is_problem_visible(problem: Problem, viewer: Viewer | str) -> bool:
    """Return whether `problem` is in the orders of the player `viewer`, or in a setup file, which an umpire who also
    plays has written. Return False if `viewer` is not a player.
    """
    path = PurePosixPath(problem.file.lower())
    is_in_orders = (path.parent.name, path.stem) == ("orders", viewer)
    return is_in_orders or (isinstance(viewer, str) and path.parent.name == "turns" and not problem.turn)
