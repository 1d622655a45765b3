"""Classification of a message's lines as original text, quotation or signature.

Attribution lines are localized, so they are detected mainly by structure: a date and an address before a colon, or a
block of headers.
"""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import Literal

type LineOrigin = Literal["fresh", "quoted", "signature", "unsure"]
"""`unsure` is text after a plain "Otto wrote:", which may be the sender's or Otto's."""

_QUOTE_SEPARATOR_PATTERN = re.compile(
    r"-{2,} ?(original|forwarded|ursprüngliche|weitergeleitete|message d|message transf|mail original|mensaje|mensagem"
    r"|messaggio|oorspronkelijk|doorgestuurd|oprindelig|opprinnelig|ursprungligt|alkuperäinen|oryginalna|wiadomość"
    r"|původní|eredeti|исходное|пересылаемое|reply (message|above)|原始|元の).*--"
    r"|begin forwarded message:",
    re.IGNORECASE,
)
# Fasti's templates list orders below these lines, so they must be detected in any quoting style.
_TEMPLATE_HEADING_PATTERN = re.compile(
    r"\*?(wanted from you|this is how they were read:|this is what stopped it:|is this what you meant\?"
    r"|nothing in your (mail|message) was entered for turn .*|the umpire has entered your \w+ for turn .*"
    r"|if you meant to give \w+, name the places.*)\*?",
    re.IGNORECASE,
)
_HEADER_PATTERN = re.compile(r"\*?([^\W\d_]+(?:[ -][^\W\d_]+){0,2})\*? ?[:：]\*? ?(.*)")
_FROM_LABEL_PATTERN = re.compile(
    "from|von|de|da|van|från|fra|od|от|від|lähettäjä|feladó|από|kimden|发件人|寄件者|差出人|보낸 사람"
)
_OTHER_LABEL_PATTERN = re.compile(
    "sent|date|to|subject|gesendet|datum|betreff|envoyé( le)?|objet|enviad[oa]( el| em)?|fecha|asunto|assunto|inviato"
    "|oggetto|verzonden|onderwerp|skickat|ämne|sendt|dato|emne|wysłan[oe]|data|temat|отправлено|дата|кому|тема"
)
_EMAIL_ADDRESS_PATTERN = re.compile(r"\w@[\w-]+\.\w")
_TIME_PATTERN = re.compile(r"(?<!\d)\d{1,2}[:.h]\d\d(?!\d)")
_DATE_PATTERN = re.compile(r"(?<!\d)((19|20)\d\d|\d{1,2}[/.-]\d{1,2}[/.-]\d\d)(?!\d)")
_WROTE_PATTERN = re.compile(
    r".*(\b(wrote|writes|a écrit|escribió|escreveu|ha scritto|kirjoitti|написал[а()]*|пишет|pisze|írta|έγραψε)|写道"
    r"|\b(schrieb|schreef|skrev|napisał|napsal)\b.*) ?([:：] ?-*|-{2,})"
)
_ATTRIBUTION_START_PATTERN = re.compile(
    r"-* ?((On|Am|Le|El|Il|Op|Den|Em|W dniu|Dnia|Dne) |\w{2,3}\.?,? \d|\d{1,4}[ ./-]\w).*\d"
)
_CITATION_START_PATTERN = re.compile(r"(as|like|and as|but as|so)\b", re.IGNORECASE)
_SIGNATURE_PATTERN = re.compile(
    r"-- ?|(Sent from|Sent with|Get Outlook for|Envoyé (de|depuis)|Enviado desde|Inviato da|Sendt fra|Skickat från"
    r"|Verstuurd vanaf|Wysłane z|Отправлено (с|из)) .{,40}|Von meinem .{,40} gesendet\.?"
)
_POSTSCRIPT_PATTERN = re.compile(r"(p\.? ?p?s|edit|correction|actually|oops|sorry|oh|wait|scrap that)\b", re.IGNORECASE)
"""Matches text that the sender typed below an automatically inserted signature."""


