"""The events that triggers emit, and the record of a battle that they read."""

from collections.abc import Mapping

from engine.kernel.events import Event
from engine.kernel.questions import Roll

RULE = "triggers"


class BattleEnded(Event):
    """One player's part in a battle. It is emitted only if the rules have triggers, and the chronicle omits it."""

    rule: str = "battle-report"
    player: str
    other: str
    place: str
    armies: tuple[str, ...]
    """The ids of the armies of both sides."""
    outcome: str
    """The player's outcome: `won`, `drawn` or `lost`."""
    grade: str
    role: str
    """The player's role: `attacker` or `defender`."""
    margin: int
    lost: int
    kills: int
    points: int
    feats: Mapping[str, int]


class TriggerFired(Event):
    """A trigger's conditions were met, or were not met after a roll or with an `otherwise` branch."""

    subject: str | None = None
    """The id of the unit that the trigger fired for, if any."""

    rule: str = RULE
    name: str
    player: str | None
    place: str | None
    rolls: tuple[Roll, ...]
    is_met: bool
    has_effect: bool


class TriggerRolled(Event):
    """Dice were rolled for the amount of an effect, or on the table called `table`."""

    rule: str = RULE
    player: str | None
    table: str | None
    roll: Roll | None
    total: int


class AttemptFailed(Event):
    rule: str = RULE
    player: str
    place: str
    attempt: str


class BoonGranted(Event):
    rule: str = RULE
    player: str
    points: int
    perk: str | None


class Titled(Event):
    """`player` gained `title`, which `other` lost. Either may be None."""

    rule: str
    title: str
    player: str | None
    other: str | None


class TriggersStopped(Event):
    """A limit on triggers was reached."""

    rule: str = RULE
