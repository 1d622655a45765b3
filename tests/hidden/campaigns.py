"""Builders of the two double-blind campaigns in docs/rules/club-hidden.md, and a bot runner for any campaign.

The river road: ash - birch - cedar - dale - elm - fir

    red   ann (commander; ann-1 at ash), bob (first-corps at ash: 8 foot, 2 horse), cyd (second-corps at elm)
    blue  dan (commander; dan-1 at fir), eve (vanguard at dale), fay (reserve at fir)

The raider: hexes a1 to h6, with lanes at a3 to h3 and c5 to f5. ann has `raider` at a6, and bob has `ajax`, `achilles`
and `exeter` at h1.

In the position, each army id has its player's id as a prefix, as in `bob-first-corps`.

`turns` has the format of `tests.support.write_campaign`. The keyword arguments `hidden` replace keys of that block.
"""

import random
import re
from itertools import islice

from ruamel.yaml import YAML

from engine.campaign_replay import replay_campaign
from engine.kernel.bot_runner import run_bots
from journal.operations.create_campaign import parse_setup_files
from journal.operations.simulate import write_simulated_campaign
from tests.support import PROJECT_DIRECTORY, write_campaign

_MANUAL_PAGE = (PROJECT_DIRECTORY / "docs/rules/club-hidden.md").read_text(encoding="utf-8")
RECIPES = {match[2]: match[1] for match in re.finditer(r"(?s)```yaml\n(title: (.*?)\n.*?)```", _MANUAL_PAGE)}


def _load_recipe(title, hidden):
    campaign = YAML(typ="safe").load(RECIPES[title])
    campaign["house_rules"]["hidden"] |= hidden
    return campaign


def build_river_road(**hidden):
    """Return the campaign.yaml data of The river road, for `tests.support.play_campaign`."""
    return _load_recipe("The river road", hidden)


def build_raider(**hidden):
    """Return the campaign.yaml data of The raider, for `tests.support.play_campaign`."""
    return _load_recipe("The raider", hidden)


def write_river_road(campaign_directory, turns=(), **hidden):
    """Write The river road and `turns` to `campaign_directory`, and return it."""
    return write_campaign(campaign_directory, build_river_road(**hidden), turns)


def write_raider(campaign_directory, turns=(), **hidden):
    """Write The raider and `turns` to `campaign_directory`, and return it."""
    return write_campaign(campaign_directory, build_raider(**hidden), turns)


def play_bot_turns(campaign_directory, turn_count, seed=1):
    """Have bots play and close the first `turn_count` turns (None for all) of the unplayed campaign in
    `campaign_directory`, write the turns' files there, and return the final replay.
    """
    turns_directory = campaign_directory / "turns"
    files = {path.name: path.read_text(encoding="utf-8") for path in turns_directory.glob("*.yaml")}
    replay = replay_campaign(parse_setup_files(files))
    simulated_turns = list(islice(run_bots(replay, random.Random(seed).randrange), turn_count))
    write_simulated_campaign(turns_directory, {}, simulated_turns, seed)
    (turns_directory / "story.md").unlink()
    return simulated_turns[-1][1] if simulated_turns else replay