def classify_lines(lines: list[str]) -> list[LineOrigin]:
    """Return the origin of each of `lines`."""
    lines = [line.strip()[:300] for line in lines]
    origins: list[LineOrigin] = []
    origin: LineOrigin = "fresh"
    for index, line in enumerate(lines):
        if line.startswith(">") or origin == "quoted" or not line:
            origins.append("quoted" if line.startswith(">") else origin)
            continue
        following_lines = [later_line for later_line in lines[index + 1 : index + 12] if later_line]
        has_quote_prefix = bool(following_lines) and following_lines[0].startswith(">")
        if line_count := _count_attribution_lines(lines[max(0, index - 2) : index + 1], has_quote_prefix):
            # With no `>` below it, nothing shows where the quotation ends, so it extends to the end of the message.
            origin = origin if has_quote_prefix else "quoted"
            origins[index + 1 - line_count :] = ["quoted"] * line_count
        elif _WROTE_PATTERN.fullmatch(line) and not _is_literary_citation(line, following_lines):
            origin = origin if has_quote_prefix else "unsure"
            origins.append("quoted")
        else:
            if (
                _QUOTE_SEPARATOR_PATTERN.match(line)
                or _TEMPLATE_HEADING_PATTERN.fullmatch(line)
                or _is_header_block([line, *following_lines])
            ):
                origin = "quoted"
            elif origin == "signature" and _POSTSCRIPT_PATTERN.match(line):
                origin = "fresh"
            elif origin == "fresh" and _SIGNATURE_PATTERN.fullmatch(line):
                origin = "signature"
            origins.append(origin)
    return origins


def is_attribution(line: str) -> bool:
    """Return whether `line` is an attribution that a mail client generated to introduce a quotation."""
    line = line.strip()[:600]
    has_address, has_time, has_date = (
        bool(pattern.search(line)) for pattern in (_EMAIL_ADDRESS_PATTERN, _TIME_PATTERN, _DATE_PATTERN)
    )
    if _WROTE_PATTERN.fullmatch(line):
        return has_address or has_time or has_date or bool(_ATTRIBUTION_START_PATTERN.match(line))
    if line.endswith((":", "：")):
        return has_date and (has_address or (has_time and not line[0].isalpha()))
    return has_date and has_address and line.endswith(">") and line[0].isdigit()


def _count_attribution_lines(lines: Sequence[str], has_quote_prefix: bool) -> int:
    """Return the number of lines in the attribution that ends at the last of `lines`, or 0 if there is none.

    If `has_quote_prefix`, a last line that has an email address and ends in a colon also counts.
    """
    for line_count in range(len(lines), 1, -1):
        first_line, *remaining_lines = lines[-line_count:]
        is_start = (
            _ATTRIBUTION_START_PATTERN.match(first_line)
            and _DATE_PATTERN.search(first_line)
            and not is_attribution(first_line)
        )
        is_continued = all(remaining_lines) and not _ATTRIBUTION_START_PATTERN.match(remaining_lines[-1])
        if is_start and is_continued and is_attribution(" ".join([first_line, *remaining_lines])):
            return line_count
    return int(
        is_attribution(lines[-1])
        or (has_quote_prefix and bool(_EMAIL_ADDRESS_PATTERN.search(lines[-1])) and lines[-1][-1] == ":")
    )


def _is_literary_citation(line: str, following_lines: Sequence[str]) -> bool:
    """Return whether `line` is like "As Polybius wrote:", or `following_lines` start with a quotation mark."""
    return bool(_CITATION_START_PATTERN.match(line)) or (bool(following_lines) and following_lines[0][0] in "\"'“‘„«")


def _is_header_block(lines: Sequence[str]) -> bool:
    """Return whether `lines` start with the headers of a quoted mail, such as From, Sent, To and Subject, in any order
    and language.
    """
    if not (first_header := _HEADER_PATTERN.fullmatch(lines[0])):
        return False
    headers = {
        header_match[1].lower(): header_match[2]
        for header_match in map(_HEADER_PATTERN.fullmatch, lines[:6])
        if header_match
    }
    if (
        _FROM_LABEL_PATTERN.fullmatch(first_header[1].lower())
        or _OTHER_LABEL_PATTERN.fullmatch(first_header[1].lower())
    ) and first_header[2]:
        senders = [value for label, value in headers.items() if _FROM_LABEL_PATTERN.fullmatch(label)]
        other_labels = [label for label in headers if _OTHER_LABEL_PATTERN.fullmatch(label)]
        # "From: Baetica" above "To: Morena" is an order.
        if (
            senders
            and other_labels
            and (other_labels != ["to"] or _EMAIL_ADDRESS_PATTERN.search(senders[0] + headers["to"]))
        ):
            return True
    values = [
        header_match[2] for header_match in takewhile(bool, map(_HEADER_PATTERN.fullmatch, lines[:6])) if header_match
    ]
    is_dated = any(_DATE_PATTERN.search(value) and _TIME_PATTERN.search(value) for value in values[:3])
    has_valid_start = _EMAIL_ADDRESS_PATTERN.search(first_header[2]) or any(
        _DATE_PATTERN.search(value) for value in values[:2]
    )
    return len(values) >= 3 and is_dated and bool(has_valid_start) and any(map(_EMAIL_ADDRESS_PATTERN.search, values))
