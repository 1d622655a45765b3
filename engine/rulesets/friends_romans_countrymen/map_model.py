"""The file model of a map, and its validation."""

from collections.abc import Iterator

from pydantic import Field

from engine.kernel.documents import Document, DocumentLocation
from engine.kernel.forms import CommaList, FileModel, Id, SkipEmpty, create_empty_list
from engine.kernel.grids import Tile
from engine.kernel.map_geometry_models import MapFile, PlaceGeometry, parse_map_file
from engine.kernel.name_registry import NameRegistry, validate_id
from engine.kernel.pictures import Drawing
from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.text import format_title

ANY_COAST = "any-coast"


class NamedEntry(FileModel):
    name: str | None = None


class City(PlaceGeometry):
    id: Id


class Region(PlaceGeometry):
    borders: CommaList[Id] = Field(default_factory=create_empty_list)
    seas: CommaList[Id] = Field(default_factory=create_empty_list)
    city: City | None = None


class Land(NamedEntry):
    regions: CommaList[Id] = Field(default_factory=create_empty_list)
    value: int = Field(default=0, ge=0, le=999)


class Client(Land):
    becomes: Id | None = None
    may_join: CommaList[Id] = Field(default_factory=create_empty_list)


class Nation(Land):
    becomes: Id | None = None
    joins: Id | None = None
    resurgent: bool = False
    siegecraft: bool = False
    seaborne: bool = False
    arrives_in: CommaList[Id] = Field(default_factory=create_empty_list)


class MapModel(MapFile):
    provinces: dict[Id, Land]
    regions: dict[Id, Region] = Field(max_length=500)
    capital: Id | None = None
    clients: SkipEmpty[dict[Id, Client]] = Field(default_factory=dict)
    nations: SkipEmpty[dict[Id, Nation]] = Field(default_factory=dict)
    straits: list[tuple[Id, Id]] = Field(default_factory=create_empty_list)
    seas: dict[Id, PlaceGeometry] = Field(default_factory=dict)

    def iter_future_provinces(self) -> Iterator[tuple[str, str, str]]:
        """Yield the id of each province that can be created, the map section that defines it, and the id of its client
        state or nation.
        """
        yield from ((land.becomes, "clients", name) for name, land in self.clients.items() if land.becomes)
        yield from ((land.becomes, "nations", name) for name, land in self.nations.items() if land.becomes)


def read_map(document: Document) -> tuple[MapModel, Drawing]:
    """Return the map that `document` defines, and its drawing. Raise `Refused` if it is invalid."""
    (map_model, drawing), location = (
        parse_map_file(document, MapModel, ["regions"], _build_tile_fields, ancient=True),
        document.get_location(),
    )
    raise_if_problems(_validate_references(map_model, location))
    raise_if_problems(
        [
            *_validate_ids(map_model, location),
            *_validate_borders(map_model, location),
            *_validate_lands(map_model, location),
        ]
    )
    return map_model, drawing


def _build_tile_fields(tile: Tile) -> dict[str, object]:
    return {"borders": tile.neighbours, "seas": tile.seas}


def _iter_references(
    map_model: MapModel, location: DocumentLocation
) -> Iterator[tuple[DocumentLocation, str, list[str]]]:
    """Yield the location below `location`, the expected kind and the ids of each list of references in `map_model`."""
    for name, region in map_model.regions.items():
        yield location / "regions" / name / "borders", "region", region.borders
        yield location / "regions" / name / "seas", "sea", region.seas if map_model.seas and not map_model.grid else []
    for section in ("provinces", "clients", "nations"):
        yield from (
            (location / section / name / "regions", "region", land.regions)
            for name, land in getattr(map_model, section).items()
        )
    for name, client in map_model.clients.items():
        yield location / "clients" / name / "may-join", "province", client.may_join
    for name, nation in map_model.nations.items():
        yield location / "nations" / name / "joins", "province", [nation.joins] if nation.joins else []
        yield (
            location / "nations" / name / "arrives-in",
            "region",
            nation.arrives_in if nation.arrives_in != [ANY_COAST] else [],
        )
    yield from ((location / "straits" / index, "region", list(ends)) for index, ends in enumerate(map_model.straits))
    yield location / "capital", "city", [map_model.capital] if map_model.capital else []


def _validate_references(map_model: MapModel, location: DocumentLocation) -> Iterator[Problem]:
    kinds = {
        "region": [*map_model.regions],
        "sea": [*map_model.seas],
        "city": [region.city.id for region in map_model.regions.values() if region.city],
        "province": [*map_model.provinces, *(province for province, _, _ in map_model.iter_future_provinces())],
    }
    names = NameRegistry({kind: {name: format_title(name) for name in ids} for kind, ids in kinds.items()})
    for entry_location, kind, referenced_ids in _iter_references(map_model, location):
        for index, name in enumerate(referenced_ids):
            if error := names.validate_reference(name, kind):
                yield (entry_location / index).problem("unknown-name", error)


def _validate_ids(map_model: MapModel, location: DocumentLocation) -> Iterator[Problem]:
    places = [(name, location / "regions" / name) for name in map_model.regions]
    places += [
        (region.city.id, location / "regions" / name / "city")
        for name, region in map_model.regions.items()
        if region.city
    ]
    places += [(f"{name}-border", location / "nations" / name) for name in map_model.nations]
    provinces = [(name, location / "provinces" / name) for name in map_model.provinces]
    provinces += [
        (province, location / section / name / "becomes")
        for province, section, name in map_model.iter_future_provinces()
    ]
    for kind, entries in (("place", places), ("province", provinces)):
        seen_ids = set()
        for name, entry_location in entries:
            duplicate_error = (
                f"Another {kind} is already called {name}. Each needs an id of its own." if name in seen_ids else None
            )
            if error := validate_id(name) or duplicate_error:
                yield entry_location.problem("map", error)
            seen_ids.add(name)


def _validate_borders(map_model: MapModel, location: DocumentLocation) -> Iterator[Problem]:
    for name, region in map_model.regions.items():
        for index, neighbour in enumerate(region.borders):
            entry_location = location / "regions" / name / "borders" / index
            if neighbour == name:
                yield entry_location.problem("map", f"{format_title(name)} cannot border itself.")
            elif name not in map_model.regions[neighbour].borders:
                neighbour_name = format_title(neighbour)
                message = (
                    f"{format_title(name)} borders {neighbour_name}, but not the other way. Add {name} to its borders."
                )
                yield entry_location.problem("map", message)
    for index, (first_region, neighbour) in enumerate(map_model.straits):
        if first_region == neighbour:
            yield (location / "straits" / index).problem("map", "A strait joins two different regions.")


def _validate_lands(map_model: MapModel, location: DocumentLocation) -> Iterator[Problem]:
    owners: dict[str, str] = {}
    for section in ("provinces", "clients", "nations"):
        for name, land in getattr(map_model, section).items():
            if not land.regions and not getattr(land, "arrives_in", None):
                yield (location / section / name).problem("map", f"{format_title(name)} needs `regions`.")
            for index, region in enumerate(land.regions):
                if region in owners:
                    owner_name = format_title(owners[region])
                    message = f"{format_title(region)} is already part of {owner_name}. A region is listed once."
                    yield (location / section / name / "regions" / index).problem("map", message)
                owners.setdefault(region, name)
    for name, nation in map_model.nations.items():
        if nation.becomes and nation.joins:
            yield (location / "nations" / name).problem(
                "map", "A nation's land `becomes` a province or `joins` one, not both."
            )
