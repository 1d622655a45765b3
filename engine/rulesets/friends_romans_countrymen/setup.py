"""Set-up of a new campaign, of a game in progress that is taken over, and of a player who joins late."""

from collections.abc import Iterator, Mapping

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.setup import Setup
from engine.kernel.text import format_count
from engine.rulesets.friends_romans_countrymen.calendar import Office
from engine.rulesets.friends_romans_countrymen.control import compute_provinces
from engine.rulesets.friends_romans_countrymen.file_models import Campaign, Post, Start
from engine.rulesets.friends_romans_countrymen.map_model import read_map
from engine.rulesets.friends_romans_countrymen.state import Horde, Siege, State
from engine.rulesets.friends_romans_countrymen.world import World, load_default_map


def create_initial_state(setup: Setup) -> State:
    """Return the position before the first turn. Raise `Refused` if `setup` has problems."""
    world = World(*read_map(setup.map)) if setup.map else load_default_map()
    campaign, names = setup.parse_campaign(Campaign, world.build_names_by_kind())
    start, location = campaign.start or Start(), setup.location / "start"
    initial_players = {player: entry for player, entry in campaign.players.items() if entry.joins == 1}
    state = State(
        campaign=campaign,
        names=names,
        house=campaign.house_rules,
        world=world,
        year=start.year,
        season=start.season,
        prestige=dict.fromkeys(initial_players, 0),
        conquered=set(start.conquered),
        violated=set(start.violated),
        broached={
            *start.broached,
            *(world.nation_by_region[region] for region in start.conquered if region in world.nation_by_region),
        },
    )
    problems = list(_validate_start_settings(state, start, location))
    for player in initial_players:
        problems += seat_player(state, player, setup.location / "players" / player)
    problems += _place_hordes(state, start, location / "barbarians")
    state.native_cities = {
        city
        for city, region in world.cities.items()
        if region in world.nation_by_region and not state.list_sides_in_place(city)
    }
    raise_if_problems([*problems, *_create_starting_sieges(state, start, location / "sieges")])
    return state


def seat_player(state: State, player: str, location: DocumentLocation) -> Iterator[Problem]:
    """Add the post, standing orders, prestige and troops of `player` to `state`, and yield the problems in their
    campaign entry at `location`.
    """
    entry = state.campaign.players[player]
    post = Post(office=entry.office, province=entry.province)
    if error := _find_post_error(state, post):
        yield (location / error[0]).problem("setup", error[1])
    if state.campaign.start is None and entry.joins == 1:
        yield from _validate_starting_position(state, player, location)
    state.posts[player], state.standing[player], state.prestige[player] = post, entry.standing, entry.prestige
    if post.office is Office.CONSUL:
        state.consulships[player] = state.year
    yield from _deploy_troops(state, player, entry.troops, location / "troops")


def find_placement_error(state: State, side: str, place: str, points: int) -> str | None:
    """Return the reason why the umpire cannot put `points` of `side` in `place`, or None."""
    world, name = state.world, state.place_name(place)
    if state.is_wild(place):
        return f"{name} is wild, and nobody can be put there until it is conquered."
    if place in world.borders and not state.get_points(side, place):
        return f"Nobody can be put on {name}. Use the region behind it."
    if place in world.cities and not state.is_roman(side):
        return f"A horde never enters a city. Use the field, {state.place_name(world.cities[place])}."
    if place in state.native_cities:
        return f"Natives hold {name} until it falls to a siege."
    if place in world.cities and (other_sides := state.list_other_sides(side, [place])):
        return f"{state.called(other_sides[0])} is already in {name}, and a city holds one side."
    if points > state.compute_capacity(side, place):
        return f"A side has at most {state.house.stack_limit} points in a region, field and city together."
    return None


def place_points(state: State, side: str, place: str, points: int) -> None:
    """Add `points` of `side` to `place` in `state`, for a set-up or a ruling. A client region that Romans are placed in
    is marked as violated, without a prestige penalty.
    """
    state.add_points(side, place, points)
    if state.is_roman(side) and state.is_neutral(place):
        state.violated.add(state.world.get_region(place))


