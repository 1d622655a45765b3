"""Simulation of campaigns played by bots."""

import gc
import os
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

from engine.campaign_replay import replay_campaign
from engine.kernel.bot_runner import TurnScript, create_unplayed_record, play_to_end, run_bots
from engine.kernel.campaign_record import CampaignRecord
from engine.kernel.files import FORMAT_VERSION
from engine.kernel.problems import raise_if_problems
from engine.kernel.replay import Replay
from engine.kernel.ruleset import RuleSet
from engine.kernel.text import slugify
from journal.errors import BadArgument
from journal.operations.create_campaign import parse_setup_files
from journal.operations.report import Report
from journal.operations.rule_set_lookup import resolve_rules_and_preset
from journal.storage.digests import compute_closing_digest
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path, is_inside_directory, read_record
from journal.storage.staged_filesystem import write_file
from journal.storage.transactions import open_transaction
from journal.storage.yaml.editor import YamlEditor
from journal.storage.yaml.emitter import format_yaml

BOT_IDS = (
    *("eagle", "wolf", "boar", "horse", "bull", "lion", "ram", "stag"),
    *("dolphin", "raven", "bear", "serpent", "owl", "hound", "crane"),
)
_SIMULATION_NOTICE = "Bots played this campaign, and diced its battles."
_LIVE_CAMPAIGN_KEYS = ("id", "sealed", "schedule", "repository", "site_url")
"""The keys of campaign.yaml that a sample omits, because they tie it to the real campaign's secrets and hosting."""


type _GameOutcome = tuple[list[str], dict[str, int]]


@dataclass(frozen=True)
class SimulationResult(Report):
    """The result of `simulate`. `turns` is the number of turns played."""

    turns: int
    winners: Sequence[str]
    """The winners' display names."""
    folder: Path
    """The directory of the simulated campaign."""


@dataclass(frozen=True)
class PlayerStatistics:
    """One player's results over all simulated games."""

    player: str
    wins: float
    """The number of wins. A shared victory is divided equally among the winners."""
    mean_score: float
    start: str


@dataclass(frozen=True)
class BalanceReport(Report):
    """The result of `try_balance`: the title of the `rules`, the number of `games`, and the `players` statistics."""

    rules: str
    games: int
    players: Sequence[PlayerStatistics]


def simulate(
    campaign_directory: Path,
    *,
    rules: str | None = None,
    preset: str | None = None,
    players: int | None = None,
    years: int | None = None,
    seed: int = 1,
) -> SimulationResult:
    """Write a complete campaign played by bots, and return its turn count, winners and directory.

    If `campaign_directory` has a campaign, the bots play its setup in a new subdirectory, which git ignores. Otherwise
    they play in `campaign_directory` itself: `rules` and `preset` select the game, and `players` is the number of bots.
    `years` is the campaign's length. The same `seed` always produces the same campaign.

    Raise `BadArgument` if an option is invalid or contradicts the campaign, and `Refused` if its setup is invalid.
    """
    with open_transaction(campaign_directory):
        if (turns_directory := find_path(campaign_directory, TURNS_DIRECTORY_NAME)) and any(turns_directory.iterdir()):
            record = _load_existing_setup(campaign_directory, rules, preset, players, years)
            output_directory, files = _create_sample_directory(campaign_directory, turns_directory, record), {}
            turns_directory = output_directory / turns_directory.name
        else:
            files = build_bot_setup_files(rules, preset, players, years)
            record, output_directory = parse_setup_files(files), campaign_directory
        game_replay = replay_campaign(record)
        simulated_turns = list(run_bots(game_replay, random.Random(seed).randrange))
        write_simulated_campaign(
            turns_directory or output_directory / TURNS_DIRECTORY_NAME, files, simulated_turns, seed
        )
    game_replay = simulated_turns[-1][1] if simulated_turns else game_replay
    winner_names = [game_replay.position.names.get_display_name(winner) for winner in game_replay.winners]
    return SimulationResult(len(simulated_turns), winner_names, output_directory)


