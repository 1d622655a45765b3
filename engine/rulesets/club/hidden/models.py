"""What a player knows of other players' forces and places."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.kernel.name_registry import Immutable
from engine.kernel.position import store_as
from engine.toolkit.position import Siege


@dataclass(frozen=True, kw_only=True)
class Sighting(Immutable):
    """One player's forces in one place, as they were seen. It omits their army ids, which are serial numbers."""

    turn: int = field(metadata=store_as("turn"))
    """The turn in which the forces were seen. 0 is the start of the campaign."""
    at: str = field(metadata=store_as("at"))
    player: str = field(metadata=store_as("player"))
    """The player whose forces were seen."""
    observer: str = field(metadata=store_as("observer"))
    """The player whose force saw them. It equals `player` if a friend reported their own position."""
    detail: str = field(metadata=store_as("detail"))
    """`exact`, `rough` or `presence`."""
    strength: tuple[int, int] | None = field(default=None, metadata=store_as("strength"))
    """The minimum and maximum of the forces' strength, or None if only their presence was seen."""
    troops: Mapping[str, int] = field(default_factory=dict, metadata=store_as("troops"))
    """The troop counts by type, in an exact sighting."""
    is_army_count: bool = field(default=False, metadata=store_as("army_count"))
    """Whether `strength` counts armies, because they are banners."""
    observer_army: str | None = field(default=None, metadata=store_as("observer_army"))
    """The id of the army that saw them. Only the observer's own knowledge has it."""
    gone_turn: int | None = field(default=None, metadata=store_as("gone"))
    """The turn in which the place was first seen without these forces, if it has been."""


@dataclass(frozen=True, kw_only=True)
class PlaceReport(Immutable):
    """A place as it was last seen or heard of."""

    turn: int = field(metadata=store_as("turn"))
    holder: str | None = field(default=None, metadata=store_as("holder"))
    fort_count: int = field(default=0, metadata=store_as("forts"))
    is_razed: bool = field(default=False, metadata=store_as("razed"))
    siege: Siege | None = field(default=None, metadata=store_as("siege"))
    kind: str | None = field(default=None, metadata=store_as("kind"))
    """The place's kind, if that differs from the map's."""


@dataclass
class Knowledge:
    """What one player has seen or been told. Its size depends on the map and the players, but not on the turn."""

    sightings: list[Sighting] = field(default_factory=list, metadata=store_as("sightings"))
    """The latest sighting of each enemy or friend in each place, newest first."""
    places: dict[str, PlaceReport] = field(default_factory=dict, metadata=store_as("places"))
    """The latest report of each place that has one."""
