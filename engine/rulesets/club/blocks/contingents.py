"""Contingents: troops sent to another player's battle instead of invading. A promised contingent counts as sent."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from engine.kernel.menus import Constraint
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import format_possessive
from engine.rulesets.club.events import ContingentArrived, ContingentPromised
from engine.rulesets.club.grades import AllyReport, Side
from engine.rulesets.club.order_models import Promise
from engine.rulesets.club.state import Contingent, State, Turn
from engine.rulesets.club.turn_order import validate_player_can_act
from engine.toolkit.forces import reduce_strength
from engine.toolkit.meetings import Meeting
from engine.toolkit.orders import OrderKind

_OWN_BATTLE_CAPACITY = 99


def list_contingents(state: State, meeting: Meeting, side: str) -> list[Contingent]:
    """Return the contingents in `state` that are deployed for `side` in `meeting`."""
    battle = meeting.place, meeting.get_opponent(side).side
    return [
        contingent for contingent in state.contingents.values() if contingent.to == side and contingent.battle == battle
    ]


def deploy_contingents(turn: Turn, meeting: Meeting) -> None:
    """Assign to `meeting` each undeployed contingent that was promised to one of its sides, and emit
    `ContingentArrived` in `turn`.

    Each comes from its player's strongest army within range, which retains at least one element. It is skipped if there
    is no such army, or if its player fights in `meeting`.
    """
    state, rules = turn.position, turn.position.house.contingents
    engaged_ids = {army_id for party in meeting.parties for army_id in party.armies}
    for player, contingent in state.contingents.items():
        if (
            not rules
            or contingent.army
            or contingent.to not in [party.side for party in meeting.parties]
            or any(player in party.members for party in meeting.parties)
        ):
            continue
        nearby_ids = [
            army_id
            for army_id in _list_source_armies(state, player)
            if state.world.get_distance(state.armies[army_id].at or "", meeting.place) <= rules.within
        ]
        if army_id := max(
            (army_id for army_id in nearby_ids if army_id not in engaged_ids), key=state.strength, default=None
        ):
            sent_strength = min(contingent.strength, state.strength(army_id) - 1)
            state.contingents[player] = Contingent(
                player, contingent.to, sent_strength, army_id, (meeting.place, meeting.get_opponent(contingent.to).side)
            )
            start = state.armies[army_id].at or ""
            turn.emit(
                ContingentArrived(
                    player=player, to=contingent.to, start=start, at=meeting.place, strength=sent_strength
                )
            )


def _list_source_armies(state: State, player: str) -> list[str]:
    """Return the ids of the armies of `player` in `state` that can supply a contingent: those with a strength above 1
    that are not besieged.
    """
    return [
        army_id
        for army_id in state.armies_of(player)
        if state.strength(army_id) > 1 and not state.armies[army_id].inside
    ]


def count_contingent_losses(side: Side) -> int:
    return side.ally_lost + sum(ally.lost for ally in side.allies.values())


def count_contingent_kills(side: Side) -> int:
    return side.ally_kills + sum(ally.kills for ally in side.allies.values())


def validate_contingent_report(state: State, meeting: Meeting, side: Side, enemy_losses: int) -> None:
    """Raise `IllegalAnswerError` if the contingent losses or kills in `side` are impossible, given the contingents at
    `meeting` in `state` and the total `enemy_losses`.
    """
    sent_strengths, name = (
        {contingent.player: contingent.strength for contingent in list_contingents(state, meeting, side.side)},
        state.called(side.side),
    )
    if not sent_strengths and (count_contingent_losses(side) or count_contingent_kills(side) or side.allies):
        raise IllegalAnswerError(f"No contingent fought for {name}, so that side has no ally's losses or kills.")
    if side.allies and (side.ally_lost or side.ally_kills):
        raise IllegalAnswerError("Give `allies`, or `ally_lost` and `ally_kills`, but not both.")
    for player, ally in side.allies.items():
        if player not in sent_strengths or ally.lost > sent_strengths[player]:
            sent_text = state.words.strength.format_count(sent_strengths.get(player, 0))
            raise IllegalAnswerError(f"{state.called(player)} sent {name} {sent_text}.")
    if count_contingent_losses(side) > sum(sent_strengths.values()):
        total_sent = sum(sent_strengths.values())
        raise IllegalAnswerError(
            f"{format_possessive(name, "'")} contingents came to {total_sent}, "
            f"and cannot have lost {count_contingent_losses(side)}."
        )
    if count_contingent_kills(side) > enemy_losses:
        kill_count = count_contingent_kills(side)
        raise IllegalAnswerError(
            f"{format_possessive(name, "'")} enemy lost {enemy_losses} in all, "
            f"so their contingents cannot have {kill_count} kills."
        )


def apply_contingent_results(turn: Turn, meeting: Meeting, side: Side) -> None:
    """Apply to `turn` the losses and score of each contingent of `side` in `meeting`, and clear its `battle`.

    Figures reported for several contingents together are divided in proportion to strength.
    """
    state, losses, kills = turn.position, side.ally_lost, side.ally_kills
    side_contingents = list_contingents(state, meeting, side.side)
    for index, contingent in enumerate(side_contingents):
        remaining_strength = sum(later_contingent.strength for later_contingent in side_contingents[index:])
        share = side.allies.get(contingent.player) or AllyReport(
            lost=losses * contingent.strength // remaining_strength,
            kills=kills * contingent.strength // remaining_strength,
        )
        losses, kills = max(0, losses - share.lost), max(0, kills - share.kills)
        reduce_strength(turn, contingent.army or "", share.lost, "contingents", "contingent")
        if state.house.contingents and state.house.contingents.scores:
            turn.award(contingent.player, max(0, share.kills - share.lost), "contingents", "contingent", meeting.place)
        state.contingents[contingent.player] = replace(contingent, battle=None)


def get_invasion_usage(state: State, player: str, place: str) -> dict[str, int]:
    """Return the usage of the constraint `own-battle` by a move of `player` to `place`, or `{}` if the place is
    friendly or `state` has no contingent rules.

    A player cannot both invade and send a contingent.
    """
    return {"own-battle": 1} if state.house.contingents and not state.is_friendly(player, place) else {}


def validate_invasion(state: State, player: str, place: str) -> str | None:
    """Return an error message if `player` has promised a contingent in `state` and `place` is not friendly, or else
    None.
    """
    return _INVADE_OR_SEND_MESSAGE if player in state.contingents and not state.is_friendly(player, place) else None


_INVADE_OR_SEND_MESSAGE = "You can send one contingent or invade, but not both."


class ContingentOrder(OrderKind[State, Promise]):
    key, rule, title, amount_field = "contingents", "contingents", "A contingent", "strength"
    note = "It goes to their first battle within reach. You cannot then invade, even if it is never needed."

    def get_prohibition(self, state: State, player: str) -> str | None:
        if not state.house.contingents:
            return "There are no contingents in this campaign."
        return validate_player_can_act(state, player) or (
            None if _list_source_armies(state, player) else "You have no troops to spare."
        )

    def candidates(self, state: State, player: str) -> list[Promise]:
        return [Promise(to=recipient) for recipient in state.survivors]

    def get_max_amount(self, state: State, player: str, order: Promise) -> int:
        max_strength = state.house.contingents.most if state.house.contingents else 0
        return min(max_strength, max(map(state.strength, _list_source_armies(state, player))) - 1)

    def fault(self, state: State, player: str, order: Promise) -> str | None:
        if order.to == player or order.to not in state.survivors:
            return "A contingent goes to another player who is in the campaign."
        max_strength = self.get_max_amount(state, player, order)
        return (
            f"You can send up to {state.words.strength.format_count(max_strength)}."
            if order.strength > max_strength
            else None
        )

    def uses(self, state: State, player: str, order: Promise) -> dict[str, int]:
        return {"own-battle": _OWN_BATTLE_CAPACITY}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return {"own-battle": Constraint(_OWN_BATTLE_CAPACITY, _INVADE_OR_SEND_MESSAGE)}

    def english(self, state: State, player: str, order: Promise) -> str:
        return f"Send a contingent of {order.strength} to {state.called(order.to)}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        patterns = ("send {n} to {other:player}", f"send {{n}} {state.words.strength.plural} to {{other:player}}")
        return [(pattern, {"to": "{other}", "strength": "{n}"}) for pattern in patterns]

    def appeal(self, state: State, player: str, order: Promise) -> float:
        return 2.5 * state.is_allied(player, order.to)

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[Promise]]) -> None:
        for player, (order,) in orders.items():
            turn.position.contingents[player] = Contingent(player, order.to, order.strength)
            turn.emit(ContingentPromised(player=player, to=order.to, strength=order.strength))
