"""Lookup of rule sets by id. Only the rule set in use is imported.

A built-in rule set is a subpackage whose `RULES` is a `RuleSet`. Any other is a plug-in. Discovering plug-ins reads the
metadata of every installed package, which is slow, so it is skipped for campaigns that use a built-in rule set.
"""

from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from engine.kernel.ruleset import RuleSet
from engine.rulesets.builtin import list_builtin_ids
from engine.rulesets.plugins import PluginError, find_entry_points, load_plugin

__all__ = [
    "DEFAULT_RULE_SET_ID",
    "PluginError",
    "has_rule_set",
    "list_builtin_ids",
    "list_rule_set_ids",
    "load_rule_set",
    "load_usable_rule_sets",
]

DEFAULT_RULE_SET_ID = "friends-romans-countrymen"
"""The rule set of a new campaign that does not specify one."""


@cache
def list_rule_set_ids() -> tuple[str, ...]:
    """Return the sorted ids of all rule sets, including plug-ins."""
    return tuple(sorted({*list_builtin_ids(), *find_entry_points()}))


def has_rule_set(rule_set_id: str) -> bool:
    return rule_set_id in list_builtin_ids() or rule_set_id in list_rule_set_ids()


def load_rule_set(rule_set_id: str) -> RuleSet[Any, Any]:
    """Import and return the rule set `rule_set_id`, preferring a built-in one.

    Raise `PluginError` if its plug-in cannot be loaded, or `ModuleNotFoundError` if the id is unknown.
    """
    if rule_set_id.replace("_", "-") not in list_builtin_ids() and rule_set_id in list_rule_set_ids():
        return load_plugin(rule_set_id)
    rules: RuleSet[Any, Any] = import_module(f"{__name__}.{rule_set_id.replace('-', '_')}").RULES
    return rules


def load_usable_rule_sets() -> list[RuleSet[Any, Any]]:
    """Return every rule set that loads, with the default first. Broken plug-ins are skipped."""
    rule_sets = []
    for rule_set_id in sorted(list_rule_set_ids(), key=lambda rule_set_id: rule_set_id != DEFAULT_RULE_SET_ID):
        with suppress(PluginError):
            rule_sets.append(load_rule_set(rule_set_id))
    return rule_sets
