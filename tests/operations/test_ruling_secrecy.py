"""A ruling that is entered before the lock reveals nothing about the orders."""

import pytest

from journal import api
from tests.mail.builders import create_campaign, get_turn_directory
from tests.support import write_file


def list_ruling_problems(campaign_directory, enter, troops):
    try:
        enter(campaign_directory, {"why": "Plague", "troops": {"ann": troops}})
    except api.Refused as error:
        return list(error.problems)
    return []


@pytest.mark.parametrize("enter", [api.enter_ruling, api.preview_ruling])
@pytest.mark.parametrize(
    ("troops", "expected_rules"),
    [({"baetica": -99}, ["ruling"]), ({"morena": -5}, ["ruling"]), ({"baetica": -8}, [])],
)
def test_ruling_outcome_does_not_depend_on_orders(tmp_path, enter, troops, expected_rules):
    without_orders, with_orders = (create_campaign(tmp_path / name) for name in ("without", "with"))
    order_sheet = "moves:\n  - {from: baetica, to: morena, strength: 4}\n"
    write_file(get_turn_directory(with_orders) / "orders/ann.yaml", order_sheet)
    assert api.open_sound(with_orders).replay.current.order_sheets["ann"].orders.moves
    problems = list_ruling_problems(with_orders, enter, troops)
    assert problems == list_ruling_problems(without_orders, enter, troops)
    assert [problem.rule for problem in problems] == expected_rules
