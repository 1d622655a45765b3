"""The position, including the location of all troops and the status of each region."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.kernel import turn
from engine.kernel.name_registry import Immutable
from engine.kernel.position import Position, store_as
from engine.rulesets.friends_romans_countrymen.calendar import Season
from engine.rulesets.friends_romans_countrymen.file_models import Campaign, Orders, Post, StandingOrders
from engine.rulesets.friends_romans_countrymen.house_rules import House
from engine.rulesets.friends_romans_countrymen.world import World


class Group(NamedTuple):
    """One side's points in one place."""

    side: str
    place: str


@dataclass(frozen=True)
class Horde(Immutable):
    player: str = field(metadata=store_as("player"))
    entry: str = field(metadata=store_as("entry"))


@dataclass(frozen=True)
class Siege(Immutable):
    by: str = field(metadata=store_as("by"))
    turns: int = field(metadata=store_as("turns"))


@dataclass(frozen=True)
class Parole(Immutable):
    """Freed prisoners who return to `region` at the end of the turn numbered `due`."""

    player: str = field(metadata=store_as("player"))
    region: str = field(metadata=store_as("region"))
    strength: int = field(metadata=store_as("strength"))
    due: int = field(metadata=store_as("due"))


@dataclass(kw_only=True)
class State(Position):
    campaign: Campaign = field(metadata=store_as("campaign"))
    house: House = field(metadata=store_as("house"))
    season: Season = field(metadata=store_as("season"))
    world: World = field(metadata=store_as("world"))
    posts: dict[str, Post] = field(default_factory=dict, metadata=store_as("posts"))
    consulships: dict[str, int] = field(default_factory=dict, metadata=store_as("consulships"))
    """The last year in which each current or former consul held that office."""
    standing: dict[str, StandingOrders] = field(default_factory=dict, metadata=store_as("standing"))
    troops: dict[str, dict[str, int]] = field(default_factory=dict, metadata=store_as("troops"))
    """The points of each side in each place. Empty groups are omitted."""
    came_from: dict[Group, str] = field(default_factory=dict, metadata=store_as("came_from"))
    """The region from which each group on a border arrived."""
    paroled: list[Parole] = field(default_factory=list, metadata=store_as("paroled"))
    hordes: dict[str, Horde] = field(default_factory=dict, metadata=store_as("hordes"))
    arriving: dict[str, Horde] = field(default_factory=dict, metadata=store_as("arriving"))
    sieges: dict[str, Siege] = field(default_factory=dict, metadata=store_as("sieges"))
    broached: set[str] = field(default_factory=set, metadata=store_as("broached"))
    conquered: set[str] = field(default_factory=set, metadata=store_as("conquered"))
    violated: set[str] = field(default_factory=set, metadata=store_as("violated"))
    native_cities: set[str] = field(default_factory=set, metadata=store_as("native_cities"))
    organised: set[str] = field(default_factory=set, metadata=store_as("organised"))
    attached: dict[str, str] = field(default_factory=dict, metadata=store_as("attached"))
    new_provinces: set[str] = field(default_factory=set, metadata=store_as("new_provinces"))
    """The provinces created from barbarian land this year."""

    @property
    def sides(self) -> list[str]:
        """The players in campaign order, followed by the active hordes in map order."""
        return [*self.prestige, *filter(self.hordes.__contains__, self.world.nations)]

    def is_roman(self, side: str) -> bool:
        return side not in self.world.nations

    def get_player(self, side: str) -> str:
        return self.hordes[side].player if side in self.world.nations else side

    def list_sides(self, player: str) -> list[str]:
        """Return the Roman side of `player`, followed by their hordes in map order."""
        hordes = [nation for nation, horde in self.hordes.items() if horde.player == player]
        return [player, *filter(hordes.__contains__, self.world.nations)] if hordes else [player]

    def called(self, side: str) -> str:
        """Return the display name of `side`, such as `Caesar` or `the Gauls`."""
        name = self.names.get_display_name(side, "side")
        return f"the {name}" if side in self.world.nations else name

    def is_at_peace(self, side: str, other_side: str) -> bool:
        """Return whether `side` refrains from attacking `other_side`. The relation is not symmetric."""
        return not self.filter_enemies(self.get_player(side), [other_side])

    def filter_enemies(self, player: str, sides: Iterable[str]) -> list[str]:
        """Return the `sides` that `player` neither commands nor is at peace with."""
        friends = self.standing[player].at_peace_with
        return [side for side in sides if side not in friends and self.get_player(side) != player]

    def get_points(self, side: str, place: str) -> int:
        return groups.get(place, 0) if (groups := self.troops.get(side)) else 0

    def get_points_by_place(self, side: str) -> dict[str, int]:
        """Return the points of `side` in each place that it occupies, in map order."""
        return {place: self.get_points(side, place) for place in self.world.sort_places(self.troops.get(side, ()))}

    def list_groups(self, player: str) -> list[Group]:
        """Return the groups of the Romans and the hordes of `player`."""
        return [Group(side, place) for side in self.list_sides(player) for place in self.get_points_by_place(side)]

    def get_strength(self, side: str) -> int:
        """Return the total points of `side`, including freed prisoners who have not yet returned."""
        return sum(self.troops.get(side, {}).values()) + self.count_paroled_points(side)

    def count_paroled_points(self, side: str) -> int:
        return sum(parole.strength for parole in self.paroled if parole.player == side)

    def compute_capacity(self, side: str, place: str) -> int:
        """Return the number of points that `side` may add to the region of `place`, field and city together, within the
        stack limit. It is negative if the limit is already exceeded.
        """
        region = self.world.get_region(place)
        city_points = self.get_points(side, self.world.city_by_region.get(region, ""))
        return self.house.stack_limit - self.get_points(side, region) - city_points

    def list_sides_in_place(self, place: str) -> list[str]:
        """Return the sides that have points in `place`, the largest first."""
        present_sides = [side for side, groups in self.troops.items() if place in groups]
        if len(present_sides) < 2:
            return present_sides
        return sorted(sorted(present_sides, key=self.sides.index), key=lambda side: -self.troops[side][place])

    def get_groups_by_place(self, places: Iterable[str]) -> dict[str, list[Group]]:
        """Return the groups in each of `places`, ordered as by `list_sides_in_place`, in one pass over the troops."""
        entries_by_place: dict[str, list[tuple[int, int, str]]] = {place: [] for place in places}
        for side_index, side in enumerate(self.sides):
            for place, points in self.troops.get(side, {}).items():
                if place in entries_by_place:
                    entries_by_place[place].append((-points, side_index, side))
        return {
            place: [Group(side, place) for *_, side in sorted(entries)] for place, entries in entries_by_place.items()
        }

    def list_other_sides(self, side: str, places: Iterable[str]) -> list[str]:
        """Return the sides other than `side` that have points in `places`, once for each place."""
        return [
            other_side
            for place in places
            for other_side, groups in self.troops.items()
            if place in groups and other_side != side
        ]

    def list_occupied_places(self, min_sides: int = 1) -> list[str]:
        """Return the places that contain at least `min_sides` sides, in map order."""
        side_counts = Counter(place for groups in self.troops.values() for place in groups)
        return self.world.sort_places(place for place, side_count in side_counts.items() if side_count >= min_sides)

    def add_points(self, side: str, place: str, points: int) -> None:
        groups = self.troops.setdefault(side, {})
        groups[place] = total = groups.get(place, 0) + points
        if not total:
            del groups[place]

    def move_points(self, side: str, start: str, end: str, points: int) -> None:
        self.add_points(side, start, -points)
        self.add_points(side, end, points)

    def is_wild(self, place: str) -> bool:
        region = self.world.get_region(place)
        return region in self.world.nation_by_region and region not in self.conquered

    def is_neutral(self, place: str) -> bool:
        """Return whether `place` is in a client state's region that has not been violated."""
        region = self.world.get_region(place)
        return region in self.world.client_by_region and region not in self.violated

    def find_native_nation(self, place: str) -> str | None:
        """Return the nation whose natives gather against Romans in `place`, or None."""
        if nation := self.world.borders.get(place):
            return None if nation in self.broached else nation
        return self.world.nation_by_region[self.world.get_region(place)] if self.is_wild(place) else None


type Turn = turn.Turn[State, Orders]
