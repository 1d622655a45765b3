"""`fasti status --player` and `fasti note`."""

import json

import pytest

from journal import api
from tests.hidden.campaigns import write_raider
from tests.support import run_fasti, write_file

NOTE = 'A neutral: "fog" # at c3\n- and rain'


def get_sections(campaign_directory, player):
    status = json.loads(run_fasti("status", campaign_directory, "--player", player, "--json").output)
    return {section["key"]: section["lines"] for section in status["report"]}


def test_status_shows_a_player_only_their_own_forces_and_pending_inputs(tmp_path):
    write_raider(tmp_path)
    status = json.loads(run_fasti("status", tmp_path, "--player", "Bob", "--json").output)
    assert (status["owed"]["orders_owed"], "armies" in status["players"]["ann"]) == (["bob"], False)
    assert "A6" not in run_fasti("status", tmp_path, "--player", "bob").output.upper()
    assert "A6" in run_fasti("status", tmp_path).output.upper()


def test_status_shows_illegal_orders_only_to_their_player(tmp_path):
    write_raider(tmp_path)
    expected = api.get_player_status(tmp_path, "bob")
    write_file(tmp_path / "turns/001/orders/ann.yaml", "moves: nonsense\n")
    assert api.get_player_status(tmp_path, "ann").problems
    assert api.get_player_status(tmp_path, "bob").report == expected.report
    assert run_fasti("status", tmp_path, "--player", "bob").code == 0


def test_note_reaches_only_its_player_and_outlasts_the_turn(tmp_path):
    write_raider(tmp_path)
    for _ in range(2):
        assert run_fasti("note", "--player", "bob", NOTE, tmp_path).code == 0
    assert [(mail.player, NOTE in mail.text) for mail in api.waiting_mail(tmp_path)] == [("bob", True)]
    api.lock(tmp_path)
    assert api.advance(tmp_path).closed.turn == 1
    assert get_sections(tmp_path, "bob")["notes"] == [NOTE]
    assert "notes" not in get_sections(tmp_path, "ann")


@pytest.mark.parametrize(
    ("player", "text"), [("bob", " "), ("bob", "x" * 1001), ("zed", "Fog."), ("bob", "#key=AGE-SECRET-KEY-1ABC")]
)
def test_note_is_refused_for_a_bad_argument(tmp_path, player, text):
    with pytest.raises(api.BadArgument):
        api.add_private_note(write_raider(tmp_path), player, text)
    assert not (tmp_path / "turns/001").exists()


def test_note_is_refused_where_turn_files_are_public(tmp_path):
    write_file(tmp_path / "turns/campaign.yaml", "title: Open\nrules: club\nplayers: {ann: {}, bob: {}}\n")
    with pytest.raises(api.Trouble):
        api.add_private_note(tmp_path, "ann", "Fog.")
    assert run_fasti("status", tmp_path, "--player", "ann").code == 0
