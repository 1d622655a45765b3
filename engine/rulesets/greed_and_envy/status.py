"""Summaries of a position, for `status` and the standings. None of them reveals the special event."""

from dataclasses import replace
from typing import Any

from engine.kernel.ruleset import Standing
from engine.kernel.text import capitalize_first_letter
from engine.rulesets.greed_and_envy.penalties import STRENGTH_LEDGER
from engine.rulesets.greed_and_envy.sequence import rank_players
from engine.rulesets.greed_and_envy.state import SpecialEvent, State
from engine.rulesets.greed_and_envy.world import People, load_world


def build_status(state: State) -> dict[str, Any]:
    return {"year": state.year, "players": {player: _build_player_status(state, player) for player in state.players}}


def redact_state(state: State) -> State:
    """Return a copy of `state` with the special event's contents removed. The fact that one has been drawn is
    public.
    """
    return replace(state, special=state.special and SpecialEvent())


def _build_player_status(state: State, player: str) -> dict[str, Any]:
    nation = state.nations[player]
    return {
        "prestige": state.prestige[player],
        "power": nation.power,
        "deficit": nation.deficit,
        "lists": list(state.get_list_points(player)),
        "war_spent": nation.war_spent,
        "bands": sorted(nation.bands),
        "out": nation.out,
    }


def build_standings(state: State) -> list[Standing]:
    def format_summary(player: str) -> str:
        army_text = "knocked out" if state.nations[player].out else "{}/{} AP".format(*state.get_list_points(player))
        return capitalize_first_letter(f"{state.called(player)}, {army_text}")

    return [
        Standing(player, state.prestige[player], format_summary(player), (-rank,))
        for rank, player in enumerate(rank_players(state))
    ]


def compute_balances(state: State) -> dict[str, dict[str, int]]:
    return {STRENGTH_LEDGER: {player: state.get_list_points(player)[0] for player in state.nations}}


def list_player_facts(state: State, player: str) -> list[str]:
    """Return phrases that describe the lists, war and hired allies of `player` in `state`, or only `knocked out` for a
    knocked-out player.
    """
    nation = state.nations[player]
    if nation.out:
        return ["knocked out"]
    war_labels = {People.ROMAN: "Rome's war", People.PERSIAN: "its war", People.TRIBE: "their migration"}
    return [
        "lists of {} and {} AP".format(*state.get_list_points(player)),
        f"{war_labels[state.get_power(player).people]} {'is spent' if nation.war_spent else 'is still in hand'}",
        *(f"hired {load_world().specials[band].band}, {load_world().specials[band].troops}" for band in nation.bands),
    ]


def build_briefing(state: State) -> list[str]:
    return [_format_briefing_line(state, player) for player in state.nations]


def _format_briefing_line(state: State, player: str) -> str:
    player_name, facts = state.names.get_display_name(player, "player"), "; ".join(list_player_facts(state, player))
    return capitalize_first_letter(f"{state.called(player)} ({player_name}): {facts}.")
