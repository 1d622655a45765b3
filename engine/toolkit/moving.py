"""The move order, and resolution of the army that an order refers to."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pydantic import Field

from engine.kernel.files import OrdersForm
from engine.kernel.forms import CommaList, FileModel, Id, PlaceId, create_empty_list
from engine.kernel.menus import Constraint
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import capitalize_first_letter, format_count, join_with_conjunction, quote_value, slugify
from engine.kernel.turn import Turn
from engine.toolkit.dice import NEVER
from engine.toolkit.marching import march_armies
from engine.toolkit.orders import OrderKind
from engine.toolkit.places import Route
from engine.toolkit.position import MapPosition
from engine.toolkit.routes import Moving, count_sea_crossings, resolve_route, routes


class ArmyReference(FileModel):
    """The part of an order that says which army it is for."""

    army: Id | None = None
    """Which army, by name or number. It can be left out if `from` identifies it, or if the player has only one."""
    start: PlaceId | None = Field(default=None, alias="from")
    """Where the army is."""


class Move(ArmyReference):
    via: CommaList[PlaceId] = Field(default_factory=create_empty_list)
    """The places to pass through. Without it, the army takes the shortest and safest way."""
    to: PlaceId
    """Where the army goes."""


class MoveOrders(OrdersForm):
    moves: list[Move] = Field(default_factory=create_empty_list)
    """Where the player's armies go. An army with no order holds."""


def resolve_army_id(state: MapPosition, player: str, order: ArmyReference) -> str:
    """Return the id of the army of `player` in `state` that `order` refers to. Raise `IllegalAnswerError` if no army or
    more than one matches.
    """
    player_armies, noun = state.armies_of(player), state.words.army
    matching_armies = [
        army_id
        for army_id in player_armies
        if order.start in (None, state.armies[army_id].at)
        and (order.army in (None, army_id) or order.army in _list_army_aliases(state, army_id))
    ]
    if len(matching_armies) == 1:
        return matching_armies[0]
    army_summary = (
        join_with_conjunction(
            f"{army_id} at {state.place_name(state.armies[army_id].at or '')}" for army_id in player_armies
        )
        or "none"
    )
    if matching_armies:
        raise IllegalAnswerError(
            f"Say which {noun} this is for, with `army`{' or `from`' * (not order.start)}. You have {army_summary}."
        )
    place_clause = f" at {state.place_name(order.start)}" if order.start else ""
    name_clause = f" called {quote_value(order.army)}" if order.army else ""
    raise IllegalAnswerError(f"You have no {noun}{name_clause}{place_clause}. You have {army_summary}.")


def _list_army_aliases(state: MapPosition, army_id: str) -> tuple[str, ...]:
    name = slugify(state.get_army_name(army_id))
    return (
        army_id.removeprefix(f"{state.armies[army_id].player}-"),
        name,
        name.removesuffix(f"-{slugify(state.words.army)}"),
    )


def build_army_reference(state: MapPosition, army_id: str) -> dict[str, Any]:
    """Return the `ArmyReference` fields that identify the army `army_id` in `state`: `from`, and also `army` if its
    player has another army in that place.
    """
    army = state.armies[army_id]
    is_alone = sum(state.armies[other_army_id].at == army.at for other_army_id in state.armies_of(army.player)) == 1
    return {"from": army.at} if is_alone else {"army": army_id, "from": army.at}


def format_army_qualifier(state: MapPosition, army_id: str) -> str:
    """Return text such as ` the 2nd fleet` if the army `army_id` shares its place in `state` with another army of its
    player, and otherwise an empty string.
    """
    return (
        f" the {state.get_army_name(army_id).removeprefix('The ')}"
        if "army" in build_army_reference(state, army_id)
        else ""
    )


def build_army_constraints(state: MapPosition, player: str) -> dict[str, Constraint]:
    """Return a constraint named `army/ID` for each army of `player` on the map in `state`, which limits it to one
    order.
    """
    return {
        f"army/{army_id}": Constraint(1, f"{state.format_army_title(army_id)} takes one order a turn.")
        for army_id in state.armies_of(player)
    }


