"""The graph of places: the links in a map file, their validation, and shortest paths."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from engine.kernel.documents import DocumentLocation
from engine.kernel.name_registry import Immutable, NameRegistry, validate_id
from engine.kernel.pictures import Link
from engine.kernel.problems import Problem
from engine.kernel.text import format_title


class Network(Immutable):
    """A graph of places joined by roads and sea links. Its results follow the order of `places`."""

    def __init__(self, places: Sequence[str], links: Iterable[Link]) -> None:
        self.links = tuple(links)
        self._link_kinds = {ends: link.kind for link in self.links for ends in ((link.a, link.b), (link.b, link.a))}
        self.neighbours = {
            place: [neighbour for neighbour in places if (place, neighbour) in self._link_kinds] for place in places
        }
        self._distances: dict[str, dict[str, int]] = {}

    def is_sea_link(self, start: str, end: str) -> bool:
        return self._link_kinds.get((start, end)) == "sea"

    def find_shortest_paths(self, start: str) -> dict[str, tuple[str, ...]]:
        """Return a path with the fewest links from `start` to each reachable place, by destination, nearest first.
        Roads are searched before sea links.
        """
        paths: dict[str, tuple[str, ...]] = {start: (start,)}
        queue = [start]
        for place in queue:
            for neighbour in sorted(self.neighbours[place], key=lambda neighbour: self.is_sea_link(place, neighbour)):
                if neighbour not in paths:
                    paths[neighbour] = (*paths[place], neighbour)
                    queue.append(neighbour)
        return paths

    def get_distances(self, start: str) -> Mapping[str, int]:
        """Return the number of links from `start` to every reachable place, nearest first."""
        if start not in self._distances:
            self._distances[start] = {end: len(path) - 1 for end, path in self.find_shortest_paths(start).items()}
        return self._distances[start]


class ListedLink(NamedTuple):
    """A link as declared in a map file: `end` is the item at index `position` under the `key` of `start`."""

    start: str
    end: str
    key: str
    position: int


def iter_listed_links(places: Mapping[str, object], keys: Collection[str]) -> Iterator[ListedLink]:
    for start, place in places.items():
        for key in keys:
            yield from (ListedLink(start, end, key, index) for index, end in enumerate(getattr(place, key)))


def validate_place_ids(
    places: Iterable[str], noun: str, reserved_ids: Collection[str], location: DocumentLocation
) -> Iterator[Problem]:
    """Yield a problem for each id in `places` that is malformed or is in `reserved_ids`.

    `reserved_ids` are the keywords, such as `hold`, that a player may write instead of a place. `noun` is the word for
    a place in messages. `location` is that of the mapping that contains the places.
    """
    for place in places:
        reserved_error = (
            f"{place} is a word that answers use, so it cannot be a {noun}'s id." if place in reserved_ids else None
        )
        if error := validate_id(place) or reserved_error:
            yield (location / place).problem("map", error, at_key=True)


def link_faults(
    places: Iterable[str], noun: str, links: Iterable[ListedLink], location: DocumentLocation
) -> Iterator[Problem]:
    """Yield a problem for each of `links` that has an unknown end, links a place to itself, or conflicts with another.

    Two places may be linked by only one key, although they may also be among each other's `borders`. `places` are the
    valid ids, `noun` is the word for a place in messages, and `location` is that of the mapping that contains the
    places.
    """
    names, keys_by_pair = (
        NameRegistry({noun: {place: format_title(place) for place in places}}),
        dict[frozenset[str], str](),
    )
    for start, end, key, index in links:
        link_location = location / start / key / index
        if error := names.validate_reference(end, noun):
            yield link_location.problem("unknown-name", error)
        elif start == end:
            yield link_location.problem("map", f"{format_title(start)} cannot be linked to itself.")
        elif key != "borders" and (first_key := keys_by_pair.setdefault(frozenset((start, end)), key)) != key:
            yield link_location.problem(
                "map",
                f"{format_title(start)} and {format_title(end)} are linked by `{first_key}` and `{key}`. Keep one.",
            )
