"""Tests of the presets, the manual's campaigns and the validation of settings."""

import random
import re

import pytest

from engine.campaign_replay import replay_campaign
from engine.kernel.bot_runner import run_bots
from engine.kernel.problems import Refused
from engine.rulesets import load_rule_set
from journal import api
from journal.operations.create_campaign import build_campaign_setup, parse_setup_files
from tests.rulesets.club import limits
from tests.support import PROJECT_DIRECTORY, run_fasti, write_file

PRESETS = load_rule_set("club").presets
MANUAL = "".join(
    (PROJECT_DIRECTORY / f"docs/rules/{page}.md").read_text(encoding="utf-8")
    for page in ("club", "club-recipes", "club-battles")
)
RECIPES = {match[2]: match[1] for match in re.finditer(r"(?s)```yaml\n(title: (.*?)\n.*?)```", MANUAL)}
CAMPAIGN_HEADER = (
    "title: T\nrules: club\nmap: {places: {a: {borders: b}, b: {}}}\nplayers: {ann: {capital: a}, bob: {capital: b}}\n"
)


def replay_yaml(text):
    return replay_campaign(parse_setup_files({"campaign.yaml": text}))


def test_manual_includes_zones_and_warlords():
    assert {"Zones", "Warlords"} <= set(RECIPES)


@pytest.mark.slow
@pytest.mark.parametrize("title", RECIPES)
def test_bots_finish_each_manual_campaign(title):
    *_, (_, game_replay) = run_bots(replay_yaml(RECIPES[title]), random.Random(1).randrange)
    limits.check(game_replay.position)
    assert game_replay.winners
    assert any(turn.results.battles for turn in game_replay.complete_turns)
    if title == "Zones":
        assert {*game_replay.position.holders.values()} == {"red", "blue"} and len(game_replay.position.holders) > 6
    if title == "Warlords":
        assert game_replay.position.overlords and all(
            map(game_replay.position.list_owned_places, game_replay.position.players)
        )


@pytest.mark.slow
@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seat_index", [0, -1], ids=["fewest", "most"])
def test_preset_seats_start_equal(preset, seat_index):
    _, game_replay = build_campaign_setup(
        api.NewCampaign([f"p{n}" for n in range(PRESETS[preset].seats[seat_index])], preset=preset)
    )
    standings = game_replay.rules.standings(game_replay.position)
    assert len({(line.score, line.summary.split(" · ")[-1]) for line in standings}) == 1


@pytest.mark.slow
def test_init_writes_commented_rules_and_map(tmp_path):
    assert run_fasti("init", tmp_path, "--preset", "Banners", "--players", "ann,bob,cyd").code == 0
    text = (tmp_path / "turns/campaign.yaml").read_text(encoding="utf-8")
    assert "rules: club" in text and "  ## The loser goes back" in text
    assert run_fasti("check", tmp_path, "--json").json == {"problems": []}
    assert len(run_fasti("status", tmp_path, "--json").json["places"]) == 19


def test_preset_accepts_house_rule_overrides():
    text, game_replay = build_campaign_setup(
        api.NewCampaign(["ann"], preset="free", house_rules={"publish_orders": True})
    )
    assert game_replay.position.house.publish_orders and "## Whether their words are printed" in text


def test_init_does_not_overwrite_map(tmp_path):
    write_file(tmp_path / "turns/map.yaml", "mine")
    assert run_fasti("init", tmp_path, "--preset", "free", "--players", "ann").code == 1
    assert [(file.name, file.read_text()) for file in (tmp_path / "turns").iterdir()] == [("map.yaml", "mine")]


@pytest.mark.parametrize(
    ("options", "expected_hint"),
    [
        (("--preset", "baners"), "Did you mean banners?"),
        (("--rules", "classic"), "--preset classic"),
        (("--preset", "free", "--rules", "tyrant"), "--rules club"),
        (("--preset", "classic", "--players", 14), "2 to 13 players"),
    ],
)
def test_invalid_preset_is_usage_error(tmp_path, options, expected_hint):
    result = run_fasti("simulate", tmp_path, *options)
    assert result.code == 2 and expected_hint in " ".join(result.output.replace("│", " ").split())


def test_bots_spread_war_declarations():
    _, game_replay = build_campaign_setup(api.NewCampaign(["ann", "bob", "cyd", "dee"], preset="classic"))
    state, draw = game_replay.position, random.Random(1).randrange
    targets = [
        target
        for player in state.players
        for target in game_replay.rules.bot.orders(state, player, draw, False)["declare_war"]
    ]
    assert sorted(targets) == state.players


@pytest.mark.slow
def test_balance_trial_supports_presets(tmp_path):
    trial = api.try_balance(tmp_path, 2, preset="attacks", players=3, years=2)
    assert sum(seat.wins for seat in trial.players) == pytest.approx(2)


@pytest.mark.parametrize(
    ("rules", "expected_hint"),
    [
        ("play: attack\nsieges: yes", "is for `play: march`"),
        ("armies: no\nplay: march", "players need armies"),
        ("play: attack\norder: any", "is for `play: challenge`"),
        ("play: attack\nincome: yes", "Add `counters"),
        ("armies: yes\nmuster: {base: 1}", "needs armies with strength"),
        ("counters: [gold]\nshop: {spy: {cost: 2 glod}}", "Did you mean gold?"),
        ("play: challenge\nresults: {claim_every: 3}", "Say what the margin is in"),
        ("play: march\narmies: yes\nwinter: yes", "no years without `seasons`"),
        ("play: attack\nkinds: {any: {defence: 100}}", "`battle_size: yes`"),
        ("play: attack\ncapture: {needs: 4}", "Write 4+ for 4 or more"),
        ("play: attack\nevents: {table: {7: Plague}}", "d6 shows 1 to 6"),
        ("results: {grades: {win: 3, tie: 1}}", "The grade with no winner is `draw`"),
        ("results: {grades: {win: 3, narrow loss: 1}}", "`loser_score`"),
        ("gifts: yes", "Say what can be given"),
        ("turns: 5", "Move it above `house_rules`"),
        ("play: attack\nvictory: {places: 1}", "won before it starts"),
    ],
)
def test_inconsistent_settings_are_rejected_at_their_line(rules, expected_hint):
    text = CAMPAIGN_HEADER + "house_rules:\n" + "".join(f"  {line}\n" for line in rules.splitlines())
    with pytest.raises(Refused) as error_info:
        replay_yaml(text)
    (problem,) = error_info.value.problems
    assert problem.line == text.count("\n") and expected_hint in problem.message


def test_misplaced_house_rule_error_names_section():
    with pytest.raises(Refused, match=r"campaign.yaml:5:.*Move it under `house_rules`"):
        replay_yaml(f"{CAMPAIGN_HEADER}play: attack\n")


def test_settings_accept_shorthand():
    header = "title: T\nrules: club\nmap: {places: [Old Ruins, tunnels]}\nplayers: {ann: {}}\n"
    state = replay_yaml(header + "house_rules: {battle_size: 1500, results: {grades: {win: 3, draw: 1}}}").position
    assert state.world.places == {"old-ruins": "Old Ruins", "tunnels": "Tunnels"}
    assert (state.house.battle_size.base, state.house.results.grades["win"].score) == (1500, 3)


def test_invalid_future_rule_change_is_rejected_early():
    with pytest.raises(Refused, match=r"campaign.yaml:7:.*players need armies"):
        replay_yaml(f"{CAMPAIGN_HEADER}from_turn:\n  9:\n    play: march\n")
