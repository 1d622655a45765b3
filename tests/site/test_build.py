import itertools
import os
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from journal.operations.build import build
from journal.site import build as building
from tests.site.builders import VICTORY_TURN, build_campaign_site, build_march, build_spain_campaign
from tests.site.checks import built, contents, faults, untold
from tests.support import PROJECT_DIRECTORY, run_fasti, write_campaign, write_file


def test_showcase_has_no_dead_links_or_oversized_pages(showcase_site):
    assert faults(showcase_site) == []


def test_link_check_detects_dead_and_external_targets(tmp_path):
    write_file(
        tmp_path / "index.html", '<a href="gone/index.html"></a><a href="#no"></a><img src="https://x.example/a">'
    )
    assert len(faults(tmp_path)) == 3


def test_roman_events_have_macros_and_rule_anchors():
    assert untold(PROJECT_DIRECTORY) == []


@pytest.mark.slow
def test_build_is_independent_of_hash_seed_and_time_zone(showcase_site, tmp_path):
    environment = os.environ | {"PYTHONHASHSEED": "4711", "TZ": "Pacific/Auckland"}
    subprocess.run(
        [sys.executable, PROJECT_DIRECTORY / "build.py", "--out", tmp_path], env=environment, check=True, cwd=tmp_path
    )
    expected_files, actual_files = contents(showcase_site), contents(tmp_path)
    assert [
        file for file in {*expected_files, *actual_files} if expected_files.get(file) != actual_files.get(file)
    ] == []


def test_build_succeeds_without_turns(tmp_path):
    assert run_fasti("build", write_campaign(tmp_path, build_spain_campaign())).code == 0
    assert faults(tmp_path / "site") == []


def test_invalid_campaign_preserves_existing_site(tmp_path):
    original_files = contents(build_campaign_site(tmp_path, build_spain_campaign()))
    write_campaign(tmp_path, build_spain_campaign(), [{"orders": {"caesar": build_march("baetica", "syracuse", 1)}}])
    result = run_fasti("build", tmp_path)
    assert (result.code, "[one-region]" in result.output) == (1, True)
    assert contents(tmp_path / "site") == original_files
    assert run_fasti("build", tmp_path, "--out", tmp_path / "new").code == 1
    assert not (tmp_path / "new").exists()


def test_failed_build_preserves_existing_site(tmp_path, monkeypatch):
    original_files = contents(build_campaign_site(tmp_path, build_spain_campaign()))

    def raise_disk_full(publication, directory, previous_directory, on_progress):
        write_file(directory / "index.html", "half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(building, "write_site", raise_disk_full)
    assert run_fasti("build", tmp_path).code == 1
    assert contents(tmp_path / "site") == original_files


def test_failed_rename_preserves_existing_site(tmp_path, monkeypatch):
    original_files = contents(site := build_campaign_site(tmp_path, build_spain_campaign()))

    def write_two_files(publication, directory, previous_directory, on_progress):
        write_file(directory / "a", "new")
        write_file(directory / "b", "new")
        return ()

    monkeypatch.setattr(building, "write_site", write_two_files)
    rename, entry_count = Path.rename, len(list(site.iterdir()))
    for failing_call in (1, entry_count // 2, entry_count - 1, entry_count):

        def rename_or_fail(path, target, calls=itertools.count(1), failing_call=failing_call):  # noqa: B008
            if next(calls) == failing_call:
                raise PermissionError(13, "In use", str(path))
            return rename(path, target)

        monkeypatch.setattr(Path, "rename", rename_or_fail)
        assert run_fasti("build", tmp_path).code == 1
        assert (contents(site), len(list(site.iterdir()))) == (original_files, entry_count)


def test_build_reports_directory_pages_and_warnings(tmp_path, capsys):
    write_file(write_campaign(tmp_path, build_spain_campaign()) / "turns/torn.jpg", "no picture")
    report = build(tmp_path)
    assert (report.folder, "players/caesar/index.html" in report.pages) == (tmp_path / "site", True)
    assert all((report.folder / page).is_file() for page in report.pages)
    assert ([warning.file for warning in report.warnings], capsys.readouterr().out) == (["turns/torn.jpg"], "")


def test_rebuild_removes_stale_pages_and_preserves_cname(tmp_path):
    site = build_campaign_site(tmp_path, build_spain_campaign())
    stale_path, cname_path = write_file(site / "turns/9/index.html", "old"), write_file(site / "CNAME", "club.example")
    built(tmp_path, site)
    assert (stale_path.exists(), cname_path.exists()) == (False, True)


@pytest.mark.parametrize("output_path", [".", "..", "turns", "turns/new", "letters", "letters/mine.txt"])
def test_build_refuses_to_replace_unrelated_directory(tmp_path, output_path):
    campaign_directory = write_campaign(tmp_path / "club", build_spain_campaign())
    write_file(campaign_directory / "letters/mine.txt", "precious")
    original_files = contents(tmp_path)
    result = run_fasti("build", campaign_directory, "--out", campaign_directory / output_path)
    assert (result.code, "--out" in result.output) == (1, True)
    assert contents(tmp_path) == original_files


@pytest.mark.slow
def test_serve_rebuilds_on_change_and_survives_errors(tmp_path):
    write_campaign(tmp_path, build_spain_campaign(), [VICTORY_TURN])
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path / "log"

    def fetch_home_page():
        with suppress(OSError), build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/") as response:
            return response.read().decode()
        return ""

    def wait_until(condition):
        deadline = time.monotonic() + 120
        while not condition():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)

    with log.open("w") as output:
        command = [sys.executable, "-m", "journal", "serve", tmp_path, "--port", str(port)]
        server = subprocess.Popen(
            command, cwd=PROJECT_DIRECTORY, stdout=output, stderr=output, env=os.environ | {"TMPDIR": str(tmp_path)}
        )
    try:
        wait_until(lambda: "<h1>Spain</h1>" in fetch_home_page())
        write_file(tmp_path / "turns/campaign.yaml", build_spain_campaign(yeers=3))
        wait_until(lambda: "[schema]" in log.read_text())
        assert "<h1>Spain</h1>" in fetch_home_page()
        write_file(tmp_path / "turns/campaign.yaml", build_spain_campaign(title="Hispania"))
        wait_until(lambda: "<h1>Hispania</h1>" in fetch_home_page())
    finally:
        server.terminate()
        server.wait()
