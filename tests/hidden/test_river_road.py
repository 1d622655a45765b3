"""The worked example of The river road, turn by turn."""

import html

import pytest

from engine.kernel.player_projection import build_player_report, project_for_player
from engine.kernel.public_projection import project_for_public
from journal import api
from tests.hidden.campaigns import build_river_road, write_river_road
from tests.site.checks import built
from tests.support import play_campaign, write_campaign

LETTER_TEXT = "Eve holds Dale. <b>Come</b> & {{ 1 + 1 }} *soon*."
SAFE_ROLL, CAPTURE_ROLL = 3, 4


def build_turns(letter_roll):
    """Return three turns: Bob marches, then detaches horse and writes to Cyd, and the courier rolls `letter_roll`."""
    march = {"moves": [{"to": "fir", "on_contact": "halt"}]}
    second_orders = {"detach": [{"troops": "2 horse"}], "letters": [{"to": "cyd", "text": LETTER_TEXT}]}
    return [
        {"orders": {"bob": march}},
        {"orders": {"bob": second_orders}, "dice": build_report_rolls(1)},
        {"dice": build_report_rolls(2) | {"courier/bob/cyd/letter-2/dale": letter_roll}},
    ]


def build_report_rolls(turn_number):
    """Return safe rolls for the two reports of `turn_number` that pass an enemy: Cyd's at Dale, and Eve's at Elm."""
    keys = (f"courier/cyd/ann/report-{turn_number}/dale", f"courier/eve/dan/report-{turn_number}/elm")
    return dict.fromkeys(keys, SAFE_ROLL)


def replay_turns(turn_count, letter_roll=SAFE_ROLL):
    replay = play_campaign(build_river_road(), build_turns(letter_roll)[:turn_count])
    assert (replay.problems, list(replay.waiting), len(replay.complete_turns)) == ([], [], turn_count)
    return replay


def list_sightings(replay, player, subject):
    sightings = project_for_player(replay, player).position.viewer_knowledge.sightings
    return [
        (sighting.at, sighting.turn, sighting.observer, sighting.detail)
        for sighting in sightings
        if sighting.player == subject and sighting.gone_turn is None
    ]


def get_letter_lines(replay, player):
    return [line for section in build_player_report(replay, player) for line in section.lines if LETTER_TEXT in line]


def test_red_reaches_cedar_in_turn_1_and_each_sees_the_other():
    replay = replay_turns(1)
    assert replay.position.armies["bob-first-corps"].at == "cedar"
    assert list_sightings(replay, "bob", "eve") == [("dale", 1, "bob", "rough")]
    assert list_sightings(replay, "eve", "bob") == [("cedar", 1, "eve", "rough")]


def test_commander_hears_in_turn_2():
    assert list_sightings(replay_turns(1), "ann", "eve") == []
    assert list_sightings(replay_turns(2), "ann", "eve") == [("dale", 1, "bob", "rough")]
    assert list_sightings(replay_turns(2), "ann", "bob") == [("cedar", 1, "bob", "exact")]


def test_red_detaches_horse_in_turn_2():
    state = replay_turns(2).position
    assert [state.armies[army_id].troops for army_id in state.armies_of("bob")] == [{"foot": 8}, {"horse": 2}]


@pytest.mark.parametrize(("letter_roll", "expected_reader"), [(SAFE_ROLL, "cyd"), (CAPTURE_ROLL, "eve")])
def test_letter_is_caught_at_dale_on_4_or_more(letter_roll, expected_reader):
    replay = replay_turns(3, letter_roll)
    assert [player for player in replay.position.players if get_letter_lines(replay, player)] == [expected_reader]
    (letter,) = replay.position.letters[expected_reader]
    assert (letter.dispatch.sender, letter.dispatch.origin, letter.dispatch.turn) == ("bob", "cedar", 2)


def test_sender_never_learns_whether_letter_was_caught():
    safe_report, captured_report = (
        build_player_report(replay_turns(3, letter_roll), "bob") for letter_roll in (SAFE_ROLL, CAPTURE_ROLL)
    )
    assert safe_report == captured_report


@pytest.mark.slow
def test_turn_1_is_published_when_turn_3_closes(tmp_path):
    published_counts = []
    for turn_count in (2, 3):
        directory = write_river_road(tmp_path / str(turn_count), build_turns(SAFE_ROLL)[:turn_count])
        api.advance(directory)
        published_counts.append(len(project_for_public(api.open_campaign(directory).replay).complete_turns))
    assert published_counts == [0, 1]


@pytest.mark.slow
def test_final_journal_prints_letter_as_text(tmp_path):
    directory = write_campaign(tmp_path, build_river_road() | {"turns": 3}, build_turns(CAPTURE_ROLL))
    api.advance(directory)
    pages = [page.read_text(encoding="utf-8") for page in built(directory, tmp_path / "site").rglob("*.html")]
    assert any(LETTER_TEXT in html.unescape(page) for page in pages)
    assert not any("<b>Come" in page for page in pages)


def list_report_lines(replay, player, section_key):
    return next(section.lines for section in build_player_report(replay, player) if section.key == section_key)


def test_friends_section_keeps_a_report_that_is_older_than_a_sighting_of_another_force():
    turns = build_turns(SAFE_ROLL)[:2]
    turns[1]["orders"]["bob"]["detach"][0]["to"] = "birch"
    lines = list_report_lines(play_campaign(build_river_road(), turns), "ann", "friends")
    assert [line.partition(":")[0] for line in lines if line.startswith("Bob")] == ["Bob at Birch", "Bob at Cedar"]


def test_captured_report_gives_exact_strength_to_a_captor_with_a_newer_sighting():
    turns = [{}, {"dice": build_report_rolls(1) | {"courier/cyd/ann/report-1/dale": CAPTURE_ROLL}}]
    (line,) = list_report_lines(play_campaign(build_river_road(), turns), "eve", "letters")
    assert "(6 Foot) at Elm" in line


def test_public_turn_title_has_the_present_date(tmp_path):
    campaign = api.open_sound(write_river_road(tmp_path, build_turns(SAFE_ROLL)))
    assert api.get_pending_inputs(campaign, api.Viewer.PUBLIC).title == "Turn 4"
