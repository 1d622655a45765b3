"""Detection of non-delivery reports, and of the outgoing messages that they concern."""

import re
from email.message import Message

from journal.inbox.reply_tokens import find_reply_tokens

_BOUNCE_SENDER_PATTERN = re.compile(r"(mailer-daemon|postmaster)@", re.IGNORECASE)
_DELAY_SUBJECT_PATTERN = re.compile(r"\b(delay|delayed|warning|still being retried)\b", re.IGNORECASE)


def find_bounced_tokens(mime_message: Message, data: bytes) -> frozenset[str]:
    """Return the reply tokens in `data`, the raw form of `mime_message`, if it reports a failed delivery, and otherwise
    an empty set.

    An RFC 3464 report is a failure if it has `Action: failed`. Any other is recognized by its headers.
    """
    actions = [str(part["Action"]).strip().lower() for part in mime_message.walk() if part["Action"]]
    is_unstructured_bounce = "X-Failed-Recipients" in mime_message or (
        _BOUNCE_SENDER_PATTERN.search(str(mime_message["From"]))
        and not _DELAY_SUBJECT_PATTERN.search(str(mime_message["Subject"]))
    )
    is_failure = "failed" in actions if actions else is_unstructured_bounce
    return find_reply_tokens(data.decode("latin-1")) if is_failure else frozenset()
