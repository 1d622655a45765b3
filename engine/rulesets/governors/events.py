"""The events of a year, in rule book order. A `key` field identifies the decision or battle that caused the event."""

from collections.abc import Mapping

from engine.kernel.events import Event
from engine.kernel.questions import Drawn, Roll
from engine.rulesets.governors.file_models import RomanList
from engine.rulesets.governors.state import Post


class ChitsDrawn(Event):
    rule: str = "chits"
    posts: Mapping[str, Post]
    offices: Drawn | None
    """The lot among players with an equal claim to govern, or None if none was needed."""
    lots: tuple[Drawn, ...]
    """The lots for the praetorian provinces, the consular provinces and the enemies."""


class ArmyRaised(Event):
    rule: str = "army"
    key: str
    player: str
    province: str
    list: RomanList
    roll: Roll | None
    """The roll for the list of a legate's consul, or None for a governor."""
    hired: Mapping[str, int]
    senate: int
    gold: int
    prestige: int
    unmet: tuple[str, ...]
    """The orders that the chits made illegal or unnecessary, as troop types or `senate`."""


class Unopposed(Event):
    """An event for a governor's province that rolls no war die this year, because no legate drew its enemies."""

    rule: str = "chits"
    province: str
    governor: str
    waiting: tuple[str, ...]
    """The enemy armies that stay for another year."""


class WarDieRolled(Event):
    rule: str = "war"
    province: str
    player: str
    opponent: str
    roll: Roll


class BidShown(Event):
    """A revealed bid. It is emitted only after every bid of the year is in."""

    rule: str = "bid"
    key: str
    province: str
    player: str
    pips: int
    gold: int
    prestige: int


class PeaceKept(Event):
    rule: str = "war"
    province: str
    total: int
    waiting: tuple[str, ...]
    """The enemy armies of earlier years, which must still be fought."""


class Rising(Event):
    province: str
    nation: str
    side: str
    total: int
    """The war die plus the bids."""
    aggression: int
    raider: bool
    friend: bool
    """Whether the nation is a Friend and Ally, and so has split."""
    lot: Drawn | None


class WarBrokeOut(Rising):
    rule: str = "war"


class SecondArmyRose(Rising):
    rule: str = "second-army"
    roll: Roll
    needs: int
    joined: bool
    generals: int
    """The number of generals in the army that the new army formed or joined."""


class Petitioned(Event):
    rule: str = "petition"
    province: str
    governor: str
    nation: str
    lot: Drawn
    at_war: bool
    """Whether the nation has an army in the province."""


class PetitionSettled(Event):
    rule: str = "petition"
    key: str
    province: str
    governor: str
    nation: str
    roll: Roll | None
    """The Senate's roll, or None if the governor did not champion the petition."""
    needs: int
    granted: bool


class BattleCounted(Event):
    rule: str = "battle-report"
    key: str
    province: str
    roman: str
    opponent: str
    nation: str
    side: str
    generals: int
    roman_won: bool
    gold: int
    prestige: int
    """The change in the Roman player's prestige, which is negative for a loss."""
    opponent_prestige: int
