"""The files of the private pages, and the personal links that open them."""

import json
import re
import shutil
import sys

import pyrage
import pytest

from journal import api
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.padding import MIN_PADDED_BYTES
from journal.rendering.disk_cache import get_cache_root
from journal.site.private_pages import write_private_pages
from journal.site.private_pages.files import get_script_file
from tests.hidden.campaigns import build_river_road, play_bot_turns, write_raider, write_river_road
from tests.hidden.private_pages import decrypt_private_page, decrypt_script
from tests.site.checks import built, contents
from tests.support import run_fasti, run_for_report, write_campaign

OPEN_TURN = {"open": True}
BATTLE_TURN = {"orders": {"cyd": {"moves": [{"army": "second-corps", "to": "dale"}]}}}
BATTLE_REPORT = {"at": "dale", "winner": {"side": "cyd", "lost": 1}, "loser": {"side": "eve", "lost": 2}}


def get_link_keys(campaign_directory):
    links = api.get_personal_links(campaign_directory).links
    return {player: link.partition("#key=")[2] for player, link in links.items()}


def write_pages(campaign_directory):
    """Write the private pages alone to an empty site directory, and return it."""
    shutil.rmtree(site_directory := campaign_directory / "site", ignore_errors=True)
    site_directory.mkdir()
    write_private_pages(api.open_sound(campaign_directory), site_directory)
    return site_directory


def read_pages(campaign_directory):
    """Return the decrypted content of each player's page."""
    site_directory = write_pages(campaign_directory)
    link_keys = get_link_keys(campaign_directory)
    return {player: decrypt_private_page(site_directory, link_key) for player, link_key in link_keys.items()}


def get_form_data(content):
    return json.loads(re.search(r'id="menus">(.*?)</script>', content["views"]["orders"])[1])


def list_opening_files(site_directory, link_key):
    """Return the paths of the scripts in `site_directory` that `link_key` decrypts."""
    files = []
    for path in site_directory.glob("me/*.js"):
        try:
            decrypt_script(path.read_text(encoding="utf-8"), link_key)
        except pyrage.DecryptError:
            continue
        files.append(path.relative_to(site_directory).as_posix())
    return files


def test_link_key_opens_only_its_own_script_and_all_scripts_have_one_size(tmp_path):
    site_directory = write_pages(write_river_road(tmp_path, [BATTLE_TURN]))
    for player, link_key in get_link_keys(tmp_path).items():
        assert list_opening_files(site_directory, link_key) == [get_script_file(link_key)]
        script = (site_directory / get_script_file(link_key)).read_text(encoding="utf-8")
        assert len(decrypt_script(script, link_key)) == MIN_PADDED_BYTES
        form_data = get_form_data(decrypt_private_page(site_directory, link_key))
        assert [form_player["id"] for form_player in form_data["players"]] == [player]
    assert len({path.stat().st_size for path in site_directory.glob("me/*.js")}) == 1


def test_scripts_grow_together_when_one_player_has_much_to_read(tmp_path, monkeypatch):
    monkeypatch.setattr("journal.site.private_pages.files.compute_padded_size", lambda byte_count: byte_count)
    site_directory = write_pages(write_river_road(tmp_path, [BATTLE_TURN]))
    assert len({path.stat().st_size for path in site_directory.glob("me/*.js")}) == 1


def test_plaintext_is_identical_for_truths_that_the_player_cannot_tell_apart(tmp_path):
    def write_voyage(name, destination, open_orders):
        turns = [{"orders": {"ann": {"moves": [{"army": "raider", "to": destination}]}}}, OPEN_TURN | open_orders]
        return write_raider(tmp_path / name, turns)

    first = read_pages(write_voyage("first", "a3", {}))
    second = read_pages(write_voyage("second", "b6", {"orders": {"ann": {"hold": True}}}))
    assert first["bob"] == second["bob"]
    assert first["ann"] != second["ann"]
    assert (tmp_path / "first/site/me/index.html").read_bytes() == (tmp_path / "second/site/me/index.html").read_bytes()


