"""Order kinds. Each kind is one object that defines its validation, menu options, description and effect.

A limit on several orders together is a constraint, of which each order uses some amount. Validation, the menu and the
bot all use the same constraints, so each limit is defined once.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from engine.kernel.documents import Document, DocumentLocation
from engine.kernel.files import OrdersForm
from engine.kernel.forms import FileModel, parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, TEXT_PLACEHOLDER, Constraint, Menu, Option, Phrase, Section
from engine.kernel.pictures import ArrowKind
from engine.kernel.position import Position
from engine.kernel.problems import IllegalAnswerError, Problem
from engine.kernel.questions import Decision, RandomSource, parse_keyword
from engine.kernel.ruleset import Sentence
from engine.kernel.text import join_with_conjunction
from engine.kernel.turn import Turn

_NO_ORDER_KEYWORDS = ("hold", "pass", "none", "nothing")

type ErrorDescription = str | tuple[str, str]
"""An error message, or a `(rule, message)` pair if the rule differs from the order kind's `rule`."""


class OrderKind[P: Position, E]:
    """The definition of one key of the orders model. `E` is the type of one order: a list item, or the key's whole
    value.

    Most subclasses override only the methods that take one order. A kind whose orders must be validated together also
    overrides the methods that cover the whole order sheet: `faults`, `warn` and `menu`.
    """

    key: str
    rule: str
    """The rule that this kind's problems cite."""
    title: str
    """The heading of this kind's menu section. Kinds with the same title share a section."""
    note: ClassVar[str] = ""
    listed: ClassVar[bool] = True
    """Whether the value of `key` is a list of orders, and not a single order."""
    amount_field: ClassVar[str | None] = None
    """The name of the order's field whose value the player enters on the menu, from 1 to `get_max_amount`."""
    arrow: ClassVar[ArrowKind] = "march"

    def is_applicable(self, state: P) -> bool:
        """Return whether this kind handles its `key` in `state`, which is true by default. Kinds may share a key if
        only one is ever applicable.
        """
        return True

    def get_prohibition(self, state: P, player: str) -> ErrorDescription | None:
        """Return the reason why `player` cannot give any order of this kind in `state`, or None if they can, which is
        the default.
        """
        return None

    def candidates(self, state: P, player: str) -> Iterable[E]:
        """Return the orders to offer to `player` on the menu in `state`. Subclasses must implement this.

        The menu omits any order that `fault` rejects. `TEXT_PLACEHOLDER` stands for free text.
        """
        raise NotImplementedError

    def fault(self, state: P, player: str, order: E) -> ErrorDescription | None:
        """Return an error if the `order` of `player` is illegal in `state` regardless of other orders, and otherwise
        None, which is the default. The message should say what would be legal.
        """
        return None

    def uses(self, state: P, player: str, order: E) -> Mapping[str, int]:
        """Return the amount of each constraint that the `order` of `player` uses in `state`, by constraint name. The
        default is none.
        """
        return {}

    def caps(self, state: P, player: str) -> Mapping[str, Constraint]:
        """Return the constraints on the orders of `player` in `state`, by name. Orders of other kinds may also use
        them. The default is none.
        """
        return {}

    def get_max_amount(self, state: P, player: str, order: E) -> int:
        """Return the maximum value that `player` may enter for the `amount_field` of `order` in `state`. The default is
        1.
        """
        return 1

    def english(self, state: P, player: str, order: E) -> str:
        """Return an English description of the `order` of `player` in `state`, with no full stop.

        Subclasses must implement this, for illegal orders too, because the site calls it for struck orders.
        """
        raise NotImplementedError

    def phrases(self, state: P) -> Iterable[tuple[str, Any]]:
        """Return the wordings that the mail parser accepts in `state`, each as the `pattern` and `value` of a `Phrase`.
        The default is none.
        """
        return ()

    def places(self, state: P, player: str, order: E) -> tuple[str | None, str | None]:
        """Return the place that `player` selects on the map to find `order` in `state`, and the place that is then
        highlighted. Either may be None, and by default both are.
        """
        return None, None

    def warning(self, state: P, player: str, order: E) -> str | None:
        """Return a warning about the legal `order` of `player` in `state`, or None if it needs none, which is the
        default.
        """
        return None

    def is_secret(self, state: P) -> bool:
        """Return whether orders of this kind in `state` are hidden from the site after the turn is locked. The default
        is False.
        """
        return False

    def appeal(self, state: P, player: str, order: E) -> float:
        """Return a bot's score for the `order` of `player` in `state`, which is 0 by default. The bot gives orders that
        score above 0, in roughly descending order.
        """
        return 0

    def carry_out(self, turn: Turn[P, Any], orders: Mapping[str, Sequence[E]]) -> None:
        """Apply `orders`, keyed by player, to `turn` simultaneously. The default does nothing, which suits a kind whose
        orders a phase reads itself.
        """

    def list_orders(self, order_sheet: OrdersForm) -> list[E]:
        """Return the orders of this kind in `order_sheet`."""
        value = getattr(order_sheet, self.key)
        return list(value) if self.listed else [value] * bool(value)

    def get_order_location(self, location: DocumentLocation, index: int, order: E) -> DocumentLocation:
        """Return the location of `order`, which is at `index` in `list_orders`, within the order sheet at `location`.
        Unless the kind is `listed`, that is the location of its `key`.
        """
        return location / self.key / index if self.listed else location / self.key

    def faults(self, state: P, player: str, order_sheet: Any) -> Mapping[int, ErrorDescription | None]:
        """Return the error in `state`, or None, for each order of this kind in the `order_sheet` of `player`, by its
        index in `list_orders`. Constraints are ignored.
        """
        return {index: self.fault(state, player, order) for index, order in enumerate(self.list_orders(order_sheet))}

    def warn(self, state: P, player: str, order_sheet: Any, location: DocumentLocation) -> Iterator[Problem]:
        """Yield a problem under `location` for each order of this kind in the `order_sheet` of `player` that has a
        `warning` in `state`.
        """
        for index, order in enumerate(self.list_orders(order_sheet)):
            if warning := self.warning(state, player, order):
                yield self.get_order_location(location, index, order).problem(self.rule, warning)

    def menu(self, state: P, player: str) -> Menu:
        return Menu([Section(self.title, self.build_options(state, player), self.note)], self.caps(state, player))

    def iter_legal_orders(self, state: P, player: str) -> Iterator[E]:
        return (order for order in self.candidates(state, player) if not self.fault(state, player, order))

    def build_options(self, state: P, player: str) -> list[Option]:
        return [self.build_option(state, player, order) for order in self.iter_legal_orders(state, player)]

    def play(self, turn: Turn[P, Any], order_sheets: Mapping[str, OrdersForm] | None = None) -> None:
        """Apply the orders of this kind in `order_sheets` to `turn`, by calling `carry_out`. `order_sheets` is keyed by
        player, and defaults to `turn.orders`.
        """
        order_sheets = turn.orders if order_sheets is None else order_sheets
        self.carry_out(
            turn,
            {
                player: self.list_orders(order_sheet)
                for player, order_sheet in order_sheets.items()
                if getattr(order_sheet, self.key)
            },
        )

    def build_option(self, state: P, player: str, order: E) -> Option:
        base_usage, unit_usage, amount_range, template_order = dict(self.uses(state, player, order)), {}, None, order
        if (
            self.amount_field
            and isinstance(order, FileModel)
            and (max_amount := self.get_max_amount(state, player, order)) > 1
        ):
            usage_for_two = self.uses(state, player, order.model_copy(update={self.amount_field: 2}))
            unit_usage = {
                name: usage_for_two[name] - usage for name, usage in base_usage.items() if usage_for_two[name] != usage
            }
            base_usage = {
                name: fixed_usage
                for name, usage in base_usage.items()
                if (fixed_usage := usage - unit_usage.get(name, 0))
            }
            amount_range, template_order = (
                (1, max_amount),
                order.model_copy(update={self.amount_field: AMOUNT_PLACEHOLDER}),
            )
        start_place, end_place = self.places(state, player, order)
        return Option(
            label=self.english(state, player, template_order),
            path=(self.key,),
            listed=self.listed,
            value=serialize_order(template_order),
            amount=amount_range,
            text=order == TEXT_PLACEHOLDER,
            uses=base_usage,
            uses_each=unit_usage,
            at=start_place,
            to=end_place,
            arrow=self.arrow,
            warning=self.warning(state, player, order),
        )


