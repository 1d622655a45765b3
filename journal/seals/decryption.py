"""Decryption of a turn's seals."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from engine.kernel.turn_execution import TurnResult
from journal.seals import armor, envelopes
from journal.seals.envelopes import Envelope, InvalidSealError, SealTarget
from journal.seals.seal_file import SealForm
from journal.storage.campaign import Campaign
from journal.storage.layout import is_inside_directory

FIRST_SEALS_DIRECTORY = "first-seals"
"""The directory in which a reopened turn stores the seals of its first lock."""


@dataclass(frozen=True)
class DecryptedSeal:
    file: str
    receipt: str
    envelope: Envelope | None = None
    error: str = ""
    """The reason that `envelope` is None."""


def get_seal_target(campaign: Campaign, turn: TurnResult[Any, Any], seal: SealForm) -> SealTarget:
    return SealTarget(campaign.replay.campaign.id or "", turn.number, seal.key, seal.commitment)


def read_ciphertexts(campaign: Campaign, turn: TurnResult[Any, Any]) -> dict[str, bytes | None]:
    """Return the ciphertext of each seal in `turn`, by player. It is None if corrupt, missing or outside `campaign`."""
    paths = {player: campaign.directory / file for player, file in sorted(turn.record.seals.items())}
    return {
        player: armor.read_ciphertext(path) if is_inside_directory(campaign.directory, path) else None
        for player, path in paths.items()
    }


def compute_receipts(campaign: Campaign, turn: TurnResult[Any, Any]) -> dict[str, str]:
    return {
        player: armor.compute_receipt(ciphertext) for player, ciphertext in read_ciphertexts(campaign, turn).items()
    }


def decrypt_seals(
    campaign: Campaign, turn: TurnResult[Any, Any], target: SealTarget, private_key: str
) -> Mapping[str, DecryptedSeal]:
    """Return each player's seal in `turn` of `campaign`, decrypted with `private_key` and validated against `target`.
    An invalid seal has an `error` and no envelope.
    """
    decrypted_seals = {}
    for player, ciphertext in read_ciphertexts(campaign, turn).items():
        file, receipt = turn.record.seals[player], armor.compute_receipt(ciphertext)
        try:
            decrypted_seals[player] = DecryptedSeal(
                file, receipt, envelopes.decrypt_envelope(ciphertext, private_key, target, player)
            )
        except InvalidSealError as error:
            decrypted_seals[player] = DecryptedSeal(file, receipt, error=str(error))
    return decrypted_seals


def decrypt_first_seals(campaign: Campaign, turn: TurnResult[Any, Any], seal: SealForm) -> Mapping[str, DecryptedSeal]:
    """Return the decrypted seals of the first lock of `turn`, by player, or an empty mapping if `seal` records no
    reopening.
    """
    if not seal.first_lock:
        return {}
    files = {
        player: f"{turn.record.directory}/{FIRST_SEALS_DIRECTORY}/{player}.age" for player in seal.first_lock.receipts
    }
    first_lock_turn = replace(turn, record=replace(turn.record, seals=files))
    return decrypt_seals(campaign, first_lock_turn, get_seal_target(campaign, turn, seal), seal.first_lock.private_key)


def get_player_nonces(
    campaign: Campaign, turn: TurnResult[Any, Any], seal: SealForm, seals: Mapping[str, DecryptedSeal]
) -> dict[str, str]:
    """Return the dice nonce of each player who contributed one to `turn` of `campaign`.

    The nonces come from the decrypted `seals`, unless the seal file `seal` records an earlier lock. Then those of the
    first lock are used, so reopening `turn` changes no die.
    """
    effective_seals = decrypt_first_seals(campaign, turn, seal) if seal.first_lock else seals
    return {
        player: nonce for player, decrypted_seal in effective_seals.items() for nonce in list_nonces([decrypted_seal])
    }


def list_nonces(seals: Iterable[DecryptedSeal]) -> list[str]:
    """Return the nonces in `seals`, including struck and exempted orders, so striking cannot influence the dice."""
    return [seal.envelope.nonce for seal in seals if seal.envelope and seal.envelope.nonce]
