"""Hordes: activation of a nation, arrival of its horde, and dispersal."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from engine.kernel.questions import Drawn, Roll
from engine.kernel.text import format_count, format_possessive
from engine.rulesets.friends_romans_countrymen.command import find_command_error
from engine.rulesets.friends_romans_countrymen.events import (
    ActivationLapsed,
    ActivationRolled,
    Dispersed,
    HordeArrived,
    HordeRoused,
    HordeSpent,
)
from engine.rulesets.friends_romans_countrymen.file_models import Activation, Orders
from engine.rulesets.friends_romans_countrymen.map_model import ANY_COAST
from engine.rulesets.friends_romans_countrymen.movement import Moves, remove_points
from engine.rulesets.friends_romans_countrymen.moves import format_points_constraint_key
from engine.rulesets.friends_romans_countrymen.routes import Route
from engine.rulesets.friends_romans_countrymen.state import Group, Horde, State, Turn
from engine.toolkit.orders import ErrorDescription, OrderKind


class ActivateOrder(OrderKind[State, Activation]):
    """The order kind that activates a nation. It is applied by `roll_activations` before movement and
    `activate_barbarians` after it.
    """

    key, rule, title, listed = "activate", "activation", "Barbarians", False

    def candidates(self, state: State, player: str) -> list[Activation]:
        return [
            Activation(nation=nation, region=region)
            for nation in state.world.nations
            for region in list_entry_regions(state, nation)
        ]

    def fault(self, state: State, player: str, order: Activation) -> str | None:
        return find_activation_error(state, order)

    def english(self, state: State, player: str, order: Activation) -> str:
        return format_activation(state, order.nation, order.region)

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        order = {"nation": "{nation}", "region": "{region}"}
        return [(f"activate {article}{{nation:nation}} in {{region:region}}", order) for article in ("", "the ")]


class DisperseOrder(OrderKind[State, str]):
    key, rule, title = "deactivate", "deactivation", "Barbarians"

    def candidates(self, state: State, player: str) -> list[str]:
        return [
            nation
            for nation in state.list_sides(player)[1:]
            if not find_deactivation_error(state, nation, is_moving=False)
        ]

    def faults(self, state: State, player: str, order_sheet: Orders) -> dict[int, ErrorDescription | None]:
        def find_error(nation: str) -> ErrorDescription | None:
            if reason := find_command_error(state, player, nation):
                return "not-yours", reason
            return find_deactivation_error(state, nation, any(move.side == nation for move in order_sheet.moves))

        return dict(enumerate(map(find_error, order_sheet.deactivate)))

    def uses(self, state: State, player: str, order: str) -> dict[str, int]:
        return {format_points_constraint_key(Group(order, state.hordes[order].entry)): state.get_strength(order)}

    def english(self, state: State, player: str, order: str) -> str:
        return f"Disperse {state.called(order)}"

    def phrases(self, state: State) -> list[tuple[str, Any]]:
        return [(f"deactivate {article}{{nation:nation}}", "{nation}") for article in ("", "the ")]

    def carry_out(self, turn: Turn, orders: Mapping[str, Sequence[str]]) -> None:
        state = turn.position
        for nation in state.sides:
            if nation in orders.get(state.get_player(nation), ()):
                horde = state.hordes.pop(nation)
                turn.emit(Dispersed(nation=nation, player=horde.player, at=horde.entry))
                remove_points(turn, Group(nation, horde.entry), state.get_strength(nation), "deactivation", "dispersed")


ACTIVATE, DISPERSE = ActivateOrder(), DisperseOrder()
disperse_hordes = DISPERSE.play


class ActivationAttempts(NamedTuple):
    """The attempts to activate one nation. A player's entry in `rolls` is None if the attempt lapsed."""

    rolls: dict[str, Roll | None]
    winners: Drawn | None


def list_entry_regions(state: State, nation: str) -> list[str]:
    """Return the regions where the horde of `nation` may arrive, or an empty list if it cannot be activated."""
    world, land = state.world, state.world.nations[nation]
    if nation in state.hordes or nation in state.arriving or _is_horde_limit_reached(state):
        return []
    if wild_regions := [region for region in land.regions if state.is_wild(region)]:
        regions = [neighbour for region in wild_regions for neighbour in world.neighbours[region]]
    elif land.regions:
        regions = land.regions if land.resurgent else []
    elif land.arrives_in == [ANY_COAST]:
        regions = [name for name, region in world.regions.items() if region.seas]
    else:
        regions = land.arrives_in
    return world.sort_places(region for region in regions if not state.is_wild(region))


def format_activation(state: State, nation: str, region: str) -> str:
    return f"Activate {state.called(nation)} in {state.place_name(region)}"


