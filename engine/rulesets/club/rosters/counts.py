"""The counts and selectors of units that triggers use."""

from collections.abc import Callable, Iterator

from engine.rulesets.club.rosters import units
from engine.rulesets.club.rosters.models import Unit, build_unit_slug
from engine.rulesets.club.state import State

type UnitMeasure = Callable[[Unit], int]


def is_unit_match(state: State, unit: Unit, name: str) -> bool:
    """Return whether `name` is the slug of the name or type of `unit`, its rank in `state`, or one of its wounds or
    honours.
    """
    labels = (build_unit_slug(unit.name), build_unit_slug(unit.type), units.get_rank(state, unit))
    return name in (*labels, *unit.wounds, *unit.honours)


def list_unit_labels(state: State) -> list[str]:
    """Return the distinct values that `is_unit_match` can match in `state`: ranks, wounds, honours, and the slugs of
    all unit names and types.
    """
    rules = units.get_roster_rules(state)
    texts = [text for unit in state.units.values() for text in (unit.name, unit.type)]
    for player_entry in state.campaign.players.values():
        texts += (text for entry in player_entry.roster for text in (entry.name, entry.type or ""))
    return [*dict.fromkeys((*rules.ranks, *rules.wounds, *rules.honours, *filter(None, map(build_unit_slug, texts))))]


def iter_unit_measures(state: State) -> Iterator[tuple[str, UnitMeasure]]:
    """Yield the name of each unit count in `state`, and the function that returns one unit's contribution to that
    count.
    """
    yield "units", lambda unit: 1
    yield "characters", lambda unit: unit.is_character
    yield "unit-points", lambda unit: unit.points
    yield "experience", lambda unit: unit.experience
    yield "wounds", lambda unit: len(unit.wounds)
    yield "honours", lambda unit: len(unit.honours)
    yield "total-kills", lambda unit: unit.kill_count
    for label in list_unit_labels(state):
        yield label, _create_matcher(state, label)


def _create_matcher(state: State, label: str) -> UnitMeasure:
    return lambda unit: is_unit_match(state, unit, label)
