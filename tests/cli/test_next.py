import re

import pytest

from engine.kernel.name_registry import NameRegistry
from engine.kernel.questions import create_choice
from journal.storage import answer_stubs
from tests.cli.helpers import (
    ATTACK,
    MARCH,
    VICTORY,
    VOYAGE,
    fill_stub,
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

WINTER_START = {"start": {"season": "winter"}}


def test_next_does_not_lock_open_turn(tmp_path):
    before = snapshot_files(write_spain_campaign(tmp_path, {"orders": {"ann": MARCH}, "open": True}))
    assert run_for_report("next", tmp_path, "--defaults", "--dice-battles")["owed"]["orders_owed"] == ["bob"]
    assert snapshot_files(tmp_path) == before


def test_next_closes_complete_turn_and_opens_next_once(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {"orders": {"bob": VOYAGE}}))
    assert load_results(tmp_path, 1)["sources"]["sea/bob"] == "machine"
    assert "closed: v2-" in (get_turn_directory(tmp_path, 1) / "turn.yaml").read_text()
    assert (tmp_path / "turns/002-late-spring/turn.yaml").exists()
    before = snapshot_files(tmp_path)
    run_successfully("next", tmp_path)
    assert snapshot_files(tmp_path) == before


def test_next_rolls_follow_up_die_and_keeps_manual_die(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {"orders": {"bob": VOYAGE}, "dice": {"sea/bob": 1}}))
    assert load_results(tmp_path, 1)["dice"]["sea/bob"] == 1
    assert load_results(tmp_path, 1)["sources"] == {"storm/bob": "machine"}


def test_next_is_idempotent_on_waiting_turn(tmp_path):
    assert "battle/morena/ann/bob" in run_successfully(
        "next", write_spain_campaign(tmp_path, {"orders": {"ann": ATTACK, "bob": VOYAGE}})
    )
    before = snapshot_files(tmp_path)
    run_successfully("next", tmp_path)
    assert snapshot_files(tmp_path) == before


def test_next_writes_stubs_for_manual_dice(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {"orders": {"bob": VOYAGE}}, dice="umpire"), "--defaults")
    assert list(get_status(tmp_path)["waiting"]) == ["sea/bob"]
    fill_stub(get_turn_directory(tmp_path, 1) / "results.yaml", "sea/bob", 5)
    run_successfully("next", tmp_path)
    assert load_results(tmp_path, 1) == {"dice": {"sea/bob": 5}}


def test_next_removes_stubs_once_uncommented(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {"orders": {"ann": ATTACK}}))
    results_path = write_file(get_turn_directory(tmp_path, 1) / "results.yaml", "# Fought on Tuesday\n")
    run_successfully("next", tmp_path)
    assert "breaks at 6" in results_path.read_text()
    write_file(results_path, re.sub(r"(?m)^  # ", "  ", results_path.read_text()))
    replace_in_file(results_path, "winner: {side: , lost: 0", "winner: {side: ann, lost: 1")
    replace_in_file(results_path, "loser: {side: , lost: 0", "loser: {side: bob, lost: 6")
    run_successfully("next", tmp_path)
    assert all(
        place in results_path.read_text() for place in get_status(tmp_path)["waiting"]["retreat/morena/bob"]["options"]
    )
    fill_stub(results_path, "retreat/morena/bob", "lusitania")
    run_successfully("next", tmp_path)
    assert get_status(tmp_path)["players"]["bob"]["troops"]["lusitania"] == 2
    assert re.findall("#.*", results_path.read_text()) == ["# Fought on Tuesday"]


def test_next_preserves_edited_stub(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {"orders": {"ann": ATTACK}, "battles": [VICTORY]}))
    results_path = get_turn_directory(tmp_path, 1) / "results.yaml"
    replace_in_file(results_path, "# retreat/morena/bob:", "# retreat/morena/bob: he will ring me")
    assert run_for_report("next", tmp_path)["still_commented"] == ["retreat/morena/bob"]
    run_successfully("next", tmp_path, "--defaults")
    assert "he will ring me" in results_path.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "content",
    [
        b"{dice: {sea/bob: 1}}  # mine",
        b"DICE: {Sea / Bob: '1'}  # mine\r\nBattles: []\r\n---\r\n",
        "Dice:\r\n      SEA/BOB: 1  # mine\r\n".encode("utf-16"),
    ],
)
def test_next_handles_any_results_file_format(tmp_path, content):
    write_spain_campaign(tmp_path, {"orders": {"ann": ATTACK, "bob": VOYAGE}, "open": True})
    results_path = write_file(get_turn_directory(tmp_path, 1) / "Results.yml", content)
    run_successfully("next", tmp_path)
    first_content = results_path.read_bytes()
    run_successfully("next", tmp_path)
    assert results_path.read_bytes() == first_content
    run_successfully("next", tmp_path, "--defaults", "--dice-battles")
    text = results_path.read_bytes().decode("utf-16" if content[0] == 0xFF else "utf-8")
    assert re.findall(r"#.*\w", text) == ["# mine"]
    assert get_status(tmp_path)["turn"] == 1
    assert not (get_turn_directory(tmp_path, 1) / "results.yaml").exists()


