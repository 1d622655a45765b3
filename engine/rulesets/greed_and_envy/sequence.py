"""The sequence of play for one year, and the ranking of players."""

from engine.rulesets.greed_and_envy.actions import resolve_actions
from engine.rulesets.greed_and_envy.alliances import return_contingents, send_contingents
from engine.rulesets.greed_and_envy.battles import fight_battles
from engine.rulesets.greed_and_envy.order_confirmation import start_year
from engine.rulesets.greed_and_envy.penalties import apply_defeat_penalties, record_list_size_changes, recruit_troops
from engine.rulesets.greed_and_envy.special_events import (
    apply_special_event,
    draw_special_event,
    request_shortage_totals,
    reveal_special_event,
)
from engine.rulesets.greed_and_envy.state import State, Turn
from engine.rulesets.greed_and_envy.world import load_world


def play_turn(turn: Turn) -> None:
    state = turn.position
    record_list_size_changes(turn)
    year = start_year(turn)
    apply_special_event(turn, year)
    send_contingents(turn, year)
    battles = resolve_actions(turn, year)
    fight_battles(turn, year, battles)
    request_shortage_totals(turn, year)
    next_special = draw_special_event(turn, state.year + 1) if state.year < state.last_year else None
    reveal_special_event(turn, year)
    return_contingents(turn, year)
    recruit_troops(turn, year)
    apply_defeat_penalties(turn, year)
    state.year, state.special = state.year + 1, next_special


def is_over(state: State) -> bool:
    return state.year > state.last_year


def rank_players(state: State) -> list[str]:
    """Return the players in `state` by descending prestige, with ties broken by the rules' order of powers. Knocked-out
    players come last.
    """
    tie_break_order = list(load_world().powers)
    return sorted(
        state.nations,
        key=lambda player: (
            state.nations[player].out,
            -state.prestige[player],
            tie_break_order.index(state.get_power_id(player)),
        ),
    )


def list_winners(state: State) -> list[str]:
    return rank_players(state)[:1]
