"""Reopening of a locked sealed turn, with a new key and unchanged dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from journal.seals import envelopes, lifecycle, secret_store
from journal.seals.decryption import FIRST_SEALS_DIRECTORY, get_seal_target
from journal.seals.envelopes import SealTarget
from journal.seals.lifecycle import AnyTurn
from journal.seals.seal_file import SealForm, parse_seal_file
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.yaml.document import decode_text
from journal.storage.yaml.editor import YamlEditor


@dataclass(frozen=True)
class ResealResult:
    """The result of giving a reopened turn a new key, which is in `file`."""

    file: str
    exposed: Sequence[str]
    """The players whose orders the lock revealed. Those orders are resealed with the new key, and apply unless resent.
    """
    seed_is_public: bool


def is_key_published(turn: AnyTurn) -> bool:
    """Return whether the private key of `turn` is published, after which no more orders can be sealed to it."""
    return bool((seal := parse_seal_file(turn.record)) and seal.private_key)


def reseal_turn(campaign: Campaign, turn: AnyTurn) -> ResealResult | None:
    """Generate a new key for `turn` of `campaign`, replace its plaintext orders with new seals, and return the result.

    Return None if it is unsealed or its private key is not published. Seals without plaintext orders are deleted. The
    seals of the first lock are copied to a separate directory, because the dice are derived from them.
    """
    if not (seal := parse_seal_file(turn.record)) or not seal.private_key:
        return None
    file, campaign_directory = lifecycle.open_seal_file(campaign, turn), campaign.directory
    if not seal.first_lock:
        file.set_value(("first_lock",), {"private_key": seal.private_key, "receipts": seal.receipts})
        for player, seal_path in turn.record.seals.items():
            staged_filesystem.write_file(
                campaign_directory / turn.record.directory / FIRST_SEALS_DIRECTORY / f"{player}.age",
                staged_filesystem.read_file(campaign_directory / seal_path),
            )
    target = rotate_key(campaign, turn, seal, file, "The seed was lost before the turn was reopened.")
    file.save_file()
    for player, seal_path in turn.record.seals.items():
        if player not in turn.record.orders:
            staged_filesystem.remove_file(campaign_directory / seal_path)
    for player, order_sheet in turn.record.orders.items():
        text = decode_text(staged_filesystem.read_file(campaign_directory / order_sheet.file))
        lifecycle.save_seal(campaign, turn, player, envelopes.encrypt_orders(target, player, text, is_by_player=False))
        staged_filesystem.remove_file(campaign_directory / order_sheet.file)
    return ResealResult(file.name, sorted(turn.record.orders), bool(seal.seed))


def rotate_key(
    campaign: Campaign, turn: AnyTurn, seal: SealForm, file: YamlEditor, seed_lost_reason: str
) -> SealTarget:
    """Generate and store a new key for `turn` with the same commitment as `seal`, and return the new target.

    Set the public key in `file`, which the caller must save, and remove the old private key and receipts.
    `seed_lost_reason` is recorded if the seed cannot be found.
    """
    old_target = get_seal_target(campaign, turn, seal)
    stored_secrets = secret_store.load_secrets(campaign, old_target)
    seed = seal.seed or (stored_secrets.seed if stored_secrets else None)
    if seal.commitment and not seed and not seal.seed_lost:
        file.set_value(("seed_lost",), seed_lost_reason)
    key, private_key = envelopes.generate_key_pair()
    new_target = SealTarget(old_target.campaign, old_target.turn, key, old_target.commitment)
    secret_store.save_secrets(campaign, new_target, secret_store.TurnSecrets(private_key=private_key, seed=seed))
    file.set_value(("key",), key)
    for obsolete_field in ("private_key", "receipts"):
        file.remove_entry((obsolete_field,))
    return new_target
