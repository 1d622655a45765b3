"""The journal of a double-blind campaign that is over."""

import pytest

from engine.kernel.menus import MAX_TEXT_CHARS
from journal.site.build import build_site
from tests.hidden.campaigns import build_river_road, play_bot_turns, write_raider
from tests.hidden.forces import build_line
from tests.site.checks import contents, faults, text_of
from tests.support import run_fasti, write_campaign, write_file


@pytest.mark.slow
def test_revealed_site_has_each_players_belief_beside_the_truth_for_each_turn(tmp_path):
    replay = play_bot_turns(write_raider(tmp_path), None)
    build_site(tmp_path, site := tmp_path / "site")
    files = contents(site)
    assert faults(site) == []
    for turn in replay.complete_turns:
        for player in ("ann", "bob"):
            page = files[f"hindsight/{player}/{turn.number}/index.html"].decode()
            assert f'src="../../../hindsight/{player}/{turn.number}/map.svg"' in page
            assert f'src="../../../turns/{turn.number}/map.svg"' in page
    assert b"Ajax" in files["turns/1/map.svg"]
    assert b"Ajax" in files["hindsight/bob/1/map.svg"]
    assert b"Ajax" not in files["hindsight/ann/1/map.svg"]


@pytest.mark.slow
def test_revealed_site_has_orders_letters_and_notes_only_once_the_last_turn_is_closed(tmp_path):
    campaign = build_river_road(couriers={"speed": 9, "capture": "always"}, journal_delay=0) | {"turns": 2}
    letters = [{"to": "cyd", "text": "Strike <b>now</b>."}, {"to": "ann", "text": "All is well."}]
    orders = {"bob": {"moves": [{"army": "first-corps", "to": "cedar"}], "letters": letters}}
    write_campaign(tmp_path, campaign, [{"orders": orders}, {}])
    write_file(tmp_path / "turns/001/turn.yaml", {"notes": {"dan": ["A spy has come in."]}})
    build_site(tmp_path, site := tmp_path / "site")
    secrets = (b"Strike &lt;b&gt;now", b"All is well.", b"A spy has come in.", b"The orders<")
    assert not [secret for secret in secrets if secret in b"".join(contents(site).values())]

    assert run_fasti("next", tmp_path).code == 0
    build_site(tmp_path, site)
    assert [secret for secret in secrets if secret not in contents(site)["turns/1/index.html"]] == []
    assert "Eve catches a courier at Dale" in text_of(site / "turns/2")
    assert "Strike <b>now</b>." in text_of(site / "hindsight/eve/2")
    assert "Strike" not in text_of(site / "hindsight/cyd/2")
    assert "A spy has come in." in text_of(site / "hindsight/dan/1")
    assert faults(site) == []


@pytest.mark.slow
def test_revealed_pages_stay_small_when_twenty_players_send_longest_letters(tmp_path):
    players = [f"player{number}" for number in range(20)]
    texts = {player: f"{player} writes. ".ljust(MAX_TEXT_CHARS, "x") for player in players}
    campaign = build_line(couriers={"speed": 9}, marches=1) | {"turns": 2}
    campaign["players"] = {player: {"armies": {"staff": {"at": "p0"}}, "team": "red"} for player in players}
    campaign["players"]["player0"] = {"armies": {"staff": {"at": "p7"}}, "team": "blue"}
    orders = {
        player: {"letters": [{"to": players[index - offset], "text": texts[player]} for offset in (1, 2, 3)]}
        for index, player in enumerate(players)
    }
    write_campaign(tmp_path, campaign | {"teams": ["red", "blue"]}, [{"orders": orders}] * 2)
    assert run_fasti("next", tmp_path).code == 0
    build_site(tmp_path, site := tmp_path / "site")
    sizes = {path: len(content) for path, content in contents(site).items() if path.endswith(".html")}
    assert {path: size for path, size in sizes.items() if size > 300_000} == {}
    assert texts["player5"] in text_of(site / "hindsight/player5/2")
