"""Tests that a build with a warm cache produces the same bytes as a cold build, and renders only what has changed."""

import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import Mock

import pytest

from journal import api
from journal.maps.labels import TEMPLATES_DIRECTORY
from journal.site import build_cache, theme, writer
from journal.site.publication import Publication
from tests.site.builders import VICTORY_TURN, build_campaign_site, build_march, build_spain_campaign
from tests.site.checks import built, contents, faults, text_of
from tests.support import PROJECT_DIRECTORY, run_fasti, write_campaign, write_file

EXAMPLES = sorted(path.parent for path in PROJECT_DIRECTORY.glob("examples/*/turns"))


@pytest.fixture(autouse=True)
def _empty_build_cache(tmp_path_factory, monkeypatch):
    cache_root = tmp_path_factory.mktemp("build-cache")
    monkeypatch.setattr(build_cache, "get_cache_root", lambda: cache_root)


@pytest.fixture
def rendered_paths(monkeypatch):
    """The paths of the turn and year pages that builds render, and do not take from the cache."""
    paths, render_page = set(), writer._render_page

    def record_page(publication, path, page_theme):
        paths.update([path] if path.startswith(("turns/", "years/")) else [])
        return render_page(publication, path, page_theme)

    monkeypatch.setattr(writer, "_render_page", record_page)
    return paths


@pytest.fixture
def theme_directory(tmp_path, monkeypatch):
    directory = shutil.copytree(TEMPLATES_DIRECTORY, tmp_path / "theme", ignore=shutil.ignore_patterns("assets"))
    monkeypatch.setattr(theme, "TEMPLATES_DIRECTORY", directory)
    return directory / "rulesets/friends_romans_countrymen"


def build_without_cache(campaign_directory):
    with tempfile.TemporaryDirectory() as directory, pytest.MonkeyPatch.context() as patch:
        patch.setattr(build_cache, "get_cache_root", lambda: Path(directory))
        return contents(api.build(campaign_directory, campaign_directory / "cold").folder)


def list_cache_entries():
    return sorted(path for path in build_cache.get_cache_root().rglob("*") if path.is_file())


@pytest.mark.slow
def test_rebuild_renders_only_affected_pages(tmp_path, rendered_paths):
    campaign_directory = shutil.copytree(
        PROJECT_DIRECTORY / "examples/governors", tmp_path / "club", ignore=shutil.ignore_patterns("site")
    )
    campaign = campaign_directory / "turns/campaign.yaml"

    def list_page_paths(*numbers):
        return {f"{kind}/{number}" for kind in ("turns", "years") for number in numbers}

    changes = [
        (lambda: shutil.rmtree(campaign_directory / "site"), set()),
        (lambda: write_file(next(campaign_directory.glob("turns/001*")) / "story.md", "New"), list_page_paths(1, 2)),
        (
            lambda: [path.write_bytes(path.read_bytes()[:-1]) for path in list_cache_entries()],
            list_page_paths(1, 2, 3, 4, 5),
        ),
        # The campaign is no longer over, so every page's menu gains the order form.
        (lambda: shutil.rmtree(next(campaign_directory.glob("turns/005*"))), list_page_paths(4, 5)),
        (lambda: None, list_page_paths(4, 5)),  # The open turn, and the turn that links to it.
        (
            lambda: write_file(campaign, campaign.read_text().replace("title: ", "title: More ")),
            list_page_paths(1, 2, 3, 4, 5),
        ),
    ]
    api.build(campaign_directory)
    for change, expected_paths in changes:
        change()
        rendered_paths.clear()
        site_files = contents(api.build(campaign_directory).folder)
        assert rendered_paths == expected_paths
        assert site_files == build_without_cache(campaign_directory)


@pytest.mark.slow
def test_rebuild_after_new_turn_and_after_correction_matches_cold_build(tmp_path, rendered_paths):
    campaign = build_spain_campaign(site_url="https://club.example/")
    march_turn = {"orders": {"caesar": build_march("baetica", "lusitania", 2)}}
    api.build(write_campaign(tmp_path, campaign, [{}] * 4))
    for turns, expected_numbers in (
        ([{}] * 5, {2, 4, 5, 6}),  # Turn 2 loses its own link preview.
        ([{}, {}, march_turn, {}, {}], {2, 3, 4, 5, 6}),
    ):
        rendered_paths.clear()
        site_files = contents(api.build(write_campaign(tmp_path, campaign, turns)).folder)
        assert rendered_paths - {"years/1"} == {f"turns/{number}" for number in expected_numbers}
        assert site_files == build_without_cache(tmp_path)


@pytest.mark.slow
def test_rebuild_refreshes_passages_of_changed_turn(tmp_path):
    campaign = build_spain_campaign(start={"year": 1, "season": "winter"}, house_rules={"replacements": [0]})
    plans, page_texts = {"decisions": {"plan/caesar": "none", "plan/pompey": "none"}}, set()
    for die, decisions in ((3, {}), (3, plans), (6, plans)):
        dice = {"votes/caesar": die, "votes/pompey": 4, "speakers": ["caesar", "pompey"]}
        site = api.build(write_campaign(tmp_path, campaign, [{"dice": dice} | decisions])).folder
        assert contents(site) == build_without_cache(tmp_path)
        page_texts.add(text_of(site / "elections"))
    assert len(page_texts) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "campaign_directory",
    [PROJECT_DIRECTORY, *EXAMPLES],
    ids=lambda path: path.name if path != PROJECT_DIRECTORY else "showcase",
)
def test_past_pages_render_without_current_state(campaign_directory):
    publication = Publication(api.open_sound(campaign_directory))
    assert publication.cacheable_theme is not publication.theme
    paths_by_template = {
        page.template: path for path, page in publication.pages.items() if publication.get_page_key(path)
    }
    assert "turn.html" in paths_by_template
    for path in paths_by_template.values():
        assert writer._render_page(publication, path, publication.cacheable_theme) == writer._render_page(
            publication, path, publication.theme
        )


