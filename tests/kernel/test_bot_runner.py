"""Tests of the bot runner."""

import random

import pytest

from engine.campaign_replay import replay_campaign
from engine.kernel.bot_runner import play_to_end, run_bots
from engine.rulesets import list_builtin_ids
from journal.operations.create_campaign import parse_setup_files
from journal.operations.simulate import build_bot_setup_files


@pytest.mark.parametrize(
    ("rule_set_id", "preset", "years"),
    [*((rule_set_id, None, 2) for rule_set_id in list_builtin_ids()), ("club", "banners", 6)],
)
def test_play_to_end_gives_same_game_as_run_bots(rule_set_id, preset, years):
    start_replay = replay_campaign(parse_setup_files(build_bot_setup_files(rule_set_id, preset, None, years)))
    *_, (_, expected_replay) = run_bots(start_replay, random.Random(1).randrange)
    replay = play_to_end(start_replay, random.Random(1).randrange)
    assert replay.position == expected_replay.position
    assert [list(turn.answers) for turn in replay.turns] == [list(turn.answers) for turn in expected_replay.turns]
