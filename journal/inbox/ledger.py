"""The record of which submissions a clone has processed, and which of them fills each slot. It contains no orders."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from journal.inbox import migration
from journal.inbox.reports import Outcome
from journal.inbox.state_files import get_private_directory, load_local_state, save_local_state
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign

LEDGER_FILE_NAME = "inbox.json"

type ProcessingStatus = Literal["settled", "faulty", "old"]


class LedgerEntry(BaseModel):
    turn: int
    stage: str
    """The inputs that were pending from the sender when the submission was processed."""
    verdict: ProcessingStatus
    player: str | None = None
    channel: str = "mail"
    date: datetime | None = None
    outcome: Outcome | Literal["dismissed"] | None = None
    """The result of processing the submission, or None for an entry from release 1.1, which also lacks `player` and
    `date`.
    """
    slot_keys: list[str] = []


class Receipt(BaseModel):
    """The last message that told a player what fills a slot."""

    message_key: str = ""
    digest: str = ""
    """The digest of the orders file that the message describes."""
    is_correction: bool = False
    """Whether the message replaces an earlier receipt, which the player still holds if this one is not delivered."""


class Slot(BaseModel):
    identity: str = ""
    channel: str = ""
    date: datetime | None = None
    """The arrival time of the submission that fills the slot, or None if that is unknown."""
    digest: str = ""
    """The digest of the orders file as it was written, to detect a change that bypassed the pipeline."""
    previous_digests: list[str] = []
    """The earlier digests of the slot's file, to detect that git has reverted it."""
    receipt: Receipt | None = None
    """The player's latest receipt, or None if they have none or the turn has been locked with the orders that it
    describes.
    """
    marker: str = ""
    """The file name of the published marker which says that this clone has these orders. See `held_orders`."""


class Ledger(BaseModel):
    entries: dict[str, LedgerEntry] = {}
    """The processed submissions, by identity."""
    slots: dict[str, Slot] = {}
    """The slots, by the key that `build_slot_key` returns."""


def build_slot_key(turn_number: int, public_key: str, slot_name: str) -> str:
    """Return the key of `slot_name` in turn `turn_number`. It includes part of the turn's `public_key`, since a new key
    invalidates every seal.
    """
    return f"{turn_number}/{public_key[-8:]}/{slot_name}"


def parse_slot_key(slot_key: str) -> tuple[int, str, str]:
    turn_number, key_suffix, slot_name = slot_key.split("/", 2)
    return int(turn_number), key_suffix, slot_name


def load_ledger(campaign: Campaign) -> Ledger:
    if staged_filesystem.is_file(get_private_directory(campaign.directory) / LEDGER_FILE_NAME):
        return load_local_state(campaign.directory, LEDGER_FILE_NAME, Ledger)
    return Ledger.model_validate(migration.load_ledger_data(campaign))


def save_ledger(campaign: Campaign, ledger: Ledger) -> None:
    if ledger != load_ledger(campaign):
        save_local_state(campaign.directory, LEDGER_FILE_NAME, ledger)
