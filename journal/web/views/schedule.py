"""Views for the schedule: time limits, extensions, pauses, manual runs and GitHub setup."""

from collections.abc import Callable
from datetime import UTC, datetime

from flask import Blueprint, request, url_for

from journal import api
from journal.formatting.runs import format_run_activity
from journal.formatting.schedule import format_service_status
from journal.web.context import (
    ActionResult,
    clear_undo_history,
    get_campaign_directory,
    get_desk_state,
    get_form_value,
    get_valid_campaign,
    is_truth_covered,
    record_undoable_action,
    register_action,
    render_campaign_template,
)
from journal.web.formatting import list_message_texts

blueprint = Blueprint("schedule", __name__)

_SETTING_KEYS = ("timezone", "decisions_within", "battles_within", "late_battles")
_MINUTES_BETWEEN_RUNS = 10


def _get_page_url() -> str:
    return url_for("schedule.show_schedule")


@blueprint.get("/schedule")
def show_schedule() -> str:
    """Return the schedule page. A newly generated key is displayed once, and then discarded."""
    get_valid_campaign()
    schedule_status = api.timetable(get_campaign_directory())
    return render_campaign_template(
        "schedule.html",
        table=schedule_status,
        times=schedule_status.settings
        if get_valid_campaign().replay.campaign.schedule
        else {**api.DEFAULT_SCHEDULE, "timezone": ""},
        zones=api.list_timezone_names(),
        minutes=_MINUTES_BETWEEN_RUNS,
        repeat=request.args.get("repeat", ""),
        account=api.get_mail_account(get_campaign_directory()),
        hosting=api.get_hosting_status(get_campaign_directory()),
        service=api.get_service_status(get_campaign_directory()),
        handed=get_desk_state().view_cache.pop("schedule", None),
    )


def apply_schedule_change(label: str, change: Callable[[], api.ScheduleStatus]) -> api.ScheduleStatus:
    """Call `change` as an undoable action called `label`, and return the resulting schedule status.

    If the campaign runs on GitHub, the change is published and is not undoable, and the undo history is cleared.
    """
    if api.timetable(get_campaign_directory()).on_github:
        clear_undo_history()
        return api.steer(get_campaign_directory(), change)
    with record_undoable_action(label):
        return change()


@register_action(blueprint, "/schedule/times")
def save_time_limits() -> ActionResult:
    orders_limit = get_form_value("orders")
    settings = {key: get_form_value(key) for key in _SETTING_KEYS}
    settings |= {
        "orders_within": "",
        "orders_due": "",
        api.get_order_limit_key(orders_limit): orders_limit,
    }

    def save_schedule() -> api.ScheduleStatus:
        api.set_schedule(get_campaign_directory(), settings)
        api.assign_missing_deadlines(get_campaign_directory(), datetime.now(UTC))
        return api.timetable(get_campaign_directory())

    deadline = apply_schedule_change("the schedule", save_schedule).owed.deadline
    return ActionResult("The schedule is saved.", [f"The deadline is {deadline}."] * bool(deadline), _get_page_url())


@register_action(blueprint, "/schedule/extend")
def extend_deadline() -> ActionResult:
    schedule_status = apply_schedule_change(
        "the new deadline", lambda: api.extend(get_campaign_directory(), get_form_value("to"))
    )
    return ActionResult(
        f"The deadline is {schedule_status.owed.deadline}.",
        list(schedule_status.notices),
        redirect_url=_get_page_url() if get_form_value("back") else None,
    )


@register_action(blueprint, "/schedule/pause")
def set_paused() -> ActionResult:
    if get_form_value("paused"):
        apply_schedule_change("the pause", lambda: api.pause(get_campaign_directory()))
        return ActionResult("The schedule is paused.", redirect_url=_get_page_url())
    schedule_status = apply_schedule_change("the restart", lambda: api.resume(get_campaign_directory()))
    return ActionResult(
        "The schedule is running again.",
        [f"The deadline is {schedule_status.owed.deadline}."] * bool(schedule_status.deadlines),
        _get_page_url(),
    )


@register_action(blueprint, "/schedule/go-ahead")
def skip_waiting() -> ActionResult:
    apply_schedule_change("going ahead", lambda: api.go_ahead(get_campaign_directory()))
    return ActionResult("The next update goes ahead without waiting.", redirect_url=_get_page_url())


@register_action(blueprint, "/schedule/run", get_version=None)
def run_scheduler() -> ActionResult | str:
    if "dry" in request.form and is_truth_covered():
        raise api.BadArgument("What an update would do is covered.")
    if "dry" in request.form:
        return render_campaign_template(
            "parts/run.html",
            lines=list_message_texts(format_run_activity(api.run(get_campaign_directory(), dry_run=True))),
        )
    clear_undo_history()
    run_result = api.run(get_campaign_directory())
    return_url = url_for("schedule.show_schedule", repeat=get_form_value("repeat") or None)
    return ActionResult(
        "The update has stopped, and needs you." if run_result.stops else "The update is finished.",
        list_message_texts(format_run_activity(run_result)),
        redirect_url=None if is_truth_covered() else return_url,
        covered_lines=["It has stopped, and needs you. Uncover, and update again to see why."] * bool(run_result.stops),
    )


@register_action(blueprint, "/schedule/service", get_version=None)
def set_service_installed() -> ActionResult:
    change_service = api.install_service if get_form_value("installed") else api.uninstall_service
    title, *lines = list_message_texts(format_service_status(change_service(get_campaign_directory())))
    return ActionResult(title, lines, redirect_url=_get_page_url())


@register_action(blueprint, "/schedule/catch-up", get_version=None)
def pull_remote() -> ActionResult:
    pull_result = api.take_in_remote(get_campaign_directory(), everything=True)
    if pull_result.unreachable:
        raise api.Trouble(pull_result.unreachable)
    if pull_result.taken:
        clear_undo_history()
    return ActionResult("This is how it stands on GitHub.")


@register_action(blueprint, "/schedule/github")
def enable_github_runs() -> ActionResult:
    clear_undo_history()
    setup_result = api.run_on_github(get_campaign_directory(), new_key=bool(get_form_value("new_key")))
    get_desk_state().view_cache["schedule"] = setup_result if setup_result.key else None
    title = "One step is left." if setup_result.key else "The next update picks up your address book and passwords."
    return ActionResult(
        title, [*setup_result.caveats, *filter(None, [setup_result.unpublished])], redirect_url=_get_page_url()
    )


@register_action(blueprint, "/schedule/take-back")
def disable_github_runs() -> ActionResult:
    clear_undo_history()
    api.take_off_github(get_campaign_directory(), get_form_value("key") or None)
    return ActionResult("GitHub no longer runs the campaign.", redirect_url=_get_page_url())
