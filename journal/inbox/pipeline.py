"""The pipeline: deduplicate, assign the turn, interpret and validate, decide precedence, store, queue the receipt."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from engine.kernel.files import AnswerSource
from journal.errors import Trouble
from journal.hidden.links import get_personal_link
from journal.inbox import outbox, receipts, stories
from journal.inbox.evaluator import ProcessingOptions, SubmissionEvaluator
from journal.inbox.interpreter import Interpreter
from journal.inbox.ledger import LedgerEntry, ProcessingStatus, Receipt, load_ledger, save_ledger
from journal.inbox.link_redaction import redact_submission
from journal.inbox.order_writer import OrderWriter
from journal.inbox.reports import MessageReport, Reading, Reply, UnresolvedMessage
from journal.inbox.slots import get_pending_decisions
from journal.inbox.submission import UMPIRE_CHANNEL, Submission, TextPart
from journal.inbox.unresolved_store import UnresolvedStore
from journal.inbox.validator import SUPERSEDED_FIELDS, create_problem
from journal.seals import lifecycle
from journal.storage.campaign import Campaign
from journal.storage.results_file import ResultsEditor
from journal.storage.turn_close import find_unclosed_turn

_INVALID_DATE_WARNING = "The date on this message is in the future, so any other orders from its sender replace it."


@dataclass(frozen=True)
class CommitResult:
    reports: Sequence[MessageReport]
    """The reports, each with its reply."""
    revealed_keys: Sequence[str] = ()
    """The keys of the secret decisions that were written to results.yaml because their round is complete."""
    battle_notices: Sequence[str] = ()
    results: ResultsEditor | None = None
    """The editor of results.yaml, if the turn is locked."""


class Pipeline:
    """The only writer of players' inputs. Use it inside a transaction, and end with `commit_changes`."""

    def __init__(self, campaign: Campaign, interpreter: Interpreter, options: ProcessingOptions | None = None) -> None:
        if not campaign.replay.current:
            raise Trouble("The campaign is over, and takes no more messages.")
        self.campaign, self.replay, self.interpreter = campaign, campaign.replay, interpreter
        self.turn_number, self.options = campaign.replay.current.number, options or ProcessingOptions()
        self.ledger, self.unresolved_store = load_ledger(campaign), UnresolvedStore(campaign)
        self.order_writer = OrderWriter(campaign, self.ledger)
        self.evaluator = SubmissionEvaluator(
            self.order_writer, interpreter, self.unresolved_store, self.options, self.resolve_message
        )
        self.already_read_count = self.non_player_count = 0
        self.resolved_messages: list[UnresolvedMessage] = []
        self._reports: list[MessageReport] = []

    def process_submissions(self, submissions: Iterable[Submission]) -> None:
        """Deduplicate and process `submissions`, and buffer their reports for `commit_changes`. Raise `Trouble` if the
        turn is not ready for orders.

        They are processed oldest first, since one may add to the previous one, with invalid dates before all others.
        The keys of personal links are first removed from their text.
        """
        require_ready_campaign(self.campaign)
        unique_submissions = {item.identity: redact_submission(item) for item in submissions}.values()
        ordered_submissions = sorted(unique_submissions, key=lambda item: (not item.has_invalid_date, item.date))
        self._reports += filter(None, map(self._process_submission, ordered_submissions))

    def enter_submission(
        self, submission: Submission, reading: Reading | None, source: AnswerSource | None = None
    ) -> MessageReport:
        """Enter `reading`, the validated content of the authenticated `submission`, and return its report. If the
        submission has a player, also record it in the ledger and buffer the report for `commit_changes`.

        A `reading` of None means that the channel has already written the orders file. A submission from the umpire
        replaces existing inputs regardless of timestamps. `source` is recorded with answers.
        """
        player = next(iter(submission.players), "")
        if submission.channel == UMPIRE_CHANNEL:
            slot_names = reading.answers if reading and reading.sheet is None else [player]
            dates = filter(None, map(self.order_writer.find_latest_date, slot_names))
            submission = replace(submission, date=max([submission.date, *dates]))
        report = MessageReport(letter=submission, player=player or None, outcome="filed", slots=[player])
        if reading:
            report = self.evaluator.validator.enter_reading(report, player, reading, source)
        else:
            self.order_writer.record_orders(player, submission)
        if player:
            self._reports.append(self._record_report(report, player))
        return report

    def accept_reading(self, message: UnresolvedMessage, reading: Reading | None) -> bool:
        """Resolve `message` and enter `reading`, except for decisions answered since, or its stored parts if `reading`
        is None.

        Return whether there was anything to enter. Raise `Trouble` if the turn is not ready for orders.
        """
        require_ready_campaign(self.campaign)
        submission = Submission(
            channel=message.channel,
            file=message.file,
            identity=message.identity,
            date=message.date,
            sender=message.sender,
            message_id=message.message_id,
            parts=[TextPart(message.file, message.text)],
        )
        report = MessageReport(letter=submission, player=message.player, outcome="asked", secret=message.secret)
        if updated_report := self.evaluator.enter_unresolved_message(report, message, reading):
            self._reports.append(self._record_report(updated_report, message.player))
        return bool(updated_report)

    def resolve_message(self, message: UnresolvedMessage) -> None:
        """Remove `message` from the unresolved store, cancel the queued replies to it, and record it as dismissed so
        that it is not processed again.
        """
        self.unresolved_store.remove_message(message)
        self.resolved_messages.append(message)
        outbox.cancel_messages(self.campaign, f"reply {message.identity} ")
        self._record_entry(message.identity, message.player, "settled").outcome = "dismissed"

    def commit_changes(self) -> CommitResult:
        """Queue the replies, save all changes, and return the message reports with any revealed answer keys and battle
        notices. In a locked turn, also write results.yaml and publish the pending stories whose result is entered.
        """
        commit_result = CommitResult([self._queue_reply(self._mark_if_superseded(item)) for item in self._reports])
        if self.replay.state == "waiting":
            results = ResultsEditor(self.campaign.directory, self.order_writer.turn)
            revealed_keys = self.order_writer.commit_answers(results)
            battle_notices = self.interpreter.commit_battle_results(results)
            results.save_file()
            if stories.has_pending_stories(self.campaign):
                stories.publish_pending_stories(results.preview_campaign(self.campaign))
            commit_result = CommitResult(commit_result.reports, revealed_keys, battle_notices, results)
        self.unresolved_store.save_entries()
        save_ledger(self.campaign, self.ledger)
        return commit_result

    def _process_submission(self, submission: Submission) -> MessageReport | None:
        if submission.bounced_tokens and (records := outbox.record_bounce(self.campaign, submission)):
            bounce_report = MessageReport(letter=replace(submission, parts=()), player=None, outcome="bounce")
            warning = create_problem(bounce_report, f"A message to {records[0].address} came back undelivered.")
            return replace(bounce_report, warnings=[warning])
        if submission.identity not in self.ledger.entries and (report := self.evaluator.evaluate_ruling(submission)):
            self.ledger.entries[submission.identity] = LedgerEntry(turn=self.turn_number, stage="", verdict="settled")
            return report
        if submission.is_automatic or len(submission.players) != 1:
            if submission.identity in self.ledger.entries:
                self.already_read_count += 1
                return None
            report = self.evaluator.evaluate_unattributed(submission)
            self.non_player_count += not (report or submission.is_chat)
            return report
        (player,) = submission.players
        if not self._should_process(submission, player):
            self.already_read_count += 1
            return None
        report = self.evaluator.evaluate_submission(submission, player)
        warnings = [*report.warnings, *filter(None, [submission.warning])]
        warnings += [create_problem(report, _INVALID_DATE_WARNING)] * submission.has_invalid_date
        return self._record_report(replace(report, warnings=warnings), player)

    def _should_process(self, submission: Submission, player: str) -> bool:
        entry = self.ledger.entries.get(submission.identity)
        if entry is None or (entry.verdict == "old" and self.options.since):
            return True
        if entry.turn != self.turn_number or entry.verdict == "old":
            return False
        slot_names = self.evaluator.validator.list_slots(player)
        if any(self.order_writer.is_reverted(submission.date, slot_name) for slot_name in slot_names):
            return True
        if entry.stage == self._get_stage_key(player):
            return self.options.should_reprocess or entry.verdict == "faulty"
        return self.replay.state == "open"  # The turn's key has been rotated.

    def _record_report(self, report: MessageReport, player: str) -> MessageReport:
        submission = report.letter
        if report.outcome == "early":
            return report
        if report.outcome == "filed":
            for message in self.unresolved_store.list_messages(player):
                if message.date <= submission.date:
                    self.resolve_message(message)
                    self.ledger.entries[message.identity].outcome = "superseded"
        status: ProcessingStatus = "old" if report.outcome == "old" else "settled"
        if report.outcome in ("asked", "unproved"):
            self.unresolved_store.add_report(report, player)
            status = "faulty"
        entry = self._record_entry(submission.identity, player, status)
        entry.channel, entry.date, entry.outcome = submission.channel, submission.date, report.outcome
        entry.slot_keys = [self.order_writer.get_slot_key(slot_name) for slot_name in report.slots]
        return report

    def _record_entry(self, identity: str, player: str, status: ProcessingStatus) -> LedgerEntry:
        entry = self.ledger.entries.setdefault(identity, LedgerEntry(turn=self.turn_number, stage="", verdict=status))
        entry.turn, entry.stage, entry.verdict = self.turn_number, self._get_stage_key(player), status
        entry.player = player
        return entry

    def _get_stage_key(self, player: str) -> str:
        key = self.order_writer.seal_target.key[-8:] if self.order_writer.seal_target else ""
        return " ".join([self.replay.state, key, *get_pending_decisions(self.replay, player)])

    def _mark_if_superseded(self, report: MessageReport) -> MessageReport:
        """Return `report`, or a `superseded` report if a later submission of the same batch replaced its own."""
        if not report.player or report.outcome not in ("filed", "asked"):
            return report
        identity = report.letter.identity
        if report.outcome == "asked":
            is_superseded = self.ledger.entries[identity].verdict == "settled" or (
                self.replay.state == "open" and self.evaluator.validator.is_superseded(report, report.player)
            )
        else:
            is_superseded = (
                self.replay.state == "open" and self.order_writer.get_slot(report.player).identity != identity
            )
        if not is_superseded:
            return report
        return MessageReport(letter=report.letter, player=report.player, secret=report.secret, **SUPERSEDED_FIELDS)

    def _queue_reply(self, report: MessageReport) -> MessageReport:
        """Queue a reply to `report` if it needs one, record it as the receipt of the report's slots, and return the
        report with the reply attached.

        The reply replaces every unsent message that it invalidates. It is sent only to the player's own address, so
        that a forger learns nothing and the real player is notified.
        """
        if not report.player or (report.outcome in ("chat", "old") and not report.doubtful):
            return report
        slots = [self.order_writer.get_slot(slot_name) for slot_name in report.slots]
        old_receipts = [slot.receipt for slot in slots if slot.receipt]
        was_queried = any(message.player == report.player for message in self.resolved_messages)
        if not report.letter.expects_reply and not (old_receipts or was_queried):
            return report
        hints = self.interpreter.list_reply_hints(report.player) if report.outcome == "chat" else ((), "")
        # The umpire may paste the reply to a chat transcript's message back into the group.
        has_link = self.replay.is_hidden and report.letter.channel != "chat"
        message = receipts.compose_reply(
            self.interpreter.get_known_replay(report.player),
            report,
            hints,
            get_personal_link(self.campaign, report.player) if has_link else None,
            is_correction=bool(old_receipts),
        )
        for receipt in old_receipts if self.replay.state == "open" else ():
            if receipt.message_key != message.key:
                outbox.remove_message(self.campaign, receipt.message_key)
        if outbox.enqueue_message(self.campaign, message, is_draft=not old_receipts):
            self.unresolved_store.record_reply_token(report.letter.identity, message.reply_token)
        for slot in slots:
            slot.receipt = Receipt(message_key=message.key, digest=slot.digest, is_correction=message.is_correction)
        return replace(report, reply=Reply(message))


def enter_story(submission: Submission, path: Path) -> str:
    """Replace the story at `path` by the text of the umpire's `submission`, and return the text as it is stored. Raise
    `Trouble` if it exceeds the file size limit.

    This needs no `Pipeline`, since a story has no deadline, precedence or receipt, and may follow the campaign's end.
    """
    return stories.replace_story(path, "\n\n".join(part.text for part in submission.parts))


def require_ready_campaign(campaign: Campaign) -> None:
    """Raise `Trouble` if the open turn of `campaign` lacks its sealing key, or if an earlier complete turn has not been
    closed.
    """
    replay = campaign.replay
    if replay.state != "open" or not replay.current:
        return
    if (replay.campaign.sealed or replay.current.record.seal) and not lifecycle.get_open_target(campaign):
        remedy = "`fasti lock` again" if replay.current.record.seal else "`fasti next` first"
        raise Trouble(f"Turn {replay.current.number} has no key to seal orders to. Run {remedy}.")
    if (unclosed_turn := find_unclosed_turn(replay)) and unclosed_turn.record.metadata:
        raise Trouble(f"Turn {unclosed_turn.number} is complete. Run `fasti next` to close it, and then read the mail.")
