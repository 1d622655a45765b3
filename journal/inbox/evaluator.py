"""The pipeline's stages for one new submission: sender, turn, deadline, and then its content."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from engine.kernel.problems import Problem
from journal.inbox import admission
from journal.inbox.confirmation import find_referenced_message
from journal.inbox.interpreter import BattleOutcome, Content, Interpreter
from journal.inbox.order_writer import OrderWriter
from journal.inbox.reports import MessageReport, Reading, UnresolvedMessage
from journal.inbox.slots import get_pending_decisions, is_pending_for
from journal.inbox.submission import Submission
from journal.inbox.turn_assignment import TurnAssigner
from journal.inbox.turn_timing import find_mentioned_turns
from journal.inbox.unresolved_store import UnresolvedStore
from journal.inbox.validator import SUPERSEDED_FIELDS, SubmissionValidator, create_problem

type MessageCheck = Callable[[Submission, str], str | None]
"""A function of a submission and its player's id. It returns None on success, or else the reason for the sender."""


@dataclass(frozen=True, kw_only=True)
class ProcessingOptions:
    since: datetime | None = None
    """The time from which submissions are for the current turn, regardless of their subject."""
    should_reprocess: bool = False
    allows_partial: bool = False
    is_unattended: bool = False
    """Whether no umpire sees the submissions. Senders must then be authenticated, even without a schedule."""
    sender_check: MessageCheck | None = None
    """A check that replaces the default sender authentication."""
    deadline_check: MessageCheck | None = None


