"""The public journal of a double-blind campaign that is still being played."""

import json
import shutil
from dataclasses import replace

import pytest
from PIL import Image

from engine.kernel.events import BattleFought, Event, Ruled, remove_question_keys
from engine.kernel.public_projection import PublicReplay, is_revealed, project_for_public
from engine.kernel.questions import Roll
from engine.kernel.revisions import CURRENT_REVISION
from engine.rulesets.club.events import FateRolled, Treated
from engine.rulesets.club.hidden.public_events import iter_public_events
from journal.loader import open_sound
from journal.site import publication
from journal.site.build import build_site
from journal.site.embedding import Host
from journal.storage.campaign import Campaign
from tests.hidden import campaigns as recipes
from tests.hidden.campaigns import build_raider, play_bot_turns, write_raider
from tests.site.checks import built, contents, faults, text_of
from tests.support import play_campaign, write_campaign, write_file

MARCH_TURN = {"orders": {"bob": {"moves": [{"army": "first-corps", "to": "birch"}]}}}
OPEN_TURN = {"open": True}
BATTLE_TURN = {"orders": {"cyd": {"moves": [{"army": "second-corps", "to": "dale"}]}}}
BATTLE_REPORT = {"at": "dale", "winner": {"side": "cyd", "lost": 1}, "loser": {"side": "eve", "lost": 2}}


def build_river_road(**hidden):
    """Return The river road with couriers that are never caught, so that its turns need no dice."""
    return recipes.build_river_road(couriers={"speed": 3}, **hidden)


def write_river_road(campaign_directory, turns=()):
    return write_campaign(campaign_directory, build_river_road(), turns)


def build_public_files(campaign_directory):
    """Build the site, and return its warnings and the bytes of each file, except the private pages' ciphertext."""
    warnings = build_site(campaign_directory, campaign_directory / "site").warnings
    files = contents(campaign_directory / "site")
    return {name: data for name, data in files.items() if not is_ciphertext(name)} | {"warnings": warnings}


def is_ciphertext(file_name):
    return file_name.startswith("me/") and file_name != "me/index.html"


def list_differences(first_directory, second_directory):
    first_files, second_files = build_public_files(first_directory), build_public_files(second_directory)
    return sorted(name for name in {*first_files, *second_files} if first_files.get(name) != second_files.get(name))


def write_diverging_campaigns(directory):
    """Write two campaigns of three closed turns that differ in all that a delay of two turns hides."""
    shared_turn = MARCH_TURN | {"rulings": [{"why": "A fair start.", "prestige": {"ann": 1}}]}
    quiet_directory = write_river_road(directory / "quiet", [shared_turn, {}, {}, OPEN_TURN])
    secret_orders = {"eve": {"retreat_to": "fir"}, "ann": {"letters": [{"to": "bob", "text": "Take Dale."}]}}
    eventful_turns = [
        shared_turn | {"orders": MARCH_TURN["orders"] | secret_orders},
        BATTLE_TURN | {"battles": [BATTLE_REPORT], "rulings": [{"why": "Bravery.", "prestige": {"cyd": 5}}]},
        {"orders": {"ann": {"proclamation": "Dale is ours."}}},
        OPEN_TURN | {"orders": {"dan": {"hold": True}}},
    ]
    eventful_directory = write_river_road(directory / "eventful", eventful_turns)
    for campaign_directory, notes in ((quiet_directory, {}), (eventful_directory, {"ann": ["A spy has come in."]})):
        write_file(campaign_directory / "turns/001/turn.yaml", {"revision": CURRENT_REVISION.value, "notes": notes})
    write_file(eventful_directory / "turns/002/story.md", "The storming of Dale. ![Missing](missing.png)")
    Image.new("RGB", (8, 8)).save(eventful_directory / "turns/002/dale.png")
    return quiet_directory, eventful_directory


@pytest.mark.parametrize(
    ("closed_count", "delay", "published_count", "is_start_published"),
    [(0, 0, 0, True), (2, 0, 2, True), (1, 2, 0, False), (2, 2, 0, True), (3, 2, 1, True), (3, "end", 0, False)],
)
def test_projection_has_only_the_turns_that_are_due(closed_count, delay, published_count, is_start_published):
    replay = project_for_public(play_campaign(build_river_road(journal_delay=delay), [{}] * closed_count + [OPEN_TURN]))
    assert [turn.number for turn in replay.complete_turns] == [*range(1, published_count + 1)]
    assert (replay.is_start_published, bool(replay.position.armies)) == (is_start_published, is_start_published)
    assert (replay.current.number, replay.current.before.date) == (closed_count + 1, f"Turn {closed_count + 1}")
    assert project_for_public(replay) is replay


def test_projection_does_not_count_a_turn_that_is_complete_but_not_closed():
    assert not project_for_public(play_campaign(build_river_road(), [{}, {}, {}])).complete_turns


def test_projection_keeps_the_longer_delay_until_the_turn_that_shortens_it_is_closed():
    campaign = build_river_road(journal_delay=0)
    turns = [{"house_rules": {"hidden": {"journal_delay": delay}}} for delay in (2, 0)]
    assert not project_for_public(play_campaign(campaign, turns)).complete_turns
    assert len(project_for_public(play_campaign(campaign, [*turns, OPEN_TURN])).complete_turns) == 2


