"""The models of couriers in transit, and of the dispatches that players have read."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.kernel.name_registry import Immutable
from engine.kernel.position import store_as
from engine.rulesets.club.hidden.force_models import ForceOrder
from engine.rulesets.club.hidden.models import PlaceReport, Sighting


@dataclass(frozen=True, kw_only=True)
class Dispatch(Immutable):
    """The readable part of what a courier carries."""

    kind: str = field(metadata=store_as("kind"))
    """The type of dispatch: `letter`, `report` or `orders`."""
    sender: str = field(metadata=store_as("sender"))
    addressee: str = field(metadata=store_as("addressee"))
    """The player to whom the dispatch is addressed. For orders, that is the sender."""
    origin: str = field(metadata=store_as("origin"))
    """The place at which the dispatch was written."""
    turn: int = field(metadata=store_as("turn"))
    """The number of the turn in which the dispatch was written."""
    text: str = field(default="", metadata=store_as("text"))
    """The text of a letter, or the description of orders."""


@dataclass(frozen=True, kw_only=True)
class Courier(Immutable):
    dispatch: Dispatch = field(metadata=store_as("dispatch"))
    at: str = field(metadata=store_as("at"))
    sightings: tuple[Sighting, ...] = field(default=(), metadata=store_as("sightings"))
    """The sightings that enter the addressee's knowledge on delivery."""
    places: Mapping[str, PlaceReport] = field(default_factory=dict, metadata=store_as("places"))
    """The reports of places that enter the addressee's knowledge on delivery."""
    orders: tuple[ForceOrder, ...] = field(default=(), metadata=store_as("orders"))
    """The orders that the courier carries, all to one force."""


@dataclass(frozen=True, kw_only=True)
class ReceivedDispatch(Immutable):
    """A dispatch that a player has read, as its addressee or its captor."""

    dispatch: Dispatch = field(metadata=store_as("dispatch"))
    turn: int = field(metadata=store_as("turn"))
    """The number of the turn in which the dispatch was delivered or captured."""
    captured_at: str | None = field(default=None, metadata=store_as("captured_at"))
