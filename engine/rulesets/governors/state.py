"""The position, including each player's post and gold, the wars, and the Friends of Rome."""

from dataclasses import dataclass, field
from typing import NamedTuple

from engine.kernel import turn
from engine.kernel.armies import ArmyList, army_lists
from engine.kernel.position import Position, store_as
from engine.kernel.text import join_with_conjunction
from engine.rulesets.governors.file_models import Campaign, Office, Orders, RomanList
from engine.rulesets.governors.house_rules import House
from engine.rulesets.governors.world import World, format_side_id


class Price(NamedTuple):
    gold: int = 0
    prestige: int = 0

    def __str__(self) -> str:
        return (
            join_with_conjunction(f"{amount} {currency}" for currency, amount in self._asdict().items() if amount)
            or "nothing"
        )


@dataclass(frozen=True)
class Post:
    office: Office = field(metadata=store_as("office"))
    province: str = field(metadata=store_as("province"))
    """The province where the player governs or serves."""
    opposes: str | None = field(default=None, metadata=store_as("opposes"))
    """The province whose enemies a legate plays."""


@dataclass(frozen=True)
class Legions:
    """A player's army for one year."""

    list: RomanList = field(metadata=store_as("list"))
    lists: int = field(default=1, metadata=store_as("lists"))
    extras: tuple[str, ...] = field(default=(), metadata=store_as("extras"))
    """The army list codes of the extra elements."""


@dataclass(frozen=True)
class Front:
    """A province that rolls for war this year."""

    province: str
    roman: str
    opponent: str
    """The player who commands the enemy."""


@dataclass
class EnemyArmy:
    nation: str = field(metadata=store_as("nation"))
    number: int = field(metadata=store_as("number"))
    """The number that distinguishes this army from its nation's other armies in the province."""
    since: int = field(metadata=store_as("since"))
    generals: int = field(default=1, metadata=store_as("generals"))

    @property
    def side(self) -> str:
        return format_side_id(self.nation, self.number)


@dataclass(frozen=True)
class Friend:
    since: int = field(metadata=store_as("since"))
    patron: str | None = field(default=None, metadata=store_as("patron"))
    """The governor who championed the nation, or None if a ruling made it a Friend."""
    province: str | None = field(default=None, metadata=store_as("province"))


@dataclass(kw_only=True)
class State(Position):
    campaign: Campaign = field(metadata=store_as("campaign"))
    house: House = field(metadata=store_as("house"))
    world: World = field(metadata=store_as("world"))
    gold: dict[str, int] = field(default_factory=dict, metadata=store_as("gold"))
    posts: dict[str, Post] = field(default_factory=dict, metadata=store_as("posts"))
    """Each player's post from the latest draw of chits. Between turns, this, `legions` and `war_dice` describe the year
    that has ended.
    """
    legions: dict[str, Legions] = field(default_factory=dict, metadata=store_as("legions"))
    war_dice: dict[str, int] = field(default_factory=dict, metadata=store_as("war_dice"))
    """Each province's unmodified war die roll."""
    terms: dict[str, int] = field(default_factory=dict, metadata=store_as("terms"))
    """The number of years that each player has governed."""
    schools: dict[str, RomanList] = field(default_factory=dict, metadata=store_as("schools"))
    """The army list that each player last chose."""
    wars: dict[str, list[EnemyArmy]] = field(default_factory=dict, metadata=store_as("wars"))
    friends: dict[str, Friend] = field(default_factory=dict, metadata=store_as("friends"))

    def called(self, side: str) -> str:
        return (
            self.names.get_display_name(side, "player")
            if side in self.campaign.players
            else f"the {self.names.get_display_name(side, 'side')}"
        )

    def get_province_name(self, province: str) -> str:
        return self.names.get_display_name(province, "province")

    def list_office_holders(self, office: Office) -> list[str]:
        return [player for player, post in self.posts.items() if post.office == office]

    def list_enemy_armies(self, province: str, nation: str | None = None) -> list[EnemyArmy]:
        return [enemy_army for enemy_army in self.wars.get(province, []) if nation in (None, enemy_army.nation)]

    def list_provinces_at_war(self) -> list[str]:
        """Return the provinces that contain an enemy army, in map order."""
        return [province for province in self.world.provinces if self.list_enemy_armies(province)]

    def get_army_list(self, nation: str) -> ArmyList:
        lists_by_id = army_lists(self.campaign.armies)
        return lists_by_id[nation if nation in self.campaign.armies else self.world.get_army_list_id(nation)]

    def get_aggression(self, province: str, nation: str) -> int:
        return self.world.provinces[province].raiders.get(nation, self.get_army_list(nation).aggression)

    def get_funds(self, player: str) -> Price:
        """Return the gold and prestige that `player` can spend. Negative prestige, which only a ruling can cause,
        counts as 0.
        """
        return Price(self.gold[player], max(0, self.prestige[player]))

    def find_payment_error(self, player: str, price: Price) -> str | None:
        """Return the reason why `player` cannot pay `price`, or None if they can."""
        gold, prestige = self.get_funds(player)
        if price.gold <= gold and price.prestige <= prestige:
            return None
        return (
            f"That costs {price}, and {self.called(player)} has {gold} gold and {prestige} prestige. "
            "Nobody may go into debt."
        )


type Turn = turn.Turn[State, Orders]
