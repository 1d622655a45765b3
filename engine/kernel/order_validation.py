"""Validation and description of one player's orders."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.kernel.documents import Document, DocumentLocation
from engine.kernel.files import OrdersForm
from engine.kernel.forms import parse_document_leniently
from engine.kernel.name_registry import NameRegistry
from engine.kernel.position import Position
from engine.kernel.problems import Problem, sort_problems
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import format_suggestion, join_with_conjunction, quote_value, slugify


@dataclass(frozen=True)
class OrderValidation[O: OrdersForm]:
    orders: O
    """The orders that could be parsed. They are legal only if `problems` is empty."""
    location: DocumentLocation
    problems: list[Problem] = field(default_factory=list)


def validate_orders[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], position: P, player: str, document: Document
) -> OrderValidation[O]:
    """Parse the orders of `player` from `document`, validate them against `rules` in the part of `position` that the
    player knows, and return them with their location and sorted problems.
    """
    position = rules.get_known_position(position, player)
    orders, valid_document, problems = parse_document_leniently(document, rules.orders_form, position.names)
    location = valid_document.get_location()
    problems += rules.check(position, player, orders, location)
    for key in orders.decisions:
        if error := _validate_advance_answer_key(rules, position, player, key):
            problems.append((location / "decisions" / key).problem(*error, at_key=True))
    return OrderValidation(orders, location, sort_problems(problems))


def _validate_advance_answer_key[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], position: P, player: str, key: str
) -> tuple[str, str] | None:
    """Return the rule id and the error message if `key` is not a valid decision key for `player` under `rules` in
    `position`, otherwise None.

    An unknown decision kind is accepted if it resembles no known kind and `key` ends with one of the player's sides.
    """
    kind, *parts = key.split("/")
    if kind not in rules.decisions:
        if hint := format_suggestion(kind, rules.decisions):
            return "unknown-name", f"No decision is called {quote_value(kind)}.{hint}"
    elif len(parts) != len(part_kinds := rules.decisions[kind]):
        return "schema", f"This decision's key is written {'/'.join([kind, *map(str.upper, part_kinds)])}."
    else:
        for part, expected_kind in zip(parts, part_kinds, strict=True):
            if expected_kind in position.names.kinds and (
                error := position.names.validate_reference(part, expected_kind)
            ):
                return "unknown-name", error
    player_sides = rules.sides(position, player)
    if not parts or parts[-1] not in player_sides:
        key_suffixes = join_with_conjunction(player_sides, "or")
        return (
            "not-yours",
            f"{quote_value(key)} is not your question. The keys of yours end with {key_suffixes}.",
        )
    return None


def list_order_warnings[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], position: P, player: str, validation: OrderValidation[O]
) -> list[Problem]:
    """Return sorted warnings about the orders in `validation` that are legal under `rules` but probably unintended by
    `player` in `position`. Return `[]` if `validation` has problems.
    """
    if validation.problems:
        return []
    return sort_problems(
        [
            *rules.warn(rules.get_known_position(position, player), player, validation.orders, validation.location),
            *_iter_unknown_decision_warnings(rules, validation),
        ]
    )


def _iter_unknown_decision_warnings[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], validation: OrderValidation[O]
) -> Iterator[Problem]:
    for key in validation.orders.decisions:
        if key.split("/")[0] not in rules.decisions:
            message = f"Nobody is asked to decide {quote_value(key)}, so this will be ignored."
            yield (validation.location / "decisions" / key).problem("not-yours", message, at_key=True)


def describe_orders[P: Position, O: OrdersForm](rules: RuleSet[P, O], position: P, player: str, orders: O) -> list[str]:
    """Return English sentences that describe the `orders` of `player` under `rules` in `position`, with advance answers
    and any proclamation. Empty orders are described as `No orders.`

    The sentences include secrets, so show them only to `player`.
    """
    position = rules.get_known_position(position, player)
    advance_answers = [f"If asked {key}: {format_raw_answer(answer)}." for key, answer in orders.decisions.items()]
    descriptions = [sentence.text for sentence in rules.describe(position, player, orders)] + advance_answers or [
        "No orders."
    ]
    return descriptions + ([f"Proclaim: “{' '.join(orders.proclamation.split())}”"] if orders.proclamation else [])


def format_raw_answer(answer: Any, names: NameRegistry | None = None) -> str:
    """Return the plain data `answer` as English, on one line.

    Without `names`, values appear as they were typed. With it, ids become display names, and empty entries are omitted.
    """
    empty_text = "none" if names else ""
    if isinstance(answer, Mapping):
        entries = {key: value for key, value in answer.items() if not (names and value in (None, [], {}))}
        return ", ".join(_format_answer_entry(key, value, names) for key, value in entries.items()) or empty_text
    if isinstance(answer, list | tuple):
        return join_with_conjunction(format_raw_answer(item, names) for item in answer) or empty_text
    if names is None:
        return str(answer)
    if isinstance(answer, bool):
        return "yes" if answer else "no"
    is_id = not _is_integer(answer) and any(slugify(str(answer)) in table for table in names.kinds.values())
    return names.get_display_name(slugify(str(answer))) if is_id else format_key(answer)


def format_key(key: object) -> str:
    """Return `key` with spaces between its words: `storm_losses` becomes `storm losses`."""
    return re.sub(r"(?<=\w)[_-](?=\w)", " ", str(key))


def _format_answer_entry(key: str, value: Any, names: NameRegistry | None) -> str:
    key_text, value_text = format_raw_answer(key, names), format_raw_answer(value, names)
    if value is True:
        return key_text
    if isinstance(value, Mapping):
        return f"{key_text} ({value_text})"
    return f"{key_text}: {value_text}" if names and not _is_integer(value) else f"{key_text} {value_text}"


def _is_integer(value: Any) -> bool:
    return str(value).removeprefix("-").isdecimal()
