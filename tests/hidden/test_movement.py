"""Routes, rates, stances and meetings in a double-blind campaign."""

import pytest

from engine.kernel.events import BattleCalled
from engine.rulesets.club.hidden.force_events import MarchEnded
from engine.rulesets.club.hidden.forces import get_route
from tests.hidden.campaigns import build_raider, build_river_road
from tests.hidden.forces import (
    build_line,
    build_march,
    get_places,
    list_outcomes,
    list_sightings,
    play_turns,
    replay_turns,
)
from tests.rulesets.club.builders import build_report


def build_sea(raider, **cruisers):
    campaign = build_raider()
    campaign["players"]["ann"]["armies"]["raider"]["at"] = raider
    for army_id, place in cruisers.items():
        campaign["players"]["bob"]["armies"][army_id]["at"] = place
    return campaign


def list_battle_places(replay):
    return [event.sheet.at for event in replay.current.events if isinstance(event, BattleCalled)]


@pytest.mark.parametrize("troops", ["8 foot", "8 foot, 2 horse"])
def test_river_road_red_reaches_cedar_and_each_sees_the_other(troops):
    campaign = build_river_road()
    campaign["players"]["bob"]["armies"]["first-corps"]["troops"] = troops
    replay = play_turns(campaign, {"bob": build_march("fir", on_contact="halt")})
    assert list_outcomes(replay, "bob-first-corps") == [("halted", "cedar")]
    assert ("dale", "eve") in list_sightings(replay, "bob")
    assert ("cedar", "bob") in list_sightings(replay, "eve")
    assert get_route(replay.position, "bob-first-corps") == ("cedar", "dale", "elm", "fir")


def test_river_road_red_stays_halted_while_the_enemy_holds_dale():
    replay = play_turns(build_river_road(commander={}), {"bob": build_march("fir", on_contact="halt")}, {})
    assert list_outcomes(replay, "bob-first-corps") == [("halted", "cedar")]


def test_raider_and_cruiser_that_pass_both_get_a_sighting():
    orders = {
        "ann": build_march("e3", via=["b3", "c3", "d3"]),
        "bob": build_march("b2", army="ajax", via=["d2", "c2"]),
    }
    replay = play_turns(build_sea("a3", ajax="e2"), orders)
    assert get_places(replay, "ann-raider", "bob-ajax") == ["e3", "b2"]
    assert {player for _, player in list_sightings(replay, "ann")} == {"bob"}
    assert {player for _, player in list_sightings(replay, "bob")} == {"ann"}
    assert replay.position.prestige == {"ann": 1, "bob": 0}


def test_raider_and_cruiser_that_swap_hexes_meet():
    orders = {"ann": build_march("d3"), "bob": build_march("c3", army="ajax")}
    assert list_battle_places(replay_turns(build_sea("c3", ajax="d3"), orders)) == ["d3"]


def test_raider_keeps_its_route_while_its_player_is_silent():
    replay = play_turns(build_sea("a6"), {"ann": build_march("h6")}, {})
    assert [turn.after.armies["ann-raider"].at for turn in replay.complete_turns] == ["e6", "h6"]
    assert list_outcomes(replay, "ann-raider") == [("arrived", "h6")]
    assert not replay.position.routes


def test_hunter_menu_is_the_same_wherever_the_raider_is():
    replays = [replay_turns(build_sea(place)) for place in ("a6", "e2")]
    first_menu, second_menu = (replay.rules.menu(replay.position, "bob") for replay in replays)
    assert first_menu == second_menu
    assert (
        len({option.to for option in first_menu.options if option.value == {"army": "bob-ajax", "to": option.to}}) == 47
    )


def test_menu_offers_each_first_step_that_arrives_in_this_turn():
    replay = replay_turns(build_raider(marches=2))
    options = [option for option in replay.rules.menu(replay.position, "ann").options if option.to == "b5"]
    options += [option for option in replay.rules.menu(replay.position, "ann").options if option.to == "c5"]
    via_options = [option for option in options if "via" in option.value]
    assert [option.to for option in via_options] == ["c5"]
    routes = set()
    for option in options[-2:]:
        (turn,) = play_turns(build_raider(marches=2), {"ann": {"moves": [option.value]}}).complete_turns
        routes.update(event.route for event in turn.events if hasattr(event, "route"))
    assert routes == {("a6", "b5", "c5"), ("a6", "b6", "c5")}


