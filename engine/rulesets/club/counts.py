"""Counts: the values that the names in an amount or a condition stand for, such as `cities` or `opponent's gold`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from engine.kernel.events import Event
from engine.kernel.text import slugify
from engine.rulesets.club.amount_notation import Count
from engine.rulesets.club.rosters.counts import UnitMeasure, iter_unit_measures
from engine.rulesets.club.state import State
from engine.rulesets.club.triggers.moments import Moment, get_event_classes, iter_trigger_moments
from engine.toolkit.forces import compute_missing_troops
from engine.toolkit.nouns import Noun

OWNER_ALIASES = {"anyone": "everyone", "enemy": "opponent", "army": "player", "unit": "player"}
"""The role that each other owner keyword in a count maps to. `army` and `unit` also restrict the count to the armies or
unit of the `Moment`.
"""


def list_side_players(state: State, side: str | None) -> list[str]:
    """Return `[side]` if `side` is a player in `state`, its members if it is a team, and otherwise `[]`."""
    return [] if side is None else [side] if side in state.prestige else state.list_members(side)


def select_players(state: State, role: str, moment: Moment) -> list[str]:
    """Return the players in `state` that `role`, which is one of `ROLES` or the id of a side, selects relative to
    `moment`.
    """
    players = list_side_players(state, moment.player)
    sides = {"player": moment.player, "opponent": moment.opponent, "holder": state.holders.get(moment.place or "")}
    if role in sides:
        return list_side_players(state, sides[role])
    if role in ("leader", "last"):
        scores = {player: state.compute_score(player) for player in state.survivors}
        extreme_score = (max if role == "leader" else min)(scores.values(), default=0)
        return [player for player in scores if scores[player] == extreme_score]
    factions = {*map(state.get_faction, players)}
    predicates: dict[str, Callable[[str], bool]] = {
        "overlord": lambda other: other in map(state.overlords.get, players),
        "vassals": lambda other: state.overlords.get(other) in players,
        "realm": lambda other: other in players or state.overlords.get(other) in players,
        "team": lambda other: state.get_faction(other) in factions,
        "team-mates": lambda other: other not in players and state.get_faction(other) in factions,
        "allies": lambda other: other not in players and any(state.is_allied(other, player) for player in players),
        "others": lambda other: other not in players,
        "everyone": lambda other: True,
    }
    return list(filter(predicates[role], state.survivors)) if role in predicates else list_side_players(state, role)


def is_place_match(state: State, place: str, name: str) -> bool:
    """Return whether `name` is `any`, is `capital` and `place` is one, or is the id of `place`, of one of its kinds, or
    of a region that contains it in `state`.
    """
    region = state.world.chart.regions.get(name)
    return (
        name in (place, "any", *state.get_place_kinds(place))
        or (name == "capital" and place in state.capitals.values())
        or (region is not None and place in region.places)
    )


@dataclass(frozen=True)
class CountScope:
    """The players, places and armies that one count ranges over."""

    state: State
    count: Count
    moment: Moment
    events: Sequence[Event]
    players: list[str]

    def includes_place(self, place: str | None) -> bool:
        if (scope := self.count.scope) is None or place is None:
            return scope is None
        if scope == "nearby":
            return self.moment.place is not None and place in self.state.world.neighbours[self.moment.place]
        return place == self.moment.place if scope == "here" else is_place_match(self.state, place, scope)

    @property
    def places(self) -> list[str]:
        owners = {*map(self.state.get_owner, self.players)}
        return [
            place for place, holder in self.state.holders.items() if holder in owners and self.includes_place(place)
        ]

    @property
    def armies(self) -> list[str]:
        return [
            army_id
            for player in self.players
            for army_id in self.state.armies_of(player)
            if self.includes_place(self.state.armies[army_id].at)
            and (self.count.owner != "army" or army_id in self.moment.armies)
        ]


type CountFunction = Callable[[CountScope], int]


def _sum_by_player(get_value: Callable[[State, str], int]) -> CountFunction:
    return lambda scope: sum(get_value(scope.state, player) for player in scope.players)


def _count_places(name: str, scope: CountScope) -> int:
    state = scope.state
    matches = {
        place for place in state.world.places if scope.includes_place(place) and is_place_match(state, place, name)
    }
    held_places = matches.intersection(scope.places)
    return int(bool(matches) and held_places == matches) if scope.count.is_whole else len(held_places)


def _count_trigger_occurrences(name: str, scope: CountScope) -> int:
    """Return how many times the trigger condition `name` has occurred in this turn's events, for the players, places
    and armies of `scope`.
    """
    event_class, is_for_anyone = get_event_classes()[name], scope.count.owner in ("anyone", "everyone")
    return sum(
        moment.name == name
        and (is_for_anyone or not {*list_side_players(scope.state, moment.player)}.isdisjoint(scope.players))
        and scope.includes_place(moment.place)
        and (scope.count.owner != "army" or not {*moment.armies}.isdisjoint(scope.moment.armies))
        for event in scope.events
        if isinstance(event, event_class) or name == "invaded"
        for moment in iter_trigger_moments(event)
    )


def _count_regions(scope: CountScope) -> int:
    places = {*scope.places}
    return sum(places.issuperset(region.places) for region in scope.state.world.chart.regions.values())


def _count_allies(state: State, player: str) -> int:
    return len(select_players(state, "allies", Moment(player=player)))


def _compute_rank(scope: CountScope) -> int:
    best_score = max(map(scope.state.compute_score, scope.players), default=0)
    return 1 + sum(scope.state.compute_score(player) > best_score for player in scope.state.survivors)


def _compute_score(scope: CountScope) -> int:
    """Return the total score of the factions in `scope`. Team-mates share one score, which is counted once."""
    state = scope.state
    return sum({state.get_faction(player): state.compute_score(player) for player in scope.players}.values())


COUNTS: dict[str, CountFunction] = {
    "places": partial(_count_places, "any"),
    "capitals": partial(_count_places, "capital"),
    "regions": _count_regions,
    "forts": lambda scope: sum(scope.state.forts.get(place, 0) for place in scope.places),
    "ruins": lambda scope: sum(place in scope.state.razed for place in scope.places),
    "sieges": lambda scope: sum(place in scope.state.sieges for place in scope.places),
    "worth": lambda scope: sum(map(scope.state.worth, scope.places)),
    "armies": lambda scope: len(scope.armies),
    "strength": lambda scope: scope.state.strength(*scope.armies),
    "missing-strength": lambda scope: sum(
        scope.state.sum_troop_strength(compute_missing_troops(scope.state, army_id)) for army_id in scope.armies
    ),
    "score": _compute_score,
    "standing": _compute_rank,
    "wins": _sum_by_player(lambda state, player: state.count_battles(player, "won")),
    "draws": _sum_by_player(lambda state, player: state.count_battles(player, "drawn")),
    "defeats": _sum_by_player(lambda state, player: state.count_battles(player, "lost")),
    "battles": _sum_by_player(lambda state, player: sum(state.count_battles(player, kind) for kind in state.record)),
    "vassals": _sum_by_player(lambda state, player: len(state.list_vassals(player))),
    "overlords": _sum_by_player(lambda state, player: player in state.overlords),
    "allies": _sum_by_player(_count_allies),
    "titles": lambda scope: sum(holder in scope.players for holder in scope.state.titles.values()),
    "players": lambda scope: len(scope.state.survivors),
    "turn": lambda scope: scope.state.turn_number,
    "year": lambda scope: scope.state.year,
}
"""The counts that every campaign has."""


def _count_troops(troop_type: str, scope: CountScope) -> int:
    return sum(scope.state.armies[army_id].troops.get(troop_type, 0) for army_id in scope.armies)


def _count_balance(counter: str, scope: CountScope) -> int:
    return sum(scope.state.get_balance(player, counter) for player in scope.players)


def _count_items(item: str, scope: CountScope) -> int:
    return sum(scope.state.boons.get(player, {}).get(f"shop/{item}", 0) for player in scope.players)


def _count_title(title: str, scope: CountScope) -> int:
    return int(scope.state.titles.get(title) in scope.players)


def _count_season(season: str, scope: CountScope) -> int:
    return int(scope.state.season == season)


def _count_units(measure: UnitMeasure, scope: CountScope) -> int:
    units = scope.state.units
    if scope.count.owner == "unit":
        return int(measure(units[scope.moment.unit])) if scope.moment.unit else 0
    army_ids = scope.armies if scope.count.owner == "army" or scope.count.scope else None
    return sum(
        measure(unit)
        for unit in units.values()
        if unit.is_active and unit.player in scope.players and (army_ids is None or unit.army in army_ids)
    )


def _count_dead_units(scope: CountScope) -> int:
    return sum(unit.status == "dead" and unit.player in scope.players for unit in scope.state.units.values())


def _count_armies_of_kind(kind: str, scope: CountScope) -> int:
    return sum(scope.state.army_kinds.get(army_id) == kind for army_id in scope.armies)


def list_place_names(state: State) -> list[str]:
    """Return the names that `is_place_match` accepts in `state`, except `any`: the ids of kinds, regions and places,
    and `capital`.
    """
    map_kinds = (kind for kinds in state.world.kinds.values() for kind in kinds)
    return [
        *dict.fromkeys((*state.house.kinds, *map_kinds, "capital", *state.world.chart.regions, *state.world.places))
    ]


def iter_counts(state: State) -> Iterator[tuple[str, CountFunction]]:
    """Yield the name and function of each count in the campaign of `state`, in order of precedence."""
    house_rules, words = state.house, state.words
    yield from ((counter, partial(_count_balance, counter)) for counter in house_rules.counters)
    yield from COUNTS.items()
    for name, noun in (("places", words.place), ("armies", words.army), ("strength", words.strength)):
        yield from ((slugify(word), COUNTS[name]) for word in (noun, noun.plural))
    yield from ((name, partial(_count_places, name)) for name in list_place_names(state))
    for kind, traits in house_rules.kinds.items():
        yield slugify(traits.name or kind), partial(_count_places, kind)
    yield from ((season, partial(_count_season, season)) for season in state.campaign.seasons)
    yield from ((item, partial(_count_items, item)) for item in house_rules.shop)
    yield from ((troop, partial(_count_troops, troop)) for troop in state.names.kinds.get("troop", ()))
    titles = (slugify(entry.effect.title) for entry in house_rules.iter_effects() if entry.effect.title)
    yield from ((title, partial(_count_title, title)) for title in titles)
    yield from ((name, partial(_count_trigger_occurrences, name)) for name in get_event_classes())
    yield from ((kind, partial(_count_armies_of_kind, kind)) for kind in house_rules.army_kinds)
    if house_rules.rosters:
        yield "fallen", _count_dead_units
        yield from ((name, partial(_count_units, measure)) for name, measure in iter_unit_measures(state))


def find_count_function(state: State, name: str) -> CountFunction | None:
    """Return the function of the count `name`, which may be singular or plural, or None if `state` has no such
    count.
    """
    plural = name and Noun(name).plural
    return next(
        (
            function
            for known_name, function in iter_counts(state)
            if known_name in (name, plural) or (known_name[:1] == name[:1] != "" and Noun(known_name).plural == name)
        ),
        None,
    )


def evaluate_count(state: State, count: Count, moment: Moment, events: Sequence[Event] = ()) -> int:
    """Return the value of `count` in `state`, relative to `moment`. `events` are those of the turn so far.

    A feat that was not performed counts as 0, as does any other name that has no value.
    """
    if count == Count(count.name) and count.name not in (*state.house.counters, *COUNTS):
        for name in (count.name, f"{count.name}s", count.name.removesuffix("s")):
            if name in moment.numbers:
                return moment.numbers[name]
    owner = count.owner or "player"
    players = select_players(state, OWNER_ALIASES.get(owner, owner), moment)
    function = find_count_function(state, count.name)
    return function(CountScope(state, count, moment, events, players)) if function else 0
