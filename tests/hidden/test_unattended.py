"""The raider, played by mail through `fasti run` alone."""

import pytest

from journal import api
from journal.inbox.link_redaction import redact_link_keys
from tests.hidden.campaigns import build_raider
from tests.hidden.channels import MemoryMail, write_scheduled_campaign
from tests.mail.builders import read_all_bytes
from tests.scheduler.helpers import get_plain_body

KEY = "AGE-SECRET-KEY-1" + "Q" * 58

pytestmark = pytest.mark.usefixtures("disabled_map_rendering")


@pytest.fixture
def mail(monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    return MemoryMail(monkeypatch)


@pytest.fixture
def campaign_directory(tmp_path, mail):
    write_scheduled_campaign(tmp_path, build_raider() | {"turns": 5}, ["ann", "bob"])
    assert mail.run_scheduler(tmp_path).code == 0
    return tmp_path


@pytest.mark.slow
def test_raider_is_played_to_the_end_without_the_umpire(campaign_directory, mail):
    def run_turn(**delay):
        result = mail.run_scheduler(campaign_directory, **delay)
        assert result.code == 0, result.output
        return api.open_sound(campaign_directory).replay

    mail.reply_as("ann", "Raider to a3")
    mail.reply_as("bob", "Give no new orders")
    assert run_turn().position.armies["ann-raider"].at == "a3"
    mail.reply_as("ann", "Have the Raider attack on contact")
    mail.reply_as("bob", "Ajax to a3")
    run_turn()
    run_turn(days=8)
    assert list(run_turn(days=8).waiting) == ["battle/a3/ann/bob"]
    assert all("&page=battles&fasti" in get_plain_body(mail.sent[player][-1]) for player in ("ann", "bob"))
    mail.reply_as("bob", "I won at A3.")
    run_turn()
    mail.reply_as("ann", "Agreed")
    assert run_turn().state == "open"
    assert run_turn(days=8).state == "over"
    assert [message["Subject"] for message in mail.sent.get("umpire", ()) if "silent" not in message["Subject"]] == []


def test_report_has_the_private_report_and_only_its_own_link(campaign_directory, mail):
    links, text = api.get_personal_links(campaign_directory).links, get_plain_body(mail.sent["ann"][0])
    assert f"{links['ann']}&page=orders&fasti" in text and links["bob"] not in text
    lines = [line for section in api.get_player_status(campaign_directory, "ann").report for line in section.lines]
    assert lines and all(line in text for line in lines)


def test_replaced_link_and_note_are_each_sent_once(campaign_directory, mail):
    link = api.replace_personal_link(campaign_directory, "ann").links["ann"]
    api.add_private_note(campaign_directory, "bob", "Fog is coming.")
    for _ in range(2):
        mail.run_scheduler(campaign_directory)
    assert [link in get_plain_body(message) for message in mail.sent["ann"]] == [False, True]
    assert ["Fog is coming." in get_plain_body(message) for message in mail.sent["bob"]] == [False, True]


def test_query_links_to_the_private_form_with_a_draft(campaign_directory, mail):
    mail.reply_as("ann", "Raider to a3\nAjax to b2")
    mail.run_scheduler(campaign_directory)
    link = api.get_personal_links(campaign_directory).links["ann"]
    assert f"{link}&page=orders&fasti" in (text := get_plain_body(mail.sent["ann"][-1])) and "&draft=" in text


def test_quoted_link_is_not_stored_in_the_turn(campaign_directory, mail):
    link = api.get_personal_links(campaign_directory).links["ann"]
    mail.reply_as("ann", f"Raider to a3\n\nProclamation: Come and get me {link}")
    mail.run_scheduler(campaign_directory)
    stored_bytes = read_all_bytes(campaign_directory / "turns")
    assert b"come and get me" in stored_bytes and link[-20:].lower().encode() not in stored_bytes


@pytest.mark.parametrize("break_index", [3, 16, 40, 73])
def test_link_key_is_redacted_wherever_it_is_wrapped(break_index):
    assert redact_link_keys(f"> #key={KEY[:break_index]}\n> {KEY[break_index:]}\nAJAX") == "> #key=…\n> \nAJAX"
