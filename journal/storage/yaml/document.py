"""Decoding and parsing of a file's bytes into a `Document` with source positions."""

import json
import re
from pathlib import Path

from engine.kernel.documents import Document
from engine.kernel.problems import Problem
from journal.storage import staged_filesystem
from journal.storage.yaml.limits import MAX_FILE_BYTES, YamlParseError, compute_end_position
from journal.storage.yaml.loader import load_with_positions

_UNICODE_SPACES = "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_UNICODE_INDENT_PATTERN = re.compile(rf"^ *[{_UNICODE_SPACES}][^\S\n]*[^\s#]", re.MULTILINE)
_INSIGNIFICANT_INDENT_PATTERN = re.compile(r"^[^\S\n]+(?=#|$)", re.MULTILINE)
_SPACE_TRANSLATION = str.maketrans(dict.fromkeys(f"{_UNICODE_SPACES}\u2028\u2029\x85", " "))
_INVISIBLE_CHARACTER_PATTERN = re.compile("[\ufeff\u00ad\u200b\u200e\u2060\u202a\u202c]")


def read_limited_bytes(path: Path) -> bytes:
    """Return at most `MAX_FILE_BYTES + 1` bytes of `path`, enough to reject an oversized file without reading all of
    it.
    """
    return staged_filesystem.read_file(path, MAX_FILE_BYTES + 1)


def decode_text(data: bytes) -> str:
    """Return `data` decoded as UTF-8, UTF-16 or UTF-32, with normalized line endings. Raise `UnicodeDecodeError` if it
    is invalid.

    Invisible characters are removed everywhere, because each part of a concatenated mail may have its own byte order
    mark.
    """
    return (
        _INVISIBLE_CHARACTER_PATTERN.sub("", data.decode(json.detect_encoding(data)))
        .replace("\r\n", "\n")
        .replace("\r", "\n")
    )


def normalize_whitespace(text: str) -> str:
    """Return `text` with insignificant whitespace replaced by ASCII spaces. Lines and columns are preserved."""
    return _INSIGNIFICANT_INDENT_PATTERN.sub(
        lambda indent: " " * len(indent[0]), text if text.isascii() else text.translate(_SPACE_TRANSLATION)
    )


def parse_document(data: bytes, file: str, turn: int = 0) -> Document:
    """Return `data` parsed as the YAML document `file` of `turn`. Invalid input gives a document with one problem and
    no data.
    """
    try:
        contents, mark = load_with_positions(_decode_and_validate_text(data))
    except YamlParseError as error:
        return create_error_document(file, turn, error.rule, error.message, error.position)
    return Document(file, turn, contents, mark)


def create_error_document(
    file: str, turn: int, rule: str, message: str, position: tuple[int, int] = (1, 1)
) -> Document:
    """Return a document for `file` in `turn` with no data and one problem, which has `rule` and `message` and is at
    `position` (line, column).
    """
    return Document(file, turn, problems=(Problem(file, *position, rule, message, turn),))


def _decode_and_validate_text(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise YamlParseError((1, 1), "This file is over 1 MB, which is the most that Fasti reads.", "limit")
    try:
        text = decode_text(data)
    except UnicodeDecodeError as error:
        message = "This file is in an encoding that Fasti cannot read. Save it again as UTF-8."
        raise YamlParseError(
            compute_end_position(error.object[: error.start].decode(error.encoding, "replace")), message
        ) from None
    if not text.isascii() and (indent_match := _UNICODE_INDENT_PATTERN.search(text)):
        message = (
            "This line is indented with no-break spaces, as text from mail often is. Type ordinary spaces instead."
        )
        raise YamlParseError(compute_end_position(text[: indent_match.start()]), message)
    return normalize_whitespace(text)
