"""Models of the files that every campaign has. A rule set subclasses them to add its own keys."""

import re
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, ModelWrapValidatorHandler, PrivateAttr, model_validator

from engine.kernel.armies import ArmyList
from engine.kernel.forms import (
    CaseInsensitive,
    CommaList,
    FileModel,
    Id,
    PlaceId,
    PlayerId,
    SideId,
    SkipEmpty,
    create_empty_list,
)
from engine.kernel.problems import KeyPath
from engine.kernel.resources import load_package_data
from engine.kernel.schedule_config import ScheduleConfig
from engine.kernel.text import format_suggestion, quote_value, slugify

FORMAT_VERSION = 1
REPLACE_KEY = "replace"
MAX_PROCLAMATION_CHARS = 1000
"""The maximum length of a proclamation, and of a faction's history."""

Answers = SkipEmpty[dict[Id, Any]]
AnswerSource = Literal["machine", "seed", "default", "diced", "caretaker", "bot", "mail"]
"""The origin of an answer that the umpire did not type, such as machine dice or a sealed turn's seed."""


def _parse_colour(text: str) -> str:
    colour = re.sub(r"[\s_-]", "", text.lower())
    if hex_match := re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", colour):
        return f"#{hex_match[1]}"
    if colour not in load_package_data(__package__, "colours.yaml"):
        raise ValueError(
            f'{quote_value(text)} is not a colour. Write a name like teal, or a code in quotes like "#b5332e".'
        )
    return colour


Colour = Annotated[str, AfterValidator(_parse_colour)]


def _parse_site_url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s\"'<>]+", text, re.IGNORECASE):
        raise ValueError(f"{quote_value(text)} is not a web address. It starts with https://.")
    return text if text.endswith("/") else f"{text}/"


def _parse_email_address(text: str) -> str:
    if not re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", address := text.strip().removeprefix("mailto:")):
        raise ValueError(f"{quote_value(text)} is not a mail address. Write one alone, like umpire@example.org.")
    return address


def _validate_short_text(text: str) -> str:
    if len(text := text.strip()) > MAX_PROCLAMATION_CHARS:
        raise ValueError(
            f"This text has {len(text)} characters, and the limit is {MAX_PROCLAMATION_CHARS}. Shorten it."
        )
    return text


ShortText = Annotated[str, AfterValidator(_validate_short_text)]
"""Free text from a player, which is printed verbatim."""


def _parse_repository(text: str) -> str:
    """Return `owner/name` from `text`, which may be any form of GitHub URL. Other text is only stripped of outer
    whitespace, slashes and a `.git` suffix.
    """
    url_match = re.search(r"github\.com[:/]+([\w.-]+/[\w.-]+)", text, re.IGNORECASE)
    return (url_match[1] if url_match else text.strip().strip("/")).removesuffix(".git")


class Person(FileModel):
    name: str | None = None
    """The name to print."""
    github: str | None = None
    """The person's GitHub login, if they use pull requests."""


class Umpire(Person):
    email: Annotated[str, AfterValidator(_parse_email_address)] | None = None
    """Where the journal's forms address their mail. Anyone can read it there."""
    plays: PlayerId | None = None
    """The umpire's own player in a double-blind campaign. The desk then shows only what that player knows."""


class Handover(Person):
    turn: int = Field(ge=1)
    """The first turn that the newcomer plays."""


class PlayerModel(Person):
    colour: Colour | None = None
    """The player's colour on maps and charts: a name like teal, or a code in quotes like "#b5332e"."""
    portrait: str | None = None
    """A picture for the player's page, beside this file."""
    history: ShortText | None = None
    """A few lines about the faction, for the player's page."""
    joins: int = Field(default=1, ge=1)
    """The player's first turn, if they join late."""
    handovers: list[Handover] = Field(default_factory=create_empty_list)
    """Who takes the faction over, and from which turn."""

    def get_person_for_turn(self, turn: int) -> Person:
        """Return the person who plays this faction in turn number `turn`."""
        past_handovers = [handover for handover in self.handovers if handover.turn <= turn]
        return max(past_handovers, key=lambda handover: handover.turn) if past_handovers else self


SmallInt = Annotated[int, Field(ge=-99, le=99)]
Whole = Annotated[int, Field(ge=0, le=99)]
Positive = Annotated[int, Field(ge=1, le=99)]


