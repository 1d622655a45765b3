"""The orders to forces in a double-blind campaign. They are validated and offered on a player's known position."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.menus import Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError, Problem
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.rulesets.club.blocks import contingents, downfall, supply, war
from engine.rulesets.club.blocks.regrouping import format_army_name
from engine.rulesets.club.file_models import Orders
from engine.rulesets.club.hidden import detachments, force_phrases
from engine.rulesets.club.hidden.force_models import ForceAction, ForceOrder
from engine.rulesets.club.hidden.force_orders import list_closed_places
from engine.rulesets.club.hidden.forces import get_route, get_stance
from engine.rulesets.club.hidden.order_relay import describe_order_delay
from engine.rulesets.club.hidden.routes import (
    TURN_TICKS,
    Pace,
    compute_pace,
    compute_troop_pace,
    count_turns,
    iter_quickest_routes,
    list_arrival_ticks,
    plan_route,
)
from engine.rulesets.club.order_models import (
    ALL_FORCES,
    ArmyName,
    Detaching,
    March,
    Rejoining,
    Scouting,
    StanceChange,
)
from engine.rulesets.club.state import State
from engine.rulesets.club.turn_order import validate_player_can_act
from engine.toolkit.moving import ArmyReference, build_army_constraints, resolve_army_id
from engine.toolkit.orders import OrderKind
from engine.toolkit.places import Route
from engine.toolkit.position import UNTYPED_TROOPS
from engine.toolkit.troops import format_tally

_MAX_WAYPOINTS = 60
_MAX_LISTED_PLACES = 12
"""The maximum length of a route whose description lists every place. For a longer one, it lists only the waypoints."""


class ForceOrderKind[E: ArmyReference](OrderKind[State, E]):
    """The base class of the orders that become `ForceOrder` values."""

    rule = "movement"

    def list_force_orders(self, state: State, player: str, order: E) -> list[ForceOrder]:
        """Return a `ForceOrder` for each force of `player` in `state` that `order` applies to. Raise
        `IllegalAnswerError` if it identifies no force.
        """
        raise NotImplementedError

    def describe_order(self, state: State, force_orders: Sequence[ForceOrder]) -> str:
        """Return the description of `force_orders`, with no full stop. Raise `IllegalAnswerError` if they are illegal
        in `state`.
        """
        raise NotImplementedError

    def get_prohibition(self, state: State, player: str) -> str | None:
        if not state.house.hidden:
            return f"`{self.key}` is only for double-blind campaigns. Take this order out."
        return validate_player_can_act(state, player)

    def fault(self, state: State, player: str, order: E) -> str | None:
        try:
            self.describe_order(state, self.list_force_orders(state, player, order))
        except IllegalAnswerError as error:
            return str(error)
        return None

    def english(self, state: State, player: str, order: E) -> str:
        try:
            return self.describe_order(state, self.list_force_orders(state, player, order))
        except IllegalAnswerError:
            destination = f" to {state.place_name(place)}" if (place := getattr(order, "to", None)) else ""
            return f"An order under `{self.key}` for {order.army or state.words.army.with_article}{destination}"

    def uses(self, state: State, player: str, order: E) -> dict[str, int]:
        usage = Counter[str]()
        for force_order in self.list_force_orders(state, player, order):
            usage.update(_compute_usage(state, force_order))
        return dict(usage)

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return build_army_constraints(state, player) | {
            f"stance/{army_id}": Constraint(1, f"{state.format_army_title(army_id)} can have only one stance.")
            for army_id in state.armies_of(player)
        }

    def places(self, state: State, player: str, order: E) -> tuple[str | None, str | None]:
        try:
            first_order = self.list_force_orders(state, player, order)[0]
        except IllegalAnswerError:
            return order.start, getattr(order, "to", None)
        return state.armies[first_order.army].at, first_order.to

    def warning(self, state: State, player: str, order: E) -> str | None:
        delays = (describe_order_delay(state, entry.army) for entry in self.list_force_orders(state, player, order))
        return " ".join(filter(None, delays)) or None

    def is_secret(self, state: State) -> bool:
        return True


def _compute_usage(state: State, order: ForceOrder) -> dict[str, int]:
    """Return the amount of each constraint that the legal `order` uses in `state`, by constraint name."""
    player = state.armies[order.army].player
    usage = _compute_entry_usage(state, player, (*order.via, order.to)) if order.to else {}
    if order.action not in ("detach", "scout"):
        usage |= {f"stance/{order.army}": 1} if order.stance else {}
        return usage | ({} if order.action == "stance" else {f"army/{order.army}": 1})
    troops, unit_ids = detachments.select_detachment_contents(state, order)
    usage |= {f"detached/{order.army}/{troop_type}": size for troop_type, size in troops.items()}
    usage |= {f"detached/{order.army}": sum(troops.values())} if troops else {}
    return usage | {f"detached-unit/{unit_id}": 1 for unit_id in unit_ids} | {"detachments": 1}


def _compute_entry_usage(state: State, player: str, waypoints: Sequence[str]) -> dict[str, int]:
    return war.get_war_usage(state, player, waypoints) | contingents.get_invasion_usage(state, player, waypoints[-1])


def _plan_ordered_route(state: State, order: ForceOrder, pace: Pace) -> Route:
    """Return the route of `order` at `pace` in the known position `state`.

    Raise `IllegalAnswerError` if the army is besieged or immobile, `via` is longer than `_MAX_WAYPOINTS`, there is no
    route, or a waypoint's holder is at peace and war cannot be declared. The last check is skipped once the turn is
    under way, when the march enforces it.
    """
    army, title, waypoints = state.armies[order.army], state.format_army_title(order.army), (*order.via, order.to or "")
    if army.inside:
        raise IllegalAnswerError(f"{title} is shut in {state.place_name(army.at or '')}. It can only hold or sally.")
    if not pace.rate:
        raise IllegalAnswerError(f"{title} cannot move.")
    if len(order.via) > _MAX_WAYPOINTS:
        raise IllegalAnswerError(f"`via` can have at most {_MAX_WAYPOINTS} {state.words.place.plural}.")
    if not state.under_way and (error := war.validate_entry(state, army.player, waypoints)):
        raise IllegalAnswerError(error)
    return plan_route(state, pace, army.at or "", waypoints, list_closed_places(state, army.player))


def _format_route_and_stance(state: State, order: ForceOrder, pace: Pace) -> str:
    """Return the route and stance clauses of the description of `order`, such as ` to Fir via Elm (2 turns), and halt
    on contact`, or an empty string if it has neither. Raise `IllegalAnswerError` if it has no legal route at `pace` in
    `state`.
    """
    stance_clause = f", and {order.stance} on contact" if order.stance else ""
    if not order.to:
        return stance_clause
    route, standing_route = _plan_ordered_route(state, order, pace), state.routes.get(order.army)
    via = route[1:-1] if len(route) <= _MAX_LISTED_PLACES else order.via
    via_clause = f" via {join_with_conjunction(map(state.place_name, via))}" if via else ""
    is_continued = order.action == "march" and standing_route and standing_route.places[:2] == route[:2]
    progress = standing_route.progress if standing_route and is_continued else 0
    ticks = max(list_arrival_ticks(state, pace, route, progress), default=0)
    return f" to {state.place_name(order.to)}{via_clause}{_format_duration(state, ticks)}{stance_clause}"


def _format_duration(state: State, ticks: int) -> str:
    return f" ({state.words.turn.format_count(count_turns(ticks))})" if ticks > TURN_TICKS else ""


def _list_destination_options(
    state: State, player: str, template: Option, routes: Iterable[tuple[Route, int]]
) -> list[Option]:
    """Return an option based on `template` for each destination of `routes` that `player` may enter in `state`. Each
    item of `routes` is a route and its duration in ticks.
    """
    return [
        Option(
            label=f"{template.label} to {state.place_name(place)}{_format_duration(state, ticks)}",
            value=template.value | {"to": place},
            path=template.path,
            listed=True,
            uses={**template.uses, **_compute_entry_usage(state, player, [place])},
            at=route[0],
            to=place,
            arrow=template.arrow,
            warning=template.warning,
        )
        for route, ticks in routes
        if len(route) > 1 and not war.validate_entry(state, player, [place := route[-1]])
    ]


def _iter_via_options(
    state: State, player: str, options: Sequence[Option], pace: Pace, best_routes: Sequence[Route]
) -> Iterator[Option]:
    """Yield a copy of each of the move `options` of `player`, with `via` set, for each alternative first step by which
    a force at `pace` can reach its destination in `state` within this turn. Such a route cannot be ordered one step per
    turn.

    `best_routes` are the routes of `options`, preceded by the route that contains only the force's own place.
    """
    (start,), closed_places = best_routes[0], list_closed_places(state, player)
    first_steps = {route[-1]: route[1] for route in best_routes[1:]}
    options_by_place = {option.to: option for option in options}
    for step in state.world.neighbours[start]:
        (step_ticks,) = list_arrival_ticks(state, pace, (start, step))
        for leg, ticks in iter_quickest_routes(state, pace, step, closed_places):
            if step_ticks + ticks > TURN_TICKS or not closed_places.isdisjoint(leg):
                break
            option = options_by_place.get(leg[-1])
            if option and len(leg) > 1 and start not in leg and first_steps[leg[-1]] not in (step, leg[-1]):
                label = f"{option.label} via {state.place_name(step)}"
                yield replace(option, label=label, value=option.value | {"via": [step]})


def _resolve_army_ids(state: State, player: str, reference: ArmyReference) -> list[str]:
    """Return the ids of the armies of `player` in `state` that `reference` names, whose `army` may be `ALL_FORCES`.
    Raise `IllegalAnswerError` if there are none, or if it is ambiguous.
    """
    army_ids = [army_id for army_id in state.armies_of(player) if reference.start in (None, state.armies[army_id].at)]
    return army_ids if reference.army == ALL_FORCES and army_ids else [resolve_army_id(state, player, reference)]


def _format_force_names(state: State, force_orders: Iterable[ForceOrder]) -> str:
    return join_with_conjunction(format_army_name(state, order.army) for order in force_orders)


class RouteOrder(ForceOrderKind[March]):
    """The order kind for the `moves` of a double-blind campaign."""

    key, title = "moves", "Moves"

    def is_applicable(self, state: State) -> bool:
        return state.house.hidden is not None

    def list_force_orders(self, state: State, player: str, order: March) -> list[ForceOrder]:
        return [
            ForceOrder(army=army_id, action="march", to=order.to, via=tuple(order.via), stance=order.on_contact)
            for army_id in _resolve_army_ids(state, player, order)
        ]

    def describe_order(self, state: State, force_orders: Sequence[ForceOrder]) -> str:
        return ". ".join(
            self._format_march_prefix(state, order.army)
            + _format_route_and_stance(state, order, compute_pace(state, order.army))
            for order in force_orders
        )

    def _format_march_prefix(self, state: State, army_id: str) -> str:
        verb, place_name = capitalize_first_letter(state.words.march), state.place_name(state.armies[army_id].at or "")
        return f"{verb} {format_army_name(state, army_id)} from {place_name}"

    def faults(self, state: State, player: str, order_sheet: Orders) -> dict[int, str | None]:
        """Return the error of each move of `player` in `order_sheet`, validated in `state`, or None, by index. An error
        has an extra hint if the sheet also has a `detach` order with no destination.
        """
        hint = " A new detachment's `to` goes under `detach`." * any(not order.to for order in order_sheet.detach)
        errors = (self.fault(state, player, order) for order in order_sheet.moves)
        return {index: error and error + hint for index, error in enumerate(errors)}

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        return super().caps(state, player) | war.build_war_constraints(state)

    def _list_mobile_armies(self, state: State, player: str) -> list[str]:
        return [
            army_id
            for army_id in state.armies_of(player)
            if not state.armies[army_id].inside and compute_pace(state, army_id).rate
        ]

    def candidates(self, state: State, player: str) -> Iterator[March]:
        """Yield a move to each adjacent place for each mobile army of `player` in `state`. `menu` instead offers every
        reachable place, without validating each.
        """
        for army_id in self._list_mobile_armies(state, player):
            neighbours = state.world.neighbours[state.armies[army_id].at or ""]
            yield from (March(army=army_id, to=place) for place in neighbours)

    def menu(self, state: State, player: str) -> Menu:
        """Return a menu with a section for each force of `player` that can move in `state`. A section has every
        reachable place, nearest first, and then the alternative routes to those that the force can reach in this turn.
        """
        sections, closed_places = [], list_closed_places(state, player)
        for army_id in self._list_mobile_armies(state, player):
            label, route = self._format_march_prefix(state, army_id), get_route(state, army_id)
            template = Option(
                label=label,
                value={"army": army_id},
                path=(self.key,),
                uses={f"army/{army_id}": 1},
                warning=describe_order_delay(state, army_id),
            )
            pace = compute_pace(state, army_id)
            routes = [*iter_quickest_routes(state, pace, state.armies[army_id].at or "", closed_places)]
            options = _list_destination_options(state, player, template, routes)
            options += [*_iter_via_options(state, player, options, pace, [route for route, _ in routes])]
            note = f"With no new order, it goes on to {state.place_name(route[-1])}." if route else ""
            sections.append(Section(label, options, note))
        aliases = {army_id.removeprefix(f"{player}-"): army_id for army_id in state.armies_of(player)}
        return Menu(sections, self.caps(state, player), aliases=aliases)

    def warning(self, state: State, player: str, order: March) -> str | None:
        risks = [super().warning(state, player, order), downfall.get_permission_warning(state, player, order.to)]
        for force_order in self.list_force_orders(state, player, order):
            route = _plan_ordered_route(state, force_order, compute_pace(state, force_order.army))
            if len(route) == 1:
                risks.append(f"{state.format_army_title(force_order.army)} is there already, so it stays.")
            elif route[0] in state.sieges and state.sieges[route[0]].by == player:
                risks.append(f"This lifts your {state.words.siege} of {state.place_name(route[0])}.")
            if closed_places := list_closed_places(state, player).intersection(route[1:]) - {*order.via, order.to}:
                risks.append(
                    f"While you are at peace, the way is barred at {state.place_names(sorted(closed_places))}."
                )
        if not supply.is_supplied(state, player, order.to):
            risks.append(f"{state.place_name(order.to)} is out of supply.")
        return " ".join(filter(None, risks)) or None

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        return force_phrases.iter_march_phrases(state)


class StopOrder(ForceOrderKind[ArmyName]):
    key, title = "stop", "Stop"
    note = "A force keeps to its route, turn after turn, until you stop it or give it another."

    def list_force_orders(self, state: State, player: str, order: ArmyName) -> list[ForceOrder]:
        return [ForceOrder(army=army_id, action="stop") for army_id in _resolve_army_ids(state, player, order)]

    def describe_order(self, state: State, force_orders: Sequence[ForceOrder]) -> str:
        return f"Stop {_format_force_names(state, force_orders)}"

    def candidates(self, state: State, player: str) -> Iterator[ArmyName]:
        return (ArmyName(army=army_id) for army_id in state.armies_of(player) if get_route(state, army_id))

    def warn(self, state: State, player: str, order_sheet: Orders, location: DocumentLocation) -> Iterator[Problem]:
        """Yield a warning at `location` for each force of `player` that has a route in `state`, if the campaign is
        double-blind and `order_sheet` has no order to a force.

        A player who writes only that they hold may not expect the routes to remain in effect.
        """
        if not state.house.hidden or any(kind.list_orders(order_sheet) for kind in FORCE_ORDERS):
            return
        for army_id in state.armies_of(player):
            if route := get_route(state, army_id):
                name, destination = format_army_name(state, army_id), state.place_name(route[-1])
                yield location.problem(
                    self.rule,
                    f"{capitalize_first_letter(name)} goes on to {destination}. To end that, write “Stop {name}”.",
                )

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        return force_phrases.iter_stop_phrases(state)


class StanceOrder(ForceOrderKind[StanceChange]):
    key, title = "on_contact", "On contact"
    note = "This stands until you change it."

    def list_force_orders(self, state: State, player: str, order: StanceChange) -> list[ForceOrder]:
        return [
            ForceOrder(army=army_id, action="stance", stance=order.stance)
            for army_id in _resolve_army_ids(state, player, order)
        ]

    def describe_order(self, state: State, force_orders: Sequence[ForceOrder]) -> str:
        return f"Have {_format_force_names(state, force_orders)} {force_orders[0].stance} on contact"

    def candidates(self, state: State, player: str) -> Iterator[StanceChange]:
        for army_id in state.armies_of(player):
            for stance in force_phrases.STANCES:
                if stance != get_stance(state, army_id):
                    yield StanceChange(army=army_id, stance=stance)

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        return force_phrases.iter_stance_phrases(state)


class _DepartureOrder[E: Scouting | Detaching](ForceOrderKind[E]):
    """The base class of the orders that create a detachment."""

    rule, arrow = "regroup", "aid"
    action: ForceAction

    def format_departure(self, state: State, order: ForceOrder) -> str:
        """Return the description of `order` without its route. A subclass may raise `IllegalAnswerError` if it is
        illegal in `state`.
        """
        raise NotImplementedError

    def get_prohibition(self, state: State, player: str) -> str | None:
        if state.house.hidden and not state.house.hidden.detachments:
            return "There are no detachments or scouts in this campaign. Take this order out."
        return super().get_prohibition(state, player)

    def list_force_orders(self, state: State, player: str, order: E) -> list[ForceOrder]:
        """Return a list with the one `ForceOrder` of `order`. If `order` names no army, use the only army of `player`
        in `state` that can supply the detachment. Raise `IllegalAnswerError` if no army is identified, or if `order`
        has `via` but no `to`.
        """
        if order.via and not order.to:
            raise IllegalAnswerError("With `via`, also say where it goes, with `to`.")
        template = ForceOrder(army="", action=self.action, to=order.to, via=tuple(order.via), stance=order.on_contact)
        if isinstance(order, Detaching):
            template = replace(template, troops=order.troops, units=tuple(order.units))
        if not order.army:
            force_orders = [
                force_order
                for army_id in state.armies_of(player)
                if order.start in (None, state.armies[army_id].at)
                and _can_supply_detachment(state, force_order := replace(template, army=army_id))
            ]
            if len(force_orders) == 1:
                return force_orders
        return [replace(template, army=resolve_army_id(state, player, order))]

    def _compute_pace(self, state: State, order: ForceOrder) -> Pace:
        troops = detachments.select_detachment_contents(state, order).troops
        return compute_troop_pace(state, order.army, troops, is_scouting=order.action == "scout")

    def describe_order(self, state: State, force_orders: Sequence[ForceOrder]) -> str:
        (order,) = force_orders
        return self.format_departure(state, order) + _format_route_and_stance(
            state, order, self._compute_pace(state, order)
        )

    def caps(self, state: State, player: str) -> dict[str, Constraint]:
        free_count = detachments.count_free_detachment_slots(state, player)
        constraints = {"detachments": Constraint(free_count, detachments.format_detachment_limit(state))}
        for army_id in state.armies_of(player):
            troops, message = state.armies[army_id].troops, f"{state.format_army_title(army_id)} cannot spare so many."
            constraints |= {f"detached/{army_id}/{kind}": Constraint(size, message) for kind, size in troops.items()}
            constraints[f"detached/{army_id}"] = Constraint(max(0, sum(troops.values()) - 1), message)
        return constraints | {
            f"detached-unit/{unit_id}": Constraint(1, f"{unit.name} can go with only one detachment.")
            for unit_id, unit in state.units.items()
            if unit.player == player
        }

    def build_options(self, state: State, player: str) -> list[Option]:
        """Return an option for each legal candidate of `player` in `state` and each place that is adjacent, or that the
        detachment can reach in one turn.
        """
        options, closed_places = [], list_closed_places(state, player)
        for order in self.iter_legal_orders(state, player):
            (force_order,) = self.list_force_orders(state, player, order)
            template, pace = self.build_option(state, player, order), self._compute_pace(state, force_order)
            routes = iter_quickest_routes(state, pace, template.at or "", closed_places)
            near_routes = takewhile(lambda entry: entry[1] <= TURN_TICKS or len(entry[0]) < 3, routes)
            options += _list_destination_options(state, player, template, near_routes)
        return options


def _can_supply_detachment(state: State, order: ForceOrder) -> bool:
    """Return whether the army of the `detach` or `scout` `order` can supply the detachment in `state`."""
    try:
        detachments.select_detachment_contents(state, order)
    except IllegalAnswerError:
        return False
    return True


class ScoutOrder(_DepartureOrder[Scouting]):
    key, title, action = "scout", "Scouts", "scout"
    note = "Scouts are fast, and evade. They take no places, and are lost if they are caught."

    def format_departure(self, state: State, order: ForceOrder) -> str:
        return f"Send scouts from {format_army_name(state, order.army)}"

    def candidates(self, state: State, player: str) -> Iterator[Scouting]:
        return (Scouting(army=army_id) for army_id in state.list_main_armies(player))

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        return force_phrases.iter_scout_phrases(state)


class DetachOrder(_DepartureOrder[Detaching]):
    key, title, action = "detach", "Detachments", "detach"
    note = "A detachment sets out at once, and takes its own orders from next turn."

    def format_departure(self, state: State, order: ForceOrder) -> str:
        troops, unit_ids = detachments.select_detachment_contents(state, order)
        parts = [state.units[unit_id].name for unit_id in unit_ids]
        if UNTYPED_TROOPS in troops and order.troops:
            parts.append(state.words.strength.format_count(troops[UNTYPED_TROOPS]))
        elif order.troops:
            parts.append(format_tally(state.map_troop_names(troops)))
        return f"Detach {join_with_conjunction(parts)} from {format_army_name(state, order.army)}"

    def candidates(self, state: State, player: str) -> Iterator[Detaching]:
        """Yield, for each army of `player` in `state` that is not a detachment, an order to detach all its troops of
        each type (or half, if it has only one type), and one for each detachable unit.
        """
        for army_id in state.list_main_armies(player):
            troops = state.armies[army_id].troops
            for troop_type, size in troops.items():
                if detached_size := size if len(troops) > 1 else size // 2:
                    yield Detaching(army=army_id, troops=format_tally({troop_type: detached_size}))
            for unit_id in detachments.list_detachable_units(state, army_id):
                yield Detaching(army=army_id, units=[unit_id])

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        return force_phrases.iter_detach_phrases(state)


class RejoinOrder(ForceOrderKind[Rejoining]):
    key, rule, title = "rejoin", "regroup", "Rejoin"
    note = "The detachment follows its army until it catches up."

    def list_force_orders(self, state: State, player: str, order: Rejoining) -> list[ForceOrder]:
        into = order.into and resolve_army_id(state, player, ArmyReference(army=order.into))
        army_ids = [army_id for army_id in state.armies_of(player) if army_id in state.detachments]
        is_implied = not order.start and (order.army == ALL_FORCES or (not order.army and len(army_ids) == 1))
        return [
            ForceOrder(army=army_id, action="rejoin", into=into)
            for army_id in (army_ids if is_implied and army_ids else [resolve_army_id(state, player, order)])
        ]

    def describe_order(self, state: State, force_orders: Sequence[ForceOrder]) -> str:
        descriptions = []
        for order in force_orders:
            title = state.format_army_title(order.army)
            if order.army not in state.detachments:
                raise IllegalAnswerError(f"{title} is not a detachment.")
            parent_id = order.into or detachments.find_army_to_rejoin(state, order.army)
            if not (parent_id and detachments.can_join_army(state, order.army, parent_id)):
                raise IllegalAnswerError(f"{title} needs another {state.words.army} to join. Name one with `into`.")
            descriptions.append(
                f"Have {format_army_name(state, order.army)} rejoin {format_army_name(state, parent_id)}"
            )
        return ". ".join(descriptions)

    def candidates(self, state: State, player: str) -> Iterator[Rejoining]:
        return (
            Rejoining(army=army_id)
            for army_id in state.armies_of(player)
            if army_id in state.detachments and not state.detachments[army_id].is_rejoining
        )

    def phrases(self, state: State) -> Iterator[tuple[str, Any]]:
        return force_phrases.iter_rejoin_phrases(state)


ROUTE_ORDER, SCOUT_ORDER, DETACH_ORDER = RouteOrder(), ScoutOrder(), DetachOrder()
STANCE_ORDER, REJOIN_ORDER = StanceOrder(), RejoinOrder()
FORCE_ORDERS: tuple[ForceOrderKind[Any], ...] = (
    ROUTE_ORDER,
    StopOrder(),
    STANCE_ORDER,
    SCOUT_ORDER,
    DETACH_ORDER,
    REJOIN_ORDER,
)
"""The kinds of order to forces, in menu order."""
