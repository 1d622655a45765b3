"""Parsing of a raw email into its sender, arrival time and content."""

import email
import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email import policy
from email.errors import MessageError
from email.message import Message
from email.utils import getaddresses, parsedate_to_datetime

from engine.kernel.problems import Problem
from journal.inbox.reply_tokens import REPLY_TOKEN_PATTERN, find_reply_tokens
from journal.inbox.submission import Submission
from journal.mail.mime.auto_reply import is_automatic_message
from journal.mail.mime.body import (
    MessageBody,
    UnreadableMessageError,
    create_text_part,
    decode_message_text,
)
from journal.mail.mime.bounce import find_bounced_tokens
from journal.mail.mime.chat_exports import convert_telegram_export

MAX_MESSAGE_BYTES = 25_000_000

_MAX_CLOCK_SKEW = timedelta(minutes=30)
"""A date further than this in the future is treated as invalid."""
_HEADER_BLOCK_PATTERN = re.compile(rb"([!-9;-~]+:.*\n([ \t].*\n)*)+")
_FROM_HEADER_PATTERN = re.compile(rb"^from:.*(\n[ \t].*)*@", re.IGNORECASE | re.MULTILINE)
_ENCODED_WORD_PATTERN = re.compile(r"=\?[\w*-]+\?(q\?[^?]*|b\?[\w+/]{2,}=*)\?=", re.IGNORECASE | re.ASCII)
"""A well-formed RFC 2047 word. `email` decodes a malformed one without reporting a defect."""
_AUTHOR_HEADERS = ("x-original-from", "original-from", "x-original-sender", "x-mailfrom", "reply-to", "cc")
_DELETED_HEADER_PATTERNS = {
    "x-mozilla-status": "[0-9a-f]{3}[89a-f]",
    "x-mozilla-status2": "[0-9a-f]{2}[2367abef][0-9a-f]{5}",
    "x-status": "[a-z]*d[a-z]*",
    "x-gmail-labels": "(.*,)?(trash|bin|drafts?)(,.*)?",
}


@dataclass(frozen=True, kw_only=True)
class IncomingMessage(Submission):
    """An email or pasted text. The sender's Date header is its `date` only if no server recorded an arrival time."""

    channel: str = "mail"
    is_sender_hidden: bool = False
    """Whether a mailing list has rewritten `sender`, and the author's address is in no other header."""


def parse_message(
    data: bytes, file: str, fallback_date: datetime, *, arrived_at: datetime | None = None
) -> IncomingMessage:
    """Return the message in `data`, an email or plain text, with `file` as its source name. Failures are reported in
    the result's `error`.

    `fallback_date` is used if the message has no date. `arrived_at`, the mailbox's timestamp, overrides all other
    dates.
    """
    message = IncomingMessage(
        file=file, identity=compute_digest(fallback_date, hashlib.sha256(data).hexdigest()), date=fallback_date
    )
    try:
        if not has_headers(data) and len(data) <= MAX_MESSAGE_BYTES:
            text = decode_message_text(data)
            if not has_headers(data := text.lstrip().encode(errors="replace")):
                return replace(message, parts=[create_text_part(file, convert_telegram_export(text) or text)])
        if len(data) > MAX_MESSAGE_BYTES:
            raise UnreadableMessageError("limit", "This message is over 25 MB, which is the most that Fasti reads.")
        mime_message = email.message_from_bytes(data, policy=policy.default)
        headers = {name.lower(): " ".join(str(value).split())[:2000] for name, value in mime_message.raw_items()}
        message = _apply_headers(message, headers)
        date = arrived_at or _get_arrival_time(mime_message, headers, fallback_date)
        message = replace(
            message,
            date=date,
            has_invalid_date=not arrived_at and date is fallback_date and bool(_parse_date(headers.get("date", ""))),
            bounced_tokens=find_bounced_tokens(mime_message, data),
        )
        body = MessageBody(mime_message, file)
    except UnreadableMessageError as error:
        return replace(message, error=Problem(file, 1, 1, error.rule, error.message))
    except RecursionError:
        return replace(message, error=Problem(file, 1, 1, "limit", "This message has too many parts within parts."))
    except LookupError, ValueError, TypeError, MessageError:  # Raised by `email` for a malformed charset or name.
        error_message = "Part of this message is in an encoding that Fasti cannot read."
        return replace(message, error=Problem(file, 1, 1, "syntax", error_message))
    identity_key = message.message_id or _parse_date(headers.get("date", "")) or fallback_date
    warning_message = f"Fasti cannot read {body.unsupported_attachment}. Any orders in it must be sent as text."
    message = replace(
        message,
        reply_tokens=find_reply_tokens(*message.references, message.subject, *(part.text for part in body.parts)),
        parts=[replace(part, text=REPLY_TOKEN_PATTERN.sub("…", part.text)) for part in body.parts],
        photographs=body.photographs,
        warning=Problem(file, 1, 1, "mail", warning_message) if body.unsupported_attachment else message.warning,
        identity=compute_digest(message.sender, identity_key, *body.canonical_texts),
    )
    is_deleted = any(
        re.fullmatch(regex, headers.get(name, "").lower()) for name, regex in _DELETED_HEADER_PATTERNS.items()
    )
    return mark_message_deleted(message) if is_deleted else message


