"""The additions to a double-blind map scene: routes, sightings, and the age of the report of each place."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from engine.kernel.pictures import Arrow, Counter, Scene
from engine.rulesets.club.hidden.forces import get_route
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.hidden.models import Sighting
from engine.rulesets.club.hidden.wording import format_place_age, format_sighted_strength, format_sighting_source
from engine.rulesets.club.state import State


def add_knowledge(scene: Scene, state: KnownState) -> Scene:
    """Return a copy of `scene` with a counter for each sighting in `state` that `_iter_drawn_sightings` selects, the
    age of each outdated place report among the facts, and an updated legend. The counter of an old sighting is hollow.

    Return `scene` itself if `state` has no viewer.
    """
    if not state.viewer:
        return scene
    reports = state.viewer_knowledge.places
    counters = [_build_counter(state, sighting) for sighting in _iter_drawn_sightings(state)]
    counter_label = scene.legend["counter"] + " (~ is a rough count, and ? is unknown)" * any(
        not counter.label[0].isdecimal() for counter in counters
    )
    return replace(
        scene,
        counters=(*scene.counters, *counters),
        facts={
            place: (*facts, *filter(None, [format_place_age(state, reports.get(place))]))
            for place, facts in scene.facts.items()
        },
        legend={
            **scene.legend,
            "control": f"{scene.legend['control']}, as last known",
            "counter": counter_label,
            "horde": "Seen earlier, and may have moved",
        },
    )


def add_routes(scene: Scene, state: State) -> Scene:
    """Return `scene` with an arrow for each link of the standing routes in `state`."""
    arrows = (
        Arrow(start, end, army.player, "raid")
        for army_id, army in state.armies.items()
        for start, end in pairwise(get_route(state, army_id))
    )
    return replace(
        scene, arrows=(*scene.arrows, *dict.fromkeys(arrows)), legend={**scene.legend, "raid": "Route still to go"}
    )


def _iter_drawn_sightings(state: KnownState) -> Iterator[Sighting]:
    """Yield the sightings in `state` whose forces are not known to have gone, newest first. Yield the others only if
    they are the newest of their player, and no sighting of that player that is as recent is still current.
    """
    latest_turns: dict[str, int] = {}
    sightings = state.viewer_knowledge.sightings
    for sighting in sorted(sightings, key=lambda entry: (-entry.turn, entry.gone_turn is not None)):
        if sighting.gone_turn is None:
            latest_turns.setdefault(sighting.player, -1)
            yield sighting
        elif latest_turns.setdefault(sighting.player, sighting.turn) == sighting.turn:
            yield sighting


def _build_counter(state: KnownState, sighting: Sighting) -> Counter:
    label = "?"
    if sighting.strength:
        minimum, maximum = sighting.strength
        estimate = (minimum + maximum) // 2
        label = "~" * (minimum != maximum) + (str(estimate) if estimate < 1000 else f"{round(estimate / 1000)}k")
    is_current = sighting.gone_turn is None and sighting.turn >= state.turn_number - 1
    note = f"{format_sighted_strength(state, sighting)}, {format_sighting_source(state, sighting)}"
    return Counter(sighting.at, sighting.player, sighting.player, label, note, kind="army" if is_current else "horde")
