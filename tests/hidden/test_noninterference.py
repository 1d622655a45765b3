"""Two campaigns that differ only in what a player cannot know give that player the same projection.

The campaigns differ in the forces, accounts, orders and letters of the `VARIED_PLAYERS`. The comparison ends when
the groups come in sight.
"""

import random
from dataclasses import fields, is_dataclass, replace

import pytest
from pydantic import BaseModel

from engine.kernel.battles import Battle
from engine.kernel.bot_runner import TurnScript
from engine.kernel.documents import Document
from engine.kernel.name_registry import NameRegistry
from engine.kernel.order_validation import describe_orders, list_order_warnings, validate_orders
from engine.kernel.player_projection import build_player_report, project_for_player
from engine.kernel.replay import resume_replay
from engine.rulesets.club.hidden.known_events import list_known_events
from engine.rulesets.club.hidden.known_position import build_known_position
from engine.toolkit.places import World
from tests.hidden.campaign_pairs import (
    VARIED_PLAYERS,
    build_campaign_pair,
    build_probe_orders,
    choose_orders,
    is_secret_kept,
)
from tests.hidden.campaigns import build_raider
from tests.support import play_campaign

pytestmark = pytest.mark.slow

SEED_COUNT = 5
TURN_COUNT = 5


def play_turn(replay, seed, varied_players, variant):
    """Return `replay` after its open turn. Each die and battle depends only on `seed`, the turn and its own key."""
    number, results = replay.current.number, {"dice": {}, "battles": []}
    orders = {
        player: choose_orders(replay, player, seed, varied_players, variant) for player in replay.position.survivors
    }
    if variant:
        results["rulings"] = [{"why": "A secret reward.", "prestige": {varied_players[0]: 1}, "note": "Well done."}]
    script, earlier_turns = TurnScript(number, orders, results), replay.record.turns[: number - 1]
    while replay.current and replay.current.number == number:
        for key, question in replay.waiting.items():
            answer = question.roll_answer(random.Random(f"{seed}/{number}/{key}").randrange)
            if isinstance(question, Battle):
                results["battles"].append(answer)
            else:
                results["dice"][key] = answer
        replay = resume_replay(replay, replace(replay.record, turns=[*earlier_turns, script.to_turn_record()]))
        assert not replay.problems
    return replay


def serialize(value):
    """Return all the data in `value` as nested lists, in which the order of a mapping's keys matters."""
    if isinstance(value, NameRegistry):
        return serialize(value.kinds)
    if isinstance(value, BaseModel):
        return value.model_dump_json(serialize_as_any=True, warnings=False)
    if isinstance(value, World) or callable(value):
        return None
    if is_dataclass(value):
        return [type(value).__name__, *([field.name, serialize(getattr(value, field.name))] for field in fields(value))]
    if isinstance(value, dict):
        return [[key, serialize(item)] for key, item in value.items()]
    if isinstance(value, set | frozenset):
        return sorted(value)
    return [serialize(item) for item in value] if isinstance(value, list | tuple) else value


def collect_readable_data(replay, player):
    """Return everything that the engine gives `player`, by name. The rule set's callbacks get the true position."""
    rules, position, projection = replay.rules, replay.position, project_for_player(replay, player)
    last_turn = projection.complete_turns[-1]
    bot_orders = rules.bot.orders(position, player, random.Random(1).randrange, False)
    documents = [Document.from_data("orders.yaml", data) for data in (bot_orders, *build_probe_orders(position))]
    validations = [validate_orders(rules, position, player, document) for document in documents]
    data = {
        "turns": [last_turn, projection.current],
        "start": projection.start,
        "awaited": projection.players_without_orders,
        "status": projection.build_status(),
        "summary": [callback(projection.position) for callback in (rules.standings, rules.briefing, rules.balances)],
        "scene": replace(rules.scene(last_turn.after, last_turn.events), board=None),
        "report": build_player_report(replay, player),
        "menu": [rules.menu(position, player), rules.asks_orders(position, player)],
        "phrases": [phrase.pattern for phrase in rules.phrases(position)],
        "bot": bot_orders,
        "checks": [[entry.problems, list_order_warnings(rules, position, player, entry)] for entry in validations],
        "description": describe_orders(rules, position, player, validations[0].orders),
    }
    return {name: serialize(value) for name, value in data.items()}


def iter_comparisons(campaigns, seed, varied_players, **visibility_changes):
    """Play both `campaigns`, and yield the pair of each other player's readable data after each turn, for as long as
    they cannot know of `varied_players`. `visibility_changes` replace callbacks of the rule set's `Visibility`.
    """
    replays, varied_places = [play_campaign(campaign) for campaign in campaigns], set()
    rules = replace(replays[0].rules, visibility=replace(replays[0].rules.visibility, **visibility_changes))
    for _ in range(TURN_COUNT):
        replays = [play_turn(replay, seed, varied_players, variant) for variant, replay in enumerate(replays)]
        if not all(is_secret_kept(replay, varied_players, varied_places) for replay in replays):
            return
        for player in (player for player in replays[0].position.players if player not in varied_players):
            yield [collect_readable_data(replace(replay, rules=rules), player) for replay in replays]


def assert_no_differences(comparisons):
    comparison_count = 0
    for first_data, second_data in comparisons:
        for name in first_data:
            assert first_data[name] == second_data[name], name
        comparison_count += 1
    assert comparison_count


@pytest.mark.parametrize("seed", range(SEED_COUNT))
def test_projection_is_independent_of_distant_players(seed):
    assert_no_differences(iter_comparisons(build_campaign_pair(seed), seed, VARIED_PLAYERS))


@pytest.mark.parametrize(
    ("varied_player", "armies"),
    [
        ("ann", {"wolf": {"at": "a4", "kind": "raider"}, "tender": {"at": "a5", "kind": "cruiser"}}),
        ("bob", {"hood": {"at": "g1", "kind": "cruiser"}}),
    ],
)
def test_raider_projection_is_independent_of_the_unseen_enemy(varied_player, armies):
    campaigns = build_raider(marches=1), build_raider(marches=1)
    campaigns[1]["players"][varied_player]["armies"] = armies
    assert_no_differences(iter_comparisons(campaigns, 1, (varied_player,)))


def leak_field(name):
    return lambda state, player: replace(build_known_position(state, player), **{name: getattr(state, name)})


@pytest.mark.parametrize(
    "visibility_changes",
    [
        *({"build_known_position": leak_field(name)} for name in ("names", "prestige", "campaign", "counters")),
        {"list_known_events": lambda *arguments: [*list_known_events(*arguments), *arguments[2][-1:]]},
    ],
)
def test_comparison_detects_a_leak(visibility_changes):
    comparisons = iter_comparisons(build_campaign_pair(0), 0, VARIED_PLAYERS, **visibility_changes)
    assert any(first_data != second_data for first_data, second_data in comparisons)
