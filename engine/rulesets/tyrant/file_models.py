"""The keys that this rule set adds to campaign.yaml, the orders files and results.yaml."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from engine.kernel.files import (
    BattleReport,
    CampaignForm,
    OrdersForm,
    PlayerModel,
    ResultsForm,
    Ruling,
    ScheduledChanges,
    SideReport,
    SmallInt,
    Whole,
)
from engine.kernel.forms import CaseInsensitive, FileModel, Id, PlaceId, PlayerId, SkipEmpty, create_empty_list, known
from engine.rulesets.tyrant.house_rules import Gold, House
from engine.rulesets.tyrant.troops import TroopChanges, Troops

NationId = Annotated[Id, known("nation")]
Season = Literal["summer", "winter"]
Outcome = Literal["won", "lost"]


class Player(PlayerModel):
    troops: Troops | None = None
    """The tyrant's elements: twelve that the army list allows, and any six more of its kinds. No warband yet."""


class Victory(FileModel):
    at: PlaceId
    """Where the tyrant won."""
    over: NationId
    """The nation that was beaten."""


class Start(FileModel):
    year: int = Field(default=1, ge=1, le=1000)
    """The year of the first turn."""
    season: CaseInsensitive[Season] = "summer"
    """The season of the first turn."""
    at: PlaceId | None = None
    """Where the army is, if not at home."""
    gold: Gold | None = None
    """The tyrant's gold, if not the usual amount."""
    turns_away: Whole = 1
    """Which turn away from home the first turn is, if the army is away."""
    last_battle: CaseInsensitive[Outcome] | None = None
    """Whether the tyrant won or lost, if there was a battle in the turn before."""
    victories: list[Victory] = Field(default_factory=create_empty_list)
    """The battles that the tyrant has won."""


class Campaign(CampaignForm):
    players: Mapping[Id, Player]
    """The one player, by id."""
    house_rules: House = Field(default_factory=House)
    """Changes to the rules' numbers."""
    from_turn: ScheduledChanges[House] = Field(default_factory=dict)
    """Changes to the house rules, by the turn in which they start."""
    start: Start | None = None
    """The state of a game in progress, to take it over. The player may then have any troops."""


class Move(FileModel):
    start: PlaceId | None = Field(default=None, alias="from")
    """Where the army is. It can be left out."""
    to: PlaceId
    """The next junction. To hold, name the junction that the army is in."""


class Orders(OrdersForm):
    moves: list[Move] = Field(default_factory=create_empty_list)
    """The turn's one move, given in advance. Without it the player is asked, after the news from home."""


class SideResult(SideReport):
    lost: int | None = None
    """How many elements were lost. The enemy's can be left out."""
    troops: Troops | None = None
    """Which of the tyrant's elements were lost, like 2 Sp, Ps. If this is left out, the player is asked."""


class Report(BattleReport):
    winner: SideResult
    """The side that won."""
    loser: SideResult
    """The side that lost."""


class UmpireRuling(Ruling):
    gold: SkipEmpty[dict[PlayerId, Annotated[int, Field(ge=-99_999, le=99_999)]]] = Field(default_factory=dict)
    """Gold to give or take at the end of the turn."""
    troops: SkipEmpty[dict[PlayerId, TroopChanges]] = Field(default_factory=dict)
    """Elements to give or take, by player and kind."""
    defeats: SkipEmpty[dict[NationId, SmallInt]] = Field(default_factory=dict)
    """Defeats to add to a nation's count, or take from it."""
    place: PlaceId | None = None
    """Where to put the army."""
    pardon: bool = False
    """Whether to call off an uprising, a disgrace or a bought peace, so that the campaign goes on."""


class Results(ResultsForm):
    battles: Sequence[Report] = ()
    """What happened on the tabletop."""
    rulings: Sequence[UmpireRuling] = ()
    """The umpire's rulings, which override the rules."""
    house_rules: House = Field(default_factory=House)
    """Changes to the rules' numbers, from this turn on."""
