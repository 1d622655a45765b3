"""Battle results: the grades of victory, the models of a battle report, and their validation."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, ConfigDict, Field, ValidationInfo, model_validator

from engine.kernel.files import BattleReport, Whole
from engine.kernel.forms import CaseInsensitive, FileModel, Id, PlayerId, SkipEmpty, create_empty_list
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.text import format_suggestion, join_with_conjunction, quote_value, slugify
from engine.rulesets.club.amount_notation import Amount, UnsignedAmount
from engine.rulesets.club.field_types import (
    BoundedInt,
    BoundedNonNegativeInt,
    BoundedPositiveInt,
    CounterAmounts,
    NamedEntries,
    ShortText,
)
from engine.rulesets.club.rosters.models import FATE_KEY_PREFIX, KILLS_KEY_PREFIX, build_report_key, nest_unit_keys
from engine.toolkit.battles import Casualties
from engine.toolkit.dice import NEVER, Chance

DRAW = "draw"
"""The id of the grade that has no winner."""


class Grade(FileModel):
    name: str | None = None
    """This name is printed for the grade."""
    margin: BoundedNonNegativeInt | None = None
    """The grade needs at least this margin, if results go by margin."""
    score: Amount = 0
    """The winner scores this much, as does each side of a draw."""
    loser_score: Amount = 0
    """The loser scores this much."""
    gains: CounterAmounts = Field(default_factory=dict)
    """The winner gains these counters, as does each side of a draw."""
    loser_gains: CounterAmounts = Field(default_factory=dict)
    """The loser gains these counters."""
    claims: UnsignedAmount | None = None
    """The winner earns this many claims, as does each side of a draw. It is usually 1 for a win."""
    loser_claims: UnsignedAmount = 0
    """The loser earns this many claims."""
    takes: bool = True
    """If yes, an attacker who wins with this grade can take the place."""
    needs: Chance | None = None
    """The winner needs this roll to take a player's place, if not the usual one. A kind's own roll comes first."""
    loser: CaseInsensitive[Literal["retreats", "goes-home", "destroyed"]] = "retreats"
    """This says what becomes of the loser's armies."""
    dies_on: Chance = NEVER
    """Each of the loser's armies is destroyed on this roll."""
    loses: Amount = 0
    """The winner loses this much strength, as does each side of a draw."""
    loser_loses: Amount = 0
    """The loser loses this much strength."""

    @model_validator(mode="before")
    @classmethod
    def _expand_shorthand(cls, data: Any) -> Any:
        return {"score": data} if isinstance(data, str) else data


class Feat(FileModel):
    name: ShortText | None = None
    """These words follow the side's name, and say what it did: killed the general."""
    score: Amount = 0
    """The feat scores this much."""
    gains: CounterAmounts = Field(default_factory=dict)
    """The feat earns these counters."""
    routs: UnsignedAmount = 0
    """An enemy who is also beaten loses this much more strength. Only the largest such loss counts."""
    once: bool = False
    """If yes, only one side can perform the feat."""
    counted: bool = False
    """If yes, the feat is reported as a number, and rewarded that many times."""


class Earnings(NamedTuple):
    """The score, claims and counters that a result gives one side."""

    score: int | str
    margin_score: int
    claims: int
    """The number of claims, which applies only if places are captured by claims."""
    gains: Mapping[str, int | str]
    variable_claims: int | str = 0
    """The amount of further claims, if the grade's claims have dice or a ratio."""


