"""The Jinja filters that templates can use."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from enum import Enum
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from engine.kernel import text
from engine.kernel.armies import parse_elements
from engine.kernel.forms import FileModel
from engine.kernel.order_validation import format_raw_answer
from journal.site.urls import encode_path_segment

_ID_PATTERN = re.compile("[a-z]+([-_][a-z]+)+")
_HEADING_PATTERN = re.compile(r'<h2 id="([^"]*)">(.*?)</h2>', re.DOTALL)


class Heading(NamedTuple):
    anchor: Markup
    text: str


def _capitalize_sentence(content: str) -> str:
    return (
        Markup(text.capitalize_first_letter(content))
        if isinstance(content, Markup)
        else text.capitalize_first_letter(content)
    )


def _join_items(items: Iterable[object], joint: str = "and") -> Markup:
    return Markup(text.join_with_conjunction(map(escape, items), escape(joint)))


def _format_signed_number(number: int) -> str:
    return f"+{number}" if number > 0 else _format_rule_value(number)


def _format_rule_value(value: Any) -> str:
    """Return the display text of `value`, a house rule's scalar, list, mapping or model."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return str(value).replace("-", "−")
    if isinstance(value, Enum):
        return text.format_title(value.value)
    if isinstance(value, FileModel):
        return _format_rule_value(dict(value))
    if isinstance(value, dict):
        return (
            "; ".join(f"{_format_rule_value(key)}: {_format_rule_value(item)}" for key, item in value.items()) or "none"
        )
    if isinstance(value, list | tuple):
        return ", ".join(map(_format_rule_value, value)) or "none"
    if isinstance(value, str) and _ID_PATTERN.fullmatch(value):
        return re.sub("[-_]", " ", value)
    return "none" if value is None else str(value)


def _format_troop_counts(troops: str) -> str:
    """Return `troops` with explicit counts: `Cv, 7 Bd` becomes `1 Cv, 7 Bd`. Any other text is returned unchanged.

    This keeps a number printed before `troops` from being read as its first count.
    """
    try:
        element_counts = Counter(parse_elements(troops))
    except ValueError:
        return troops
    return ", ".join(f"{count} {'× ' * kind[0].isdigit()}{kind}" for kind, count in element_counts.items())


def _extract_headings(html: Markup) -> list[Heading]:
    """Return the `<h2>` headings of `html`, for a table of contents."""
    return [Heading(Markup(anchor), Markup(text).striptags()) for anchor, text in _HEADING_PATTERN.findall(html)]


FILTERS: dict[str, Callable[..., Any]] = {
    "counted": text.format_count,
    "possessive": text.format_possessive,
    "conjugate": text.conjugate_verb,
    "titled": text.format_title,
    "sentence": _capitalize_sentence,
    "listing": _join_items,
    "signed": _format_signed_number,
    "figure": _format_rule_value,
    "tallied": _format_troop_counts,
    "headings": _extract_headings,
    "in_words": format_raw_answer,
    "anchor": encode_path_segment,
}
