"""The mail that a run sends: replies, reports, reminders, and one notification to the umpire for each stop."""

from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta

from engine.kernel.battles import Battle
from engine.kernel.text import capitalize_first_letter
from engine.kernel.turn_execution import ORDERS_KEY
from engine.kernel.umpire_cover import get_covered_viewer
from journal.inbox import outbox
from journal.inbox.admission import get_expired_deadlines
from journal.inbox.channel import OutgoingMessage, build_message_key
from journal.inbox.delivery import REPORT_KINDS, Delivery, is_undeliverable
from journal.inbox.receipts import get_person_name
from journal.inbox.slots import list_pending_keys
from journal.loader import open_sound
from journal.operations import mail_export
from journal.operations.battle_reports import battle_reports
from journal.operations.mail_export import write_mail, write_note
from journal.operations.schedule import write_deadlines
from journal.pending_inputs import get_pending_inputs
from journal.scheduler.public_posts import send_public_posts
from journal.scheduler.report import RunStep, conceal_stop
from journal.scheduler.run_state import NOTIFICATION_KEY_PREFIX, RunState
from journal.storage.campaign import Campaign
from journal.storage.deadlines import (
    AnyReplay,
    compute_new_deadline,
    format_display_datetime,
    get_deadlines,
    get_schedule,
    get_timezone,
    truncate_to_minute,
)
from journal.storage.turn_close import find_unclosed_turn

REMINDER_LEAD_TIME = timedelta(days=1)
"""The interval between a reminder and its deadline. Half the time limit is used instead if that is shorter."""
UNCONFIRMED_REPORT_DELAY = timedelta(hours=1)
"""The delay before a reminder replaces a report whose delivery is unconfirmed."""
OVERDUE_REMINDER_INTERVAL = timedelta(days=7)
"""The interval between reminders to the players of an overdue battle."""


def get_pending_keys_by_player(campaign: Campaign) -> dict[str, list[str]]:
    """Return the keys of the pending inputs in `campaign` by player id, omitting the players who have none."""
    replay, pending_inputs = campaign.replay, get_pending_inputs(campaign)
    received_keys = {question.key for question in pending_inputs.questions if question.is_in}
    reported_pairs = {
        (battle.key, account.player) for battle in battle_reports(campaign) for account in battle.accounts
    }
    players = replay.players_without_orders if replay.state == "open" else replay.position.players
    keys_by_player = {
        player_id: [
            key
            for key in list_pending_keys(replay, player_id)
            if key not in received_keys and (key, player_id) not in reported_pairs
        ]
        for player_id in players
    }
    return {player: player_keys for player, player_keys in keys_by_player.items() if player_keys}


def extend_unnotified_deadlines(state: RunState) -> None:
    """Postpone the imminent or expired deadlines of the players who have not been notified, and add a step to `state`.

    First mark the players whose reports bounced as unreached. Postpone nothing if no channel can send.
    """
    campaign = open_sound(state.campaign.directory)
    _mark_bounced_players(state, campaign)
    replay, deadlines_by_key, new_deadlines = campaign.replay, get_deadlines(campaign.replay), {}
    for player, keys in get_pending_keys_by_player(campaign).items() if state.can_send else ():
        for key in keys if player in state.persistent_state.unreached else ():
            if (
                key in deadlines_by_key
                and (due_time := deadlines_by_key[key].at)
                and due_time - state.now < (lead_time := _compute_reminder_lead_time(replay, key, state.now)) / 2
            ):
                new_deadlines[key] = truncate_to_minute(state.now + lead_time) + timedelta(minutes=1)
    if new_deadlines:
        write_deadlines(campaign, new_deadlines)
        reason = "since a player could not be told of it"
        state.steps.append(
            RunStep(
                "moved", text=format_display_datetime(min(new_deadlines.values()), get_timezone(replay)), outcome=reason
            )
        )


