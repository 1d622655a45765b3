"""Detachments, scouts and the bot in a double-blind campaign."""

import random
from collections import Counter

import pytest

from engine.kernel.bot_runner import run_bots
from engine.kernel.documents import Document
from engine.kernel.events import Entry
from engine.kernel.files import ResultsForm
from engine.kernel.turn import Turn
from engine.rulesets.club.blocks.muster import muster_recruits
from engine.rulesets.club.hidden.forces import get_headquarters
from tests.hidden.campaigns import build_raider, build_river_road
from tests.hidden.forces import build_line, build_march, get_places, list_sightings, play_turns, replay_turns
from tests.rulesets.club.builders import build_report

DETACH_HORSE = {"ann": {"detach": {"troops": "horse", "to": "p5"}}}


def test_detachment_and_army_march_at_their_own_rates_in_the_turn_of_the_order():
    replay = play_turns(build_line(), {"ann": DETACH_HORSE["ann"] | build_march("p5")})
    assert get_places(replay, "ann-1", "ann-horse") == ["p2", "p3"]
    assert [army.troops for army in replay.position.armies.values()] == [{"foot": 6}, {"foot": 6}, {"horse": 2}]
    assert get_headquarters(replay.position, "ann") == "ann-1"


@pytest.mark.parametrize(
    ("troops", "expected_troops"),
    [("1 Horse", {"horse": 1}), ("horse, 2 foot", {"horse": 2, "foot": 2}), (3, {"horse": 2, "foot": 1})],
)
def test_detach_takes_counts_whole_types_or_a_strength(troops, expected_troops):
    armies = play_turns(build_line(), {"ann": {"detach": {"troops": troops}}}).position.armies
    assert [*armies.values()][-1].troops == expected_troops


@pytest.mark.parametrize(
    "order_sheet",
    [
        {"detach": "guns"},
        {"detach": "3 horse"},
        {"detach": "horse, foot"},
        {"detach": ["2 horse", "1 horse"]},
        {"detach": ["horse", "foot"]},
        {"detach": ["1 foot", "1 foot"], "scout": {"to": "p3"}},
        {"detach": {"to": "p3"}},
        {"detach": {"units": "nobody"}},
        {"scout": {"via": "p1"}},
        {"rejoin": "ann-1"},
    ],
)
def test_impossible_detachment_is_rejected(order_sheet):
    assert [problem.rule for problem in replay_turns(build_line(), {"ann": order_sheet}).problems] == ["regroup"]


def test_detachment_follows_its_army_and_rejoins_it():
    campaign = build_line(troops={"ann": "2 horse, 6 foot"})
    replay = play_turns(campaign, DETACH_HORSE, {"ann": {"rejoin": "horse"} | build_march("p2", army="ann-1")})
    assert replay.position.armies_of("ann") == ["ann-1"]
    assert [*replay.position.armies["ann-1"].troops.items()] == [("horse", 2), ("foot", 6)]


def test_detachment_id_is_reused_and_depends_on_no_other_player():
    campaign = build_line(troops={"bob": "6 foot, 2 horse"})
    turns = DETACH_HORSE | {"bob": {"detach": "horse"}}, {"ann": {"rejoin": "all"}}, DETACH_HORSE
    assert [*play_turns(campaign, *turns).position.detachments] == ["ann-horse", "bob-horse"]


def test_named_unit_leaves_with_an_element_of_its_type_and_rejoins():
    campaign = build_line(house_rules={"rosters": "yes"})
    campaign["players"]["ann"]["roster"] = [{"name": "Hussars", "type": "Horse"}]
    replay = play_turns(campaign, {"ann": {"detach": {"units": "hussars", "to": "p1"}}}, {"ann": {"rejoin": "hussars"}})
    detached_position = replay.complete_turns[0].after
    assert detached_position.armies["ann-hussars"].troops == {"horse": 1}
    assert [unit.army for position in (detached_position, replay.position) for unit in position.units.values()] == [
        "ann-hussars",
        "ann-1",
    ]


def test_scouts_are_faster_stop_short_of_the_enemy_and_take_no_place():
    replay = play_turns(build_line(bob="p5"), {"ann": {"scout": {"to": "p6"}}}, {})
    assert get_places(replay, "ann-scouts") == ["p4"]
    assert replay.position.armies["ann-scouts"].troops == {"horse": 1}
    assert list_sightings(replay, "ann") == [("p5", "bob")]
    assert "p4" not in replay.position.holders


def test_caught_scouts_are_lost_without_a_battle():
    second_turn = {"bob": build_march("p3"), "results": {"dice": {"evade/p4/ann-scouts": 1}}}
    replay = play_turns(build_line(bob="p5"), {"ann": {"scout": {"to": "p4"}}}, second_turn)
    assert get_places(replay, "ann-scouts", "bob-1") == [None, "p3"]


def test_lost_detachment_is_not_raised_again_and_its_army_can_recruit_it():
    campaign = build_line(bob="p2", house_rules={"muster": {"base": 1}})
    results = {"battles": [build_report("p2", "bob", "ann")]}
    campaign["house_rules"]["results"] = {"grades": {"victory": {"loser": "destroyed"}}}
    position = play_turns(campaign, DETACH_HORSE | {"results": results}, {}).position
    assert position.armies_of("ann") == ["ann-1"]
    assert position.armies["ann-1"].troops["horse"]


def test_muster_does_not_raise_detachment_destroyed_after_the_marches():
    replay = play_turns(build_line(house_rules={"muster": {"base": 4, "when": "each-turn"}}), DETACH_HORSE)
    state = replay.position
    state.armies["ann-horse"].at, state.armies["ann-horse"].troops, state.bought_armies["ann"] = None, {}, 1
    location = Document("").get_location()
    muster_recruits(
        Turn(number=2, before=state, position=state, orders={}, results=ResultsForm(), results_location=location)
    )
    assert state.armies_of("ann") == ["ann-1"]


def test_banner_scouts_keep_the_strength_ledger_balanced():
    turns = {"ann": {"scout": {"to": "c6"}}}, {"ann": {"rejoin": "scouts"}}
    replay = play_turns(build_raider(detachments=1), *turns)
    entries = [event for turn in replay.complete_turns for event in turn.events if isinstance(event, Entry)]
    assert [entry.amount for entry in entries if entry.ledger == "strength"] == [1, -1]


@pytest.mark.slow
@pytest.mark.parametrize("build_campaign", [build_river_road, build_raider])
def test_bots_march_and_fight(build_campaign):
    *_, (_, replay) = run_bots(replay_turns(build_campaign()), random.Random(1).randrange)
    event_counts = Counter(event.kind for turn in replay.complete_turns for event in turn.events)
    assert event_counts["marched"] >= 10
    assert event_counts["battle-fought"]


def test_caretaker_leaves_the_routes_standing():
    replay = play_turns(build_river_road(), {"bob": build_march("fir", on_contact="halt")})
    assert replay.rules.bot.orders(replay.position, "bob", random.Random(1).randrange, True) == {}
