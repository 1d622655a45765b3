"""Conversion between tables and CSV or xlsx files."""

import csv
import io
import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from engine.kernel.problems import FastiError
from engine.kernel.roster_table import escape_cell, has_roster_header

type Table = Sequence[Sequence[object]]

_MAX_UNPACKED_BYTES = 5_000_000
_MAX_ROWS, _MAX_COLUMNS, _MAX_SHEETS = 500, 60, 20
_MAX_SCANNED_CELLS = 2_000_000
"""The limit on the cells of one sheet, including the empty ones that only have formatting."""
_FIXED_TIME = datetime.fromisoformat("2000-01-01")
"""The constant timestamp in a workbook's properties, which makes the output deterministic."""


class RosterTooLargeError(FastiError, ValueError):
    """The error raised when a sheet has a roster's header and too many rows or columns."""


def _format_rows(table: Table) -> str:
    output = io.StringIO()
    csv.writer(output).writerows(table)
    return output.getvalue()


def format_csv(table: Table) -> bytes:
    """Return `table` as CSV bytes, with text escaped so that no cell is read as a formula. The byte order mark makes
    Excel read it as UTF-8.
    """
    rows = [[escape_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in table]
    return _format_rows(rows).encode("utf-8-sig")


def format_xlsx(table: Table) -> bytes:
    """Return `table` as the bytes of an xlsx workbook in which every string is a text cell. The same table gives the
    same bytes.
    """
    from openpyxl import Workbook  # Deferred: it is slow to import.
    from openpyxl.writer.excel import ExcelWriter

    workbook, draft, output = Workbook(), io.BytesIO(), io.BytesIO()
    workbook.properties.created = workbook.properties.modified = _FIXED_TIME
    sheet = workbook.worksheets[0]
    sheet.column_dimensions["A"].width = sheet.column_dimensions["B"].width = 28
    for row in table:
        sheet.append([*row])
    for cell in (cell for row in sheet.iter_rows() for cell in row if isinstance(cell.value, str)):
        cell.data_type = "s"
    ExcelWriter(workbook, ZipFile(draft, "w")).save()
    with ZipFile(draft) as source, ZipFile(output, "w") as archive:
        for name in source.namelist():
            archive.writestr(ZipInfo(name), source.read(name), ZIP_DEFLATED)
    return output.getvalue()


def read_table_file(content: bytes) -> str:
    """Return the decoded text of the CSV file `content` or, for an xlsx file, its roster sheet as CSV. Raise
    `ValueError` if it cannot be read or is too large.
    """
    if content.startswith(b"PK\x03\x04"):
        return _convert_xlsx_to_csv(content)
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise ValueError("This is not UTF-8 text. Save it again, as CSV UTF-8 or as xlsx.") from None


def _read_sheet_rows(rows: Iterable[Sequence[object]]) -> tuple[Table, bool]:
    """Return the non-empty `rows`, and whether they are complete.

    Stop early, and return False with the rows so far, at more than `_MAX_ROWS` non-empty rows, at a value beyond
    `_MAX_COLUMNS`, or after `_MAX_SCANNED_CELLS` cells.
    """
    table: list[Sequence[object]] = []
    cell_count = 0
    for row in rows:
        cell_count += len(row) or 1
        if any(row):
            table.append(row[:_MAX_COLUMNS])
        if len(table) > _MAX_ROWS or any(row[_MAX_COLUMNS:]) or cell_count > _MAX_SCANNED_CELLS:
            return table, False
    return table, True


def _convert_xlsx_to_csv(content: bytes) -> str:
    """Return the first sheet of `content` that has a roster's header, or else its first sheet, as CSV.

    Raise `RosterTooLargeError` if the sheet with the header exceeds the limits of `_read_sheet_rows`. Raise
    `ValueError` if `content` is not a workbook, exceeds `_MAX_UNPACKED_BYTES` or `_MAX_SHEETS`, or has no header and a
    sheet that exceeds those limits.
    """
    from openpyxl import load_workbook

    try:
        unpacked_size = sum(entry.file_size for entry in ZipFile(io.BytesIO(content)).infolist())
        sheets: Sequence[Any] = []
        if unpacked_size <= _MAX_UNPACKED_BYTES:
            sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        tables = []
        for sheet in sheets if len(sheets) <= _MAX_SHEETS else ():
            sheet.reset_dimensions()  # openpyxl skips the cells outside the declared range, which can be wrong.
            tables.append(_read_sheet_rows(sheet.iter_rows(values_only=True)))
    except Exception as error:  # openpyxl raises whatever its zip and XML readers do.
        raise ValueError("This spreadsheet cannot be read. Save it again, as xlsx or CSV.") from error
    if not tables:
        raise ValueError(
            f"This spreadsheet is too large for a roster: the limit is {_MAX_SHEETS} sheets and "
            f"{_MAX_UNPACKED_BYTES // 1_000_000} MB of data. Copy only the table of units."
        )
    size_message = (
        f"This spreadsheet is too large for a roster: the limit is {_MAX_ROWS} rows and {_MAX_COLUMNS} columns. "
        "Copy only the table of units, or send it in parts."
    )
    for table, is_complete in tables:
        if has_roster_header(text := _format_rows(table)):
            if not is_complete:
                raise RosterTooLargeError(size_message)
            return text
    if not all(is_complete for _, is_complete in tables):
        raise ValueError(size_message)
    return _format_rows(tables[0][0])
