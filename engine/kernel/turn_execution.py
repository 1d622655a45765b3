"""Execution of one turn from its files."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Literal

from engine.kernel.battles import Battle, BattleSheet, get_report_key
from engine.kernel.campaign_record import TurnRecord
from engine.kernel.documents import Document, DocumentLocation
from engine.kernel.events import Event, HouseRulesChanged, Ruled
from engine.kernel.files import BattleReport, OrdersForm, ResultsForm, Ruling, TurnMetadata
from engine.kernel.forms import parse_document_leniently
from engine.kernel.order_validation import OrderValidation, validate_orders
from engine.kernel.position import Position
from engine.kernel.problems import KeyPath, Problem, sort_problems
from engine.kernel.questions import Question
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import format_count, format_suggestion, quote_value
from engine.kernel.turn import Answer, AnswerSupplier, DecisionCallback, Turn, TurnSuspendedError

ORDERS_KEY = "orders"


@dataclass(frozen=True, kw_only=True)
class TurnResult[P: Position, O: OrdersForm]:
    """The result of executing a turn as far as its files allow."""

    record: TurnRecord
    state: Literal["open", "waiting", "complete"]
    before: P
    after: P
    """The position after the turn, or the position reached so far if the turn is waiting."""
    metadata: TurnMetadata
    order_sheets: Mapping[str, OrderValidation[O]]
    """The submitted orders by player, without those struck. Only the umpire may see them while the turn is open."""
    results: ResultsForm
    events: Sequence[Event] = ()
    answers: Mapping[str, Answer] = field(default_factory=dict)
    waiting: Mapping[str, Question] = field(default_factory=dict)
    unused_answers: Mapping[str, KeyPath] = field(default_factory=dict)
    """The key path in results.yaml of each answer that no question has requested so far."""
    problems: Sequence[Problem] = ()
    """All problems of the turn, including `order_problems`."""
    order_problems: Sequence[Problem] = ()

    @property
    def number(self) -> int:
        return self.record.number

    @property
    def pending_keys(self) -> list[str]:
        """The keys that a deadline can apply to: `ORDERS_KEY` while the turn is open, else the pending questions."""
        return [ORDERS_KEY] if self.state == "open" else list(self.waiting)

    @property
    def deadline(self) -> str | None:
        """The deadline for the pending inputs, or None if the turn is complete, or turn.yaml has none or set it for an
        earlier stage.
        """
        is_stale = self.metadata.deadline_for and set(self.pending_keys).isdisjoint(self.metadata.deadline_for)
        return None if is_stale or self.state == "complete" else self.metadata.deadline

    @property
    def premature_secret_keys(self) -> list[str]:
        """The keys of the secret decisions that are in results.yaml while others in their round are still pending."""
        pending_rounds = {key.rpartition("/")[0] for key, question in self.waiting.items() if question.secret}
        recorded_keys = [
            key for key, answer in self.answers.items() if answer.question.secret and answer.given_by == "results"
        ]
        return [key for key in recorded_keys if key.rpartition("/")[0] in pending_rounds]

    @property
    def public_events(self) -> list[Event]:
        return [event for event in self.events if event.only_for is None]


def play_turn[P: Position, O: OrdersForm](
    rules: RuleSet[P, O],
    start_position: P,
    record: TurnRecord,
    roster_events: Sequence[Event] = (),
    on_decision: DecisionCallback | None = None,
    supply_answer: AnswerSupplier | None = None,
) -> TurnResult[P, O]:
    """Execute the turn in `record` under `rules` as far as its files allow, on a copy of `start_position`, and return
    the result.

    `roster_events` are the events that campaign.yaml specifies for this turn, such as a player joining. `on_decision`
    is an optional callback for the turn's decisions. `supply_answer` gives the lots and battle reports that `record`
    lacks.
    """
    metadata, _, problems = parse_document_leniently(
        record.metadata or Document(""), TurnMetadata, start_position.names
    )
    results, results_document, results_problems = parse_document_leniently(
        record.results or Document(""), rules.results_form, start_position.names
    )
    position = deepcopy(start_position)
    position.house = start_position.house.merge_changes(results.house_rules)
    if results.house_rules.model_fields_set and (
        house_rule_problems := [*rules.check_house(position, results_document.get_location("house-rules"))]
    ):
        position.house, results_problems = start_position.house, results_problems + house_rule_problems
    documents, strike_problems = _apply_strikes(record, results, results_document.get_location())
    order_sheets, order_problems = _validate_all_orders(rules, position, record, documents)
    problems += [*record.problems, *results_problems, *strike_problems, *order_problems]
    turn_result = TurnResult(
        record=record,
        state="open",
        before=start_position,
        after=position,
        metadata=metadata,
        order_sheets=order_sheets,
        results=results,
        events=roster_events,
        problems=sort_problems(problems),
        order_problems=order_problems,
    )
    if record.results is None:
        return turn_result
    turn = _create_turn(rules, turn_result, position, results_document, on_decision)
    turn.supply_answer = supply_answer
    return _execute_rules(rules, turn, turn_result)


def replay_decisions[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], turn_result: TurnResult[P, O], on_decision: DecisionCallback
) -> None:
    """Re-execute the turn of `turn_result` under `rules`, on a copy of its start position, to pass each decision to
    `on_decision`, which may raise `TurnSuspendedError` to stop.
    """
    with suppress(TurnSuspendedError):
        rules.play(
            _create_turn(
                rules,
                turn_result,
                _copy_start_position(turn_result),
                turn_result.record.results or Document(""),
                on_decision,
            )
        )


def _copy_start_position[P: Position, O: OrdersForm](turn_result: TurnResult[P, O]) -> P:
    """Return a deep copy of the position before `turn_result`, with that turn's house rule changes applied."""
    position = deepcopy(turn_result.before)
    position.house = (
        turn_result.after.house
        if turn_result.problems
        else position.house.merge_changes(turn_result.results.house_rules)
    )
    return position


