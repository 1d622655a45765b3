"""Validation of a campaign's set-up: its house rules, map and players."""

from collections.abc import Iterator
from copy import copy

from engine.kernel.documents import Document, DocumentLocation
from engine.kernel.name_registry import validate_id
from engine.kernel.problems import Problem
from engine.kernel.text import find_closest_match, format_possessive, format_suggestion, quote_value, slugify
from engine.rulesets.club.file_models import Campaign
from engine.rulesets.club.house_rules import ClubHouseRules
from engine.rulesets.club.house_rules_validation import (
    find_unused_traits,
    validate_counter_ids,
    validate_house_rules,
    validate_troop_types,
)
from engine.rulesets.club.map_model import ANY_KIND, CAPITAL_KIND
from engine.rulesets.club.state import NEUTRALS, State
from engine.rulesets.club.triggers.validation import validate_amounts


def find_misplaced_keys(document: Document) -> Iterator[Problem]:
    """Yield a problem for each known key of `document` that is on the wrong level, inside or outside `house_rules`."""
    rule_keys, campaign_keys = ({slugify(key) for key in model.model_fields} for model in (ClubHouseRules, Campaign))
    house_rules = document.data.get("house-rules")
    for key in (key for key in document.data if key in rule_keys):
        hint = " A player's own armies go under their entry in `players`." * (key == "armies")
        message = f"This is a house rule. Move it under `house_rules`, and indent it.{hint}"
        yield document.get_location(key).problem("settings", message, at_key=True)
    for key in (campaign_keys - rule_keys).intersection(house_rules if isinstance(house_rules, dict) else ()):
        message = "This is not a house rule. Move it above `house_rules`, with no indent."
        yield document.get_location("house-rules", key).problem("settings", message, at_key=True)


def validate_setup(state: State, campaign_location: DocumentLocation, map_location: DocumentLocation) -> list[Problem]:
    """Return the problems in the house rules, map, teams and players of `state`, with key paths below
    `campaign_location` or `map_location`.
    """
    return [
        *_validate_rules(state, campaign_location),
        *_validate_map(state, map_location, campaign_location),
        *_validate_players(state, campaign_location),
    ]


def _validate_rules(state: State, location: DocumentLocation) -> Iterator[Problem]:
    """Yield the problems, below `location`, in the house rules and season names of `state`.

    The rules after each `from_turn` change are validated only if the initial rules are valid.
    """
    campaign, later_state = state.campaign, copy(state)
    problems = [*validate_house_rules(state, location / "house-rules")]
    yield from problems
    for turn in () if problems else sorted(campaign.from_turn):
        later_state.house = later_state.house.merge_changes(campaign.from_turn[turn])
        yield from validate_house_rules(later_state, location / "from-turn" / str(turn))
    for index, season in enumerate(campaign.seasons):
        if (
            error := "Each season needs a name of its own."
            if season in campaign.seasons[:index]
            else validate_id(season)
        ):
            yield (location / "seasons" / index).problem("settings", error)


def _validate_map(state: State, location: DocumentLocation, campaign_location: DocumentLocation) -> Iterator[Problem]:
    map_model, house_rules = state.world.chart, state.house
    rule_versions = [house_rules, *state.campaign.from_turn.values()]
    declared_kinds, used_kinds = (
        {kind for version in rule_versions for kind in version.kinds},
        {kind for place_kinds in state.world.kinds.values() for kind in place_kinds},
    )
    for entry_id, place in map_model.places.items():
        entry_location = location / "places" / entry_id
        for kind in place.kind[: len(place.kind) - bool(map_model.grid)] if declared_kinds else ():
            if kind not in declared_kinds:
                hint = format_suggestion(kind, declared_kinds) or " Add it under `kinds` in the house rules."
                yield (entry_location / "kind").problem(
                    "unknown-name", f"There is no kind of place called {quote_value(kind)}.{hint}"
                )
        yield from (
            (entry_location / "income").problem("settings", error)
            for error in validate_counter_ids(house_rules, place.income or {})
        )
        for key, message in find_unused_traits(house_rules, place) if len(rule_versions) == 1 else ():
            yield (entry_location / key).problem("settings", message, at_key=True)
    for kind in declared_kinds - used_kinds - {ANY_KIND, CAPITAL_KIND}:
        # Grid terrain needs no entry, so suggest it only if the lengths are within 1: `fortress` is not `forest`.
        similar_kinds = (
            candidate
            for candidate in used_kinds - declared_kinds
            if not map_model.grid or abs(len(candidate) - len(kind)) <= 1
        )
        if suggestion := find_closest_match(kind, similar_kinds):
            yield (campaign_location / "house-rules" / "kinds" / kind).problem(
                "unknown-name", f"No place is of this kind. Did you mean {suggestion}?", at_key=True
            )
    for path, message in validate_amounts(state, map_model, ()):
        yield location.document.create_problem((*location.key_path, *path), "settings", message)
    for entry_id, region in map_model.regions.items():
        entry_location = location / "regions" / entry_id
        for index, name in enumerate(region.places):
            if error := state.names.validate_reference(name, "place"):
                yield (entry_location / "places" / index).problem("unknown-name", error)
        yield from (
            (entry_location / "income").problem("settings", error)
            for error in validate_counter_ids(house_rules, region.income)
        )
        for key, message in find_unused_traits(house_rules, region) if len(rule_versions) == 1 else ():
            yield (entry_location / key).problem("settings", message, at_key=True)


