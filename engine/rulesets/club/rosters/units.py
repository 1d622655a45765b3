"""Queries on units, and the changes that reports, orders, rulings and triggers make to them."""

from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import format_suggestion, format_title, join_with_conjunction, quote_value
from engine.rulesets.club.amount_notation import MAX_AMOUNT
from engine.rulesets.club.rosters import events
from engine.rulesets.club.rosters.models import Unit, UnitChange, UnitEntry, build_unit_slug
from engine.rulesets.club.settings.rosters import MAX_UNITS, Rosters, Wound
from engine.rulesets.club.state import State, Turn
from engine.toolkit.moving import ArmyReference, resolve_army_id

_DEFAULT_WOUND = Wound()


def get_roster_rules(state: State) -> Rosters:
    return state.house.rosters or Rosters()


def list_units(state: State, player: str) -> list[str]:
    """Return the ids of the active units of `player` in `state`."""
    return [unit_id for unit_id, unit in state.units.items() if unit.player == player and unit.is_active]


def sum_points(state: State, unit_ids: Iterable[str]) -> int:
    return sum(state.units[unit_id].points for unit_id in unit_ids)


def list_fighting_units(state: State, player: str, army_ids: Collection[str]) -> list[str]:
    """Return the ids of the active units of `player` that belong to no army or to one in `army_ids`, except those with
    a `misses_battles` wound.

    The list is empty if rosters are disabled.
    """
    wounds = get_roster_rules(state).wounds
    return [
        unit_id
        for unit_id in (list_units(state, player) if state.house.rosters else ())
        if state.units[unit_id].army in (None, *army_ids)
        and not any(wounds.get(wound, _DEFAULT_WOUND).misses_battles for wound in state.units[unit_id].wounds)
    ]


def get_rank(state: State, unit: Unit) -> str | None:
    ranks = get_roster_rules(state).ranks
    return max((rank for rank in ranks if ranks[rank] <= unit.experience), key=ranks.__getitem__, default=None)


def get_mark_name(state: State, mark: str) -> str:
    """Return the display name in `state` of the wound, honour or rank whose id is `mark`, by default the id as a
    title.
    """
    rules = get_roster_rules(state)
    entry = rules.wounds.get(mark) or rules.honours.get(mark)
    return (entry and entry.name) or format_title(mark)


def find_unit(state: State, name: str, unit_ids: Collection[str]) -> str | None:
    """Return the first id in `unit_ids` whose unit in `state` has a name with the same slug as `name`, or None."""
    slug = build_unit_slug(name)
    return next((unit_id for unit_id in unit_ids if build_unit_slug(state.units[unit_id].name) == slug), None)


def resolve_unit_id(state: State, reference: str, unit_ids: Collection[str]) -> str:
    """Return the id in `unit_ids` of the unit in `state` whose id or name is `reference`. Raise `IllegalAnswerError` if
    there is none.
    """
    if unit_id := reference if reference in unit_ids else find_unit(state, reference, unit_ids):
        return unit_id
    hint = format_suggestion(reference, unit_ids) or f" The choices are {join_with_conjunction(unit_ids) or 'none'}."
    raise IllegalAnswerError(f"There is no unit called {quote_value(reference)} to choose here.{hint}")


def require_choice(value: str | None, noun: str, choices: Collection[str]) -> None:
    """Raise `IllegalAnswerError` unless `value` is None or in `choices`. `noun` describes the value in the message."""
    if value is not None and value not in choices:
        hint = f"Write {join_with_conjunction(choices, 'or')}." if choices else "The rules have none."
        raise IllegalAnswerError(f"There is no {noun} called {quote_value(value)}. {hint}")


def _resolve_army(state: State, player: str, reference: str | None) -> str | None:
    if reference in (None, "none"):
        return None
    if reference in state.armies and state.armies[reference].player == player and reference not in state.merged_armies:
        return reference
    return resolve_army_id(state, player, ArmyReference(army=reference))


