"""Summaries of a position: `status --json`, the standings, the ledger balances and the briefing."""

from collections.abc import Iterator
from typing import Any

from engine.kernel.ruleset import Standing
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.rulesets.club.counters import format_amounts
from engine.rulesets.club.hidden.forces import get_route, get_stance
from engine.rulesets.club.hidden.known_state import KnownState, list_scored_players
from engine.rulesets.club.hidden.wording import describe_sighting
from engine.rulesets.club.state import State
from engine.rulesets.club.victory import compute_tie_breakers, find_winners, is_over
from engine.toolkit import views


def build_status(state: State) -> dict[str, Any]:
    """Return the club's keys of `status --json` for `state`.

    For a known position, omit the unknown values of other players, and add the viewer's routes, stances and sightings,
    and the turn of the latest report of each place.
    """
    status: dict[str, Any] = views.build_status(state) | {
        "players": {player: _build_player_status(state, player) for player in state.players},
        "teams": {team: state.list_members(team) for team in state.campaign.teams},
        "wars": [pair_key.split("/") for pair_key in sorted(state.wars)],
        "alliances": [pair_key.split("/") for pair_key in sorted(state.alliances)],
        "kinds": dict(sorted(state.kinds.items())),
        "forts": {place: level for place, level in sorted(state.forts.items()) if level},
        "razed": sorted(state.razed),
    }
    return status | _build_knowledge_status(state, status["players"]) if isinstance(state, KnownState) else status


def _build_knowledge_status(state: KnownState, player_statuses: dict[str, dict[str, Any]]) -> dict[str, Any]:
    """Return the status keys of the known position `state`: `players` and, if it has a viewer, `sightings` and
    `last_news`.

    `players` is `player_statuses` without unknown values, and with the viewer's routes and stances and any final
    scores. The entries of `player_statuses` are mutated.
    """
    players, knowledge = {}, state.viewer_knowledge
    for player, player_status in player_statuses.items():
        known_keys = ["capital", "places", "out", *["armies"] * (player in state.tracked_players)]
        is_fully_known = player in state.scored_players
        players[player] = player_status if is_fully_known else {key: player_status[key] for key in known_keys}
    for army_id in state.armies_of(state.viewer or ""):
        standing_orders = {"route": [*get_route(state, army_id)[1:]], "on_contact": get_stance(state, army_id)}
        players[state.armies[army_id].player]["armies"][army_id] |= standing_orders
    for standing in state.final_standings:
        players[standing.player]["score"] = standing.score
    sightings = [
        {
            "turn": sighting.turn,
            "at": sighting.at,
            "player": sighting.player,
            "observer": sighting.observer,
            "strength": sighting.strength and list(sighting.strength),
            "troops": dict(sighting.troops),
            "gone": sighting.gone_turn,
        }
        for sighting in knowledge.sightings
    ]
    report_turns = {place: report.turn for place, report in knowledge.places.items()}
    return {"players": players} | ({"sightings": sightings, "last_news": report_turns} if state.viewer else {})


def _build_player_status(state: State, player: str) -> dict[str, Any]:
    return views.build_player_status(state, player) | {
        "counters": get_counter_balances(state, player),
        "battles": {result_kind: state.count_battles(player, result_kind) for result_kind in ("won", "drawn", "lost")},
        "overlord": state.overlords.get(player),
    }


def get_counter_balances(state: State, player: str) -> dict[str, int]:
    return {counter: state.get_balance(player, counter) for counter in state.house.counters}


def compute_standings(state: State) -> list[Standing]:
    """Return the standings of `state`, best first, with eliminated players last. Team-mates share one score.

    Once the campaign is over, the winners come first regardless of score. Until then, a known position has only the
    players whose scores it knows.
    """
    if isinstance(state, KnownState) and state.ended is not None:
        return list(state.final_standings)
    winning_players = find_winners(state) if is_over(state) else []

    def get_ranking_key(player: str) -> tuple[int, ...]:
        return (
            player in winning_players,
            player not in state.out,
            state.compute_score(player),
            *compute_tie_breakers(state, player),
        )

    ranked_players = sorted(
        list_scored_players(state),
        key=lambda player: (
            [-criterion for criterion in get_ranking_key(player)],
            state.get_faction(player) * (player != state.get_faction(player)),
        ),
    )
    return [
        Standing(
            player,
            state.compute_score(player),
            capitalize_first_letter(_format_player_summary(state, player)),
            get_ranking_key(player),
            tuple(state.list_score_components(player)),
        )
        for player in ranked_players
    ]


def _format_player_summary(state: State, player: str) -> str:
    """Return the team, overlord, holdings or battle record, and counters of `player` in `state`, with no initial
    capital, or `out` if they are eliminated.
    """
    if player in state.out:
        return "out"
    parts = [state.called(state.get_faction(player))] * (state.get_faction(player) != player)
    if overlord := state.overlords.get(player):
        parts.append(f"{state.words.vassal} of {state.called(overlord)}")
    if len(state.world.places) > 1:
        parts.append(views.format_player_summary(state, player))
    else:
        parts.append(
            ", ".join(
                f"{result_kind} {state.count_battles(player, result_kind)}" for result_kind in ("won", "drawn", "lost")
            )
        )
    return " · ".join(filter(None, (*parts, format_amounts(state, get_counter_balances(state, player)))))


def get_ledger_balances(state: State) -> dict[str, dict[str, int]]:
    """Return the balances in `state` by ledger and holder, for the players and teams whose scores it knows."""
    players = list_scored_players(state)
    holders = {*players, *map(state.get_faction, players)} if isinstance(state, KnownState) else None
    counters = {
        counter: {player: state.get_balance(player, counter) for player in state.players}
        for counter in state.house.counters
    }
    team_points = {team: state.team_points.get(team, 0) for team in state.campaign.teams}
    return {
        ledger: {holder: amount for holder, amount in balances.items() if holders is None or holder in holders}
        for ledger, balances in (views.compute_balances(state) | counters | {"team": team_points}).items()
    }


def build_briefing(state: State) -> list[str]:
    has_map = len(state.world.places) > 1
    lines = (
        views.build_briefing(state)
        if has_map
        else [f"{state.called(player)}: {_format_player_summary(state, player)}." for player in state.players]
    )
    scored_players = [player for player in list_scored_players(state) if player not in state.out]
    if has_map and state.house.counters and scored_players:
        lines.append(
            " ".join(
                f"{state.format_clause(player, 'has')} {format_amounts(state, get_counter_balances(state, player))}."
                for player in scored_players
            )
        )
    if isinstance(state, KnownState):
        lines += [describe_sighting(state, sighting) for sighting in state.viewer_knowledge.sightings]
    return [capitalize_first_letter(line) for line in (*lines, *describe_relations(state))]


def describe_relations(state: State) -> Iterator[str]:
    """Yield a sentence for each war, alliance, vassal and open offer in `state`, omitting the wars and alliances of
    eliminated players.
    """
    for pairs, verb in ((state.wars, "are at war"), (state.alliances, "are allies")):
        for sides in (pair_key.split("/") for pair_key in sorted(pairs)):
            if state.out.isdisjoint(sides):
                yield f"{join_with_conjunction(map(state.called, sides))} {verb}."
    for vassal, overlord in state.overlords.items():
        yield f"{state.format_clause(vassal, 'is')} the {state.words.vassal} of {state.called(overlord)}."
    for offer_kind, player, recipient in (offer.split("/") for offer in state.offers):
        article = "an " * (offer_kind == "alliance")
        yield f"{state.format_clause(player, 'has')} offered {article}{offer_kind} to {state.called(recipient)}."
