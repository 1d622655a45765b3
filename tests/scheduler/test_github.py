"""Pull requests, the encrypted state file and the workflow, against a bare repository and a fake GitHub API."""

import gzip
import json
import os
import shutil
import subprocess

import pytest
from ruamel.yaml import YAML

from journal import api
from journal.operations.secrets_archive import ARCHIVE_FILE, UPDATES_FILE
from tests.mail.builders import (
    MARCH,
    VOYAGE,
    commit_all,
    create_campaign,
    get_turn_directory,
    load_replay,
    load_yaml,
    run_checked,
    run_git,
    update_yaml,
)
from tests.mail.servers import PASSWORD
from tests.scheduler.helpers import (
    SCHEDULE,
    build_reply,
    clone_repository,
    find_steps,
    get_time,
    list_stop_causes,
    publish_to_bare_repository,
    reject_pushes,
    run_scheduler,
    set_up_workflow,
)
from tests.support import run_fasti, write_file

requires_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="Each run is a forked process")
pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("disabled_map_rendering")]


@pytest.fixture
def published_campaign(tmp_path, github):
    publish_to_bare_repository(
        campaign_directory := create_campaign(tmp_path / "club", schedule=SCHEDULE), github.bare_repository
    )
    run_scheduler(campaign_directory, get_time())
    return campaign_directory


def submit_pull_request(github, login, created_at, files, **options):
    clone_directory = clone_repository(github.bare_repository)
    for name, text in files.items():
        write_file(get_turn_directory(clone_directory) / name, text)
    return github.open_pull_request(clone_directory, login, created_at, **options)


def get_request_outcomes(report):
    return {step["number"]: step["outcome"] for step in find_steps(report, "request")}


def count_commits(bare_repository):
    return int(run_git(bare_repository, "rev-list", "--count", "main"))


def test_run_merges_only_authors_legal_orders(published_campaign, github, monkeypatch):
    monkeypatch.setattr("journal.github.client.PAGE_SIZE", 2)
    legal_number = submit_pull_request(github, "Ann-H", get_time(days=1), {"orders/ann.yaml": MARCH})
    illegal_number = submit_pull_request(github, "bob-h", get_time(days=1), {"orders/bob.yaml": MARCH})
    submit_pull_request(github, "bob-h", get_time(days=1), {"orders/bob.yaml": VOYAGE, "../../build.py": "print()"})
    submit_pull_request(github, "bob-h", get_time(days=1), {"orders/bob.yaml": VOYAGE}, draft=True)
    submit_pull_request(github, "Umpire", get_time(days=1), {"results.yaml": "{}"})
    before = count_commits(github.bare_repository)
    assert get_request_outcomes(run_scheduler(published_campaign, get_time(days=2), "--dry-run")) == {
        legal_number: "merged",
        illegal_number: "faulty",
    }
    assert count_commits(github.bare_repository) == before
    run_scheduler(published_campaign, get_time(days=2))
    assert [number for number, pull_request in github.pull_requests.items() if pull_request["state"] == "closed"] == [
        legal_number
    ]
    assert load_replay(published_campaign).players_without_orders == ["bob", "cyd"]


def test_pull_request_time_ignores_later_comments(published_campaign, github):
    github.add_comment(
        on_time_number := submit_pull_request(github, "ann-h", get_time(days=6), {"orders/ann.yaml": MARCH}),
        get_time(days=8),
    )
    late_number = submit_pull_request(github, "bob-h", get_time(days=7, minutes=1), {"orders/bob.yaml": VOYAGE})
    github.is_down = True
    assert (
        list_stop_causes(run_scheduler(published_campaign, get_time(days=8))) == ["github"]
        and len(load_replay(published_campaign).complete_turns) == 0
    )
    github.is_down = False
    report = run_scheduler(published_campaign, get_time(days=9))
    assert get_request_outcomes(report) == {on_time_number: "merged", late_number: "late"} and find_steps(
        report, "locked"
    )[0]["players"] == [
        "bob",
        "cyd",
    ]


def test_api_outage_does_not_block_the_lock_without_pull_requests(published_campaign, github):
    github.is_down = True
    report = run_scheduler(published_campaign, get_time(days=8))
    assert list_stop_causes(report) == [] and find_steps(report, "locked")


def test_api_is_not_called_without_player_logins(published_campaign, github):
    update_yaml(
        published_campaign / "turns/campaign.yaml",
        lambda data: [(each or {}).pop("github", None) for each in data["players"].values()],
    )
    github.received.clear()
    assert find_steps(run_scheduler(published_campaign, get_time(days=8)), "locked") and github.received == []


