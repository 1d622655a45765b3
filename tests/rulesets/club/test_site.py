"""Tests of a club campaign's site under varied settings and vocabulary."""

import random
import re

import pytest

from engine.campaign_replay import replay_campaign
from engine.kernel.bot_runner import run_bots
from journal.operations.create_campaign import parse_setup_files
from journal.operations.simulate import write_simulated_campaign
from journal.storage.yaml.emitter import format_yaml
from tests.properties.generators import CAMPAIGN_COUNT
from tests.rulesets.club.settings import random_campaign
from tests.rulesets.club.test_setup import PRESETS, RECIPES
from tests.site.checks import built, faults, text_of, untold
from tests.support import PROJECT_DIRECTORY, run_fasti

pytestmark = pytest.mark.slow


def simulate_and_build_site(text, directory, seed=1):
    files = {"campaign.yaml": text}
    write_simulated_campaign(
        directory / "turns",
        files,
        [*run_bots(replay_campaign(parse_setup_files(files)), random.Random(seed).randrange)],
        seed,
    )
    (directory / "turns/story.md").unlink()
    return built(directory, directory / "site")


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_has_finished_example(preset):
    example = PROJECT_DIRECTORY / f"examples/club-{preset}"
    assert run_fasti("check", example, "--json").json == {"problems": []}
    assert run_fasti("status", example, "--json").json["winners"]


def test_every_event_has_chronicle_macro():
    assert untold(PROJECT_DIRECTORY / "examples/club-classic") == []


@pytest.mark.parametrize("seed", range(CAMPAIGN_COUNT // 2))
def test_random_settings_build_valid_site(seed, tmp_path):
    assert faults(simulate_and_build_site(format_yaml(random_campaign(random.Random(seed))), tmp_path, seed)) == []


def test_custom_vocabulary_replaces_default_terms(tmp_path):
    site = simulate_and_build_site(RECIPES["The Rim War"], tmp_path)
    default_terms_pattern = (
        r"(?i)\b(?:senate|elements?|prestige|cit(?:y|ies)|arm(?:y|ies)|(?:be)?sieg\w+|battles?|march\w*|capital)\b"
    )
    text_by_page = {page.parent.relative_to(site).as_posix(): text_of(page.parent) for page in site.rglob("index.html")}
    assert {
        page: matches for page, text in text_by_page.items() if (matches := re.findall(default_terms_pattern, text))
    } == {}
    assert "A fleet may move 1 link a turn." in text_by_page["rules"]
