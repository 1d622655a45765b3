"""Menus: a player's choices as data, used by the order form, the answer stubs and the mail parser.

An order sheet or an answer is built by selecting options, each at most once. A selection writes its `value` at its
`path`. Two selections may share a path only if they are `listed`, and a selection with no path is the whole answer. A
set of selections is legal if it satisfies every constraint, so the rules themselves never leave the engine.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from engine.kernel.documents import normalize_raw_value
from engine.kernel.pictures import ArrowKind

AMOUNT_PLACEHOLDER = "{n}"
"""The placeholder for the number that the player enters, in an option's `label` and anywhere within its `value`."""
TEXT_PLACEHOLDER = "{text}"
"""The placeholder for free text that the player enters."""
MAX_TEXT_CHARS = 4000


@dataclass(frozen=True, kw_only=True)
class Option:
    label: str
    """The English label, with no full stop: `March {n} from Baetica to Morena`."""
    value: Any
    path: tuple[str, ...] = ()
    listed: bool = False
    """Whether `value` is appended to a list at `path`."""
    amount: tuple[int, int] | None = None
    """The minimum and maximum for `AMOUNT_PLACEHOLDER`."""
    text: bool = False
    """Whether `TEXT_PLACEHOLDER` is replaced by free text of up to `MAX_TEXT_CHARS` characters."""
    addressee: str | None = None
    """The player to whom the free text is sent, if the option is a letter."""
    uses: Mapping[str, int] = field(default_factory=dict)
    """The usage that one selection adds to each constraint, by constraint name."""
    uses_each: Mapping[str, int] = field(default_factory=dict)
    """The usage that each unit of the amount adds to each constraint. It may be negative."""
    at: str | None = None
    """The place to tap on the map to find this option."""
    to: str | None = None
    """The place that is highlighted after `at` is tapped."""
    arrow: ArrowKind = "march"
    """The kind of arrow drawn from `at` to `to`."""
    warning: str | None = None
    """The reason why this option may be unwise, if any."""
    detail: str = ""
    """Extra information that the player needs in order to choose, such as the plan that a vote is for."""
    left: str = ""
    """The message shown if the amount is below its maximum, with `AMOUNT_PLACEHOLDER` for the remainder."""

    @cached_property
    def raw_value(self) -> Any:
        """The option's `value`, normalized as the file parser would produce it."""
        return normalize_raw_value(self.value)


@dataclass(frozen=True)
class Section:
    title: str
    options: Sequence[Option]
    note: str = ""


@dataclass(frozen=True)
class Constraint:
    """Bounds on the total usage of a set of selections."""

    most: int
    message: str
    """The message shown to a player who violates the constraint."""
    least: int | None = None
    advice: bool = False
    """Whether a violation is only a warning."""
    left: str = ""
    """The message shown while capacity is unused, with `AMOUNT_PLACEHOLDER` for the remainder.

    If it is set, the order form initially offers the full amount.
    """


@dataclass(frozen=True)
class Condition:
    """One condition of a `Caution`: the usage totals named in `sums`, each times its factor, add up to `least` or more.

    A usage total is what the selections use under one name, whether or not a constraint has that name.
    """

    sums: Mapping[str, int]
    least: int = 1
    weight: int = 1
    also: Sequence[Condition] = ()
    """Further conditions that must also be satisfied."""

    def is_satisfied(self, usage: Counter[str]) -> bool:
        total = sum(usage[name] * factor for name, factor in self.sums.items())
        return total >= self.least and all(condition.is_satisfied(usage) for condition in self.also)


@dataclass(frozen=True)
class Caution:
    """A warning about a combination of selections. It applies when the weights of the satisfied conditions in `signs`
    total at least `needs`.
    """

    message: str
    signs: Sequence[Condition]
    needs: int
    avoided: bool = False
    """Whether the order form's initial amounts are chosen so as not to trigger this warning."""

    def is_triggered(self, usage: Counter[str]) -> bool:
        return sum(condition.weight for condition in self.signs if condition.is_satisfied(usage)) >= self.needs


