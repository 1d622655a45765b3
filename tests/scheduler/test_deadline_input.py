"""Deadlines as people type them, implausible times, and the calendar file."""

from datetime import UTC, datetime, timedelta

import pytest
from icalendar import Calendar

from engine.kernel.schedule_config import WeeklyTime, parse_weekly_time
from journal import api
from journal.loader import open_campaign
from journal.operations import schedule
from journal.site.calendar import build_calendar
from journal.storage.deadlines import find_timezone, parse_datetime
from tests.mail.builders import create_campaign, get_turn_directory
from tests.support import write_file

NOW = datetime(2027, 2, 6, 12, tzinfo=UTC)


@pytest.fixture
def campaign(tmp_path):
    campaign_directory = create_campaign(tmp_path / "club")
    schedule.set_schedule(campaign_directory, {"orders_within": "7 days"})
    return campaign_directory


def get_due_time(status):
    return status.deadlines[0].at


@pytest.mark.parametrize(
    "text", ["2027-02-12 9:00", "2027-2-12 09:00", "2027/02/12, 9 am", "2027-02-12 at 9.00", "2027-02-12\xa09:00 GMT"]
)
def test_parse_datetime_accepts_near_iso_text(text):
    assert parse_datetime(text, UTC) == datetime(2027, 2, 12, 9, tzinfo=UTC)


@pytest.mark.parametrize("text", ["2027-02-12 9", "2027-02-12 13pm", "12/02/2027 9:00", "2027-02-30 9:00"])
def test_parse_datetime_rejects_ambiguous_text(text):
    assert parse_datetime(text, UTC) is None


@pytest.mark.parametrize("text", ["8pm Friday", "20:00 on Fridays", "Friday 8 p.m.", "at 8.00 pm, Fri"])
def test_parse_weekly_time_accepts_either_order(text):
    assert parse_weekly_time(text) == WeeklyTime(4, 20, 0)


@pytest.mark.parametrize(
    ("name", "hint"), [("BST", "Europe/London?"), ("GMT+2", "Etc/GMT-2"), ("UTC-05:00", "Etc/GMT+5"), ("IST", "a city")]
)
def test_timezone_hint_has_the_intended_offset(campaign, name, hint):
    with pytest.raises(api.BadArgument) as error:
        schedule.set_schedule(campaign, {"timezone": name})
    assert hint in str(error.value)


def test_find_timezone_keeps_the_sign_in_any_case():
    assert find_timezone("etc/gmt-2").utcoffset(NOW) == timedelta(hours=2)


@pytest.mark.parametrize(("text", "day"), [("Sunday 20:00", 14), ("8pm Sunday", 14), ("Friday 20:00", 19)])
def test_extend_by_weekday_never_shortens(campaign, text, day):
    schedule.extend(campaign, "2027-02-12 20:00", now=NOW)
    assert get_due_time(schedule.extend(campaign, text, now=NOW)) == datetime(2027, 2, day, 20, tzinfo=UTC)


def test_deadline_from_a_wrong_clock_is_repaired(campaign):
    schedule.assign_missing_deadlines(campaign, NOW.replace(year=2037))
    assert schedule.assign_missing_deadlines(campaign, NOW) == ["orders"]
    assert get_due_time(schedule.timetable(campaign)) == NOW + timedelta(days=7)
    with pytest.raises(api.BadArgument) as error:
        schedule.extend(campaign, "2037-02-12 20:00", now=NOW)
    assert error.value.parameter == "extend"


def test_run_years_ahead_is_refused(campaign):
    schedule.assign_missing_deadlines(campaign, NOW)
    with pytest.raises(api.BadArgument) as error:
        api.run(campaign, now=datetime.now(UTC) + timedelta(days=3650))
    assert error.value.parameter == "now"
    assert get_due_time(schedule.timetable(campaign)) == NOW + timedelta(days=7)


def test_deadline_in_words_is_reported(campaign):
    write_file(get_turn_directory(campaign) / "turn.yaml", "deadline: 12/02/2027\n")
    assert "cannot keep" in schedule.timetable(campaign).notices[0]


def test_calendar_sequence_rises_when_deadline_moves_earlier(campaign):
    events = []
    for day in (12, 28, 18):
        schedule.write_deadlines(open_campaign(campaign), {"orders": NOW.replace(day=day)})
        events += Calendar.from_ical(build_calendar(open_campaign(campaign).replay)).walk("VEVENT")
    assert [event["sequence"] for event in events] == [0, 1, 2]
    assert len({event["uid"] for event in events}) == 1 and "dtend" not in events[0]


def test_calendar_without_deadline_has_a_component(campaign):
    calendar = Calendar.from_ical(build_calendar(open_campaign(campaign).replay))
    assert [component.name for component in calendar.subcomponents] == ["VTIMEZONE"]


def test_extend_to_an_earlier_iso_time_moves_the_deadline_with_a_notice(campaign):
    later_status = schedule.extend(campaign, "2027-02-12 20:00", now=NOW)
    earlier_status = schedule.extend(campaign, "2027-02-12 19:59", now=NOW)
    assert get_due_time(earlier_status) < get_due_time(later_status)
    assert (len(later_status.notices), len(earlier_status.notices)) == (0, 1)