def _validate_players(state: State, location: DocumentLocation) -> Iterator[Problem]:
    yield from _validate_teams(state, location)
    yield from _validate_starting_places(state, location)
    army_owners: dict[str, str] = {}
    for player, entry in state.campaign.players.items():
        player_location = location / "players" / player
        for counter in entry.counters:
            yield from (
                (player_location / "counters" / counter).problem("unknown-name", error, at_key=True)
                for error in validate_counter_ids(state.house, {counter: 0})
            )
        if entry.overlord and (entry.overlord == player or state.campaign.players[entry.overlord].overlord):
            yield (player_location / "overlord").problem("setup", "An overlord is another player, who has no overlord.")
        if entry.points and not any(
            version.battle_size for version in (state.house, *state.campaign.from_turn.values())
        ):
            message = "`points` is about the size of battles. Add a `battle_size` block, or take this out."
            yield (player_location / "points").problem("settings", message, at_key=True)
        if (entry.armies or entry.troops) and not state.house.armies:
            message = "The house rules have no armies. Add `armies: yes` there."
            yield (player_location / ("armies" if entry.armies else "troops")).problem("settings", message, at_key=True)
        for tally, tally_location in [
            (entry.troops, player_location),
            *((army.troops, player_location / "armies" / army_id) for army_id, army in entry.armies.items()),
        ]:
            if error := tally and validate_troop_types(state, tally):
                yield (tally_location / "troops").problem("unknown-name", error)
        for army_id, army in entry.armies.items():
            duplicate_error = (
                f"{state.format_clause(army_owners[army_id], 'has')} an army of this id too."
                if army_owners.setdefault(army_id, player) != player
                else None
            )
            conflict_error = "Give `strength` or `troops`, but not both." if army.strength and army.troops else None
            if error := validate_id(army_id) or duplicate_error or conflict_error:
                yield (player_location / "armies" / army_id).problem("setup", error, at_key=True)


def _validate_teams(state: State, location: DocumentLocation) -> Iterator[Problem]:
    campaign = state.campaign
    for team_id, team in campaign.teams.items():
        duplicate_error = (
            f"{team_id} is already a player or a side. Give the team another id."
            if team_id in (*campaign.players, NEUTRALS, "none")
            else None
        )
        empty_team_error = (
            None
            if any(entry.team == team_id for entry in campaign.players.values())
            else f"Nobody is in this team. Give a player `team: {team_id}`."
        )
        if error := validate_id(team_id) or duplicate_error or empty_team_error:
            yield (location / "teams" / team_id).problem("setup", error, at_key=True)
        if team.places and not campaign.team_land:
            yield (location / "teams" / team_id / "places").problem(
                "settings", "A team has places only with `team_land: yes`. Add that, or give them to its players."
            )
    if campaign.team_land and not campaign.teams:
        yield (location / "team-land").problem(
            "settings", "There are no `teams` to hold the land. Add them, like `teams: [red, blue]`."
        )
    for player, entry in campaign.players.items():
        if entry.team and entry.team not in campaign.teams:
            hint = format_suggestion(entry.team, campaign.teams) or f" Add it above, like `teams: [{entry.team}]`."
            yield (location / "players" / player / "team").problem(
                "unknown-name", f"There is no team called {quote_value(entry.team)}.{hint}"
            )


def _validate_starting_places(state: State, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a problem, below `location`, for each place in `state` with two holders and, in `march` play, each player
    with no starting place.

    A player who joins late may be assigned another player's starting place, unless it is a capital.
    """
    campaign, holders = state.campaign, dict[str, str]()
    assignments = [
        (team_id, place, location / "teams" / team_id / "places" / index)
        for team_id, team in campaign.teams.items()
        for index, place in enumerate(team.places)
    ]
    for player, entry in sorted(campaign.players.items(), key=lambda item: item[1].joins):
        entry_location = location / "players" / player
        assignments += [(player, entry.capital, entry_location / "capital")] if entry.capital else []
        assignments += [(player, place, entry_location / "places" / index) for index, place in enumerate(entry.places)]
        is_landless = not entry.starting_places and not (entry.team in campaign.teams and campaign.team_land)
        if is_landless and state.house.play == "march" and not any(army.at for army in entry.armies.values()):
            yield entry_location.problem(
                "setup",
                f"{state.format_clause(player, 'has')} nowhere to start. Give them a `capital`, or `places`.",
                at_key=True,
            )
    capitals = {entry.capital for entry in campaign.players.values()}
    for side, place, entry_location in assignments:
        is_late_transfer = side in campaign.players and campaign.players[side].joins > 1 and place not in capitals
        if (holder := holders.setdefault(place, state.get_owner(side))) != state.get_owner(
            side
        ) and not is_late_transfer:
            possessive = format_possessive(state.called(holder), "'")
            yield entry_location.problem(
                "setup",
                f"{state.place_name(place)} is already {possessive}. A place has one holder.",
            )
