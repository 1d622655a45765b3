"""Parsing, computing and formatting of the deadlines in turn.yaml."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import cache
from typing import Annotated, Any
from zoneinfo import ZoneInfo, available_timezones

from pydantic import PlainSerializer

from engine.kernel.battles import Battle
from engine.kernel.open_rounds import OpenRound
from engine.kernel.problems import Problem
from engine.kernel.questions import Decision
from engine.kernel.replay import Replay
from engine.kernel.schedule_config import Duration, ScheduleConfig, WeeklyTime, parse_duration, parse_weekly_time
from engine.kernel.text import format_suggestion, quote_value, slugify
from engine.kernel.turn_execution import ORDERS_KEY, TurnResult
from journal.storage.campaign import Campaign

MIN_NOTICE_PERIOD = timedelta(days=1)
"""If a turn opens less than this long before `orders_due`, its deadline moves to the following week."""

_NEAR_ISO_PATTERN = re.compile(
    r"(?P<year>[0-9]{4})[-/.](?P<month>[0-9]{1,2})[-/.](?P<day>[0-9]{1,2})"
    r"(?:(?:T|,? (?:AT )?)(?P<hour>[0-9]{1,2})(?:[:.H](?P<minute>[0-9]{2}))?(?P<seconds>:[0-9]{2})?"
    r" ?(?:(?P<meridiem>[AP])\.? ?M\.?)? ?(?P<offset>Z|UTC|GMT|[+-][0-9:]+)?)?"
)
_UTC_OFFSET_PATTERN = re.compile(r"(?:GMT|UTC)? ?([+−-]) ?([0-9]{1,2})(?::?([0-9]{2}))?", re.IGNORECASE)
_ZONES_BY_ABBREVIATION = {
    abbreviation: zone_name
    for abbreviations, zone_name in {
        "BST UK": "Europe/London", "CEST MESZ MEZ": "Europe/Paris", "EEST": "Europe/Athens", "WEST": "Europe/Lisbon",
        "ET EDT": "America/New_York", "CT CDT CST": "America/Chicago", "MT MDT": "America/Denver",
        "PT PDT PST": "America/Los_Angeles", "AEST AEDT": "Australia/Sydney", "ACST ACDT": "Australia/Adelaide",
        "AWST": "Australia/Perth", "NZST NZDT": "Pacific/Auckland", "SAST": "Africa/Johannesburg", "JST": "Asia/Tokyo",
    }.items()
    for abbreviation in abbreviations.split()
}  # fmt: skip

IsoDatetime = Annotated[datetime, PlainSerializer(datetime.isoformat, when_used="json")]
"""A datetime whose JSON form always has a numeric offset. By default, pydantic writes UTC as `Z`."""
type AnyReplay = Replay[Any, Any]


@dataclass(frozen=True)
class Deadline:
    text: str
    """The display text: `Friday 8 January 2027, 20:00 GMT`, or the umpire's free text."""
    at: datetime | None
    """The time in UTC, or None for a free-text deadline, which the scheduler cannot enforce."""
    paused: bool = False

    def __str__(self) -> str:
        return f"{self.text} (the campaign is paused, and this will move on)" if self.paused else self.text


def get_schedule(replay: AnyReplay) -> ScheduleConfig:
    """Return the schedule settings of `replay`, or the defaults if it has none."""
    return replay.campaign.schedule or ScheduleConfig()


def get_timezone(replay: AnyReplay) -> tzinfo:
    """Return the time zone of the schedule of `replay`, or UTC if its name is unknown."""
    return find_timezone(get_schedule(replay).timezone) or UTC


@cache
def list_timezone_names() -> list[str]:
    """Return the names of the IANA time zones, sorted."""
    return sorted(available_timezones())


@cache
def find_timezone(name: str) -> tzinfo | None:
    """Return the time zone called `name`, ignoring case and punctuation, or None if there is none."""
    if name == "UTC":
        return UTC
    try:
        return ZoneInfo(name)
    except KeyError, ValueError, OSError:
        matches = [zone_name for zone_name in list_timezone_names() if slugify(zone_name) == slugify(name)]
        # A slug has no sign, so it matches both Etc/GMT+2 and Etc/GMT-2.
        matches.sort(key=lambda zone_name: zone_name.lower() != name.lower())
        return ZoneInfo(matches[0]) if matches else None


