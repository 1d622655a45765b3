"""Delivery of outgoing messages through the channels. Each attempt is recorded before it is made."""

import logging
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from typing import Literal

from journal.inbox import outbox
from journal.inbox.channel import Channel, ChannelError, MessageRefusedError, OutgoingMessage, SendFunction
from journal.inbox.outbox import DeliveryRecord, DeliveryState
from journal.storage.campaign import Campaign

logger = logging.getLogger(__name__)

MAX_REPLIES_PER_TURN = 30
"""The maximum number of replies to one player in a turn, above which a loop with an auto-responder is assumed. Replies
to unauthenticated messages are counted separately, so that forgeries cannot use up a player's receipts.
"""
REPORT_KINDS = ("report", "reminder")

type DeliveryStatus = Literal["sent", "sent before", "unsure", "refused", "not tried", "no address", "robot"]
type Route = tuple[Channel, str]


@dataclass(frozen=True)
class MessageDelivery:
    """The delivery result of one message. It is `unsure` if the connection was lost during transmission."""

    key: str
    player: str | None
    """The recipient, or None for the umpire."""
    to: str | None
    subject: str
    fate: DeliveryStatus
    reason: str = ""
    """The server's response, if it refused the message."""
    record: DeliveryRecord | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Delivery:
    """The result of sending messages. `mails` has the outcome of each one."""

    mails: tuple[MessageDelivery, ...] = ()
    stopped: str | None = None
    """The error message, if a connection failed or was lost."""

    @property
    def ok(self) -> bool:
        return not self.stopped and all(delivery.fate in ("sent", "sent before", "robot") for delivery in self.mails)


def deliver_messages(
    campaign: Campaign,
    channels: Sequence[Channel],
    messages: Sequence[OutgoingMessage],
    now: datetime,
    *,
    should_resend: bool = False,
    checkpoint: Callable[[], object] | None = None,
) -> Delivery:
    """Send `messages` through `channels` at the time `now`, and return the result for each. If `should_resend` is true,
    also send those already sent.

    Each attempt is recorded in the delivery state of `campaign`. Every message is then removed from its outbox, unless
    it was refused or not attempted, or is a correction with an unknown result.

    `checkpoint`, if given, is called whenever messages have been recorded as possibly sent and are about to be sent:
    once for consecutive reports, which a reminder replaces if they are lost, and once for every other message. In
    a double-blind campaign it is called once in all, since its commits would count the players who have written. Only
    the reports are recorded then, so the other messages may be repeated after a crash.
    """
    with ExitStack() as sessions:
        batch = _DeliveryBatch(campaign, channels, now, sessions)
        due_messages = [message for message in messages if batch.prepare_message(message, should_resend)]
        logger.info("%d of %d messages are due to be sent", len(due_messages), len(messages))
        is_hidden = campaign.replay.is_hidden
        for _, group in groupby(due_messages, lambda message: is_hidden or message.kind in REPORT_KINDS or message.key):
            batch.send_group(list(group), checkpoint)
    deliveries = tuple(map(batch.build_result, messages))
    for message, delivery in zip(messages, deliveries, strict=True):
        if delivery.fate not in ("refused", "not tried") and not (delivery.fate == "unsure" and message.is_correction):
            outbox.remove_message(campaign, message.key)
    return Delivery(deliveries, " ".join(batch.errors.values()) or None)


def list_routes(channels: Sequence[Channel], state: DeliveryState, message: OutgoingMessage) -> list[Route]:
    """Return a `(channel, address)` pair for each of `channels` that can send to the recipient of `message`.

    Addresses recorded as failed in `state` come last, and otherwise the message's preferred channel comes first.
    """
    routes = [
        (channel, address)
        for channel in channels
        if channel.can_send and (address := channel.get_address(message.player, message.to))
    ]
    failed_addresses = record.failed_addresses if (record := state.records.get(message.key)) else []
    return sorted(routes, key=lambda route: (route[1] in failed_addresses, route[0].name != message.channel))


def is_undeliverable(channels: Sequence[Channel], state: DeliveryState, message: OutgoingMessage) -> bool:
    """Return whether `state` records that `message` has failed permanently at every address that its recipient now has
    in `channels`.
    """
    record = state.records.get(message.key)
    addresses = {address for _, address in list_routes(channels, state, message)}
    return bool(record and record.status == "undeliverable" and addresses <= set(record.failed_addresses))


