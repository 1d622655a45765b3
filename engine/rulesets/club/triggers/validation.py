"""Validation of the names in triggers, tables and amounts, each reported at its key path."""

from collections.abc import Collection, Iterator
from typing import Any

from engine.kernel.forms import FileModel
from engine.kernel.problems import KeyPath
from engine.kernel.text import format_suggestion, join_with_conjunction, quote_value, slugify
from engine.rulesets.club.amount_notation import Count, Formula, parse_amount
from engine.rulesets.club.boons import list_persistent_items
from engine.rulesets.club.counts import COUNTS, OWNER_ALIASES, find_count_function, iter_counts, list_place_names
from engine.rulesets.club.field_types import DEFAULT_COUNTER
from engine.rulesets.club.house_rules import ClubHouseRules
from engine.rulesets.club.rosters.counts import list_unit_labels
from engine.rulesets.club.rosters.units import get_roster_rules
from engine.rulesets.club.settings.event_table import find_line_conflicts
from engine.rulesets.club.settings.triggers import (
    ARMY_SELECTORS,
    PLACE_SELECTORS,
    ROLES,
    UNIT_SELECTORS,
    Effect,
    Table,
    Trigger,
)
from engine.rulesets.club.state import NEUTRALS, State
from engine.rulesets.club.triggers import moments
from engine.rulesets.club.triggers.effects import ACTIONS

type Conflict = tuple[KeyPath, str]

_MAX_LISTED_CHOICES = 30
_ATTEMPT_ACTIONS = ("note", "score", "gain", "lose", "take", "items", "title", "points", "perk", "roll_on")
"""The actions that are safe in the middle of a step, and so are allowed at any of `ATTEMPT_MOMENTS`."""
_MOMENTS_BY_ACTION = {"fails": moments.ATTEMPT_MOMENTS[1:], "modifier": ("before-capture",)}


def _validate_choice(path: KeyPath, value: str | None, noun: str, choices: Collection[str]) -> Iterator[Conflict]:
    if value is not None and value not in choices:
        listing = join_with_conjunction([*choices][:_MAX_LISTED_CHOICES], "or")
        hint = format_suggestion(value, choices) or (f" Write {listing}." if choices else " The rules have none.")
        yield path, f"There is no {noun} called {quote_value(value)}.{hint}"


def _list_sides(state: State) -> list[str]:
    return [*state.campaign.players, *state.campaign.teams]


def _iter_formulas(node: Any, path: KeyPath) -> Iterator[tuple[KeyPath, Formula]]:
    if isinstance(node, Formula):
        yield path, node
    elif isinstance(node, FileModel):
        for name, field in type(node).model_fields.items():
            if name in node.model_fields_set:
                yield from _iter_formulas(getattr(node, name), (*path, field.alias or name))
    elif isinstance(node, dict | list):
        for key, value in node.items() if isinstance(node, dict) else enumerate(node):
            yield from _iter_formulas(value, path if key == DEFAULT_COUNTER else (*path, key))


def _validate_count(state: State, path: KeyPath, count: Count, number_names: list[str]) -> Iterator[Conflict]:
    yield from _validate_choice(path, count.owner, "owner of a count", [*ROLES, *OWNER_ALIASES, *_list_sides(state)])
    yield from _validate_choice(path, count.scope, "region", ["here", "nearby", *list_place_names(state)])
    is_number = count == Count(count.name) and {count.name, f"{count.name}s", count.name.removesuffix("s")} & {
        *number_names
    }
    if not is_number and not find_count_function(state, count.name):
        names = [*state.house.counters, *number_names, *COUNTS, *(name for name, _ in iter_counts(state))]
        yield from _validate_choice(path, count.name, "count", dict.fromkeys(names))


def validate_amounts(state: State, node: Any, path: KeyPath, moment_names: Collection[str] = ()) -> Iterator[Conflict]:
    """Yield a conflict for each name in the amounts below `node`, whose key path is `path`, that is unknown in `state`.

    The amounts may use the numbers of the moments in `moment_names`.
    """
    for formula_path, formula in _iter_formulas(node, path):
        number_names = [name for moment_name in moment_names for name in moments.list_number_names(moment_name)]
        number_names += state.house.results.feats if {*moment_names} & {*moments.BATTLE_MOMENTS} else ()
        for count in (term.counted for term in parse_amount(formula).terms if term.counted):
            yield from _validate_count(state, formula_path, count, number_names)