def _mark_bounced_players(state: RunState, campaign: Campaign) -> None:
    """Mark as unreached in `state` each player whose report for this stage of `campaign` is undeliverable, if none was
    sent.
    """
    stage = f"{len(campaign.replay.complete_turns) + 1} {campaign.replay.state} "
    records = outbox.load_delivery_state(campaign).records
    for player, pending_keys in get_pending_keys_by_player(campaign).items():
        prefixes = tuple(build_message_key(player, f"{kind} {stage}") for kind in REPORT_KINDS)
        statuses = {
            record.status
            for key, record in records.items()
            if key.startswith(prefixes) and set(pending_keys) <= {ORDERS_KEY, *key.split()}
        }
        if "undeliverable" in statuses and "sent" not in statuses and state.can_reach(player):
            state.persistent_state.unreached.setdefault(player, state.now)


def queue_bounce_notifications(state: RunState) -> None:
    """Queue a notification to the umpire, once per turn, for each player's address that has failed permanently.

    Mark the delivery records as reported. Add a remark to `state` if the umpire has no address.
    """
    campaign = state.campaign
    delivery_state, replay = outbox.load_delivery_state(campaign), campaign.replay
    for key, record in delivery_state.records.items():
        player = key.partition(" ")[0]
        if record.status != "undeliverable" or record.is_reported or player not in replay.campaign.players:
            continue
        text = (
            f"A message to {get_person_name(replay, player)} at {record.address} could not be delivered. "
            f"{record.reason}\n\nNo deadline passes that they have not been told of. Correct the address, or remove "
            "it. Or `fasti schedule --go-ahead` goes on without them.\n"
        )
        note_key = f"refused {record.address} {len(replay.complete_turns) + 1}"
        write_note(campaign, note_key, "a player cannot be reached", text)
        if not any(channel.can_send and channel.get_address(None) for channel in state.channels):
            state.remarks.append(f"{get_person_name(replay, player)} cannot be reached, and you have no address.")
        record.is_reported = True
        outbox.save_delivery_state(campaign, delivery_state)


def announce_deadlines(state: RunState) -> None:
    """Record the current deadlines as announced in `state`, and queue a notification to each player whose deadline
    changed.

    A player with a new deadline is instead marked as unreached until their report is sent.
    """
    campaign = open_sound(state.campaign.directory)
    replay, turn_number, persistent_state = (
        campaign.replay,
        len(campaign.replay.complete_turns) + 1,
        state.persistent_state,
    )
    deadlines_by_key = {key: deadline.text for key, deadline in get_deadlines(replay).items() if deadline.at}
    keys_by_player = {
        player: keys for player, keys in get_pending_keys_by_player(campaign).items() if state.can_reach(player)
    }
    persistent_state.unreached = {
        player: start_time for player, start_time in persistent_state.unreached.items() if player in keys_by_player
    }
    for player, keys in keys_by_player.items():
        announced_deadlines = {
            key: persistent_state.announced.get(f"{turn_number} {key}") for key in keys if key in deadlines_by_key
        }
        if None in announced_deadlines.values():
            persistent_state.unreached.setdefault(player, state.now)
        elif player not in persistent_state.unreached and (
            changed_deadlines := [
                deadlines_by_key[key]
                for key in announced_deadlines
                if announced_deadlines[key] != deadlines_by_key[key]
            ]
        ):
            text = (
                f"The deadline for turn {turn_number} is now {changed_deadlines[0]}.\n\nYou can answer this mail with "
                "what you owe.\n"
            )
            write_note(
                campaign,
                f"{turn_number} due {changed_deadlines[0]}",
                f"turn {turn_number} has a new deadline",
                text,
                player=player,
            )
    persistent_state.announced = {f"{turn_number} {key}": text for key, text in deadlines_by_key.items()}


def queue_umpire_notifications(state: RunState) -> None:
    if not state.can_send:
        return
    is_covered = bool(get_covered_viewer(state.campaign.replay))
    for key, true_stop in state.stops.items():
        if key.startswith(NOTIFICATION_KEY_PREFIX):
            stop = conceal_stop(true_stop) if is_covered else true_stop
            text = "\n\n".join(
                filter(None, [stop.text, stop.cure, "This is the only mail that you will get about it."])
            )
            write_note(
                state.campaign,
                key.removeprefix(NOTIFICATION_KEY_PREFIX),
                "the campaign is waiting for you",
                f"{text}\n",
            )
    for step in (step for step in state.steps if step.kind == "silent" and not is_covered):
        name = state.campaign.replay.position.names.get_display_name(step.players[0], "player")
        text = (
            f"{name} has sent no orders for {step.number} turns, and has held. The game goes on.\n\n"
            "You may want to ask after them, give them a caretaker, or hand their faction to somebody else.\n"
        )
        write_note(state.campaign, f"silent {step.players[0]} {step.turn}", f"{name} is silent", text)


