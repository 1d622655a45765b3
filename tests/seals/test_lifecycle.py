import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyrage
import pytest

from engine.rulesets import list_rule_set_ids
from engine.rulesets import load_rule_set as load_rules
from journal.loader import open_sound
from journal.seals import armor, envelopes, lifecycle, secret_store
from journal.seals.trust_level import summarize_trust
from tests.mail.builders import (
    CAMPAIGN,
    INVASION,
    MARCH,
    VOYAGE,
    create_campaign,
    get_turn_directory,
    list_problems,
    load_replay,
    load_yaml,
    read_all_bytes,
    run_checked,
    seal_orders,
    update_yaml,
)
from tests.support import PROJECT_DIRECTORY, run_fasti, run_for_report, write_file


def get_trust_level(campaign_directory, turn_number=1):
    campaign = open_sound(campaign_directory)
    return summarize_trust(campaign, campaign.replay.turns[turn_number - 1])


def load_secrets(campaign_directory):
    campaign = open_sound(campaign_directory)
    return secret_store.require_secrets(campaign, lifecycle.get_open_target(campaign))


def delete_secrets():
    shutil.rmtree(Path(os.environ["XDG_DATA_HOME"]) / "fasti")


def add_exemption(campaign_directory, **exemption):
    ruling = {"why": "Agreed at the club", "exempt": exemption}
    update_yaml(
        get_turn_directory(campaign_directory) / "results.yaml",
        lambda data: data.setdefault("rulings", []).append(ruling),
    )


@pytest.fixture
def waiting_campaign(sealed_campaign):
    """A sealed campaign in which the die for Cyd's invasion is rolled, and its battle is pending."""
    seal_orders(sealed_campaign, "ann", MARCH)
    seal_orders(sealed_campaign, "cyd", INVASION)
    run_checked("lock", sealed_campaign)
    run_checked("next", sealed_campaign)
    return sealed_campaign


@pytest.fixture
def closed_campaign(sealed_campaign):
    """A campaign with a closed sealed turn and no digest, so that only seal verification can detect an edit."""
    seal_orders(sealed_campaign, "ann", MARCH + "activate: {nation: pirates, region: crete}\n")
    run_checked("lock", sealed_campaign)
    run_checked("next", sealed_campaign)
    (get_turn_directory(sealed_campaign) / "turn.yaml").unlink()
    return sealed_campaign


def test_sealed_turn_verifies_after_closing(waiting_campaign):
    assert (get_turn_directory(waiting_campaign) / "orders/ann.yaml").read_text() == MARCH
    assert "seed" not in load_yaml(get_turn_directory(waiting_campaign) / "seal.yaml")
    assert get_trust_level(waiting_campaign).dice == {"natives/gauls-border/cyd": "pending"}
    run_checked("next", waiting_campaign, "--dice-battles", "--defaults")
    delete_secrets()
    assert list_problems(waiting_campaign) == []
    verification = get_trust_level(waiting_campaign)
    assert verification.dice == {"natives/gauls-border/cyd": "proved", "battle/gauls-border/cyd/gauls": "proved"}
    assert (verification.state, verification.stirred_by) == ("proved", ["ann", "cyd"])
    assert (
        load_yaml(get_turn_directory(waiting_campaign, 2) / "seal.yaml")["key"]
        != load_yaml(get_turn_directory(waiting_campaign) / "seal.yaml")["key"]
    )


def test_orders_and_secrets_stay_hidden_before_lock(sealed_campaign):
    output = (
        seal_orders(sealed_campaign, "bob", VOYAGE).output
        + run_checked("status", sealed_campaign).output
        + run_checked("check", sealed_campaign).output
    )
    secrets = load_secrets(sealed_campaign)
    for secret in ("epirus", secrets.private_key.lower(), secrets.seed):
        assert secret.encode() not in read_all_bytes(sealed_campaign)
        assert secret not in output.lower()
    assert get_trust_level(sealed_campaign).seals["bob"].receipt in output


