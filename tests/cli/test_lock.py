import pytest

from tests.cli.helpers import (
    ATTACK,
    MARCH,
    get_status,
    get_turn_directory,
    list_problems,
    load_results,
    run_successfully,
    snapshot_files,
    write_spain_campaign,
)
from tests.support import run_fasti, run_for_report, write_file

NON_ADJACENT_MOVE = {"from": "celtiberia", "to": "baetica", "strength": 2}


def test_lock_lists_players_without_orders(tmp_path):
    write_spain_campaign(tmp_path, {"orders": {"ann": ATTACK}, "open": True})
    assert run_for_report("lock", tmp_path)["silent"] == ["bob"]
    assert get_status(tmp_path)["status"] == "waiting"


@pytest.mark.parametrize("orders", [{}, {"ann": ATTACK}], ids=["quiet", "waiting"])
def test_lock_is_idempotent(tmp_path, orders):
    run_successfully("lock", write_spain_campaign(tmp_path, {"orders": orders, "open": True}))
    before = snapshot_files(tmp_path)
    assert "already locked" in run_successfully("lock", tmp_path, "--strike")
    assert snapshot_files(tmp_path) == before


def test_lock_ignores_early_orders_for_next_turn(tmp_path):
    run_successfully("lock", write_spain_campaign(tmp_path))
    write_file(tmp_path / "turns/002/orders/ann.yaml", MARCH)
    assert "already locked" in run_successfully("lock", tmp_path)
    assert not (tmp_path / "turns/002/results.yaml").exists()


def test_lock_accepts_manually_written_campaign(tmp_path):
    run_successfully("lock", write_spain_campaign(tmp_path, {}, {"orders": {"ann": MARCH}, "open": True}))
    assert get_status(tmp_path)["turn"] == 2


def test_lock_refuses_and_reports_illegal_orders(tmp_path):
    before = snapshot_files(
        write_spain_campaign(tmp_path, {"orders": {"ann": {"moves": [NON_ADJACENT_MOVE]}}, "open": True})
    )
    result = run_fasti("lock", tmp_path)
    assert result.code == 1
    assert "[one-region]" in result.output
    assert "--strike" in result.output
    assert snapshot_files(tmp_path) == before


@pytest.mark.parametrize("turn_keys", [{"open": True}, {}], ids=["open", "locked by hand"])
def test_lock_strikes_only_illegal_orders_without_editing_file(tmp_path, turn_keys):
    order_sheet = {"moves": [NON_ADJACENT_MOVE, *MARCH["moves"], {"from": "atlantis"}], "organise": "gaul", "mvoes": []}
    before = snapshot_files(write_spain_campaign(tmp_path, {"orders": {"ann": order_sheet}} | turn_keys))
    run_successfully("lock", tmp_path, "--strike")
    rulings = load_results(tmp_path, 1)["rulings"]
    assert [ruling["strike"] for ruling in rulings] == [
        {"player": "ann", "move": 1},
        {"player": "ann", "move": 3},
        {"player": "ann", "order": "organise"},
        {"player": "ann", "order": "mvoes"},
    ]
    assert "does not border" in rulings[0]["why"]
    assert get_status(tmp_path)["players"]["ann"]["troops"]["contestania"] == 3
    assert snapshot_files(tmp_path)["turns/001/orders/ann.yaml"] == before["turns/001/orders/ann.yaml"]


@pytest.mark.slow
@pytest.mark.parametrize("order_sheet", ["moves: [", "Dear umpire, I hold.", "- a\n- b", '"": 1', b"\xe9\xff"])
def test_lock_strikes_unparsable_file_entirely(tmp_path, order_sheet):
    write_spain_campaign(tmp_path, {"orders": {"ann": order_sheet}, "open": True})
    run_successfully("lock", tmp_path, "--strike")
    assert [ruling["strike"] for ruling in load_results(tmp_path, 1)["rulings"]] == [{"player": "ann"}]
    assert list_problems(tmp_path) == []


def test_lock_refuses_to_strike_unknown_player(tmp_path):
    write_spain_campaign(tmp_path, {"orders": {"anne": MARCH}, "open": True})
    result = run_fasti("lock", tmp_path, "--strike")
    assert result.code == 1
    assert "Did you mean ann?" in result.output
    assert not (get_turn_directory(tmp_path, 1) / "results.yaml").exists()


def test_lock_does_nothing_after_campaign_end(tmp_path):
    run_successfully("next", write_spain_campaign(tmp_path, {}, last_turn=1))
    before = snapshot_files(tmp_path)
    assert "over" in run_successfully("lock", tmp_path)
    assert "over" in run_successfully("next", tmp_path)
    assert snapshot_files(tmp_path) == before
