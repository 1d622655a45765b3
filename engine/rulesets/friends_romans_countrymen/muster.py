"""Replacements: the number that a player's income buys, and their placement."""

from collections import Counter
from collections.abc import Mapping
from math import ceil
from typing import Any

from engine.kernel.forms import PlaceId, SkipEmpty, parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision
from engine.kernel.text import format_count
from engine.rulesets.friends_romans_countrymen.control import compute_controllers, compute_provinces
from engine.rulesets.friends_romans_countrymen.events import Mustered
from engine.rulesets.friends_romans_countrymen.movement import Moves, is_leaving_region
from engine.rulesets.friends_romans_countrymen.state import State, Turn


def compute_replacements(state: State, income: int, *, has_marched: bool = False) -> int:
    house_rules = state.house
    table = house_rules.replacements
    replacement_count = (
        table[min(income, len(table) - 1)] if table else ceil(income / house_rules.income_per_replacement)
    )
    return replacement_count // house_rules.winter_march_keeps_one_in if has_marched else replacement_count


def compute_points_bought(state: State, player: str, budget: int) -> int:
    """Return the points that `budget` replacements buy for `player`. Points beyond full strength cost more."""
    base_cost_points = min(budget, max(0, state.house.full_strength - state.get_strength(player)))
    return base_cost_points + (budget - base_cost_points) // state.house.extra_point_cost


def muster_replacements(turn: Turn, incomes: Mapping[str, int], moves: Moves) -> None:
    state = turn.position
    for player, income in incomes.items():
        has_marched = any(route.side == player and is_leaving_region(state, route) for route in moves)
        budget = compute_replacements(state, income, has_marched=has_marched)
        bought_points = compute_points_bought(state, player, budget)
        relief_points = max(0, state.house.least_army - state.get_strength(player) - bought_points)
        question = _build_muster_decision(state, player, bought_points + relief_points, is_ruined=relief_points > 0)
        placements = turn.decide(question) if bought_points + relief_points else {}
        if placements is None or not (relief_points or compute_replacements(state, income)):
            continue
        turn.emit(
            Mustered(
                key=question.key,
                player=player,
                replacements=budget,
                marched=has_marched,
                bought=bought_points,
                relief=relief_points,
                placed=placements,
            )
        )
        for place, points in placements.items():
            state.add_points(player, place, points)
            turn.post("strength", player, points, "muster", "mustered", place)


def _list_muster_places(state: State, player: str, *, is_ruined: bool) -> list[str]:
    """Return the unbesieged places that `player` controls and that have capacity for replacements, largest group first.

    If there are none and `is_ruined` is true, return the fields of the player's province that have capacity.
    """
    controlled_places = state.world.sort_places(
        place for place, holder in compute_controllers(state).items() if holder == player
    )
    places = [
        place for place in controlled_places if place not in state.sieges and state.compute_capacity(player, place) > 0
    ]
    if is_ruined and not places:
        return [
            region
            for region in compute_provinces(state)[state.posts[player].province].regions
            if state.compute_capacity(player, region) > 0
        ]
    return sorted(places, key=lambda place: -state.get_points(player, place))


def _build_muster_decision(state: State, player: str, points: int, *, is_ruined: bool) -> Decision[dict[str, int]]:
    places, get_region = _list_muster_places(state, player, is_ruined=is_ruined), state.world.get_region
    capacity_by_region = {get_region(place): state.compute_capacity(player, place) for place in places}
    required_points = min(points, sum(capacity_by_region.values()))
    text = f"Where {state.called(player)} musters {format_count(required_points, 'new point')}"
    default: dict[str, int] = {}
    for place in places:
        used_capacity = sum(
            placed_points
            for other_place, placed_points in default.items()
            if get_region(other_place) == get_region(place)
        )
        if share := min(required_points - sum(default.values()), capacity_by_region[get_region(place)] - used_capacity):
            default[place] = share
    return Decision(
        key=f"muster/{player}",
        text=text,
        rule="muster",
        player=player,
        parse_answer=lambda answer: _parse_placements(state, answer, places, capacity_by_region, required_points),
        menu=lambda: _build_muster_menu(state, text, places, capacity_by_region, required_points),
        options=places,
        default=default,
        implicit_answer=default if len(places) < 2 else None,
    )


def _parse_placements(
    state: State, answer: Any, places: list[str], capacity_by_region: Mapping[str, int], required_points: int
) -> dict[str, int]:
    """Return `answer` as points by place. Raise `IllegalAnswerError` unless it puts exactly `required_points` in
    `places`, within `capacity_by_region`.
    """
    hint = (
        f"They can join in {state.names.join_display_names(places, 'or', 'place')}." if places else "Nowhere has room."
    )
    raw_placements = parse_answer_as(
        SkipEmpty[dict[PlaceId, int]], answer, f"Answer {{PLACE: POINTS}}. {hint}", state.names
    )
    placements = {
        place: raw_placements[place] for place in state.world.sort_places(raw_placements) if raw_placements[place]
    }
    points_by_region: Counter[str] = Counter()
    for place, points in placements.items():
        points_by_region[region := state.world.get_region(place)] += points
        if place not in places or points < 0:
            raise IllegalAnswerError(
                f"{format_count(points, 'new point')} cannot join in {state.place_name(place)}. {hint}"
            )
        if points_by_region[region] > capacity_by_region[region]:
            raise IllegalAnswerError(
                f"{state.place_name(region)} has room for {capacity_by_region[region]} more, field and city together."
            )
    if points_by_region.total() != required_points:
        required_text = format_count(required_points, "new point")
        raise IllegalAnswerError(f"This places {points_by_region.total()}, and there must be exactly {required_text}.")
    return placements


def _build_muster_menu(
    state: State, text: str, places: list[str], capacity_by_region: Mapping[str, int], required_points: int
) -> Menu:
    options = [
        Option(
            label=f"Muster {AMOUNT_PLACEHOLDER} in {state.place_name(place)}",
            path=(place,),
            value=AMOUNT_PLACEHOLDER,
            amount=(1, min(required_points, capacity_by_region[region])),
            uses_each={"new": 1, f"room/{region}": 1},
            to=place,
        )
        for place, region in zip(places, map(state.world.get_region, places), strict=True)
    ]
    constraints = {
        f"room/{region}": Constraint(capacity, f"{state.place_name(region)} has room for {capacity} more.")
        for region, capacity in capacity_by_region.items()
    }
    total_constraint = Constraint(
        required_points,
        f"Place exactly {format_count(required_points, 'point')}.",
        least=required_points,
        left=f"That leaves {AMOUNT_PLACEHOLDER} to place.",
    )
    return Menu([Section(text, options)], {"new": total_constraint} | constraints)
