"""The bot's goals: the places to garrison, and a score for each region to move towards."""

from collections.abc import Mapping
from functools import lru_cache

from engine.rulesets.friends_romans_countrymen.calendar import Season
from engine.rulesets.friends_romans_countrymen.control import (
    Claim,
    compute_province_holders,
    compute_provinces,
    list_claims,
)
from engine.rulesets.friends_romans_countrymen.sieges import find_city_holder
from engine.rulesets.friends_romans_countrymen.state import State
from engine.rulesets.friends_romans_countrymen.world import World

_DISCOUNT_PER_TURN = 0.55
"""The factor that multiplies a goal's score for each turn needed to reach it."""


def select_garrison_places(state: State, player: str) -> set[str]:
    """Return the places where `player` keeps one point: the minimum that holds each target province, cities first, plus
    the capital and client regions if they occupy them.
    """
    garrison_places = set()
    for claim in list_target_claims(state, player):
        required_count = (len(claim.held_places) + len(claim.missing_places)) // 2 + 1
        garrison_places.update(
            sorted(
                claim.held_places, key=lambda place: (place not in state.world.cities, state.get_points(player, place))
            )[:required_count]
        )
    capital = state.world.map_model.capital
    return garrison_places | {
        place
        for place in state.get_points_by_place(player)
        if place == capital or place in state.world.client_by_region
    }


def list_target_claims(state: State, player: str) -> list[Claim]:
    """Return the claims of `player` to their assigned province, and to those with a shortfall of at most two places."""
    return [
        claim
        for claim in list_claims(state, player)
        if claim.shortfall <= 2 or claim.province == state.posts[player].province
    ]


def get_enemy_strength(state: State, side: str, place: str) -> int:
    rivals = [
        other_side for other_side in state.list_other_sides(side, [place]) if not state.is_at_peace(side, other_side)
    ]
    return max((state.get_points(other_side, place) for other_side in rivals), default=0)


def score_goals(state: State, side: str, strength: int) -> dict[str, float]:
    """Return the score of each candidate region in `state` as a destination for `strength` points of `side`. Other
    regions are omitted.
    """
    goal_scores = _score_weaker_enemies(state, side, strength)
    if not state.is_roman(side):
        return goal_scores
    provinces_by_id, holders_by_province = compute_provinces(state), compute_province_holders(state)
    for name, land in provinces_by_id.items():
        if side not in holders_by_province[name]:
            region_score = land.value * (2 if name == state.posts[side].province else 1) / len(land.regions)
            for region in (region for region in land.regions if not state.list_sides_in_place(region)):
                goal_scores[region] = goal_scores.get(region, 0) + region_score
    for region in state.world.regions:
        if state.is_wild(region) and strength >= state.house.invasion_strength + 2:
            goal_scores[region] = strength / (2 if state.world.nation_by_region[region] in state.broached else 3)
        elif region in state.world.client_by_region and not state.list_sides_in_place(region):
            goal_scores[region] = 2.2
    if (capital := state.world.map_model.capital) and state.season in (Season.EARLY_AUTUMN, Season.LATE_AUTUMN):
        goal_scores[state.world.cities[capital]] = 1.5 * (not state.list_sides_in_place(capital)) + goal_scores.get(
            state.world.cities[capital], 0
        )
    return goal_scores


def _score_weaker_enemies(state: State, side: str, strength: int) -> dict[str, float]:
    goal_scores = {}
    for place in state.list_occupied_places():
        if (
            (enemy_points := get_enemy_strength(state, side, place))
            and enemy_points < strength
            and place not in state.world.borders
        ):
            goal_scores[state.world.get_region(place)] = 1.5 + enemy_points / 2 + (not state.is_roman(side))
    return goal_scores


def has_siege_target(state: State, side: str, field: str) -> bool:
    city = state.world.city_by_region.get(field)
    holder = find_city_holder(state, city) if city else None
    if city in state.native_cities:
        return state.is_roman(side)
    return holder is not None and not state.is_at_peace(side, holder)


def compute_best_goal_score(world: World, region: str, goal_scores: Mapping[str, float], *, can_sail: bool) -> float:
    """Return the highest of `goal_scores` after discounting each for its distance from `region`, or 0 if no goal is
    reachable.

    Distances in `world` include sea crossings if `can_sail` is true.
    """
    distances = _compute_distances(world, region, can_sail)
    return max(
        (value * _DISCOUNT_PER_TURN ** distances[goal] for goal, value in goal_scores.items() if goal in distances),
        default=0,
    )


@lru_cache(maxsize=1024)
def _compute_distances(world: World, start: str, can_sail: bool) -> dict[str, int]:
    """Return the number of turns needed to reach each reachable region of `world` from `start`. If `can_sail` is true,
    include voyages, except to a nation's land.
    """
    distances, frontier = {start: 0}, [start]
    for region in frontier:
        for neighbour in (*world.neighbours[region], *(world.list_overseas_regions(region) if can_sail else ())):
            if neighbour not in distances and (
                neighbour in world.neighbours[region] or neighbour not in world.nation_by_region
            ):
                distances[neighbour] = distances[region] + 1
                frontier.append(neighbour)
    return distances
