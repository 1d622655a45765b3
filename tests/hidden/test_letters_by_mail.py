"""Letters in mail: their text is never parsed as orders, and orders are never parsed as a letter."""

from functools import cache

import pytest

from journal import api
from journal.storage.yaml.document import parse_document
from tests.hidden.campaigns import build_river_road, write_river_road
from tests.mail.test_order_parser import interpret_message
from tests.support import play_campaign

MARCH = "March to Birch."


@cache
def replay_river_road():
    return play_campaign(build_river_road())


@cache
def replay_without_couriers():
    return play_campaign(build_river_road(couriers="no"))


def parse_mail(text, get_replay=replay_river_road):
    """Return the letters of Ann's mail `text` as (addressee, text) pairs, its other orders, and its problems."""
    result = interpret_message(f"From: ann@example.org\nSubject: Orders\n\n{text}\n", "ann", get_replay)
    orders = parse_document((result.order_sheet or "").encode(), "").data or {}
    letters = [(letter["to"], letter["text"].strip()) for letter in orders.pop("letters", ())]
    return letters, orders, result.problems


@pytest.mark.parametrize(
    "template",
    [
        "To Bob: {}",
        "Letter to Bob: {}",
        "letter for bob - {}",
        "*To Bob:* {}",
        "1. To Bob: {}",
        "Tell Bob: {}",
        "For Bob: {}",
        "To Bob at Ash: {}",
        "Letter (to Bob): {}",
        "Send Bob a letter: {}",
        "Please send a letter to Bob saying {}",
        'Write to Bob, "{}"',
        "To Bob: “{}”",
        "Letter to Bob\n{}",
        "Letters:\nTo Bob: {}",
        "Hi,\n\nTo Bob:\n\n{}\n\nThanks,\nAnn",
        "letters:\n- to: bob\n  text: |\n    {}",
        "letters: [{{to: bob, text: {}}}]",
    ],
)
def test_letter_text_is_not_an_order(template):
    assert parse_mail(template.format(MARCH)) == ([("bob", MARCH)], {}, [])


@pytest.mark.parametrize(
    "text",
    [
        f"{MARCH}\nTo Bob: Hold Dale.",
        f"{MARCH} To Bob: Hold Dale.",
        "March to Birch, and tell Bob: Hold Dale.",
        f"To Bob: Hold Dale.\n\n{MARCH}",
        f'To Bob: "Hold Dale." {MARCH}',
        f'To Bob: "Hold Dale."\n{MARCH}',
        f"- To Bob: Hold Dale.\n- {MARCH}",
        f"To Bob:\nHold Dale.\n\nOrders:\n{MARCH}",
        f"letters:\n- {{to: bob, text: Hold Dale.}}\n{MARCH}",
    ],
)
def test_order_beside_letter_is_entered(text):
    letters, orders, problems = parse_mail(text)
    assert (letters, [move["to"] for move in orders["moves"]], problems) == ([("bob", "Hold Dale.")], ["birch"], [])


@pytest.mark.parametrize(
    "body",
    [
        f"Dear Bob,\n\n{MARCH}\n\nProclamation: we attack at dawn.\nTo Cyd: say nothing.",
        'They said "hold". March to Birch, "at once".',
        "<b>hold</b> & {text}: #1",
    ],
)
def test_quoted_letter_is_verbatim(body):
    assert parse_mail(f'To Bob: "{body}"') == ([("bob", body)], {}, [])


def test_letter_may_start_with_quoted_word():
    body = f'"Hold" was the old order. {MARCH}'
    assert parse_mail(f"To Bob: {body}") == ([("bob", body)], {}, [])


def test_wrapped_letter_continues_on_next_line():
    body = "The enemy is at Dale in great strength, so I want you to\nmarch to Birch."
    assert parse_mail(f"To Bob: {body}") == ([("bob", body)], {}, [])


