"""The order that sends a letter to another player."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.kernel.menus import MAX_TEXT_CHARS, TEXT_PLACEHOLDER, Constraint, Option
from engine.kernel.text import format_count
from engine.rulesets.club.hidden.couriers import find_headquarters_place, send_letter
from engine.rulesets.club.order_models import Letter
from engine.rulesets.club.state import State, Turn
from engine.toolkit.orders import OrderKind


class LetterOrder(OrderKind[State, Letter]):
    key, rule, title = "letters", "couriers", "Letters"
    note = f"Up to {MAX_TEXT_CHARS:,} characters each. You will not be told whether a letter arrives."

    def get_prohibition(self, state: State, player: str) -> str | None:
        couriers = state.house.hidden and state.house.hidden.couriers
        if not (couriers and couriers.letters):
            return "No letters can be sent in this campaign."
        if not find_headquarters_place(state, player):
            return f"You have no {state.words.army} or {state.words.place} from which a courier could set out."
        return None

    def candidates(self, state: State, player: str) -> list[Letter]:
        """Return a letter with placeholder text for every player in `state`, with the allies of `player` first."""
        addressees = sorted(state.players, key=lambda addressee: not state.is_allied(player, addressee))
        return [Letter(to=addressee, text=TEXT_PLACEHOLDER) for addressee in addressees]

    def fault(self, state: State, player: str, order: Letter) -> str | None:
        if order.to not in state.players:
            return f"{state.called(order.to)} has not joined the campaign yet."
        if order.to in state.out:
            return f"{state.called(order.to)} is out of the campaign, so no letter can reach them."
        return "You cannot send a letter to yourself." if order.to == player else None

    def uses(self, state: State, player: str, order: Letter) -> dict[str, int]:
        return {self.key: 1}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        assert state.house.hidden and state.house.hidden.couriers
        limit = state.house.hidden.couriers.letters
        message = f"You may send {format_count(limit, 'letter')} in {state.words.turn.with_article}."
        return {self.key: Constraint(limit, message)}

    def english(self, state: State, player: str, order: Letter) -> str:
        return f"Letter to {state.called(order.to)}: {order.text}"

    def is_secret(self, state: State) -> bool:
        return True

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[Letter]]) -> None:
        for sender, letters in orders.items():
            for letter in letters:
                send_letter(turn, sender, letter)

    def build_option(self, state: State, player: str, order: Letter) -> Option:
        return replace(super().build_option(state, player, order), text=True, addressee=order.to)


LETTER_ORDER = LetterOrder()
