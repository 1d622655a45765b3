"""Moments, whose names are the values of a trigger's `when`. They are derived from the event classes, so a new event
needs no code here.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from engine.kernel.events import Entry, Event
from engine.kernel.text import slugify
from engine.rulesets.club import events as club_events
from engine.rulesets.club.rosters.events import UnitFields
from engine.rulesets.club.triggers.events import BattleEnded, TriggerFired
from engine.toolkit.events import Marched, PlaceTaken

CALENDAR_MOMENTS = ("turn-start", "turn-end", "year-start", "year-end", "campaign-end")
ATTEMPT_MOMENTS = (
    "before-battle",
    "before-capture",
    "before-fortifying",
    "before-razing",
    "before-moving",
    "before-attack",
)
"""The names of the moments that precede an action, at which a trigger can modify or cancel it."""
BATTLE_MOMENTS = ("battle-fought", "battle-won", "battle-lost", "battle-drawn", "feat")

_DERIVED_MOMENTS: dict[str, type[Event]] = {
    **dict.fromkeys(BATTLE_MOMENTS, BattleEnded),
    **dict.fromkeys(("gained", "spent"), Entry),
    "place-lost": PlaceTaken,
    "invaded": Marched,
}
"""The event class of each moment that is not named after that class."""
_EVENT_PACKAGES = ("engine.kernel.", "engine.toolkit.", "engine.rulesets.club.")
_EXCLUDED_KINDS = frozenset(
    {"entry", "ruled", "handed-over", "battle-called", "battle-fought", "battle-ended"}
    | {"trigger-rolled", "triggers-stopped", "sighted", "holder-learned"}
)

# For each role, the first of these fields that an event has fills it.
_PLAYER_FIELDS = ("player", "by", "against", "players", "paid", "scored", "holder")
_OPPONENT_FIELDS = ("other", "opponent", "to", "holder", "overlord", "invaded", "by")
_PLACE_FIELDS = ("place", "at", "city", "end", "route")
_ARMY_FIELDS = ("army", "armies")
_NON_TAG_FIELDS = frozenset({"rule", "key", "start", *_PLAYER_FIELDS, *_OPPONENT_FIELDS, *_PLACE_FIELDS})


@dataclass(frozen=True)
class Moment:
    """One occurrence of a `when`, and the subjects that its conditions, amounts and effects refer to."""

    name: str = ""
    player: str | None = None
    """The side that the moment concerns: a player, a team or the neutrals."""
    opponent: str | None = None
    place: str | None = None
    armies: tuple[str, ...] = ()
    tags: frozenset[str] = frozenset()
    """The values that a trigger's `which` can match."""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """The event's integer fields, by slug, which are counts."""
    event: Event | None = None
    unit: str | None = None


def get_event_classes() -> dict[str, type[Event]]:
    """Return the event class of each moment that is derived from an event, by moment name."""
    classes = {
        kind: event_class
        for event_class in Event.__subclasses__()
        if event_class.__module__.startswith(_EVENT_PACKAGES)
        and (kind := object.__new__(event_class).kind) not in _EXCLUDED_KINDS
    }
    return _DERIVED_MOMENTS | dict(sorted(classes.items()))


def list_moment_names() -> list[str]:
    return [*CALENDAR_MOMENTS, *get_event_classes(), *ATTEMPT_MOMENTS]


def list_number_names(moment_name: str) -> list[str]:
    """Return the slugs of the integer and boolean fields of the event class of `moment_name`, or an empty list if it
    has no event class.
    """
    event_class = get_event_classes().get(moment_name)
    event_fields = fields(event_class) if event_class else ()
    return [slugify(entry.name) for entry in event_fields if entry.type in (int, bool, int | None)]


def has_subject(moment_name: str, subject: str) -> bool:
    """Return whether the moments called `moment_name` can have `subject`: `opponent` or `place`."""
    if not (event_class := get_event_classes().get(moment_name)):
        return moment_name in ATTEMPT_MOMENTS
    names = {entry.name for entry in fields(event_class)}
    names -= {next((name for name in _PLAYER_FIELDS if name in names), "")}
    return bool(names.intersection(_PLACE_FIELDS if subject == "place" else _OPPONENT_FIELDS))


def _list_ids(value: Any) -> list[str]:
    return [value] if isinstance(value, str) else list(value) if isinstance(value, tuple | list | Mapping) else []


def _pop_ids(values: dict[str, Any], field_names: tuple[str, ...]) -> list[str]:
    """Remove from `values` the first of `field_names` that it has, and return the ids in that value, or an empty list
    if it has none.
    """
    return next((_list_ids(values.pop(name)) for name in field_names if name in values), [])


def iter_trigger_moments(event: Event) -> Iterator[Moment]:
    """Yield the moments of `event` for each player that it concerns, or with no player if it concerns none.

    Yield nothing for a secret event, or for a `TriggerFired` whose conditions were not met.
    """
    if event.only_for is not None or (isinstance(event, TriggerFired) and not event.is_met):
        return
    values = dict(vars(event))
    numbers = {slugify(name): int(value) for name, value in values.items() if isinstance(value, int)}
    tags = frozenset(
        slugify(value) for name, value in values.items() if isinstance(value, str) and name not in _NON_TAG_FIELDS
    )
    players, opponents, places, armies = (
        _pop_ids(values, names) for names in (_PLAYER_FIELDS, _OPPONENT_FIELDS, _PLACE_FIELDS, _ARMY_FIELDS)
    )
    opponent, place = opponents[0] if opponents else None, places[-1] if places else None
    unit = event.unit if isinstance(event, UnitFields) else None
    for player in players or (None,):
        moment = Moment(event.kind, player, opponent, place, tuple(armies), tags, numbers, event, unit)
        if event.kind not in _EXCLUDED_KINDS:
            yield moment
        yield from _iter_derived_moments(event, moment)


def _iter_derived_moments(event: Event, moment: Moment) -> Iterator[Moment]:
    reversed_moment = replace(moment, player=moment.opponent, opponent=moment.player)
    match event:
        case BattleEnded():
            moment = replace(moment, numbers={**moment.numbers, **event.feats})
            yield replace(moment, name="battle-fought")
            yield replace(moment, name=f"battle-{event.outcome}")
            yield from (replace(moment, name="feat", tags=frozenset({feat})) for feat in event.feats)
        case Entry():
            yield replace(
                moment,
                name="gained" if event.amount > 0 else "spent",
                tags=frozenset({"score" if event.ledger == "prestige" else event.ledger}),
                numbers={"amount": abs(event.amount)},
            )
        case PlaceTaken(holder=str()):
            yield replace(reversed_moment, name="place-lost")
        case Marched(invaded=str()) | club_events.Attacked(holder=str()):
            yield replace(reversed_moment, name="invaded")
