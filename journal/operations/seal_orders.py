"""The `seal_orders` operation: validate and encrypt a player's orders."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from engine.kernel.order_validation import describe_orders, list_order_warnings, validate_orders
from engine.kernel.problems import Problem, raise_if_problems
from journal.errors import Trouble
from journal.loader import edit_campaign
from journal.operations.report import Report
from journal.operations.validation import resolve_player_id
from journal.seals import armor, envelopes, lifecycle
from journal.seals.envelopes import SealTarget
from journal.storage.campaign import Campaign
from journal.storage.layout import is_inside_directory
from journal.storage.yaml.document import decode_text, parse_document, read_limited_bytes


@dataclass(frozen=True)
class SealOrdersResult(Report):
    """The result of `seal_orders`: the sealed `file`, its `receipt`, and `warnings` about legal but unwise orders."""

    file: str
    receipt: str
    orders: Sequence[str]
    """The orders as English sentences, to be shown only to the player."""
    warnings: Sequence[Problem]
    decides_early: bool
    """Whether the orders include advance decisions, which become public at the lock."""
    sheet_is_exposed: bool
    """Whether the plaintext order file is inside the campaign directory."""


def seal_orders(campaign_directory: Path, player: str, sheet: Path | None = None) -> SealOrdersResult:
    """Validate the order file `sheet` for `player`, and save it sealed in `campaign_directory`. Return a report with
    the sealed file's path, its receipt, the orders in English and any warnings.

    If `sheet` is None, seal only the player's contribution to the dice seed. Raise `Refused` if the campaign is invalid
    or the orders are illegal, `BadArgument` if `player` is unknown, and `Trouble` if no sealed turn is open.
    """
    with edit_campaign(campaign_directory) as campaign:
        replay, seal_target = campaign.replay, _require_seal_target(campaign)
        player, data = resolve_player_id(replay, player), read_limited_bytes(sheet) if sheet else b""
        validation = validate_orders(replay.rules, replay.position, player, parse_document(data, str(sheet)))
        raise_if_problems(validation.problems)
        seal = envelopes.encrypt_orders(seal_target, player, decode_text(data), is_by_player=True)
        return SealOrdersResult(
            lifecycle.save_seal(campaign, replay.turns[-1], player, seal).relative_to(campaign_directory).as_posix(),
            armor.compute_receipt(seal),
            describe_orders(replay.rules, replay.position, player, validation.orders),
            list_order_warnings(replay.rules, replay.position, player, validation),
            bool(validation.orders.decisions),
            bool(sheet and is_inside_directory(campaign_directory, sheet)),
        )


def _require_seal_target(campaign: Campaign) -> SealTarget:
    replay = campaign.replay
    if seal_target := lifecycle.get_open_target(campaign):
        return seal_target
    if not replay.current:
        raise Trouble("The campaign is over, and takes no more orders.")
    if replay.state != "open" or replay.current.record.seal:
        raise Trouble(f"Turn {replay.current.number} is locked, and takes no more orders. Decisions go by mail.")
    if replay.campaign.sealed:
        raise Trouble(f"Turn {replay.current.number} has no seal.yaml yet. The umpire's `fasti next` writes it.")
    raise Trouble("This campaign is not sealed. Send plain orders, or ask the umpire to set `sealed: true`.")