def mark_message_deleted(message: IncomingMessage) -> IncomingMessage:
    """Return a copy of `message` without its content, marked automatic, and with a warning unless it was already
    automatic.

    Mail clients retain deleted messages until the mailbox is compacted.
    """
    warning = Problem(message.file, 1, 1, "mail", "This mail is marked as deleted, and was not read.")
    return replace(
        message, is_automatic=True, parts=(), photographs=(), warning=None if message.is_automatic else warning
    )


def has_headers(data: bytes) -> bool:
    headers = _HEADER_BLOCK_PATTERN.match(data[:200_000])
    return bool(headers and _FROM_HEADER_PATTERN.search(headers[0]))


def compute_digest(*values: object) -> str:
    return hashlib.sha256(ascii([str(value) for value in values]).encode()).hexdigest()[:24]


def _apply_headers(message: IncomingMessage, headers: Mapping[str, str]) -> IncomingMessage:
    subject = str(policy.default.header_fetch_parse("subject", headers.get("subject", "")))
    if any("=?" in _ENCODED_WORD_PATTERN.sub("", headers.get(name, "")) for name in ("subject", "content-type")):
        message = replace(message, warning=Problem(message.file, 1, 1, "syntax", "This mail's heading is garbled."))
    message_id = re.fullmatch(r"<[!-;=@-~]{1,900}>", headers.get("message-id", ""))
    author = _find_author_address(headers)
    sender = author or headers.get("from", "").encode(errors="surrogateescape").decode(errors="replace")
    return replace(
        message,
        sender=sender,
        is_sender_hidden=author is None and _is_sender_rewritten(headers),
        subject=subject,
        message_id=message_id[0] if message_id else "",
        references=re.findall(r"<[^<> ]+>", f"{headers.get('in-reply-to', '')} {headers.get('references', '')}"),
        is_automatic=is_automatic_message(headers, sender, subject),
    )


def _parse_addresses(header: str) -> set[str]:
    return {address.lower() for _, address in getaddresses([header]) if "@" in address}


def _get_list_addresses(headers: Mapping[str, str]) -> set[str]:
    list_headers = f"{headers.get('list-post', '')} {headers.get('mailing-list', '')} {headers.get('x-beenthere', '')}"
    return set(re.findall(r"[\w.+=-]+@[\w.-]+", list_headers.lower()))


def _is_sender_rewritten(headers: Mapping[str, str]) -> bool:
    """Return whether `headers` show that a mailing list replaced `From`, as many do to satisfy the sender's DMARC
    policy.
    """
    is_list, sender = {"list-id", "list-post", "mailing-list"} & headers.keys(), headers.get("from", "")
    return bool(
        is_list and (_parse_addresses(sender) & _get_list_addresses(headers) or re.search(r"[ _]via[ _]", sender))
    )


def _find_author_address(headers: Mapping[str, str]) -> str | None:
    senders = _parse_addresses(headers.get("from", ""))
    if not _is_sender_rewritten(headers):
        return senders.pop() if len(senders) == 1 else None
    if encoded_match := re.fullmatch(r"([^=@]+)=([\w.-]+)@groups\.io", min(senders, default="")):
        return f"{encoded_match[1]}@{encoded_match[2]}"
    excluded_addresses = senders | _get_list_addresses(headers) | _parse_addresses(headers.get("to", ""))
    candidate_sets = (_parse_addresses(headers.get(name, "")) - excluded_addresses for name in _AUTHOR_HEADERS)
    return candidates.pop() if len(candidates := next(filter(None, candidate_sets), set())) == 1 else None


def _get_arrival_time(mime_message: Message, headers: Mapping[str, str], fallback_date: datetime) -> datetime:
    """Return the first valid, non-future date in the five newest Received headers of `mime_message` or the Date in
    `headers`, or else `fallback_date`.
    """
    timestamps = [line.rpartition(";")[2] for line in mime_message.get_all("received", [])[:5]]
    dates = filter(None, map(_parse_date, [*timestamps, headers.get("date", "")]))
    return next(
        (date for date in dates if date <= max(fallback_date, datetime.now(UTC)) + _MAX_CLOCK_SKEW), fallback_date
    )


def _parse_date(text: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        parsed_date = parsedate_to_datetime(text)
        return parsed_date.replace(tzinfo=parsed_date.tzinfo or UTC).astimezone(UTC)
    return None
