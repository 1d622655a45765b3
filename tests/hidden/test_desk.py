"""The desk of a double-blind campaign: set-up, the truth, each player's views, links, notes and the recovery key."""

import html
import json

import pytest

from journal import api
from tests.hidden.campaigns import build_river_road, write_river_road
from tests.hidden.remotes import add_remote
from tests.support import write_campaign, write_file
from tests.web.conftest import DeskClient

NEW_CAMPAIGN_URL = "/new?rules=club&preset=double-blind"
LETTER = "Hold <b>Dale</b>"


def play_first_turn(directory, **keys):
    """Play turn 1 of The river road, with `keys` in campaign.yaml: Bob's corps sets out for Fir, and Dan writes."""
    write_campaign(directory, build_river_road() | keys)
    api.enter_orders(directory, "bob", "moves: [{army: first-corps, to: fir, on_contact: halt}]\n")
    api.enter_orders(directory, "dan", f"letters: [{{to: eve, text: {LETTER}}}]\n")
    api.lock(directory, fetch=False)
    api.advance(directory)
    return directory


@pytest.fixture
def desk(tmp_path):
    return DeskClient(play_first_turn(tmp_path / "club", site_url="https://club.example/"), tmp_path)


@pytest.fixture
def sent_mail(desk, mail_servers):
    """A function that returns the plain text of each message that a player has been sent."""
    players = {player: f"{player}@example.org" for player in build_river_road()["players"]}
    write_file(desk.campaign_directory / "private/mail.yaml", {"players": players})
    mail_servers.configure_campaign(desk.campaign_directory)
    return lambda player: [
        mail.get_body(["plain"]).get_content() for mail in mail_servers.list_sent_to(players[player])
    ]


@pytest.mark.slow
def test_new_campaign_form_sets_commanders_and_the_umpires_player(tmp_path):
    desk = DeskClient(tmp_path / "club", tmp_path)
    fields = {"players": "Ann Lee\nBob\nCyd", "field:hidden.commander:0": "Bob", "field:hidden.commander:1": "Ann Lee"}
    assert desk.get_html(NEW_CAMPAIGN_URL).count('name="field:hidden.friends"') == 1
    for teams in ("Red Ann Lee", "Red: Ann Lee Bob", "Red: Ann Lee, Bob\nBlue: Bob"):
        assert desk.submit_for_feedback(NEW_CAMPAIGN_URL, fields, NEW_CAMPAIGN_URL, teams=teams)
    fields["teams"] = "Red Army: ann lee, Bob,\r\n\r\nBlue: Cyd"
    assert "Zed" in desk.submit_for_feedback(NEW_CAMPAIGN_URL, fields, NEW_CAMPAIGN_URL, plays="Zed")
    desk.submit_form(NEW_CAMPAIGN_URL, fields, NEW_CAMPAIGN_URL, plays="ann lee")
    replay = api.open_sound(desk.campaign_directory).replay
    assert (replay.position.house.hidden.commander, api.get_covered_viewer(replay)) == ({"bob": "ann-lee"}, "ann-lee")
    assert [entry.team for entry in replay.campaign.players.values()] == ["red-army", "red-army", "blue"]


def test_settings_offer_umpire_plays_only_in_a_double_blind_campaign(desk, tmp_path):
    assert 'name="field:umpire.plays"' in desk.get_html("/club")
    api.found(tmp_path / "open", api.NewCampaign(["Ann", "Bob"], "club"))
    open_desk = DeskClient(tmp_path / "open", tmp_path)
    assert "umpire.plays" not in open_desk.get_html("/club") and 'class="banner' not in open_desk.get_html()
    assert open_desk.client.get("/players").status_code == open_desk.client.get("/publish/key").status_code == 404


def test_dashboard_shows_every_force_route_and_letter_as_secret(desk):
    page_html = desk.get_html()
    replay = api.open_sound(desk.campaign_directory).replay
    sections = replay.rules.visibility.build_umpire_report(replay.position)
    assert [section.key for section in sections] == ["couriers", *(f"forces/{id}" for id in replay.position.players)]
    assert "Fir" in sections[2].lines[0] and LETTER in sections[0].lines[0]
    assert all(line in html.unescape(page_html) for section in sections for line in section.lines)
    assert 'class="banner secret"' in page_html and LETTER not in page_html


