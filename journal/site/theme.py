"""The templates of one campaign: its rule set's directory layered over the frame. docs/templates.md specifies the
interface.
"""

import inspect
import sys
from dataclasses import replace
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from engine.kernel.position import format_year
from engine.kernel.public_projection import is_revealed
from engine.kernel.replay import Replay
from engine.rulesets import list_builtin_ids
from journal import maps
from journal.maps.labels import TEMPLATES_DIRECTORY
from journal.rendering.jinja_environment import create_environment
from journal.site.filters import FILTERS
from journal.site.house_rules_view import iter_house_rules, list_change_sentences, list_changed_house_rules
from journal.site.journal_delay import DelayView
from journal.site.urls import build_url

_MEMOIZED_MACROS = ("who", "called", "agree", "place", "dated", "link", "rule", "face", "change", "tag")
"""The macros that a build calls thousands of times with few distinct arguments."""


class WeightRecorder:
    """The receiver of the weight that a headline macro sets by calling `weight`."""

    last_weight: float = 0

    def record_weight(self, weight: float) -> str:
        self.last_weight = weight
        return ""


def _find_plugin_code_path(rule_set_id: str) -> Path | None:
    """Return the package directory or single module of the plug-in `rule_set_id`, or None if it is not a plug-in."""
    if rule_set_id in list_builtin_ids():
        return None
    from engine.rulesets import plugins  # Imported lazily, because it is slow to load.

    if template_directory := plugins.find_template_directory(rule_set_id):
        return template_directory.parent
    entry_points = plugins.find_entry_points().get(rule_set_id)
    return Path(inspect.getfile(sys.modules[entry_points[0].module])) if entry_points else None


def _find_template_directory(rule_set_id: str) -> Path:
    if (code_path := _find_plugin_code_path(rule_set_id)) and code_path.is_dir():
        return code_path / "templates"
    return TEMPLATES_DIRECTORY / "rulesets" / rule_set_id.replace("-", "_")


class Theme:
    def __init__(self, replay: Replay[Any, Any], *, is_cacheable: bool = False, delay: DelayView | None = None) -> None:
        """Load the templates for `replay`. If `is_cacheable`, the global `now` is undefined, so that output cannot
        depend on later turns. `delay` is the journal's delay, while a double-blind campaign is being played.
        """
        rules, campaign, names = replay.rules, replay.campaign, replay.start.names
        self._rule_set_id = rules.id
        self.template_directory = _find_template_directory(rules.id)
        self._shared_directory_names = ["frame", *rules.shared_templates]
        self.player_styles = maps.build_player_styles(
            {player: names.get_display_name(player, "player") for player in campaign.players},
            {player: player_config.colour for player, player_config in campaign.players.items()},
        )
        self.env = create_environment(
            [
                self.template_directory,
                *(TEMPLATES_DIRECTORY / shared_name for shared_name in reversed(self._shared_directory_names)),
                TEMPLATES_DIRECTORY,
            ]
        )
        self.env.filters.update(FILTERS)
        self.weight_recorder = WeightRecorder()
        self.vocabulary: dict[str, Any] = {}
        self.env.globals.update(
            rules=rules,
            views=rules.views,
            campaign=campaign,
            start=rules.public(replay.start),
            game=replace(rules.public(replay.start), house=replay.position.house),
            joined=list(replay.position.players),
            name=cache(names.get_display_name),
            year_name=lambda year: format_year(campaign.first_year, year),
            liveries=self.player_styles,
            house_rules=iter_house_rules,
            house_changes=list_changed_house_rules,
            house_change_sentences=partial(list_change_sentences, names=names),
            weight=self.weight_recorder.record_weight,
            url=build_url,
            words=self.vocabulary,
            delay=delay,
            is_start_hidden=bool(delay and not delay.is_start_published),
            is_revealed=is_revealed(replay),
        )
        if not is_cacheable:
            self.env.globals["now"] = rules.public(replay.position)
        self.register_macros("macros.html")
        macros, memoize = self.get_exports("macros.html"), lru_cache(maxsize=None, typed=True)  # Markup equals its str
        self.env.globals.update({key: memoize(macros[key]) for key in _MEMOIZED_MACROS})
        self.vocabulary.update(self.get_exports("words.html"))

    @property
    def source_paths(self) -> list[Path]:
        """The directories and files, apart from Fasti's own code, that rendered output depends on."""
        return [TEMPLATES_DIRECTORY, *filter(None, [_find_plugin_code_path(self._rule_set_id)])]

    def render_stylesheet(self) -> str:
        """Return the campaign-specific CSS: the players' badges, and the rule set's style.css."""
        rule_set_stylesheet = self.template_directory / "style.css"
        return self.env.get_template("players.css").render() + (
            rule_set_stylesheet.read_text(encoding="utf-8") if rule_set_stylesheet.exists() else ""
        )

    def register_macros(self, template: str) -> None:
        """Make the macros of `template` global, so that later templates need no import. The rule set's macros can call
        the frame's.
        """
        for name in self._list_template_layers(template):
            self.env.globals.update(self._get_public_definitions(name))
        self.env.globals.update(self.get_exports(template))

    def get_exports(self, template: str) -> dict[str, Any]:
        """Return the public definitions of `template` by name, with the rule set's overriding the frame's. Dicts are
        merged.
        """
        exported_values: dict[str, Any] = {}
        for name in self._list_template_layers(template):
            for key, value in self._get_public_definitions(name).items():
                exported_values[key] = exported_values.get(key, {}) | value if isinstance(value, dict) else value
        return exported_values

    def _list_template_layers(self, template: str) -> list[str]:
        shared_templates = [
            f"{directory_name}/{template}"
            for directory_name in self._shared_directory_names
            if (TEMPLATES_DIRECTORY / directory_name / template).exists()
        ]
        return shared_templates + [template] * (self.template_directory / template).exists()

    def _get_public_definitions(self, template: str) -> dict[str, Any]:
        module = self.env.get_template(template).module
        return {key: value for key, value in vars(module).items() if not key.startswith("_")}
