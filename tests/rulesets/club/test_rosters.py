"""Rosters and kinds of army, mostly through the recipes of docs/rules/club-rosters.md."""

import random
import re

import pytest
from ruamel.yaml import YAML

from engine.kernel.bot_runner import run_bots
from engine.kernel.problems import Refused
from tests.rulesets.club import limits
from tests.rulesets.club.builders import (
    PLACES,
    build_campaign,
    build_moves,
    build_report,
    get_error_message,
    get_error_rule_and_path,
    get_final_position,
    get_pending_questions,
)
from tests.support import PROJECT_DIRECTORY, play_campaign

MANUAL = (PROJECT_DIRECTORY / "docs/rules/club-rosters.md").read_text(encoding="utf-8")
RECIPES = {
    section.partition("\n")[0]: YAML(typ="base").load(match[1])["house_rules"]
    for section in MANUAL.split("\n## ")
    if (match := re.search(r"(?s)```yaml\n(house_rules:.*?)```", section))
}
WARLORD, EXPERIENCE, GARRISON, GUNS, LARGEST, MASSACRE = RECIPES.values()
PLAYERS = {
    "ann": {
        "places": ["a2", "mid"],
        "roster": [{"name": "Old Grim", "type": "Warlord", "points": 60, "character": "yes"}, "Reapers"],
    },
    "bob": {"roster": "Name,Type,Points\nReapers,Spears,40"},
}
ANN_ATTACKS = {"orders": {"ann": {"attacks": ["b2"]}}}
PAID_RULES = {"play": "attack", "counters": {"gold": {"start": 50}}, "rosters": {"paid_in": "gold", "most_units": 3}}


def build_battle_turn(**ann_entry):
    return ANN_ATTACKS | {"battles": [build_report("b2", "bob", {"side": "ann", **ann_entry})]}


def build_orders(**order_sheet):
    return {"orders": {"ann": order_sheet}}


@pytest.mark.slow
@pytest.mark.parametrize("title", RECIPES)
def test_bots_finish_each_recipe(title):
    campaign = build_campaign(RECIPES[title], turns=5, players=PLAYERS if "rosters" in RECIPES[title] else {})
    *_, (_, replay) = run_bots(play_campaign(campaign), random.Random(2).randrange)
    limits.check(replay.position)
    assert (replay.state, replay.problems) == ("over", [])


@pytest.mark.parametrize(("roll", "expected"), [(6, ("dead", [], {"ann"})), (5, ("active", ["scarred"], set()))])
def test_warlord_dies_on_a_six(roll, expected):
    turn = build_battle_turn(fates={"Old Grim": "fell"}) | {"dice": {"trigger/a-hero-falls/ann/b2/old-grim/if": roll}}
    state = get_final_position(WARLORD, turn, players=PLAYERS)
    assert (state.units["old-grim"].status, [*state.units["old-grim"].wounds], state.out) == expected


def test_experience_and_losses_carry_over():
    turn = build_battle_turn(fate_of_old_grim="distinguished", fate_of_reapers="mauled")
    state = get_final_position(EXPERIENCE, turn, players=PLAYERS)
    assert {key: unit.experience for key, unit in state.units.items()} == {"old-grim": 3, "reapers": 1, "reapers-2": 1}
    (battle,) = get_pending_questions(EXPERIENCE, turn, ANN_ATTACKS, players=PLAYERS).values()
    assert battle.sheet.get_force("ann").notes["units"] == {"old-grim": "Warlord, 60 points, Veteran"}
    assert not get_final_position(EXPERIENCE, turn, {}, players=PLAYERS).units["reapers"].wounds


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"fates": {"reapers-2": "mauled"}}, "no unit called"),
        ({"fates": {"reapers": "eaten"}}, "no fate called"),
        ({"kills_by_unit": {"reapers": 1}}, "takes no kills"),
    ],
)
def test_impossible_unit_report_is_refused(entry, expected):
    assert expected in get_error_message(EXPERIENCE, build_battle_turn(**entry), players=PLAYERS)


def test_roster_order_pays_for_new_units_and_ignores_experience():
    turn = build_orders(roster="Name\tPoints\tXP\nOld Grim\t70\t9\nNed\t30\t9")
    state = get_final_position(PAID_RULES, turn, players=PLAYERS)
    assert [(state.units[key].points, state.units[key].experience) for key in ("old-grim", "ned")] == [(70, 0), (30, 0)]
    assert state.get_balance("ann", "gold") == 10


