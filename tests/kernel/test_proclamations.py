import pytest

from engine.kernel.files import MAX_PROCLAMATION_CHARS
from engine.kernel.order_validation import describe_orders
from engine.rulesets import list_rule_set_ids, load_rule_set
from tests.support import play_campaign

PROCLAMATION = "Tremble, <b>all</b> of you!\nI am coming."


def replay_first_turn(name, proclamation, **results):
    rules = load_rule_set(name)
    campaign = {"title": "Boasts", "rules": name} | rules.opening(["ann", "bob", "cyd", "dan", "eve"][: rules.seats[0]])
    return play_campaign(campaign, [{"orders": {"ann": {"proclamation": proclamation}}, **results}])


@pytest.mark.parametrize("name", list_rule_set_ids())
def test_proclamation_is_accepted_by_every_rule_set(name):
    replay = replay_first_turn(name, PROCLAMATION, open=True)
    orders = replay.current.order_sheets["ann"].orders
    assert (list(replay.problems), orders.proclamation) == ([], PROCLAMATION)
    assert describe_orders(replay.rules, replay.position, "ann", orders)[-1].endswith("of you! I am coming.”")


def test_proclamation_over_limit_is_rejected():
    assert not replay_first_turn(list_rule_set_ids()[0], "x" * MAX_PROCLAMATION_CHARS, open=True).problems
    (problem,) = replay_first_turn(list_rule_set_ids()[0], "x" * (MAX_PROCLAMATION_CHARS + 1), open=True).problems
    assert (problem.rule, problem.path) == ("schema", ("proclamation",))


def test_ruling_strikes_proclamation():
    ruling = {"why": "Rude", "strike": {"player": "ann", "order": "proclamation"}}
    replay = replay_first_turn(list_rule_set_ids()[0], PROCLAMATION, rulings=[ruling])
    assert (list(replay.problems), replay.turns[0].order_sheets["ann"].orders.proclamation) == ([], None)
