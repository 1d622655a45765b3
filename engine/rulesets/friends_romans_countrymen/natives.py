"""Barbarian land: the natives who gather against an invader, and conquest after their defeat."""

from collections import Counter
from collections.abc import Mapping

from engine.kernel.questions import Roll
from engine.rulesets.friends_romans_countrymen.events import Broached, Conquered, NationSubdued, NativesGathered
from engine.rulesets.friends_romans_countrymen.movement import Moves
from engine.rulesets.friends_romans_countrymen.state import Group, State, Turn

type Natives = dict[Group, int]
"""The natives' points against each Roman group that faces natives."""


def list_groups_in_barbarian_land(state: State, moves: Moves) -> list[Group]:
    """Return the groups that will be on a border or in wild land after `moves`. No voyage leads there, so no die roll
    affects the result.
    """
    world = state.world
    barbarian_places = {*world.borders, *world.list_places(world.nation_by_region.keys() - state.conquered)}
    points = Counter(
        {
            Group(side, place): group_points
            for side, points_by_place in state.troops.items()
            for place, group_points in points_by_place.items()
            if place in barbarian_places
        }
    )
    for route, strength in moves.items():
        for place, change in ((route.start, -strength), (world.get_region(route.end), strength)):
            if place in barbarian_places:
                points[Group(route.side, place)] += change
    return sorted(+points, key=lambda group: (world.get_place_index(group.place), state.sides.index(group.side)))


def roll_natives(turn: Turn, invading_groups: list[Group]) -> dict[Group, Roll]:
    state, rolls = turn.position, {}
    for group in invading_groups:
        if nation := state.find_native_nation(group.place):
            text = f"How many of {state.called(nation)} gather against {state.called(group.side)}"
            if roll := turn.die(f"natives/{group.place}/{group.side}", text):
                rolls[group] = roll
    return rolls


def gather_natives(turn: Turn, rolls: Mapping[Group, Roll]) -> Natives:
    state, house_rules, natives = turn.position, turn.position.house, {}
    for group, roll in rolls.items():
        strength = state.get_points(*group) + house_rules.native_strength[roll.value - 1]
        natives[group] = strength = max(house_rules.fewest_natives, min(house_rules.most_natives, strength))
        nation = state.find_native_nation(group.place) or ""
        turn.emit(NativesGathered(nation=nation, at=group.place, against=group.side, strength=strength, roll=roll))
    return natives


def apply_conquest(turn: Turn, victor: Group, nation: str) -> None:
    """Broach the border, or conquer the region and award its prestige, where `victor` defeated the natives of `nation`.

    Emit `Broached` or `Conquered` on `turn`. If that was the nation's last region, also emit `NationSubdued` and record
    any new province.
    """
    state = turn.position
    if victor.place in state.world.borders:
        state.broached.add(nation)
        turn.emit(Broached(nation=nation, player=victor.side))
        return
    land, was_wild = state.world.nations[nation], state.is_wild(victor.place)
    state.conquered.add(victor.place)
    turn.emit(Conquered(region=victor.place, nation=nation, player=victor.side))
    turn.award(victor.side, state.house.prestige.conquest, "conquest", "conquest", victor.place)
    if was_wild and state.conquered.issuperset(land.regions):
        turn.emit(NationSubdued(nation=nation, province=land.becomes or land.joins, new=bool(land.becomes)))
        if land.becomes:
            state.new_provinces.add(land.becomes)