def _create_sample_directory(campaign_directory: Path, turns_directory: Path, record: CampaignRecord) -> Path:
    """Copy the setup of `record` from `turns_directory` to an unused, git-ignored subdirectory of `campaign_directory`,
    and return that subdirectory.

    The copy of campaign.yaml gets a sample title and the length of `record`, and loses `_LIVE_CAMPAIGN_KEYS`.
    """
    names = chain(["sample"], (f"sample-{number}" for number in count(2)))
    sample_directory = campaign_directory / next(name for name in names if not find_path(campaign_directory, name))
    write_file(sample_directory / ".gitignore", "*\n")
    for path in _list_setup_paths(campaign_directory, turns_directory, record):
        write_file(sample_directory / os.path.relpath(path, campaign_directory), path.read_bytes())
    campaign_file = YamlEditor(sample_directory, record.campaign.file)
    for key in _LIVE_CAMPAIGN_KEYS:
        campaign_file.remove_entry((key,))
    campaign_file.set_value(("title",), f"{record.campaign.data['title']}, played by bots")
    campaign_file.set_value(("years",), int(record.campaign.data["years"]))
    campaign_file.save_file()
    return sample_directory


def _list_setup_paths(campaign_directory: Path, turns_directory: Path, record: CampaignRecord) -> list[Path]:
    """Return the files in `turns_directory` that belong to no turn, and the map of `record` and its picture. Omit any
    outside `campaign_directory`.
    """
    entries = [entry for entry in turns_directory.iterdir() if entry.is_file() or not entry.name[0].isdecimal()]
    paths = [path for entry in entries for path in (entry, *entry.rglob("*"))]
    if record.map:
        paths.append(map_path := campaign_directory / record.map.file)
        if record.map.picture and (picture_path := find_path(map_path.parent, record.map.data["picture"])):
            paths.append(picture_path)
    return [path for path in paths if path.is_file() and is_inside_directory(campaign_directory, path)]


def try_balance(
    campaign_directory: Path,
    games: int,
    *,
    rules: str | None = None,
    preset: str | None = None,
    players: int | None = None,
    years: int | None = None,
    seed: int = 1,
    watch: Callable[[Iterator[_GameOutcome]], Iterable[_GameOutcome]] = iter,
) -> BalanceReport:
    """Simulate `games` games with the setup in `campaign_directory`, and return each player's wins and mean score.

    If the directory has no campaign, `rules`, `preset` and `players` select a default setup. `years` is the length of
    each game, and `seed` the first game's seed. `watch` wraps the iterator of outcomes, for example to show progress.
    No file is written. The games run in worker processes, for which PYTHONSAFEPATH is set in the environment.

    Raise `BadArgument` if an option is invalid or contradicts the campaign, and `Refused` if the setup is invalid.
    """
    from concurrent.futures import ProcessPoolExecutor

    if find_path(campaign_directory, TURNS_DIRECTORY_NAME):
        record = _load_existing_setup(campaign_directory, rules, preset, players, years)
    else:
        record = parse_setup_files(build_bot_setup_files(rules, preset, players, years))
    initial_replay = replay_campaign(record)
    raise_if_problems(initial_replay.problems)
    wins: dict[str, float] = dict.fromkeys(initial_replay.campaign.players, 0)
    scores: Counter[str] = Counter()
    os.environ["PYTHONSAFEPATH"] = "1"  # Stop spawned workers importing from the working directory.
    with ProcessPoolExecutor(
        min(games, os.cpu_count() or 1), initializer=gc.set_threshold, initargs=gc.get_threshold()
    ) as pool:
        for winners, game_scores in watch(pool.map(_simulate_game, [record] * games, range(seed, seed + games))):
            wins |= {winner: wins[winner] + 1 / len(winners) for winner in winners}
            scores.update(game_scores)
    start_summaries = {
        standing.player: standing.summary for standing in initial_replay.rules.standings(initial_replay.position)
    }
    statistics = [
        PlayerStatistics(player, win_count, scores[player] / games, start_summaries.get(player, "Joins late"))
        for player, win_count in wins.items()
    ]
    return BalanceReport(
        resolve_rules_and_preset(rules, preset)[0].title if preset else initial_replay.rules.title, games, statistics
    )


def build_bot_campaign_data(
    rules: RuleSet[Any, Any], player_count: int | None = None, years: int | None = None
) -> dict[str, Any]:
    """Return campaign.yaml as plain data for `player_count` bots, by default four or the nearest count that `rules`
    allows.

    `years` defaults to `rules.usual_years`. Raise `BadArgument` if `rules` does not allow `player_count`.
    """
    return (
        _build_campaign_header(rules)
        | rules.opening(_list_bot_ids(rules, player_count))
        | {"years": years or rules.usual_years}
    )


