"""The registry of a campaign's ids and their display names, grouped by kind."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, Self

from engine.kernel.text import format_suggestion, format_title, join_with_conjunction, quote_value

_MAX_LISTED_CHOICES = 12
_ID_PATTERN = re.compile(r"[^\W_][\w'.-]{0,59}")


class Immutable:
    """A mixin for objects that never change. `deepcopy` returns the same instance, so copies of a position share it."""

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self


class NameRegistry(Immutable):
    """Display names by kind and id: `NameRegistry({"region": {"nile-delta": "Nile Delta"}})`.

    A kind is a noun that messages print verbatim. The kernel's kinds are `player`, `side` (anyone who can fight a
    battle) and `place` (anywhere a battle can be fought).
    """

    def __init__(self, kinds: Mapping[str, Mapping[str, str]]) -> None:
        self.kinds = kinds

    def get_display_name(self, id: str, kind: str | None = None) -> str:
        """Return the display name of `id`, or its title case if it is unknown. `kind`, if given, restricts the lookup
        to that kind; otherwise the first kind that has `id` is used.
        """
        if kind:
            return self.kinds.get(kind, {}).get(id) or format_title(id)
        return next((table[id] for table in self.kinds.values() if id in table), None) or format_title(id)

    def join_display_names(self, ids: Iterable[str], conjunction: str = "and", kind: str | None = None) -> str:
        """Return the display names of `ids`, joined with commas and `conjunction`. `kind`, if given, restricts the
        lookup to that kind.
        """
        return join_with_conjunction((self.get_display_name(id, kind) for id in ids), conjunction)

    def validate_reference(self, id: str, kind: str) -> str | None:
        """Return an error message if `id` is not registered under `kind`, otherwise None."""
        known_names = self.kinds.get(kind, {})
        if id in known_names:
            return None
        choices = f" Write one of: {', '.join(known_names)}." if 0 < len(known_names) <= _MAX_LISTED_CHOICES else ""
        if actual_kind := next((actual_kind for actual_kind, table in self.kinds.items() if id in table), None):
            return f"{self.get_display_name(id, actual_kind)} is a {actual_kind}, and a {kind} is wanted here.{choices}"
        return f"There is no {kind} called {quote_value(id)}.{format_suggestion(id, known_names) or choices}"


class NamedEntry(Protocol):
    @property
    def name(self) -> str | None: ...


def collect_display_names(entries: Mapping[str, NamedEntry]) -> dict[str, str]:
    """Return the display name of each of `entries`, by id. An entry with no `name` gets its id in title case."""
    return {id: entry.name or format_title(id) for id, entry in entries.items()}


def validate_file_name(player_id: str) -> str | None:
    """Return an error message if `player_id` is a reserved file name on Windows, otherwise None."""
    if not re.fullmatch(r"(con|prn|aux|nul|(com|lpt)[0-9])(\..*)?", player_id):
        return None
    quoted_id = quote_value(player_id)
    return (
        f"Windows cannot hold a file called {player_id}.yaml, so {quoted_id} cannot be a player's id. Choose another."
    )


def validate_id(id: str) -> str | None:
    """Return an error message if `id` is malformed, otherwise None. Ids are used in file names and question keys."""
    if _ID_PATTERN.fullmatch(id):
        return None
    return (
        f"{quote_value(id)} cannot be an id. Use up to 60 letters, digits and hyphens, and put the rest under `name`."
    )
