"""The base class of every rule set's position, and the formatting of dates."""

import re
from copy import copy
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, Self

from engine.kernel.files import CampaignForm, HouseRules
from engine.kernel.name_registry import NameRegistry
from engine.kernel.revisions import CURRENT_REVISION, Revision
from engine.kernel.text import conjugate_verb, format_title

_YEAR_PATTERN = re.compile(r"(\D*?)(\d{1,4})(\D*)")
_BC_PATTERN = re.compile(r"\bB\.?C", re.IGNORECASE)
STORED_KEY = "stored_key"


def store_as(key: str) -> dict[str, str]:
    """Return the `metadata` for a dataclass field that digests hash under `key`, whatever the attribute is named.

    Closed turns depend on `key`, so it must never change.
    """
    return {STORED_KEY: key}


@cache
def get_stored_keys(cls: type) -> dict[str, str]:
    """Return the stored key of each field of the dataclass `cls`, by field name. A field without `store_as` uses its
    name.
    """
    return {entry.name: entry.metadata.get(STORED_KEY, entry.name) for entry in fields(cls)}


def to_stored_dict(value: Any) -> dict[str, Any]:
    """Return the field values of the dataclass instance `value`, by stored key."""
    return {key: getattr(value, name) for name, key in get_stored_keys(value.__class__).items()}


@dataclass(kw_only=True)
class Position:
    """The game state between two turns. Each turn works on a deep copy, so constant data should extend `Immutable`."""

    campaign: CampaignForm = field(metadata=store_as("campaign"))
    names: NameRegistry = field(metadata=store_as("names"))
    house: HouseRules = field(metadata=store_as("house"))
    """The house rules currently in force."""
    rules_revision: Revision = field(default=CURRENT_REVISION, metadata=store_as("rules_revision"))
    """The revision of the rules in force. The replay sets it before each turn."""
    year: int = field(default=1, metadata=store_as("year"))
    season: str | None = field(default=None, metadata=store_as("season"))
    """The season of the next turn. It is None in a rule set whose turns are years."""
    prestige: dict[str, int] = field(default_factory=dict, metadata=store_as("prestige"))
    """The prestige of every player who has joined, in campaign.yaml order. The kernel adds the players."""

    @property
    def players(self) -> list[str]:
        return list(self.prestige)

    def replace_map(self, source: Self) -> Self:
        """Return a copy of this position on the map of `source`. Override it if the map is not the `world` field."""
        position = copy(self)
        vars(position).update({name: value for name, value in vars(source).items() if name == "world"})
        return position

    def called(self, side: str) -> str:
        """Return the display name of `side`."""
        return self.names.get_display_name(side, "side")

    def format_clause(self, side: str, verb: str) -> str:
        """Return the display name of `side`, followed by the third-person singular `verb` in agreement with it."""
        return f"{(name := self.called(side))} {conjugate_verb(name, verb)}"

    def place_name(self, place: str) -> str:
        """Return the display name of `place`."""
        return self.names.get_display_name(place, "place")

    @property
    def year_name(self) -> str:
        return format_year(self.campaign.first_year, self.year)

    @property
    def date(self) -> str:
        """The formatted date of the next turn, such as `Early Spring, 70 BC`."""
        return f"{format_title(self.season)}, {self.year_name}" if self.season else self.year_name

    def format_turn_title(self, number: int, date_format: str = " ({})") -> str:
        return format_turn_title(number, self.date, date_format)


def format_turn_title(number: int, date: str, date_format: str = " ({})") -> str:
    """Return a title such as `Turn 4 (Winter, 70 BC)`, with `date` formatted by `date_format`.

    Return only `date` if it already ends with the turn `number`, as `Round 4` does, and is not a calendar date such as
    `Year 4`.
    """
    is_numbered = date.endswith(f" {number}") and not re.search(r"^(Year|AD) |,", date)
    return date if is_numbered else f"Turn {number}{date_format.format(date)}"


def format_year(first_year: str | None, year: int) -> str:
    """Return the name of campaign year `year`, counting from `first_year`, or `Year N` if `first_year` is None or
    empty. Years BC count down, with no year 0.
    """
    if not first_year:
        return f"Year {year}"
    if not (year_match := _YEAR_PATTERN.fullmatch(first_year)):
        return first_year if year == 1 else f"{first_year}, year {year}"
    prefix, number, suffix = year_match[1], int(year_match[2]), year_match[3]
    if not _BC_PATTERN.search(f"{prefix} {suffix}"):
        return f"{prefix}{number + year - 1}{suffix}"
    return f"{prefix}{number - year + 1}{suffix}" if year <= number else f"AD {year - number}"