class ResultRules(FileModel):
    grades: NamedEntries[Grade] = Field(default_factory=lambda: {"victory": Grade(), DRAW: Grade()})
    """These are the ways that a battle can end, the usual one first. The one called `draw` has no winner."""
    losses: bool = False
    """If yes, each side reports the strength that it lost, and is the weaker for it."""
    fled: bool = False
    """If yes, each side also reports what fled, which counts towards the margin but comes back."""
    margin: CaseInsensitive[Literal["points", "losses"]] | None = None
    """The margin is the difference in the points that the sides report, or in their losses."""
    score_every: BoundedPositiveInt | None = None
    """The winner scores 1 for every so much margin."""
    claim_every: BoundedPositiveInt | None = None
    """The winner earns a claim for every so much margin."""
    most_claims: Whole = 99
    """One battle can earn at most this many claims."""
    feats: NamedEntries[Feat] = Field(default_factory=dict)
    """A side also reports these feats, each under its own key."""

    @property
    def winning_grades(self) -> list[str]:
        return [grade for grade in self.grades if grade != DRAW]

    @property
    def is_graded_by_margin(self) -> bool:
        """Whether the margin determines the grade."""
        has_thresholds = any(grade.margin is not None for grade in self.grades.values())
        return has_thresholds or (self.margin == "points" and len(self.winning_grades) == 1)

    def get_grade_name(self, grade: str) -> str:
        return self.grades[grade].name or grade.replace("-", " ")

    def compute_earnings(self, result: str, margin: int | None, *, is_winner: bool) -> Earnings:
        """Return what the winner, or the loser if `is_winner` is false, earns from the grade `result` at `margin`. For
        a draw, pass `is_winner=True` for every side.
        """
        grade = self.grades[result]
        default_claims = int(result != DRAW and not self.claim_every)
        amount = grade.loser_claims if not is_winner else default_claims if grade.claims is None else grade.claims
        claims, variable_claims = (amount, 0) if isinstance(amount, int) else (0, amount)
        if not is_winner:
            return Earnings(grade.loser_score, 0, min(claims, self.most_claims), grade.loser_gains, variable_claims)
        winning_margin = 0 if result == DRAW else margin or 0
        claims += winning_margin // self.claim_every if self.claim_every else 0
        margin_score = winning_margin // self.score_every if self.score_every else 0
        return Earnings(grade.score, margin_score, min(claims, self.most_claims), grade.gains, variable_claims)

    def infer_grade(self, margin: int | None) -> str:
        """Return the grade that `margin` implies, for a report that names none. Return the first winning grade if
        `margin` is None or grades do not depend on it.
        """
        if margin is None or not self.is_graded_by_margin:
            return self.winning_grades[0]
        thresholds = {
            grade: 1 if (grade_margin := self.grades[grade].margin) is None else grade_margin
            for grade in self.winning_grades
        }
        reached_grades = [grade for grade in self.winning_grades if thresholds[grade] <= margin]
        if reached_grades or DRAW not in self.grades:
            return max(reached_grades, key=thresholds.__getitem__, default=min(thresholds, key=thresholds.__getitem__))
        return DRAW


def _parse_feat_count(value: Any) -> Any:
    """Return 1 if `value` means yes, 0 if it means no, and otherwise `value`."""
    token = slugify(value) if isinstance(value, str) else None
    return 1 if token in ("yes", "true", "y") else 0 if token in ("no", "false", "n") else value


def _expand_entries(value: Any) -> Any:
    """Return `value` as a list if it is one mapping or a comma-separated string of names, and otherwise unchanged."""
    if isinstance(value, dict):
        return [value]
    return [name.strip() for name in value.split(",") if name.strip()] if isinstance(value, str) else value


class AllyReport(FileModel):
    lost: BoundedNonNegativeInt = 0
    """The contingent lost this much strength."""
    kills: BoundedNonNegativeInt = 0
    """The contingent destroyed this much strength."""


class Participant(Casualties):
    """This is one player's part of a battle report. Each of the campaign's feats is a key here too."""

    model_config = ConfigDict(json_schema_extra={"additionalProperties": True})

    feats: SkipEmpty[dict[Id, Annotated[BoundedNonNegativeInt, BeforeValidator(_parse_feat_count)]]] = Field(
        default_factory=dict
    )
    """The side performed these feats."""
    fates: SkipEmpty[dict[Id, Id]] = Field(default_factory=dict)
    """This says what happened to each named unit, if anything did."""
    kills_by_unit: SkipEmpty[dict[Id, BoundedNonNegativeInt]] = Field(default_factory=dict)
    """Each named unit made this many kills."""

    @model_validator(mode="before")
    @classmethod
    def _collect_feats(cls, data: Any) -> Any:
        """Return `data` with the keys that are not fields moved under `feats`. A bare side name is expanded to a
        mapping.
        """
        if not isinstance(data, dict):
            return {"side": data} if isinstance(data, str) else data
        data = nest_unit_keys(data)
        field_keys = {slugify(key) for key in cls.model_fields}
        feats = {key: value for key, value in data.items() if slugify(key) not in field_keys and "side" in data}
        return {key: value for key, value in data.items() if key not in feats} | ({"feats": feats} if feats else {})

    @property
    def flat_values(self) -> dict[str, Any]:
        """The values of `fates` and `kills_by_unit`, by the result form's keys."""
        fates = {build_report_key(FATE_KEY_PREFIX, unit): fate.replace("-", " ") for unit, fate in self.fates.items()}
        return fates | {build_report_key(KILLS_KEY_PREFIX, unit): kills for unit, kills in self.kills_by_unit.items()}

    @property
    def performed_feats(self) -> dict[str, int]:
        return {feat: feat_count for feat, feat_count in self.feats.items() if feat_count}


