"""A player's projection is independent of an enemy's secrets even after contact, and while a turn waits for battles.

Four players take random walks on a small map. Each variation changes one secret of Xan and Yve, and names the true
events that disclose it. Ann's and Bob's projections are compared at each step of each turn until one of those occurs.
"""

import random
import re
from dataclasses import replace

import pytest

from engine.kernel.battles import Battle
from engine.kernel.bot_runner import TurnScript
from engine.kernel.events import BattleCalled
from engine.kernel.player_projection import build_player_report, project_for_player
from engine.kernel.replay import resume_replay
from engine.rulesets.club.hidden.courier_events import DispatchCaptured
from tests.hidden.campaign_pairs import build_ladder_map
from tests.hidden.forces import build_line, build_march, replay_turns
from tests.hidden.test_noninterference import collect_readable_data, serialize
from tests.support import play_campaign

pytestmark = pytest.mark.slow

SEED_COUNT = 2
TURN_COUNT = 4
OBSERVERS, VARIED_PLAYERS = ("ann", "bob"), ("xan", "yve")
COMMON_LINK_COUNT = 8
"""The length of the part of a walk that both variants share. It exceeds a turn's march plus any detour."""


def is_battle_with_observer(event):
    players = set(event.sheet.players) if isinstance(event, BattleCalled) else set()
    return bool(players & set(OBSERVERS) and players & set(VARIED_PLAYERS))


DISCLOSURES = {
    "routes": lambda event: False,
    "ids": lambda event: False,
    "letters": lambda event: isinstance(event, DispatchCaptured) and event.dispatch.kind == "letter",
    "names": is_battle_with_observer,
    "strength": lambda event: is_battle_with_observer(event) or isinstance(event, DispatchCaptured),
}
"""The predicate of the true events that disclose each variation."""


def build_campaign(seed, variation):
    """Return the campaign of `seed`, with the secret `variation` changed unless it is None."""
    rng = random.Random(seed)
    campaign_map = build_ladder_map(rng.randint(4, 7))
    starts = rng.sample([*campaign_map["places"]], 4)
    players = {}
    for player, place in zip((*OBSERVERS, *VARIED_PLAYERS), starts, strict=True):
        change = variation if player in VARIED_PLAYERS else None
        army = {
            "at": place,
            "name": "Iron Host" if change == "names" else "Host",
            "troops": f"{8 if change == 'strength' else 6} foot, 2 horse",
        }
        army_id = "guard" if player == "ann" or change == "ids" else f"host{len(players)}"
        players[player] = {"capital": place, "armies": {army_id: army}}
    hidden = {
        "sight": rng.choice((0, 1, 1, 2)),
        "sightings": rng.choice(("rough", "presence")),
        "friends": rng.choice(("always", "by-courier")),
        "marches": rng.randint(1, 3),
        "couriers": {"speed": 2, "capture": "6+"},
    }
    house_rules = {"play": "march", "armies": "yes", "hidden": hidden, "retreat": {"back": True}}
    campaign = {"title": "Contact", "rules": "club", "map": campaign_map, "house_rules": house_rules}
    if rng.random() < 0.5:
        campaign["teams"], hidden["commander"] = ["red", "blue", "green"], {"bob": "ann"}
        for entry, team in zip(players.values(), ("red", "red", "blue", "green"), strict=True):
            entry["team"] = team
    return campaign | {"players": players}


def choose_orders(position, player, seed, variation):
    """Return a random walk for the army of `player`, and a letter if they are one of the `VARIED_PLAYERS`."""
    rng, orders = random.Random(f"{seed}/{position.turn_number}/{player}"), {}
    change = variation if player in VARIED_PLAYERS else None
    for army_id in position.armies_of(player):
        stance, walk = rng.choice(("attack", "attack", "halt", "evade")), [position.armies[army_id].at]
        for _ in range(COMMON_LINK_COUNT + 3 * (change == "routes")):
            walk.append(rng.choice([place for place in position.world.neighbours[walk[-1]] if place not in walk[-2:]]))
        orders = build_march(walk[-1], via=walk[1:-1], on_contact=stance)
    if orders and player in VARIED_PLAYERS:
        (addressee,) = set(VARIED_PLAYERS) - {player}
        texts = ["Strike.", "Strike now."] if change == "letters" else ["Wait."]
        orders["letters"] = [{"to": addressee, "text": text} for text in texts]
    return orders


