"""Shared code for orders that name another player, and for offers that need both players' consent."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from engine.rulesets.club.events import Treated
from engine.rulesets.club.state import State, Turn
from engine.toolkit.orders import OrderKind


class DiplomaticOrder(OrderKind[State, str]):
    """The base class of orders that name another player."""

    title = "Diplomacy"
    text_template: str
    """The order's text, with `{}` for the other player's name."""
    phrase_templates: Sequence[str] = ()
    """Alternative wordings that the mail parser accepts."""

    def validate_target(self, state: State, player: str, other_player: str) -> str | None:
        """Return an error message if `player` cannot direct this order at `other_player` in `state`, or else None.
        Subclasses must override it.
        """
        raise NotImplementedError

    def candidates(self, state: State, player: str) -> list[str]:
        return state.survivors

    def fault(self, state: State, player: str, order: str) -> str | None:
        if order == player or order not in state.survivors:
            candidate_names = state.names.join_display_names(
                (candidate for candidate in state.survivors if candidate != player), "or", "player"
            )
            return f"Name another player who is in the campaign: {candidate_names or 'there is none'}."
        return self.validate_target(state, player, order)

    def english(self, state: State, player: str, order: str) -> str:
        return self.text_template.format(state.called(order), words=state.words)

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [(template.format("{other:player}"), "{other}") for template in self.phrase_templates]

    def iter_still_legal_orders(self, state: State, orders: Mapping[str, Sequence[str]]) -> Iterator[tuple[str, str]]:
        """Yield `(player, other_player)` for each distinct order in `orders` that is still legal in `state`, skipping
        eliminated players.

        Each is validated just before it is yielded, because an earlier order may have invalidated it.
        """
        for player in orders:
            for other_player in sorted({*orders[player]}):
                if player not in state.out and not self.fault(state, player, other_player):
                    yield player, other_player


def make_offer(
    turn: Turn, rule: str, offer_kind: str, player: str, other_player: str, matching_kind: str | None = None
) -> bool:
    """Make an offer of `offer_kind` from `player` to `other_player` under the rule id `rule`, and return whether it
    matches an open offer from `other_player`.

    The match must be of `matching_kind`, which defaults to `offer_kind`. It is removed from the position of `turn`, as
    is its event. Without a match, store the offer until the end of the next turn, and emit `Treated`.
    """
    state, matching_key = turn.position, f"{matching_kind or offer_kind}/{other_player}/{player}"
    if state.offers.pop(matching_key, None):
        turn.events[:] = [
            event
            for event in turn.events
            if event != _create_offer_event(rule, matching_kind or offer_kind, other_player, player)
        ]
        return True
    state.offers[f"{offer_kind}/{player}/{other_player}"] = state.turn_number
    turn.emit(_create_offer_event(rule, offer_kind, player, other_player))
    return False


def has_open_offer(state: State, offer_kind: str, player: str, other_player: str) -> bool:
    return f"{offer_kind}/{player}/{other_player}" in state.offers


def expire_offers(state: State) -> None:
    """Remove from `state` the offers that were made before the current turn."""
    state.offers = {key: offer_turn for key, offer_turn in state.offers.items() if offer_turn == state.turn_number}


def _create_offer_event(rule: str, offer_kind: str, player: str, other_player: str) -> Treated:
    return Treated(rule=rule, player=player, other=other_player, what=f"{offer_kind}-offered")
