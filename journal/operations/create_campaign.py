"""The `found` operation: create a new campaign."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.campaign_replay import replay_campaign
from engine.kernel.campaign_record import CampaignRecord
from engine.kernel.files import FORMAT_VERSION
from engine.kernel.name_registry import validate_file_name, validate_id
from engine.kernel.problems import Refused
from engine.kernel.replay import Replay
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import format_title, quote_value, slugify
from journal.errors import BadArgument, Trouble
from journal.github import workflows
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.working_files import add_ignore_rule
from journal.loader import open_campaign, open_sound
from journal.operations import scaffold
from journal.operations.advance import open_turn
from journal.operations.dependency_pins import (
    DependencyPin,
    add_plugin_requirement,
    build_wheels,
    create_dependency_pin,
    get_installed_version,
)
from journal.operations.report import Report
from journal.operations.rule_set_lookup import resolve_rules_and_preset
from journal.pending_inputs import PendingInputs, get_pending_inputs
from journal.seals.lifecycle import SealedTurnInfo
from journal.storage import staged_filesystem
from journal.storage.git import is_in_repository
from journal.storage.history import describe_repository_error, ensure_repository
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path
from journal.storage.record_files import RECORD_DIRECTORY_NAME, has_record
from journal.storage.transactions import open_transaction
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.text_edits import YamlText

_CAMPAIGN_FILE_NAME = "campaign.yaml"
CAMPAIGN_FILE = f"{TURNS_DIRECTORY_NAME}/{_CAMPAIGN_FILE_NAME}"


@dataclass(frozen=True)
class NewCampaign:
    """The settings for a new campaign.

    `rules` is the id of the rule set, and `title` the campaign's title. Both have defaults. `sealed` enables sealed
    orders, and `house_rules` overrides the default house rules.
    """

    players: Sequence[str]
    """The players' names, from which their ids are derived."""
    rules: str | None = None
    title: str | None = None
    sealed: bool = False
    house_rules: Mapping[str, Any] | None = None
    preset: str | None = None
    """The name of the preset to start from, if the rule set has presets."""
    real_dice: bool = False
    """Whether the umpire rolls physical dice."""


@dataclass(frozen=True)
class CreateCampaignResult(Report):
    """The result of `found`.

    It has the campaign's `title`, its directory in `folder`, the first turn's pending inputs in `owed`, and its seal in
    `sealed`. `solo` is true for a one-player game. `pin` describes the Fasti version that the workflows install.
    """

    title: str
    folder: Path
    owed: PendingInputs
    solo: bool
    kept: Sequence[str]
    """The files that already existed and were left unchanged."""
    sealed: SealedTurnInfo | None
    pin: DependencyPin
    git_fault: str | None
    """The reason that no git repository could be created, or None."""
    recovery_key: str | None = None
    """The key that decrypts the record of a double-blind campaign, which the umpire must keep a copy of, or None."""


def found(campaign_directory: Path, wishes: NewCampaign, source: str | None = None) -> CreateCampaignResult:
    """Create the campaign described by `wishes` in `campaign_directory`, with its workflows and git repository.

    `source` is the git URL from which the workflows install Fasti. By default they install a wheel that is copied into
    the campaign. Calling this again completes an interrupted creation. Return a report of what was created.

    Raise `BadArgument` if `wishes` or `source` is invalid, and `Trouble` if the directory already contains a campaign
    or one of its setup files.
    """
    pin = create_dependency_pin(source)
    setup_files, game_replay = build_setup_files(wishes)
    pin = add_plugin_requirement(pin, game_replay.rules.id)
    was_interrupted = not is_in_repository(campaign_directory)
    with open_transaction(campaign_directory) as staged_changes:
        existing_file = find_path(campaign_directory, CAMPAIGN_FILE)
        if has_record(campaign_directory) or (
            existing_file and not _is_same_unplayed_campaign(campaign_directory, game_replay)
        ):
            raise_if_campaign_exists(campaign_directory)
        files: dict[str, str | bytes] = {
            "README.md": scaffold.render_readme(game_replay),
            ".gitignore": scaffold.render_gitignore(),
            workflows.VERSIONS_PATH: workflows.render_constraints(get_installed_version()),
            **workflows.render_workflow_files(
                pin.requirement, plugin_requirement=pin.plug_in, is_hidden=game_replay.is_hidden
            ),
            **build_wheels(pin, game_replay.rules.id),
        }
        preserved_files = [name for name in files if find_path(campaign_directory, name)]
        for name in files.keys() - preserved_files:
            staged_filesystem.write_file(campaign_directory / name, files[name])
        for name, text in () if existing_file else setup_files.items():
            if find_path(
                turns_directory := find_path(campaign_directory, TURNS_DIRECTORY_NAME)
                or campaign_directory / TURNS_DIRECTORY_NAME,
                name,
            ):
                raise Trouble(
                    f"There is a {name} in {turns_directory} already. Move it aside, and put it back afterwards."
                )
            staged_filesystem.write_file(turns_directory / name, text)
        campaign, recovery_key = open_sound(campaign_directory), None
        if campaign.replay.is_hidden:
            add_ignore_rule(campaign_directory)
            recovery_key = ensure_campaign_keys(campaign).record_key
        turn_seal = open_turn(campaign)
        if (
            existing_file
            and not staged_changes.changes
            and not (was_interrupted and ensure_repository(campaign_directory))
        ):
            raise_if_campaign_exists(campaign_directory)
        pending_inputs = get_pending_inputs(open_sound(campaign_directory))
    git_error = None if ensure_repository(campaign_directory) else describe_repository_error(campaign_directory)
    is_solo = game_replay.rules.seats[-1] == 1
    return CreateCampaignResult(
        game_replay.campaign.title,
        campaign_directory.resolve(),
        pending_inputs,
        is_solo,
        [] if existing_file else preserved_files,
        turn_seal,
        pin,
        git_error,
        recovery_key,
    )


