"""Removal of personal links' keys from text that may be stored in the campaign's files or printed in a log."""

import re
from dataclasses import replace

from journal.inbox.submission import Submission

_LINE_BREAK = r"(?:[ \t]*\r?\n[> \t]*)?"
"""The pattern of an optional line break and `>` quote markers, which a mail client inserts where it wraps a long link.
"""
_KEY_PREFIX = "".join(character + _LINE_BREAK for character in "AGE-SECRET-KEY-") + "1"
_KEY_PATTERN = re.compile(rf"{_KEY_PREFIX}(?:(?:{_LINE_BREAK}[0-9A-Z]){{58}}|[0-9A-Z]*)", re.IGNORECASE)


def redact_link_keys(text: str) -> str:
    """Return `text` with each age identity replaced by an ellipsis, even if it is wrapped over several lines. Line
    breaks and `>` quote markers are preserved.
    """
    return _KEY_PATTERN.sub(lambda match: "…" + "".join(re.findall(r"\n[> ]*", match[0])), text)


def redact_submission(submission: Submission) -> Submission:
    """Return a copy of `submission` without link keys in its subject and text."""
    parts = [replace(part, text=redact_link_keys(part.text)) for part in submission.parts]
    return replace(submission, subject=redact_link_keys(submission.subject), parts=parts)
