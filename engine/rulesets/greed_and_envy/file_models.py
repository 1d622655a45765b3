"""This rule set's models for campaign.yaml, order files and results.yaml."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.kernel.files import (
    BattleReport,
    CampaignForm,
    OrdersForm,
    PlayerModel,
    ResultsForm,
    Ruling,
    ScheduledChanges,
    SideReport,
)
from engine.kernel.forms import CaseInsensitive, CommaList, FileModel, Id, PlayerId, SkipEmpty, create_empty_list, known
from engine.rulesets.greed_and_envy.house_rules import House
from engine.rulesets.greed_and_envy.world import Action, get_power_spellings

PowerId = Annotated[Id, AfterValidator(lambda name: get_power_spellings().get(name, name)), known("power")]
Season = Literal["spring", "summer", "autumn", "winter"]
RECRUIT_KEYS = ("recruit", "mobilise", "reorganise")


class Lists(FileModel):
    standing: str | None = None
    """This is the smaller list, in any words."""
    full: str | None = None
    """This is the larger list, in any words."""


class Player(PlayerModel):
    power: PowerId
    """The player rules west, east, persia, sarmatians or alamanni."""
    lists: Lists = Field(default_factory=Lists)
    """These are the player's army lists, for the journal to show. The umpire checks them."""
    prestige: int = 0
    """In a game that is taken over, the player has this much prestige so far."""
    deficit: int = Field(default=0, ge=0)
    """In a game that is taken over, the player has lost this many army points so far."""
    war_spent: bool = False
    """In a game that is taken over, this says whether the player's one war or migration is past."""
    out: bool = False
    """In a game that is taken over, this says whether the player has been knocked out."""


class EventChoice(FileModel):
    event: Annotated[Id, known("special event")] | None = None
    """This is the special event. If it is left out, it is diced."""
    nations: CommaList[PowerId] = Field(default_factory=create_empty_list)
    """The event touches these powers. If they are left out, they are diced."""


class Start(FileModel):
    year: int = Field(default=1, ge=1, le=1000)
    """This is the year of the first turn."""


class Campaign(CampaignForm):
    players: Mapping[Id, Player]
    """These are the five players, by id."""
    house_rules: House = Field(default_factory=House)
    """These settings change the rules' numbers."""
    from_turn: ScheduledChanges[House] = Field(default_factory=dict)
    """Changes to the house rules, by the turn in which they start."""
    first_event: EventChoice | None = None
    """This names the first year's special event and its nations, if the umpire picks them beforehand."""
    start: Start = Field(default_factory=Start)
    """To take over a game in progress, give its date here."""


class Orders(OrdersForm):
    defend: PowerId | None = None
    """As a Roman's action, this names the neighbour whose raid will be met."""
    raid: PowerId | None = None
    """As the action of Persia or a tribe, this names the half of the Empire to raid."""
    migrate: PowerId | None = None
    """As a tribe's action, once in a campaign, this names the half of the Empire to move into."""
    declare_war: PowerId | None = None
    """As the action of Rome or Persia, once in a campaign, this names the neighbour to invade."""
    recruit: bool = False
    """As a Roman's action, this regains lost army points. Ordering no action does the same."""
    mobilise: bool = False
    """This is the tribes' word for recruiting."""
    reorganise: bool = False
    """This is Persia's word for recruiting."""
    stay_home: bool = False
    """The player gives up the year's action, so that a revolt costs no garrison."""
    consent: PowerId | None = None
    """The player agrees to let the other Roman invade this power this year."""
    lend: PowerId | None = None
    """The player sends a contingent to this power."""
    borrow: PowerId | None = None
    """The player accepts a contingent from this power."""
    hire: bool = False
    """If yes, the player pays for the allies that Scum or Civil War offers."""

    @property
    def targets(self) -> dict[Action, str]:
        """The target power of each ordered action. Legal orders have at most one."""
        return {action: target for action in Action if (target := getattr(self, action))}

    @property
    def action_keys(self) -> list[str]:
        """The keys of the given orders that use up the year's action."""
        return [key for key in (*map(str, Action), *RECRUIT_KEYS, "stay_home") if getattr(self, key)]


class SideResult(SideReport):
    conceded: bool = False
    """If yes, the loser disengaged at sunset, and was not routed."""


class Report(BattleReport):
    winner: SideResult
    """This side won."""
    loser: SideResult
    """This side lost."""
    season: CaseInsensitive[Season] | None = None
    """The battle was fought in this season, if the invader had not named it beforehand."""


class UmpireRuling(Ruling):
    army_points: SkipEmpty[dict[PlayerId, int]] = Field(default_factory=dict)
    """These army points are given or taken, in both lists, at the end of the year."""
    out: SkipEmpty[dict[PlayerId, bool]] = Field(default_factory=dict)
    """Yes knocks a player out, and no brings the player back."""
    war_spent: SkipEmpty[dict[PlayerId, bool]] = Field(default_factory=dict)
    """Yes uses up a player's one war or migration, and no makes it available again."""
    bands: SkipEmpty[dict[PlayerId, CommaList[CaseInsensitive[Literal["scum", "civil-war", "none"]]]]] = Field(
        default_factory=dict
    )
    """A player has these hired allies from now on: scum, civil-war or none."""


class Results(ResultsForm):
    battles: Sequence[Report] = ()
    """These reports say what happened on the tabletop."""
    rulings: Sequence[UmpireRuling] = ()
    """These are the umpire's rulings, which override the rules."""
    house_rules: House = Field(default_factory=House)
    """These changes to the rules' numbers apply from this turn on."""
