"""Rule sets that are installed as separate packages, and discovered through entry points. See docs/rule-sets.md."""

import sys
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.metadata import EntryPoint, distributions
from pathlib import Path
from traceback import extract_tb
from typing import Any

from engine.kernel.problems import FastiError
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import join_with_conjunction, quote_value, slugify
from engine.rulesets.builtin import list_builtin_ids

ENTRY_POINT_GROUP = "fasti.rulesets"


class PluginError(FastiError):
    """Raised when an installed rule set cannot be used. The message gives the package, the cause and the remedy."""


@cache
def find_entry_points() -> Mapping[str, Sequence[EntryPoint]]:
    """Return the installed entry points by rule set id, cached after the first call. The working directory is not
    searched, because it may be a campaign directory.
    """
    search_paths = [directory for directory in sys.path if Path(directory).resolve() != Path().resolve()]
    entry_points_by_id: dict[str, dict[str, EntryPoint]] = {}
    for package in distributions(path=search_paths):
        for entry_point in package.entry_points.select(group=ENTRY_POINT_GROUP):
            entry_points_by_id.setdefault(slugify(entry_point.name), {}).setdefault(package.name, entry_point)
    return {rule_set_id: list(entry_points.values()) for rule_set_id, entry_points in entry_points_by_id.items()}


def validate_unique_id(rule_set_id: str) -> None:
    """Raise `PluginError` if more than one rule set has `rule_set_id`."""
    packages = sorted(map(_get_package_name, find_entry_points().get(rule_set_id, ())))
    if packages and rule_set_id in list_builtin_ids():
        raise PluginError(
            f"The package {packages[0]} has a rule set called {rule_set_id}, and so has Fasti itself. "
            "Uninstall it, or give its rule set another id."
        )
    if len(packages) > 1:
        raise PluginError(
            f"The packages {join_with_conjunction(packages)} each have a rule set called {rule_set_id}. Keep only one."
        )


@cache
def load_plugin(rule_set_id: str) -> RuleSet[Any, Any]:
    """Import and return the plug-in rule set with `rule_set_id`, and cache it. Raise `PluginError` if it is broken or
    its id is not unique, and `KeyError` if it is not installed.
    """
    validate_unique_id(rule_set_id)
    (entry_point,) = find_entry_points()[rule_set_id]
    try:
        rules = entry_point.load()
    except (Exception, SystemExit) as error:
        raise _create_plugin_error(entry_point, f"loading it gives {type(error).__name__}: {error}") from error
    if not isinstance(rules, RuleSet):
        raise _create_plugin_error(entry_point, f"its entry point, {entry_point.value}, is not a RuleSet")
    if rules.id != rule_set_id:
        raise _create_plugin_error(
            entry_point, f"its RuleSet has the id {quote_value(rules.id)}, which must be the entry point's name"
        )
    return rules


def find_template_directory(rule_set_id: str) -> Path | None:
    """Return the path of `templates` in the package of the plug-in `rule_set_id`, without checking that it exists.
    Return None if the plug-in is not installed, not imported, or a single module.
    """
    directory = _get_code_path(find_entry_points()[rule_set_id][0]) if rule_set_id in find_entry_points() else None
    return directory / "templates" if directory and directory.is_dir() else None


def describe_plugin_failure(error: BaseException) -> str | None:
    """Return a message naming the plug-in, file and line of the innermost plug-in frame in the traceback of `error`, or
    None if no frame belongs to a plug-in.
    """
    for frame in reversed(extract_tb(error.__traceback__)):
        for rule_set_id, (entry_point, *_) in find_entry_points().items():
            if (code_path := _get_code_path(entry_point)) and Path(frame.filename).is_relative_to(code_path):
                source_line = f"{frame.filename}, line {frame.lineno}"
                package = _get_package_name(entry_point)
                return f"The rule set {rule_set_id}, from the package {package}, has failed at {source_line}"
    return None


def _get_code_path(entry_point: EntryPoint) -> Path | None:
    """Return the package directory or single module file of `entry_point`, or None if it has not been imported."""
    module = sys.modules.get(entry_point.module)
    if not (module and module.__file__):
        return None
    return Path(module.__file__).parent if module.__package__ else Path(module.__file__)


def _get_package_name(entry_point: EntryPoint) -> str:
    return entry_point.dist.name if entry_point.dist else entry_point.module


def _create_plugin_error(entry_point: EntryPoint, reason: str) -> PluginError:
    rule_set_id, package = slugify(entry_point.name), _get_package_name(entry_point)
    return PluginError(
        f"The rule set {rule_set_id}, from the package {package}, is broken: {reason.rstrip('.')}. "
        "Install a version that works with this Fasti, or tell its author."
    )