@pytest.mark.parametrize(
    ("order_sheet", "expected"),
    [
        ({"roster": "Ned, 51"}, "gold"),
        ({"roster": "Ned\nTed"}, "at most 3 units"),
        ({"roster": "Ned\nned"}, "twice"),
        ({"roster": "Reapers", "dismiss": "reapers"}, "twice"),
        ({"dismiss": "reapers-2"}, "no unit called"),
    ],
)
def test_illegal_roster_order_is_refused(order_sheet, expected):
    assert expected in get_error_message(PAID_RULES, build_orders(**order_sheet), players=PLAYERS)


def test_ruling_kills_a_unit_and_an_order_replaces_it():
    ruling = {"rulings": [{"why": "Fever", "units": {"reapers": {"status": "dead"}}}]}
    state = get_final_position(PAID_RULES, ruling, build_orders(replace="reapers"), players=PLAYERS)
    assert [(unit.name, unit.status) for unit in state.units.values() if unit.player == "ann"][1:] == [
        ("Reapers", "dead"),
        ("Reapers 2", "active"),
    ]


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [
        ({"then": {"unit": "characters", "experience": 2}}, [2, 0, 0]),
        ({"then": {"unit": "spears", "experience": 2}}, [0, 0, 2]),
        ({"then": {"unit": "all", "experience": "units"}}, [2, 2, 1]),
        ({"each": "unit", "if": "unit's unit points >= 40", "then": {"experience": 1}}, [1, 0, 1]),
        ({"if": "no warlord", "then": {"unit": "random", "experience": 3}}, [0, 0, 3]),
    ],
)
def test_trigger_selects_and_counts_units(trigger, expected):
    rules = {"play": "attack", "rosters": "yes", "triggers": [{"when": "turn-end"} | trigger]}
    assert [unit.experience for unit in get_final_position(rules, {}, players=PLAYERS).units.values()] == expected


def test_garrison_cannot_move_or_retreat():
    players = {"ann": {"armies": {"watch": {"kind": "garrison", "at": "mid"}}}}
    assert "cannot move" in get_error_message(GARRISON, {"orders": build_moves(ann="a2")}, players=players)
    turn = {"orders": build_moves(cyd="mid"), "battles": [build_report("mid", "cyd", "ann")]}
    rules = GARRISON | {"armies": {"returns": "never"}}
    assert get_final_position(rules, turn, players=players).armies["watch"].at is None


def test_only_guns_roll_for_rough_ground():
    players = {"ann": {"armies": {"train": {"kind": "guns"}, "foot": {}}}}
    turn = build_orders(moves=[{"army": army, "to": "a2"} for army in ("train", "foot")])
    turn["dice"] = {"rough/a1/a2/train": 3}
    state = get_final_position(GUNS, turn, players=players, map={"places": PLACES | {"a1": {"rough": ["a2"]}}})
    assert (state.armies["train"].at, state.armies["foot"].at) == ("a1", "a2")


def test_largest_size_limits_merging_reinforcing_and_the_start():
    merge = build_orders(merge={"army": "ann-2", "into": "ann-1"})
    assert get_error_rule_and_path(LARGEST, merge, at={"ann": "a1 a1"}) == ("regroup", ("merge",))
    assert get_final_position(LARGEST, {"rulings": [{"why": "Aid", "reinforce": {"ann-1": 9}}]}).strength("ann-1") == 16
    with pytest.raises(Refused, match="starts with 20"):
        play_campaign(build_campaign(LARGEST | {"armies": {"strength": 20}}))


def test_splitting_and_merging_conserve_strength():
    split, merge = build_orders(split={"strength": 5}), build_orders(merge={"army": "ann-1", "into": "ann-2"})
    for turns, expected in (([split], [7, 5]), ([split, merge, {}], [12]), ([split, merge, split], [5, 7])):
        state = get_final_position(LARGEST, *turns)
        assert [*map(state.strength, state.armies_of("ann"))] == expected


def test_massacred_army_returns_smaller_and_recovers_by_resting():
    battle = {"orders": build_moves(bob="mid"), "battles": [build_report("mid", "bob", "ann", result="massacre")]}
    for later_turn, expected in (({}, 6), (build_orders(rest="ann-1"), 8)):
        state = get_final_position(MASSACRE, battle, later_turn, at={"ann": "mid", "bob": "b2"})
        assert (state.armies["ann-1"].at, state.strength("ann-1")) == ("a1", expected)


def test_army_that_fights_does_not_rest():
    loss = {"rulings": [{"why": "Fever", "losses": {"ann-1": 4}}]}
    orders = build_moves(bob="a2") | {"ann": {"rest": "ann-1"}}
    battle = {"orders": orders, "battles": [build_report("a2", "ann", "bob")]}
    assert get_final_position(MASSACRE, loss, battle, at={"ann": "a2", "bob": "mid"}).strength("ann-1") == 8
