"""The current turn's deadlines, for pages and as an iCalendar file."""

import uuid
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.replay import Replay
from engine.kernel.text import replace_control_characters
from engine.kernel.turn_execution import ORDERS_KEY
from journal.storage.deadlines import Deadline, get_deadlines, parse_datetime

CALENDAR_FILE_NAME = "deadlines.ics"

_FALLBACK_TIMESTAMP = datetime(2026, 1, 1, tzinfo=UTC)
"""The DTSTAMP of a turn that does not record when it opened. It is constant, so that builds are reproducible."""


@dataclass(frozen=True)
class DeadlineView:
    what: str
    """The category: `orders`, `answers` or `battles`. It never identifies a question, because a question may be
    private.
    """
    deadline: Deadline


def list_deadline_views(replay: Replay[Any, Any]) -> list[DeadlineView]:
    """Return the distinct deadlines of the current turn of `replay`: free-text ones first, then the others by time."""
    categories: dict[Deadline, str] = {}
    for key, deadline in get_deadlines(replay).items():
        category = (
            "orders" if key == ORDERS_KEY else "battles" if isinstance(replay.waiting[key], Battle) else "answers"
        )
        categories[deadline] = category if categories.get(deadline, category) == category else "answers"
    sorted_deadlines = sorted(categories, key=lambda deadline: deadline.at.timestamp() if deadline.at else 0)
    return [DeadlineView(categories[deadline], deadline) for deadline in sorted_deadlines]


def build_calendar(replay: Replay[Any, Any]) -> bytes:
    """Return the current deadlines of `replay` as an RFC 5545 file, omitting free-text ones.

    When a deadline moves, its event keeps its UID and gets a higher SEQUENCE. An event has no DTEND, which makes it an
    instant.
    """
    from icalendar import Alarm, Calendar, Event, Timezone, TimezoneStandard

    campaign, ical_calendar = replay.campaign, Calendar()
    title = replace_control_characters(campaign.title)
    for name, value in {"prodid": "-//Fasti//Deadlines//EN", "version": "2.0", "x-wr-calname": title}.items():
        ical_calendar.add(name, value)
    campaign_key = campaign.id or f"{title}:{campaign.site_url}:{campaign.repository}"
    event_counts = Counter[str]()
    for deadline_view in list_deadline_views(replay):
        if not (due_time := deadline_view.deadline.at) or not replay.current:
            continue
        event, alarm, turn_number = Event(), Alarm(), replay.current.number
        summary = f"{title}: {deadline_view.what} for turn {turn_number} are due"
        event_counts[deadline_view.what] += 1
        event_name = f"fasti:{campaign_key}:{turn_number}:{deadline_view.what}:{event_counts[deadline_view.what]}"
        event.add("uid", str(uuid.uuid5(uuid.NAMESPACE_URL, event_name)))
        event.add("sequence", replay.current.metadata.deadline_revision)
        event.add("dtstamp", parse_datetime(replay.current.metadata.opened or "", UTC) or _FALLBACK_TIMESTAMP)
        event.add("dtstart", due_time)
        event.add("summary", summary)
        event.add("status", "TENTATIVE" if deadline_view.deadline.paused else "CONFIRMED")
        if campaign.site_url:
            event.add("url", campaign.site_url)
        for name, alarm_value in {"action": "DISPLAY", "description": summary, "trigger": timedelta(days=-1)}.items():
            alarm.add(name, alarm_value)
        event.add_component(alarm)
        ical_calendar.add_component(event)
    if not event_counts:  # A calendar needs at least one component, and subscribers need the file to stay.
        observance = TimezoneStandard()
        observance.add("dtstart", _FALLBACK_TIMESTAMP.replace(tzinfo=None))
        for name in ("tzoffsetfrom", "tzoffsetto"):
            observance.add(name, timedelta())
        (utc_zone := Timezone()).add("tzid", "UTC")
        utc_zone.add_component(observance)
        ical_calendar.add_component(utc_zone)
    return bytes(ical_calendar.to_ical())