def _deploy_troops(state: State, side: str, troops: Mapping[str, int], location: DocumentLocation) -> Iterator[Problem]:
    state.troops[side] = {}
    for place, points in troops.items():
        error = (
            "A group cannot have less than no points."
            if points < 0
            else find_placement_error(state, side, place, points)
        )
        if points and error:
            yield (location / place).problem("setup", error, at_key=True)
        elif points:
            place_points(state, side, place, points)


def _find_post_error(state: State, post: Post) -> tuple[str, str] | None:
    """Return the invalid field of `post` and a message, or None if `post` is valid."""
    name = state.names.get_display_name(post.province, "province")
    if post.province not in compute_provinces(state):
        return "province", f"{name} is not a province yet."
    if rival := next(
        (player for player, other_post in state.posts.items() if other_post.province == post.province), None
    ):
        return "province", f"{state.called(rival)} already governs {name}. Each player has a province of their own."
    consul_count = sum(other_post.office is Office.CONSUL for other_post in state.posts.values())
    if post.office is Office.CONSUL and consul_count >= state.house.consuls:
        return "office", f"Rome has at most {format_count(state.house.consuls, 'consul')}. Make this player a praetor."
    return None


def _validate_starting_position(state: State, player: str, location: DocumentLocation) -> Iterator[Problem]:
    entry, required_points = state.campaign.players[player], state.house.starting_strength
    if (total := sum(entry.troops.values())) != required_points:
        yield (location / "troops").problem(
            "setup", f"Each player starts with {required_points} points, and these make {total}."
        )
    if entry.prestige:
        yield (location / "prestige").problem(
            "setup", "Nobody starts with prestige, unless a `start` takes a game over."
        )
    if home_province := compute_provinces(state).get(entry.province):
        places = state.world.list_places(home_province.regions)
        message = f"A player starts in their own province: {state.names.join_display_names(places, 'or', 'place')}."
        for place, points in entry.troops.items():
            if points and place not in places and not state.is_wild(place):
                yield (location / "troops" / place).problem("setup", message, at_key=True)


def _validate_start_settings(state: State, start: Start, location: DocumentLocation) -> Iterator[Problem]:
    world = state.world
    checks = {
        "broached": (start.broached, set(world.borders.values()), "have no land, and so no border"),
        "conquered": (start.conquered, set(world.nation_by_region), "is not barbarian land"),
        "violated": (start.violated, set(world.client_by_region), "is not in a client state"),
    }
    for key, (listed_ids, valid_ids, reason) in checks.items():
        for index, name in enumerate(listed_ids):
            if name not in valid_ids:
                yield (location / key / index).problem("setup", f"{state.names.get_display_name(name)} {reason}.")
    if (years := state.campaign.years) and start.year > years:
        yield (location / "year").problem(
            "setup", f"The campaign lasts {format_count(years, 'year')}, so it cannot start later."
        )


def _place_hordes(state: State, start: Start, location: DocumentLocation) -> Iterator[Problem]:
    for nation, horde in start.barbarians.items():
        if horde.player not in state.players:
            yield (location / nation / "player").problem("setup", f"{state.called(horde.player)} has not joined yet.")
        if state.is_wild(horde.entry):
            yield (location / nation / "entry").problem("setup", "A horde never enters a wild region.")
        if not any(horde.troops.values()):
            yield (location / nation / "troops").problem("setup", "A horde with no points is dormant. Leave it out.")
        state.hordes[nation] = Horde(horde.player, horde.entry)
        yield from _deploy_troops(state, nation, horde.troops, location / nation / "troops")


def _create_starting_sieges(state: State, start: Start, location: DocumentLocation) -> Iterator[Problem]:
    for city, siege in start.sieges.items():
        field = state.world.cities[city]
        has_garrison = state.list_other_sides(siege.by, [city]) or (
            city in state.native_cities and state.is_roman(siege.by)
        )
        if not state.get_points(siege.by, field):
            message = f"To besiege it, {state.called(siege.by)} must have points in {state.place_name(field)}."
            yield (location / city / "by").problem("setup", message)
        elif not has_garrison:
            yield (location / city).problem("setup", f"{state.place_name(city)} has no garrison to besiege.")
        elif siege.turns < 1:
            yield (location / city / "turns").problem("setup", "A siege under way has been rolled for at least 1 turn.")
        state.sieges[city] = Siege(siege.by, siege.turns)
