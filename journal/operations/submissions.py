"""The entry points of the inbox's pipeline, which all operations on players' inputs share."""

import secrets
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from engine.kernel.questions import Decision
from journal.inbox import history
from journal.inbox.admission import DeadlineChecker
from journal.inbox.evaluator import ProcessingOptions
from journal.inbox.history import SubmissionSummary
from journal.inbox.pipeline import CommitResult, Pipeline
from journal.inbox.reports import MessageReport
from journal.inbox.submission import UMPIRE_CHANNEL, Submission
from journal.inbox.unresolved_store import UnresolvedStore
from journal.mail.battles.pending_reports import ClaimStore
from journal.mail.incoming.text_interpreter import TextInterpreter
from journal.mail.outgoing import drafts
from journal.seals import pending_answers
from journal.storage.campaign import Campaign


@dataclass(frozen=True, kw_only=True)
class MailReport:
    """The result of processing mail for the turn numbered `turn`.

    `read_before` counts the messages skipped as already processed, and `not_from_players` those from unknown senders.
    """

    turn: int
    was_waiting: bool
    """Whether the turn was locked, so that the mail was parsed for decisions and battles instead of orders."""
    letters: Sequence[MessageReport]
    """The result for each message, oldest first."""
    read_before: int
    not_from_players: int
    replies: Path
    """The directory that contains the draft replies."""
    held: Sequence[str]
    """The keys of the secret decisions that are withheld until their round is complete."""
    still_to_come: Sequence[str]
    """The keys of the secret decisions of that round that have not been received."""
    revealed: Sequence[str]
    """The keys of the secret decisions that were written to results.yaml because their round is complete."""
    battles: Sequence[str]
    """Messages for the umpire about reported battles."""

    @property
    def ok(self) -> bool:
        """Whether no problem prevented a message from being filed."""
        return not any(message_report.problems and not message_report.done for message_report in self.letters)

    def to_json(self) -> dict[str, Any]:
        """Return the report as JSON-compatible data, without the text of secret messages."""
        message_reports = [message_report.to_json() for message_report in self.letters]
        return {"ok": self.ok} | vars(self) | {"letters": message_reports, "replies": str(self.replies)}


def create_pipeline(campaign: Campaign, options: ProcessingOptions | None = None) -> Pipeline:
    return Pipeline(campaign, TextInterpreter(campaign), options)


def create_umpire_submission(player: str | None, now: datetime | None = None) -> Submission:
    """Return an authenticated submission by the umpire on behalf of `player`, or of no player if None. It is dated
    `now`, by default the current time, truncated to seconds like a message's date.
    """
    return Submission(
        channel=UMPIRE_CHANNEL,
        identity=secrets.token_hex(12),
        date=(now or datetime.now(UTC)).replace(microsecond=0),
        file=UMPIRE_CHANNEL,
        players=[player] if player else [],
        is_authenticated=True,
        expects_reply=False,
    )


def create_deadline_checker(campaign: Campaign, now: datetime) -> DeadlineChecker:
    reported_keys = [battle.key for battle in ClaimStore(campaign).list_reported_battles()]
    return DeadlineChecker(campaign.replay, now, UnresolvedStore(campaign).list_messages(), reported_keys)


def process_submissions(
    campaign: Campaign, submissions: Iterable[Submission], options: ProcessingOptions, replies: Path | None = None
) -> MailReport:
    """Process `submissions` for `campaign` with `options`, stage the resulting changes, and return the report.

    Drafts of the replies are saved in the directory `replies`, or in the default one if it is None. The caller must
    have an open transaction.
    """
    pipeline = create_pipeline(campaign, options)
    pipeline.process_submissions(submissions)
    return commit_and_build_mail_report(pipeline, replies)


def commit_pipeline(pipeline: Pipeline) -> CommitResult:
    """Commit `pipeline`, delete the draft files of the queries that no longer apply, and return the commit result."""
    drafts.remove_reply_drafts(pipeline.campaign, pipeline.resolved_messages)
    return pipeline.commit_changes()


def commit_and_build_mail_report(pipeline: Pipeline, replies: Path | None) -> MailReport:
    campaign, pending_questions = pipeline.campaign, pipeline.replay.waiting
    replies_directory = drafts.prepare_replies_directory(campaign, replies)
    result = commit_pipeline(pipeline)
    withheld_keys = [key for key in pending_answers.load_answers(campaign) if key not in result.revealed_keys]
    secret_keys = {
        key for key, question in pending_questions.items() if isinstance(question, Decision) and question.secret
    }
    return MailReport(
        turn=pipeline.turn_number,
        was_waiting=pipeline.replay.state == "waiting",
        letters=drafts.save_reply_drafts(campaign, result.reports, replies_directory),
        read_before=pipeline.already_read_count,
        not_from_players=pipeline.non_player_count,
        replies=replies_directory,
        held=withheld_keys,
        still_to_come=sorted(secret_keys - {*withheld_keys, *result.revealed_keys}),
        revealed=result.revealed_keys,
        battles=result.battle_notices,
    )


def list_submissions(campaign: Campaign) -> list[SubmissionSummary]:
    """Return a summary of each submission in the current turn of `campaign`, newest first, with the reason that it is
    or is not in effect.
    """
    return history.list_submissions(campaign)
