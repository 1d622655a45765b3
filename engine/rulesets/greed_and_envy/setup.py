"""Set-up of a new campaign, or of a game in progress that is taken over."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.setup import Setup
from engine.kernel.text import join_with_conjunction
from engine.rulesets.greed_and_envy.file_models import Campaign
from engine.rulesets.greed_and_envy.special_events import find_event_choice_error
from engine.rulesets.greed_and_envy.state import DEFAULT_YEARS, Nation, SpecialEvent, State
from engine.rulesets.greed_and_envy.world import load_world

_POWER_ASSIGNMENT_ORDER = ("west", "east", "persia", "sarmatians", "alamanni")


def build_default_setup(players: Sequence[str]) -> dict[str, Any]:
    """Return the initial campaign.yaml settings for `players`. A player whose id is a power's id rules that power, and
    the others get the remaining powers in order.
    """
    unassigned_powers = (power for power in _POWER_ASSIGNMENT_ORDER if power not in players)
    player_entries = {
        player: {"power": player if player in _POWER_ASSIGNMENT_ORDER else next(unassigned_powers)}
        for player in players
    }
    return {"first_year": "AD 250", "years": DEFAULT_YEARS, "players": player_entries}


def create_initial_state(setup: Setup) -> State:
    """Return the position before the first turn. Raise `Refused` if `setup` has problems."""
    campaign, names = setup.parse_campaign(Campaign, load_world().build_names_by_kind())
    raise_if_problems(_validate_campaign(campaign, setup.location))
    rulers = campaign.players
    state = State(
        campaign=campaign,
        names=names,
        house=campaign.house_rules,
        year=campaign.start.year,
        prestige={player: ruler.prestige for player, ruler in rulers.items()},
        nations={player: Nation(ruler.power, ruler.deficit, out=ruler.out) for player, ruler in rulers.items()},
    )
    for player in (player for player, ruler in rulers.items() if ruler.war_spent):
        state.set_war_spent(player)
    if first_event := campaign.first_event:
        missing_key_error = (
            None
            if first_event.event and first_event.nations
            else "`first_event` names both an `event` and its `nations`."
        )
        if error := missing_key_error or find_event_choice_error(state, first_event):
            raise_if_problems([(setup.location / "first_event").problem("setup", error)])
        state.special = SpecialEvent(first_event.event, tuple(map(state.get_ruler, first_event.nations)))
    return state


def _validate_campaign(campaign: Campaign, location: DocumentLocation) -> Iterator[Problem]:
    if campaign.map:
        yield (location / "map").problem(
            "map", "The five powers and their frontiers are fixed by the rules. Take `map` out."
        )
    if campaign.armies:
        yield (location / "armies").problem(
            "setup", "This game's armies are DBMM lists. Give them as each player's `lists`."
        )
    if campaign.start.year > (years := campaign.years or DEFAULT_YEARS):
        yield (location / "start" / "year").problem(
            "setup", f"The campaign ends with year {years}, so it cannot start later."
        )
    if all(ruler.out for ruler in campaign.players.values()):
        yield (location / "players").problem("setup", "The game needs a player in it for each of the five powers.")
    yield from _validate_rulers(campaign, location / "players")


def _validate_rulers(campaign: Campaign, location: DocumentLocation) -> Iterator[Problem]:
    powers = [ruler.power for ruler in campaign.players.values()]
    max_deficit = campaign.house_rules.standing_list
    for index, (player, ruler) in enumerate(campaign.players.items()):
        if ruler.power in powers[:index]:
            unassigned_powers = join_with_conjunction(power for power in _POWER_ASSIGNMENT_ORDER if power not in powers)
            power_name = load_world().powers[ruler.power].name
            message = f"Two players cannot both rule {power_name}. Nobody has {unassigned_powers} yet."
            yield (location / player / "power").problem("setup", message)
        if player in _POWER_ASSIGNMENT_ORDER and player != ruler.power:
            message = f"{player} is a power, so it can be the id only of the player who rules it."
            yield (location / player).problem("setup", message, at_key=True)
        if ruler.deficit > max_deficit:
            yield (location / player / "deficit").problem(
                "setup", f"An army cannot have lost more than its {max_deficit} AP."
            )
