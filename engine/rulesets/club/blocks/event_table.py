"""The event table. It is rolled on at the end of a turn, so that players see the result before giving their next
orders.
"""

from engine.rulesets.club.amounts import award_score, request_amount
from engine.rulesets.club.boons import grant_boon
from engine.rulesets.club.counters import Payment, apply_payments
from engine.rulesets.club.events import Befell
from engine.rulesets.club.settings.event_table import EventTable, EventTableEntry, parse_total_range
from engine.rulesets.club.state import Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.dice import roll_amount
from engine.toolkit.forces import add_troops, recruits, reduce_strength
from engine.toolkit.holding import transfer_place


def roll_events(turn: Turn) -> None:
    """Request the rolls on the event table if it is due in `turn`, emit `Befell` for each matching entry, and apply the
    entry to the affected players. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, rules = turn.position, turn.position.house.events
    if not rules or not state.is_due(rules.when) or not state.survivors:
        return
    pending_rolls = {}
    for players in _select_affected_players(turn, rules):
        player_suffix = f" for {state.called(players[0])}" if rules.who != "all" else ""
        pending_rolls[players] = roll_amount(
            turn, f"event/{players[0]}" if player_suffix else "event", f"The table of events{player_suffix}", rules.dice
        )
    for players, roll_total in turn.need_all(pending_rolls).items():
        for line in (line for line in rules.table if roll_total.value in parse_total_range(line)):
            entry = rules.table[line]
            assert roll_total.roll
            turn.emit(Befell(players=players, name=entry.name, text=entry.text, roll=roll_total.roll))
            for player in players:
                _apply_event(turn, player, line, entry)


def _select_affected_players(turn: Turn, rules: EventTable) -> list[tuple[str, ...]]:
    """Return the groups of players that `rules.who` selects, with one roll for each group.

    For `one`, request a lot in `turn`, and raise `TurnSuspendedError` if it is pending.
    """
    state, players = turn.position, turn.position.survivors
    if rules.who == "one":
        return [turn.require_answer(turn.lot("event", "Whom this turn's event befalls", players)).order[:1]]
    if rules.who in ("leader", "last"):
        extreme_score = (max if rules.who == "leader" else min)(map(state.compute_score, players))
        players = [player for player in players if state.compute_score(player) == extreme_score]
    return [tuple(players)] if rules.who == "all" else [(player,) for player in players]


def _apply_event(turn: Turn, player: str, line: str, entry: EventTableEntry) -> None:
    state = turn.position
    apply_payments(turn, [Payment(player, entry.gains, "event")], "events")
    award_score(turn, entry.score, moment := Moment(player=player), "events", "event")
    if armies := sorted(
        (army_id for army_id in state.armies_of(player) if state.armies[army_id].full), key=state.strength
    ):
        text = f"What {entry.name} does to the strength of {state.called(player)}"
        change = turn.require_answer(
            request_amount(turn, f"event/strength/{player}", text, entry.strength, moment)
        ).value
        add_troops(turn, armies[0], recruits(state, armies[0], max(0, change)), "events", "event")
        reduce_strength(turn, armies[-1], -change, "events", "event")
    grant_boon(state, player, f"events/{line}", entry)
    held_places = state.list_owned_places(player)
    revolt_candidates = [
        place
        for place in held_places
        if not state.is_capital(place) and not state.list_armies_at(place) and len(held_places) > 1
    ]
    if entry.revolt and revolt_candidates:
        lot = turn.require_answer(
            turn.lot(
                f"revolt/{player}", f"Which {state.words.place} of {state.called(player)} revolts", revolt_candidates
            )
        )
        transfer_place(turn, lot.order[0], None, "revolt")
