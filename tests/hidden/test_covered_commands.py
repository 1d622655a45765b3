"""The commands of an umpire who plays, and the public Discord channel."""

import io

import pytest

from journal import api
from tests.discord.conftest import discord as discord
from tests.discord.fake_discord import CLUB_ID
from tests.discord.helpers import ANN, UMPIRE, configure_discord, run_once
from tests.hidden.campaigns import build_raider
from tests.mail.builders import build_message, create_campaign, get_turn_directory, import_messages
from tests.scheduler.helpers import SCHEDULE
from tests.support import run_fasti, write_file


@pytest.fixture
def campaign_directory(tmp_path):
    return create_campaign(tmp_path / "club", build_raider(), umpire={"plays": "bob"})


@pytest.mark.parametrize("options", [(), ("--json",)])
def test_mail_read_files_but_does_not_show_the_others_orders(campaign_directory, options):
    messages = build_message("ann", "Raider to b4"), build_message("bob", "Ajax to g1")
    output = import_messages(campaign_directory, *messages, options=options).output.lower()
    assert "bob" in output and "ann.yaml" not in output and "b4" not in output
    assert api.get_pending_inputs(api.open_sound(campaign_directory)).orders_in == ["ann", "bob"]


def test_lock_shows_the_others_illegal_orders_only_when_uncovered(campaign_directory):
    write_file(get_turn_directory(campaign_directory) / "orders/ann.yaml", "moves: [{to: z9}]\n")
    covered, uncovered = (run_fasti("lock", campaign_directory, "--json", *flag) for flag in ((), ["--uncover"]))
    assert [problem["rule"] for problem in covered.json["problems"]] == ["hidden"]
    assert "z9" in uncovered.output and "z9" not in covered.output


@pytest.mark.parametrize("command", ["build", "serve", "publish"])
def test_command_shows_problem_of_locked_turn_only_when_uncovered(campaign_directory, command):
    write_file(get_turn_directory(campaign_directory) / "orders/ann.yaml", "moves: [{to: z9}]\n")
    write_file(get_turn_directory(campaign_directory) / "results.yaml", "{}\n")
    covered, uncovered = (run_fasti(command, campaign_directory, *flag) for flag in ((), ["--uncover"]))
    assert "[hidden]" in covered.output and "z9" not in covered.output and "z9" in uncovered.output


@pytest.mark.parametrize("command", ["status --player ann", "link --player ann", "amend", "mail agree"])
def test_command_that_would_show_the_truth_needs_uncover(campaign_directory, command):
    result = run_fasti(*command.split(), campaign_directory)
    assert result.code == 1 and "--uncover" in result.output


@pytest.mark.parametrize(
    ("options", "expected_players"), [("", ["bob"]), ("--player ann --replace", []), ("--uncover", ["ann", "bob"])]
)
def test_link_prints_only_the_covered_players_link(campaign_directory, options, expected_players):
    assert list(run_fasti("link", campaign_directory, "--json", *options.split()).json["links"]) == expected_players


def test_play_asks_only_the_covered_player_and_then_stops(campaign_directory, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n" + "\n" * 3))
    result = run_fasti("play", campaign_directory)
    assert api.get_pending_inputs(api.open_sound(campaign_directory)).orders_in == ["bob"]
    assert result.code == 0 and "Ann's" not in result.output


@pytest.mark.usefixtures("disabled_map_rendering")
def test_struck_player_is_told_the_reason_in_their_report(campaign_directory):
    write_file(get_turn_directory(campaign_directory) / "orders/ann.yaml", "moves: [{to: z9}]\n")
    api.lock(campaign_directory, strike=True)
    api.advance(campaign_directory)
    mails = api.write_mail(campaign_directory).mails
    assert [(mail.player, "z9" in mail.text) for mail in mails] == [("ann", True), ("bob", False)]


def test_reply_to_a_group_chat_message_has_no_personal_link(tmp_path):
    directory = create_campaign(tmp_path / "club", build_raider(), site_url="https://example.org/")
    chat_path = write_file(tmp_path / "chat.txt", "Ann: Raider to z9\nBob: Ajax to z9\n")
    replies = [report.reply.text for report in api.read_mail(directory, [chat_path]).letters]
    assert len(replies) == 2 and not any("example.org" in text for text in replies)


def test_link_posted_in_the_channel_is_reported_to_its_player_and_the_umpire(tmp_path, discord):
    directory = create_campaign(tmp_path / "club", build_raider(), schedule=SCHEDULE, site_url="https://example.org/")
    run_once(configure_discord(directory), discord)
    link = api.get_personal_links(directory).links["ann"]
    assert link in "".join(discord.list_bot_texts(ANN))
    discord.add_message(ANN, f"Look: {link}", channel_id=CLUB_ID)
    run_once(directory, discord)
    assert all("--replace" in discord.list_bot_texts(user_id)[-1] for user_id in (ANN, UMPIRE))
    assert link not in "".join(discord.list_bot_texts())
