"""The events of couriers. Each is `only_for` its `player`."""

from engine.kernel.events import Event
from engine.rulesets.club.hidden.courier_models import Dispatch
from engine.rulesets.club.hidden.models import Sighting


class CourierEvent(Event):
    rule: str = "couriers"
    player: str
    dispatch: Dispatch


class DispatchSent(CourierEvent):
    """The sending of a letter or orders by `player`. Sending a report emits no event."""


class DispatchDelivered(CourierEvent):
    """The delivery of a letter or a report to `player`."""


class DispatchCaptured(CourierEvent):
    """The capture of a courier by `player`."""

    at: str
    sightings: tuple[Sighting, ...] = ()
    """The sightings of the sender's forces, if the dispatch is a report."""