def test_refused_merge_reports_the_reason_from_github(published_campaign, github, monkeypatch):
    submit_pull_request(github, "ann-h", get_time(days=1), {"orders/ann.yaml": MARCH})
    monkeypatch.setattr(
        github, "_merge_pull_request", lambda *_: (405, {"message": "At least 1 approving review is required"})
    )
    report = run_scheduler(published_campaign, get_time(days=8))
    assert "GitHub says: At least 1 approving review is required." in report["stops"][0]["text"]
    assert not find_steps(report, "locked")


@pytest.mark.parametrize("has_token", [True, False])
@pytest.mark.parametrize(
    ("is_private", "owner_type", "expected_code"), [(True, "User", 1), (True, "Organization", 0), (False, "User", 0)]
)
def test_set_up_refuses_a_personal_private_repository(
    published_campaign, github, monkeypatch, has_token, is_private, owner_type, expected_code
):
    github.is_private, github.owner_type = is_private, owner_type
    if not has_token:
        monkeypatch.delenv("GITHUB_TOKEN")
    result = run_fasti("schedule", published_campaign, "--github")
    assert (result.code, "could read FASTI_KEY" in result.output) == (expected_code, bool(expected_code))
    assert (published_campaign / ARCHIVE_FILE).exists() == (not expected_code)


def test_run_stops_if_the_repository_has_become_personal_and_private(published_campaign, github, monkeypatch):
    monkeypatch.setenv("FASTI_KEY", set_up_workflow(published_campaign, github.bare_repository).key)
    github.is_private, github.owner_type = True, "User"
    report = run_scheduler(published_campaign, get_time(days=8))
    assert "could read FASTI_KEY" in report["stops"][0]["text"] and not find_steps(report, "locked")


def test_finished_output_is_true_only_after_the_campaign_ends(published_campaign, tmp_path, monkeypatch):
    run_checked("simulate", finished := tmp_path / "finished", "--rules", "tyrant", "--years", "99")
    assert load_replay(finished).state == "over"
    monkeypatch.setenv("GITHUB_OUTPUT", str(outputs := tmp_path / "outputs"))
    for campaign_directory, expected in ((published_campaign, "finished=false"), (finished, "finished=true")):
        run_scheduler(campaign_directory, get_time(days=1))
        run_scheduler(campaign_directory, get_time(days=1))
        assert outputs.read_text().split()[-1] == expected


def test_pull_request_without_timestamp_stops_run(published_campaign, github):
    github.add_comment(
        submit_pull_request(github, "ann-h", get_time(days=6), {"orders/ann.yaml": MARCH}, checked=False),
        get_time(days=8),
    )
    assert list_stop_causes(run_scheduler(published_campaign, get_time(days=9))) == ["unclear"]


def test_rejected_push_rolls_back_and_keeps_local_changes(published_campaign, github):
    story_path = write_file(get_turn_directory(published_campaign) / "story.md", "Half written")
    with reject_pushes(github.bare_repository):
        assert list_stop_causes(run_scheduler(published_campaign, get_time(days=7))) == ["remote"]
    assert (
        run_git(published_campaign, "status", "--porcelain").decode().strip()
        == f"?? {story_path.relative_to(published_campaign).as_posix()}"
    )
    assert (
        find_steps(run_scheduler(published_campaign, get_time(days=7)), "closed")
        and len(load_replay(clone_repository(github.bare_repository)).complete_turns) == 1
    )


@requires_fork
def test_unsealed_orders_persist_between_runs_unpublished(tmp_path, github, mail_servers):
    publish_to_bare_repository(
        campaign_directory := mail_servers.configure_campaign(create_campaign(tmp_path / "club", schedule=SCHEDULE)),
        github.bare_repository,
    )
    workflow = set_up_workflow(campaign_directory, github.bare_repository)
    workflow.run_job(get_time())
    mail_servers.deliver_message(
        build_reply(mail_servers.list_sent_to("ann@example.org")[0], "Move 4 from Baetica to Morena"),
        received_at=get_time(days=1),
    )
    workflow.run_job(get_time(days=2))
    before = count_commits(github.bare_repository)
    assert (
        "Orders are in from Ann" in workflow.run_job(get_time(days=3)).output
        and count_commits(github.bare_repository) == before
    )
    public_clone = clone_repository(github.bare_repository)
    assert not list(public_clone.glob("turns/*/orders/*"))

    workflow.run_job(get_time(days=7))
    assert load_yaml(get_turn_directory(clone_repository(github.bare_repository)) / "orders/ann.yaml")["moves"]


