"""Tests of attacks, challenges, free play, and the rule blocks that every play mode supports."""

from dataclasses import replace

import pytest

from engine.kernel.menus import Selection, build_answer
from engine.rulesets.club.boons import list_perks
from tests.rulesets.club.builders import (
    BANNER_RULES,
    build_report,
    get_error_message,
    get_error_rule_and_path,
    get_final_position,
    get_pending_questions,
    play_turns,
)
from tests.support import play_campaign

ATTACKS = {"play": "attack", "attack": {"within": 2}}
ATTACK_ON_B2 = {"orders": {"ann": {"attacks": ["b2"]}}}
GOLD = {"counters": {"gold": 5}}
TEAMS = {"teams": ["red", "blue"], "players": {"ann": {"team": "red"}, "cyd": {"team": "red"}, "bob": {"team": "blue"}}}


def get_army_points(pending_questions):
    (battle,) = pending_questions.values()
    return {force.side: force.facts["points"] for force in battle.sheet.forces}


def test_attack_requires_target_in_range():
    assert get_error_message({"play": "attack"}, ATTACK_ON_B2) == "You cannot attack B2. You can attack Mid."


@pytest.mark.parametrize(
    ("report", "holder"),
    [
        (build_report("b2", "ann", "bob"), "ann"),
        (build_report("b2", "bob", "ann"), "bob"),
        (build_report("b2", "ann", "bob", result="draw"), "bob"),
    ],
)
def test_attack_captures_place_only_on_win(report, holder):
    assert get_final_position(ATTACKS, ATTACK_ON_B2 | {"battles": [report]}).holders["b2"] == holder


def test_attacks_on_same_empty_place_cause_battle():
    turn = {"orders": {"ann": {"attacks": "mid"}, "bob": {"attacks": "mid"}}, "dice": {"first/mid": ["bob", "ann"]}}
    assert get_pending_questions(ATTACKS, turn)["battle/mid/ann/bob"].sheet.defender == "bob"


def test_battle_size_depends_on_map_and_purchases():
    size = {"base": 1000, "per_place": 10, "per_neighbour": 100, "per_fort": 300}
    house_rules = (
        ATTACKS | GOLD | {"battle_size": size, "fortify": "yes", "shop": {"hirelings": {"cost": 2, "points": 50}}}
    )
    turn = {"orders": {"ann": {"attacks": "b2", "buy": [{"item": "hirelings", "times": 2}]}}}
    assert get_army_points(get_pending_questions(house_rules, {"orders": {"bob": {"fortify": "b2"}}}, turn)) == {
        "ann": 1120,
        "bob": 1420,
    }
    state = get_final_position(house_rules, turn | {"battles": [build_report("b2", "bob", "ann")]})
    assert (state.counters["gold"]["ann"], state.boons["ann"]) == (1, {})
    turn["orders"]["ann"]["buy"][0]["times"] = 3
    assert get_error_rule_and_path(house_rules, turn) == ("shop", ("buy", 0))


def test_razed_place_pays_no_income_until_recovered():
    house_rules = ATTACKS | GOLD | {"income": "yes", "kinds": {"any": {"income": 1}, "town": {}}}
    house_rules["raze"] = {"gains": "10", "recovers_after": 2}
    raze_turn = {"orders": {"ann": {"raze": "a2"}}}
    assert [
        get_final_position(house_rules, raze_turn, *[{}] * turn_count).counters["gold"]["ann"]
        for turn_count in range(3)
    ] == [16, 17, 19]


def test_neutrals_are_commanded_by_stand_in():
    house_rules = ATTACKS | {"neutrals": {"stand_in_scores": 2}}
    turn = {"orders": {"ann": {"attacks": "mid"}}, "dice": {"stand-in/mid": ["cyd", "bob"]}}
    state = get_final_position(house_rules, turn | {"battles": [build_report("mid", "neutrals", "ann")]})
    assert (state.prestige["cyd"], "mid" in state.holders) == (2, False)


def test_capital_loss_eliminates_player_and_survivor_wins():
    house_rules = {"play": "attack", "attack": {"anywhere": True, "per_turn": 2}, "downfall": {"land": "conqueror"}}
    turn = {
        "orders": {"ann": {"attacks": ["b1", "c1"]}},
        "battles": [build_report("b1", "ann", "bob"), build_report("c1", "ann", "cyd")],
    }
    replay = play_turns(house_rules, turn)
    assert (replay.winners, replay.position.holders["b2"]) == (["ann"], "ann")


def test_challenge_gives_bye_and_margin_earns_claims():
    house_rules = {
        "play": "challenge",
        "challenge": {"bye_score": 1},
        "results": {"margin": "points", "claim_every": 5},
    }
    report = build_report("b2", {"side": "cyd", "points": 14}, {"side": "bob", "points": 3})
    turn = {"orders": {"cyd": {"challenge": "bob"}}, "dice": {"order": ["ann", "bob", "cyd"]}, "battles": [report]}
    state = get_final_position(house_rules, turn | {"decisions": {"claim/cyd": ["mid", "b2"]}})
    assert (state.list_owned_places("cyd"), state.prestige["ann"]) == (["mid", "b2", "c1"], 1)
    assert "You can start with Mid" in get_error_message(house_rules, turn | {"decisions": {"claim/cyd": ["b2"]}})


