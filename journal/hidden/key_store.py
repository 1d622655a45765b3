"""The model of a double-blind campaign's keys, and their file in the data directory."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from journal.errors import Trouble
from journal.seals import secret_store
from journal.storage import staged_filesystem

KEYS_FILE_NAME = "hidden-keys.json"


class CampaignKeys(BaseModel):
    """The age identities of a double-blind campaign."""

    record_key: str = Field(repr=False)
    """The identity that decrypts the record."""
    link_keys: dict[str, str] = Field(default={}, repr=False)
    """The identity in each player's personal link, by player id."""
    former_record_keys: list[str] = Field(default=[], repr=False)
    """The replaced record keys, which decrypt older versions of the record."""
    revoked_links: list[str] = []
    """The fingerprints of the replaced link keys, so that a merge never restores one."""


def merge_keys(local: CampaignKeys | None, incoming: CampaignKeys) -> CampaignKeys:
    """Return the union of the keys in `local` and `incoming`, or `incoming` if `local` is None.

    Revoked link keys are omitted. Where the two differ, `incoming` takes precedence, unless `local` has replaced its
    record key. The other record keys become former keys.
    """
    if local is None:
        return incoming
    revoked_links = sorted({*local.revoked_links, *incoming.revoked_links})
    link_keys = {
        player: key
        for player, key in (*local.link_keys.items(), *incoming.link_keys.items())
        if compute_fingerprint(key) not in revoked_links
    }
    is_replaced = incoming.record_key in local.former_record_keys
    record_key = local.record_key if is_replaced else incoming.record_key
    return CampaignKeys(
        record_key=record_key,
        link_keys=link_keys,
        former_record_keys=sorted({*list_record_keys(local), *list_record_keys(incoming)} - {record_key}),
        revoked_links=revoked_links,
    )


def list_record_keys(keys: CampaignKeys) -> list[str]:
    return [keys.record_key, *keys.former_record_keys]


def compute_fingerprint(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:16]


def load_keys(directory: Path) -> CampaignKeys | None:
    """Return the keys stored in `directory`, or None if it has none. Raise `Trouble` if their file is invalid."""
    if not staged_filesystem.is_file(path := directory / KEYS_FILE_NAME):
        return None
    try:
        return CampaignKeys.model_validate_json(staged_filesystem.read_file(path))
    except ValidationError:
        raise Trouble(f"{path} is damaged. Move it away, and run `fasti restore` with the recovery key.") from None


def save_keys(campaign_directory: Path, data_directory: Path, keys: CampaignKeys) -> None:
    """Write `keys` to `data_directory`, unless it already stores equal keys. Raise `Trouble` if its keys file is
    invalid, or it is inside `campaign_directory`.
    """
    if keys != load_keys(data_directory):
        secret_store.write_to_directory(
            campaign_directory, data_directory, KEYS_FILE_NAME, keys.model_dump_json(indent=2)
        )
