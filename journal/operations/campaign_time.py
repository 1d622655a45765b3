"""Parsing of a time in the campaign's time zone."""

from datetime import UTC, datetime
from pathlib import Path

from engine.kernel.text import quote_value
from journal.errors import BadArgument
from journal.loader import open_campaign
from journal.storage.deadlines import get_timezone, parse_datetime


def parse_campaign_time(campaign_directory: Path, text: str) -> datetime:
    """Return the ISO time `text` as a datetime, in the time zone of the campaign in `campaign_directory` if it has no
    offset.

    A date alone means the start of that day. Raise `BadArgument` if `text` is not an ISO time, and `Refused` if the
    time zone is needed and campaign.yaml is invalid.
    """
    full_text = f"{text} 00:00" if len(text.strip()) <= len("2027-01-08") else text
    time = parse_datetime(text, UTC) and (
        parse_datetime(full_text, None)
        or parse_datetime(full_text, get_timezone(open_campaign(campaign_directory, last=0).replay))
    )
    if not time:
        raise BadArgument(f"{quote_value(text)} is not an ISO time, such as 2027-01-08T20:00:00Z.", "now")
    return time
