"""One unattended run, from the pull to the last message sent.

Its changes form one transaction, which is published entirely or rolled back. Mail is sent only afterwards, so that no
player sees a die roll that could still be reverted. If the state is stored in the repository, each message is recorded
there before it is sent.
"""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from engine.kernel.problems import Problem, Refused
from engine.kernel.text import join_with_conjunction
from journal.errors import Trouble
from journal.hidden.baselines import iter_baseline_directories
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.record_keys import KEY_ENVIRONMENT_VARIABLE
from journal.hidden.record_sync import unpack_record
from journal.inbox import outbox
from journal.inbox.channel import build_message_key
from journal.inbox.delivery import Delivery
from journal.inbox.receipts import reconcile_receipts
from journal.loader import open_campaign, open_sound
from journal.mail.transport import credentials
from journal.operations import clone_sync, secrets_archive
from journal.operations.deployment import deploy_journal, list_undeployed_files
from journal.operations.private_notes import queue_private_notes
from journal.operations.publish import take_in_remote
from journal.operations.publish_atomic import ConcurrentPushError, get_last_commit_time, publish_changes_atomically
from journal.operations.publish_privacy import describe_excluded_files
from journal.operations.pull_requests import can_merge_pull_requests, restore_order_timestamps
from journal.operations.schedule import assign_missing_deadlines, sync_pause_state, validate_run_time
from journal.operations.secrets_archive import SecretsArchive
from journal.pending_inputs import get_pending_inputs
from journal.scheduler import incoming, notifications, turn_progress
from journal.scheduler.crash_recovery import clean_up_git_locks
from journal.scheduler.report import RunResult, RunStep
from journal.scheduler.run_state import RunState
from journal.storage.campaign import Campaign
from journal.storage.deadlines import find_next_deadline, get_deadlines, get_schedule
from journal.storage.git import is_in_repository
from journal.storage.layout import TURNS_DIRECTORY_NAME
from journal.storage.remote import find_remote
from journal.storage.staged_filesystem import FileChange
from journal.storage.transactions import hold_write_lock, open_transaction

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
"""The maximum number of attempts when a concurrent push reaches the remote first."""
KEEP_ALIVE_INTERVAL = timedelta(days=40)
"""The idle time before a keep-alive commit. GitHub disables a public repository's schedule after 60 idle days."""

_STATE_COMMIT_MESSAGE = "Note the mail that has been read"
_INVALID_CAMPAIGN_REMEDY = "Nothing moves until it is mended. `fasti check` says more."


def run(
    campaign_directory: Path, *, now: datetime | None = None, dry_run: bool = False, key: str | None = None
) -> RunResult:
    """Perform the due work in `campaign_directory`: pull, read mail, enforce deadlines, advance, publish and send mail.

    `now` overrides the current time. If `dry_run` is true, only report what would be done. `key` decrypts the secrets
    of a campaign that runs on GitHub, and defaults to the FASTI_KEY environment variable or, in a dry run of a
    double-blind campaign, to its stored recovery key.

    Return the steps taken, with any condition that needs human intervention in `stops`. Raise only if the run cannot
    start: `Trouble` if `key` is missing or wrong, `BadArgument` if `now` is over a year after both the clock and the
    deadline, or `Refused` if no version of campaign.yaml is valid.
    """
    now, key = (now or datetime.now(UTC)).astimezone(UTC), key or os.environ.get(KEY_ENVIRONMENT_VARIABLE)
    with hold_write_lock(campaign_directory), nullcontext() if dry_run else clean_up_git_locks(campaign_directory):
        unpack_record(campaign_directory, key)
        published_steps: list[RunStep] = []
        for attempt in range(1, MAX_ATTEMPTS + 1):
            logger.info("Starting attempt %d of the run for %s (dry_run=%s)", attempt, now.isoformat(), dry_run)
            with suppress(ConcurrentPushError):
                return _RunAttempt(campaign_directory, now, dry_run, key, published_steps).execute_run()
        remark = "Somebody else keeps publishing first, so the rest is left to them, or to the next run."
        return RunResult(now, dry_run, published_steps, [], [remark], [], None)