def test_team_land_scores_for_all_members():
    house_rules = {"play": "challenge", "order": "any", "victory": {"land": "each-turn"}}
    turn = {"battles": [build_report("b2", "ann", "bob")], "decisions": {"games": "none", "claim/ann": "mid"}}
    replay = play_turns(house_rules, turn, **TEAMS, team_land=True, turns=1)
    assert (replay.position.holders["mid"], replay.position.compute_score("cyd"), replay.winners) == (
        "red",
        4,
        ["ann", "cyd"],
    )


def test_event_targets_last_player_for_one_turn():
    table = {"1-3": {"name": "Aid", "gains": "d6", "note": "Move first."}}
    house_rules = ATTACKS | GOLD | {"events": {"who": "last", "table": table}}
    first_turn = {"dice": {"event/cyd": 2, "events/gold/cyd": 4}}
    state = get_final_position(house_rules, first_turn)
    assert (state.counters["gold"]["cyd"], list_perks(state, "cyd")) == (9, ["Aid: Move first."])
    assert list_perks(get_final_position(house_rules, first_turn, {"dice": {"event/cyd": 6}}), "cyd") == []


def test_free_play_asks_umpire_for_outcomes():
    house_rules = GOLD | {"armies": "yes"}
    first_answer = {"armies": {"ann": "b2"}, "attacks": {"ann": "b2"}, "rolls": [{"why": "The bridge", "dice": 2}]}
    turn = {"decisions": {"happened": first_answer}, "dice": {"roll": 9}, "battles": [build_report("b2", "ann", "bob")]}
    assert [*get_pending_questions(house_rules, turn)] == ["happened/2"]
    turn["decisions"]["happened/2"] = {"owners": {"b2": "ann"}, "lose": {"bob": {"gold": 5}}, "winners": ["cyd"]}
    replay = play_turns(house_rules, turn)
    assert (replay.position.holders["b2"], replay.position.counters["gold"]["bob"], replay.winners) == (
        "ann",
        0,
        ["cyd"],
    )
    turn["decisions"]["happened/2"]["lose"]["bob"]["gold"] = 6
    assert "Bob has 5 gold, and cannot lose 6" in get_error_message(house_rules, turn)


@pytest.mark.slow
def test_ruling_menu_options_are_legal_and_effective():
    house_rules = BANNER_RULES | GOLD | {"armies": {"strength": 6}, "war": "yes", "raze": "yes", "fortify": "yes"}
    replay = play_turns(house_rules, {})
    for option in replay.rules.ruling_menu(replay.position).options:
        ruling = {"why": "So be it"} | build_answer([Selection(option, 1, "Words")])
        (turn,) = play_turns(house_rules, {"rulings": [ruling]}).complete_turns
        assert len(turn.events) > 1 or turn.after != replay.complete_turns[0].after, option.label


def test_ruling_on_unknown_army_is_rejected():
    assert get_error_rule_and_path(BANNER_RULES, {"rulings": [{"why": "x", "armies": {"nobody-9": "mid"}}]}) == (
        "ruling",
        ("rulings", 0, "armies", "nobody-9"),
    )


def test_compensating_ruling_reproduces_edit():
    house_rules = BANNER_RULES | GOLD | {"armies": {"strength": 6}}
    edit = {"why": "x", "owners": {"mid": "ann"}, "losses": {"bob": 2}, "gain": {"cyd": {"gold": 3}}}
    original_replay, expected_replay = play_turns(house_rules, {}), play_turns(house_rules, {"rulings": [edit]})
    ruling = {"why": "x"} | original_replay.rules.make_up(
        original_replay.position, expected_replay.position, original_replay.position
    )
    assert play_turns(house_rules, {"rulings": [ruling]}).build_status() == expected_replay.build_status()


@pytest.mark.parametrize("source", ["from_turn", "results"])
def test_house_rule_change_applies_from_its_turn(source):
    house_rules = ATTACKS | {
        "victory": {"land": "each-turn"},
        "kinds": {"any": {"score": 2, "note": "Mud."}, "town": {}},
    }
    change = {"kinds": {"any": {"score": 10}}, "counters": {"gold": 7}}
    overrides, second_turn = (
        ({"from_turn": {2: change}}, {}) if source == "from_turn" else ({}, {"house_rules": change})
    )
    state = get_final_position(house_rules, {}, second_turn, **overrides)
    assert (state.prestige["ann"], state.list_place_notes("a1"), state.counters["gold"]["ann"]) == (4 + 20, ["Mud."], 7)


def test_latecomer_receives_places_and_army():
    latecomers = {"dee": {"capital": "isle", "places": ["a2"], "joins": 2}}
    assert "dee" not in play_turns(BANNER_RULES, players=latecomers).position.players
    state = get_final_position(BANNER_RULES, {}, players=latecomers)
    assert (state.list_owned_places("dee"), state.armies["dee-1"].at) == (["a2", "isle"], "isle")


