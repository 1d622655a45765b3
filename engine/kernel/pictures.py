"""The declarative scene model, with which a rule set describes a map independently of its rendering.

A rule set provides `scene(position, events) -> Scene`: the position, with the arrows and marks of the turn whose events
are passed (none, for a position alone). Its `Board` holds the constant data. Rendering a board for the first
time is slow and is cached, so build it from the map data alone, and put all variable data in the `Scene`.

The board's `drawing` sets its background, and thus its coordinate system: the earth, the umpire's picture, invented
land or a grid. `map_geometry_models` parses that from a map file. An area is its outline, or else the land nearest
to its anchors. A board with places that have no position is a diagram, laid out by `spot` or else automatically.

Ids are unique among a board's areas and towns, which are its *places*. Names are plain text, shown as given. Players
are named by id: their colours, patterns and names are added when the scene is drawn, and `{ID}` in a note or a
fact becomes that player's name. Everything in a scene is published, so omit secret information. List
everything in a deterministic order, never in the iteration order of a set.

    board = Board(
        towns=(Town("syracuse", "Syracuse", at=(15.29, 37.07), capital=True), Town("gela", "Gela", at=(14.25, 37.07))),
        links=(Link("syracuse", "gela"),),
    )
    Scene(
        board,
        control={"syracuse": ("ann",)},
        counters=(Counter("gela", side="ann", player="ann", label="12", note="12 elements"),),
        arrows=(Arrow("syracuse", "gela", player="ann"),),
        marks=(Marker("gela", "battle", "{ann} beats the Sicilian Greeks"),),
        facts={"gela": ("A city of the Sicilian Greeks.",)},
        legend={"counter": "Army, with its elements"},
    )
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Point = tuple[float, float]
type LinkKind = Literal["road", "sea", "strait", "frontier"]
RealmKind = Literal["province", "client", "wild"]
CounterKind = Literal["army", "horde", "leader"]
ArrowKind = Literal["march", "voyage", "invasion", "raid", "retreat", "failed", "aid"]
MarkKind = Literal["battle", "siege", "fallen", "storm", "unrest", "shield", "laurel"]
type Ground = Literal["earth", "picture", "plain", "chart", "grid"]
type GridShape = Literal["hexes", "flat-hexes", "squares"]
DistanceUnit = Literal["roman-miles", "miles", "kilometres", "leagues", "stadia", "li", "ri", "versts", "none"]


@dataclass(frozen=True)
class Cell:
    """A hex or a square, indexed from 0 at the top left. `place` is None for water and impassable land."""

    column: int
    row: int
    terrain: str
    place: str | None = None
    name: str = ""
    """The name that the map file gives the cell, if any."""


@dataclass(frozen=True)
class Grid:
    """A grid of cells. Rows of hexes, or columns of flat hexes, whose index modulo 2 is `shifted` are offset by half a
    cell.
    """

    shape: GridShape
    cells: tuple[Cell, ...]
    shifted: int = 1


@dataclass(frozen=True)
class Picture:
    """A custom background image. `data` is empty if the file is missing."""

    file: str
    data: bytes = field(default=b"", repr=False)


@dataclass(frozen=True)
class Drawing:
    """The background and coordinate system of a board.

    Points are (longitude, latitude) on the `earth`, pixels on a `picture`, and (x, y) in any unit on `plain` land, with
    y increasing downwards. On a `grid`, an area or a town consists of its cells.

    `unit` is the unit of the scale bar. If it is None, an `ancient` campaign in the Roman world uses Roman miles. If
    `supposed` is true, the points are only assumed to be degrees, and are drawn as plain coordinates if they fall in
    the sea.
    """

    ground: Ground = "earth"
    picture: Picture | None = None
    grid: Grid | None = None
    unit: DistanceUnit | None = None
    ancient: bool = False
    supposed: bool = False


@dataclass(frozen=True)
class Area:
    """An area of land: a region, a province, or a whole power.

    `anchors` are points spread over the area: more of them give a more accurate shape, and `outline` defines it
    exactly. `borders` and `seas` are the ids of the adjacent areas and sea zones; they are listed on a tap, and
    determine a diagram's layout. A `terrain` such as forest, hills, mountains, desert or swamp is drawn, except in a
    diagram.
    """

    id: str
    name: str
    anchors: tuple[Point, ...] = ()
    borders: tuple[str, ...] = ()
    seas: tuple[str, ...] = ()
    outline: tuple[Point, ...] = ()
    terrain: str = ""


@dataclass(frozen=True)
class Town:
    """A city or a junction, optionally inside an `area`.

    `at` is its point in the board's coordinate system. For a diagram with a known shape, such as a ring, set `spot` on
    every town instead: (x, y) in any unit, with y increasing downwards. A `terrain` is drawn around it, except in a
    diagram.
    """

    id: str
    name: str
    at: Point | None = None
    area: str | None = None
    capital: bool = False
    spot: Point | None = None
    terrain: str = ""


@dataclass(frozen=True)
class Link:
    """An undirected connection between two places, listed once.

    A `road` is drawn as a solid line and a `sea` link as a dashed line. A `strait` is a short bridge between the
    nearest shores of two areas. A `frontier` is a thick border between two areas, or a line between them if they do not
    touch.
    """

    a: str
    b: str
    kind: LinkKind = "road"


@dataclass(frozen=True)
class Sea:
    """A sea zone: the water nearest to its `anchors`. If no area lists it, it is rendered only as a label."""

    id: str
    name: str
    anchors: tuple[Point, ...] = ()


@dataclass(frozen=True)
class Board:
    """The constant part of a campaign's map. The viewport is fitted to the areas and towns.

    `off_map` holds anchors of land outside the game. Surround the areas with them; otherwise each area ends at a fixed
    distance from its own anchors.
    """

    areas: tuple[Area, ...] = ()
    towns: tuple[Town, ...] = ()
    links: tuple[Link, ...] = ()
    seas: tuple[Sea, ...] = ()
    off_map: tuple[Point, ...] = ()
    drawing: Drawing = Drawing()

    def __hash__(self) -> int:
        # A board is a cache key for every rendered map, and hashing all its anchors would cost more than rendering.
        return hash((len(self.areas), len(self.towns), len(self.links)))

    @property
    def places(self) -> tuple[Area | Town, ...]:
        return self.areas + self.towns

    @property
    def is_worth_drawing(self) -> bool:
        """Whether the board has more than one place. A campaign without a map has a single place."""
        return len(self.places) > 1


@dataclass(frozen=True)
class Realm:
    """A current grouping of places: a province, a client state, or a nation's `wild` land, which is drawn dotted.

    Its areas share one thick outline. Its towns share one tint while no player controls them. `note` is a short text,
    such as "worth 4", appended to the realm's name when one of its places is tapped.
    """

    id: str
    name: str
    places: tuple[str, ...]
    kind: RealmKind = "province"
    note: str = ""


@dataclass(frozen=True)
class Edge:
    """An off-board position: the edge of `area` that faces the realm or area `towards`."""

    id: str
    name: str
    area: str
    towards: str


type PlaceOrEdge = str | Edge


@dataclass(frozen=True)
class Counter:
    """One side's force in one place, drawn in the colour of `player`, or in grey if that is None.

    `label` is the one to three characters on the counter, usually its strength, and `note` is the text equivalent ("8
    points"). `name` is the side's display name, if it differs from the player's ("Germans"). A `horde` is drawn hollow,
    and a `leader` with a double rim.
    """

    place: PlaceOrEdge
    side: str
    player: str | None
    label: str
    note: str = ""
    name: str = ""
    kind: CounterKind = "army"


@dataclass(frozen=True)
class Arrow:
    """A move or an attack from `start` to `end`. `note` is a sentence for the map's text description."""

    start: PlaceOrEdge
    end: PlaceOrEdge
    player: str | None = None
    kind: ArrowKind = "march"
    note: str = ""


@dataclass(frozen=True)
class Marker:
    """An icon beside a place. `note` is a sentence that is shown on a tap.

    The icons are crossed swords for `battle`, a tower for `siege`, a flag for `fallen`, a bolt for `storm`, a flame for
    `unrest`, a shield for `shield` and a wreath for `laurel`. Any icon may be given another meaning in the scene's
    `legend`.
    """

    place: PlaceOrEdge
    kind: MarkKind
    note: str = ""


@dataclass(frozen=True)
class Scene:
    """The map at one moment of a campaign.

    `control` maps a place's id to the players who hold it, shown by their tint and pattern. `route` lists the places of
    a journey so far. `facts` holds the sentences shown when a place is tapped; its realm, holder, counters, markers and
    neighbours are shown automatically, so do not repeat them.

    The legend lists the symbols that the scene uses, with generic labels. `legend` overrides those labels by key: any
    kind of link, realm, arrow or marker, `horde`, `leader`, `counter`, `garrison`, `control`, `town`, `capital`, `zone`
    or `route`.
    """

    board: Board
    realms: tuple[Realm, ...] = ()
    control: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    counters: tuple[Counter, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    marks: tuple[Marker, ...] = ()
    route: tuple[str, ...] = ()
    facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    legend: Mapping[str, str] = field(default_factory=dict)