@pytest.mark.parametrize("path", ["/players/cyd", "/players/cyd/page.html", "/orders/cyd"])
def test_player_views_have_only_that_players_knowledge(desk, path):
    page_html = desk.get_html(path)
    assert "second corps" in page_html.lower()
    assert not any(secret in page_html.lower() for secret in ("vanguard", "first corps", "hold &lt;"))
    assert ('class="banner limited"' in page_html) == (path != "/players/cyd/page.html")


def test_mail_preview_has_the_readers_report_and_sends_nothing(desk, sent_mail, disabled_map_rendering):
    [report] = api.write_mail(desk.campaign_directory, players=["cyd"]).mails
    page_html = html.unescape(desk.get_html("/post/preview/cyd"))
    assert report.text.strip().splitlines()[0] in page_html and report.subject in page_html
    assert not any(secret in page_html for secret in ("Vanguard", "First Corps", "Hold <"))
    assert "cyd@example.org" in page_html and sent_mail("cyd") == []


def test_orders_for_a_player_take_far_destinations_and_letters(desk):
    sheet = "moves: [{army: second-corps, to: ash}]\nletters: [{to: ann, text: Coming}]"
    desk.submit_form("/orders/cyd", {"sheet": sheet}, "/orders/cyd")
    assert len(api.inspect_orders(desk.campaign_directory, "cyd").orders) == 2


@pytest.mark.parametrize("move", ["{army: reserve, to: elm}", "{army: vanguard, to: elm}"])
def test_chat_summary_names_no_player_or_battle(tmp_path, move):
    directory = write_river_road(tmp_path / "club", [])
    desk = DeskClient(directory, tmp_path)

    def get_summary():
        return desk.get_html("/post").partition('id="summary"')[2].partition("</textarea>")[0]

    open_summary = get_summary()
    api.enter_orders(directory, "fay" if "reserve" in move else "eve", f"moves: [{move}]\n")
    assert get_summary() == open_summary
    desk.submit_form("/lock")
    assert api.open_sound(directory).replay.waiting
    assert not any(name in get_summary() for name in ("Elm", "Cyd", "Fay", "Eve"))


def test_link_is_shown_only_on_request_and_can_be_replaced(desk):
    old_link = api.get_personal_links(desk.campaign_directory).links["bob"]
    assert "AGE-SECRET" not in desk.get_html("/players") and old_link in desk.get_html("/players/bob/link")
    assert "AGE-SECRET" not in desk.submit_form("/players/bob/link", page_path="/players")
    assert api.get_personal_links(desk.campaign_directory).links["bob"] != old_link


@pytest.mark.slow
def test_links_are_sent_each_to_its_player_and_stored_nowhere_in_the_campaign(desk, sent_mail):
    desk.submit_form("/links/send", page_path="/players")
    desk.submit_form("/links/send", page_path="/players", player="bob")
    links = api.get_personal_links(desk.campaign_directory).links
    assert [links["bob"] in text for text in sent_mail("bob")] == [True, True]
    assert [(links["eve"] in text, text.count("AGE-SECRET")) for text in sent_mail("eve")] == [(True, 1)]
    assert not any(b"AGE-SECRET" in path.read_bytes() for path in desk.campaign_directory.rglob("*") if path.is_file())


@pytest.mark.slow
def test_note_is_sent_only_to_its_player_and_only_on_request(desk, sent_mail):
    desk.submit_form("/notes", page_path="/players", player="eve", text="Fog at Dale.")
    desk.submit_form("/notes", page_path="/players", player="bob", text="Rain at Ash.", send="yes")
    assert (["Rain at Ash." in text for text in sent_mail("bob")], sent_mail("eve")) == ([True], [])
    assert "Fog at Dale." in desk.get_text("/players/eve") and "Fog at Dale." not in desk.get_text("/players/bob")