@dataclass(frozen=True)
class Menu:
    sections: Sequence[Section]
    caps: Mapping[str, Constraint] = field(default_factory=dict)
    cautions: Sequence[Caution] = ()
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The id in the options' values that each other spelling in an order sheet stands for."""

    @property
    def options(self) -> list[Option]:
        return [option for section in self.sections for option in section.options]

    def add_section(self, section: Section) -> Menu:
        """Return a copy with `section` appended, or this menu if `section` has no options."""
        return replace(self, sections=[*self.sections, section]) if section.options else self

    def find_violated_constraints(self, selections: Sequence[Selection]) -> list[Constraint]:
        """Return the constraints that `selections` violate, including advisory ones. Return `[]` if any selection is a
        complete answer by itself.
        """
        if any(not selection.option.path and not selection.option.listed for selection in selections):
            return []
        usage = _compute_usage(selections)
        return [
            constraint
            for name, constraint in self.caps.items()
            if usage[name] > constraint.most or (constraint.least is not None and usage[name] < constraint.least)
        ]

    def list_warnings(self, selections: Sequence[Selection]) -> list[str]:
        """Return the warning messages for `selections`: from their options, from advisory constraints and from
        cautions.
        """
        usage = _compute_usage(selections)
        return [
            *(selection.option.warning for selection in selections if selection.option.warning),
            *(constraint.message for constraint in self.find_violated_constraints(selections) if constraint.advice),
            *(caution.message for caution in self.cautions if caution.is_triggered(usage)),
        ]


@dataclass(frozen=True)
class Selection:
    """A selected option, with the amount or text that the player entered for it."""

    option: Option
    amount: int = 0
    text: str = ""

    @property
    def label(self) -> str:
        return self.option.label.replace(AMOUNT_PLACEHOLDER, str(self.amount)).replace(TEXT_PLACEHOLDER, self.text)

    @property
    def value(self) -> Any:
        """The option's value, with its placeholders substituted."""
        return _substitute_placeholders(self.option.value, self)


def build_answer(selections: Iterable[Selection]) -> Any:
    """Return the order sheet or answer that `selections` produce, as plain data."""
    document: dict[str, Any] = {}
    for selection in selections:
        *parents, key = ("answer", *selection.option.path)
        container = document
        for parent in parents:
            container = container.setdefault(parent, {})
        container[key] = [*container.get(key, []), selection.value] if selection.option.listed else selection.value
    return document.get("answer", {})


def _compute_usage(selections: Iterable[Selection]) -> Counter[str]:
    usage: Counter[str] = Counter()
    for selection in selections:
        usage.update(selection.option.uses)
        usage.update({name: unit_usage * selection.amount for name, unit_usage in selection.option.uses_each.items()})
    return usage


def _substitute_placeholders(value: Any, selection: Selection) -> Any:
    if isinstance(value, dict):
        return {key: _substitute_placeholders(item, selection) for key, item in value.items()}
    if isinstance(value, list):
        return [_substitute_placeholders(item, selection) for item in value]
    return selection.amount if value == AMOUNT_PLACEHOLDER else selection.text if value == TEXT_PLACEHOLDER else value


@dataclass(frozen=True)
class Phrase:
    """A sentence pattern that gives an order or a decision in a mail. Every option's label is also accepted.

    For example: `Phrase("move {n} from {start:place} to {end:place}", {"from": "{start}", "to": "{end}", "strength":
    "{n}"}, ("moves",), listed=True)`. A slot with no kind matches an integer; any other slot matches a name of its
    kind.
    """

    pattern: str
    value: Any
    path: tuple[str, ...] = ()
    listed: bool = False
    question: str | None = None
    """The key prefix of the pending question that the phrase answers, such as `retreat`. It is None for an order."""
