"""Builders and queries for the tests of forces in a double-blind campaign."""

from engine.rulesets.club.hidden.force_events import MarchEnded
from tests.support import play_campaign


def build_line(ann="p0", bob="p7", troops=None, house_rules=None, **hidden):
    """Return campaign.yaml data for a road from p0 to p7, with hills at p2, and the armies ann-1 at `ann` and bob-1 at
    `bob`. `troops` replaces their troops by player, and `hidden` replaces keys of that block.
    """
    places = {f"p{number}": {"roads": [f"p{number + 1}"]} for number in range(7)} | {"p7": {}}
    places["p2"]["kind"] = "hills"
    troops = {"ann": "6 foot, 2 horse", "bob": "6 foot"} | (troops or {})
    return {
        "title": "Test",
        "rules": "club",
        "map": {"places": places},
        "players": {
            player: {"capital": capital, "armies": {f"{player}-1": {"at": place, "troops": troops[player]}}}
            for player, capital, place in (("ann", "p0", ann), ("bob", "p7", bob))
        },
        "house_rules": {"play": "march", "armies": "yes", "hidden": {"marches": {"foot": 2, "horse": 3}} | hidden}
        | (house_rules or {}),
    }


def build_march(destination, **keys):
    return {"moves": [{"to": destination, **keys}]}


def replay_turns(campaign, *turns):
    """Return the replay of `turns`, which are locked. Each has the order sheets by player, and optionally `results`."""
    return play_campaign(
        campaign,
        [
            {"orders": {key: value for key, value in turn.items() if key != "results"}} | turn.get("results", {})
            for turn in turns
        ],
    )


def play_turns(campaign, *turns):
    """Return the replay of `turns`, asserting that all are legal and complete."""
    replay = replay_turns(campaign, *turns)
    assert (replay.problems, list(replay.waiting), len(replay.complete_turns)) == ([], [], len(turns))
    return replay


def get_places(replay, *army_ids):
    return [replay.position.armies[army_id].at for army_id in army_ids]


def list_outcomes(replay, army_id):
    """Return the outcome and place of each `MarchEnded` event of `army_id` in the last turn of `replay`."""
    events = replay.complete_turns[-1].events
    return [(event.outcome, event.at) for event in events if isinstance(event, MarchEnded) and event.army == army_id]


def list_sightings(replay, player):
    return [(sighting.at, sighting.player) for sighting in replay.position.knowledge[player].sightings]
