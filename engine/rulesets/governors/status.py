"""Status, standings and briefings for a position."""

from typing import Any

from engine.kernel.position import to_stored_dict
from engine.kernel.ruleset import Standing
from engine.kernel.text import format_count, join_with_conjunction
from engine.rulesets.governors.chits import compute_next_offices
from engine.rulesets.governors.sequence import get_ranking_key, is_over
from engine.rulesets.governors.state import EnemyArmy, State

_NEXT_OFFICE_LABELS = {
    "governor": "governs next",
    "legate": "serves as a legate next",
    None: "draws lots for the next office",
}


def build_status(state: State) -> dict[str, Any]:
    return {
        "year": state.year,
        "players": {player: _build_player_status(state, player) for player in state.players},
        "wars": {
            province: {
                enemy_army.side: {
                    "nation": enemy_army.nation,
                    "generals": enemy_army.generals,
                    "since": enemy_army.since,
                }
                for enemy_army in state.list_enemy_armies(province)
            }
            for province in state.list_provinces_at_war()
        },
        "friends": {nation: to_stored_dict(state.friends[nation]) for nation in sorted(state.friends)},
    }


def build_standings(state: State) -> list[Standing]:
    ranked_players = sorted(state.players, key=lambda player: get_ranking_key(state, player), reverse=True)
    return [
        Standing(player, state.prestige[player], _format_summary(state, player), get_ranking_key(state, player))
        for player in ranked_players
    ]


def compute_balances(state: State) -> dict[str, dict[str, int]]:
    return {"gold": {player: state.gold[player] for player in state.players}}


def build_briefing(state: State) -> list[str]:
    has_ended = is_over(state) or state.year - 1 == state.campaign.last_turn
    offices = {} if has_ended else compute_next_offices(state)
    lines = [
        f"{state.called(player)} has {state.gold[player]} gold, and {_NEXT_OFFICE_LABELS[office]}."
        for player, office in offices.items()
    ]
    lines += [_format_war(state, province) for province in state.list_provinces_at_war()] or [
        "Every province is at peace."
    ]
    if state.friends:
        lines.append(f"Friends and Allies: {join_with_conjunction(map(state.called, sorted(state.friends)))}.")
    return lines


def _build_player_status(state: State, player: str) -> dict[str, Any]:
    post = state.posts.get(player)
    return {
        "prestige": state.prestige[player],
        "gold": state.gold[player],
        "last_post": to_stored_dict(post) if post else None,
        "next_office": compute_next_offices(state)[player],
    }


def _format_summary(state: State, player: str) -> str:
    gold = f"{state.gold[player]} gold"
    if not (post := state.posts.get(player)):
        return f"{gold}, no office yet"
    title = "governor of" if post.office == "governor" else "legate in"
    return f"{gold}, lately {title} {state.get_province_name(post.province)}"


def _format_war(state: State, province: str) -> str:
    enemies = join_with_conjunction(_format_enemy_army(state, army) for army in state.list_enemy_armies(province))
    return f"{state.get_province_name(province)} is at war with {enemies}."


def _format_enemy_army(state: State, enemy_army: EnemyArmy) -> str:
    return state.called(enemy_army.side) + (
        f" under {format_count(enemy_army.generals, 'general')}" if enemy_army.generals > 1 else ""
    )
