"""A map of places: its file model, its validation, and its graph."""

from collections.abc import Mapping
from typing import Literal, cast

from pydantic import Field

from engine.kernel.documents import Document
from engine.kernel.forms import CommaList, Id, create_empty_list
from engine.kernel.geography import Network, iter_listed_links, link_faults, validate_place_ids
from engine.kernel.map_geometry_models import MapFile, PlaceGeometry, parse_map_file
from engine.kernel.name_registry import collect_display_names
from engine.kernel.pictures import Board, Drawing, Link, LinkKind
from engine.kernel.problems import raise_if_problems

LinkKey = Literal["borders", "roads", "seas", "rough"]
"""The key of the map file under which a link is listed, which determines the link's type."""
Route = tuple[str, ...]
"""The places along a journey, including its start."""

MAX_PLACES = 500
_LINK_KIND_BY_KEY: dict[LinkKey, LinkKind] = {"borders": "road", "roads": "road", "seas": "sea", "rough": "frontier"}
RESERVED_PLACE_IDS = ("none", "hold", "pass")


class PlaceModel(PlaceGeometry):
    kind: CommaList[Id] = Field(default_factory=create_empty_list)
    """What it is: one kind, or several. The last is drawn, if it is a terrain such as forest or hills."""
    borders: CommaList[Id] = Field(default_factory=create_empty_list)
    """The places that it touches. A link runs both ways, and need be listed at one end only."""
    roads: CommaList[Id] = Field(default_factory=create_empty_list)
    """The places that it has a road to."""
    seas: CommaList[Id] = Field(default_factory=create_empty_list)
    """The places that it has a sea link to."""
    rough: CommaList[Id] = Field(default_factory=create_empty_list)
    """The places that it reaches over a river, a pass or the like."""


class MapModel(MapFile):
    places: Mapping[Id, PlaceModel] = Field(min_length=1, max_length=MAX_PLACES)
    """The places, by id."""


class World(Network):
    """The map's graph and board. The board has areas if the map has a grid or any place has borders or a shape, and
    otherwise towns and links.
    """

    def __init__(self, model: MapModel, drawing: Drawing) -> None:
        self.places = collect_display_names(model.places)
        self.kinds = {place_id: tuple(place.kind) for place_id, place in model.places.items()}
        links_by_pair: dict[frozenset[str], tuple[str, str, LinkKey]] = {}
        for start, end, key, _ in iter_listed_links(model.places, _LINK_KIND_BY_KEY):
            if key != "borders" or frozenset((start, end)) not in links_by_pair:
                links_by_pair[frozenset((start, end))] = start, end, cast(LinkKey, key)
        self.link_keys: dict[tuple[str, str], LinkKey] = {
            ends: link_key
            for first_place, second_place, link_key in links_by_pair.values()
            for ends in ((first_place, second_place), (second_place, first_place))
        }
        super().__init__(
            list(self.places),
            (
                Link(first_place, second_place, _LINK_KIND_BY_KEY[link_key])
                for first_place, second_place, link_key in links_by_pair.values()
            ),
        )
        self.board = self._build_board(model, drawing)

    def get_distance(self, start: str, end: str) -> int:
        """Return the number of links from `start` to `end`, or `MAX_PLACES` if there is no path."""
        return self.get_distances(start).get(end, MAX_PLACES)

    def _build_board(self, model: MapModel, drawing: Drawing) -> Board:
        places, off_map = model.places.items(), tuple(model.off_map)
        if not (model.grid or any(place.borders or place.anchors or place.outline for _, place in places)):
            towns = tuple(place.to_town(place_id, terrain="".join(place.kind[-1:])) for place_id, place in places)
            return Board(towns=towns, links=self.links, off_map=off_map, drawing=drawing)
        land_neighbours = {
            place_id: [
                neighbour for neighbour in self.neighbours[place_id] if not self.is_sea_link(place_id, neighbour)
            ]
            for place_id in self.places
        }
        links = tuple(link for link in self.links if self.link_keys[link.a, link.b] != "borders")
        areas = tuple(
            place.to_area(place_id, land_neighbours[place_id], terrain="".join(place.kind[-1:]))
            for place_id, place in places
        )
        return Board(areas=areas, links=links, off_map=off_map, drawing=drawing)


def parse_map[M: MapModel](document: Document, model: type[M]) -> tuple[M, Drawing]:
    """Return `document` parsed as `model`, and its `Drawing`, which are the arguments of `World`.

    `model` may extend `MapModel`. Raise `Refused` if `document` is invalid.
    """
    map_model, drawing = parse_map_file(
        document, model, ["places"], lambda tile: {"borders": tile.neighbours, "kind": [tile.terrain]}
    )
    location, links = document.get_location("places"), iter_listed_links(map_model.places, _LINK_KIND_BY_KEY)
    raise_if_problems(
        [
            *validate_place_ids(map_model.places, "place", RESERVED_PLACE_IDS, location),
            *link_faults(map_model.places, "place", links, location),
        ]
    )
    return map_model, drawing
