"""The lifecycle of a sealed turn: open, seal, lock, roll and close.

Each step is idempotent, and is a no-op for an unsealed turn.
"""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.kernel.problems import Problem, Refused, raise_if_problems
from engine.kernel.turn_execution import TurnResult
from journal.seals import armor, dice, envelopes, secret_store, verification
from journal.seals.decryption import DecryptedSeal, decrypt_seals, get_player_nonces, get_seal_target
from journal.seals.envelopes import SealTarget
from journal.seals.seal_file import FILE_HEADER, parse_seal_file
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import find_path
from journal.storage.results_file import get_turn_directory
from journal.storage.staged_filesystem import write_file
from journal.storage.yaml.document import decode_text
from journal.storage.yaml.editor import YamlEditor
from journal.storage.yaml.limits import MAX_FILE_BYTES

type AnyTurn = TurnResult[Any, Any]


@dataclass(frozen=True)
class SealedTurnInfo:
    """A newly sealed `turn`. `secrets_in` is where its private key and seed are stored."""

    turn: int
    file: str
    """The path of seal.yaml. Players can seal their orders once it is published."""
    secrets_in: Path


@dataclass(frozen=True)
class SavedOrders:
    file: str
    receipt: str | None = None
    """The receipt of the seal, or None if the turn is unsealed."""


@dataclass(frozen=True)
class UnsealResult:
    """The result of decrypting a turn's seals. `opened` lists the players whose seals were opened."""

    opened: Sequence[str]
    void: Mapping[str, str]
    """The error for each invalid seal, by player, such as "was made for another turn"."""
    sealed_late: Sequence[str]
    """The players whose orders arrived as plaintext and were sealed on their behalf."""
    unstirred: bool
    """Whether no player contributed a nonce, so that the dice depend only on the umpire's seed."""


def get_open_target(campaign: Campaign) -> SealTarget | None:
    """Return the seal target of the open turn of `campaign`, or None if no open turn accepts seals."""
    turn = campaign.replay.current
    seal = parse_seal_file(turn.record) if turn and turn.state == "open" else None
    return get_seal_target(campaign, turn, seal) if turn and seal and not seal.private_key else None


def open_turn(campaign: Campaign) -> SealedTurnInfo | None:
    """Create seal.yaml and the secrets for the open turn of `campaign`, and return their locations.

    Return None if no turn needs them. Raise `Refused` if the campaign has no id, and `Trouble` if the data directory is
    inside the campaign directory.
    """
    turn = campaign.replay.current
    if not campaign.replay.campaign.sealed or not turn or turn.state != "open" or turn.record.seal:
        return None
    file = open_seal_file(campaign, turn)
    generate_secrets(campaign, turn, file)
    file.save_file()
    return SealedTurnInfo(turn.number, file.name, secret_store.get_directory(campaign))


def open_seal_file(campaign: Campaign, turn: AnyTurn) -> YamlEditor:
    return YamlEditor(
        campaign.directory, f"{get_turn_directory(campaign.directory, turn)}/seal.yaml", initial_text=FILE_HEADER
    )


def require_campaign_id(campaign: Campaign) -> str:
    """Return the id of the sealed `campaign`. Raise `Refused` if it has none."""
    if not (campaign_id := campaign.replay.campaign.id):
        message = f"A sealed campaign needs an id that never changes. Add a line like `id: c{secrets.token_hex(4)}`."
        raise Refused([campaign.replay.record.campaign.create_problem(("sealed",), verification.RULE_ID, message)])
    return campaign_id


def generate_secrets(campaign: Campaign, turn: AnyTurn, file: YamlEditor) -> None:
    """Generate and store the secrets for `turn` of `campaign`, then set their public values in `file`, which the caller
    must save.

    Raise `Refused` if the campaign has no id, and `Trouble` if the data directory is inside the campaign directory.
    """
    campaign_id = require_campaign_id(campaign)
    key, private_key = envelopes.generate_key_pair()
    seed = secrets.token_hex(32) if campaign.replay.campaign.has_automatic_dice else None
    commitment = seed and dice.compute_commitment(campaign_id, turn.number, seed)
    secret_store.save_secrets(
        campaign,
        SealTarget(campaign_id, turn.number, key, commitment),
        secret_store.TurnSecrets(private_key=private_key, seed=seed),
    )
    file.set_value(("key",), key)
    if commitment:
        file.set_value(("commitment",), commitment)
    else:
        file.remove_entry(("commitment",))


def get_orders_path(campaign: Campaign, turn: AnyTurn, player: str, suffix: str) -> Path:
    """Return the path of the orders file of `player` for `turn`, with `suffix`, using its on-disk spelling if it
    exists.
    """
    turn_directory = campaign.directory / get_turn_directory(campaign.directory, turn)
    orders_directory = find_path(turn_directory, "orders") or turn_directory / "orders"
    return find_path(orders_directory, f"{player}.{suffix}") or orders_directory / f"{player}.{suffix}"


def save_seal(campaign: Campaign, turn: AnyTurn, player: str, ciphertext: bytes) -> Path:
    """Write `ciphertext` as the armored seal of `player` for `turn`, and return its path.

    Raise `Refused` if it exceeds `MAX_FILE_BYTES`.
    """
    path, text = get_orders_path(campaign, turn, player, "age"), armor.encode_armor(ciphertext)
    if len(text) > MAX_FILE_BYTES:
        message = "Sealed, these orders would be over 1 MB, which is the most that Fasti reads."
        raise Refused([Problem(path.relative_to(campaign.directory).as_posix(), 1, 1, "limit", message, turn.number)])
    write_file(path, text)
    return path


