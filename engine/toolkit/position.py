"""The position of a map game. A rule set subclasses it, and overrides the defaults that its rules change."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from engine.kernel.name_registry import Immutable
from engine.kernel.position import Position, store_as
from engine.kernel.text import format_possessive
from engine.kernel.turn import Turn
from engine.toolkit.nouns import Words
from engine.toolkit.places import World

UNTYPED_TROOPS = "strength"
"""The only troop type of an army whose strength is just a number."""
_DEFAULT_WORDS = Words()


@dataclass
class Army:
    """An army. Once destroyed it remains in the position, with `at` set to None, so that it can be raised again."""

    player: str = field(metadata=store_as("player"))
    at: str | None = field(metadata=store_as("at"))
    troops: dict[str, int] = field(default_factory=dict, metadata=store_as("troops"))
    """The army's troop counts by type id, with the most valued type first."""
    full: Mapping[str, int] = field(default_factory=dict, metadata=store_as("full"))
    """The troop counts at full strength. It is empty for a banner, which has no strength to lose and counts as 1."""
    came_from: str | None = field(default=None, metadata=store_as("came_from"))
    """The previous place on the army's route. It is cleared when the resulting battles are over."""
    attacking: bool = field(default=False, metadata=store_as("attacking"))
    """Whether the army has just marched or sallied."""
    inside: bool = field(default=False, metadata=store_as("inside"))
    """Whether the army is besieged, and therefore not in the field."""


@dataclass(frozen=True)
class Siege(Immutable):
    by: str = field(metadata=store_as("by"))
    turns: int = field(default=0, metadata=store_as("turns"))


