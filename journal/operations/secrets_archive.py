"""An age-encrypted archive of a campaign's secrets, committed to its repository for runs that start from a fresh clone.

The plaintext is gzipped JSON, so `age --decrypt` and `gunzip` can read it without Fasti.
"""

import gzip
import hashlib
import os
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

import pyrage
from pydantic import BaseModel, ValidationError

from journal.errors import Trouble
from journal.hidden.key_store import KEYS_FILE_NAME
from journal.hidden.padding import encrypt_padded
from journal.hidden.record_keys import KEY_ENVIRONMENT_VARIABLE
from journal.inbox.ledger import LEDGER_FILE_NAME
from journal.inbox.state_files import PRIVATE_DIRECTORY as PRIVATE
from journal.inbox.state_files import load_local_state, save_local_state
from journal.loader import open_campaign
from journal.seals import envelopes, secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule
from journal.storage.git import try_run_git
from journal.storage.layout import find_path, is_in_turns_directory
from journal.storage.yaml.document import decode_text

ARCHIVE_FILE = ".github/fasti-state.age"
UPDATES_FILE = ".github/fasti-news.age"
"""The file of updates from an umpire who lacks the private key. The next run merges it into `ARCHIVE_FILE`."""

ARCHIVE_FORMAT_VERSION = 1
PADDING_BLOCK_BYTES = 4096

_SYNC_STATE_FILE = "strongbox.json"
_SEALING_KEY_GLOB = "data/turn-*-????????????.json"
_EXCLUDED_GLOBS = ("data/replies/*", "*/.*", f"data/{KEYS_FILE_NAME}", f"private/{_SYNC_STATE_FILE}")


class ArchivedOrders(BaseModel):
    """Plaintext orders for an unsealed turn, which are not committed until the turn is locked."""

    text: str
    saved: int
    replaces: str | None
    """The git blob id of the committed file, or None if there is none. A change means that newer orders arrived by
    another channel.
    """


class ArchiveContents(BaseModel):
    format: int = ARCHIVE_FORMAT_VERSION
    files: dict[str, str] = {}
    """File contents by name. `data/NAME` is in the umpire's data directory, and `private/NAME` in the private
    directory.
    """
    passwords: dict[str, str] = {}
    """The mailbox passwords, under the keys `imap` and `smtp`, and any Neocities key, under `neocities`."""
    orders: dict[str, ArchivedOrders] = {}


class _SyncState(BaseModel):
    digests: dict[str, str] = {}
    """The digest of each file when this clone last packed or unpacked it, used to preserve later local edits."""


