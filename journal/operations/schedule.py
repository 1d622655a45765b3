"""Operations that change the schedule's settings, and that set, extend and pause deadlines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import Any

from engine.kernel.problems import Refused
from engine.kernel.questions import Decision
from engine.kernel.schedule_config import (
    MAX_DURATION_DAYS,
    ScheduleConfig,
    get_order_limit_key,
    parse_duration,
    parse_weekly_time,
)
from engine.kernel.text import quote_value
from engine.kernel.turn_execution import ORDERS_KEY, TurnResult
from journal.errors import BadArgument, Trouble
from journal.loader import edit_campaign, open_sound
from journal.operations.report import Report
from journal.pending_inputs import PendingInputs, get_pending_inputs
from journal.storage import deadlines
from journal.storage.campaign import Campaign
from journal.storage.deadlines import (
    AnyReplay,
    IsoDatetime,
    format_iso_datetime,
    get_schedule,
    get_timezone,
    parse_datetime,
    truncate_to_minute,
)
from journal.storage.turn_close import find_unclosed_turn, set_deadlines, set_turn_metadata
from journal.storage.yaml.editor import YamlEditor

MAX_DEADLINE_DISTANCE = timedelta(days=MAX_DURATION_DAYS + 7)
"""The maximum time until a deadline. No schedule sets a later one, so a later one comes from a wrong clock or a
mistyped year.
"""


@dataclass(frozen=True)
class DeadlineGroup:
    what: Sequence[str]
    """The inputs that share this deadline: `orders`, or question keys."""
    text: str
    at: IsoDatetime | None
    """The deadline as a datetime, or None if it is free text."""


@dataclass(frozen=True)
class ScheduleStatus(Report):
    """The schedule's settings and current `deadlines`, and the pending inputs in `owed`.

    `paused` is true while the schedule is paused, and `on_github` if GitHub Actions runs it.
    """

    settings: Mapping[str, str]
    """The keys of `schedule` that have a value, except `paused` and `public_key`."""
    paused: bool
    on_github: bool
    deadlines: Sequence[DeadlineGroup]
    going_ahead: Sequence[str]
    """The keys of the inputs that the next run will not wait for."""
    owed: PendingInputs
    files: Sequence[str]
    """The files that store the schedule and the deadlines."""
    notices: Sequence[str] = ()
    """Warnings for the umpire, such as that a deadline has moved earlier or cannot be enforced."""


def timetable(campaign_directory: Path) -> ScheduleStatus:
    """Return the schedule and the current deadlines of `campaign_directory`. Raise `Refused` if the campaign is
    invalid.
    """
    campaign = open_sound(campaign_directory)
    replay, turn, schedule = campaign.replay, campaign.replay.current, get_schedule(campaign.replay)
    deadlines_by_key = deadlines.get_deadlines(replay)
    files = [replay.record.campaign, turn.record.metadata if turn else None]
    return ScheduleStatus(
        settings=schedule.model_dump(exclude={"paused", "public_key"}, exclude_none=True),
        paused=schedule.paused,
        on_github=bool(schedule.public_key),
        deadlines=[
            DeadlineGroup(
                [input_key for input_key in deadlines_by_key if deadlines_by_key[input_key] == deadline],
                deadline.text,
                deadline.at,
            )
            for deadline in dict.fromkeys(deadlines_by_key.values())
        ],
        going_ahead=[key for key in turn.metadata.go_ahead if key in turn.pending_keys] if turn else [],
        owed=get_pending_inputs(campaign),
        files=[document.file for document in files if document],
        notices=[
            f"Fasti cannot keep to the deadline {quote_value(text)}, which it takes for words. "
            "To have it kept, write it like 2027-01-08 20:00."
            for text in dict.fromkeys(deadline.text for deadline in deadlines_by_key.values() if not deadline.at)
            if replay.campaign.schedule
        ],
    )


def set_schedule(campaign_directory: Path, settings: Mapping[str, Any]) -> ScheduleStatus:
    """Apply `settings` to `schedule` in the campaign.yaml of `campaign_directory`, and return the updated schedule.

    An empty value removes its key, and setting `orders_within` or `orders_due` removes the other. Existing deadlines
    are unchanged. Raise `BadArgument` for an unknown key or an invalid value, and `Refused` if the campaign is invalid.
    """
    if unknown_keys := settings.keys() - ScheduleConfig.model_fields.keys():
        raise BadArgument(f"A schedule has no {quote_value(min(unknown_keys))}.")
    exclusive_keys = {"orders_within": "orders_due", "orders_due": "orders_within"}
    cleared_settings = {exclusive_keys[key]: None for key, value in settings.items() if value and key in exclusive_keys}
    with edit_campaign(campaign_directory) as campaign:
        file = YamlEditor(campaign_directory, campaign.replay.record.campaign.file)
        changes = {**cleared_settings, **settings}
        for key in filter(changes.get, changes):
            file.set_value(("schedule", key), changes[key])
        for key in (key for key, value in changes.items() if not value):
            file.remove_entry(("schedule", key))
        file.save_file()
        try:
            return timetable(campaign_directory)
        except Refused as error:
            raise BadArgument(error.problems[0].message) from None


def extend(campaign_directory: Path, to: str, *, now: datetime | None = None) -> ScheduleStatus:
    """Move the nearest deadline in `campaign_directory`, and any that it passes, to `to`, and cancel any `go_ahead`.
    Return the updated schedule.

    `to` is a duration such as `2 days`, a weekly time such as `Friday 20:00`, or an ISO time. The first two count from
    the deadline or, if that has passed, from `now`, which defaults to the current time. Only an ISO time can bring a
    deadline forward, which the result's `notices` then state.

    Raise `BadArgument` if `to` is invalid, in the past or over a year ahead, `Trouble` if no turn is in progress, and
    `Refused` if the campaign is invalid.
    """
    now = now or datetime.now(UTC)
    with edit_campaign(campaign_directory) as campaign:
        replay, turn = campaign.replay, _require_current_turn(campaign)
        due_times = {key: deadline.at for key, deadline in deadlines.get_deadlines(replay).items()}
        nearest_time = min(filter(None, due_times.values()), default=None)
        new_time = _parse_new_deadline(to, max(nearest_time or now, truncate_to_minute(now)), get_timezone(replay))
        if new_time <= now:
            raise BadArgument("That time has passed. To wait no longer, go ahead instead.", "extend")
        if new_time > now + MAX_DEADLINE_DISTANCE:
            raise BadArgument("That is over a year away. For a long break, pause the campaign instead.", "extend")
        later_times = {
            key: due_time
            for key, due_time in due_times.items()
            if due_time and due_time != nearest_time and due_time > new_time
        }
        write_deadlines(campaign, {key: later_times.get(key, new_time) for key in due_times or turn.pending_keys})
        set_turn_metadata(campaign_directory, turn, "go_ahead", None)
        if turn.metadata.paused_since:
            set_turn_metadata(campaign_directory, turn, "paused_since", format_iso_datetime(now, get_timezone(replay)))
        status = timetable(campaign_directory)
        if nearest_time and new_time < nearest_time:
            old_text = deadlines.format_display_datetime(nearest_time, get_timezone(replay))
            return replace(status, notices=[f"The deadline is now earlier than it was ({old_text})."])
        return status


def pause(campaign_directory: Path, *, now: datetime | None = None) -> ScheduleStatus:
    """Pause the schedule of `campaign_directory` at `now`, by default the current time, and return the updated
    schedule.

    Runs still file mail, but send no reminders and do not advance the turn. Raise `Refused` if the campaign is invalid.
    """
    return _set_paused(campaign_directory, True, now)


def resume(campaign_directory: Path, *, now: datetime | None = None) -> ScheduleStatus:
    """Resume the schedule of `campaign_directory` at `now`, by default the current time, and return the updated
    schedule.

    The deadlines are postponed by the duration of the pause. Raise `Refused` if the campaign is invalid.
    """
    return _set_paused(campaign_directory, False, now)


def go_ahead(campaign_directory: Path) -> ScheduleStatus:
    """Make the next run of `campaign_directory` lock the turn, or apply the pending decisions' defaults, without
    waiting.

    Return the updated schedule. Raise `Trouble` if no orders or decisions are pending, and `Refused` if the campaign is
    invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        turn = _require_current_turn(campaign)
        if not (
            keys := [key for key in turn.pending_keys if key == ORDERS_KEY or isinstance(turn.waiting[key], Decision)]
        ):
            raise Trouble("The turn is waiting for no orders and no decision. A battle needs its result, or dice.")
        set_turn_metadata(campaign_directory, turn, "go_ahead", keys)
        return timetable(campaign_directory)


