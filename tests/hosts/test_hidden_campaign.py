"""A double-blind campaign on each web host."""

import pytest

from journal import api
from tests.hidden.campaigns import build_raider
from tests.hidden.remotes import SECRET_WORDS, create_raider, play_turn, read_turn_files, use_new_computer, write_orders
from tests.support import write_campaign, write_file

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("disabled_map_rendering")]


def test_github_token_sets_the_recovery_key_as_the_secret(tmp_path, github):
    api.connect_host(directory := create_raider(tmp_path / "club"), "github", github.key)
    assert github.secrets == {"FASTI_KEY": api.get_recovery_key(directory)}


def test_neocities_site_restores_the_campaign_and_proves_it_at_the_end(tmp_path, neocities):
    write_orders(directory := create_raider(tmp_path / "club", turns=1), "ann")
    result = api.connect_host(directory, "neocities", neocities.key)
    key, site_url = api.get_recovery_key(directory), result.deployment.site_url
    assert any(key in notice for notice in result.notices)
    record_files = {path: content for path, content in neocities.files.items() if path.startswith("record/")}
    assert sorted(record_files) == ["record/commitments.json", "record/turns.age.txt"]
    assert not [word for word in SECRET_WORDS for content in record_files.values() if word in content.lower()]
    with use_new_computer(tmp_path):
        with pytest.raises(api.MissingKeyError):
            api.restore_campaign(tmp_path / "restored", site_url=site_url)
        api.restore_campaign(tmp_path / "restored", key, site_url)
        restored_links = api.get_personal_links(tmp_path / "restored")
    assert restored_links == api.get_personal_links(directory)
    assert read_turn_files(tmp_path / "restored") == read_turn_files(directory)
    assert not api.get_hosting_status(directory).unpublished
    api.replace_personal_link(directory, "ann")
    assert api.get_hosting_status(directory).unpublished
    play_turn(directory)
    api.publish(directory)
    with use_new_computer(tmp_path):
        api.restore_campaign(tmp_path / "reader", site_url=site_url)
        assert api.check(tmp_path / "reader").is_proved


def test_neocities_refuses_a_map_that_the_record_would_lack(tmp_path, neocities):
    write_file(tmp_path / "club/sea.yaml", build_raider()["map"])
    with pytest.raises(api.Trouble, match=r"sea\.yaml"):
        api.connect_host(create_raider(tmp_path / "club", map="../sea.yaml"), "neocities", neocities.key)


def test_neocities_journal_from_before_hidden_is_reported_once(tmp_path, neocities):
    campaign = build_raider() | {"id": "raider"}
    del campaign["house_rules"]["hidden"]
    api.connect_host(directory := write_campaign(tmp_path / "club", campaign), "neocities", neocities.key)
    create_raider(directory)
    assert [any("starting forces" in notice for notice in api.publish(directory).notices) for _ in "12"] == [
        True,
        False,
    ]