def _format_timezone_hint(name: str) -> str:
    """Return a hint for the unknown zone `name`, with a leading space. Offsets and abbreviations are never matched by
    spelling similarity.
    """
    example = " Write the name of a city near you, like Europe/London or America/New_York."
    if offset_match := _UTC_OFFSET_PATTERN.fullmatch(name.strip()):
        sign, hours, minutes = offset_match.groups("0")
        zone_name = f"Etc/GMT{'-' if sign == '+' else '+'}{int(hours)}"  # POSIX counts westwards.
        fixed_hint = f" For that offset all year, with no summer time, write {zone_name} (its sign is reversed)."
        return example + (fixed_hint if zone_name in list_timezone_names() and not int(minutes) else "")
    if zone_hint := _ZONES_BY_ABBREVIATION.get(name.strip().upper()):
        return f" Did you mean {zone_hint}?"
    city_zones = [zone_name for zone_name in list_timezone_names() if "/" in zone_name and "Etc/" not in zone_name]
    if city_matches := [zone for zone in city_zones if slugify(zone.rpartition("/")[2]) == slugify(name)]:
        return f" Did you mean {city_matches[0]}?"
    return ("/" in name and format_suggestion(name, city_zones)) or example


def validate_timezone(campaign: Campaign) -> Iterator[Problem]:
    """Yield a problem if the schedule of `campaign` names an unknown time zone."""
    if not find_timezone(name := get_schedule(campaign.replay).timezone):
        message = f"{quote_value(name)} is not a time zone.{_format_timezone_hint(name)}"
        yield campaign.replay.record.campaign.create_problem(("schedule", "timezone"), "schema", message)


def parse_datetime(text: str, zone: tzinfo | None) -> datetime | None:
    """Return `text`, which is in or close to ISO 8601 format, as a UTC datetime.

    A time without an offset is interpreted in `zone`. A date without a time means 23:59 on that date. Return None if
    `text` is invalid, its year is outside 1971 to 8999, or it has no offset and `zone` is None.
    """
    text = _normalize_datetime(text)
    try:
        parsed_time = datetime.combine(date.fromisoformat(text), time(23, 59)) if len(text) <= 10 else None
        parsed_time = parsed_time or datetime.fromisoformat(text)
        if not 1970 < parsed_time.year < 9000 or not (parsed_time.tzinfo or zone):
            return None
        return parsed_time.replace(tzinfo=parsed_time.tzinfo or zone).astimezone(UTC)
    except ValueError:
        return None


def _normalize_datetime(text: str) -> str:
    """Return `text` in ISO 8601 format if it is like `2027-2-12 9:00` or `2027/02/12, 8 pm`.

    Otherwise return it in upper case with its whitespace collapsed.
    """
    text = " ".join(text.upper().split())
    if not (match := _NEAR_ISO_PATTERN.fullmatch(text)):
        return text
    iso_date = f"{match['year']}-{match['month']:0>2}-{match['day']:0>2}"
    if not match["hour"]:
        return iso_date
    hour = int(match["hour"])
    if match["meridiem"] and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (match["meridiem"] == "P")
    elif match["meridiem"] or not match["minute"]:
        return text
    offset = "Z" if match["offset"] in ("UTC", "GMT") else match["offset"] or ""
    return f"{iso_date}T{hour:02}:{match['minute'] or '00'}{match['seconds'] or ''}{offset}"


def format_iso_datetime(timestamp: datetime, zone: tzinfo) -> str:
    """Return `timestamp` in `zone` as ISO 8601, for turn.yaml. The UTC offset disambiguates the hour that repeats in
    autumn.
    """
    return timestamp.astimezone(zone).isoformat(timespec="seconds")


def format_display_datetime(timestamp: datetime, zone: tzinfo) -> str:
    """Return the display text of `timestamp` in `zone`, such as `Friday 8 January 2027, 20:00 GMT`."""
    local_time = timestamp.astimezone(zone)
    zone_name = local_time.tzname() or ""
    zone_label = f"UTC{zone_name}" if zone_name.startswith(("+", "-")) else zone_name
    return f"{local_time:%A} {local_time.day} {local_time:%B %Y, %H:%M} {zone_label}"


