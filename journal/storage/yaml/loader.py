"""A YAML loader that returns plain data with the line and column of every value.

It uses only ruamel's C parser, which is many times faster than the other two and disagrees with them about tabs and
colons. It consumes parser events directly, so every scalar stays a string until a model validates it.
"""

import re
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import events
from ruamel.yaml.cyaml import CBaseLoader
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from engine.kernel.documents import SourcePosition
from engine.kernel.text import quote_value, slugify
from journal.storage.yaml.error_messages import describe_yaml_error
from journal.storage.yaml.limits import (
    MAX_NESTING_DEPTH,
    MAX_NODE_COUNT,
    YamlParseError,
    compute_end_position,
    is_null_scalar,
)


@dataclass(slots=True)
class _Node:
    data: Any
    position: tuple[int, int]
    children: dict[str, SourcePosition] | list[SourcePosition] | None = None
    node_count: int = 1
    depth: int = 0

    def create_source_position(
        self, key: str | int, key_position: tuple[int, int] | None = None, key_text: str = ""
    ) -> SourcePosition:
        return SourcePosition(key, key_position or self.position, self.position, self.children, key_text)


def load_with_positions(text: str) -> tuple[Any, SourcePosition]:
    """Return the data in `text` and the tree of its source positions. Raise `YamlParseError` if `text` is invalid."""
    encoded_text = text.encode(errors="replace")
    try:
        root_node = _NodeBuilder(CBaseLoader(encoded_text)).parse_stream()
    except MarkedYAMLError as error:
        raise YamlParseError(*describe_yaml_error(error, text.split("\n"))) from None
    except ReaderError as error:
        message = "There is a control character here, so this may not be a plain text file. Save it as UTF-8 text."
        raise YamlParseError(
            compute_end_position(encoded_text[: error.position].decode(errors="replace")), message
        ) from None
    return root_node.data, root_node.create_source_position("")


def _get_start_position(event: Any) -> tuple[int, int]:
    mark = event.start_mark
    return mark.line + 1, mark.column + 1


