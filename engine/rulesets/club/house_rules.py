"""The model of a club's house rules: the core settings, and the optional blocks, which are disabled by default."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field

from engine.kernel.files import HouseRules
from engine.kernel.forms import CaseInsensitive, CommaList, FileModel, Id, SkipEmpty, create_empty_list
from engine.kernel.problems import KeyPath
from engine.kernel.text import format_title
from engine.rulesets.club.field_types import Block, NamedEntries
from engine.rulesets.club.grades import ResultRules
from engine.rulesets.club.map_model import Kind
from engine.rulesets.club.settings.battles import BattleSize, Contingents, JointBattles, Neutrals, Support
from engine.rulesets.club.settings.diplomacy import Allies, Downfall, War
from engine.rulesets.club.settings.economy import CounterRules, Gifts, Income, Item
from engine.rulesets.club.settings.event_table import EventTable
from engine.rulesets.club.settings.forces import Armies, Muster, Supply, Winter
from engine.rulesets.club.settings.hidden import Hidden
from engine.rulesets.club.settings.play_modes import Attack, Challenge, Movement, TurnOrder
from engine.rulesets.club.settings.rosters import ArmyKind, Regroup, Rest, Rosters
from engine.rulesets.club.settings.territory import Capture, CaptureMethod, Fortify, Raze, Sieges, Victory
from engine.rulesets.club.settings.triggers import MAX_TRIGGERS, Effect, Table, Trigger, map_trigger_keys
from engine.toolkit import nouns
from engine.toolkit.nouns import Noun
from engine.toolkit.retreats import Retreating

_DEFAULT_CAPTURE_METHODS: dict[str, CaptureMethod] = {
    "march": "entering",
    "attack": "winning",
    "challenge": "claims",
    "free": "umpire",
}
_ORDER_INSTRUCTIONS = {
    "march": "Give `moves`, like [{from: here, to: there}].",
    "attack": "Name a place under `attacks`.",
    "challenge": "Name a player under `challenge`.",
    "any": "Play whom you like, and tell the umpire.",
    "free": "Write what you do under `text`.",
}


class Words(nouns.Words):
    turn: Noun = Noun("turn")
    """This is your word for a turn, such as round or week."""
    points: Noun = Noun("point")
    """This is your word for what a battle's size is measured in."""
    neutrals: Noun = Noun("the neutrals")
    """This is your name for those who fight for a place that is nobody's."""
    fort: Noun = Noun("fort")
    """This is your word for what fortifying builds."""
    vassal: Noun = Noun("vassal")
    """This is your word for a player who has an overlord."""
    overlord: Noun = Noun("overlord")
    """This is your word for a player who has a vassal."""


class EffectEntry(NamedTuple):
    """An effect in a trigger or a table."""

    source: str
    """The effect's identifier in a position, such as `triggers/KEY/then/0`."""
    path: KeyPath
    name: str
    """The name of the trigger or table that contains the effect."""
    effect: Effect


