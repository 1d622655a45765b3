"""The turn in progress, through which the rules ask questions and emit events."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, cast

from engine.kernel.battles import Battle, get_report_key
from engine.kernel.documents import DocumentLocation, normalize_raw_value
from engine.kernel.events import BattleCalled, BattleFought, Entry, Event
from engine.kernel.files import BattleReport, OrdersForm, ResultsForm
from engine.kernel.position import Position
from engine.kernel.problems import FastiError, IllegalAnswerError, Problem
from engine.kernel.questions import Decision, Die, Drawn, Lot, Question, Roll

type DecisionCallback = Callable[[Decision[Any], Any], None]
"""A callback that receives each decision and its raw answer, while the position is still as it was when asked."""

type AnswerSupplier = Callable[[Question], ResultsForm]
"""A function that answers a lot or a battle, and returns the turn's results with that answer added."""

type AnswerOrigin = Literal["results", "orders", "standing", "unbidden"]
_FALLBACK_ORIGINS: tuple[AnswerOrigin, ...] = ("orders", "orders", "standing", "unbidden")


@dataclass(frozen=True)
class Answer:
    question: Question
    value: Any
    """The raw answer: plain data, or a battle report."""
    given_by: AnswerOrigin
    source: str | None = None
    """The answer's entry under `sources` in results.yaml, if any."""
    amended: bool = False


@dataclass(frozen=True)
class RejectedAnswer:
    question: Question
    problem: Problem


class TurnSuspendedError(FastiError):
    """Raised when a turn cannot continue, because a round has a missing or illegal answer."""


