"""Set-up of a new campaign, or of a game in progress that is taken over in Spring."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.armies import ArmyList, army_lists, parse_elements
from engine.kernel.documents import DocumentLocation
from engine.kernel.elements import get_element_type_id, load_element_types, type_of
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError, Problem, raise_if_problems
from engine.kernel.setup import Setup
from engine.kernel.text import format_possessive, format_suggestion, join_with_conjunction, quote_value
from engine.rulesets.dba_cities.calendar import Season
from engine.rulesets.dba_cities.elements import normalize_element, resolve_elements, subtract_elements
from engine.rulesets.dba_cities.file_models import Campaign, Player, Start, count_tally_elements, parse_tally_elements
from engine.rulesets.dba_cities.losses import SELECTABLE_LOSS_CAUSES
from engine.rulesets.dba_cities.map_model import read_map
from engine.rulesets.dba_cities.state import Army, Nation, State
from engine.rulesets.dba_cities.world import World, build_ring_map

SEATS = range(3, 7)
DEFAULT_YEARS = 3


def build_default_setup(players: Sequence[str]) -> dict[str, Any]:
    """Return the default campaign settings for `players`, who take the equivalent seats of the ring map in order."""
    seats = zip(players, build_ring_map(len(players)).realms, strict=True)
    entries = {
        player: {"army": realm.army, "capital": realm.capital, "cities": [*realm.cities]} for player, realm in seats
    }
    return {"years": DEFAULT_YEARS, "players": entries}


def create_initial_state(setup: Setup) -> State:
    """Return the position before the first turn. Raise `Refused` if `setup` has problems."""
    world = read_map(setup.map) if setup.map else build_ring_map(max(len(setup.players), SEATS[0]))
    campaign, names = setup.parse_campaign(Campaign, _build_names_by_kind(world, setup.players))
    location, rulers = setup.location / "players", _apply_realm_defaults(campaign, world)
    raise_if_problems(
        [*_validate_cities(rulers, names, location), *_validate_army_lists(campaign, rulers, setup.location)]
    )
    lists_by_id = army_lists(campaign.armies)
    nations = {
        player: _create_nation(ruler.capital or "", lists_by_id[ruler.army or ""]) for player, ruler in rulers.items()
    }
    holders = {
        city: player for player, ruler in rulers.items() for city in (nations[player].capital, *(ruler.cities or ()))
    }
    year = (campaign.start or Start()).year
    state = State(
        campaign=campaign,
        names=names,
        house=campaign.house_rules,
        year=year,
        season=Season.SPRING,
        prestige={player: ruler.prestige for player, ruler in rulers.items()},
        world=world,
        nations=nations,
        armies={
            player: Army(list(nations[player].roll), fought=ruler.fought and year > 1)
            for player, ruler in rulers.items()
        },
        holders=holders,
        standing={player: ruler.standing for player, ruler in rulers.items()},
        unallotted=world.centre if world.centre not in holders and year == 1 else None,
    )
    raise_if_problems(_apply_takeover_settings(state, setup.location))
    return state


def get_last_year(state: State) -> int:
    return state.campaign.years or DEFAULT_YEARS


def _build_names_by_kind(world: World, players: list[str]) -> dict[str, dict[str, str]]:
    return {
        "city": world.cities,
        "place": world.cities,
        "cause of loss": dict.fromkeys(SELECTABLE_LOSS_CAUSES, ""),
        "holder": dict.fromkeys([*players, "none"], ""),
        "type of element": {type_code: element_type.name for type_code, element_type in load_element_types().items()},
    }


def _apply_realm_defaults(campaign: Campaign, world: World) -> dict[str, Player]:
    """Return the player entries of `campaign`, with omitted settings taken from each player's realm on the ring map."""
    realms = {realm.capital: realm for realm in world.realms}
    claimed_capitals = {ruler.capital for ruler in campaign.players.values()}
    vacant_capitals = (capital for capital in realms if capital not in claimed_capitals)
    rulers = {}
    for player, ruler in campaign.players.items():
        capital = ruler.capital or next(vacant_capitals, None)
        realm = realms.get(capital or "")
        army = ruler.army or (player if player in campaign.armies else realm and realm.army)
        cities = list(realm.cities) if realm and ruler.cities is None else ruler.cities
        rulers[player] = ruler.model_copy(update={"capital": capital, "army": army, "cities": cities})
    return rulers


