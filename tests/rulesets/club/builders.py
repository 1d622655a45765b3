"""Builders of small club campaigns, all on one map.

a1 - a2 - mid - b2 - b1        Ann holds a1 and a2, Bob b1 and b2, and Cyd c1.
           |                   `isle` is a sea link from `mid`.
           c1
"""

from tests.support import play_campaign

PLACES = {
    "a1": {"roads": ["a2"]},
    "a2": {"roads": ["mid"]},
    "mid": {"kind": "town", "roads": ["b2", "c1"], "seas": ["isle"]},
    "b2": {"roads": ["b1"]},
    "b1": {},
    "c1": {},
    "isle": {},
}
PLAYERS = {
    "ann": {"capital": "a1", "places": ["a2"]},
    "bob": {"capital": "b1", "places": ["b2"]},
    "cyd": {"capital": "c1"},
}
BANNER_RULES = {"play": "march", "armies": "yes"}
STRENGTH_RULES = {"play": "march", "armies": {"strength": 12}}


def build_campaign(house_rules, at=None, **overrides):
    """Return campaign.yaml data. `at` maps players to the places of their armies, which are named ann-1 and so on."""
    players = {player: dict(entry) for player, entry in PLAYERS.items()}
    for player, places in (at or {}).items():
        players[player]["armies"] = {
            f"{player}-{number}": {"at": place} for number, place in enumerate(places.split(), 1)
        }
    for player, entry in overrides.pop("players", {}).items():
        players[player] = players.get(player, {}) | entry
    return {
        "title": "Test",
        "rules": "club",
        "map": {"places": PLACES},
        "players": players,
        "house_rules": house_rules,
    } | overrides


def play_turns(house_rules, *turns, **overrides):
    """Return the replay of `turns`, asserting that all are legal and complete."""
    replay = play_campaign(build_campaign(house_rules, **overrides), turns)
    assert (replay.problems, list(replay.waiting), len(replay.complete_turns)) == ([], [], len(turns))
    return replay


def get_final_position(house_rules, *turns, **overrides):
    return play_turns(house_rules, *turns, **overrides).position


def get_pending_questions(house_rules, *turns, **overrides):
    replay = play_campaign(build_campaign(house_rules, **overrides), turns)
    assert not replay.problems
    return replay.waiting


def get_error_message(house_rules, *turns, **overrides):
    (problem,) = play_campaign(build_campaign(house_rules, **overrides), turns).problems
    return problem.message


def get_error_rule_and_path(house_rules, *turns, **overrides):
    (problem,) = play_campaign(build_campaign(house_rules, **overrides), turns).problems
    return problem.rule, problem.path


def build_moves(**destinations):
    return {player: {"moves": [{"to": place}]} for player, place in destinations.items()}


def build_report(at, winner, loser, **overrides):
    sides = ({"side": side} if isinstance(side, str) else side for side in (winner, loser))
    return {"at": at, **dict(zip(("winner", "loser"), sides, strict=True)), **overrides}