@pytest.mark.slow
def test_template_using_current_position_is_never_stale(tmp_path, theme_directory):
    page = '{% extends "frame/turn.html" %}{% block more %}Caesar now has {{ now.prestige.caesar }}.{% endblock %}'
    write_file(theme_directory / "turn.html", page)
    for gift in (10, 20):
        turns = [{}, {}, {"rulings": [{"why": "Painting", "prestige": {"caesar": gift}}]}]
        site = api.build(write_campaign(tmp_path, build_spain_campaign(), turns)).folder
        assert f"Caesar now has {gift}." in text_of(site / "turns/1")


@pytest.mark.slow
def test_template_edit_invalidates_cache(tmp_path, theme_directory):
    write_campaign(tmp_path, build_spain_campaign(), [{}, {}])
    for word in ("Ave", "Vale"):
        write_file(
            theme_directory / "turn.html", f'{{% extends "frame/turn.html" %}}{{% block more %}}{word}{{% endblock %}}'
        )
        assert word in text_of(api.build(tmp_path).folder / "turns/1")


@pytest.mark.slow
def test_cache_holds_no_secrets_and_drops_unused_entries(tmp_path):
    ruling = {"why": "Public reason", "aside": "Hidden aside", "prestige": {"caesar": 1}}
    open_turn = {"orders": {"caesar": {"proclamation": "Hidden boast"}}, "open": True}
    write_campaign(tmp_path, build_spain_campaign(), [{"rulings": [ruling]}, {}, open_turn])
    write_file(story_path := next(tmp_path.glob("turns/001*")) / "story.md", "Withdrawn story")

    def find_cached_phrases():
        assert api.open_sound(tmp_path).replay.current.number == 3
        api.build(tmp_path)
        cached_bytes = b"".join(path.read_bytes() for path in list_cache_entries())
        return [phrase for phrase in (b"Public reason", b"Withdrawn story", b"Hidden") if phrase in cached_bytes]

    assert find_cached_phrases() == [b"Public reason", b"Withdrawn story"]
    story_path.unlink()
    assert find_cached_phrases() == [b"Public reason"]


def test_build_succeeds_with_unwritable_cache(tmp_path, monkeypatch):
    expected = contents(api.build(write_campaign(tmp_path, build_spain_campaign(), [VICTORY_TURN, {}])).folder)
    monkeypatch.setattr(build_cache, "get_cache_root", lambda: write_file(tmp_path / "not-a-directory", ""))
    assert contents(api.build(tmp_path).folder) == expected


def test_build_reports_progress_up_to_total(tmp_path):
    reports = []
    result = api.build(
        write_campaign(tmp_path, build_spain_campaign(), [{}]), on_progress=lambda *counts: reports.append(counts)
    )
    total_count = len(result.pages) + 2
    assert reports == [(count, total_count) for count in range(1, total_count + 1)]


def test_campaign_without_year_pages_is_built(tmp_path):
    result = run_fasti("simulate", tmp_path, "--preset", "free", "--rules", "club", "--players", 3, "--years", 2)
    assert result.code == 0
    site = api.build(tmp_path).folder
    assert (faults(site), (site / "years").exists()) == ([], False)


def test_rebuild_keeps_unchanged_data_file_and_restores_edited_one(tmp_path):
    site = build_campaign_site(tmp_path, build_spain_campaign(), [{}])
    expected_files, unchanged_path = contents(site), site / "turns/1/map.svg"
    expected_inode = unchanged_path.stat().st_ino
    (site / "turns/1/turn.json").write_text("edited")
    assert contents(built(tmp_path, site)) == expected_files
    assert unchanged_path.stat().st_ino == expected_inode


def test_rebuild_succeeds_without_hard_link_support(tmp_path, monkeypatch):
    site = build_campaign_site(tmp_path, build_spain_campaign(), [{}])
    expected_files = contents(site)
    monkeypatch.setattr(Path, "hardlink_to", Mock(side_effect=PermissionError))
    assert contents(built(tmp_path, site)) == expected_files


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Workers are forked only on Linux.")
def test_worker_processes_render_past_turns_with_the_same_bytes(tmp_path, monkeypatch, rendered_paths):
    api.simulate(tmp_path, rules="club", players=2, years=4)
    expected_contents = build_without_cache(tmp_path)
    rendered_paths.clear()
    monkeypatch.setattr(writer, "MIN_PARALLEL_PLAYER_TURNS", 1)
    for module in ("journal.site.writer", "journal.rendering.worker_processes"):
        monkeypatch.setattr(f"{module}.count_available_workers", lambda: 2)
    assert contents(api.build(tmp_path).folder) == expected_contents
    assert "turns/1" in rendered_paths
    assert "turns/3" not in rendered_paths