@pytest.mark.parametrize(
    ("overrides", "winners"),
    [
        ({"players": {"ann": {"goal": ["a2", "mid"]}, "bob": {"goal": "a1"}}}, ["ann"]),
        (TEAMS | {"teams": {"red": {"goal": ["c1", "mid"]}, "blue": {}}}, ["ann", "cyd"]),
        ({"players": {"bob": {"goal": "mid"}}}, []),
    ],
)
def test_goal_wins_campaign(overrides, winners):
    assert list(play_turns(ATTACKS, {"orders": {"ann": {"attacks": "mid"}}}, **overrides).winners) == winners


def test_battle_sheet_includes_player_perks_and_items():
    house_rules = ATTACKS | {"armies": "yes", "battle_size": 1000, "shop": {"relic": {"points": 25, "most": 0}}}
    ann = {"points": 100, "perk": "Never routs.", "armies": {"guard": {"note": "Deploys last."}}}
    gift = {"rulings": [{"why": "Best painted", "items": {"bob": {"relic": 2}}}]}
    pending_questions = get_pending_questions(house_rules, gift, ATTACK_ON_B2, players={"ann": ann})
    assert get_army_points(pending_questions) == {"ann": 1100, "bob": 1050}
    assert pending_questions["battle/b2/ann/bob"].sheet.forces[0].notes["perks"] == [
        "Guard: Deploys last.",
        "Ann: Never routs.",
    ]


def test_ruling_changes_team_unless_last_member():
    state = get_final_position(ATTACKS, {"rulings": [{"why": "Treachery", "teams": {"cyd": "blue"}}]}, **TEAMS)
    assert (state.list_members("blue"), state.is_hostile("ann", "cyd"), state.compute_score("bob")) == (
        ["bob", "cyd"],
        True,
        3,
    )
    assert get_error_rule_and_path(ATTACKS, {"rulings": [{"why": "x", "teams": {"bob": "red"}}]}, **TEAMS) == (
        "ruling",
        ("rulings", 0, "teams", "bob"),
    )


def test_gifts_follow_house_rules():
    house_rules = ATTACKS | {"counters": {"gold": 5, "glory": 5}, "gifts": {"counters": "gold", "places": True}}
    gifts = {"give": {"to": "bob", "amount": 3}, "cede": {"to": "cyd", "place": "a2"}}
    state = get_final_position(house_rules, {"orders": {"ann": gifts}})
    assert (state.counters["gold"], state.holders["a2"]) == ({"ann": 2, "bob": 8, "cyd": 5}, "cyd")
    assert (
        get_error_message(house_rules, {"orders": {"ann": {"give": {"to": "bob", "amount": 6}}}})
        == "You have only 5 gold to spend."
    )
    assert (
        get_error_message(house_rules, {"orders": {"ann": {"give": {"to": "bob", "of": "glory"}}}})
        == "You can give only gold."
    )
    assert "You can give A2" in get_error_message(
        house_rules, {"orders": {"ann": {"cede": {"to": "bob", "place": "a1"}}}}
    )


@pytest.mark.parametrize(("grade", "holder"), [("minor", "bob"), ("major", "ann")])
def test_capture_roll_depends_on_victory_grade(grade, holder):
    house_rules = ATTACKS | {"results": {"grades": {"minor": {"needs": "5+"}, "major": {"needs": "2+"}}}}
    turn = ATTACK_ON_B2 | {"battles": [build_report("b2", "ann", "bob", result=grade)], "dice": {"take/b2/ann": 3}}
    assert get_final_position(house_rules, turn).holders["b2"] == holder


def test_teams_with_land_share_colour():
    players = play_turns(ATTACKS, **TEAMS, team_land=True).campaign.players
    assert players["ann"].colour == players["cyd"].colour != players["bob"].colour
    assert play_turns(ATTACKS, **TEAMS).campaign.players["ann"].colour is None


def test_briefing_without_a_map_keeps_the_capitals_of_team_names():
    players = {"ann": {"team": "red-army"}, "bob": {"team": "blue"}}
    campaign = {"title": "Test", "rules": "club", "teams": ["red-army", "blue"], "players": players}
    replay = play_campaign(campaign | {"house_rules": {"play": "challenge"}})
    assert replay.rules.briefing(replay.position)[0] == "Ann: Red Army · won 0, drawn 0, lost 0."


def test_briefing_without_a_map_keeps_the_capitals_of_overlord_names():
    replay = play_campaign(
        {"title": "Test", "rules": "club", "players": {"ann": {}, "bob": {}}, "house_rules": {"play": "challenge"}}
    )
    position = replace(replay.position, overlords={"bob": "ann"})
    assert replay.rules.briefing(position)[:2] == [
        "Ann: won 0, drawn 0, lost 0.",
        "Bob: vassal of Ann · won 0, drawn 0, lost 0.",
    ]
