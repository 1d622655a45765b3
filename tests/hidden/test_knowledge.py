"""Sightings, known positions, known events, battle sheets and reports.

The map is that of `tests.rulesets.club.builders`: a1 - a2 - mid - b2 - b1, with c1 and isle next to mid.
"""

import random
from dataclasses import fields, replace
from itertools import islice

import pytest

from engine.kernel.bot_runner import run_bots
from engine.kernel.campaign_record import TurnRecord
from engine.kernel.documents import Document
from engine.kernel.events import BattleFought, Ruled
from engine.kernel.player_projection import build_player_report, project_for_player
from engine.kernel.problems import Refused
from engine.kernel.replay import resume_replay
from engine.rulesets.club.hidden import sight
from engine.rulesets.club.hidden.known_position import build_known_position
from engine.rulesets.club.hidden.models import Sighting
from engine.rulesets.club.hidden.unsupported_settings import UNSUPPORTED_SETTINGS
from engine.rulesets.club.house_rules_validation import has_army_strength
from engine.rulesets.club.state import State
from tests.hidden.campaigns import build_raider, build_river_road
from tests.rulesets.club.builders import build_campaign, build_moves, build_report, play_turns
from tests.rulesets.club.settings import random_campaign, remove_invalid_settings
from tests.support import play_campaign

TEAMS = {"teams": ["red", "blue"], "players": {"ann": {"team": "red"}, "bob": {"team": "blue"}, "cyd": {"team": "red"}}}


def build_rules(hidden=(), **house_rules):
    return {"play": "march", "armies": {"strength": 12}, "hidden": {"sight": 1, **dict(hidden)}} | house_rules


def build_turn(**destinations):
    return {"orders": build_moves(**destinations)}


def get_known(replay, player):
    return project_for_player(replay, player).position


def list_sightings(replay, player):
    return [
        (sighting.player, sighting.at, sighting.turn, sighting.strength, sighting.gone_turn)
        for sighting in get_known(replay, player).knowledge[player].sightings
    ]


def get_report(replay, player):
    return {section.key: section.lines for section in build_player_report(replay, player)}


def list_event_kinds(replay, player):
    return [event.kind for event in project_for_player(replay, player).complete_turns[-1].events]


@pytest.mark.parametrize(("detail", "strength"), [("exact", (12, 12)), ("rough", (11, 20)), ("presence", None)])
def test_sighting_at_the_start_has_the_configured_detail(detail, strength):
    replay = play_turns(build_rules({"sightings": detail}), at={"ann": "mid", "bob": "b2", "cyd": "a1"})
    assert list_sightings(replay, "ann") == [("bob", "b2", 0, strength, None)]
    assert list_sightings(replay, "cyd") == []


def test_sight_range_and_detail_depend_on_the_observing_troops():
    rules = build_rules({"sight": {"horse": 2}, "sightings": {"horse": "exact"}}, armies="yes")
    players = {"ann": {"troops": "2 foot, horse"}, "bob": {"troops": "4 foot"}, "cyd": {"troops": "foot"}}
    replay = play_turns(rules, at={"ann": "a2", "bob": "b2", "cyd": "b1"}, players=players)
    assert list_sightings(replay, "ann") == [("bob", "b2", 0, (4, 4), None)]
    assert list_sightings(replay, "bob") == [("cyd", "b1", 0, (1, 2), None)]


@pytest.mark.parametrize(
    ("strength", "band"), [(1, (1, 2)), (3, (3, 5)), (10, (6, 10)), (11, (11, 20)), (99, (51, 100))]
)
def test_strength_band_is_fixed(strength, band):
    assert sight.compute_strength_band(strength) == band


def test_old_sighting_stays_with_its_date():
    replay = play_turns(build_rules(), build_turn(ann="a2"), {}, at={"ann": "mid", "bob": "b2", "cyd": "b1"})
    assert list_sightings(replay, "ann") == [("bob", "b2", 1, (11, 20), None)]


def test_sighting_is_marked_once_the_place_is_seen_empty():
    replay = play_turns(build_rules(), build_turn(bob="b1"), at={"ann": "mid", "bob": "b2", "cyd": "a1"})
    assert list_sightings(replay, "ann") == [("bob", "b2", 1, (11, 20), 1)]


