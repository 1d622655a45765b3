"""The map scene: the toolkit's scene, extended with teams, regions, forts, ruins and attacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.kernel.events import Event
from engine.kernel.pictures import Arrow, Marker, Realm, Scene
from engine.kernel.text import capitalize_first_letter, format_title, join_with_conjunction
from engine.rulesets.club.counters import format_amounts
from engine.rulesets.club.events import Attacked, ContingentArrived, Quartered, Supported
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.hidden.scene import add_knowledge, add_routes
from engine.rulesets.club.state import State
from engine.toolkit import scenes


def build_scene(state: State, events: Sequence[Event]) -> Scene:
    """Return the map scene for `state`, with arrows and markers for `events`. It includes any standing routes in
    `state` and, if that is a known position, the viewer's sightings.
    """
    base_scene, vocabulary = scenes.build_scene(state, events), state.words
    regions = state.world.chart.regions.items()
    scene = replace(
        base_scene,
        control={
            place: (holder,) if holder in state.prestige else tuple(state.list_members(holder))
            for place, (holder,) in base_scene.control.items()
        },
        realms=tuple(
            Realm(region_id, region.name or format_title(region_id), tuple(region.places))
            for region_id, region in regions
        ),
        arrows=(*base_scene.arrows, *dict.fromkeys(_iter_arrows(events))),
        marks=(*base_scene.marks, *_iter_markers(state)),
        facts={
            place: (*base_scene.facts.get(place, ()), *iter_place_facts(state, place)) for place in state.world.places
        },
        legend={
            **base_scene.legend,
            **{
                f"terrain/{kind_id}": capitalize_first_letter(kind.name)
                for kind_id, kind in state.house.kinds.items()
                if kind.name
            },
            "province": "Region",
            "invasion": "Attack",
            "fallen": f"{capitalize_first_letter(vocabulary.place)} taken",
            "aid": "Support",
            "shield": capitalize_first_letter(vocabulary.fort),
            "unrest": "In ruins",
            "laurel": capitalize_first_letter(vocabulary.capital),
        },
    )
    scene = add_routes(scene, state) if state.routes else scene
    return add_knowledge(scene, state) if isinstance(state, KnownState) else scene


def iter_place_facts(state: State, place: str) -> Iterator[str]:
    """Yield sentences that describe `place` in `state`: its kinds, any score other than 1, its income, notes and
    perk.
    """
    if kinds := state.get_place_kinds(place):
        yield capitalize_first_letter(f"{join_with_conjunction(map(state.get_kind_name, kinds))}.")
    if state.house.victory.land != "never" and state.worth(place) != 1:
        yield f"Worth {state.words.score.format_count(state.worth(place))}."
    if state.house.income and (income := state.get_trait(place, "income")):
        yield f"Pays {format_amounts(state, income)}."
    yield from state.list_place_notes(place)
    yield from filter(None, [state.get_trait(place, "perk")])


def _iter_arrows(events: Sequence[Event]) -> Iterator[Arrow]:
    for event in events:
        if isinstance(event, Attacked) and event.start and event.start != event.place:
            yield Arrow(event.start, event.place, event.player, "invasion")
        elif isinstance(event, Supported) and not event.cut:
            yield Arrow(event.start, event.end, event.player, "aid")
        elif isinstance(event, ContingentArrived) and event.start != event.at:
            yield Arrow(event.start, event.at, event.player, "aid")
        elif isinstance(event, Quartered):
            yield Arrow(event.start, event.end, event.player, "march")


def _iter_markers(state: State) -> Iterator[Marker]:
    for place in state.world.places:
        if state.world.board.areas and place in state.capitals.values():
            yield Marker(place, "laurel")
        if fort_count := state.forts.get(place):
            yield Marker(place, "shield", f"{state.words.fort.format_count(fort_count)}.")
        if place in state.razed:
            yield Marker(place, "unrest", "It lies in ruins.")
