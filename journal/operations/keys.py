"""Operations on the umpire's secrets: backup, restoration and recovery from loss."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from engine.kernel.problems import raise_if_problems
from journal.errors import BadArgument, Trouble
from journal.hidden import key_store
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.record_keys import import_secrets, open_record
from journal.loader import open_campaign
from journal.operations.report import Report
from journal.seals import lifecycle, reseal, secret_store
from journal.seals.audit import audit_seals
from journal.seals.decryption import compute_receipts, get_seal_target
from journal.seals.lifecycle import AnyTurn
from journal.seals.seal_file import SealForm, parse_seal_file
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import is_inside_directory
from journal.storage.record_files import has_concealed_record, has_published_salts, has_record
from journal.storage.transactions import open_transaction


@dataclass(frozen=True)
class KeysResult(Report):
    """The result of a key operation: the secrets directory in `folder`, and the numbers of the `turns` concerned."""

    folder: Path
    turns: Sequence[int]
    recovery_key: str | None = None
    """The key that decrypts the record of a double-blind campaign, or None if there is no such record or its secrets
    are published.
    """


@dataclass(frozen=True)
class BackupResult(Report):
    """The result of `back_up_keys`: the backup directory in `folder`, and the number of `files` copied."""

    folder: Path
    files: int
    has_recovery_key: bool = False
    """Whether the backup has a double-blind campaign's recovery key, so that later turns need no new one."""


@dataclass(frozen=True)
class RekeyResult(Report):
    """The result of `rekey`: its `outcome`, the number of the `turn`, and the seal `file`."""

    outcome: Literal["new-key", "seed-lost", "already-done"]
    turn: int
    file: str
    seal_again: Sequence[str] = ()
    """The names of the players whose sealed orders were invalidated and must be sealed again."""


def find_keys(campaign_directory: Path) -> KeysResult:
    """Return the secrets directory of `campaign_directory`, the turns that have unpublished secrets, and any
    recovery key.

    Raise `Trouble` if a secret that a turn still needs is missing, and `Refused` if the campaign is invalid.
    """
    campaign = load_campaign_without_seal_audit(campaign_directory)
    for turn, seal in _list_turns_with_secrets(campaign):
        secret_store.require_secrets(campaign, get_seal_target(campaign, turn, seal))
    turn_numbers = [turn.number for turn, _ in _list_turns_with_secrets(campaign)]
    return KeysResult(secret_store.get_directory(campaign), turn_numbers, _find_recovery_key(campaign))


def back_up_keys(campaign_directory: Path, folder: Path) -> BackupResult:
    """Copy the secrets of `campaign_directory`, with any recovery key, to the directory `folder`, and return the number
    of files copied in a report.

    Raise `Trouble` if `folder` is inside the campaign directory, and `Refused` if the campaign is invalid.
    """
    if is_inside_directory(campaign_directory, folder):
        raise Trouble("A back-up inside the campaign's folder could be published. Choose a folder outside it.")
    with _edit_campaign_without_seal_audit(campaign_directory) as campaign:
        files = list(secret_store.iter_secret_files(secret_store.get_directory(campaign)))
        if has_recovery_key := bool(_find_recovery_key(campaign)):
            files.append(secret_store.get_directory(campaign) / key_store.KEYS_FILE_NAME)
        for path in files:
            staged_filesystem.write_file(folder / path.name, staged_filesystem.read_file(path), private=True)
        return BackupResult(folder, len(files), has_recovery_key)


def restore_keys(campaign_directory: Path, folder: Path) -> KeysResult:
    """Restore the secrets of `campaign_directory` from the backup directory `folder`, and return a report that lists
    the restored turns.

    Only secrets that match a seal.yaml are copied, and withheld decisions only if none are stored. A double-blind
    campaign also gets its keys and, in a new clone, turns/. Raise `Refused` if the campaign is invalid, and `Trouble`
    if the backup's recovery key does not decrypt its record.
    """
    if (keys := key_store.load_keys(folder)) and has_concealed_record(campaign_directory):
        import_secrets(campaign_directory, open_record(campaign_directory, keys.record_key))
    with _edit_campaign_without_seal_audit(campaign_directory) as campaign:
        if keys and campaign.replay.is_hidden:
            data_directory = secret_store.get_directory(campaign)
            stored_keys = key_store.load_keys(data_directory)
            merged_keys = (
                key_store.merge_keys(keys, stored_keys) if stored_keys and has_record(campaign_directory) else keys
            )
            key_store.save_keys(campaign_directory, data_directory, merged_keys)
        restored_turns = []
        for turn, seal in _list_turns_with_secrets(campaign):
            address = get_seal_target(campaign, turn, seal)
            if turn_secrets := secret_store.load_secrets(campaign, address, folder):
                secret_store.save_secrets(campaign, address, turn_secrets)
                restored_turns.append(turn.number)
        for path in secret_store.iter_secret_files(folder):
            if path.stem.endswith("-held") and not staged_filesystem.is_file(
                secret_store.get_directory(campaign) / path.name
            ):
                secret_store.write_secret_file(campaign, path.name, staged_filesystem.read_file(path))
        return KeysResult(secret_store.get_directory(campaign), restored_turns)


