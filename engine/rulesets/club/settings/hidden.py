"""The settings of double-blind play."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import (
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)
from pydantic_core.core_schema import CoreSchema, no_info_before_validator_function

from engine.kernel.forms import CaseInsensitive, FileModel, Id, PlayerId, SkipEmpty
from engine.rulesets.club.field_types import Block
from engine.rulesets.club.map_model import ANY_KIND
from engine.toolkit.dice import NEVER, Chance

T = TypeVar("T")

type SightingDetail = Literal["exact", "rough", "presence"]
type Stance = Literal["attack", "halt", "evade"]


def _expand_single_value(value: Any) -> Any:
    return value if isinstance(value, Mapping) else {ANY_KIND: value}


def _build_by_troops_schema(mapping_type: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Return the schema, built with `handler`, of `mapping_type` with a bare value accepted as the entry of `any`."""
    input_schema = handler.generate_schema(mapping_type | get_args(mapping_type)[1])
    return no_info_before_validator_function(
        _expand_single_value, handler(mapping_type), json_schema_input_schema=input_schema
    )


ByTroops = Annotated[dict[Id, T], GetPydanticSchema(_build_by_troops_schema)]
"""A value for each type of troops or kind of army. `any` covers the others, and a bare value is that of `any`."""


def _validate_journal_delay(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    """Return `value` validated by `handler`. If it is invalid, raise a single `ValueError` instead of one error for
    each union member.
    """
    try:
        return handler(value)
    except ValidationError:
        raise ValueError("`journal_delay` is a number of turns from 0 to 1000, or `end`.") from None


JournalDelay = Annotated[
    Annotated[int, Field(ge=0, le=1000)] | CaseInsensitive[Literal["end"]], WrapValidator(_validate_journal_delay)
]


class Couriers(FileModel):
    speed: int = Field(default=3, ge=1, le=99)
    """A courier rides this many links in a turn."""
    capture: Chance = NEVER
    """A courier is caught on this roll, in each place that an enemy holds or occupies."""
    letters: int = Field(default=3, ge=0, le=20)
    """A player may send this many letters in a turn."""
    orders: bool = False
    """If yes, orders to a force that is away from its player's headquarters ride by courier too."""


class Hidden(FileModel):
    sight: ByTroops[Annotated[int, Field(ge=0, le=12)]] = Field(default_factory=lambda: {ANY_KIND: 1})
    """A force sees this many links. Write one number, or one for each type of troops, kind of army or `any` other."""
    sightings: ByTroops[CaseInsensitive[SightingDetail]] = Field(default_factory=dict)
    """A force reports an enemy's `exact` strength, a `rough` one, or mere `presence`. It is usually rough."""
    friends: CaseInsensitive[Literal["always", "by-courier"]] = "always"
    """Players always know where their friends' forces are, or only as they last saw or heard."""
    marches: ByTroops[Annotated[int, Field(ge=0, le=12)]] = Field(default_factory=dict)
    """A force marches this many links in a turn, at the pace of its slowest troops."""
    terrain: SkipEmpty[dict[Id, ByTroops[Annotated[int, Field(ge=1, le=12)]]]] = Field(default_factory=dict)
    """Entering a place of each of these kinds counts as this many links, for a type of troops or for `any`."""
    on_contact: ByTroops[CaseInsensitive[Stance]] = Field(default_factory=dict)
    """A force that finds an enemy will `attack`, `halt` or `evade`, unless its orders differ. It usually attacks."""
    detachments: int = Field(default=2, ge=0, le=20)
    """A player may have this many detachments and scouts at once."""
    couriers: Block[Couriers] = None
    """Players can send each other letters, which take time and may be captured."""
    commander: SkipEmpty[dict[PlayerId, PlayerId]] = Field(default_factory=dict)
    """Each of these players' reports go on to the commander named beside them."""
    journal_delay: JournalDelay = "end"
    """The public journal runs this many turns behind. With `end`, it shows nothing until the campaign is over."""