def find_activation_error(state: State, order: Activation) -> str | None:
    entry_regions, nation_name = list_entry_regions(state, order.nation), state.called(order.nation)
    if order.region in entry_regions:
        return None
    if order.nation in state.hordes or order.nation in state.arriving:
        return f"{nation_name} are already activated. Choose a dormant nation."
    if _is_horde_limit_reached(state):
        return f"A house rule allows {format_count(state.house.most_hordes or 0, 'horde')} at a time, and no more."
    if not entry_regions:
        has_wild_land = any(map(state.is_wild, state.world.nations[order.nation].regions))
        reason = "have no frontier with Rome" if has_wild_land else "are conquered, and will not rise again"
        return f"{nation_name} {reason}."
    is_coastal = state.world.nations[order.nation].arrives_in == [ANY_COAST]
    regions_text = (
        "any region on a sea that is not wild"
        if is_coastal
        else state.names.join_display_names(entry_regions, "or", "place")
    )
    return f"{nation_name} cannot arrive in {state.place_name(order.region)}. They can arrive in {regions_text}."


def find_deactivation_error(state: State, nation: str, is_moving: bool) -> str | None:
    if list(state.get_points_by_place(nation)) != [entry := state.hordes[nation].entry]:
        return f"To disperse, all of {state.called(nation)} must be where they came in: {state.place_name(entry)}."
    return f"{state.called(nation)} cannot both move and disperse in one turn." if is_moving else None


def roll_hordes(turn: Turn) -> dict[str, Roll]:
    state = turn.position
    rolls = {
        nation: turn.die(f"horde/{nation}", f"The size of the horde of {state.called(nation)}")
        for nation in state.arriving
    }
    return {nation: roll for nation, roll in rolls.items() if roll}


def raise_hordes(turn: Turn, rolls: Mapping[str, Roll]) -> Moves:
    """Activate the arriving hordes with strengths from `rolls`, emit `HordeArrived` on `turn`, and post each strength
    to the ledger.

    Return, for each horde, a march with an empty start into its entry region.
    """
    state, marches = turn.position, {}
    for nation, roll in rolls.items():
        horde = state.hordes[nation] = state.arriving.pop(nation)
        strength = min(state.house.horde_strength[roll.value - 1], state.house.stack_limit)
        turn.emit(HordeArrived(nation=nation, player=horde.player, at=horde.entry, strength=strength, roll=roll))
        turn.post("strength", nation, strength, "activation", "arrived", horde.entry)
        marches[Route(nation, "", horde.entry)] = strength
    return marches


def roll_activations(turn: Turn, invading_groups: list[Group]) -> dict[str, ActivationAttempts]:
    state, world, attempts = turn.position, turn.position.world, {}
    invaded_nations = {
        world.borders.get(group.place) or world.nation_by_region[group.place] for group in invading_groups
    }
    nations_by_player = {player: orders.activate.nation for player, orders in turn.orders.items() if orders.activate}
    for nation in (nation for nation in world.nations if nation in nations_by_player.values()):
        rolls: dict[str, Roll | None] = {
            player: None for player in nations_by_player if nations_by_player[player] == nation
        }
        if nation not in invaded_nations:
            text = f"attempt to activate {state.called(nation)}"
            rolls = {
                player: turn.die(f"activate/{player}", f"{format_possessive(state.called(player))} {text}")
                for player in rolls
            }
        winners = [player for player, roll in rolls.items() if roll and _is_successful_roll(state, roll)]
        lot: Drawn | None = Drawn(f"activation/{nation}", tuple(winners)) if winners else None
        if lot and len(winners) > 1 and all(rolls.values()):
            lot = turn.lot(lot.key, f"Who runs {state.called(nation)}", winners)
        attempts[nation] = ActivationAttempts(rolls, lot)
    return attempts


def activate_barbarians(turn: Turn, attempts: Mapping[str, ActivationAttempts]) -> None:
    state = turn.position
    regions_by_player = {player: orders.activate.region for player, orders in turn.orders.items() if orders.activate}
    for nation, nation_attempts in attempts.items():
        for player, roll in nation_attempts.rolls.items():
            if roll:
                has_succeeded = _is_successful_roll(state, roll)
                turn.emit(
                    ActivationRolled(
                        player=player,
                        nation=nation,
                        region=regions_by_player[player],
                        roll=roll,
                        succeeded=has_succeeded,
                    )
                )
            else:
                turn.emit(ActivationLapsed(player=player, nation=nation, cause="invaded"))
        if not nation_attempts.winners:
            continue
        player, *rivals = nation_attempts.winners.order
        if _is_horde_limit_reached(state):
            turn.emit(ActivationLapsed(player=player, nation=nation, cause="too-many-hordes"))
        else:
            state.arriving[nation] = Horde(player, regions_by_player[player])
            lot = nation_attempts.winners if rivals else None
            turn.emit(HordeRoused(nation=nation, player=player, region=regions_by_player[player], lot=lot))


def remove_destroyed_hordes(turn: Turn) -> None:
    state = turn.position
    for nation in state.sides:
        if nation in state.hordes and not state.get_strength(nation):
            turn.emit(HordeSpent(nation=nation, player=state.hordes.pop(nation).player))


def _is_successful_roll(state: State, roll: Roll) -> bool:
    return roll.value >= state.house.activation_needs


def _is_horde_limit_reached(state: State) -> bool:
    return state.house.most_hordes is not None and len(state.hordes) + len(state.arriving) >= state.house.most_hordes
