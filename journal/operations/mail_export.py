"""Operations that compose turn reports and notifications, and send the outbox."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import lru_cache
from pathlib import Path

from journal.errors import BadArgument, Trouble
from journal.inbox import held_orders, outbox
from journal.inbox.channel import OutgoingMessage, build_message_key
from journal.inbox.delivery import Delivery, deliver_messages
from journal.inbox.receipts import reconcile_receipts
from journal.loader import edit_campaign, open_campaign
from journal.mail.config import load_mail_config, protect_drafts_directory
from journal.mail.outgoing.compose import render_email
from journal.mail.outgoing.drafts import serialize_draft
from journal.mail.transport.credentials import load_credentials
from journal.operations import channels, clone_sync
from journal.operations.private_notes import PRIVATE_NOTE_KEY_PREFIX
from journal.operations.publish import take_in_remote
from journal.operations.publish_atomic import publish_changes_atomically
from journal.operations.report import Report
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.remote import find_remote, list_uncommitted_files
from journal.storage.staged_filesystem import active_transaction
from journal.storage.transactions import hold_write_lock, open_transaction
from journal.storage.turn_close import find_unclosed_turn


@dataclass(frozen=True)
class WriteMailResult(Report):
    """The result of `write_mail` for the turn numbered `turn`.

    `reminder` is true if the messages are reminders, and `files` lists the .eml files that were saved.
    """

    turn: int
    reminder: bool
    mails: tuple[OutgoingMessage, ...] = field(repr=False)
    """One message for each player, to pass to `send_mail`."""
    files: tuple[Path, ...]
    unaddressed: tuple[str, ...]
    """The names of the players who have no address in the address book."""
    sent_before: tuple[str, ...] = ()
    """With `unsent_only`, the ids of the players whose message was already sent."""
    note_keys: tuple[str, ...] = ()
    """The outbox keys of the umpire's unsent private notes to these players, to pass to `send_mail` as `waiting`."""


def write_mail(
    campaign_directory: Path,
    out: Path | None = None,
    *,
    players: Sequence[str] = (),
    reminder: bool = False,
    unsent_only: bool = False,
    today: date | None = None,
) -> WriteMailResult:
    """Compose the turn report for each of `players` in `campaign_directory`, by default all. Return a report with the
    unsent messages.

    If `reminder` is true, compose reminders for those with pending inputs instead. If `out` is given, save the messages
    in that directory as .eml files. `unsent_only` omits messages that were already sent: a report is new whenever the
    turn has progressed, and a reminder is new for each date `today`. In a double-blind campaign, each message has only
    what its recipient knows, and their personal link.

    Raise `BadArgument` if a player is unknown, `Trouble` if a complete turn has not been closed, and `Refused` if the
    campaign or the address book is invalid.
    """
    from journal.mail.outgoing.private_reports import PrivateReportBuilder  # Deferred: it imports the map renderer.
    from journal.mail.outgoing.turn_reports import TurnReportBuilder, preload_map_images
    from journal.maps import rasterize_svg
    from journal.site.urls import encode_path_segment

    with edit_campaign(campaign_directory) as campaign:
        replay = campaign.replay
        _validate_player_ids(players, replay.position.players)
        if (unclosed_turn := find_unclosed_turn(replay)) and unclosed_turn.record.metadata:
            raise Trouble(
                f"Turn {unclosed_turn.number} is complete. Run `fasti next` to close it, and then write the mail."
            )
        options = (load_mail_config(campaign), reminder, today or date.today())
        writer, rasterize_layer = TurnReportBuilder(campaign, *options), lru_cache(maxsize=8)(rasterize_svg)
        builders = {
            player: PrivateReportBuilder(campaign, player, *options, rasterize_layer) if replay.is_hidden else writer
            for player in players or replay.position.players
        }
        state = outbox.load_delivery_state(campaign) if unsent_only else outbox.DeliveryState()
        recipients = [
            recipient
            for recipient, builder in builders.items()
            if not reminder or any(builder.iter_pending_actions(recipient))
        ]
        statuses = {
            recipient: state.get_status(
                build_message_key(recipient, builders[recipient].build_deduplication_key(recipient))
            )
            for recipient in recipients
        }
        due_players = [player for player in recipients if statuses[player] not in ("sent", "unsure", "suppressed")]
        preload_map_images(builders[player] for player in due_players)
        messages = {player: builders[player].build_message(player) for player in due_players}
        files = []
        if out:
            protect_drafts_directory(campaign, out)
            for player, message in messages.items():
                files.append(
                    out / f"turn-{writer.turn_number:03}-{encode_path_segment(player)}{'-reminder' * reminder}.eml"
                )
                staged_filesystem.write_file(files[-1], render_draft(campaign, message), private=True)
    unaddressed_names = [
        replay.position.names.get_display_name(player, "player")
        for player, message in messages.items()
        if not message.to
    ]
    already_sent_players = tuple(player for player, status in statuses.items() if status == "sent")
    return WriteMailResult(
        writer.turn_number,
        reminder,
        tuple(messages.values()),
        tuple(files),
        tuple(unaddressed_names),
        already_sent_players,
        tuple(
            message.key
            for message in (outbox.list_queued_messages(campaign) if replay.is_hidden else ())
            if message.player in builders and message.deduplication_key.startswith(PRIVATE_NOTE_KEY_PREFIX)
        ),
    )