def queue_overdue_battle_notifications(state: RunState) -> None:
    campaign = open_sound(state.campaign.directory)
    replay, reported_keys = campaign.replay, {reported_battle.key for reported_battle in battle_reports(campaign)}
    for key, deadline in get_expired_deadlines(replay, state.now).items() if state.can_send else ():
        if isinstance(battle := replay.waiting.get(key), Battle) and key not in reported_keys and not state.stops:
            is_known = get_covered_viewer(replay) in (None, *battle.sheet.players)
            text = (
                f"{capitalize_first_letter(battle.text) if is_known else 'A battle'} was due by {deadline.text}. "
                "The turn waits for it, and its players are reminded "
                "each week.\n\nTo have such battles settled by dice, run `fasti schedule --late-battles dice`.\n"
            )
            write_note(
                campaign, f"overdue {len(replay.complete_turns) + 1} {key * is_known}", "a battle is overdue", text
            )


def compose_due_mail(state: RunState) -> list[OutgoingMessage]:
    """Return each reachable player's report if it is unsent, or else their reminder if one is due.

    Clear the unreached status in `state` of the players whose reports were already sent. Return an empty list while a
    turn is waiting to be closed.
    """
    campaign, campaign_directory = open_sound(state.campaign.directory), state.campaign.directory
    players = [player for player in _list_report_recipients(campaign) if state.can_reach(player)]
    if not players or find_unclosed_turn(campaign.replay):
        return []
    reports = write_mail(campaign_directory, players=players, unsent_only=True)
    for player in reports.sent_before:
        state.persistent_state.unreached.pop(player, None)
    messages = list(reports.mails)
    report_recipients = {message.player for message in messages}
    for player, day in _iter_due_reminders(state, campaign):
        if player in players and player not in report_recipients:
            messages += write_mail(
                campaign_directory, players=[player], reminder=True, unsent_only=True, today=day
            ).mails
    return messages


def send_messages(
    state: RunState, messages: list[OutgoingMessage], checkpoint: Callable[[], object] | None, *, is_published: bool
) -> Delivery:
    """Send the outbox, `messages` and the due public posts, add steps to `state`, and return the delivery result.

    `checkpoint` is passed to the senders. A dry run only records what it would send. Unless `is_published`, only
    messages to the umpire are sent, since another clone could not honour a receipt.
    """
    delivery_state = outbox.load_delivery_state(state.campaign)
    messages = [
        message
        for message in (*outbox.list_queued_messages(state.campaign), *messages)
        if (is_published or not message.player) and not is_undeliverable(state.channels, delivery_state, message)
    ]
    if state.dry_run:
        _record_mail_steps(state, [(message.key, message.player, "due") for message in messages])
        return Delivery()
    delivery = (
        mail_export.send_messages(state.campaign, messages, state.now, checkpoint=checkpoint)
        if messages
        else Delivery()
    )
    _record_mail_steps(
        state,
        [(message.key, message.player, message.fate) for message in delivery.mails if message.fate != "sent before"],
    )
    posts = send_public_posts(state, checkpoint) if is_published else Delivery()
    return Delivery(delivery.mails + posts.mails, delivery.stopped or posts.stopped)


def find_delivery_error(delivery: Delivery) -> str | None:
    """Return the reason that `delivery` stopped or that one of its messages was deferred, or None if neither
    happened.
    """
    reasons = (message.reason for message in delivery.mails if message.record and message.record.status == "deferred")
    return delivery.stopped or next((f"The server says: {reason}" for reason in reasons if reason), None)