class Side(Participant):
    """This is one side's part of a battle report. Each of the campaign's feats is a key here too."""

    fled: BoundedNonNegativeInt = 0
    """This much strength fled the table."""
    points: BoundedInt = 0
    """The side scored this many points on the table."""
    ally_lost: BoundedNonNegativeInt = 0
    """The contingents on this side lost this much strength."""
    ally_kills: BoundedNonNegativeInt = 0
    """The contingents on this side caused this much of the enemy's losses."""
    allies: SkipEmpty[dict[PlayerId, AllyReport]] = Field(default_factory=dict)
    """If there were several contingents, give the same two numbers for each."""
    partners: Annotated[list[Participant], BeforeValidator(_expand_entries)] = Field(default_factory=create_empty_list)
    """These other players fought on this side. Give each one's name, or their `side`, `lost` and feats."""

    @property
    def partner_entries(self) -> Sequence[Participant]:
        return self.partners


class Report(BattleReport):
    winner: Side
    """This is the side that won, or either side of a draw."""
    loser: Side
    """This is the other side."""
    others: Annotated[list[Side], BeforeValidator(_expand_entries)] = Field(default_factory=create_empty_list)
    """These are any further sides. They lost too, or shared the draw."""
    result: Id | None = None
    """This is the grade, such as `draw`. Without it, the grade is the usual one, or the one that the margin gives."""

    @model_validator(mode="before")
    @classmethod
    def _set_default_place(cls, data: Any, info: ValidationInfo) -> Any:
        """Return `data` with a default for `at` if the name registry in `info.context` has only one place."""
        places = info.context.kinds["place"] if isinstance(info.context, NameRegistry) else ()
        return {"at": next(iter(places))} | data if len(places) == 1 and isinstance(data, dict) else data

    @property
    def is_draw(self) -> bool:
        return self.result == DRAW

    @property
    def side_entries(self) -> Sequence[Side]:
        return self.winner, self.loser, *self.others


def validate_result(rules: ResultRules, report: Report, get_side_name: Callable[[str], str]) -> None:
    """Raise `IllegalAnswerError` if `report` is invalid under `rules`, regardless of the armies. `get_side_name` maps a
    side to its display name for the message.
    """
    if report.result and report.result not in rules.grades:
        grade_names = join_with_conjunction(rules.grades, "or")
        hint = format_suggestion(report.result, rules.grades)
        raise IllegalAnswerError(f"The `result` is {grade_names}, not {quote_value(report.result)}.{hint}")
    loser = max(report.side_entries[1:], key=lambda side: side.points)
    if report.winner.points < loser.points and not report.is_draw:
        raise IllegalAnswerError(
            f"{get_side_name(loser.side)} has more `points` than the winner. Swap the sides, or the points."
        )
    entries = [entry for side in report.side_entries for entry in (side, *side.partners)]
    for entry in entries:
        _validate_side_report(rules, entry)
    for feat, entry_count in Counter(feat for entry in entries for feat in entry.performed_feats).items():
        if entry_count > 1 and rules.feats[feat].once:
            raise IllegalAnswerError(
                f"Only one side can have `{feat.replace('-', '_')}`. Give it to the one that was first."
            )


def _validate_side_report(rules: ResultRules, side: Participant) -> None:
    is_reported = {"lost": rules.losses, "fled": rules.fled, "points": rules.margin == "points"}
    for key, setting in (("lost", "losses: yes"), ("fled", "fled: yes"), ("points", "margin: points")):
        if getattr(side, key, 0) not in (0, "0") and not is_reported[key]:
            raise IllegalAnswerError(
                f"This campaign takes no `{key}`. Take it out, or write `{setting}` under `results`."
            )
    for feat, feat_count in side.feats.items():
        if feat not in rules.feats:
            keys = ["side", *(key for key in is_reported if is_reported[key]), *rules.feats]
            hint = format_suggestion(feat, keys) or f" The keys are {join_with_conjunction(keys)}."
            raise IllegalAnswerError(f"There is no key {quote_value(feat)} here.{hint}")
        if feat_count > 1 and not rules.feats[feat].counted:
            raise IllegalAnswerError(f"`{feat.replace('-', '_')}` is yes or no, not {feat_count}.")
