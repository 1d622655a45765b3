"""Generators of each preset's map and starting places, with an equivalent starting position for every player."""

from cmath import rect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, pairwise
from math import cos, dist, sin, tau
from typing import Any

from engine.kernel.grids import format_cell_reference
from engine.kernel.resources import load_package_data, read_package_text
from engine.kernel.text import slugify

type Entry = dict[str, Any]
_NEIGHBOUR_SPACING = 100
"""The approximate distance between neighbouring places, in map units."""
_MAX_FOUR_RING_WEDGES = 8
"""The largest number of wedges for which the double-blind map has a fourth ring."""


@dataclass(frozen=True)
class PresetMap:
    """A generated map, and the campaign settings that go with it."""

    map: dict[str, Any]
    campaign_keys: dict[str, Any]
    """The keys to add to campaign.yaml: `players`, and any that the players' entries depend on."""

    @property
    def yaml_text(self) -> str:
        """The contents of the map file, including its explanatory header."""
        lines = [read_package_text(__package__, "hexes.txt" if "grid" in self.map else "places.txt")]
        for key, table in self.map.items():
            lines += [
                f"{key}:",
                *(f"  {entry_id}: {_format_inline_yaml(entry)}" for entry_id, entry in table.items()),
                "",
            ]
        return "\n".join(lines)


