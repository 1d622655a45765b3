"""Marker files that record which clone holds a player's unpublished orders.

An unsealed turn's orders are not pushed before the lock, so only the clone that received them has them. That clone
pushes a marker instead, and no other clone locks the turn while a marker is newer than the orders that it has.
"""

import secrets
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Literal

import pyrage
from pydantic import BaseModel, ValidationError

from journal.errors import Trouble
from journal.inbox.ledger import Ledger, Slot, build_slot_key, load_ledger, parse_slot_key, save_ledger
from journal.inbox.slots import compute_file_digest, get_open_orders_path
from journal.inbox.turn_timing import get_modified_time
from journal.seals import armor, envelopes, lifecycle, secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule
from journal.storage.yaml.document import decode_text

MARKER_DIRECTORY_NAME = "held"
PADDING_BLOCK_BYTES = 4096

type Holder = Literal["run", "umpire"]


class Marker(BaseModel):
    player: str
    arrived_at: datetime
    holder: Holder
    """The publisher of the marker: a scheduled run or the umpire."""
    ciphertext: str = ""
    """The orders, encrypted to the key of the runs on GitHub, so that those can take them over."""


def is_marker_file(file: str) -> bool:
    """Return whether `file`, a path relative to the campaign directory, is a marker."""
    return PurePosixPath(file).full_match(f"*/*/{MARKER_DIRECTORY_NAME}/*.json")


def parse_marker(content: str | bytes, file: str) -> Marker:
    try:
        return Marker.model_validate_json(content)
    except ValidationError:
        raise Trouble(f"{file} is damaged. Bring it back from git's history, or delete it.") from None


def load_markers(campaign: Campaign) -> dict[Path, Marker]:
    """Return the markers of the open turn of `campaign` by path, or an empty dict if no turn is open. Raise `Trouble`
    if one is damaged.
    """
    turn = campaign.replay.current
    if not (turn and turn.state == "open" and turn.record.directory):
        return {}
    directory = campaign.directory / turn.record.directory / MARKER_DIRECTORY_NAME
    paths = [directory / name for name in staged_filesystem.list_entry_names(directory) if name.endswith(".json")]
    return {path: parse_marker(staged_filesystem.read_file(path), str(path)) for path in paths}


def find_missing_orders(campaign: Campaign, ledger: Ledger) -> dict[Path, Marker]:
    """Return, by path, the markers in `campaign` of orders that another clone holds and that are newer than the local
    orders recorded in `ledger`. Raise `Trouble` if a marker is invalid.
    """
    missing_markers = {}
    for path, marker in load_markers(campaign).items():
        slot = ledger.slots.get(_get_slot_key(campaign, marker.player), Slot())
        date = _get_orders_date(get_open_orders_path(campaign, marker.player), slot)
        if slot.marker != path.name and not (date and date >= marker.arrived_at):
            missing_markers[path] = marker
    return missing_markers


def format_missing_orders(campaign: Campaign, markers: Mapping[Path, Marker]) -> str:
    """Return a message saying that the open turn of `campaign` cannot be locked in this clone, and which clones hold
    the orders in the non-empty `markers`.
    """
    sentences = [f"Turn {campaign.replay.turns[-1].number} cannot be locked here."]
    runner = "GitHub" if get_schedule(campaign.replay).public_key else "the computer that makes the scheduled runs"
    remedies = {
        "run": (runner, "Run `fasti schedule --go-ahead` and `fasti publish`, and the next run locks the turn there."),
        "umpire": ("another computer of the umpire's", "Lock the turn there, or run `fasti publish --reveal` there."),
    }
    for holder, (location, remedy) in remedies.items():
        if players := list(dict.fromkeys(marker.player for marker in markers.values() if marker.holder == holder)):
            names = campaign.replay.position.names.join_display_names(players)
            sentences += [f"The latest orders from {names} are on {location}.", remedy]
    directory = next(iter(markers)).parent.relative_to(campaign.directory).as_posix()
    return " ".join([*sentences, f"If those orders are lost, enter them again, or delete their files in {directory}."])


