"""The restriction of an umpire who plays in a double-blind campaign to their own player's knowledge."""

from typing import Any

from engine.kernel.public_projection import is_revealed
from engine.kernel.replay import Replay


def get_covered_viewer(replay: Replay[Any, Any]) -> str | None:
    """Return the player whose projection of `replay` the umpire is restricted to: `umpire.plays` in campaign.yaml.

    Return None if that is not set, the campaign is not double-blind, or its last turn is closed.
    """
    player = replay.campaign.umpire.plays
    return player if player and replay.is_hidden and not is_revealed(replay) else None
