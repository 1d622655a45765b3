"""Synchronization of turns/ with the encrypted record, in both directions."""

import os
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from journal.errors import Trouble
from journal.hidden import working_files
from journal.hidden.address_books import update_address_books
from journal.hidden.archive import FileEntry, Index, Manifest, Record, compute_digest, encrypt_record
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.commitments import extend_openings, load_published_openings, write_commitments, write_salts
from journal.hidden.key_store import load_keys, merge_keys, save_keys
from journal.hidden.record_keys import get_data_directory, import_secrets, open_record
from journal.hidden.record_merge import merge_indices, plan_merge
from journal.seals import secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path
from journal.storage.record_files import (
    ARCHIVE_FILE,
    SALTS_FILE,
    get_volume_file,
    has_concealed_record,
    has_record,
    load_commitments,
)
from journal.storage.transactions import hold_write_lock, open_transaction


def unpack_record(campaign_directory: Path, key: str | None = None, *, keep_local: bool = False) -> list[str]:
    """Merge the concealed record of `campaign_directory` into turns/ if this clone has not yet merged it, or if
    campaign.yaml is missing. Return the paths of the changed files, or an empty list if no merge is needed.

    `key` is passed to `open_record` and `keep_local` to `merge_record`, whose exceptions propagate. The files are
    written immediately, even in a transaction.
    """
    if not has_concealed_record(campaign_directory) or _is_unpacked(campaign_directory):
        return []
    with hold_write_lock(campaign_directory), _suspend_transaction():
        return merge_record(campaign_directory, open_record(campaign_directory, key), keep_local=keep_local)


def merge_record(campaign_directory: Path, record: Record, *, keep_local: bool = False) -> list[str]:
    """Merge `record` into turns/ of `campaign_directory`, store its secrets, make git ignore turns/, and save the new
    merge base. Return the paths of the files written or deleted.

    If campaign.yaml is missing, every missing file is restored. On a conflict, raise `Trouble` before any file is
    changed or, if `keep_local` is true, keep the local file and copy the incoming one to the data directory. Also raise
    `Trouble` if `record` is corrupt.
    """
    base: Index = working_files.load_sync_state(campaign_directory)
    local_digests, incoming = working_files.compute_working_digests(campaign_directory), record.manifest
    plan = plan_merge(base, local_digests, incoming)
    if not _has_campaign_file(campaign_directory):
        plan.taken += [file for file in plan.kept if file not in local_digests]
        plan.kept = [file for file in plan.kept if file in local_digests]
    if not keep_local and (messages := list(plan.iter_error_messages())):
        raise Trouble(" ".join([*messages, "Nothing has been taken in or published."]))
    import_secrets(campaign_directory, record)
    for file in (*plan.conflicts, *plan.late_incoming_orders):
        name = f"set-aside/{incoming.files[file].digest[:12]}/{Path(file).name}"
        data_directory = get_data_directory(campaign_directory)
        secret_store.write_to_directory(campaign_directory, data_directory, name, record.read_file(file))
    contents = {file: record.read_file(file) for file in plan.taken if file in incoming.files}
    paths = {file: working_files.resolve_path(campaign_directory, file) for file in plan.taken}
    working_files.add_ignore_rule(campaign_directory)
    # Deletions come first, since a file may have been renamed only in case. A repeated merge completes the writes.
    for file in paths.keys() - contents.keys():
        staged_filesystem.remove_file(paths[file])
        _remove_empty_directories(paths[file].parent)
    for file, content in contents.items():
        staged_filesystem.write_file(paths[file], content)
        os.utime(paths[file], (incoming.files[file].modified,) * 2)
    working_files.save_sync_state(campaign_directory, merge_indices(base, incoming, plan), record.archive_digest)
    return plan.taken


def pack_record(campaign: Campaign) -> Sequence[staged_filesystem.FileChange]:
    """Write turns/, the keys, the address books and the commitments of the valid `campaign` to its record if they
    differ from it, make git ignore turns/, and remove any published salts. Return the changes. Do not call this inside
    a transaction.

    Raise `Trouble` if the record cannot be decrypted, or if turns/ exceeds a size limit, has an unsupported symlink or
    changes meanwhile.
    """
    directory = campaign.directory
    with open_transaction(directory) as staged_changes:
        previous = open_record(directory) if has_record(directory) else None
        manifest = _build_manifest(campaign, previous)
        if previous and not all((directory / get_volume_file(i)).is_file() for i in range(previous.volume_count)):
            previous = None
        if not previous or _get_versioned_fields(manifest) != _get_versioned_fields(previous.manifest):
            files = encrypt_record(manifest, lambda file: _read_unchanged_file(directory, file, manifest), previous)
            for file, content in files.items():
                if content is None:
                    staged_filesystem.remove_file(directory / file)
                else:
                    staged_filesystem.write_file(directory / file, content)
        else:
            manifest = previous.manifest
        working_files.save_sync_state(
            directory, manifest, compute_digest(staged_filesystem.read_file(directory / ARCHIVE_FILE))
        )
        write_commitments(directory, campaign.replay.campaign.id, manifest.openings)
        staged_filesystem.remove_file(directory / SALTS_FILE)
        working_files.add_ignore_rule(directory)
        return staged_changes.changes


