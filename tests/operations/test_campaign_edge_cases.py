"""Robustness against accidental changes to the campaign directory and unusual player input."""

import json
import shutil

import pyrage
import pytest

from journal import api
from journal.loader import open_sound
from journal.seals import armor, envelopes, lifecycle
from journal.storage.history import read_history
from tests.cli.helpers import (
    commit_all,
    get_status,
    list_problems,
    load_results,
    replace_in_file,
    run_git,
    run_successfully,
    snapshot_files,
)
from tests.mail.builders import MARCH, create_campaign, get_turn_directory, read_all_bytes, seal_orders
from tests.site.checks import built
from tests.support import run_fasti, run_for_report, write_file


def seal_without_validation(campaign_directory, player, order_sheet):
    """Seal `order_sheet` for `player`, even if `fasti seal` would reject it."""
    campaign = open_sound(campaign_directory)
    ciphertext = envelopes.encrypt_orders(lifecycle.get_open_target(campaign), player, order_sheet, is_by_player=True)
    return lifecycle.save_seal(campaign, campaign.replay.current, player, ciphertext)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players", "order_sheet"),
    [
        ("dba-cities", "ann,bob,cyd", "start_at: atlantis\n"),
        ("greed-and-envy", "ann,bob,cyd,dee,eve", "raid: atlantis\n"),
    ],
)
def test_site_omits_strike_reason_when_orders_are_secret(tmp_path, rules, players, order_sheet):
    run_successfully("init", campaign_directory := tmp_path / "club", "--rules", rules, "--players", players)
    write_file(get_turn_directory(campaign_directory) / "orders/ann.yaml", order_sheet)
    run_successfully("lock", campaign_directory, "--strike")
    run_successfully("next", campaign_directory, "--defaults", "--dice-battles")
    site_content = read_all_bytes(built(campaign_directory, tmp_path / "site"))
    asides = [ruling["aside"] for ruling in load_results(campaign_directory, 1)["rulings"]]
    assert (
        b"illegal order" in site_content and b"atlantis" not in site_content and "atlantis" in "".join(asides).lower()
    )


@pytest.mark.parametrize("addition", ["standing: {at_peace_with: [bob]}", "decisions: {vote/ann: bob}"])
def test_check_detects_additions_to_closed_orders(tmp_path, addition):
    campaign_directory = create_campaign(tmp_path / "club", turns=[{"orders": {"ann": MARCH}}])
    write_file(get_turn_directory(campaign_directory) / "orders/ann.yaml", f"{MARCH}{addition}\n")
    assert list_problems(campaign_directory) == [("history", "turns/001/turn.yaml")]
    assert "Turn 1 changes" in run_fasti("amend", campaign_directory).output


def test_seal_with_too_many_recipients_is_void(tmp_path):
    campaign_directory = create_campaign(tmp_path / "club", sealed=True)
    address = lifecycle.get_open_target(open_sound(campaign_directory))
    keys = [pyrage.x25519.Recipient.from_str(key) for key in [address.key, *[envelopes.generate_key_pair()[0]] * 30]]
    envelope = {"campaign": "c0ffee", "turn": 1, "nonce": None, "orders": ""}
    for player, recipients in (("ann", keys), ("bob", keys[:2])):
        ciphertext = pyrage.encrypt(json.dumps(envelope | {"player": player}).encode(), recipients)
        write_file(get_turn_directory(campaign_directory) / f"orders/{player}.age", armor.encode_armor(ciphertext))
    seals = run_for_report("lock", campaign_directory)["seals"]
    assert (seals["opened"], list(seals["void"])) == (["bob"], ["ann"]) and "damaged" in seals["void"]["ann"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "order_sheet",
    ["moves: [&m {from: baetica, to: apulia, strength: 1}" + ", *m" * 3000 + "]\n", "decisions: {1: x}\n"],
    ids=["thousands of faults", "a number for a key"],
)
def test_lock_strikes_unsalvageable_sealed_orders_with_one_ruling(tmp_path, order_sheet):
    seal_without_validation(campaign_directory := create_campaign(tmp_path / "club", sealed=True), "ann", order_sheet)
    run_successfully("lock", campaign_directory)
    assert len(load_results(campaign_directory, 1)["rulings"]) == 1
    run_successfully("next", campaign_directory)
    assert list_problems(campaign_directory) == [] and get_status(campaign_directory)["turn"] == 1


def test_lock_refuses_duplicate_seals(tmp_path):
    seal_orders(campaign_directory := create_campaign(tmp_path / "club", sealed=True), "ann", MARCH)
    shutil.copy(
        get_turn_directory(campaign_directory) / "orders/ann.age",
        get_turn_directory(campaign_directory) / "orders/Ann .age",
    )
    before = snapshot_files(campaign_directory)
    result = run_fasti("lock", campaign_directory)
    assert result.code == 1 and "Ann .age" in result.output and snapshot_files(campaign_directory) == before


