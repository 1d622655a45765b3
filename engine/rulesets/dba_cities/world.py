"""The map of cities and links, generated for the number of players or read from the umpire's file."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import cos, sin, tau
from typing import NamedTuple

from engine.kernel.geography import Network
from engine.kernel.pictures import Drawing, Link, Point, Town
from engine.kernel.resources import load_package_data
from engine.kernel.text import format_title


class Realm(NamedTuple):
    """One player's triangle of cities on the ring map."""

    capital: str
    cities: tuple[str, ...]
    army: str


class World(Network):
    def __init__(
        self,
        towns: Sequence[Town],
        links: Iterable[Link],
        centre: str | None,
        realms: Sequence[Realm] = (),
        drawing: Drawing | None = None,
    ) -> None:
        """Index `towns` and `links`, and store `realms` and `drawing`, which defaults to an empty drawing. `centre` is
        the city that is assigned by lot, if any.
        """
        self.towns, self.centre, self.realms = tuple(towns), centre, tuple(realms)
        self.drawing = drawing or Drawing()
        self.cities = {town.id: town.name for town in towns}
        super().__init__(list(self.cities), links)


@cache
def build_ring_map(player_count: int) -> World:
    """Return the ring map for `player_count` players.

    Each realm is a triangle of roads, with a road to each neighbouring realm and two sea links to the centre.
    """
    data = load_package_data(__package__, "ring.yaml")
    centre = data["centre"]
    realms = [
        Realm(entry["capital"], tuple(entry["cities"]), entry["army"])
        for entry in data["realms"]
        if int(entry["seats"]) <= player_count
    ]
    links = []
    for realm, next_realm in zip(realms, [*realms[1:], realms[0]], strict=True):
        left_city, right_city = realm.cities
        roads = (
            (realm.capital, left_city),
            (realm.capital, right_city),
            (left_city, right_city),
            (right_city, next_realm.cities[0]),
        )
        links += [
            *(Link(start, end) for start, end in roads),
            Link(left_city, centre, "sea"),
            Link(right_city, centre, "sea"),
        ]
    towns = [
        Town(city, format_title(city), spot=point) for city, point in (*_iter_city_points(realms), (centre, (0.0, 0.0)))
    ]
    return World(towns, links, centre, realms)


def _iter_city_points(realms: list[Realm]) -> Iterator[tuple[str, Point]]:
    def compute_point(seat_offset: float, radius: float) -> Point:
        angle = tau * seat_offset / len(realms)
        return round(1.2 * radius * sin(angle), 3), round(-radius * cos(angle), 3)

    for seat_index, realm in enumerate(realms):
        yield realm.capital, compute_point(seat_index, 1.5)
        yield realm.cities[0], compute_point(seat_index - 0.24, 1)
        yield realm.cities[1], compute_point(seat_index + 0.24, 1)