def test_secrets_are_owner_only_and_outside_campaign(sealed_campaign, tmp_path, monkeypatch):
    assert [
        path.stat().st_mode & 0o077
        for path in secret_store.iter_secret_files(secret_store.get_directory(open_sound(sealed_campaign)))
    ] == [0]
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "other/data"))
    result = run_fasti("init", tmp_path / "other", "--players", "ann,bob", "--sealed")
    assert result.code == 1 and "inside the campaign's folder" in result.output
    assert b"age-secret" not in read_all_bytes(tmp_path / "other")


def test_seal_pads_orders_to_equal_length(sealed_campaign):
    identity = pyrage.x25519.Identity.from_str(load_secrets(sealed_campaign).private_key)
    for order_sheet in ("", MARCH + "# Ave, Cæsar\n" * 30):
        seal_orders(sealed_campaign, "ann", order_sheet)
        payload = pyrage.decrypt((get_turn_directory(sealed_campaign) / "orders/ann.age").read_bytes(), [identity])
        assert len(payload) == 1024 and json.loads(payload)["orders"] == order_sheet


@pytest.mark.skipif(not shutil.which("age"), reason="the age program is not installed")
def test_documented_age_commands_decrypt_seal_and_compute_receipt(waiting_campaign):
    script = (PROJECT_DIRECTORY / "docs/seal-format.md").read_text().split("```sh\n")[1].split("```")[0]
    output = subprocess.run(
        ["sh", "-ec", script], cwd=get_turn_directory(waiting_campaign), check=True, capture_output=True, text=True
    ).stdout
    payload, end_index = json.JSONDecoder().raw_decode(output)
    assert (payload["player"], payload["turn"], payload["orders"]) == ("ann", 1, MARCH)
    assert (
        output[end_index:].strip().startswith(get_trust_level(waiting_campaign).seals["ann"].receipt.replace("-", ""))
    )


def test_seal_rejects_illegal_orders(sealed_campaign, tmp_path):
    result = run_fasti("seal", sealed_campaign, "--player", "ann", "--orders", write_file(tmp_path / "a.yaml", VOYAGE))
    assert result.code == 1 and "a.yaml:2:" in result.output
    assert not list(sealed_campaign.rglob("*.age"))


def test_seal_normalizes_utf16_and_crlf(sealed_campaign):
    seal_orders(sealed_campaign, "ANN", MARCH.replace("\n", "\r\n").encode("utf-16"))
    run_checked("lock", sealed_campaign)
    assert (get_turn_directory(sealed_campaign) / "orders/ann.yaml").read_text() == MARCH


def test_seal_requires_open_sealed_turn(waiting_campaign, tmp_path):
    assert "is locked" in run_fasti("seal", waiting_campaign, "--player", "bob", "--hold").output
    assert "not sealed" in run_fasti("seal", create_campaign(tmp_path / "plain"), "--player", "bob", "--hold").output
    assert run_fasti("seal", waiting_campaign, "--player", "bob").code == 2


def test_copied_seal_is_void(sealed_campaign):
    seal_orders(sealed_campaign, "ann", MARCH)
    shutil.copy(
        get_turn_directory(sealed_campaign) / "orders/ann.age", get_turn_directory(sealed_campaign) / "orders/bob.age"
    )
    assert "Bob was made for another player, so they have no orders" in run_checked("lock", sealed_campaign).output
    assert not (get_turn_directory(sealed_campaign) / "orders/bob.yaml").exists()
    assert get_trust_level(sealed_campaign).stirred_by == ["ann"]


