"""Orders to forces, written as prose in a mail."""

from functools import cache

import pytest

from engine.kernel.documents import Document
from engine.kernel.player_projection import project_for_player
from journal.storage.yaml.document import parse_document
from tests.hidden.campaigns import build_river_road
from tests.hidden.forces import build_march, play_turns
from tests.mail.test_order_parser import interpret_message


@cache
def replay_for_bob(has_marched):
    """Return Bob's projection of The river road, with two armies and, if `has_marched`, two detachments."""
    campaign = build_river_road(commander={})
    campaign["players"]["bob"]["armies"] = {
        "guard": {"at": "ash", "troops": "8 foot, 2 horse"},
        "levy": {"at": "birch", "troops": "4 foot"},
    }
    order_sheet = build_march("fir", army="guard", on_contact="halt") | {
        "detach": {"troops": "horse", "to": "birch"},
        "scout": {"army": "levy", "to": "ash"},
    }
    return project_for_player(play_turns(campaign, *[{"bob": order_sheet}] * has_marched), "bob")


def parse_mail(text, has_marched=False):
    message = f"From: bob@example.org\nSubject: Orders\n\n{text}\n"
    result = interpret_message(message, "bob", lambda: replay_for_bob(has_marched))
    return parse_document((result.order_sheet or "").encode(), "").data or {}, result


@pytest.mark.parametrize(
    ("text", "expected_orders"),
    [
        ("march the Guard to Fir, halt on contact", build_march("fir", army="bob-guard", on_contact="halt")),
        ("Guard to Fir via Birch and Cedar", build_march("fir", army="bob-guard", via=["birch", "cedar"])),
        ("The Guard advances on Dale", build_march("dale", army="bob-guard")),
        ("Attack Dale with the Levy", build_march("dale", army="bob-levy", on_contact="attack")),
        ("Detach the horse, and send it to Cedar", {"detach": [{"troops": "horse", "to": "cedar"}]}),
        ("Send the horse to Cedar", {"detach": [{"troops": "horse", "to": "cedar"}]}),
        ("Send scouts from the Guard to Dale", {"scout": [{"army": "bob-guard", "to": "dale"}]}),
        ("The Guard evades on contact", {"on_contact": [{"army": "bob-guard", "stance": "evade"}]}),
    ],
)
def test_prose_gives_the_order(text, expected_orders):
    orders, result = parse_mail(text)
    assert (orders, result.problems) == (Document.from_data("", expected_orders).data, [])


@pytest.mark.parametrize(
    ("text", "expected_orders"),
    [
        ("The Guard holds at Cedar", {"stop": [{"army": "bob-guard", "from": "cedar"}]}),
        ("All hold", {"stop": [{"army": "all"}]}),
        ("Send the horse to Ash", build_march("ash", army="horse")),
        ("Send the scouts to Cedar", build_march("cedar", army="scouts")),
        ("Recall the horse", {"rejoin": [{"army": "horse"}]}),
    ],
)
def test_prose_directs_marching_forces_and_detachments(text, expected_orders):
    orders, result = parse_mail(text, has_marched=True)
    assert (orders, result.problems) == (Document.from_data("", expected_orders).data, [])


@pytest.mark.parametrize("has_marched", [False, True])
@pytest.mark.parametrize("text", ["March to Dale", "Go to Dale", "Halt on contact", "Don't march the Guard to Fir"])
def test_prose_that_names_no_force_is_queried(text, has_marched):
    orders, result = parse_mail(text, has_marched)
    assert not orders
    assert result.problems


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("Guard and Levy to Cedar", "moves"),
        ("March the Guard and the Levy to Fir via Cedar, halt on contact.", "moves"),
        ("Both the Guard & Levy march to Cedar", "moves"),
        ("Stop the Guard and the Levy", "stop"),
        ("The Guard and Levy evade on contact", "on-contact"),
    ],
)
def test_prose_that_lists_two_forces_directs_both(text, key):
    orders, result = parse_mail(text)
    assert ([order["army"] for order in orders[key]], result.problems) == (["bob-guard", "bob-levy"], [])


@pytest.mark.parametrize("text", ["Guard and Levy push on towards Cedar", "Should Guard and Levy march to Cedar?"])
def test_unclear_order_to_two_forces_is_queried(text):
    _, result = parse_mail(text)
    assert {problem.rule for problem in result.problems} == {"mail"}


def test_separate_orders_in_one_sentence_are_not_shared():
    orders, _ = parse_mail("Stop the Guard and march the Levy to Cedar")
    assert {key: [order["army"] for order in value] for key, value in orders.items()} == {
        "stop": ["bob-guard"],
        "moves": ["bob-levy"],
    }


def test_mail_with_no_orders_warns_that_routes_stand():
    _, result = parse_mail("No orders", has_marched=True)
    assert [warning.rule for warning in result.warnings] == ["movement"]


def test_stance_that_names_no_force_is_for_the_only_one_that_moves():
    _, result = parse_mail("The Guard will push on to Birch. Halt on contact.")
    assert result.descriptions == ["March the Guard from Ash to Birch.", "Have the Guard halt on contact."]