def update_markers(campaign: Campaign, withheld_files: Collection[str], holder: Holder) -> None:
    """Write a marker naming `holder` for each of the open turn's order files in `withheld_files`, remove this clone's
    other markers, and save the ledger. Raise `Trouble` if an existing marker is invalid.

    Do nothing unless `campaign` has an open, unsealed turn.
    """
    turn, ledger = campaign.replay.current, load_ledger(campaign)
    if not (turn and turn.state == "open" and turn.record.directory) or turn.record.seal:
        return
    directory, markers = campaign.directory / turn.record.directory / MARKER_DIRECTORY_NAME, load_markers(campaign)
    for player in campaign.replay.position.players:
        document, slot_key = turn.record.orders.get(player), _get_slot_key(campaign, player)
        slot, path = ledger.slots.get(slot_key, Slot()), get_open_orders_path(campaign, player)
        date = _get_orders_date(path, slot) if document and document.file in withheld_files else None
        marker = markers.get(directory / slot.marker)
        if marker and marker.arrived_at == date:
            continue
        if marker:
            staged_filesystem.remove_file(directory / slot.marker)
        slot.marker = f"{player}.{secrets.token_hex(6)}.json" if date else ""
        if date:
            ciphertext = _encrypt_file_for_scheduler(campaign, path) if holder == "umpire" else ""
            marker = Marker(player=player, arrived_at=date.astimezone(UTC), holder=holder, ciphertext=ciphertext)
            staged_filesystem.write_file(directory / slot.marker, marker.model_dump_json() + "\n")
            ledger.slots[slot_key] = slot
    save_ledger(campaign, ledger)


def remove_markers(campaign: Campaign) -> None:
    for path in load_markers(campaign):
        staged_filesystem.remove_file(path)


def archive_obsolete_orders(
    campaign: Campaign,
    uncommitted_paths: Collection[Path],
    incoming_files: Collection[str],
    incoming_markers: Collection[Marker],
) -> list[Path]:
    """Move the order files with a marker or receipt that a merge makes obsolete to the data directory of `campaign`,
    and return their former paths.

    Orders in `uncommitted_paths` are obsolete if `incoming_files` lock their turn, or one of `incoming_markers` is
    newer. The player is notified when receipts are next reconciled.
    """
    turn, ledger, obsolete_paths = campaign.replay.current, load_ledger(campaign), list[Path]()
    if not (turn and turn.state == "open"):
        return []
    is_locked = f"{turn.record.directory}/results.yaml".lower() in map(str.lower, incoming_files)
    for slot_key, slot in ledger.slots.items():
        turn_number, key_suffix, player = parse_slot_key(slot_key)
        path = lifecycle.get_orders_path(campaign, turn, player, "age" if key_suffix else "yaml")
        if turn_number != turn.number or not (slot.marker or slot.receipt) or path not in uncommitted_paths:
            continue
        newer_dates = [marker.arrived_at for marker in incoming_markers if marker.player == player]
        if (date := _get_orders_date(path, slot)) and (is_locked or max(newer_dates, default=date) > date):
            backup_name = f"set-aside/{compute_file_digest(path)[:12]}/{path.name}"
            secret_store.write_secret_file(campaign, backup_name, staged_filesystem.read_file(path))
            staged_filesystem.remove_file(path)
            obsolete_paths.append(path)
    return obsolete_paths


def _get_slot_key(campaign: Campaign, player: str) -> str:
    return build_slot_key(campaign.replay.turns[-1].number, "", player)


def _get_orders_date(path: Path, slot: Slot) -> datetime | None:
    """Return when the orders in `path` arrived, or None if there are none.

    Use the date of `slot` if its digest matches. Otherwise use the file's mtime, or the current time if it is only
    staged.
    """
    if not (digest := compute_file_digest(path)):
        return None
    if slot.date and digest == slot.digest:
        return slot.date
    return get_modified_time(path) if path.exists() else datetime.now(UTC)  # It may only be staged.


def _encrypt_file_for_scheduler(campaign: Campaign, path: Path) -> str:
    public_key = get_schedule(campaign.replay).public_key or ""
    if not envelopes.is_public_key(public_key):
        return ""
    content = staged_filesystem.read_file(path)
    padding = b"\0" * (-len(content) % PADDING_BLOCK_BYTES)
    return armor.encode_armor(pyrage.encrypt(content + padding, [pyrage.x25519.Recipient.from_str(public_key)]))


def decrypt_orders(marker: Marker, private_key: str) -> str | None:
    """Return the text of the orders in `marker`, decrypted with `private_key`, or None if it has none or they cannot be
    decrypted or decoded.
    """
    identity = pyrage.x25519.Identity.from_str(private_key.strip())
    try:
        return decode_text(
            pyrage.decrypt(armor.decode_armor(marker.ciphertext.encode()) or b"", [identity]).rstrip(b"\0")
        )
    except pyrage.DecryptError, UnicodeDecodeError:
        return None
