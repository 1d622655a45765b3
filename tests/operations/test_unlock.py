"""`unlock`: accepting late orders and reopening turns."""

import pytest

from tests.cli.helpers import get_status, list_problems, load_results, run_successfully
from tests.mail.builders import (
    INVASION,
    MARCH,
    create_campaign,
    get_turn_directory,
    load_replay,
    read_all_bytes,
    seal_orders,
)
from tests.support import run_fasti, run_for_report, write_file

pytestmark = pytest.mark.slow


def submit_orders(campaign_directory, player, order_sheet):
    if (get_turn_directory(campaign_directory) / "seal.yaml").exists():
        seal_orders(campaign_directory, player, order_sheet)
    else:
        write_file(get_turn_directory(campaign_directory) / f"orders/{player}.yaml", order_sheet)


@pytest.fixture(params=[False, True], ids=["plain", "sealed"])
def waiting_campaign(request, tmp_path):
    """A campaign in which Cyd has invaded the Gauls, and the turn waits for that battle."""
    campaign_directory = create_campaign(tmp_path / "club", sealed=request.param)
    submit_orders(campaign_directory, "cyd", INVASION)
    run_successfully("lock", campaign_directory)
    run_successfully("next", campaign_directory)
    assert get_status(campaign_directory)["status"] == "waiting" and load_results(campaign_directory, 1)["dice"]
    return campaign_directory


def finish_turn(campaign_directory):
    run_successfully("lock", campaign_directory)
    run_successfully("next", campaign_directory, "--defaults", "--dice-battles")
    assert list_problems(campaign_directory) == [] and get_status(campaign_directory)["turn"] == 1


def test_unlock_accepts_late_orders_and_keeps_dice(waiting_campaign):
    dice = load_results(waiting_campaign, 1)["dice"]
    run_successfully("unlock", waiting_campaign, "--why", "Ann's mail was in the spam.")
    assert get_status(waiting_campaign)["status"] == "open" and list_problems(waiting_campaign) == []
    submit_orders(waiting_campaign, "ann", MARCH)
    finish_turn(waiting_campaign)
    assert load_results(waiting_campaign, 1)["dice"].items() >= dice.items()
    assert sorted(load_replay(waiting_campaign).complete_turns[0].record.orders) == ["ann", "cyd"]
    assert "Ann's mail was in the spam." in load_results(waiting_campaign, 1)["rulings"][0]["why"]


def test_unlock_comments_out_obsolete_dice(waiting_campaign):
    dice = load_results(waiting_campaign, 1)["dice"]
    run_successfully("unlock", waiting_campaign, "--why", "Cyd sent the wrong sheet.")
    submit_orders(waiting_campaign, "cyd", "moves: []\n")
    finish_turn(waiting_campaign)
    removed_keys = dice.keys() - set(load_results(waiting_campaign, 1)["dice"] or ())
    assert removed_keys and all(
        f"# {key}" in (get_turn_directory(waiting_campaign) / "results.yaml").read_text() for key in removed_keys
    )


def test_unlock_reopens_closed_turn(waiting_campaign):
    run_successfully("next", waiting_campaign, "--defaults", "--dice-battles")
    dice = load_results(waiting_campaign, 1)["dice"]
    run_successfully("unlock", waiting_campaign, "--why", "We played the wrong armies.", "--turn", 1)
    submit_orders(waiting_campaign, "ann", MARCH)
    finish_turn(waiting_campaign)
    assert load_results(waiting_campaign, 1)["dice"].items() >= dice.items()


def test_amend_reopens_turn_after_results_are_deleted(waiting_campaign):
    run_successfully("next", waiting_campaign, "--defaults", "--dice-battles")
    (get_turn_directory(waiting_campaign) / "results.yaml").unlink()
    run_successfully("amend", waiting_campaign, "--accept")
    submit_orders(waiting_campaign, "ann", MARCH)
    finish_turn(waiting_campaign)


def test_unlock_reports_revealed_orders_and_seals_late_ones(tmp_path):
    campaign_directory = create_campaign(tmp_path / "club", sealed=True)
    seal_orders(campaign_directory, "cyd", INVASION)
    run_successfully("lock", campaign_directory)
    assert run_for_report("unlock", campaign_directory, "--why", "Late post.")["seals"]["exposed"] == ["cyd"]
    seal_orders(campaign_directory, "ann", MARCH)
    assert b"baetica" not in read_all_bytes(get_turn_directory(campaign_directory))


def test_unlock_requires_reason_and_latest_turn(tmp_path):
    campaign_directory = create_campaign(tmp_path / "club", turns=[{}, {}])
    assert run_fasti("unlock", campaign_directory, "--why", " ").code == 2
    assert run_for_report("unlock", campaign_directory, "--why", "No cause.")["changed"] is False
    result = run_fasti("unlock", campaign_directory, "--why", "Too late.", "--turn", 1)
    assert result.code == 1 and "fasti amend" in result.output
