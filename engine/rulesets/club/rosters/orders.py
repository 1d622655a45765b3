"""The orders that change a roster. They take effect at the start of the turn."""

import re
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any

from engine.kernel.menus import TEXT_PLACEHOLDER, Constraint
from engine.kernel.problems import IllegalAnswerError
from engine.rulesets.club.counters import build_spending_constraints, charge_price, get_spending_usage
from engine.rulesets.club.rosters import units
from engine.rulesets.club.rosters.events import RULE
from engine.rulesets.club.rosters.models import UnitChange, UnitEntry
from engine.rulesets.club.state import State, Turn
from engine.toolkit.orders import OrderKind


def _get_price(state: State, points: int) -> dict[str, int]:
    counter = units.get_roster_rules(state).paid_in
    return {counter: points} if counter and points else {}


class _RosterOrderKind[E](OrderKind[State, E]):
    rule, title = RULE, "Roster"
    note = "Changes are made before this turn's battles."

    def get_prohibition(self, state: State, player: str) -> str | None:
        if not state.house.rosters:
            return "This campaign has no rosters. Take this order out."
        return None if state.house.rosters.by_order else "Only the umpire changes rosters in this campaign."

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        rules, unit_ids = units.get_roster_rules(state), units.list_units(state, player)
        constraints = build_spending_constraints(state, player) | {
            f"unit/{unit_id}": Constraint(1, f"{unit.name} is in these orders twice.")
            for unit_id, unit in state.units.items()
            if unit.player == player
        }
        message = f"A roster has at most {rules.most_units} units."
        constraints["roster/units"] = Constraint(max(0, rules.most_units - len(unit_ids)), message)
        if rules.most_points:
            message = f"A roster has at most {state.words.points.format_count(rules.most_points)}."
            constraints["roster/points"] = Constraint(
                max(0, rules.most_points - units.sum_points(state, unit_ids)), message
            )
        return constraints


class RosterOrder(_RosterOrderKind[Sequence[UnitEntry] | str]):
    """A pasted or attached roster. Units that it does not list are unchanged."""

    key, listed = "roster", False

    def candidates(self, state: State, player: str) -> list[str]:
        return [TEXT_PLACEHOLDER]

    def fault(self, state: State, player: str, order: Sequence[UnitEntry] | str) -> str | None:
        try:
            units.validate_roster(state, player, _list_player_entries(order))
        except IllegalAnswerError as error:
            return str(error)
        return None

    def uses(self, state: State, player: str, order: Sequence[UnitEntry] | str) -> dict[str, int]:
        unit_ids, entries = units.list_units(state, player), _list_player_entries(order)
        changes = _list_point_changes(state, player, entries)
        usage = get_spending_usage(state, _get_price(state, sum(max(0, change) for change in changes)))
        usage["roster/units"] = sum(not units.find_unit(state, entry.name, unit_ids) for entry in entries)
        usage["roster/points"] = sum(changes)
        usage |= {
            f"unit/{unit_id}": 1 for entry in entries if (unit_id := units.find_unit(state, entry.name, unit_ids))
        }
        return {name: amount for name, amount in usage.items() if amount}

    def english(self, state: State, player: str, order: Sequence[UnitEntry] | str) -> str:
        if isinstance(order, str):
            return f"Enlist or update (name, type, points): {order}"
        descriptions = (
            ", ".join(str(part) for part in (entry.name, entry.type, entry.points) if part) for entry in order
        )
        return f"Enlist or update: {'; '.join(descriptions)}"

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[Sequence[UnitEntry] | str]]) -> None:
        state = turn.position
        for player, (order,) in orders.items():
            entries = _list_player_entries(order)
            points = sum(max(0, change) for change in _list_point_changes(state, player, entries))
            charge_price(turn, player, _get_price(state, points), RULE)
            units.apply_roster(turn, player, entries, RULE)


def _list_player_entries(order: Sequence[UnitEntry] | str) -> list[UnitEntry]:
    """Return copies of the entries of `order` without the values that only the umpire can set, or an empty list if
    `order` is a string.
    """
    umpire_values = {"experience": 0, "wounds": [], "honours": []}
    return [] if isinstance(order, str) else [entry.model_copy(update=umpire_values) for entry in order]


def _list_point_changes(state: State, player: str, entries: Sequence[UnitEntry]) -> list[int]:
    unit_ids = units.list_units(state, player)
    return [
        entry.points - (state.units[unit_id].points if (unit_id := units.find_unit(state, entry.name, unit_ids)) else 0)
        for entry in entries
        if entry.points is not None
    ]


class _UnitOrderKind(_RosterOrderKind[str]):
    """The base class of the order kinds whose order is the id or name of one unit in `candidates`."""

    label: str

    def resolve_unit_id(self, state: State, player: str, order: str) -> str:
        return units.resolve_unit_id(state, order, [*self.candidates(state, player)])

    def fault(self, state: State, player: str, order: str) -> str | None:
        try:
            self.resolve_unit_id(state, player, order)
        except IllegalAnswerError as error:
            return str(error)
        return None

    def english(self, state: State, player: str, order: str) -> str:
        is_known = not self.fault(state, player, order)
        return f"{self.label} {state.units[self.resolve_unit_id(state, player, order)].name if is_known else order}"


class DismissOrder(_UnitOrderKind):
    key, label = "dismiss", "Dismiss"

    def candidates(self, state: State, player: str) -> list[str]:
        return units.list_units(state, player)

    def uses(self, state: State, player: str, order: str) -> dict[str, int]:
        unit_id = self.resolve_unit_id(state, player, order)
        return {f"unit/{unit_id}": 1, "roster/units": -1, "roster/points": -state.units[unit_id].points}

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        unit_ids = {self.resolve_unit_id(turn.position, player, order) for player in orders for order in orders[player]}
        for unit_id in sorted(unit_ids):
            units.change_unit(turn, unit_id, UnitChange(status="dismissed"), RULE)


class ReplaceOrder(_UnitOrderKind):
    """The enlistment of a new unit with the type and points of a dead one."""

    key, label = "replace", "Enlist a successor to"

    def candidates(self, state: State, player: str) -> list[str]:
        return [
            unit_id
            for unit_id, unit in state.units.items()
            if unit.player == player and unit.status == "dead" and not unit.is_replaced
        ]

    def uses(self, state: State, player: str, order: str) -> dict[str, int]:
        points = state.units[unit_id := self.resolve_unit_id(state, player, order)].points
        usage = {f"unit/{unit_id}": 1, "roster/units": 1, "roster/points": points}
        return usage | get_spending_usage(state, _get_price(state, points))

    def appeal(self, state: State, player: str, order: str) -> float:
        return 3

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        state = turn.position
        unit_ids = {self.resolve_unit_id(state, player, order) for player in orders for order in orders[player]}
        for unit in (state.units[unit_id] for unit_id in sorted(unit_ids)):
            own_ids = [unit_id for unit_id, other_unit in state.units.items() if other_unit.player == unit.player]
            names = (f"{re.sub(r' \d+$', '', unit.name)[:75]} {number}" for number in count(2))
            name = next(name for name in names if not units.find_unit(state, name, own_ids))
            values: dict[str, Any] = {"type": unit.type, "points": unit.points, "character": unit.is_character}
            unit.is_replaced = True
            charge_price(turn, unit.player, _get_price(state, unit.points), RULE)
            units.apply_roster(turn, unit.player, [UnitEntry(name=name, army=unit.army, **values)], RULE)


ROSTER_ORDERS: tuple[OrderKind[State, Any], ...] = (DismissOrder(), RosterOrder(), ReplaceOrder())
