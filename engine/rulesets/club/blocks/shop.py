"""The shop, which sells strength, armies, changes of kind, tabletop points and notes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.kernel.menus import Constraint
from engine.kernel.text import (
    capitalize_first_letter,
    format_suggestion,
    format_title,
    join_with_conjunction,
    quote_value,
)
from engine.rulesets.club.amount_notation import MAX_AMOUNT
from engine.rulesets.club.amounts import award_score, require_amount
from engine.rulesets.club.armies import compute_army_limit
from engine.rulesets.club.boons import grant_boon
from engine.rulesets.club.counters import (
    Payment,
    apply_payments,
    build_spending_constraints,
    charge_price,
    format_amounts,
    get_spendable_amount,
    get_spending_usage,
    resolve_default_counter,
)
from engine.rulesets.club.events import Bought, Remade
from engine.rulesets.club.order_models import Purchase
from engine.rulesets.club.settings.economy import Item
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.forces import add_troops, recruits
from engine.toolkit.orders import OrderKind
from engine.toolkit.position import UNTYPED_TROOPS
from engine.toolkit.troops import resolve_tally


def get_item_name(state: State, item_id: str) -> str:
    item = state.house.shop.get(item_id)
    return item.name if item and item.name else format_title(item_id)


def list_delivery_places(state: State, player: str, item: Item) -> list[str]:
    """Return the places where `player` can receive `item` in `state`: the convertible places if it sets a place's kind,
    and otherwise the places of the eligible armies.
    """
    if item.kind:
        convertible_places = [
            place for place in state.list_owned_places(player) if item.kind not in state.get_place_kinds(place)
        ]
        return [place for place in convertible_places if not item.on or {*item.on} & {*state.get_place_kinds(place)}]
    return list(dict.fromkeys(state.armies[army_id].at or "" for army_id in _list_eligible_armies(state, player, item)))


def _list_eligible_armies(state: State, player: str, item: Item) -> list[str]:
    """Return the ids of the armies of `player` in `state` that are not besieged and can receive `item`, weakest
    first.
    """
    armies = sorted(
        (army_id for army_id in state.armies_of(player) if not state.armies[army_id].inside), key=state.strength
    )
    if item.troops:
        is_untyped = UNTYPED_TROOPS in resolve_tally(state, item.troops)
        return [
            army_id
            for army_id in armies
            if state.armies[army_id].full and (UNTYPED_TROOPS in state.armies[army_id].full) == is_untyped
        ]
    max_strength = item.strength if isinstance(item.strength, int) else MAX_AMOUNT
    return [army_id for army_id in armies if recruits(state, army_id, max_strength)]


class BuyOrder(OrderKind[State, Purchase]):
    key, rule, title, amount_field = "buy", "shop", "Purchases", "times"

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if state.house.shop else "There is nothing to buy in this campaign."

    def candidates(self, state: State, player: str) -> Iterator[Purchase]:
        for item_id, item in state.house.shop.items():
            places: Sequence[str | None] = list_delivery_places(state, player, item) if item.needs_place else [None]
            purchases = (Purchase(item=item_id, at=place) for place in places)
            yield from (order for order in purchases if self.get_max_amount(state, player, order))

    def get_max_amount(self, state: State, player: str, order: Purchase) -> int:
        item = state.house.shop[order.item]
        affordable_counts = [
            get_spendable_amount(state, player, counter) // cost
            for counter, cost in resolve_default_counter(state, item.cost).items()
            if cost
        ]
        return min(
            item.most,
            *affordable_counts,
            1 if item.kind else item.most,
            _count_free_army_slots(state, player) if item.army else item.most,
        )

    def fault(self, state: State, player: str, order: Purchase) -> str | None:
        if not (item := state.house.shop.get(order.item)):
            hint = (
                format_suggestion(order.item, state.house.shop)
                or f" There is {join_with_conjunction(state.house.shop)}."
            )
            return f"There is no {quote_value(order.item)} to buy.{hint}"
        name, places = get_item_name(state, order.item), list_delivery_places(state, player, item)
        if not item.needs_place:
            return f"{name} is not for any one {state.words.place}. Take `at` out." if order.at else None
        if order.at in places or (not order.at and len(places) == 1):
            return None
        return (
            f"Say where {name} is for, with `at`: {state.place_names(places, 'or')}."
            if places
            else f"You have no use for {name} now."
        )

    def uses(self, state: State, player: str, order: Purchase) -> dict[str, int]:
        item = state.house.shop[order.item]
        constraint_keys = [
            f"buy/{order.item}",
            *["new-armies"] * item.army,
            *[f"remake/{self._get_delivery_place(state, player, order)}"] * bool(item.kind),
        ]
        return get_spending_usage(state, item.cost, order.times) | dict.fromkeys(constraint_keys, order.times)

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        vocabulary, shop, free_army_slots = state.words, state.house.shop, _count_free_army_slots(state, player)
        subject = capitalize_first_letter(vocabulary.place.with_article)
        once_per_turn = Constraint(
            1,
            f"{subject} can be changed once {vocabulary.turn.with_article}.",
        )
        return {
            **build_spending_constraints(state, player),
            **{
                f"buy/{item_id}": Constraint(
                    item.most,
                    f"The most of {get_item_name(state, item_id)} in {vocabulary.turn.with_article} is {item.most}.",
                )
                for item_id, item in shop.items()
            },
            **{f"remake/{place}": once_per_turn for place in state.list_owned_places(player)},
            "new-armies": Constraint(
                free_army_slots, f"You have room for {vocabulary.army.format_count(free_army_slots)} more."
            ),
        }

    def english(self, state: State, player: str, order: Purchase) -> str:
        item, quantity_text = state.house.shop.get(order.item), f"{order.times} × " * (order.times != 1)
        place_text = f" at {state.place_name(order.at)}" if order.at else ""
        cost_text = (
            f" ({format_amounts(state, item.cost)}{' each' * bool(quantity_text)})" if item and item.cost else ""
        )
        return f"Buy {quantity_text}{get_item_name(state, order.item)}{place_text}{cost_text}"

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        for item_id in state.house.shop:
            name = get_item_name(state, item_id).replace("{", "").replace("}", "")
            for quantity_pattern, quantity_fields in {"": {}, "a ": {}, "{n} ": {"times": "{n}"}}.items():
                for place_pattern, place_fields in {
                    "": {},
                    " at {at:place}": {"at": "{at}"},
                    " in {at:place}": {"at": "{at}"},
                }.items():
                    yield from (
                        (
                            f"{verb} {quantity_pattern}{name}{place_pattern}",
                            {"item": item_id} | quantity_fields | place_fields,
                        )
                        for verb in ("buy", "build", "hire")
                    )

    def places(self, state: State, player: str, order: Purchase) -> tuple[str | None, None]:
        return order.at, None

    def appeal(self, state: State, player: str, order: Purchase) -> float:
        return 1

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[Purchase]]) -> None:
        state = turn.position
        for player, order, place in [
            (buyer, purchase, self._get_delivery_place(state, buyer, purchase))
            for buyer in orders
            for purchase in orders[buyer]
        ]:
            turn.emit(Bought(player=player, item=order.item, times=order.times, at=place))
            charge_price(turn, player, state.house.shop[order.item].cost, "shop", order.times)
            _deliver_purchase(turn, player, order, place)

    def _get_delivery_place(self, state: State, player: str, order: Purchase) -> str | None:
        item = state.house.shop[order.item]
        return (order.at or list_delivery_places(state, player, item)[0]) if item.needs_place else None


def _count_free_army_slots(state: State, player: str) -> int:
    return max(0, state.house.armies.most - compute_army_limit(state, player)) if state.house.armies else 0


def _deliver_purchase(turn: Turn, player: str, order: Purchase, place: str | None) -> None:
    state, item = turn.position, turn.position.house.shop[order.item]
    if item.kind and place:
        state.kinds[place] = item.kind
        turn.emit(Remade(rule="shop", place=place, new_kind=item.kind))
    elif army_id := next(
        (army_id for army_id in _list_eligible_armies(state, player, item) if state.armies[army_id].at == place), None
    ):
        hired_troops = {
            troop_type: troop_count * order.times
            for troop_type, troop_count in resolve_tally(state, item.troops or "0").items()
        }
        moment = Moment(player=player, place=place, armies=(army_id,))
        strength = require_amount(turn, f"shop/{order.item}", "The strength bought", item.strength, moment, order.times)
        add_troops(turn, army_id, hired_troops or recruits(state, army_id, max(0, strength)), "shop", "bought")
    if item.army:
        state.bought_armies[player] = state.bought_armies.get(player, 0) + order.times
    grant_boon(state, player, f"shop/{order.item}", item, order.times)
    award_score(turn, item.score, Moment(player=player), "shop", "bought", order.times)
    apply_payments(turn, [Payment(player, item.gains, "bought", order.item)] * order.times, "shop")
