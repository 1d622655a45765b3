"""Rulings on army points, knockouts, wars and hired allies."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import Problem
from engine.rulesets.greed_and_envy.file_models import UmpireRuling
from engine.rulesets.greed_and_envy.penalties import adjust_army_points
from engine.rulesets.greed_and_envy.state import State, Turn
from engine.toolkit.compensation import compute_adjustments


def apply_ruling(turn: Turn, ruling: UmpireRuling, location: DocumentLocation) -> Iterator[Problem]:
    """Apply `ruling` to the position of `turn`, as the generator is consumed.

    Yield a problem under `location` for each army point change that is out of range, which is skipped, and if the
    knockouts leave no active player.
    """
    state = turn.position
    for player, points in ruling.army_points.items():
        current_points, max_points = state.get_list_points(player)[0], state.house.standing_list
        if 0 <= current_points + points <= max_points:
            adjust_army_points(turn, player, points, "ruling", "ruling")
        else:
            name = state.called(player)
            message = (
                f"The standing list of {name} ends the year at {current_points} of {max_points} AP, so a ruling "
                f"can take up to {current_points} or give up to {max_points - current_points}."
            )
            yield (location / "army_points" / player).problem("ruling", message)
    for player, is_out in ruling.out.items():
        state.nations[player].out, state.nations[player].conqueror = is_out, None
    if ruling.out and not state.active_players:
        yield (location / "out").problem("ruling", "Somebody must stay in the campaign. To end it, set `last_turn`.")
    for player, is_spent in ruling.war_spent.items():
        state.set_war_spent(player, is_spent)
    for player, bands in ruling.bands.items():
        state.nations[player].bands = [band for band in bands if band != "none"]


def build_compensation(recorded_state: State, corrected_state: State, current_state: State) -> dict[str, Any]:
    """Return the `army_points` field of a ruling that adjusts `current_state` by each player's difference in army
    points between `corrected_state` and `recorded_state`, within the limits of the standing list.
    """
    recorded, corrected, current = (
        {player: state.get_list_points(player)[0] for player in state.nations}
        for state in (recorded_state, corrected_state, current_state)
    )
    return {"army_points": compute_adjustments(recorded, corrected, current, current_state.house.standing_list)}