def test_history_ignores_edit_reverted_in_next_commit(tmp_path):
    commit_all(campaign_directory := create_campaign(tmp_path / "club", turns=[{"orders": {"ann": MARCH}}]), "Turn 1")
    replace_in_file(get_turn_directory(campaign_directory) / "orders/ann.yaml", "4", "3")
    commit_all(campaign_directory, "The umpire is a cheat")
    replace_in_file(get_turn_directory(campaign_directory) / "orders/ann.yaml", "3", "4")
    write_file(get_turn_directory(campaign_directory, 2) / "orders/ann.yaml", MARCH)
    commit_all(campaign_directory, "My orders")
    assert read_history(campaign_directory).amendments == []


def test_deleted_secret_answers_are_requested_again(tmp_path):
    run_successfully("lock", campaign_directory := create_campaign(tmp_path / "club", start={"season": "winter"}))
    run_successfully("next", campaign_directory)
    before = (get_turn_directory(campaign_directory) / "results.yaml").read_bytes()
    question_keys = list(get_status(campaign_directory)["waiting"])
    for key in question_keys:
        api.enter_answer(campaign_directory, key, "none")
    assert list(get_status(campaign_directory)["waiting"]) != question_keys
    write_file(get_turn_directory(campaign_directory) / "results.yaml", before)
    run_successfully("next", campaign_directory)
    assert list(get_status(campaign_directory)["waiting"]) == question_keys


def test_git_revert_of_two_turns_leaves_valid_campaign(tmp_path):
    commit_all(campaign_directory := create_campaign(tmp_path / "club"), "Start")
    for turn_number in (1, 2):
        run_successfully("lock", campaign_directory)
        run_successfully("next", campaign_directory, "--defaults")
        commit_all(campaign_directory, f"Turn {turn_number}")
    run_git(campaign_directory, "revert", "--no-edit", "HEAD~2..")
    assert (get_turn_directory(campaign_directory, 3) / "orders").is_dir() and list_problems(campaign_directory) == []
    run_successfully("lock", campaign_directory)


@pytest.mark.slow
@pytest.mark.parametrize("file_name", ["._ann.age", "Icon\r", "ann.age:Zone.Identifier", "Thumbs.db"])
def test_check_ignores_operating_system_files(tmp_path, file_name):
    seal_orders(campaign_directory := create_campaign(tmp_path / "club", sealed=True), "ann", MARCH)
    run_successfully("lock", campaign_directory)
    run_successfully("next", campaign_directory)
    try:
        write_file(get_turn_directory(campaign_directory) / "orders" / file_name, b"\0\5\26\7")
    except OSError:
        pytest.skip("this system cannot hold such a name")
    assert list_problems(campaign_directory) == []


@pytest.mark.parametrize(
    "repository_url", ["https://github.com/club/rome", "git@github.com:club/rome.git", "club/rome/"]
)
def test_repository_setting_accepts_url(tmp_path, repository_url):
    assert (
        open_sound(create_campaign(tmp_path / "club", repository=repository_url)).replay.campaign.repository
        == "club/rome"
    )


@pytest.mark.parametrize("name", ["con", "Aux", "lpt1"])
def test_init_rejects_reserved_windows_names(tmp_path, name):
    result = run_fasti("init", tmp_path / "club", "--players", f"ann,{name}")
    assert result.code == 2 and "Windows" in result.output


def test_next_formats_winter_plans_and_deadline(tmp_path):
    run_successfully("lock", campaign_directory := create_campaign(tmp_path / "club", start={"season": "winter"}))
    output = (
        run_successfully("next", campaign_directory, "--deadline", "Friday")
        + (get_turn_directory(campaign_directory) / "results.yaml").read_text()
    )
    assert "(none)" not in output and "are none" not in output and "for: Deadline" not in output
    assert "consul" in output and "farther-spain" in output and "Friday" in output


def test_question_mark_in_bracketed_reason_suggests_quotes(tmp_path):
    campaign_directory = create_campaign(tmp_path / "club")
    write_file(
        get_turn_directory(campaign_directory) / "results.yaml",
        "rulings:\n  - {why: Who painted those?, prestige: {ann: 1}}\n",
    )
    (problem,) = run_fasti("check", campaign_directory, "--json").json["problems"]
    assert problem["line"] == 2
    assert '"Who painted those?"' in problem["message"]


@pytest.mark.parametrize("command", ["", "lock", "keys", "mail read", "simulate"])
def test_help_shows_no_value_after_a_flag(command):
    assert "<bool>" not in run_successfully(*command.split(), "--help")
