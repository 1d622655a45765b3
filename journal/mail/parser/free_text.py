"""Extraction of text that is stored verbatim: proclamations and free-text orders."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from engine.kernel.menus import TEXT_PLACEHOLDER
from journal.mail.mime.source_line import SourceLine
from journal.mail.parser.signatures import SIGN_OFF_REGEX, strip_signature

_PROCLAMATION_PREFIX_PATTERN = re.compile(
    r"\W*(?:(?:my |our |a |public )?(?:proclamation|proclaim|announcement|press release|for the (?:journal|chronicle))"
    r"(?: for this turn)?(?: is| reads)?\W*?(?::|\s[-–—]\s|$|(?=[\"“]))"
    r"|(?:i|we|please) (?:hereby )?(?:proclaim|publish this)(?: that\b|:|(?= [\"“])))\s*",
    re.IGNORECASE,
)
_INLINE_PROCLAMATION_PATTERN = re.compile(r"(?<=[.!]) (?=(?:My )?[Pp]roclamation\b)")
_YAML_PROCLAMATION_PATTERN = re.compile(r"""\s*proclamation: ["'|>]""")
_CLOSING_QUOTES = {'"': '"', "“": "”", "«": "»"}
_GREETING_REGEX = r"(hi|hiya|hello|hey|dear|ave|salve|greetings|(good )?(morning|afternoon|evening))"
_GREETING_PATTERN = re.compile(
    rf"\s*(?i:{_GREETING_REGEX}( (there|all|mate|ump(ire)?))?)( [A-Z]\w*| \w+(?=[,!]))?\s*([,!.:–—-]+\s*|$)"
    r"|[A-Z][a-z]+,\s*$"
)
_MIN_WRAPPED_LINE_LENGTH = 60


def extract_proclamation(
    lines: Sequence[SourceLine], is_order: Callable[[str], bool]
) -> tuple[list[SourceLine], str, bool, list[SourceLine]]:
    """Return the source lines of the first proclamation in `lines`, its text, whether it is quoted, and the other
    lines. The first two are empty if there is none.

    It will be published, so it ends at its closing quotation mark or at the end of its line. An unquoted one continues
    onto a wrapped line unless `is_order` accepts that line.
    """
    lines = [
        replace(line, text=text) for line in lines for text in _INLINE_PROCLAMATION_PATTERN.split(line.text, maxsplit=1)
    ]
    for index, line in enumerate(lines):
        if not (prefix_match := _PROCLAMATION_PREFIX_PATTERN.match(line.text)) or _YAML_PROCLAMATION_PATTERN.match(
            line.text
        ):
            continue
        end, proclamation = index + 1, line.text[prefix_match.end() :].strip()
        if not proclamation and lines[end:] and not is_order(lines[end].text):
            end, proclamation = end + 1, lines[end].text.strip()
        closing_quote = _CLOSING_QUOTES.get(proclamation[:1], "")
        if closing_quote and not any(
            closing_quote in text for text in (proclamation[1:], *(later_line.text for later_line in lines[end:]))
        ):
            closing_quote = ""
        while lines[end:] and (
            closing_quote not in proclamation[1:]
            if closing_quote
            else _is_wrapped_line(lines[end - 1], lines[end], is_order)
        ):
            end, proclamation = end + 1, f"{proclamation} {lines[end].text.strip()}"
        proclamation, _, trailing_text = (
            proclamation[1:].partition(closing_quote) if closing_quote else (proclamation, "", "")
        )
        if proclamation.strip():
            last_line = lines[end - 1]
            trailing_lines = (
                [SourceLine(last_line.file, last_line.number, trailing_text)] if trailing_text.strip(" .") else []
            )
            return (
                list(lines[index:end]),
                proclamation.strip(),
                bool(closing_quote),
                [*lines[:index], *trailing_lines, *lines[end:]],
            )
    return [], "", False, list(lines)


def join_free_text(lines: Sequence[SourceLine], label: str) -> tuple[str, bool]:
    """Return `lines` joined into one text, and whether it started with the part of `label` before `TEXT_PLACEHOLDER`,
    which is removed.
    """
    text = "".join(
        "\n" * min(2, line.number - previous_line.number) + line.text.rstrip()
        for previous_line, line in pairwise([lines[0], *lines])
    )
    prefix_match = re.match(rf"\s*{re.escape(label.partition(TEXT_PLACEHOLDER)[0].strip())}\s*", text, re.IGNORECASE)
    return text[prefix_match.end() if prefix_match else 0 :].strip(), bool(prefix_match and prefix_match[0].strip())


def strip_greeting_and_signature(
    lines: Sequence[SourceLine], is_sender_name: Callable[[str], bool]
) -> list[SourceLine]:
    """Return `lines`, which must not be empty, without the greeting, the sign-off, the signature and blank lines.

    `is_sender_name` tests whether a text is the sender's name. If no line would remain, only the signature is removed.
    """
    lines = strip_signature(lines, is_sender_name)
    body_lines = [
        replace(lines[0], text=_GREETING_PATTERN.sub("", lines[0].text, 1))
        if _GREETING_PATTERN.match(lines[0].text)
        else lines[0]
    ]
    body_lines = [line for line in (*body_lines, *lines[1:]) if line.text.strip()]
    while body_lines:
        text = body_lines[-1].text.strip()
        sign_off_match = re.search(rf"(^|(?<=[.!] ))(?i:{SIGN_OFF_REGEX})(,? [A-Z]\w*){{0,2}}[,.!]*$", text)
        signature_match = len(body_lines) > 1 and re.fullmatch(
            rf"(?i:{SIGN_OFF_REGEX})[,.!]* \w+( \w+)?", f"{body_lines[-2].text.strip()} {text}"
        )
        if sign_off_match and sign_off_match.start():
            return [*body_lines[:-1], replace(body_lines[-1], text=text[: sign_off_match.start()])]
        if not (sign_off_match or (signature_match and text.istitle()) or is_sender_name(text)):
            return body_lines
        body_lines.pop()
    return list(lines)


def _is_wrapped_line(line: SourceLine, next_line: SourceLine, is_order: Callable[[str], bool]) -> bool:
    return (
        next_line.number == line.number + 1
        and len(line.text) >= _MIN_WRAPPED_LINE_LENGTH
        and not is_order(next_line.text)
    )
