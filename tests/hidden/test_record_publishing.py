"""A double-blind campaign's life on a git remote: secrecy, recovery, two clones, unattended runs and the end."""

import hashlib
import json
import random
import shutil
import subprocess

import pytest
from ruamel.yaml import YAML

from journal import api
from journal.operations.record_guard import COMMIT_MESSAGE, validate_and_push_commits
from journal.seals.envelopes import generate_key_pair
from journal.storage.history import read_history
from journal.storage.remote import Remote, find_remote
from tests.hidden.campaigns import build_raider
from tests.hidden.remotes import (
    add_remote,
    assert_remote_is_secret,
    create_raider,
    play_turn,
    read_remote_objects,
    read_turn_files,
    use_new_computer,
    write_orders,
)
from tests.mail.builders import commit_all, get_turn_directory, list_problems, run_checked, run_git, update_yaml
from tests.scheduler.helpers import SCHEDULE, clone_repository, get_time, reject_pushes, run_scheduler
from tests.support import run_fasti, write_campaign, write_file

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("disabled_map_rendering")]

SITE_URL = "https://example.org/raider/"
SOURCE = "https://example.org/fasti@v2"


@pytest.fixture
def laptop(tmp_path):
    add_remote(directory := create_raider(tmp_path / "laptop", site_url=SITE_URL))
    api.publish(directory)
    return directory


@pytest.fixture
def remote(laptop):
    return laptop.with_name("laptop.git")


def list_committed_turns(directory):
    return [entry["turn"] for entry in json.loads((directory / "record/commitments.json").read_text())["commitments"]]


def list_messages(remote):
    return run_git(remote, "log", "--format=%s", "main").decode().splitlines()


def finish_campaign(directory):
    write_orders(directory, "ann")
    play_turn(directory)
    api.publish(directory)
    play_turn(directory)
    api.publish(directory)


def test_init_ignores_turns_and_shows_the_recovery_key(tmp_path):
    directory = tmp_path / "club"
    output = run_checked(
        "init", directory, "--preset", "double-blind", "--players", "ann,bob", "--source", SOURCE
    ).output
    assert api.get_recovery_key(directory) in output
    commit_all(directory)
    assert b"turns/" not in run_git(directory, "ls-files")
    readme = (directory / "README.md").read_text()
    assert not [army for army in api.open_campaign(directory).replay.start.armies if army in readme]


def test_remote_has_nothing_hidden_at_any_step_of_a_sealed_campaign(tmp_path):
    remote = add_remote(directory := create_raider(tmp_path / "club", sealed=True))
    first_result = api.publish(directory, message="Exeter sails", reveal=True)
    assert any(api.get_recovery_key(directory) in notice for notice in first_result.notices)
    assert_remote_is_secret(remote)
    write_orders(directory, "ann")
    write_file(directory / "notes.md", "Zanzibar")
    for command in ("lock", "next"):
        assert "AGE-SECRET" not in run_checked("publish", directory, "--reveal").output
        assert_remote_is_secret(remote)
        run_checked(command, directory)
    api.publish(directory)
    assert_remote_is_secret(remote)
    assert set(list_messages(remote)) == {COMMIT_MESSAGE}
    assert list_committed_turns(directory) == [0, 1]
    assert not api.publish(directory).pushed


def test_unpushed_plain_commits_are_scrubbed(tmp_path):
    remote = add_remote(directory := create_raider(tmp_path / "club"))
    write_file(directory / "README.md", "Our club")
    run_git(directory, "add", "-A")
    run_git(directory, "commit", "-qm", "Move Exeter")
    with pytest.raises(api.Trouble):
        validate_and_push_commits(find_remote(directory))
    files = read_turn_files(directory)
    api.publish(directory)
    assert_remote_is_secret(remote)
    assert b"our club" in read_remote_objects(remote)
    assert read_turn_files(directory) == files
    assert run_git(directory, "status", "--porcelain") == b""


