"""Validation of the `hidden` settings against the rest of the campaign."""

from collections.abc import Collection, Iterator, Mapping
from math import inf

from engine.kernel.problems import KeyPath
from engine.kernel.text import format_suggestion, join_with_conjunction, quote_value
from engine.rulesets.club.hidden.unsupported_settings import find_unsupported_settings
from engine.rulesets.club.map_model import ANY_KIND, CAPITAL_KIND
from engine.rulesets.club.settings.hidden import Hidden
from engine.rulesets.club.state import State

type Conflict = tuple[KeyPath, str]


def find_hidden_contradictions(state: State) -> Iterator[Conflict]:
    """Yield the key path and error message of each way in which the `hidden` settings of `state` contradict themselves,
    the other house rules, or the house rules with which the campaign starts.
    """
    hidden, initial_hidden = state.house.hidden, state.campaign.house_rules.hidden
    if hidden and initial_hidden:
        yield from _find_play_mode_conflicts(state)
        yield from find_unsupported_settings(state.house)
        yield from _find_battle_size_conflicts(state)
        yield from _find_commander_cycles(state, hidden.commander)
        if _get_delay_turn_count(hidden) < _get_delay_turn_count(initial_hidden):
            yield (
                ("hidden", "journal_delay"),
                f"The campaign began with `journal_delay: {initial_hidden.journal_delay}`. A shorter delay would "
                "publish turns that the players expect to stay secret. It can only be made longer.",
            )
    elif hidden:
        yield (
            ("hidden",),
            "A campaign is double-blind from its start or not at all, since everybody has seen the earlier turns. "
            "Until turn 1 is locked, `hidden` can go under `house_rules` in campaign.yaml.",
        )
    elif initial_hidden:
        yield (
            ("hidden",),
            "A double-blind campaign stays so until it is over: taking `hidden` out would show everybody's orders. "
            "To reveal everything, end the campaign.",
        )


def find_hidden_reference_errors(state: State) -> Iterator[Conflict]:
    """Yield the key path and error message of each unknown troop type, army kind or place kind in the `hidden` settings
    of `state`, and of each `commander` who is not allied with their subordinate.
    """
    if not (hidden := state.house.hidden):
        return
    force_keys = [*dict.fromkeys((*state.names.kinds["troop"], *state.house.army_kinds, ANY_KIND))]
    tables: dict[KeyPath, Collection[str]] = {
        ("hidden", key): getattr(hidden, key) for key in ("sight", "sightings", "marches", "on_contact")
    }
    tables |= {("hidden", "terrain", kind): costs for kind, costs in hidden.terrain.items()}
    for path, keys in tables.items():
        for key in (key for key in keys if key not in force_keys):
            hint = format_suggestion(key, force_keys) or f" Write {join_with_conjunction(force_keys, 'or')}."
            yield (*path, key), f"There is no type of troops or kind of army called {quote_value(key)}.{hint}"
    place_kinds = sorted(
        {ANY_KIND, *state.house.kinds, *(kind for kinds in state.world.kinds.values() for kind in kinds)}
        - {CAPITAL_KIND}
    )
    for kind in (kind for kind in hidden.terrain if kind not in place_kinds):
        hint = format_suggestion(kind, place_kinds) or " Give a place that `kind` on the map, or add it under `kinds`."
        yield ("hidden", "terrain", kind), f"There is no kind of place called {quote_value(kind)}.{hint}"
    for subordinate, commander in hidden.commander.items():
        if not state.is_allied(subordinate, commander):
            yield (
                ("hidden", "commander", subordinate),
                f"{state.called(subordinate)} cannot report to {state.called(commander)}, who is not on their side. "
                "Put both in one `team`.",
            )


def _get_delay_turn_count(hidden: Hidden) -> float:
    return inf if hidden.journal_delay == "end" else hidden.journal_delay


def _find_play_mode_conflicts(state: State) -> Iterator[Conflict]:
    if state.house.play != "march":
        yield ("hidden",), f"Double-blind play needs `play: march`, and this is `play: {state.house.play}`."
    elif state.house.turn_order != "together":
        yield (
            ("order",),
            "In a double-blind campaign everybody moves at once, since waiting for a player would give them away. "
            "Write `order: together`.",
        )


def _find_battle_size_conflicts(state: State) -> Iterator[Conflict]:
    """Yield one conflict if `state` has `battle_size` and any counter, place or region has `points`. The opponent could
    deduce from the battle's size what a player has elsewhere.
    """
    house, chart = state.house, state.world.chart
    sources = {
        "the `points` of a counter": any(counter.points for counter in house.counters.values()),
        "the `points` of a place": any(traits.bonus for traits in (*house.kinds.values(), *chart.places.values())),
        "the `points` of a region": any(region.points for region in chart.regions.values()),
    }
    if house.battle_size and (names := [name for name, is_used in sources.items() if is_used]):
        yield (
            ("battle_size",),
            f"In a double-blind campaign, a battle's size cannot include {join_with_conjunction(names, 'or')}: it "
            "would show what the enemy has away from the battle. Take that out.",
        )


def _find_commander_cycles(state: State, commanders: Mapping[str, str]) -> Iterator[Conflict]:
    """Yield one conflict for each cycle in `commanders`, which maps subordinates to commanders, at the member with the
    smallest id. `state` supplies the display names.
    """
    for subordinate in commanders:
        chain = [subordinate]
        while (commander := commanders.get(chain[-1])) and commander not in chain:
            chain.append(commander)
        if commander == subordinate == min(chain):
            chain_text = ", who reports to ".join(map(state.called, chain[1:] + chain[:1]))
            yield (
                ("hidden", "commander", subordinate),
                f"{state.called(subordinate)} reports to {chain_text}. Take out the line of whoever is in command.",
            )