def test_projection_hides_a_campaign_whose_last_turn_is_not_closed():
    replay = play_campaign(build_raider(), [{"rulings": [{"why": "A slip of the pen.", "end": True}]}])
    assert (replay.state, is_revealed(replay)) == ("over", False)
    public_replay = project_for_public(replay)
    assert (public_replay.state, public_replay.winners, public_replay.position.armies) == ("waiting", [], {})


def test_projection_hides_who_is_awaited_and_who_is_fighting():
    replay = play_campaign(build_river_road(journal_delay=0), [BATTLE_TURN])
    assert replay.waiting
    public_replay = project_for_public(replay)
    assert (public_replay.state, public_replay.waiting, public_replay.current.events) == ("waiting", {}, ())
    assert project_for_public(play_campaign(build_river_road())).players_without_orders == []


def test_projection_of_a_published_turn_has_its_battle_and_proclamation_but_no_orders():
    orders = {"cyd": BATTLE_TURN["orders"]["cyd"] | {"proclamation": "Forward!"}, "eve": {"retreat_to": "fir"}}
    turns = [{"orders": orders, "battles": [BATTLE_REPORT]}, OPEN_TURN]
    replay = project_for_public(play_campaign(build_river_road(journal_delay=0), turns))
    (turn,) = replay.complete_turns
    assert any(isinstance(event, BattleFought) for event in turn.events)
    assert "battle" in [marker.kind for marker in replay.rules.scene(turn.after, turn.events).marks]
    assert {player: sheet.orders for player, sheet in turn.order_sheets.items()} == {
        "cyd": replay.rules.orders_form(proclamation="Forward!")
    }
    assert not (turn.record.orders or turn.record.results or turn.answers or turn.after.knowledge)
    assert replay.record.campaign.data is None


def test_projection_omits_strikes_and_reduces_other_rulings_to_their_reason():
    rulings = [{"why": "Too late.", "strike": {"player": "bob"}}, {"why": "A windfall.", "prestige": {"ann": 2}}]
    replay = play_campaign(build_river_road(journal_delay=0), [MARCH_TURN | {"rulings": rulings}, OPEN_TURN])
    events = project_for_public(replay).complete_turns[0].events
    assert [event.ruling.model_dump(exclude_unset=True) for event in events if isinstance(event, Ruled)] == [
        {"why": "A windfall."}
    ]


def test_projection_of_an_ordinary_campaign_is_the_same_replay():
    campaign = build_river_road()
    del campaign["house_rules"]["hidden"]
    assert project_for_public(replay := play_campaign(campaign)) is replay
    assert not isinstance(replay, PublicReplay)


def test_projection_rejects_a_players_projection():
    with pytest.raises(ValueError, match="ann"):
        project_for_public(replace(play_campaign(build_river_road()), viewer="ann"))


def test_public_events_omit_offers_and_unknown_types():
    war = Treated(rule="war", player="ann", other="dan", what="war")
    assert list(iter_public_events([Event(rule="new"), replace(war, what="peace-offered"), war])) == [war]


def test_public_events_have_no_question_keys():
    event = FateRolled(army="ajax", player="bob", roll=Roll("fate/ajax/2", 4), died=False)
    assert remove_question_keys(event).roll == Roll("", 4)


@pytest.mark.slow
def test_site_is_identical_whatever_happened_in_unpublished_turns(tmp_path):
    assert list_differences(*write_diverging_campaigns(tmp_path)) == []
    assert faults(tmp_path / "eventful/site") == []


@pytest.mark.slow
def test_site_comparison_detects_a_missing_projection(tmp_path, monkeypatch):
    monkeypatch.setattr(Campaign, "project_for_public", lambda campaign: campaign)
    differences = list_differences(*write_diverging_campaigns(tmp_path))
    assert {"index.html", "events.json", "feed.xml", "search/index.js", "warnings"} <= {*differences}


@pytest.mark.slow
@pytest.mark.parametrize("delay", [2, "end"])
def test_site_is_identical_whatever_the_unpublished_starting_forces(tmp_path, delay):
    campaigns = [build_river_road(journal_delay=delay) | {"site_url": "https://example.org/"} for _ in range(2)]
    for campaign in campaigns:
        campaign["house_rules"] |= {"rosters": True, "counters": {"gold": {}}}
    campaigns[1]["players"]["bob"] |= {
        "armies": {"old-guard": {"at": "cedar", "troops": "3 horse", "steps": 5, "note": "Veterans."}},
        "roster": [{"name": "Grenadiers", "points": 10}],
        "counters": {"gold": 7},
        "score": 4,
    }
    directories = [
        write_campaign(tmp_path / str(index), campaign, [{}, OPEN_TURN]) for index, campaign in enumerate(campaigns)
    ]
    (directories[1] / "turns/units").mkdir()
    Image.new("RGB", (8, 8)).save(directories[1] / "turns/units/grenadiers.png")
    assert list_differences(*directories) == []