def test_plain_files_that_were_pushed_are_reported_and_removed(tmp_path):
    remote = add_remote(directory := create_raider(tmp_path / "club"))
    commit_all(directory)
    run_git(directory, "push", "-q", "origin", "main")
    other_clone = clone_repository(remote)
    write_orders(directory, "ann")
    assert any("pushed earlier" in notice for notice in api.publish(directory).notices)
    assert b"turns/" not in run_git(remote, "ls-tree", "-r", "--name-only", "main")
    assert b"zanzibar" not in read_remote_objects(remote)
    api.take_in_remote(other_clone)
    assert read_turn_files(other_clone) == read_turn_files(directory)


@pytest.mark.parametrize("new_key", ["hiden", None])
def test_publish_fails_closed_if_the_hidden_block_is_broken_or_gone(laptop, remote, new_key):
    def replace_block(data):
        block = data["house_rules"].pop("hidden")
        data["house_rules"] |= {new_key: block} if new_key else {}

    update_yaml(laptop / "turns/campaign.yaml", replace_block)
    assert run_fasti("publish", laptop).code == 1
    run_fasti("run", laptop)
    assert_remote_is_secret(remote)


def test_clone_and_key_restore_files_photographs_seals_and_links(tmp_path):
    remote = add_remote(directory := create_raider(tmp_path / "club", sealed=True, site_url=SITE_URL))
    orders_path = write_orders(directory, "ann")
    write_file(get_turn_directory(directory) / "table.pdf", random.Random(1).randbytes(100_000))
    api.publish(directory)
    old_links = api.get_personal_links(directory).links
    api.replace_personal_link(directory, "bob")
    api.publish(directory)
    key, links = api.get_recovery_key(directory), api.get_personal_links(directory).links
    api.back_up_keys(directory, tmp_path / "backup")
    for restore in (
        lambda clone: api.restore_campaign(clone, key),
        lambda clone: api.restore_keys(clone, tmp_path / "backup"),
    ):
        with use_new_computer(tmp_path):
            restore(clone := clone_repository(remote))
            assert read_turn_files(clone) == read_turn_files(directory)
            assert (clone / orders_path.relative_to(directory)).stat().st_mtime == int(orders_path.stat().st_mtime)
            assert api.get_personal_links(clone).links == links != old_links
            assert api.lock(clone).outcome == "locked"


def test_restore_brings_back_the_address_book_and_a_map_outside_turns(tmp_path):
    campaign = build_raider() | {"id": "raider"}
    write_file(tmp_path / "club/maps/sea.yaml", campaign["map"])
    remote = add_remote(directory := write_campaign(tmp_path / "club", campaign | {"map": "../maps/sea.yaml"}))
    address_book = write_file(directory / "private/mail.yaml", "players: {ann: zanzibar@example.org}\n").read_text()
    api.publish(directory)
    api.write_mail(other_clone := clone_repository(remote))  # It writes a blank address book.
    api.publish(other_clone)
    assert_remote_is_secret(remote)
    key = api.get_recovery_key(directory)
    with use_new_computer(tmp_path):
        api.restore_campaign(clone := clone_repository(remote), key)
        assert api.check(clone).problems == []
    assert (clone / "private/mail.yaml").read_text() == address_book


@pytest.mark.parametrize("command", ["check", "status"])
def test_command_makes_git_ignore_turns_once_hidden_is_added_by_hand(tmp_path, command):
    add_remote(directory := write_campaign(tmp_path / "club", build_raider()))
    run_checked(command, directory)
    assert run_git(directory, "status", "--porcelain") == b""


def test_github_setup_refuses_a_sealed_campaign_without_an_id(tmp_path):
    add_remote(directory := write_campaign(tmp_path / "club", build_raider() | {"sealed": True}))
    result = run_fasti("schedule", directory, "--github", "--source", SOURCE, "--json")
    assert [problem["rule"] for problem in result.json["problems"]] == ["seal"]


def test_covered_publish_does_not_name_the_files_received(laptop, remote):
    update_yaml(laptop / "turns/campaign.yaml", lambda data: data.update(umpire={"plays": "bob"}))
    api.publish(laptop)
    api.check(other := clone_repository(remote))
    path = write_orders(other, "ann")
    api.publish(other)
    assert "ann.yaml" not in run_checked("publish", laptop).output
    assert (laptop / path.relative_to(other)).exists()


