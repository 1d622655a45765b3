"""Gifts: players transfer counters or places to each other, to honour their agreements."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.kernel.menus import Constraint
from engine.kernel.text import join_with_conjunction
from engine.rulesets.club.counters import adjust_counter, build_spending_constraints, get_spendable_amount
from engine.rulesets.club.events import Gave
from engine.rulesets.club.order_models import Cession, Gift
from engine.rulesets.club.settings.economy import Gifts
from engine.rulesets.club.state import State, Turn
from engine.toolkit.holding import transfer_place
from engine.toolkit.orders import OrderKind


def _get_gift_rules(state: State) -> Gifts:
    return state.house.gifts or Gifts()


def _list_recipients(state: State, player: str) -> list[str]:
    return [recipient for recipient in state.survivors if recipient != player]


def _validate_recipient(state: State, player: str, recipient: str) -> str | None:
    recipients = _list_recipients(state, player)
    return (
        None
        if recipient in recipients
        else f"You can give to {state.names.join_display_names(recipients, 'or', 'player') or 'nobody'}."
    )


class GiveOrder(OrderKind[State, Gift]):
    key, rule, title, amount_field = "give", "gifts", "Gifts", "amount"
    note = "They change hands at the end of the turn."

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if _get_gift_rules(state).counters else "No counter can be given in this campaign."

    def candidates(self, state: State, player: str) -> list[Gift]:
        counters = [
            counter for counter in _get_gift_rules(state).counters if get_spendable_amount(state, player, counter)
        ]
        return [Gift(to=recipient, of=counter) for recipient in _list_recipients(state, player) for counter in counters]

    def get_max_amount(self, state: State, player: str, order: Gift) -> int:
        return get_spendable_amount(state, player, self._get_counter_id(state, order))

    def fault(self, state: State, player: str, order: Gift) -> str | None:
        if self._get_counter_id(state, order) not in (counters := _get_gift_rules(state).counters):
            return f"You can give only {join_with_conjunction(counters, 'or')}."
        return _validate_recipient(state, player, order.to)

    def uses(self, state: State, player: str, order: Gift) -> dict[str, int]:
        return {f"spend/{self._get_counter_id(state, order)}": order.amount}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return build_spending_constraints(state, player)

    def english(self, state: State, player: str, order: Gift) -> str:
        counter = self._get_counter_id(state, order)
        name = state.get_counter_name(counter) if counter in state.house.counters else counter
        return f"Give {order.amount} {name} to {state.called(order.to)}"

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        for counter in _get_gift_rules(state).counters:
            amount_pattern = "{n} " + state.get_counter_name(counter).replace("{", "").replace("}", "")
            for pattern in (f"{amount_pattern} to {{to:player}}", f"{{to:player}} {amount_pattern}"):
                gift = {"to": "{to}", "amount": "{n}", "of": counter}
                yield from ((f"{verb} {pattern}", gift) for verb in ("give", "pay", "send"))

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[Gift]]) -> None:
        """Transfer each gift in `orders`, limited by what the giver can spend and by the recipient's maximum, and emit
        `Gave` in `turn` for each non-zero transfer. Gifts from or to eliminated players are skipped.
        """
        state = turn.position
        for player, gift in ((giver, order) for giver in orders for order in orders[giver]):
            counter = self._get_counter_id(state, gift)
            amount = min(gift.amount, get_spendable_amount(state, player, counter)) * state.out.isdisjoint(
                (player, gift.to)
            )
            if transferred_amount := adjust_counter(turn, gift.to, counter, amount, "gifts", "gift"):
                adjust_counter(turn, player, counter, -transferred_amount, "gifts", "gift")
                turn.emit(Gave(player=player, to=gift.to, counter=counter, amount=transferred_amount))

    def _get_counter_id(self, state: State, order: Gift) -> str:
        return order.of or next(iter(_get_gift_rules(state).counters), "")


class CedeOrder(OrderKind[State, Cession]):
    key, rule, title = "cede", "gifts", "Gifts"
    note = GiveOrder.note

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if _get_gift_rules(state).places else f"No {state.words.place} can be given in this campaign."

    def candidates(self, state: State, player: str) -> list[Cession]:
        return [
            Cession(to=recipient, place=place)
            for place in _list_cedable_places(state, player)
            for recipient in _list_recipients(state, player)
        ]

    def fault(self, state: State, player: str, order: Cession) -> str | None:
        if order.place not in (cedable_places := _list_cedable_places(state, player)):
            place_list = state.place_names(cedable_places, "or") or "none"
            return f"You cannot give {state.place_name(order.place)} away. You can give {place_list}."
        if order.to != player and state.owns(order.to, order.place):
            return f"{state.place_name(order.place)} is your team's already."
        return _validate_recipient(state, player, order.to)

    def uses(self, state: State, player: str, order: Cession) -> dict[str, int]:
        return {f"cede/{order.place}": 1}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return {
            f"cede/{place}": Constraint(1, f"{state.place_name(place)} can be given only once.")
            for place in _list_cedable_places(state, player)
        }

    def english(self, state: State, player: str, order: Cession) -> str:
        return f"Cede {state.place_name(order.place)} to {state.called(order.to)}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [("give {place:place} to {to:player}", {"to": "{to}", "place": "{place}"})]

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[Cession]]) -> None:
        for player, cession in ((giver, order) for giver in orders for order in orders[giver]):
            if not self.fault(turn.position, player, cession):
                transfer_place(turn, cession.place, cession.to, "gifts")


def _list_cedable_places(state: State, player: str) -> list[str]:
    places = state.list_owned_places(player)
    return [place for place in places if places[1:] and not state.is_capital(place) and place not in state.sieges]