def test_evader_goes_round_an_enemy_that_it_sees():
    replay = play_turns(build_sea("b3", ajax="c3"), {"ann": build_march("d3", via=["c3"])})
    assert list_outcomes(replay, "ann-raider") == [("arrived", "d3")]


@pytest.mark.parametrize(("roll", "battle_places"), [(3, []), (2, ["c3"])])
def test_evader_escapes_a_slower_attacker_on_three_or_more(roll, battle_places):
    orders = {"bob": build_march("c3", army="ajax"), "results": {"dice": {"evade/c3/ann-raider": roll}}}
    turn = replay_turns(build_sea("c3", ajax="d3"), orders).turns[0]
    assert [event.sheet.at for event in turn.events if isinstance(event, BattleCalled)] == battle_places
    assert (turn.after.armies["ann-raider"].at == "c3") == bool(battle_places)


def test_evader_is_caught_if_it_has_nowhere_to_go():
    campaign = build_line(ann="p0", bob="p1", on_contact="evade")
    orders = {"bob": build_march("p0", on_contact="attack")}
    assert list_battle_places(replay_turns(campaign, orders)) == ["p0"]


def test_stance_does_not_react_to_an_unseen_enemy():
    campaign = build_line(ann="p0", bob="p2", sight=0, on_contact="halt", marches=3)
    assert list_battle_places(replay_turns(campaign, {"ann": build_march("p5")})) == ["p2"]


def test_halt_ends_the_march_at_first_contact_and_resumes_when_the_way_is_clear():
    campaign = build_line(ann="p0", bob="p3", marches=4)
    first_turn = {"ann": build_march("p5", on_contact="halt")}
    replay = play_turns(campaign, first_turn, {"bob": build_march("p7")}, {})
    assert [turn.after.armies["ann-1"].at for turn in replay.complete_turns] == ["p2", "p2", "p5"]


def test_forces_meet_in_mid_move_in_proportion_to_their_speed():
    campaign = build_line(ann="p0", bob="p5", marches={"foot": 2, "horse": 5}, troops={"ann": "4 horse"})
    orders = {"ann": build_march("p7"), "bob": build_march("p0")}
    assert list_battle_places(replay_turns(campaign, orders)) == ["p4"]


def test_forces_of_equal_speed_that_swap_places_meet_by_lot():
    orders = {"ann": build_march("p3"), "bob": build_march("p2"), "results": {"dice": {"swap/p2/p3": ["p2", "p3"]}}}
    assert list_battle_places(replay_turns(build_line(ann="p2", bob="p3"), orders)) == ["p2"]


@pytest.mark.parametrize(
    ("hidden", "house_rules", "expected_place"),
    [
        ({"marches": {"foot": 2, "horse": 4}}, {}, "p2"),
        ({"marches": {"horse": 4}}, {"move": {"steps": 3}}, "p3"),
        ({"marches": {}}, {"army_kinds": {"any": {"steps": 4}}}, "p4"),
        ({"marches": 2}, {"move": {"road_steps": 2}}, "p3"),
        ({"marches": 3, "terrain": {"hills": {"horse": 2}}}, {}, "p2"),
        ({"marches": 3}, {"move": {"through": "own"}}, "p1"),
    ],
)
def test_rate_follows_the_slowest_troops_the_terrain_and_the_roads(hidden, house_rules, expected_place):
    replay = play_turns(build_line(house_rules=house_rules, **hidden), {"ann": build_march("p6")})
    assert get_places(replay, "ann-1") == [expected_place]


@pytest.mark.parametrize("later_orders", [{}, {"ann": build_march("p3")}])
def test_costly_place_is_entered_in_the_end(later_orders):
    campaign = build_line(ann="p1", marches=1, terrain={"hills": 3})
    replay = play_turns(campaign, {"ann": build_march("p3")}, later_orders, later_orders)
    assert [turn.after.armies["ann-1"].at for turn in replay.complete_turns] == ["p1", "p1", "p2"]


