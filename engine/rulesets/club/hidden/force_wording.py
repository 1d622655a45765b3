"""Marches, stances and detachments, as plain sentences addressed to their player."""

from collections.abc import Iterator

from engine.kernel.events import Event
from engine.rulesets.club.blocks.regrouping import format_army_name
from engine.rulesets.club.hidden.detachments import find_army_to_rejoin
from engine.rulesets.club.hidden.force_events import Detached, ForceOrderFailed, MarchEnded, StanceChanged
from engine.rulesets.club.hidden.forces import get_route, get_stance
from engine.rulesets.club.hidden.routes import compute_pace, count_turns, list_arrival_ticks
from engine.rulesets.club.state import State

_OUTCOME_TEXTS = {
    "arrived": "has arrived at {at}",
    "marching": "is still on its way to {destination}",
    "halted": "halted at {at}, with the enemy in sight",
    "engaged": "met the enemy at {at}",
    "evaded": "evaded the enemy, and got away to {at}",
    "blocked": "could get no further than {at}",
    "waiting": "could not leave {at}",
    "stopped": "stopped at {at}, as you ordered",
    "abandoned": "is no longer bound for {destination}, and awaits orders at {at}",
}
_ACTION_TEXTS = {"stance": "change its stance", "detach": "detach troops", "scout": "send out scouts"}


def format_force_event(state: State, event: Event) -> str | None:
    """Return the predicate of a sentence about `event` whose subject is the event's army, or None unless it is one of
    the events of `force_events`. `state` supplies the names.
    """
    match event:
        case MarchEnded():
            destination = state.place_name(event.destination or event.at)
            return _OUTCOME_TEXTS[event.outcome].format(at=state.place_name(event.at), destination=destination)
        case StanceChanged():
            return f"was told to {event.stance} on contact"
        case Detached():
            return f"sent out {format_army_name(state, event.new_army)} from {state.place_name(event.at)}"
        case ForceOrderFailed():
            return f"could not obey its order to {_ACTION_TEXTS.get(event.action, event.action)}"
    return None


def iter_standing_order_sentences(state: State, army_id: str) -> Iterator[str]:
    """Yield a sentence for the order to rejoin, or else the remaining route, of the army `army_id` in `state`, and one
    for its stance. Omit the route and the stance if the army cannot move.
    """
    pace, detachment = compute_pace(state, army_id), state.detachments.get(army_id)
    if detachment and detachment.is_rejoining and (parent_id := find_army_to_rejoin(state, army_id)):
        yield f"It is on its way to rejoin {format_army_name(state, parent_id)}."
    elif pace.rate and (route := get_route(state, army_id)):
        turn_count = count_turns(list_arrival_ticks(state, pace, route, state.routes[army_id].progress)[-1])
        via_clause = f", by way of {state.place_names(route[1:-1])}" * (len(route) > 2)
        duration = state.words.turn.format_count(turn_count)
        yield f"It is bound for {state.place_name(route[-1])}{via_clause} ({duration})."
    if pace.rate:
        yield f"It will {get_stance(state, army_id)} on contact."
