"""Conversion of table rows into order sentences, according to the table's column headers."""

import re
from collections.abc import Iterator, Sequence

from journal.mail.parser.tokenizer import Tokenizer

_MAX_CELL_LENGTH = 25
_SEPARATOR_PATTERN = re.compile(r"[|;,\t]|\.{3,}| {2,}")
_HEADER_PATTERN = re.compile(
    r"(?i)\W*(?:(?P<from>from|origin|source|start)|(?P<to>(?:go\w* |mov\w* )?(?:in)?to|dest\w*|target|end|finish)"
    r"|(?P<skip>no|nr|#|item|serial|have|has|left|leav\w*|stay\w*|hold\w*|keep|remain\w*))\W*"
)


def rewrite_table_rows(lines: Sequence[str], tokenizer: Tokenizer) -> Iterator[str]:
    """Yield each of `lines`, with a row such as `Attica | Epirus | 3` rewritten by the table's header as `to Attica
    from Epirus 3`.

    A header row is yielded as an empty string, and a row of uncertain direction gets a `?` suffix. `tokenizer` detects
    the rows that name an entity.
    """
    roles = next(filter(None, map(_parse_header, lines)), [])
    for line in lines:
        cells = _split_cells(line)
        if max(map(len, cells), default=0) > _MAX_CELL_LENGTH:
            yield line
        elif not any(token.is_entity for token in tokenizer.tokenize_text(line)):
            roles = (header := _parse_header(line)) or roles
            yield "" if header else line
        elif len(cells) == len(roles):
            pairs = zip(roles, cells, strict=True)
            yield " ".join(
                f"{role} {cell}" for role, cell in pairs if role != "skip" and not (role and cell.isdecimal())
            )
        elif re.search("to.*from", " ".join(roles)):
            yield f"{line}?"  # The direction is unknown, so the row must not be entered.
        else:
            yield " ".join(cells) if len(cells) == 3 and "," not in line and any(map(str.isdecimal, cells)) else line


def _split_cells(line: str) -> list[str]:
    return [cell.strip() for cell in _SEPARATOR_PATTERN.split(line) if cell.strip()]


def _parse_header(line: str) -> list[str]:
    """Return the role of each column if `line` is a header row with a destination, and otherwise an empty list."""
    roles = [
        (match.lastgroup or "") if (match := _HEADER_PATTERN.fullmatch(cell)) else "" for cell in _split_cells(line)
    ]
    return roles if "to" in roles and len(roles) > 1 else ["to", "from"] * bool(re.match(r"(?i)\W*to from\b", line))