def parse_deadline(replay: AnyReplay, text: str) -> Deadline:
    """Return `text` as a deadline in the time zone of `replay`. It has no due time if `text` is not a date and time.

    A campaign without a schedule has no time zone, so `text` then needs a UTC offset.
    """
    due_time = parse_datetime(text, get_timezone(replay) if replay.campaign.schedule else None)
    if not due_time:
        return Deadline(text, None)
    display_zone = (
        get_timezone(replay) if replay.campaign.schedule else datetime.fromisoformat(_normalize_datetime(text)).tzinfo
    )
    return Deadline(format_display_datetime(due_time, display_zone or UTC), due_time, get_schedule(replay).paused)


def find_next_deadline(replay: AnyReplay) -> Deadline | None:
    """Return the earliest deadline of the current turn of `replay`, or None if it has none or the campaign is over.

    For a player's projection, only the deadlines of that player's inputs count.
    """
    if replay.viewer:
        return min(get_deadlines(replay).values(), key=lambda item: (not item.at, item.at or item.text), default=None)
    return parse_deadline(replay, text) if replay.current and (text := replay.current.deadline) else None


def get_deadlines(replay: AnyReplay) -> dict[str, Deadline]:
    """Return the deadline of each pending input of `replay` that has one, keyed by question key or `orders`."""
    return (
        {key: parse_deadline(replay, text) for key, text in get_deadline_texts(replay.current).items()}
        if replay.current
        else {}
    )


def get_deadline_texts(turn: TurnResult[Any, Any]) -> dict[str, str]:
    """Return the unparsed deadline from turn.yaml for each pending input of `turn` that has one."""
    metadata, deadline_texts = turn.metadata, {}
    for key in turn.pending_keys:
        main_deadline = turn.deadline if key in metadata.deadline_for or not metadata.deadline_for else None
        if text := metadata.later_deadlines.get(key) or main_deadline:
            deadline_texts[key] = text
    return deadline_texts


def compute_new_deadline(replay: AnyReplay, key: str, now: datetime) -> datetime | None:
    """Return the UTC deadline that the schedule of `replay` assigns to the input `key` if it becomes pending at `now`.

    Return None if that input has no time limit.
    """
    schedule, question, zone = get_schedule(replay), replay.waiting.get(key), get_timezone(replay)
    if key == ORDERS_KEY and schedule.orders_due:
        return find_next_weekly_time(now + MIN_NOTICE_PERIOD, parse_weekly_time(schedule.orders_due), zone)
    time_limit = schedule.orders_within if key == ORDERS_KEY else None
    if isinstance(question, Battle | OpenRound):
        time_limit = schedule.battles_within
    elif isinstance(question, Decision) and not question.untimed:
        time_limit = schedule.decisions_within
    return add_time_span(truncate_to_minute(now), parse_duration(time_limit), zone) if time_limit else None


def add_time_span(start: datetime, span: Duration, zone: tzinfo) -> datetime:
    """Return `start` plus `span`, in UTC. Days are calendar days in `zone`."""
    if span.days:
        start = start.astimezone(zone) + timedelta(days=span.days)
    return start.astimezone(UTC) + timedelta(minutes=span.minutes)


def find_next_weekly_time(earliest_time: datetime, weekly: WeeklyTime, zone: tzinfo) -> datetime:
    """Return the first occurrence of `weekly` in `zone` at or after `earliest_time`, in UTC."""
    start_date = earliest_time.astimezone(zone).date()
    day = start_date + timedelta(days=(weekly.weekday - start_date.weekday()) % 7)
    candidate_time = datetime.combine(day, time(weekly.hour, weekly.minute), zone)
    return (
        candidate_time if candidate_time.astimezone(UTC) >= earliest_time else candidate_time + timedelta(days=7)
    ).astimezone(UTC)


def truncate_to_minute(timestamp: datetime) -> datetime:
    return timestamp.replace(second=0, microsecond=0)