def test_clone_without_key_passes_check_and_creates_no_keys(laptop, remote, tmp_path):
    clone = clone_repository(remote)
    with use_new_computer(tmp_path):
        assert run_checked("check", clone, "--json").json == {"problems": [], "hidden": True}
        for operation in (api.build, api.status, api.publish, api.get_personal_links, api.find_keys, api.run):
            with pytest.raises(api.MissingKeyError):
                operation(clone)
        with pytest.raises(api.WrongKeyError):
            api.restore_campaign(clone, generate_key_pair()[1])
        assert run_fasti("init", clone, "--players", "ann,bob,cyd").code == 1
        with pytest.raises(api.MissingKeyError):  # The plain files are there, but the keys are lost.
            api.get_personal_links(laptop)
    assert not list(tmp_path.glob("computer-*/**/*.json"))
    assert not (clone / "turns").exists()


def test_check_without_key_finds_a_removed_commitment(laptop, remote, tmp_path):
    play_turn(laptop)
    api.publish(laptop)
    path = (clone := clone_repository(remote)) / "record/commitments.json"
    data = json.loads(path.read_text())
    data["commitments"][1]["commitment"] = "0" * 64
    path.write_text(json.dumps(data))
    commit_all(clone)
    with use_new_computer(tmp_path):
        assert list_problems(clone) == [("commitments.json", "commitment")]


def test_clones_merge_file_by_file(laptop, remote):
    api.check(other := clone_repository(remote))
    write_orders(other, "bob")
    api.publish(other)
    write_orders(laptop, "ann")
    assert [file.rpartition("/")[2] for file in api.publish(laptop).fetched.taken] == ["bob.yaml"]
    run_git(other, "pull", "-q")
    assert api.open_campaign(other).replay.players_without_orders == []
    write_orders(other, "ann").unlink()
    api.publish(other)
    api.take_in_remote(laptop)
    assert api.open_campaign(laptop).replay.players_without_orders == ["ann"]
    assert api.check(laptop).problems == []
    assert_remote_is_secret(remote)


def test_conflict_is_named_and_loses_nothing(laptop, remote, tmp_path_factory):
    api.check(other := clone_repository(remote))
    their_orders = write_orders(other, "ann", "Theirs").read_bytes()
    api.publish(other)
    path = write_orders(laptop, "ann", "Mine")
    with pytest.raises(api.Trouble, match=r"orders/ann\.yaml"):
        api.publish(laptop)
    assert "Mine" in path.read_text()
    api.publish(laptop, keep_mine=True)
    assert [path.read_bytes() for path in api.find_keys(laptop).folder.glob("set-aside/*/ann.yaml")] == [their_orders]
    api.take_in_remote(other)
    assert read_turn_files(other) == read_turn_files(laptop)


@pytest.mark.parametrize("is_lock_first", [True, False])
def test_orders_never_join_a_turn_that_another_clone_locked(laptop, remote, is_lock_first):
    api.check(other := clone_repository(remote))
    api.lock(other)
    path = write_orders(laptop, "ann")
    first, second = (other, laptop) if is_lock_first else (laptop, other)
    api.publish(first)
    with pytest.raises(api.Trouble, match=r"orders/ann\.yaml"):
        api.publish(second)
    assert path.exists()
    assert not (other / path.relative_to(laptop)).exists()


def test_amendment_is_previewed_from_the_record_and_adds_a_commitment(laptop):
    play_turn(laptop)
    api.publish(laptop)
    ruling = {"why": "Zanzibar", "prestige": {"ann": 3}}
    write_file(get_turn_directory(laptop) / "results.yaml", {"rulings": [ruling]})
    assert "players > ann > score" in run_fasti("amend", laptop).output
    api.amend(laptop)
    api.publish(laptop, message="Zanzibar")
    assert list_committed_turns(laptop) == [0, 1, 1]
    assert [amendment.turns for amendment in read_history(laptop).amendments] == [(1,)]
    play_turn(laptop)
    api.publish(laptop)
    report = api.check(laptop)
    assert report.is_proved
    assert [(warning.rule, warning.turn) for warning in report.warnings] == [("commitment", 1)]


