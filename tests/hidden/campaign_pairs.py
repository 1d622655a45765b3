"""A seeded generator of two double-blind campaigns that differ only in the secrets of the `VARIED_PLAYERS`.

Whether anybody else could know of a difference is decided from the true positions and the map alone.
"""

import json
import random
from copy import deepcopy

from engine.kernel.documents import Document
from engine.kernel.order_validation import validate_orders
from tests.rulesets.club.settings import HOUSE_RULE_OPTIONS, remove_invalid_settings, sample_settings

VARIED_PLAYERS = ("xan", "yve")
HIDDEN_OPTIONS = {
    "sight!": (1, 1, {"any!": 1, "horse!": 2}),
    "sightings": ("exact", "presence", {"horse!": "exact"}),
    "friends": ("always", "by-courier"),
    "marches": (1, 2, {"any!": 1, "horse!": 2}),
    "on_contact": ("attack", "halt", "evade"),
    "couriers": {"speed": 2, "capture!": "4+", "orders": True},
}
TRIGGER = {"name": "Tolls", "when": "turn-end", "each": "army", "at": "town", "then": {"score": "d3", "note": "Paid."}}


def build_ladder_map(column_count):
    """Return a map of two parallel roads, n0 and s0 onwards, which are linked in each column."""
    places = {}
    for column in range(column_count):
        is_last = column == column_count - 1
        places[f"n{column}"] = {"kind": "town", "roads": [f"s{column}", *[f"n{column + 1}"] * (not is_last)]}
        places[f"s{column}"] = {"kind": "forest", "roads": [f"s{column + 1}"] * (not is_last)}
    return {"places": places}


def sample_varied_entry(rng, places):
    """Return random secret keys of a player's entry, with armies in `places`."""
    army_ids = [f"{name}-{rng.randrange(1000)}" for name in rng.sample(("guard", "host", "levy"), rng.randint(0, 3))]
    troops = f"{rng.randint(2, 9)} foot, {rng.randint(1, 3)} {rng.choice(('horse', 'camels', 'elephants'))}"
    return {
        "troops": troops,
        "armies": {army_id: {"at": rng.choice(places)} for army_id in army_ids},
        "score": rng.randrange(9),
        "counters": {"gold": rng.randrange(20)},
        "perk": f"Perk {rng.randrange(9)}.",
    }


def build_campaign_pair(seed):
    """Return two random campaigns whose only differences are in the entries of the `VARIED_PLAYERS`."""
    rng = random.Random(seed)
    last_column = rng.randint(8, 15)
    far_places = [f"{row}{column}" for row in "ns" for column in (last_column - 1, last_column)]
    players = {
        "xan": {"capital": far_places[0], "places": [far_places[1]], "troops": "4 foot"},
        "ann": {"capital": "n0", "places": ["n1"], "troops": "6 foot, 2 horse"},
        "yve": {"capital": far_places[2], "places": [far_places[3]], "troops": "4 foot"},
        "bob": {"capital": "s2", "places": ["n2"], "troops": "7 foot"},
        "cyd": {"capital": "s0", "troops": "3 horse", "joins": rng.choice((1, 1, 3))},
    }
    house_rules = sample_settings(HOUSE_RULE_OPTIONS, rng) | {"play": "march", "order": "together", "adjudicate": False}
    house_rules["hidden"] = sample_settings(HIDDEN_OPTIONS, rng)
    house_rules["kinds"] = {"town": {}, "forest": {}} | house_rules.get("kinds", {})
    house_rules["triggers"] = [deepcopy(TRIGGER)] * rng.randint(0, 1)
    campaign = {"title": "Pair", "rules": "club", "turns": 20, "map": build_ladder_map(last_column + 1)}
    campaign |= {"players": players, "house_rules": house_rules, "seasons": ["spring", "winter"]}
    if rng.random() < 0.5:
        campaign |= {"teams": ["red", "blue", "green"], "team_land": rng.random() < 0.5}
        for player, team in {"ann": "red", "cyd": "red", "bob": "blue", "xan": "green", "yve": "green"}.items():
            players[player]["team"] = team
        house_rules["hidden"]["commander"] = {"cyd": "ann", "yve": "xan"}
    campaign = remove_invalid_settings(campaign)
    campaigns = deepcopy(campaign), deepcopy(campaign)
    for variant in campaigns:
        for player, entry in variant["players"].items():
            if "rosters" in campaign["house_rules"]:
                entry["roster"] = rng.sample(("Grim", "Reapers", "Wolves"), 2) if player in VARIED_PLAYERS else ["Grim"]
            if player in VARIED_PLAYERS:
                entry |= sample_varied_entry(rng, [entry["capital"], *entry["places"]])
    return campaigns


def choose_orders(replay, player, seed, varied_players, variant):
    """Return the bot's orders for `player`. Those of `varied_players` depend on `variant`, and name nobody else."""
    position, is_varied = replay.position, player in varied_players
    rng = random.Random(f"{seed}/{replay.current.number}/{player}/{variant * is_varied}")
    orders = replay.rules.bot.orders(position, player, rng.randrange, False)
    if not is_varied:
        return orders
    other_names = [f'"{other}"' for other in position.players if other not in varied_players]
    orders = {key: value for key, value in orders.items() if not any(name in json.dumps(value) for name in other_names)}
    if position.house.hidden.couriers:
        orders["letters"] = [{"to": other, "text": f"Plan {variant}"} for other in varied_players if other != player]
    is_legal = not validate_orders(replay.rules, position, player, Document.from_data("", orders)).problems
    return orders if is_legal else {}


def collect_visited_places(replay, players):
    """Return the places where the armies of `players` truly were at any time in the last complete turn, or since."""
    turn = replay.complete_turns[-1]
    armies = [army for position in (turn.before, turn.after, replay.position) for army in position.armies.values()]
    places = {army.at for army in armies if army.player in players}
    for event in turn.events:
        if hasattr(event, "army") and event.player in players:
            places.update(getattr(event, "route", ()), (getattr(event, key, None) for key in ("at", "start", "end")))
    return places - {None}


def is_secret_kept(replay, varied_players, varied_places):
    """Add to `varied_places` those that `varied_players` visited in the last turn, and return whether all of them are
    out of the sight of every other player's armies, and held by none of those players.
    """
    position = replay.position
    other_players = [player for player in position.players if player not in varied_players]
    varied_places |= collect_visited_places(replay, varied_players)
    sight_range = max(position.house.hidden.sight.values())
    is_seen = any(
        position.world.get_distance(place, varied_place) <= sight_range
        for place in collect_visited_places(replay, other_players)
        for varied_place in varied_places
    )
    before = replay.complete_turns[-1].before
    is_held = any(before.owns(player, place) for player in other_players for place in varied_places)
    return not (is_seen or is_held or position.out.intersection(varied_players) or replay.current is None)


def build_probe_orders(position):
    """Return legal and illegal order sheets that probe for other players' armies, units, troops and places."""
    far_place = [*position.world.places][-1]
    return [
        {"moves": [{"army": army_id, "to": far_place} for army_id in ("guard-1", "xan-1", "yve-2", "ajax", "nothing")]},
        {"moves": [{"to": far_place}], "supports": [{"to": far_place}], "fortify": [far_place]},
        {"dismiss": ["wolves"], "roster": ["Reapers"], "detach": "2 elephants", "split": [{"troops": "1 camel"}]},
        {"declare_war": ["xan"], "ally_with": ["yve"], "protect": ["xan"], "retreat_to": ["guard"]},
    ]
