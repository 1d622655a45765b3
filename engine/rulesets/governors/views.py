"""View functions that compute the data for this rule set's templates."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.ruleset import views_of
from engine.rulesets.governors import troops
from engine.rulesets.governors.battles import build_roman_force
from engine.rulesets.governors.chits import compute_next_offices
from engine.rulesets.governors.file_models import Office
from engine.rulesets.governors.state import Post, Price, State
from engine.rulesets.governors.wars import list_roused_nations


@dataclass(frozen=True)
class Chit:
    """A governed province, with its governor and the legate who plays its enemies."""

    province: str
    governor: str
    legate: str | None
    serves_in: str | None


def list_chits(posts: Mapping[str, Post]) -> list[Chit]:
    legates = {post.opposes: (player, post.province) for player, post in posts.items() if post.opposes}
    governors_by_province = {post.province: player for player, post in posts.items() if post.office == "governor"}
    return [
        Chit(province, player, *legates.get(province, (None, None)))
        for province, player in governors_by_province.items()
    ]


def list_posted_players(posts: Mapping[str, Post], province: str) -> list[str]:
    return [player for player, post in posts.items() if post.province == province]


def list_office_candidates(state: State, office: Office | None) -> list[str]:
    """Return the players in `state` who are certain to hold `office` after the next draw, or those who must draw lots
    if `office` is None.
    """
    return [player for player, next_office in compute_next_offices(state).items() if next_office == office]


class WarDieOutcome(NamedTuple):
    """The outcome of one possible total of the war die."""

    total: int
    nations: list[str]
    is_second_army: bool


def list_war_die_outcomes(state: State, province: str) -> list[WarDieOutcome]:
    """Return the outcome in `state` of each war die total from 0 to 6 in `province`, or an empty list if it is consular
    and the house rule `consular_wars` is off.
    """
    if state.world.provinces[province].consular and not state.house.consular_wars:
        return []
    nations_by_total = {total: list_roused_nations(state, province, total) for total in range(7)}
    return [
        WarDieOutcome(total, nations, bool(nations and state.list_enemy_armies(province, nations[0])))
        for total, nations in nations_by_total.items()
    ]


def list_invaded_provinces(state: State, nation: str) -> list[str]:
    """Return the provinces in which `nation` has an army."""
    return [province for province in state.list_provinces_at_war() if state.list_enemy_armies(province, nation)]


def compute_prestige_gain(previous_state: State, next_state: State, player: str) -> int:
    return next_state.prestige[player] - previous_state.prestige[player]


def format_price(gold: int, prestige: int = 0) -> str:
    return str(Price(gold, prestige))


def format_hires(hired_counts: Mapping[str, int]) -> list[str]:
    return [troops.format_troop_count(kind, element_count) for kind, element_count in hired_counts.items()]


def format_troop_names(kinds: Iterable[str]) -> list[str]:
    return ["legionaries" if kind == "senate" else troops.format_troop_name(kind) for kind in kinds]


VIEWS = views_of(
    *(
        list_chits,
        list_posted_players,
        list_office_candidates,
        list_war_die_outcomes,
        list_invaded_provinces,
        compute_prestige_gain,
        format_price,
        format_hires,
        format_troop_names,
    ),
    *(compute_next_offices, build_roman_force, list_roused_nations),
)
VIEWS["troop_name"], VIEWS["hires_in_words"] = troops.format_troop_name, troops.format_troop_count