def _create_turn[P: Position, O: OrdersForm](
    rules: RuleSet[P, O],
    turn_result: TurnResult[P, O],
    position: P,
    results_document: Document,
    on_decision: DecisionCallback | None,
) -> Turn[P, O]:
    legal_orders = {
        player: validation.orders for player, validation in turn_result.order_sheets.items() if not validation.problems
    }
    return Turn(
        number=turn_result.number,
        before=turn_result.before,
        position=position,
        orders={
            player: legal_orders[player] if player in legal_orders else rules.orders_form()
            for player in position.players
        },
        results=turn_result.results,
        results_location=results_document.get_location(),
        on_decision=on_decision,
    )


def _validate_all_orders[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], position: P, record: TurnRecord, documents: Mapping[str, Document]
) -> tuple[dict[str, OrderValidation[O]], list[Problem]]:
    order_sheets = {
        player: validate_orders(rules, position, player, documents[player])
        for player in position.players
        if player in documents
    }
    problems = [problem for validation in order_sheets.values() for problem in validation.problems]
    files = {**record.seals, **{sender: document.file for sender, document in documents.items()}}
    for sender, file in files.items():
        if sender in position.players:
            continue
        if entry := position.campaign.players.get(sender):
            rule, message = (
                "not-yours",
                f"{position.names.get_display_name(sender)} does not join until turn {entry.joins}.",
            )
        else:
            error = position.names.validate_reference(sender, "player")
            rule, message = "unknown-name", f"An orders file is named by its player's id. {error}"
        problems.append(Problem(file, 1, 1, rule, message, record.number))
    return order_sheets, sort_problems(problems)


def _apply_strikes(
    record: TurnRecord, results: ResultsForm, location: DocumentLocation
) -> tuple[dict[str, Document], list[Problem]]:
    """Return each player's orders in `record` without the values that `results` strikes, and a problem for each strike
    that matches nothing.

    `location` is that of `results` in its document.
    """
    struck_paths: dict[str, set[KeyPath]] = {sender: set() for sender in record.orders}
    problems = []
    for index, ruling in enumerate(results.rulings):
        if not (strike := ruling.strike):
            continue
        document = record.orders.get(strike.player, Document(""))
        if document.has_key_path(strike.key_path) or document.problems:
            struck_paths.setdefault(strike.player, set()).add(strike.key_path)
        else:
            move_count = next(
                move_index for move_index in itertools.count() if not document.has_key_path(("moves", move_index))
            )
            reason = (
                f"has {format_count(move_count, 'move')}, counted from 1"
                if strike.move is not None
                else "has no such order"
            )
            message = f"There is nothing to strike: the sheet from {strike.player} {reason}."
            problems.append((location / "rulings" / index / "strike").problem("ruling", message))
    return {
        player: orders_document.remove_key_paths(struck_paths[player])
        for player, orders_document in record.orders.items()
        if () not in struck_paths[player]
    }, problems


def _execute_rules[P: Position, O: OrdersForm](
    rules: RuleSet[P, O], turn: Turn[P, O], turn_result: TurnResult[P, O]
) -> TurnResult[P, O]:
    """Run the sequence of play of `rules` on `turn`, mutating it, and return a copy of `turn_result` with the resulting
    state, events, answers and problems.

    The rulings are applied only if the turn completes and `turn_result` has no problems.
    """
    turn.events += turn_result.events
    if changes := turn.results.house_rules.dump_changes():
        turn.emit(HouseRulesChanged(changes=changes))
    turn.events += [
        event
        for ruling in turn.results.rulings
        if _is_emitted_at_turn_start(ruling)
        for event in _iter_ruling_events(ruling)
    ]
    state: Literal["waiting", "complete"] = "complete"
    try:
        rules.play(turn)
        turn.end_round()
    except TurnSuspendedError:
        state = "waiting"
    unused_answers = _find_unused_answers(turn)
    problems = [rejected_answer.problem for rejected_answer in turn.faults.values()]
    if turn_result.problems:
        # The invalid orders were skipped, so only an impossible die roll is certain to be an error.
        problems = [
            rejected_answer.problem
            for rejected_answer in turn.faults.values()
            if rejected_answer.question.kind == "die"
        ]
    elif state == "complete":
        problems += [*apply_rulings(rules, turn), *_iter_unused_answer_problems(turn, unused_answers)]
    else:
        problems += _iter_mismatched_report_problems(turn, unused_answers)
    return replace(
        turn_result,
        state=state,
        events=turn.events,
        answers=turn.answers,
        waiting=turn.waiting,
        unused_answers=unused_answers,
        problems=sort_problems([*turn_result.problems, *problems]),
    )


