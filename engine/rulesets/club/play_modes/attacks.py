"""The attack play mode: no army marches, and each player names a place and fights its holder for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from engine.kernel.menus import Constraint
from engine.kernel.text import format_count
from engine.rulesets.club.battles import BattleOutcome, fight_battles
from engine.rulesets.club.blocks import downfall, war
from engine.rulesets.club.blocks.joint_battles import add_participants
from engine.rulesets.club.blocks.neutrals import has_neutral_defenders
from engine.rulesets.club.blocks.works import count_attacks_spent_on_works
from engine.rulesets.club.capture import attempt_captures
from engine.rulesets.club.counters import (
    build_spending_constraints,
    can_afford,
    charge_price,
    format_amounts,
    get_spending_usage,
)
from engine.rulesets.club.events import Attacked
from engine.rulesets.club.state import NEUTRALS, State, Turn
from engine.rulesets.club.turn_order import HoldOrder, iter_order_batches, validate_player_can_act
from engine.rulesets.club.victory import get_faction_places
from engine.toolkit.dice import request_unique_lot
from engine.toolkit.meetings import Meeting, Party
from engine.toolkit.orders import OrderBook, OrderKind


def find_attack_origin(state: State, player: str, place: str) -> str | None:
    """Return the base place of `player` in `state` that is nearest to `place`, or None if none is connected to it."""
    base_places = state.get_base_places(player)
    return next((candidate for candidate in state.world.get_distances(place) if candidate in base_places), None)


def list_attackable_places(state: State, player: str) -> list[str]:
    """Return the places that `player` can target in `state`, including those that need a declaration of war.

    They are limited to the attack range, unless `attack.anywhere` is set or the player's faction holds no place.
    """
    rules, faction_places = state.house.attack, get_faction_places(state, player)
    nearby_places = {
        destination
        for start in state.get_base_places(player)
        for destination, distance in state.world.get_distances(start).items()
        if distance <= rules.within
    }
    places = [place for place in state.world.places if rules.anywhere or not faction_places or place in nearby_places]
    return [
        place for place in places if state.is_target(player, place) or war.find_holder_at_peace(state, player, place)
    ]


class AttackOrder(OrderKind[State, str]):
    key, rule, title, arrow = "attacks", "attack", "Attacks", "invasion"

    def get_prohibition(self, state: State, player: str) -> str | None:
        if state.house.play != "attack":
            return f"Nobody names an attack in this campaign. {state.house.order_instructions}"
        if not can_afford(state, player, state.house.attack.cost):
            return f"An attack costs {format_amounts(state, state.house.attack.cost)}, which you lack."
        return validate_player_can_act(state, player)

    def candidates(self, state: State, player: str) -> list[str]:
        return (
            list_attackable_places(state, player)
            if count_attacks_spent_on_works(state, player) < state.house.attack.per_turn
            else []
        )

    def fault(self, state: State, player: str, order: str) -> str | None:
        if order not in (places := list_attackable_places(state, player)):
            hint = f"You can attack {state.place_names(places, 'or')}." if places else "Nothing is in your reach."
            return f"You cannot attack {state.place_name(order)}. {hint}"
        return war.validate_entry(state, player, [order]) or downfall.validate_permission(state, player, order)

    def uses(self, state: State, player: str, order: str) -> dict[str, int]:
        return (
            {"attacks": 1, f"attack/{order}": 1}
            | get_spending_usage(state, state.house.attack.cost)
            | war.get_war_usage(state, player, [order])
        )

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        max_attacks, once_per_turn = state.house.attack.per_turn, Constraint(1, f"Name each {state.words.place} once.")
        works_note = " Works are done instead of one." * bool(state.house.fortify or state.house.raze)
        attack_constraint = Constraint(
            max_attacks - count_attacks_spent_on_works(state, player),
            f"You may make {format_count(max_attacks, 'attack')} {state.words.turn.with_article}.{works_note}",
        )
        place_constraints = {f"attack/{place}": once_per_turn for place in list_attackable_places(state, player)}
        return (
            {"attacks": attack_constraint}
            | place_constraints
            | build_spending_constraints(state, player)
            | war.build_war_constraints(state)
        )

    def english(self, state: State, player: str, order: str) -> str:
        return f"Attack {state.place_name(order)}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        verbs = ("invade", "take", "raid", "march on", "march to", "move to")
        return [(f"{verb} {{place:place}}", "{place}") for verb in verbs] + [
            ("attack {place:place} from {start:place}", "{place}")
        ]

    def places(self, state: State, player: str, order: str) -> tuple[str | None, str | None]:
        return (origin, order) if (origin := find_attack_origin(state, player, order)) else (order, None)

    def warning(self, state: State, player: str, order: str) -> str | None:
        return downfall.get_permission_warning(state, player, order)

    def is_secret(self, state: State) -> bool:
        return state.house.turn_order != "together"

    def appeal(self, state: State, player: str, order: str) -> float:
        return 3 + min(2, max(0, state.worth(order))) + (order not in state.holders)

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        """Charge for and resolve the permitted attacks in `orders`, fighting the battles and capturing places in
        `turn`.

        Players who attack the same place act in an order drawn by lot, each against its holder at that time. Raise
        `TurnSuspendedError` if an answer is pending.
        """
        state, queues = turn.position, dict[str, list[str]]()
        for player in orders:
            for place in (
                place for place in sorted(orders[player]) if downfall.enforce_permission(turn, player, place)
            ):
                queues.setdefault(place, []).append(player)
                charge_price(turn, player, state.house.attack.cost, "attack")
        text = "The order of the attacks on {}"
        lots = {
            target: request_unique_lot(turn, f"first/{target}", text.format(state.place_name(target)), queue)
            for target, queue in queues.items()
        }
        queues = {place: [*lot.order] for place, lot in turn.need_all(lots).items()}
        while attackers := {place: queue.pop(0) for place, queue in queues.items() if queue}:
            _resolve_attacks(
                turn,
                {place: player for place, player in attackers.items() if _can_attack(state, player, place)},
                queues,
            )


ATTACK_ORDER = AttackOrder()
ACTION_ORDERS: OrderBook[State] = OrderBook([ATTACK_ORDER, HoldOrder()])


def play_attacks(turn: Turn) -> None:
    for order_sheets in iter_order_batches(turn, ACTION_ORDERS):
        ATTACK_ORDER.play(turn, order_sheets)


def _can_attack(state: State, player: str, place: str) -> bool:
    return player not in state.out and state.is_target(player, place)


def _emit_attack_event(turn: Turn, player: str, place: str) -> None:
    state = turn.position
    origin = find_attack_origin(state, player, place)
    turn.emit(Attacked(player=player, start=origin, place=place, holder=state.holders.get(place)))


def _add_queued_attackers(turn: Turn, meeting: Meeting, queue: list[str]) -> Meeting:
    """Return a copy of `meeting` with the players who join it added. `queue` lists the later attackers of its place:
    remove from it each who joins a side other than the defender's, and emit `Attacked` for them in `turn`.
    """
    state = turn.position
    later_attackers = [create_party(state, player) for player in queue if _can_attack(state, player, meeting.place)]
    meeting = add_participants(state, meeting, later_attackers)
    for player in [player for player in queue if any(player in party.members for party in meeting.parties)]:
        if meeting.get_party(player) is not meeting.defender:
            queue.remove(player)
            _emit_attack_event(turn, player, meeting.place)
    return meeting


def _resolve_attacks(turn: Turn, attackers: Mapping[str, str], queues: Mapping[str, list[str]]) -> None:
    state = turn.position
    for place, player in attackers.items():
        _emit_attack_event(turn, player, place)
    opposed_attacks = {
        place: player
        for place, player in attackers.items()
        if place in state.holders or has_neutral_defenders(state, place)
    }
    if state.house.capture_method != "umpire":
        attempt_captures(
            turn, {place: player for place, player in attackers.items() if place not in opposed_attacks}, "entering"
        )
    defending_sides = draw_defenders(turn, opposed_attacks)
    meetings = [
        Meeting(place, create_party(state, player), create_party(state, defending_sides[place]))
        for place, player in opposed_attacks.items()
    ]
    meetings = [_add_queued_attackers(turn, meeting, queues[meeting.place]) for meeting in meetings]
    capture_won_places(turn, fight_battles(turn, meetings))


def create_party(state: State, side: str) -> Party:
    """Return a party with all the armies of `side` in `state`. Armies that do not march fight in all their player's
    battles.
    """
    return Party(side, tuple(state.armies_of(side)))


def draw_defenders(turn: Turn, places: Iterable[str]) -> dict[str, str]:
    """Return the side that defends each of `places`, by place: its surviving holder, or `NEUTRALS` if it has none.

    A team's place is defended by one member, drawn by a lot in `turn`. Raise `TurnSuspendedError` if a lot is pending.
    """
    state, lots = turn.position, {}
    for place in places:
        sides = [player for player in state.survivors if state.owns(player, place)] or [NEUTRALS]
        lots[place] = request_unique_lot(turn, f"defender/{place}", f"Who defends {state.place_name(place)}", sides)
    return {place: lot.order[0] for place, lot in turn.need_all(lots).items()}


def capture_won_places(turn: Turn, outcomes: Iterable[BattleOutcome]) -> None:
    """Under capture by `winning`, attempt in `turn` the capture of each battle's place by its winner in `outcomes`.

    This applies only if the result allows a capture, and the place is neutral or friendly to a loser. Raise
    `TurnSuspendedError` if a roll is pending.
    """
    state = turn.position
    for outcome in outcomes if state.house.capture_method == "winning" else ():
        place = outcome.meeting.place
        is_holder_beaten = any(state.is_friendly(loser.side, place) for loser in outcome.losers)
        if outcome.can_capture_place and (place not in state.holders or is_holder_beaten):
            attempt_captures(turn, {place: outcome.winner.side}, "battle", {place: outcome.grade.needs})
