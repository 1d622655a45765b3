"""The interface through which a rule set defines what each player knows in a double-blind campaign."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from engine.kernel.events import Event
from engine.kernel.position import Position


@dataclass(frozen=True)
class ReportSection:
    """One titled part of a player's private report."""

    key: str
    """The section's id, such as `sightings`."""
    title: str
    lines: Sequence[str]
    """The section's entries, as plain text. They can quote what other players wrote."""
    multiline_entries: Sequence[str] = ()
    """The entries of `lines` with the line breaks of the quoted text preserved, for a display that delimits each entry.
    It is empty if no entry had a line break.
    """


@dataclass(frozen=True, kw_only=True)
class Visibility[P: Position]:
    """The callbacks that derive each reader's knowledge from the true position. They must not mutate their
    arguments.
    """

    is_hidden: Callable[[P], bool]
    """A callback that returns whether the campaign is double-blind. The other callbacks are called only if it is."""
    iter_public_events: Callable[[Sequence[Event]], Iterable[Event]]
    """A callback that yields the events of a published turn that the journal may print before the campaign is over."""
    get_journal_delay: Callable[[P], int | None]
    """A callback that returns the number of turns by which the public journal is delayed, or None if it is published
    only when the campaign ends.
    """
    build_known_position: Callable[[P, str | None], P]
    """A callback that returns the position as a player knows it or, for None, only what everybody knows from the start.

    It must be idempotent, and give equal results for two true positions that the player cannot distinguish.
    """
    list_known_events: Callable[[P, P, Sequence[Event], str], Sequence[Event]]
    """A callback that returns the events of a turn that a player knows of, given the true positions before and after
    it, its events, and the player.
    """
    build_report: Callable[[P, Sequence[Event], str], Sequence[ReportSection]]
    """A callback that returns a player's report, given their known position, the last turn's events that they know of,
    and the player.
    """
    build_umpire_report: Callable[[P], Sequence[ReportSection]] = lambda position: ()
    """A callback that returns the report sections that the umpire's desk shows for the true position, besides its map.
    """