def write_note(
    campaign_or_directory: Path | Campaign, key: str, subject: str, text: str, *, player: str | None = None
) -> bool:
    """Queue a message with `subject` and `text` for `player`, or for the umpire if None. Return whether it is still
    unsent.

    `campaign_or_directory` is a loaded campaign or its directory, and may have an invalid turn. `key` deduplicates:
    each recipient gets each key at most once. `send_mail` sends the message. Raise `BadArgument` if `player` is
    unknown, and `Refused` if campaign.yaml is invalid.
    """
    with open_transaction(_get_campaign_directory(campaign_or_directory)):
        campaign = _ensure_campaign_loaded(campaign_or_directory)
        replay = campaign.replay
        _validate_player_ids([player] if player else [], replay.campaign.players)
        message = OutgoingMessage(
            player=player,
            deduplication_key=f"note {key}",
            subject=f"{replay.campaign.title}: {subject}",
            text=text,
            shows_token=bool(player and replay.campaign.schedule),
        )
        return outbox.enqueue_message(campaign, message)


def waiting_mail(campaign_or_directory: Path | Campaign) -> tuple[OutgoingMessage, ...]:
    """Return the unsent replies and notifications of `campaign_or_directory`, a loaded campaign or its directory,
    oldest first.

    Raise `Refused` if campaign.yaml or the address book is invalid.
    """
    campaign = _ensure_campaign_loaded(campaign_or_directory)
    config = load_mail_config(campaign)
    return tuple(
        replace(message, to=config.get_address(message.player, message.to))
        for message in outbox.list_queued_messages(campaign)
    )


def render_draft(campaign: Campaign, message: OutgoingMessage) -> bytes:
    """Return `message` of `campaign` as an .eml file that mail clients open as a draft."""
    config = load_mail_config(campaign)
    return serialize_draft(render_email(campaign, config, message, config.get_address(message.player, message.to)))


