"""Removal of signatures that have no `-- ` delimiter from text that will be published."""

import re
from collections.abc import Callable, Sequence

from journal.mail.mime.source_line import SourceLine

SIGN_OFF_REGEX = (
    r"(cheers|ta|(many )?thanks|thank you|((kind|best|warm) )?regards|(all the )?best|(with )?best wishes"
    r"|yours( \w+ly)?|vale|bye|see you( on| at)?( the)?( \w+)?)"
)

_MAX_LINE_LENGTH = 300
_MAX_HEADING_WORDS = 12
_SIGN_OFF_PATTERN = re.compile(rf"(?i:{SIGN_OFF_REGEX}|sincerely)(,? [A-Z]\w*){{0,2}}[,.!]*|[-–—~_=*]+ ?([A-Z]\w* ?)?")
_PHONE_NUMBER_REGEX = (
    r"(?<![\w+])(?<!\d[ .-])(\+\d(?:[ ().\xa0-]{0,2}\d){8,14}|\(?0(?:[ )./\xa0-]{0,2}\d){9,10}"
    r"|(1[ .-])?\(?\d{3}\)?[ .-]\d{3}[.-]\d{4})(?![ .-]?\d)"
)
_EMAIL_ADDRESS_REGEX = r"(?<![\w.+-])[\w.+-]+@[\w-]+(\.[\w-]+)+"
_REDACTED_PATTERN = re.compile(f"{_PHONE_NUMBER_REGEX}|{_EMAIL_ADDRESS_REGEX}")
_CONTACT_PATTERN = re.compile(
    rf"{_REDACTED_PATTERN.pattern}"
    r"|(?i:\b(tel|telephone|phone|mob|mobile|cell|fax)\b\W{0,3}\d[\d ().-]{5})"
    r"|(^|[,|] ?)\d{1,5}[a-z]?,? ([A-Z][\w'.]* ){1,3}"
    r"(Street|St|Road|Rd|Avenue|Ave|Lane|Ln|Drive|Dr|Close|Crescent|Terrace|Way|Place|Court|Gardens|Boulevard|Blvd)\b"
    r"|^\d{1,4},? (?i:rue|avenue) |(?i:stra(ss|ß)e|str\.|straat) \d"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|, [A-Z]{2} \d{5}\b"
)
_DISCLAIMER_PATTERN = re.compile(
    r"\W*(this (e-?mail|message|communication)\b.{0,80}\b(confidential|privileged|intended|scanned|virus)"
    r"|confidentiality notice|disclaimer:|if you (are not the intended|have received this)|registered (in|office)"
    r"|please consider the environment)",
    re.IGNORECASE,
)
_URL_PATTERN = re.compile(r"(\w+: ?)?<?(https?://|www\.)\S+")
_POSTSCRIPT_PATTERN = re.compile(r"(p\.? ?p?s|also|and|edit|correction|actually|oops|sorry|oh|wait)\b", re.IGNORECASE)


def strip_signature(lines: Sequence[SourceLine], is_sender_name: Callable[[str], bool]) -> list[SourceLine]:
    """Return `lines` without each block of contact details, and the sign-off, name and job title around it.
    `is_sender_name` tests whether a text is the sender's name.

    The first line, postscripts and other paragraphs are retained, because they may contain orders.
    """
    text_lines = [line for line in lines if line.text.strip()]
    texts = [line.text.strip()[:_MAX_LINE_LENGTH] for line in text_lines]
    starts_paragraph = [
        not index or line.number > text_lines[index - 1].number + 1 for index, line in enumerate(text_lines)
    ]

    def is_signature_start(index: int) -> bool:
        return bool(_SIGN_OFF_PATTERN.fullmatch(texts[index])) or (
            _is_short_capitalized_line(texts[index]) and is_sender_name(texts[index])
        )

    removed_lines: set[int] = set()
    end = 1
    for index in range(1, len(texts)):
        if index < end or not _is_contact_line(texts[index]):
            continue
        first_index = index
        while first_index > end and (
            _is_short_capitalized_line(texts[first_index - 1]) or is_signature_start(first_index - 1)
        ):
            first_index -= 1
        signature_start = next(filter(is_signature_start, range(first_index, index)), None)
        start = signature_start or next(
            (row for row in range(index, first_index - 1, -1) if starts_paragraph[row]), index
        )
        removes_paragraph = bool(signature_start or _DISCLAIMER_PATTERN.match(texts[index]))
        end = index + 1
        while end < len(texts) and not _POSTSCRIPT_PATTERN.match(texts[end]):
            if _is_contact_line(texts[end]) or _URL_PATTERN.fullmatch(texts[end]):
                removes_paragraph |= bool(_DISCLAIMER_PATTERN.match(texts[end]))
            elif starts_paragraph[end] or not (removes_paragraph or _is_short_capitalized_line(texts[end])):
                break
            end += 1
        removed_lines.update(map(id, text_lines[start:end]))
    return [line for line in lines if id(line) not in removed_lines]


def redact_contact_details(text: str) -> str:
    """Return `text` with an ellipsis in place of each mail address and phone number."""
    return _REDACTED_PATTERN.sub("…", text)


def _is_contact_line(text: str) -> bool:
    """Return whether `text` is a legal disclaimer, or contact details that are not part of a sentence."""
    if _DISCLAIMER_PATTERN.match(text):
        return True
    remaining_text, match_count = _CONTACT_PATTERN.subn(" ", text)
    return bool(match_count) and len(re.findall(r"(?<!\S)[a-z]{2,}(?!\S*[:/])", remaining_text)) <= 1


def _is_short_capitalized_line(text: str) -> bool:
    """Return whether `text` is short and capitalized, like a name, a job title or a town."""
    words = [word for word in re.findall(r"[^\W\d_][\w'’]*", text) if word not in ("of", "and", "the", "de", "van")]
    is_sentence = text.endswith(("!", "?")) or (text.endswith(".") and not text.endswith(("Ltd.", "Inc.", "Co.")))
    return len(words) <= _MAX_HEADING_WORDS and not is_sentence and all(word[0].isupper() for word in words)
