"""The queue of outgoing messages and the state of each, both in the umpire's data directory."""

import hashlib
import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, model_validator

from journal.inbox import migration
from journal.inbox.channel import UMPIRE_KEY, OutgoingMessage
from journal.inbox.state_files import load_shared_state, save_shared_state
from journal.inbox.submission import Submission
from journal.seals import secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign

DRAFT_LIFETIME = timedelta(days=2)
"""The age at which a draft that was never submitted for sending expires, since it is assumed to be stale or to have
been sent manually.
"""

_STATE_FILE_NAME = "outbox.json"
_QUEUE_DIRECTORY = "outbox"


class DeliveryRecord(BaseModel):
    status: Literal["sent", "unsure", "deferred", "undeliverable", "suppressed"]
    """The delivery status. `unsure` holds from just before sending until the channel answers. `deferred` is retried.
    `undeliverable` was refused permanently or bounced, and is retried only at another address. `suppressed` prevented a
    message loop.
    """
    attempt_count: int = 0
    updated_at: datetime | None = None
    token_digest: str = ""
    address: str = ""
    """The address of the last attempt."""
    failed_addresses: list[str] = []
    reason: str = ""
    is_reported: bool = False
    """Whether the umpire has been told that the message is undeliverable."""


class DeliveryState(BaseModel):
    records: dict[str, DeliveryRecord] = {}
    """The record of each message that has been attempted, by message key."""
    token_digests: dict[str, list[str]] = {}
    """A digest of the reply token of each attempted message, by player."""
    reply_counts: dict[str, int] = {}
    """The number of replies sent, by turn and player."""

    def get_status(self, key: str) -> str | None:
        return record.status if (record := self.records.get(key)) else None

    def may_have_sent(self, key: str) -> bool:
        return self.get_status(key) in ("sent", "unsure")

    def record_reply_token(self, message: OutgoingMessage) -> None:
        digests = self.token_digests.setdefault(message.player or UMPIRE_KEY, [])
        digests += {compute_digest(message.reply_token)} - set(digests)


class _QueueEntry(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    message: OutgoingMessage | None = None
    written: datetime = datetime.min.replace(tzinfo=UTC)
    draft: bool = True

    @model_validator(mode="before")
    @classmethod
    def _migrate_entry(cls, data: Any) -> Any:
        return migration.convert_queue_entry(data)

    @property
    def is_expired(self) -> bool:
        return self.draft and datetime.now(UTC) - self.written > DRAFT_LIFETIME


def load_delivery_state(campaign: Campaign) -> DeliveryState:
    if staged_filesystem.is_file(secret_store.get_directory(campaign) / _STATE_FILE_NAME):
        return load_shared_state(campaign, _STATE_FILE_NAME, DeliveryState)
    return DeliveryState.model_validate(migration.load_delivery_data(campaign))


def save_delivery_state(campaign: Campaign, state: DeliveryState) -> None:
    save_shared_state(campaign, _STATE_FILE_NAME, state)


def has_valid_reply_token(campaign: Campaign, submission: Submission, player: str | None) -> bool:
    """Return whether `submission` has a reply token that the delivery state of `campaign` records as sent to `player`,
    which is None for the umpire.
    """
    digests = load_delivery_state(campaign).token_digests.get(player or UMPIRE_KEY, ())
    return not set(digests).isdisjoint(map(compute_digest, submission.reply_tokens))


def record_bounce(campaign: Campaign, bounce: Submission) -> list[DeliveryRecord]:
    """Mark as undeliverable each message that `bounce` reports, save the delivery state of `campaign`, and return the
    records that changed.
    """
    digests, state = set(map(compute_digest, bounce.bounced_tokens)), load_delivery_state(campaign)
    bounced_records = [
        record
        for record in state.records.values()
        if record.token_digest in digests and record.status != "undeliverable"
    ]
    for record in bounced_records:
        record.status, record.reason = "undeliverable", "The message came back undelivered."
        record.failed_addresses.append(record.address)
    if bounced_records:
        save_delivery_state(campaign, state)
    return bounced_records


def deprioritize_addresses(campaign: Campaign, key: str, addresses: list[str]) -> None:
    """Record in the delivery state of `campaign` that the message `key` must try its recipient's other addresses before
    `addresses`. Do nothing if it already has a record.
    """
    if addresses and key not in (state := load_delivery_state(campaign)).records:
        state.records[key] = DeliveryRecord(status="deferred", failed_addresses=addresses)
        save_delivery_state(campaign, state)


def enqueue_message(campaign: Campaign, message: OutgoingMessage, *, is_draft: bool = False) -> bool:
    """Write `message` to the outbox of `campaign` unless its status is sent, unsure or suppressed, and return whether
    it was queued.

    If `is_draft`, it can expire, unless it was already queued as a non-draft.
    """
    if load_delivery_state(campaign).get_status(message.key) in ("sent", "unsure", "suppressed"):
        return False
    file_name = _get_queue_entry_path(message.key)
    is_draft = is_draft and load_shared_state(campaign, file_name, _QueueEntry).draft
    save_shared_state(campaign, file_name, _QueueEntry(message=message, written=datetime.now(UTC), draft=is_draft))
    return True


def list_queued_messages(campaign: Campaign) -> list[OutgoingMessage]:
    """Return the unexpired messages in the outbox of `campaign`, oldest first."""
    return [entry.message for entry in _load_entries(campaign) if entry.message and not entry.is_expired]


def confirm_drafts(campaign: Campaign, messages: Iterable[OutgoingMessage]) -> None:
    """Mark `messages` in the outbox of `campaign` as non-drafts so that they never expire, and delete the other expired
    drafts.
    """
    confirmed_keys = {message.key for message in messages}
    for entry in _load_entries(campaign):
        if entry.message and entry.draft and entry.message.key in confirmed_keys:
            save_shared_state(
                campaign, _get_queue_entry_path(entry.message.key), entry.model_copy(update={"draft": False})
            )
        elif entry.message and entry.is_expired:
            remove_message(campaign, entry.message.key)


def remove_message(campaign: Campaign, key: str) -> None:
    staged_filesystem.remove_file(secret_store.get_directory(campaign) / _get_queue_entry_path(key))


def cancel_messages(campaign: Campaign, deduplication_key_prefix: str) -> None:
    """Remove from the outbox of `campaign` the unexpired messages whose deduplication key starts with
    `deduplication_key_prefix`.
    """
    for message in list_queued_messages(campaign):
        if message.deduplication_key.startswith(deduplication_key_prefix):
            remove_message(campaign, message.key)


def compute_digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:16]


def _load_entries(campaign: Campaign) -> list[_QueueEntry]:
    names = staged_filesystem.list_entry_names(secret_store.get_directory(campaign) / _QUEUE_DIRECTORY)
    entries = (
        load_shared_state(campaign, f"{_QUEUE_DIRECTORY}/{name}", _QueueEntry)
        for name in names
        if re.fullmatch(r"\w+\.json", name)
    )
    return sorted(entries, key=lambda entry: entry.written)


def _get_queue_entry_path(key: str) -> str:
    return f"{_QUEUE_DIRECTORY}/{compute_digest(key)}.json"
