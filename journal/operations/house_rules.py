"""Editing of the house rules as a whole: the caller passes the complete rules, and the files are updated to match."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from engine.kernel.documents import Document
from engine.kernel.files import REPLACE_KEY, HouseRules
from engine.kernel.forms import parse_model
from engine.kernel.input_schema import build_input_schema, list_titles
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import Problem, Refused, raise_if_problems
from engine.kernel.replay import Replay
from engine.kernel.settings import SettingPath, diff_settings, dump_settings, get_setting, list_inapplicable_paths
from engine.kernel.text import slugify
from engine.kernel.validation_messages import translate_validation_error
from journal.errors import BadArgument, Trouble
from journal.hidden.working_files import add_ignore_rule
from journal.loader import edit_campaign, open_campaign, open_sound
from journal.operations.inputs import save_results_edit
from journal.storage.results_file import ResultsEditor
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.editor import YamlEditor
from journal.storage.yaml.emitter import format_yaml


@dataclass(frozen=True)
class HouseRulesEdit:
    """The house rules before (`old`) and after (`new`) an edit that applies from `turn` on.

    `is_starting_rules` is true if no turn has been locked, so that the edit changed the campaign's set-up.
    """

    old: HouseRules
    new: HouseRules
    turn: int
    is_starting_rules: bool


def get_current_house_rules(campaign_directory: Path) -> HouseRules:
    """Return the house rules of `campaign_directory`, including changes that take effect when the open turn is locked.

    Raise `Refused` if the campaign is invalid.
    """
    campaign = open_sound(campaign_directory)
    if not (turn := campaign.replay.current):
        return campaign.replay.position.house  # type: ignore[no-any-return]
    house_rules: HouseRules = turn.before.house
    changes = ResultsEditor(campaign_directory, turn).file.get_value("house_rules")
    document = Document.from_data("results.yaml", changes)
    return house_rules.merge_changes(parse_model(document, type(house_rules), turn.before.names))


def parse_house_rules(model: type[HouseRules], data: Any, names: NameRegistry | None = None) -> HouseRules:
    """Return `data` as a `model`, checking its ids against `names` if given.

    Raise `BadArgument`, with the label of each invalid setting, if it is invalid, and `Refused` if the YAML parser
    rejects it.
    """
    document = parse_document(format_yaml(data or {}).encode(), "")
    raise_if_problems(document.problems)
    try:
        return model.model_validate(document.data, context=names)
    except ValidationError as error:
        schema = build_input_schema(model)
        messages = [
            f"{', '.join(list_titles(schema, message.key_path))}: {message.message}"
            for message in translate_validation_error(error)
        ]
        raise BadArgument(" ".join(messages)) from None


def set_house_rules(campaign_directory: Path, values: Mapping[str, Any]) -> HouseRulesEdit:
    """Make `values` the house rules of `campaign_directory`, and return a description of the edit. A setting that is
    absent from `values` takes its default.

    Until the first lock they become the starting rules, without the settings that they make inapplicable. After it they
    apply from the current turn on. If they make the campaign double-blind, its working files are added to .gitignore.
    Raise `BadArgument` or `Refused` if they are invalid, and `Trouble` if the campaign is over.
    """
    with edit_campaign(campaign_directory) as campaign:
        replay = campaign.replay
        if not (turn := replay.current):
            raise Trouble("The campaign is over. To change its last turn, make a correction.")
        old_rules, results = get_current_house_rules(campaign_directory), ResultsEditor(campaign_directory, turn)
        is_before_orders = turn.state == "open" and not results.file.get_value("house_rules")
        is_starting_rules = is_before_orders and turn.number == 1
        new_rules = _revert_inapplicable_settings(old_rules, values, turn.before.names, reset=is_starting_rules)
        campaign_file = YamlEditor(campaign_directory, replay.record.campaign.file)
        if is_starting_rules:
            _write_rules(campaign_file, ("house_rules",), None, old_rules, new_rules)
            _update_default_entries(campaign_file, replay, new_rules)
            campaign_file.save_file()
        elif is_before_orders and "from_turn" in type(replay.campaign).model_fields:
            base_rules = replay.turns[turn.number - 2].after.house
            _write_rules(campaign_file, ("from_turn", str(turn.number)), base_rules, old_rules, new_rules)
            campaign_file.save_file()
        else:
            _write_rules(results.file, ("house_rules",), turn.before.house, old_rules, new_rules)
            save_results_edit(campaign, turn, results)
        try:
            raise_if_problems((new_replay := open_campaign(campaign_directory).replay).blocking_problems)
            if new_replay.is_hidden and not replay.is_hidden:
                add_ignore_rule(campaign_directory)
        except Refused as error:
            root_path = ("house_rules",) if is_starting_rules else ("from_turn", str(turn.number))
            raise Refused(
                _label_problem(problem, campaign_file, root_path, new_rules) for problem in error.problems
            ) from None
    return HouseRulesEdit(old_rules, new_rules, turn.number, is_starting_rules)


def _update_default_entries(file: YamlEditor, replay: Replay[Any, Any], new_rules: HouseRules) -> None:
    """Recompute under `new_rules` each value of a player's entry in `file` that is the rule set's default."""
    new_start = copy(replay.start)
    new_start.house = new_rules
    for player, player_model in replay.campaign.players.items():
        entry = dump_settings(player_model, omit_defaults=True)
        for key, value in entry.items():
            old_default, new_default = (
                replay.rules.complete_player_entry(start, entry | {key: None}).get(key)
                for start in (replay.start, new_start)
            )
            if value == old_default != new_default:
                file.set_value(("players", player, key), new_default)


def _label_problem(problem: Problem, file: YamlEditor, root_path: SettingPath, rules: HouseRules) -> Problem:
    """Return `problem` with the label of its setting in `rules` before its message. Return it unchanged unless it is
    located at a key under `root_path` in `file`.
    """

    def iter_paths(data: Any, path: SettingPath) -> Iterator[SettingPath]:
        for key, item in data.items() if isinstance(data, dict) else ():
            yield from iter_paths(item, (*path, key))
            yield (*path, key)

    for path in iter_paths(file.get_value(*root_path), ()):
        key_problem = file.document.create_problem((*map(slugify, root_path), *path), "", "", at_key=True)
        if (key_problem.file, key_problem.line, key_problem.column) == (problem.file, problem.line, problem.column):
            titles = list_titles(build_input_schema(type(rules)), path)
            return replace(problem, message=f"{', '.join(titles)}: {problem.message}")
    return problem


def _revert_inapplicable_settings(
    old_rules: HouseRules, values: Mapping[str, Any], names: NameRegistry, *, reset: bool
) -> HouseRules:
    """Return `values` as house rules, in which each inapplicable setting has its value from `old_rules`.

    If `reset` is true, a setting that applied under `old_rules` has its default instead. Ids are checked against
    `names`. Raise `BadArgument` if `values` is invalid.
    """
    rules = parse_house_rules(type(old_rules), values, names)
    old_data, old_paths = dump_settings(old_rules), list_inapplicable_paths(old_rules)
    handled_paths: set[SettingPath] = set()
    while paths := set(list_inapplicable_paths(rules)) - handled_paths:
        data = dump_settings(rules)
        for path in paths:
            is_reset = reset and path not in old_paths
            get_setting(data, path[:-1])[path[-1]] = None if is_reset else get_setting(old_data, path)
        handled_paths |= paths
        rules = parse_house_rules(type(old_rules), data, names)
    return rules


def _write_rules(
    file: YamlEditor, root_path: SettingPath, base: HouseRules | None, old_rules: HouseRules, new_rules: HouseRules
) -> None:
    """Edit the mapping at `root_path` in `file` so that it yields `new_rules` instead of `old_rules`, when merged into
    `base` if that is given. The file is not saved.

    Only changed values are written, which preserves comments. Where that gives another result, because of a shorthand
    in the file or a removal that a merge cannot express, the whole top-level setting is written.
    """
    new_data, minimal_data = dump_settings(new_rules), dump_settings(new_rules, omit_defaults=True)

    def remove_entry(*path: str) -> None:
        file.remove_entry(tuple(map(slugify, (*root_path, *path))))

    changes = diff_settings(dump_settings(old_rules), new_data)
    for path, value in changes.items():
        if value is None:
            remove_entry(*path)
        elif "" not in path:
            minimal_value = get_setting(minimal_data, path)
            file.set_value((*root_path, *path), value if minimal_value is None else minimal_value)
    for path in set(list_inapplicable_paths(new_rules)) - set(list_inapplicable_paths(old_rules)):
        if not base:
            remove_entry(*path)
    try:
        written_rules = parse_house_rules(type(new_rules), file.get_value(*root_path), None)
        written_data = dump_settings(base.merge_changes(written_rules) if base else written_rules)
        wrong_keys = [key for key in new_data if repr(written_data[key]) != repr(new_data[key])]
    except BadArgument:
        wrong_keys = list(dict.fromkeys(path[0] for path in changes))
    for key in wrong_keys:
        remove_entry(key)
        if key in minimal_data:
            file.set_value((*root_path, key), minimal_data[key])
        if base and key not in (file.get_value(*root_path, REPLACE_KEY) or ()):
            file.append_item((*root_path, REPLACE_KEY), key)
