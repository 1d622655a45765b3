"""The event types that all rule sets share. Each rule set adds its own."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from enum import Enum
from functools import cache
from typing import Any, cast, dataclass_transform

from engine.kernel.battles import BattleSheet
from engine.kernel.files import BattleReport, Ruling
from engine.kernel.forms import FileModel
from engine.kernel.questions import Drawn, Roll


@dataclass_transform(kw_only_default=True, frozen_default=True)
@dataclass(kw_only=True, frozen=True)
class Event:
    """A record of something that happened in a turn. It holds ids, numbers and rolls; templates supply the wording."""

    rule: str
    only_for: tuple[str, ...] | None = None
    """The players who may see this event, or None if it is public.

    The site never shows a secret event. To reveal one, emit a separate public event.
    """

    def __init_subclass__(cls) -> None:
        """Make every subclass a frozen, keyword-only dataclass, so that rule sets need no decorator."""
        dataclass(kw_only=True, frozen=True)(cls)

    @property
    def kind(self) -> str:
        """The class name in kebab case, such as `siege-rolled`."""
        return _to_kebab_case(type(self).__name__)

    def to_json(self) -> dict[str, Any]:
        return {"kind": self.kind} | {key: value for key, value in to_json_value(self).items() if key != "only_for"}


class Entry(Event):
    """A ledger entry. Every change to prestige, strength or gold is recorded as one."""

    ledger: str
    holder: str
    amount: int
    cause: str
    """An id that the templates map to text, such as `general`."""
    about: str | None = None
    """The place, province or side concerned."""


class Joined(Event):
    rule: str = "setup"
    player: str


class HandedOver(Event):
    rule: str = "setup"
    player: str
    to: str | None


class HouseRulesChanged(Event):
    rule: str = "house-rules"
    changes: Mapping[str, Any]


class Ruled(Event):
    rule: str = "ruling"
    ruling: Ruling


class BattleCalled(Event):
    rule: str = "battle-report"
    sheet: BattleSheet


class BattleFought(Event):
    rule: str = "battle-report"
    sheet: BattleSheet
    report: BattleReport


class SiegeRolled(Event):
    rule: str = "siege"
    city: str
    by: str
    holder: str | None
    turns: int
    """The number of consecutive turns in which the siege has been rolled for, including this one."""
    roll: Roll
    needs: int
    """The minimum roll on which the city falls."""
    fell: bool


class SiegeLifted(Event):
    """A siege ended without the city falling."""

    rule: str = "siege"
    city: str
    by: str
    cause: str
    """An id that the templates map to text."""
    battle: str | None = None
    """The key of the battle in this turn that ended the siege, if any."""


def remove_question_keys(event: Event) -> Event:
    """Return a copy of `event` in which the `key` field and the key of each `Roll` and `Drawn` are empty, because a
    question key can reveal hidden ids or counts.
    """

    def remove_keys(value: Any) -> Any:
        if isinstance(value, Roll | Drawn):
            return replace(value, key="")
        return tuple(map(remove_keys, value)) if type(value) is tuple else value

    values: dict[str, Any] = {name: "" if name == "key" else remove_keys(value) for name, value in vars(event).items()}
    return replace(event, **values)


@cache
def _to_kebab_case(class_name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"-\1", class_name).lower()


@cache
def _get_field_names(value_type: type) -> list[str] | None:
    return [field.name for field in fields(value_type)] if is_dataclass(value_type) else None


def to_json_value(value: Any) -> Any:
    """Return `value`, such as an event, a file model or a menu, as JSON-serializable data. A set becomes a sorted list,
    and a value of an unsupported type is returned unchanged.
    """
    if value is None or type(value) in (str, int, bool):
        return value
    if (field_names := _get_field_names(cast(Hashable, type(value)))) is not None:
        return {name: to_json_value(getattr(value, name)) for name in field_names}
    if isinstance(value, FileModel):
        return value.model_dump(mode="json", by_alias=True, serialize_as_any=True)
    if isinstance(value, Mapping):
        return {str(key): to_json_value(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [to_json_value(item) for item in value]
    if isinstance(value, set | frozenset):
        return sorted(map(to_json_value, value))
    return value.value if isinstance(value, Enum) else value
