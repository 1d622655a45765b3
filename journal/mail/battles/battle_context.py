"""The context for parsing one battle's report: the player for each side, the report's keys, and validation."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args

from pydantic.fields import FieldInfo

from engine.kernel.armies import parse_elements
from engine.kernel.battles import Battle
from engine.kernel.documents import Document
from engine.kernel.files import BattleReport
from engine.kernel.forms import parse_model
from engine.kernel.name_registry import NameRegistry
from engine.kernel.open_rounds import Lineup
from engine.kernel.problems import IllegalAnswerError, Refused
from engine.kernel.replay import Replay

BattleResult = dict[str, Any]
"""A battle report as plain data for results.yaml."""

ROLES = ("winner", "loser")


@dataclass(frozen=True, eq=False)
class BattleContext:
    replay: Replay[Any, Any]
    battle: Battle[Any]

    @property
    def key(self) -> str:
        return self.battle.key

    @property
    def names(self) -> NameRegistry:
        names: NameRegistry = (self.replay.current.after if self.replay.current else self.replay.position).names
        return names

    @property
    def place_name(self) -> str:
        return self.names.get_display_name(self.battle.sheet.at, "place")

    @property
    def entered_result(self) -> BattleResult | None:
        """The result that results.yaml already has for this battle, or None."""
        answer = self.replay.current.answers.get(self.key) if self.replay.current else None
        return answer.value.model_dump(mode="json", exclude_defaults=True) if answer else None

    @cached_property
    def players_by_side(self) -> dict[str, str | None]:
        """The commander of each side, or else the stand-in that the battle sheet names."""
        return {force.side: force.player or force.notes.get("stand_in") for force in self.battle.sheet.forces}

    def get_side(self, player: str | None) -> str | None:
        """Return the side that `player` commands or is a partner of, or None. If there are several, prefer the side
        that has their id.
        """
        player_sides = [side for side, side_player in self.players_by_side.items() if player and side_player == player]
        player_sides += [
            force.side
            for force in self.battle.sheet.forces
            if any(partner.side == player for partner in force.partners)
        ]
        return player if player in player_sides else next(iter(player_sides), None)

    def get_opposing_side(self, side: str) -> str:
        return next(other_side for other_side in self.players_by_side if other_side != side)

    def get_opponent(self, *players: str) -> str | None:
        """Return the commander of the first side that none of `players` is on, or None."""
        sides = {*map(self.get_side, players)}
        commanders = (player for side, player in self.players_by_side.items() if side not in sides)
        return next((player for player in commanders if player not in players), None)

    def is_commanded_by(self, player: str | None) -> bool:
        return player in self.battle.sheet.players

    @cached_property
    def report_keys(self) -> dict[str, FieldInfo]:
        return dict(get_args(self.replay.rules.results_form.model_fields["battles"].annotation)[0].model_fields)

    @cached_property
    def side_keys(self) -> dict[str, FieldInfo | None]:
        """The allowed keys of a side's entry. Keys that the campaign adds to the rule set's model map to None."""
        side_model: Any = self.report_keys["winner"].annotation
        return dict.fromkeys(self.battle.blank) | {
            key: field_info for key, field_info in side_model.model_fields.items() if key not in ("side", "partners")
        }

    @property
    def uses_points(self) -> bool:
        return "points" in self.battle.blank

    @property
    def requires_losses(self) -> bool:
        lost_field = self.side_keys.get("lost")
        return bool(
            lost_field
            and (lost_field.is_required() or ("lost" in self.battle.blank and lost_field.default is not None))
        )

    @property
    def tracks_losses(self) -> bool:
        return self.requires_losses or bool((lost_field := self.side_keys.get("lost")) and lost_field.default is None)

    @property
    def custom_keys(self) -> list[str]:
        """The keys that the campaign has added for a side's achievements, such as `took_camp`."""
        return [key for key, field_info in self.side_keys.items() if field_info is None]

    def validate_result(self, result: BattleResult) -> BattleReport:
        """Return `result` as a validated report with its derived fields completed. Raise `IllegalAnswerError` if it is
        invalid.
        """
        try:
            (report,) = parse_model(
                Document.from_data("", {"battles": [result]}), self.replay.rules.results_form, self.names
            ).battles
        except Refused as error:
            raise IllegalAnswerError(error.problems[0].message) from None
        self.battle.validate_report(report)
        settled_report: BattleReport = self.battle.complete_report(report)
        return settled_report

    def is_legal_result(self, result: BattleResult) -> bool:
        try:
            self.validate_result(result)
        except IllegalAnswerError:
            return False
        return True

    def merge_results(self, first_result: BattleResult, second_result: BattleResult) -> BattleResult | None:
        """Return the merge of `first_result` and `second_result` with the more detailed values, or None if they
        conflict or the merge is illegal.

        Raise `IllegalAnswerError` if either is illegal.
        """
        first_report, second_report = (self.validate_result(result) for result in (first_result, second_result))
        if first_report.is_draw or first_report.winner.side == second_report.winner.side:
            entries = {entry["side"]: entry for entry in list_side_entries(second_result)}
            winner, loser, *others = (entries[entry["side"]] for entry in list_side_entries(first_result))
            second_result = second_result | {"winner": winner, "loser": loser} | ({"others": others} if others else {})
            second_report = self.validate_result(second_result)
        if not _are_values_compatible(
            first_report.model_dump(exclude={"report"}), second_report.model_dump(exclude={"report"})
        ):
            return None
        merged_result = (
            second_result
            | first_result
            | {role: _merge_side_entries(first_result[role], second_result[role]) for role in ROLES}
        )
        return merged_result if self.is_legal_result(merged_result) else None


def iter_battle_contexts(replay: Replay[Any, Any]) -> Iterator[BattleContext]:
    """Yield a context for each battle of the current turn of `replay`, whether or not it has a result."""
    if replay.current:
        questions = [*replay.waiting.values(), *(answer.question for answer in replay.current.answers.values())]
        yield from (BattleContext(replay, question) for question in questions if isinstance(question, Battle))


def list_side_entries(result: BattleResult) -> list[dict[str, Any]]:
    """Return the entry of each side in `result`: the winner, the loser, and any others."""
    return [result["winner"], result["loser"], *result.get("others", ())]


def get_lineup(result: BattleResult) -> Lineup:
    return {
        entry["side"]: [partner["side"] for partner in entry.get("partners", ())] for entry in list_side_entries(result)
    }


def count_losses(losses: int | str) -> int:
    """Return the number of elements in `losses`, which is a number or a list of troop types."""
    return int(losses) if str(losses).isdecimal() else len(parse_elements(str(losses)))


def _are_values_compatible(first_value: Any, second_value: Any, key: str = "") -> bool:
    if first_value in (None, []) or second_value in (None, []) or first_value == second_value:
        return True
    if key in ("", *ROLES):
        return all(
            _are_values_compatible(first_value.get(child_key), second_value.get(child_key), child_key)
            for child_key in first_value | second_value
        )
    if key != "lost":
        return False
    if str(first_value).isdecimal() or str(second_value).isdecimal():
        return count_losses(first_value) == count_losses(second_value)
    return Counter(parse_elements(first_value.lower())) == Counter(parse_elements(second_value.lower()))


def _merge_side_entries(first_entry: Mapping[str, Any], second_entry: Mapping[str, Any]) -> dict[str, Any]:
    return {**first_entry, **second_entry} | {
        key: value for key, value in first_entry.items() if isinstance(value, str)
    }
