"""The desk of an umpire who plays: no response may depend on what their player cannot know."""

import io
import json
import os
import re
import shutil
from itertools import product
from unittest.mock import patch
from zipfile import ZipFile

import pytest

from journal import api
from journal.web import context
from journal.web.app import create_app
from journal.web.covered_endpoints import BLIND_ACTION_TITLES, PUBLIC_ENDPOINTS, VIEWER_ENDPOINTS
from journal.web.views import mail
from tests.hidden.campaigns import build_river_road
from tests.support import write_campaign, write_file
from tests.web.conftest import DeskClient

WITHHELD = 423
URL_VALUES = {
    "player": ["bob", "eve"],
    "turn": [1],
    "number": [1],
    "name": ["index.html"],
    "filename": ["desk.css"],
    "page_path": ["desk.md"],
    "identity": ["0"],
    "host": ["neocities"],
}
FOREIGN_REPORT = {"at": "elm", "winner": {"side": "cyd"}, "loser": {"side": "fay"}}
FORM_FIELDS = {
    "sure": "yes",
    "player": "eve",
    "text": "Fog.",
    "deadline": "Friday",
    "sheet": "moves: [{army: first-corps, to: elm}]",
    "report": json.dumps(FOREIGN_REPORT),
}
SITE_URLS = ("/journal/index.html", "/publish/preview", "/publish/journal.zip", "/publish/folder", "/schedule/run")
"""The requests that build the whole site, and so are made in one test only."""
RANDOM_PATTERN = re.compile(rb'AGE-SECRET-KEY-1\w+|name="once" value="\w+"|<time .*?</time>')


def write_truth(directory, state, variant):
    """Write The river road, in which the umpire plays Bob at Ash. The two `variant`s differ only east of Cedar.

    `state` is `open` (turn 2), `waiting` (for others' battle in turn 1) or `invalid`.
    """
    campaign = build_river_road() | {"id": "river", "umpire": {"plays": "bob"}}
    campaign["players"]["fay"]["armies"]["reserve"]["troops"] = ("6 foot, 2 horse", "9 foot")[variant]
    write_campaign(directory, campaign)
    api.enter_orders(directory, "dan", f"letters: [{{to: eve, text: {('Hold', 'Withdraw')[variant]}}}]\n")
    if state == "waiting":
        player, army = (("fay", "reserve"), ("eve", "vanguard"))[variant]
        api.enter_orders(directory, player, f"moves: [{{army: {army}, to: elm}}]\n")
    api.lock(directory, fetch=False)
    api.advance(directory)
    if variant:
        api.add_private_note(directory, "eve", "A spy reports.")
    if variant and state == "open":
        api.enter_orders(directory, "eve", "letters: [{to: dan, text: Coming}]\n")
        api.read_mail(directory, [], text="March to Atlantis", player="fay")
    if state == "invalid":
        write_file(directory / "turns/001/results.yaml", ("battles: [", "rulings: 3")[variant])
    assert state == "invalid" or api.open_campaign(directory).replay.state == state
    return directory


def list_requests(app, methods):
    """Return the method and URL of each rule of `app` that has one of `methods`, for each of its `URL_VALUES`."""
    adapter, requests = app.url_map.bind(""), []
    for rule, method in product(app.url_map.iter_rules(), methods):
        # The other actions open another campaign, or lift the cover.
        if method in rule.methods and not (method == "POST" and rule.endpoint in PUBLIC_ENDPOINTS):
            names = sorted(rule.arguments)
            for values in product(*(URL_VALUES[name] for name in names)):
                requests.append((method, adapter.build(rule.endpoint, dict(zip(names, values, strict=True)), method)))
    return sorted(set(requests))


def normalize_response(response, directory):
    content = response.data
    if response.mimetype == "application/zip":
        archive = ZipFile(io.BytesIO(content))
        content = b"".join(archive.read(name) for name in archive.namelist() if not re.search(r"me/\w+\.js", name))
    content = RANDOM_PATTERN.sub(b"", content.replace(bytes(directory), b""))
    return response.status_code, response.headers.get("Location"), content


def walk_desk(base_directory, state, variant, methods, omitted_urls):
    """Return the response to every request of `methods`, and the page after each action, by request."""
    directory = write_truth(base_directory / f"truth-{variant}" / "club", state, variant)
    shutil.copytree(directory / "turns", backup := directory.with_name("backup"))
    (scratch_directory := directory.with_name("scratch")).mkdir()
    app = create_app(directory, scratch_directory)
    client, responses = app.test_client(), {}
    stamps = re.findall(r'name="stamp" value="(\w+)"', client.get("/").text + client.get("/orders/bob").text)
    for method, url in list_requests(app, methods):
        if url in omitted_urls:
            continue
        fields = FORM_FIELDS | {"stamp": stamps[-1 if url == "/orders/bob" else 0]} if method == "POST" else None
        with client.open(url, method=method, data=fields) as response:
            responses[method, url] = normalize_response(response, directory.parent)
        if method == "POST" and response.status_code == 303:
            responses["after", url] = normalize_response(client.get(response.location), directory.parent)
            shutil.rmtree(directory / "turns")
            shutil.copytree(backup, directory / "turns")
    return responses