def is_campaign_directory(directory: Path) -> bool:
    """Return whether `directory` contains turns/campaign.yaml, or the record of a double-blind campaign."""
    return find_path(directory, CAMPAIGN_FILE) is not None or has_record(directory)


def raise_if_campaign_exists(campaign_directory: Path) -> None:
    """Raise `Trouble` if `campaign_directory` already contains a campaign."""
    if is_campaign_directory(campaign_directory):
        path = find_path(campaign_directory, CAMPAIGN_FILE) or campaign_directory / RECORD_DIRECTORY_NAME
        raise Trouble(f"There is a campaign here already, in {path}. Nothing has been changed.")


def build_campaign_setup(settings: NewCampaign) -> tuple[str, Replay[Any, Any]]:
    """Return the text of campaign.yaml for `settings`, and the initial replay. Nothing is written.

    Raise `BadArgument` if `settings` does not describe a valid campaign.
    """
    files, game_replay = build_setup_files(settings)
    return files[_CAMPAIGN_FILE_NAME], game_replay


def build_setup_files(settings: NewCampaign) -> tuple[dict[str, str], Replay[Any, Any]]:
    """Return the text of campaign.yaml and its map by file name, and the initial replay, for `settings`.

    Raise `BadArgument` if `settings` does not describe a valid campaign.
    """
    rules, preset = resolve_rules_and_preset(settings.rules, settings.preset)
    names = _parse_player_names(settings.players, rules)
    preset_opening = preset.opening(list(names), None) if preset else None
    opening = preset_opening.keys if preset_opening else rules.opening(list(names))
    player_entries = {player: {"name": name} | (opening["players"].get(player) or {}) for player, name in names.items()}
    data = {"format": FORMAT_VERSION, "title": (settings.title or "").strip() or rules.title, "rules": rules.id}
    data |= {"id": f"c{secrets.token_hex(6)}"} | ({"sealed": True} if settings.sealed else {}) | opening
    data |= {"dice": "umpire"} if settings.real_dice else {}
    if settings.house_rules and not preset_opening:
        data["house_rules"] = {**opening.get("house_rules", {}), **settings.house_rules}
    text = scaffold.render_campaign_file(
        rules, data | {"players": player_entries}, preset_opening.house_rules if preset_opening else ""
    )
    for key, value in (settings.house_rules or {}).items() if preset_opening else ():
        text = YamlText(text).set_value(("house_rules", key), value)
    files = {_CAMPAIGN_FILE_NAME: text, **(preset_opening.files if preset_opening else {})}
    try:
        return files, replay_campaign(parse_setup_files(files))
    except Refused as error:
        raise BadArgument(error.problems[0].message) from None


def parse_setup_files(files: Mapping[str, str]) -> CampaignRecord:
    """Return a record with no turns from `files`, which has the text of campaign.yaml and its map by file name."""
    documents = {name: parse_document(text.encode(), f"{TURNS_DIRECTORY_NAME}/{name}") for name, text in files.items()}
    map_name = documents[_CAMPAIGN_FILE_NAME].data.get("map")
    return CampaignRecord(
        documents[_CAMPAIGN_FILE_NAME], documents.get(map_name) if isinstance(map_name, str) else None
    )


def _is_same_unplayed_campaign(campaign_directory: Path, expected_replay: Replay[Any, Any]) -> bool:
    """Return whether `campaign_directory` contains a valid campaign with no orders or results, and with the rule set,
    title, sealing and players of `expected_replay`.
    """
    try:
        game_replay = open_campaign(campaign_directory).replay
    except Refused:
        return False
    actual_settings, expected_settings = (
        (candidate.rules.id, candidate.campaign.title, candidate.campaign.sealed, candidate.start.players)
        for candidate in (game_replay, expected_replay)
    )
    return (
        actual_settings == expected_settings
        and not game_replay.problems
        and not any(turn.senders or turn.results for turn in game_replay.record.turns)
    )


def _parse_player_names(raw_names: Iterable[str], rules: RuleSet[Any, Any]) -> dict[str, str]:
    """Return the display names in `raw_names` by player id. Raise `BadArgument` for an invalid or duplicate name, or a
    player count that `rules` does not allow.
    """
    names: dict[str, str] = {}
    for name in filter(None, map(str.strip, raw_names)):
        duplicate_error = f"{quote_value(name)} is there twice." if slugify(name) in names else None
        if error := duplicate_error or validate_id(slugify(name)) or validate_file_name(slugify(name)):
            raise BadArgument(error, "players")
        names[slugify(name)] = format_title(slugify(name)) if name.islower() else name
    if len(names) not in rules.seats:
        message = f"{rules.title} is for {rules.player_count_text}, not {len(names)}. Put commas between the names."
        raise BadArgument(message, "players")
    return names
