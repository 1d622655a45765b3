"""Border Reivers: each family has one band of riders, which takes towns or lifts its neighbours' cattle."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from engine.kernel.events import Event
from engine.kernel.files import HouseRules, Positive, Whole
from engine.kernel.forms import PlaceId
from engine.kernel.questions import Roll
from engine.kernel.setup import Setup
from engine.kernel.turn import Turn
from engine.toolkit.calendar import Calendar
from engine.toolkit.game import fight_meetings, map_rules, muster, take_places
from engine.toolkit.moving import MoveOrders, Moves
from engine.toolkit.nouns import Words
from engine.toolkit.orders import OrderBook, OrderKind
from engine.toolkit.position import MapPosition
from engine.toolkit.retreats import Retreating
from engine.toolkit.routes import Moving
from engine.toolkit.rulings import MapResults
from engine.toolkit.setup import MapCampaign, first_position, give_armies
from engine.toolkit.sieges import Besieging

CALENDAR = Calendar(["spring", "summer", "autumn"])
WORDS = Words.model_validate({"place": "town", "army": "band", "strength": "element", "march": "ride"})
CAPITALS = ["dumfries", "alnwick", "kelso", "carlisle"]


# The files. Each key's docstring is its help, in the editor, on the desk and on the rules page.


class House(HouseRules):
    raid_needs: int = Field(default=4, ge=1, le=6)
    """The least roll on which a raid succeeds."""
    plunder: Positive = 2
    """The points for a raid that succeeds."""
    victory: Whole = 3
    """The points for winning a battle."""
    recruits: Whole = 4
    """The elements that a band gets back at the end of a year."""


class Campaign(MapCampaign):
    house_rules: House = Field(default_factory=House)
    """Changes to the rules' numbers."""


class Orders(MoveOrders):
    raid: PlaceId | None = None
    """An enemy's town to raid, next to where his band stands."""


class Results(MapResults):
    house_rules: House = Field(default_factory=House)
    """Changes to the rules' numbers, from this turn on."""


# The position.


@dataclass(kw_only=True)
class Border(MapPosition):
    house: House

    @property
    def words(self) -> Words:
        return WORDS

    def worth(self, place: str) -> int:
        return 4 if place in self.capitals.values() else 2


def opening(players: Sequence[str]) -> dict[str, Any]:
    seats = {player: {"capital": capital} for player, capital in zip(players, CAPITALS, strict=False)}
    return {"first_year": "1580", "years": 4, "players": seats}


def begin(setup: Setup) -> Border:
    state = first_position(setup, Border, Campaign, __package__)
    state.season = CALENDAR.first
    give_armies(state, strength=12)
    return state


# A kind of order of its own.


class Raided(Event):
    rule: str = "raid"
    player: str
    place: str
    victim: str
    roll: Roll
    made: bool


class Raid(OrderKind[Border, str]):
    key, rule, title, listed, arrow = "raid", "raid", "Raids", False, "invasion"

    def candidates(self, state: Border, player: str) -> list[str]:
        """The menu."""
        near = [town for band in state.armies_of(player) for town in state.world.neighbours[state.armies[band].at]]
        return [town for town in near if town in state.holders and not state.owns(player, town)]

    def fault(self, state: Border, player: str, order: str) -> str | None:
        """The check."""
        if order in (targets := self.candidates(state, player)):
            return None
        choice = f"You can raid {state.place_names(targets, 'or')}." if targets else "There is none now."
        return f"{state.place_name(order)} is not an enemy's town next to your band. {choice}"

    def uses(self, state: Border, player: str, order: str) -> dict[str, int]:
        """It takes the band's one order, as a move does."""
        return {f"army/{band}": 1 for band in state.armies_of(player)}

    def english(self, state: Border, player: str, order: str) -> str:
        return f"Raid {state.place_name(order)}"

    def phrases(self, state: Border) -> Iterator[tuple[str, str]]:
        """Other ways to say it in a mail."""
        yield "plunder {town:place}", "{town}"

    def places(self, state: Border, player: str, order: str) -> tuple[str | None, str]:
        """The taps that give it on the order form's map."""
        return state.armies[state.armies_of(player)[0]].at, order

    def appeal(self, state: Border, player: str, order: str) -> float:
        """Bots like it about as much as riding against an enemy's town, but will not leave a siege for it."""
        return 0 if any(siege.by == player for siege in state.sieges.values()) else 3.5

    def carry_out(self, turn: Turn[Border, Any], orders: Mapping[str, Sequence[str]]) -> None:
        """The effect. All the dice are asked for before any is used, so that they come in one round."""
        state = turn.position
        dice = {player: turn.die(f"raid/{player}", f"The raid by {state.called(player)}") for player in orders}
        for player, roll in turn.need_all(dice).items():
            (town,) = orders[player]
            made = roll.value >= state.house.raid_needs
            turn.emit(Raided(player=player, place=town, victim=state.holders[town], roll=roll, made=made))
            if made:
                turn.award(player, state.house.plunder, "raid", "plunder", town)


MOVES, RAID = Moves[Border](Moving(steps=2, rough_stops_on="1-2")), Raid()


# The sequence of play.


def play(turn: Turn[Border, Orders]) -> None:
    state = turn.position
    RAID.play(turn)
    MOVES.play(turn)
    fight_meetings(turn, Retreating(trapped="home"), prize=state.house.victory)
    take_places(turn, Besieging(needs="5+"))
    if CALENDAR.ends_year(state):
        muster(turn, state.house.recruits)
    CALENDAR.move_on(state)


RULES = map_rules(
    OrderBook([MOVES, RAID]),
    id="reivers",
    title="Border Reivers",
    credit="The rules were made up as an example for Fasti’s manual.",
    seats=range(2, len(CAPITALS) + 1),
    usual_years=4,
    campaign_form=Campaign,
    orders_form=Orders,
    results_form=Results,
    opening=opening,
    begin=begin,
    play=play,
)