class SecretsArchive:
    def __init__(self, campaign: Campaign, key: str, passwords: Mapping[str, str] | None = None) -> None:
        if not (public_key := envelopes.derive_public_key(key := key.strip())):
            raise Trouble(f"{KEY_ENVIRONMENT_VARIABLE} is not a key. It is one line that starts with AGE-SECRET-KEY-1.")
        self.campaign, self.public_key, self.passwords = campaign, public_key, dict(passwords or {})
        self._identity, self._stored_contents = pyrage.x25519.Identity.from_str(key), ArchiveContents()

    def extract_files(self) -> None:
        """Write the files and orders of the archive and of its pending updates to their working locations, and delete
        the files that it no longer contains. Passwords are loaded only into `passwords`.

        Local edits to entries that are unchanged since the last sync are preserved. Raise `Trouble` if the key is not
        the campaign's, or the archive is unreadable.
        """
        if self.public_key != get_schedule(self.campaign.replay).public_key:
            remedy = "If that is lost, run `fasti schedule --new-key`."
            raise Trouble(f"{KEY_ENVIRONMENT_VARIABLE} is not this campaign's key. {remedy}")
        contents = self._stored_contents = self._read_contents(ARCHIVE_FILE)
        synced_digests = load_local_state(self.campaign.directory, _SYNC_STATE_FILE, _SyncState).digests
        for name in synced_digests.keys() - contents.files.keys():
            if not (fnmatch(name, _SEALING_KEY_GLOB) or is_in_turns_directory(name)):
                staged_filesystem.remove_file(_resolve_entry_path(self.campaign, name))
        for name, text in contents.files.items():
            if synced_digests.get(name) != _compute_digest(text) or not staged_filesystem.is_file(
                _resolve_entry_path(self.campaign, name)
            ):
                staged_filesystem.write_file(_resolve_entry_path(self.campaign, name), text, private=True)
        for file, archived_orders in contents.orders.items():
            if synced_digests.get(file) != _compute_digest(archived_orders.text):
                self._restore_orders(file, archived_orders)
        self._save_sync_state(contents)
        updates = (
            self._read_contents(UPDATES_FILE)
            if staged_filesystem.is_file(self.campaign.directory / UPDATES_FILE)
            else ArchiveContents()
        )
        for name, text in updates.files.items():
            staged_filesystem.write_file(_resolve_entry_path(self.campaign, name), text, private=True)
        for name, encrypted_path in secret_store.find_encrypted_copies(self.campaign).items():
            with suppress(pyrage.DecryptError):  # It was encrypted to a key that was since replaced.
                secret_store.write_secret_file(
                    self.campaign, name, pyrage.decrypt(staged_filesystem.read_file(encrypted_path), [self._identity])
                )
        self.passwords = contents.passwords | updates.passwords

    def save_archive(self, *, include_orders: bool = True) -> None:
        """Write the archive if it is missing or its contents changed, and delete the pending updates.

        If `include_orders` is false, retain the stored orders instead of collecting the uncommitted ones, as an invalid
        campaign requires. A double-blind campaign's orders are in its record instead.
        """
        include_orders = include_orders and not self.campaign.replay.is_hidden
        orders = dict(self._iter_uncommitted_orders()) if include_orders else self._stored_contents.orders
        contents = ArchiveContents(
            files=dict(_iter_secret_files(self.campaign)), passwords=self.passwords, orders=orders
        )
        if contents != self._stored_contents or not staged_filesystem.is_file(self.campaign.directory / ARCHIVE_FILE):
            staged_filesystem.write_file(
                self.campaign.directory / ARCHIVE_FILE, _encrypt_contents(self.campaign, contents, self.public_key)
            )
            self._save_sync_state(contents)
            self._stored_contents = contents
        clear_updates(self.campaign)

    def reload_contents(self) -> None:
        """Reload the archive from disk, after `save_archive` was rolled back. Raise `Trouble` if it is missing, damaged
        or in a newer format.
        """
        self._stored_contents = self._read_contents(ARCHIVE_FILE)

    def _read_contents(self, name: str) -> ArchiveContents:
        try:
            plaintext = pyrage.decrypt(staged_filesystem.read_file(self.campaign.directory / name), [self._identity])
            contents = ArchiveContents.model_validate_json(gzip.decompress(plaintext))
        except OSError, EOFError, zlib.error, pyrage.DecryptError, ValidationError:
            raise Trouble(f"{name} is missing or damaged. Bring it back from git's history.") from None
        if contents.format > ARCHIVE_FORMAT_VERSION:
            raise Trouble(f"{name} was written by a newer Fasti than this one. Upgrade Fasti.")
        return contents

    def _save_sync_state(self, contents: ArchiveContents) -> None:
        texts = contents.files | {file: archived_orders.text for file, archived_orders in contents.orders.items()}
        digests = {name: _compute_digest(text) for name, text in texts.items()}
        save_local_state(self.campaign.directory, _SYNC_STATE_FILE, _SyncState(digests=digests))

    def _iter_uncommitted_orders(self) -> Iterator[tuple[str, ArchivedOrders]]:
        campaign_directory, turn = self.campaign.directory, open_campaign(self.campaign.directory).replay.current
        for file in (
            (document.file for document in turn.record.orders.values()) if turn and turn.state == "open" else ()
        ):
            text, blob_id = (
                decode_text(staged_filesystem.read_file(campaign_directory / file)),
                _get_committed_blob_id(campaign_directory, file),
            )
            if (stored_orders := self._stored_contents.orders.get(file)) and (
                stored_orders.text,
                stored_orders.replaces,
            ) == (text, blob_id):
                yield file, stored_orders
            elif (
                not blob_id
                or text.split() != (try_run_git(campaign_directory, "cat-file", "blob", blob_id) or "").split()
            ):
                is_saved = staged_filesystem.read_committed_file(
                    campaign_directory / file
                ) == staged_filesystem.read_file(campaign_directory / file)
                modified_at = int((campaign_directory / file).stat().st_mtime if is_saved else time.time())
                yield file, ArchivedOrders(text=text, saved=modified_at, replaces=blob_id)

    def _restore_orders(self, file: str, archived_orders: ArchivedOrders) -> None:
        campaign_directory, turn = self.campaign.directory, self.campaign.replay.current
        if not turn or PurePosixPath(file).parent.parent != PurePosixPath(turn.record.directory):
            return
        if turn.state == "open" and archived_orders.replaces == _get_committed_blob_id(campaign_directory, file):
            staged_filesystem.write_file(campaign_directory / file, archived_orders.text)
            if not staged_filesystem.active_transaction.get():
                os.utime(campaign_directory / file, (archived_orders.saved, archived_orders.saved))


