"""The orders to split, merge and rest. Each uses an army's turn, and is carried out after the battles."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any

from engine.kernel.events import BattleFought
from engine.kernel.menus import Constraint
from engine.kernel.problems import IllegalAnswerError
from engine.rulesets.club.amounts import require_amount
from engine.rulesets.club.order_models import Merger, Split
from engine.rulesets.club.rosters import units
from engine.rulesets.club.rosters.events import ArmiesMerged, ArmyConverted, ArmyRested, ArmySplit
from engine.rulesets.club.settings.forces import Armies
from engine.rulesets.club.settings.rosters import Rest
from engine.rulesets.club.state import State, Turn
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.forces import add_troops, compute_missing_troops, create_army, recruits
from engine.toolkit.moving import ArmyReference, build_army_constraints, resolve_army_id
from engine.toolkit.orders import OrderKind
from engine.toolkit.position import Army
from engine.toolkit.troops import select_troops_at_most


def format_army_name(state: State, army_id: str) -> str:
    return f"the {state.get_army_name(army_id).removeprefix('The ')}"


class ArmyOrderKind[E: ArmyReference](OrderKind[State, E]):
    """The base class of the orders that an army carries out without moving."""

    title, rule = "Regrouping", "regroup"
    note = "It takes the whole turn, and is done at the end of it."

    def is_enabled(self, state: State) -> bool:
        return bool(state.house.regroup and getattr(state.house.regroup, self.key))

    def list_army_ids(self, state: State, player: str, order: E) -> list[str]:
        """Return the ids of the armies of `player` that `order` uses in `state`. Raise `IllegalAnswerError` if a
        reference does not identify one.
        """
        return [resolve_army_id(state, player, order)]

    def validate_armies(self, state: State, army_ids: list[str], order: E) -> str | None:
        raise NotImplementedError

    def describe_order(self, state: State, army_ids: list[str], order: E) -> str:
        raise NotImplementedError

    def apply_order(self, turn: Turn, army_ids: list[str], order: E) -> None:
        raise NotImplementedError

    def get_prohibition(self, state: State, player: str) -> str | None:
        return None if self.is_enabled(state) else f"Nothing can {self.key} in this campaign. Take this order out."

    def fault(self, state: State, player: str, order: E) -> str | None:
        try:
            return self.validate_armies(state, self.list_army_ids(state, player, order), order)
        except IllegalAnswerError as error:
            return str(error)

    def uses(self, state: State, player: str, order: E) -> dict[str, int]:
        return {f"army/{army_id}": 1 for army_id in self.list_army_ids(state, player, order)}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return build_army_constraints(state, player)

    def english(self, state: State, player: str, order: E) -> str:
        try:
            return self.describe_order(state, self.list_army_ids(state, player, order), order)
        except IllegalAnswerError:
            return f"{self.key.capitalize()} {order.army or state.words.army.with_article}"

    def places(self, state: State, player: str, order: E) -> tuple[str | None, None]:
        return state.armies[resolve_army_id(state, player, order)].at, None

    def reserve_armies(self, turn: Turn) -> list[tuple[list[str], E]]:
        """Add the armies that orders of this kind use in `turn` to the position's `busy` set, and return `(army_ids,
        order)` pairs, sorted by army ids.
        """
        state = turn.position
        reservations = [
            (self.list_army_ids(state, player, order), order)
            for player, order_sheet in turn.orders.items()
            for order in self.list_orders(order_sheet)
        ]
        state.busy.update(army_id for army_ids, _ in reservations for army_id in army_ids)
        return sorted(reservations, key=lambda reservation: reservation[0])

    def apply_reservations(self, turn: Turn, reservations: Sequence[tuple[list[str], E]]) -> None:
        """Apply to `turn` each order in `reservations` whose armies are still on the map and pass `validate_armies`."""
        state = turn.position
        for army_ids, order in reservations:
            is_on_map = all(state.armies[army_id].at for army_id in army_ids)
            if is_on_map and not self.validate_armies(state, army_ids, order):
                self.apply_order(turn, army_ids, order)


class SplitOrder(ArmyOrderKind[Split]):
    key, amount_field = "split", "strength"

    def candidates(self, state: State, player: str) -> Iterator[Split]:
        return (Split(army=army_id, strength=1) for army_id in state.armies_of(player))

    def get_max_amount(self, state: State, player: str, order: Split) -> int:
        return state.strength(resolve_army_id(state, player, order)) - 1

    def _select_troops(self, state: State, army_id: str, order: Split) -> Mapping[str, int]:
        least_valued_first = dict(reversed(state.armies[army_id].troops.items()))
        return select_troops_at_most(order.strength, least_valued_first, state.get_troop_strength)

    def validate_armies(self, state: State, army_ids: list[str], order: Split) -> str | None:
        army, title = state.armies[army_ids[0]], state.format_army_title(army_ids[0])
        if army_ids[0] in state.detachments:
            return f"{title} is a detachment. Use `detach` to divide it."
        if order.strength >= state.strength(*army_ids) or not self._select_troops(state, army_ids[0], order):
            return f"{title} has {state.strength(*army_ids)}, and cannot give up {order.strength}."
        if len(state.list_main_armies(army.player)) >= (most := (state.house.armies or Armies()).most):
            return f"You may have only {state.words.army.format_count(most)}."
        if not state.has_stacking_capacity(army.player, army.at or ""):
            return f"There is no room for another {state.words.army} at {state.place_name(army.at or '')}."
        return None

    def fault(self, state: State, player: str, order: Split) -> str | None:
        if error := super().fault(state, player, order):
            return error
        try:
            for reference in order.units:
                units.resolve_unit_id(state, reference, _list_army_units(state, resolve_army_id(state, player, order)))
        except IllegalAnswerError as unit_error:
            return str(unit_error)
        return None

    def describe_order(self, state: State, army_ids: list[str], order: Split) -> str:
        unit_clause = f", with {', '.join(order.units)}" * bool(order.units)
        return f"Split {order.strength} from {format_army_name(state, army_ids[0])}{unit_clause}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [("split {n} at {start:place}", {"from": "{start}", "strength": "{n}"})]

    def apply_order(self, turn: Turn, army_ids: list[str], order: Split) -> None:
        state, army = turn.position, turn.position.armies[army_id := army_ids[0]]
        troops = self._select_troops(state, army_id, order)
        spare_ids = sorted(state.merged_armies.intersection(state.list_numbered_armies(army.player)))
        new_id = spare_ids[0] if spare_ids else create_army(state, army.player, {})
        if not spare_ids:
            state.bought_armies[army.player] = state.bought_armies.get(army.player, 0) + 1
        own_ids = _list_army_units(state, army_id)
        unit_ids = (name if name in own_ids else units.find_unit(state, name, own_ids) for name in order.units)
        split_army(state, army_id, new_id, troops, filter(None, unit_ids))
        strength = state.strength(new_id)
        turn.emit(ArmySplit(player=army.player, army=army_id, new_army=new_id, at=army.at or "", strength=strength))


def split_army(state: State, army_id: str, new_id: str, troops: Mapping[str, int], unit_ids: Iterable[str]) -> None:
    """Move `troops` and the units in `unit_ids` from the army `army_id` to a new army `new_id` in `state`, of the same
    kind and in the same place. The full size of `army_id` is reduced by `troops`.
    """
    army = state.armies[army_id]
    state.merged_armies.discard(new_id)
    state.armies[new_id] = Army(army.player, army.at, dict(troops), dict(troops), inside=army.inside)
    army.troops = dict(Counter(army.troops) - Counter(troops))
    army.full = dict(Counter(army.full) - Counter(troops)) or dict(army.troops)
    if kind := state.army_kinds.get(army_id):
        state.army_kinds[new_id] = kind
    for unit_id in unit_ids:
        state.units[unit_id].army = new_id


def _list_army_units(state: State, army_id: str) -> list[str]:
    return [unit_id for unit_id, unit in state.units.items() if unit.army == army_id and unit.is_active]


class MergeOrder(ArmyOrderKind[Merger]):
    key = "merge"

    def candidates(self, state: State, player: str) -> Iterator[Merger]:
        return (Merger(army=army_id, into=other_id) for other_id, army_id in permutations(state.armies_of(player), 2))

    def list_army_ids(self, state: State, player: str, order: Merger) -> list[str]:
        return [resolve_army_id(state, player, order), resolve_army_id(state, player, ArmyReference(army=order.into))]

    def validate_armies(self, state: State, army_ids: list[str], order: Merger) -> str | None:
        source, target = (state.armies[army_id] for army_id in army_ids)
        if source is target or (source.at, source.inside) != (target.at, target.inside):
            return f"Only two {state.words.army.plural} that are together can merge."
        if army_ids[1] in state.detachments and army_ids[0] not in state.detachments:
            return f"{state.format_army_title(army_ids[1])} is a detachment. Have it rejoin instead."
        if not (source.full and target.full) or len({state.army_kinds.get(army_id) for army_id in army_ids}) > 1:
            return f"Only {state.words.army.plural} of one kind, with {state.words.strength.plural}, can merge."
        if (largest := state.get_max_strength(army_ids[1])) and state.strength(*army_ids) > largest:
            return f"Together they have {state.strength(*army_ids)}, and the largest size is {largest}."
        return None

    def describe_order(self, state: State, army_ids: list[str], order: Merger) -> str:
        return f"Merge {format_army_name(state, army_ids[0])} into {format_army_name(state, army_ids[1])}"

    def appeal(self, state: State, player: str, order: Merger) -> float:
        army_ids = self.list_army_ids(state, player, order)
        return 2.0 * all(
            2 * state.strength(army_id) < state.sum_troop_strength(state.armies[army_id].full) for army_id in army_ids
        )

    def apply_order(self, turn: Turn, army_ids: list[str], order: Merger) -> None:
        merge_armies(turn, *army_ids)


def merge_armies(turn: Turn, source_id: str, target_id: str) -> None:
    """Move the troops and units of the army `source_id` to the army `target_id`, take `source_id` off the map, and
    emit `ArmiesMerged` in `turn`.
    """
    state = turn.position
    source, target = state.armies[source_id], state.armies[target_id]
    target.troops = dict(Counter(target.troops) + Counter(source.troops))
    target.full = dict(Counter(target.full) + Counter(source.full))
    state.armies[source_id] = Army(source.player, None)
    state.merged_armies.add(source_id)
    state.army_kinds.pop(source_id, None)
    for unit in state.units.values():
        unit.army = target_id if unit.army == source_id else unit.army
    turn.emit(ArmiesMerged(player=target.player, army=target_id, merged_army=source_id, at=target.at or ""))


class RestOrder(ArmyOrderKind[ArmyReference]):
    key, rule = "rest", "rest"

    def is_enabled(self, state: State) -> bool:
        return bool(state.house.rest)

    def candidates(self, state: State, player: str) -> Iterator[ArmyReference]:
        return (ArmyReference(army=army_id) for army_id in state.armies_of(player))

    def validate_armies(self, state: State, army_ids: list[str], order: ArmyReference) -> str | None:
        army, rules = state.armies[army_ids[0]], state.house.rest or Rest()
        if army.inside:
            return f"{state.format_army_title(army_ids[0])} cannot rest under {state.words.siege}."
        is_allowed = rules.anywhere or state.house.play != "march" or state.is_friendly(army.player, army.at or "")
        return None if is_allowed else f"You can rest only in a friendly {state.words.place}."

    def describe_order(self, state: State, army_ids: list[str], order: ArmyReference) -> str:
        return f"Rest {format_army_name(state, army_ids[0])}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [(f"rest {word} {{start:place}}", {"from": "{start}"}) for word in ("at", "in")]

    def appeal(self, state: State, player: str, order: ArmyReference) -> float:
        army_id = resolve_army_id(state, player, order)
        return 6 * state.sum_troop_strength(compute_missing_troops(state, army_id)) / state.strength(army_id)

    def apply_order(self, turn: Turn, army_ids: list[str], order: ArmyReference) -> None:
        state, rules = turn.position, turn.position.house.rest or Rest()
        army, army_id = state.armies[army_ids[0]], army_ids[0]
        title = state.format_army_title(army_id)
        forces = (
            force for event in turn.events if isinstance(event, BattleFought) for force in event.sheet.participants
        )
        if any(army_id in force.notes.get("army_ids", ()) for force in forces):
            return
        turn.emit(ArmyRested(player=army.player, army=army_id, at=army.at or ""))
        if compute_missing_troops(state, army_id):
            moment = Moment(player=army.player, place=army.at, armies=(army_id,))
            amount = require_amount(turn, f"rest/{army_id}", f"What {title} regains", rules.regains, moment)
            add_troops(turn, army_id, recruits(state, army_id, max(0, amount)), "rest", "rested")
        temporary_wounds = [key for key, wound in units.get_roster_rules(state).wounds.items() if wound.lasts]
        for unit_id in units.list_units(state, army.player) if rules.heals else ():
            if state.units[unit_id].army in (None, army_id):
                units.heal_wounds(turn, unit_id, temporary_wounds, "rest")


def set_army_kind(turn: Turn, army_id: str, kind: str, rule: str) -> None:
    """Set the kind of the army `army_id` to `kind`, or clear it if that is `none`. If it changes, emit `ArmyConverted`
    in `turn` under the rule id `rule`.

    Raise `IllegalAnswerError` if `kind` is unknown, or the army exceeds that kind's maximum strength.
    """
    state = turn.position
    units.require_choice(kind, "kind of army", [*state.house.army_kinds, "none"])
    if (largest := state.get_army_kind_rules(kind).largest) and state.strength(army_id) > largest:
        raise IllegalAnswerError(f"{state.format_army_title(army_id)} has more than that kind's {largest}.")
    if state.army_kinds.pop(army_id, "none") != kind:
        turn.emit(ArmyConverted(rule=rule, player=state.armies[army_id].player, army=army_id, army_kind=kind))
    state.army_kinds |= {army_id: kind} if kind != "none" else {}


ARMY_ORDERS: tuple[ArmyOrderKind[Any], ...] = (RestOrder(), MergeOrder(), SplitOrder())
