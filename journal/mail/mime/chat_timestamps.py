"""Parsing of the timestamps in chat transcripts, which are in the locale and time zone of the umpire's device."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_REGEX = rf"(?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_TODAY_REGEX = "today|heute|aujourd['’]hui|hoy|hoje|oggi|vandaag|i ?dag"
_YESTERDAY_REGEX = "yesterday|gestern|hier|ayer|ontem|ieri|gisteren|i ?går"
_DATE_REGEX = (
    r"\d{1,4}(?:\. ?|[/-])\d{1,2}(?:(?:\. ?|[/-])\d{1,4})?\.?"
    rf"|\d{{1,2}}[ -]{_MONTH_REGEX}(?:[ -]\d{{2,4}})?|{_MONTH_REGEX} \d{{1,2}}(?:, \d{{4}})?"
    rf"|{_TODAY_REGEX}|{_YESTERDAY_REGEX}"
)
_AM_REGEX = r"a\.? ?m\b\.?|vorm\.|오전|上午|午前"
_PM_REGEX = r"p\.? ?m\b\.?|nachm\.|오후|下午|午後"
TIMESTAMP_REGEX = (
    rf"(?:(?P<date>{_DATE_REGEX}),?\s(?:(?:at|um|à|às|a las?|alle|om|klo?\.?)\s)?)?"
    rf"(?P<time>(?:(?:{_AM_REGEX}|{_PM_REGEX}) ?)?(?P<hour>[01]?\d|2[0-3])(?:[:.]| h )(?P<minute>[0-5]\d)"
    rf"(?:[:.](?P<second>[0-5]\d))?(?:\s?(?:{_AM_REGEX}|{_PM_REGEX}|uhr))?)"
    rf"(?:,?\s(?P<trailing_date>{_DATE_REGEX}))?"
)
_MAX_ZONE_OFFSET = timedelta(hours=26)
"""The most by which a valid timestamp can follow the time of the paste, if the device is in another time zone."""


@dataclass(frozen=True)
class ChatTimestamp:
    date_text: str
    """The date as written, in lower case. It is empty if only the time is shown."""
    time_of_day: time
    """The latest time that the timestamp can mean: 19:02 is 19:02:59."""

    @classmethod
    def from_match(cls, match: re.Match[str], default_date_text: str = "") -> ChatTimestamp:
        """Return the timestamp in `match`, whose pattern contains `TIMESTAMP_REGEX`. The date defaults to
        `default_date_text`, and the seconds to 59.
        """
        hour = int(match["hour"])
        if re.search(_PM_REGEX, match["time"], re.IGNORECASE):
            hour = hour % 12 + 12
        elif re.search(_AM_REGEX, match["time"], re.IGNORECASE):
            hour %= 12
        date_text = match["date"] or match["trailing_date"] or default_date_text
        return cls(date_text.lower(), time(hour, int(match["minute"]), int(match["second"] or 59)))

    def resolve_time(self, today: date, *, is_day_first: bool) -> datetime | None:
        """Return the naive local time, or None if there is no date or it is invalid in the field order given by
        `is_day_first`.

        `today` is the reference for incomplete or relative dates.
        """
        with suppress(ValueError):
            return datetime.combine(self._resolve_date(today, is_day_first=is_day_first), self.time_of_day)
        return None

    def _resolve_date(self, today: date, *, is_day_first: bool) -> date:
        if re.fullmatch(_TODAY_REGEX, self.date_text):
            return today
        if re.fullmatch(_YESTERDAY_REGEX, self.date_text):
            return today - timedelta(days=1)
        numbers = [int(number) for number in re.findall(r"\d+", self.date_text)]
        if month_name := re.search("[a-z]{3}", self.date_text):
            month, (day, *years) = _MONTHS.index(month_name[0]) + 1, numbers
        elif re.match(r"\d{4}", self.date_text):
            *years, month, day = numbers
        elif is_day_first or "." in self.date_text:  # No locale writes month.day.year.
            day, month, *years = numbers
        else:
            month, day, *years = numbers
        year = 2000 + years[0] % 100 if years else today.year - ((month, day) > (today.month, today.day + 1))
        return date(year, month, day)


def resolve_timestamps(timestamps: Sequence[ChatTimestamp | None], pasted_at: datetime) -> list[list[datetime]]:
    """Return the possible UTC times of each of the `timestamps` of a transcript pasted at `pasted_at`, in ascending
    order.

    There are two if the transcript does not show whether the day or the month is first, and none if there is no date.
    """
    local_now = pasted_at.astimezone().replace(tzinfo=None)
    candidates = [
        [stamp.resolve_time(local_now.date(), is_day_first=is_day_first) if stamp else None for stamp in timestamps]
        for is_day_first in (True, False)
    ]
    scores = [_score_field_order(list(filter(None, times)), local_now) for times in candidates]
    best_candidates = [times for times, score in zip(candidates, scores, strict=True) if score == max(scores)]
    return [
        sorted({local_time.astimezone(UTC) for local_time in alternatives if local_time})
        for alternatives in zip(*best_candidates, strict=True)
    ]


def _score_field_order(times: Sequence[datetime], local_now: datetime) -> tuple[int, bool, bool, bool]:
    """Return a sort key that rates the day/month order that produced `times`, relative to the paste time `local_now`.

    In descending priority, it has the number of valid dates, whether none is in the future, whether they ascend, and
    whether the last is within a day of `local_now`.
    """
    return (
        len(times),
        all(local_time <= local_now + _MAX_ZONE_OFFSET for local_time in times),
        all(earlier - _MAX_ZONE_OFFSET <= later for earlier, later in pairwise(times)),
        any(abs((local_now.date() - local_time.date()).days) <= 1 for local_time in times[-1:]),
    )
