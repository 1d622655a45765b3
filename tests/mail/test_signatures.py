"""Signatures without a delimiter are removed from stories and free-text orders."""

import pytest

from journal.mail.mime.source_line import SourceLine
from journal.mail.parser.free_text import strip_greeting_and_signature
from journal.mail.parser.signatures import redact_contact_details
from tests.mail.builders import build_message, get_turn_directory, import_messages
from tests.mail.test_battle_reports import RESULT_LINE, battle_campaign, load_recorded_battles  # noqa: F401


def strip_text(text):
    lines = [SourceLine("mail", number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    return "\n".join(line.text for line in strip_greeting_and_signature(lines, lambda name: name in ("Ann", "Ann Lee")))


@pytest.mark.parametrize(
    "signature",
    [
        "\nCheers,\nAnn\n\nAnn Lee\n12 High Street\nLeeds LS1 4AB\n07700 900123",
        "Ann Lee\nHead of Sales, Acme Ltd.\nTel: +44 (0)113 496 0000 | ann@example.org\nwww.example.org",
        "\nDr A. Lee | 4 Elm Road, Springfield, IL 62701 | (217) 555-0123",
        "\nKind regards\nAnn Lee\nm: 07700 900123\nFortune favours the brave!",
        "\n____\nAnn Lee\nHauptstraße 5\n10115 Berlin",
        "\nAnn\n\nThis email is confidential and is meant\nonly for its addressee.",
    ],
)
def test_signature_is_removed_and_postscript_is_kept(signature):
    assert strip_text(f"March east.\nHold Rome\n{signature}") == "March east.\nHold Rome"
    assert strip_text(f"March east.\n{signature}\nPS burn the bridge.") == "March east.\nPS burn the bridge."


@pytest.mark.parametrize(
    "text",
    ["Route:\n0101 0102 0103", "March east.\n3 cohorts hold Watling Street", "Go.\nThanks.\nThen pay 1 200 000 gold."],
)
def test_orders_that_resemble_contact_details_are_kept(text):
    assert strip_text(text) == text


def test_contact_details_inside_a_story_are_redacted():
    assert redact_contact_details("Won 1250-800. Ring 07700 900123, or a@b.org.") == "Won 1250-800. Ring …, or …."


def test_story_is_saved_without_signature(battle_campaign):  # noqa: F811
    story = "My cavalry came round the wood on the fourth bound, and their line folded up from the left."
    signature = "Cheers,\nBob\n\nRobert Smith\nAcme Widgets\n12 Acacia Avenue\nLeeds LS1 4AB\n07700 900123"
    report = build_message("bob", f"{RESULT_LINE}\n\n{story}\n\n{signature}")
    import_messages(battle_campaign, report, build_message("cyd", "Agreed", minutes=1))
    story_text = (get_turn_directory(battle_campaign) / load_recorded_battles(battle_campaign)[0]["report"]).read_text()
    assert story_text.strip().endswith(story)
