"""The events of a club turn, besides the toolkit's. A `key` field identifies the question that led to the event."""

from collections.abc import Mapping

from engine.kernel.events import Event
from engine.kernel.questions import Drawn, Roll


class OrderOfPlay(Event):
    rule: str = "order"
    players: tuple[str, ...]
    lot: Drawn | None


class Treated(Event):
    """A diplomatic action by `player` towards `other`."""

    rule: str
    player: str
    other: str
    what: str
    """The action: `war`, `peace`, `alliance`, `broken`, `leave`, or an offer such as `peace-offered`."""


class Bought(Event):
    rule: str = "shop"
    player: str
    item: str
    times: int
    at: str | None


class Supported(Event):
    rule: str = "support"
    army: str
    player: str
    start: str
    end: str
    cut: bool


class ContingentPromised(Event):
    rule: str = "contingents"
    player: str
    to: str
    strength: int


class ContingentArrived(Event):
    rule: str = "contingents"
    player: str
    to: str
    start: str
    at: str
    strength: int


class Forbidden(Event):
    """An invasion was cancelled because a vassal lacked the overlord's permission."""

    rule: str = "downfall"
    player: str
    overlord: str
    place: str


class Attacked(Event):
    rule: str = "attack"
    player: str
    start: str | None
    place: str
    holder: str | None


class Challenged(Event):
    rule: str = "challenge"
    key: str
    player: str
    other: str


class Paired(Event):
    rule: str = "challenge"
    player: str
    other: str


class SatOut(Event):
    rule: str = "challenge"
    player: str


class Defended(Event):
    rule: str = "siege"
    key: str
    player: str
    place: str
    how: str
    """The defender's choice: `battle` or `siege`."""


class Sallied(Event):
    rule: str = "siege"
    player: str
    place: str


class Yielded(Event):
    rule: str = "movement"
    player: str
    to: str
    at: str
    strength: int
    against: int


class FateRolled(Event):
    rule: str = "battle-report"
    army: str
    player: str
    roll: Roll
    died: bool


class HeldOut(Event):
    rule: str = "capture"
    place: str
    against: str
    holder: str | None
    needs: str
    roll: Roll | None


class Subjected(Event):
    rule: str = "downfall"
    player: str
    overlord: str
    how: str
    """The cause: `conquest`, `agreement`, `inherited` or `ruling`."""


class Freed(Event):
    rule: str = "downfall"
    player: str
    overlord: str
    how: str
    """The cause: `released`, `rebelled`, `fallen` or `ruling`."""


class KnockedOut(Event):
    rule: str = "downfall"
    player: str
    by: str | None
    places: tuple[str, ...]
    heir: str | None
    """The player who receives the eliminated player's places, if any."""


class Fortified(Event):
    rule: str = "fortify"
    player: str | None
    place: str
    level: int


class Razed(Event):
    rule: str = "raze"
    player: str | None
    place: str


class Recovered(Event):
    rule: str = "raze"
    place: str


class Starved(Event):
    rule: str = "supply"
    army: str
    player: str
    at: str


class WinterCame(Event):
    rule: str = "winter"


class Quartered(Event):
    rule: str = "winter"
    army: str
    player: str
    start: str
    end: str


class IncomePaid(Event):
    rule: str = "income"
    paid: Mapping[str, Mapping[str, int]]
    """The amounts paid, by player and then by counter."""


class LandScored(Event):
    rule: str = "victory"
    scored: Mapping[str, int]
    """The points scored, by player or team."""


class Befell(Event):
    """An entry of the event table was applied to `players`."""

    rule: str = "events"
    players: tuple[str, ...]
    name: str
    text: str
    roll: Roll


class Rolled(Event):
    rule: str = "umpire"
    why: str
    roll: Roll


class Gave(Event):
    rule: str = "gifts"
    player: str
    to: str
    counter: str
    amount: int


class ChangedSides(Event):
    rule: str = "umpire"
    player: str
    team: str


class Equipped(Event):
    """The umpire set the quantity of an item that a player holds."""

    rule: str = "umpire"
    player: str
    item: str
    times: int


class Noted(Event):
    rule: str = "umpire"
    text: str
    source: str
    """The rule under which the note was made: that of a ruling, of the umpire's answer or of a trigger."""


class Adjusted(Event):
    """The umpire changed a player's counter or score."""

    rule: str = "umpire"
    player: str
    counter: str
    amount: int


class Remade(Event):
    rule: str
    place: str
    new_kind: str