def build_event_fields(state: State, unit_id: str, rule: str = events.RULE) -> dict[str, Any]:
    unit = state.units[unit_id]
    return {"rule": rule, "player": unit.player, "unit": unit_id, "role": unit.role, "unit_type": unit.type}


def validate_roster(state: State, player: str, entries: Sequence[UnitEntry]) -> None:
    """Raise `IllegalAnswerError` if rosters are disabled, or if `entries` name an unknown army, give a new unit an
    unknown wound or honour, or would give `player` more than `MAX_UNITS` units.
    """
    if not (rules := state.house.rosters):
        raise IllegalAnswerError("This campaign has no rosters. Add `rosters: yes` under `house_rules`.")
    unit_ids = list_units(state, player)
    new_entries = [entry for entry in entries if not find_unit(state, entry.name, unit_ids)]
    if len(unit_ids) + len(new_entries) > MAX_UNITS:
        raise IllegalAnswerError(f"A roster has at most {MAX_UNITS} units.")
    for entry in entries:
        _resolve_army(state, player, entry.army)
    for entry in new_entries:
        for wound in entry.wounds:
            require_choice(wound, "wound", rules.wounds)
        for honour in entry.honours:
            require_choice(honour, "honour", rules.honours)


def add_unit(state: State, player: str, entry: UnitEntry) -> str:
    """Add a unit of `player` for `entry` to `state`, and return its id, which is unique among all players' units.

    In a double-blind campaign the id starts with `player`, so that a numeric suffix cannot reveal that a rival has a
    unit of that name. Raise `IllegalAnswerError` if the army in `entry` cannot be resolved.
    """
    slug = f"{player}-" * bool(state.house.hidden) + build_unit_slug(entry.name)
    candidate_ids = (f"{slug}-{number}" if number > 1 else slug for number in count(1))
    unit_id = next(candidate_id for candidate_id in candidate_ids if candidate_id not in state.units)
    state.units[unit_id] = Unit(
        player,
        entry.name,
        entry.type or "",
        entry.points or 0,
        bool(entry.character),
        _resolve_army(state, player, entry.army),
        entry.experience,
        wounds=dict.fromkeys(entry.wounds, state.turn_number),
        honours=[*dict.fromkeys(entry.honours)],
    )
    return unit_id


def apply_roster(turn: Turn, player: str, entries: Sequence[UnitEntry], rule: str) -> None:
    """Enlist the new units in `entries` for `player` in `turn`, update the type, points, role and army of the others,
    and emit the events under `rule`.

    Raise `IllegalAnswerError` if `player` is unknown or eliminated, rosters are disabled, or `entries` are invalid.
    """
    state = turn.position
    require_choice(player, "player in the campaign", state.survivors)
    validate_roster(state, player, entries)
    for entry in entries:
        if not (unit_id := find_unit(state, entry.name, list_units(state, player))):
            unit_id = add_unit(state, player, entry)
            turn.emit(events.UnitEnlisted(**build_event_fields(state, unit_id, rule), points=entry.points or 0))
            continue
        unit = state.units[unit_id]
        previous_values = dict(vars(unit))
        unit.type = entry.type or unit.type
        unit.points = unit.points if entry.points is None else entry.points
        unit.is_character = unit.is_character if entry.character is None else entry.character
        unit.army = _resolve_army(state, player, entry.army) if entry.army else unit.army
        if vars(unit) != previous_values:
            turn.emit(events.UnitChanged(**build_event_fields(state, unit_id, rule), points=unit.points))


def add_experience(turn: Turn, unit_id: str, amount: int, rule: str, cause: str) -> None:
    """Add `amount` to the experience of the unit `unit_id` in `turn`, and clamp the total between 0 and `MAX_AMOUNT`.

    Emit `UnitTrained` with `rule` and `cause` if it changes, and `UnitPromoted` for each rank that the unit reaches.
    """
    state, unit = turn.position, turn.position.units[unit_id]
    previous_experience, unit.experience = unit.experience, max(0, min(unit.experience + amount, MAX_AMOUNT))
    event_fields = build_event_fields(state, unit_id, rule)
    if unit.experience != previous_experience:
        turn.emit(events.UnitTrained(**event_fields, amount=unit.experience - previous_experience, cause=cause))
    for rank, threshold in sorted(get_roster_rules(state).ranks.items(), key=lambda item: item[1]):
        if previous_experience < threshold <= unit.experience:
            turn.emit(events.UnitPromoted(**event_fields, rank=rank))


