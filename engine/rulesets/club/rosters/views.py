"""Rosters as the journal, the spreadsheets and the umpire's menu present them."""

from collections.abc import Callable, Iterator
from typing import Any

from engine.kernel.menus import AMOUNT_PLACEHOLDER, Option
from engine.kernel.text import format_possessive
from engine.rulesets.club.rosters import reports, units
from engine.rulesets.club.rosters.events import UnitFields
from engine.rulesets.club.state import State
from engine.rulesets.club.triggers.moments import get_event_classes

_COLUMN_TITLES = ("Name", "Type", "Points", "Character", "Army", "Experience", "Rank", "Wounds", "Honours")


def build_roster_table(state: State, player: str) -> list[list[str | int]]:
    """Return the header and a row for each active unit of `player` in `state`, or an empty list if rosters are
    disabled.
    """
    rows: list[list[str | int]] = [[*_COLUMN_TITLES]]
    for unit in (state.units[unit_id] for unit_id in units.list_units(state, player)):
        rank = units.get_mark_name(state, units.get_rank(state, unit) or "")
        marks = (", ".join(mark.replace("-", " ") for mark in marks) for marks in (unit.wounds, unit.honours))
        role = "yes" if unit.is_character else "no"
        rows.append([unit.name, unit.type, unit.points, role, unit.army or "", unit.experience, rank, *marks])
    return rows if state.house.rosters else []


def rank_units(state: State) -> list[str]:
    """Return the ids of the units in `state` that have honours, experience or kills, in descending order of those three
    counts.
    """
    keys = {unit_id: (len(unit.honours), unit.experience, unit.kill_count) for unit_id, unit in state.units.items()}
    return sorted((unit_id for unit_id in keys if any(keys[unit_id])), key=keys.__getitem__, reverse=True)


def iter_unit_options(state: State) -> Iterator[Option]:
    """Yield the umpire's menu options that change an active unit in `state`, or nothing if rosters are disabled."""
    rules = units.get_roster_rules(state)
    for unit_id, unit in state.units.items():
        title, path = f"{format_possessive(state.called(unit.player), "'")} {unit.name}", ("units", unit_id)
        if not (unit.is_active and state.house.rosters):
            continue
        label = f"{title} gains {AMOUNT_PLACEHOLDER} experience"
        yield Option(label=label, path=(*path, "experience"), value=AMOUNT_PLACEHOLDER, amount=(1, 99))
        for key, verb, marks in (
            ("wound", "is wounded", rules.wounds),
            ("heal", "is healed", unit.wounds),
            ("honour", "is honoured", [honour for honour in rules.honours if honour not in unit.honours]),
        ):
            for mark in marks:
                yield Option(label=f"{title} {verb}: {units.get_mark_name(state, mark)}", path=(*path, key), value=mark)
        for status in ("dead", "dismissed"):
            yield Option(label=f"{title} is {status}", path=(*path, "status"), value=status)


ROSTER_VIEWS: dict[str, Callable[..., Any]] = {
    "build_roster_table": build_roster_table,
    "describe_unit": reports.describe_unit,
    "get_mark_name": units.get_mark_name,
    "get_unit_rank": units.get_rank,
    "list_unit_event_kinds": lambda: [kind for kind, cls in get_event_classes().items() if issubclass(cls, UnitFields)],
    "list_units": units.list_units,
    "rank_units": rank_units,
    "sum_unit_points": units.sum_points,
}
