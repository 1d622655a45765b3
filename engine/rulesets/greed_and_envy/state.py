"""The position between two years, and the working record of one year."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.kernel import turn
from engine.kernel.position import Position, store_as
from engine.kernel.questions import Drawn, Roll
from engine.rulesets.greed_and_envy.file_models import Campaign, Orders
from engine.rulesets.greed_and_envy.house_rules import House
from engine.rulesets.greed_and_envy.world import People, Power, load_world

DEFAULT_YEARS = 5

type AttackKind = Literal["raid", "migration", "war", "invasion"]
"""The kind of an attack. A `war` is Persia's, and an `invasion` is Rome's."""


class Attack(NamedTuple):
    kind: AttackKind
    attacker: str
    defender: str

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender


@dataclass(frozen=True)
class SpecialEvent:
    """One year's special event. A part that the umpire chose has no roll."""

    kind: str | None = field(default=None, metadata=store_as("kind"))
    players: tuple[str, ...] = field(default=(), metadata=store_as("players"))
    roll: Roll | None = field(default=None, metadata=store_as("roll"))
    reach: Roll | None = field(default=None, metadata=store_as("reach"))
    lot: Drawn | None = field(default=None, metadata=store_as("lot"))


@dataclass
class Nation:
    power: str = field(metadata=store_as("power"))
    deficit: int = field(default=0, metadata=store_as("deficit"))
    war_spent: bool = field(default=False, metadata=store_as("war_spent"))
    out: bool = field(default=False, metadata=store_as("out"))
    conqueror: str | None = field(default=None, metadata=store_as("conqueror"))
    bands: list[str] = field(default_factory=list, metadata=store_as("bands"))
    """The ids of the special events whose allies this nation has hired and still has."""


@dataclass(kw_only=True)
class State(Position):
    campaign: Campaign = field(metadata=store_as("campaign"))
    house: House = field(metadata=store_as("house"))
    nations: dict[str, Nation] = field(metadata=store_as("nations"))
    """The nation of each player."""
    special: SpecialEvent | None = field(default=None, metadata=store_as("special"))
    """The secret special event of the coming year, or None until it is drawn."""

    @property
    def last_year(self) -> int:
        return self.campaign.years or DEFAULT_YEARS

    @property
    def active_players(self) -> list[str]:
        return [player for player, nation in self.nations.items() if not nation.out]

    def get_power_id(self, player: str) -> str:
        return self.nations[player].power

    def get_power(self, player: str) -> Power:
        return load_world().powers[self.get_power_id(player)]

    def get_ruler(self, power: str) -> str:
        return next(player for player, nation in self.nations.items() if nation.power == power)

    def called(self, player: str) -> str:
        """Return the name of the power of `player`, such as `the Sarmatians`."""
        return self.get_power(player).name

    def is_roman(self, player: str) -> bool:
        return self.get_power(player).people is People.ROMAN

    def get_other_roman(self, roman: str) -> str:
        return next(player for player in self.nations if player != roman and self.is_roman(player))

    def list_neighbours(self, player: str) -> list[str]:
        """Return the powers that border the power of `player` and are still in the game."""
        return [power for power in self.get_power(player).borders if not self.nations[self.get_ruler(power)].out]

    def get_list_points(self, player: str, *, is_lending: bool = False) -> tuple[int, int]:
        """Return the army points of the standing and full lists of `player`, less a contingent if `is_lending`."""
        deficit = self.nations[player].deficit + self.house.contingent * is_lending
        return max(0, self.house.standing_list - deficit), max(0, self.house.full_list - deficit)

    def set_war_spent(self, player: str, is_spent: bool = True) -> None:
        """Set the `war_spent` flag of `player` to `is_spent`. The two Romans share one war, so a Roman's flag is set
        for both.
        """
        for affected_player in (player, self.get_other_roman(player)) if self.is_roman(player) else (player,):
            self.nations[affected_player].war_spent = is_spent


type Turn = turn.Turn[State, Orders]


@dataclass
class YearRecord:
    """The working state of one year. Much of it is secret, so it stays out of the position until the year ends."""

    special: SpecialEvent
    orders: dict[str, Orders]
    """The orders of each active player."""
    withheld_points: dict[str, int] = field(default_factory=dict)
    """The army points that the special event withholds from each player."""
    hiring_players: list[str] = field(default_factory=list)
    recruiting_players: list[str] = field(default_factory=list)
    players_at_home: list[str] = field(default_factory=list)
    lenders: dict[str, str] = field(default_factory=dict)
    """The lender of each host's contingent."""
    defeats: list[tuple[Attack, str]] = field(default_factory=list)
    """Each battle and its loser, in the order fought."""

    def get_ally(self, host: str, attack: Attack) -> str | None:
        """Return the player whose contingent fights for `host` in `attack`, or None if `host` has no contingent or its
        lender is a side in `attack`.
        """
        lender = self.lenders.get(host)
        return None if lender in attack.sides else lender