@pytest.mark.slow
def test_site_that_waits_for_the_end_is_identical_for_any_bots_and_has_no_scores(tmp_path):
    for seed in (1, 2):
        play_bot_turns(write_raider(tmp_path / str(seed)), 4, seed)
    assert list_differences(tmp_path / "1", tmp_path / "2") == []
    assert json.loads((tmp_path / "1/site/position.json").read_text()) == {
        "rules": "club",
        "turn": 0,
        "status": "open",
        "winners": [],
        "waiting": {},
        "journal_delay": "end",
        "present_turn": 5,
    }
    assert faults(tmp_path / "1/site") == []


def test_site_shows_the_present_deadline_and_has_no_forms(tmp_path):
    write_river_road(tmp_path, [MARCH_TURN, {}, {}, OPEN_TURN])
    write_file(tmp_path / "turns/004/turn.yaml", {"deadline": "2027-03-05T20:00:00+00:00"})
    files = build_public_files(tmp_path)
    assert b"DTSTART:20270305T200000Z" in files["deadlines.ics"]
    assert b"turn 4" in files["deadlines.ics"]
    assert b'datetime="2027-03-05T20:00:00+00:00"' in files["index.html"]
    assert "runs 2 turns behind. Turn 2 is published when turn 4 closes" in text_of(tmp_path / "site")
    assert not [name for name in files if name.endswith(".html") and b"order-form" in files[name] and name[:3] != "me/"]


@pytest.mark.slow
def test_site_is_identical_whatever_remains_of_a_route(tmp_path):
    directories = []
    for destination in ("h6", "g6"):
        campaign = build_raider(journal_delay=0)
        turns = [{"orders": {"ann": {"moves": [{"army": "raider", "to": destination}]}}}, OPEN_TURN]
        directories.append(write_campaign(tmp_path / destination, campaign, turns))
    assert list_differences(*directories) == []
    assert "to E6" in text_of(tmp_path / "h6/site/turns/1")


@pytest.mark.slow
def test_site_is_identical_whatever_alliance_is_offered(tmp_path):
    campaign = build_raider(journal_delay=0)
    campaign["house_rules"]["allies"] = True
    offer_turn = {"orders": {"ann": {"ally_with": "bob"}}}
    assert not list_differences(
        write_campaign(tmp_path / "silent", campaign, [{}, OPEN_TURN]),
        write_campaign(tmp_path / "offering", campaign, [offer_turn, OPEN_TURN]),
    )


def test_build_command_accepts_a_map_that_was_edited_during_play(tmp_path):
    campaign = build_river_road()
    write_file(
        tmp_path / "turns/map.yaml", campaign["map"] | {"until_turn": {1: {"places": {"fir": {"name": "Pine"}}}}}
    )
    site = built(write_campaign(tmp_path, campaign | {"map": "map.yaml"}, [{}, {}, OPEN_TURN]), tmp_path / "site")
    assert "Cedar" in text_of(site / "places")


def test_site_publishes_a_story_with_its_turn(tmp_path):
    write_river_road(tmp_path, [{}, {}, {}, OPEN_TURN])
    write_file(tmp_path / "turns/001/story.md", "Quiet on the river.")
    assert b"Quiet on the river." in build_public_files(tmp_path)["turns/1/index.html"]


def test_site_omits_a_photograph_of_an_unpublished_turn_that_the_preface_refers_to(tmp_path):
    write_river_road(tmp_path, [{}, {}, {}, OPEN_TURN])
    for number in (1, 2):
        Image.new("RGB", (8 * number, 8)).save(tmp_path / f"turns/00{number}/table.png")
    write_file(tmp_path / "turns/story.md", "![First](001/table.png) ![Second](002/table.png)")
    files = build_public_files(tmp_path)
    assert len([name for name in files if name.startswith("photographs/")]) == 1
    assert files["warnings"] == []


def test_site_reads_no_git_history(tmp_path, monkeypatch):
    monkeypatch.setattr(publication, "read_history", pytest.fail)
    assert publication.Publication(open_sound(write_river_road(tmp_path))).dates == {}


@pytest.mark.slow
def test_build_cache_is_identical_whatever_is_hidden(tmp_path):
    cache_contents = []
    for campaign_directory in write_diverging_campaigns(tmp_path):
        shutil.move(campaign_directory, tmp_path / "campaign")
        build_cache = build_site(tmp_path / "campaign", tmp_path / "site").build_cache
        cache_contents.append(contents(build_cache._disk_cache.directory))
        shutil.rmtree(tmp_path / "campaign")
    assert cache_contents[0] == cache_contents[1]


def test_embedded_order_form_is_identical_wherever_the_enemy_is(tmp_path):
    forms = []
    for place in ("a6", "a1"):
        campaign = build_raider()
        campaign["players"]["ann"]["armies"]["raider"]["at"] = place
        host = Host(open_sound(write_campaign(tmp_path / place, campaign)))
        forms.append((host.order_form("bob"), host.order_form("ann")))
    assert forms[0][0] == forms[1][0]
    assert forms[0][1] != forms[1][1]
