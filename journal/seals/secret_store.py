"""Storage of the umpire's secrets in the user data directory, outside the campaign directory."""

import hashlib
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import platformdirs
import pyrage
from pydantic import BaseModel, ValidationError

from journal.errors import Trouble
from journal.seals import dice, envelopes
from journal.seals.decryption import get_seal_target
from journal.seals.envelopes import SealTarget
from journal.seals.seal_file import Hex, PrivateKey, parse_seal_file
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import is_inside_directory
from journal.storage.staged_filesystem import write_file


class TurnSecrets(BaseModel):
    private_key: PrivateKey
    seed: Hex | None


def get_directory(campaign: Campaign) -> Path:
    """Return the data directory of `campaign`, named by its id so that all clones share it, or else by its path."""
    return resolve_directory(campaign.directory, campaign.replay.campaign.id)


def resolve_directory(campaign_directory: Path, campaign_id: str | None) -> Path:
    """Return the data directory for `campaign_id` or, if that is None, for the path of `campaign_directory`."""
    campaign_key = campaign_id or str(campaign_directory.resolve())
    readable_prefix = re.sub(r"[^a-z0-9]+", "-", campaign_key.lower())[-24:].strip("-")
    digest = hashlib.sha256(campaign_key.encode(errors="replace")).hexdigest()[:8]
    return platformdirs.user_data_path("fasti", appauthor=False) / f"{readable_prefix}-{digest}"


def write_secret_file(campaign: Campaign, file_name: str, content: str | bytes) -> None:
    """Write `content` to the private file `file_name` in the data directory of `campaign`.

    Raise `Trouble` if that is inside the campaign directory.
    """
    write_to_directory(campaign.directory, get_directory(campaign), file_name, content)


def write_to_directory(campaign_directory: Path, secrets_directory: Path, file_name: str, content: str | bytes) -> None:
    """Write `content` to the private file `file_name` in `secrets_directory`.

    Raise `Trouble` if that is inside `campaign_directory`.
    """
    path = secrets_directory / file_name
    if is_inside_directory(campaign_directory, path):
        raise Trouble(
            f"Secrets would be kept in {secrets_directory}, which is inside the campaign's folder, and so could be "
            "published. Give the campaign a folder of its own."
        )
    write_file(path, content, private=True)


def save_secrets(campaign: Campaign, target: SealTarget, secrets: TurnSecrets) -> None:
    """Store `secrets` for `target` in the data directory of `campaign`. Raise `Trouble` if that is inside the campaign
    directory.

    If `campaign` runs on GitHub, also write a copy to .github, encrypted for those runs, unless it is double-blind, in
    which case the record contains them.
    """
    write_secret_file(campaign, _get_file_name(target), text := secrets.model_dump_json(indent=2))
    schedule = None if campaign.replay.is_hidden else campaign.replay.campaign.schedule
    if schedule and envelopes.is_public_key(key := schedule.public_key or ""):
        encrypted_copy = pyrage.encrypt(text.encode(), [pyrage.x25519.Recipient.from_str(key)])
        write_file(campaign.directory / ".github" / f"fasti-{_get_file_name(target)}.age", encrypted_copy)


def find_encrypted_copies(campaign: Campaign) -> dict[str, Path]:
    """Return the paths of the encrypted copies of the secrets of `campaign`, by their file names in the data
    directory.
    """
    matches = (
        re.fullmatch(r"fasti-(turn-\d+-\w+\.json)\.age", name)
        for name in staged_filesystem.list_entry_names(campaign.directory / ".github")
    )
    return {match[1]: campaign.directory / ".github" / match[0] for match in matches if match}


def load_secrets(campaign: Campaign, target: SealTarget, backup_directory: Path | None = None) -> TurnSecrets | None:
    """Return the secrets for `target`, or None if they are missing, malformed or do not match its key and commitment.

    They are read from `backup_directory`, or by default from the data directory of `campaign`.
    """
    try:
        stored_secrets = TurnSecrets.model_validate_json(
            staged_filesystem.read_file((backup_directory or get_directory(campaign)) / _get_file_name(target))
        )
    except FileNotFoundError, ValidationError:
        return None
    commitment = (
        dice.compute_commitment(target.campaign, target.turn, stored_secrets.seed)
        if stored_secrets.seed
        else target.commitment
    )
    return (
        stored_secrets
        if (envelopes.derive_public_key(stored_secrets.private_key), commitment) == (target.key, target.commitment)
        else None
    )


def require_secrets(campaign: Campaign, target: SealTarget) -> TurnSecrets:
    """Return the secrets of `campaign` for `target`. Raise `Trouble` if they are missing or do not match."""
    if stored_secrets := load_secrets(campaign, target):
        return stored_secrets
    if (schedule := campaign.replay.campaign.schedule) and schedule.public_key:
        raise Trouble(
            f"The secrets of turn {target.turn} are not here. This campaign runs on GitHub: publish what you have "
            "entered, and the next run goes on from it. If a run lacks them too, they are lost: run "
            '`fasti rekey --why "REASON"`, and publish.'
        )
    raise Trouble(
        f"The secrets that match turn {target.turn}'s seal.yaml are not in {get_directory(campaign)}. They are on the "
        "computer that opened the turn. Bring them from a back-up with `fasti keys --restore FOLDER`, or, if they "
        'are lost, run `fasti rekey --why "REASON"`.'
    )


def iter_secret_files(directory: Path) -> Iterator[Path]:
    """Return an iterator over the files in `directory` that belong in a backup."""
    return (
        directory / name
        for name in staged_filesystem.list_entry_names(directory)
        if fnmatch(name, "turn-*.json") and staged_filesystem.is_file(directory / name)
    )


def is_turn_secrets_name(file_name: str) -> bool:
    """Return whether `file_name` is the name under which `save_secrets` stores a turn's key and seed."""
    return re.fullmatch(r"turn-[0-9]+-[a-z0-9]{12}\.json", file_name) is not None


def list_unpublished_secrets(campaign: Campaign) -> list[bytes]:
    """Return the private keys and seeds that no turn of `campaign` has published yet."""
    secrets: list[str | None] = []
    for turn in campaign.replay.turns:
        seal = parse_seal_file(turn.record)
        if seal and (stored_secrets := load_secrets(campaign, get_seal_target(campaign, turn, seal))):
            secrets += [
                None if seal.private_key else stored_secrets.private_key,
                None if seal.seed else stored_secrets.seed,
            ]
    return [secret.encode() for secret in secrets if secret]


def _get_file_name(target: SealTarget) -> str:
    """Return the file name for `target`. It includes part of the public key, so that no secret is overwritten."""
    return f"turn-{target.turn:03}-{target.key[-12:]}.json"
