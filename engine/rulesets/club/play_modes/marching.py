"""The march play mode: armies move, meet, fight, retreat, and capture the places that they then occupy."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from engine.kernel.menus import Constraint
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.revisions import Revision
from engine.rulesets.club.battles import BattleOutcome, fight_battles
from engine.rulesets.club.blocks import contingents, downfall, sieges, supply, support, war
from engine.rulesets.club.blocks.joint_battles import add_field_participants
from engine.rulesets.club.blocks.neutrals import has_neutral_defenders
from engine.rulesets.club.capture import attempt_captures, capture_place, fire_capture_triggers
from engine.rulesets.club.events import Yielded
from engine.rulesets.club.order_models import March
from engine.rulesets.club.play_modes.attacks import draw_defenders
from engine.rulesets.club.state import NEUTRALS, State, Turn
from engine.rulesets.club.turn_order import HoldOrder, iter_order_batches, validate_player_can_act
from engine.toolkit import moving
from engine.toolkit.battles import count_battles_fought
from engine.toolkit.forces import destroy_army
from engine.toolkit.holding import find_occupiers
from engine.toolkit.meetings import Meeting, Party, iter_meeting_rounds, list_field_armies, reset_march_state
from engine.toolkit.moving import Move
from engine.toolkit.orders import OrderBook, OrderKind
from engine.toolkit.places import Route
from engine.toolkit.retreats import retreat_armies, send_army_home
from engine.toolkit.routes import Moving
from engine.toolkit.sieges import lift_abandoned_sieges, lift_siege, list_garrison_armies


class MoveOrder(moving.Moves[State]):
    def is_applicable(self, state: State) -> bool:
        return state.house.hidden is None

    def get_rules(self, state: State) -> Moving:
        return state.house.move

    def get_army_rules(self, state: State, army_id: str) -> Moving:
        default_rules, traits = state.house.move, state.get_army_traits(army_id)
        steps = state.campaign.get_named_army(state.armies[army_id].player, army_id).steps or traits.steps
        if not traits.moves:
            return default_rules.model_copy(update={"steps": 0, "road_steps": None})
        if not steps:
            return default_rules
        road_steps = default_rules.road_steps and default_rules.road_steps - default_rules.steps + steps
        return default_rules.model_copy(update={"steps": steps, "road_steps": road_steps})

    def resolve_move(self, state: State, player: str, move: Move) -> tuple[str, Route]:
        if (
            state.house.army_kinds
            and not state.get_army_traits(army_id := moving.resolve_army_id(state, player, move)).moves
        ):
            raise IllegalAnswerError(f"{state.format_army_title(army_id)} cannot move.")
        return super().resolve_move(state, player, move)

    def get_prohibition(self, state: State, player: str) -> str | None:
        if state.house.play != "march":
            return f"Nothing marches in this campaign. {state.house.order_instructions}"
        return validate_player_can_act(state, player)

    def fault(self, state: State, player: str, order: Move) -> str | None:
        if isinstance(order, March) and order.on_contact:
            return "`on_contact` is only for double-blind campaigns. Take it out."
        try:
            army_id, route = self.resolve_move(state, player, order)
        except IllegalAnswerError as error:
            return str(error)
        if army_id in state.busy:
            return f"{state.format_army_title(army_id)} has had its order for this {state.words.turn}."
        contingent_error = contingents.validate_invasion(state, player, order.to)
        return (
            war.validate_entry(state, player, route[1:])
            or downfall.validate_permission(state, player, order.to)
            or contingent_error
        )

    def uses(self, state: State, player: str, order: Move) -> dict[str, int]:
        entered_places = self.resolve_move(state, player, order)[1][1:]
        return (
            super().uses(state, player, order)
            | war.get_war_usage(state, player, entered_places)
            | contingents.get_invasion_usage(state, player, order.to)
        )

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return super().caps(state, player) | war.build_war_constraints(state)

    def warning(self, state: State, player: str, order: Move) -> str | None:
        supply_warning = (
            None if supply.is_supplied(state, player, order.to) else f"{state.place_name(order.to)} is out of supply."
        )
        risks = (
            super().warning(state, player, order),
            downfall.get_permission_warning(state, player, order.to),
            supply_warning,
        )
        return " ".join(filter(None, risks)) or None

    def is_secret(self, state: State) -> bool:
        return state.house.turn_order != "together"

    def appeal(self, state: State, player: str, order: Move) -> float:
        """Return the bot's score for the move `order` of `player` in `state`.

        If there is a muster, an army below half strength scores only for returning to a friendly place. Otherwise a
        move to a place whose holder is at peace scores 3, and any other has the base class's score.
        """
        army_id = moving.resolve_army_id(state, player, order)
        if 2 * state.strength(army_id) < state.sum_troop_strength(state.armies[army_id].full) and state.house.muster:
            return float(
                state.is_friendly(player, order.to) and not state.is_friendly(player, state.armies[army_id].at or "")
            )
        return 3 if war.find_holder_at_peace(state, player, order.to) else super().appeal(state, player, order)

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[Move]]) -> None:
        sorted_moves = {player: sorted(moves, key=lambda move: move.to) for player, moves in orders.items()}
        super().carry_out(
            turn,
            {
                player: [move for move in moves if downfall.enforce_permission(turn, player, move.to)]
                for player, moves in sorted_moves.items()
            },
        )


class RetreatPreferenceOrder(OrderKind[State, str]):
    key, rule, title = "retreat_to", "retreat", "If you have to retreat"
    note = "First choice first."

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if state.house.play == "march" else "Nothing retreats in this campaign."

    def candidates(self, state: State, player: str) -> list[str]:
        adjacent_places = [
            neighbour
            for army_id in state.armies_of(player)
            for neighbour in state.world.neighbours[state.armies[army_id].at or ""]
        ]
        return [
            place
            for place in dict.fromkeys(adjacent_places)
            if state.house.retreat.into != "own" or state.is_friendly(player, place)
        ]

    def english(self, state: State, player: str, order: str) -> str:
        return f"If need be, retreat to {state.place_name(order)}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        conditions, verbs = ("if beaten", "if i lose", "if i have to"), ("retreat", "i retreat", "fall back")
        return [(f"{condition} {verb} to {{place:place}}", "{place}") for condition in conditions for verb in verbs]

    def is_secret(self, state: State) -> bool:
        return True


MOVE_ORDER, SALLY_ORDER = MoveOrder(), sieges.SallyOrder()
ACTION_ORDERS: OrderBook[State] = OrderBook([MOVE_ORDER, SALLY_ORDER, HoldOrder()])


def play_marches(turn: Turn) -> None:
    for order_sheets in iter_order_batches(turn, ACTION_ORDERS):
        SALLY_ORDER.play(turn, order_sheets)
        MOVE_ORDER.play(turn, order_sheets)
        resolve_marches(turn, order_sheets)


def resolve_marches(turn: Turn, movers: Collection[str]) -> None:
    """Fight the battles that the marches of `turn` have caused, capture or besiege the places that the armies of
    `movers` then occupy, lift abandoned sieges, emit the events, and clear the position's march state.

    In a double-blind campaign, the battles for defended places with no enemy army are requested together with the first
    field battles. Raise `TurnSuspendedError` if an answer is pending.
    """
    state = turn.position
    lift_abandoned_sieges(turn)
    support.cut_support(turn)
    sieges.resolve_defence_choices(turn)
    occupiers = find_occupiers(state, movers, state.retreated) if state.house.hidden else {}
    early_meetings = _list_empty_place_meetings(
        turn, {place: player for place, player in occupiers.items() if not state.list_enemies_at(player, place)}, {}
    )
    outcomes_by_place = _fight_field_battles(turn, early_meetings)
    _capture_occupied_places(turn, movers, outcomes_by_place, {meeting.place for meeting in early_meetings})
    lift_abandoned_sieges(turn)
    reset_march_state(state)
    state.sallying.clear()
    state.retreated.clear()


def _fight_field_battles(turn: Turn, extra_meetings: Sequence[Meeting]) -> dict[str, BattleOutcome]:
    """Fight all meetings of hostile armies in `turn`, with `extra_meetings` in the first round, withdraw the beaten and
    yielding armies, and return the outcome of the last battle at each place.

    Raise `TurnSuspendedError` if an answer is pending.
    """
    outcomes_by_place: dict[str, BattleOutcome] = {}
    rounds = iter_meeting_rounds(turn)
    while (pairwise_meetings := next(rounds, [])) or extra_meetings:
        meetings = [add_field_participants(turn.position, meeting) for meeting in pairwise_meetings]
        yielding_parties = {meeting: party for meeting in meetings if (party := _resolve_yielding(turn, meeting))}
        fought_meetings = [meeting for meeting in meetings if meeting not in yielding_parties]
        outcomes, extra_meetings = fight_battles(turn, [*fought_meetings, *extra_meetings]), ()
        _withdraw_armies(turn, outcomes, [army_id for party in yielding_parties.values() for army_id in party.armies])
        outcomes_by_place |= {outcome.meeting.place: outcome for outcome in outcomes}
    return outcomes_by_place


def _resolve_yielding(turn: Turn, meeting: Meeting) -> Party | None:
    """Return the party that withdraws from `meeting` without a battle and emit `Yielded` in `turn`, or return None if
    none does.

    That is the attacker if the sides have already fought there twice, or else a party outnumbered by `yield_at`,
    counting support.
    """
    state, odds = turn.position, turn.position.house.move.yield_at
    strengths = {
        party: state.strength(*party.armies, *support.list_supporters(state, meeting, party.side))
        for party in meeting.parties
    }
    weaker_party, *_, stronger_party = sorted(meeting.parties, key=strengths.__getitem__)
    if count_battles_fought(turn, meeting) > 1:
        weaker_party, stronger_party = meeting.attacker, meeting.defender
    elif not odds or strengths[stronger_party] < odds * strengths[weaker_party]:
        return None
    turn.emit(
        Yielded(
            player=weaker_party.side,
            to=stronger_party.side,
            at=meeting.place,
            strength=strengths[weaker_party],
            against=strengths[stronger_party],
        )
    )
    return weaker_party


def _withdraw_armies(turn: Turn, outcomes: Iterable[BattleOutcome], yielding_ids: Sequence[str] = ()) -> None:
    """Withdraw the losers of `outcomes` and the armies in `yielding_ids` in `turn`. Immobile armies and beaten sallies
    are destroyed instead.

    After a draw every side but the defender withdraws, and so does a defending army that has only just arrived. Raise
    `TurnSuspendedError` if a retreat decision is pending.
    """
    state, beaten_ids, unbeaten_ids = turn.position, list[str](), list(yielding_ids)
    for outcome in outcomes:
        meeting = outcome.meeting
        if outcome.report.is_draw:
            unbeaten_ids += [
                *(army_id for party in (meeting.attacker, *meeting.others) for army_id in party.armies),
                *(army_id for army_id in meeting.defender.armies if state.armies[army_id].attacking),
            ]
        elif outcome.grade.loser == "goes-home":
            for army_id in (
                army_id
                for army_id in outcome.beaten_armies
                if state.armies[army_id].at and army_id not in state.sallying
            ):
                if state.get_army_traits(army_id).moves:
                    send_army_home(turn, army_id)
                else:
                    destroy_army(turn, army_id, "army-kinds", "trapped")
            beaten_ids += state.sallying.intersection(outcome.beaten_armies)
        else:
            beaten_ids += outcome.beaten_armies
    for army_id in (army_id for army_id in state.armies if army_id in state.sallying):
        if army_id in beaten_ids:
            destroy_army(turn, army_id, "siege", "sally")
        elif army_id in unbeaten_ids:
            state.armies[army_id].inside, state.armies[army_id].attacking = bool(state.armies[army_id].at), False
    retreating_ids = [
        army_id
        for army_id in state.armies
        if army_id in (*beaten_ids, *unbeaten_ids) and not state.armies[army_id].inside
    ]
    for army_id in retreating_ids:
        state.supports.pop(army_id, None)
        if not state.get_army_traits(army_id).moves:
            destroy_army(turn, army_id, "army-kinds", "trapped")
    if state.rules_revision >= Revision.RELEASE_2:
        state.retreated.update(retreating_ids)
    retreat_armies(turn, state.house.retreat, retreating_ids, lambda player: turn.orders[player].retreat_to)


def _capture_occupied_places(
    turn: Turn, movers: Collection[str], outcomes_by_place: dict[str, BattleOutcome], settled_places: Collection[str]
) -> None:
    """Capture or besiege in `turn` the places that the armies of `movers` occupy, unless they have just retreated
    there.

    `outcomes_by_place` holds the field battles already fought. Lift abandoned sieges and fight for empty places other
    than `settled_places` first; under capture by `claims` or `umpire`, do only that. Raise `TurnSuspendedError` if an
    answer is pending.
    """
    state, capture_method = turn.position, turn.position.house.capture_method
    lift_abandoned_sieges(turn, "beaten")
    occupiers = find_occupiers(state, movers, state.retreated)
    meetings = _list_empty_place_meetings(
        turn, {place: player for place, player in occupiers.items() if place not in settled_places}, outcomes_by_place
    )
    _withdraw_armies(turn, outcomes := fight_battles(turn, meetings))
    outcomes_by_place = outcomes_by_place | {outcome.meeting.place: outcome for outcome in outcomes}
    if capture_method in ("claims", "umpire"):
        return
    besiegers, captors_by_cause = {}, dict[str, dict[str, str]](battle={}, entering={})
    for place, player in find_occupiers(state, movers, state.retreated).items():
        battle = outcomes_by_place.get(place)
        losers = battle.losers if battle else ()
        is_holder_beaten = any(loser.side == NEUTRALS or state.is_friendly(loser.side, place) for loser in losers)
        if battle and is_holder_beaten and not battle.can_capture_place:
            continue
        if sieges.is_walled(state, place):
            if is_holder_beaten and state.house.sieges and not state.house.sieges.after_battle:
                _capture_after_battle(turn, place, player)
            else:
                besiegers[place] = player
        elif capture_method != "staying" or any(
            not state.armies[army_id].attacking for army_id in _list_field_armies(state, player, place)
        ):
            captors_by_cause["battle" if is_holder_beaten else "entering"][place] = player
    for cause, places in captors_by_cause.items():
        attempt_captures(
            turn, places, cause, {place: outcomes_by_place[place].grade.needs for place in captors_by_cause["battle"]}
        )
    occupiers = find_occupiers(state, ignored_ids=state.retreated)
    sieges.resolve_sieges(
        turn, {place: player for place, player in besiegers.items() if occupiers.get(place) == player}
    )


def _list_field_armies(state: State, player: str, place: str) -> list[str]:
    """Return the ids of the field armies of `player` at `place` in `state`, except those that have just retreated
    there.
    """
    return [
        army_id
        for army_id in list_field_armies(state, place)
        if state.armies[army_id].player == player and army_id not in state.retreated
    ]


def _capture_after_battle(turn: Turn, place: str, player: str) -> None:
    """Fire the `before-capture` triggers in `turn` and, unless they make the attempt fail, lift any siege of the walled
    `place`, destroy its garrison and transfer it to `player`.
    """
    if fire_capture_triggers(turn, place, player, "battle").has_failed:
        return
    lift_siege(turn, place, "won-in-battle")
    for army_id in list_garrison_armies(turn.position, place):
        destroy_army(turn, army_id, "siege", "taken")
    capture_place(turn, place, player, "battle")


def _list_empty_place_meetings(
    turn: Turn, occupier_by_place: Mapping[str, str], outcomes_by_place: Mapping[str, BattleOutcome]
) -> list[Meeting]:
    """Return the meetings in `turn` for the unwalled places that are defended, but not by an army.

    `occupier_by_place` gives the attacking players. Neutrals may defend such a place. Under capture by `winning` so
    does its holder, unless the place is in `outcomes_by_place`, where a battle was already fought. Raise
    `TurnSuspendedError` if the lot for a team's defender is pending.
    """
    state, attackers = turn.position, {}
    for place, player in occupier_by_place.items():
        is_holder_defending = (
            state.house.capture_method == "winning" and place in state.holders and place not in outcomes_by_place
        )
        has_arrived = state.house.capture_method != "staying" or any(
            state.armies[army_id].attacking for army_id in _list_field_armies(state, player, place)
        )
        if (
            not sieges.is_walled(state, place)
            and has_arrived
            and (is_holder_defending or has_neutral_defenders(state, place))
        ):
            attackers[place] = player
    defending_sides = draw_defenders(turn, attackers)
    meetings = [
        Meeting(
            target, Party(attacker, tuple(_list_field_armies(state, attacker, target))), Party(defending_sides[target])
        )
        for target, attacker in attackers.items()
    ]
    return [add_field_participants(state, meeting) for meeting in meetings]
