"""Campaign set-up: the map, the players' starting places and armies, and players who join late."""

from dataclasses import replace

from engine.kernel.documents import Document, DocumentLocation
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError, Problem, raise_if_problems
from engine.kernel.setup import Setup
from engine.kernel.text import format_title, slugify
from engine.rulesets.club.armies import compute_army_limit, find_muster_place, get_default_troops
from engine.rulesets.club.field_types import expand_entry_list
from engine.rulesets.club.file_models import Campaign
from engine.rulesets.club.hidden.sight import observe_position
from engine.rulesets.club.map_model import ClubMap, ClubWorld
from engine.rulesets.club.rosters.units import add_unit
from engine.rulesets.club.rosters.validation import validate_army_sizes, validate_starting_forces
from engine.rulesets.club.setup_validation import find_misplaced_keys, validate_setup
from engine.rulesets.club.state import NEUTRALS, TABLE, State
from engine.rulesets.club.victory import is_over
from engine.toolkit.forces import create_army
from engine.toolkit.places import parse_map
from engine.toolkit.position import UNTYPED_TROOPS
from engine.toolkit.troops import find_troop_type, parse_tally, resolve_tally

_DEFAULT_MAP = {"places": {TABLE: {"name": "The Table", "score": 0}}}


def create_initial_state(setup: Setup) -> State:
    """Validate `setup` and return the initial position, with each player's initial knowledge in a double-blind
    campaign. Raise `Refused` with the problems of the first validation stage that fails.
    """
    raise_if_problems(find_misplaced_keys(setup.document))
    map_document = _get_map_document(setup)
    world = ClubWorld(*parse_map(map_document, ClubMap))
    teams = _parse_team_ids(setup)
    kinds = {
        "place": world.places,
        "side": {NEUTRALS: ""},
        "holder": dict.fromkeys([*setup.players, *teams, "none"], ""),
    }
    campaign, names = setup.parse_campaign(Campaign, kinds)
    state = State(campaign=campaign, names=_extend_names(campaign, names), house=campaign.house_rules, world=world)
    state.season = state.calendar.first
    raise_if_problems(validate_setup(state, setup.location, map_document.get_location()))
    raise_if_problems(validate_starting_forces(state, setup.location))
    state.holders = {place: team_id for team_id, team in campaign.teams.items() for place in team.places}
    initial_players = [player for player, player_entry in campaign.players.items() if player_entry.joins == 1]
    state.prestige = dict.fromkeys(initial_players, 0)
    for player in initial_players:
        _assign_starting_places(state, player)
    for player in initial_players:
        _initialize_player(state, player)
    raise_if_problems(validate_army_sizes(state, setup.location))
    if initial_players and is_over(state):
        message = "As it is set up, the campaign is won before it starts. Set a higher goal, or give out less."
        message += " For places that one side must take, give that player or team a `goal`." * bool(
            state.house.victory.hold
        )
        raise_if_problems([(setup.location / "house-rules" / "victory").problem("settings", message, at_key=True)])
    observe_position(state, 0)
    return state


def add_late_player(state: State, player: str, location: DocumentLocation) -> list[Problem]:
    """Add `player` to `state` with their starting places, score, counters, armies and units, and return an empty list.

    The places are transferred from any current holder, and armies that are in them stay there. In a double-blind
    campaign, every player's knowledge gains what they now see. `location` is unused.
    """
    _assign_starting_places(state, player)
    _initialize_player(state, player)
    observe_position(state, state.turn_number - 1)
    return []


def _get_map_document(setup: Setup) -> Document:
    """Return the inline map of `setup`, or else its map file, or else the default map."""
    raw_map, source_positions = setup.document.data.get("map"), setup.document.mark.children
    if isinstance(raw_map, dict) and isinstance(source_positions, dict):
        return replace(setup.document, data=raw_map, mark=source_positions["map"])
    return setup.map or Document.from_data(setup.document.file, _DEFAULT_MAP)


def _parse_team_ids(setup: Setup) -> list[str]:
    """Return the team ids from the unvalidated campaign.yaml of `setup`, or an empty list if `teams` is absent or
    malformed.
    """
    try:
        return list(expand_entry_list(setup.document.data.get("teams")) or ())
    except ValueError:  # Validating the campaign reports this at its line.
        return []


