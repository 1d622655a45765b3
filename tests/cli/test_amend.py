import pytest

from journal import api
from tests.cli.helpers import (
    ATTACK,
    MARCH,
    MARCH_ON,
    VICTORY,
    VOYAGE,
    commit_all,
    create_closed_campaign,
    get_status,
    get_turn_directory,
    list_problems,
    load_results,
    replace_in_file,
    run_successfully,
    snapshot_files,
    write_spain_campaign,
)
from tests.support import run_fasti, run_for_report, write_file

STORM = {"orders": {"bob": VOYAGE}, "dice": {"sea/bob": 1, "storm/bob": 6}, "sources": {"storm/bob": "machine"}}


def test_amend_writes_nothing_without_changes(tmp_path):
    before = snapshot_files(create_closed_campaign(tmp_path, STORM))
    assert run_for_report("amend", tmp_path)["effects"] == []
    assert run_for_report("amend", tmp_path, "--accept")["turns"] == []
    assert snapshot_files(tmp_path) == before


@pytest.mark.parametrize("is_committed", [False, True])
def test_amend_reports_changed_values_from_git(tmp_path, is_committed):
    campaign_directory = create_closed_campaign(tmp_path / "club/spain", STORM, {})
    commit_all(tmp_path, "Two turns")
    replace_in_file(get_turn_directory(campaign_directory, 1) / "results.yaml", "sea/bob: 1", "sea/bob: 4")
    if is_committed:
        commit_all(tmp_path, "The die was misread")
    before = snapshot_files(campaign_directory)
    output = run_successfully("amend", campaign_directory)
    assert "sea/bob: was 1, now 4" in output
    assert "players > bob > troops > contestania: was none, now 4" in output
    assert "No longer asked for: storm/bob" in output
    assert "Turn 2 changes.\n  Only by what is carried over" in output
    assert snapshot_files(campaign_directory) == before


def test_amend_comments_out_unused_answer_without_git(tmp_path):
    results_path = get_turn_directory(create_closed_campaign(tmp_path, STORM, {}), 1) / "results.yaml"
    replace_in_file(results_path, "sea/bob: 1", "sea/bob: 4")
    assert run_for_report("amend", tmp_path)["effects"][0]["dropped"] == ["storm/bob"]
    assert run_for_report("amend", tmp_path, "--accept")["turns"] == [1, 2]
    assert "storm/bob: 6" in results_path.read_text()
    assert load_results(tmp_path, 1)["dice"] == {"sea/bob": 4}
    assert list_problems(tmp_path) == []


def test_amend_restores_previously_rolled_die(tmp_path):
    before = load_results(create_closed_campaign(tmp_path, STORM), 1)
    for old_face, new_face, expected_keys in ((1, 4, []), (4, 1, ["storm/bob"])):
        replace_in_file(
            get_turn_directory(tmp_path, 1) / "results.yaml", f"sea/bob: {old_face}", f"sea/bob: {new_face}"
        )
        assert [entry.key for step in api.amend(tmp_path).steps for entry in step.entered] == expected_keys
    assert load_results(tmp_path, 1) == before | {"amended": ["storm/bob"]}


def test_amend_rolls_and_marks_new_die(tmp_path):
    create_closed_campaign(tmp_path, {"orders": {"bob": VOYAGE}, "dice": {"sea/bob": 4}}, {})
    replace_in_file(get_turn_directory(tmp_path, 1) / "results.yaml", "4", "1")
    assert "Newly asked: storm/bob" in run_successfully("amend", tmp_path)
    run_successfully("amend", tmp_path, "--accept")
    assert load_results(tmp_path, 1)["amended"] == ["storm/bob"]
    assert load_results(tmp_path, 1)["sources"] == {"storm/bob": "machine"}
    assert list_problems(tmp_path) == []


def test_amend_stubs_new_battle_and_defers_digests(tmp_path):
    write_file(create_closed_campaign(tmp_path, {}, {}) / "turns/001/orders/ann.yaml", ATTACK)
    digests = [(get_turn_directory(tmp_path, turn_number) / "turn.yaml").read_text() for turn_number in (1, 2)]
    assert run_fasti("amend", tmp_path, "--accept").code == 1
    first_snapshot = snapshot_files(tmp_path)
    assert b"# - at: morena" in first_snapshot["turns/001/results.yaml"]
    assert run_fasti("amend", tmp_path, "--accept").code == 1
    assert snapshot_files(tmp_path) == first_snapshot
    assert [(get_turn_directory(tmp_path, turn_number) / "turn.yaml").read_text() for turn_number in (1, 2)] == digests
    run_successfully("amend", tmp_path, "--accept", "--dice-battles", "--defaults")
    assert load_results(tmp_path, 1)["amended"][0] == "battle/morena/ann/bob"
    assert list_problems(tmp_path) == []


def test_amend_removes_obsolete_battle_and_retreat(tmp_path):
    battle_turn = {"orders": {"ann": ATTACK}, "battles": [VICTORY], "decisions": {"retreat/morena/bob": "lusitania"}}
    write_file(create_closed_campaign(tmp_path, battle_turn) / "turns/001/orders/ann.yaml", MARCH)
    run_successfully("amend", tmp_path, "--accept")
    assert not any(load_results(tmp_path, 1).values())
    assert "lusitania" in (get_turn_directory(tmp_path, 1) / "results.yaml").read_text()


