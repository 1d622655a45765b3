"""The public view of a turn's dice and decisions, with the origin of each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from engine.kernel.answer_formatting import format_answer
from engine.kernel.events import BattleFought, Event
from engine.kernel.questions import Die, Drawn, Roll
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn import Answer
from engine.kernel.turn_execution import TurnResult
from journal.seals.trust_level import TrustSummary

type DecisionFormatter = Callable[[TurnResult[Any, Any]], Mapping[str, str]]
"""A function that returns the English text of a turn's decisions, by question key."""


@dataclass(frozen=True)
class AnswerOrigin:
    """The origin of an answer. The templates' `words.origins` has a label for each `source`."""

    source: str
    amended: bool


@dataclass(frozen=True)
class AnswerView:
    key: str
    question: str
    words: str
    face: int | None
    """The face to draw if the answer is a single six-sided die, otherwise None."""
    origin: AnswerOrigin


def build_origins(turn_result: TurnResult[Any, Any], trust: TrustSummary) -> dict[str, AnswerOrigin]:
    """Return the origin of every answer in `turn_result`, by question key. `trust` gives the status of the dice."""
    return {key: _build_origin(answer, trust.dice.get(key)) for key, answer in turn_result.answers.items()}


def list_public_answers(
    decision_formatter: DecisionFormatter,
    turn_result: TurnResult[Any, Any],
    trust: TrustSummary,
    previous_secret_dice: Sequence[AnswerView] = (),
) -> list[AnswerView]:
    """Return views of the public dice, lots and decisions in `turn_result`.

    Private and unprompted answers are omitted. So are secret answers, and decisions while the turn is waiting, unless a
    public event reveals them. Those of `previous_secret_dice` that this turn's events reveal come first.
    `decision_formatter` supplies the text of decisions, and `trust` the status of dice.
    """
    revealed_keys = {key for event in turn_result.public_events for key in iter_answer_keys(event)}
    public_answers = {
        key: answer
        for key, answer in turn_result.answers.items()
        if _is_public_answer(answer, turn_result, key in revealed_keys)
    }
    decision_texts = (
        decision_formatter(turn_result)
        if any(answer.question.kind == "decision" for answer in public_answers.values())
        else {}
    )
    revealed_dice = [
        secret_die
        for secret_die in previous_secret_dice
        if secret_die.key in revealed_keys and secret_die.key not in turn_result.answers
    ]
    return revealed_dice + [
        _build_answer_view(answer, turn_result, trust, decision_texts) for answer in public_answers.values()
    ]


def list_secret_dice(turn_result: TurnResult[Any, Any], trust: TrustSummary) -> list[AnswerView]:
    """Return the secret dice and lots in `turn_result` that the next turn's events may reveal, with origins from
    `trust`.
    """
    random_answers = [answer for answer in turn_result.answers.values() if answer.question.kind in ("die", "lot")]
    return [
        _build_answer_view(answer, turn_result, trust, {})
        for answer in random_answers
        if answer.question.secret and not answer.question.private
    ]


def iter_answer_keys(event: Event) -> Iterator[str]:
    """Yield the question keys of the answers that `event` depends on."""
    if isinstance(event, BattleFought):
        yield event.sheet.key
    if isinstance(key := getattr(event, "key", None), str):
        yield key
    for value in vars(event).values():
        for item in value if isinstance(value, tuple | list) else [value]:
            if isinstance(item, Roll | Drawn):
                yield item.key


def _is_public_answer(answer: Answer, turn_result: TurnResult[Any, Any], is_revealed: bool) -> bool:
    question = answer.question
    if question.private or question.kind == "battle" or answer.given_by == "unbidden":
        return False
    # Publishing a decision while its round is open would influence the other players' answers.
    is_round_open = question.kind == "decision" and turn_result.state == "waiting"
    return is_revealed or not (question.secret or is_round_open)


def _build_answer_view(
    answer: Answer, turn_result: TurnResult[Any, Any], trust: TrustSummary, decision_texts: Mapping[str, str]
) -> AnswerView:
    question = answer.question
    answer_text = decision_texts.get(question.key) or format_answer(question, answer.value, turn_result.before.names)
    face = int(answer_text) if isinstance(question, Die) and (question.count, question.faces) == (1, 6) else None
    return AnswerView(
        question.key,
        capitalize_first_letter(question.text),
        answer_text,
        face,
        _build_origin(answer, trust.dice.get(question.key)),
    )


def _build_origin(answer: Answer, dice_source: str | None) -> AnswerOrigin:
    source = answer.source or ("typed" if answer.given_by == "results" else answer.given_by)
    if dice_source and answer.question.kind == "battle":
        dice_source = "proved-battle" if dice_source == "proved" else "diced"
    return AnswerOrigin(dice_source or source, answer.amended)