def reveal_record(campaign: Campaign) -> Sequence[staged_filesystem.FileChange]:
    """Write the commitments and salts of the finished `campaign`, with a new commitment for each turn that was amended,
    delete the merge base, and let git track turns/. Return the file changes.

    The record must be packed. Once the salts are published, no key is needed and the ciphertext is unchanged. Raise
    `Trouble` if the salts file is invalid or the record cannot be decrypted.
    """
    directory = campaign.directory
    with open_transaction(directory) as staged_changes:
        openings = load_published_openings(directory) or open_record(directory).manifest.openings
        unshared_openings = working_files.load_sync_state(directory).openings
        openings = extend_openings([*openings, *unshared_openings], campaign.replay, is_final=True)
        write_commitments(directory, campaign.replay.campaign.id, openings)
        write_salts(directory, openings)
        working_files.remove_ignore_rule(directory)
        return staged_changes.changes


def adopt_published_salts(campaign_directory: Path) -> None:
    """Let git track turns/ of `campaign_directory`, whose salts another clone has published, and delete the merge base.
    Append any openings that only this clone has to the salts and commitments files.

    Raise `Trouble` if either file is invalid.
    """
    with open_transaction(campaign_directory):
        published_openings = load_published_openings(campaign_directory)
        openings = list(
            dict.fromkeys([*published_openings, *working_files.load_sync_state(campaign_directory).openings])
        )
        if openings != published_openings:
            write_commitments(campaign_directory, load_commitments(campaign_directory).campaign, openings)
            write_salts(campaign_directory, openings)
        working_files.remove_ignore_rule(campaign_directory)


def list_unsynchronized_files(campaign: Campaign) -> list[str]:
    """Return the files under turns/ of `campaign` that changed since its record was last packed or merged, and
    `ARCHIVE_FILE` if the keys of the personal links did.

    Raise `Trouble` if the record cannot be decrypted, or turns/ exceeds the size limit or has an unsupported symlink.
    """
    directory, keys = campaign.directory, load_keys(secret_store.get_directory(campaign))
    has_new_links = keys and has_record(directory) and keys.link_keys != open_record(directory).manifest.keys.link_keys
    entries = working_files.load_sync_state(directory).files
    packed_digests = {file: entry.digest for file, entry in entries.items()}
    changes = working_files.compute_working_digests(directory).items() ^ packed_digests.items()
    return sorted({file for file, _ in changes}) + ([ARCHIVE_FILE] if has_new_links else [])


def _build_manifest(campaign: Campaign, previous: Record | None) -> Manifest:
    """Return the manifest of the files, keys, openings and turn secrets of `campaign`, as a new version that includes
    `previous`, if any. Store the missing and merged keys in the data directory.
    """
    directory, data_directory = campaign.directory, secret_store.get_directory(campaign)
    state, old = working_files.load_sync_state(directory), previous.manifest if previous else Index()
    keys, version = ensure_campaign_keys(campaign), secrets.token_hex(5)
    if previous:
        save_keys(directory, data_directory, keys := merge_keys(keys, previous.manifest.keys))
    files, paths = {}, working_files.scan_working_files(directory)
    for file, digest in working_files.compute_working_digests(directory).items():
        entries = (index.files.get(file) for index in (state, old))
        unchanged_entry = next((entry for entry in entries if entry and entry.digest == digest), None)
        status = paths[file].stat()
        new_entry = FileEntry(
            digest=digest, version=version, modified=max(int(status.st_mtime), 0), size=status.st_size
        )
        files[file] = (unchanged_entry or new_entry).model_copy(update={"offset": None})
    turn_secrets = {
        path.name: staged_filesystem.read_file(path).decode()
        for path in secret_store.iter_secret_files(data_directory)
        if secret_store.is_turn_secrets_name(path.name)
    }
    return Manifest(
        versions=list(dict.fromkeys([*old.versions, *state.versions, version])),
        files=files,
        openings=extend_openings(
            [*old.openings, *load_published_openings(directory), *state.openings], campaign.replay
        ),
        keys=keys,
        turn_secrets=(previous.manifest.turn_secrets if previous else {}) | turn_secrets,
        address_books=update_address_books(directory, previous.manifest.address_books if previous else {}),
    )


def _get_versioned_fields(manifest: Manifest) -> object:
    """Return the parts of `manifest` whose change requires a new version of the record."""
    digests = {file: entry.digest for file, entry in manifest.files.items()}
    return digests, manifest.openings, manifest.keys, manifest.turn_secrets, manifest.address_books


def _read_unchanged_file(campaign_directory: Path, file: str, manifest: Manifest) -> bytes:
    content = working_files.resolve_path(campaign_directory, file).read_bytes()
    if compute_digest(content) != manifest.files[file].digest:
        raise Trouble(f"{file} was changed while Fasti was working. Nothing has been written: try again.")
    return content


def _is_unpacked(campaign_directory: Path) -> bool:
    if not _has_campaign_file(campaign_directory) or not staged_filesystem.is_file(campaign_directory / ARCHIVE_FILE):
        return False
    archive_digest = compute_digest(staged_filesystem.read_file(campaign_directory / ARCHIVE_FILE))
    return archive_digest == working_files.load_sync_state(campaign_directory).archive_digest


def _has_campaign_file(campaign_directory: Path) -> bool:
    return find_path(campaign_directory, f"{TURNS_DIRECTORY_NAME}/campaign.yaml") is not None


def _remove_empty_directories(directory: Path) -> None:
    with suppress(OSError):  # It stops at turns/, which has the .gitignore.
        for ancestor in (directory, *directory.parents):
            ancestor.rmdir()


@contextmanager
def _suspend_transaction() -> Iterator[None]:
    with staged_filesystem.active_transaction.set(None):
        yield
    staged_filesystem.clear_read_cache()
