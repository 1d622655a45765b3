"""View functions that compute the data for this rule set's templates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.kernel.armies import format_elements
from engine.kernel.elements import type_of
from engine.kernel.events import Event
from engine.kernel.ruleset import views_of
from engine.rulesets.dba_cities.events import Journey, Sailed
from engine.rulesets.dba_cities.file_models import count_tally_elements
from engine.rulesets.dba_cities.muster import Muster, compute_muster
from engine.rulesets.dba_cities.order_text import format_move
from engine.rulesets.dba_cities.routes import list_routes
from engine.rulesets.dba_cities.sequence import compute_score, is_over
from engine.rulesets.dba_cities.setup import get_last_year
from engine.rulesets.dba_cities.sieges import compute_siege_target
from engine.rulesets.dba_cities.state import State

type ArmyStatus = Literal["out", "destroyed", "to-be-raised", "hidden", "besieging", "besieged", "afield", "wintering"]


def get_army_status(state: State, player: str) -> ArmyStatus:
    army = state.armies[player]
    if state.is_eliminated(player):
        return "out"
    if not army.elements:
        return "to-be-raised" if compute_next_muster(state, player) else "destroyed"
    if not army.visible_city:
        return "hidden"
    if state.find_besieged_city(player):
        return "besieging"
    return "besieged" if state.is_besieged(player) else "afield" if state.order else "wintering"


class NextMuster(NamedTuple):
    is_this_year: bool
    muster: Muster


def compute_next_muster(state: State, player: str) -> NextMuster | None:
    """Return the next muster of `player`, or None if the player is eliminated, the campaign ends first, or the first
    year has not begun.
    """
    year = state.year + bool(state.order or state.armies[player].hidden)
    if is_over(state) or state.is_eliminated(player) or not 1 < year <= get_last_year(state):
        return None
    return NextMuster(year == state.year, compute_muster(state, player))


class ElementTypeCount(NamedTuple):
    """The counts of one element type in a player's list, field army and reserve."""

    element: str
    listed: int
    field: int
    reserve: int


def count_element_types(state: State, player: str) -> list[ElementTypeCount]:
    listed_elements, field_elements, reserve = (
        state.nations[player].roll,
        state.armies[player].elements,
        state.list_reserve(player),
    )
    return [
        ElementTypeCount(element, listed_elements.count(element), field_elements.count(element), reserve.count(element))
        for element in dict.fromkeys([*listed_elements, *field_elements])
    ]


@dataclass(frozen=True)
class Score:
    cities: int
    for_cities: int
    prestige: int
    total: int


def compute_score_breakdown(state: State, player: str) -> Score:
    total, prestige = compute_score(state, player), state.prestige[player]
    return Score(len(state.list_cities(player)), total - prestige, prestige, total)


def compute_score_history(states: Sequence[State]) -> dict[str, list[int]]:
    return {player: [compute_score(state, player) for state in states] for player in states[-1].players}


def list_players_in_play_order(state: State) -> list[str]:
    return [player for player in state.order or state.players if not state.is_eliminated(player)]


def list_narrated_cities(events: Iterable[Event], link: Journey) -> list[str]:
    """Return the cities to name in the chronicle's sentence for `link`, whose move is among `events`.

    A move with a sea crossing has one sentence per link. A move that is entirely by road has one sentence, at its first
    link, so the result is empty for its later links.
    """
    legs = [
        event for event in events if isinstance(event, Journey) and (event.key, event.side) == (link.key, link.side)
    ]
    if any(isinstance(leg, Sailed) for leg in legs):
        return [link.end]
    return [] if link.onward else [leg.end for leg in legs]


def is_city_holder(state: State, player: str, city: str) -> bool:
    return state.holders.get(city) == player


VIEWS = views_of(
    *(
        get_army_status,
        compute_next_muster,
        count_element_types,
        compute_score_breakdown,
        compute_score_history,
        list_players_in_play_order,
        list_narrated_cities,
        is_city_holder,
    ),
    *(
        compute_siege_target,
        compute_muster,
        list_routes,
        format_move,
        compute_score,
        format_elements,
        type_of,
        count_tally_elements,
        get_last_year,
    ),
)
