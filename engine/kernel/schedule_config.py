"""The `schedule` section of campaign.yaml. The engine only parses it; `fasti run` enforces the deadlines."""

import re
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, model_validator

from engine.kernel.forms import CaseInsensitive, FileModel
from engine.kernel.text import quote_value

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MAX_DURATION_DAYS = 366

_MINUTES_PER_UNIT = {
    "weeks": 7 * 24 * 60,
    "wks": 7 * 24 * 60,
    "days": 24 * 60,
    "hours": 60,
    "hrs": 60,
    "minutes": 1,
    "mins": 1,
}
_DURATION_PATTERN = re.compile(r"([0-9]{1,6}) ?([a-z]+)(?:,? and |,? |$)")
_WEEKLY_TIME_PATTERN = re.compile(r"(?:every )?([a-z]{3,}?)s?(?:,? (?:at )?([0-9]{1,2})(?:[:.]([0-9]{2}))? ?([ap]m)?)?")

_TIME_FIRST_PATTERN = re.compile(r"(?:at )?(?P<time>[0-9][0-9:.]*(?: ?[ap]m)?),? (?:on |every )?(?P<day>[a-z]+)")


class Duration(NamedTuple):
    """A length of time. `days` are calendar days, which preserve the time of day across daylight saving changes;
    `minutes` are elapsed time.
    """

    days: int
    minutes: int


class WeeklyTime(NamedTuple):
    weekday: int
    """The day of the week, where Monday is 0."""
    hour: int
    minute: int


def parse_duration(text: str) -> Duration:
    """Return the duration in `text`, such as `7 days`, `2 weeks` or `1 day 12 hours`. Raise `ValueError` if it is
    malformed, zero, or longer than `MAX_DURATION_DAYS`.
    """
    normalized_text = " ".join(text.lower().split())
    parts = [
        (int(number), _find_candidate_by_prefix(unit, _MINUTES_PER_UNIT))
        for number, unit in _DURATION_PATTERN.findall(normalized_text)
    ]
    if _DURATION_PATTERN.sub("", normalized_text) or not all(unit for _, unit in parts):
        raise ValueError(f"{quote_value(text)} is not a length of time. Write it like 7 days, 2 weeks or 36 hours.")
    lengths = [
        (number * _MINUTES_PER_UNIT[unit], _MINUTES_PER_UNIT[unit] >= _MINUTES_PER_UNIT["days"])
        for number, unit in parts
    ]
    if not 0 < sum(minutes for minutes, _ in lengths) <= MAX_DURATION_DAYS * _MINUTES_PER_UNIT["days"]:
        raise ValueError(f"Give a time between one minute and {MAX_DURATION_DAYS} days.")
    days = sum(minutes for minutes, is_calendar_unit in lengths if is_calendar_unit) // _MINUTES_PER_UNIT["days"]
    return Duration(days, sum(minutes for minutes, is_calendar_unit in lengths if not is_calendar_unit))


def parse_weekly_time(text: str) -> WeeklyTime:
    """Return the weekday and time in `text`, such as `Friday 20:00`, `Fri, 8 pm` or `8pm Friday`. A day alone, or its
    midnight, means 23:59. Raise `ValueError` if it is malformed.
    """
    normalized_text = " ".join(text.lower().split())
    normalized_text = re.sub(r"(?<![a-z])([ap])\. ?m\.?", r"\1m", normalized_text)
    normalized_text = re.sub(r"\b(noon|midday)\b", "12:00", re.sub(r"\bmidnight\b", "23:59", normalized_text))
    if time_first_match := _TIME_FIRST_PATTERN.fullmatch(normalized_text):
        normalized_text = f"{time_first_match['day']} {time_first_match['time']}"
    time_match = _WEEKLY_TIME_PATTERN.fullmatch(normalized_text)
    if time_match and (day := _find_candidate_by_prefix(time_match[1], dict.fromkeys(WEEKDAYS, 0))):
        hour, minute, meridiem = (
            int(time_match[2] or 23),
            int(time_match[3] or (0 if time_match[2] else 59)),
            time_match[4],
        )
        is_unambiguous = 1 <= hour <= 12 if meridiem else bool(time_match[3]) or 12 <= hour <= 23
        if is_unambiguous and hour < 24 and minute < 60:
            return WeeklyTime(WEEKDAYS.index(day), hour % 12 + 12 * (meridiem == "pm") if meridiem else hour, minute)
    raise ValueError(f"{quote_value(text)} is not a day and a time. Write it like Friday 20:00, or Friday 8 pm.")


def get_order_limit_key(text: str) -> Literal["orders_within", "orders_due"]:
    """Return the schedule key that `text` is meant for: `orders_within` if it starts with a digit and names no weekday,
    and otherwise `orders_due`.
    """
    has_weekday = any(day[:3] in text.lower() for day in WEEKDAYS) and "month" not in text.lower()
    return "orders_within" if text.strip()[:1].isdigit() and not has_weekday else "orders_due"


def _find_candidate_by_prefix(prefix: str, candidates: dict[str, int]) -> str:
    return next((candidate for candidate in candidates if candidate.startswith(prefix)), "")


def _validate_duration(text: str) -> str:
    parse_duration(text)
    return text


def _validate_weekly_time(text: str) -> str:
    parse_weekly_time(text)
    return text


DurationText = Annotated[str, AfterValidator(_validate_duration)]


class ScheduleConfig(FileModel):
    timezone: str = "UTC"
    """The club's time zone, such as Europe/London."""
    orders_within: DurationText | None = None
    """How long a turn is open for orders, such as 7 days."""
    orders_due: Annotated[str, AfterValidator(_validate_weekly_time)] | None = None
    """When in the week orders are due, such as Friday 20:00. Use this or `orders_within`."""
    decisions_within: DurationText | None = None
    """How long a player has for a decision, before its default is used."""
    battles_within: DurationText | None = None
    """How long the players have to fight a battle, or a round of open play lasts."""
    late_battles: CaseInsensitive[Literal["wait", "dice"]] = "wait"
    """What becomes of a battle that is not fought in time: wait, or dice."""
    paused: bool = False
    """Whether the clock is stopped. Mail is still filed."""
    public_key: str | None = None
    """Written by `fasti schedule --github`. The repository's secret is its private half."""

    @model_validator(mode="after")
    def _validate_single_order_deadline(self) -> Self:
        if self.orders_within and self.orders_due:
            raise ValueError("Give either `orders_within` or `orders_due`, and not both.")
        return self
