"""The settings for triggers and the tables that they roll on."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from engine.kernel.forms import CaseInsensitive, CommaList, FileModel, Id, SkipEmpty, create_empty_list
from engine.kernel.text import format_suggestion, quote_value, slugify
from engine.rulesets.club.amount_notation import Amount, UnsignedAmount
from engine.rulesets.club.field_types import CounterAmounts, ShortText
from engine.rulesets.club.settings.boons import BoonDuration
from engine.rulesets.club.settings.event_table import TableKey
from engine.rulesets.club.triggers.moments import list_moment_names
from engine.toolkit.dice import Chance
from engine.toolkit.troops import Tally

MAX_TRIGGERS, MAX_ENTRIES = 200, 20

ROLES = (
    *("player", "opponent", "holder", "overlord", "vassals", "realm", "team", "team-mates", "allies"),
    *("others", "everyone", "leader", "last"),
)
"""The selectors of players, relative to the moment that fires a trigger."""
ARMY_SELECTORS = ("all", "strongest", "weakest", "random", "here")
PLACE_SELECTORS = ("here", "capital", "all", "random", "unclaimed")
UNIT_SELECTORS = ("all", "random", "characters", "best")

Comparison = Literal["at-least", "at-most", "more-than", "less-than", "exactly", "not"]
_COMPARISON_SYMBOLS = dict(zip((">=", "<=", ">", "<", "=", "!="), get_args(Comparison), strict=True))
_COMPARISON_SYMBOLS |= {"≥": "at-least", "≤": "at-most", "==": "exactly", "is": "exactly", "fewer than": "less-than"}
_COMPARISON_PATTERN = re.compile(
    r"(.+?)(?: ?([<>!=]=|[<>=≥≤]) ?| (?:is |are )?(at least|at most|(?:more|less|fewer) than|exactly|not) | (is) )(.+)"
)
_MOMENT_SYNONYMS = {
    **{f"{edge}-of-{period}": f"{period}-{edge}" for edge in ("start", "end") for period in ("turn", "year")},
    **dict.fromkeys(("capture", "captured"), "place-taken"),
    "battle": "battle-fought",
}
_ROLL_PATTERN = re.compile(r"(?:roll (?:of )?)?(\d+(?:\+|[-–]\d+| or more| or less)?(?: on .+)?)")


def _wrap_in_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _create_examples_field(*values: str) -> Any:
    """Return field metadata that offers `values` in the JSON Schema, without excluding the campaign's own ids."""
    return Field(examples=list(values))


def _validate_moment_name(name: str) -> str:
    """Return the `when` value `name` with any synonym resolved. Raise `ValueError` if it is unknown."""
    if (name := _MOMENT_SYNONYMS.get(name, name)) not in (names := list_moment_names()):
        hint = (name != "help" and format_suggestion(name, names)) or f" It is one of: {', '.join(names)}."
        raise ValueError(f"`when` cannot be {quote_value(name)}.{hint} A feat, grade or item goes under `which`.")
    return name


Role = Annotated[Id, _create_examples_field(*ROLES)]
MomentName = Annotated[
    Id,
    AfterValidator(_validate_moment_name),
    Field(json_schema_extra=lambda schema: schema.update(enum=[*list_moment_names()])),
]


