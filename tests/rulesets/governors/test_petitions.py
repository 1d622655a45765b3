import pytest

from engine.rulesets.governors.world import load_default_map
from tests.rulesets.governors.builders import build_year, get_balances, list_events, list_problems, play_legal_turns

FRIENDSHIP_RULING = {"why": "Test", "friends": {"numidians": True}}


def build_petition_year(answer, die=None, **overrides):
    return build_year("sicily", 6, dice={"senate/sicily": die}, decisions={"champion/ann": answer}, **overrides)


def test_slaves_and_pirates_never_petition():
    assert list_events(play_legal_turns(build_petition_year(None)), "petitioned")[0].nation == "numidians"
    assert play_legal_turns(build_year("africa", 6)).waiting["petitioner/africa"].candidates == [
        "numidians",
        "moors",
        "gaetulians",
    ]


@pytest.mark.parametrize(
    ("turn", "expected_balances", "friends"),
    [
        (build_petition_year("no"), (13, 5), {}),
        (build_petition_year("yes", 3), (12, 5), {}),
        (build_petition_year("yes", 4), (15, 7), {"numidians": {"since": 1, "patron": "ann", "province": "sicily"}}),
    ],
)
def test_championing_costs_gold_and_pays_on_four(turn, expected_balances, friends):
    replay = play_legal_turns(turn)
    assert (get_balances(replay, "ann"), replay.build_status()["friends"]) == (expected_balances, friends)


def test_orders_answer_petition_in_advance():
    assert list(play_legal_turns(build_petition_year(None, orders={"ann": {"champion": True}})).waiting) == [
        "senate/sicily"
    ]


def test_championing_requires_gold():
    poor_players = {"ann": {"office": "governor", "gold": 0}}
    assert play_legal_turns(build_petition_year(None), players=poor_players).complete_turns
    assert [rule for rule, _ in list_problems(build_petition_year("yes"), players=poor_players)] == ["petition"]


def test_friend_can_go_to_war():
    replay = play_legal_turns(build_petition_year("yes", 6), build_year("sicily", 3, even=True))
    assert [(event.nation, event.friend) for event in list_events(replay, "war-broke-out")] == [("numidians", True)]


def test_friend_does_not_petition_while_others_can():
    replay = play_legal_turns(build_year("sicily", 5, rulings=[FRIENDSHIP_RULING]), build_year("africa", 6, even=True))
    assert replay.waiting["petitioner/africa"].candidates == ["moors", "gaetulians"]


def test_ruling_ends_friendship_and_war():
    first_ruling = FRIENDSHIP_RULING | {"wars": {"africa": {"moors": [2, 1]}}}
    reversing_ruling = {"why": "Test", "friends": {"numidians": False}, "wars": {"africa": {"moors": 0}}}
    assert list(play_legal_turns(build_year("sicily", 5, rulings=[first_ruling])).build_status()["wars"]["africa"]) == [
        "moors",
        "moors-2",
    ]
    status = play_legal_turns(build_year("sicily", 5, rulings=[first_ruling, reversing_ruling])).build_status()
    assert (status["wars"], status["friends"]) == ({}, {})


def test_ruling_cannot_overdraw_gold():
    assert list_problems(build_year("sicily", 5, rulings=[{"why": "Fine", "gold": {"ann": -14}}])) == [
        ("ruling", "Ann ends the year with 13 gold, and cannot lose more.")
    ]


def test_shared_petitioner_is_settled_in_each_province():
    dice = {"chits/praetorian": ["sicily", "africa"], "chits/enemies": ["sicily", "africa"], "war/cilicia": None}
    dice["chits/praetorian"] += sorted(set(load_default_map().list_provinces(consular=False)) - {"sicily", "africa"})
    dice |= {
        "war/africa": 6,
        "petitioner/africa": "numidians, moors, gaetulians",
        "senate/sicily": 4,
        "senate/africa": 4,
    }
    replay = play_legal_turns(
        build_year("sicily", 6, dice=dice, decisions={"champion/ann": "yes", "champion/bob": "yes"})
    )
    assert get_balances(replay, "ann") == get_balances(replay, "bob") == (15, 7)
    assert replay.position.friends["numidians"].patron == list_events(replay, "petition-settled")[-1].governor