def test_previous_turn_seal_is_void(closed_campaign):
    shutil.copy(
        get_turn_directory(closed_campaign) / "orders/ann.age", get_turn_directory(closed_campaign, 2) / "orders"
    )
    assert "not sealed with this turn's key" in run_checked("lock", closed_campaign).output
    assert get_trust_level(closed_campaign, 2).seals["ann"].state == "void"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"campaign": "another"}, "another campaign"),
        ({"turn": 2}, "another turn"),
        ({"commitment": "0" * 64}, "another commitment"),
        ({"nonce": "1 2"}, "Fasti's format"),
        ({"orders": None}, "Fasti's format"),
    ],
)
def test_seal_with_invalid_payload_is_void(sealed_campaign, change, reason):
    payload = {"campaign": "c0ffee", "turn": 1, "player": "ann", "nonce": "ab" * 16, "orders": MARCH} | change
    key = pyrage.x25519.Recipient.from_str(load_yaml(get_turn_directory(sealed_campaign) / "seal.yaml")["key"])
    write_file(
        get_turn_directory(sealed_campaign) / "orders/ann.age",
        pyrage.encrypt(json.dumps(payload).encode(), [key], armored=True),
    )
    assert reason in run_checked("lock", sealed_campaign).output
    assert load_replay(sealed_campaign).position.get_points("ann", "baetica") == 8


@pytest.mark.slow
@pytest.mark.parametrize(
    "corrupt",
    [
        lambda ciphertext: b"",
        lambda ciphertext: b"\xff\xfe\xfd",
        lambda ciphertext: armor.encode_armor(ciphertext).encode()[:500],
        lambda ciphertext: armor.encode_armor(ciphertext[:-20]),
        lambda ciphertext: armor.encode_armor(ciphertext[:-1] + bytes([ciphertext[-1] ^ 1])),
        lambda ciphertext: armor.encode_armor(ciphertext[:40]),
        lambda ciphertext: armor.encode_armor(ciphertext) * 2,
        lambda ciphertext: armor.encode_armor(ciphertext) + " " * 1_000_000,
    ],
)
def test_corrupt_seal_is_void(sealed_campaign, corrupt):
    seal_orders(sealed_campaign, "ann", MARCH)
    path = get_turn_directory(sealed_campaign) / "orders/ann.age"
    write_file(path, corrupt(armor.read_ciphertext(path)))
    assert list(run_for_report("lock", sealed_campaign)["seals"]["void"]) == ["ann"]
    run_checked("next", sealed_campaign)
    assert list_problems(sealed_campaign) == []
    assert load_replay(sealed_campaign).position.get_points("ann", "baetica") == 8


def test_lock_strikes_illegal_sealed_order_and_keeps_nonce(sealed_campaign):
    order_sheet = MARCH + "  - {from: baetica, to: apulia, strength: 1}\n"
    ciphertext = envelopes.encrypt_orders(
        lifecycle.get_open_target(open_sound(sealed_campaign)), "ann", order_sheet, is_by_player=True
    )
    write_file(get_turn_directory(sealed_campaign) / "orders/ann.age", armor.encode_armor(ciphertext))
    run_checked("lock", sealed_campaign)
    assert load_yaml(get_turn_directory(sealed_campaign) / "results.yaml")["rulings"][0]["strike"] == {
        "player": "ann",
        "move": 2,
    }
    assert load_replay(sealed_campaign).position.get_points("ann", "morena") == 8
    assert get_trust_level(sealed_campaign).stirred_by == ["ann"]


def test_lock_seals_plaintext_orders_without_nonce(sealed_campaign):
    write_file(get_turn_directory(sealed_campaign) / "orders/ann.yaml", MARCH)
    assert run_for_report("lock", sealed_campaign)["seals"]["unstirred"]
    assert (get_trust_level(sealed_campaign).seals["ann"].state, get_trust_level(sealed_campaign).stirred_by) == (
        "by-umpire",
        [],
    )