def record_delivery(state: RunState, delivery: Delivery) -> None:
    """Save the records of `delivery`, clear the notified players' unreached status in `state`, and queue bounce
    notifications.

    This can be repeated on state that another run has modified.
    """
    delivery_state = outbox.load_delivery_state(state.campaign)
    for message in delivery.mails:
        if message.record and delivery_state.get_status(message.key) != "sent":
            delivery_state.records[message.key] = message.record
        if _parse_message_kind(message.key) in REPORT_KINDS and message.fate in ("sent", "robot"):
            state.persistent_state.unreached.pop(message.player or "", None)
    if delivery.mails:
        outbox.save_delivery_state(state.campaign, delivery_state)
    if any(message.fate == "refused" for message in delivery.mails):
        queue_bounce_notifications(state)


def _list_report_recipients(campaign: Campaign) -> list[str]:
    """Return the ids of the players of `campaign` to send a report to.

    After the lock report, only those with pending inputs get one until the turn ends. In a double-blind campaign, the
    other players get no lock report either, since it would contain no new information.
    """
    replay, keys_by_player, delivery_state = (
        campaign.replay,
        get_pending_keys_by_player(campaign),
        outbox.load_delivery_state(campaign),
    )

    if replay.is_hidden and replay.state == "waiting":
        return list(keys_by_player)

    def has_received_lock_report(player: str) -> bool:
        key_prefix = build_message_key(player, f"report {len(replay.complete_turns) + 1} waiting ")
        return replay.state == "waiting" and any(
            key.startswith(key_prefix) and delivery_state.may_have_sent(key) for key in delivery_state.records
        )

    return [
        player for player in replay.position.players if player in keys_by_player or not has_received_lock_report(player)
    ]


def _iter_due_reminders(state: RunState, campaign: Campaign) -> Iterator[tuple[str, date]]:
    """Yield each player of `campaign` to remind at `state.now`, with a date that deduplicates the reminder.

    Yield nothing while the campaign is paused.
    """
    replay, now, deadlines_by_key = campaign.replay, state.now, get_deadlines(campaign.replay)
    for player, keys in get_pending_keys_by_player(campaign).items() if not get_schedule(replay).paused else ():
        due_times = {
            key: due_time for key in keys if key in deadlines_by_key and (due_time := deadlines_by_key[key].at)
        }
        if player in state.persistent_state.unreached:
            if now >= state.persistent_state.unreached[player] + UNCONFIRMED_REPORT_DELAY:
                yield player, now.date() - REMINDER_LEAD_TIME
        elif imminent_times := [
            due_time
            for key, due_time in due_times.items()
            if now < due_time <= now + _compute_reminder_lead_time(replay, key, now)
        ]:
            yield player, min(imminent_times).date()
        elif due_times and (latest_due_time := max(due_times.values())) <= now and not state.has_stop("mailbox"):
            weeks_late = (now - latest_due_time) // OVERDUE_REMINDER_INTERVAL
            if all(isinstance(replay.waiting.get(key), Battle) for key in keys):
                yield player, (latest_due_time + weeks_late * OVERDUE_REMINDER_INTERVAL + REMINDER_LEAD_TIME).date()


def _compute_reminder_lead_time(replay: AnyReplay, key: str, now: datetime) -> timedelta:
    new_deadline = compute_new_deadline(replay, key, now)
    is_weekly = key == ORDERS_KEY and get_schedule(replay).orders_due
    return min(REMINDER_LEAD_TIME, (new_deadline - now) / 2) if new_deadline and not is_weekly else REMINDER_LEAD_TIME


def _parse_message_kind(key: str) -> str:
    return next(
        token for token in [*key.split()[1:], "mail"] if token in ("report", "reminder", "reply", "note", "mail")
    )


def _record_mail_steps(state: RunState, messages: list[tuple[str, str | None, str]]) -> None:
    """Add one step to `state` for each group of `messages` with the same kind and delivery status."""
    groups: dict[tuple[str, str, bool], list[str]] = {}
    for key, player, status in messages:
        groups.setdefault((_parse_message_kind(key), status, player is None), []).extend([player] if player else [])
    for (kind, status, _), players in groups.items():
        state.steps.append(RunStep("mail", None, list(dict.fromkeys(players)), len(players) or 1, status, kind))
