"""Tests that build and serve a campaign with a background image, and one with a very large board."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from journal import api
from tests.maps.worlds import paint_island_image

CAMPAIGN = """format: 1
title: The Isle
rules: friends-romans-countrymen
map: map.yaml
players:
  ann: {province: north, troops: {%s: 12}}
  bob: {province: south, troops: {%s: 12}}
  cyd: {province: east, troops: {%s: 12}}
"""
PROVINCES = "provinces: {north: {regions: [%s]}, south: {regions: [%s]}, east: {regions: [%s]}}\n"
ISLE_MAP = """picture: Isle.PNG
regions:
  hill: {at: [400, 300], borders: [dale]}
  dale: {at: [800, 500], borders: [hill, fen]}
  fen: {at: [1700, 700], borders: [dale]}
"""


class Server(ThreadingHTTPServer):
    request_queue_size = 64  # a browser asks for all of a page's files at once


def write_map_campaign(campaign_directory, homes, map_yaml):
    (campaign_directory / "turns").mkdir()
    (campaign_directory / "turns/campaign.yaml").write_text(CAMPAIGN % homes)
    (campaign_directory / "turns/map.yaml").write_text(map_yaml + PROVINCES % homes)
    (campaign_directory / "turns/Isle.PNG").write_bytes(paint_island_image())


@pytest.fixture
def page_loader(tmp_path, browser):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with Server(("127.0.0.1", 0), handler) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield lambda path: page.goto(f"http://127.0.0.1:{server.server_port}/{path}") and page
        server.shutdown()


def test_background_image_is_published_once_and_embedded_in_download(tmp_path, page_loader):
    write_map_campaign(tmp_path, ("hill", "dale", "fen"), ISLE_MAP)
    [warning] = api.check(tmp_path).warnings
    assert str(warning).startswith("turns/map.yaml:5:3: Fen is off the picture")
    assert warning in api.build(tmp_path).warnings
    [picture] = (tmp_path / "site").rglob("*.jpg")
    assert not [file for file in (tmp_path / "site").rglob("*.*") if b"data:image/jpeg" in file.read_bytes()]
    page = page_loader("turns/1/")
    assert page.get_attribute(".map image", "href") == f"../../maps/{picture.name}"
    with page.expect_download() as download:
        page.get_by_text("Download this map").click()
    assert '<image href="data:image/jpeg;base64,/9j/' in download.value.path().read_text(encoding="utf-8")


def test_largest_grid_has_small_page_and_lists_neighbours(tmp_path, page_loader):
    rows = "".join(f"    {('. f . h d ' * 6)[2 * (row % 5) :][:50]}\n" for row in range(20))
    write_map_campaign(tmp_path, ("a1", "b1", "c1"), f"grid:\n  hexes: |\n{rows}")
    api.build(tmp_path)
    assert (tmp_path / "site/turns/1/index.html").stat().st_size < 200_000
    page = page_loader("turns/1/")
    page.evaluate("document.querySelector('figure.map').fastiMap.showPlaceDetails('b1')")
    assert "Forest. Borders A1, C1, A2 and B2." in page.inner_text(".map-card")


@pytest.mark.parametrize("picture_line", ["picture: Isle.PNG\n", ""], ids=["picture", "drawn"])
def test_site_map_shows_from_file_without_javascript(tmp_path, browser, picture_line):
    write_map_campaign(tmp_path, ("hill", "dale", "fen"), ISLE_MAP.replace("picture: Isle.PNG\n", picture_line))
    api.lock(tmp_path)
    site = api.build(tmp_path).folder
    with browser.new_page(java_script_enabled=False, viewport={"width": 360, "height": 740}) as page:
        page.goto((site / "turns/1/index.html").as_uri())
        for label, file in (("After", "turns/1/map.svg"), ("Before", "maps/start.svg")):
            page.get_by_label(label).check()
            shown_map = page.locator(".map-file:visible")
            assert shown_map.get_attribute("data" if picture_line else "src") == f"../../{file}"
            expect(shown_map).not_to_have_css("height", "150px")  # The height of an <object> until it has loaded.
            assert shown_map.bounding_box()["height"] > 200
        assert not page.locator(".map-view").is_visible()