def write_updates(
    campaign: Campaign, public_key: str, passwords: Mapping[str, str], *, include_address_book: bool
) -> None:
    """Write `UPDATES_FILE` of `campaign`, encrypted to `public_key`. It contains the sealing keys, the host and Discord
    settings, `passwords` and, if `include_address_book` is true, the address book.
    """
    patterns = [_SEALING_KEY_GLOB, "data/host.json", "private/discord.yaml"]
    patterns += ["private/mail.yaml"] * include_address_book
    files = {
        name: text for name, text in _iter_secret_files(campaign) if any(fnmatch(name, pattern) for pattern in patterns)
    }
    staged_filesystem.write_file(
        campaign.directory / UPDATES_FILE,
        _encrypt_contents(campaign, ArchiveContents(files=files, passwords=dict(passwords)), public_key),
    )


def clear_updates(campaign: Campaign) -> None:
    for path in (campaign.directory / UPDATES_FILE, *secret_store.find_encrypted_copies(campaign).values()):
        staged_filesystem.remove_file(path)


def is_sealing_key(campaign: Campaign, path: Path) -> bool:
    return path.parent == secret_store.get_directory(campaign).resolve() and fnmatch(
        f"data/{path.name}", _SEALING_KEY_GLOB
    )


def _encrypt_contents(campaign: Campaign, contents: ArchiveContents, public_key: str) -> bytes:
    """Return `contents` encrypted to `public_key`, padded so that the size reveals little about the orders, and in
    large steps if `campaign` is double-blind.
    """
    compressed_bytes = gzip.compress(contents.model_dump_json().encode(), mtime=0)
    if campaign.replay.is_hidden:
        return encrypt_padded(compressed_bytes, public_key)
    padded_bytes = compressed_bytes + bytes(-len(compressed_bytes) % PADDING_BLOCK_BYTES)
    return bytes(pyrage.encrypt(padded_bytes, [pyrage.x25519.Recipient.from_str(public_key)]))


def _iter_secret_files(campaign: Campaign) -> Iterator[tuple[str, str]]:
    private_names = [
        name
        for name in staged_filesystem.list_entry_names(_resolve_entry_path(campaign, "private"))
        if fnmatch(name.lower(), "mail*.*") or fnmatch(name.lower(), "discord*.*") or name == LEDGER_FILE_NAME
    ]
    names = [
        *_walk_file_names(secret_store.get_directory(campaign), "data"),
        *(f"private/{name}" for name in private_names),
    ]
    for name in sorted(names):
        has_allowed_suffix = name.lower().endswith((".json", ".yaml", ".yml", ".age"))
        if has_allowed_suffix and not any(fnmatch(name, pattern) for pattern in _EXCLUDED_GLOBS):
            yield name, decode_text(staged_filesystem.read_file(_resolve_entry_path(campaign, name)))


def _walk_file_names(directory: Path, prefix: str) -> Iterator[str]:
    for entry, (kind, _) in staged_filesystem.list_directory(directory).items():
        yield from (
            _walk_file_names(directory / entry, f"{prefix}/{entry}") if kind == "folder" else [f"{prefix}/{entry}"]
        )


def _resolve_entry_path(campaign: Campaign, name: str) -> Path:
    first_part, *remaining_parts = PurePosixPath(name).parts
    if first_part not in ("data", "private") or ".." in remaining_parts:
        raise Trouble(f"{ARCHIVE_FILE} names a file outside Fasti's own folders, and is not unpacked.")
    private_directory = find_path(campaign.directory, PRIVATE) or campaign.directory / PRIVATE
    return (secret_store.get_directory(campaign) if first_part == "data" else private_directory).joinpath(
        *remaining_parts
    )


def _get_committed_blob_id(campaign_directory: Path, file: str) -> str | None:
    return try_run_git(campaign_directory, "rev-parse", "--verify", "--quiet", f"HEAD:./{file}")


def _compute_digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
