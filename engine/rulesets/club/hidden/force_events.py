"""The events that record the outcomes of the orders to forces. Each concerns only the forces of its `player`."""

from collections.abc import Mapping
from typing import Literal

from engine.kernel.events import Event

type MarchOutcome = Literal[
    "arrived", "marching", "halted", "engaged", "evaded", "blocked", "waiting", "stopped", "abandoned"
]


class MarchEnded(Event):
    """The state of a force's march at the end of a turn's movement."""

    rule: str = "movement"
    player: str
    army: str
    at: str
    outcome: MarchOutcome
    """The result of the march. The force is `halted` by its stance, `stopped` by an order, or `waiting` because of
    another activity, and a retreat makes the route `abandoned`.
    """
    destination: str | None = None
    """The last place of the remaining route, or of the cancelled one."""


class StanceChanged(Event):
    rule: str = "movement"
    player: str
    army: str
    stance: str


class Detached(Event):
    rule: str = "regroup"
    player: str
    army: str
    new_army: str
    at: str
    troops: Mapping[str, int]
    is_scout: bool


class ForceOrderFailed(Event):
    """An order was no longer possible when its force received it."""

    rule: str = "movement"
    player: str
    army: str
    action: str