@pytest.mark.parametrize(
    ("text", "expected_letters"),
    [
        ("To Bob and Cyd: Hold.", [("bob", "Hold."), ("cyd", "Hold.")]),
        ("To Bob: Hold.\nTo Eve: Yield.", [("bob", "Hold."), ("eve", "Yield.")]),
        ("To Bob: Hold. To Eve: Yield.", [("bob", "Hold."), ("eve", "Yield.")]),
        ('To Bob: "Hold." To Eve: "Yield."', [("bob", "Hold."), ("eve", "Yield.")]),
    ],
)
def test_each_addressee_gets_only_their_letter(text, expected_letters):
    assert parse_mail(text) == (expected_letters, {}, [])


@pytest.mark.parametrize(
    "text",
    [
        f"To Bob: Hold Dale.\n{MARCH}",
        f"To Bob:\nHold Dale.\n\n{MARCH}",
        f"To Bob:\nHold Dale.\n{MARCH}",
        f"To Bob: the enemy is at Dale in great strength, so keep well away\n{MARCH}",
        f'To Bob: "Hold Dale.\n\n{MARCH}',
        "Tell Bob to march to Birch.",
        "Write to Bob that I march to Birch.",
        f"Letter to Zed: {MARCH}",
        f"To Red: {MARCH}",
        f"To all: {MARCH}",
        f"To Ann: {MARCH}",
        "To Bob:",
        f"Bob: {MARCH}",
        "To Bob, march to Birch.",
        f"Dear Bob,\n\n{MARCH}\n\nAnn",
        f"My dear General Bob, we must act.\n\n{MARCH}",
        f"Hi Bob\n{MARCH}",
    ],
)
def test_ambiguous_letter_enters_nothing(text):
    letters, orders, problems = parse_mail(text)
    assert (letters, orders, [problem.rule for problem in problems]) == ([], {}, ["mail"])


@pytest.mark.parametrize(
    "text",
    [
        f"To the umpire: {MARCH}",
        f"Note to the umpire:\n{MARCH}",
        "To Birch.",
        f"Ann: {MARCH}",
        f"Dear umpire,\n\n{MARCH}",
        "To Birch, to join Bob.",
    ],
)
def test_heading_without_player_is_not_a_letter(text):
    letters, orders, problems = parse_mail(text)
    assert letters == [] and (orders or problems)


def test_letter_without_couriers_is_not_an_order():
    letters, orders, problems = parse_mail(f"To Bob: {MARCH}", replay_without_couriers)
    assert (letters, orders, len(problems)) == ([], {}, 1)


def test_letters_over_limit_are_refused():
    *_, problems = parse_mail("To Bob, Cyd, Dan and Eve: Peace?")
    assert [problem.rule for problem in problems] == ["couriers"]


@pytest.mark.slow
@pytest.mark.parametrize("step", [1, -1], ids=["orders-first", "letter-first"])
def test_letter_and_orders_in_separate_mails_are_merged_on_confirmation(step, tmp_path):
    write_river_road(tmp_path)
    texts = [*[MARCH, "To Bob: Hold Dale."][::step], "Yes"]
    outcomes = [api.read_mail(tmp_path, text=text, player="ann").letters[0].outcome for text in texts]
    assert outcomes == ["filed", "asked", "filed"]
    orders = parse_document((tmp_path / "turns/001/orders/ann.yaml").read_bytes(), "").data
    assert sorted(orders) == ["letters", "moves"]


@pytest.mark.slow
@pytest.mark.parametrize(("heading", "is_report"), [("", True), ("To Ann: ", False)])
def test_letter_is_not_a_battle_report(heading, is_report, tmp_path):
    write_river_road(tmp_path, [{"orders": {"cyd": {"moves": [{"to": "dale"}]}}}])
    text = f"{heading}I beat Eve at Dale. I lost 1 and Eve lost 3."
    (report,) = api.read_mail(tmp_path, text=text, player="cyd").letters
    assert bool(report.done) == is_report