def test_amend_reports_broken_later_orders_and_defers_digests(tmp_path):
    create_closed_campaign(tmp_path, {"orders": {"ann": MARCH}}, {}, {"orders": {"ann": MARCH_ON}})
    write_file(
        get_turn_directory(tmp_path, 4) / "orders/ann.yaml",
        {"moves": [{"from": "new-carthage", "to": "contestania", "strength": 3}]},
    )
    replace_in_file(get_turn_directory(tmp_path, 1) / "orders/ann.yaml", "3", "2")
    before = snapshot_files(tmp_path)
    output = run_fasti("amend", tmp_path).output
    assert "Breaks: turns/003/orders/ann.yaml" in output
    assert "Breaks: turns/004-late-summer/orders/ann.yaml" in output
    assert run_fasti("amend", tmp_path, "--accept").code == 1
    assert snapshot_files(tmp_path) == before
    (get_turn_directory(tmp_path, 4) / "orders/ann.yaml").unlink()
    run_successfully("amend", tmp_path, "--accept", "--strike")
    assert load_results(tmp_path, 3)["rulings"][0]["strike"] == {"player": "ann", "move": 1}
    assert list_problems(tmp_path) == []


def test_amend_rejects_illegal_answer(tmp_path):
    create_closed_campaign(tmp_path, STORM)
    replace_in_file(get_turn_directory(tmp_path, 1) / "results.yaml", "sea/bob: 1", "sea/bob: 9")
    before = snapshot_files(tmp_path)
    for options in ([], ["--accept"]):
        result = run_fasti("amend", tmp_path, *options)
        assert (result.code, "[die]" in result.output) == (1, True)
    assert snapshot_files(tmp_path) == before


def test_amend_leaves_current_turn_waiting(tmp_path):
    write_file(
        create_closed_campaign(tmp_path, {"orders": {"bob": VOYAGE}, "dice": {"sea/bob": 4}})
        / "turns/002-late-spring/orders/ann.yaml",
        ATTACK,
    )
    run_successfully("lock", tmp_path)
    replace_in_file(get_turn_directory(tmp_path, 1) / "results.yaml", "4", "5")
    run_successfully("amend", tmp_path, "--accept", "--dice-battles")
    assert list(get_status(tmp_path)["waiting"]) == ["battle/morena/ann/bob"]


def test_amend_reopens_last_turn_when_results_are_deleted(tmp_path):
    (create_closed_campaign(tmp_path, {}, STORM) / "turns/002/results.yaml").unlink()
    effects = run_for_report("amend", tmp_path)["effects"]
    assert [(effect["turn"], effect["results_gone"]) for effect in effects] == [(2, True)]
    run_successfully("amend", tmp_path, "--accept")
    assert (get_status(tmp_path)["turn"], get_status(tmp_path)["status"]) == (1, "open")


def test_amend_refuses_to_reroll_earlier_turn_without_results(tmp_path):
    (create_closed_campaign(tmp_path, STORM, {}) / "turns/001/results.yaml").unlink()
    before = snapshot_files(tmp_path)
    assert run_fasti("amend", tmp_path, "--accept").code == 1
    assert snapshot_files(tmp_path) == before


def test_amend_updates_turns_without_digests(tmp_path):
    replace_in_file(write_spain_campaign(tmp_path, STORM, {}) / "turns/001/results.yaml", "sea/bob: 1", "sea/bob: 4")
    run_successfully("amend", tmp_path, "--accept")
    assert list_problems(tmp_path) == []


@pytest.mark.slow
@pytest.mark.parametrize("sources", [{}, {"retreat/morena/bob": "default"}], ids=["player decision", "a default"])
def test_amend_replaces_invalid_decision_only_if_automatic(tmp_path, sources):
    battle_turn = {"orders": {"ann": ATTACK}, "battles": [VICTORY], "decisions": {"retreat/morena/bob": "baetica"}}
    blocking_orders = {
        "moves": [{"from": "tarraconensis", "to": "baetica", "strength": 4, "by": "sea"}, *ATTACK["moves"]]
    }
    results_path = (
        get_turn_directory(create_closed_campaign(tmp_path, battle_turn | {"sources": sources}), 1) / "results.yaml"
    )
    write_file(get_turn_directory(tmp_path, 1) / "orders/ann.yaml", blocking_orders)
    write_file(results_path, results_path.read_text() + "dice: {sea/ann: 6}\n")
    write_file(get_turn_directory(tmp_path, 1) / "orders/bob.yaml", {"decisions": {"meet/baetica/bob": "stand"}})
    replace_in_file(
        get_turn_directory(tmp_path, 1) / "orders/ann.yaml", "moves:", "decisions: {meet/baetica/ann: stand}\nmoves:"
    )
    output = run_fasti("amend", tmp_path).output
    assert ("No longer asked for: retreat/morena/bob" in output, "[retreat]" in output) == (bool(sources), not sources)
    assert ("Newly asked: retreat" in output) == bool(sources)
    assert run_fasti("amend", tmp_path, "--accept", "--defaults").code == (0 if sources else 1)


def test_amend_derives_new_sealed_die_from_seed(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, id="c1", sealed=True))
    run_successfully("lock", tmp_path)
    run_successfully("next", tmp_path)
    write_file(get_turn_directory(tmp_path, 1) / "orders/bob.yaml", VOYAGE)
    assert "[seal]" in run_fasti("amend", tmp_path).output
    results_path = get_turn_directory(tmp_path, 1) / "results.yaml"
    write_file(results_path, results_path.read_text() + "rulings: [{why: Lost in the post, exempt: {player: bob}}]\n")
    run_successfully("amend", tmp_path, "--accept")
    assert load_results(tmp_path, 1)["sources"]["sea/bob"] == "seed"
    assert list_problems(tmp_path) == []
