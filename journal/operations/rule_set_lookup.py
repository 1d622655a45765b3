"""Lookup of the rule set and preset that `--rules` and `--preset` select."""

from dataclasses import replace
from typing import Any

from engine.kernel.ruleset import Preset, RuleSet
from engine.kernel.text import format_suggestion, join_with_conjunction, quote_value, slugify
from engine.rulesets import (
    DEFAULT_RULE_SET_ID,
    PluginError,
    list_builtin_ids,
    list_rule_set_ids,
    load_rule_set,
    load_usable_rule_sets,
    plugins,
)
from journal.errors import BadArgument


def resolve_rule_set(name: str | None) -> RuleSet[Any, Any]:
    """Return the rule set called `name`, or the default if it is empty. Raise `BadArgument` if it cannot be loaded."""
    if (rule_set_id := slugify(name or DEFAULT_RULE_SET_ID)) not in list_rule_set_ids():
        hint = (
            format_suggestion(rule_set_id, list_rule_set_ids())
            or f" The rule sets are {join_with_conjunction(list_rule_set_ids())}."
        )
        if rule_set_id in _map_presets_to_rule_sets():
            hint = f" That is a preset: write `--preset {rule_set_id}`."
        raise BadArgument(f"There is no rule set called {quote_value(name)}.{hint}", "rules")
    try:
        plugins.validate_unique_id(rule_set_id)
        return load_rule_set(rule_set_id)
    except PluginError as error:
        raise BadArgument(str(error), "rules") from error


def resolve_rules_and_preset(rules: str | None, preset: str | None) -> tuple[RuleSet[Any, Any], Preset | None]:
    """Return the rule set and preset named by `rules` and `preset`. `rules` defaults to the preset's rule set, or else
    the default one. `preset` defaults to the rule set's first, or None if it has no presets.

    The returned rule set has the preset's title and player counts. Raise `BadArgument` for an unknown or mismatched
    name.
    """
    preset_id = slugify(preset or "")
    rule_set = resolve_rule_set(rules or (_map_presets_to_rule_sets().get(preset_id) if preset_id else None))
    if preset_id and preset_id not in rule_set.presets:
        if preset_id in _map_presets_to_rule_sets():
            raise BadArgument(
                f"That preset is for `--rules {_map_presets_to_rule_sets()[preset_id]}`, not {rule_set.id}.", "preset"
            )
        hint = (
            format_suggestion(preset_id, _map_presets_to_rule_sets())
            or f" The presets are {join_with_conjunction(_map_presets_to_rule_sets())}."
        )
        raise BadArgument(f"There is no preset called {quote_value(preset)}.{hint}", "preset")
    if not rule_set.presets:
        return rule_set, None
    selected_preset = rule_set.presets[preset_id or next(iter(rule_set.presets))]
    return replace(rule_set, title=selected_preset.title, seats=selected_preset.seats), selected_preset


def _map_presets_to_rule_sets() -> dict[str, str]:
    """Return the rule set id for each preset name. A built-in rule set takes precedence over a plug-in."""
    return {preset: rules.id for rules in sorted(load_usable_rule_sets(), key=_is_built_in) for preset in rules.presets}


def _is_built_in(rules: RuleSet[Any, Any]) -> bool:
    return rules.id in list_builtin_ids()