def serialize_order(order: Any) -> Any:
    """Return `order` as plain data, as it would be written in a file, without default values. A value that is not a
    `FileModel` is returned unchanged.
    """
    if isinstance(order, FileModel):
        return order.model_dump(by_alias=True, exclude_defaults=True, warnings=False)
    return order


@dataclass(frozen=True)
class OrderBook[P: Position]:
    """A rule set's order kinds. Its methods can be passed directly as the order-related fields of `RuleSet`."""

    kinds: Sequence[OrderKind[P, Any]]

    def check(self, state: P, player: str, order_sheet: OrdersForm, location: DocumentLocation) -> Iterator[Problem]:
        """Yield a problem under `location` for each order in the `order_sheet` of `player` that is illegal in `state`
        or exceeds a non-advisory constraint.
        """
        legal_orders = []
        for kind in self._list_applicable_kinds(state):
            if not getattr(order_sheet, kind.key):
                continue
            prohibition = self._get_prohibition(state, player, kind)
            errors = {} if prohibition else kind.faults(state, player, order_sheet)
            for index, order in enumerate(kind.list_orders(order_sheet)):
                if error := prohibition or errors.get(index):
                    yield _create_problem(kind.get_order_location(location, index, order), kind.rule, error)
                elif order_usage := kind.uses(state, player, order):
                    legal_orders.append((kind, order_usage, kind.get_order_location(location, index, order)))
        if not legal_orders:
            return
        constraints, usage = self._collect_constraints(state, player), Counter[str]()
        for _, order_usage, _ in legal_orders:
            usage.update({name: amount for name, amount in order_usage.items() if amount < 0})
        for kind, order_usage, order_location in legal_orders:
            positive_usage = {name: amount for name, amount in order_usage.items() if amount > 0}
            if violated_constraint := _find_violated_constraint(constraints, usage, positive_usage):
                yield order_location.problem(kind.rule, violated_constraint.message)
            else:
                usage.update(positive_usage)

    def warn(self, state: P, player: str, order_sheet: OrdersForm, location: DocumentLocation) -> Iterator[Problem]:
        for kind in self._list_applicable_kinds(state):
            yield from kind.warn(state, player, order_sheet, location)

    def describe_orders(self, state: P, player: str, order_sheet: OrdersForm) -> list[Sentence]:
        descriptions = [
            (kind, kind.english(state, player, order))
            for kind in self._list_applicable_kinds(state)
            for order in kind.list_orders(order_sheet)
        ]
        return [Sentence(text + "." * (text[-1] not in ".!?"), kind.is_secret(state)) for kind, text in descriptions]

    def menu(self, state: P, player: str) -> Menu:
        menus = [kind.menu(state, player) for kind in self._list_available_kinds(state, player)]
        sections: dict[str, Section] = {}
        for section in (section for menu in menus for section in menu.sections if section.options):
            existing_section = sections.get(section.title)
            sections[section.title] = (
                replace(existing_section, options=[*existing_section.options, *section.options])
                if existing_section
                else section
            )
        used_names = {
            used_name for menu in menus for option in menu.options for used_name in (*option.uses, *option.uses_each)
        }
        constraints = {
            name: constraint for menu in menus for name, constraint in menu.caps.items() if name in used_names
        }
        cautions = [caution for menu in menus for caution in menu.cautions]
        aliases = {alias: target_id for menu in menus for alias, target_id in menu.aliases.items()}
        return Menu(list(sections.values()), constraints, cautions, aliases)

    def iter_legal_orders(self, state: P, player: str) -> Iterator[tuple[OrderKind[P, Any], Any]]:
        return (
            (kind, order)
            for kind in self._list_available_kinds(state, player)
            for order in kind.iter_legal_orders(state, player)
        )

    def phrases(self, state: P, question: str | None = None) -> list[Phrase]:
        return [
            Phrase(pattern, value, (kind.key,), kind.listed, question)
            for kind in self._list_applicable_kinds(state)
            if any(not kind.get_prohibition(state, player) for player in state.players)
            for pattern, value in kind.phrases(state)
        ]

    def choose_bot_orders(self, state: P, player: str, draw: RandomSource, is_cautious: bool) -> dict[str, Any]:
        """Return a bot's order sheet for `player` in `state`: the orders with a positive `appeal`, highest first, that
        fit the constraints.

        The random source `draw` varies the scores. The sheet is empty if `is_cautious` is true.
        """
        legal_orders = [] if is_cautious else self.iter_legal_orders(state, player)
        scored_orders = [
            (kind, order, appeal) for kind, order in legal_orders if (appeal := kind.appeal(state, player, order)) > 0
        ]
        ranking = sorted(
            ((appeal * (60 + draw(80)), index) for index, (_, _, appeal) in enumerate(scored_orders)), reverse=True
        )
        constraints, usage, order_sheet = self._collect_constraints(state, player), Counter[str](), dict[str, Any]()
        for kind, order, _ in (scored_orders[index] for _, index in ranking):
            if not _find_violated_constraint(constraints, usage, order_usage := kind.uses(state, player, order)):
                usage.update(order_usage)
                order_sheet[kind.key] = (
                    [*order_sheet.get(kind.key, ()), serialize_order(order)] if kind.listed else order
                )
        return order_sheet

    def build_orders_decision(self, turn: Turn[P, Any], player: str, key: str, text: str) -> Decision[OrdersForm]:
        """Return a decision that asks `player` for orders during `turn`, for games in which players act in sequence.

        The orders that the player submitted for the turn answer it, if they are still legal. `key` is the decision's
        id, and `text` is its prompt. The default answer is to hold.
        """
        state, submitted_orders = deepcopy(turn.position), turn.orders[player]
        keys = [kind.key for kind in self._list_available_kinds(state, player)]
        hold_answer = {"hold": True} if "hold" in keys else {}
        example = f"The keys here are {join_with_conjunction(keys)}; or answer `hold`."

        def parse_answer(answer: Any) -> OrdersForm:
            order_sheet: OrdersForm = parse_answer_as(
                type(submitted_orders),
                hold_answer if parse_keyword(answer) in _NO_ORDER_KEYWORDS else answer,
                example,
                state.names,
            )
            if unexpected_keys := sorted(order_sheet.model_fields_set - {kind.key for kind in self.kinds}):
                raise IllegalAnswerError(
                    f"`{unexpected_keys[0]}` belongs in a turn's orders, and not in this answer. {example}"
                )
            for problem in self.check(state, player, order_sheet, Document("").get_location()):
                raise IllegalAnswerError(problem.message)
            return order_sheet

        ordered_answer = {
            kind.key: serialize_order(submitted_orders)[kind.key]
            for kind in self.kinds
            if kind.list_orders(submitted_orders)
        }
        return Decision(
            key=key,
            text=text,
            rule=self.kinds[0].rule,
            player=player,
            parse_answer=parse_answer,
            menu=lambda: self.menu(state, player),
            options=[*keys],
            default=hold_answer or "hold",
            ordered_answer=ordered_answer or None,
        )

    def _get_prohibition(self, state: P, player: str, kind: OrderKind[P, Any]) -> ErrorDescription | None:
        if _is_eliminated(state, player):
            return "You are out of the campaign. Take this order out."
        return kind.get_prohibition(state, player)

    def _list_applicable_kinds(self, state: P) -> list[OrderKind[P, Any]]:
        return [kind for kind in self.kinds if kind.is_applicable(state)]

    def _list_available_kinds(self, state: P, player: str) -> list[OrderKind[P, Any]]:
        kinds = [] if _is_eliminated(state, player) else self._list_applicable_kinds(state)
        return [kind for kind in kinds if not kind.get_prohibition(state, player)]

    def _collect_constraints(self, state: P, player: str) -> dict[str, Constraint]:
        return {
            name: constraint
            for kind in self._list_available_kinds(state, player)
            for name, constraint in kind.caps(state, player).items()
        }


def _is_eliminated(state: Position, player: str) -> bool:
    return player not in getattr(state, "survivors", state.prestige)


def _create_problem(location: DocumentLocation, rule: str, error: ErrorDescription) -> Problem:
    return location.problem(rule, error) if isinstance(error, str) else location.problem(*error)


def _find_violated_constraint(
    constraints: Mapping[str, Constraint], usage: Mapping[str, int], order_usage: Mapping[str, int]
) -> Constraint | None:
    """Return the first non-advisory constraint in `constraints` that adding `order_usage` to `usage` would exceed, or
    None.
    """
    exceeded_constraints = (
        constraints[name]
        for name, amount in order_usage.items()
        if name in constraints and usage[name] + amount > constraints[name].most
    )
    return next((constraint for constraint in exceeded_constraints if not constraint.advice), None)
