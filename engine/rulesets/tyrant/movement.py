"""The army's one move per turn, and its retreat after a defeat."""

import re
from collections.abc import Iterator
from typing import Any

from engine.kernel.documents import DocumentLocation
from engine.kernel.menus import Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError, Problem
from engine.kernel.questions import Decision, create_choice, parse_keyword
from engine.kernel.revisions import Revision
from engine.kernel.text import format_count, quote_value
from engine.rulesets.tyrant.events import Held, Marched, Retreated
from engine.rulesets.tyrant.file_models import Orders
from engine.rulesets.tyrant.order_text import describe_army, describe_junction, describe_move
from engine.rulesets.tyrant.state import State, Turn
from engine.rulesets.tyrant.uprising import apply_arrival_at_home, is_beyond_return_range, is_too_far_to_return
from engine.rulesets.tyrant.world import Stance

ONE_MOVE_CONSTRAINT = Constraint(1, "The army makes one move a turn, and keeps together. Keep one move.")
_VERB_PREFIX_PATTERN = re.compile(r"^(move|march|sail|go|return|hold|stay)-((to|at|in)-)?")


def list_destinations(state: State) -> list[str]:
    """Return the army's legal destinations in `state`: the adjacent junctions, followed by the current one."""
    return [*state.world.neighbours[state.at], state.at]


def validate_orders(state: State, player: str, orders: Orders, location: DocumentLocation) -> Iterator[Problem]:
    for index, order in enumerate(orders.moves):
        move_location = location / "moves" / index
        if index >= ONE_MOVE_CONSTRAINT.most:
            yield move_location.problem("movement", ONE_MOVE_CONSTRAINT.message)
        elif order.start not in (None, state.at):
            actual_start, ordered_start = state.place_name(state.at), state.place_name(order.start or "")
            yield (move_location / "from").problem(
                "movement", f"The army is at {actual_start}, not {ordered_start}. {_format_destination_hint(state)}"
            )
        elif error := _find_destination_error(state, order.to):
            yield (move_location / "to").problem("movement", error)


def iter_order_warnings(state: State, player: str, orders: Orders, location: DocumentLocation) -> Iterator[Problem]:
    for order in orders.moves:
        if warning := find_move_warning(state, order.to):
            rule = "uprising" if state.is_in_revolt or is_beyond_return_range(state, order.to) else "spoils"
            yield (location / "moves" / 0).problem(rule, warning)


def find_move_warning(state: State, place: str) -> str | None:
    """Return a warning if moving to or holding at `place` in `state` risks ending the campaign, by an uprising or an
    unaffordable forfeit. Otherwise return None.
    """
    if is_too_far_to_return(state, place):
        return f"From {state.place_name(place)} you cannot reach Syracuse in time, and will be deposed."
    if state.is_in_revolt:
        return None
    warnings = []
    if is_beyond_return_range(state, place):
        distance_text = format_count(state.world.get_distance_from_home(place), "move")
        warnings.append(
            f"{state.place_name(place)} is {distance_text} from home, and an uprising allows "
            f"{state.house.moves_to_return}: if Syracuse rises while you are there, you will be deposed."
        )
    if state.get_stance(place) is Stance.ENEMY and state.gold < state.house.forfeit:
        warnings.append(
            f"A defeat costs {state.house.forfeit} gold and you have {state.gold}: it would end the campaign."
        )
    return " ".join(warnings) or None


def move_army(turn: Turn) -> None:
    state, start = turn.position, turn.position.at
    question = _build_move_decision(state, _get_ordered_destination(turn))
    end = turn.require_answer(turn.decide(question))
    state.move_army_to(end)
    if state.moves_left is not None:
        state.moves_left -= 1
    if end == start:
        turn.emit(Held(key=question.key, at=end, moves_left=state.moves_left))
    else:
        is_by_sea, moves_left = state.world.network.is_sea_link(start, end), state.moves_left
        turn.emit(
            Marched(
                key=question.key,
                start=start,
                end=end,
                strength=state.element_count,
                by_sea=is_by_sea,
                moves_left=moves_left,
            )
        )
    apply_arrival_at_home(turn)


