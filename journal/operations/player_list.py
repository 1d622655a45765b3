"""Parsing of a list of players that is typed, or pasted from a spreadsheet or a mail's address line."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.kernel.text import quote_value, slugify
from journal.errors import BadArgument

MAX_PLAYER_LIST_CHARS = 100_000
_ADDRESS_PATTERN = re.compile(r"[<(\[]?(?:mailto:)?([^\s<>()\[\],;:\"]+@[^\s<>()\[\],;\"]+)[>)\]]?")
_ADDRESS_HEADER_PATTERN = re.compile(r"((player|your|contact)-(s-)?)?((e-?)?mails?(-address(es)?)?|address(es)?)")
_NAME_HEADER_PATTERN = re.compile(r"(players?-)?(s-)?((full|your|real)-?)?names?|players?|members?|who")
_FIRST_NAME_HEADER_PATTERN = re.compile(r"(first|given|fore)-?name")
_LAST_NAME_HEADER_PATTERN = re.compile(r"(last|family|sur)-?name")
_IGNORED_TEXT_PATTERN = re.compile(r"[\0\ufeff]|^(```|sep=|# ).*", re.MULTILINE)
"""Invisible characters, and the lines that exports and chat programs put around a table."""
_LIST_MARKER_PATTERN = re.compile(r"^(\d+[.)]|[-*•])\s+")


@dataclass(frozen=True)
class PlayerListEntry:
    """A player's `name`, and their mail `address`, which is empty if the list gives none."""

    name: str
    address: str


def parse_player_list(text: str) -> list[PlayerListEntry]:
    """Return the players in `text`, which has one on each line, or all on one line.

    Cells are separated by tabs, semicolons or commas. A header row is optional: it selects the columns, and anything
    above it is ignored. Raise `BadArgument` if `text` exceeds `MAX_PLAYER_LIST_CHARS`, if a player has no name, several
    addresses or an incomplete one, or if it is ambiguous which cell is the name.
    """
    if len(text) > MAX_PLAYER_LIST_CHARS:
        raise BadArgument("That is too long for a list of players. Copy only the names and addresses.", "players")
    rows = _split_rows(text)
    for index, row in enumerate(rows):
        if any("@" in cell for cell in row):
            break
        if name_columns := _find_name_columns(row):
            return [entry for data_row in rows[index + 1 :] for entry in _parse_table_row(data_row, row, name_columns)]
    if len(rows) == 1 and "\t" not in text.strip():
        return list(_parse_single_row(rows[0]))
    return [_parse_row(row) for row in rows]


def _split_rows(text: str) -> list[list[str]]:
    """Return the rows of `text` that have content, as cells with normalized whitespace."""
    text = _IGNORED_TEXT_PATTERN.sub("", text)
    unquoted_lines = re.sub(r'"[^"]*"', "", text).splitlines()
    delimiter = max("\t;,", key=lambda candidate: sum(candidate in line for line in unquoted_lines))
    lines = text.splitlines(keepends=True)
    rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    return [cells for row in rows if any(cells := [" ".join(cell.split()) for cell in row])]


def _find_name_columns(row: list[str]) -> list[int]:
    """Return the indices of the columns that make up the name if `row` is a header, and otherwise an empty list.

    Raise `BadArgument` if the header has an address column and the name column is ambiguous.
    """

    def find_columns(pattern: re.Pattern[str]) -> list[int]:
        return [index for index, cell in enumerate(row) if pattern.fullmatch(slugify(cell))][:1]

    first_name, last_name = find_columns(_FIRST_NAME_HEADER_PATTERN), find_columns(_LAST_NAME_HEADER_PATTERN)
    name = find_columns(_NAME_HEADER_PATTERN)
    columns = first_name + last_name if first_name and last_name else (name or first_name) + last_name
    if not columns and (address := find_columns(_ADDRESS_HEADER_PATTERN)):
        other_columns = [index for index, cell in enumerate(row) if cell and index not in address]
        if len(other_columns) != 1:
            raise BadArgument("Which column has the players’ names? Put Name at the top of it.", "players")
        return other_columns
    return columns


def _parse_table_row(row: list[str], header: list[str], name_columns: list[int]) -> Iterator[PlayerListEntry]:
    if row != header:
        name = " ".join(row[index] for index in name_columns if index < len(row))
        yield _create_entry(name, row)


def _parse_row(row: list[str]) -> PlayerListEntry:
    """Return the player in `row` of a list with no header. A cell without a letter, such as a number, is the name only
    if no other cell can be.

    Raise `BadArgument` if there is no name or several, or if the address is incomplete or there are several.
    """
    names = [name for name in map(_remove_addresses, row) if re.search(r"[^\W\d_]", name) and "@" not in name]
    if len(names) > 1:
        raise BadArgument(
            f"Is the player’s name {quote_value(names[0])} or {quote_value(names[1])}? Give one name on each line, or "
            "add a first line that names the columns, like Name, Army, Email or First name, Surname, Email.",
            "players",
        )
    return _create_entry(names[0] if names else next(filter(None, map(_remove_addresses, row)), ""), row)


def _parse_single_row(row: list[str]) -> Iterator[PlayerListEntry]:
    """Yield the players in `row`. A cell that has only an address belongs to the name before it."""
    groups: list[list[str]] = []
    for cell in filter(None, row):
        if groups and not (_remove_addresses(cell) and _remove_addresses(groups[-1][0])):
            groups[-1].append(cell)
        else:
            groups.append([cell])
    yield from map(_parse_row, groups)


def _remove_addresses(cell: str) -> str:
    return _ADDRESS_PATTERN.sub("", cell).strip(' "-–:,') if "@" in cell else cell.strip(" ,;")


def _create_entry(name: str, row: list[str]) -> PlayerListEntry:
    addresses = list(
        dict.fromkeys(address for cell in row if "@" in cell for address in _ADDRESS_PATTERN.findall(cell))
    )
    if not (name := _LIST_MARKER_PATTERN.sub("", _remove_addresses(name).strip())):
        raise BadArgument(f"The line with {quote_value(next(filter(None, row)))} has no name. Add it.", "players")
    if len(addresses) > 1:
        message = f"The line for {name} has {len(addresses)} addresses. Give one player and one address on each line."
        raise BadArgument(message, "players")
    if any("@" in _remove_addresses(cell) for cell in row) and not addresses:
        raise BadArgument(f"The mail address of {name} is incomplete.", "players")
    return PlayerListEntry(name, addresses[0] if addresses else "")