def test_finished_campaign_is_proved_without_a_key(laptop, remote, tmp_path):
    api.check(stale_clone := clone_repository(remote))
    write_file(stale_clone / "turns/story.md", "An unpublished story")
    finish_campaign(laptop)
    assert b"age-secret-key" not in read_remote_objects(remote)
    api.publish(stale_clone)
    assert run_git(remote, "show", "main:turns/story.md") == b"An unpublished story"
    with use_new_computer(tmp_path):
        clone = clone_repository(remote)
        assert api.check(clone).is_proved
        for path in (clone / "turns").rglob("*.yaml"):
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        assert api.check(clone).is_proved
        write_file(get_turn_directory(clone, 2) / "results.yaml", {"rulings": [{"why": "No", "prestige": {"ann": 3}}]})
        assert ("turn.yaml", "commitment") in list_problems(clone)
        api.amend(clone)
        assert list_problems(clone) == [("turn.yaml", "commitment")]
    commitments = json.loads((laptop / "record/commitments.json").read_text())["commitments"]
    for entry, opening in zip(commitments, json.loads((laptop / "record/salts.json").read_text()), strict=True):
        text = "fasti-record-1 {turn} {salt} {digest}".format(**opening)
        assert hashlib.sha256(text.encode()).hexdigest() == entry["commitment"]
    assert f"closed: {opening['digest'][:27]}" in (get_turn_directory(laptop, 2) / "turn.yaml").read_text()


def test_reveal_that_was_not_pushed_is_withdrawn_when_the_campaign_goes_on(laptop, remote):
    with reject_pushes(remote):
        write_orders(laptop, "ann")
        play_turn(laptop)
        play_turn(laptop)
        assert run_fasti("publish", laptop).code == 1
    update_yaml(laptop / "turns/campaign.yaml", lambda data: data.update(turns=3))
    api.publish(laptop)
    assert_remote_is_secret(remote)
    assert api.check(laptop).problems == []


def test_unattended_runs_in_fresh_clones_play_to_the_end(tmp_path):
    remote = add_remote(laptop := create_raider(tmp_path / "laptop", sealed=True, schedule=SCHEDULE))
    write_orders(laptop, "ann")
    old_key = api.run_on_github(laptop, source=SOURCE).key
    assert old_key == api.get_recovery_key(laptop)
    key = api.run_on_github(laptop, new_key=True).key
    assert old_key != key == api.get_recovery_key(laptop)
    run_checked("schedule", laptop, "--orders-within", "6 days")
    assert api.get_hosting_status(laptop).unpublished == []
    for days in (0, 8, 16):
        assert_remote_is_secret(remote)
        with use_new_computer(tmp_path, FASTI_KEY=key, GITHUB_ACTIONS="true"):
            clone = clone_repository(remote)
            if days == 8:
                with reject_pushes(remote):
                    assert not run_scheduler(clone, get_time(days=days))["ok"]
            assert run_scheduler(clone, get_time(days=days))["ok"]
        if days == 8:
            assert len({path.stat().st_size for path in clone.glob("*/*.age")}) == 1
    with use_new_computer(tmp_path):
        clone = clone_repository(remote)
        assert api.check(clone).is_proved
    assert b"Zanzibar" in (get_turn_directory(clone) / "orders/ann.yaml").read_bytes()
    api.take_in_remote(laptop)
    assert read_turn_files(laptop) == read_turn_files(clone)


def test_ci_log_is_the_same_whatever_is_hidden(laptop, remote, tmp_path, monkeypatch):
    def read_log():
        with use_new_computer(tmp_path, FASTI_KEY=key, GITHUB_ACTIONS="true"):
            results = [run_fasti("check", clone), run_fasti("check", clone, "--json", "-v")]
            return [(result.code, result.output) for result in results]

    key, clone = api.get_recovery_key(laptop), clone_repository(remote)
    clean_log = read_log()
    write_file(get_turn_directory(clone) / "orders/ann.yaml", "zanzibar: exeter\n")
    assert read_log() == clean_log
    assert [code for code, _ in clean_log] == [0, 0]
    write_file(get_turn_directory(clone) / "results.yaml", "zanzibar: exeter\n")
    failed_log = read_log()
    assert json.loads(failed_log[1][1])["problems"][0]["rule"] == "hidden"
    with use_new_computer(tmp_path, FASTI_KEY=key, GITHUB_ACTIONS="true"):
        assert run_fasti("build", clone).output == failed_log[0][1]
    monkeypatch.setattr("journal.loader.read_record", lambda *_: {}["exeter"])
    assert read_log() == failed_log