def test_lock_refuses_duplicate_orders_before_publishing_key(sealed_campaign):
    seal_orders(sealed_campaign, "ann", MARCH)
    write_file(get_turn_directory(sealed_campaign) / "orders/ann.yaml", "")
    result = run_fasti("lock", sealed_campaign)
    assert result.code == 1 and "two sets of orders" in result.output
    assert "private_key" not in load_yaml(get_turn_directory(sealed_campaign) / "seal.yaml")


def test_interrupted_lock_can_be_rerun(sealed_campaign):
    seal_orders(sealed_campaign, "ann", MARCH)
    lifecycle.open_seals(open_sound(sealed_campaign))
    run_checked("lock", sealed_campaign)
    assert list_problems(sealed_campaign) == []


def test_check_rejects_manually_locked_sealed_turn(sealed_campaign):
    seal_orders(sealed_campaign, "ann", MARCH)
    write_file(get_turn_directory(sealed_campaign) / "results.yaml", "")
    assert list_problems(sealed_campaign) == [("seal.yaml", "seal")]


def test_check_locates_edit_to_decrypted_orders(waiting_campaign):
    write_file(get_turn_directory(waiting_campaign) / "orders/ann.yaml", MARCH.replace("4", "3"))
    (problem,) = run_fasti("check", waiting_campaign, "--json").json["problems"]
    assert (problem["rule"], problem["line"], problem["column"]) == ("seal", 2, 43)
    add_exemption(waiting_campaign, player="ann")
    assert get_trust_level(waiting_campaign).seals["ann"].state == "exempted"


def test_check_ignores_newline_and_comment_changes(waiting_campaign):
    write_file(get_turn_directory(waiting_campaign) / "orders/ann.yaml", MARCH + "# A bold move\n")
    for path in get_turn_directory(waiting_campaign).rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert list_problems(waiting_campaign) == []


def create_late_seal(orders_directory):
    seal_data = load_yaml(orders_directory.parent / "seal.yaml")
    address = envelopes.SealTarget("c0ffee", 1, seal_data["key"], seal_data["commitment"])
    return armor.encode_armor(envelopes.encrypt_orders(address, "ann", MARCH, is_by_player=True))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tamper", "expected_file"),
    [
        (lambda orders_directory: write_file(orders_directory / "bob.yaml", VOYAGE), "bob.yaml"),
        (lambda orders_directory: (orders_directory / "ann.yaml").unlink(), "ann.age"),
        (
            lambda orders_directory: [(orders_directory / name).unlink() for name in ("ann.yaml", "ann.age")],
            "seal.yaml",
        ),
        (
            lambda orders_directory: write_file(orders_directory / "ann.age", create_late_seal(orders_directory)),
            "ann.age",
        ),
        (
            lambda orders_directory: write_file(orders_directory / "bob.age", create_late_seal(orders_directory)),
            "bob.age",
        ),
    ],
)
def test_check_detects_added_removed_or_resealed_orders(waiting_campaign, tamper, expected_file):
    tamper(get_turn_directory(waiting_campaign) / "orders")
    assert list_problems(waiting_campaign) == [(expected_file, "seal")]


@pytest.mark.parametrize("source", ["seed", "machine", None])
def test_check_detects_edited_die_regardless_of_source(closed_campaign, source):
    results_path = get_turn_directory(closed_campaign) / "results.yaml"
    update_yaml(results_path, lambda data: data["dice"].update({"activate/ann": data["dice"]["activate/ann"] % 5 + 1}))
    update_yaml(results_path, lambda data: data["sources"].update({"activate/ann": source}))
    update_yaml(closed_campaign / "turns/campaign.yaml", lambda data: data.update(dice="umpire", sealed=False))
    assert list_problems(closed_campaign) == [("results.yaml", "seal")]
    add_exemption(closed_campaign, die="activate/ann")
    assert get_trust_level(closed_campaign).dice == {"activate/ann": "exempted"}