class SubmissionEvaluator:
    def __init__(
        self,
        order_writer: OrderWriter,
        interpreter: Interpreter,
        unresolved_store: UnresolvedStore,
        options: ProcessingOptions,
        resolve_message: Callable[[UnresolvedMessage], None],
    ) -> None:
        self.campaign, self.replay, self.order_writer = order_writer.campaign, order_writer.replay, order_writer
        self.interpreter, self.unresolved_store, self.options = interpreter, unresolved_store, options
        self.turn_assigner, self._resolve_message = TurnAssigner(order_writer, options.since), resolve_message
        self.validator = SubmissionValidator(
            order_writer, interpreter, allows_partial=options.allows_partial, should_overwrite=options.should_reprocess
        )
        self._requires_proof = bool(options.is_unattended or options.sender_check or self.replay.campaign.schedule)

    def evaluate_submission(self, submission: Submission, player: str, *, is_confirmed: bool = False) -> MessageReport:
        """Enter `submission` for `player` if it is acceptable, and return its report. If `is_confirmed`, skip the
        sender check.
        """
        report = MessageReport(
            letter=submission, player=player, outcome="asked", secret=self._is_submission_secret(player)
        )
        content, title = self.interpreter.extract_content(submission, player), self.replay.campaign.title
        mentioned_turns = find_mentioned_turns(submission, content.form_label, title)
        if other_turn_report := self.turn_assigner.check_other_turn(report, player, content, mentioned_turns):
            has_content = content.has_game_content or submission.error
            return other_turn_report if has_content else replace(_mark_as_chat(report, content), doubtful=False)
        if self.replay.state == "open" and content.has_game_content and self.validator.is_superseded(report, player):
            return _attach_passages(replace(report, **SUPERSEDED_FIELDS), content)
        error = (
            submission.error
            or self.turn_assigner.validate_player_and_turn(submission, player, content, mentioned_turns)
            or self._check_deadline(report, player)
        )
        unresolved_messages = self.unresolved_store.list_messages(player) if content.confirmation else []
        referenced_message = find_referenced_message(submission, unresolved_messages, title)
        if not is_confirmed and (reason := self._check_sender(submission, player)):
            if not (content.has_game_content or referenced_message or self._may_report_battle(player, content)):
                return _mark_as_chat(report, content)
            report = report if error else self.validator.interpret_content(report, player, content)
            problems = [create_problem(report, reason, "not-yours"), *report.problems]
            return _attach_passages(replace(report, outcome="unproved", problems=problems), content)
        if not error:
            return self._evaluate_content(report, player, content, referenced_message)
        if content.has_game_content or submission.error or referenced_message:
            return replace(report, letter=replace(submission, parts=()), problems=[error], secret=False)
        return _mark_as_chat(report, content)

    def evaluate_ruling(self, submission: Submission) -> MessageReport | None:
        """Record the battle results in the umpire's `submission`, and return its report.

        Return None if it is automatic, old, not verifiably from the umpire or has no results, or if the turn is not
        waiting.
        """
        if submission.is_automatic or not submission.is_from_umpire or self.replay.state != "waiting":
            return None
        is_proved = self._requires_proof and admission.is_authenticated(self.campaign, submission, None)
        if self._is_before_cutoff(submission) or not (is_proved or not (self._requires_proof or submission.players)):
            return None
        outcome = self.interpreter.process_battle_reports(submission, None)
        if not (outcome.actions or outcome.problems):
            return None
        return MessageReport(
            letter=submission,
            player=None,
            outcome="filed" if outcome.actions else "asked",
            done=outcome.actions,
            problems=outcome.problems,
        )

    def evaluate_unattributed(self, submission: Submission) -> MessageReport | None:
        """Return a `stranger` report if `submission`, which is from no single player, needs the umpire's attention, and
        otherwise None.
        """
        report = MessageReport(letter=replace(submission, parts=()), player=None, outcome="stranger")
        is_old, is_anonymous = self._is_before_cutoff(submission), not (submission.sender or submission.is_chat)
        if is_anonymous or (
            not (submission.is_automatic or is_old)
            and (submission.players or (not submission.is_from_umpire and self.interpreter.contains_orders(submission)))
        ):
            problem = submission.error or create_problem(report, submission.unknown_sender_message)
            return replace(report, problems=[problem])
        warning = submission.error or submission.warning
        if warning and not (is_old or submission.is_chat) and (submission.players or not submission.is_automatic):
            return replace(report, warnings=[warning])
        return None

    def enter_unresolved_message(
        self, report: MessageReport, message: UnresolvedMessage, reading: Reading | None
    ) -> MessageReport | None:
        """Mark `message` as resolved, enter `reading`, and return the updated `report`.

        If `reading` is None, evaluate the stored parts of `message` again as confirmed. If it has none, leave it
        unresolved and return None.
        """
        if not (reading or message.parts):
            return None
        self._resolve_message(message)
        if reading:
            return self.validator.enter_reading(report, message.player, reading)
        return self.evaluate_submission(replace(report.letter, parts=message.parts), message.player, is_confirmed=True)

    def _check_sender(self, submission: Submission, player: str) -> str | None:
        """Return why `player` must confirm `submission`, or None. `options.sender_check`, if set, replaces this check.

        Authentication is required if the campaign has a schedule, the run is unattended, or `submission` failed it
        before.
        """
        if self.options.sender_check:
            return self.options.sender_check(submission, player)
        is_held = any(
            message.identity == submission.identity and not message.proved
            for message in self.unresolved_store.list_messages(player)
        )
        if (self._requires_proof or is_held) and not admission.is_authenticated(self.campaign, submission, player):
            return admission.UNVERIFIED_SENDER_MESSAGE
        return None

    def _check_deadline(self, report: MessageReport, player: str) -> Problem | None:
        reason = self.options.deadline_check(report.letter, player) if self.options.deadline_check else None
        return create_problem(report, reason, "turn-order") if reason else None

    def _evaluate_content(
        self, report: MessageReport, player: str, content: Content, referenced_message: UnresolvedMessage | None
    ) -> MessageReport:
        has_offered_reading = referenced_message and (referenced_message.reading or referenced_message.parts)
        outcome = BattleOutcome()
        if self.replay.state == "waiting" and not has_offered_reading:
            outcome = self.interpreter.process_battle_reports(report.letter, player)
        if referenced_message and not outcome.has_report:
            return self._apply_confirmation(report, referenced_message, content.confirmation)
        content = outcome.remaining_content or content
        if not (content.has_game_content or outcome.actions or outcome.problems):
            if report.letter.photographs and self.replay.state == "open":
                remark = "no battle is waiting, so its photographs are for the umpire to add by hand"
                return replace(_mark_as_chat(report, content), remark=remark, doubtful=True)
            return _mark_as_chat(report, content)
        report = replace(report, done=outcome.actions, entered=outcome.reply_lines, problems=outcome.problems)
        report = self.validator.process_submission(report, player, content) if content.has_game_content else report
        return _attach_passages(replace(report, outcome="filed") if report.done else report, content)

    def _apply_confirmation(
        self, report: MessageReport, message: UnresolvedMessage, answer: str | None
    ) -> MessageReport:
        """Enter the reading offered for `message`, or discard it if `answer` is `no`, and return the updated `report`.

        An `answer` of `replace` selects the replacing reading. The report has a problem if there is nothing to enter.
        """
        if answer == "no":
            self._resolve_message(message)
            return replace(report, outcome="chat", remark="it turns down the reading offered", doubtful=True)
        reading = (answer == "replace" and message.replacing) or message.reading
        if updated_report := self.enter_unresolved_message(report, message, reading):
            return updated_report
        problem = create_problem(report, "There is no reading of your last message to agree to.")
        return replace(report, problems=[problem, *message.problems])

    def _is_before_cutoff(self, submission: Submission) -> bool:
        return submission.date < (self.turn_assigner.cutoff_time or submission.date)

    def _may_report_battle(self, player: str, content: Content) -> bool:
        has_pending_question = any(is_pending_for(question, player) for question in self.replay.waiting.values())
        return has_pending_question and not content.is_clearly_chat

    def _is_submission_secret(self, player: str) -> bool:
        has_secret_decision = any(decision.secret for decision in get_pending_decisions(self.replay, player).values())
        return bool(self.order_writer.seal_target) or (self.replay.campaign.sealed and has_secret_decision)


def _mark_as_chat(report: MessageReport, content: Content) -> MessageReport:
    remark = "its only orders are quoted" if content.has_quoted_orders else "no orders were found in it"
    needs_reply = not (content.is_clearly_chat or report.letter.is_chat)
    return _attach_passages(replace(report, outcome="chat", remark=remark, doubtful=needs_reply), content)


def _attach_passages(report: MessageReport, content: Content) -> MessageReport:
    return replace(report, passages=content.list_passages() if report.letter.parts else ())
