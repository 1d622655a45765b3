"""Umpire rulings that change gold, wars and Friends."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem
from engine.rulesets.governors.file_models import UmpireRuling
from engine.rulesets.governors.state import EnemyArmy, Friend, Price, State, Turn
from engine.rulesets.governors.treasury import credit_player
from engine.rulesets.governors.world import ORDINALS
from engine.toolkit.compensation import compute_adjustments


def apply_ruling(turn: Turn, ruling: UmpireRuling, location: DocumentLocation) -> Iterator[Problem]:
    """Apply the gold, wars and Friends of `ruling` to the position of `turn`, as the generator is consumed. Skip each
    illegal change, and yield a problem under `location` for it.
    """
    state = turn.position
    for player, amount in ruling.gold.items():
        if player not in state.gold:
            yield (location / "gold" / player).problem("ruling", f"{state.called(player)} has not joined yet.")
        elif state.gold[player] + amount < 0:
            message = f"{state.called(player)} ends the year with {state.gold[player]} gold, and cannot lose more."
            yield (location / "gold" / player).problem("ruling", message)
        else:
            credit_player(turn, player, Price(amount), "ruling", "ruling")
    for province, nations in ruling.wars.items():
        for nation, generals in nations.items():
            if len(armies := [general_count for general_count in generals if general_count]) > len(ORDINALS):
                message = f"{state.called(nation)} can have at most {len(ORDINALS)} separate armies in a province."
                yield (location / "wars" / province / nation).problem("ruling", message)
            else:
                _set_armies(turn, province, nation, armies)
    for nation, is_friend in ruling.friends.items():
        if is_friend:
            state.friends.setdefault(nation, Friend(turn.before.year))
        else:
            state.friends.pop(nation, None)


def build_compensation(recorded_state: State, corrected_state: State, current_state: State) -> dict[str, Any]:
    """Return the `gold` field of a ruling that adjusts `current_state` by each player's difference in gold between
    `corrected_state` and `recorded_state`.
    """
    return {"gold": compute_adjustments(recorded_state.gold, corrected_state.gold, current_state.gold)}


def _set_armies(turn: Turn, province: str, nation: str, general_counts: Sequence[int]) -> None:
    state = turn.position
    start_year = min(
        (enemy_army.since for enemy_army in state.list_enemy_armies(province, nation)), default=turn.before.year
    )
    other_armies = [enemy_army for enemy_army in state.list_enemy_armies(province) if enemy_army.nation != nation]
    state.wars[province] = other_armies + [
        EnemyArmy(nation, army_number, start_year, general_count)
        for army_number, general_count in enumerate(general_counts, 1)
    ]
