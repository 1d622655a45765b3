"""The model of a turn's seal.yaml: the public key and dice commitment, and the secrets that are published later."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from engine.kernel.campaign_record import TurnRecord
from engine.kernel.forms import FileModel, Id, SkipEmpty, parse_model
from engine.kernel.replay import Replay

FILE_HEADER = "# Written by Fasti, so that anyone can check this turn's orders and dice. Do not edit it.\n"


def _create_pattern_validator(pattern: str, description: str) -> AfterValidator:
    def validate_text(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"This is not {description}. Fasti writes this file: put it back as it was.")
        return text

    return AfterValidator(validate_text)


PublicKey = Annotated[str, _create_pattern_validator(r"age1[0-9a-z]{58}", "an age public key")]
PrivateKey = Annotated[str, _create_pattern_validator(r"AGE-SECRET-KEY-1[0-9A-Z]{58}", "an age private key")]
Hex = Annotated[str, _create_pattern_validator(r"[0-9a-f]{64}", "64 hexadecimal digits")]


class Rekeying(FileModel):
    why: str
    """The umpire's reason for changing the key. The journal prints it."""
    key: PublicKey
    """The public key that was replaced."""
    commitment: Hex | None = None
    """The dice commitment that was replaced."""
    receipts: SkipEmpty[dict[Id, str]] = Field(default_factory=dict)
    """The receipts of the seals that were discarded."""


class FirstLock(FileModel):
    private_key: PrivateKey
    """The private key that decrypts the seals in first-seals/, whose nonces determine the dice."""
    receipts: SkipEmpty[dict[Id, str]] = Field(default_factory=dict)
    """The receipt of every seal that had arrived by the first lock."""


class SealForm(FileModel):
    """The file seal.yaml holds a sealed turn's key and the commitment to its dice."""

    key: PublicKey
    """The public key that orders are encrypted with."""
    commitment: Hex | None = None
    """A hash that fixes the dice seed without revealing it. It is absent if the umpire rolls real dice."""
    rekeyed: list[Rekeying] = Field(default_factory=list)
    """The earlier keys of this turn."""
    first_lock: FirstLock | None = None
    """What the first lock published, if the turn has since been reopened."""
    private_key: PrivateKey | None = None
    """The private key, which is published when the turn is locked."""
    receipts: SkipEmpty[dict[Id, str]] = Field(default_factory=dict)
    """The receipt of every seal that had arrived by the lock."""
    seed: Hex | None = None
    """The dice seed, which is published when the turn is closed."""
    seed_lost: str | None = None
    """The reason that the seed will never be published, if it was lost after the lock."""


def parse_seal_file(turn_record: TurnRecord) -> SealForm | None:
    """Return the parsed seal.yaml of `turn_record`, or None if it is unsealed. Raise `Refused` if it is invalid."""
    return parse_model(turn_record.seal, SealForm) if turn_record.seal else None


def has_automatic_dice(replay: Replay[Any, Any]) -> bool:
    """Return whether Fasti rolls the dice of the current turn of `replay`. A turn with a committed seed ignores `dice:
    umpire`.
    """
    if replay.campaign.has_automatic_dice:
        return True
    seal = parse_seal_file(replay.current.record) if replay.current else None
    return bool(seal and seal.commitment and not seal.seed_lost)