@pytest.mark.parametrize("order_sheet", [{"stop": "all"}, {"stop": [{"from": "p2"}]}, build_march("p2")])
def test_stop_ends_a_route(order_sheet):
    replay = play_turns(build_line(), {"ann": build_march("p5")}, {"ann": order_sheet})
    assert list_outcomes(replay, "ann-1") == [("stopped", "p2")]


def test_route_can_return_to_its_start():
    replay = play_turns(build_line(), {"ann": build_march("p0", via=["p2"])}, {})
    assert [turn.after.armies["ann-1"].at for turn in replay.complete_turns] == ["p2", "p0"]


@pytest.mark.parametrize(
    "order", ["evade", {"army": "ann-1", "stance": "evade"}, {"ann-1": "evade"}, [{"from": "p0", "stance": "Evade"}]]
)
def test_stance_order_stands(order):
    assert play_turns(build_line(), {"ann": {"on_contact": order}}, {}).position.stances == {"ann-1": "evade"}


def test_beaten_force_retreats_without_a_decision_and_loses_its_route():
    campaign = build_line(ann="p2", bob="p3", house_rules={"retreat": {"ask": "yes", "back": "no", "into": "anywhere"}})
    orders = {"ann": build_march("p6"), "results": {"battles": [build_report("p3", "bob", "ann")]}}
    replay = play_turns(campaign, orders)
    assert list_outcomes(replay, "ann-1") == [("engaged", "p3"), ("abandoned", "p2")]


def test_invaded_town_stands_a_siege_without_a_decision():
    campaign = build_line(ann="p6", house_rules={"sieges": "yes"})
    waiting = replay_turns(campaign, {"ann": build_march("p7")}).waiting
    assert [question.kind for question in waiting.values()] == ["die"]


def test_battles_with_neutrals_are_called_with_the_field_battles():
    campaign = build_line(ann="p1", bob="p2", house_rules={"neutrals": "yes"})
    campaign["players"]["cyd"] = {"capital": "p4"}
    orders = {"ann": build_march("p2"), "cyd": build_march("p5")}
    assert list_battle_places(replay_turns(campaign, orders)) == ["p2", "p5"]


def test_order_into_land_not_known_to_be_at_peace_is_accepted_and_blocked_at_the_border():
    campaign = build_line(house_rules={"war": "yes"})
    replay = play_turns(campaign, {"bob": build_march("p5")}, {"ann": build_march("p5")}, {}, {})
    assert list_outcomes(replay, "ann-1") == [("blocked", "p4")]


def test_army_over_the_stacking_limit_returns_and_keeps_its_route():
    campaign = build_line(house_rules={"armies": {"per_place": 1}})
    campaign["players"]["ann"]["armies"]["guard"] = {"at": "p2"}
    replay = play_turns(campaign, {"ann": build_march("p4", army="ann-1")})
    assert list_outcomes(replay, "ann-1") == [("blocked", "p0")]
    assert get_route(replay.position, "ann-1")[-1] == "p4"


def test_truce_delays_a_route():
    campaign = build_line(house_rules={"truce": ["winter"]}) | {"seasons": ["summer", "winter"]}
    replay = play_turns(campaign, {"ann": build_march("p4")}, {}, {})
    events = [event for turn in replay.complete_turns for event in turn.events if isinstance(event, MarchEnded)]
    assert [event.outcome for event in events] == ["marching", "waiting", "arrived"]


@pytest.mark.parametrize("order_sheet", [build_march("p1", on_contact="halt"), {"stop": "all"}, {"detach": "horse"}])
def test_ordinary_campaign_rejects_double_blind_orders(order_sheet):
    campaign = build_line()
    del campaign["house_rules"]["hidden"]
    assert len(replay_turns(campaign, {"ann": order_sheet}).problems) == 1


def test_descriptions_of_orders_are_secret():
    order_sheet = build_march("p5") | {"scout": {"to": "p3"}, "on_contact": "halt"}
    replay = replay_turns(build_line(), {"ann": order_sheet})
    sentences = replay.rules.describe(replay.turns[0].before, "ann", replay.turns[0].order_sheets["ann"].orders)
    assert [sentence.secret for sentence in sentences] == [True] * 3
