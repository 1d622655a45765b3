"""The static data of the game: the five powers and the table of special events."""

from enum import StrEnum
from functools import cache

from engine.kernel.forms import FileModel
from engine.kernel.pictures import Point
from engine.kernel.resources import load_package_data
from engine.kernel.text import slugify


class Action(StrEnum):
    """An action against another power. Each value is the action's key in an order file."""

    DEFEND = "defend"
    RAID = "raid"
    MIGRATE = "migrate"
    DECLARE_WAR = "declare_war"


class People(StrEnum):
    ROMAN = "roman"
    PERSIAN = "persian"
    TRIBE = "tribe"

    @property
    def actions(self) -> tuple[Action, Action]:
        """The yearly action, and the action that may be taken once in a campaign."""
        return {
            People.ROMAN: (Action.DEFEND, Action.DECLARE_WAR),
            People.PERSIAN: (Action.RAID, Action.DECLARE_WAR),
            People.TRIBE: (Action.RAID, Action.MIGRATE),
        }[self]

    @property
    def recruit_key(self) -> str:
        """The order key that this people uses for recruiting."""
        return {People.ROMAN: "recruit", People.PERSIAN: "reorganise", People.TRIBE: "mobilise"}[self]


class Power(FileModel):
    name: str
    people: People
    army: str
    borders: tuple[str, ...]
    strangers: tuple[str, ...] = ()
    """This power can have no alliance with these powers."""
    militia: str
    aliases: tuple[str, ...]
    anchors: tuple[Point, ...]


class SeaEntry(FileModel):
    name: str
    anchors: tuple[Point, ...]


class SpecialKind(FileModel):
    name: str
    effect: str
    warning: str | None = None
    """The text that replaces `effect` until the army points withheld are known."""
    troops: str | None = None
    band: str | None = None
    """This is the name of the allies that the event offers for hire, if it offers any."""


class World(FileModel):
    powers: dict[str, Power]
    off_map: tuple[Point, ...]
    seas: dict[str, SeaEntry]
    specials: dict[str, SpecialKind]

    def build_names_by_kind(self) -> dict[str, dict[str, str]]:
        """Return the display names of powers, places and special events, by kind and then by id."""
        powers = {name: power.name for name, power in self.powers.items()}
        return {
            "power": powers,
            "place": powers,
            "special event": {special_id: special.name for special_id, special in self.specials.items()},
        }


@cache
def get_power_spellings() -> dict[str, str]:
    """Return a mapping from each accepted spelling of a power, as a slug, to the power's id."""
    base_spellings = {
        slugify(name).removeprefix("the-"): power_id
        for power_id, power in load_world().powers.items()
        for name in (power_id, power.name, *power.aliases)
    }
    return base_spellings | {f"the-{name}": power_id for name, power_id in base_spellings.items()}


@cache
def load_world() -> World:
    """Return the contents of world.yaml, cached after the first call."""
    return World.model_validate(load_package_data(__package__, "world.yaml"))
