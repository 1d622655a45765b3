"""The end of the year: recruitment, and then the penalties for defeats."""

from engine.rulesets.greed_and_envy.battles import compute_lender_share, get_defeat_penalty, is_knockout
from engine.rulesets.greed_and_envy.events import BandLeft, Penalised, Recruited, StayedHome
from engine.rulesets.greed_and_envy.state import Turn, YearRecord

STRENGTH_LEDGER = "strength"
"""The ledger that tracks the standing list. The full list changes by the same amounts."""


def adjust_army_points(turn: Turn, player: str, points: int, rule: str, cause: str, about: str | None = None) -> int:
    """Add `points`, which may be negative, to both lists of `player`, and return the actual change. The standing list
    is clamped between 0 and its initial size.

    The change is posted to the ledger of `turn`, with `rule`, `cause` and `about` as the entry's rule id, reason and
    subject.
    """
    state, nation = turn.position, turn.position.nations[player]
    previous_points = state.get_list_points(player)[0]
    nation.deficit = min(max(0, nation.deficit - points), state.house.standing_list)
    change = state.get_list_points(player)[0] - previous_points
    turn.post(STRENGTH_LEDGER, player, change, rule, cause, about)
    return change


def record_list_size_changes(turn: Turn) -> None:
    """Post a ledger entry on `turn` for each player whose standing list was resized by this year's house rules."""
    for player in turn.position.nations:
        change = turn.position.get_list_points(player)[0] - turn.before.get_list_points(player)[0]
        turn.post(STRENGTH_LEDGER, player, change, "house-rules", "house-rules")


def recruit_troops(turn: Turn, year: YearRecord) -> None:
    for player in turn.position.active_players:
        if player in year.recruiting_players:
            points = adjust_army_points(turn, player, turn.position.house.recruits, "recruiting", "recruits")
            turn.emit(Recruited(player=player, points=points))
        elif player in year.players_at_home:
            turn.emit(StayedHome(player=player))


def apply_defeat_penalties(turn: Turn, year: YearRecord) -> None:
    state = turn.position
    for battle, loser in year.defeats:
        points, winner = get_defeat_penalty(state, battle, loser), next(side for side in battle.sides if side != loser)
        if not is_knockout(battle, loser):
            _apply_penalty(turn, loser, points, None, winner)
        if lender := year.get_ally(loser, battle):
            _apply_penalty(turn, lender, compute_lender_share(state, points), loser, loser)
        turn.events += [BandLeft(player=loser, special=band) for band in state.nations[loser].bands]
        state.nations[loser].bands.clear()


def _apply_penalty(turn: Turn, player: str, points: int, host: str | None, related_player: str) -> None:
    state = turn.position
    if not state.nations[player].out:
        lost_points = -adjust_army_points(
            turn, player, -points, "penalty", "contingent" if host else "defeat", state.get_power_id(related_player)
        )
        turn.emit(Penalised(player=player, points=lost_points, host=host, lists=state.get_list_points(player)))
