"""Tests of proclamations, portraits, player histories, link previews and the feed."""

import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from journal import api
from journal.site import open_graph
from tests.site.builders import ATTACK_TURN, VICTORY_TURN, build_campaign_site, build_spain_campaign
from tests.site.checks import PageParser, built, contents, faults, text_of
from tests.support import run_fasti, write_campaign, write_file

ATOM = "{http://www.w3.org/2005/Atom}"
SITE_URL = "https://club.example/spain/"
PROCLAMATION = "Spain is mine.\n<script>alert(1)</script> {{ 7 * 7 }} <root> **and** so is Gaul"
STRIKE_RULING = {"why": "Too rude", "strike": {"player": "pompey", "order": "proclamation"}}


def find_files_containing(site, text):
    return [name for name, content in contents(site).items() if text.encode() in content]


@pytest.fixture(scope="module")
def build_report(tmp_path_factory):
    campaign_directory, campaign = tmp_path_factory.mktemp("boasts"), build_spain_campaign()
    campaign["players"]["caesar"] |= {"portrait": "Caesar.png", "history": "Born in the Subura.\nDeep in <debt>."}
    campaign["players"]["pompey"]["portrait"] = "../../elsewhere.png"
    Image.new("RGB", (40, 50), "red").save(picture := io.BytesIO(), "PNG")
    write_file(campaign_directory / "turns/caesar.png", picture.getvalue())
    turns = [
        {
            "orders": {"caesar": {"proclamation": PROCLAMATION}, "pompey": {"proclamation": "Baldy!"}},
            "rulings": [STRIKE_RULING],
        },
        {"orders": {"caesar": {"proclamation": "Still mine."}}},
        {"orders": {"caesar": {"proclamation": "Not yet locked."}}, "open": True},
    ]
    return api.build(write_campaign(campaign_directory, campaign, turns))


def test_proclamation_is_escaped_on_turn_and_player_pages(build_report):
    expected_text = PROCLAMATION.replace("\n", " ")
    assert f"Proclamations Caesar {expected_text}" in text_of(build_report.folder / "turns/1")
    expected_history = f"Late Spring, Year 1 Still mine. Early Spring, Year 1 {expected_text}"
    assert expected_history in text_of(build_report.folder / "players/caesar")
    assert "Lately proclaimed Caesar Still mine." in text_of(build_report.folder)
    assert "feed.xml" in find_files_containing(build_report.folder, "Spain is mine")
    assert find_files_containing(build_report.folder, "<script>alert") == faults(build_report.folder) == []


def test_struck_or_unlocked_proclamation_is_not_published(build_report):
    assert (
        find_files_containing(build_report.folder, "Baldy")
        == find_files_containing(build_report.folder, "Not yet locked")
        == []
    )
    assert "Too rude The umpire strikes the proclamation of Pompey." in text_of(build_report.folder / "rulings")


def test_player_page_shows_portrait_and_warns_if_missing(build_report):
    for path in ("players", "players/caesar"):
        page = PageParser((build_report.folder / path / "index.html").read_text(encoding="utf-8"))
        assert [tag["alt"] for name, tag in page.tags if name == "img"] == ["A portrait of Caesar"]
        assert "Born in the Subura. Deep in <debt>." in text_of(build_report.folder / path)
    assert "About this campaign" not in text_of(build_report.folder)
    assert [(warning.file, "elsewhere.png" in warning.message) for warning in build_report.warnings] == [
        ("turns/campaign.yaml", True)
    ]


@pytest.mark.slow
def test_sealed_proclamation_appears_at_lock_and_can_be_struck(tmp_path):
    campaign_directory, orders_path = (
        tmp_path / "club",
        write_file(tmp_path / "sheet.yaml", {"proclamation": "Veni, vidi."}),
    )
    run_fasti("init", campaign_directory, "--players", "ann,pompey", "--sealed")
    assert run_fasti("seal", campaign_directory, "--player", "pompey", "--orders", orders_path).code == 0
    assert find_files_containing(built(campaign_directory, campaign_directory / "site"), "Veni") == []
    assert [run_fasti(command, campaign_directory).code for command in ("lock", "next")] == [0, 0]
    assert "Pompey Veni, vidi." in text_of(built(campaign_directory, campaign_directory / "site") / "turns/1")
    write_file(next(campaign_directory.glob("turns/001*/results.yaml")), {"rulings": [STRIKE_RULING]})
    assert run_fasti("check", campaign_directory).code == 0
    assert find_files_containing(built(campaign_directory, campaign_directory / "site"), "Veni") == []


