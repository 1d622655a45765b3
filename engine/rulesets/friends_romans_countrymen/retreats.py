"""Legal retreat destinations, and the retreat of defeated groups."""

from collections.abc import Iterable
from dataclasses import replace

from engine.kernel.questions import Decision, create_choice
from engine.rulesets.friends_romans_countrymen.clients import violate_client_states
from engine.rulesets.friends_romans_countrymen.events import Destroyed, Retreated
from engine.rulesets.friends_romans_countrymen.movement import Stances
from engine.rulesets.friends_romans_countrymen.state import Group, State, Turn


def list_retreat_places(state: State, group: Group, *, can_enter_city: bool, removed_points: int = 0) -> list[str]:
    """Return the places to which `group` may retreat, in map order.

    `can_enter_city` allows the city of the group's own region. `removed_points` is the group's strength if it has been
    removed from the map.
    """
    world = state.world
    adjacent_places = [state.came_from[group]] if group.place in world.borders else world.neighbours[group.place]
    if can_enter_city and state.is_roman(group.side) and group.place in world.city_by_region:
        adjacent_places = world.sort_places([*adjacent_places, world.city_by_region[group.place]])
    return [
        place
        for place in adjacent_places
        if can_retreat_to(state, group.side, place, removed_points or state.get_points(*group))
    ]


def can_retreat_to(state: State, side: str, place: str, points: int) -> bool:
    if place in state.world.cities:
        return place not in state.native_cities and not state.list_other_sides(side, [place])
    occupants = state.list_other_sides(side, state.world.list_places([place]))
    return not occupants and not state.is_wild(place) and points <= state.compute_capacity(side, place)


def find_preferred_retreat(state: State, side: str, places: list[str]) -> str | None:
    """Return the first entry of the standing order `retreat_to` for `side` that is in `places`, or None."""
    return next((place for place in state.standing[state.get_player(side)].retreat_to if place in places), None)


def select_default_retreat(state: State, side: str, places: list[str]) -> str:
    """Return the default retreat of `side` among the non-empty `places`: by its player's `retreat_to` list, then a
    city, then map order with neutral client states last.
    """
    fallback_place = min(places, key=lambda place: (place not in state.world.cities, state.is_neutral(place)))
    return find_preferred_retreat(state, side, places) or fallback_place


def retreat_after_combat(turn: Turn, defeated_groups: list[Group], stances: Stances) -> None:
    """Request the retreat of each of `defeated_groups` on `turn`, move it, and emit `Retreated`, or `Destroyed` if it
    has no legal destination. Raise `TurnSuspendedError` while a decision is pending.

    If the chosen place is no longer available, the first legal one is used. Only a group that sallied in `stances` may
    enter the city. A Roman retreat into a neutral client state violates it.
    """
    state, sides = turn.position, turn.position.sides
    if not (points := {group: state.get_points(*group) for group in defeated_groups if state.get_points(*group)}):
        return
    sorted_groups = sorted(
        points, key=lambda group: (state.world.get_place_index(group.place), -points[group], sides.index(group.side))
    )
    # Use a copy, so that the journal shows the defeated groups where they fought while the turn is suspended.
    cleared_state = _copy_without_groups(state, points)
    places = {
        group: list_retreat_places(
            cleared_state, group, can_enter_city=group in stances.sallied, removed_points=points[group]
        )
        for group in sorted_groups
    }
    chosen_places = turn.need_all(
        {
            group: turn.decide(_build_retreat_decision(state, group, places[group]))
            for group in sorted_groups
            if places[group]
        }
    )
    state.troops = cleared_state.troops
    for group in sorted_groups:
        candidates = [chosen_places[group], *places[group]] if places[group] else []
        end = next((place for place in candidates if can_retreat_to(state, group.side, place, points[group])), None)
        _apply_retreat(turn, group, points[group], end)


def _copy_without_groups(state: State, removed_groups: Iterable[Group]) -> State:
    troops = {side: dict(groups) for side, groups in state.troops.items()}
    for side, place in removed_groups:
        del troops[side][place]
    return replace(state, troops=troops)


def _format_decision_key(group: Group) -> str:
    return f"retreat/{group.place}/{group.side}"


def _build_retreat_decision(state: State, group: Group, places: list[str]) -> Decision[str]:
    return create_choice(
        key=_format_decision_key(group),
        text=f"The retreat of {state.called(group.side)} from {state.place_name(group.place)}",
        rule="retreat",
        player=state.get_player(group.side),
        options={place: f"Retreat to {state.place_name(place)}" for place in places},
        places=True,
        default=select_default_retreat(state, group.side, places),
        standing=find_preferred_retreat(state, group.side, places),
        implicit_answer=places[0] if len(places) == 1 else None,
    )


def _apply_retreat(turn: Turn, group: Group, points: int, end: str | None) -> None:
    """Add the `points` of `group` to the map at `end`, emit `Retreated`, and apply any client state violation.

    If `end` is None, emit `Destroyed` and post the loss to the ledger instead.
    """
    if end is None:
        turn.emit(Destroyed(side=group.side, at=group.place, strength=points))
        turn.post("strength", group.side, -points, "retreat", "no-retreat", group.place)
        return
    turn.position.add_points(group.side, end, points)
    turn.emit(Retreated(side=group.side, start=group.place, end=end, strength=points, key=_format_decision_key(group)))
    violate_client_states(turn, [Group(group.side, end)])