def _format_inline_yaml(value: Any) -> str:
    """Return `value` as flow-style YAML, or as a block scalar if it is a multi-line string. Strings are not quoted."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_format_inline_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(str, value))}]"
    return "|" + "".join(f"\n    {row}" for row in value.splitlines()) if "\n" in str(value) else str(value)


class RadialMap:
    """A map with one central place, surrounded by rings that are divided into identical wedges."""

    def __init__(
        self,
        wedge_count: int,
        name_table: str,
        centre_kind: str,
        kinds: Sequence[Sequence[str]],
        twist: float = 0,
        centre_padding: float = 0,
    ) -> None:
        """Lay out `wedge_count` wedges. `kinds` lists the kinds of one wedge's places, ring by ring.

        With `twist` 0, the first places of the rings are collinear, as hexes are. With 0.5, each wedge is centred.
        `centre_padding` adds space around the central place. `name_table` is the source of the place names, and
        `centre_kind` is the kind of the central place.
        """
        place_ids = map(slugify, _generate_names(name_table))
        self.centre, self.rings, self._ring_sizes = next(place_ids), list[list[str]](), [len(ring) for ring in kinds]
        self._points, kind_by_place, radius = {self.centre: 0j}, {self.centre: centre_kind}, centre_padding
        for ring in kinds:
            radius = max(radius + 0.9, wedge_count * len(ring) / tau)
            self.rings.append([*islice(place_ids, wedge_count * len(ring))])
            for index, place_id in enumerate(self.rings[-1]):
                self._points[place_id] = rect(
                    radius * _NEIGHBOUR_SPACING, tau * ((index + twist) / (wedge_count * len(ring)) - 0.22)
                )
                kind_by_place[place_id] = ring[index % len(ring)]
        offset = (radius + 1) * _NEIGHBOUR_SPACING
        self.places: dict[str, Entry] = {
            place_id: ({"kind": kind_by_place[place_id]} if kind_by_place[place_id] else {})
            | {"x": round(point.real + offset), "y": round(point.imag + offset)}
            for place_id, point in self._points.items()
        }

    def get_place_id(self, wedge: int, ring: int, index: int) -> str:
        """Return the id of the place at `index` in `ring` of `wedge`. An `index` outside the wedge wraps into the
        adjacent wedge.
        """
        return self.rings[ring][(wedge * self._ring_sizes[ring] + index) % len(self.rings[ring])]

    def add_link(self, link_kind: str, start: str, end: str) -> None:
        """Link `start` to `end` by `link_kind`, unless they are the same place or already have such a link."""
        if (
            start != end
            and start not in self.places[end].get(link_kind, ())
            and end not in self.places[start].get(link_kind, ())
        ):
            self.places[start].setdefault(link_kind, []).append(end)

    def link_adjacent_places(self) -> None:
        """Add a border between each pair of places that are the nearest two to some sample point on their perpendicular
        bisector.
        """
        for (first_id, first_point), (second_id, second_point) in combinations(self._points.items(), 2):
            other_points = [point for place_id, point in self._points.items() if place_id not in (first_id, second_id)]
            sample_points = (
                (first_point + second_point) / 2 + (second_point - first_point) * 1j * offset / 10
                for offset in range(-5, 6)
            )
            if any(
                all(abs(sample_point - point) > abs(sample_point - first_point) for point in other_points)
                for sample_point in sample_points
            ):
                self.add_link("borders", second_id, first_id)


def _generate_names(table: str) -> Iterator[str]:
    """Yield names made of a prefix and a suffix from `table`, ordered so that consecutive names share neither."""
    prefixes, suffixes = (
        load_package_data(__package__, "names.yaml")[table][part].split() for part in ("first", "last")
    )
    return (
        prefixes[index % len(prefixes)] + suffixes[index % len(suffixes)]
        for index in range(len(prefixes) * len(suffixes))
    )


def _assign_wedges(players: Sequence[str]) -> tuple[int, dict[str, int]]:
    """Return the number of wedges and the wedge index of each of `players`. With one or two players there are four
    wedges, so that some are empty.
    """
    wedge_count = len(players) if len(players) > 2 else 4
    return wedge_count, {player: index * wedge_count // len(players) for index, player in enumerate(players)}


def generate_free_map(players: Sequence[str]) -> PresetMap:
    wedge_count, wedge_by_player = _assign_wedges(players)
    radial_map = RadialMap(wedge_count, "shires", "city", [["forest"], ["", "hills"]])
    radial_map.link_adjacent_places()
    return PresetMap(
        {"places": radial_map.places},
        {
            "players": {
                player: {"capital": radial_map.get_place_id(wedge, 1, 0)} for player, wedge in wedge_by_player.items()
            }
        },
    )


def generate_banners_map(players: Sequence[str]) -> PresetMap:
    wedge_count, wedge_by_player = _assign_wedges(players)
    radial_map = RadialMap(wedge_count, "shires", "citadel", [["forest"], ["town", "hills"], ["", "", "swamp"]])
    radial_map.link_adjacent_places()
    for wedge in range(wedge_count):
        road = (
            radial_map.get_place_id(wedge, 2, 0),
            radial_map.get_place_id(wedge, 1, 0),
            radial_map.get_place_id(wedge, 0, 0),
            radial_map.centre,
        )
        for step in range(3):
            radial_map.places[road[step]]["roads"] = [road[step + 1]]
    player_entries = {
        player: {
            "capital": radial_map.get_place_id(wedge, 2, 0),
            "places": [radial_map.get_place_id(wedge, 2, -1), radial_map.get_place_id(wedge, 2, 1)],
        }
        for player, wedge in wedge_by_player.items()
    }
    return PresetMap({"places": radial_map.places}, {"players": player_entries})


def generate_double_blind_map(players: Sequence[str]) -> PresetMap:
    """Return a map with a road from each capital to the centre, the troop types, and the entries of `players`.

    An even number of `players` from 4 up forms two teams, of the first half and the second.
    """
    wedge_count, wedge_by_player = _assign_wedges(players)
    kinds = [["hills"], ["town", "forest"], ["", "swamp", ""], ["", "forest", "town", "hills"]]
    kinds = kinds if wedge_count <= _MAX_FOUR_RING_WEDGES else kinds[:3]
    radial_map = RadialMap(wedge_count, "districts", "citadel", kinds)
    radial_map.link_adjacent_places()
    for wedge in range(wedge_count):
        road = [radial_map.centre, *(radial_map.get_place_id(wedge, ring, 0) for ring in range(len(kinds)))]
        for inner_place, outer_place in pairwise(road):
            radial_map.places[outer_place]["roads"] = [inner_place]
    has_teams, outer_ring = len(players) >= 4 and len(players) % 2 == 0, len(kinds) - 1
    player_entries = {
        player: ({"team": "red" if index < len(players) // 2 else "blue"} if has_teams else {})
        | {
            "capital": radial_map.get_place_id(wedge, outer_ring, 0),
            "places": [radial_map.get_place_id(wedge, outer_ring, offset) for offset in (-1, 1)],
            "troops": "8 Foot, 4 Horse",
        }
        for index, (player, wedge) in enumerate(wedge_by_player.items())
    }
    keys: Entry = {"teams": ["red", "blue"]} if has_teams else {}
    keys |= {"troops": {"Foot": {}, "Horse": {"mounted": True}}, "players": player_entries}
    return PresetMap({"places": radial_map.places}, keys)


def generate_attacks_map(players: Sequence[str]) -> PresetMap:
    wedge_count, wedge_by_player = _assign_wedges(players)
    radial_map = RadialMap(
        wedge_count, "towns", "fortress", [["town"], ["village", "village"], ["town", "fortress"]], twist=0.5
    )
    regions = {}
    for wedge in range(wedge_count):
        inner_place, left_place, right_place, home, fortress = (
            radial_map.get_place_id(wedge, *coordinates) for coordinates in ((0, 0), (1, 0), (1, 1), (2, 0), (2, 1))
        )
        routes = [
            (inner_place, radial_map.centre),
            (left_place, inner_place),
            (right_place, inner_place),
            (home, left_place),
            (home, fortress),
            (fortress, right_place),
        ]
        for start, end in (
            *routes,
            (right_place, radial_map.get_place_id(wedge, 1, 2)),
            (fortress, radial_map.get_place_id(wedge, 2, 2)),
        ):
            radial_map.add_link("roads", start, end)
        regions[f"{home}-march"] = {
            "places": [home, fortress, left_place, right_place, inner_place],
            "score": 2,
            "income": "3 gold",
        }
    player_entries = {
        player: {"capital": radial_map.get_place_id(wedge, 2, 0), "places": [radial_map.get_place_id(wedge, 1, 0)]}
        for player, wedge in wedge_by_player.items()
    }
    return PresetMap({"places": radial_map.places, "regions": regions}, {"players": player_entries})


def generate_classic_map(players: Sequence[str]) -> PresetMap:
    wedge_count, wedge_by_player = _assign_wedges(players)
    radial_map = RadialMap(wedge_count, "cities", "island", [["port"], ["", ""], [""]], twist=0.5, centre_padding=0.7)
    for wedge in range(wedge_count):
        port, left_place, right_place, capital = (
            radial_map.get_place_id(wedge, *coordinates) for coordinates in ((0, 0), (1, 0), (1, 1), (2, 0))
        )
        for start, end in (
            (capital, left_place),
            (capital, right_place),
            (left_place, port),
            (right_place, port),
            (right_place, radial_map.get_place_id(wedge, 1, 2)),
        ):
            radial_map.add_link("roads", start, end)
        radial_map.add_link("seas", port, radial_map.centre)
    armies = load_package_data(__package__, "names.yaml")["armies"]
    player_entries = {
        player: {
            "capital": radial_map.get_place_id(wedge, 2, 0),
            "places": [
                radial_map.get_place_id(wedge, 1, 0),
                radial_map.get_place_id(wedge, 1, 1),
                radial_map.get_place_id(wedge, 0, 0),
            ],
            "troops": armies[player_index % len(armies)],
        }
        for player_index, (player, wedge) in enumerate(wedge_by_player.items())
    }
    troops = {kind: {"mounted": True} for kind in ("Cavalry", "Knights", "Light Horse", "Chariots", "Elephants")}
    troops |= {kind: {} for kind in ("Spears", "Pikes", "Blades", "Auxilia", "Bows", "Psiloi", "Warband", "Artillery")}
    return PresetMap({"places": radial_map.places}, {"troops": troops, "players": player_entries})


def generate_challenges_map(players: Sequence[str]) -> PresetMap:
    """Return a hex map of a round island with about ten hexes for each of `players`, and the players' entries.

    The capitals are evenly spaced around it, with a neutral city between each two.
    """
    radius = next(
        candidate_radius
        for candidate_radius in range(2, 12)
        if 3 * candidate_radius * (candidate_radius + 1) >= 9 * len(players)
    )
    indices = range(2 * radius + 3)
    centres = {(column, row): (column + row % 2 / 2, row * 0.866) for row in indices for column in indices}
    centre = centres[radius + 1, radius + 1]
    land_cells = [cell for cell, point in centres.items() if dist(point, centre) <= radius + 0.1]
    cities: list[tuple[int, int]] = []
    for ring_radius, offset in ((radius - 0.4, 0.0), (radius * 0.5, 0.5)):
        for index in range(len(players)):
            angle = (index + offset) / len(players) * tau
            target_point = centre[0] + ring_radius * cos(angle), centre[1] + ring_radius * sin(angle)
            cities.append(
                min(
                    (cell for cell in land_cells if cell not in cities),
                    key=lambda cell: dist(centres[cell], target_point),
                )
            )

    def get_terrain_symbol(column: int, row: int) -> str:
        terrain = "..f.h.ff..h.."[(column * 3 + row * row * 2 + column * row) % 13]
        return "c" if (column, row) in cities else terrain if (column, row) in land_cells else "~"

    rows = [" " * (row % 2) + " ".join(get_terrain_symbol(column, row) for column in indices) for row in indices]
    names = dict(zip((format_cell_reference(*cell) for cell in cities), _generate_names("towns"), strict=False))
    player_entries = {player: {"capital": slugify(name)} for player, name in zip(players, names.values(), strict=False)}
    return PresetMap({"grid": {"hexes": "\n".join(rows), "names": names}}, {"players": player_entries})
