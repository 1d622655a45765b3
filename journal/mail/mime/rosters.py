"""Conversion of a roster that is attached to a message, or pasted into it, to the YAML of a `roster` order."""

import json
from itertools import takewhile

from engine.kernel.roster_table import has_roster_header
from journal.mail.mime.quotes import classify_lines
from journal.rendering.spreadsheets import RosterTooLargeError, read_table_file


def _format_roster_order(table_text: str) -> str:
    return f"roster: {json.dumps(table_text, ensure_ascii=False)}"


def convert_roster_attachment(content: bytes) -> str | None:
    """Return the YAML `roster` order for the CSV, TSV or xlsx file `content`, or None if it is unreadable or has no
    roster header. Raise `RosterTooLargeError` if it is a roster with too many rows or columns.
    """
    try:
        text = read_table_file(content)
    except RosterTooLargeError:
        raise
    except ValueError:
        return None
    return _format_roster_order(text) if has_roster_header(text) else None


def extract_pasted_roster(body: str) -> tuple[str, str | None]:
    """Return `body` with its roster replaced by blank lines, and the roster's YAML order. Return `(body, None)` if it
    has no unquoted roster or has a form block.

    A roster starts with a header row, and ends before the first line that lacks the header's delimiter.
    """
    lines = body.split("\n")
    if "BEGIN FASTI FORM" in body:  # The form's block already has any roster that its summary shows.
        return body, None
    for index, line in enumerate(lines):
        is_candidate = len(line) < 200 and ":" not in line and any(delimiter in line for delimiter in "\t;,")
        if is_candidate and has_roster_header(line):
            if classify_lines(lines)[index] != "fresh":
                break
            rows = _list_leading_rows(lines[index:], max("\t;,", key=line.count))
            lines[index : index + len(rows)] = [""] * len(rows)
            return "\n".join(lines), _format_roster_order("\n".join(rows))
    return body, None


def _list_leading_rows(lines: list[str], delimiter: str) -> list[str]:
    return list(takewhile(lambda line: delimiter in line, lines))
