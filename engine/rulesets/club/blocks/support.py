"""Support: a stationary army adds its strength to a nearby battle. An attack on that army cuts the support."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.kernel.menus import Constraint
from engine.kernel.problems import IllegalAnswerError
from engine.rulesets.club.events import Supported
from engine.rulesets.club.order_models import SupportAssignment
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.turn_order import validate_player_can_act
from engine.toolkit.meetings import Meeting
from engine.toolkit.moving import (
    build_army_constraints,
    build_army_reference,
    format_army_qualifier,
    resolve_army_id,
)
from engine.toolkit.orders import OrderKind


def list_supporters(state: State, meeting: Meeting, side: str) -> list[str]:
    """Return the ids of the armies in `state` that support the place of `meeting`, and are allied to `side` but not to
    its opponent.
    """
    enemy = meeting.get_opponent(side).side
    supporting_armies = {
        army_id: state.armies[army_id] for army_id, place in state.supports.items() if place == meeting.place
    }
    return [
        army_id
        for army_id, army in supporting_armies.items()
        if army.at and state.is_allied(army.player, side) and not state.is_allied(army.player, enemy)
    ]


def cut_support(turn: Turn) -> None:
    """Cancel the support of each army that has an enemy in its own place, and emit `Supported` with `cut` set in
    `turn`. Do nothing unless the house rule `support.cut` is enabled.
    """
    state = turn.position
    for army_id, place in list(state.supports.items()):
        army = state.armies[army_id]
        if army.at and state.house.support and state.house.support.cut and state.list_enemies_at(army.player, army.at):
            del state.supports[army_id]
            turn.emit(Supported(army=army_id, player=army.player, start=army.at, end=place, cut=True))


class SupportOrder(OrderKind[State, SupportAssignment]):
    key, rule, title, arrow = "supports", "support", "Support", "aid"

    def get_prohibition(self, state: State, player: str) -> str | None:
        return (
            validate_player_can_act(state, player) if state.house.support else "There is no support in this campaign."
        )

    def list_supportable_places(self, state: State, army_id: str) -> list[str]:
        army, max_distance = state.armies[army_id], state.house.support.within if state.house.support else 0
        return (
            []
            if army.inside
            else [
                destination
                for destination, distance in state.world.get_distances(army.at or "").items()
                if 0 < distance <= max_distance
            ]
        )

    def candidates(self, state: State, player: str) -> Iterator[SupportAssignment]:
        for army_id in state.armies_of(player):
            yield from (
                SupportAssignment.model_validate(build_army_reference(state, army_id) | {"to": destination})
                for destination in self.list_supportable_places(state, army_id)
            )

    def fault(self, state: State, player: str, order: SupportAssignment) -> str | None:
        try:
            army_id = resolve_army_id(state, player, order)
        except IllegalAnswerError as error:
            return str(error)
        supportable_places = self.list_supportable_places(state, army_id)
        hint = (
            f"can support {state.place_names(supportable_places, 'or')}"
            if supportable_places
            else "can give no support"
        )
        return None if order.to in supportable_places else f"{state.format_army_title(army_id)} {hint}."

    def uses(self, state: State, player: str, order: SupportAssignment) -> dict[str, int]:
        return {f"army/{resolve_army_id(state, player, order)}": 1}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return build_army_constraints(state, player)

    def english(self, state: State, player: str, order: SupportAssignment) -> str:
        if self.fault(state, player, order):
            return f"Support {state.place_name(order.to)}"
        army_id = resolve_army_id(state, player, order)
        army_text = f" with{army_label}" if (army_label := format_army_qualifier(state, army_id)) else ""
        return (
            f"Support {state.place_name(order.to)}{army_text} from {state.place_name(state.armies[army_id].at or '')}"
        )

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [
            ("support {end:place}", {"to": "{end}"}),
            ("{start:place} supports {end:place}", {"from": "{start}", "to": "{end}"}),
        ]

    def places(self, state: State, player: str, order: SupportAssignment) -> tuple[str | None, str]:
        return order.start, order.to

    def appeal(self, state: State, player: str, order: SupportAssignment) -> float:
        """Return the bot's score for `order` in `state`: 3.5 if the supported place holds an enemy and is adjacent to
        an army of `player` whose id sorts before the supporter's, and otherwise 0.
        """
        army_id = resolve_army_id(state, player, order)
        other_army_places = [
            state.armies[other_army_id].at or "" for other_army_id in state.armies_of(player) if other_army_id < army_id
        ]
        return 3.5 * (
            bool(state.list_enemies_at(player, order.to))
            and any(state.world.get_distance(place, order.to) == 1 for place in other_army_places)
        )

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[SupportAssignment]]) -> None:
        state = turn.position
        supported_places = {
            resolve_army_id(state, player, order): order.to for player in orders for order in orders[player]
        }
        for army_id, army in state.armies.items():
            if army_id in supported_places:
                state.supports[army_id] = supported_places[army_id]
                state.busy.add(army_id)
                turn.emit(
                    Supported(
                        army=army_id, player=army.player, start=army.at or "", end=supported_places[army_id], cut=False
                    )
                )
