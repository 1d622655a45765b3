"""Set-up of a new campaign, and of a player who joins late."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.armies import army_lists
from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.setup import Setup
from engine.kernel.text import format_count, format_suggestion, quote_value
from engine.rulesets.governors.chits import count_governorships
from engine.rulesets.governors.file_models import Campaign
from engine.rulesets.governors.sequence import DEFAULT_YEARS
from engine.rulesets.governors.state import State
from engine.rulesets.governors.world import load_default_map, read_map


def build_default_setup(players: Sequence[str]) -> dict[str, Any]:
    """Return the default campaign settings, with an empty entry for each of `players`, because all start equal and the
    chits assign their posts.
    """
    return {"first_year": "110 BC", "years": DEFAULT_YEARS, "players": {player: {} for player in players}}


def create_initial_state(setup: Setup) -> State:
    """Return the position before the first turn. Raise `Refused` if `setup` has problems."""
    world = read_map(setup.map) if setup.map else load_default_map()
    campaign, names = setup.parse_campaign(Campaign, world.build_names_by_kind())
    state = State(campaign=campaign, names=names, house=campaign.house_rules, world=world)
    for player, entry in campaign.players.items():
        if entry.joins == 1:
            seat_player(state, player, setup.location / "players" / player)
    raise_if_problems(
        [
            *_validate_offices(state, setup.location / "players"),
            *(_validate_map(state, setup.map.get_location()) if setup.map else ()),
        ]
    )
    return state


def seat_player(state: State, player: str, location: DocumentLocation) -> list[Problem]:
    """Initialize the gold, prestige and term count of `player` in `state`, and return an empty list of problems.
    `location` is unused.
    """
    entry, house_rules = state.campaign.players[player], state.house
    state.gold[player] = house_rules.gold.start if entry.gold is None else entry.gold
    state.prestige[player] = house_rules.prestige.start if entry.prestige is None else entry.prestige
    state.terms[player] = 0
    return []


def _validate_offices(state: State, location: DocumentLocation) -> Iterator[Problem]:
    player_count = len(state.players)
    for office, seat_count in (
        ("governor", count_governorships(player_count)),
        ("legate", player_count - count_governorships(player_count)),
    ):
        assigned_players = [player for player in state.players if state.campaign.players[player].office == office]
        for player in assigned_players[seat_count:]:
            players_text = format_count(player_count, "player")
            seats_text = format_count(seat_count, office)
            message = f"With {players_text} there is room for {seats_text}, not {len(assigned_players)}."
            yield (location / player / "office").problem("setup", f"{message} Leave `office` out, and the lot decides.")


def _validate_map(state: State, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a problem under `location` if the map of `state` has too few praetorian provinces for the governors, if it
    has no consular province, and for each nation with an unknown army list.
    """
    world, lists_by_id = state.world, army_lists(state.campaign.armies)
    required_count, province_count = (
        count_governorships(len(state.campaign.players)),
        len(world.list_provinces(consular=False)),
    )
    if province_count < required_count:
        governors_text = format_count(required_count, "governor")
        message = f"Each of {governors_text} needs a province that is not consular, and this map has {province_count}."
        yield (location / "provinces").problem("map", message)
    if not world.list_provinces(consular=True):
        yield (location / "provinces").problem(
            "map", "The legates need a province to serve in. Give one `consular: yes`."
        )
    for nation in world.nations:
        if (list_id := world.get_army_list_id(nation)) not in lists_by_id and nation not in lists_by_id:
            hint = (
                format_suggestion(list_id, lists_by_id)
                or " Name one with `army`, or add it to `armies` in campaign.yaml."
            )
            yield (location / "nations" / nation / "army").problem(
                "map", f"No army list is called {quote_value(list_id)}.{hint}"
            )