def iter_replays(seed, variation, answers):
    """Yield the replay whenever a turn is complete or waits for a battle. Battles are reported one at a time. `answers`
    caches each answer, so that both variants have the same.
    """
    replay = play_campaign(build_campaign(seed, variation))
    for number in range(1, TURN_COUNT + 1):
        position, results = replay.position, {"dice": {}, "battles": []}
        orders = {player: choose_orders(position, player, seed, variation) for player in position.survivors}
        script, earlier_turns = TurnScript(number, orders, results), replay.record.turns[: number - 1]
        while replay.current and replay.current.number == number:
            for key, question in [*replay.waiting.items()][:1]:
                cache_key = f"{seed}/{number}/{re.sub(r'guard|host.', '', key)}"
                answer = answers.setdefault(cache_key, question.roll_answer(random.Random(cache_key).randrange))
                if isinstance(question, Battle):
                    results["battles"].append(answer)
                else:
                    results["dice"][key] = answer
            replay = resume_replay(replay, replace(replay.record, turns=[*earlier_turns, script.to_turn_record()]))
            assert not replay.problems
            if all(isinstance(question, Battle) for question in replay.waiting.values()):
                yield replay


def collect_data(replay, player):
    if replay.state == "open":
        return collect_readable_data(replay, player)
    projection = project_for_player(replay, player)
    data = projection.current, projection.build_status(), build_player_report(replay, player)
    return dict(enumerate(map(serialize, data)))


def compare_variants(seed, variation):
    """Assert that `variation` changes nothing for the `OBSERVERS` until it is disclosed, and return the number of
    comparisons that were made after Ann had sighted one of the `VARIED_PLAYERS`.
    """
    answers, contact_count = {}, 0
    for replays in zip(iter_replays(seed, None, answers), iter_replays(seed, variation, answers), strict=True):
        if any(DISCLOSURES[variation](event) for replay in replays for turn in replay.turns for event in turn.events):
            break
        for player in OBSERVERS:
            first_data, second_data = (collect_data(replay, player) for replay in replays)
            for name in first_data:
                assert first_data[name] == second_data[name], (player, name)
        sightings = replays[0].position.knowledge["ann"].sightings
        contact_count += any(sighting.player in VARIED_PLAYERS for sighting in sightings)
    return contact_count


@pytest.mark.parametrize("variation", DISCLOSURES)
def test_projection_after_contact_is_independent_of_enemy_secret(variation):
    assert sum(compare_variants(seed, variation) for seed in range(SEED_COUNT))


def build_two_fronts():
    """Return a road on which Ann is next to Bob, and far from them Xan is next to Yve."""
    campaign = build_line(ann="p0", bob="p1")
    campaign["players"]["bob"]["capital"] = "p1"
    for player, place in (("xan", "p6"), ("yve", "p7")):
        campaign["players"][player] = {"capital": place, "troops": "6 foot, 2 horse"}
    return campaign


@pytest.mark.parametrize("battles", [[], [{"at": "p7", "winner": "xan", "loser": "yve"}]], ids=["pending", "reported"])
def test_waiting_projection_is_independent_of_battle_out_of_sight(battles):
    orders = {"ann": build_march("p1")}
    other_battle = {"xan": build_march("p7"), "results": {"battles": battles}}
    replays = [replay_turns(build_two_fronts(), turn) for turn in (orders, orders | other_battle)]
    assert [sum(isinstance(event, BattleCalled) for event in replay.current.events) for replay in replays] == [1, 2]
    assert collect_data(replays[0], "ann") == collect_data(replays[1], "ann")


def test_sighting_of_caught_scout_is_independent_of_steps_out_of_sight():
    campaign = build_two_fronts()
    campaign["house_rules"]["hidden"] |= {"marches": {"foot": 1, "horse": 3}, "sight": 1}
    campaign["players"]["ann"]["armies"]["ann-1"]["at"] = "p2"
    campaign["players"]["bob"]["armies"]["bob-1"] = {"at": "p4", "troops": "6 foot, 2 horse"}
    campaign["players"]["xan"] = {"capital": "p3", "troops": "6 foot"}
    campaign["players"]["yve"]["troops"] = "2 horse"
    orders = {"ann": build_march("p1"), "bob": {"scout": [{"to": "p3", "on_contact": "attack"}]}}
    replays = [replay_turns(campaign, turn) for turn in (orders, orders | {"yve": build_march("p6")})]
    assert replays[0].position.armies["bob-scouts"].at is None
    assert collect_data(replays[0], "ann") == collect_data(replays[1], "ann")