@dataclass(kw_only=True)
class MapPosition(Position):
    world: World = field(metadata=store_as("world"))
    holders: dict[str, str] = field(default_factory=dict, metadata=store_as("holders"))
    """The holder of each place, by place id. A place with no entry is unheld."""
    capitals: dict[str, str] = field(default_factory=dict, metadata=store_as("capitals"))
    armies: dict[str, Army] = field(default_factory=dict, metadata=store_as("armies"))
    sieges: dict[str, Siege] = field(default_factory=dict, metadata=store_as("sieges"))

    # Members that a rule set may override.

    @property
    def words(self) -> Words:
        return _DEFAULT_WORDS

    @property
    def survivors(self) -> list[str]:
        return self.players

    def is_allied(self, first_side: str, second_side: str) -> bool:
        """Return whether `first_side` and `second_side` may enter each other's places, and fight on the same side. By
        default a side is allied only with itself.
        """
        return first_side == second_side

    def is_hostile(self, first_side: str, second_side: str) -> bool:
        return not self.is_allied(first_side, second_side)

    def get_owner(self, player: str) -> str:
        """Return the holder of the places that `player` captures: the player by default, or for example their team."""
        return player

    def worth(self, place: str) -> int:
        """Return the score that `place` gives its holder, which is 1 by default."""
        return 1

    def compute_score(self, player: str) -> int:
        return self.prestige[player] + sum(map(self.worth, self.list_owned_places(player)))

    def get_troop_strength(self, troop_type: str) -> int:
        """Return the strength of one unit of `troop_type`, which is 1 by default."""
        return 1

    def is_mounted(self, troop_type: str) -> bool:
        """Return whether `troop_type` is mounted, which is False by default. Mounted troops are lost first in a
        storm.
        """
        return False

    def is_rough(self, start: str, end: str) -> bool:
        return self.world.link_keys[start, end] == "rough"

    def get_rough_chance(self, army_id: str) -> str | None:
        """Return the roll on which rough ground stops the army `army_id`, or None, the default, to use `rough_stops_on`
        from the movement rules.
        """
        return None

    def get_max_strength(self, army_id: str) -> int | None:
        """Return the strength beyond which the army `army_id` gains no troops, or None, the default, if there is no
        limit.
        """
        return None

    @property
    def stacking_limit(self) -> int | None:
        """The maximum number of armies that a player may have in one place, or None if there is no limit."""
        return None

    # Derived queries.

    def owns(self, player: str, place: str) -> bool:
        return self.holders.get(place) == self.get_owner(player)

    def list_owned_places(self, player: str) -> list[str]:
        owner = self.get_owner(player)
        return [place for place in self.world.places if self.holders.get(place) == owner]

    def is_friendly(self, player: str, place: str) -> bool:
        return place in self.holders and self.is_allied(player, self.holders[place])

    def is_target(self, player: str, place: str) -> bool:
        """Return whether `player` could capture `place`, because it is unheld or its holder is hostile."""
        return place not in self.holders or self.is_hostile(player, self.holders[place])

    def home(self, player: str) -> str | None:
        """Return the capital of `player` if they hold it, otherwise their place nearest to it (their first place if
        they have no capital), or None if they hold none.
        """
        places, capital = self.list_owned_places(player), self.capitals.get(player)
        return min(places, key=lambda place: self.world.get_distance(capital, place) if capital else 0, default=None)

    def armies_of(self, player: str) -> list[str]:
        """Return the ids of the armies of `player` that are on the map."""
        return [army_id for army_id, army in self.armies.items() if army.player == player and army.at]

    def list_armies_at(self, place: str) -> list[str]:
        return [army_id for army_id, army in self.armies.items() if army.at == place]

    def list_enemies_at(self, player: str, place: str) -> list[str]:
        return [
            army_id for army_id in self.list_armies_at(place) if self.is_hostile(player, self.armies[army_id].player)
        ]

    def has_stacking_capacity(self, player: str, place: str) -> bool:
        army_count = sum(self.armies[army_id].player == player for army_id in self.list_armies_at(place))
        return self.stacking_limit is None or army_count < self.stacking_limit

    def sum_troop_strength(self, troops: Mapping[str, int]) -> int:
        return sum(self.get_troop_strength(kind) * count for kind, count in troops.items())

    def strength(self, *army_ids: str) -> int:
        """Return the total strength of the armies in `army_ids` that are on the map. A banner counts as 1."""
        armies_on_map = [army for army_id in army_ids if (army := self.armies[army_id]).at]
        return sum(self.sum_troop_strength(army.troops) if army.full else 1 for army in armies_on_map)

    def place_name(self, place: str) -> str:
        return self.world.places[place]

    def place_names(self, places: Iterable[str], conjunction: str = "and") -> str:
        return self.names.join_display_names(places, conjunction, "place")

    def map_troop_names(self, troops: Mapping[str, int]) -> dict[str, int]:
        """Return `troops` keyed by each type's display name instead of its id."""
        return {
            kind if kind == UNTYPED_TROOPS else self.names.get_display_name(kind, "troop"): count
            for kind, count in troops.items()
        }

    def list_numbered_armies(self, player: str) -> list[str]:
        """Return the ids of the armies of `player`, on the map or not, in the order of the ordinals in their names."""
        return [army_id for army_id, army in self.armies.items() if army.player == player]

    def get_army_name(self, army_id: str) -> str:
        """Return the name of the army `army_id`: its custom name, such as `Old Guard`, or else one such as `2nd fleet`,
        with no ordinal if its player has never had another army.
        """
        if custom_name := self.names.kinds.get("army", {}).get(army_id):
            return custom_name
        player_armies = self.list_numbered_armies(self.armies[army_id].player)
        return (
            f"{format_ordinal(player_armies.index(army_id) + 1)} {self.words.army}"
            if len(player_armies) > 1
            else self.words.army
        )

    def format_army_title(self, army_id: str) -> str:
        """Return the name of the army `army_id`, prefixed with its player's name, such as `Ann's 2nd fleet`."""
        owner = format_possessive(self.called(self.armies[army_id].player), "'")
        return f"{owner} {self.get_army_name(army_id).removeprefix('The ')}"


def format_ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


type MapTurn = Turn[Any, Any]
"""A turn whose position is a `MapPosition`."""
