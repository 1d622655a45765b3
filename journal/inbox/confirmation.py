"""Matching of a player's "yes" or "no" reply to one of their unresolved messages."""

import re
from collections.abc import Sequence

from journal.inbox.reply_tokens import find_reply_tokens
from journal.inbox.reports import UnresolvedMessage
from journal.inbox.submission import Submission

_REPLY_SUBJECT_PATTERN = re.compile(r"\s*(re|aw|sv)\s?:", re.IGNORECASE)
_GAME_SUBJECT_PATTERN = re.compile(r"\b(turn|orders?|decisions?|moves?)\b", re.IGNORECASE)


def find_referenced_message(
    message: Submission, unresolved_messages: Sequence[UnresolvedMessage], title: str
) -> UnresolvedMessage | None:
    """Return the entry of `unresolved_messages` that `message` replies to, or else the latest authenticated one, or
    None. `message` itself and newer entries are ignored.

    An unauthenticated entry is matched only by the reply token of Fasti's confirmation request. There is no fallback to
    the latest entry if `message` is a reply whose subject mentions neither the campaign's `title` nor a turn, orders,
    decisions or moves.
    """
    earlier_messages = [
        candidate
        for candidate in unresolved_messages
        if candidate.date <= message.date and candidate.identity != message.identity
    ]
    for candidate in reversed(earlier_messages):
        if message.reply_tokens & find_reply_tokens(*candidate.questions) or (
            candidate.proved and candidate.message_id in message.references
        ):
            return candidate
    is_unrelated_reply = (
        _REPLY_SUBJECT_PATTERN.match(message.subject)
        and title not in message.subject
        and not _GAME_SUBJECT_PATTERN.search(message.subject)
    )
    return (
        None
        if is_unrelated_reply
        else next((candidate for candidate in reversed(earlier_messages) if candidate.proved), None)
    )
