"""Double-blind campaigns at the desk, in Chromium on a phone's screen."""

import pytest

from journal import api
from journal.web.app import open_server
from tests.hidden.remotes import add_remote
from tests.hidden.test_desk import play_first_turn
from tests.mail.builders import build_message
from tests.support import write_file
from tests.web.helpers import click_control, start_desk

pytestmark = pytest.mark.slow


def test_turn_of_20_players_takes_6_clicks(page, tmp_path, mail_servers, disabled_map_rendering):
    """The orders come by mail, and there is no battle."""
    directory, names = tmp_path / "club", [f"General {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]
    api.found(directory, api.NewCampaign(names, "club", preset="double-blind"))
    players = api.open_sound(directory).replay.position.players
    write_file(directory / "private/mail.yaml", {"players": {player: f"{player}@example.org" for player in players}})
    add_remote(mail_servers.configure_campaign(directory))
    api.publish(directory)
    for player in players:
        mail_servers.deliver_message(build_message(player, "All hold."))
    clicks = []
    page.expose_function("recordClick", lambda: clicks.append(1))
    page.add_init_script('addEventListener("click", ({ isTrusted }) => isTrusted && recordClick(), true);')
    page.set_default_timeout(120_000)
    with open_server(directory) as server:  # In this process, so that the maps are not rendered.
        server.run_in_background(server.serve_requests)
        page.goto(server.url)
        for name in ("Fetch the mail", "Back to the turn", "Lock turn"):
            click_control(page, name)
        click_control(page, "Publish", page.locator(".step"))
        click_control(page, "Tell the players")
        click_control(page, "Send: Turn reports")
    assert len(api.open_sound(directory).replay.complete_turns) == 1 and len(clicks) == 6
    assert all(mail_servers.list_sent_to(f"{player}@example.org") for player in players)


def test_uncovering_ends_with_the_browser_session(browser, page, tmp_path):
    with start_desk(play_first_turn(tmp_path, umpire={"plays": "bob"})) as desk_url:
        page.goto(desk_url)
        assert "Vanguard" not in page.content()
        click_control(page, "Uncover…")
        click_control(page, "Uncover", page.locator("main"))
        assert "Vanguard" in page.content()
        with browser.new_context() as context:
            (other_page := context.new_page()).goto(desk_url)
            assert "Vanguard" not in other_page.content()
        click_control(page, "Cover it again")
        page.go_back()
        assert "Vanguard" not in page.content()
