import pytest

from tests.rulesets.club.builders import (
    BANNER_RULES,
    STRENGTH_RULES,
    build_moves,
    build_report,
    get_error_message,
    get_error_rule_and_path,
    get_final_position,
    get_pending_questions,
)

OPPOSING_POSITIONS = {"ann": "a2", "bob": "b2"}
COLLIDING_MOVES = build_moves(ann="mid", bob="mid")


def get_army_places(state):
    return {id: army.at for id, army in state.armies.items() if army.player != "cyd"}


def test_move_out_of_range_lists_legal_destinations():
    assert (
        get_error_message(BANNER_RULES, {"orders": build_moves(ann="mid")})
        == "Mid is not a move from A1. From A1 you can go to A2."
    )


def test_road_extends_move_through_friendly_places():
    house_rules = BANNER_RULES | {"move": {"road_steps": 3}}
    assert get_final_position(house_rules, {"orders": build_moves(ann="mid")}).holders["mid"] == "ann"
    assert get_error_rule_and_path(house_rules, {"orders": build_moves(ann="b2")}) == ("movement", ("moves", 0))


def test_battle_winner_captures_and_loser_retreats():
    state = get_final_position(
        BANNER_RULES, {"orders": COLLIDING_MOVES, "battles": [build_report("mid", "ann", "bob")]}, at=OPPOSING_POSITIONS
    )
    assert (get_army_places(state), state.holders["mid"]) == ({"ann-1": "mid", "bob-1": "b2"}, "ann")


def test_draw_returns_both_armies():
    state = get_final_position(
        BANNER_RULES,
        {"orders": COLLIDING_MOVES, "battles": [build_report("mid", "ann", "bob", result="draw")]},
        at=OPPOSING_POSITIONS,
    )
    assert (get_army_places(state), "mid" in state.holders) == ({"ann-1": "a2", "bob-1": "b2"}, False)


@pytest.mark.parametrize(("die", "expected_place"), [(3, "b1"), (4, "b2")])
def test_massacred_army_may_be_destroyed_and_return_home(die, expected_place):
    house_rules = BANNER_RULES | {"results": {"grades": {"victory": {}, "massacre": {"dies_on": "1-3"}}}}
    turn = {
        "orders": COLLIDING_MOVES,
        "battles": [build_report("mid", "ann", "bob", result="massacre")],
        "dice": {"fate/bob-1": die},
    }
    assert get_final_position(house_rules, turn, at=OPPOSING_POSITIONS).armies["bob-1"].at == expected_place


@pytest.mark.parametrize(
    ("swaps", "expected_places"),
    [("pass", {"ann-1": "b2", "bob-1": "mid"}), ("bounce", {"ann-1": "mid", "bob-1": "b2"})],
)
def test_swapping_armies_pass_bounce_or_fight(swaps, expected_places):
    turn, at = {"orders": build_moves(ann="b2", bob="mid")}, {"ann": "mid", "bob": "b2"}
    assert (
        get_army_places(get_final_position(BANNER_RULES | {"move": {"swaps": swaps}}, turn, at=at)) == expected_places
    )
    assert [*get_pending_questions(BANNER_RULES, turn | {"dice": {"swap/b2/mid": ["b2", "mid"]}}, at=at)] == [
        "battle/b2/ann/bob"
    ]


def test_support_wins_without_battle_unless_cut():
    house_rules, at = (
        BANNER_RULES | {"support": "yes", "move": {"yield_at": 2}},
        {"ann": "a2 isle", "bob": "mid", "cyd": "c1"},
    )
    ann = {"moves": [{"from": "a2", "to": "mid"}], "supports": [{"from": "isle", "to": "mid"}]}
    assert get_army_places(get_final_position(house_rules, {"orders": {"ann": ann}}, at=at)) == {
        "ann-1": "mid",
        "ann-2": "isle",
        "bob-1": "b2",
    }
    cutting_orders = {"ann": ann, "bob": {"moves": [{"army": "2", "to": "isle"}]}}
    assert "battle/mid/ann/bob" in get_pending_questions(
        house_rules, {"orders": cutting_orders}, at=at | {"bob": "mid mid"}
    )