def list_differences(base_directory, state, methods, omitted_urls=SITE_URLS):
    walks = []
    for variant in (0, 1):
        with patch.dict(os.environ, XDG_DATA_HOME=str(base_directory / f"truth-{variant}" / "data")):
            walks.append(walk_desk(base_directory, state, variant, methods, omitted_urls))
    first, second = walks
    for url in ("/", "/orders/bob", "/players/bob", "/players/bob/page.html", "/post", "/publish", "/publish/key"):
        assert first["GET", url][0] == (WITHHELD if state == "invalid" else 200), url
    if "POST" in methods and state != "invalid":
        assert {"/go-on", "/cover", "/notes", "/post/read", "/publish"} <= {url for key, url in first if key == "after"}
    return [key for key in sorted(first.keys() | second.keys()) if first.get(key) != second.get(key)]


@pytest.fixture(autouse=True)
def refuse_hosts(monkeypatch):
    def connect_host(campaign_directory, *args, **kwargs):
        raise api.Trouble(api.compute_fingerprint(campaign_directory))

    monkeypatch.setattr(api, "connect_host", connect_host, raising=False)


@pytest.fixture
def covered_desk(tmp_path):
    return DeskClient(write_truth(tmp_path / "club", "open", 1), tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("state", ["open", "waiting", "invalid"])
def test_covered_desk_gives_the_same_bytes_for_indistinguishable_truths(tmp_path, state):
    assert list_differences(tmp_path, state, ["GET", "POST"], () if state == "waiting" else SITE_URLS) == []


@pytest.mark.slow
def test_comparison_detects_a_page_that_reads_the_truth(tmp_path, monkeypatch):
    monkeypatch.setattr(mail, "_is_correspondent_visible", lambda player: True)
    assert ("GET", "/post") in list_differences(tmp_path, "open", ["GET"])


@pytest.mark.slow
def test_comparison_detects_a_notice_that_is_not_replaced(tmp_path, monkeypatch):
    monkeypatch.setattr(context, "BLIND_ACTION_TITLES", {})
    assert ("after", "/cover") in list_differences(tmp_path, "waiting", ["GET", "POST"])


def test_allow_lists_name_existing_endpoints(covered_desk):
    endpoints = covered_desk.client.application.view_functions.keys()
    assert {*PUBLIC_ENDPOINTS, *VIEWER_ENDPOINTS, *BLIND_ACTION_TITLES} <= endpoints


def test_new_page_is_withheld_by_default(covered_desk):
    covered_desk.client.application.add_url_rule("/later", "later", lambda: "the truth")
    assert covered_desk.client.get("/later").status_code == WITHHELD


def test_uncovering_lasts_for_one_browser_session_or_until_covered_again(covered_desk):
    client, other_client = covered_desk.client, covered_desk.client.application.test_client()
    response = client.post("/uncover", data={"next": "/rulings"})
    assert response.location == "/rulings" and not re.search("Expires|Max-Age", response.headers["Set-Cookie"])
    assert "Withdraw" in covered_desk.get_text() and 'action="/cover-again"' in covered_desk.get_html("/club")
    assert other_client.get("/rulings").status_code == WITHHELD
    other_client.post("/cover-again")
    assert client.get("/rulings").status_code == WITHHELD


@pytest.mark.parametrize("next_path", ["//example.org", "https://example.org", "/\\example.org", ""])
def test_uncovering_redirects_only_within_the_desk(covered_desk, next_path):
    assert covered_desk.client.post("/uncover", data={"next": next_path}).location == "/"


def test_notice_of_an_uncovered_action_is_not_shown_under_the_cover(covered_desk):
    covered_desk.client.post("/uncover")
    fields = covered_desk.get_hidden_fields("/cover") | {"absent": "cyd"}
    assert covered_desk.post_form("/cover", fields).status_code == 204
    covered_desk.client.post("/cover-again")
    assert 'class="notice' not in covered_desk.get_html()


def test_covered_lock_needs_confirmation_only_while_orders_are_missing(tmp_path):
    desk = DeskClient(write_truth(tmp_path / "club", "open", 0), tmp_path)
    assert 'name="sure"' in desk.post_form("/lock", desk.get_hidden_fields("/lock")).text
    assert len(api.open_campaign(desk.campaign_directory).replay.complete_turns) == 1
    for player in ("ann", "bob", "cyd", "dan", "eve", "fay"):
        api.enter_orders(desk.campaign_directory, player, "{}\n")
    desk.submit_form("/lock")
    assert len(api.open_campaign(desk.campaign_directory).replay.complete_turns) == 2


def test_unreadable_settings_keep_the_cover(covered_desk):
    path = covered_desk.campaign_directory / "turns/campaign.yaml"
    path.write_text(path.read_text() + "\n[broken")
    response = covered_desk.client.get("/")
    assert response.status_code == WITHHELD and "broken" not in response.text
    covered_desk.client.post("/uncover")
    assert "[broken" in covered_desk.get_text()