def _list_tags(house_rules: ClubHouseRules, moment_name: str) -> list[str] | None:
    """Return the values that `which` can have for `moment_name`, or None if `house_rules` do not restrict them."""
    if moment_name == "feat":
        return [*house_rules.results.feats]
    if moment_name in moments.BATTLE_MOMENTS:
        return [*house_rules.results.grades, "attacker", "defender"]
    return {
        "before-battle": ["attacker", "defender"],
        "before-capture": ["entering", "battle", "claim", "siege"],
        "bought": [*house_rules.shop],
        "trigger-fired": [slugify(trigger.name) for trigger in house_rules.triggers if trigger.name],
        **{name: [*house_rules.counters, "score", "strength"] for name in ("gained", "spent")},
        **{name: [] for name in (*moments.CALENDAR_MOMENTS, *moments.ATTEMPT_MOMENTS[2:])},
    }.get(moment_name)


def _has_subject(trigger: Trigger, subject: str) -> bool:
    return moments.has_subject(trigger.when, subject) or (subject == "place" and trigger.each in ("army", "place"))


def _validate_trigger(state: State, path: KeyPath, trigger: Trigger) -> Iterator[Conflict]:
    if not (trigger.then or trigger.otherwise):
        yield path, "Say what happens, like `then: {gain: 2 gold}`."
    if trigger.each != "player" and trigger.when not in moments.CALENDAR_MOMENTS:
        yield (*path, "each"), f"`each` is for the start or end of a turn or year, not for `when: {trigger.when}`."
    if trigger.when.startswith("year-") and not state.campaign.seasons:
        yield (*path, "when"), "There are no years without `seasons`. Write `turn-` for `year-`, or add `seasons`."
    if (tags := _list_tags(state.house, trigger.when)) is not None:
        for tag in trigger.which:
            yield from _validate_choice((*path, "which"), tag, f"kind of {trigger.when}", tags)
    for key, values, noun, choices in (
        ("for", trigger.sides, "player or team", _list_sides(state)),
        ("against", trigger.against, "player or team", [*_list_sides(state), NEUTRALS]),
        ("at", trigger.at, "place, kind or region", list_place_names(state)),
    ):
        for value in values:
            yield from _validate_choice((*path, key), value, noun, choices)
    for key, subject in (("against", "opponent"), ("at", "place")):
        if getattr(trigger, key) and not _has_subject(trigger, subject):
            yield (*path, key), f"`when: {trigger.when}` has no {subject}, so this would never fire."
    yield from validate_amounts(state, trigger, path, [trigger.when])


def _validate_effect(state: State, path: KeyPath, effect: Effect) -> Iterator[Conflict]:
    house_rules, roles, places = state.house, [*ROLES, *_list_sides(state)], state.world.places
    army_ids = [army_id for entry in state.campaign.players.values() for army_id in entry.armies]
    army_ids += [f"{player}-{number}" for number in range(1, 31) for player in state.campaign.players]
    army_ids += [effect.army] if effect.army and state.campaign.qualify_army_id(effect.army) in army_ids else []
    titles = [entry.effect.title for entry in house_rules.iter_effects() if entry.effect.title]
    choices_by_key: dict[str, tuple[str, Collection[str]]] = {
        **dict.fromkeys(("who", "war", "peace", "alliance", "team"), ("player", roles)),
        **dict.fromkeys(("owner", "overlord"), ("player", [*roles, "none"])),
        **dict.fromkeys(("new_army", "move_to"), ("place", ["capital", "here", *places])),
        "army": ("army", [*ARMY_SELECTORS, *army_ids]),
        "place": ("place", [*PLACE_SELECTORS, *places]),
        "unit": ("unit", [*UNIT_SELECTORS, *list_unit_labels(state)]),
        "army_kind": ("kind of army", [*house_rules.army_kinds, "none"]),
        "wound": ("wound", get_roster_rules(state).wounds),
        "heal": ("wound", [*get_roster_rules(state).wounds, "all"]),
        **dict.fromkeys(("honour", "lose_honour"), ("honour", get_roster_rules(state).honours)),
        "kind": ("kind", house_rules.kinds),
        "roll_on": ("table", house_rules.tables),
        "lose_title": ("title", titles),
    }
    for key, (noun, choices) in choices_by_key.items():
        yield from _validate_choice((*path, key), getattr(effect, key), noun, choices)
    for key in ("gain", "lose", "take"):
        for counter in getattr(effect, key):
            if counter != DEFAULT_COUNTER:
                yield from _validate_choice((*path, key), counter, "counter", [*house_rules.counters, "score"])
            elif not house_rules.counters:
                yield (*path, key), "There is nothing to pay this in. Add `counters: [gold]`, or write `score`."
    for item in effect.items:
        yield from _validate_choice((*path, "items"), item, "item that a player keeps", list_persistent_items(state))
    for key, block, setting in (
        ("points", house_rules.battle_size, "a `battle_size` block"),
        *((key, house_rules.rosters, "a `rosters` block") for key in ("experience", "unit_points", "dies")),
        ("peace", house_rules.war, "a `war` block"),
        ("team", state.campaign.teams, "`teams`"),
        ("overlord", not state.campaign.teams, "a campaign without `teams`"),
    ):
        if getattr(effect, key) and not block:
            yield (*path, key), f"`{key}` needs {setting}."


