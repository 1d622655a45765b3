"""The map: its junctions, the links between them, and the nations that hold them."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property

from engine.kernel.forms import FileModel
from engine.kernel.geography import Network
from engine.kernel.pictures import Link, LinkKind
from engine.kernel.resources import load_package_data


class Stance(StrEnum):
    HOME = "home"
    FRIENDLY = "friendly"
    NEUTRAL = "neutral"
    ENEMY = "enemy"


class Nation(FileModel):
    name: str
    must_fall: bool = False
    """Whether the tyrant needs it out of the war to win."""
    mercenaries: tuple[str, ...] = ()
    """The kinds of element that can be hired only after this nation has been beaten somewhere."""


class Junction(FileModel):
    at: tuple[float, float]
    nation: str | None = None
    stance: Stance
    terrain: str
    mercenaries: tuple[str, ...] = ()


class World(FileModel):
    capital: str
    nations: dict[str, Nation]
    junctions: dict[str, Junction]
    roads: dict[str, list[str]]
    crossings: dict[str, list[str]]
    seas: dict[str, tuple[float, float]]

    @cached_property
    def network(self) -> Network:
        tables: dict[LinkKind, dict[str, list[str]]] = {"road": self.roads, "sea": self.crossings}
        links = (
            Link(start, end, kind) for kind, table in tables.items() for start, ends in table.items() for end in ends
        )
        return Network(list(self.junctions), links)

    @property
    def neighbours(self) -> dict[str, list[str]]:
        return self.network.neighbours

    @cached_property
    def distances(self) -> dict[str, Mapping[str, int]]:
        """The number of moves on a shortest path, by start junction and then by end junction."""
        return {junction: self.network.get_distances(junction) for junction in self.junctions}

    def get_distance_from_home(self, place: str) -> int:
        return self.distances[self.capital][place]

    def list_steps_towards(self, start: str, end: str) -> list[str]:
        """Return the neighbours of `start` that lie on a shortest path to `end`."""
        return [step for step in self.neighbours[start] if self.distances[step][end] < self.distances[start][end]]

    def list_homeward_steps(self, place: str) -> list[str]:
        return self.list_steps_towards(place, self.capital)

    def get_next_step_home(self, place: str) -> str:
        """Return the first neighbour of `place` that lies on a shortest path to the capital, or `place` if it is the
        capital.
        """
        return next(iter(self.list_homeward_steps(place)), place)


@cache
def load_world() -> World:
    return World.model_validate(load_package_data(__package__, "map.yaml"))
