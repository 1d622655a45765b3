"""A description of a rule set's map file, which lets one editor create maps for any rule set."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

RawMapping = dict[str, Any]
"""A mapping from a file, as stored in `Document.data`."""


class PlaceField(NamedTuple):
    """A key of a place that the umpire can edit. A nested key is dotted: `city.id`."""

    key: str
    label: str
    hint: str = ""
    choices: Callable[[Any], Sequence[str]] = lambda house_rules: ()
    """A callback that takes the house rules and returns the values to suggest."""


def create_boolean_field(key: str, label: str) -> PlaceField:
    return PlaceField(key, label, "no", lambda house_rules: ("yes", "no"))


class PlaceTable(NamedTuple):
    """A top-level key of the map file that holds places, and the noun for one of them."""

    key: str
    noun: str
    details: tuple[PlaceField, ...] = ()


class StartingPlaces(NamedTuple):
    """The conversion between a player's entry in campaign.yaml and their starting places."""

    hint: str
    read_places: Callable[[RawMapping], Sequence[str]]
    """A callback that returns the places that a player's entry names."""
    build_entry: Callable[[Sequence[str], RawMapping, Any], RawMapping]
    """A callback that returns the entry's keys for the given places, map and house rules. A key whose value is None is
    removed.
    """
    allows_any_places: bool = False
    """Whether a player may start with any set of places, as opposed to those of one group."""


def coerce_to_list(value: Any) -> list[Any]:
    """Return `value`, which is a sequence, a comma-separated string or None, as a list."""
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return list(value or ())


def create_capital_starting_places(key: str, hint: str) -> StartingPlaces:
    """Return the conversion for a player entry that has a `capital`, and lists its other places under `key`. `hint` is
    the help text in the editor.
    """
    return StartingPlaces(
        hint,
        lambda player: coerce_to_list(player.get("capital")) + coerce_to_list(player.get(key)),
        lambda places, *_: {"capital": next(iter(places), None), key: [*places[1:]]},
        allows_any_places=True,
    )


@dataclass(frozen=True)
class MapPlan:
    tables: tuple[PlaceTable, ...]
    """The tables of places. A grid's cells belong to the first."""
    joins: Mapping[str, str]
    """The keys that list a place's neighbours, with the label of each link type. The first is the default land link."""
    both_ends: bool = False
    """Whether a link is listed at both of its ends."""
    pairs: tuple[str, ...] = ()
    """The link types that are instead listed as pairs at the top level of the file."""
    groups: tuple[PlaceTable, ...] = ()
    """The kinds of group, with the default first. A group lists its places under the first table's key."""
    mentions: tuple[str, ...] = ()
    """The other keys of a place that refer to places, and so must be updated when one is renamed."""
    outlines: bool = True
    """Whether places are areas, which may have outlines."""
    start: StartingPlaces | None = None
    required_details: Mapping[str, str] = field(default_factory=dict)
    """The details that some place must have. An import sets them on one place."""
    finish: Callable[[RawMapping], RawMapping] = field(default=lambda map_data: map_data)
    """A callback that returns the map data with any other required keys added."""