class Condition(FileModel):
    """A comparison of two amounts, or a roll."""

    model_config = ConfigDict(serialize_by_alias=True)

    count: (
        Annotated[Amount, _create_examples_field("places", "armies", "strength", "score", "wins", "vassals", "turn")]
        | None
    ) = None
    """This is what is counted, such as cities, gold, opponent's strength or winter."""
    comparison: CaseInsensitive[Comparison] = Field(default="at-least", alias="is", title="Is")
    """This says how the count must compare with the value."""
    value: Amount = 1
    """The count is compared with this number, roll or other count."""
    roll: Chance | None = None
    """In place of a count, this roll must be made: 4+, 1-2 or 7+ on 2d6."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        """Return `data` as condition fields if it is a string such as `cities >= 3`, `roll 4+`, `winter` or `no
        vassals`, and otherwise unchanged.
        """
        if not isinstance(data, str):
            return data
        text = re.sub("^(?:the )?season (?:is |= ?)", "", " ".join(data[:500].lower().split()))
        if roll := _ROLL_PATTERN.fullmatch(text):
            return {"roll": roll[1]}
        if negation := re.fullmatch("not? (.+)", text):
            return {"count": negation[1], "is": "exactly", "value": "0"}
        if match := _COMPARISON_PATTERN.fullmatch(text):
            symbol = match[2] or match[3] or match[4]
            return {"count": match[1], "is": _COMPARISON_SYMBOLS.get(symbol, symbol), "value": match[5]}
        return {"count": text}

    @model_validator(mode="after")
    def _require_count_or_roll(self) -> Self:
        if (self.count is None) == (self.roll is None):
            raise ValueError("A condition has either a `count` or a `roll`. Write it like `cities >= 3` or `4+`.")
        return self


Conditions = Annotated[
    list[Condition],
    Field(max_length=MAX_ENTRIES),
    BeforeValidator(_wrap_in_list, json_schema_input_type=list[Condition | ShortText] | Condition | ShortText),
]


def _parse_effect_shorthand(text: str) -> dict[str, str] | None:
    if table := re.fullmatch(r"(?i)roll on ([\w -]+)", text):
        return {"roll_on": table[1]}
    return {text: "yes"} if text in ("out", "wins", "end", "fails", "destroy", "razed", "dies") else None


class Effect(FileModel):
    """What a trigger or a line of a table does."""

    who: Role = "player"
    """This is whom it happens to: player, opponent, team, everyone and so on, or a player or team by id."""
    army: Annotated[Id, _create_examples_field(*ARMY_SELECTORS)] | None = None
    """This is which of their armies: all, strongest, weakest, random, here, or an id. It is usually the one concerned.
    """
    unit: Annotated[Id, _create_examples_field(*UNIT_SELECTORS)] | None = None
    """This is which of their units: all, random, characters, best, or a name or type. It is usually the one concerned.
    """
    place: Annotated[Id, _create_examples_field(*PLACE_SELECTORS)] = "here"
    """This is which place: here, capital, all, random, unclaimed, or an id."""
    times: UnsignedAmount = 1
    """The effect happens this many times."""
    note: ShortText | None = None
    """These words go in the chronicle."""
    score: Amount = 0
    """The player scores this much, or with a minus loses it."""
    gain: CounterAmounts = Field(default_factory=dict)
    """The player gains these counters."""
    lose: CounterAmounts = Field(default_factory=dict)
    """The player loses these counters, as far as they have them."""
    take: CounterAmounts = Field(default_factory=dict)
    """The player takes these counters from the opponent, as far as the opponent has them."""
    items: SkipEmpty[dict[Id, Amount]] = Field(default_factory=dict)
    """The player gains this many of an item in the `shop`, or with a minus loses them."""
    claims: UnsignedAmount = 0
    """The player earns this many claims on places."""
    title: ShortText | None = None
    """The player gains this title, from whoever had it."""
    lose_title: ShortText | None = None
    """The player loses this title."""
    points: Amount = 0
    """These points are added to the player's battle size."""
    perk: ShortText | None = None
    """This sentence is printed on the player's side of the battle sheet."""
    lasts: BoonDuration = "battle"
    """The `points` and `perk` last for a turn, until the player has fought a battle, or for the whole campaign."""
    new_army: Annotated[Id, _create_examples_field("capital", "here")] | None = None
    """The player has a new army at this place."""
    move_to: Annotated[Id, _create_examples_field("capital", "here")] | None = None
    """The army goes to this place. One that was destroyed comes back there at full strength."""
    losses: UnsignedAmount = 0
    """The army loses this much strength."""
    reinforce: UnsignedAmount = 0
    """The army regains this much strength, up to its full size."""
    troops: Tally | None = None
    """The army gains these troops, or this strength, even beyond its full size."""
    destroy: bool = False
    """If yes, the army is destroyed."""
    army_kind: Id | None = None
    """The army is now of this kind."""
    experience: Amount = 0
    """The unit gains this much experience, or with a minus loses it."""
    unit_points: Amount = 0
    """The unit is worth this many points more, or with a minus fewer."""
    heal: Id | None = None
    """The unit loses this wound, or `all`."""
    wound: Id | None = None
    """The unit has this wound."""
    lose_honour: Id | None = None
    """The unit loses this honour."""
    honour: Id | None = None
    """The unit wins this honour."""
    dies: bool = False
    """If yes, the unit is dead."""
    owner: Annotated[Id, _create_examples_field("player", "opponent", "none")] | None = None
    """The place passes to this holder, or to `none`."""
    kind: Id | None = None
    """The place is now of this kind."""
    forts: Amount = 0
    """The place gains this many forts, or with a minus loses them."""
    siege_turns: Amount = 0
    """The siege of the place counts as having lasted this many turns more."""
    razed: bool | None = None
    """This says whether the place now lies in ruins."""
    capital: bool = False
    """If yes, the place becomes the player's capital."""
    war: Role | None = None
    """The player is now at war with these players."""
    peace: Role | None = None
    """The player is now at peace with these players."""
    alliance: Role | None = None
    """The player is now allied with these players."""
    overlord: Annotated[Id, _create_examples_field("opponent", "player", "none")] | None = None
    """The player becomes the vassal of this player, or of `none`."""
    team: Annotated[Id, _create_examples_field("opponent", "player")] | None = None
    """The player goes over to this team, or to this player's team."""
    out: bool | None = None
    """This says whether the player is out of the campaign."""
    wins: bool = False
    """If yes, the player wins, and the campaign ends with this turn."""
    end: bool = False
    """If yes, the campaign ends with this turn."""
    fails: bool = False
    """If yes, the move, attack, capture, fortifying or razing that was about to happen does not."""
    modifier: Amount = 0
    """This is added to the roll for the capture or siege that is about to happen."""
    roll_on: Id | None = None
    """The player rolls on this table."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        """Return `data` as effect fields if it is a string, and otherwise unchanged.

        The string is `roll on TABLE`, the name of a boolean key, or else the text of a `note`.
        """
        if not isinstance(data, str):
            return data
        return _parse_effect_shorthand(data) or {"note": data}

    @property
    def actions(self) -> list[str]:
        """The names of the action fields that are set to a non-default value, in the order in which they are
        applied.
        """
        return [
            name
            for name, field in type(self).model_fields.items()
            if name not in ("who", "army", "unit", "place", "times", "lasts")
            and name in self.model_fields_set
            and getattr(self, name) != field.get_default(call_default_factory=True)
        ]


Effects = Annotated[
    list[Effect],
    Field(max_length=MAX_ENTRIES),
    BeforeValidator(_wrap_in_list, json_schema_input_type=list[Effect | ShortText] | Effect | ShortText),
]


class Trigger(FileModel):
    """A rule of the club's own: when something happens, if its conditions are met, then something follows."""

    model_config = ConfigDict(serialize_by_alias=True)

    name: Annotated[str, Field(max_length=80)] | None = None
    """This name is printed for the trigger, and its dice are recorded under it."""
    when: MomentName
    """This is what sets the trigger off."""
    which: CommaList[Id] = Field(default_factory=create_empty_list)
    """Only these grades, feats, items, counters or causes count."""
    each: CaseInsensitive[Literal["player", "army", "unit", "place", "team", "campaign"]] = "player"
    """At the start or end of a turn, it fires for each player, army, unit, place or team, or once for the campaign."""
    sides: CommaList[Id] = Field(default_factory=create_empty_list, alias="for", title="For")
    """It is only for these players or teams."""
    against: CommaList[Id] = Field(default_factory=create_empty_list)
    """The opponent must be one of these players or teams, or `neutrals`."""
    at: CommaList[Id] = Field(default_factory=create_empty_list)
    """It is only for these places, kinds of place or regions."""
    conditions: Conditions = Field(default_factory=create_empty_list, alias="if", title="If")
    """All of these conditions must be met."""
    if_any: Conditions = Field(default_factory=create_empty_list)
    """At least one of these conditions must be met too."""
    then: Effects = Field(default_factory=create_empty_list)
    """These things happen, in order."""
    otherwise: Effects = Field(default_factory=create_empty_list)
    """These things happen if the conditions are not met."""
    once: CaseInsensitive[Literal["a-turn", "a-year", "each", "ever"]] | None = None
    """It fires for each player only once a turn, once a year or once each, or only once ever for anybody."""

    @model_validator(mode="before")
    @classmethod
    def _reject_bare_effect(cls, data: Any) -> Any:
        """Return `data` unchanged. Raise `ValueError` if a string under `then` or `otherwise` is not an effect
        shorthand, because it would only be printed.
        """
        effects = [
            item for key in ("then", "otherwise") if isinstance(data, dict) for item in _wrap_in_list(data.get(key))
        ]
        for text in (item for item in effects if isinstance(item, str)):
            if not _parse_effect_shorthand(text):
                raise ValueError(
                    f"{quote_value(text)} is not an effect. Write it like {{gain: 2 gold}}, or {{note: ...}} for words."
                )
        return data

    @property
    def title(self) -> str:
        return self.name or "House rule"