class Moves[S: MapPosition](OrderKind[S, Move]):
    """The order kind for the `moves` key of `MoveOrders`."""

    key, rule, title = "moves", "movement", "Moves"

    def __init__(self, rules: Moving | None = None) -> None:
        self._rules = rules or Moving()

    def get_rules(self, state: S) -> Moving:
        return self._rules

    def get_army_rules(self, state: S, army_id: str) -> Moving:
        """Return the movement rules for the army `army_id` in `state`. Override this if armies differ."""
        return self.get_rules(state)

    def resolve_move(self, state: S, player: str, move: Move) -> tuple[str, Route]:
        """Return the army id and the route that the `move` of `player` specifies in `state`. Raise `IllegalAnswerError`
        if it is illegal.
        """
        army_id = resolve_army_id(state, player, move)
        return army_id, resolve_route(state, self.get_army_rules(state, army_id), army_id, move.via, move.to)

    def candidates(self, state: S, player: str) -> Iterator[Move]:
        for army_id in state.armies_of(player):
            army_reference = build_army_reference(state, army_id)
            for route in routes(state, self.get_army_rules(state, army_id), army_id).values():
                yield Move.model_validate(army_reference | {"via": [*route[1:-1]], "to": route[-1]})

    def fault(self, state: S, player: str, order: Move) -> str | None:
        try:
            self.resolve_move(state, player, order)
        except IllegalAnswerError as error:
            return str(error)
        return None

    def uses(self, state: S, player: str, order: Move) -> dict[str, int]:
        return {f"army/{resolve_army_id(state, player, order)}": 1} | (
            {f"to/{order.to}": 1} if state.stacking_limit else {}
        )

    def caps(self, state: S, player: str) -> dict[str, Constraint]:
        stacking_limit = state.stacking_limit or 0
        stacking_constraint = Constraint(
            stacking_limit,
            f"You may have only {state.words.army.format_count(stacking_limit)} in {state.words.place.with_article}.",
        )
        return build_army_constraints(state, player) | {
            f"to/{place}": stacking_constraint for place in state.world.places if stacking_limit
        }

    def english(self, state: S, player: str, order: Move) -> str:
        try:
            army_id, route = self.resolve_move(state, player, order)
        except IllegalAnswerError:
            start = f" from {state.place_name(order.start)}" if order.start else ""
            return f"{capitalize_first_letter(state.words.march)}{start} to {state.place_name(order.to)}"
        verb = capitalize_first_letter(state.words.sail if count_sea_crossings(state, route) else state.words.march)
        via_clause = f" via {state.place_names(route[1:-1])}" if len(route) > 2 else ""
        start, end = state.place_name(route[0]), state.place_name(order.to)
        return f"{verb}{format_army_qualifier(state, army_id)} from {start} to {end}{via_clause}"

    def phrases(self, state: S) -> Iterator[tuple[str, Any]]:
        verbs = dict.fromkeys(("move", "march", "sail", "advance", "go", state.words.march, state.words.sail))
        for from_clause, from_entry in {"": {}, " from {start:place}": {"from": "{start}"}}.items():
            for via_clause, via_entry in {"": {}, " via {via:place}": {"via": ["{via}"]}}.items():
                move = from_entry | via_entry | {"to": "{end}"}
                yield from ((f"{verb}{from_clause} to {{end:place}}{via_clause}", move) for verb in verbs)
                yield from ((f"{verb} {{end:place}}{from_clause}{via_clause}", move) for verb in ("invade", "attack"))
        yield from ((f"{verb} {{army:army}} to {{end:place}}", {"army": "{army}", "to": "{end}"}) for verb in verbs)

    def places(self, state: S, player: str, order: Move) -> tuple[str | None, str | None]:
        return order.start, order.to

    def warning(self, state: S, player: str, order: Move) -> str | None:
        (_, route), rules, risks = self.resolve_move(state, player, order), self.get_rules(state), []
        if route[0] in state.sieges and state.sieges[route[0]].by == player:
            risks.append(f"This lifts your {state.words.siege} of {state.place_name(route[0])}.")
        if rules.storm_on != NEVER and (crossing_count := count_sea_crossings(state, route)):
            crossings_text = format_count(crossing_count, "crossing")
            risks.append(f"{crossings_text}, with {state.words.storm.with_article} on {rules.storm_on}.")
        return " ".join(risks) or None

    def appeal(self, state: S, player: str, order: Move) -> float:
        """Return the bot's score, from 0 to 6, for the legal move `order` of `player` in `state`.

        The scores make a bot avoid stronger enemies and places at the stacking limit, and otherwise relieve a friendly
        place, stay at a place that it is capturing, capture what it can, or approach the closest target.
        """
        army_id = resolve_army_id(state, player, order)
        start, enemies = state.armies[army_id].at or "", state.list_enemies_at(player, order.to)
        if state.strength(*enemies) > state.strength(army_id) * 1.25 or not state.has_stacking_capacity(
            player, order.to
        ):
            return 0
        if enemies and state.is_friendly(player, order.to):
            return 6
        if state.is_target(player, start):
            return 0
        if state.is_target(player, order.to):
            return 2 + min(3, max(0, state.worth(order.to))) + (order.to not in state.holders)
        return float(_get_distance_to_target(state, player, order.to) < _get_distance_to_target(state, player, start))

    def carry_out(self, turn: Turn[S, Any], orders: Mapping[str, Sequence[Move]]) -> None:
        state = turn.position
        march_armies(
            turn,
            self.get_rules(state),
            dict(self.resolve_move(state, player, move) for player in orders for move in orders[player]),
        )


def _get_distance_to_target(state: MapPosition, player: str, start: str) -> int:
    return next(
        (distance for place, distance in state.world.get_distances(start).items() if state.is_target(player, place)), 0
    )
