"""Creation and validation of the first position."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem, Refused, raise_if_problems
from engine.kernel.setup import Setup
from engine.kernel.text import format_count, format_title, join_with_conjunction
from engine.rulesets.tyrant.army import (
    TYRANT_ARMY_LIST_ID,
    compute_field_limits,
    count_standard_elements,
    select_default_field_army,
)
from engine.rulesets.tyrant.file_models import Campaign, Start
from engine.rulesets.tyrant.sequence import determine_ending
from engine.rulesets.tyrant.state import DEFAULT_YEARS, State
from engine.rulesets.tyrant.troops import ELEMENT_KINDS, format_troops, get_kind_abbreviation, get_kind_name
from engine.rulesets.tyrant.world import load_world

DEFAULT_TROOPS = {"cv": 2, "lh": 2, "sp": 9, "ax": 2, "art": 1, "ps": 2}


def build_default_setup(players: Sequence[str]) -> dict[str, Any]:
    player_entries = {player: {"troops": format_troops(DEFAULT_TROOPS)} for player in players}
    return {"first_year": "398 BC", "years": DEFAULT_YEARS, "players": player_entries}


def create_initial_state(setup: Setup) -> State:
    world = load_world()
    nations = {name: nation.name for name, nation in world.nations.items()}
    places = {name: format_title(name) for name in world.junctions}
    kinds = {
        "place": places,
        "nation": nations,
        "side": nations,
        "kind of element": {kind: get_kind_name(kind) for kind in ELEMENT_KINDS},
    }
    campaign, names = setup.parse_campaign(Campaign, kinds)
    if not campaign.players:
        raise Refused([(setup.location / "players").problem("setup", "Name the one player, who is the tyrant.")])
    start, house_rules = campaign.start or Start(), campaign.house_rules
    ((player, entry),) = campaign.players.items()
    state = State(
        campaign=campaign,
        names=names,
        house=house_rules,
        year=start.year,
        season=start.season,
        world=world,
        tyrant=player,
        troops=Counter(DEFAULT_TROOPS if entry.troops is None else entry.troops),
        gold=house_rules.starting_gold if start.gold is None else start.gold,
        route=[start.at or world.capital],
        turns_away=0 if start.at in (None, world.capital) else max(1, start.turns_away),
        last_battle=start.last_battle,
        defeats=Counter(victory.over for victory in start.victories),
        won_at={victory.at for victory in start.victories},
    )
    raise_if_problems(_validate_setup(state, setup.location))
    return state


def _validate_setup(state: State, location: DocumentLocation) -> Iterator[Problem]:
    if state.campaign.map:
        yield (location / "map").problem("map", "The tyrant's campaign is played on its own map. Take `map` out.")
    try:
        count_standard_elements(state)
    except ValueError as element_error:
        yield (location / "armies" / TYRANT_ARMY_LIST_ID / "troops").problem("setup", str(element_error))
        return
    troops_location = location / "players" / state.tyrant / "troops"
    if not state.campaign.start:
        yield from (troops_location.problem("setup", message) for message in _validate_starting_army(state))
    elif determine_ending(state) in ("victory", "time"):
        yield (location / "start").problem("setup", "This campaign is over already: it has no enemy or no turn left.")
    if state.element_count < (min_elements := state.house.least_army):
        yield troops_location.problem(
            "setup", f"With fewer than {min_elements} elements the campaign would be over at once."
        )


def _validate_starting_army(state: State) -> Iterator[str]:
    house_rules, field_limits = state.house, compute_field_limits(state)
    nation_by_locked_kind = {
        kind: nation.name for nation in state.world.nations.values() for kind in nation.mercenaries
    }
    kinds_text = join_with_conjunction(
        get_kind_abbreviation(kind) for kind in field_limits if kind not in nation_by_locked_kind
    )
    if state.element_count != house_rules.starting_elements:
        expected_text = format_count(house_rules.starting_elements, "element")
        yield f"The tyrant starts with {expected_text}, and `troops` has {state.element_count}."
    for kind in state.troops:
        if kind in nation_by_locked_kind:
            nation = nation_by_locked_kind[kind]
            yield f"You can have no {get_kind_name(kind)} until you have beaten {nation}. You start with {kinds_text}."
        elif kind not in field_limits:
            yield f"Your army list has no {get_kind_name(kind)}. You start with {kinds_text}."
    max_fieldable = sum(limit for kind, limit in field_limits.items() if kind not in nation_by_locked_kind)
    if (line_size := sum(select_default_field_army(state).values())) < (
        required_size := min(house_rules.field_army, state.element_count, max_fieldable)
    ):
        limits_text = format_troops(field_limits)
        shortfall_text = f"You must be able to field {required_size} of these, and can field {line_size}."
        yield f"{shortfall_text} Your list allows {limits_text}."