def test_plaintext_during_a_battle_is_identical_whatever_the_enemy_has_ordered_elsewhere(tmp_path):
    def read_page(name, enemy_orders):
        campaign = build_river_road(sight=0, couriers={"speed": 3})
        turn = {"orders": BATTLE_TURN["orders"] | enemy_orders}
        return read_pages(write_campaign(tmp_path / name, campaign, [turn]))["cyd"]

    enemy_orders = {
        "eve": {"retreat_to": "cedar", "letters": [{"to": "dan", "text": "Help"}]},
        "fay": {"moves": [{"army": "reserve", "to": "elm"}]},
    }
    quiet_page = read_page("quiet", {})
    assert any("result-form" in html for html in quiet_page["views"].values())
    assert quiet_page == read_page("busy", enemy_orders)


def test_letter_keeps_its_paragraphs_in_every_view(tmp_path):
    letter_turn = {"orders": {"ann": {"letters": [{"to": "bob", "text": "Hold <b>.\n\nThen march."}]}}}
    write_river_road(tmp_path, [letter_turn, {}, OPEN_TURN], couriers={"speed": 3, "capture": "never"})
    views = read_pages(tmp_path)["bob"]["views"]
    assert "Hold &lt;b&gt;.\n\nThen march." in views["report"]
    for view_id in ("letters", "timeline"):
        assert "Hold &lt;b&gt;.<br><br>Then march." in views[view_id]


@pytest.mark.skipif(sys.platform != "linux", reason="Workers are forked only on Linux.")
def test_worker_processes_give_the_same_plaintext(tmp_path, monkeypatch):
    monkeypatch.setattr("journal.rendering.worker_processes.count_available_workers", lambda: 2)
    serial_pages = read_pages(write_river_road(tmp_path, [BATTLE_TURN]))
    monkeypatch.setattr("journal.site.private_pages.files._MIN_PARALLEL_PLAYER_TURNS", 0)
    assert read_pages(tmp_path) == serial_pages


def test_late_entrant_has_a_page_from_their_first_turn(tmp_path):
    campaign = build_river_road(couriers={"speed": 3})
    campaign["players"]["gus"] = {"team": "red", "joins": 2, "capital": "cedar", "troops": "2 foot"}
    assert "gus" not in read_pages(write_campaign(tmp_path, campaign))
    content = read_pages(write_campaign(tmp_path, campaign, [{}, {}]))["gus"]
    assert get_form_data(content)["players"][0]["papers"]


def test_pending_battle_has_a_view_only_for_its_players(tmp_path):
    pages = read_pages(write_river_road(tmp_path, [BATTLE_TURN]))
    view_ids = {player: [key for key in content["views"] if "/" in key] for player, content in pages.items()}
    assert [player for player in pages if view_ids[player]] == ["cyd", "eve"]
    assert "result-form" in pages["cyd"]["views"][view_ids["cyd"][0]]
    assert list(get_form_data(pages["cyd"])["players"][0]["battles"]) == [f"#page={view_ids['cyd'][0]}"]


def test_views_request_nothing_and_link_only_to_views_and_rules(tmp_path):
    write_river_road(tmp_path, [BATTLE_TURN | {"battles": [BATTLE_REPORT]}, OPEN_TURN])
    for content in read_pages(tmp_path).values():
        html = "".join(content["views"].values())
        assert not re.findall(r"<link|<img|<object| src=|AGE-SECRET|data-share |<root>", html)
        links = re.findall(r'<a [^>]*href="([^"]*)"', html)
        assert {link.partition("#")[0] for link in links} <= {"", "../rules/index.html"}
        view_ids = {link.removeprefix("#page=").partition("&")[0] for link in links if link.startswith("#page=")}
        assert view_ids <= set(content["views"])
        assert len(content["frames"]) == 2


def test_order_form_is_prefilled_with_own_orders_and_has_no_pull_request(tmp_path):
    campaign = build_river_road() | {"repository": "club/river"}
    content = read_pages(write_campaign(tmp_path, campaign, [BATTLE_TURN | OPEN_TURN]))["cyd"]
    form_data = get_form_data(content)
    assert len(form_data["players"][0]["papers"][0]["start"]) == 1
    assert form_data["turn"]["repository"] is None
    assert 'data-part="request"' not in content["views"]["orders"]


def test_letters_view_keeps_an_old_note_for_its_addressee_alone(tmp_path):
    api.add_private_note(write_raider(tmp_path), "ann", "Fog <b>tomorrow</b>")
    pages = read_pages(write_raider(tmp_path, [{}, {}, {}]))
    assert "Fog &lt;b&gt;tomorrow" in pages["ann"]["views"]["letters"]
    assert "tomorrow" not in json.dumps(pages["bob"])


