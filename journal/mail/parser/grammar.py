"""Exact sentence patterns for one player, generated from the rule set's menus and phrases."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from engine.kernel.documents import Document
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Menu, Option, Phrase
from engine.kernel.name_registry import NameRegistry
from journal.mail.parser.tokenizer import Tokenizer, WordKey

_PLACEHOLDER_PATTERN = re.compile(r"\{(\w+)(?::([^{}]+))?\}")
_NO_ORDERS_PHRASES = ("no orders", "no orders this turn", "no moves", "hold", "all hold", "everything holds")
_COURTESY_PATTERN = re.compile(
    r"^((please|also|and|then|so|ok|ps|finally|i will|i|we will|we|my orders are|my orders|orders) )+"
    r"|( (please|thanks|thank you|cheers))+$"
)


class Placeholder(NamedTuple):
    name: str
    kind: str | None
    """The kind of name that fills the placeholder, or None for a number."""


@dataclass(frozen=True)
class Interpretation:
    question: str | None
    """The key of the decision that this answers, or None for an order."""
    value: Any
    path: tuple[str, ...] = ()
    listed: bool = False

    @property
    def option(self) -> Option:
        return Option(label="", value=self.value, path=self.path, listed=self.listed)

    def is_equivalent_to(self, other: Interpretation) -> bool:
        has_equal_value = Document.from_data("", self.value).data == Document.from_data("", other.value).data
        return has_equal_value and replace(self, value=None) == replace(other, value=None)


@dataclass(frozen=True)
class _Pattern:
    elements: tuple[str | Placeholder, ...]
    interpretation: Interpretation
    rank: int
    """The precedence, lowest first: a menu label, then a rule set's phrase, then a built-in phrase."""


class Grammar:
    def __init__(self, tokenizer: Tokenizer, names: NameRegistry) -> None:
        self._normalize_sentence, self._names = tokenizer.normalize_sentence, names
        self._patterns: dict[str | None, list[_Pattern]] = {}

    def add_orders(self, menu: Menu, phrases: Iterable[Phrase]) -> None:
        self._add_menu(None, menu, [phrase for phrase in phrases if phrase.question is None])
        for text in _NO_ORDERS_PHRASES:
            self._add_pattern(text, Interpretation(None, {}), 2)

    def add_decision(self, key: str, menu: Menu, phrases: Iterable[Phrase]) -> None:
        self._add_menu(
            key, menu, [phrase for phrase in phrases if phrase.question and f"{key}/".startswith(f"{phrase.question}/")]
        )

    def add_inactive_answers(self, phrases: Iterable[Phrase]) -> None:
        """Add the `phrases` that answer questions which are not pending, so that they are reported and not treated as
        chat.
        """
        for phrase in phrases:
            if phrase.question:
                self._add_pattern(
                    phrase.pattern, Interpretation(phrase.question, phrase.value, phrase.path, phrase.listed), 3
                )

    def parse_sentence(self, sentence: str) -> list[Interpretation]:
        """Return the distinct interpretations that match the whole `sentence`, or an empty list.

        For each question, and for orders, only those of the lowest rank are returned. If nothing matches, courtesy
        words are stripped and the match is retried.
        """
        tokens = self._normalize_sentence(sentence)
        core_tokens = tuple(_COURTESY_PATTERN.sub("", " ".join(tokens)).split())
        matches = list(self._iter_matches(tokens)) or list(self._iter_matches(core_tokens))
        interpretations: list[Interpretation] = []
        for rank, interpretation in matches:
            best_rank = min(other_rank for other_rank, other in matches if other.question == interpretation.question)
            if rank == best_rank and not any(map(interpretation.is_equivalent_to, interpretations)):
                interpretations.append(interpretation)
        return interpretations

    def _add_menu(self, question: str | None, menu: Menu, phrases: Sequence[Phrase]) -> None:
        for option in (menu_option for menu_option in menu.options if not menu_option.text):
            interpretation = Interpretation(question, option.value, option.path, option.listed)
            self._add_pattern(option.label, interpretation, 0)
            if (short_label := re.sub(r" \([^()]*\)$", "", option.label)) != option.label:
                self._add_pattern(short_label, interpretation, 1)
        for phrase in phrases:
            self._add_pattern(phrase.pattern, Interpretation(question, phrase.value, phrase.path, phrase.listed), 1)

    def _add_pattern(self, text: str, interpretation: Interpretation, rank: int) -> None:
        elements: list[str | Placeholder] = []
        start = 0
        for placeholder_match in _PLACEHOLDER_PATTERN.finditer(text):
            if placeholder_match[0] == AMOUNT_PLACEHOLDER or rank:  # a label may quote a player's name, braces and all
                elements += [
                    *self._normalize_sentence(text[start : placeholder_match.start()]),
                    Placeholder(placeholder_match[1], placeholder_match[2]),
                ]
                start = placeholder_match.end()
        elements += self._normalize_sentence(text[start:])
        if elements:
            first_word = elements[0] if isinstance(elements[0], str) else None
            self._patterns.setdefault(first_word, []).append(_Pattern(tuple(elements), interpretation, rank))

    def _iter_matches(self, tokens: WordKey) -> Iterator[tuple[int, Interpretation]]:
        for pattern in (*self._patterns.get(tokens[0], ()), *self._patterns.get(None, ())) if tokens else ():
            for bindings in self._iter_bindings(pattern.elements, tokens):
                template = pattern.interpretation
                value, path = _substitute_placeholders([template.value, template.path], bindings)
                yield pattern.rank, replace(template, value=value, path=tuple(map(str, path)))

    def _iter_bindings(self, elements: Sequence[str | Placeholder], tokens: WordKey) -> Iterator[dict[str, str | int]]:
        if not elements or not tokens:
            yield from [{}] if not elements and not tokens else []
        elif isinstance(element := elements[0], str):
            yield from self._iter_bindings(elements[1:], tokens[1:]) if element == tokens[0] else ()
        else:
            for value in self._list_placeholder_values(element, tokens[0]):
                yield from ({element.name: value} | rest for rest in self._iter_bindings(elements[1:], tokens[1:]))

    def _list_placeholder_values(self, placeholder: Placeholder, word: str) -> Sequence[str | int]:
        if placeholder.kind is None:
            return [int(word)] if re.fullmatch("[0-9]{1,6}", word) else []
        return [name for name in word.split("|") if name in self._names.kinds.get(placeholder.kind, ())]


def _substitute_placeholders(value: Any, bindings: Mapping[str, str | int]) -> Any:
    if isinstance(value, dict):
        return {
            _substitute_placeholders(key, bindings): _substitute_placeholders(item, bindings)
            for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [_substitute_placeholders(item, bindings) for item in value]
    if not isinstance(value, str):
        return value
    if value[1:-1] in bindings and _PLACEHOLDER_PATTERN.fullmatch(value):
        return bindings[value[1:-1]]
    return _PLACEHOLDER_PATTERN.sub(
        lambda placeholder_match: str(bindings.get(placeholder_match[1], placeholder_match[0])), value
    )
