"""Decisions that select a subset of troops: the elements to field, and the elements that fell."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import format_count
from engine.rulesets.tyrant.troops import (
    TroopCounts,
    Troops,
    format_troops,
    get_kind_abbreviation,
    get_kind_name,
    sort_troops,
)


@dataclass(frozen=True, kw_only=True)
class TroopSelector:
    """The parser and menu for choosing from `min_count` to `max_count` elements of `available_troops`."""

    available_troops: TroopCounts
    min_count: int
    max_count: int
    verb: str
    """The verb used in labels and messages, such as `Field`."""

    def parse_answer(self, answer: Any) -> dict[str, int]:
        return self.validate_troops(parse_answer_as(Troops, answer, f"Write a list like 2 Sp, Ps. {self._hint}"))

    def validate_troops(self, troops: TroopCounts) -> dict[str, int]:
        """Return `troops` in canonical order. Raise `IllegalAnswerError` if a count exceeds `available_troops`, or the
        total is outside `min_count` to `max_count`.
        """
        for kind, count in troops.items():
            if count > (available_count := self.available_troops.get(kind, 0)):
                limit_text = (
                    f"at most {available_count} {get_kind_abbreviation(kind)}, not {count}"
                    if available_count
                    else f"no {get_kind_abbreviation(kind)}"
                )
                raise IllegalAnswerError(f"You can {self.verb.lower()} {limit_text}. {self._hint}")
        if not self.min_count <= (total := sum(troops.values())) <= self.max_count:
            raise IllegalAnswerError(f"That is {format_count(total, 'element')}. {self._hint}")
        return sort_troops(troops)

    def build_menu(self, title: str, preset_options: Sequence[Option] = ()) -> Menu:
        """Return a menu with one section headed `title`, which lists the complete answers `preset_options` and then an
        amount option for each available kind.
        """
        options = [
            Option(
                label=f"{self.verb} {AMOUNT_PLACEHOLDER} {get_kind_name(kind)}",
                path=(kind,),
                value=AMOUNT_PLACEHOLDER,
                amount=(1, min(count, self.max_count)),
                uses_each={"elements": 1},
            )
            for kind, count in sort_troops(self.available_troops).items()
        ]
        constraints = {"elements": Constraint(self.max_count, self._hint, least=self.min_count)}
        return Menu([Section(title, [*preset_options, *options], self._hint)], constraints)

    @property
    def _hint(self) -> str:
        count_text = (
            f"exactly {self.max_count}" if self.min_count == self.max_count else f"{self.min_count} to {self.max_count}"
        )
        return f"Choose {count_text} out of {format_troops(self.available_troops)}."