class _RunAttempt:
    def __init__(
        self, campaign_directory: Path, now: datetime, dry_run: bool, key: str | None, published_steps: list[RunStep]
    ) -> None:
        """Pull into `campaign_directory` unless `dry_run` is true, load the campaign for a run at `now`, and open the
        secrets archive with `key`.

        `published_steps` contains the steps that earlier attempts published, and is updated in place. Raise the
        exceptions that `run` lists.
        """
        self.campaign_directory, self.published_steps, self.key = campaign_directory, published_steps, key
        self.pulled_file_count, self.pull_error = _pull_remote(campaign_directory) if not dry_run else (0, None)
        campaign, self.problems = _load_campaign_with_fallback(campaign_directory)
        validate_run_time(campaign.replay, now)
        if dry_run and not key and campaign.replay.is_hidden:  # A public log tells the umpire to make this run.
            self.key = key = ensure_campaign_keys(campaign).record_key
        self.state, self.archive = (
            RunState(campaign, now, dry_run, steps=list(published_steps)),
            _open_secrets_archive(campaign, key),
        )

    def execute_run(self) -> RunResult:
        state = self.state
        with self._discard_changes_if_dry_run(), self._load_secrets():
            state.steps += [RunStep("pulled", number=self.pulled_file_count)] * bool(self.pulled_file_count)
            if self.pull_error:
                state.add_stop(
                    "remote", f"The shared copy cannot be used. {self.pull_error}", "Nothing moves until it can."
                )
            elif self.problems:
                state.add_stop("illegal", f"The record is illegal: {self.problems[0]}", _INVALID_CAMPAIGN_REMEDY)
            is_published = not (self.pull_error or self.problems) and self._process_and_publish_turn()
            is_published = is_published and self._deploy_journal()
            if is_published or not (self.archive and state.has_stop("remote")):
                self._send_due_mail(include_reports=is_published)
            return self._build_report()

    @contextmanager
    def _discard_changes_if_dry_run(self) -> Iterator[None]:
        if not self.state.dry_run:
            yield
            return
        with open_transaction(self.campaign_directory) as staged_changes:
            yield
            staged_changes.discard_changes()

    @contextmanager
    def _load_secrets(self) -> Iterator[None]:
        if is_in_repository(self.campaign_directory) and not self.state.dry_run:
            restore_order_timestamps(self.state.campaign)
        if self.archive:
            self.archive.extract_files()
        token = credentials.scheduled_run_passwords.set(self.archive.passwords if self.archive else None)
        try:
            self.state.load_state()
            yield
        finally:
            credentials.scheduled_run_passwords.reset(token)

    def _process_and_publish_turn(self) -> bool:
        """Process the pull requests and the turn, publish the changes, and return whether that succeeded.

        On failure, restore the run state and add a stop. Raise `ConcurrentPushError` if another push reaches the remote
        first.
        """
        state = self.state
        logger.info("Processing pull requests")
        incoming.process_pull_requests(state)
        steps, persistent_state = list(state.steps), state.persistent_state.model_copy(deep=True)
        try:
            message = self._run_operation_and_publish(self._process_turn)
        except ConcurrentPushError:
            raise
        except Trouble as error:
            state.steps, state.persistent_state, state.stops, state.remarks = steps, persistent_state, {}, []
            state.add_stop("remote", f"The run could not publish. {error}", "The next run tries again.")
            return False
        if message and message != _STATE_COMMIT_MESSAGE:
            state.steps.append(
                RunStep("published", outcome="pushed" if find_remote(self.campaign_directory) else "", text=message)
            )
        state.campaign, self.published_steps[:] = open_sound(self.campaign_directory), state.steps
        return True

    def _deploy_journal(self) -> bool:
        """Upload the journal's undeployed files and record a step, unless this is a dry run.

        On failure, add a stop and return False, since reports link to its pages. Otherwise return True.
        """
        state = self.state
        if state.dry_run or not list_undeployed_files(state.campaign):
            return True
        try:
            deployment = deploy_journal(state.campaign)
        except Trouble as error:
            state.add_stop("host", f"The journal could not be uploaded. {error}", "The next run tries again.")
            return False
        state.clear_outages("host")
        if deployment and deployment.uploaded_count:
            state.steps.append(RunStep("published", outcome="pushed", text=deployment.site_url))
        return True

    def _process_turn(self) -> None:
        state, campaign_directory = self.state, self.campaign_directory
        is_paused = get_schedule(state.campaign.replay).paused
        with self._convert_errors_to_stops():
            if not is_paused:
                turn_progress.prepare_current_turn(state)
            if sync_pause_state(campaign_directory, state.now) and (
                deadline := find_next_deadline(open_sound(campaign_directory).replay)
            ):
                state.steps.append(RunStep("moved", text=deadline.text, outcome="now that the pause is over"))
            if not is_paused:
                notifications.extend_unnotified_deadlines(state)
        logger.info("Processing incoming mail")
        if self.archive and self.key:
            incoming.import_held_orders(state, self.key)
        incoming.process_channels(state)
        if is_paused:
            state.remarks.append("The campaign is paused. `fasti schedule --resume` starts the clock again.")
        else:
            logger.info("Checking deadlines and advancing the turn")
            with self._convert_errors_to_stops():
                notifications.extend_unnotified_deadlines(state)  # A bounce may have just been read.
                turn_progress.advance_due_turns(state)
            self._prepare_pending_inputs()
        reconcile_receipts(campaign := open_sound(campaign_directory))
        clone_sync.update_markers(campaign, "run")
        queue_private_notes(campaign)
        notifications.queue_bounce_notifications(state)
        state.clear_outages("remote", "mailbox", "github", "illegal", "trouble")
        idle_time = state.now - max(
            filter(None, [get_last_commit_time(campaign_directory), state.persistent_state.kept_alive]),
            default=state.now,
        )
        if self.archive and idle_time > KEEP_ALIVE_INTERVAL and open_sound(campaign_directory).replay.current:
            state.persistent_state.kept_alive = state.now
        notifications.queue_umpire_notifications(state)

    def _prepare_pending_inputs(self) -> None:
        state = self.state
        if state.dry_run and self._has_advancing_step():
            return
        if assigned_keys := assign_missing_deadlines(self.campaign_directory, state.now):
            deadlines_by_key = get_deadlines(open_sound(self.campaign_directory).replay)
            state.steps += [
                RunStep("deadline", text=text)
                for text in dict.fromkeys(deadlines_by_key[key].text for key in assigned_keys)
            ]
        notifications.announce_deadlines(state)
        turn_progress.add_umpire_action_stops(state)
        notifications.queue_overdue_battle_notifications(state)

    def _has_advancing_step(self) -> bool:
        return any(step.kind in ("locked", "rolled", "defaults", "diced") for step in self.state.steps)

    @contextmanager
    def _convert_errors_to_stops(self) -> Iterator[None]:
        """Run the block in a transaction. On `Refused` or `Trouble`, roll back only that transaction and add a stop,
        omitting messages that could quote orders.
        """
        steps = list(self.state.steps)
        try:
            with open_transaction(self.campaign_directory):
                yield
        except Refused as validation_error:
            locations = join_with_conjunction(
                dict.fromkeys(f"{problem.file} [{problem.rule}]" for problem in validation_error.problems)
            )
            self.state.add_stop(
                "illegal", f"The turn cannot go on, since it would be illegal: {locations}.", _INVALID_CAMPAIGN_REMEDY
            )
        except Trouble as error:
            self.state.add_stop("trouble", str(error))
        else:
            return
        self.state.steps = steps

    def _run_operation_and_publish(
        self, operation: Callable[[], object], *, state_only_message: str = ""
    ) -> str | None:
        """Run `operation`, save the state, and publish. Return the commit message, or None if nothing was committed.

        If `state_only_message` is set, commit only the secrets archive, if there is one, with that message. A dry run
        publishes nothing. Roll back and raise `Trouble` if publishing fails.
        """
        with open_transaction(self.campaign_directory) as staged_changes:
            operation()
            self.state.save_state()
            if self.archive:
                self.archive.save_archive(include_orders=not self.problems)
        if self.state.dry_run or (state_only_message and not self.archive):
            return None
        only_files = [secrets_archive.ARCHIVE_FILE, secrets_archive.UPDATES_FILE] if state_only_message else None
        try:
            return publish_changes_atomically(
                self.campaign_directory,
                self._select_revertible_changes(staged_changes.changes),
                only_files=only_files,
                message=state_only_message or _STATE_COMMIT_MESSAGE,
            )
        except Trouble:
            if self.archive:
                self.archive.reload_contents()
            raise

    def _select_revertible_changes(self, changes: Sequence[FileChange]) -> list[FileChange]:
        """Return `changes` without sealing keys, because a push that seemed to fail may have published the
        public key.
        """
        return [change for change in changes if not secrets_archive.is_sealing_key(self.state.campaign, change.path)]

    def _send_due_mail(self, *, include_reports: bool) -> None:
        state = self.state
        if not state.can_send:
            return
        if not include_reports:
            notifications.queue_umpire_notifications(state)
            state.save_state()
        messages = (
            notifications.compose_due_mail(state)
            if include_reports and not (state.dry_run and self._has_advancing_step())
            else []
        )
        delivery = Delivery()
        try:
            delivery = notifications.send_messages(
                state, messages, self._publish_send_checkpoint if self.archive else None, is_published=include_reports
            )
            if stop_reason := notifications.find_delivery_error(delivery):
                state.add_stop(
                    "sending", f"Mail cannot be sent. {stop_reason}", "It is kept, and no deadline passes unheard."
                )
            self._publish_delivery_state(delivery)
        except ConcurrentPushError:
            if not delivery.mails:
                raise
        except Trouble as error:
            state.add_stop("sending", f"Mail cannot be sent. {error}", "The next run tries again.")

    def _publish_send_checkpoint(self) -> None:
        self._run_operation_and_publish(lambda: None, state_only_message="Note the mail that is about to go")

    def _publish_delivery_state(self, delivery: Delivery) -> None:
        """Record and publish the status of `delivery`.

        The mail is already sent, so after a concurrent push, pull and retry. Raise `ConcurrentPushError` after
        `MAX_ATTEMPTS` attempts, or immediately if there is no secrets archive.
        """
        self.state.clear_outages("sending")
        for attempts_left in reversed(range(MAX_ATTEMPTS)):
            try:
                self._run_operation_and_publish(
                    lambda: notifications.record_delivery(self.state, delivery),
                    state_only_message="Note the mail that has gone",
                )
                return
            except ConcurrentPushError:
                if not (attempts_left and self.archive):
                    raise
                take_in_remote(self.campaign_directory, everything=True)
                self.state.campaign = _load_campaign_with_fallback(self.campaign_directory)[0]
                self.archive.campaign = self.state.campaign
                self.archive.extract_files()
                self.state.load_state()

    def _build_report(self) -> RunResult:
        state = self.state
        records = outbox.load_delivery_state(state.campaign).records
        sent_keys = {key for key, record in records.items() if record.status == "sent"}
        stops = [
            replace(state.redact_stop(stop), told=_is_umpire_notified(key, sent_keys))
            for key, stop in state.stops.items()
        ]
        logger.info("Finished with %d steps; stop causes: %s", len(state.steps), [stop.cause for stop in stops])
        campaign = None if self.problems else open_sound(self.campaign_directory)
        features = {
            "a schedule": state.campaign.replay.campaign.schedule,
            "a mailbox": any(channel.can_receive for channel in state.channels),
            "sending mail": state.can_send,
            "a shared copy": self.pull_error or find_remote(self.campaign_directory),
            "pull requests": self.pull_error or can_merge_pull_requests(state.campaign),
        }
        unconfigured_features = [feature for feature, is_configured in features.items() if not is_configured]
        remarks = [*dict.fromkeys(state.remarks), *(describe_excluded_files(campaign) if campaign else ())]
        pending_inputs = get_pending_inputs(campaign) if campaign else None
        return RunResult(
            state.now, state.dry_run, state.steps, stops, remarks, unconfigured_features, pending_inputs, self.problems
        )


