"""Validation and precedence of one player's submission, which is entered in full or answered with a query."""

import re
from dataclasses import replace
from typing import Any

from engine.kernel.files import AnswerSource
from engine.kernel.open_rounds import find_answerable_question
from engine.kernel.problems import Problem
from engine.kernel.text import join_with_conjunction
from journal.inbox.interpreter import Content, Interpretation, Interpreter
from journal.inbox.order_writer import OrderWriter
from journal.inbox.reports import MessageReport, Reading
from journal.inbox.slots import get_pending_decisions
from journal.inbox.submission import PULL_REQUEST_CHANNEL, UMPIRE_CHANNEL

SUPERSEDED_FIELDS: dict[str, Any] = {"outcome": "superseded", "remark": "a later message has taken its place"}


def create_problem(report: MessageReport, message: str, rule: str = "mail") -> Problem:
    """Return a problem with `rule` and `message` about the whole submission in `report`."""
    return Problem(report.letter.file, 1, 1, rule, message)


class SubmissionValidator:
    """Validator whose methods take the current `report` of a submission and return an updated copy."""

    def __init__(
        self, order_writer: OrderWriter, interpreter: Interpreter, *, allows_partial: bool, should_overwrite: bool
    ) -> None:
        self.order_writer, self.replay, self.interpreter = order_writer, order_writer.replay, interpreter
        self.allows_partial, self.should_overwrite = allows_partial, should_overwrite

    def list_slots(self, player: str) -> list[str]:
        """Return the names of the slots that a submission from `player` can fill."""
        return [player] if self.replay.state == "open" else list(get_pending_decisions(self.replay, player))

    def is_superseded(self, report: MessageReport, player: str) -> bool:
        """Return whether `player` has slots and all are filled by submissions later than the one in `report`.

        If `should_overwrite`, orders from the umpire or a pull request never supersede it.
        """
        if self.should_overwrite and self.order_writer.get_slot(player).channel in (
            UMPIRE_CHANNEL,
            PULL_REQUEST_CHANNEL,
        ):
            return False
        slots = self.list_slots(player)
        return bool(slots) and all(self.order_writer.is_superseded(report.letter.date, name) for name in slots)

    def process_submission(self, report: MessageReport, player: str, content: Content) -> MessageReport:
        """Validate `content`, enter it for `player` if it is acceptable, and return the updated `report`."""
        if self.is_superseded(report, player):
            return replace(report, **SUPERSEDED_FIELDS)
        if self.replay.state == "open" and content.seals:
            return self._enter_seal(report, player, content)
        if self.replay.state == "open" and content.quoted_seals and not content.has_plaintext_orders:
            return self._enter_quoted_seal(report, player, content)
        report = self.interpret_content(report, player, content)
        if report.reading and not report.replacing and (self.allows_partial or not report.problems):
            report = self.enter_reading(report, player, report.reading)
        error_message = "This line reads like an order, but is in or below the signature, and so was left out."
        signature_problems = [line.create_problem(error_message) for line in content.signature_orders]
        if report.remark and not (report.done or report.problems):
            return replace(report, outcome="superseded")
        if report.done or report.problems:  # It may be a motto, so it does not block the orders above it.
            return replace(report, warnings=[*report.warnings, *signature_problems])
        if signature_problems or report.outcome != "asked":
            return replace(report, problems=signature_problems)
        return replace(
            report, outcome="chat", remark="nothing in it answers what the turn is waiting for", doubtful=True
        )

    def interpret_content(self, report: MessageReport, player: str, content: Content) -> MessageReport:
        """Return `report` with the reading, problems and warnings of the `content` from `player`, without entering
        anything.
        """
        interpretation = content.interpret(self.allows_partial)
        late_message = f"This seal is too late: turn {self.order_writer.turn.number} is already locked."
        seal_problems = [
            line.create_problem(late_message, "turn-order") for line, _ in content.seals if self.replay.state != "open"
        ]
        repeated_keys = interpretation.repeated_keys
        report = replace(
            report,
            reading=interpretation.reading,
            problems=[*report.problems, *interpretation.problems, *seal_problems],
            warnings=interpretation.warnings,
            remark=f"{join_with_conjunction(repeated_keys)} had that answer already" if repeated_keys else "",
        )
        return self._check_against_current_orders(report, player, interpretation)

    def _check_against_current_orders(
        self, report: MessageReport, player: str, interpretation: Interpretation
    ) -> MessageReport:
        """Return `report`, with a problem added if `interpretation` suggests that it extends the current orders of
        `player`, which it would replace, or if it would drop their letters. Its `reading` is then the merged orders, if
        legal, and its `replacing` is the new orders alone.

        A problem is also added if it refers to earlier orders and there are none.
        """
        if not (report.reading and report.reading.sheet is not None):
            return report
        has_foreign_orders = self.order_writer.has_foreign_orders(player)
        if not (self.order_writer.has_orders(player) or has_foreign_orders):
            if report.problems or not interpretation.mentions_earlier_orders:
                return report
            error_message = "This speaks of earlier orders, and none of yours are in for this turn."
            return replace(report, problems=[create_problem(report, error_message)])
        if not (interpretation.may_add or interpretation.may_omit_letters):
            return report
        current_orders = None if has_foreign_orders else self.order_writer.read_current_orders(player)
        if not (interpretation.may_add or re.search("(?m)^letters:", current_orders or "")):
            return report
        merged_reading = (
            None
            if current_orders is None
            else self.interpreter.merge_orders(player, current_orders, report.reading.sheet)
        )
        if merged_reading and merged_reading.read_back == report.reading.read_back:
            return report
        error_message = (
            "Does this add to your last orders, or replace them?"
            if merged_reading
            else "This cannot be added to your last orders. Is it to replace them?"
        )
        problems = [*report.problems, create_problem(report, error_message)]
        return replace(report, reading=merged_reading or report.reading, replacing=report.reading, problems=problems)

    def enter_reading(
        self, report: MessageReport, player: str, reading: Reading, source: AnswerSource | None = "mail"
    ) -> MessageReport:
        """Store `reading` for `player`, and return the updated `report`. `source` is recorded with answers.

        An order sheet is rejected if a newer orders file bypassed the pipeline, unless `should_overwrite`. An answer is
        skipped if its question is not pending or a later submission has answered it, and the report is `superseded` if
        all are skipped.
        """
        if reading.sheet is not None:
            return self._enter_orders(replace(report, entered=reading.read_back), player, reading.sheet)
        answers = {
            key: answer
            for key, answer in reading.answers.items()
            if find_answerable_question(self.replay.waiting, key)
            and not self.order_writer.is_superseded(report.letter.date, key)
        }
        if not answers:
            return replace(report, reading=None, **SUPERSEDED_FIELDS)
        entered_lines = [line for key, line in zip(reading.answers, reading.read_back, strict=True) if key in answers]
        return replace(
            report,
            outcome="filed",
            done=[*report.done, *self.order_writer.enter_answers(answers, report.letter, source)],
            entered=[*report.entered, *entered_lines],
            reading=None,
            slots=list(answers),
        )

    def _enter_orders(
        self, report: MessageReport, player: str, orders: str | bytes, *, has_known_date: bool = True
    ) -> MessageReport:
        submission = report.letter if has_known_date else replace(report.letter, has_invalid_date=True)
        if not self.should_overwrite and (path := self.order_writer.find_newer_orders_file(player, submission.date)):
            error_message = f"{path.name} was put there by hand, and may be later than this. `--again` replaces it."
            return replace(_reject_submission(report, create_problem(report, error_message)), entered=())
        actions = self.order_writer.write_orders(player, orders, submission)
        receipt = self.order_writer.get_receipt(player)
        return replace(
            report, outcome="filed", done=actions, receipt=receipt, reading=None, replacing=None, slots=[player]
        )

    def _enter_seal(self, report: MessageReport, player: str, content: Content) -> MessageReport:
        (line, ciphertext), *other_seals = content.seals
        if any(other_ciphertext != ciphertext for _, other_ciphertext in other_seals):
            return _reject_submission(
                report, line.create_problem("This message has several sealed blocks. Send only one.", "seal")
            )
        if (error := self.order_writer.validate_seal(player, ciphertext)) or not ciphertext:
            return _reject_submission(report, line.create_problem(f"This seal {error}. Seal the orders again.", "seal"))
        warning = line.create_problem("Only the seal counts, and not the plain orders beside it.")
        return self._enter_orders(
            replace(report, warnings=[warning] * content.has_plaintext_orders), player, ciphertext
        )

    def _enter_quoted_seal(self, report: MessageReport, player: str, content: Content) -> MessageReport:
        """Enter the seal quoted in `content` if exactly one is valid for this turn and `player` has no orders. Return
        the updated `report`, which is otherwise marked as chat.

        Mail clients may format pasted text as a quotation.
        """
        valid_seals = {seal for seal in content.quoted_seals if self.order_writer.is_current_turn_seal(player, seal)}
        if len(valid_seals) != 1 or self.order_writer.has_orders(player):
            return replace(report, outcome="chat", remark="its only seal is quoted from another message")
        return self._enter_orders(report, player, valid_seals.pop(), has_known_date=False)


def _reject_submission(report: MessageReport, problem: Problem) -> MessageReport:
    """Return a redacted, non-secret copy of `report` without readings or warnings, whose only problem is `problem`,
    which must not reveal secret content.
    """
    return replace(
        report.redact_secrets(),
        letter=replace(report.letter, parts=()) if report.secret else report.letter,
        problems=[problem],
        warnings=(),
        reading=None,
        replacing=None,
        secret=False,
    )
