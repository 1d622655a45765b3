"""Edits to a YAML text that preserve every other character. A ruamel round trip would re-indent the text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.kernel.problems import KeyPath as Steps
from engine.kernel.text import slugify
from journal.storage.yaml.emitter import format_inline_yaml, format_yaml, iter_entry_lines, iter_item_lines
from journal.storage.yaml.spans import Span, SpanEntry, parse_spans


def normalize_key_path(key_path: Sequence[str | int]) -> Steps:
    return tuple(slugify(path_key) if isinstance(path_key, str) else path_key for path_key in key_path)


class YamlText:
    """A YAML text and its span tree. Each edit returns a new string."""

    def __init__(self, text: str) -> None:
        self.text = text if text.endswith("\n") or not text else f"{text}\n"
        self.root_span = parse_spans(self.text)

    def set_value(self, key_path: Sequence[str | int], value: Any, trailing_keys: Sequence[str] = ()) -> str:
        """Return the text with `value` at `key_path`. A new top-level key is inserted above `trailing_keys`."""
        path_entries = self._find_path_entries(key_path)
        for path_key in reversed(key_path[len(path_entries) :]):
            value = {path_key: value}
        container = path_entries[-1].value if path_entries else self.root_span
        if len(path_entries) == len(key_path) or container.kind != "mapping" or not container.entries:
            return self._replace_value(path_entries, value)
        ((key, value),) = value.items()
        if container.is_flow_style:
            return self._replace_range(
                container.last_entry.value.end, 0, f", {format_inline_yaml(key)}: {format_inline_yaml(value)}"
            )
        preceding_entries = [
            entry
            for name, entry in container.entries.items()
            if path_entries or key in trailing_keys or name not in trailing_keys
        ]
        column = self._get_indent_column(container)
        offset = self._find_insertion_offset((preceding_entries or [container.last_entry])[-1].value, column + 1)
        return self._insert_lines(offset, column, iter_entry_lines(key, value, len(path_entries)))

    def append_item(self, key_path: Sequence[str], value: Any) -> str:
        """Return the text with `value` appended to the list at `key_path`."""
        path_entries = self._find_path_entries(key_path)
        container = path_entries[-1].value if path_entries else self.root_span
        if not container.entries:
            return self._replace_value(path_entries, [value])
        if container.is_flow_style:
            return self._replace_range(container.last_entry.value.end, 0, f", {format_inline_yaml(value)}")
        return self._insert_lines(
            self._find_insertion_offset(container, self._get_indent_column(container) + 1),
            self._get_indent_column(container),
            iter_item_lines(value, len(path_entries)),
        )

    def remove_entry(self, key_path: Steps, comment: str | None) -> str:
        """Return the text without the entry at `key_path`, if it exists. With `comment`, comment the entry out and
        append `comment`.
        """
        if len(path_entries := self._find_path_entries(key_path)) < len(key_path):
            return self.text
        container, entry = path_entries[-2].value if len(path_entries) > 1 else self.root_span, path_entries[-1]
        if container.is_flow_style:
            return self._remove_flow_entry(entry, comment)
        start, stop = (
            self._find_line_start(self._find_entry_start(container, entry)),
            self._find_next_line_start(entry.value.end),
        )
        column, lines = self._get_indent_column(container), self.text[start:stop].removesuffix("\n").split("\n")
        commented_lines = [f"{' ' * column}# {line.removeprefix(' ' * column)}".rstrip() for line in lines]
        commented_lines[0] += f"  # {comment}"
        return self._replace_range(
            start, stop - start, "".join(f"{line}\n" for line in commented_lines) if comment else ""
        )

    def add_commented_entry(
        self, key: str, comment_lines: Iterable[str], entry: Mapping[str, Any], is_list_item: bool
    ) -> str:
        """Return the text with `comment_lines` and the commented-out `entry` under the top-level `key`. If
        `is_list_item`, `entry` is formatted as a list item.
        """
        header_lines = [f"## {comment_line}" for comment_line in comment_lines]
        if not (path_entries := self._find_path_entries([key])):
            return YamlText(self.set_value([key], None)).add_commented_entry(key, comment_lines, entry, is_list_item)
        container = path_entries[0].value
        if self.root_span.is_flow_style and not container.is_flow_style:
            return YamlText(self._replace_value(path_entries, [] if is_list_item else {})).add_commented_entry(
                key, comment_lines, entry, is_list_item
            )
        if self.root_span.is_flow_style or (container.is_flow_style and container.entries):
            return self._insert_in_flow_collection(
                container,
                [*header_lines, f"# {format_inline_yaml(entry) if is_list_item else format_inline_yaml(entry)[1:-1]},"],
            )
        if container.is_flow_style:
            return YamlText(self._replace_value(path_entries, None)).add_commented_entry(
                key, comment_lines, entry, is_list_item
            )
        lines = (
            iter_item_lines(entry)
            if is_list_item
            else (line for pair in entry.items() for line in iter_entry_lines(*pair, 1))
        )
        column = (
            self._get_indent_column(container) if container.entries else self._get_indent_column(self.root_span) + 2
        )
        if not container.entries and self.text[container.start : container.end].strip() not in ("", "-"):
            return YamlText(self._replace_value(path_entries, None)).add_commented_entry(
                key, comment_lines, entry, is_list_item
            )
        return self._insert_lines(
            self._find_insertion_offset(container, max(1, column)),
            column,
            [*header_lines, *(f"# {text_line}" for text_line in lines)],
        )

    def _insert_in_flow_collection(self, container: Span, lines: list[str]) -> str:
        closing_offset = container.end - 1
        line_start = self._find_line_start(closing_offset)
        if not self.text[line_start:closing_offset].strip():
            text = self._insert_lines(line_start, 2, lines)
        else:
            text = self._replace_range(closing_offset, 0, "".join(f"\n  {text_line}" for text_line in [*lines, ""]))
        end = container.last_entry.value.end if container.entries else None
        if end is None or re.sub(r"#.*", "", self.text[end:closing_offset]).strip():
            return text
        return f"{text[:end]},{text[end:]}"

    def _remove_flow_entry(self, entry: SpanEntry, comment: str | None) -> str:
        """Return the text with `entry` and its comma removed from a flow collection. If `comment` is given, the entry
        is kept as commented-out lines that end with it.
        """
        start, end = entry.start, entry.value.end
        commented_text = (
            "".join(f"# {line}  # {comment}\n" for line in self.text[start:end].split("\n")) if comment else ""
        )
        if trailing_comma := re.match(r"\s*, *", self.text[end:]):
            end += trailing_comma.end()
        elif leading_comma := re.search(r", *\Z", self.text[:start]):
            start = leading_comma.start()
        line = self._find_line_start(start)
        return self.text[:line] + commented_text + self.text[line:start] + self.text[end:]

    def _replace_value(self, path_entries: list[SpanEntry], value: Any) -> str:
        """Return the text with `value` replacing the value of the last of `path_entries`, or the whole document if that
        is empty.
        """
        if not path_entries:
            remaining_text = self.text[self.root_span.end :]
            return (
                self.text[: self.root_span.start] + format_yaml(value) + remaining_text.removeprefix("\n").lstrip(" ")
            )
        container, entry = path_entries[-2].value if len(path_entries) > 1 else self.root_span, path_entries[-1]
        start, end = len(self.text[: entry.value.start].rstrip(" ")), entry.value.end
        if container.is_flow_style or (entry.value.is_flow_style and entry.value.entries):
            return self._replace_range(start, end - start, f" {format_inline_yaml(value)}")
        if entry.value.entries:
            start = self.text.index(":", entry.start) + 1
        end = max(start, len(self.text[:end].rstrip("\n")))
        first_line, *lines = iter_entry_lines("k", value, len(path_entries) - 1)
        extended_text = self._insert_lines(self._find_next_line_start(end), self._get_indent_column(container), lines)
        return extended_text[:start] + first_line.removeprefix("k:") + extended_text[end:]

    def _find_path_entries(self, key_path: Sequence[str | int]) -> list[SpanEntry]:
        """Return the entries along `key_path`, stopping at the first missing key."""
        path_entries, container = [], self.root_span
        for path_key in normalize_key_path(key_path):
            if path_key not in container.entries:
                break
            path_entries.append(container.entries[path_key])
            container = path_entries[-1].value
        return path_entries

    def _find_entry_start(self, container: Span, entry: SpanEntry) -> int:
        """Return the offset of the key of `entry` if `container` is a mapping, or else of its list hyphen."""
        if container.kind == "mapping":
            return entry.start
        return [*re.finditer(r"^ *-", self.text[: entry.start], re.MULTILINE)][-1].end() - 1

    def _get_indent_column(self, container: Span) -> int:
        entry_start = self._find_entry_start(container, container.last_entry)
        return entry_start - self._find_line_start(entry_start)

    def _find_line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def _find_next_line_start(self, end: int) -> int:
        """Return the offset of the first line after a span that ends at the offset `end`."""
        return self.text.index("\n", end - 1) + 1

    def _find_insertion_offset(self, span: Span, indent: int) -> int:
        """Return the offset after `span` and its trailing comments: stubs, and comments indented by at least `indent`
        spaces.
        """
        next_line_start = self._find_next_line_start(span.end)
        comment_match = re.match(rf"(\n*( {{{indent},}}#|##|# [- ] *\S+:).*\n)*", self.text[next_line_start:])
        return next_line_start + (comment_match.end() if comment_match else 0)

    def _insert_lines(self, offset: int, column: int, lines: Iterable[str]) -> str:
        return self._replace_range(offset, 0, "".join(f"{' ' * column}{line}\n" for line in lines))

    def _replace_range(self, offset: int, length: int, replacement: str) -> str:
        return self.text[:offset] + replacement + self.text[offset + length :]