def validate_run_time(replay: AnyReplay, now: datetime) -> None:
    """Raise `BadArgument` if `now` is over a year after both the system clock and the next deadline of `replay`. Do
    nothing if that deadline is missing or is free text.
    """
    deadline = deadlines.find_next_deadline(replay)
    if deadline and deadline.at and now > max(deadline.at, datetime.now(UTC)) + MAX_DEADLINE_DISTANCE:
        raise BadArgument(f"{now:%Y-%m-%d} is over a year after today and the deadline. Check the year.", "now")


def assign_missing_deadlines(campaign_directory: Path, now: datetime) -> list[str]:
    """Save a deadline, counted from `now`, for each pending input in `campaign_directory` that has none or has one over
    a year away, if the schedule has a time limit for it. Return the keys of those inputs.

    Existing deadlines are bound to the current round, and obsolete ones are removed. Do nothing if no turn is in
    progress. Raise `Refused` if the campaign is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        replay, turn = campaign.replay, campaign.replay.current
        if not turn or find_unclosed_turn(replay):
            return []
        existing_deadlines = deadlines.get_deadline_texts(turn)
        valid_keys = {
            key
            for key, deadline in deadlines.get_deadlines(replay).items()
            if not deadline.at or deadline.at <= now + MAX_DEADLINE_DISTANCE
        }
        new_deadlines = {
            key: due_time
            for key in turn.pending_keys
            if key not in valid_keys and (due_time := deadlines.compute_new_deadline(replay, key, now))
        }
        # Bind a manual deadline to this round's questions, or the next round would inherit it already expired.
        is_unbound = turn.waiting and not turn.metadata.deadline_for
        if new_deadlines or (existing_deadlines and (is_unbound or not turn.deadline)):
            write_deadlines(campaign, new_deadlines)
        elif not existing_deadlines and turn.metadata.later_deadlines:
            set_turn_metadata(campaign_directory, turn, "later_deadlines", None)
        return list(new_deadlines)


def sync_pause_state(campaign_directory: Path, now: datetime) -> bool:
    """Update turn.yaml in `campaign_directory` if the schedule was paused or resumed: record `now` as the start of a
    pause, or postpone by its duration the deadlines that had not passed when it began.

    Return whether any deadline moved. Do nothing if no turn is in progress.
    """
    with edit_campaign(campaign_directory) as campaign:
        replay, turn = campaign.replay, campaign.replay.current
        if not turn or find_unclosed_turn(replay) or get_schedule(replay).paused == bool(turn.metadata.paused_since):
            return False
        set_turn_metadata(
            campaign_directory,
            turn,
            "paused_since",
            None if turn.metadata.paused_since else format_iso_datetime(now, get_timezone(replay)),
        )
        pause_start = parse_datetime(turn.metadata.paused_since or "", get_timezone(replay)) or now
        due_times = {
            key: deadline.at
            for key, deadline in deadlines.get_deadlines(replay).items()
            if deadline.at and pause_start < deadline.at
        }
        if postponed_times := {
            key: truncate_to_minute(due_time + (now - pause_start))
            for key, due_time in due_times.items()
            if pause_start < now
        }:
            write_deadlines(campaign, postponed_times)
        return bool(postponed_times)


def write_deadlines(campaign: Campaign, new_deadlines: Mapping[str, datetime]) -> None:
    """Save `new_deadlines`, by input key, for the current turn of `campaign`, leaving its other deadlines unchanged.
    Raise `Trouble` if no turn is in progress.
    """
    replay, turn = campaign.replay, _require_current_turn(campaign)
    deadline_texts = deadlines.get_deadline_texts(turn) | {
        key: format_iso_datetime(due_time, get_timezone(replay)) for key, due_time in new_deadlines.items()
    }
    set_deadlines(
        campaign.directory,
        turn,
        dict(sorted(deadline_texts.items(), key=lambda entry: _get_deadline_sort_key(replay, entry[1]))),
    )


def _get_deadline_sort_key(replay: AnyReplay, text: str) -> float:
    return due_time.timestamp() if (due_time := deadlines.parse_deadline(replay, text).at) else 0


def _require_current_turn(campaign: Campaign) -> TurnResult[Any, Any]:
    if not campaign.replay.current:
        raise Trouble("The campaign is over, and has no more deadlines.")
    if unclosed_turn := find_unclosed_turn(campaign.replay):
        raise Trouble(
            f"Turn {unclosed_turn.number} is complete, and the next has no deadline until a run has opened it."
        )
    return campaign.replay.current


def _set_paused(campaign_directory: Path, is_paused: bool, now: datetime | None) -> ScheduleStatus:
    with edit_campaign(campaign_directory):
        set_schedule(campaign_directory, {"paused": is_paused})
        sync_pause_state(campaign_directory, now or datetime.now(UTC))
        return timetable(campaign_directory)


def _parse_new_deadline(text: str, start: datetime, zone: tzinfo) -> datetime:
    if due_time := parse_datetime(text, zone):
        return due_time
    try:
        if get_order_limit_key(text) == "orders_within":
            return deadlines.add_time_span(start, parse_duration(text), zone)
        return deadlines.find_next_weekly_time(start + timedelta(minutes=1), parse_weekly_time(text), zone)
    except ValueError:
        examples = "2 days, Friday 20:00 or 2027-01-08 20:00"
        raise BadArgument(
            f"{quote_value(text)} is not a time that Fasti can keep. Write it like {examples}.", "extend"
        ) from None
