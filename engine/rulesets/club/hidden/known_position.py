"""The position as one player believes it to be, and as the delayed public journal shows it.

Both are built from allow-lists, so that a field added to `State` or to campaign.yaml is hidden until it is listed here.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, Concatenate

from engine.kernel.name_registry import NameRegistry
from engine.rulesets.club.file_models import Campaign, Player
from engine.rulesets.club.hidden.force_models import Detachment
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.hidden.models import Knowledge, PlaceReport
from engine.rulesets.club.hidden.sight import list_tracked_players
from engine.rulesets.club.house_rules_validation import has_army_strength
from engine.rulesets.club.setup import collect_troop_names
from engine.rulesets.club.state import State
from engine.rulesets.club.status import compute_standings
from engine.rulesets.club.victory import find_winners, is_over

_COMMON_FIELDS = ("house", "world", "rules_revision", "year", "season")
"""The fields of `State` that everybody knows."""
_JOURNAL_FIELDS = (
    *("prestige", "holders", "capitals", "armies", "sieges", "counters", "record", "team_points", "changed_sides"),
    *("out", "overlords", "wars", "alliances", "kinds", "forts", "razed", "boons", "bought_armies", "ended"),
    *("titles", "units", "army_kinds", "merged_armies"),
)
"""The other fields of `State` that the delayed journal may show."""
_COMMON_CAMPAIGN_KEYS = (
    *("format", "title", "rules", "first_year", "years", "last_turn", "id", "repository", "site_url", "umpire"),
    *("sealed", "dice", "schedule", "map", "house_rules", "turns", "seasons", "teams", "team_land", "troops"),
    "from_turn",
)
_COMMON_PLAYER_KEYS = (
    *("name", "github", "colour", "portrait", "history", "joins", "handovers", "team", "capital", "places", "goal"),
)
_COMMON_NAME_KINDS = ("player", "side", "holder", "place")
_EMPTY_PLAYER = Player()


def build_known_position(state: State, player: str | None) -> KnownState:
    """Return what `player` knows of `state`, or what everybody knows from the start if `player` is None or has not
    joined. It also has the result, if the campaign is over.

    Return `state` itself if it is already the knowledge of `player`. Another player's knowledge gives only what
    everybody knows.
    """
    if isinstance(state, KnownState) and state.viewer == player:
        return state
    viewer = player if player in state.prestige and not isinstance(state, KnownState) else None
    known_state = KnownState(
        viewer=player,
        has_strength=has_army_strength(state),
        campaign=state.campaign,
        names=state.names,
        prestige=dict.fromkeys(state.players, 0),
        **{name: getattr(state, name) for name in _COMMON_FIELDS},
    )
    entries = {member: state.campaign.players[member] for member in state.players}
    known_state.capitals = {member: entry.capital for member, entry in entries.items() if entry.capital}
    if viewer:
        known_state.tracked_players = tuple(list_tracked_players(state, viewer))
        _copy_forces(state, known_state, viewer)
        _copy_player_totals(state, known_state, viewer)
        _copy_relations(state, known_state, viewer)
        known_state.letters = _select_entries(state.letters, [viewer])
    knowledge = state.knowledge.get(viewer or "") or Knowledge()
    reports = _collect_place_reports(state, knowledge)
    _apply_place_reports(known_state, reports)
    if viewer:
        known_state.knowledge = {viewer: Knowledge(list(knowledge.sightings), reports)}
    known_state.campaign = _restrict_campaign(state.campaign, known_state.tracked_players)
    known_state.names = _restrict_names(known_state, state.names)
    if not state.under_way and (is_over(state) or state.turn_number - 1 == state.campaign.last_turn):
        known_state.ended, known_state.final_standings = tuple(find_winners(state)), tuple(compute_standings(state))
    return known_state


def build_journal_position(state: State) -> State:
    """Return `state` as the delayed journal may show it: without routes, letters, couriers or knowledge, and without
    the forces of players who have yet to join.

    Return `state` itself if it is not double-blind, or is already one reader's knowledge.
    """
    if not state.house.hidden or isinstance(state, KnownState):
        return state
    journal_state = State(
        campaign=_restrict_campaign(state.campaign, state.players),
        names=state.names,
        detachments=_copy_detachments(state, state.armies, None),
        **{name: getattr(state, name) for name in (*_COMMON_FIELDS, *_JOURNAL_FIELDS)},
    )
    journal_state.names = _restrict_names(journal_state, state.names)
    return journal_state


def use_known_position[**P, R](
    function: Callable[Concatenate[State, str, P], R],
) -> Callable[Concatenate[State, str, P], R]:
    """Return a wrapper of `function` that replaces its `state` argument with the known position of its `player`
    argument if the campaign is double-blind.
    """

    def call_function(state: State, player: str, /, *args: P.args, **kwargs: P.kwargs) -> R:
        return function(build_known_position(state, player) if state.house.hidden else state, player, *args, **kwargs)

    return call_function


def _select_entries[V](entries: Mapping[str, V], keys: Iterable[str]) -> dict[str, V]:
    """Return the `entries` that have one of `keys`, in the order of `keys`, with shallow copies of their values."""
    return {key: copy(entries[key]) for key in keys if key in entries}


def _copy_forces(state: State, known_state: KnownState, viewer: str) -> None:
    """Copy from `state` to `known_state` the armies, units and capitals of its tracked players, and the routes and
    stances of `viewer`.
    """
    players = known_state.tracked_players
    known_state.armies = {
        army_id: replace(army, troops=dict(army.troops))
        for army_id, army in state.armies.items()
        if army.player in players
    }
    known_state.army_kinds = _select_entries(state.army_kinds, known_state.armies)
    known_state.routes = _select_entries(state.routes, state.armies_of(viewer))
    known_state.stances = _select_entries(state.stances, state.armies_of(viewer))
    known_state.detachments = _copy_detachments(state, known_state.armies, viewer)
    known_state.merged_armies = state.merged_armies & known_state.armies.keys()
    known_state.units = {unit_id: copy(unit) for unit_id, unit in state.units.items() if unit.player in players}
    known_state.capitals |= _select_entries(state.capitals, players)
    known_state.bought_armies = _select_entries(state.bought_armies, [viewer])


def _copy_detachments(state: State, army_ids: Iterable[str], viewer: str | None) -> dict[str, Detachment]:
    """Return the detachments of `state` among `army_ids`, with the order to rejoin only for those of `viewer`."""
    return {
        army_id: detachment if state.armies[army_id].player == viewer else replace(detachment, is_rejoining=False)
        for army_id, detachment in _select_entries(state.detachments, army_ids).items()
    }


def _copy_player_totals(state: State, known_state: KnownState, viewer: str) -> None:
    """Copy from `state` to `known_state` the scores, counters, battle records, boons and titles of `viewer` and of
    their tracked team-mates, and their team's points.
    """
    faction = state.get_faction(viewer)
    players = tuple(player for player in known_state.tracked_players if state.get_faction(player) == faction)
    known_state.scored_players = players
    known_state.prestige |= _select_entries(state.prestige, players)
    known_state.counters = {
        counter: {player: state.get_balance(player, counter) for player in players} for counter in state.house.counters
    }
    known_state.record = {
        result_kind: {player: state.count_battles(player, result_kind) for player in players}
        for result_kind in ("won", "drawn", "lost")
    }
    known_state.team_points = _select_entries(state.team_points, [faction])
    known_state.boons = _select_entries(state.boons, players)
    known_state.titles = {title: holder for title, holder in sorted(state.titles.items()) if holder in players}


def _copy_relations(state: State, known_state: KnownState, viewer: str) -> None:
    """Copy from `state` to `known_state` who is out, who has changed teams, and the wars, alliances, offers and
    vassalage that involve `viewer`.
    """
    faction, overlord = state.get_faction(viewer), state.overlords.get(viewer, viewer)
    known_state.out, known_state.changed_sides = set(state.out), _select_entries(state.changed_sides, state.players)
    known_state.wars = {pair_key for pair_key in state.wars if faction in pair_key.split("/")}
    known_state.alliances = {pair_key for pair_key in state.alliances if faction in pair_key.split("/")}
    known_state.offers = {key: turn for key, turn in state.offers.items() if viewer in key.split("/")[1:]}
    known_state.overlords = dict.fromkeys(state.list_vassals(overlord), overlord)


def _collect_place_reports(state: State, knowledge: Knowledge) -> dict[str, PlaceReport]:
    """Return a report, by place in map order, of each place that has one in `knowledge` or a starting holder in
    `state`.

    Everybody knows each player's starting places, as of the turn before they join.
    """
    campaign = state.campaign
    reports = {
        place: PlaceReport(turn=0, holder=team_id) for team_id, team in campaign.teams.items() for place in team.places
    } | knowledge.places
    for player in sorted(state.players, key=lambda player: campaign.players[player].joins):
        entry = campaign.players[player]
        owner, start_turn = entry.team if campaign.team_land and entry.team else player, entry.joins - 1
        for place in entry.starting_places:
            if place not in reports or reports[place].turn <= start_turn:
                report = reports.get(place) or PlaceReport(turn=start_turn)
                reports[place] = replace(report, turn=start_turn, holder=owner, siege=None)
    return {place: reports[place] for place in state.world.places if place in reports}


def _apply_place_reports(known_state: KnownState, reports: Mapping[str, PlaceReport]) -> None:
    """Set the holders, forts, ruins, sieges and kinds of `known_state` from `reports`, which are keyed by place."""
    entries = reports.items()
    known_state.holders = {place: report.holder for place, report in entries if report.holder}
    known_state.forts = {place: report.fort_count for place, report in entries if report.fort_count}
    known_state.razed = {place: report.turn for place, report in entries if report.is_razed}
    known_state.sieges = {place: report.siege for place, report in entries if report.siege}
    known_state.kinds = {place: report.kind for place, report in entries if report.kind}


def _restrict_campaign(campaign: Campaign, known_players: Collection[str]) -> Campaign:
    """Return `campaign` with only the keys that everybody knows, except for the whole entries of `known_players`."""
    players = {
        player: entry
        if player in known_players
        else _EMPTY_PLAYER.model_copy(update={key: getattr(entry, key) for key in _COMMON_PLAYER_KEYS})
        for player, entry in campaign.players.items()
    }
    values: dict[str, Any] = {key: getattr(campaign, key) for key in _COMMON_CAMPAIGN_KEYS} | {"players": players}
    return Campaign.model_construct(campaign.model_fields_set & values.keys(), **values)


def _restrict_names(state: State, names: NameRegistry) -> NameRegistry:
    """Return `names` with only the armies and troop types that occur in `state`, whose campaign is already
    restricted.
    """
    troop_names = names.kinds["troop"]
    if not state.campaign.troops:
        sightings = (sighting for knowledge in state.knowledge.values() for sighting in knowledge.sightings)
        troop_types = {troop_type for sighting in sightings for troop_type in sighting.troops}
        troop_types.update(troop_type for army in state.armies.values() for troop_type in (*army.full, *army.troops))
        troop_names = _select_entries(troop_names, sorted(troop_types)) | collect_troop_names(state.campaign)
    return NameRegistry(
        {kind: table for kind, table in names.kinds.items() if kind in _COMMON_NAME_KINDS}
        | {"army": _select_entries(names.kinds["army"], state.armies), "troop": troop_names}
    )
