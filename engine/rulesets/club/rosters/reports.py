"""The units in a battle: their lines on the battle sheet, their fields in the report, and the application of the report
to them.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import RandomSource, choose_random_item
from engine.rulesets.club.grades import Participant, Report
from engine.rulesets.club.rosters import units
from engine.rulesets.club.rosters.events import RULE, UnitFought
from engine.rulesets.club.rosters.models import FATE_KEY_PREFIX, KILLS_KEY_PREFIX, UnitChange, build_report_key
from engine.rulesets.club.state import State, Turn
from engine.toolkit.meetings import Meeting

_MAX_OFFERED_KILLS = 20
_WINNER_FATE_ODDS, _LOSER_FATE_ODDS = 6, 3
"""In a diced battle, one unit in this many has a fate."""


def list_battle_units(state: State, meeting: Meeting, player: str) -> list[str]:
    return units.list_fighting_units(state, player, meeting.get_party(player).armies)


def _iter_unit_fields(state: State, meeting: Meeting, player: str) -> Iterator[tuple[str, str, Sequence[Any]]]:
    """Yield the key, label and offered values of each result form field for the units of `player` in `meeting`."""
    rules = units.get_roster_rules(state)
    for unit_id in list_battle_units(state, meeting, player):
        name = state.units[unit_id].name
        if rules.fates:
            fates = (fate.replace("-", " ") for fate in rules.fates)
            yield build_report_key(FATE_KEY_PREFIX, unit_id), name, (None, *fates)
        if rules.per_kill:
            kill_counts = range(1, _MAX_OFFERED_KILLS + 1)
            yield build_report_key(KILLS_KEY_PREFIX, unit_id), f"{name}: kills", (None, *kill_counts)


def get_unit_field_values(state: State, meeting: Meeting, player: str) -> dict[str, Sequence[Any]]:
    return {key: values for key, _, values in _iter_unit_fields(state, meeting, player)}


def build_unit_notes(state: State, meeting: Meeting, player: str) -> dict[str, Any]:
    """Return the `Force.notes` entries for the units of `player` in `state` that fight in `meeting`, or an empty
    mapping if there are none.
    """
    unit_ids = list_battle_units(state, meeting, player)
    notes = {
        "units": {unit_id: describe_unit(state, unit_id) for unit_id in unit_ids},
        "unit_points": units.sum_points(state, unit_ids),
        "field_labels": {key: label for key, label, _ in _iter_unit_fields(state, meeting, player)},
    }
    return notes if unit_ids else {}


def describe_unit(state: State, unit_id: str) -> str:
    """Return a comma-separated description of the unit `unit_id` in `state`: its type, points, rank, honours and
    wounds, with their notes. The result is empty if it has none of those.
    """
    unit, rules = state.units[unit_id], units.get_roster_rules(state)
    trait_ids = [*filter(None, [units.get_rank(state, unit)]), *unit.honours, *unit.wounds]
    parts = [unit.type, unit.points and state.words.points.format_count(unit.points)]
    for trait_id in trait_ids:
        entry = rules.wounds.get(trait_id) or rules.honours.get(trait_id)
        parts.append(
            units.get_mark_name(state, trait_id) + (f" ({entry.note.rstrip('.')})" if entry and entry.note else "")
        )
    return ", ".join(str(part) for part in parts if part)


def _resolve_unit_keys[V](state: State, values: Mapping[str, V], unit_ids: Sequence[str]) -> dict[str, V]:
    """Return `values` keyed by the ids in `unit_ids` of the units in `state` that its keys refer to. Raise
    `IllegalAnswerError` if a key matches no unit, or two keys match the same unit.
    """
    resolved_values = {units.resolve_unit_id(state, key, unit_ids): value for key, value in values.items()}
    if len(resolved_values) < len(values):
        raise IllegalAnswerError("This report names one unit twice. Keep one entry.")
    return resolved_values


def validate_unit_reports(state: State, meeting: Meeting, report: Report) -> None:
    """Raise `IllegalAnswerError` if `report` has a fate that `state` does not define, a unit that is duplicated or not
    in `meeting`, or kills while `per_kill` is 0.
    """
    rules = units.get_roster_rules(state)
    for entry in (entry for side in report.side_entries for entry in (side, *side.partners)):
        if entry.kills_by_unit and not rules.per_kill:
            raise IllegalAnswerError("This campaign takes no kills. Take them out, or set `per_kill` under `rosters`.")
        for references in filter(None, ([*entry.fates], [*entry.kills_by_unit])):
            _resolve_unit_keys(state, dict.fromkeys(references), list_battle_units(state, meeting, entry.side))
        for fate in entry.fates.values():
            units.require_choice(fate, "fate", rules.fates)


def roll_unit_fields(
    state: State, meeting: Meeting, player: str, draw: RandomSource, *, has_won: bool
) -> dict[str, Any]:
    """Return random `fates` and `kills_by_unit`, omitting either if empty, for the units of `player` in `meeting`.

    `has_won` makes fates less likely and kills more likely. `draw` is not called if the player has no units.
    """
    rules, fates, kill_counts = units.get_roster_rules(state), {}, {}
    for unit_id in list_battle_units(state, meeting, player):
        if rules.fates and draw(_WINNER_FATE_ODDS if has_won else _LOSER_FATE_ODDS) == 0:
            fates[unit_id] = choose_random_item([*rules.fates], draw)
        if rules.per_kill and (kill_count := max(0, draw(5) - 3 + has_won)):
            kill_counts[unit_id] = kill_count
    return {key: values for key, values in (("fates", fates), ("kills_by_unit", kill_counts)) if values}


def apply_unit_report(turn: Turn, entry: Participant, unit_ids: Sequence[str], battle: Mapping[str, Any]) -> None:
    """Apply the kills, experience and fate in `entry` to each of `unit_ids`, count the battle, and emit the events on
    `turn`.

    `battle` has the `other`, `place` and `outcome` of `UnitFought`. An inactive unit, such as one that was killed in
    another battle of the same round, is skipped. Raise `IllegalAnswerError` if `entry` names an unknown unit, or one
    unit twice.
    """
    state, rules = turn.position, units.get_roster_rules(turn.position)
    fates, kill_counts = (
        _resolve_unit_keys(state, entry.fates, unit_ids),
        _resolve_unit_keys(state, entry.kills_by_unit, unit_ids),
    )
    for unit_id in (unit_id for unit_id in unit_ids if state.units[unit_id].is_active):
        unit, fate_id, kill_count = state.units[unit_id], fates.get(unit_id), kill_counts.get(unit_id, 0)
        unit.battle_count += 1
        unit.kill_count += kill_count
        turn.emit(UnitFought(**units.build_event_fields(state, unit_id), **battle, fate=fate_id, kills=kill_count))
        fate = rules.fates.get(fate_id or "")
        if not (fate and fate.dies):
            experience = rules.experience + rules.per_kill * kill_count + (fate.experience if fate else 0)
            units.add_experience(turn, unit_id, experience, RULE, "battle")
        if fate:
            change = UnitChange(wound=fate.wound, honour=fate.honour, status="dead" if fate.dies else None)
            units.change_unit(turn, unit_id, change, RULE, battle["other"])