def test_next_withholds_seed_when_die_is_wrong(sealed_campaign):
    seal_orders(sealed_campaign, "ann", "activate: {nation: pirates, region: crete}")
    run_checked("lock", sealed_campaign)
    campaign = open_sound(sealed_campaign)
    expected_face = lifecycle.get_draw_factory(campaign, campaign.replay.current)("activate/ann")(6) + 1
    write_file(get_turn_directory(sealed_campaign) / "results.yaml", {"dice": {"activate/ann": expected_face % 5 + 1}})
    result = run_fasti("next", sealed_campaign)
    assert result.code == 1 and f"seed gives {expected_face} for activate/ann" in result.output
    assert "seed" not in load_yaml(get_turn_directory(sealed_campaign) / "seal.yaml")


def test_check_detects_edited_diced_battle(waiting_campaign):
    run_checked("next", waiting_campaign, "--dice-battles", "--defaults")
    update_yaml(
        get_turn_directory(waiting_campaign) / "results.yaml",
        lambda data: data["battles"][0].update(report="border.md"),
    )
    assert list_problems(waiting_campaign) == []
    update_yaml(
        get_turn_directory(waiting_campaign) / "results.yaml",
        lambda data: data["battles"][0]["loser"].update(conceded=True),
    )
    assert ("results.yaml", "seal") in list_problems(waiting_campaign)


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        {"seed": "ab" * 32},
        {"seed": "nonsense"},
        {"seed": None},
        {"commitment": None},
        {"private_key": envelopes.generate_key_pair()[1]},
        {"private_key": "AGE-SECRET-KEY-1" + "Q" * 58},
        {"key": "age1" + "q" * 58},
    ],
)
def test_check_detects_wrong_or_missing_seed_or_key(closed_campaign, change):
    update_yaml(get_turn_directory(closed_campaign) / "seal.yaml", lambda data: data.update(change))
    assert ("seal.yaml", "seal") in list_problems(closed_campaign)


def test_check_detects_deleted_seal_file(closed_campaign):
    (get_turn_directory(closed_campaign) / "seal.yaml").unlink()
    assert list_problems(closed_campaign) == [("ann.age", "seal"), ("results.yaml", "seal")]


def test_check_detects_changed_commitment(waiting_campaign):
    update_yaml(get_turn_directory(waiting_campaign) / "seal.yaml", lambda data: data.update(commitment="0" * 64))
    assert list_problems(waiting_campaign) == [("ann.yaml", "seal"), ("cyd.yaml", "seal")]


def test_manual_dice_campaign_seals_only_orders(tmp_path):
    campaign_directory = create_campaign(tmp_path / "club", sealed=True, dice="umpire")
    seal_orders(campaign_directory, "bob", VOYAGE)
    run_checked("lock", campaign_directory)
    write_file(get_turn_directory(campaign_directory) / "results.yaml", {"dice": {"sea/bob": 5}})
    run_checked("next", campaign_directory)
    assert (get_trust_level(campaign_directory).state, get_trust_level(campaign_directory).dice) == (
        "orders-only",
        {"sea/bob": "typed"},
    )


@pytest.mark.slow
def test_sealing_can_be_enabled_mid_campaign(plain_campaign):
    write_file(get_turn_directory(plain_campaign) / "orders/ann.yaml", "activate: {nation: pirates, region: crete}")
    run_checked("lock", plain_campaign)
    update_yaml(plain_campaign / "turns/campaign.yaml", lambda data: data.update(sealed=True))
    run_checked("next", plain_campaign)
    assert (get_trust_level(plain_campaign).state, get_trust_level(plain_campaign).dice) == (
        "unsealed",
        {"activate/ann": "machine"},
    )
    assert get_trust_level(plain_campaign, 2).state == "sealed"


def test_sealed_campaign_requires_id(tmp_path):
    write_file(tmp_path / "turns/campaign.yaml", CAMPAIGN | {"sealed": True, "id": None})
    assert "needs an id" in run_fasti("next", tmp_path).output


