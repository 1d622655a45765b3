"""The events that tell one player what they have learned. They occur only in that player's projection of a turn."""

from engine.kernel.events import Event
from engine.rulesets.club.hidden.models import Sighting


class Sighted(Event):
    """The player saw forces, or received a report of them."""

    rule: str = "hidden"
    sighting: Sighting


class HolderLearned(Event):
    """The player learned that `place` has changed hands, without taking part."""

    rule: str = "hidden"
    place: str
    holder: str | None
    turn: int
    """The turn in which the place was seen."""
