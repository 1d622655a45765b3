"""Parsing of a roster that is pasted from a spreadsheet, or saved as CSV."""

import csv
import re
from collections.abc import Iterator

from engine.kernel.text import quote_value

MAX_TABLE_CHARS = 100_000
_COLUMN_PATTERNS = {
    "name": r"((unit|character|warrior|model|fighter|hero) )?names?",
    "type": r"((unit|troop) )?(types?|class)",
    "points": r"(points?|pts)( (cost|value))?|cost|value",
    "character": r"(is )?(character|hero)",
    "army": r"army",
    "experience": r"experience|exp|xp",
    "wounds": r"wounds|injuries",
    "honours": r"(battle )?honou?rs",
}
_ALTERNATIVE_NAME_PATTERN = r"units?|warriors?|fighters?|models?"
_POSITIONAL_COLUMNS = ("name", "type", "points")
_IGNORED_TEXT_PATTERN = re.compile(r"[\0\ufeff]|^(```|\"?sep=).*", re.MULTILINE)
_INTEGER_PATTERN = re.compile(r"(?i)\+?(\d{1,3}(?:[, ']\d{3})+|\d+)(?:[.,]0{1,2})? ?(?:pts?\.?|points?|xp)?")
_TOTAL_PATTERN = re.compile(r"(?i)(sub|grand )?totals?( points)?:?")
_FORMULA_PREFIXES = ("=", "+", "-", "@")


def escape_cell(text: str) -> str:
    """Return `text` with a leading apostrophe if a spreadsheet would evaluate it as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_PREFIXES) else text


def _normalize_cell(cell: str) -> str:
    cell = " ".join(cell.split())
    return cell[1:] if cell[:1] == "'" and cell[1:].startswith(_FORMULA_PREFIXES) else cell


def _split_rows(text: str) -> list[list[str]]:
    text = _IGNORED_TEXT_PATTERN.sub("", text)
    unquoted_lines = re.sub(r'"[^"]*"', "", text).splitlines()
    delimiter = max("\t;,", key=lambda candidate: sum(candidate in line for line in unquoted_lines))
    try:
        rows = list(csv.reader(text.splitlines(keepends=True), delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        raise ValueError("This roster cannot be read as a table. Save it again, as CSV.") from None
    return [cells for row in rows if any(cells := [*map(_normalize_cell, row)])]


def _find_columns(row: list[str]) -> dict[str, int]:
    """Return the index of each known column, by key, if `row` is a header with a name column, and otherwise `{}`. Raise
    `ValueError` if two cells of a header match the same column.
    """
    titles = [" ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", cell).lower())) for cell in row]

    def find_indexes(pattern: str) -> list[int]:
        return [index for index, title in enumerate(titles) if re.fullmatch(pattern, title)]

    indexes = {key: find_indexes(pattern) for key, pattern in _COLUMN_PATTERNS.items()}
    unit_indexes = find_indexes(_ALTERNATIVE_NAME_PATTERN)
    key = "type" if indexes["name"] else "name"
    indexes[key] = indexes[key] or unit_indexes
    columns = {key: matches[0] for key, matches in indexes.items() if matches}
    if "name" not in columns or (len(columns) == 1 and any(re.fullmatch(_INTEGER_PATTERN, cell) for cell in row)):
        return {}
    if repeated_key := next((key for key, matches in indexes.items() if matches[1:]), None):
        raise ValueError(f"Two columns of this roster could be the {repeated_key}. Rename or remove one.")
    return columns


def has_roster_header(text: str) -> bool:
    """Return whether the first `MAX_TABLE_CHARS` characters of `text` have a header with a name column and a points or
    type column. Return False if the table is malformed or ambiguous.
    """
    try:
        return any({"points", "type"} & {*_find_columns(row)} for row in _split_rows(text[:MAX_TABLE_CHARS]))
    except ValueError:
        return False


def _parse_row(row: list[str], columns: dict[str, int]) -> Iterator[dict[str, str]]:
    entry = {key: row[index] for key, index in columns.items() if index < len(row) and row[index] not in ("", "-")}
    is_total = any(map(_TOTAL_PATTERN.fullmatch, (next(filter(None, row)), entry.get("name", ""))))
    if is_total or ("name" not in entry and {*entry} <= {"points"}):
        return
    if "name" not in entry:
        raise ValueError(f"The row with {quote_value(next(iter(entry.values())))} has no name. Add it.")
    for key in {"points", "experience"} & {*entry}:
        if not (match := _INTEGER_PATTERN.fullmatch(entry[key])):
            raise ValueError(f"{entry['name']} has {quote_value(entry[key])} as {key}. Write a whole number.")
        entry[key] = re.sub(r"\D", "", match[1])
    if entry.get("character", "").lower() in ("x", "✓", "1", "0"):
        entry["character"] = "no" if entry["character"] == "0" else "yes"
    yield entry


def parse_roster_table(text: str) -> list[dict[str, str]]:
    """Return the rows of `text` as mappings with the keys of `UnitEntry`.

    Rows above the header, totals and unknown columns are ignored. With no header, the columns are name, type, points.
    Raise `ValueError` if `text` is longer than `MAX_TABLE_CHARS`, malformed or ambiguous, or if a row has no name or an
    invalid number.
    """
    if len(text) > MAX_TABLE_CHARS:
        raise ValueError("That is too long for a roster. Copy only the table of units.")
    rows = _split_rows(text)
    columns_by_row = [_find_columns(row) for row in rows]
    if any(columns_by_row):
        columns = max(columns_by_row, key=len)
        start = columns_by_row.index(columns)
        rows = [row for row in rows[start:] if row != rows[start]]
    elif any(any(row[len(_POSITIONAL_COLUMNS) :]) or "points" in map(str.lower, row) for row in rows):
        raise ValueError("This roster has no Name column. Give it a first row like Name, Type, Points.")
    else:
        columns = {key: index for index, key in enumerate(_POSITIONAL_COLUMNS)}
        rows = [[row[0], "", row[1]] if len(row) == 2 and _INTEGER_PATTERN.fullmatch(row[1]) else row for row in rows]
    return [entry for row in rows for entry in _parse_row(row, columns)]
