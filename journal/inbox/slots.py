"""The inputs that a player's submission can supply. A slot is one player's orders or one question, in one turn."""

import hashlib
from pathlib import Path
from typing import Any

from engine.kernel.battles import Battle
from engine.kernel.open_rounds import OpenRound
from engine.kernel.questions import Decision, Question
from engine.kernel.turn_execution import ORDERS_KEY
from journal.seals import lifecycle
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.deadlines import AnyReplay


def is_pending_for(question: Question | None, player: str) -> bool:
    if isinstance(question, Battle):
        return player in question.sheet.players
    if isinstance(question, OpenRound):
        return player in question.options
    return isinstance(question, Decision) and question.player == player


def get_pending_decisions(replay: AnyReplay, player: str) -> dict[str, Decision[Any]]:
    return {
        key: question
        for key, question in replay.waiting.items()
        if isinstance(question, Decision) and question.player == player
    }


def list_pending_keys(replay: AnyReplay, player: str) -> list[str]:
    """Return the keys of the pending inputs of `replay` that a submission from `player` could supply. For an open turn,
    that is only `ORDERS_KEY`.
    """
    if replay.state == "open":
        return [ORDERS_KEY]
    return [key for key, question in replay.waiting.items() if is_pending_for(question, player)]


def get_open_orders_path(campaign: Campaign, player: str) -> Path:
    """Return the path of the orders of `player` for the open turn of `campaign`, whether or not the file exists."""
    assert campaign.replay.current
    suffix = "age" if lifecycle.get_open_target(campaign) else "yaml"
    return lifecycle.get_orders_path(campaign, campaign.replay.current, player, suffix)


def compute_file_digest(path: Path) -> str:
    """Return the SHA-256 digest of the file at `path`, or an empty string if it does not exist."""
    return hashlib.sha256(staged_filesystem.read_file(path)).hexdigest() if staged_filesystem.is_file(path) else ""
