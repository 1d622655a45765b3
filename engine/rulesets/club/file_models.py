"""The club rule set's models for campaign.yaml, order files and results.yaml."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from engine.kernel.files import CampaignForm, Colour, OrdersForm, PlayerModel, ResultsForm, Ruling, ScheduledChanges
from engine.kernel.forms import (
    CaseInsensitive,
    CommaList,
    FileModel,
    Id,
    PlaceId,
    PlayerId,
    SkipEmpty,
    create_empty_list,
)
from engine.kernel.menus import MAX_TEXT_CHARS
from engine.kernel.text import format_title
from engine.rulesets.club.change_model import Changes
from engine.rulesets.club.field_types import BoundedInt, BoundedPositiveInt, NamedEntries, ShortText
from engine.rulesets.club.grades import Report
from engine.rulesets.club.house_rules import ClubHouseRules
from engine.rulesets.club.order_models import (
    ArmyName,
    Cession,
    Detaching,
    Gift,
    Letter,
    March,
    Merger,
    Promise,
    Purchase,
    Rejoining,
    Scouting,
    Split,
    StanceChange,
    SupportAssignment,
)
from engine.rulesets.club.rosters.models import Roster
from engine.toolkit.troops import Tally

T = TypeVar("T")
OneOrMany = Annotated[list[T], BeforeValidator(lambda value: value if isinstance(value, list) else [value])]
"""A list that may also be written as its only element."""
_TEAM_COLOURS = {"red": "#b8372d", "blue": "#2b69b3", "yellow": "#dd9c14", "green": "#23805f", "purple": "#8c52a8"}
"""The default team colours. A team whose id is a key here gets that colour."""


class NamedArmy(FileModel):
    name: str | None = None
    """This name is printed for the army."""
    at: PlaceId | None = None
    """The army starts here. It is usually the player's capital."""
    kind: Id | None = None
    """The army is of this kind, from `army_kinds`."""
    strength: BoundedPositiveInt | None = None
    """This is the army's full strength."""
    troops: Tally | None = None
    """The army's troops can be given instead: 2 Knights, 6 Spears."""
    steps: int | None = Field(default=None, ge=1, le=12)
    """The army moves this many links in a turn, if not the usual number. A road adds as many as it does for other
    armies.
    """
    note: ShortText | None = None
    """This sentence is printed on the sheet of any battle that the army fights."""


class Player(PlayerModel):
    team: Id | None = None
    """The player belongs to this team."""
    capital: PlaceId | None = None
    """This place is the player's capital."""
    places: CommaList[PlaceId] = Field(default_factory=create_empty_list)
    """The player also starts with these places."""
    troops: Tally | None = None
    """Each of the player's armies is made of these troops: 2 Knights, 6 Spears. The most valued come first."""
    armies: NamedEntries[NamedArmy] = Field(default_factory=dict)
    """List the player's armies by name, if they are not all alike or do not start at home."""
    roster: Roster = Field(default_factory=create_empty_list)
    """The player starts with these named units and characters."""
    counters: SkipEmpty[dict[Id, BoundedInt]] = Field(default_factory=dict)
    """The player starts with these counters, if not the usual amounts."""
    score: BoundedInt = 0
    """The player has scored this much already."""
    overlord: PlayerId | None = None
    """The player starts as the vassal of this player."""
    goal: CommaList[PlaceId] = Field(default_factory=create_empty_list)
    """The player wins the campaign by ending a turn holding all these places. The rules page shows them."""
    perk: ShortText | None = None
    """This sentence is printed on the player's side of every battle sheet."""
    points: BoundedInt = 0
    """These points are added to the player's battle size."""

    @property
    def starting_places(self) -> list[str]:
        """The capital and the other starting places, without duplicates."""
        return list(dict.fromkeys(filter(None, (self.capital, *self.places))))


class Team(FileModel):
    name: str | None = None
    """This name is printed for the team."""
    colour: Colour | None = None
    """Members with no colour of their own use this one. A team that holds the land always has a colour."""
    places: CommaList[PlaceId] = Field(default_factory=create_empty_list)
    """The team starts with these places, if land belongs to teams."""
    goal: CommaList[PlaceId] = Field(default_factory=create_empty_list)
    """The team wins the campaign by ending a turn holding all these places."""