@pytest.mark.slow
def test_build_writes_no_hidden_text_or_key_in_clear(tmp_path):
    orders = {"bob": {"letters": [{"to": "ann", "text": "Zanzibar at dawn"}]}}
    write_river_road(tmp_path, [{"orders": orders}, {}, OPEN_TURN], couriers={"speed": 3})
    site_directory, keys = built(tmp_path, tmp_path / "site"), ensure_campaign_keys(api.open_sound(tmp_path))
    assert "Zanzibar at dawn" in decrypt_private_page(site_directory, keys.link_keys["ann"])["views"]["letters"]
    secrets = [text.encode() for text in ("Zanzibar", keys.record_key, *keys.link_keys.values())]
    files = contents(site_directory) | contents(get_cache_root() / "builds")
    assert [name for name, data in files.items() if any(secret in data for secret in secrets)] == []


@pytest.mark.slow
def test_revealed_campaign_has_the_page_and_no_ciphertext(tmp_path):
    play_bot_turns(write_campaign(tmp_path, build_river_road() | {"turns": 2}), None)
    assert [path.name for path in (write_pages(tmp_path) / "me").iterdir()] == ["index.html"]


def test_link_command_prints_the_same_links_each_time(tmp_path):
    write_campaign(tmp_path, build_river_road() | {"site_url": "https://club.example/river"})
    links = run_for_report("link", tmp_path)["links"]
    assert len(set(links.values())) == 6
    assert links["bob"].startswith("https://club.example/river/me/index.html#key=AGE-SECRET-KEY-1")
    assert run_fasti("link", tmp_path, "--player", "Bob").output == f"{links['bob']}\n"


def test_link_is_a_file_address_without_site_url(tmp_path):
    report = api.get_personal_links(write_raider(tmp_path), "ann")
    assert report.is_local
    assert report.links["ann"].startswith(f"{(tmp_path / 'site/me/index.html').as_uri()}#key=")


@pytest.mark.parametrize("arguments", [["--replace"], ["--player", "zed"], ["--player", "zed", "--replace"]])
def test_link_command_refuses_bad_arguments_and_changes_no_key(tmp_path, arguments):
    link_keys = get_link_keys(write_raider(tmp_path))
    assert run_fasti("link", tmp_path, *arguments).code == 2
    assert get_link_keys(tmp_path) == link_keys


def test_ordinary_campaign_has_no_links_or_pages(tmp_path):
    del (campaign := build_river_road())["house_rules"]["hidden"]
    assert run_fasti("link", write_campaign(tmp_path, campaign)).code == 1
    assert list(write_pages(tmp_path).iterdir()) == []


@pytest.mark.parametrize(
    "revoke_link",
    [
        lambda directory: run_for_report("link", directory, "--player", "ann", "--replace"),
        lambda directory: api.transfer_faction(directory, "ann", "Eve"),
    ],
    ids=["replace", "handover"],
)
def test_revoked_link_opens_nothing_in_the_next_build(tmp_path, revoke_link):
    old_keys = get_link_keys(write_raider(tmp_path, [{}, OPEN_TURN]))
    revoke_link(tmp_path)
    new_keys, site_directory = get_link_keys(tmp_path), write_pages(tmp_path)
    assert list_opening_files(site_directory, old_keys["ann"]) == []
    assert list_opening_files(site_directory, new_keys["ann"]) == [get_script_file(new_keys["ann"])]
    assert new_keys["bob"] == old_keys["bob"]


def test_handover_that_is_written_in_advance_changes_the_link_at_its_turn(tmp_path):
    campaign = build_river_road(couriers={"speed": 3})
    campaign["players"]["ann"]["handovers"] = [{"turn": 2, "name": "Gus"}, {"turn": 4, "name": "Hal"}]
    link_keys = [get_link_keys(write_campaign(tmp_path, campaign, [{}] * turn_count))["ann"] for turn_count in range(4)]
    assert [link_keys.index(link_key) for link_key in link_keys] == [0, 1, 1, 3]


def test_preview_embeds_the_content_that_the_link_opens(tmp_path):
    content = read_pages(write_river_road(tmp_path, [BATTLE_TURN]))["cyd"]
    html = api.render_private_page(tmp_path, "cyd", "../")
    assert json.loads(re.search(r'id="private-data">(.*?)</script>', html)[1])["content"] == content
