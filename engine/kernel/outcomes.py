"""Lookup tables for the result form: every possible report of a pending battle, validated and scored by its rules."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, NamedTuple, get_args

from engine.kernel.battles import Battle, Force, Stake
from engine.kernel.documents import normalize_raw_value
from engine.kernel.files import BattleReport, ResultsForm
from engine.kernel.forms import parse_answer_as
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError

MAX_TABLE_ROWS = 100_000
"""The size limit of a table. A larger one is skipped, and that part of a report is validated only on entry."""


@dataclass(frozen=True)
class ReportField:
    """One key of one side's entry in a battle report."""

    side: str
    key: str
    values: Sequence[Any]
    """The allowed values. The first is the default in a blank form."""


class Outcome(NamedTuple):
    is_legal: bool
    sentences: tuple[str, ...]
    """What the report would cost and score, or the reason why it is illegal."""
    drawn: bool = False
    """Whether the report's margin makes the battle a draw."""


@dataclass(frozen=True)
class OutcomeTable:
    fields: Sequence[ReportField]
    rows: Sequence[Outcome]
    """One outcome for each combination of the fields' values, with the last field varying fastest."""
    least_margin: int | None = None
    """If set, `rows` instead has one outcome for each difference between the two fields, ascending from this value."""


@dataclass(frozen=True)
class Verdict:
    """A winner and a grade. A report with this verdict is legal if its row in each of `tables` is legal."""

    winner: str
    loser: str
    result: str | None
    """One of the battle's grades, if it has any."""
    drawn: bool
    fields: Sequence[ReportField]
    tables: Sequence[OutcomeTable]
    lineup: Mapping[str, Sequence[str]]
    """The partners of each side: the winner, the loser, and then any others."""


def list_verdicts(battle: Battle[Any], results_model: type[ResultsForm], names: NameRegistry) -> list[Verdict]:
    """Return a verdict, with its outcome tables, for each possible winner and grade of `battle`. A grade that is a draw
    has only one.

    `results_model` is the rule set's model of results.yaml, and `names` supplies display names.
    """
    verdicts: list[Verdict] = []
    for result in battle.grades or [None]:
        for winner in battle.sheet.forces:
            forces = [winner, *(force for force in battle.sheet.forces if force is not winner)]
            builder = _OutcomeTableBuilder(battle, results_model, names, forces, result)
            tables = [table for stake in battle.stakes if (table := builder.build_table(stake))]
            lineup = {force.side: [partner.side for partner in force.partners] for force in forces}
            verdicts.append(
                Verdict(
                    winner.side, forces[1].side, result, builder.blank_report.is_draw, builder.fields, tables, lineup
                )
            )
            if builder.blank_report.is_draw:
                break
    return verdicts


def _get_default_fields(battle: Battle[Any], force: Force) -> Mapping[str, Sequence[Any]]:
    counts = range(force.facts.get("elements", force.strength) + 1)
    return {
        key: (False, True) if isinstance(default, bool) else (None, *counts) if default is None else counts
        for key, default in battle.blank.items()
    }


class _OutcomeTableBuilder:
    """A builder of outcome tables for the reports that have one winner and one grade."""

    def __init__(
        self,
        battle: Battle[Any],
        results_model: type[ResultsForm],
        names: NameRegistry,
        forces: Sequence[Force],
        result: str | None,
    ) -> None:
        self._battle, self._names, (winner, loser, *others) = battle, names, forces
        self._report_model: type[BattleReport] = get_args(results_model.model_fields["battles"].annotation)[0]
        self._roles = {"winner": winner.side, "loser": loser.side}
        self._report_header = battle.report_header | ({"result": result} if result else {})
        self._report_header |= {"others": [{"side": force.side} for force in others]} if others else {}
        self.fields = [
            ReportField(force.side, key, list(values))
            for side_force in forces
            for force in (side_force, *side_force.partners)
            for key, values in {**_get_default_fields(battle, force), **battle.fields(force, force is winner)}.items()
            if values
        ]
        self.blank_report = self._build_report("winner", {})

    def build_table(self, stake: Stake[Any]) -> OutcomeTable | None:
        """Return the outcome table for `stake`, or None if `stake` has no `margin` and the table would exceed
        `MAX_TABLE_ROWS`.
        """
        roles = {side: role for role, side in self._roles.items()}
        role_fields = [field for field in self.fields if field.side in roles]
        if stake.margin:
            return self._build_margin_table(stake, [field for field in role_fields if field.key == stake.margin])
        fields = [
            candidate_field
            for candidate_field in role_fields
            if stake.keys is None
            or {candidate_field.key, f"{roles[candidate_field.side]}.{candidate_field.key}"} & {*stake.keys}
        ]
        if prod(len(field.values) for field in fields) > MAX_TABLE_ROWS:
            return None
        winner_entries, loser_entries = (list(self._iter_side_entries(role, fields)) for role in self._roles)
        reports = (
            self.blank_report.model_copy(update={"winner": winner_entry, "loser": loser_entry})
            for winner_entry in winner_entries
            for loser_entry in loser_entries
        )
        return OutcomeTable(fields, [self._evaluate_report(stake, report) for report in reports])

    def _build_margin_table(self, stake: Stake[Any], fields: Sequence[ReportField]) -> OutcomeTable:
        winner_field, loser_field = fields
        trailing_reports = [
            self._build_report("loser", {loser_field.key: value}) for value in reversed(loser_field.values[1:])
        ]
        leading_reports = [self._build_report("winner", {winner_field.key: value}) for value in winner_field.values]
        return OutcomeTable(
            fields,
            [self._evaluate_report(stake, report) for report in (*trailing_reports, *leading_reports)],
            -len(trailing_reports),
        )

    def _iter_side_entries(self, role: str, fields: Sequence[ReportField]) -> Iterator[Any]:
        values_by_key = {field.key: field.values for field in fields if field.side == self._roles[role]}
        for values in product(*values_by_key.values()):
            yield getattr(self._build_report(role, dict(zip(values_by_key, values, strict=True))), role)

    def _build_report(self, role: str, entry: Mapping[str, Any]) -> BattleReport:
        sides = {
            side_role: {"side": side} | {field.key: field.values[0] for field in self.fields if field.side == side}
            for side_role, side in self._roles.items()
        }
        sides[role] |= entry
        return parse_answer_as(
            self._report_model, normalize_raw_value(self._report_header | sides), "This is not a report.", self._names
        )

    def _evaluate_report(self, stake: Stake[Any], report: BattleReport) -> Outcome:
        try:
            (stake.validate_report or self._battle.validate_report)(report)
        except IllegalAnswerError as error:
            return Outcome(False, (str(error),))
        completed_report = self._battle.complete_report(report)
        return Outcome(
            True, tuple(stake.describe_outcome(completed_report)), bool(stake.margin) and completed_report.is_draw
        )
