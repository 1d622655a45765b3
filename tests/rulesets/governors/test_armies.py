import pytest

from engine.kernel.order_validation import list_order_warnings
from engine.rulesets.governors.battles import build_roman_force
from tests.rulesets.governors.builders import build_year, get_balances, list_events, list_problems, play_legal_turns


def build_army_year(army, at="africa", player="ann", **overrides):
    return build_year(at, decisions={f"army/{player}": army}, **overrides)


def get_roman_force(replay, player):
    return build_roman_force(replay.turns[-1].after, player)


def test_governor_chooses_list_and_pays_for_extras():
    replay = play_legal_turns(
        build_army_year({"list": "Marian", "hire": {"elephant": 1, "light horse": 1}, "senate": 1})
    )
    assert get_balances(replay, "ann") == (10 - 4 - 2 - 1, 4)
    army = get_roman_force(replay, "ann")
    assert (army.notes["book"], army.strength, army.troops[-1]) == ("II/49", 15, "Bd, El, LH")


@pytest.mark.parametrize(
    "hire",
    [
        "2 Ps, El",
        ["psiloi", "Elephant", "Ps"],
        {"PS": "2", "elephants": 1},
        "2x psiloi, el",
        [{"psiloi": 2}, None, "1 elephant"],
        "2 elements of psiloi, El",
    ],
)
def test_hires_accept_names_codes_lists_and_counts(hire):
    assert get_roman_force(play_legal_turns(build_army_year({"hire": hire})), "ann").troops[-1] == "El, 2 Ps"


@pytest.mark.parametrize(("die", "expected_list"), [(3, "II/33"), (4, "II/49")])
def test_legate_rolls_for_consular_lists(die, expected_list):
    army = get_roman_force(play_legal_turns(build_year("africa", dice={"list/cyd": die})), "cyd")
    assert (army.notes["book"], army.strength) == (expected_list, 24)


LEGATE_HIRE_YEARS = [
    build_army_year({"hire": "cavalry"}, player="cyd"),
    build_year("africa", orders={"cyd": {"hire": "cavalry"}}),
]


@pytest.mark.parametrize("year", LEGATE_HIRE_YEARS)
def test_legate_with_nobody_to_fight_does_not_pay_for_hires(year):
    replay = play_legal_turns(year)
    assert (get_roman_force(replay, "cyd").strength, get_balances(replay, "cyd")) == (24, (10, 5))


@pytest.mark.parametrize("year", LEGATE_HIRE_YEARS)
def test_legate_pays_for_hires_in_release_1(year, release_1_rules):
    replay = play_legal_turns(year)
    assert (get_roman_force(replay, "cyd").strength, get_balances(replay, "cyd")) == (25, (8, 5))


@pytest.mark.parametrize(
    ("turn", "expected_text"),
    [
        (build_army_year({"hire": "elephant"}, "cisalpine-gaul"), "They can hire auxilia, cavalry or warband."),
        (build_army_year({"hire": "2 psiloi", "senate": 2}), "at most 3 extra elements"),
        (build_army_year({"hire": "3 elephants"}), "That costs 12 gold, and Ann has 10 gold"),
        (build_army_year({"hire": "elefant"}), "Did you mean elephant?"),
        (build_army_year({"hire": {"el": 1, "elephant": 1}}), "twice"),
        (build_army_year({"senate": 1}, player="cyd"), "may not petition the Senate"),
        (build_army_year("marian", player="cyd"), "their consul's list is diced"),
    ],
)
def test_illegal_army_error_lists_legal_options(turn, expected_text):
    ((rule, message),) = list_problems(turn)
    assert rule == "army"
    assert expected_text in message


def test_extras_expire_after_year_and_list_persists():
    first_turn = build_year("africa", 5, decisions={"army/ann": {"list": "marian", "senate": 2}})
    army = get_roman_force(
        play_legal_turns(first_turn, build_year("africa", 5, even=True), build_year("africa")), "ann"
    )
    assert (army.notes["book"], army.strength) == ("II/49", 12)


def test_governor_without_orders_is_asked_after_chit_draw():
    assert list(play_legal_turns(build_army_year(None)).waiting) == ["army/ann"]


def test_unavailable_hires_are_dropped_without_cost():
    replay = play_legal_turns(build_army_year(None, "cisalpine-gaul", orders={"ann": {"hire": "elephant, cavalry"}}))
    event = list_events(replay, "army-raised")[0]
    assert (event.hired, event.unmet, get_balances(replay, "ann")) == ({"cavalry": 1}, ("elephant",), (8, 5))


def test_orders_are_validated_against_next_office():
    order_problems = list_problems(
        {"open": True, "orders": {"cyd": {"senate": 1, "hire": "elephant", "champion": True}}}
    )
    assert sorted(rule for rule, _ in order_problems) == ["army", "army", "petition"]


def test_rare_hire_and_blind_bid_give_warnings():
    replay = play_legal_turns(
        {"open": True, "orders": {"ann": {"hire": "elephant", "decisions": {"bid/ann": {"pips": 1}}}}}
    )
    warnings = list_order_warnings(replay.rules, replay.position, "ann", replay.current.order_sheets["ann"])
    assert [(warning.rule, warning.path[0]) for warning in warnings] == [("army", "hire"), ("bid", "decisions")]


def test_unopposed_governor_does_not_pay_for_ordered_troops():
    dice = {"chits/enemies": ["africa", "cilicia", "farther-spain"]}
    turn = build_year("africa", dice=dice, orders={"eve": {"hire": "cavalry", "senate": 1}})
    assert get_balances(play_legal_turns(turn, players={"eve": {"office": "governor"}}), "eve") == (10, 5)