class TroopType(FileModel):
    name: str | None = None
    """This name is printed for the type."""
    cost: BoundedPositiveInt = 1
    """One element of this type has this much strength."""
    mounted: bool = False
    """If yes, troops of this type are lost first in a storm."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"cost": data} if isinstance(data, str) else data


def _discard_inline_map(value: Any) -> Any:
    """Return None if `value` is an inline map, which set-up reads separately, and otherwise `value`."""
    return None if isinstance(value, dict) else value


class Campaign(CampaignForm):
    turns: int | None = Field(default=None, ge=1, le=1000)
    """The campaign lasts this many turns. With neither this nor `years`, it goes on until it is won or the umpire ends
    it.
    """
    seasons: CommaList[Id] = Field(default_factory=create_empty_list, max_length=52)
    """These are the names of a year's turns. Without them, turns are only numbered."""
    map: Annotated[
        str | None, BeforeValidator(_discard_inline_map, json_schema_input_type=str | dict[str, Any] | None)
    ] = None
    """This is the map's file, beside this one, or the map itself. With no map, there is only the table."""
    teams: NamedEntries[Team] = Field(default_factory=dict)
    """These are the teams, by id. Team-mates do not fight each other, and win together."""
    team_land: bool = False
    """If yes, places belong to a team, and not to its players."""
    troops: NamedEntries[TroopType] = Field(default_factory=dict)
    """These are the types of troops, each with its cost in strength. Without this, any name will do, and costs 1."""
    players: Mapping[Id, Player]
    """These are the players, by id."""
    house_rules: ClubHouseRules = Field(default_factory=ClubHouseRules)
    """These are the club's rules."""
    from_turn: ScheduledChanges[ClubHouseRules] = Field(default_factory=dict)
    """These changes to the house rules are listed by the turn in which they start."""

    @model_validator(mode="after")
    def _derive_years(self) -> Self:
        """Set `years` from `turns` if only that is given, for code that reads the campaign's length in years, and
        return this model.
        """
        if self.turns and not self.years:
            vars(self)["years"] = -(-self.turns // (len(self.seasons) or 1))
        return self

    @model_validator(mode="after")
    def _qualify_shared_army_ids(self) -> Self:
        """Prefix an army id that several players use with each player's id, as in `ann-guard`, and return this model.

        An army keeps its id if the others join later, so that adding a player never changes a closed turn. In a
        double-blind campaign every id has the prefix, since it would otherwise reveal that somebody shares the id.
        """
        written_ids = {player: set(entry.armies) for player, entry in self.players.items()}
        for player, entry in self.players.items():
            taken_ids = {
                army_id
                for other_player, other_entry in self.players.items()
                if other_player != player and other_entry.joins <= entry.joins
                for army_id in written_ids[other_player]
            }
            if self.house_rules.hidden:
                taken_ids = {army_id for army_id in entry.armies if not army_id.startswith(f"{player}-")}
            armies = {}
            for army_id, army in entry.armies.items():
                if army_id in taken_ids and (qualified_id := f"{player}-{army_id}") not in entry.armies:
                    armies[qualified_id] = army.model_copy(update={"name": army.name or format_title(army_id)})
                else:
                    armies[army_id] = army
            vars(entry)["armies"] = armies
        return self

    @model_validator(mode="after")
    def _assign_team_colours(self) -> Self:
        spare_colours = cycle(
            [colour for name, colour in _TEAM_COLOURS.items() if name not in self.teams] or _TEAM_COLOURS.values()
        )
        for team_id, team in self.teams.items():
            colour = team.colour or ((_TEAM_COLOURS.get(team_id) or next(spare_colours)) if self.team_land else None)
            for entry in (entry for entry in self.players.values() if entry.team == team_id):
                vars(entry)["colour"] = entry.colour or colour
        return self

    @property
    def goals(self) -> dict[str, list[str]]:
        """The places that win the campaign, by team or player."""
        entries: dict[str, Team | Player] = {**self.teams, **self.players}
        return {side: entry.goal for side, entry in entries.items() if entry.goal}

    def qualify_army_id(self, army_id: str) -> str:
        """Return the id, with its player's prefix, of the army that campaign.yaml calls `army_id`. Return `army_id`
        unchanged unless the campaign is double-blind and exactly one army matches.
        """
        ids = [
            candidate_id
            for player, entry in self.players.items()
            for candidate_id in (army_id, f"{player}-{army_id}")
            if candidate_id in entry.armies
        ]
        return ids[0] if self.house_rules.hidden and len(ids) == 1 else army_id

    def get_named_army(self, player: str, army_id: str) -> NamedArmy:
        """Return the entry for `army_id` under `player`, or a default entry if there is none."""
        return self.players[player].armies.get(army_id) or _DEFAULT_ARMY


_DEFAULT_ARMY = NamedArmy()

Players = CommaList[PlayerId]
Places = CommaList[PlaceId]


class Orders(OrdersForm):
    moves: list[March] = Field(default_factory=create_empty_list)
    """Where the player's armies go. An army with no order holds or, in a double-blind campaign, keeps to its route."""
    text: Annotated[str, AfterValidator(str.strip), Field(max_length=MAX_TEXT_CHARS)] = ""
    """These are the player's orders in words, for the umpire."""
    attacks: Places = Field(default_factory=create_empty_list)
    """The player attacks these places."""
    challenge: Players = Field(default_factory=create_empty_list)
    """The player would challenge these players, first choice first."""
    claims: Places = Field(default_factory=create_empty_list)
    """The player would claim these places, first choice first."""
    hold: bool = False
    """If yes, the player does nothing more, and need not be asked."""
    supports: OneOrMany[SupportAssignment] = Field(default_factory=create_empty_list)
    """These armies stand still, and each supports the place given."""
    retreat_to: Places = Field(default_factory=create_empty_list)
    """The player would retreat to these places, first choice first."""
    sally: Places = Field(default_factory=create_empty_list)
    """The armies in these besieged places come out and fight."""
    if_invaded: CaseInsensitive[Literal["battle", "siege"]] | None = None
    """This says whether the player gives battle or stands a siege, this turn."""
    contingents: OneOrMany[Promise] = Field(default_factory=create_empty_list)
    """The player promises this contingent."""
    winter_at: PlaceId | None = None
    """The player's armies spend the winter here."""
    buy: OneOrMany[Purchase] = Field(default_factory=create_empty_list)
    """The player buys these items."""
    give: OneOrMany[Gift] = Field(default_factory=create_empty_list)
    """The player gives these counters away."""
    cede: OneOrMany[Cession] = Field(default_factory=create_empty_list)
    """The player gives these places away."""
    fortify: Places = Field(default_factory=create_empty_list)
    """The player builds a fort in each of these places."""
    raze: Places = Field(default_factory=create_empty_list)
    """The player razes these places."""
    declare_war: Players = Field(default_factory=create_empty_list)
    """The player declares war on these players."""
    offer_peace: Players = Field(default_factory=create_empty_list)
    """The player offers peace to these players."""
    ally_with: Players = Field(default_factory=create_empty_list)
    """The player offers an alliance to these players."""
    break_with: Players = Field(default_factory=create_empty_list)
    """The player ends the alliance with these players."""
    submit_to: Players = Field(default_factory=create_empty_list)
    """The player offers to become this player's vassal."""
    protect: Players = Field(default_factory=create_empty_list)
    """The player offers to take these players as vassals."""
    give_leave: Players = Field(default_factory=create_empty_list)
    """These vassals may invade this turn."""
    release: Players = Field(default_factory=create_empty_list)
    """The player frees these vassals."""
    rebel_against: Players = Field(default_factory=create_empty_list)
    """The player throws off this overlord."""
    letters: OneOrMany[Letter] = Field(default_factory=create_empty_list)
    """The player sends these letters by courier."""
    roster: Roster = Field(default_factory=create_empty_list)
    """The player enlists these units, or updates those that they have. It can be a table pasted from a spreadsheet."""
    dismiss: CommaList[Id] = Field(default_factory=create_empty_list)
    """The player dismisses these units."""
    replace: CommaList[Id] = Field(default_factory=create_empty_list)
    """The player enlists a successor to each of these dead units."""
    split: OneOrMany[Split] = Field(default_factory=create_empty_list)
    """These armies divide in two."""
    merge: OneOrMany[Merger] = Field(default_factory=create_empty_list)
    """These armies join others."""
    rest: OneOrMany[ArmyName] = Field(default_factory=create_empty_list)
    """These armies rest."""
    stop: OneOrMany[ArmyName] = Field(default_factory=create_empty_list)
    """In a double-blind campaign, these armies give up their routes. Write `all` for every one."""
    on_contact: OneOrMany[StanceChange] = Field(default_factory=create_empty_list)
    """In a double-blind campaign, these armies take a new stance: `guard: halt`, or only `halt` for every one."""
    scout: OneOrMany[Scouting] = Field(default_factory=create_empty_list)
    """In a double-blind campaign, these armies each send out one element of their fastest troops."""
    detach: OneOrMany[Detaching] = Field(default_factory=create_empty_list)
    """In a double-blind campaign, these troops or units leave their army, and march on their own."""
    rejoin: OneOrMany[Rejoining] = Field(default_factory=create_empty_list)
    """In a double-blind campaign, these detachments march back to their army, and become part of it."""

    @model_validator(mode="after")
    def _assign_stances_to_only_move(self) -> Self:
        """If the sheet has exactly one move and creates no detachment, assign each stance that names no army to that
        move's army, in place. Return this model.

        This is the intended meaning of a mail such as `March the Guard to Fir. Halt on contact.`
        """
        if self.on_contact and len(self.moves) == 1 and not (self.detach or self.scout):
            reference = {"army": self.moves[0].army, "start": self.moves[0].start}
            vars(self)["on_contact"] = [
                order if order.army or order.start else order.model_copy(update=reference) for order in self.on_contact
            ]
        return self


class ClubRuling(Changes, Ruling):
    pass


class Results(ResultsForm):
    battles: Sequence[Report] = ()
    """These reports say what happened on the tabletop."""
    rulings: Sequence[ClubRuling] = ()
    """These are the umpire's rulings, which have the last word."""
    house_rules: ClubHouseRules = Field(default_factory=ClubHouseRules)
    """These changes to the club's rules apply from this turn on."""