def _validate_effect_for_trigger(path: KeyPath, effect: Effect, trigger: Trigger) -> Iterator[Conflict]:
    """Yield a conflict, below `path`, for each field of `effect` that cannot apply when `trigger` fires."""
    when = f"`when: {trigger.when}`"
    for action in effect.actions:
        if action in _MOMENTS_BY_ACTION:
            if trigger.when not in (moment_names := _MOMENTS_BY_ACTION[action]):
                yield (*path, action), f"`{action}` is for {join_with_conjunction(moment_names, 'or')}, not {when}."
        elif trigger.when in moments.ATTEMPT_MOMENTS and action not in _ATTEMPT_ACTIONS:
            yield (*path, action), f"`{action}` cannot be done at {when}. Do it in a trigger for what comes after."
        needs_place = getattr(effect, action) == "here" or (
            action in ACTIONS and ACTIONS[action][0] == "place" and effect.place == "here"
        )
        if needs_place and not _has_subject(trigger, "place"):
            yield (*path, action), f"{when} has no place of its own. Name a `place`, or add `each: place`."
    for key in ("who", *effect.actions):
        if (getattr(effect, key) == "opponent" or key == "take") and not _has_subject(trigger, "opponent"):
            yield (*path, key), f"{when} has no opponent."


def _validate_table(path: KeyPath, table: Table) -> Iterator[Conflict]:
    if not table.lines:
        yield path, "A table needs `lines`, like `6: {gain: 2 gold}`."
    terms = parse_amount(table.dice).terms
    dice = terms[0].rate
    is_unmodified = len(terms) == 1 and not terms[0].counted and (dice.offset, dice.multiplier) == (0, 1)
    for line, message in find_line_conflicts(table.lines, dice if is_unmodified else None):
        yield (*path, "lines", line), message


def _list_reachable_tables(house_rules: ClubHouseRules, trigger: Trigger) -> list[str]:
    effects, table_ids = [*trigger.then, *trigger.otherwise], list[str]()
    for effect in effects:
        if effect.roll_on and effect.roll_on in house_rules.tables and effect.roll_on not in table_ids:
            table_ids.append(effect.roll_on)
            effects += (effect for line in house_rules.tables[effect.roll_on].lines.values() for effect in line)
    return table_ids


def _iter_conflicts(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    triggers_by_source: dict[KeyPath, list[Trigger]] = {("tables", table_id): [] for table_id in house_rules.tables}
    for index, trigger in enumerate(house_rules.triggers):
        yield from _validate_trigger(state, ("triggers", index), trigger)
        triggers_by_source["triggers", index] = [trigger]
        for table_id in _list_reachable_tables(house_rules, trigger):
            triggers_by_source["tables", table_id].append(trigger)
    for table_id, table in house_rules.tables.items():
        moment_names = [trigger.when for trigger in triggers_by_source["tables", table_id]]
        yield from _validate_table(("tables", table_id), table)
        yield from validate_amounts(state, table, ("tables", table_id), moment_names or moments.list_moment_names())
    for entry in house_rules.iter_effects():
        yield from _validate_effect(state, entry.path, entry.effect)
        for trigger in triggers_by_source[entry.path[:2]]:
            yield from _validate_effect_for_trigger(entry.path, entry.effect, trigger)
    for name in house_rules.model_fields_set - {"triggers", "tables"}:
        yield from validate_amounts(state, getattr(house_rules, name), (name,), ["battle-won"] * (name == "results"))


def validate_triggers(state: State, house_rules: ClubHouseRules) -> Iterator[Conflict]:
    """Yield the key path and error message of each distinct conflict in the triggers, tables and amounts of
    `house_rules`, whose names are resolved in `state`.
    """
    yield from dict.fromkeys(_iter_conflicts(state, house_rules))
