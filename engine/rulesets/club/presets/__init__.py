"""Presets for new campaigns. Each has commented house rules in a YAML file, and a map generated for its players."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.kernel.resources import load_package_data, read_package_text
from engine.kernel.ruleset import Opening, Preset
from engine.kernel.text import format_title
from engine.rulesets.club.presets import map_generation
from engine.rulesets.club.presets.map_generation import PresetMap

_MAP_FILE = "map.yaml"
_WARBAND_POINTS = {"Captain": 60, "Bruiser": 40, "Archer": 30, "Scout": 20}


def _build_opening(name: str, preset_map: PresetMap, calendar: dict[str, Any]) -> Opening:
    keys = calendar | {"map": _MAP_FILE} | preset_map.campaign_keys
    return Opening(keys, read_package_text(__package__, f"{name}.yaml"), {_MAP_FILE: preset_map.yaml_text})


def _build_free_opening(players: Sequence[str], turns: int | None) -> Opening:
    return _build_opening("free", map_generation.generate_free_map(players), {"turns": turns} if turns else {})


def _build_banners_opening(players: Sequence[str], turns: int | None) -> Opening:
    return _build_opening(
        "banners", map_generation.generate_banners_map(players), {"turns": turns or PRESETS["banners"].usual_years}
    )


def _build_attacks_opening(players: Sequence[str], turns: int | None) -> Opening:
    return _build_opening(
        "attacks", map_generation.generate_attacks_map(players), {"turns": turns or PRESETS["attacks"].usual_years}
    )


def _build_challenges_opening(players: Sequence[str], turns: int | None) -> Opening:
    return _build_opening(
        "challenges",
        map_generation.generate_challenges_map(players),
        {"turns": turns or PRESETS["challenges"].usual_years},
    )


def _build_classic_opening(players: Sequence[str], years: int | None) -> Opening:
    calendar = {"years": years or PRESETS["classic"].usual_years, "seasons": ["spring", "summer", "autumn"]}
    return _build_opening("classic", map_generation.generate_classic_map(players), calendar)


def _build_double_blind_opening(players: Sequence[str], turns: int | None) -> Opening:
    """Return the `double-blind` opening for `players`, lasting `turns` or the preset's default. The first member of
    each team is the `commander` of the others.
    """
    preset_map = map_generation.generate_double_blind_map(players)
    opening = _build_opening("double-blind", preset_map, {"turns": turns or PRESETS["double-blind"].usual_years})
    teams = {player: entry["team"] for player, entry in opening.keys["players"].items() if "team" in entry}
    commanders = {team: player for player, team in reversed(teams.items())}
    lines = [f"\n      {player}: {commanders[team]}" for player, team in teams.items() if player != commanders[team]]
    if not lines:
        return opening
    text = re.sub(r"(commander:) \{\}(.*)", rf"\1   \2{''.join(lines)}", opening.house_rules)
    return replace(opening, house_rules=text)


def _build_league_opening(players: Sequence[str], turns: int | None) -> Opening:
    round_robin_turns = (len(players) - 1) | 1
    keys = {"turns": turns or min(max(round_robin_turns, 3), 11), "players": {player: {} for player in players}}
    return Opening(keys, read_package_text(__package__, "league.yaml"), {})


def _build_warband_opening(players: Sequence[str], turns: int | None) -> Opening:
    entries = {
        player: {
            "roster": [
                {"name": f"{format_title(player)[:60]} {name}", "type": name, "points": points}
                | ({"character": True} if name == "Captain" else {})
                for name, points in _WARBAND_POINTS.items()
            ]
        }
        for player in players
    }
    keys = {"turns": turns or PRESETS["warband"].usual_years, "players": entries}
    return Opening(keys, read_package_text(__package__, "warband.yaml"), {})


PRESETS: Mapping[str, Preset] = {
    "free": Preset(
        "A Free Campaign", "Orders are words, and the umpire says what happened.", range(1, 41), 8, _build_free_opening
    ),
    "banners": Preset(
        "Banners",
        "Armies march at once over areas, with support, retreats and grades of victory.",
        range(2, 21),
        15,
        _build_banners_opening,
    ),
    "attacks": Preset(
        "Attacks",
        "No armies: each names a place. Places pay gold, and set the points on the table.",
        range(2, 21),
        10,
        _build_attacks_opening,
    ),
    "challenges": Preset(
        "Challenges", "Hexes. Players pair off, and the margin buys land.", range(2, 31), 20, _build_challenges_opening
    ),
    "league": Preset(
        "A League",
        "No map. Fasti pairs the players each round, and a win scores 3.",
        range(2, 41),
        5,
        _build_league_opening,
    ),
    "warband": Preset(
        "Warbands",
        "No map. Named fighters gain experience, wounds and honours.",
        range(2, 41),
        6,
        _build_warband_opening,
    ),
    "classic": Preset(
        "The Classic Campaign",
        "Cities and armies, with war, contingents, tribute and supply.",
        range(2, 14),
        4,
        _build_classic_opening,
    ),
    "double-blind": Preset(
        "Double-Blind",
        "Hidden movement. Foot and horse march unseen, and letters go by courier.",
        range(2, 25),
        12,
        _build_double_blind_opening,
    ),
}


def build_default_opening(players: Sequence[str]) -> dict[str, Any]:
    """Return the campaign.yaml keys of the `free` preset for `players`, with the map inline."""
    preset_map = map_generation.generate_free_map(players)
    return {"map": preset_map.map, **preset_map.campaign_keys, **load_package_data(__package__, "free.yaml")}
