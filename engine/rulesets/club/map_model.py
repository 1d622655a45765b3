"""The model of the map file, and the traits that a place gets from its kind or from its own entry."""

from pydantic import ConfigDict, Field

from engine.kernel.files import Positive
from engine.kernel.forms import CommaList, FileModel, Id, SkipEmpty
from engine.kernel.pictures import Drawing
from engine.rulesets.club.amount_notation import UnsignedAmount
from engine.rulesets.club.field_types import BoundedInt, CounterAmounts, NamedEntries, ShortText
from engine.toolkit.dice import Chance, TargetRoll
from engine.toolkit.places import MAX_PLACES, MapModel, PlaceModel, World

ANY_KIND, CAPITAL_KIND = "any", "capital"
"""The implicit kinds: `any` applies to every place, and `capital` to a capital that its own player holds."""


class Traits(FileModel):
    model_config = ConfigDict(serialize_by_alias=True)

    score: BoundedInt | None = None
    """The place scores this much for its holder. It scores 1 unless something says otherwise."""
    note: ShortText | None = None
    """This sentence is printed on the sheet of any battle fought there."""
    perk: ShortText | None = None
    """This sentence is printed on the holder's side of every battle sheet."""
    income: CounterAmounts | None = None
    """The place pays this to its holder."""
    recruits: UnsignedAmount | None = None
    """The place brings back this much strength at a muster."""
    bonus: BoundedInt | None = Field(default=None, alias="points")
    """These points are added to the holder's battle size everywhere."""
    defence: BoundedInt | None = None
    """These points are added to the holder's battle size in a battle there."""
    stakes: BoundedInt | None = None
    """These points are added to both sides' battle size there."""
    needs: Chance | None = None
    """Taking the place needs this roll."""
    price: Positive | None = None
    """The place costs this many claims."""
    siege: TargetRoll | None = None
    """This roll takes the place on a siege's first turn. Write `always` if it has no walls."""
    resists: bool | None = None
    """This says whether neutrals fight for the place."""
    difficult: bool | None = None
    """If yes, entering the place is crossing rough ground, except by road or sea."""


class Kind(Traits):
    name: str | None = None
    """This name is printed for the kind."""


class Place(PlaceModel, Traits):
    pass


class Region(FileModel):
    name: str | None = None
    """This name is printed for the region."""
    places: CommaList[Id] = Field(min_length=1)
    """These places make up the region."""
    score: BoundedInt = 0
    """A player who holds the whole region scores this much."""
    income: CounterAmounts = Field(default_factory=dict)
    """The region pays this to a player who holds all of it."""
    points: BoundedInt = 0
    """These points are added to that player's battle size."""
    perk: ShortText | None = None
    """This sentence is printed on that player's side of every battle sheet."""


class ClubMap(MapModel):
    """This is a club's map."""

    places: NamedEntries[Place] = Field(min_length=1, max_length=MAX_PLACES)
    """These are the places, by id. A list of their names will also do."""
    regions: SkipEmpty[dict[Id, Region]] = Field(default_factory=dict)
    """These are groups of places, with a bonus for holding a whole group."""


class ClubWorld(World):
    """The toolkit's world, together with the map model that it was built from."""

    def __init__(self, chart: ClubMap, drawing: Drawing) -> None:
        super().__init__(chart, drawing)
        self.chart = chart
