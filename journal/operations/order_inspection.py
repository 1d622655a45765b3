"""Inspection of a player's submitted orders."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.kernel.problems import Problem
from journal.errors import Trouble
from journal.loader import open_sound
from journal.operations.report import Report
from journal.operations.validation import check_orders_document
from journal.seals import lifecycle, secret_store
from journal.seals.decryption import decrypt_seals
from journal.storage.yaml.document import parse_document


@dataclass(frozen=True)
class OrdersInspection(Report):
    """The result of `inspect_orders`. `problems` are illegal orders, and `warnings` are legal but unwise ones."""

    sheet: Any
    """The order sheet as plain data."""
    orders: Sequence[str]
    """The orders as English sentences. Empty if any order is illegal."""
    problems: Sequence[Problem]
    warnings: Sequence[Problem]


def inspect_orders(campaign_directory: Path, player: str) -> OrdersInspection:
    """Return the orders that `player` submitted for the current turn in `campaign_directory`, with their problems and
    warnings.

    Sealed orders are decrypted only in memory. Raise `Trouble` if the player has no orders, the seal is void, or the
    key is missing, and `Refused` if the campaign is invalid.
    """
    campaign = open_sound(campaign_directory)
    turn, seal_target = campaign.replay.current, lifecycle.get_open_target(campaign)
    if not turn or player not in turn.record.senders:
        raise Trouble("No orders are in from that player.")
    if seal_target and player in turn.record.seals:
        seal = decrypt_seals(
            campaign, turn, seal_target, secret_store.require_secrets(campaign, seal_target).private_key
        )[player]
        if not seal.envelope:
            raise Trouble(f"The player's seal {seal.error}, so it counts for nothing.")
        document = parse_document(seal.envelope.orders.encode(), seal.file)
    else:
        document = turn.record.orders[player]
    validation = check_orders_document(campaign.replay, player, document)
    return OrdersInspection(document.data, validation.orders, validation.problems, validation.warnings)
