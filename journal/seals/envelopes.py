"""The payload of a seal, and its age encryption."""

import json
import secrets
from dataclasses import dataclass
from typing import Annotated

import pyrage
from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from engine.kernel.problems import FastiError

PADDING_BLOCK_BYTES = 1024


@dataclass(frozen=True)
class SealTarget:
    """The campaign, turn, public key and dice commitment that a seal is bound to."""

    campaign: str
    turn: int
    key: str
    commitment: str | None


class Envelope(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)

    campaign: str
    turn: int
    player: str
    nonce: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")] | None = None
    """The player's contribution to the dice. A seal made by the umpire has none, because the umpire could choose it."""
    commitment: str | None = None
    """The dice commitment that the sealer saw, so that it cannot be replaced afterwards."""
    orders: str
    """The order sheet as YAML text."""


class InvalidSealError(FastiError):
    """A seal is invalid. The message is a predicate that completes a sentence starting with "it"."""


def generate_key_pair() -> tuple[str, str]:
    """Return a new age public key and its private key."""
    identity = pyrage.x25519.Identity.generate()
    return str(identity.to_public()), str(identity)


def derive_public_key(private_key: str) -> str | None:
    """Return the public key of `private_key`, or None if `private_key` is malformed."""
    try:
        return str(pyrage.x25519.Identity.from_str(private_key).to_public())
    except pyrage.IdentityError:
        return None


def is_public_key(key: str) -> bool:
    try:
        pyrage.x25519.Recipient.from_str(key)
    except pyrage.RecipientError:
        return False
    return True


def encrypt_orders(target: SealTarget, player: str, orders: str, *, is_by_player: bool) -> bytes:
    """Return the `orders` of `player`, padded and encrypted for `target`. A dice nonce is included only if
    `is_by_player`.
    """
    envelope = Envelope(
        campaign=target.campaign,
        turn=target.turn,
        player=player,
        nonce=secrets.token_hex(16) if is_by_player else None,
        commitment=target.commitment,
        orders=orders,
    )
    payload = json.dumps(envelope.model_dump(), ensure_ascii=False).encode()
    padded_payload = payload + b" " * (-len(payload) % PADDING_BLOCK_BYTES)
    return bytes(pyrage.encrypt(padded_payload, [pyrage.x25519.Recipient.from_str(target.key)]))


def decrypt_envelope(ciphertext: bytes | None, private_key: str, target: SealTarget, player: str) -> Envelope:
    """Return the envelope in `ciphertext`, which must not be armored.

    Raise `InvalidSealError` if it is None or malformed, cannot be decrypted with `private_key`, or does not match
    `target` and `player`.
    """
    if ciphertext is None:
        raise InvalidSealError("is damaged or cut short")
    try:
        envelope = Envelope.model_validate_json(
            pyrage.decrypt(ciphertext, [pyrage.x25519.Identity.from_str(private_key)])
        )
    except pyrage.DecryptError, OSError:  # pyrage reports a damaged body as the latter
        raise InvalidSealError("is damaged, or was not sealed with this turn's key") from None
    except ValidationError:
        raise InvalidSealError("does not hold orders in Fasti's format") from None
    if envelope.campaign != target.campaign:
        raise InvalidSealError("was made for another campaign")
    if envelope.turn != target.turn:
        raise InvalidSealError("was made for another turn")
    if envelope.player != player:
        raise InvalidSealError("was made for another player")
    if envelope.commitment not in (None, target.commitment):
        raise InvalidSealError("was made for another commitment to the dice")
    return envelope
