"""Formatting of the status of the schedule and of the background service."""

from collections.abc import Iterator

from engine.kernel.text import join_with_conjunction
from journal import api
from journal.formatting.messages import Hint, Message
from journal.formatting.pending import format_pending_inputs


def format_schedule_status(report: api.ScheduleStatus) -> Iterator[Message]:
    yield from (Message("info", f"{key}: {value}") for key, value in report.settings.items())
    yield from format_pending_inputs(report.owed)
    for deadline in report.deadlines[1:]:
        yield Message("detail", f"{join_with_conjunction(deadline.what)} can wait until {deadline.text}.")
    yield from (Message("warning", notice) for notice in report.notices)
    if report.paused:
        yield Message("warning", "The schedule is paused.", Hint.RESUME_SCHEDULE)
    if report.going_ahead:
        yield Message(
            "info", f"The next scheduled update will not wait for {join_with_conjunction(report.going_ahead)}."
        )


def format_service_status(report: api.ServiceStatus) -> Iterator[Message]:
    if not report.is_installed:
        yield Message("info", "This computer does not run the campaign in the background.")
        return
    yield Message("info", f"This computer runs the campaign in the background ({report.manager}: {report.name}).")
    yield Message("info", f"What it does is written in {report.log_path}.")
    yield from (Message("info", notice) for notice in report.notices)
