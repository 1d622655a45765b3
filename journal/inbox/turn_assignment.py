"""Checks that a message is for the current turn, and for the player who owns its sender address."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property

from engine.kernel.problems import Problem
from journal.inbox.interpreter import Content
from journal.inbox.order_writer import OrderWriter
from journal.inbox.reports import MessageReport
from journal.inbox.submission import Submission
from journal.inbox.turn_timing import get_turn_opened_time

_MAX_AGE_FOR_REPLY = timedelta(days=7)
"""The maximum time by which a message may predate its turn and still get a reply. An older one is assumed to be the
channel's history.
"""


class TurnAssigner:
    """An assigner of messages to turns. Messages dated `since` or later are for the current turn.

    The methods' `mentioned_turns` are the turn numbers that a message states.
    """

    def __init__(self, order_writer: OrderWriter, since: datetime | None) -> None:
        self.order_writer, self.replay, self.turn_number, self.since = (
            order_writer,
            order_writer.replay,
            order_writer.turn.number,
            since,
        )

    @property
    def cutoff_time(self) -> datetime | None:
        """The time before which a message is considered old."""
        return self.since or self._opened_time

    def check_other_turn(
        self, report: MessageReport, player: str, content: Content, mentioned_turns: set[int]
    ) -> MessageReport | None:
        """Return `report` marked `early` or `old` if its message is for another turn, and otherwise None.

        The turn is determined from `mentioned_turns` and from the date and `content` of the message from `player`.
        """
        if mentioned_turns and min(mentioned_turns) > self.turn_number:
            return replace(
                report,
                outcome="early",
                remark=f"it is for turn {min(mentioned_turns)}, and can be read when that opens",
            )
        if self._is_before_turn(report.letter, player, content, mentioned_turns):
            opened_time = None if self.since else self._opened_time
            is_recent = bool(opened_time and opened_time - report.letter.date < _MAX_AGE_FOR_REPLY)
            return replace(
                report,
                outcome="old",
                remark="it is older than this turn (if it is not, give --since)",
                doubtful=is_recent,
            )
        return None

    def _is_before_turn(self, message: Submission, player: str, content: Content, mentioned_turns: set[int]) -> bool:
        if self.since:
            return message.date < self.since
        seals = [*(seal for _, seal in content.seals), *content.quoted_seals]
        if self.turn_number in mentioned_turns or any(
            self.order_writer.is_current_turn_seal(player, seal) for seal in seals
        ):
            return False
        return bool(self._opened_time and message.date < self._opened_time)

    @cached_property
    def _opened_time(self) -> datetime | None:
        return get_turn_opened_time(self.order_writer.campaign)

    def validate_player_and_turn(
        self, message: Submission, player: str, content: Content, mentioned_turns: set[int]
    ) -> Problem | None:
        """Return a problem if `player` has not joined, or `message` names another player or turn, and otherwise None.

        The form label in `content`, and `mentioned_turns` from the subject, are checked.
        """
        rule, error_message = "turn-order", ""
        if player not in self.replay.position.players:
            rule, error_message = (
                "not-yours",
                f"{self.replay.position.names.get_display_name(player)} has not joined yet.",
            )
        elif content.form_label and content.form_label[0] != player:
            rule, error_message = (
                "not-yours",
                f"This sheet is marked as {content.form_label[0]}'s, and the message is from {player}.",
            )
        elif content.form_label and content.form_label[1] != self.turn_number:
            error_message = (
                f"This sheet was written for turn {content.form_label[1]}, and it is now turn {self.turn_number}."
            )
        elif mentioned_turns and self.turn_number not in mentioned_turns and not self.since and not content.seals:
            error_message = (
                f"The subject says turn {max(mentioned_turns)}, and it is now turn {self.turn_number}. "
                f'Send it again with "turn {self.turn_number}" in the subject, or ask the umpire to read it with '
                "--since."
            )
        return Problem(message.file, 1, 1, rule, error_message) if error_message else None
