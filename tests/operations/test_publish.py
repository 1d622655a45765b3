"""`lock` and `publish`, against a local bare repository in place of GitHub."""

import os
import shutil

import pytest
from git import Git

from journal.loader import open_sound
from journal.seals import secret_store
from journal.storage.history import read_history
from tests.cli.helpers import list_problems, run_git, run_successfully, snapshot_files
from tests.mail.builders import INVASION, MARCH, VOYAGE, create_campaign, get_turn_directory
from tests.support import run_fasti, run_for_report, write_file

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _empty_git_config(monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


def publish_to_bare_repository(campaign_directory):
    run_git(campaign_directory.parent, "init", "-q", "--bare", "-b", "main", "shared.git")
    run_git(campaign_directory, "init", "-qb", "main")
    run_git(campaign_directory, "remote", "add", "origin", campaign_directory.parent / "shared.git")
    run_successfully("publish", campaign_directory)
    return campaign_directory


@pytest.fixture
def published_campaign(tmp_path):
    return publish_to_bare_repository(create_campaign(tmp_path / "club"))


def push_from_clone(campaign_directory, relative_path, text):
    """Commit `text` at `relative_path` in another clone and push it, as a merged pull request would."""
    clone_directory = campaign_directory.parent / "clone"
    if not clone_directory.exists():
        run_git(campaign_directory.parent, "clone", "-q", "shared.git", "clone")
    run_git(clone_directory, "pull", "-q")
    write_file(clone_directory / relative_path, text)
    run_git(clone_directory, "add", "-A")
    run_git(clone_directory, "commit", "-qm", "Orders")
    run_git(clone_directory, "push", "-q")


def get_turn_file_path(campaign_directory, file_name):
    return f"turns/{get_turn_directory(campaign_directory).name}/{file_name}"


def list_remote_files(campaign_directory):
    return run_git(campaign_directory.parent / "shared.git", "ls-tree", "-r", "--name-only", "main").split()


def test_publish_describes_turn_and_omits_addresses(published_campaign):
    write_file(get_turn_directory(published_campaign) / "orders/cyd.yaml", INVASION)
    run_successfully("lock", published_campaign)
    report = run_for_report("publish", published_campaign)
    assert (report["pushed"], report["remote"]) == (True, "origin")
    subjects = run_git(published_campaign.parent / "shared.git", "log", "--format=%s").splitlines()
    assert subjects[0] == "Turn 1 (Early Spring, Year 1) is locked, and waits for 1 die"
    assert get_turn_file_path(published_campaign, "orders/cyd.yaml") in list_remote_files(
        published_campaign
    ) and "private/mail.yaml" not in list_remote_files(published_campaign)
    report = run_for_report("publish", published_campaign)
    assert (report["pushed"], report["remote"]) == (False, "origin")


def test_lock_pulls_merged_orders(published_campaign):
    push_from_clone(published_campaign, get_turn_file_path(published_campaign, "orders/ann.yaml"), MARCH)
    write_file(get_turn_directory(published_campaign) / "orders/bob.yaml", VOYAGE)
    report = run_for_report("lock", published_campaign)
    assert report["remote"]["taken"] == [get_turn_file_path(published_campaign, "orders/ann.yaml")]
    assert report["silent"] == ["cyd"]
    run_successfully("next", published_campaign)
    run_successfully("publish", published_campaign)
    assert list_problems(published_campaign) == []


def test_lock_reports_file_that_conflicts_with_remote(published_campaign):
    push_from_clone(published_campaign, get_turn_file_path(published_campaign, "orders/ann.yaml"), MARCH)
    write_file(get_turn_directory(published_campaign) / "orders/ann.yaml", MARCH.replace("4", "2"))
    before = snapshot_files(published_campaign)
    result = run_fasti("lock", published_campaign)
    assert result.code == 1 and "orders/ann.yaml" in result.output and snapshot_files(published_campaign) == before


def test_lock_continues_offline_with_notice(published_campaign):
    (published_campaign.parent / "shared.git").rename(published_campaign.parent / "away.git")
    assert run_for_report("lock", published_campaign)["remote"]["unreachable"]
    assert (get_turn_directory(published_campaign) / "results.yaml").exists()
    result = run_fasti("publish", published_campaign)
    assert result.code == 1 and "saved on this computer" in result.output and "cannot be reached" in result.output


def test_publish_withholds_open_orders_without_reveal(published_campaign):
    write_file(published_campaign / (relative_path := get_turn_file_path(published_campaign, "orders/ann.yaml")), MARCH)
    run_git(published_campaign, "add", relative_path)
    assert run_for_report("publish", published_campaign)["withheld"] == [relative_path]
    assert relative_path not in list_remote_files(published_campaign)
    assert run_for_report("publish", published_campaign, "--reveal")["revealed"] == [relative_path]
    assert relative_path in list_remote_files(published_campaign)


def test_publish_never_commits_keys_or_mail(tmp_path):
    campaign_directory = publish_to_bare_repository(create_campaign(tmp_path / "club", sealed=True))
    (secret_path,) = secret_store.iter_secret_files(secret_store.get_directory(open_sound(campaign_directory)))
    shutil.copy(secret_path, get_turn_directory(campaign_directory) / "story.md")
    write_file(campaign_directory / "ann.eml", "March 4 to Morena")
    left_out = run_for_report("publish", campaign_directory, "--reveal")["left_out"]
    assert any(relative_path.endswith("story.md") for relative_path in left_out)
    assert not [
        relative_path
        for relative_path in list_remote_files(campaign_directory)
        if relative_path.endswith(("story.md", ".eml"))
    ]


def test_publish_refuses_invalid_campaign(published_campaign):
    write_file(get_turn_directory(published_campaign) / "results.yaml", {"dice": {"nothing": 3}})
    assert run_fasti("publish", published_campaign).code == 1 and get_turn_file_path(
        published_campaign, "results.yaml"
    ) not in list_remote_files(published_campaign)


def test_publish_reports_orders_merged_after_lock(published_campaign):
    run_successfully("lock", published_campaign)
    push_from_clone(
        published_campaign, late_orders_path := get_turn_file_path(published_campaign, "orders/ann.yaml"), MARCH
    )
    result = run_fasti("publish", published_campaign)
    assert result.code == 1 and late_orders_path in result.output and "fasti unlock" in result.output
    campaign_copy = shutil.copytree(published_campaign, published_campaign.parent / "twin")
    run_successfully("unlock", campaign_copy, "--why", "Ann's request was merged late.")
    run_successfully("lock", campaign_copy)
    assert (campaign_copy / late_orders_path).exists()
    run_successfully("publish", published_campaign, "--keep-mine")
    assert late_orders_path not in list_remote_files(published_campaign) and "Orders" in run_git(
        published_campaign, "log", "--format=%s"
    )


def test_publish_reports_conflict_without_force_push(published_campaign):
    push_from_clone(published_campaign, story_path := get_turn_file_path(published_campaign, "story.md"), "Theirs.")
    write_file(published_campaign / story_path, "Mine.")
    remote_head = run_git(published_campaign.parent / "shared.git", "rev-parse", "main").strip()
    result = run_fasti("publish", published_campaign)
    assert result.code == 1 and f"changed both here and there: {story_path}" in result.output
    assert (published_campaign / story_path).read_text() == "Mine."
    run_successfully("publish", published_campaign, "--keep-mine")
    assert remote_head in run_git(published_campaign.parent / "shared.git", "rev-list", "main")


def test_publish_explains_push_rejected_by_hook(published_campaign):
    write_file(published_campaign.parent / "shared.git/hooks/pre-receive", "#!/bin/sh\nexit 1\n").chmod(0o755)
    run_successfully("lock", published_campaign)
    result = run_fasti("publish", published_campaign)
    assert result.code == 1 and "has a rule that turns this away" in result.output


def test_git_ownership_error_is_reported(published_campaign, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    assert "safe.directory" in read_history(published_campaign).error
    assert "belongs to another user" in run_fasti("publish", published_campaign).output
    output = run_successfully("init", published_campaign / "inner", "--players", "ann")
    assert "belongs to another user" in output and "Git is not installed" not in output


@pytest.mark.parametrize(
    ("server_message", "expected"),
    [
        ("error: GH007: Your push would publish a private email address.", "git config user.email"),
        ("error: GH001: Large files detected.", "over 100 MB"),
        ("error: GH006: Protected branch update failed for refs/heads/main.", "Settings > Branches"),
    ],
)
def test_refused_push_names_its_cause(published_campaign, server_message, expected):
    write_file(
        published_campaign.parent / "shared.git/hooks/pre-receive", f"#!/bin/sh\necho '{server_message}'\nexit 1\n"
    ).chmod(0o755)
    write_file(published_campaign / "README.md", "Rome")
    output = run_fasti("publish", published_campaign).output
    assert expected in output and ("Settings > Branches" in output) == ("GH006" in server_message)


def test_missing_repository_is_not_blamed_on_the_connection(published_campaign):
    shutil.rmtree(published_campaign.parent / "shared.git")
    output = run_fasti("publish", published_campaign).output
    assert "does not exist at that address" in output and "Check the connection" not in output


def test_publish_keeps_command_lines_within_the_windows_limit(published_campaign, monkeypatch):
    for index in range(900):
        write_file(published_campaign / f"templates/a rather long name for a photograph {index}.txt", "")
    execute, lengths = Git.execute, []

    def record_length(self, command, **options):
        lengths.append(len(" ".join(command)))
        return execute(self, command, **options)

    monkeypatch.setattr(Git, "execute", record_length)
    assert "Committed 900 files" in run_successfully("publish", published_campaign)
    assert 0 < max(lengths) < 32_767
