"""The steps of a run that receive submissions: from pull requests, from other clones, and from the channels."""

from engine.kernel.turn_execution import ORDERS_KEY
from journal.errors import Trouble
from journal.inbox import held_orders
from journal.inbox.admission import get_expired_deadlines
from journal.inbox.evaluator import ProcessingOptions
from journal.inbox.ledger import load_ledger
from journal.inbox.reports import Reading
from journal.inbox.submission import Submission
from journal.loader import edit_campaign, open_sound
from journal.operations import submissions
from journal.operations.mail_import import unresolved_mail
from journal.operations.pull_requests import merge_pull_requests
from journal.scheduler.report import RunStep, format_redacted_error
from journal.scheduler.run_state import RunState
from journal.storage.campaign import Campaign
from journal.storage.transactions import open_transaction
from journal.storage.turn_close import find_unclosed_turn

_OUTAGE_MESSAGE = "No turn is locked and no default is given until it can. A message counts by when it arrived."


def process_pull_requests(state: RunState) -> None:
    replay = state.campaign.replay
    deadline = get_expired_deadlines(replay, state.now).get(ORDERS_KEY)
    try:
        state.requests = merge_pull_requests(
            state.campaign.directory, until=deadline.at if deadline else None, dry_run=state.dry_run
        )
    except Trouble as error:
        state.add_stop("github", str(error), "The turn is not locked until this is resolved.")
    state.steps += [
        RunStep("request", None, [request.player], request.number, request.outcome, request.reason)
        for request in state.requests
    ]


def import_held_orders(state: RunState, private_key: str) -> None:
    """Enter and save the orders that other clones hold and the campaign of `state` lacks. Skip those that `private_key`
    cannot decrypt.
    """
    with edit_campaign(state.campaign.directory) as campaign:
        markers = held_orders.find_missing_orders(campaign, load_ledger(campaign))
        for path, marker in sorted(markers.items(), key=lambda item: item[1].arrived_at):
            if (orders := held_orders.decrypt_orders(marker, private_key)) is not None:
                pipeline = submissions.create_pipeline(campaign, ProcessingOptions(should_reprocess=True))
                submission = Submission(
                    channel="another computer",
                    identity=path.stem,
                    date=marker.arrived_at,
                    file=path.name,
                    players=[marker.player],
                    is_authenticated=True,
                    expects_reply=False,
                )
                pipeline.enter_submission(submission, Reading((), orders))
                submissions.commit_pipeline(pipeline)


def process_channels(state: RunState) -> None:
    """Process the submissions of all channels as one batch, so that arrival time decides precedence.

    Add the resulting steps to `state`, or a stop on failure. Do nothing if no channel can receive, there is no current
    turn, or a turn is waiting to be closed.
    """
    campaign = open_sound(campaign_directory := state.campaign.directory)
    replay = campaign.replay
    if not any(channel.can_receive for channel in state.channels) or not replay.current or find_unclosed_turn(replay):
        return
    known_ids = {message.identity for message in unresolved_mail(campaign)}
    try:
        with open_transaction(campaign_directory):
            options = ProcessingOptions(
                is_unattended=True, deadline_check=submissions.create_deadline_checker(campaign, state.now)
            )
            mail_report = submissions.process_submissions(campaign, _receive_submissions(state, campaign), options)
    except Exception as error:
        state.add_stop("mailbox", f"The mailbox cannot be read. {format_redacted_error(error)}", _OUTAGE_MESSAGE)
        return
    state.steps += [
        RunStep("letter", mail_report.turn, [report.player] if report.player else [], outcome=report.outcome)
        for report in mail_report.letters
        if report.outcome == "filed"
        or (report.letter.identity not in known_ids and report.outcome not in ("old", "early"))
    ]
    if replay.state == "waiting":
        battles = open_sound(campaign_directory).replay.turns[mail_report.turn - 1].results.battles
        if entered_count := len(battles) - len(replay.current.results.battles):
            state.steps.append(RunStep("battles", mail_report.turn, number=entered_count))


def _receive_submissions(state: RunState, campaign: Campaign) -> list[Submission]:
    state.load_channels(campaign)
    received_submissions: list[Submission] = []
    for channel in (channel for channel in state.channels if channel.can_receive):
        try:
            with open_transaction(campaign.directory):
                received_submissions += channel.receive_submissions(state.now)
        except Trouble as error:
            source = "The mailbox" if channel.name == "mail" else channel.name.capitalize()
            state.add_stop("mailbox", f"{source} cannot be read. {error}", _OUTAGE_MESSAGE)
    return received_submissions
