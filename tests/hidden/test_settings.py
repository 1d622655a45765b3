"""Validation and editing of the `hidden` settings."""

import pytest
from jsonschema import Draft202012Validator

from engine.campaign_replay import replay_campaign
from engine.kernel.problems import Refused
from engine.kernel.settings import dump_settings
from engine.rulesets import load_rule_set
from engine.rulesets.club.settings.hidden import Hidden
from journal import api
from journal.operations.create_campaign import parse_setup_files
from journal.storage.json_schema import build_schemas, get_schema_path
from tests.hidden.campaigns import RECIPES, build_raider, build_river_road, write_river_road
from tests.rulesets.club.builders import BANNER_RULES, build_campaign
from tests.support import play_campaign

RIVER_ROAD = RECIPES["The river road"]


@pytest.mark.parametrize(
    ("old_text", "new_text", "expected_hint"),
    [
        ("  armies: yes", "  order: by-lot\n  armies: yes", "`order: together`"),
        ("  armies: yes", "  publish_orders: yes\n  armies: yes", "everybody's orders"),
        ("{foot: 1, horse: 2}", "{foot: 1, horses: 2}", "Did you mean horse?"),
        ("{foot: 2, horse: 3}", "{guns: 1}", "foot, horse or any"),
        ("sightings: rough", "sightings: rugh", "rough"),
        ("sightings: rough", "terrain: {forest: 2}", "no kind of place"),
        ("sight: {foot: 1, horse: 2}", "sight: far", "whole number"),
        ("sight: {foot: 1, horse: 2}", "sight: 13", "12"),
        ("{bob: ann, cyd: ann,", "{bob: ann, ann: cyd, cyd: bob,", "Cyd, who reports to Bob, who reports to Ann"),
        ("{bob: ann,", "{bob: bob,", "Bob reports to Bob"),
        ("{bob: ann,", "{bob: dan,", "not on their side"),
        ("{bob: ann,", "{bob: anne,", "Did you mean"),
        ("journal_delay: 2", "journal_delay: never", "`end`"),
        ("journal_delay: 2", "journal_delay: -1", "`end`"),
    ],
)
def test_invalid_setting_is_rejected_at_its_line(old_text, new_text, expected_hint):
    text = RIVER_ROAD.replace(old_text, new_text)
    with pytest.raises(Refused) as error_info:
        replay_campaign(parse_setup_files({"campaign.yaml": text}))
    (problem,) = error_info.value.problems
    assert problem.line == text[: text.index(new_text)].count("\n") + 1
    assert expected_hint in problem.message


@pytest.mark.parametrize("source", [{"counters": {"gold": {"points": 5}}}, {"kinds": {"any": {"points": 5}}}])
def test_battle_size_cannot_include_off_table_points(source):
    campaign = build_river_road()
    campaign["house_rules"] |= source | {"battle_size": {"base": 100, "per_strength": 10}}
    with pytest.raises(Refused) as error_info:
        play_campaign(campaign)
    assert [problem.path[-1] for problem in error_info.value.problems] == ["battle-size"]


def test_trigger_and_ruling_accept_army_id_as_written():
    campaign = build_river_road()
    effect = {"army": "vanguard", "move_to": "fir"}
    campaign["house_rules"]["triggers"] = [{"name": "Recall", "when": "turn-end", "for": "eve", "then": effect}]
    armies = play_campaign(campaign, [{"rulings": [{"why": "Lost.", "armies": {"reserve": "dale"}}]}]).position.armies
    assert (armies["eve-vanguard"].at, armies["fay-reserve"].at) == ("fir", "dale")


def test_hidden_requires_marching():
    with pytest.raises(Refused, match="needs `play: march`"):
        play_campaign(build_campaign({"play": "attack", "hidden": "yes"}))


def test_bare_value_applies_to_any_troops():
    hidden = play_campaign(build_river_road(sight=3, on_contact="Evade")).position.house.hidden
    assert (hidden.sight, hidden.on_contact) == ({"any": 3}, {"any": "evade"})


@pytest.mark.parametrize(
    ("campaign", "changes"),
    [
        (build_campaign(BANNER_RULES), {"hidden": "yes"}),
        (build_river_road(), {"hidden": "no"}),
        (build_river_road(), {"replace": "hidden"}),
        (build_river_road(), {"hidden": {"journal_delay": 1}}),
        (build_river_road(journal_delay="end"), {"hidden": {"journal_delay": 5}}),
    ],
)
def test_secrecy_cannot_change_in_play(campaign, changes):
    with pytest.raises(Refused):
        play_campaign(campaign | {"from_turn": {2: changes}})
    replay = play_campaign(campaign, [{"house_rules": changes}])
    assert [problem.rule for problem in replay.problems] == ["settings"]
    assert replay.turns[0].after.house.hidden == replay.start.house.hidden


def test_other_values_can_change_in_play():
    replay = play_campaign(build_river_road(), [{"house_rules": {"hidden": {"journal_delay": "end", "sight": 0}}}])
    hidden = replay.turns[0].after.house.hidden
    assert (replay.problems, hidden.journal_delay, hidden.sight, hidden.couriers.speed) == ([], "end", {"any": 0}, 3)


@pytest.mark.slow
def test_house_rules_edit_cannot_remove_hidden_after_lock(tmp_path):
    write_river_road(tmp_path)
    api.lock(tmp_path)
    values = dump_settings(api.get_current_house_rules(tmp_path))
    with pytest.raises(Refused):
        api.set_house_rules(tmp_path, values | {"hidden": None})
    assert api.get_current_house_rules(tmp_path).hidden


@pytest.mark.parametrize(
    ("hidden", "is_valid"),
    [
        ({"sight": 2, "on_contact": "halt", "terrain": {"forest": 2}, "journal_delay": 2}, True),
        ({"sight": {"horse": 2}, "on_contact": {"any": "halt"}, "terrain": {"forest": {"horse": 3}}}, True),
        ({"sight": "far"}, False),
        ({"sight": {"horse": 13}}, False),
    ],
)
def test_json_schema_accepts_bare_value_or_mapping(hidden, is_valid):
    assert Draft202012Validator(Hidden.model_json_schema()).is_valid(hidden) == is_valid


def test_published_schema_accepts_recipes():
    validator = Draft202012Validator(build_schemas(load_rule_set("club"))[get_schema_path("campaign")])
    assert [
        error.message for campaign in (build_river_road(), build_raider()) for error in validator.iter_errors(campaign)
    ] == []
