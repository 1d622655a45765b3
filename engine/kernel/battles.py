"""Battles: the battle sheet for the tabletop game, and the question that waits for its report."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any, ClassVar

from engine.kernel.files import BattleReport
from engine.kernel.position import Position
from engine.kernel.questions import Question, RandomSource
from engine.kernel.text import join_with_conjunction


@dataclass(frozen=True, kw_only=True)
class Force:
    side: str
    player: str | None
    """The player who commands this force at the table, if the rules specify one."""
    strength: int
    """The strength in the rule set's unit. The odds of a diced battle are proportional to it."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Extra values for `status --json` and the battle sheet, such as `pips`."""
    army: str = ""
    """The name of the force's army list."""
    troops: Sequence[str] = ()
    """The force's troops, with one line per block."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """Extra values for the rule set's template."""
    partners: Sequence[Force] = ()
    """The forces of the other players on this side. `strength` includes them."""


@dataclass(frozen=True, kw_only=True)
class BattleSheet:
    at: str
    forces: tuple[Force, ...]
    """The force of each side, of which there are at least two."""
    defender: str | None
    rematch: bool = False
    """Whether these sides have already fought here this turn."""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """Extra values for `status --json` and the battle sheet, such as `board`."""
    notes: Mapping[str, Any] = field(default_factory=dict)
    """Extra values for the rule set's template."""

    @property
    def key(self) -> str:
        return build_battle_key(self.at, (force.side for force in self.forces), self.rematch)

    @property
    def story_file_name(self) -> str:
        """The name of the battle's Markdown story in the turn's directory, unless the report names another file."""
        return re.sub(r"[^\w-]", "-", self.key) + ".md"

    @property
    def participants(self) -> list[Force]:
        """Each side's force, followed by its partners'."""
        return [participant for force in self.forces for participant in (force, *force.partners)]

    @property
    def players(self) -> list[str]:
        """The players who take part."""
        return [force.player for force in self.participants if force.player]

    def get_force(self, side: str) -> Force:
        return {force.side: force for force in self.participants}[side]


def build_battle_key(place: str, sides: Iterable[str], is_rematch: bool = False) -> str:
    return "/".join(["battle", place, *sorted(sides), *["rematch"] * is_rematch])


def format_battle_title(position: Position, sheet: BattleSheet, noun: str = "battle", *, has_place: bool = True) -> str:
    """Return the title of the battle in `sheet`, such as `The second battle at Capua between Ann and Bob`.

    `position` supplies display names, and `noun` is the word for the battle. The place is omitted if `has_place` is
    false.
    """
    side_names = join_with_conjunction(format_side_name(force, position.called) for force in sheet.forces)
    place_text = f" at {position.place_name(sheet.at)}" * has_place
    return f"The {'second ' * sheet.rematch}{noun}{place_text} between {side_names}"


def format_side_name(force: Force, get_name: Callable[[str], str]) -> str:
    """Return the name of the side of `force`, such as `Ann` or `Ann (with Dee)`. `get_name` maps a side to its display
    name.
    """
    partner_names = join_with_conjunction(get_name(partner.side) for partner in force.partners)
    return get_name(force.side) + f" (with {partner_names})" * bool(force.partners)


def get_report_key(report: BattleReport) -> str:
    """Return the key of the battle that `report` is for."""
    return build_battle_key(report.at, (entry.side for entry in report.side_entries), report.rematch)


@dataclass(frozen=True)
class Stake[R: BattleReport]:
    """A consequence of a battle, which its result form previews. It must not reveal secrets."""

    describe_outcome: Callable[[R], Iterable[str]] = lambda report: ()
    """A callback that returns sentences describing what a legal report would cost or score."""
    keys: Collection[str] | None = None
    """The report keys that the stake depends on, such as `lost` or `loser.lost`, or None for all of them.

    The other keys are left blank during validation.
    """
    validate_report: Callable[[R], None] | None = None
    """A subset of `Battle.validate_report`, for cases where blank keys would fail the full validation.

    Together, the stakes' validators must be equivalent to the battle's.
    """
    margin: str | None = None
    """An alternative to `keys`: a numeric key such as `points`, if the stake depends only on the winner's lead in it.
    """


@dataclass(frozen=True, kw_only=True)
class Battle[R: BattleReport](Question):
    """A request for a battle report. Its `key` must equal `sheet.key`."""

    kind: ClassVar[str] = "battle"
    rule: str = "battle-report"
    sheet: BattleSheet
    validate_report: Callable[[R], None] = lambda report: None
    """A callback that raises `IllegalAnswerError` if the report is impossible."""
    roll_losses: Callable[[Force, Force, RandomSource], tuple[dict[str, Any], dict[str, Any]]] = (
        lambda winner, loser, draw: ({}, {})
    )
    """A callback that returns random values for the remaining keys of the winner's and the loser's entries in a legal
    report.
    """
    roll_other_losses: Callable[[Force, RandomSource], dict[str, Any]] = lambda force, draw: {}
    """A callback that returns random values for the remaining keys of a third or later side's entry, which is listed
    under `others`.
    """
    blank: Mapping[str, Any] = field(default_factory=dict)
    """The default entry for a side in an answer stub, without its `side` key: `{"lost": 0}`."""
    grades: Mapping[str, str] = field(default_factory=dict)
    """The allowed values of the report's `result`, if there is a choice: names by id, with the default first."""
    roll_grade: Callable[[RandomSource], str] | None = None
    """An optional callback that returns a random `result` for the report."""
    complete_report: Callable[[R], R] = lambda report: report
    """A callback that returns a legal report with its derived values added, such as the `result` that follows from a
    margin.
    """
    fields: Callable[[Force, bool], Mapping[str, Sequence[Any]]] = lambda force, is_winner: {}
    """A callback that returns the values that the result form offers for each key of a side's entry.

    It is needed only where they cannot be inferred from `blank` and the force's strength.
    """
    stakes: Sequence[Stake[R]] = (Stake(),)
    """The consequences to preview. All combinations of each stake's keys are evaluated, so prefer several small stakes.
    """

    @property
    def report_header(self) -> dict[str, Any]:
        """The report keys that identify this battle."""
        return {"at": self.sheet.at} | ({"rematch": True} if self.sheet.rematch else {})

    def roll_answer(self, draw: RandomSource) -> dict[str, Any]:
        """Return a random legal report, rolled with `draw`, as plain data. Each side's probability of winning is
        proportional to its strength.
        """
        forces = sorted(self.sheet.forces, key=lambda force: force.side)
        thresholds = list(accumulate(force.strength for force in forces))
        winner = forces.pop(min(bisect_right(thresholds, draw(max(1, thresholds[-1]))), len(forces) - 1))
        loser, *others = forces
        winner_entry, loser_entry = self.roll_losses(winner, loser, draw)
        grade_entry = {"result": self.roll_grade(draw)} if self.roll_grade else {}
        other_entries = [{"side": force.side, **self.roll_other_losses(force, draw)} for force in others]
        return (
            self.report_header
            | grade_entry
            | {"winner": {"side": winner.side, **winner_entry}, "loser": {"side": loser.side, **loser_entry}}
            | ({"others": other_entries} if others else {})
        )

    def to_json(self) -> dict[str, Any]:
        sides = {force.side: {"strength": force.strength, **force.facts} for force in self.sheet.forces}
        grades = {"results": list(self.grades)} if self.grades else {}
        return super().to_json() | dict(self.sheet.facts) | grades | {"defender": self.sheet.defender, "sides": sides}