def test_workflows_get_the_key_when_hidden_is_added_but_never_for_a_pull_request(tmp_path):
    directory = tmp_path / "club"
    run_checked("init", directory, "--preset", "classic", "--players", "ann,bob,cyd", "--source", SOURCE)
    shutil.rmtree(directory / "turns")
    create_raider(directory)
    api.publish(directory)
    api.run_on_github(directory)
    paths = sorted((directory / ".github/workflows").iterdir())
    for path in paths:
        text, workflow = path.read_text(), YAML(typ="safe").load(path)
        assert ("secrets.FASTI_KEY" in text) == ("pull_request" not in workflow["on"]) == (path.stem != "orders")
        assert ".cache/fasti" not in text
        for step in (step for job in workflow["jobs"].values() for step in job["steps"]):
            needs_key = any(f"fasti {command}" in step.get("run", "") for command in ("check", "build", "run"))
            assert ("FASTI_KEY" in step.get("env", {})) == needs_key
    if shutil.which("actionlint"):
        subprocess.run(["actionlint", *paths], check=True)


def test_pull_request_is_refused(laptop, remote):
    clone = clone_repository(remote)
    run_git(clone, "switch", "-qc", "orders")
    write_file(clone / "turns/001/orders/ann.yaml", "{}")
    commit_all(clone)
    assert [problem.rule for problem in api.review_pull_request(clone, "main", "orders", "ann").problems] == ["hidden"]


def test_plain_file_on_the_remote_does_not_overwrite_local_orders(laptop, remote):
    path = write_orders(laptop, "ann")
    write_file((clone := clone_repository(remote)) / path.relative_to(laptop), "{}")
    commit_all(clone)
    run_git(clone, "push", "-q")
    with pytest.raises(api.Trouble, match=r"orders/ann\.yaml"):
        api.lock(laptop)
    api.publish(laptop, keep_mine=True)
    assert "Zanzibar" in path.read_text()
    assert b"zanzibar" not in read_remote_objects(remote)


def test_first_edit_ignores_turns_if_hidden_was_added_by_hand(tmp_path):
    add_remote(directory := create_raider(tmp_path / "club"))
    api.enter_orders(directory, "ann", {"proclamation": "Zanzibar"})
    assert run_git(directory, "status", "--porcelain", "turns") == b""


def test_undo_works_until_publish_and_status_lists_what_is_unpublished(laptop):
    files = read_turn_files(laptop)
    with api.record_undo(laptop) as undo_record:
        api.lock(laptop, fetch=False)
    assert any(file.endswith("results.yaml") for file in api.get_hosting_status(laptop).unpublished)
    api.undo_action(laptop, undo_record)
    assert (read_turn_files(laptop), api.get_hosting_status(laptop).unpublished) == (files, [])
    api.replace_personal_link(laptop, "ann")
    assert api.get_hosting_status(laptop).unpublished == ["record/turns.age"]


def test_run_that_loses_a_race_takes_in_the_orders_before_it_locks(tmp_path):
    def push_after_laptop(self):
        monkeypatch.undo()
        run_git(laptop, "push", "-q")
        self.push_commits()

    remote = add_remote(laptop := create_raider(tmp_path / "laptop", schedule=SCHEDULE, turns=1))
    api.publish(laptop)
    run_scheduler(laptop, get_time())
    clone = clone_repository(remote)
    write_orders(laptop, "ann")
    api.publish(laptop, push=False)
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Remote, "push_commits", push_after_laptop)
        assert run_scheduler(clone, get_time(days=8))["ok"]
    assert b"Zanzibar" in (get_turn_directory(clone_repository(remote)) / "orders/ann.yaml").read_bytes()
    assert list_committed_turns(clone) == [0, 1]
    assert api.check(clone).is_proved