def save_orders(campaign: Campaign, player: str, text: str) -> SavedOrders:
    """Save `text` as the orders of `player` for the open turn of `campaign`, encrypted if the turn is sealed.

    Return the saved file's path, and its receipt if sealed. Raise `Refused` if the seal exceeds `MAX_FILE_BYTES`.
    """
    turn = campaign.replay.current
    assert turn
    if not (target := get_open_target(campaign)):
        write_file(path := get_orders_path(campaign, turn, player, "yaml"), text)
        return SavedOrders(path.relative_to(campaign.directory).as_posix())
    path = save_seal(
        campaign, turn, player, ciphertext := envelopes.encrypt_orders(target, player, text, is_by_player=False)
    )
    return SavedOrders(path.relative_to(campaign.directory).as_posix(), armor.compute_receipt(ciphertext))


def open_seals(campaign: Campaign) -> UnsealResult | None:
    """Write the private key and receipts of the open turn of `campaign` to seal.yaml, and each decrypted sheet next to
    its seal.

    Plaintext orders are sealed on their players' behalf. Return the result, or None if no sealed turn is open. Raise
    `Refused` if seal.yaml or an orders file is invalid, or an orders file conflicts with a seal or is too large to
    seal. Raise `Trouble` if the secrets are missing.
    """
    turn = campaign.replay.current
    if not turn or turn.state != "open" or not (seal := parse_seal_file(turn.record)):
        return None
    target = get_seal_target(campaign, turn, seal)
    private_key = seal.private_key or secret_store.require_secrets(campaign, target).private_key
    seals = decrypt_seals(campaign, turn, target, private_key)
    raise_if_problems(_find_conflicting_orders(turn, seals))
    file = open_seal_file(campaign, turn)
    receipts = {player: decrypted_seal.receipt for player, decrypted_seal in seals.items()}
    for player in (plaintext_players := sorted(turn.record.orders.keys() - seals.keys())):
        ciphertext = envelopes.encrypt_orders(
            target, player, _read_plaintext_orders(campaign, turn, player), is_by_player=False
        )
        save_seal(campaign, turn, player, ciphertext)
        receipts[player] = armor.compute_receipt(ciphertext)
    order_sheets = {
        player: decrypted_seal.envelope.orders for player, decrypted_seal in seals.items() if decrypted_seal.envelope
    }
    for player in order_sheets.keys() - turn.record.orders.keys():
        write_file(get_orders_path(campaign, turn, player, "yaml"), order_sheets[player])
    file.set_value(("private_key",), private_key)
    file.set_value(("receipts",), receipts)
    file.save_file()
    seal_errors = {player: decrypted_seal.error for player, decrypted_seal in seals.items() if decrypted_seal.error}
    return UnsealResult(
        list(order_sheets),
        seal_errors,
        plaintext_players,
        bool(seal.commitment and not get_player_nonces(campaign, turn, seal, seals)),
    )


def _find_conflicting_orders(turn: AnyTurn, seals: Mapping[str, DecryptedSeal]) -> list[Problem]:
    """Return problems for the plaintext sheets of `turn` that differ from `seals`, and for files from non-players."""
    problems = [problem for problem in turn.order_problems if problem.file in _find_non_player_files(turn)]
    for player, plaintext_sheet in turn.record.orders.items():
        seal = seals.get(player)
        if seal and (
            not seal.envelope or verification.find_first_difference(plaintext_sheet, seal.envelope.orders) is not None
        ):
            message = f"There are two sets of orders from {player}: this one, and {seal.file}. Take one away."
            problems.append(plaintext_sheet.create_problem((), verification.RULE_ID, message))
    return problems


def _find_non_player_files(turn: AnyTurn) -> set[str]:
    files = [
        *turn.record.seals.items(),
        *((sender, order_sheet.file) for sender, order_sheet in turn.record.orders.items()),
    ]
    return {file for sender, file in files if sender not in turn.before.players}


def _read_plaintext_orders(campaign: Campaign, turn: AnyTurn, player: str) -> str:
    document = turn.record.orders[player]
    raise_if_problems(document.problems)
    return decode_text(staged_filesystem.read_file(campaign.directory / document.file))


def get_draw_factory(campaign: Campaign, turn: AnyTurn) -> dice.DrawFactory | None:
    """Return the draw factory of `turn`, or None if it is not locked, has no committed seed, or its seed is lost.

    Raise `Refused` if its seal.yaml is invalid, and `Trouble` if the seed is unpublished and the secrets of `campaign`
    are missing.
    """
    seal = parse_seal_file(turn.record)
    if not seal or not seal.commitment or not seal.private_key or (seal.seed_lost and not seal.seed):
        return None
    target = get_seal_target(campaign, turn, seal)
    seed = seal.seed or secret_store.require_secrets(campaign, target).seed
    assert seed
    return dice.create_draw_factory(
        seed, get_player_nonces(campaign, turn, seal, decrypt_seals(campaign, turn, target, seal.private_key)).values()
    )


def publish_seed(campaign: Campaign, turn: AnyTurn) -> bool:
    """Write the seed of the complete `turn` to its seal.yaml, and return whether there was one to publish.

    Raise `Refused` first if a die does not match the seed, because correcting it may create new decisions. Raise
    `Trouble` if the secrets of `campaign` are missing.
    """
    seal = parse_seal_file(turn.record)
    if not seal or seal.seed or turn.state != "complete" or not (draw_factory := get_draw_factory(campaign, turn)):
        return False
    raise_if_problems(verification.verify_dice(turn, draw_factory))
    file = open_seal_file(campaign, turn)
    file.set_value(("seed",), secret_store.require_secrets(campaign, get_seal_target(campaign, turn, seal)).seed)
    file.save_file()
    return True