def test_force_that_passes_in_mid_turn_is_sighted_by_both_sides():
    campaign = build_raider(on_contact="attack")
    campaign["players"]["ann"]["armies"]["raider"]["at"] = "a3"
    campaign["players"]["bob"]["armies"] = {"ajax": {"at": "c4", "kind": "cruiser"}}
    replay = play_campaign(campaign, [{"orders": {"ann": {"moves": [{"to": "e3", "via": "b3, c3, d3"}]}}}])
    assert {(at, turn) for _, at, turn, _, _ in list_sightings(replay, "bob")} == {("c3", 1), ("d3", 1)}
    assert list_sightings(replay, "ann") == [("bob", "c4", 1, None, None)]


def test_knowledge_does_not_grow_with_the_turns():
    replay = play_turns(build_rules(), *[{}] * 6, at={"ann": "mid", "bob": "b2"})
    sizes = {len(repr(turn.after.knowledge)) for turn in replay.complete_turns}
    assert len(sizes) == 1


def test_add_sightings_keeps_the_newest_up_to_the_limit():
    state = play_campaign(build_raider()).start
    sightings = [
        Sighting(turn=turn, at=place, player="bob", observer="ann", detail="presence")
        for turn, place in enumerate(state.world.places)
    ]
    sight.add_sightings(state, "ann", sightings)
    sight.add_sightings(state, "ann", [replace(sightings[-1], turn=1)])
    assert state.knowledge["ann"].sightings == sightings[::-1][: sight.MAX_SIGHTINGS_PER_PLAYER]


def test_holder_is_as_last_seen_except_that_a_loss_is_known():
    replay = play_turns(build_rules(), build_turn(ann="b2"), at={"ann": "mid", "bob": "c1", "cyd": "a1"}, **TEAMS)
    assert (replay.position.holders["b2"], get_known(replay, "bob").holders["b2"]) == ("ann", "ann")
    assert "place-taken" in list_event_kinds(replay, "bob")
    replay = play_turns(build_rules(), build_turn(ann="b2"), at={"ann": "mid", "bob": "c1", "cyd": "a1"})
    assert get_known(replay, "cyd").holders["b2"] == "bob"


@pytest.mark.parametrize(("friends", "known_players"), [("always", ["ann", "cyd"]), ("by-courier", ["ann"])])
def test_friends_forces_and_scores_are_known_only_with_always(friends, known_players):
    projection = project_for_player(play_turns(build_rules({"friends": friends}), **TEAMS), "ann")
    status = projection.build_status()["players"]
    assert [army.player for army in projection.position.armies.values()] == known_players
    assert [player for player in status if {"score", "prestige", "armies"} & status[player].keys()] == known_players
    assert [standing.player for standing in projection.rules.standings(projection.position)] == known_players


def test_joiner_knows_only_the_starting_holders_and_what_they_see():
    replay = play_turns(
        build_rules(), build_turn(ann="mid", bob="b2"), at={"ann": "a2", "bob": "b1"}, players={"cyd": {"joins": 2}}
    )
    projection = project_for_player(replay, "cyd")
    assert list_sightings(replay, "cyd") == [("ann", "mid", 1, (11, 20), None)]
    assert (projection.complete_turns[0].events, projection.complete_turns[0].after.armies) == ([], {})
    assert get_known(replay, "bob").holders["c1"] == "cyd"


def test_ruling_updates_knowledge_without_showing_its_reason():
    ruling = {"why": "Bob slips through.", "armies": {"bob-1": "a2"}}
    replay = play_turns(build_rules(), {"rulings": [ruling]})
    assert list_sightings(replay, "ann") == [("bob", "a2", 1, (11, 20), None)]
    assert not any("ruled" in list_event_kinds(replay, player) for player in ("ann", "bob"))


def test_strike_is_shown_only_to_its_player():
    ruling = {"why": "Too late.", "strike": {"player": "ann"}, "prestige": {"bob": 3}}
    replay = play_turns(build_rules(), build_turn(ann="a2") | {"rulings": [ruling]})
    (event,) = project_for_player(replay, "ann").complete_turns[0].events
    assert isinstance(event, Ruled)
    assert (event.ruling.why, event.ruling.prestige) == ("Too late.", {})
    assert list_event_kinds(replay, "bob") == ["entry"]


