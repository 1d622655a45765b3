"""The questions that the rules ask during a turn: dice, lots and decisions. Battles are in `battles`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from engine.kernel.menus import AMOUNT_PLACEHOLDER, TEXT_PLACEHOLDER, Menu, Option, Section
from engine.kernel.position import store_as
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import format_suggestion, join_with_conjunction, quote_value, slugify

type RandomSource = Callable[[int], int]
"""An injected random number generator: `draw(n)` returns an integer from 0 to n - 1."""

_BOOLEAN_ALIASES = {"true": "yes", "y": "yes", "on": "yes", "false": "no", "n": "no", "off": "no"}


@dataclass(frozen=True, kw_only=True)
class Question:
    kind: ClassVar[str]
    key: str
    """The identifier, unique within the turn. A decision's key ends with the side that must answer it."""
    text: str
    """The English prompt, with no full stop: `The crossing from Apulia to Epirus`."""
    rule: str = "die"
    """The rule that an illegal answer violates."""
    secret: bool = False
    """Whether the answer is withheld until its round is complete, and is then published only through events."""
    private: bool = False
    """Whether the text and the options are also visible only to the question's player and the umpire."""

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind}


@dataclass(frozen=True, kw_only=True)
class Die(Question):
    """A request for one die roll, or for the total of `count` dice."""

    kind: ClassVar[str] = "die"
    count: int = 1
    faces: int = 6

    def parse_answer(self, answer: Any) -> int:
        """Return the decimal string `answer` as a dice total. Raise `IllegalAnswerError` if it is not such a string, or
        these dice cannot produce it.
        """
        minimum, maximum = self.count, self.count * self.faces
        if (
            isinstance(answer, str)
            and answer.strip().isdecimal()
            and len(answer) < 9
            and minimum <= int(answer) <= maximum
        ):
            return int(answer)
        subject = "A die shows" if self.count == 1 else f"{self.count} dice total"
        raise IllegalAnswerError(f"{subject} a number from {minimum} to {maximum}, not {quote_value(answer)}.")

    def roll_answer(self, draw: RandomSource) -> int:
        return sum(draw(self.faces) + 1 for _ in range(self.count))

    def to_json(self) -> dict[str, Any]:
        is_nonstandard = (self.count, self.faces) != (1, 6)
        return super().to_json() | ({"dice": self.count, "faces": self.faces} if is_nonstandard else {})


@dataclass(frozen=True, kw_only=True)
class Lot(Question):
    """A request for a random ordering of ids."""

    kind: ClassVar[str] = "lot"
    candidates: Sequence[str]

    def parse_answer(self, answer: Any) -> tuple[str, ...]:
        """Return `answer` as a tuple of ids. Raise `IllegalAnswerError` unless it is a permutation of `candidates`."""
        names = answer.split(",") if isinstance(answer, str) else answer
        drawn_ids = tuple(slugify(str(name)) for name in names) if isinstance(names, list) else ()
        if sorted(drawn_ids) != sorted(self.candidates):
            raise IllegalAnswerError(
                f"This lot lists {join_with_conjunction(self.candidates)}, each once, in the order drawn."
            )
        return drawn_ids

    def roll_answer(self, draw: RandomSource) -> list[str]:
        remaining_ids = sorted(self.candidates)
        return [remaining_ids.pop(draw(len(remaining_ids))) for _ in self.candidates]

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"options": sorted(self.candidates)}


@dataclass(frozen=True, kw_only=True)
class Decision[T](Question):
    """A request for a player's choice. Its preset answers are plain data, as the player would write them."""

    kind: ClassVar[str] = "decision"
    player: str | None
    """The player who decides, or None for the umpire."""
    parse_answer: Callable[[Any], T]
    """A callback that converts a raw answer to the value that the rule needs (never None), or raises
    `IllegalAnswerError`.
    """
    menu: Callable[[], Menu]
    options: Sequence[str]
    """The ids that an answer may be, or may contain."""
    default: Any
    """The conservative answer used after a missed deadline. The replay never uses it."""
    ordered_answer: Any = None
    """The answer that follows from a dedicated key of the player's orders, such as `moves`."""
    standing: Any = None
    """The answer that follows from the player's standing orders."""
    implicit_answer: Any = None
    """The answer that the rules assume if there is no other, so that the turn does not wait."""
    untimed: bool = False
    """Whether the scheduler sets no deadline for this decision, because its default would discard the players' orders.
    """

    @property
    def names(self) -> list[str]:
        """The ids in `options`, and those in the menu options from which a composite answer can be built."""
        parts = [option.value for option in self.menu().options if option.path and isinstance(option.value, dict)]
        part_names = [
            name for key in (parts[0] if parts else ()) for part in parts if isinstance(name := part.get(key), str)
        ]
        return [
            name
            for name in dict.fromkeys([*part_names, *self.options])
            if name not in (AMOUNT_PLACEHOLDER, TEXT_PLACEHOLDER)
        ]

    def to_json(self) -> dict[str, Any]:
        public_fields = {} if self.private else {"options": sorted(self.options)}
        return super().to_json() | {"player": self.player} | public_fields


def create_choice(
    *, key: str, text: str, options: Mapping[str, str], places: bool = False, **decision_fields: Any
) -> Decision[str]:
    """Return a decision, with the id `key` and the prompt `text`, among `options`, which maps each id to its label.

    If `places` is true, the ids are places and the order form shows them on the map. `decision_fields` are passed to
    `Decision`.
    """

    def build_menu() -> Menu:
        menu_options = [Option(label=label, value=name, to=name if places else None) for name, label in options.items()]
        return Menu([Section(text, menu_options)])

    return Decision(
        key=key,
        text=text,
        parse_answer=lambda answer: parse_choice(answer, list(options)),
        menu=build_menu,
        options=[*options],
        **decision_fields,
    )


def choose_random_item[T](candidates: Sequence[T], draw: RandomSource) -> T:
    return candidates[draw(len(candidates))]


def parse_keyword(answer: Any) -> str | None:
    """Return the slug of `answer` if it is a string, otherwise None."""
    return slugify(answer) if isinstance(answer, str) else None


def parse_choice(answer: Any, options: Sequence[str]) -> str:
    """Return the item of `options` that equals the slug of `answer`, accepting aliases of `yes` and `no` such as
    `true`. Raise `IllegalAnswerError` if there is none.
    """
    keyword = parse_keyword(answer) or ""
    for candidate in (keyword, _BOOLEAN_ALIASES.get(keyword, keyword)):
        if candidate in options:
            return candidate
    hint = format_suggestion(keyword, options)
    raise IllegalAnswerError(
        f"The answer here is {join_with_conjunction(options, 'or')}, not {quote_value(answer)}.{hint}"
    )


@dataclass(frozen=True)
class Roll:
    """The result of a die roll, for use in events."""

    key: str = field(metadata=store_as("key"))
    value: int = field(metadata=store_as("value"))
    count: int = field(default=1, metadata=store_as("count"))
    faces: int = field(default=6, metadata=store_as("faces"))


@dataclass(frozen=True)
class Drawn:
    """The result of a lot, for use in events."""

    key: str = field(metadata=store_as("key"))
    order: tuple[str, ...] = field(metadata=store_as("order"))
