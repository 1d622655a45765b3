"""The encrypted record of a sealed double-blind campaign in its last turn, as release 2.0 stores it. Never edit it."""

import json
import shutil

import pytest

from journal import api
from tests.hidden.remotes import add_remote, play_turn, read_turn_files, use_new_computer
from tests.mail.builders import run_checked
from tests.scheduler.helpers import clone_repository
from tests.support import PROJECT_DIRECTORY

FROZEN_DIRECTORY = PROJECT_DIRECTORY / "tests/frozen_record/format-1"


@pytest.mark.slow
def test_frozen_record_is_restored_whole_and_proved_at_the_end(tmp_path):
    expected = json.loads((FROZEN_DIRECTORY / "expected.json").read_bytes())
    shutil.copytree(FROZEN_DIRECTORY / "record", (directory := tmp_path / "club") / "record")
    remote = add_remote(directory)

    api.restore_campaign(directory, expected["key"])
    files = {name: data.decode() for name, data in read_turn_files(directory).items() if name.endswith(".yaml")}
    assert (files, api.get_personal_links(directory).links) == (expected["files"], expected["links"])

    play_turn(directory)
    run_checked("publish", directory)
    with use_new_computer(tmp_path):
        report = api.check(clone_repository(remote))
    assert (report.is_proved, report.state, report.complete) == (True, "over", 2)