def publish_seeds(campaign_directory: Path) -> KeysResult:
    """Publish the seeds of the complete turns in `campaign_directory`, and return those turns in a report.

    This is needed if the umpire continued without `fasti next`. Raise `Refused` if the campaign is invalid.
    """
    with _edit_campaign_without_seal_audit(campaign_directory) as campaign:
        turn_numbers = [
            turn.number for turn in campaign.replay.complete_turns if lifecycle.publish_seed(campaign, turn)
        ]
        return KeysResult(secret_store.get_directory(campaign), turn_numbers)


def rekey(campaign_directory: Path, why: str) -> RekeyResult:
    """Replace the open turn's key in `campaign_directory` and move its sealed orders to the secret store or, if the
    turn is locked, record that its seed is lost.

    `why` is the published reason. Return a report with the outcome and the players who must seal again. Raise
    `BadArgument` if `why` is empty, `Trouble` if there is nothing to re-key or the turn was locked with its seals
    unopened, and `Refused` if the campaign is invalid.
    """
    if not (why := why.strip()):
        raise BadArgument("Give a reason.", "why")
    with _edit_campaign_without_seal_audit(campaign_directory) as campaign:
        for turn, seal in _list_turns_with_secrets(campaign):
            if turn.state != "open":
                return _record_lost_seed(campaign, turn, seal, why)
        current_turn = campaign.replay.current
        if (
            not current_turn
            or current_turn.state != "open"
            or not (current_seal := parse_seal_file(current_turn.record))
        ):
            raise Trouble("No turn is waiting on a secret, so there is nothing to re-key.")
        return _replace_key(campaign, current_turn, current_seal, why)


def load_campaign_without_seal_audit(campaign_directory: Path) -> Campaign:
    """Return the campaign in `campaign_directory`, loaded without the seal audit, which a lost secret can cause to
    fail.

    Raise `Refused` if it has blocking problems.
    """
    campaign = open_campaign(campaign_directory, without=[audit_seals])
    raise_if_problems(campaign.replay.blocking_problems)
    return campaign


@contextmanager
def _edit_campaign_without_seal_audit(campaign_directory: Path) -> Iterator[Campaign]:
    with open_transaction(campaign_directory):
        yield load_campaign_without_seal_audit(campaign_directory)


def _find_recovery_key(campaign: Campaign) -> str | None:
    is_needed = campaign.replay.is_hidden and not has_published_salts(campaign.directory)
    return ensure_campaign_keys(campaign).record_key if is_needed else None


def _list_turns_with_secrets(campaign: Campaign) -> list[tuple[AnyTurn, SealForm]]:
    """Return each turn of `campaign` whose private key or seed is unpublished, with its seal. A seed that is recorded
    as lost does not count.
    """
    sealed_turns = [(turn, seal) for turn in campaign.replay.turns if (seal := parse_seal_file(turn.record))]
    return [(turn, seal) for turn, seal in sealed_turns if not seal.private_key or _has_unpublished_seed(seal)]


def _has_unpublished_seed(seal: SealForm) -> bool:
    return bool(seal.commitment and not seal.seed and not seal.seed_lost)


def _record_lost_seed(campaign: Campaign, turn: AnyTurn, seal: SealForm, reason: str) -> RekeyResult:
    if not seal.private_key:
        raise Trouble(f"Turn {turn.number} was locked with its seals unopened. Take its results.yaml away first.")
    if secret_store.load_secrets(campaign, get_seal_target(campaign, turn, seal)):
        raise Trouble(f"Turn {turn.number} is locked and its seed is not lost, so there is nothing to re-key.")
    file = lifecycle.open_seal_file(campaign, turn)
    file.set_value(("seed_lost",), reason)
    file.save_file()
    return RekeyResult("seed-lost", turn.number, file.name)


def _replace_key(campaign: Campaign, turn: AnyTurn, seal: SealForm, reason: str) -> RekeyResult:
    file, old_receipts = lifecycle.open_seal_file(campaign, turn), compute_receipts(campaign, turn)
    is_repeat = seal.rekeyed and seal.rekeyed[-1].why == reason and not old_receipts and not seal.private_key
    if is_repeat and secret_store.load_secrets(campaign, get_seal_target(campaign, turn, seal)):
        affected_names = [turn.before.names.get_display_name(player) for player in seal.rekeyed[-1].receipts]
        return RekeyResult("already-done", turn.number, file.name, affected_names)
    retired_key = {"why": reason, "key": seal.key, "commitment": seal.commitment, "receipts": old_receipts}
    file.append_item(("rekeyed",), {key: value for key, value in retired_key.items() if value})
    if seal.first_lock:
        reseal.rotate_key(campaign, turn, seal, file, reason)
    else:
        for key in ("private_key", "receipts", "seed"):
            file.remove_entry((key,))
        lifecycle.generate_secrets(campaign, turn, file)
    file.save_file()
    for path in (campaign.directory / name for name in turn.record.seals.values()):
        secret_store.write_secret_file(
            campaign, f"set-aside/{seal.key[-12:]}/{path.name}", staged_filesystem.read_file(path)
        )
        staged_filesystem.remove_file(path)
    return RekeyResult(
        "new-key", turn.number, file.name, [turn.before.names.get_display_name(player) for player in old_receipts]
    )