class _DeliveryBatch:
    def __init__(self, campaign: Campaign, channels: Sequence[Channel], now: datetime, sessions: ExitStack) -> None:
        self.campaign, self.channels, self.now, self._sessions = campaign, channels, now, sessions
        self.state = outbox.load_delivery_state(campaign)
        self.errors: dict[str, str] = {}
        """The error message of each channel that has failed, by name."""
        self._statuses: dict[str, DeliveryStatus] = {}
        self._send_functions: dict[str, SendFunction] = {}

    def prepare_message(self, message: OutgoingMessage, should_resend: bool) -> bool:
        """Record the initial delivery status of `message`, and return whether it is to be sent. `should_resend` ignores
        its stored status.

        A message to an automated address or over the reply limit is saved as suppressed. A new reply is counted towards
        that limit.
        """
        stored_status = None if should_resend else self.state.get_status(message.key)
        status: DeliveryStatus = "not tried"
        if stored_status == "sent":
            status = "sent before"
        elif stored_status == "unsure" and not message.is_correction:
            status = "unsure"
        elif not (routes := list_routes(self.channels, self.state, message)):
            status = "no address"
        elif all(channel.is_automated_address(address) for channel, address in routes) or self._has_reached_reply_limit(
            message
        ):
            status = "robot"
            self.state.records[message.key] = DeliveryRecord(status="suppressed", updated_at=self.now)
            outbox.save_delivery_state(self.campaign, self.state)
        elif counter_key := self._get_reply_counter_key(message):
            self.state.reply_counts[counter_key] = self.state.reply_counts.get(counter_key, 0) + (not stored_status)
        self._statuses[message.key] = status
        return status == "not tried"

    def send_group(self, messages: Sequence[OutgoingMessage], checkpoint: Callable[[], object] | None) -> None:
        """Send those of `messages` whose first channel connects, and save the delivery state. If `checkpoint` is given,
        first record them as possibly sent (in a double-blind campaign, only the reports), and call it.

        On any exit, restore the records of the messages that are known not to have been attempted.
        """
        routes = {message.key: list_routes(self.channels, self.state, message) for message in messages}
        messages = [message for message in messages if self._connect_channel(routes[message.key][0][0])]
        previous_records = {message.key: self.state.records.get(message.key) for message in messages}
        if not messages:
            return
        try:
            for message in messages:
                self.state.record_reply_token(message)
                if checkpoint and (message.kind in REPORT_KINDS or not self.campaign.replay.is_hidden):
                    self._reserve_message(message, routes[message.key][0][1])
            if checkpoint:
                checkpoint()
            for message in messages:
                self._send_message(message, routes[message.key])
        finally:
            for key, record in previous_records.items():
                if self._statuses[key] == "not tried":
                    self.state.records[key] = record or DeliveryRecord(status="deferred", updated_at=self.now)
            outbox.save_delivery_state(self.campaign, self.state)

    def build_result(self, message: OutgoingMessage) -> MessageDelivery:
        status, record = self._statuses[message.key], self.state.records.get(message.key)
        addresses = [address for _, address in list_routes(self.channels, self.state, message)]
        address = (record.address if record and status in ("sent", "refused") else None) or next(iter(addresses), None)
        reason = record.reason if record and status == "refused" else ""
        return MessageDelivery(message.key, message.player, address, message.subject, status, reason, record)

    def _send_message(self, message: OutgoingMessage, routes: Sequence[Route]) -> None:
        """Send `message` by the first of `routes`, and by the next only if that address is permanently unreachable.
        Update its status and delivery record, and record any channel error instead of raising it.
        """
        for channel, address in routes:
            if not (send_function := self._connect_channel(channel)):
                return
            record = self._reserve_message(message, address)
            record.attempt_count += 1
            self._statuses[message.key] = "unsure"
            try:
                send_function(message, address)
            except ChannelError as error:
                self.errors[channel.name] = str(error)
                self._statuses[message.key] = "unsure" if error.may_have_sent else "not tried"
                return
            except MessageRefusedError as error:
                self._statuses[message.key], record.reason = "refused", str(error)
                record.status = "undeliverable" if error.is_permanent else "deferred"
                if not error.is_permanent:
                    return
                record.failed_addresses = [*dict.fromkeys([*record.failed_addresses, address])]
            else:
                self._statuses[message.key], record.status = "sent", "sent"
                outbox.save_delivery_state(self.campaign, self.state)
                return

    def _connect_channel(self, channel: Channel) -> SendFunction | None:
        if channel.name not in self._send_functions | self.errors:
            try:
                self._send_functions[channel.name] = self._sessions.enter_context(channel.open_session())
            except ChannelError as error:
                self.errors[channel.name] = str(error)
        return None if channel.name in self.errors else self._send_functions[channel.name]

    def _reserve_message(self, message: OutgoingMessage, address: str) -> DeliveryRecord:
        """Save and return a new record which says that `message` may have been sent to `address`."""
        previous_record = self.state.records.get(message.key) or DeliveryRecord(status="unsure")
        record = self.state.records[message.key] = DeliveryRecord(
            status="unsure",
            attempt_count=previous_record.attempt_count,
            updated_at=self.now,
            token_digest=outbox.compute_digest(message.reply_token),
            address=address,
            failed_addresses=previous_record.failed_addresses,
        )
        outbox.save_delivery_state(self.campaign, self.state)
        return record

    def _has_reached_reply_limit(self, message: OutgoingMessage) -> bool:
        return self.state.reply_counts.get(self._get_reply_counter_key(message), 0) >= MAX_REPLIES_PER_TURN

    def _get_reply_counter_key(self, message: OutgoingMessage) -> str:
        """Return the key under which `message` is counted towards `MAX_REPLIES_PER_TURN`, or an empty string if it is a
        correction or not a reply.
        """
        if message.in_reply_to is None or message.is_correction:
            return ""
        suffix = " unproved" * message.deduplication_key.endswith(" unproved")
        return f"{len(self.campaign.replay.complete_turns) + 1} {message.player}{suffix}"