def heal_wounds(turn: Turn, unit_id: str, wounds: Collection[str], rule: str) -> None:
    unit = turn.position.units[unit_id]
    for wound in [wound for wound in unit.wounds if wound in wounds]:
        del unit.wounds[wound]
        turn.emit(events.UnitHealed(**build_event_fields(turn.position, unit_id, rule), wound=wound))


def expire_wounds(turn: Turn) -> None:
    """Remove each wound of an active unit whose `lasts` duration has elapsed, and emit `UnitHealed` for it on
    `turn`.
    """
    state, wounds = turn.position, get_roster_rules(turn.position).wounds
    for unit_id, unit in state.units.items():
        expired_wounds = [
            wound
            for wound, start in unit.wounds.items()
            if (duration := wounds.get(wound, _DEFAULT_WOUND).lasts) and state.turn_number >= start + duration
        ]
        heal_wounds(turn, unit_id, expired_wounds if unit.is_active else (), events.RULE)


def _validate_change(state: State, unit_id: str, change: UnitChange) -> None:
    unit, rules = state.units[unit_id], get_roster_rules(state)
    require_choice(change.wound, "wound", rules.wounds)
    require_choice(change.heal, "wound", [*dict.fromkeys((*rules.wounds, *unit.wounds)), "all"])
    require_choice(change.honour, "honour", rules.honours)
    require_choice(change.lose_honour, "honour", [*dict.fromkeys((*rules.honours, *unit.honours))])
    _resolve_army(state, unit.player, change.army)
    other_ids = [other_id for other_id in list_units(state, unit.player) if other_id != unit_id]
    if (change.name or change.status == "active") and find_unit(state, change.name or unit.name, other_ids):
        raise IllegalAnswerError(f"{state.called(unit.player)} already has a unit of that name. Give a new `name`.")


def change_unit(turn: Turn, reference: str, change: UnitChange, rule: str, enemy: str | None = None) -> None:
    """Apply `change` to the unit in `turn` whose id or name is `reference`, and emit the events under `rule`.

    `enemy` is recorded if the unit dies. Raise `IllegalAnswerError`, and change nothing, if the unit is unknown or
    `change` is illegal.
    """
    state = turn.position
    _validate_change(state, unit_id := resolve_unit_id(state, reference, state.units), change)
    unit, event_fields = state.units[unit_id], build_event_fields(state, unit_id, rule)
    previous_values = (unit.name, unit.points, unit.army)
    unit.name, unit.points = change.name or unit.name, max(0, min(unit.points + change.points, MAX_AMOUNT))
    unit.army = _resolve_army(state, unit.player, change.army) if change.army else unit.army
    if (unit.name, unit.points, unit.army) != previous_values:
        turn.emit(events.UnitChanged(**event_fields, points=unit.points))
    add_experience(turn, unit_id, change.experience, rule, "reward")
    heal_wounds(turn, unit_id, [*unit.wounds] if change.heal == "all" else [change.heal or ""], rule)
    if change.wound:
        unit.wounds[change.wound] = state.turn_number
        turn.emit(events.UnitWounded(**event_fields, wound=change.wound))
    if change.lose_honour and change.lose_honour in unit.honours:
        unit.honours.remove(change.lose_honour)
        turn.emit(events.UnitDisgraced(**event_fields, honour=change.lose_honour))
    if change.honour and change.honour not in unit.honours:
        unit.honours.append(change.honour)
        turn.emit(events.UnitHonoured(**event_fields, honour=change.honour))
    if change.status and change.status != unit.status:
        unit.status = change.status
        if unit.status == "dead":
            turn.emit(events.UnitKilled(**event_fields, other=enemy))
        else:
            turn.emit((events.UnitReturned if unit.is_active else events.UnitDismissed)(**event_fields))