def read_open_graph_tags(site, path):
    tags = PageParser((site / path / "index.html").read_text(encoding="utf-8")).tags
    return {tag["property"]: tag["content"] for name, tag in tags if name == "meta" and "property" in tag}


@pytest.mark.slow
def test_link_preview_has_headline_and_cached_map(tmp_path, monkeypatch):
    rendered_titles, draw = [], open_graph.render_preview

    def record_title(thumbnail, layer_images):
        rendered_titles.append(re.search("<title>(.*)</title>", thumbnail.layers[-1].svg)[1])
        return draw(thumbnail, layer_images)

    monkeypatch.setattr(open_graph, "render_preview", record_title)
    site = build_campaign_site(tmp_path, build_spain_campaign(site_url=SITE_URL), [VICTORY_TURN])
    turn, battle = read_open_graph_tags(site, "turns/1"), read_open_graph_tags(site, "battles/1/morena/caesar/pompey")
    assert turn["og:title"] == "Early Spring, Year 1: Pompey defeats Caesar in Morena"
    assert (turn["og:url"], battle["og:description"]) == (
        f"{SITE_URL}turns/1/index.html",
        "Won by Pompey against Caesar.",
    )
    assert battle["og:image"] == turn["og:image"]
    file = site / turn["og:image"].removeprefix(SITE_URL)
    assert Image.open(file).size == (int(turn["og:image:width"]), int(turn["og:image:height"]))
    assert file.stat().st_size < 300_000  # WhatsApp's observed size limit.
    original_files = contents(site)
    assert contents(built(tmp_path, site)) == original_files
    build_campaign_site(tmp_path, build_spain_campaign(site_url=SITE_URL), [VICTORY_TURN, {}])
    assert rendered_titles == ["Spain: Early Spring, Year 1", "Spain: Late Spring, Year 1"]


@pytest.mark.slow
def test_link_previews_of_older_turns_share_one_image(tmp_path):
    site = build_campaign_site(tmp_path, build_spain_campaign(site_url=SITE_URL), [VICTORY_TURN, {}, {}, {}, {}])
    paths = ["turns/1", "turns/2", "battles/1/morena/caesar/pompey", "turns/3", "turns/4", "turns/5", "", "rules"]
    images = [read_open_graph_tags(site, path)["og:image"].removeprefix(SITE_URL) for path in paths]
    assert [images.index(image) for image in images] == [0, 0, 0, 3, 4, 5, 5, 5]
    assert {f"previews/{path.name}" for path in (site / "previews").iterdir()} == set(images)


def test_preview_image_requires_site_url(build_report):
    assert "og:image" not in read_open_graph_tags(build_report.folder, "turns/1")
    assert not (build_report.folder / "previews").exists()


def test_feed_entry_id_changes_when_turn_completes(tmp_path):
    def build_feed_entries(*turns):
        feed = ElementTree.parse(build_campaign_site(tmp_path, build_spain_campaign(), turns) / "feed.xml")
        return {entry.findtext(f"{ATOM}id"): entry.findtext(f"{ATOM}title") for entry in feed.findall(f"{ATOM}entry")}

    pending_entries, complete_entries, later_entries = (
        build_feed_entries(ATTACK_TURN),
        build_feed_entries(VICTORY_TURN),
        build_feed_entries(VICTORY_TURN, {}),
    )
    assert list(pending_entries.values()) == ["Early Spring, Year 1, so far: Pompey faces Caesar in Morena"]
    assert not pending_entries.keys() & complete_entries.keys()
    assert complete_entries.items() < later_entries.items()
