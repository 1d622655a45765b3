"""Turn numbers and turn opening times, which prevent an old message from being treated as new orders."""

import re
from datetime import UTC, datetime
from pathlib import Path

from journal.inbox.submission import Submission
from journal.storage.campaign import Campaign
from journal.storage.deadlines import parse_datetime
from journal.storage.history import read_history

_TURN_NUMBER_PATTERN = re.compile(r"\bturn[\s#:]*0*([0-9]{1,6})\b", re.IGNORECASE)


def find_mentioned_turns(message: Submission, form_label: tuple[str, int] | None, title: str) -> set[int]:
    """Return the turn number in `form_label`, or else those in the subject of `message` outside the campaign's
    `title`.
    """
    return (
        {form_label[1]}
        if form_label
        else {int(number) for number in _TURN_NUMBER_PATTERN.findall(message.subject.replace(title, ""))}
    )


def get_turn_opened_time(campaign: Campaign) -> datetime | None:
    """Return when the current turn of `campaign` opened, or None if no complete turn with a results file precedes it.

    This is the earliest of the recorded opening time, the mtime of the last results file, and that turn's date in git
    history, since cloning resets mtimes.
    """
    if not campaign.replay.complete_turns or not (
        results := (last_turn := campaign.replay.complete_turns[-1]).record.results
    ):
        return None
    modified_at = get_modified_time(campaign.directory / results.file)
    recorded_time = (
        parse_datetime(current_turn.metadata.opened or "", UTC) if (current_turn := campaign.replay.current) else None
    )
    return min(
        recorded_time or modified_at,
        modified_at,
        read_history(campaign.directory).dates.get(last_turn.number, modified_at),
    )


def get_modified_time(path: Path) -> datetime:
    """Return the modification time of `path`, truncated to seconds like a message date."""
    return datetime.fromtimestamp(int(path.stat().st_mtime), UTC)
