import pytest

from journal import api
from tests.hidden.campaigns import build_raider, play_bot_turns
from tests.support import write_campaign


def write_playing_umpire(directory, player, **keys):
    return write_campaign(directory, build_raider() | {"umpire": {"plays": player}} | keys, ())


@pytest.mark.parametrize(("written", "expected"), [("ann", "ann"), ("Bob", "bob"), (None, None)])
def test_covered_viewer_is_the_umpires_player(tmp_path, written, expected):
    assert api.get_covered_viewer(api.open_campaign(write_playing_umpire(tmp_path, written)).replay) == expected


def test_umpire_cannot_play_an_unknown_player(tmp_path):
    with pytest.raises(api.Refused) as error:
        api.open_campaign(write_playing_umpire(tmp_path, "anne"))
    assert [problem.path for problem in error.value.problems] == [("umpire", "plays")]


def test_covered_viewer_is_none_once_the_last_turn_is_closed(tmp_path):
    play_bot_turns(write_playing_umpire(tmp_path, "ann", last_turn=1), None)
    assert api.get_covered_viewer(api.open_campaign(tmp_path).replay) is None
