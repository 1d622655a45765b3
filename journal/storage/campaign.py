"""The `Campaign` value: a campaign's directory and its replay. `journal.loader` creates one."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.kernel.player_projection import project_for_player
from engine.kernel.public_projection import project_for_public
from engine.kernel.replay import Replay


@dataclass(frozen=True)
class Campaign:
    """A loaded campaign. `replay` has its positions, turns and problems."""

    directory: Path
    """The directory that contains `turns/`."""
    replay: Replay[Any, Any]

    def project_for_player(self, player: str) -> Campaign:
        """Return this campaign restricted to what `player` knows. Nothing is removed unless the campaign is
        double-blind.
        """
        return Campaign(self.directory, project_for_player(self.replay, player))

    def project_for_public(self) -> Campaign:
        """Return this campaign restricted to its published part. Nothing is removed unless it is double-blind and not
        yet revealed.
        """
        return Campaign(self.directory, project_for_public(self.replay))
