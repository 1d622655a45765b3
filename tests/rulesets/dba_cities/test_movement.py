import pytest

from engine.kernel.order_validation import describe_orders, list_order_warnings
from tests.rulesets.dba_cities.builders import (
    build_campaign,
    build_leptis_siege,
    build_report,
    build_spring_turn,
    get_error_message,
    get_final_status,
    list_events,
    play_legal_turns,
)

STORM = {"sea/capua/syracuse/ann": 1, "storm/capua/syracuse/ann": 4}


def build_open_turn(**orders):
    return {"orders": {"ann": orders}, "open": True}


def test_placement_precedes_turn_order_draw():
    assert list(play_legal_turns({}).waiting) == ["start/ann", "start/bob", "start/cyd"]


def test_players_move_in_yearly_order():
    first_turn = build_spring_turn(order=("cyd", "bob", "ann"))
    assert list(play_legal_turns(first_turn, {}).waiting) == ["move/cyd"]
    assert list(play_legal_turns(first_turn, {"decisions": {"move/cyd": "hold"}}).waiting) == ["move/bob"]


def test_orders_answer_placement_and_move_in_advance():
    orders = {"ann": {"moves": [{"from": "pisae", "to": "rome"}]}, "bob": {"start_at": "utica", "hold": True}}
    first_turn = {"orders": orders, "dice": {"order": "ann, bob, cyd"}, "decisions": {"start/cyd": "tolosa"}}
    replay = play_legal_turns(first_turn)
    assert list(replay.waiting) == ["move/cyd"]
    assert [replay.current.after.armies[player].at for player in ("ann", "bob")] == ["rome", "utica"]


def test_march_is_asked_again_if_it_becomes_attack():
    first_turn = build_leptis_siege(6, garrison=False, bob=...)
    first_turn["orders"]["bob"] = {"moves": [{"from": "carthage", "to": "leptis"}]}
    assert list(play_legal_turns(first_turn).waiting) == ["move/bob"]


@pytest.mark.parametrize(
    "move", ["Leptis", ["capua", "leptis"], "Rome, Capua, Leptis", {"to": "leptis", "via": "capua"}]
)
def test_move_covers_two_links_and_may_end_in_invasion(move):
    replay = play_legal_turns(build_spring_turn(("rome", "leptis", "bibracte"), ann=move))
    assert [(event.start, event.end) for event in list_events(replay, "marched")] == [
        ("rome", "capua"),
        ("capua", "leptis"),
    ]
    assert list(replay.waiting) == ["defend/leptis/bob"]


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ({"start_at": "rome", "moves": [{"to": "carthage"}]}, "That is 3 links from Rome to Carthage, and a move is 2"),
        ({"start_at": "capua", "moves": [{"to": "carthage"}]}, "only through its own cities, and Leptis is not one."),
        (
            {"start_at": "rome", "moves": [{"to": "leptis", "via": "pisae"}]},
            "No road or sea link joins Pisae to Leptis",
        ),
        ({"start_at": "rome", "moves": [{"from": "pisae", "to": "capua"}]}, "The army is at Rome, not Pisae."),
        ({"start_at": "rome", "moves": [{"to": "rome"}]}, "From Rome it can go to Pisae, Capua, Arelate, Leptis or"),
        ({"moves": [{"to": "capua"}]}, "Say where the army starts the year"),
        ({"start_at": "utica"}, "Utica is not yours. Your army can start at Rome, Pisae or Capua. [placement]"),
        ({"hold": True, "moves": [{"from": "rome", "to": "capua"}]}, "An army makes one move, or holds, or sallies."),
        ({"sally": True}, "Only an army that is inside a besieged city can sally."),
    ],
)
def test_illegal_order_error_lists_legal_options(orders, message):
    assert message in get_error_message(build_open_turn(**orders))


def test_placement_is_allowed_only_in_spring():
    assert get_error_message(build_spring_turn(), build_open_turn(start_at="rome")).endswith("[placement]")


def test_orders_are_described_with_warnings():
    replay = play_legal_turns(
        build_open_turn(start_at="rome", moves=[{"to": "syracuse"}], standing={"lose_first": ["2Ps"]})
    )
    sheet = replay.current.order_sheets["ann"]
    assert describe_orders(replay.rules, replay.position, "ann", sheet.orders) == [
        "Start at Rome.",
        "Invade Syracuse from Rome via Pisae.",
        "From now on: give up Psiloi first.",
    ]
    assert "1 crossing by sea" in list_order_warnings(replay.rules, replay.position, "ann", sheet)[0].message


def test_storm_removes_mounted_first_and_allows_stopping():
    ann = get_final_status(build_spring_turn(ann="syracuse", dice=STORM, decisions={"onward/syracuse/ann": "stop"}))[
        "players"
    ]["ann"]
    assert ann["elements"] == ["4Bd"] * 7 + ["2Ps"]
    assert (ann["reserve"], ann["at"]) == (["3Cv", "3Cv", "2LH", "2Ps"], "capua")


def test_storm_allows_sailing_on():
    replay = play_legal_turns(
        build_spring_turn(ann="syracuse", dice=STORM),
        setup=build_campaign(ann={"standing": {"after_a_storm": "sail on"}}),
    )
    assert list_events(replay, "invaded")[0].strength == 8


def test_each_sea_link_needs_roll():
    first_turn = build_spring_turn(
        ("capua", "leptis", "tolosa"), cyd=["syracuse", "pisae"], dice={"sea/tolosa/syracuse/cyd": 2}
    )
    assert list(play_legal_turns(first_turn).waiting) == ["sea/syracuse/pisae/cyd"]


def test_sea_retreat_needs_no_roll():
    answers = {"defend/syracuse/cyd": "battle"}
    overrides = {"battles": [build_report("syracuse", "cyd", "ann")]}
    first_turn = build_spring_turn(
        ("capua", "leptis", "syracuse"), ann="syracuse", decisions=answers, overrides=overrides
    )
    first_turn["dice"]["sea/capua/syracuse/ann"] = 3
    assert get_final_status(first_turn)["players"]["ann"]["at"] == "capua"
