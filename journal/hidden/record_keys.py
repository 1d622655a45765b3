"""Decryption of a campaign's record with the keys that this computer has, and storage of the keys that it contains."""

import os
from collections.abc import Iterator
from pathlib import Path

from journal.errors import Trouble
from journal.hidden.archive import FileReader, Record, WrongKeyError, decrypt_record
from journal.hidden.key_store import CampaignKeys, list_record_keys, load_keys, merge_keys, save_keys
from journal.seals import envelopes, secret_store
from journal.storage import staged_filesystem
from journal.storage.layout import read_record
from journal.storage.record_files import has_record, load_commitments

KEY_ENVIRONMENT_VARIABLE = "FASTI_KEY"

_MISSING_KEY_MESSAGE = (
    "This campaign is hidden until it ends, and its turns open only with the umpire's recovery key. If you have that, "
    f"run `fasti restore`, or put it in {KEY_ENVIRONMENT_VARIABLE}. On GitHub it is the repository secret of that name."
)


class MissingKeyError(Trouble):
    """This computer has no key for the record of a double-blind campaign."""


def open_record(campaign_directory: Path, key: str | None = None, read_file: FileReader | None = None) -> Record:
    """Return the decrypted record in `campaign_directory`, or the one that `read_file` supplies.

    It is decrypted with `key`, which defaults to FASTI_KEY, or with a key in the data directory. If no key decrypts it,
    raise `WrongKeyError` if `key` or FASTI_KEY is set, and otherwise `MissingKeyError`. Raise `Trouble` if the record
    is missing or corrupt.
    """
    given_key = (key or os.environ.get(KEY_ENVIRONMENT_VARIABLE, "")).strip()
    keys = [given_key] if envelopes.derive_public_key(given_key) else []
    keys += [key for stored_keys in _iter_stored_keys(campaign_directory) for key in list_record_keys(stored_keys)]
    if not keys and not given_key:
        raise MissingKeyError(_MISSING_KEY_MESSAGE)
    try:
        return decrypt_record(read_file or (lambda file: staged_filesystem.read_file(campaign_directory / file)), keys)
    except WrongKeyError:
        if not given_key:
            raise MissingKeyError(_MISSING_KEY_MESSAGE) from None
        raise WrongKeyError(
            f"{'That' if key else KEY_ENVIRONMENT_VARIABLE} is not this campaign's recovery key, which is one line "
            "that starts with AGE-SECRET-KEY-1. `fasti keys` shows it on the umpire's computer."
        ) from None


def import_secrets(campaign_directory: Path, record: Record) -> CampaignKeys:
    """Merge the keys and the sealed turns' secrets of `record` into the data directory for `campaign_directory`, and
    return the merged keys. Existing secret files are not overwritten.

    Raise `Trouble` if the keys file is invalid, or the data directory is inside the campaign.
    """
    data_directory = get_data_directory(campaign_directory)
    keys = merge_keys(load_keys(data_directory), record.manifest.keys)
    save_keys(campaign_directory, data_directory, keys)
    for name, text in record.manifest.turn_secrets.items():
        if not staged_filesystem.is_file(data_directory / name):
            secret_store.write_to_directory(campaign_directory, data_directory, name, text)
    return keys


def get_data_directory(campaign_directory: Path) -> Path:
    """Return the data directory for the campaign id in the commitments file of `campaign_directory` or, if there is no
    id, for its path.
    """
    campaign_id = load_commitments(campaign_directory).campaign if has_record(campaign_directory) else None
    return secret_store.resolve_directory(campaign_directory, campaign_id)


def _iter_stored_keys(campaign_directory: Path) -> Iterator[CampaignKeys]:
    """Yield the keys stored for the id in the record of `campaign_directory`, for the id in its campaign.yaml, and for
    its path. These differ if the id was added or changed after the record was written.
    """
    data = read_record(campaign_directory, last_turn=0).campaign.data
    campaign_id = data.get("id") if isinstance(data, dict) else None
    directories = [
        get_data_directory(campaign_directory),
        secret_store.resolve_directory(campaign_directory, campaign_id if isinstance(campaign_id, str) else None),
        secret_store.resolve_directory(campaign_directory, None),
    ]
    return filter(None, map(load_keys, dict.fromkeys(directories)))