def _extend_names(campaign: Campaign, names: NameRegistry) -> NameRegistry:
    """Return a copy of `names` extended with the teams, neutrals, armies and troop types of `campaign`."""
    teams = {team_id: team.name or format_title(team_id) for team_id, team in campaign.teams.items()}
    armies = {
        army_id: army.name or format_title(army_id)
        for player_entry in campaign.players.values()
        for army_id, army in player_entry.armies.items()
    }
    sides = {**names.kinds["side"], NEUTRALS: campaign.house_rules.words.neutrals, **teams}
    holders = {holder: sides.get(holder, "nobody") for holder in names.kinds["holder"]}
    return NameRegistry(
        {**names.kinds, "side": sides, "holder": holders, "army": armies, "troop": collect_troop_names(campaign)}
    )


def collect_troop_names(campaign: Campaign) -> dict[str, str]:
    """Return the display name of each troop type of `campaign`, by id. If it declares no types, return those that its
    players' troops and its shop name, each in its first spelling.
    """
    if campaign.troops:
        return {type_id: troop_type.name or format_title(type_id) for type_id, troop_type in campaign.troops.items()}
    tallies = [army.troops for player_entry in campaign.players.values() for army in player_entry.armies.values()]
    tallies += [player_entry.troops for player_entry in campaign.players.values()]
    tallies += [item.troops for item in campaign.house_rules.shop.values()]
    names: dict[str, str] = {}
    for troop_name in (troop_name for tally in tallies for troop_name in parse_tally(tally or "0")):
        names |= (
            {}
            if troop_name == UNTYPED_TROOPS or find_troop_type(troop_name, names)
            else {slugify(troop_name): troop_name}
        )
    return names


def _assign_starting_places(state: State, player: str) -> None:
    player_entry = state.campaign.players[player]
    state.holders |= dict.fromkeys(player_entry.starting_places, state.get_owner(player))
    state.capitals |= {player: player_entry.capital} if player_entry.capital else {}
    for place in player_entry.starting_places:
        state.sieges.pop(place, None)
    for army in state.armies.values():
        army.inside = army.inside and army.at not in player_entry.starting_places


def _initialize_player(state: State, player: str) -> None:
    """Set the starting score, counters, overlord, wars, armies and units of `player` in `state`."""
    player_entry, house_rules = state.campaign.players[player], state.house
    state.prestige[player] = player_entry.score
    for counter, rules in house_rules.counters.items():
        starting_balances = dict.fromkeys(state.players, rules.start)
        state.counters.setdefault(counter, starting_balances)[player] = player_entry.counters.get(counter, rules.start)
    if player_entry.overlord in state.survivors and player_entry.overlord not in state.overlords:
        state.overlords[player] = player_entry.overlord
    if house_rules.war and house_rules.war.start_at_war:
        state.wars |= {
            state.build_pair_key(player, other_player)
            for other_player in state.players
            if not state.is_allied(player, other_player)
        }
    default_troops = get_default_troops(state, player)
    for army_id, army_entry in player_entry.armies.items():
        troops = (
            resolve_tally(state, army_entry.troops)
            if army_entry.troops
            else {UNTYPED_TROOPS: army_entry.strength}
            if army_entry.strength
            else default_troops
        )
        _place_army(state, create_army(state, player, troops, army_id), army_entry.at)
        state.army_kinds |= {army_id: army_entry.kind} if army_entry.kind else {}
    for _ in range(compute_army_limit(state, player) - len(player_entry.armies)):
        if find_muster_place(state, player):
            _place_army(state, create_army(state, player, default_troops))
    for unit_entry in player_entry.roster:
        try:
            add_unit(state, player, unit_entry)
        except IllegalAnswerError:  # The player's places do not earn the unit's army.
            add_unit(state, player, unit_entry.model_copy(update={"army": None}))


def _place_army(state: State, army_id: str, place: str | None = None) -> None:
    army = state.armies[army_id]
    army.at = place or find_muster_place(state, army.player)
    army.troops = dict(army.full) if army.at else {}
