"""The verification status of each turn and die, for display in the journal. No secrets are read."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from engine.kernel.turn_execution import TurnResult
from journal.seals.decryption import compute_receipts, decrypt_seals, get_player_nonces, get_seal_target
from journal.seals.seal_file import SealForm, parse_seal_file
from journal.seals.verification import get_exempted_dice, get_exempted_players, get_random_answers
from journal.storage.campaign import Campaign

type DieTrust = Literal["proved", "pending", "exempted", "machine", "typed"]
type TurnTrust = Literal["unsealed", "sealed", "pending", "proved", "orders-only", "seed-lost"]


@dataclass(frozen=True)
class SealTrust:
    receipt: str
    state: Literal["sealed", "proved", "by-umpire", "void", "exempted"]
    """The seal's status: `sealed` until the lock. `by-umpire` is verified too, but the umpire sealed it, so it has no
    dice nonce.
    """
    why: str = ""
    """The reason of the exempting ruling, or the error of an invalid seal ("was made for another turn")."""


@dataclass(frozen=True)
class TrustSummary:
    state: TurnTrust
    """The turn's status: `sealed` means open, `pending` locked with an unpublished seed, and `orders-only` that the
    umpire rolls real dice.
    """
    dice: Mapping[str, DieTrust]
    """The status of every die, lot and diced battle, by question key."""
    seals: Mapping[str, SealTrust] = field(default_factory=dict)
    """The status of each seal, by player."""
    stirred_by: Sequence[str] = ()
    """The players whose nonces determine the dice. If empty, even verified dice depend only on the umpire's seed."""
    rekeyed: Sequence[str] = ()
    """The reason for each key rotation."""
    seal: SealForm | None = None


def summarize_trust(campaign: Campaign, turn: TurnResult[Any, Any]) -> TrustSummary:
    """Return the verification status of `turn`. `campaign` must have passed its audits, as `open_sound` ensures."""
    seal = parse_seal_file(turn.record)
    state = _get_turn_trust(turn, seal)
    dice = {
        key: _get_die_trust(state, key in get_exempted_dice(turn), answer.source)
        for key, answer in get_random_answers(turn).items()
    }
    if not seal:
        return TrustSummary(state, dice)
    rekey_reasons = [rekeying.why for rekeying in seal.rekeyed]
    seals = {player: SealTrust(receipt, "sealed") for player, receipt in compute_receipts(campaign, turn).items()}
    if state == "sealed" or not seal.private_key:
        return TrustSummary(state, dice, seals, (), rekey_reasons, seal)
    decrypted_seals = decrypt_seals(campaign, turn, get_seal_target(campaign, turn, seal), seal.private_key)
    nonce_players = list(get_player_nonces(campaign, turn, seal, decrypted_seals))
    for player, decrypted_seal in decrypted_seals.items():
        has_nonce = bool(decrypted_seal.envelope and decrypted_seal.envelope.nonce)
        seals[player] = SealTrust(
            decrypted_seal.receipt,
            "void" if decrypted_seal.error else "proved" if has_nonce else "by-umpire",
            decrypted_seal.error,
        )
    for player, reason in get_exempted_players(turn).items():
        seals[player] = SealTrust(seal.receipts.get(player, ""), "exempted", reason)
    return TrustSummary(state, dice, seals, nonce_players, rekey_reasons, seal)


def _get_turn_trust(turn: TurnResult[Any, Any], seal: SealForm | None) -> TurnTrust:
    if not seal:
        return "unsealed"
    if turn.state == "open":
        return "sealed"
    if not seal.commitment:
        return "orders-only"
    return "proved" if seal.seed else "seed-lost" if seal.seed_lost else "pending"


def _get_die_trust(turn_trust: TurnTrust, is_exempted: bool, source: str | None) -> DieTrust:
    if turn_trust in ("proved", "pending"):
        return "exempted" if is_exempted else "proved" if turn_trust == "proved" else "pending"
    return "machine" if source else "typed"
