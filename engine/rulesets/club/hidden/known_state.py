"""The class of a position that holds only what one reader knows."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.kernel.ruleset import Standing
from engine.rulesets.club.hidden.models import Knowledge
from engine.rulesets.club.state import State


@dataclass(kw_only=True)
class KnownState(State):
    """A position as one reader believes it to be. It is never played, hashed or mutated.

    `prestige` lists every player, as in any position, but its values mean something only for `scored_players`.
    """

    viewer: str | None
    """The player whose knowledge this is, or None for what everybody knows from the start."""
    has_strength: bool
    """Whether the campaign's armies have strength, which the restricted `campaign` may not show."""
    tracked_players: Sequence[str] = ()
    """The players whose forces and places are fully known."""
    scored_players: Sequence[str] = ()
    """The players whose scores, counters and battle records are known."""
    final_standings: Sequence[Standing] = ()
    """The true standings, once the campaign is over. `ended` then holds the winners."""

    @property
    def viewer_knowledge(self) -> Knowledge:
        return self.knowledge.get(self.viewer or "") or Knowledge()


def list_scored_players(state: State) -> Sequence[str]:
    """Return the players whose scores and counters `state` knows, which is all of them in a true position."""
    return state.scored_players if isinstance(state, KnownState) else state.players
