"""The models of a roster in a file, of a change to a unit, and of a unit in a position."""

import re
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from engine.kernel.forms import CaseInsensitive, CommaList, FileModel, Id, create_empty_list
from engine.kernel.position import store_as
from engine.kernel.roster_table import parse_roster_table
from engine.kernel.text import quote_value, slugify
from engine.rulesets.club.field_types import BoundedInt, BoundedNonNegativeInt
from engine.rulesets.club.settings.rosters import MAX_UNITS

FATE_KEY_PREFIX, KILLS_KEY_PREFIX = "fate-of-", "kills-by-unit-"
"""The prefixes of the flat keys with which the result form reports one unit, such as `fate_of_old_grim`."""


def build_unit_slug(name: str) -> str:
    """Return `name` as an id that has only letters, digits and hyphens."""
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", slugify(name))))


def _validate_name(name: str) -> str:
    if not build_unit_slug(name):
        raise ValueError("A unit's name needs a letter or a number.")
    return _normalize_text(name)


def _normalize_text(text: str) -> str:
    return " ".join(re.sub(r"[\x00-\x1f\ufffe\uffff]", " ", text).split())


UnitName = Annotated[str, Field(max_length=80), AfterValidator(_validate_name)]


class UnitEntry(FileModel):
    name: UnitName
    """This is the unit's name, which no other unit of the player has."""
    type: Annotated[str, Field(max_length=80), AfterValidator(_normalize_text)] | None = None
    """This is what it is, such as Spearmen or Wizard."""
    points: BoundedNonNegativeInt | None = None
    """It is worth this many points."""
    character: bool | None = None
    """If yes, it is a character."""
    army: Id | None = None
    """It belongs to this army. Without one, it is in all the player's battles."""
    experience: BoundedNonNegativeInt = 0
    """A new unit starts with this much experience. Only the umpire can give it."""
    wounds: CommaList[Id] = Field(default_factory=create_empty_list)
    """A new unit starts with these wounds. Only the umpire can give them."""
    honours: CommaList[Id] = Field(default_factory=create_empty_list)
    """A new unit starts with these honours. Only the umpire can give them."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"name": data} if isinstance(data, str) else data


def _reject_duplicate_names(entries: list[UnitEntry]) -> list[UnitEntry]:
    slugs = [build_unit_slug(entry.name) for entry in entries]
    for index, slug in enumerate(slugs):
        if slug in slugs[:index]:
            raise ValueError(
                f"{quote_value(entries[index].name)} is in this roster twice. Give each unit its own name."
            )
    return entries


Roster = Annotated[
    list[UnitEntry],
    Field(max_length=MAX_UNITS),
    BeforeValidator(
        lambda value: parse_roster_table(value) if isinstance(value, str) else value,
        json_schema_input_type=list[UnitEntry | str] | str,
    ),
    AfterValidator(_reject_duplicate_names),
]
"""A list of units, which may also be written as the text of a table."""


class UnitChange(FileModel):
    name: UnitName | None = None
    """The unit has this new name."""
    army: Id | None = None
    """The unit goes to this army, or to `none`."""
    experience: BoundedInt = 0
    """The unit gains this much experience, or with a minus loses it."""
    points: BoundedInt = 0
    """The unit is worth this many points more, or with a minus fewer."""
    wound: Id | None = None
    """The unit has this wound."""
    heal: Id | None = None
    """The unit loses this wound, or `all`."""
    honour: Id | None = None
    """The unit wins this honour."""
    lose_honour: Id | None = None
    """The unit loses this honour."""
    status: CaseInsensitive[Literal["active", "dead", "dismissed"]] | None = None
    """The unit is now active, dead or dismissed."""


@dataclass
class Unit:
    player: str = field(metadata=store_as("player"))
    name: str = field(metadata=store_as("name"))
    type: str = field(default="", metadata=store_as("type"))
    points: int = field(default=0, metadata=store_as("points"))
    is_character: bool = field(default=False, metadata=store_as("character"))
    army: str | None = field(default=None, metadata=store_as("army"))
    experience: int = field(default=0, metadata=store_as("experience"))
    battle_count: int = field(default=0, metadata=store_as("battles"))
    kill_count: int = field(default=0, metadata=store_as("kills"))
    wounds: dict[str, int] = field(default_factory=dict, metadata=store_as("wounds"))
    """The number of the turn in which each wound was received, by wound id."""
    honours: list[str] = field(default_factory=list, metadata=store_as("honours"))
    status: str = field(default="active", metadata=store_as("status"))
    is_replaced: bool = field(default=False, metadata=store_as("replaced"))

    @property
    def is_active(self) -> bool:
        return self.status == "active"

    @property
    def role(self) -> str:
        return "character" if self.is_character else "unit"


def nest_unit_keys(entry: dict[str, Any]) -> dict[str, Any]:
    """Return a copy of the side's report `entry` with its flat unit keys moved under `fates` and `kills-by-unit`.

    The flat keys are dropped if the existing value of that field is not a mapping.
    """
    entry = dict(entry)
    for prefix, field_name in ((FATE_KEY_PREFIX, "fates"), (KILLS_KEY_PREFIX, "kills-by-unit")):
        values = {
            slugify(key).removeprefix(prefix): entry.pop(key) for key in [*entry] if slugify(key).startswith(prefix)
        }
        if values and isinstance(nested_values := entry.get(field_name) or {}, dict):
            entry[field_name] = nested_values | values
    return entry


def build_report_key(prefix: str, unit_id: str) -> str:
    return (prefix + unit_id).replace("-", "_")
