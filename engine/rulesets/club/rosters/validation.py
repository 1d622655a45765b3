"""Validation of the settings for rosters and kinds of army, and of the starting rosters."""

from collections.abc import Collection, Iterator
from copy import deepcopy

from engine.kernel.documents import DocumentLocation
from engine.kernel.problems import IllegalAnswerError, KeyPath, Problem
from engine.rulesets.club.rosters import units
from engine.rulesets.club.state import State
from engine.toolkit.forces import create_army

type Conflict = tuple[KeyPath, str]


def _iter_choice_conflicts(path: KeyPath, value: str | None, noun: str, choices: Collection[str]) -> Iterator[Conflict]:
    try:
        units.require_choice(value, noun, choices)
    except IllegalAnswerError as error:
        yield path, str(error)


def find_roster_conflicts(state: State) -> Iterator[Conflict]:
    """Yield the key path, within the house rules of `state`, and the message of each conflict in `rosters`, `regroup`
    and `rest`.
    """
    if rules := state.house.rosters:
        yield from _iter_choice_conflicts(("rosters", "paid-in"), rules.paid_in, "counter", state.house.counters)
        for fate_id, fate in rules.fates.items():
            yield from _iter_choice_conflicts(("rosters", "fates", fate_id, "wound"), fate.wound, "wound", rules.wounds)
            yield from _iter_choice_conflicts(
                ("rosters", "fates", fate_id, "honour"), fate.honour, "honour", rules.honours
            )
    for key in ("regroup", "rest"):
        if getattr(state.house, key) and not state.house.armies:
            yield (key,), f"`{key}` needs an `armies` block."


def validate_starting_forces(state: State, location: DocumentLocation) -> Iterator[Problem]:
    """Yield the problems in each player's `roster` and army kinds, with key paths below `location`. `state` must have
    no armies yet.
    """
    for player, entry in state.campaign.players.items():
        player_location = location / "players" / player
        for army_id, army in entry.armies.items():
            for _, message in _iter_choice_conflicts((), army.kind, "kind of army", state.house.army_kinds):
                yield (player_location / "armies" / army_id / "kind").problem("settings", message)
        if entry.roster:
            trial_state = deepcopy(state)
            rules = state.house.armies
            army_count = (rules.most if rules.one_per or rules.for_places else rules.start) if rules else 0
            for named_id in [*entry.armies] or [""] * army_count:
                trial_state.armies[create_army(trial_state, player, {}, named_id)].at = next(iter(state.world.places))
            try:
                units.validate_roster(trial_state, player, entry.roster)
            except IllegalAnswerError as error:
                yield (player_location / "roster").problem("settings", str(error), at_key=True)


def validate_army_sizes(state: State, location: DocumentLocation) -> Iterator[Problem]:
    """Yield a problem, with a key path below `location`, for each army in `state` that starts with more strength than
    its kind allows.
    """
    for army_id in state.armies:
        if (largest := state.get_max_strength(army_id)) and state.strength(army_id) > largest:
            message = (
                f"{state.format_army_title(army_id)} starts with {state.strength(army_id)}, but `largest` is {largest}."
            )
            yield (location / "house-rules" / "army-kinds").problem("settings", message, at_key=True)
