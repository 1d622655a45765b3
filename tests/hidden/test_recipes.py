"""The `double-blind` preset, and the manual's two double-blind campaigns."""

import pytest

from journal import api
from journal.operations.create_campaign import build_campaign_setup
from tests.hidden.campaigns import build_raider, play_bot_turns, write_raider, write_river_road
from tests.support import play_campaign, run_for_report


@pytest.mark.slow
@pytest.mark.parametrize("write_recipe", [write_river_road, write_raider])
def test_recipe_is_finished_by_bots(write_recipe, tmp_path):
    replay = play_bot_turns(write_recipe(tmp_path), None)
    assert replay.is_hidden and replay.winners
    assert run_for_report("status", tmp_path)["winners"] == list(replay.winners)


@pytest.mark.parametrize(
    ("players", "expected_commanders"),
    [("ann bob", {}), ("ann bob cyd dan eve", {}), ("ann bob cyd dan", {"bob": "ann", "dan": "cyd"})],
)
def test_preset_gives_each_team_a_commander(players, expected_commanders):
    _, replay = build_campaign_setup(api.NewCampaign(players.split(), preset="double-blind"))
    assert replay.position.house.hidden.commander == expected_commanders


def test_raider_scores_for_each_turn_ended_in_lane():
    campaign = build_raider()
    campaign["players"]["ann"]["armies"]["raider"]["at"] = "b5"
    turns = [{}, {"orders": {"ann": {"moves": [{"to": "c5"}]}}}, {}, {"orders": {"ann": {"moves": [{"to": "c6"}]}}}]
    replay = play_campaign(campaign, turns)
    assert [turn.after.compute_score("ann") for turn in replay.complete_turns] == [0, 1, 2, 2]
    assert replay.position.compute_score("bob") == 0
