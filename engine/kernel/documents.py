"""Parsed file contents, with the source position of every value."""

from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from engine.kernel.problems import KeyPath, Problem
from engine.kernel.text import capitalize_first_letter, slugify


class SourcePosition(NamedTuple):
    """The line and column of a value and its key in the source file."""

    key: str | int
    """The value's mapping key, or its index in the source list."""
    key_position: tuple[int, int]
    value_position: tuple[int, int]
    children: dict[str, SourcePosition] | list[SourcePosition] | None = None
    key_text: str = ""
    """The mapping key as it was typed, or an empty string if the value has no source file."""


@dataclass(frozen=True)
class Document:
    """A parsed file. `data` is dicts with slug keys, lists, strings and None; file models convert the types."""

    file: str
    turn: int = 0
    data: Any = None
    mark: SourcePosition = field(default=SourcePosition("", (1, 1), (1, 1)))
    problems: tuple[Problem, ...] = ()
    """The errors that prevented parsing. If there are any, the document has no `data`."""
    picture: bytes = field(default=b"", repr=False)
    """The contents of the image file that a map's `picture` key names."""

    @staticmethod
    def from_data(file: str, data: Any, turn: int = 0) -> Document:
        """Return a document named `file`, for `turn`, from `data` that has no source file, such as a bot's orders or
        orders parsed from mail.
        """
        raw_value = normalize_raw_value(data)
        return Document(file, turn, raw_value, _build_default_positions("", raw_value))

    def get_location(self, *key_path: str | int) -> DocumentLocation:
        return DocumentLocation(self, key_path)

    def has_key_path(self, key_path: KeyPath) -> bool:
        return len(self._list_source_positions(key_path)) > len(key_path)

    def remove_key_paths(self, key_paths: set[KeyPath]) -> Document:
        """Return a copy without the values at `key_paths`, or this document if `key_paths` is empty. The other values
        keep their original lines and indexes in messages.
        """
        if not key_paths:
            return self
        data, source_position = _prune_key_paths(
            self.data, self.mark, {tuple(map(_normalize_key, key_path)) for key_path in key_paths}
        )
        return replace(self, data=data, mark=source_position)

    def create_problem(self, key_path: KeyPath, rule: str, message: str, *, at_key: bool = False) -> Problem:
        """Return a problem with `rule` and `message`, positioned at `key_path` or at its nearest ancestor that exists
        in the source.

        The position is that of the key if `at_key` is true or the value is a collection, and otherwise that of the
        value.
        """
        positions = self._list_source_positions(key_path)
        last_position = positions[-1]
        line, column = (
            last_position.key_position if at_key or last_position.children is not None else last_position.value_position
        )
        source_key_path = tuple(position.key for position in positions[1:])
        return Problem(self.file, line, column, rule, capitalize_first_letter(message), self.turn, source_key_path)

    def _list_source_positions(self, key_path: KeyPath) -> list[SourcePosition]:
        """Return the source positions from the document root along `key_path`, as far as that path exists."""
        positions = [self.mark]
        for path_key in map(_normalize_key, key_path):
            match positions[-1].children, path_key:
                case dict() as children, str() as key if key in children:
                    positions.append(children[key])
                case list() as children, int() as index if 0 <= index < len(children):
                    positions.append(children[index])
                case _:
                    break
        return positions


@dataclass(frozen=True)
class DocumentLocation:
    """A key path in a document, for reporting problems: `(location / "moves" / 2).problem(rule, message)`."""

    document: Document
    key_path: KeyPath = ()

    def __truediv__(self, key: str | int) -> DocumentLocation:
        return DocumentLocation(self.document, (*self.key_path, key))

    def problem(self, rule: str, message: str, *, at_key: bool = False) -> Problem:
        """Return a problem with `rule` and `message`, positioned at this location's value, or at its key if `at_key` is
        true.
        """
        return self.document.create_problem(self.key_path, rule, message, at_key=at_key)


def normalize_raw_value(data: Any) -> Any:
    """Return `data` as the file parser would produce it: keys become slugs, tuples become lists, booleans become `yes`
    or `no`, and other scalars except None become strings.
    """
    if type(data) is str:
        return data
    if isinstance(data, dict):
        return {slugify(str(key)): normalize_raw_value(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [normalize_raw_value(item) for item in data]
    if isinstance(data, bool):
        return "yes" if data else "no"
    return None if data is None else str(data)


def _normalize_key(key: str | int) -> str | int:
    return slugify(key) if isinstance(key, str) else key


def _build_default_positions(parent_key: str | int, data: Any) -> SourcePosition:
    """Return the tree of source positions for `data`, whose own key is `parent_key`. Every position is line 1, column
    1.
    """
    file_start = (1, 1)
    if isinstance(data, dict):
        return SourcePosition(
            parent_key,
            file_start,
            file_start,
            {key: _build_default_positions(key, value) for key, value in data.items()},
        )
    return SourcePosition(
        parent_key,
        file_start,
        file_start,
        [_build_default_positions(index, item) for index, item in enumerate(data)] if isinstance(data, list) else None,
    )


def _prune_key_paths(data: Any, source_position: SourcePosition, key_paths: set[KeyPath]) -> tuple[Any, SourcePosition]:
    """Return copies of `data` and `source_position` without the values at `key_paths`."""
    if () in key_paths:
        return None, source_position._replace(children=None)
    if not key_paths or source_position.children is None:
        return data, source_position
    child_paths: dict[str | int, set[KeyPath]] = {}
    for key, *remaining_keys in key_paths:
        child_paths.setdefault(key, set()).add(tuple(remaining_keys))
    children = (
        source_position.children.items()
        if isinstance(source_position.children, dict)
        else enumerate(source_position.children)
    )
    retained_children = {
        key: _prune_key_paths(data[key], child_position, child_paths.get(key, set()))
        for key, child_position in children
        if () not in child_paths.get(key, ())
    }
    if isinstance(data, list):
        return [pair[0] for pair in retained_children.values()], source_position._replace(
            children=[pair[1] for pair in retained_children.values()]
        )
    return {child_key: pair[0] for child_key, pair in retained_children.items()}, source_position._replace(
        children={str(child_key): child[1] for child_key, child in retained_children.items()}
    )