class Table(FileModel):
    """A table that triggers roll on."""

    name: ShortText | None = None
    """This name is printed for the table."""
    dice: Amount = Field(default="d6", validate_default=True)
    """These dice are rolled, with any modifier: 2d6, or d6 + 1 per 3 cities."""
    lines: SkipEmpty[dict[TableKey, Effects]] = Field(default_factory=dict, max_length=200)
    """This says what each total, or range like 2-3, brings. A total that is left out brings nothing."""

    @model_validator(mode="before")
    @classmethod
    def _collect_lines(cls, data: Any) -> Any:
        """Return a copy of `data` with the keys that start with a digit moved under `lines`, or `data` itself if it has
        `lines` or is not a mapping.
        """
        if not isinstance(data, dict) or "lines" in data:
            return data
        lines = {key: value for key, value in data.items() if str(key)[:1].isdigit()}
        return {key: value for key, value in data.items() if key not in lines} | ({"lines": lines} if lines else {})


def map_trigger_keys(triggers: list[Trigger]) -> dict[str, Trigger]:
    """Return `triggers` by key: the slug of the name or else the `when`, with a number added to a repeated one."""
    triggers_by_key: dict[str, Trigger] = {}
    for trigger in triggers:
        key = prefix = slugify(trigger.name or "") or trigger.when
        occurrence = 1
        while key in triggers_by_key:
            occurrence += 1
            key = f"{prefix}-{occurrence}"
        triggers_by_key[key] = trigger
    return triggers_by_key
