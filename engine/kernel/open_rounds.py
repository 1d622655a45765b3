"""Open rounds, in which players report battles that no question has requested."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, Question

type Lineup = Mapping[str, Sequence[str]]
"""The sides of a battle: the partners of each side's leader, by leader."""


@dataclass(frozen=True, kw_only=True)
class OpenRound[T](Decision[T]):
    """The umpire's decision to end a round. While it is pending, results.yaml accepts a report of any legal battle."""

    pairs: Sequence[tuple[str, str]]
    """The pairs of players who may fight each other."""
    places: Sequence[str]
    """The places at which a battle may be reported."""
    build_battle: Callable[[Lineup, str | None], Battle[Any]]
    """A callback that returns the next battle of a lineup at a place, or at its default place if that is None. It
    raises `IllegalAnswerError` if no such battle is legal.
    """


def find_open_round(questions: Iterable[Question]) -> OpenRound[Any] | None:
    """Return the open round among the pending `questions`, or None."""
    return next((question for question in questions if isinstance(question, OpenRound)), None)


def find_answerable_question(waiting: Mapping[str, Question], key: str) -> Question | None:
    """Return the question in `waiting` that has `key`, or else the battle of an open round that has it, or None."""
    kind, *key_parts = key.removesuffix("/rematch").split("/")
    open_round = find_open_round(waiting.values())
    if key in waiting or not open_round or kind != "battle" or not key_parts or key_parts[0] not in open_round.places:
        return waiting.get(key)
    with suppress(IllegalAnswerError):
        if (battle := open_round.build_battle(dict.fromkeys(key_parts[1:], ()), key_parts[0])).key == key:
            return battle
    return None