@requires_fork
def test_umpire_without_key_can_change_schedule_and_addresses(tmp_path, github, mail_servers):
    publish_to_bare_repository(
        campaign_directory := mail_servers.configure_campaign(create_campaign(tmp_path / "club", sealed=True)),
        github.bare_repository,
    )
    workflow = set_up_workflow(campaign_directory, github.bare_repository)
    workflow.run_job(get_time())
    assert "Actions > Schedule > Run workflow" in run_fasti("run", campaign_directory).output
    run_checked("schedule", campaign_directory, "--extend", "3 days", "--now", get_time(days=1).isoformat())
    update_yaml(
        campaign_directory / "private/mail.yaml",
        lambda mail_config: mail_config["players"].update(bob="robert@example.org"),
    )
    assert set_up_workflow(campaign_directory, github.bare_repository).key is None
    assert "Locked" not in workflow.run_job(get_time(days=8)).output
    assert (
        len(mail_servers.list_sent_to("robert@example.org")) == 1
        and not (clone_repository(github.bare_repository) / UPDATES_FILE).exists()
    )

    write_file((broken_clone := clone_repository(github.bare_repository)) / "turns/campaign.yaml", "title: [\n")
    commit_all(broken_clone)
    run_git(broken_clone, "push", "-q")
    assert [workflow.run_job(get_time(days=days)).code for days in (11, 12)] == [1, 1]
    assert len(mail_servers.list_sent_to("umpire@example.org")) == 1


@pytest.mark.skipif(not shutil.which("age"), reason="age is not installed")
def test_state_file_decrypts_with_age(tmp_path, github, mail_servers):
    publish_to_bare_repository(
        campaign_directory := mail_servers.configure_campaign(create_campaign(tmp_path / "club")),
        github.bare_repository,
    )
    key = set_up_workflow(campaign_directory, github.bare_repository).key.encode()
    plaintext = subprocess.check_output(
        ["age", "--decrypt", "--identity", "-", campaign_directory / ARCHIVE_FILE], input=key
    )
    archive = json.loads(gzip.decompress(plaintext))
    assert archive["passwords"]["imap"] == PASSWORD and "ann@example.org" in archive["files"]["private/mail.yaml"]


@requires_fork
def test_workflow_locks_turn_opened_locally(tmp_path, github):
    publish_to_bare_repository(
        campaign_directory := create_campaign(tmp_path / "club", sealed=True), github.bare_repository
    )
    workflow = set_up_workflow(campaign_directory, github.bare_repository)
    for command in ("lock", "next", "publish"):
        run_checked(command, campaign_directory)
    workflow.run_job(get_time())
    assert "Locked turn 2" in workflow.run_job(get_time(days=7)).output
    assert [path.name for path in clone_repository(github.bare_repository).glob(".github/*.age")] == ["fasti-state.age"]


def test_secrets_can_be_rekeyed_and_taken_back_on_another_computer(tmp_path, github, monkeypatch):
    publish_to_bare_repository(
        campaign_directory := create_campaign(tmp_path / "club", sealed=True), github.bare_repository
    )
    first_key = set_up_workflow(campaign_directory, github.bare_repository).key
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "another"))
    second_clone = clone_repository(github.bare_repository)
    assert "fasti rekey" in run_fasti("schedule", second_clone, "--new-key").output
    monkeypatch.setenv("FASTI_KEY", first_key)
    second_key = run_checked("schedule", second_clone, "--new-key", "--json").json["key"]
    assert "not this campaign's key" in run_fasti("run", second_clone).output
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "a-third"))
    monkeypatch.setenv("FASTI_KEY", second_key)
    run_checked("schedule", third_clone := clone_repository(github.bare_repository), "--take-back")
    assert not {ARCHIVE_FILE, ".github/workflows/schedule.yml"} & set(
        run_git(github.bare_repository, "ls-tree", "-r", "main").decode().split()
    )
    run_checked("lock", third_clone)


def test_idle_campaign_makes_keepalive_commit(published_campaign, github, monkeypatch):
    monkeypatch.setenv("GIT_COMMITTER_DATE", get_time().isoformat())
    run_checked("schedule", published_campaign, "--pause", "--now", get_time().isoformat())
    monkeypatch.setenv("FASTI_KEY", set_up_workflow(published_campaign, github.bare_repository).key)
    monkeypatch.setenv("GITHUB_OUTPUT", str(output_path := published_campaign.parent / "outputs"))
    counts = [
        (run_scheduler(published_campaign, get_time(days=days)), count_commits(github.bare_repository))[1]
        for days in (1, 39, 41, 42)
    ]
    assert [count - counts[0] for count in counts] == [0, 0, 1, 1]
    assert output_path.read_text().startswith("legal=true\ntold=true\n")


