"""What forces see, and how sightings and reports of places enter a player's knowledge.

Observing is idempotent, and follows every change during the marches. What a player sees therefore does not depend on
how many impulses the hidden forces cause.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain, count, takewhile

from engine.kernel.events import Event
from engine.rulesets.club.hidden.models import Knowledge, PlaceReport, Sighting
from engine.rulesets.club.map_model import ANY_KIND
from engine.rulesets.club.state import State, Turn
from engine.toolkit.events import PlaceTaken
from engine.toolkit.meetings import Meeting
from engine.toolkit.position import UNTYPED_TROOPS

MAX_SIGHTINGS_PER_PLAYER = 12
"""The number of sightings of one player beyond which another forgets the oldest. Those of the newest turn all stay."""
_DETAIL_RANKS = {"presence": 0, "rough": 1, "exact": 2}
_DEFAULT_SIGHT, _DEFAULT_DETAIL = 1, "rough"


def list_army_values[T](state: State, army_id: str, values: dict[str, T]) -> list[T]:
    """Return the entries of the `ByTroops` setting `values` that apply to the army `army_id` in `state`, possibly none.

    The army's kind takes precedence. Otherwise there is an entry for each type of its troops, by default that of `any`.
    """
    if (kind := state.army_kinds.get(army_id)) in values:
        return [values[kind]]
    troop_types = [troop_type for troop_type, count in state.armies[army_id].troops.items() if count] or [ANY_KIND]
    keys = [troop_type if troop_type in values else ANY_KIND for troop_type in troop_types]
    return [values[key] for key in keys if key in values]


def get_sight_range(state: State, army_id: str) -> int:
    """Return the number of links that the army `army_id` in `state` can see: the range of its kind if that has one, and
    otherwise the greatest among its troops.
    """
    assert state.house.hidden
    return max(list_army_values(state, army_id, {ANY_KIND: _DEFAULT_SIGHT} | state.house.hidden.sight))


def is_in_sight(state: State, army_id: str, place: str) -> bool:
    """Return whether the army `army_id` in `state` is on the map and has `place` within its sight range."""
    start = state.armies[army_id].at
    return start is not None and state.world.get_distance(start, place) <= get_sight_range(state, army_id)


def list_tracked_players(state: State, player: str) -> list[str]:
    """Return the players in `state` whose forces and places `player` always knows: `player` and, with `friends:
    always`, their allies.
    """
    has_friends = state.house.hidden is not None and state.house.hidden.friends == "always"
    return [other for other in state.players if other == player or (has_friends and state.is_allied(player, other))]


def compute_strength_band(strength: int) -> tuple[int, int]:
    """Return the minimum and maximum of the band that contains `strength`: 1-2, 3-5, 6-10, 11-20, 21-50 and so on.

    The bands are fixed, so that repeated sightings reveal no more than one does.
    """
    minimum, maximums = 1, (factor * 10**power for power in count() for factor in (2, 5, 10))
    while (maximum := next(maximums)) < strength:
        minimum = maximum + 1
    return minimum, maximum


def build_sighting(state: State, army_ids: Sequence[str], observer: str, turn_number: int, detail: str) -> Sighting:
    """Return the sighting by `observer` in `turn_number`, with `detail`, of the armies `army_ids` in `state`, which
    belong to one player and are in one place.
    """
    armies, strength = [state.armies[army_id] for army_id in army_ids], state.strength(*army_ids)
    troops = Counter[str]()
    for army in armies if detail == "exact" else ():
        troops.update({troop_type: size for troop_type, size in army.troops.items() if size})
    return Sighting(
        turn=turn_number,
        at=armies[0].at or "",
        player=armies[0].player,
        observer=observer,
        detail=detail,
        strength={"exact": (strength, strength), "rough": compute_strength_band(strength)}.get(detail),
        troops={} if UNTYPED_TROOPS in troops else dict(sorted(troops.items())),
        is_army_count=detail != "presence" and not any(army.full for army in armies),
    )


def list_position_reports(state: State, player: str, turn_number: int) -> list[Sighting]:
    """Return an exact sighting, dated `turn_number`, of the forces of `player` in each place in `state`, with `player`
    as the observer.
    """
    return [
        build_sighting(state, army_ids, player, turn_number, "exact")
        for army_ids in _group_stacks(state, state.armies_of(player)).values()
    ]


def add_sightings(state: State, player: str, sightings: Iterable[Sighting]) -> None:
    """Add the reported `sightings` to the knowledge of `player` in `state`, except where it has a newer one, or an
    equally detailed one of the same turn.

    A friend's report of their own position supersedes all older sightings of them. `MAX_SIGHTINGS_PER_PLAYER` applies.
    """
    known_sightings = _index_sightings(state, player)
    for sighting in sightings:
        key = sighting.at, sighting.player
        if key not in known_sightings or _get_sighting_rank(known_sightings[key]) < _get_sighting_rank(sighting):
            known_sightings[key] = sighting if sighting.observer == player else replace(sighting, observer_army=None)
    _store_sightings(state, player, known_sightings.values())


def add_place_reports(state: State, player: str, reports: Mapping[str, PlaceReport]) -> None:
    """Add to the knowledge of `player` in `state` those of `reports`, keyed by place, for which it has no report or an
    older one.
    """
    places = state.knowledge.setdefault(player, Knowledge()).places
    places |= {
        place: report for place, report in reports.items() if place not in places or places[place].turn < report.turn
    }


def record_sightings(turn: Turn) -> None:
    """Add what every force now sees in `turn` to its player's knowledge. Do nothing unless it is double-blind."""
    observe_position(turn.position, turn.number, turn.events)