def test_result_is_known_once_the_campaign_is_over():
    replay = play_turns(build_rules(), {}, turns=1, players={"bob": {"score": 9}})
    projection = project_for_player(replay, "ann")
    assert projection.winners == ["bob"]
    assert projection.rules.standings(projection.position) == replay.rules.standings(replay.position)
    assert [*projection.position.armies] == ["ann-1"]


def play_battle(results):
    rules = build_rules(results={"losses": "yes"}, rest="yes", counters=["gold"], battle_size={"base": 1000})
    rules["armies"] |= {"start": 3, "most": 3}
    players = {"bob": {"armies": {}}}
    turn = {"orders": {"bob": {"moves": [{"army": "bob-3", "to": "b2"}]}}, **results}
    return play_campaign(build_campaign(rules, at={"ann": "b2", "cyd": "a1"}, players=players), [turn])


def test_pending_battle_is_shown_only_to_its_players_and_numbers_no_army():
    replay = play_battle({})
    (battle,) = project_for_player(replay, "ann").waiting.values()
    assert battle.sheet.get_force("bob").notes["armies"] == ["Bob's army"]
    assert "bob-3" not in repr(battle.sheet)
    bystander = project_for_player(replay, "cyd")
    assert (bystander.state, bystander.waiting, bystander.current.events) == ("waiting", {}, [])


def test_battle_sheet_does_not_number_a_detachment():
    detachments = [{"army": "bob-1", "troops": "2"}, {"army": "bob-1", "troops": "3", "to": "mid"}]
    campaign = build_campaign(build_rules(), at={"ann": "mid", "bob": "b2"})
    replay = play_campaign(campaign, [{"orders": {"bob": {"detach": detachments}}}])
    (battle,) = project_for_player(replay, "ann").waiting.values()
    assert battle.sheet.get_force("bob").notes["armies"] == ["Bob's detachment"]


def test_battle_gives_exact_knowledge_of_the_enemy_in_it():
    replay = play_battle({"battles": [build_report("b2", {"side": "bob", "lost": 1}, {"side": "ann", "lost": 4})]})
    assert ("bob", "b2", 1, (11, 11), None) in list_sightings(replay, "ann")
    turn = project_for_player(replay, "ann").complete_turns[0]
    assert any(isinstance(event, BattleFought) for event in turn.events)
    assert "bob-3" not in repr((turn.events, turn.after, [answer.question.sheet for answer in turn.answers.values()]))
    assert {"forces", "battles", "news", "sightings"} <= get_report(replay, "ann").keys()
    assert "battles" not in get_report(replay, "cyd")


def test_battle_is_known_to_a_player_whose_army_fights_in_a_friends_force():
    turn = build_turn(bob="mid") | {
        "dice": {"meeting/mid": "ann, bob, cyd"},
        "battles": [build_report("mid", "bob", "ann")],
    }
    replay = play_turns(build_rules(), turn, at={"ann": "mid", "bob": "b2", "cyd": "mid"}, **TEAMS)
    assert "battle-fought" in list_event_kinds(replay, "cyd")
    assert ("bob", "mid", 1, (12, 12), None) in list_sightings(replay, "cyd")


def test_projection_omits_decisions_that_were_answered_by_default():
    replay = play_campaign(
        build_campaign(build_rules(sieges="yes"), at={"ann": "mid", "bob": "b2"}), [build_turn(ann="b2")]
    )
    assert "defend/b2/bob" in replay.current.answers
    assert project_for_player(replay, "bob").current.answers == {}


def test_note_of_trigger_is_known_and_later_note_of_umpire_is_not():
    campaign = build_river_road()
    campaign["house_rules"] |= {"adjudicate": True, "triggers": [{"when": "turn-start", "then": {"note": "Rain."}}]}
    replay = play_campaign(campaign, [{"decisions": {"happened": {"note": "Eve hides at Dale."}}}])
    assert {"Rain.", "Eve hides at Dale."} == {item.text for item in replay.turns[0].events if item.kind == "noted"}
    for player in replay.position.players:
        known_events = project_for_player(replay, player).complete_turns[0].events
        assert {event.text for event in known_events if event.kind == "noted"} == {"Rain."}