class ClubHouseRules(HouseRules):
    play: CaseInsensitive[Literal["march", "attack", "challenge", "free"]] = "free"
    """This chooses the game: armies march, players name a place to attack, they challenge each other, or the umpire
    says.
    """
    order: CaseInsensitive[TurnOrder] | None = None
    """This says who acts when. Players usually act together, but the smallest goes first in challenges."""
    words: Words = Field(default_factory=Words)
    """These are your own words for things."""
    tabletop: Annotated[str, Field(max_length=20_000)] = ""
    """Your own text for the rules page and the battle sheets says which game is played on the table, and how."""
    kinds: NamedEntries[Kind] = Field(default_factory=dict)
    """These are the kinds of place, and what each is worth. `any` is every place, and `capital` is a ruler's own
    capital.
    """
    counters: NamedEntries[CounterRules] = Field(default_factory=dict)
    """These are numbers that each player has, such as gold or glory."""
    armies: Block[Armies] = None
    """This says how many armies each player has, and how strong they are."""
    move: Movement = Field(default_factory=Movement)
    """This says how armies march."""
    attack: Attack = Field(default_factory=Attack)
    """This says what can be attacked."""
    challenge: Challenge = Field(default_factory=Challenge)
    """This says who can be challenged."""
    truce: CommaList[Id] = Field(default_factory=create_empty_list)
    """In these seasons nobody marches, attacks or challenges."""
    results: ResultRules = Field(default_factory=ResultRules)
    """This says how a battle can end, and what each result brings."""
    retreat: Retreating = Field(default_factory=Retreating)
    """This says where a beaten army goes."""
    capture: Capture = Field(default_factory=Capture)
    """This says how a place is taken."""
    victory: Victory = Field(default_factory=Victory)
    """This says what scores, and what ends the campaign early."""
    adjudicate: bool = False
    """If yes, players may add orders in words, and the umpire is asked each turn what else happened."""
    publish_orders: bool = False
    """If yes, orders in words are printed once the turn is locked."""
    battle_size: Block[BattleSize] = None
    """This sets the points that each side brings to the table."""
    income: Block[Income] = None
    """Places pay counters to their holders."""
    shop: SkipEmpty[dict[Id, Item]] = Field(default_factory=dict)
    """Players can buy these things."""
    gifts: Block[Gifts] = None
    """Players can hand each other counters or places."""
    war: Block[War] = None
    """Nobody may be invaded until war is declared."""
    allies: Block[Allies] = None
    """Players can make alliances."""
    support: Block[Support] = None
    """An army can stand still to help in a battle nearby."""
    contingents: Block[Contingents] = None
    """A player can send a few troops to another player's battle."""
    joint_battles: Block[JointBattles] = None
    """Allies at one place fight on one side, and each has their own losses and score."""
    downfall: Block[Downfall] = None
    """A player who is brought down is out, or becomes a vassal."""
    muster: Block[Muster] = None
    """Lost strength comes back."""
    sieges: Block[Sieges] = None
    """Places have walls, and must be besieged."""
    fortify: Block[Fortify] = None
    """Players can build forts."""
    raze: Block[Raze] = None
    """Players can strip their own places for plunder."""
    supply: Block[Supply] = None
    """Armies need friendly land nearby."""
    winter: Block[Winter] = None
    """This says what happens between years."""
    events: Block[EventTable] = None
    """Dice are rolled on a table of events."""
    neutrals: Block[Neutrals] = None
    """A place that is nobody's has to be fought for."""
    rosters: Block[Rosters] = None
    """Players have named units and characters, who gain experience, wounds and honours."""
    army_kinds: NamedEntries[ArmyKind] = Field(default_factory=dict)
    """These are the kinds of army, such as a garrison or guns. `any` is every army."""
    regroup: Block[Regroup] = None
    """Armies can split and merge."""
    rest: Block[Rest] = None
    """An army can spend its turn recovering."""
    hidden: Block[Hidden] = None
    """The campaign is double-blind: each player knows only what their own forces see and hear."""
    triggers: SkipEmpty[list[Trigger]] = Field(default_factory=create_empty_list, max_length=MAX_TRIGGERS)
    """These are rules of your own: when something happens, if a condition is met, then something follows."""
    tables: SkipEmpty[dict[Id, Table]] = Field(default_factory=dict, max_length=MAX_TRIGGERS)
    """These are the tables that triggers roll on."""

    @property
    def triggers_by_key(self) -> dict[str, Trigger]:
        return map_trigger_keys(self.triggers)

    def get_table_name(self, table_id: str) -> str:
        return self.tables[table_id].name or format_title(table_id)

    def iter_effects(self) -> Iterator[EffectEntry]:
        """Yield every effect in `triggers` and `tables`."""
        groups: list[tuple[str, KeyPath, str, list[Effect]]] = [
            (f"triggers/{key}/{branch}", ("triggers", index, branch), trigger.title, getattr(trigger, branch))
            for index, (key, trigger) in enumerate(self.triggers_by_key.items())
            for branch in ("then", "otherwise")
        ]
        groups += [
            (f"tables/{key}/{line}", ("tables", key, "lines", line), self.get_table_name(key), effects)
            for key, table in self.tables.items()
            for line, effects in table.lines.items()
        ]
        for source, path, name, effects in groups:
            for index, effect in enumerate(effects):
                yield EffectEntry(f"{source}/{index}", (*path, index), name, effect)

    @property
    def turn_order(self) -> TurnOrder:
        """The `order` setting, or the default for the play mode."""
        return self.order or ("smallest-first" if self.play == "challenge" else "together")

    @property
    def capture_method(self) -> CaptureMethod:
        """The `capture.by` setting, or the default for the play mode."""
        return self.capture.by or _DEFAULT_CAPTURE_METHODS[self.play]

    @property
    def is_umpired(self) -> bool:
        return self.play == "free" or self.adjudicate

    @property
    def order_instructions(self) -> str:
        return _ORDER_INSTRUCTIONS["any" if self.turn_order == "any" else self.play]

    def _merge_fields(self, changes: Self) -> Self:
        """Return these rules with the explicitly set fields of `changes` merged in recursively.

        For example, changing one trait of one kind preserves its other traits.
        """
        merged_rules: Self = _merge_settings(self, changes)
        return merged_rules


def _merge_settings(base: Any, override: Any) -> Any:
    if isinstance(base, FileModel) and isinstance(override, FileModel):
        return base.model_copy(
            update={
                key: _merge_settings(getattr(base, key), getattr(override, key)) for key in override.model_fields_set
            }
        )
    if (
        isinstance(base, dict)
        and isinstance(override, dict)
        and all(isinstance(entry, FileModel) for entry in override.values())
    ):
        return base | {key: _merge_settings(base.get(key), value) for key, value in override.items()}
    return override
