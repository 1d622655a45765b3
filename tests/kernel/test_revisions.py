"""The rules revision that each turn is played under."""

import pytest

from engine.kernel.problems import Refused
from engine.kernel.revisions import CURRENT_REVISION
from journal import api
from journal.loader import open_campaign
from journal.operations.corrections import _rewind_campaign
from journal.storage.results_file import ResultsEditor
from tests.rulesets.club.builders import BANNER_RULES, build_campaign, build_moves
from tests.support import write_campaign, write_file

CAMPAIGN = build_campaign(BANNER_RULES)


def list_revisions(campaign_directory):
    return [turn.before.rules_revision for turn in open_campaign(campaign_directory).replay.turns]


@pytest.fixture
def old_campaign(tmp_path):
    """A campaign as release 1 leaves it: turn 1 closed, turn 2 open, and no `revision` in either turn.yaml."""
    api.advance(write_campaign(tmp_path, CAMPAIGN, [{}]))
    for path in tmp_path.glob("turns/*/turn.yaml"):
        path.write_text(path.read_text().replace(f"revision: {CURRENT_REVISION.value}\n", ""))
    return tmp_path


@pytest.mark.parametrize(
    ("turn_file", "is_locked", "expected"),
    [
        (None, False, CURRENT_REVISION),
        (None, True, CURRENT_REVISION),
        ("# Turn 1.\n", False, CURRENT_REVISION),
        ("# Turn 1.\n", True, 1),
        ("revision: 1\n", False, CURRENT_REVISION),
        ("revision: 1\n", True, 1),
        ("revision: 2\n", True, 2),
        ("unlocked: [Late orders]\n", False, 1),
    ],
)
def test_revision_depends_on_turn_file_and_lock(tmp_path, turn_file, is_locked, expected):
    write_campaign(tmp_path, CAMPAIGN, [{"open": not is_locked}])
    if turn_file:
        write_file(tmp_path / "turns/001/turn.yaml", turn_file)
    assert list_revisions(tmp_path)[0] == expected


def test_hand_written_turn_file_continues_previous_revision(tmp_path):
    write_file(write_campaign(tmp_path, CAMPAIGN, [{}, {}]) / "turns/002/turn.yaml", "deadline: Friday\n")
    assert list_revisions(tmp_path) == [CURRENT_REVISION] * 3


def test_lock_records_current_revision_after_old_turns(old_campaign):
    assert list_revisions(old_campaign) == [1, CURRENT_REVISION]
    api.lock(old_campaign)
    api.advance(old_campaign)
    assert list_revisions(old_campaign) == [1, CURRENT_REVISION, CURRENT_REVISION]


def test_turn_locked_by_release_1_closes_under_revision_1(old_campaign):
    write_file(old_campaign / "turns/002/results.yaml", "")
    assert api.advance(old_campaign).closed.turn == 2
    assert list_revisions(old_campaign) == [1, 1, CURRENT_REVISION]


def test_amend_keeps_revision(old_campaign):
    write_file(old_campaign / "turns/001/orders/ann.yaml", build_moves(ann="a2")["ann"])
    assert api.amend(old_campaign).turns == [1]
    assert list_revisions(old_campaign) == [1, CURRENT_REVISION]


def test_unlock_keeps_revision(old_campaign):
    api.unlock(old_campaign, "Late orders", turn=1)
    assert list_revisions(old_campaign) == [1]
    api.lock(old_campaign)
    assert list_revisions(old_campaign)[0] == 1


def test_previews_keep_revision(old_campaign):
    campaign = open_campaign(old_campaign)
    locked_replay = ResultsEditor(old_campaign, campaign.replay.current).preview_campaign(campaign).replay
    assert locked_replay.complete_turns[1].before.rules_revision == CURRENT_REVISION
    assert _rewind_campaign(campaign, 1).replay.position.rules_revision == 1


@pytest.mark.parametrize("operation", [api.lock, api.advance, api.amend])
def test_newer_revision_is_refused(old_campaign, operation):
    write_file(old_campaign / "turns/002/turn.yaml", {"revision": CURRENT_REVISION + 1})
    with pytest.raises(Refused) as error:
        operation(old_campaign)
    assert [(problem.rule, problem.path) for problem in error.value.problems] == [("history", ("revision",))]