@dataclass(kw_only=True)
class Turn[P: Position, O: OrdersForm]:
    """The mutable state of a turn in progress.

    A question method returns None until it has an answer, so a round can ask several before calling `end_round`.
    """

    number: int
    before: P
    """The position at the start of the turn. Do not mutate it."""
    position: P
    """The current position, which the rules mutate."""
    orders: Mapping[str, O]
    """The validated orders of every player. They are empty for a player who sent none."""
    results: ResultsForm
    results_location: DocumentLocation
    events: list[Event] = field(default_factory=list)
    answers: dict[str, Answer] = field(default_factory=dict)
    waiting: dict[str, Question] = field(default_factory=dict)
    faults: dict[str, RejectedAnswer] = field(default_factory=dict)
    """The illegal answers, by question key."""
    on_decision: DecisionCallback | None = None
    asks_players: bool = True
    """Whether the turn waits for players' decisions. If not, a decision that has no other answer takes its default."""
    supply_answer: AnswerSupplier | None = None
    """The source of the lots and battle reports that `results` lacks. Without it, they are left pending.

    Dice are always left pending: a roll often leads to another question in its round, which would then be asked out of
    order, and so change the game that a seed gives.
    """

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def post(self, ledger: str, holder: str, amount: int, rule: str, cause: str, about: str | None = None) -> None:
        """Emit an `Entry` event for a change of `amount` in the `ledger` account of `holder`. The caller updates the
        position itself.

        `rule`, `cause` and `about` are the entry's rule id, reason and subject. Nothing is emitted if `amount` is 0.
        """
        if amount:
            self.emit(Entry(rule=rule, ledger=ledger, holder=holder, amount=amount, cause=cause, about=about))

    def award(self, player: str, amount: int, rule: str, cause: str, about: str | None = None) -> None:
        """Add `amount`, which may be negative, to the prestige of `player`, and record it in the ledger.

        `rule`, `cause` and `about` are recorded in the ledger entry as its rule id, reason and subject.
        """
        self.position.prestige[player] += amount
        self.post("prestige", player, amount, rule, cause, about)

    def die(self, key: str, text: str, *, count: int = 1, faces: int = 6, secret: bool = False) -> Roll | None:
        """Request the total of `count` dice with `faces` faces. Return the roll, or None until results.yaml has a legal
        one under `key`.

        `text` describes the roll, and `secret` marks the question as secret. The outcome is recorded in `answers`,
        `waiting` or `faults`.
        """
        die = Die(key=key, text=text, count=count, faces=faces, secret=secret)
        value = self._read_recorded_answer(die, "dice", die.parse_answer)
        return None if value is None else Roll(key, value, count, faces)

    def lot(self, key: str, text: str, candidates: list[str], *, secret: bool = False) -> Drawn | None:
        """Request a random ordering of `candidates`. Return it, or None until results.yaml or `supply_answer` gives a
        legal one under `key`.

        `text` describes the lot, and `secret` marks the question as secret. The outcome is recorded in `answers`,
        `waiting` or `faults`, except that an unanswered lot with fewer than two candidates is resolved immediately.
        """
        if len(candidates) < 2 and key not in self.results.dice:
            return Drawn(key, tuple(candidates))
        lot = Lot(key=key, text=text, candidates=candidates, secret=secret)
        if key not in self.results.dice:
            self._request_missing_answer(lot)
        order = self._read_recorded_answer(lot, "dice", lot.parse_answer)
        return None if order is None else Drawn(key, order)

    def decide[T](self, decision: Decision[T]) -> T | None:
        """Request `decision`, and return its parsed answer, or None if it has no legal one yet.

        The sources, in order of precedence, are results.yaml, the player's orders, their standing orders,
        `Decision.implicit_answer` and, if `asks_players` is false, a player's `Decision.default`. The outcome is
        recorded in `answers`, `waiting` or `faults`, and a legal answer is passed to `on_decision`.
        """
        value = self._resolve_decision(decision)
        if self.on_decision and value is not None:
            self.on_decision(decision, self.answers[decision.key].value)
        return value

    def _resolve_decision[T](self, decision: Decision[T]) -> T | None:
        if decision.key not in self.results.decisions:
            advance_answer = self.orders[decision.player].decisions.get(decision.key) if decision.player else None
            takes_default = decision.player and not self.asks_players and decision.implicit_answer is None
            implicit_answer = decision.default if takes_default else decision.implicit_answer
            fallback_answers = advance_answer, decision.ordered_answer, decision.standing, implicit_answer
            for index, raw_answer in enumerate(fallback_answers):
                if raw_answer is not None and (value := _try_parse_answer(decision, raw_answer)) is not None:
                    self.answers[decision.key] = Answer(decision, raw_answer, _FALLBACK_ORIGINS[index])
                    return value
        return self._read_recorded_answer(decision, "decisions", decision.parse_answer)

    def fight[R: BattleReport](self, battle: Battle[R]) -> R | None:
        """Emit `BattleCalled` for `battle`, and return its completed report, or None until results.yaml or
        `supply_answer` gives exactly one, which is legal.

        A legal report also emits `BattleFought`. The outcome is recorded in `answers`, `waiting` or `faults`.
        """
        self.emit(BattleCalled(sheet=battle.sheet))
        if all(get_report_key(report) != battle.key for report in self.results.battles):
            self._request_missing_answer(battle)
        matching_reports: list[tuple[int, Any]] = [
            (report_index, candidate)
            for report_index, candidate in enumerate(self.results.battles)
            if get_report_key(candidate) == battle.key
        ]
        if not matching_reports:
            self.waiting[battle.key] = battle
            return None

        def process_report(report: R) -> R:
            if len(matching_reports) > 1:
                raise IllegalAnswerError("This battle is reported twice. Keep one report.")
            battle.validate_report(report)
            report = battle.complete_report(report)
            self.emit(BattleFought(sheet=battle.sheet, report=report))
            return report

        index, report = matching_reports[-1]
        return self._accept_answer(battle, report, process_report, self.results_location / "battles" / index)

    def end_round(self) -> None:
        """Raise `TurnSuspendedError` unless every question asked so far has a legal answer."""
        if self.waiting or self.faults:
            raise TurnSuspendedError

    def require_answer[T](self, answer: T | None) -> T:
        """End the round, and return `answer`, the result of its only question: `turn.require_answer(turn.die(...))`.

        Raise `TurnSuspendedError` if any question lacks a legal answer.
        """
        self.end_round()
        assert answer is not None
        return answer

    def need_all[K, T](self, answers: Mapping[K, T | None]) -> dict[K, T]:
        """End the round, and return a copy of `answers`, in which no value is None. Raise `TurnSuspendedError` if any
        question lacks a legal answer.
        """
        self.end_round()
        return cast(dict[K, T], dict(answers))

    def _read_recorded_answer[T](self, question: Question, section: str, parse_answer: Callable[[Any], T]) -> T | None:
        """Record the answer to `question` from `section` of results.yaml, and return the result of `parse_answer` for
        it.

        Return None after adding the question to `waiting` if the answer is absent, or to `faults` if it is illegal.
        """
        raw_answer = getattr(self.results, section).get(question.key)
        if raw_answer is None:
            self.waiting[question.key] = question
            return None
        return self._accept_answer(question, raw_answer, parse_answer, self.results_location / section / question.key)

    def _request_missing_answer(self, question: Question) -> None:
        """Set `results` to `supply_answer(question)`, if there is a supplier and no earlier question is pending."""
        if self.supply_answer and not self.waiting:
            self.results = self.supply_answer(question)

    def _accept_answer[T](
        self, question: Question, raw_answer: Any, parse_answer: Callable[[Any], T], location: DocumentLocation
    ) -> T | None:
        """Record `raw_answer` as the answer to `question`, and return the result of `parse_answer` for it.

        If it is illegal, record a problem at `location` and return None.
        """
        key = question.key
        try:
            value = parse_answer(raw_answer)
        except IllegalAnswerError as error:
            self.faults[key] = RejectedAnswer(question, location.problem(question.rule, str(error)))
            return None
        self.answers[key] = Answer(
            question, raw_answer, "results", self.results.sources.get(key), key in self.results.amended
        )
        return value


def _try_parse_answer[T](decision: Decision[T], raw_answer: Any) -> T | None:
    """Return the parsed `raw_answer` to `decision`, or None if it is illegal."""
    try:
        return decision.parse_answer(normalize_raw_value(raw_answer))
    except IllegalAnswerError:
        return None
