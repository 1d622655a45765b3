"""The rules for sender authentication and deadlines, which are the same for every channel."""

from collections.abc import Sequence
from datetime import datetime

from engine.kernel.battles import Battle
from engine.kernel.open_rounds import OpenRound
from journal.inbox import outbox
from journal.inbox.reports import UnresolvedMessage
from journal.inbox.slots import list_pending_keys
from journal.inbox.submission import Submission
from journal.storage.campaign import Campaign
from journal.storage.deadlines import (
    AnyReplay,
    Deadline,
    format_display_datetime,
    get_deadlines,
    get_schedule,
    get_timezone,
)

UNVERIFIED_SENDER_MESSAGE = "Anybody can put your address on a message, and this one is not a reply to one of ours."


def is_authenticated(campaign: Campaign, submission: Submission, player: str | None) -> bool:
    """Return whether the channel or a reply token of `campaign` proves that `player`, or the umpire if that is None,
    sent `submission`.
    """
    return submission.is_authenticated or outbox.has_valid_reply_token(campaign, submission, player)


def get_expired_deadlines(replay: AnyReplay, now: datetime) -> dict[str, Deadline]:
    """Return the deadlines of the current turn of `replay` that have expired by `now`, by input key. The result is
    empty if the schedule is paused or there is no current turn.
    """
    if get_schedule(replay).paused or not replay.current or replay.current.metadata.paused_since:
        return {}
    return {key: deadline for key, deadline in get_deadlines(replay).items() if deadline.at and deadline.at <= now}


class DeadlineChecker:
    """A callback that returns the reason why a player's submission is late, or None if it is not. A player may clarify
    a timely unresolved submission after the deadline.

    A battle's deadline counts only if overdue battles are diced and its key is not in `reported_keys`. An open round's
    counts only if `reported_keys` is empty, so that a reported game can still be confirmed.
    """

    def __init__(
        self,
        replay: AnyReplay,
        now: datetime,
        unresolved_messages: Sequence[UnresolvedMessage],
        reported_keys: Sequence[str],
    ) -> None:
        self.replay, self.unresolved_messages = replay, unresolved_messages
        should_dice_battles = get_schedule(replay).late_battles == "dice"
        self.expired_deadlines = {
            key: deadline.at
            for key, deadline in get_expired_deadlines(replay, now).items()
            if deadline.at
            and (not isinstance(replay.waiting.get(key), Battle) or (should_dice_battles and key not in reported_keys))
            and not (reported_keys and isinstance(replay.waiting.get(key), OpenRound))
        }

    def __call__(self, submission: Submission, player: str) -> str | None:
        keys = list_pending_keys(self.replay, player)
        if not keys or not self.expired_deadlines.keys() >= set(keys):
            return None
        due_time = max(self.expired_deadlines[key] for key in keys)
        if submission.date <= due_time or any(
            message.player == player and message.date <= due_time for message in self.unresolved_messages
        ):
            return None
        arrival_text, deadline_text = (
            format_display_datetime(timestamp, get_timezone(self.replay)) for timestamp in (submission.date, due_time)
        )
        return f"This arrived on {arrival_text}, and the deadline was {deadline_text}. Only the umpire can extend it."