def test_storm_removes_mounted_troops_first():
    house_rules = BANNER_RULES | {"move": {"storm_on": "1", "storm_loses": "d6"}}
    troops = {"troops": {"Knights": {"mounted": True, "cost": 2}, "Spears": 1}}
    turn = {"orders": build_moves(ann="isle"), "dice": {"sea/mid/isle/ann-1": 1, "storm/ann-1": 3}}
    state = get_final_position(
        house_rules, turn, at={"ann": "mid"}, players={"ann": {"troops": "1 knight, 4 spears"}}, **troops
    )
    assert (state.armies["ann-1"].troops, state.holders["isle"]) == ({"spears": 3}, "ann")


def test_army_count_grows_with_places():
    house_rules = BANNER_RULES | {"armies": {"for_places": [1, 3]}}
    assert get_final_position(
        house_rules, {"orders": build_moves(ann="a2")}, {"orders": build_moves(ann="mid")}
    ).armies_of("ann") == [
        "ann-1",
        "ann-2",
    ]


def test_capture_can_require_stay_or_roll():
    stay_rules, turn = BANNER_RULES | {"capture": {"by": "staying"}}, {"orders": build_moves(ann="mid")}
    assert "mid" not in get_final_position(stay_rules, turn, at=OPPOSING_POSITIONS).holders
    assert get_final_position(stay_rules, turn, {}, at=OPPOSING_POSITIONS).holders["mid"] == "ann"
    roll_rules = BANNER_RULES | {"kinds": {"town": {"needs": "4+"}}}
    assert (
        "mid" not in get_final_position(roll_rules, turn | {"dice": {"take/mid/ann": 3}}, at=OPPOSING_POSITIONS).holders
    )


def test_losses_persist_score_and_are_mustered_back():
    feats = {"took_camp": {"score": 2, "routs": 2}}
    house_rules = STRENGTH_RULES | {"results": {"losses": True, "margin": "losses", "score_every": 1, "feats": feats}}
    report = build_report("mid", {"side": "ann", "lost": 1, "took_camp": True}, {"side": "bob", "lost": 4})
    turn = {"orders": COLLIDING_MOVES, "battles": [report]}
    state = get_final_position(house_rules, turn, at=OPPOSING_POSITIONS)
    assert (state.strength("ann-1"), state.strength("bob-1"), state.prestige["ann"]) == (11, 6, 5)
    state = get_final_position(
        house_rules | {"muster": {"per_place": 1}, "kinds": {"capital": {"recruits": 2}, "town": {}}},
        turn,
        at=OPPOSING_POSITIONS,
    )
    assert (state.strength("ann-1"), state.strength("bob-1")) == (12, 9)
    report["loser"]["lost"] = 13
    assert "from 0 to 12, not 13" in get_error_message(house_rules, turn, at=OPPOSING_POSITIONS)


def test_siege_roll_improves_and_captures_garrison():
    house_rules, at = STRENGTH_RULES | {"sieges": {"loses": 1}}, {"ann": "mid", "bob": "b2"}
    first_turn = {"orders": build_moves(ann="b2") | {"bob": {"if_invaded": "siege"}}, "dice": {"siege/b2/ann": 5}}
    state = get_final_position(
        house_rules | {"armies": {"strength": 12, "returns": "never"}}, first_turn, {"dice": {"siege/b2/ann": 5}}, at=at
    )
    assert (state.holders["b2"], state.strength("ann-1"), state.armies_of("bob")) == ("ann", 11, [])


def test_winter_lifts_siege_and_returns_besieger():
    turn = {"orders": build_moves(ann="b2"), "dice": {"siege/b2/ann": 1}}
    state = get_final_position(
        STRENGTH_RULES | {"sieges": "yes", "winter": "yes"}, turn, at={"ann": "mid"}, seasons=["summer"]
    )
    assert (state.sieges, state.armies["ann-1"].at) == ({}, "a2")


def test_supply_attrition_is_prevented_by_ally():
    house_rules = STRENGTH_RULES | {"supply": {"within": 1}, "allies": "yes", "capture": {"by": "umpire"}}
    treaty = {"orders": {"ann": {"ally_with": "bob"}, "bob": {"ally_with": "ann"}}}
    at, bob = {"ann": "isle"}, {"bob": {"places": ["b2", "mid"]}}
    assert get_final_position(house_rules, {}, {}, at=at, players=bob).strength("ann-1") == 10
    assert get_final_position(house_rules, treaty, {}, at=at, players=bob).strength("ann-1") == 11