def observe_position(state: State, turn_number: int, events: Sequence[Event] = ()) -> None:
    """Add the forces and places that each player now sees to their knowledge in `state`, dated `turn_number`.

    A player also learns of the places that they have lost, whose captors are in the turn's `events`. Do nothing unless
    the campaign is double-blind.
    """
    if not state.house.hidden:
        return
    for player in state.players:
        _observe_own_places(state, player, turn_number, events)
    recorder = SightingRecorder(state, turn_number)
    recorder.observe_places(state.world.places)
    recorder.store_sightings()


class SightingRecorder:
    """Collects the sightings of one or more observations of `state`, dated `turn_number`, and stores them once."""

    def __init__(self, state: State, turn_number: int) -> None:
        self._state, self._turn_number = state, turn_number
        self._sightings = {player: defaultdict[str, dict[str, Sighting]](dict) for player in state.players}
        """The sightings that each player has, by place and then by observed player."""
        self._observed_views: set[tuple[str, str, str]] = set()
        """The player, place and detail of each view that has been observed. A place's are removed when it changes."""
        for player, sightings_by_place in self._sightings.items():
            for sighting in state.knowledge[player].sightings:
                sightings_by_place[sighting.at][sighting.player] = sighting

    def observe_places(self, changed_places: Collection[str | None]) -> None:
        """Observe with each force that has any of `changed_places` in sight: collect its sightings, and add its reports
        of places to its player's knowledge. No other place may have changed since the last observation.
        """
        state, turn_number = self._state, self._turn_number
        stacks, owners_by_place = _group_stacks(state, state.armies), defaultdict[str, list[str]](list)
        for place, owner in stacks:
            owners_by_place[place].append(owner)
        get_place_report = cache(lambda place: build_place_report(state, place, turn_number))
        get_sighting = cache(lambda key, detail: build_sighting(state, stacks[key], "", turn_number, detail))
        self._observed_views = {view for view in self._observed_views if view[1] not in changed_places}
        for player, sightings_by_place in self._sightings.items():
            for place, (army_id, detail) in _map_viewpoints(state, player, changed_places).items():
                if (player, place, detail) in self._observed_views:
                    continue
                self._observed_views.add((player, place, detail))
                state.knowledge[player].places[place] = get_place_report(place)
                sightings = sightings_by_place[place]
                for owner, sighting in sightings.items():
                    if sighting.gone_turn is None and (place, owner) not in stacks:
                        sightings[owner] = replace(sighting, gone_turn=turn_number)
                for owner in (owner for owner in owners_by_place[place] if owner != player):
                    sighting = get_sighting((place, owner), "exact" if state.is_allied(player, owner) else detail)
                    if not (owner in sightings and _is_redundant(sighting, sightings[owner])):
                        sightings[owner] = replace(sighting, observer=player, observer_army=army_id)

    def store_sightings(self) -> None:
        """Replace each player's sightings in the position with those that have been collected."""
        for player, sightings_by_place in self._sightings.items():
            _store_sightings(self._state, player, chain.from_iterable(map(dict.values, sightings_by_place.values())))


def record_battle_sightings(turn: Turn, meeting: Meeting) -> None:
    """Add to the knowledge of each player who fights or has an army in `meeting` an exact sighting, dated by `turn`, of
    the other players' armies in it that are on the map. Do nothing unless the campaign is double-blind.
    """
    state = turn.position
    if not state.house.hidden:
        return
    stacks = _group_stacks(state, (army_id for party in meeting.parties for army_id in party.armies))
    players = {member for party in meeting.parties for member in party.members} | {owner for _, owner in stacks}
    for player in (player for player in state.players if player in players):
        observer_army = next(iter(stacks.get((meeting.place, player), ())), None)
        new_sightings = {
            key: replace(build_sighting(state, army_ids, player, turn.number, "exact"), observer_army=observer_army)
            for key, army_ids in stacks.items()
        }
        _store_sightings(state, player, (_index_sightings(state, player) | new_sightings).values())


def build_place_report(state: State, place: str, turn_number: int) -> PlaceReport:
    """Return the true state of `place` in `state`, dated `turn_number`."""
    return PlaceReport(
        turn=turn_number,
        holder=state.holders.get(place),
        fort_count=state.forts.get(place, 0),
        is_razed=place in state.razed,
        siege=state.sieges.get(place),
        kind=state.kinds.get(place),
    )