class _NodeBuilder:
    def __init__(self, parser: Any) -> None:
        self._get_next_event = parser.get_event
        self._anchors: dict[str, _Node] = {}
        self._node_count = 0

    def parse_stream(self) -> _Node:
        root_node = _Node(None, (1, 1))
        while not isinstance(event := self._get_next_event(), events.StreamEndEvent):
            if isinstance(event, events.NodeEvent) and (node := self._parse_node(event, 0)).data is not None:
                if root_node.data is not None:
                    raise YamlParseError(node.position, "A `---` above starts a second document. Take that line out.")
                root_node = node
        return root_node

    def _parse_node(self, event: Any, depth: int) -> _Node:
        position, event_type = _get_start_position(event), type(event)
        if event_type is events.AliasEvent:
            if not (node := self._anchors.get(event.anchor)):
                raise YamlParseError(
                    position, f"Nothing above is marked &{event.anchor}. Text that starts with * needs quotes."
                )
            self._add_to_node_count(node.node_count, depth + node.depth, position)
            return node
        if event.ctag and not re.search(r"^tag:yaml.org,2002:(str|int|bool|float|null|map|seq)$", str(event.tag)):
            raise YamlParseError(position, "Fasti reads no YAML tags. Text that starts with ! needs quotes.")
        is_scalar = event_type is events.ScalarEvent
        self._add_to_node_count(1, depth + (not is_scalar), position)
        if is_scalar:
            node = _Node(None if is_null_scalar(event) else event.value, position)
        else:
            node = (self._parse_sequence if event_type is events.SequenceStartEvent else self._parse_mapping)(
                position, depth + 1
            )
        if event.anchor:
            self._anchors[event.anchor] = node
        return node

    def _add_to_node_count(self, added_count: int, depth: int, position: tuple[int, int]) -> None:
        """Add `added_count` to the node count. Raise `YamlParseError` at `position` if that count or `depth` exceeds
        its limit.
        """
        self._node_count += added_count
        if depth > MAX_NESTING_DEPTH:
            raise YamlParseError(
                position, f"This is nested more than {MAX_NESTING_DEPTH} deep, which is the limit.", "limit"
            )
        if self._node_count > MAX_NODE_COUNT:
            raise YamlParseError(
                position, f"This file has more than {MAX_NODE_COUNT:,} values, aliases included.", "limit"
            )

    def _parse_sequence(self, position: tuple[int, int], depth: int) -> _Node:
        initial_count, items = self._node_count, []
        while not isinstance(event := self._get_next_event(), events.SequenceEndEvent):
            item = self._parse_node(event, depth)
            if item.data is not None:  # A bare `-` is treated as an unfinished line.
                items.append(item)
        source_positions = [item.create_source_position(index) for index, item in enumerate(items)]
        max_depth = max((item.depth for item in items), default=0)
        return _Node(
            [item.data for item in items],
            position,
            source_positions,
            self._node_count - initial_count + 1,
            max_depth + 1,
        )

    def _parse_mapping(self, position: tuple[int, int], depth: int) -> _Node:
        initial_count, max_depth = self._node_count, 0
        data: dict[str, Any] = {}
        source_positions: dict[str, SourcePosition] = {}
        while type(event := self._get_next_event()) is not events.MappingEndEvent:
            key, key_position = self._parse_key(event, depth)
            key_text = getattr(event, "value", "")
            if key in source_positions:
                line = source_positions[key].key_position[0]
                raise YamlParseError(
                    key_position, f"{quote_value(key)} is given twice: here, and on line {line}. Keep one."
                )
            if self._accept_plain_scalar(event := self._get_next_event()):
                data[key], source_positions[key] = (
                    None if is_null_scalar(event) else event.value,
                    SourcePosition(key, key_position, _get_start_position(event), None, key_text),
                )
            else:
                value = self._parse_node(event, depth)
                data[key], source_positions[key], max_depth = (
                    value.data,
                    value.create_source_position(key, key_position, key_text),
                    max(max_depth, value.depth),
                )
        if "<<" in source_positions:
            data, source_positions = _apply_merge_key(data, source_positions)
        return _Node(data, position, source_positions, self._node_count - initial_count + 1, max_depth + 1)

    def _accept_plain_scalar(self, event: Any) -> bool:
        """Return whether `event` is a scalar with no anchor or tag within the node limit, and if so increment the node
        count.

        This is the fast path for most values.
        """
        if type(event) is not events.ScalarEvent or event.anchor or event.ctag or self._node_count >= MAX_NODE_COUNT:
            return False
        self._node_count += 1
        return True

    def _parse_key(self, event: Any, depth: int) -> tuple[str, tuple[int, int]]:
        if self._accept_plain_scalar(event):
            return slugify(event.value), _get_start_position(event)
        node = self._parse_node(event, depth)
        if node.children is not None:
            raise YamlParseError(node.position, "A key must be a word. Text that starts with { or [ needs quotes.")
        return slugify(node.data or getattr(event, "value", "")), _get_start_position(event)


def _apply_merge_key(
    data: dict[str, Any], source_positions: dict[str, SourcePosition]
) -> tuple[dict[str, Any], dict[str, SourcePosition]]:
    """Resolve the `<<` key in place, and return `data` and its `source_positions` by key.

    The mapping's own keys take precedence, and then those of earlier sources. Raise `YamlParseError` if a source is not
    a mapping.
    """
    merge_value, merge_position = data.pop("<<"), source_positions.pop("<<")
    sources = (
        zip(merge_value, merge_position.children, strict=True)
        if isinstance(merge_position.children, list)
        else [(merge_value, merge_position)]
    )
    for source, source_position in sources:
        if not isinstance(source_position.children, dict):
            raise YamlParseError(
                merge_position.key_position, "`<<` takes in the keys of a mapping, such as `<<: *name`."
            )
        for key in (key for key in source if key not in source_positions):
            data[key], source_positions[key] = source[key], source_position.children[key]
    return data, source_positions