class HouseRules(FileModel):
    """A rule set's numbers and switches, each with its default.

    An instance can also be a set of changes. Those are merged into the rules in force, except for the settings that the
    key `replace` lists, which are replaced whole. That is how an entry or a limit is removed.
    """

    _replaced_keys: tuple[str, ...] = PrivateAttr(default=())

    @model_validator(mode="wrap")
    @classmethod
    def _parse_replaced_keys(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        if not isinstance(data, dict) or REPLACE_KEY not in data or REPLACE_KEY in cls.model_fields:
            return handler(data)
        house_rules = handler({key: value for key, value in data.items() if key != REPLACE_KEY})
        listed_keys = data[REPLACE_KEY] if isinstance(data[REPLACE_KEY], list) else [data[REPLACE_KEY] or ""]
        keys = tuple(slugify(key).replace("-", "_") for item in listed_keys for key in str(item).split(",") if key)
        for key in keys:
            if key not in cls.model_fields:
                hint = format_suggestion(key, cls.model_fields)
                raise ValueError(f"There is no house rule called {quote_value(key)} to replace.{hint}")
        house_rules._replaced_keys = keys
        house_rules.model_fields_set.update(keys)
        return house_rules

    def merge_changes(self, changes: Self) -> Self:
        merged_rules = self._merge_fields(changes)
        replacements = {key: getattr(changes, key) for key in changes._replaced_keys}
        return merged_rules.model_copy(update=replacements) if replacements else merged_rules

    def _merge_fields(self, changes: Self) -> Self:
        return super().merge_changes(changes)

    def dump_changes(self) -> dict[str, Any]:
        """Return the explicitly set fields as JSON data, with the `replace` list if it is not empty."""
        replaced_keys = {REPLACE_KEY: list(self._replaced_keys)} if self._replaced_keys else {}
        return replaced_keys | self.model_dump(mode="json", exclude_unset=True)


H = TypeVar("H", bound=HouseRules)
ScheduledChanges = SkipEmpty[dict[Annotated[int, Field(ge=2)], H]]
"""Changes to the house rules by their first turn: the type of a rule set's `from_turn`."""


class CampaignForm(FileModel):
    """campaign.yaml: the game, its players and their starting position."""

    format: int = FORMAT_VERSION
    """The version of the file format."""
    title: str
    """The campaign's name."""
    rules: Id
    """The rule set."""
    first_year: str | None = None
    """What the journal calls the first year, such as 70 BC."""
    years: int | None = Field(default=None, ge=1, le=1000)
    """How many years the campaign lasts."""
    last_turn: int | None = Field(default=None, ge=1)
    """The turn after which the campaign ends early."""
    id: str | None = None
    """This ties sealed orders to the campaign. Never change it."""
    repository: Annotated[str, AfterValidator(_parse_repository)] | None = None
    """The campaign's GitHub repository, as owner/name."""
    site_url: Annotated[str, AfterValidator(_parse_site_url)] | None = None
    """Where the journal is published."""
    umpire: Umpire = Field(default_factory=Umpire)
    """Who runs the campaign."""
    sealed: bool = False
    """Whether orders are sealed until the lock."""
    dice: CaseInsensitive[Literal["machine", "umpire"]] = "machine"
    """Who rolls: the machine, or the umpire with real dice."""
    schedule: ScheduleConfig | None = None
    """The deadlines that `fasti run` sets and keeps."""
    map: str | None = None
    """A map of your own, beside this file."""
    armies: SkipEmpty[dict[Id, ArmyList]] = Field(default_factory=dict)
    """Troop lists to use instead of the samples."""
    players: Mapping[Id, PlayerModel]
    """The players, by id."""
    house_rules: HouseRules = Field(default_factory=HouseRules)
    """Changes to the rules' numbers."""

    @property
    def has_automatic_dice(self) -> bool:
        """Whether Fasti rolls the dice and draws the lots. Otherwise the umpire enters them."""
        return self.dice != "umpire"

    def get_house_rule_changes(self, turn: int) -> HouseRules | None:
        """Return the house rule changes that take effect before the orders of `turn`, or None.

        A rule set supports them by declaring `from_turn` as `ScheduledChanges`.
        """
        changes: HouseRules | None = getattr(self, "from_turn", {}).get(turn)
        return changes

    @property
    def scheduled_years(self) -> int | None:
        """The `years` that campaign.yaml states, as opposed to a value derived from other keys."""
        return self.years if "years" in self.model_fields_set else None


class TurnMetadata(FileModel):
    """turn.yaml: what is known of a turn apart from its orders and results."""

    deadline: str | None = None
    """When the orders or answers are due: a time like 2027-01-08 20:00, which `fasti run` keeps to, or any words."""
    deadline_for: CommaList[Id] = Field(default_factory=create_empty_list)
    """The questions that the deadline was set for, or `orders`. It lapses once they are answered."""
    later_deadlines: SkipEmpty[dict[Id, str]] = Field(default_factory=dict)
    """The deadlines of the questions that have longer, by question."""
    deadline_revision: int = Field(default=0, ge=0, le=1_000_000)
    """How often Fasti has set a new deadline in this turn. Calendars use it to tell which is the latest."""
    go_ahead: CommaList[Id] = Field(default_factory=create_empty_list)
    """The decisions, or `orders`, that the next run is to wait for no longer."""
    paused_since: str | None = None
    """When the clock was stopped."""
    opened: str | None = None
    """When a run opened the turn. Earlier mail is not taken for its orders."""
    received: CommaList[Id] = Field(default_factory=create_empty_list)
    """The secret decisions that have come, and are held back until the rest of their round have."""
    unlocked: list[str] = Field(default_factory=create_empty_list)
    """Why the turn's orders were reopened, each time that they were."""
    notes: SkipEmpty[dict[PlayerId, list[ShortText]]] = Field(default_factory=dict)
    """The umpire's private notes to each player of a double-blind campaign, which their report shows."""
    revision: int | None = Field(default=None, ge=1)
    """The revision of the rules that the turn is played under, fixed when it is locked."""
    closed: str | None = None
    """The digest of the turn's outcome, written when it is closed."""


class OrdersForm(FileModel):
    """One player's orders for one turn."""

    decisions: Answers = Field(default_factory=dict)
    """Answers in advance, by question. One that is not asked, or is not legal then, is ignored."""
    proclamation: ShortText | None = None
    """What the player tells the world, in up to 1000 characters. The journal prints it once the turn is locked."""
    caretaker: bool = False
    """Whether a bot wrote these orders for an absent player."""


class Strike(FileModel):
    player: PlayerId
    """The player whose orders are struck. With no other key, their whole file is struck, unread."""
    move: int | None = None
    """Which of the player's moves, counted from 1."""
    order: Id | None = None
    """Which other key of the player's file, such as activate."""
    entry: Id | None = None
    """Which entry under that key: its own key, or its number in a list."""

    @model_validator(mode="after")
    def _validate_single_target(self) -> Self:
        if (self.move is not None and self.order) or (self.entry and not self.order):
            raise ValueError("A strike names a `move`, or an `order` and perhaps its `entry`, or neither.")
        return self

    @property
    def key_path(self) -> KeyPath:
        """The key path of the struck value in the orders file. It is empty if the whole file is struck."""
        if self.move is not None:
            return ("moves", self.move - 1)
        if self.order == "decisions" and self.entry:
            return (self.order, self.entry)
        if self.order and self.entry:
            return (self.order, int(self.entry[:9]) - 1 if self.entry.isdecimal() else self.entry)
        return (self.order,) if self.order else ()

    @staticmethod
    def build_entry(player: str, key_path: KeyPath) -> dict[str, Any]:
        """Return a strike that removes the value at `key_path` from the orders of `player`, as results.yaml data.

        It targets the list item or advance answer that contains the value, or else its top-level key, or else the whole
        file.
        """
        match key_path:
            case ("moves", int(index), *_):
                return {"player": player, "move": index + 1}
            case (str(order), int(index), *_):
                return {"player": player, "order": order, "entry": index + 1}
            case ("decisions", str(key), *_):
                return {"player": player, "order": "decisions", "entry": key}
            case (str(order), *_):
                return {"player": player, "order": order}
        return {"player": player}


class Exemption(FileModel):
    player: PlayerId | None = None
    """The player whose plain orders may differ from their sealed ones."""
    die: Id | None = None
    """Which die, lot or diced battle may differ from the seed's."""


class Ruling(FileModel):
    why: str
    """The reason, which the journal prints."""
    aside: str | None = None
    """More of the reason, for the struck player alone."""
    strike: Strike | None = None
    """Orders to ignore."""
    prestige: SkipEmpty[dict[PlayerId, int]] = Field(default_factory=dict)
    """Prestige to give or take at the end of the turn."""
    exempt: Exemption | None = None
    """What a sealed campaign need not prove."""


class SideReport(FileModel):
    side: SideId
    """The player or other side that fought."""

    @property
    def partner_entries(self) -> Sequence[SideReport]:
        """The entries of the other players on this side, where the rules allow any."""
        return ()


class BattleReport(FileModel):
    at: PlaceId
    """Where the battle was fought."""
    winner: SideReport
    """The side that won."""
    loser: SideReport
    """The side that lost."""
    rematch: bool = False
    """Whether it is these sides' second battle there this turn, where the rules allow one."""
    report: str | None = None
    """A Markdown file in the turn's folder that tells the story."""

    @property
    def is_draw(self) -> bool:
        """Whether the battle had no winner. `winner` and `loser` then only identify the two sides."""
        return False

    @property
    def side_entries(self) -> Sequence[SideReport]:
        """The entry of each side: the winner, the loser, and any further sides that the rules allow."""
        return self.winner, self.loser

    @property
    def lineup(self) -> dict[str, list[str]]:
        """The partners that the report names for each side, by side."""
        return {entry.side: [partner.side for partner in entry.partner_entries] for entry in self.side_entries}


class ResultsForm(FileModel):
    """results.yaml: the umpire's record of a turn. Once it exists, the turn's orders are locked."""

    dice: Answers = Field(default_factory=dict)
    """Each die's face, and each lot as a list in the order drawn."""
    decisions: Answers = Field(default_factory=dict)
    """The players' decisions, by question."""
    battles: Sequence[BattleReport] = ()
    """What happened on the tabletop."""
    rulings: Sequence[Ruling] = ()
    """The umpire's last word."""
    house_rules: HouseRules = Field(default_factory=HouseRules)
    """Changes to the rules' numbers, from this turn on."""
    sources: SkipEmpty[dict[Id, CaseInsensitive[AnswerSource]]] = Field(default_factory=dict)
    """Where each answer came from that the umpire did not type."""
    amended: CommaList[Id] = Field(default_factory=create_empty_list)
    """The questions that were answered after the turn was first closed."""
