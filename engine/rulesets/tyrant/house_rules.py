"""The numbers and tables of the rules, all of which `house_rules` can override."""

from typing import Annotated, Literal

from pydantic import Field

from engine.kernel.files import HouseRules, Positive, SmallInt, Whole
from engine.kernel.forms import CaseInsensitive, CommaList, FileModel, SkipEmpty
from engine.rulesets.tyrant.troops import Kind, Troops

Gold = Annotated[int, Field(ge=0, le=99_999)]
RiskRow = Annotated[CommaList[Whole], Field(min_length=1)]

HomelandResult = Literal["war", "reinforcements", "revenue", "demand", "festival"]
CampaigningResult = Literal["disease", "barren", "plunder", "rich-plunder", "desertion", "defends", "attacks"]


class RiskTable(FileModel):
    plain: RiskRow = Field(default=[0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 6])
    """The number added to the uprising die on turn 1, 2, 3 and so on away from home. 0 means no risk, and the last
    entry applies to all later turns.
    """
    won: RiskRow = Field(default=[0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 5])
    """Added to the uprising die instead, after a victory last turn."""
    lost: RiskRow = Field(default=[0, 1, 2, 2, 2, 3, 3, 4, 5, 6, 6])
    """Added to the uprising die instead, after a defeat last turn."""


class Hostility(FileModel):
    friendly: SmallInt = 1
    """Added to the campaigning die in a friendly junction."""
    neutral: SmallInt = 2
    """Added to the campaigning die in a neutral junction."""
    enemy: SmallInt = 3
    """Added to the campaigning die in an enemy junction."""


class Prestige(FileModel):
    victory: SmallInt = 1
    """Prestige for winning a battle."""
    nation: SmallInt = 2
    """Prestige for putting a nation out of the war."""


class House(HouseRules):
    starting_elements: Positive = 18
    """Elements that the tyrant starts with."""
    starting_gold: Gold = 100
    """Gold that the tyrant starts with."""
    risk: RiskTable = Field(default_factory=RiskTable)
    """The risk of an uprising."""
    uprising_needs: Positive = 7
    """The total at which Syracuse rises."""
    moves_to_return: Positive = 4
    """The moves that the tyrant has to get home in, counting that of the turn of the uprising."""
    homeland: Annotated[CommaList[CaseInsensitive[HomelandResult]], Field(min_length=2, max_length=100)] = Field(
        default=[news for news in ("war", "reinforcements", "revenue", "demand", "festival") for _ in range(2)]
    )
    """The news from home, by die face. The die has as many faces as there are entries."""
    levy: Whole = 3
    """Elements that a war on another front takes."""
    reinforcements: Whole = 2
    """Elements that arrive as reinforcements."""
    reinforcement_kinds: Annotated[CommaList[Kind], Field(min_length=2)] = Field(default=["sp", "ps", "cv", "art"])
    """The kind of each element of reinforcements, by die face."""
    revenue: Gold = 50
    """Gold that arrives from home."""
    demand: Gold = 50
    """Gold that must be sent home."""
    hostility: Hostility = Field(default_factory=Hostility)
    """Added to the campaigning die."""
    campaigning: Annotated[CommaList[CaseInsensitive[CampaigningResult]], Field(min_length=1)] = Field(
        default=["disease", "barren", "plunder", "rich-plunder", "desertion", "defends", "attacks"]
    )
    """The result of the campaigning die on a total of 2, 3, 4 and so on. The first entry also applies to lower totals,
    and the last to higher ones.
    """
    sick: Whole = 2
    """The number of elements that disease makes sick for the turn."""
    plunder: Gold = 50
    """Gold from easy plunder."""
    rich_plunder: Gold = 100
    """Gold from rich plunder."""
    deserters: Whole = 1
    """Elements that desert."""
    neutral_attacks: SmallInt = 3
    """A neutral attacks on this total or less."""
    weakness: SkipEmpty[dict[Positive, SmallInt]] = Field(default={9: -2, 12: -1})
    """The number added to a neutral's die, by the maximum size of the tyrant's army to which it applies."""
    placating_price: Gold = 100
    """Gold that buys an enemy off."""
    placating_succeeds: Whole = 2
    """The enemy takes the gold on this face or less."""
    field_army: Positive = 12
    """The most elements that the tyrant may field. With fewer in all, the tyrant may try to placate."""
    list_options: Troops = Field(default={"cv": 1, "sp": 1, "ax": 1})
    """The alternatives in the tyrant's army list: how many more of each kind may be fielded than its twelve has."""
    tribute: Gold = 100
    """Gold that a victory brings."""
    forfeit: Gold = 100
    """Gold that a defeat costs."""
    victor_recovers: Whole = 4
    """After a victory, a lost element returns on this face of a d10 or less."""
    loser_recovers: Whole = 2
    """After a defeat, a lost element returns on this face of a d10 or less."""
    mercenary_price: Gold = 75
    """Gold for an element of mercenaries."""
    defeats_to_fall: Positive = 2
    """Defeats that put a nation out of the war."""
    least_army: Positive = 8
    """With fewer elements the campaign is over."""
    prestige: Prestige = Field(default_factory=Prestige)
    """A score to compare one campaign with another by. It decides nothing."""
