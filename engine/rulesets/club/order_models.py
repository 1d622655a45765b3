"""The models of the orders that have several keys."""

from typing import Annotated, Any

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from engine.kernel.armies import TROOPS_TO_STRING_VALIDATOR
from engine.kernel.files import Positive
from engine.kernel.forms import CaseInsensitive, CommaList, FileModel, Id, PlaceId, PlayerId, create_empty_list
from engine.kernel.menus import MAX_TEXT_CHARS
from engine.rulesets.club.field_types import BoundedPositiveInt
from engine.rulesets.club.settings.hidden import Stance
from engine.toolkit.moving import ArmyReference, Move
from engine.toolkit.troops import parse_tally

ALL_FORCES = "all"
"""The value of `army` that names every force of the player, in a double-blind campaign."""


class SupportAssignment(ArmyReference):
    to: PlaceId
    """The army helps its player, or a friend, in any battle at this place."""


class Promise(FileModel):
    to: PlayerId
    """The contingent helps this player, in their first battle within reach."""
    strength: BoundedPositiveInt = 1
    """This much strength is sent."""


class Purchase(FileModel):
    item: Id
    """The player buys this item."""
    times: Positive = 1
    """The player buys this many."""
    at: PlaceId | None = None
    """The item is for this place, or for the army there. It can be left out if there is only one choice."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"item": data} if isinstance(data, str) else data


class Gift(FileModel):
    to: PlayerId
    """This player receives the gift."""
    amount: BoundedPositiveInt = 1
    """This much is given."""
    of: Id | None = None
    """This counter is given. It is usually the first that can be given."""


class Letter(FileModel):
    to: PlayerId
    """The letter is for this player."""
    text: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_TEXT_CHARS)]
    """The letter says this."""


class Cession(FileModel):
    to: PlayerId
    """This player receives the place."""
    place: PlaceId
    """This place is given."""


class Split(ArmyReference):
    strength: BoundedPositiveInt
    """This much strength leaves, as a new army."""
    units: CommaList[Id] = Field(default_factory=create_empty_list)
    """These named units go with it."""


class Merger(ArmyReference):
    into: Id
    """The army becomes part of this one."""


class ArmyName(ArmyReference):
    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"army": data} if isinstance(data, str) else data


class March(Move):
    on_contact: CaseInsensitive[Stance] | None = None
    """In a double-blind campaign, the army takes this stance from now on: attack, halt or evade."""


class StanceChange(ArmyReference):
    stance: CaseInsensitive[Stance]
    """On contact with an enemy, the army attacks, halts or evades."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        """Return `data` with `halt` expanded to a stance for all forces, and `guard: halt` to one for that army. Return
        any other value unchanged.
        """
        if isinstance(data, dict) and len(data) == 1 and data.keys().isdisjoint(("army", "from", "stance")):
            return dict(zip(("army", "stance"), *data.items(), strict=True))
        return {"army": ALL_FORCES, "stance": data} if isinstance(data, str) else data


class Scouting(ArmyReference):
    to: PlaceId | None = None
    """Those who leave the army set out for this place at once."""
    via: CommaList[PlaceId] = Field(default_factory=create_empty_list)
    """They pass through these places."""
    on_contact: CaseInsensitive[Stance] | None = None
    """They take this stance: attack, halt or evade."""


def _validate_tally(tally: str) -> str:
    """Return `tally` unchanged. Raise `ValueError` if it or one of its comma-separated entries is malformed."""
    for entry in (tally, *tally.split(",")):
        parse_tally(entry)
    return tally


class Detaching(Scouting):
    troops: (
        Annotated[str, Field(max_length=1000), TROOPS_TO_STRING_VALIDATOR, AfterValidator(_validate_tally)] | None
    ) = None
    """These troops leave: `2 Horse`, `Horse` for all of that type, or a strength."""
    units: CommaList[Id] = Field(default_factory=create_empty_list)
    """These named units leave. Without `troops`, each takes one element."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"troops": data} if isinstance(data, str) else data


class Rejoining(ArmyName):
    into: Id | None = None
    """The detachment joins this army. It is usually the one that it left."""