def _group_stacks(state: State, army_ids: Iterable[str]) -> dict[tuple[str, str], list[str]]:
    """Return those of `army_ids` that are on the map, grouped by place and player."""
    stacks: dict[tuple[str, str], list[str]] = {}
    for army_id in army_ids:
        if place := state.armies[army_id].at:
            stacks.setdefault((place, state.armies[army_id].player), []).append(army_id)
    return stacks


def _map_viewpoints(state: State, player: str, changed_places: Collection[str | None]) -> dict[str, tuple[str, str]]:
    """Return, for each place that `player` sees in `state`, the id of the first army that sees it in most detail, and
    that level of detail.

    Only the armies that have any of `changed_places` in sight count.
    """
    assert state.house.hidden
    details: dict[str, str] = {ANY_KIND: _DEFAULT_DETAIL, **state.house.hidden.sightings}
    viewpoints: dict[str, tuple[str, str]] = {}
    for army_id in state.armies_of(player):
        visible_places = _list_places_in_sight(state, army_id)
        if not any(place in changed_places for place in visible_places):
            continue
        detail = max(list_army_values(state, army_id, details), key=_DETAIL_RANKS.__getitem__)
        for place in visible_places:
            if place not in viewpoints or _DETAIL_RANKS[viewpoints[place][1]] < _DETAIL_RANKS[detail]:
                viewpoints[place] = army_id, detail
    return viewpoints


def _list_places_in_sight(state: State, army_id: str) -> list[str]:
    distances, sight_range = state.world.get_distances(state.armies[army_id].at or ""), get_sight_range(state, army_id)
    return list(takewhile(lambda place: distances[place] <= sight_range, distances))


def _observe_own_places(state: State, player: str, turn_number: int, events: Sequence[Event]) -> None:
    """Update the knowledge of `player` in `state` with reports, dated `turn_number`, of the places that they or their
    tracked friends hold or have just lost. Of a lost place, they learn only its captor in `events`, or else its current
    holder.
    """
    reports = state.knowledge.setdefault(player, Knowledge()).places
    owners = {state.get_owner(tracked_player) for tracked_player in list_tracked_players(state, player)}
    for place, report in reports.items():
        if report.holder in owners and (holder := state.holders.get(place)) not in owners:
            for event in events:
                if isinstance(event, PlaceTaken) and event.place == place and event.holder in owners:
                    holder = event.by and state.get_owner(event.by)
            reports[place] = PlaceReport(turn=turn_number, holder=holder, is_razed=report.is_razed, kind=report.kind)
    for place in (place for place, holder in state.holders.items() if holder in owners):
        reports[place] = build_place_report(state, place, turn_number)


def _index_sightings(state: State, player: str) -> dict[tuple[str, str], Sighting]:
    """Return the sightings that `player` has in `state`, keyed by place and observed player."""
    knowledge = state.knowledge.get(player) or Knowledge()
    return {(sighting.at, sighting.player): sighting for sighting in knowledge.sightings}


def _get_sighting_rank(sighting: Sighting) -> tuple[int, int, bool]:
    return sighting.turn, _DETAIL_RANKS[sighting.detail], sighting.gone_turn is not None


def _is_redundant(later: Sighting, earlier: Sighting) -> bool:
    """Return whether `later` is of the same turn as `earlier`, and neither contradicts it nor has more detail."""
    if earlier.turn != later.turn or earlier.gone_turn is not None:
        return False
    if earlier.detail == later.detail:
        return (earlier.strength, earlier.troops) == (later.strength, later.troops)
    if _DETAIL_RANKS[earlier.detail] < _DETAIL_RANKS[later.detail] or not earlier.strength:
        return False
    return not later.strength or later.strength[0] <= earlier.strength[0] <= later.strength[1]


def _store_sightings(state: State, player: str, sightings: Iterable[Sighting]) -> None:
    """Replace the sightings of `player` in `state` with `sightings`, newest first.

    Omit those of tracked players, those that precede a friend's report of their own position, and those beyond
    `MAX_SIGHTINGS_PER_PLAYER` unless they are of their subject's newest turn.
    """
    tracked_players, kept_sightings = list_tracked_players(state, player), []
    newest_turns, self_report_turns, counts = dict[str, int](), dict[str, int](), Counter[str]()
    for sighting in sorted(sightings, key=lambda entry: (-entry.turn, entry.player, entry.at)):
        subject = sighting.player
        is_newest = newest_turns.setdefault(subject, sighting.turn) == sighting.turn
        is_superseded = sighting.turn < self_report_turns.get(subject, 0)
        if sighting.observer == subject:
            self_report_turns.setdefault(subject, sighting.turn)
        counts[subject] += 1
        is_within_limit = is_newest or counts[subject] <= MAX_SIGHTINGS_PER_PLAYER
        if is_within_limit and not is_superseded and subject not in tracked_players:
            kept_sightings.append(sighting)
    state.knowledge.setdefault(player, Knowledge()).sightings = kept_sightings