def build_bot_setup_files(
    rule_set_name: str | None, preset: str | None, player_count: int | None, years: int | None
) -> dict[str, str]:
    """Return the text of campaign.yaml and of any additional files of `preset`, by file name.

    The campaign uses the rule set `rule_set_name`, has `player_count` bots, and lasts `years`. None selects the
    default. Raise `BadArgument` if a name is unknown or `player_count` is not allowed.
    """
    rules, selected_preset = resolve_rules_and_preset(rule_set_name, preset)
    if not selected_preset:
        return {"campaign.yaml": format_yaml(build_bot_campaign_data(rules, player_count, years))}
    opening = selected_preset.opening(_list_bot_ids(rules, player_count), years or selected_preset.usual_years)
    return {
        "campaign.yaml": f"{format_yaml(_build_campaign_header(rules) | opening.keys)}\n{opening.house_rules}",
        **opening.files,
    }


def _build_campaign_header(rules: RuleSet[Any, Any]) -> dict[str, Any]:
    return {"format": FORMAT_VERSION, "title": f"{rules.title}, played by bots", "rules": rules.id}


def _list_bot_ids(rules: RuleSet[Any, Any], player_count: int | None) -> Sequence[str]:
    player_count = max(rules.seats[0], min(rules.seats[-1], 4)) if player_count is None else player_count
    if player_count not in rules.seats:
        raise BadArgument(f"{rules.title} is for {rules.player_count_text}.", "players")
    return [*BOT_IDS, *(f"bot-{number + 1}" for number in range(len(BOT_IDS), player_count))][:player_count]


def _load_existing_setup(
    campaign_directory: Path, rules: str | None, preset: str | None, player_count: int | None, years: int | None
) -> CampaignRecord:
    if preset:
        raise BadArgument(
            f"The campaign in {campaign_directory} has its own rules. Leave this out, or name another folder.", "preset"
        )
    record = read_record(campaign_directory)
    game_replay = replay_campaign(CampaignRecord(record.campaign, record.map))
    actual_player_count = len(game_replay.campaign.players)
    if (rules and slugify(rules) != game_replay.rules.id) or player_count not in (None, actual_player_count):
        actual_setup = f"{game_replay.rules.id} for {actual_player_count}"
        raise BadArgument(f"The campaign in {campaign_directory} is {actual_setup}. Leave these options out.")
    return create_unplayed_record(
        record, years or game_replay.campaign.years or game_replay.position.year - 1 + game_replay.rules.usual_years
    )


def write_simulated_campaign(
    turns_directory: Path, files: dict[str, str], simulated_turns: list[tuple[TurnScript, Replay[Any, Any]]], seed: int
) -> None:
    """Write `simulated_turns`, all closed, the setup `files` and a story.md that credits the bots to `turns_directory`.
    `seed` is recorded in a comment if `files` has campaign.yaml.
    """
    for script, game_replay in simulated_turns:
        turn = game_replay.complete_turns[script.number - 1]
        turn_directory = turns_directory / "-".join(filter(None, (f"{script.number:03}", turn.before.season)))
        for player, orders in script.orders.items():
            write_file(turn_directory / "orders" / f"{player}.yaml", format_yaml(orders))
        write_file(turn_directory / "results.yaml", format_yaml(script.results or {}))
        metadata = {"revision": turn.before.rules_revision.value, "closed": compute_closing_digest(turn)}
        write_file(turn_directory / "turn.yaml", format_yaml(metadata))
    write_file(turns_directory / "story.md", f"*{_SIMULATION_NOTICE}*\n")
    for name, text in files.items():
        write_file(
            turns_directory / name,
            f"# {_SIMULATION_NOTICE} The seed was {seed}.\n{text}" if name == "campaign.yaml" else text,
        )


def _simulate_game(record: CampaignRecord, seed: int) -> _GameOutcome:
    game_replay = play_to_end(replay_campaign(record), random.Random(seed).randrange)
    return game_replay.winners, {
        standing.player: standing.score for standing in game_replay.rules.standings(game_replay.position)
    }
