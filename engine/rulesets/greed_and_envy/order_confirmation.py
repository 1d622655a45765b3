"""Confirmation of orders that were given before the special event was drawn, as in the first year.

Players whom the event affects may replace their orders.
"""

from typing import Any

from engine.kernel.documents import Document
from engine.kernel.forms import parse_answer_as
from engine.kernel.menus import Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_keyword
from engine.rulesets.greed_and_envy.file_models import Orders
from engine.rulesets.greed_and_envy.orders import ORDER_REGISTRY, build_orders_menu
from engine.rulesets.greed_and_envy.special_events import draw_special_event, list_secrets
from engine.rulesets.greed_and_envy.state import State, Turn, YearRecord

_ANSWER_HINT = "Answer stand, or give all your orders afresh, such as {raid: west, lend: persia}."


def start_year(turn: Turn) -> YearRecord:
    """Return a new `YearRecord` with this year's special event and the active players' orders from `turn`.

    If the event is not yet drawn, draw it and store it in the position. If that produces an event, ask every active
    player to confirm their orders, which an affected player may replace. Raise `TurnSuspendedError` while the draw or a
    confirmation is pending.
    """
    state = turn.position
    orders = {player: turn.orders[player] for player in state.active_players}
    if state.special is None:
        state.special = draw_special_event(turn, state.year)
        if state.special.kind:
            # Ask every player: the site shows who is pending, which would reveal the affected players.
            orders = turn.need_all(
                {player: turn.decide(_build_confirmation_decision(state, player, orders[player])) for player in orders}
            )
    return YearRecord(state.special, orders)


def _build_confirmation_decision(state: State, player: str, submitted_orders: Orders) -> Decision[Orders]:
    secret_text = "".join(list_secrets(state, player))
    replacement_menu = build_orders_menu(state, player) if secret_text else Menu([])
    text = (
        f"{secret_text} Let your orders stand, or give them all afresh"
        if secret_text
        else "No special event touches you this year. Confirm that your orders stand"
    )

    def parse_answer(answer: Any) -> Orders:
        if parse_keyword(answer) == "stand":
            return submitted_orders
        if not secret_text:
            raise IllegalAnswerError(
                "Only a player whom the special event touches may change their orders. Answer stand."
            )
        orders = parse_answer_as(Orders, answer, _ANSWER_HINT, state.names)
        for problem in ORDER_REGISTRY.check(state, player, orders, Document("").get_location()):
            raise IllegalAnswerError(problem.message)
        return orders

    def build_menu() -> Menu:
        confirm_section = Section("The orders that you sent", [Option(label="My orders stand", value="stand")])
        return Menu([confirm_section, *replacement_menu.sections], replacement_menu.caps)

    return Decision(
        key=f"confirm/{player}",
        text=text,
        rule="special-event",
        secret=True,
        private=True,
        player=player,
        parse_answer=parse_answer,
        menu=build_menu,
        options=["stand", *dict.fromkeys(option.path[0] for option in replacement_menu.options)],
        default="stand",
    )
