"""The default set-up of a map game: each player has a capital, optionally more places, and one army."""

from collections.abc import Iterator, Mapping

from pydantic import Field

from engine.kernel.documents import Document, DocumentLocation
from engine.kernel.files import CampaignForm, PlayerModel
from engine.kernel.forms import CommaList, Id, PlaceId, create_empty_list
from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.resources import load_package_data
from engine.kernel.setup import Setup
from engine.toolkit.forces import create_army
from engine.toolkit.places import MapModel, World, parse_map
from engine.toolkit.position import UNTYPED_TROOPS, MapPosition

NO_HOLDER = "none"


class MapPlayer(PlayerModel):
    capital: PlaceId
    """The player's home, where their army starts."""
    places: CommaList[PlaceId] = Field(default_factory=create_empty_list)
    """The other places that the player starts with."""


class MapCampaign(CampaignForm):
    players: Mapping[Id, MapPlayer]
    """The players, by id."""


def first_position[S: MapPosition](setup: Setup, position_type: type[S], model: type[MapCampaign], package: str) -> S:
    """Return the starting position for `setup` as a `position_type`, with each player's capital and places, and no
    armies.

    campaign.yaml is validated against `model`. The map is the campaign's custom map, or else map.yaml in `package`.
    Raise `Refused` if either is invalid, or two players start with the same place.
    """
    world = World(
        *parse_map(
            setup.map or Document.from_data(f"{package}/map.yaml", load_package_data(package, "map.yaml")), MapModel
        )
    )
    holders = dict.fromkeys([*setup.players, NO_HOLDER], "")
    campaign, names = setup.parse_campaign(model, {"place": world.places, "holder": holders})
    state = position_type(campaign=campaign, names=names, house=campaign.house_rules, world=world)
    state.prestige = dict.fromkeys(campaign.players, 0)
    raise_if_problems(_assign_starting_places(state, campaign, setup.location / "players"))
    return state


def give_armies(state: MapPosition, strength: int) -> None:
    """Add to `state` one army of `strength` for each player, in their capital."""
    for player, capital in state.capitals.items():
        army = state.armies[create_army(state, player, {UNTYPED_TROOPS: strength})]
        army.at, army.troops = capital, dict(army.full)


def _assign_starting_places(state: MapPosition, campaign: MapCampaign, location: DocumentLocation) -> Iterator[Problem]:
    """Assign each player's capital and places from `campaign` to `state`, as the generator is consumed. Yield a problem
    under `location` for each place that another player already holds.
    """
    for player, entry in campaign.players.items():
        state.capitals[player] = entry.capital
        place_locations = {place: location / player / "places" / index for index, place in enumerate(entry.places)}
        for place, place_location in (place_locations | {entry.capital: location / player / "capital"}).items():
            if (holder := state.holders.setdefault(place, player)) != player:
                yield place_location.problem(
                    "setup", f"{state.format_clause(holder, 'has')} {state.place_name(place)} already."
                )