def _validate_cities(rulers: dict[str, Player], names: NameRegistry, location: DocumentLocation) -> Iterator[Problem]:
    holders: dict[str, str] = {}
    for player, ruler in rulers.items():
        if not ruler.capital or ruler.cities is None:
            message = f"{names.get_display_name(player)} needs a `capital`, and the other `cities`: two, as a rule."
            yield (location / player).problem("setup", message)
            continue
        other_cities = [
            (city, location / player / "cities" / index)
            for index, city in enumerate(ruler.cities)
            if city != ruler.capital
        ]
        for city, city_location in [(ruler.capital, location / player / "capital"), *other_cities]:
            if holders.setdefault(city, player) != player:
                city_name = names.get_display_name(city, "city")
                possessive = format_possessive(names.get_display_name(holders[city]), "'")
                message = f"{city_name} is already {possessive}. A city has one holder."
                yield city_location.problem("setup", message)


def _validate_army_lists(
    campaign: Campaign, rulers: dict[str, Player], location: DocumentLocation
) -> Iterator[Problem]:
    lists_by_id = army_lists(campaign.armies)
    choices_hint = f" Add it under `armies`, or take one of: {', '.join(lists_by_id)}."
    for player, ruler in rulers.items():
        if not ruler.army:
            yield (location / "players" / player).problem(
                "setup", f"This player needs a troop list as `army`.{choices_hint}"
            )
        elif ruler.army not in lists_by_id:
            hint = format_suggestion(ruler.army, lists_by_id) or choices_hint
            message = f"There is no troop list called {quote_value(ruler.army)}.{hint}"
            yield (location / "players" / player / "army").problem("unknown-name", message)
    known_types = join_with_conjunction(element_type.letters for element_type in load_element_types().values())
    for name, army in campaign.armies.items():
        for element in dict.fromkeys(parse_elements(army.troops)):
            if element.lstrip("0123456789").lower() not in load_element_types():
                hint = (
                    f" Write {type_of(element).letters}."
                    if get_element_type_id(element) in load_element_types()
                    else f" The types are {known_types}."
                )
                message = f"{quote_value(element)} is not a type of element.{hint}"
                yield (location / "armies" / name / "troops").problem("unknown-name", message)


def _create_nation(capital: str, army_list: ArmyList) -> Nation:
    return Nation(
        capital, army_list, tuple(subtract_elements(map(normalize_element, parse_elements(army_list.troops)), ()))
    )


def _apply_takeover_settings(state: State, location: DocumentLocation) -> Iterator[Problem]:
    """Remove each player's starting reserve from their army in `state`, and yield a problem below `location` for an
    invalid reserve or start year.
    """
    if state.year > get_last_year(state):
        message = f"The campaign ends with year {get_last_year(state)}. Raise `years` to start in year {state.year}."
        yield (location / "start" / "year").problem("setup", message)
    for player, ruler in state.campaign.players.items():
        reserve_location, army = location / "players" / player / "reserve", state.armies[player]
        if count_tally_elements(ruler.reserve) and state.year == 1:
            yield reserve_location.problem(
                "setup", "Every army is whole in year 1. For a later one, add `start: {year: 2}`."
            )
        elif count_tally_elements(ruler.reserve) != len(parse_tally_elements(ruler.reserve)):
            yield reserve_location.problem("setup", f"Name the elements in the reserve, like [{army.elements[-1]}].")
        else:
            try:
                army.elements = subtract_elements(
                    army.elements, resolve_elements(parse_tally_elements(ruler.reserve), army.elements, "the list")
                )
            except IllegalAnswerError as error:
                yield reserve_location.problem("setup", str(error))