@pytest.mark.slow
@pytest.mark.parametrize("umpire", [{}, {"plays": "bob"}])
def test_first_publication_leads_to_the_recovery_key(tmp_path, umpire):
    desk = DeskClient(play_first_turn(tmp_path / "club", umpire=umpire), tmp_path)
    add_remote(desk.campaign_directory)
    page_text = desk.submit_form("/publish", page_path="/publish")
    key = api.get_recovery_key(desk.campaign_directory)
    assert page_text.count(key) == 1 and key in desk.client.get("/publish/key.txt").text
    assert key not in desk.submit_form("/publish", page_path="/publish")
    desk.submit_form("/publish/key", page_path="/publish/key", folder=str(tmp_path / "backup"))
    assert any(key in path.read_text() for path in (tmp_path / "backup").iterdir())


def test_covered_umpire_enters_only_their_own_battle(tmp_path):
    directory = write_campaign(tmp_path / "club", build_river_road() | {"umpire": {"plays": "cyd"}})
    api.enter_orders(directory, "fay", "moves: [{army: reserve, to: elm}]\n")
    api.enter_orders(directory, "bob", "moves: [{army: first-corps, to: cedar}]\n")
    api.enter_orders(directory, "eve", "moves: [{army: vanguard, to: cedar}]\n")
    desk = DeskClient(directory, tmp_path)
    desk.submit_form("/lock", sure="yes")
    battles = api.open_sound(directory).replay.waiting.values()
    [own_battle] = [battle for battle in battles if "cyd" in battle.sheet.players]
    [other_battle] = [battle for battle in battles if battle is not own_battle]
    assert desk.client.get(f"/battle?key={other_battle.key}").data == desk.client.get("/battle?key=none").data

    def submit_result(battle):
        winner, loser = ({"side": force.side} for force in battle.sheet.forces)
        report = json.dumps({"at": battle.sheet.at, "winner": winner, "loser": loser})
        fields = desk.get_hidden_fields("/battle", f"/battle?key={own_battle.key}")
        return desk.post_form("/battle", fields | {"report": report}).status_code

    assert (submit_result(other_battle), submit_result(own_battle)) == (422, 204)
    assert [*api.open_sound(directory).replay.waiting] == [other_battle.key]


def test_replaced_link_makes_publishing_the_next_action(desk):
    add_remote(directory := desk.campaign_directory)
    api.publish(directory)
    assert api.get_next_actions(directory)[0].kind == "orders"
    api.replace_personal_link(directory, "cyd")
    assert api.get_next_actions(directory)[0].kind == "publish"


@pytest.mark.slow
def test_preview_serves_every_file_in_its_maps_directory(desk, tmp_path):
    desk.get_html("/journal/index.html")
    paths = list((tmp_path / "site/maps").iterdir())
    assert any(path.suffix == ".js" for path in paths)
    for path in paths:
        with desk.client.get(f"/journal/maps/{path.name}") as response:
            assert response.data == path.read_bytes()


def test_dashboard_points_to_the_links_until_the_first_orders_are_in(tmp_path):
    desk = DeskClient(write_river_road(tmp_path / "club", [{"open": True}]), tmp_path)
    assert 'data-hint="links"' in desk.get_html()
    api.enter_orders(desk.campaign_directory, "bob", "moves: [{to: fir}]\n")
    assert 'data-hint="links"' not in desk.get_html()


def test_dashboard_warns_before_the_publication_that_reveals_everything(tmp_path):
    desk = DeskClient(play_first_turn(tmp_path / "club", turns=1), tmp_path)
    add_remote(desk.campaign_directory)
    assert 'data-hint="reveal"' in desk.get_html()


def test_chronicle_lists_a_stance_with_the_marches_and_not_the_letters(desk):
    sections = desk.get_html().split('<h3 class="phase">')[1:]
    (section,) = [section for section in sections if "will halt on contact" in section]
    assert "marches from" in section
    assert "writes from" not in section
