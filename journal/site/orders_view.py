"""The public view of a locked turn's orders: accepted orders, struck orders and proclamations."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from textwrap import shorten
from typing import Any

from engine.kernel.documents import Document
from engine.kernel.files import OrdersForm, Strike
from engine.kernel.forms import parse_model
from engine.kernel.menus import Selection, build_answer
from engine.kernel.order_validation import format_raw_answer
from engine.kernel.position import Position
from engine.kernel.problems import IllegalAnswerError, KeyPath, Refused
from engine.kernel.ruleset import RuleSet, Sentence
from engine.kernel.text import capitalize_first_letter, slugify
from engine.kernel.turn_execution import TurnResult

MAX_STRUCK_ORDERS = 20
"""The maximum number of orders shown for one strike."""

_HIDDEN_KEYS = {slugify(key) for key in OrdersForm.model_fields}
"""The keys never shown as struck. Early answers are secret, and a proclamation is struck in order to hide it."""
_UNPRINTABLE_PATTERN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


@dataclass(frozen=True)
class OrdersView:
    sentences: list[str]
    caretaker: bool
    struck: list[str]


@dataclass(frozen=True)
class Proclamation:
    player: str
    lines: list[str]


def split_clean_lines(text: str | None) -> list[str]:
    """Return the non-blank lines of the player-supplied `text`, without control or text-direction characters."""
    lines = (" ".join(_UNPRINTABLE_PATTERN.sub(" ", line).split()) for line in (text or "").splitlines())
    return [line for line in lines if line]


def list_proclamations(turn_result: TurnResult[Any, Any]) -> list[Proclamation]:
    lines_by_player = {
        player: split_clean_lines(order_sheet.orders.proclamation)
        for player, order_sheet in turn_result.order_sheets.items()
    }
    return [Proclamation(player, lines) for player, lines in lines_by_player.items() if lines]


def describe_struck_orders(rules: RuleSet[Any, Any], turn_result: TurnResult[Any, Any]) -> dict[Strike, list[str]]:
    """Return the sentences in which `rules` describes the orders that each strike in `turn_result` removed.

    Secret orders are omitted, and at most `MAX_STRUCK_ORDERS` are described per strike.
    """
    lines_by_strike = {}
    for strike in (ruling.strike for ruling in turn_result.results.rulings):
        if (
            strike
            and strike.player in turn_result.before.players
            and (order_sheet := turn_result.record.orders.get(strike.player))
        ):
            single_orders = islice(_iter_single_orders(order_sheet.data, strike.key_path), MAX_STRUCK_ORDERS)
            lines_by_strike[strike] = [
                line
                for single_order in single_orders
                for line in _describe_struck_order(rules, turn_result.before, strike.player, *single_order)
            ]
    return lines_by_strike


def build_orders_views(
    rules: RuleSet[Any, Any], turn_result: TurnResult[Any, Any], strikes: dict[Strike, list[str]]
) -> dict[str, OrdersView]:
    """Return the view of each player's orders in `turn_result`, as `rules` describes them, by player id.

    Players who sent no orders and were not expected to are omitted. `strikes` is the result of
    `describe_struck_orders`.
    """
    views = {}
    for player in turn_result.before.players:
        struck_lines = [line for strike, lines in strikes.items() if strike.player == player for line in lines]
        if order_sheet := turn_result.order_sheets.get(player):
            sentences = _list_public_texts(rules.describe(turn_result.before, player, order_sheet.orders))
            views[player] = OrdersView(sentences, order_sheet.orders.caretaker, struck_lines)
        elif player in turn_result.record.orders:
            views[player] = OrdersView([], False, struck_lines)
    return views


def _iter_single_orders(order_sheet: Any, key_path: KeyPath) -> Iterator[tuple[str, Any]]:
    """Yield each order at `key_path` in `order_sheet`, as the key and value of a sheet with only that order. Skip
    `_HIDDEN_KEYS`.
    """
    for key, value in order_sheet.items() if isinstance(order_sheet, dict) else ():
        if key in _HIDDEN_KEYS or (key_path and key != slugify(str(key_path[0]))):
            continue
        if isinstance(value, list):
            yield from ((key, [item]) for index, item in enumerate(value) if key_path[1:] in ((), (index,)))
        elif key_path[1:] and isinstance(value, dict):
            yield from ((key, {name: item}) for name, item in value.items() if name == slugify(str(key_path[1])))
        else:
            yield key, value


def _describe_struck_order(
    rules: RuleSet[Any, Any], position: Position, player: str, key: str, value: Any
) -> list[str]:
    """Return the public sentences for the order `key: value` of `player` in `position`.

    If `rules` cannot describe it, return its raw text, truncated, or an empty list unless orders of its kind are known
    to be public.
    """
    if sentences := _try_describe_orders(rules, position, player, {key: value}):
        return _list_public_texts(sentences)
    similar_option = next(
        (option for option in rules.menu(position, player).options if key in map(slugify, option.path[:1])), None
    )
    sample_sentences = (
        _try_describe_orders(
            rules, position, player, build_answer([Selection(similar_option, (similar_option.amount or (0,))[0], "…")])
        )
        if similar_option
        else []
    )
    if not sample_sentences or any(sample_sentence.secret for sample_sentence in sample_sentences):
        return []
    return [
        shorten(
            capitalize_first_letter(f"{key.replace('-', ' ')}: {format_raw_answer(value, position.names)}."),
            200,
            placeholder="…",
        )
    ]


def _try_describe_orders(rules: RuleSet[Any, Any], position: Position, player: str, order_sheet: Any) -> list[Sentence]:
    try:
        return list(
            rules.describe(
                position, player, parse_model(Document.from_data("", order_sheet), rules.orders_form, position.names)
            )
        )
    except Refused, IllegalAnswerError, LookupError:  # A rule set is required to describe only legal orders.
        return []


def _list_public_texts(sentences: Iterable[Sentence]) -> list[str]:
    return [order_sentence.text for order_sentence in sentences if not order_sentence.secret]
