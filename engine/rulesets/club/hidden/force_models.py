"""The standing orders of forces in a double-blind campaign."""

from dataclasses import dataclass, field
from typing import Literal

from engine.kernel.name_registry import Immutable
from engine.kernel.position import store_as

type ForceAction = Literal["march", "stop", "stance", "detach", "scout", "rejoin"]


@dataclass(frozen=True, kw_only=True)
class ForceOrder(Immutable):
    """One order to one force. It is independent of the force's place, so that it can be applied in a later turn."""

    army: str = field(metadata=store_as("army"))
    """The id of the army that receives the order."""
    action: ForceAction = field(metadata=store_as("action"))
    to: str | None = field(default=None, metadata=store_as("to"))
    """The destination of the army, or of its new detachment."""
    via: tuple[str, ...] = field(default=(), metadata=store_as("via"))
    stance: str | None = field(default=None, metadata=store_as("stance"))
    """The new stance of the army, or of its new detachment."""
    troops: str | None = field(default=None, metadata=store_as("troops"))
    """The troops to detach, as they were written."""
    units: tuple[str, ...] = field(default=(), metadata=store_as("units"))
    """The ids or names of the units to detach."""
    into: str | None = field(default=None, metadata=store_as("into"))
    """The id of the army to rejoin, if it is not the detachment's parent."""


@dataclass(frozen=True)
class StandingRoute(Immutable):
    places: tuple[str, ...] = field(metadata=store_as("places"))
    """The force's current place, followed by the places that it has yet to enter."""
    progress: int = field(default=0, metadata=store_as("progress"))
    """The ticks that earlier turns spent on the next link. A turn has `routes.TURN_TICKS` of them."""


@dataclass(frozen=True, kw_only=True)
class Detachment(Immutable):
    name: str = field(metadata=store_as("name"))
    parent: str = field(metadata=store_as("parent"))
    """The id of the army to rejoin, which is never a detachment."""
    troop_order: tuple[str, ...] = field(default=(), metadata=store_as("troop_order"))
    """The troop types of the army that the detachment left, most valued first."""
    is_scout: bool = field(default=False, metadata=store_as("is_scout"))
    is_rejoining: bool = field(default=False, metadata=store_as("is_rejoining"))