def test_invasion_requires_war_and_peace_requires_both_sides():
    house_rules, at = BANNER_RULES | {"war": "yes"}, {"ann": "mid"}
    assert "add `declare_war: [bob]`" in get_error_message(house_rules, {"orders": build_moves(ann="b2")}, at=at)
    war = {"orders": {"ann": {"declare_war": "bob", "moves": [{"to": "b2"}]}}}
    offer, answer = {"orders": {"ann": {"offer_peace": "bob"}}}, {"orders": {"bob": {"offer_peace": "ann"}}}
    assert get_final_position(house_rules, war, offer, at=at).is_hostile("ann", "bob")
    assert not get_final_position(house_rules, war, offer, answer, at=at).is_hostile("ann", "bob")
    assert get_final_position(house_rules, war, offer, {}, answer, at=at).is_hostile("ann", "bob")


def test_contingent_scores_kills_and_forbids_invasion():
    house_rules = STRENGTH_RULES | {
        "contingents": "yes",
        "results": {"losses": True, "margin": "losses", "score_every": 1},
    }
    promise = {"contingents": {"to": "ann", "strength": 3}}
    report = build_report(
        "mid", {"side": "ann", "lost": 1, "ally_lost": 1, "ally_kills": 3}, {"side": "bob", "lost": 6}
    )
    state = get_final_position(
        house_rules, {"orders": COLLIDING_MOVES | {"cyd": promise}, "battles": [report]}, at=OPPOSING_POSITIONS
    )
    assert (state.prestige["ann"], state.prestige["cyd"], state.strength("cyd-1")) == (2, 2, 11)
    assert get_error_rule_and_path(house_rules, {"orders": {"cyd": promise | {"moves": [{"to": "mid"}]}}}) == (
        "contingents",
        ("contingents",),
    )


def test_vassal_retains_land_pays_score_and_needs_permission():
    house_rules = BANNER_RULES | {"downfall": {"then": "vassal", "overlord_scores": 2, "needs_leave": True}}
    at, conquest = {"ann": "b2", "bob": "a2"}, {"orders": build_moves(ann="b1")}
    raid = {"orders": build_moves(bob="mid")}
    state = get_final_position(house_rules, conquest, raid, at=at)
    assert (state.overlords, state.holders["b1"], "mid" in state.holders) == ({"bob": "ann"}, "bob", False)
    assert state.compute_score("ann") == len(state.list_owned_places("ann")) + 2 * len(state.list_owned_places("bob"))
    raid["orders"]["ann"] = {"give_leave": "bob"}
    assert get_final_position(house_rules, conquest, raid, at=at).holders["mid"] == "bob"


def test_sequential_order_asks_player_without_orders():
    house_rules = BANNER_RULES | {"order": "as-listed"}
    assert [*get_pending_questions(house_rules, {"orders": build_moves(ann="mid")}, at=OPPOSING_POSITIONS)] == [
        "move/bob"
    ]
    decisions = {"move/bob": {"moves": [{"to": "b1"}]}, "move/cyd": "hold"}
    assert (
        get_final_position(
            house_rules, {"orders": build_moves(ann="mid"), "decisions": decisions}, at=OPPOSING_POSITIONS
        )
        .armies["bob-1"]
        .at
        == "b1"
    )


def test_army_speed_can_be_overridden():
    players = {"ann": {"armies": {"horse": {"steps": 2}, "foot": {}}}}
    horse, foot = ({"orders": {"ann": {"moves": [{"army": army, "to": "mid"}]}}} for army in ("horse", "foot"))
    assert get_final_position(BANNER_RULES, horse, players=players).holders["mid"] == "ann"
    assert get_error_rule_and_path(BANNER_RULES, foot, players=players) == ("movement", ("moves", 0))


def test_ruling_sets_siege_duration():
    first_turn = {
        "orders": build_moves(ann="b2"),
        "dice": {"siege/b2/ann": 1},
        "rulings": [{"why": "x", "sieges": {"b2": 3}}],
    }
    state = get_final_position(
        STRENGTH_RULES | {"sieges": "yes"}, first_turn, {"dice": {"siege/b2/ann": 2}}, at={"ann": "mid"}
    )
    assert state.holders["b2"] == "ann"
