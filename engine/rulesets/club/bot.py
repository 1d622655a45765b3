"""The bot. Its orders come from each order kind's `appeal`. It also answers for the umpire, so that any set-up can be
simulated.
"""

from typing import Any

from engine.kernel.questions import Decision, RandomSource, choose_random_item
from engine.rulesets.club.blocks.support import SupportOrder
from engine.rulesets.club.hidden.bot import choose_hidden_orders
from engine.rulesets.club.hidden.known_position import build_known_position
from engine.rulesets.club.play_modes import attacks, challenges, marching
from engine.rulesets.club.sequence import ORDER_BOOK
from engine.rulesets.club.state import State
from engine.toolkit.orders import OrderBook

_CARETAKER_ORDERS: OrderBook[State] = OrderBook(
    [marching.MOVE_ORDER, marching.SALLY_ORDER, attacks.ATTACK_ORDER, SupportOrder()]
)
"""The orders that a caretaker gives for a team. They exclude buying, giving, razing and treaties."""


def choose_orders(state: State, player: str, draw: RandomSource, cautious: bool) -> dict[str, Any]:
    """Return the bot's orders for `player` in `state`, chosen with `draw`. Under `play: free` they include a text
    order.

    If `cautious` is true they are empty, unless `player` is in a team, whose other members depend on their fighting. In
    a double-blind campaign they are then always empty, so that the forces follow their existing routes.
    """
    if state.house.hidden:
        return {} if cautious else choose_hidden_orders(ORDER_BOOK, build_known_position(state, player), player, draw)
    if cautious and not _is_in_team(state, player):
        return {}
    order_sheet = (_CARETAKER_ORDERS if cautious else ORDER_BOOK).choose_bot_orders(state, player, draw, False)
    if state.house.play == "free":
        target = _choose_target(state, player)
        text = f"Advance on {state.place_name(target)}." if target else "Stand fast, and wait for an opening."
        return order_sheet | {"text": text}
    if cautious and not challenges.ChallengeOrder().get_prohibition(state, player):
        opponents = challenges.list_opponents(state, player, state.survivors)
        return order_sheet | ({"challenge": opponents} if opponents else {})
    return order_sheet


def _is_in_team(state: State, player: str) -> bool:
    return state.get_faction(player) != player


def choose_answer(state: State, decision: Decision[Any], draw: RandomSource, cautious: bool) -> Any:
    """Return the bot's answer to `decision` in `state`, chosen with `draw`, or its default if the bot has no strategy
    for it.

    If `cautious` is true, return the default, except for a team member's move.
    """
    kind, *key_parts = decision.key.split("/")
    player = decision.player or ""
    if cautious and not (kind == "move" and _is_in_team(state, player)):
        return decision.default
    match kind:
        case "move":
            order_book = marching.ACTION_ORDERS if state.house.play == "march" else attacks.ACTION_ORDERS
            return order_book.choose_bot_orders(state, player, draw, False) or decision.default
        case "defend":
            max_strength = max(map(state.strength, state.armies_of(player)), default=0)
            return (
                "battle"
                if max_strength + draw(3) >= state.strength(*state.list_enemies_at(player, key_parts[0]))
                else "siege"
            )
        case "challenge":
            return choose_random_item(decision.options[:3], draw)
        case "games":
            return (not key_parts and _choose_pairings(state, draw)) or decision.default
        case "happened" if state.house.play == "free":
            return (
                _choose_battle_consequences(state, draw) if key_parts else _choose_initial_changes(state, draw)
            ) or decision.default
    return decision.default


def _choose_pairings(state: State, draw: RandomSource) -> list[list[str]]:
    """Return disjoint pairs of hostile surviving players in `state`, chosen at random with `draw`. A player with no
    remaining rival is omitted.
    """
    unpaired_players, pairings = state.survivors, []
    while unpaired_players:
        player = unpaired_players.pop(draw(len(unpaired_players)))
        if rivals := [opponent for opponent in unpaired_players if state.is_hostile(player, opponent)]:
            pairings.append([player, choose_random_item(rivals, draw)])
            unpaired_players.remove(pairings[-1][1])
    return pairings


def _choose_target(state: State, player: str) -> str | None:
    """Return a place in `state` adjacent to the first army of `player`, preferring one that can be captured. If they
    have no army, return a capturable place adjacent to their land. Return None if there is none.

    The choice is deterministic, so that the umpire's bot can recompute what the player's bot ordered.
    """
    army_places = [state.armies[army_id].at or "" for army_id in state.armies_of(player)[:1]]
    adjacent_places = [
        *{
            neighbour: None
            for origin in army_places or state.list_owned_places(player)
            for neighbour in state.world.neighbours[origin]
        }
    ]
    targets = [place for place in adjacent_places if state.is_target(player, place)] or adjacent_places * len(
        army_places
    )
    return targets[state.turn_number % len(targets)] if targets else None


def _choose_initial_changes(state: State, draw: RandomSource) -> dict[str, Any]:
    """Return the umpire's first answer of a turn in `state`: each player takes their target if it is neutral, and
    otherwise attacks it.

    Of several players with the same target, one is chosen with `draw`. With no map, the answer is attacks between
    random pairs.
    """
    if len(state.world.places) == 1:
        return {"attacks": {attacker: {"against": defender} for attacker, defender in _choose_pairings(state, draw)}}
    changes: dict[str, dict[str, Any]] = {"armies": {}, "owners": {}, "attacks": {}}
    targets = {player: _choose_target(state, player) for player in state.survivors}
    for place in filter(None, dict.fromkeys(targets.values())):
        player = choose_random_item([candidate for candidate in targets if targets[candidate] == place], draw)
        changes["armies"] |= dict.fromkeys(state.armies_of(player)[:1], place)
        if place not in state.holders:
            changes["owners"][place] = player
        elif state.is_target(player, place):
            changes["attacks"][player] = place
    return {key: entries for key, entries in changes.items() if entries}


def _choose_battle_consequences(state: State, draw: RandomSource) -> dict[str, Any]:
    """Return the umpire's answer after the battles in `state`: winners take the place and gain 1 to 3 of each counter,
    chosen with `draw`, and beaten armies return home.
    """
    winners_by_place = {place: player for place, player in state.won.items() if player in state.survivors}
    owners = {place: player for place, player in winners_by_place.items() if state.is_target(player, place)}
    returning_armies = {
        army_id: home
        for army_id, army in state.armies.items()
        if army.at and winners_by_place.get(army.at, army.player) != army.player and (home := state.home(army.player))
    }
    gains = {
        player: {counter: 1 + draw(3) for counter in state.house.counters}
        for player in winners_by_place.values()
        if state.house.counters
    }
    changes = {"owners": owners if len(state.world.places) > 1 else {}, "armies": returning_armies, "gain": gains}
    return {key: entries for key, entries in changes.items() if entries}