def test_projection_keeps_only_the_players_own_notes_and_receipt():
    replay = play_turns(build_rules())
    seal = {"key": "age1", "seed": "00", "private_key": "AGE", "receipts": {"ann": "a", "bob": "b"}}
    record = TurnRecord(
        1,
        "turns/001",
        metadata=Document.from_data("turn.yaml", {"notes": {"ann": ["Rain."], "bob": ["Spies."]}}),
        seal=Document.from_data("seal.yaml", seal),
    )
    replay = resume_replay(replay, replace(replay.record, turns=[record]))
    assert project_for_player(replay, "ann").current.record.seal.data == {"key": "age1", "receipts": {"ann": "a"}}
    assert get_report(replay, "ann")["notes"] == ["Rain."]
    assert "notes" not in get_report(replay, "cyd")


def test_projection_is_idempotent_and_refuses_another_player():
    projection = project_for_player(play_turns(build_rules()), "ann")
    assert project_for_player(projection, "ann") is projection
    assert build_known_position(projection.position, "ann") is projection.position
    assert projection.players_without_orders == ["ann"]
    with pytest.raises(ValueError, match="'bob'"):
        project_for_player(projection, "bob")


def test_common_knowledge_says_whether_armies_have_strength():
    positions = [build_known_position(play_campaign(build()).start, None) for build in (build_river_road, build_raider)]
    assert [has_army_strength(position) for position in positions] == [True, False]


def test_common_knowledge_and_the_journal_have_no_private_fields():
    replay = play_campaign(build_river_road(on_contact="halt"), [build_turn(bob="fir")])
    common_state, journal_state = build_known_position(replay.position, None), replay.rules.public(replay.position)
    assert {field.name for field in fields(State) if getattr(common_state, field.name)} == {
        *("campaign", "names", "house", "world", "rules_revision", "year", "prestige", "holders", "capitals")
    }
    assert replay.position.routes
    assert (journal_state.armies, journal_state.knowledge, journal_state.routes) == (replay.position.armies, {}, {})


def test_scene_draws_sightings_by_age_and_only_own_routes():
    turns = [build_turn(bob="fir", fay="ash")]
    campaign = build_river_road(marches={"any": 2})
    campaign["players"]["fay"]["armies"]["reserve"]["at"] = "dale"
    campaign["house_rules"]["hidden"]["on_contact"] = "halt"
    replay = play_campaign(campaign, turns)
    scene = replay.rules.scene(get_known(replay, "bob"), ())
    assert {arrow.player for arrow in scene.arrows} == {"bob"}
    assert {(counter.player, counter.label) for counter in scene.counters} >= {("bob", "10"), ("fay", "~8")}
    replay = play_turns(
        build_rules({"sightings": "presence"}), build_turn(ann="a2"), {}, at={"ann": "mid", "bob": "b2"}
    )
    counters = replay.rules.scene(get_known(replay, "ann"), ()).counters
    assert [(counter.label, counter.kind) for counter in counters if counter.player == "bob"] == [("?", "horde")]


@pytest.mark.parametrize("setting", UNSUPPORTED_SETTINGS, ids=lambda setting: "/".join(setting.path))
def test_unsupported_setting_is_refused_at_its_key(setting):
    block, *keys = setting.path
    values = {"stand_in": "yes", "by": "claims", "who": "leader", "base": "10 per place"}
    required_keys = {"events": {"table": {"1": {"name": "Omen"}}}, "battle_size": {"base": 100}}.get(block, {})
    value = required_keys | {keys[0]: values.get(keys[0], 5)} if keys else "yes"
    with pytest.raises(Refused) as error:
        play_campaign(build_campaign(build_rules({"sight": 0}, **{block: value})))
    assert [key.replace("_", "-") for key in setting.path] in [
        [key.replace("_", "-") for key in problem.path[1:]]
        for problem in error.value.problems
        if "double-blind" in problem.message
    ]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_report_of_a_random_campaign_lists_the_true_forces_of_each_player(seed):
    campaign = random_campaign(random.Random(seed))
    campaign.pop("from_turn", None)
    campaign["house_rules"] |= {"play": "march", "order": "together", "hidden": "yes"}
    start = play_campaign(remove_invalid_settings(campaign))
    assert start.is_hidden
    for _, replay in islice(run_bots(start, random.Random(seed).randrange), 4):
        truth = replay.position
        for player in truth.players:
            known_state, force_lines = get_known(replay, player), get_report(replay, player)["forces"]
            assert known_state.list_owned_places(player) == truth.list_owned_places(player)
            for army_id, line in zip(truth.armies_of(player), force_lines, strict=False):
                assert truth.place_name(truth.armies[army_id].at) in line
