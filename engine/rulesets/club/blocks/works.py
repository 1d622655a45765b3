"""Shared code for fortifying and razing: orders about a player's own place, which may use an army's turn."""

from collections.abc import Iterator, Mapping, Sequence

from engine.kernel.menus import Constraint
from engine.kernel.text import capitalize_first_letter
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.firing import fire_attempt_triggers
from engine.rulesets.club.triggers.moments import Moment
from engine.rulesets.club.turn_order import validate_player_can_act
from engine.toolkit.moving import build_army_constraints
from engine.toolkit.orders import OrderKind


class WorksOrder(OrderKind[State, str]):
    """The base class of the orders to fortify and to raze."""

    moment_name: str
    title = "Works"
    note = "It is done at the end of the turn, if the place is still yours."

    def should_consume_turn(self, state: State) -> bool:
        """Return whether, under the rules of `state`, the order uses an army's turn or one of the player's attacks."""
        raise NotImplementedError

    def validate_place(self, state: State, player: str, place: str) -> str | None:
        """Return an error message if `player` cannot apply this order to `place` in `state`, or else None."""
        raise NotImplementedError

    def get_prohibition(self, state: State, player: str) -> str | None:
        if not getattr(state.house, self.key):
            return f"This campaign's rules have no `{self.key}`. Take this order out."
        return validate_player_can_act(state, player) if self.should_consume_turn(state) else None

    def candidates(self, state: State, player: str) -> list[str]:
        return state.list_owned_places(player)

    def fault(self, state: State, player: str, order: str) -> str | None:
        name = state.place_name(order)
        if not state.owns(player, order):
            return f"{name} is not yours. You hold {state.place_names(state.list_owned_places(player)) or 'nothing'}."
        if (
            self.should_consume_turn(state)
            and state.house.play == "march"
            and not self._find_working_army(state, player, order)
        ):
            return f"You need {state.words.army.with_article} at {name} to do that."
        return f"{name} lies in ruins." if order in state.razed else self.validate_place(state, player, order)

    def uses(self, state: State, player: str, order: str) -> dict[str, int]:
        army_id = self._find_working_army(state, player, order) if state.house.play == "march" else None
        return {f"works/{order}": 1} | (
            {f"army/{army_id}" if army_id else "attacks": 1} if self.should_consume_turn(state) else {}
        )

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        subject = capitalize_first_letter(state.words.place.with_article)
        once_per_turn = Constraint(
            1,
            f"{subject} can be fortified or razed once {state.words.turn.with_article}.",
        )
        return build_army_constraints(state, player) | {
            f"works/{place}": once_per_turn for place in state.list_owned_places(player)
        }

    def english(self, state: State, player: str, order: str) -> str:
        return f"{capitalize_first_letter(self.key)} {state.place_name(order)}"

    def places(self, state: State, player: str, order: str) -> tuple[str, None]:
        return order, None

    def reserve_armies(self, turn: Turn) -> None:
        """Add the armies or attacks that orders of this kind use in `turn` to the position's `busy` set, so that they
        cannot act again. Do nothing unless `should_consume_turn` is true.
        """
        state = turn.position
        for player, order_sheet in turn.orders.items():
            for place in self.list_orders(order_sheet) if self.should_consume_turn(state) else ():
                state.busy.add(self._find_working_army(state, player, place) or f"works/{place}/{player}")

    def iter_still_legal_orders(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
        """Yield `(player, place)` for each of `orders` that is still legal and whose place is not besieged.

        The `moment_name` triggers are fired in `turn` for each first, and an order that they make fail is skipped.
        Raise `TurnSuspendedError` if a trigger's roll is pending.
        """
        state = turn.position
        for player in orders:
            for place in sorted(orders[player]):
                if place not in state.sieges and not self.fault(state, player, place):
                    moment = Moment(self.moment_name, player, None, place, tuple(state.list_armies_at(place)))
                    if not fire_attempt_triggers(turn, moment).has_failed:
                        yield player, place

    def _find_working_army(self, state: State, player: str, place: str) -> str | None:
        present_ids = [
            army_id
            for army_id in state.armies_of(player)
            if state.armies[army_id].at == place and state.house.play == "march"
        ]
        return present_ids[-1] if present_ids else None


def count_attacks_spent_on_works(state: State, player: str) -> int:
    """Return the number of attacks that `player` has spent in `state` on fortifying or razing this turn."""
    return sum(busy_key.startswith("works/") and busy_key.endswith(f"/{player}") for busy_key in state.busy)