def _iter_ruling_events(ruling: Ruling) -> Iterator[Ruled]:
    """Yield the public event for `ruling`, and a private one for the struck player if it has both a `strike` and an
    `aside`.
    """
    yield Ruled(ruling=ruling.model_copy(update={"aside": None}) if ruling.aside else ruling)
    if ruling.aside and ruling.strike:
        yield Ruled(ruling=ruling.model_copy(update={"why": ruling.aside}), only_for=(ruling.strike.player,))


def _is_emitted_at_turn_start(ruling: Ruling) -> bool:
    """Return whether the event for `ruling` is emitted at the start of the turn: if it has a `strike`, or sets no key
    that changes the position.
    """
    return ruling.model_fields_set <= {"why", "aside", "strike", "exempt"} or ruling.strike is not None


def apply_rulings[P: Position, O: OrdersForm](rules: RuleSet[P, O], turn: Turn[P, O]) -> Iterator[Problem]:
    """Apply the rulings of `turn` to its position under `rules`, emit their remaining events, and yield their problems.
    Nothing is applied until the generator is consumed.
    """
    for index, ruling in enumerate(turn.results.rulings):
        location = turn.results_location / "rulings" / index
        if not _is_emitted_at_turn_start(ruling):
            turn.events += _iter_ruling_events(ruling)
        for player, amount in ruling.prestige.items():
            if player in turn.position.prestige:
                turn.award(player, amount, "ruling", "ruling")
            else:
                yield (location / "prestige" / player).problem(
                    "ruling", f"{turn.position.names.get_display_name(player)} has not joined yet."
                )
        yield from rules.rule(turn, ruling, location)


def _find_unused_answers[P: Position, O: OrdersForm](turn: Turn[P, O]) -> dict[str, KeyPath]:
    """Return the key path of each answer in results.yaml that no question of `turn` has used, by question key."""
    report_paths: dict[str, KeyPath] = {
        get_report_key(report): ("battles", index) for index, report in enumerate(turn.results.battles)
    }
    unused_answers = {
        key: key_path for key, key_path in report_paths.items() if key not in turn.answers and key not in turn.faults
    }
    for section, kinds in (("dice", ("die", "lot")), ("decisions", ("decision",))):
        for key in getattr(turn.results, section):
            answer = turn.answers.get(key)
            if key not in turn.faults and not (answer and answer.question.kind in kinds):
                unused_answers[key] = (section, key)
    return unused_answers


def _iter_unused_answer_problems[P: Position, O: OrdersForm](
    turn: Turn[P, O], unused_answers: Mapping[str, KeyPath]
) -> Iterator[Problem]:
    for key, key_path in unused_answers.items():
        if key_path[0] == "battles":
            message = "No such battle was fought this turn. Take this report out."
        elif key in turn.answers:
            message = f"{quote_value(key)} does not belong under `{key_path[0]}`. Move it, or take it out."
        else:
            hint = format_suggestion(key, turn.answers) or " Take it out."
            message = f"Nothing asked for {quote_value(key)} this turn.{hint}"
        yield turn.results_location.document.create_problem(key_path, "unused-answer", message, at_key=True)


def _iter_mismatched_report_problems[P: Position, O: OrdersForm](
    turn: Turn[P, O], unused_answers: Mapping[str, KeyPath]
) -> Iterator[Problem]:
    """Yield a problem for each battle report in `unused_answers` that has the place of a pending battle of `turn`, but
    other sides or another `rematch` value.

    Without these problems, the turn would keep waiting with no explanation.
    """
    pending_battles = [battle for battle in turn.waiting.values() if isinstance(battle, Battle)]
    for index, report in enumerate(turn.results.battles):
        if get_report_key(report) in unused_answers and (
            sheets := [
                pending_battle.sheet for pending_battle in pending_battles if pending_battle.sheet.at == report.at
            ]
        ):
            yield (turn.results_location / "battles" / index).problem(
                "battle-report", _format_report_mismatch(turn, report, sheets)
            )


def _format_report_mismatch[P: Position, O: OrdersForm](
    turn: Turn[P, O], report: BattleReport, sheets: Sequence[BattleSheet]
) -> str:
    names = turn.position.names
    if all(sheet.rematch != report.rematch for sheet in sheets):
        return f"The battle awaited here is {'no' if report.rematch else 'a'} rematch. Correct `rematch`."
    sides = ", or ".join(names.join_display_names(force.side for force in sheet.forces) for sheet in sheets)
    hint = ", and the rest under `others`" * any(len(sheet.forces) > 2 for sheet in sheets)
    place_name = names.get_display_name(report.at)
    return f"The battle at {place_name} is between {sides}. Name one as winner and one as loser{hint}."