def retreat_army(turn: Turn) -> None:
    """Move the army to the junction where it started `turn` or, if it did not move, to an adjacent one nearer home,
    asking the player if there are several. Raise `TurnSuspendedError` while that decision is pending.

    Emit `Retreated`. If the army reaches home, end any revolt.
    """
    state, start = turn.position, turn.position.at
    places = [turn.before.at] if turn.before.at != start else state.world.list_homeward_steps(start)
    question = create_choice(
        key=f"retreat/{start}/{state.tyrant}",
        text=f"The retreat from {state.place_name(start)}",
        rule="retreat",
        player=state.tyrant,
        options={place: f"Retreat to {state.place_name(place)}" for place in places},
        places=True,
        default=places[0],
        implicit_answer=places[0] if len(places) == 1 else None,
    )
    state.move_army_to(turn.require_answer(turn.decide(question)))
    turn.emit(Retreated(key=question.key, start=start, end=state.at))
    apply_arrival_at_home(turn)


def _get_ordered_destination(turn: Turn) -> str | None:
    """Return the destination in the tyrant's orders for `turn`, or None if there is none. If Syracuse rose this turn,
    also return None unless the move leads towards home.
    """
    state = turn.position
    destination = next((order.to for order in turn.orders[state.tyrant].moves), None)
    is_new_revolt = state.is_in_revolt and not turn.before.is_in_revolt
    return None if is_new_revolt and destination not in state.world.list_homeward_steps(state.at) else destination


def _build_move_decision(state: State, ordered_destination: str | None) -> Decision[str]:
    text = f"The move from {state.place_name(state.at)}"
    if state.moves_left is not None:
        text += f", with {format_count(state.moves_left, 'move')} left to reach Syracuse"
    options = [
        Option(
            label=_format_move_label(state, place),
            value=place,
            at=state.at,
            to=place,
            warning=find_move_warning(state, place),
        )
        for place in list_destinations(state)
    ]
    note, errors_by_place = (
        describe_army(state),
        {place: _find_destination_error(state, place) for place in state.world.junctions},
    )
    homeward_step = state.world.get_next_step_home(state.at)
    home = homeward_step if state.rules_revision >= Revision.RELEASE_2 else state.world.capital
    hint, synonyms = _format_destination_hint(state), {"hold": state.at, "stay": state.at, "home": home}

    def parse_answer(answer: Any) -> str:
        keyword = _VERB_PREFIX_PATTERN.sub("", parse_keyword(answer) or "", count=1)
        place = synonyms.get(keyword, keyword)
        if error := errors_by_place.get(place, f"{quote_value(answer)} is not a junction. {hint}"):
            raise IllegalAnswerError(error)
        return place

    return Decision(
        key=f"move/{state.tyrant}",
        text=text,
        rule="movement",
        player=state.tyrant,
        parse_answer=parse_answer,
        menu=lambda: Menu([Section(text, options, note)]),
        options=list_destinations(state),
        default=homeward_step,
        standing=ordered_destination,
    )


def _format_move_label(state: State, place: str) -> str:
    """Return the label of the move to `place` in `state`. It includes a warning if an uprising there would depose the
    tyrant, because turn reports list only labels.
    """
    is_fatal = is_beyond_return_range(state, place) and not state.is_in_revolt
    suffix = ", but an uprising would depose you" if is_fatal else ""
    return f"{describe_move(state, place)} ({describe_junction(state, place)}{suffix})"


def _find_destination_error(state: State, place: str) -> str | None:
    if place in list_destinations(state):
        return None
    return f"{state.place_name(place)} is not next to {state.place_name(state.at)}. {_format_destination_hint(state)}"


def _format_destination_hint(state: State) -> str:
    neighbour_names = state.names.join_display_names(state.world.neighbours[state.at], "or", "place")
    return f"From {state.place_name(state.at)} you can move to {neighbour_names}, or hold."