def _is_umpire_notified(notification_key: str, sent_keys: set[str]) -> bool:
    return any(sent_key.startswith(build_message_key(None, notification_key)) for sent_key in sent_keys)


def _pull_remote(campaign_directory: Path) -> tuple[int, str | None]:
    """Pull into `campaign_directory`. Return the number of files received under turns/, and the error message or
    None.
    """
    try:
        pull_result = take_in_remote(campaign_directory, everything=True)
    except Trouble as error:
        return 0, str(error)
    return sum(
        file.lower().startswith(f"{TURNS_DIRECTORY_NAME}/") for file in pull_result.taken
    ), pull_result.unreachable


def _load_campaign_with_fallback(campaign_directory: Path) -> tuple[Campaign, Sequence[Problem]]:
    """Return the campaign in `campaign_directory` and its blocking problems.

    If campaign.yaml is invalid, use an earlier version from git, which still locates the state and the umpire's
    address. Raise `Refused` if no version is valid.
    """
    try:
        campaign = open_campaign(campaign_directory)
    except Refused as validation_error:
        for directory in iter_baseline_directories(campaign_directory, [f"{TURNS_DIRECTORY_NAME}/campaign.yaml"]):
            with suppress(Refused):
                return Campaign(campaign_directory, open_campaign(directory, last=0).replay), validation_error.problems
        raise
    return campaign, campaign.replay.blocking_problems


def _open_secrets_archive(campaign: Campaign, key: str | None) -> SecretsArchive | None:
    if not get_schedule(campaign.replay).public_key:
        return None
    if not key:
        raise Trouble(
            f"This campaign runs on GitHub, and its notes open only with {KEY_ENVIRONMENT_VARIABLE}, which is not "
            "set. On GitHub it is a "
            "repository secret. To make a run now, go to Actions > Schedule > Run workflow."
        )
    return SecretsArchive(campaign, key)