def test_keys_restore_recovers_secrets_from_backup(sealed_campaign, tmp_path):
    seal_orders(sealed_campaign, "ann", MARCH)
    assert run_fasti("keys", sealed_campaign, "--back-up", sealed_campaign / "keys").code == 1
    run_checked("keys", sealed_campaign, "--back-up", tmp_path / "stick")
    delete_secrets()
    result = run_fasti("lock", sealed_campaign)
    assert result.code == 1 and "fasti keys --restore" in result.output and "fasti rekey" in result.output
    run_checked("keys", sealed_campaign, "--restore", tmp_path / "stick")
    run_checked("lock", sealed_campaign)
    assert load_replay(sealed_campaign).position.get_points("ann", "morena") == 8


def test_rekey_is_recorded_and_requires_new_seals(sealed_campaign):
    seal_orders(sealed_campaign, "ann", MARCH)
    old_trust = get_trust_level(sealed_campaign)
    delete_secrets()
    assert "must seal again: Ann" in run_checked("rekey", sealed_campaign, "--why", "The laptop: stolen").output
    assert "ann" in load_replay(sealed_campaign).players_without_orders
    seal_orders(sealed_campaign, "ann", MARCH)
    run_checked("lock", sealed_campaign)
    run_checked("next", sealed_campaign)
    new_trust = get_trust_level(sealed_campaign)
    assert (new_trust.state, new_trust.rekeyed) == ("proved", ["The laptop: stolen"])
    assert (new_trust.seal.rekeyed[0].key, new_trust.seal.rekeyed[0].receipts) == (
        old_trust.seal.key,
        {"ann": old_trust.seals["ann"].receipt},
    )


def test_seed_lost_after_lock_leaves_dice_unverified(waiting_campaign):
    assert "not lost" in run_fasti("rekey", waiting_campaign, "--why", "I dislike these dice").output
    delete_secrets()
    run_checked("rekey", waiting_campaign, "--why", "Disk failure")
    run_checked("next", waiting_campaign, "--dice-battles", "--defaults")
    assert (get_trust_level(waiting_campaign).state, set(get_trust_level(waiting_campaign).dice.values())) == (
        "seed-lost",
        {"machine"},
    )


def test_keys_publish_restores_missing_seed(closed_campaign):
    update_yaml(get_turn_directory(closed_campaign) / "seal.yaml", lambda data: data.pop("seed"))
    run_checked("keys", closed_campaign, "--publish")
    assert get_trust_level(closed_campaign).state == "proved"


@pytest.mark.slow
@pytest.mark.parametrize("rules", list_rule_set_ids())
def test_sealing_works_in_every_rule_set(tmp_path, rules):
    players = ["ann", "bob", "cyd", "dan", "eve"][: load_rules(rules).seats[0]]
    campaign_directory = tmp_path / "club"
    run_checked("init", campaign_directory, "--rules", rules, "--players", ",".join(players), "--sealed")
    for turn_number in (1, 2):
        run_checked("seal", campaign_directory, "--player", "ann", "--hold")
        run_checked("lock", campaign_directory)
        run_checked("next", campaign_directory, "--defaults", "--dice-battles")
        verification = get_trust_level(campaign_directory, turn_number)
        assert (verification.state, verification.stirred_by) == ("proved", ["ann"])
        assert set(verification.dice.values()) <= {"proved"}


def test_check_of_unsealed_campaign_imports_no_cryptography(plain_campaign):
    script = (
        f"from tests.support import *; import sys; run_fasti('check', {str(plain_campaign)!r}); print(*sys.modules)"
    )
    module_names = subprocess.run(
        [sys.executable, "-c", script], cwd=PROJECT_DIRECTORY, check=True, capture_output=True
    ).stdout.split()
    assert b"journal.seals.audit" in module_names
    assert not {b"pyrage", b"journal.seals.verification", b"git", b"smtplib", b"jinja2"} & set(module_names)