def send_mail(
    campaign_or_directory: Path | Campaign,
    mails: Sequence[OutgoingMessage] = (),
    *,
    waiting: bool | Collection[str] = True,
    again: bool = False,
    checkpoint: Callable[[], object] | None = None,
) -> Delivery:
    """Send the outbox of `campaign_or_directory`, a loaded campaign or its directory, and then the messages in `mails`.

    `waiting` selects the outbox messages: all, none, or those with the given keys. No message is sent twice unless
    `again` is true.

    `checkpoint` lets a caller with an ephemeral data directory persist the delivery state. It is called after login,
    whenever messages have been recorded as possibly sent and are about to be sent. If it raises, those are not sent.

    If the campaign has a schedule and a remote, the seals and markers of the orders to be receipted are first pushed,
    for other clones. Return each message's delivery status. A server failure is reported there, and unsent messages
    stay queued. Raise `Trouble` if sending is not configured, or the remote is needed and cannot be used. Do not call
    this inside a transaction.
    """
    assert not active_transaction.get(), (
        "send_mail must not run inside a transaction, because sending cannot be rolled back."
    )
    with hold_write_lock(_get_campaign_directory(campaign_or_directory)):
        campaign = _ensure_campaign_loaded(campaign_or_directory)
        if not any(channel.can_send for channel in channels.create_channels(campaign)):
            load_credentials(load_mail_config(campaign), "smtp")  # It raises an error that says what to set.
        queued_messages = outbox.list_queued_messages(campaign)
        if any(message.key.endswith(" filed") for message in queued_messages):
            campaign = _push_seals_and_markers(campaign)
        with open_transaction(campaign.directory):
            reconcile_receipts(campaign)
        queued_keys = {message.key for message in outbox.list_queued_messages(campaign)}
        cancelled_keys = {message.key for message in queued_messages} - queued_keys
        messages = [
            *(
                message
                for message in outbox.list_queued_messages(campaign)
                if waiting is True or message.key in (waiting or ())
            ),
            *(message for message in mails if message.key not in cancelled_keys),
        ]
        return send_messages(campaign, messages, datetime.now(UTC), should_resend=again, checkpoint=checkpoint)


def send_messages(
    campaign: Campaign,
    messages: Sequence[OutgoingMessage],
    now: datetime,
    *,
    should_resend: bool = False,
    checkpoint: Callable[[], object] | None = None,
) -> Delivery:
    """Send `messages` through the channels of `campaign`, and return the delivery result. Of two with the same key, the
    last is sent.

    Their drafts in the outbox are confirmed first, and expired drafts are deleted. `now`, `should_resend` and
    `checkpoint` are passed to `deliver_messages`. Raise `Refused` if a channel's settings are invalid.
    """
    outbox.confirm_drafts(campaign, messages)
    unique_messages = list({message.key: message for message in messages}.values())
    campaign_channels = channels.create_channels(campaign)
    return deliver_messages(
        campaign, campaign_channels, unique_messages, now, should_resend=should_resend, checkpoint=checkpoint
    )


def _push_seals_and_markers(campaign: Campaign) -> Campaign:
    """Merge the remote of `campaign`, then commit and push the open turn's seals and markers, so that no other clone
    locks without them. Return the reloaded campaign.

    Return `campaign` unchanged unless it has a schedule, a remote and an open turn. Raise `Trouble` if the remote is
    unreachable.
    """
    directory = campaign.directory
    if not (campaign.replay.campaign.schedule and campaign.replay.state == "open" and find_remote(directory)):
        return campaign
    if error := take_in_remote(directory, everything=True).unreachable:
        raise Trouble(
            f"No receipt is sent until the shared copy knows of its orders, and it cannot be reached. {error}"
        )
    clone_sync.update_markers(campaign := open_campaign(directory), "umpire")
    seal_files = campaign.replay.turns[-1].record.seals.values() if campaign.replay.state == "open" else ()
    files = [*seal_files, *filter(held_orders.is_marker_file, list_uncommitted_files(directory))]
    publish_changes_atomically(directory, (), only_files=files, message="Note the orders that have come")
    return campaign


def _get_campaign_directory(campaign: Path | Campaign) -> Path:
    return campaign if isinstance(campaign, Path) else campaign.directory


def _ensure_campaign_loaded(campaign: Path | Campaign) -> Campaign:
    return open_campaign(campaign) if isinstance(campaign, Path) else campaign


def _validate_player_ids(player_ids: Sequence[str], known_ids: Collection[str]) -> None:
    if not set(player_ids) <= set(known_ids):
        raise BadArgument(f"Give one of: {', '.join(known_ids)}.", "player")
