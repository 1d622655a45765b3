"""Helpers that build test campaigns on disk or in memory, and run the command line in-process."""

import contextlib
import io
import json
from dataclasses import dataclass
from pathlib import Path

from ruamel.yaml import YAML

from engine.campaign_replay import replay_campaign
from engine.kernel.campaign_record import CampaignRecord, TurnRecord
from engine.kernel.documents import Document
from journal.cli.app import main

PROJECT_DIRECTORY = Path(__file__).parent.parent


@dataclass
class CommandResult:
    code: int
    output: str
    """The combined stdout and stderr."""

    @property
    def json(self):
        return json.loads(self.output)


def run_fasti(*arguments):
    """Run the command line with `arguments`. Internal errors propagate, because conftest sets `FASTI_DEBUG`."""
    output = io.StringIO()
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as system_exit:
            return CommandResult(system_exit.code or 0, output.getvalue())


def run_for_report(*arguments):
    """Run the command line with `arguments` and `--json`, assert exit code 0, and return the parsed report."""
    result = run_fasti(*arguments, "--json")
    assert result.code == 0, result.output
    return result.json


def write_file(path, content):
    """Write `content` to `path` and return `path`. Bytes and text are written unchanged, and other values as YAML."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, str | bytes):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    else:
        yaml = YAML(typ="safe")
        yaml.sort_base_mapping_type_on_output = False
        yaml.dump(json.loads(json.dumps(content)), path)
    return path


def _split_turn(turn):
    """Return the orders and results of `turn`.

    `turn` has the keys of results.yaml, plus `orders` by player. With `open: True`, the results are None.
    """
    results = {key: value for key, value in turn.items() if key not in ("orders", "open")}
    return turn.get("orders", {}), None if turn.get("open") else results


def write_campaign(campaign_directory, campaign, turns=()):
    write_file(campaign_directory / "turns/campaign.yaml", campaign)
    for number, turn in enumerate(turns, 1):
        orders, results = _split_turn(turn)
        directory = campaign_directory / f"turns/{number:03}"
        directory.mkdir(exist_ok=True)
        for player, order_sheet in orders.items():
            write_file(directory / f"orders/{player}.yaml", order_sheet)
        if results is not None:
            write_file(directory / "results.yaml", results)
    return campaign_directory


def play_campaign(campaign, turns=(), custom_map=None):
    """Replay `campaign` and `turns` in memory. They have the same format as for `write_campaign`."""
    records = []
    for number, turn in enumerate(turns, 1):
        orders, results = _split_turn(turn)
        directory = f"turns/{number:03}"
        order_documents = {
            player: Document.from_data(f"{directory}/orders/{player}.yaml", order_sheet, number)
            for player, order_sheet in orders.items()
        }
        results_document = None if results is None else Document.from_data(f"{directory}/results.yaml", results, number)
        records.append(TurnRecord(number, directory, order_documents, results=results_document))
    map_document = Document.from_data("turns/map.yaml", custom_map) if custom_map else None
    return replay_campaign(CampaignRecord(Document.from_data("turns/campaign.yaml", campaign), map_document, records))