def test_github_setup_warns_about_undeliverable_mail(tmp_path, mail_servers):
    campaign_directory = mail_servers.configure_campaign(
        create_campaign(tmp_path / "club", umpire={"email": "tom@example.org"})
    )
    update_yaml(campaign_directory / "private/mail.yaml", lambda mail_config: mail_config["players"].pop("bob"))
    output = run_checked("schedule", campaign_directory, "--github").output
    assert "forms write to tom@example.org" in output and "no address for Bob" in output


@pytest.fixture
def workflow_paths(tmp_path):
    """The workflow paths, by name, of a campaign that was created with an older Fasti and has one edited workflow."""
    run_checked("init", tmp_path, "--players", "ann,bob", "--source", "https://example.org/fasti@v1")
    check_path = tmp_path / ".github/workflows/check.yml"
    check_path.write_text(check_path.read_text().replace("timeout-minutes: 10", "timeout-minutes: 7"))
    assert (
        "Secret: AGE-SECRET-KEY-1"
        in run_checked("schedule", tmp_path, "--github", "--source", "https://example.org/fasti@v2").output
    )
    return {path.stem: path for path in check_path.parent.iterdir()}


def test_schedule_workflow_isolates_secret_and_deploys_site(workflow_paths):
    texts = {name: path.read_text() for name, path in workflow_paths.items()}
    assert all("fasti@v2" in text and "fasti@v1" not in text for text in texts.values())
    assert "timeout-minutes: 7" in texts["check"]
    assert [name for name, text in texts.items() if "secrets." in text] == ["schedule"]
    workflow = YAML(typ="safe").load(texts["schedule"])
    steps = [step for job in workflow["jobs"].values() for step in job["steps"]]
    assert set(workflow["on"]) == {"schedule", "workflow_dispatch"}
    assert [step["id"] for step in steps if "secrets." in str(step)] == ["run"]
    assert any("deploy-pages" in step.get("uses", "") for step in steps)
    assert not any("${{" in step.get("run", "") for step in steps)


def test_schedule_is_hourly_and_disables_itself(workflow_paths):
    schedule, publish = (YAML(typ="safe").load(workflow_paths[name]) for name in ("schedule", "publish"))
    assert schedule["on"]["schedule"] == [{"cron": "23 * * * *"}]
    assert schedule["jobs"]["deploy"]["concurrency"] == publish["concurrency"]
    assert "outputs.finished == 'true'" in schedule["jobs"]["disable"]["if"]
    assert "uuidgen" not in workflow_paths["schedule"].read_text()


@requires_fork
def test_deployment_cache_key_changes_when_run_commits(workflow_paths, tmp_path):
    steps = YAML(typ="safe").load(workflow_paths["schedule"])["jobs"]["run"]["steps"]
    (script,) = (step["run"] for step in steps if step.get("id") == "version")
    initial_commit = run_git(tmp_path, "rev-parse", "HEAD").decode().strip()

    def run_version_step():
        environment = os.environ | {"GITHUB_SHA": initial_commit, "GITHUB_OUTPUT": "/dev/stdout"}
        lines = subprocess.check_output(["bash", "-e", "-c", script], cwd=tmp_path, env=environment, text=True).split()
        return dict(line.split("=") for line in lines)

    idle_outputs = run_version_step()
    write_file(get_turn_directory(tmp_path) / "turn.yaml", {"deadline": "Friday"})
    commit_all(tmp_path)
    moved_outputs = run_version_step()
    assert ("moved" in idle_outputs, moved_outputs["moved"]) == (False, "true") and moved_outputs[
        "key"
    ] != idle_outputs["key"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_schedule_workflow_passes_actionlint(workflow_paths):
    process = subprocess.run(["actionlint", workflow_paths["schedule"]], capture_output=True, text=True)
    assert (process.returncode, process.stdout) == (0, "")


def test_persistent_clone_extracts_again_after_archiving_orders(tmp_path):
    remote = publish_to_bare_repository(create_campaign(tmp_path / "club", schedule=SCHEDULE), tmp_path / "club.git")
    key = set_up_workflow(tmp_path / "club", remote).key
    path = write_file(get_turn_directory(tmp_path / "club") / "orders/ann.yaml", MARCH)
    for day in (0, 1):
        assert not api.run(tmp_path / "club", now=get_time(days=day), key=key).stops
    assert path.exists()
