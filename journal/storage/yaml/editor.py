"""Editing of hand-written YAML files.

Comments, spelling, layout, encoding and line endings are preserved. Each edit is parsed again, and rejected if it
changed anything other than its target.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from engine.kernel.problems import KeyPath as Steps
from engine.kernel.problems import Problem, Refused, raise_if_problems
from journal.storage import staged_filesystem
from journal.storage.layout import find_path
from journal.storage.staged_filesystem import write_file
from journal.storage.yaml.document import decode_text, parse_document, read_limited_bytes
from journal.storage.yaml.emitter import format_yaml
from journal.storage.yaml.text_edits import YamlText, normalize_key_path

_BYTE_ORDER_MARK = "\ufeff"


class YamlEditor:
    """An in-memory editor for one YAML file. Nothing is written before `save_file`.

    Its methods raise `Refused` if the file cannot be parsed or an edit cannot be applied.
    """

    def __init__(
        self, directory: Path, name: str, *, initial_text: str = "", trailing_keys: Sequence[str] = ()
    ) -> None:
        """Load the file `name` in `directory`, ignoring differences of spelling. A missing file starts as
        `initial_text`.

        New top-level keys are inserted above `trailing_keys`. Raise `Refused` if the file cannot be parsed.
        """
        self._trailing_keys = trailing_keys
        self.path = find_path(directory, name) or directory / name
        self.name = self.path.relative_to(directory).as_posix()
        self._saved_bytes = None
        if staged_filesystem.is_file(self.path):
            self._saved_bytes = read_limited_bytes(self.path)
        data = initial_text.encode() if self._saved_bytes is None else self._saved_bytes
        self.document = parse_document(data, self.name)
        raise_if_problems(self.document.problems)
        self.text = self._saved_text = decode_text(data)
        self._encoding = json.detect_encoding(data)
        if self._encoding == "utf-16":
            self._encoding = "utf-16-le" if data[0] == 0xFF else "utf-16-be"
        raw_text = data.decode(self._encoding)
        self._byte_order_mark = _BYTE_ORDER_MARK if raw_text.startswith(_BYTE_ORDER_MARK) else ""
        self._line_ending = "\r\n" if "\r\n" in raw_text else "\n"

    def get_value(self, *key_path: str | int) -> Any:
        """Return the value at `key_path` as strings, lists and dicts, or None if there is none."""
        data = self.document.data
        for key in normalize_key_path(key_path):
            data = _get_child(data, key)
        return data

    def set_value(self, key_path: Sequence[str | int], value: Any) -> None:
        """Set `value` at `key_path`, creating any missing parent keys."""
        expected_data = _copy_with_value(self.document.data, normalize_key_path(key_path), _round_trip_value(value))
        if expected_data != self.document.data:
            self._apply_edit(YamlText(self.text).set_value(key_path, value, self._trailing_keys), expected_data)

    def append_item(self, key_path: Sequence[str], value: Any) -> None:
        """Append `value` to the list at `key_path`, creating the list if it is missing or converting a comma-separated
        string to one.
        """
        existing_items = self.get_value(*key_path)
        if not isinstance(existing_items, list):
            self.set_value(
                key_path, [*(part.strip() for part in (existing_items or "").split(",") if part.strip()), value]
            )
            return
        expected_data = _copy_with_value(
            self.document.data, normalize_key_path(key_path), [*existing_items, _round_trip_value(value)]
        )
        self._apply_edit(YamlText(self.text).append_item(key_path, value), expected_data)

    def remove_entry(self, key_path: Steps, *, comment: str | None = None) -> None:
        """Remove the entry at `key_path` if it exists. With `comment`, comment the entry out and append `comment` to
        it.
        """
        if self.document.has_key_path(key_path):
            self._apply_edit(
                YamlText(self.text).remove_entry(key_path, comment), self.document.remove_key_paths({key_path}).data
            )

    def add_commented_entry(
        self, key: str, comment_lines: Iterable[str], entry: Mapping[str, Any], *, is_list_item: bool = False
    ) -> None:
        """Add `entry` under the top-level `key`, below `comment_lines`, as a list item if `is_list_item`. It is
        commented out, and valid once uncommented.
        """
        if self.get_value(key) is None:
            self.set_value((key,), None)
        self._apply_edit(
            YamlText(self.text).add_commented_entry(key, comment_lines, entry, is_list_item), self.document.data
        )

    def remove_comments(self, pattern: re.Pattern[str]) -> None:
        """Remove the text that matches `pattern`, unless that would change the parsed data."""
        text = pattern.sub("", self.text)
        if text != self.text and (document := parse_document(text.encode(), self.name)).data == self.document.data:
            self.text, self.document = text, document

    def save_file(self) -> bool:
        """Write the file if it is new or has changed, and return whether it was written."""
        if self._saved_bytes is not None and self.text == self._saved_text:
            return False
        self._saved_bytes = (self._byte_order_mark + self.text.replace("\n", self._line_ending)).encode(self._encoding)
        write_file(self.path, self._saved_bytes)
        self._saved_text = self.text
        return True

    def _apply_edit(self, text: str, expected_data: Any) -> None:
        """Set the editor's content to `text`. Raise `Refused` unless it parses to `expected_data`, ignoring empty
        values.
        """
        document = parse_document(text.encode(), self.name)
        raise_if_problems(problem for problem in document.problems if problem.rule == "limit")
        if document.problems or _remove_empty_values(document.data) != _remove_empty_values(expected_data):
            message = (
                "Fasti cannot add to this file without changing something else in it, so it has left it alone. "
                "Write out any `*alias` in full, with one entry to a line, and try again."
            )
            raise Refused([Problem(self.name, 1, 1, "syntax", message)])
        self.text, self.document = text, document


def _round_trip_value(value: Any) -> Any:
    """Return `value` as the parser would read it back from YAML."""
    return _get_child(parse_document(format_yaml({"value": value}).encode(), "").data, "value")


def _get_child(data: Any, key: str | int) -> Any:
    if isinstance(data, list) and isinstance(key, int):
        return data[key] if key < len(data) else None
    return data.get(key) if isinstance(data, dict) else None


def _copy_with_value(data: Any, key_path: Steps, value: Any) -> Any:
    if not key_path:
        return value
    if isinstance(data, list) and isinstance(key_path[0], int):
        return [
            _copy_with_value(item, key_path[1:], value) if index == key_path[0] else item
            for index, item in enumerate(data)
        ]
    mapping = data if isinstance(data, dict) else {}
    return mapping | {key_path[0]: _copy_with_value(mapping.get(key_path[0]), key_path[1:], value)}


def _remove_empty_values(data: Any) -> Any:
    """Return `data` without empty values, which are equivalent to missing ones."""
    if isinstance(data, dict):
        return {
            key: cleaned_item for key, item in data.items() if (cleaned_item := _remove_empty_values(item)) is not None
        } or None
    return [_remove_empty_values(item) for item in data] or None if isinstance(data, list) else data