def test_next_marks_defaults_and_diced_battles_per_option(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {"orders": {"ann": ATTACK}}), "--defaults")
    assert list(get_status(tmp_path)["waiting"]) == ["battle/morena/ann/bob"]
    run_successfully("next", tmp_path, "--dice-battles")
    assert load_results(tmp_path, 1)["sources"] == {"battle/morena/ann/bob": "diced"}
    run_successfully("next", tmp_path, "--defaults")
    assert "default" in load_results(tmp_path, 1)["sources"].values()
    assert get_status(tmp_path)["turn"] == 1


def test_next_writes_nothing_on_illegal_answer(tmp_path):
    before = snapshot_files(write_spain_campaign(tmp_path, {"orders": {"bob": VOYAGE}, "dice": {"sea/bob": 7}}))
    result = run_fasti("next", tmp_path)
    assert (result.code, "[die]" in result.output) == (1, True)
    assert snapshot_files(tmp_path) == before


def test_next_keeps_dice_but_does_not_close_with_unused_answer(tmp_path):
    write_spain_campaign(tmp_path, {"orders": {"bob": VOYAGE}, "dice": {"sea/ann": 3}})
    assert run_fasti("next", tmp_path).code == 1
    assert "sea/bob" in load_results(tmp_path, 1)["dice"]
    assert list_problems(tmp_path) == [("unused-answer", "turns/001/results.yaml")]
    assert not (get_turn_directory(tmp_path, 1) / "turn.yaml").exists()


def test_caretaker_writes_orders_only_for_missing_players(tmp_path):
    before = snapshot_files(write_spain_campaign(tmp_path, {"orders": {"ann": MARCH}, "open": True}))
    run_successfully("next", tmp_path, "--caretaker", "Ann", "--caretaker", "bob")
    after = snapshot_files(tmp_path)
    assert b"caretaker: true" in after.pop("turns/001/orders/bob.yaml")
    assert after == before
    assert list_problems(tmp_path) == []


def test_caretaker_decides_only_for_named_player(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {}, **WINTER_START), "--caretaker", "bob")
    run_successfully("next", tmp_path, "--caretaker", "bob")
    caretaker_keys = [key for key, source in load_results(tmp_path, 1)["sources"].items() if source == "caretaker"]
    assert caretaker_keys
    assert all(key.endswith("/bob") for key in caretaker_keys)
    assert {question["player"] for question in get_status(tmp_path)["waiting"].values()} == {"ann"}


def test_caretaker_for_unknown_player_is_usage_error(tmp_path):
    assert run_fasti("next", write_spain_campaign(tmp_path), "--caretaker", "bib").code == 2


def test_next_sets_deadline_on_opened_turn(tmp_path):
    assert "Deadline: Friday: noon." in run_successfully(
        "next", write_spain_campaign(tmp_path, {}), "--deadline", "Friday: noon"
    )
    assert "Friday: noon" in (get_turn_directory(tmp_path, 2) / "turn.yaml").read_text()


def test_stub_hides_private_question():
    question = create_choice(
        key="revolt/ann", text="The revolt", options={"crush": "Crush it"}, player="ann", default="crush", private=True
    )
    stub_text = " ".join(answer_stubs.build_comment_lines(question, NameRegistry({}))).replace("revolt/ann", "")
    assert not re.search("(?i)revolt|crush", stub_text)


def test_next_removes_source_of_deleted_answer(tmp_path):
    write_spain_campaign(
        tmp_path, {"orders": {"ann": ATTACK}, "battles": [VICTORY], "sources": {"retreat/morena/bob": "default"}}
    )
    run_successfully("next", tmp_path)
    assert not load_results(tmp_path, 1)["sources"]
