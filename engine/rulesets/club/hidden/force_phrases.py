"""The wordings in which a mail can give orders to forces. Each is a phrase's pattern, with the order that it gives."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import product
from typing import Any

from engine.kernel.text import slugify
from engine.rulesets.club.hidden.known_state import KnownState
from engine.rulesets.club.order_models import ALL_FORCES
from engine.rulesets.club.settings.hidden import Stance
from engine.rulesets.club.state import State
from engine.toolkit.position import UNTYPED_TROOPS

type Wordings = Mapping[str, Mapping[str, Any]]
"""Alternative parts of a pattern, each with the keys that it adds to the order."""

STANCES: tuple[Stance, ...] = ("attack", "halt", "evade")
_DESTINATIONS: Wordings = {
    "to {end:place}": {"to": "{end}"},
    "to {end:place} via {via:place}": {"to": "{end}", "via": ["{via}"]},
    "to {end:place} via {via:place} and {next:place}": {"to": "{end}", "via": ["{via}", "{next}"]},
}
_STANCE_TEXTS = {
    "attack": ("attack on contact", "attacking on contact"),
    "halt": ("halt on contact", "halting on contact", "stop on contact"),
    "evade": ("evade on contact", "evading on contact", "avoid contact"),
}
_STANCE_CLAUSES: Wordings = {"": {}} | {
    text: {"on_contact": stance}
    for stance, texts in _STANCE_TEXTS.items()
    for text in (*texts, *(f"{conjunction} {texts[0]}" for conjunction in ("and", "but", "to")))
}


def _combine_wordings(*parts: Wordings | Iterable[str]) -> Iterator[tuple[str, Any]]:
    """Yield the pattern and the order for each way of choosing one alternative from each of `parts`, in sequence."""
    alternatives = [[*part.items()] if isinstance(part, Mapping) else [(text, {}) for text in part] for part in parts]
    for choice in product(*alternatives):
        order = {key: value for _, entries in choice for key, value in entries.items()}
        yield " ".join(text for text, _ in choice if text), order


def _list_own_armies(state: State) -> list[str]:
    """Return the ids of the viewer's armies if `state` is a player's known position, and otherwise an empty list."""
    return state.armies_of(state.viewer or "") if isinstance(state, KnownState) else []


def _list_force_names(state: State, army_id: str) -> list[str]:
    """Return the name of the army `army_id` in `state` and, for a detachment, also the words of its id, such as
    `scouts`.
    """
    short_id = army_id.removeprefix(f"{state.armies[army_id].player}-")
    return [state.get_army_name(army_id), *[short_id.replace("-", " ")] * (army_id in state.detachments)]


def _build_force_wordings(state: State, template: str = "{}") -> Wordings:
    """Return a pattern for each way of naming a force in `state`, inserted into `template` and mapped to the order's
    `army` key.

    A placeholder matches only the armies that campaign.yaml names, so the viewer's other armies get literal patterns.
    """
    registered_names = state.names.kinds.get("army", {})
    slugs = [
        slugify(name)
        for army_id in _list_own_armies(state)
        if army_id not in registered_names
        for name in _list_force_names(state, army_id)
    ]
    names = {"{army:army}": "{army}"} | {slug.replace("-", " "): slug for slug in slugs}
    return {template.format(name): {"army": army} for name, army in names.items()}


def _build_origin_wordings(state: State) -> Wordings:
    return {"": {}, "from {start:place}": {"from": "{start}"}, **_build_force_wordings(state, "from {}")}


def build_force_aliases(state: State) -> dict[str, list[str]]:
    """Return a mapping from the name of each of the viewer's named armies and detachments in the known position `state`
    to a list of its one id, so that the mail parser treats it as a name even if it is also a keyword. Return `{}` for
    any other position.
    """
    named_ids = {*state.detachments, *state.names.kinds["army"]}
    army_ids = [army_id for army_id in _list_own_armies(state) if army_id in named_ids]
    return {name: [army_id] for army_id in army_ids for name in _list_force_names(state, army_id)}


def iter_march_phrases(state: State) -> Iterator[tuple[str, Any]]:
    verbs, forces = [*dict.fromkeys(("march", "move", "sail", state.words.march))], _build_force_wordings(state)
    journeys = dict(_combine_wordings(_DESTINATIONS, _STANCE_CLAUSES))
    direct_journeys = {text: entries for text, entries in journeys.items() if "via" not in entries}
    yield from _combine_wordings(verbs, {"": {}, **forces}, journeys)
    yield from _combine_wordings(
        verbs, {"": {}, **forces}, {"from {start:place}": {"from": "{start}"}}, direct_journeys
    )
    yield from _combine_wordings(["send", ""], forces, journeys)
    yield from _combine_wordings(forces, [*verbs, "marches", "sails", "will march"], direct_journeys)
    yield from _combine_wordings(["attack {end:place} with"], forces, {"": {"to": "{end}", "on_contact": "attack"}})


def iter_stop_phrases(state: State) -> Iterator[tuple[str, Any]]:
    forces = _build_force_wordings(state)
    all_forces = {name: {"army": ALL_FORCES} for name in ("all", "all forces", "everything", "everyone")}
    places: Wordings = {"": {}, "where it is": {}} | {
        f"{preposition} {{start:place}}": {"from": "{start}"} for preposition in ("at", "in")
    }
    yield from _combine_wordings(["stop", "halt", "hold"], {**forces, **all_forces}, places)
    verbs = ["stop", "stops", "halt", "halts", "hold", "holds", "stay", "stays", "stays put", "will hold", "will stay"]
    yield from _combine_wordings({**forces, **all_forces}, verbs, places)
    yield from _combine_wordings(["stop", "halt", "hold", "stay", "stay put", "stand fast"], {"": {"army": ALL_FORCES}})


def iter_stance_phrases(state: State) -> Iterator[tuple[str, Any]]:
    forces = {**_build_force_wordings(state), **{name: {"army": ALL_FORCES} for name in ("all", "all forces")}}
    stances = {f"{stance} on contact": {"stance": stance} for stance in STANCES}
    inflected_stances = {f"{stance}s on contact": {"stance": stance} for stance in STANCES}
    yield from _combine_wordings(stances)
    yield from _combine_wordings(["have"], forces, stances)
    yield from _combine_wordings(forces, ["", "to", "is to", "will"], stances)
    yield from _combine_wordings(forces, inflected_stances)


def iter_scout_phrases(state: State) -> Iterator[tuple[str, Any]]:
    verbs = ["send scouts", "send a scout", "send out scouts", "scout"]
    destinations = {**_DESTINATIONS, "towards {end:place}": {"to": "{end}"}}
    is_ambiguous = "scouts" in build_force_aliases(state)  # "Send the scouts to Fir" then moves those.
    origins = {text: entries for text, entries in _build_origin_wordings(state).items() if text or not is_ambiguous}
    yield from _combine_wordings(verbs, origins, destinations)
    yield from _combine_wordings({"scout {end:place}": {"to": "{end}"}}, _build_origin_wordings(state))


def iter_detach_phrases(state: State) -> Iterator[tuple[str, Any]]:
    troops: Wordings = {
        "{troop:troop}": {"troops": "{troop}"},
        "{n} {troop:troop}": {"troops": "{n} {troop}"},
        "{n}": {"troops": "{n}"},
    }
    unit_slugs = [slugify(unit.name) for unit in state.units.values() if unit.is_active]
    units = {slug.replace("-", " "): {"units": [slug]} for slug in unit_slugs if slug}
    origins, links = _build_origin_wordings(state), ["", "and send it", "and send them", "send it", "send them"]
    stance_clauses: Wordings = {"": {}} | {f"{stance} on contact": {"on_contact": stance} for stance in STANCES}
    yield from _combine_wordings(["detach"], {**troops, **units}, origins)
    yield from _combine_wordings(
        ["detach"], troops, origins, links, {"to {end:place}": {"to": "{end}"}}, stance_clauses
    )
    force_slugs = {slugify(name) for name in build_force_aliases(state)}
    own_types = dict.fromkeys(kind for army_id in _list_own_armies(state) for kind in state.armies[army_id].troops)
    type_names = {kind: {"troops": kind} for kind in own_types if kind not in (*force_slugs, UNTYPED_TROOPS)}
    yield from _combine_wordings(["send"], type_names, _DESTINATIONS)
    yield from _combine_wordings(["detach"], units, links, {"to {end:place}": {"to": "{end}"}})


def iter_rejoin_phrases(state: State) -> Iterator[tuple[str, Any]]:
    forces, parents = _build_force_wordings(state), {"": {}, "{parent:army}": {"into": "{parent}"}}
    yield from _combine_wordings(["recall"], forces)
    yield from _combine_wordings(forces, ["rejoin", "rejoins", "to rejoin", "will rejoin"], parents)
