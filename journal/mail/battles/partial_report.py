"""Accumulation of the facts that a sender states about a battle, and their resolution into one result."""

from collections import defaultdict
from typing import Any, NamedTuple

from engine.kernel.armies import format_elements
from engine.kernel.problems import IllegalAnswerError
from journal.mail.battles.battle_context import ROLES, BattleContext, BattleResult, count_losses

OBJECTIVES = ("general", "camp")

type SideEntry = dict[str, Any]


class SideScore(NamedTuple):
    """One side's half of a score: the elements that it destroyed or, if the campaign uses points, the points it
    scored.
    """

    number: int
    flags: str
    """Contains `g` if the enemy general was destroyed, and `c` if the enemy camp was."""


class PartialBattleReport:
    """The facts stated so far about a battle. Sides are indexed 0 and 1, in battle sheet order."""

    def __init__(self, context: BattleContext, sender: str | None) -> None:
        self.context, self.sides = context, list(context.players_by_side)
        sender_side = context.get_side(sender)
        if len(self.sides) > 2:  # Two sides suffice to detect a result, which `build_result` then refuses.
            self.sides = sorted(self.sides, key=lambda side: side != sender_side)[:2]
        self.sender_index = self.sides.index(sender_side) if sender_side else None
        self.winners: dict[bool, set[int]] = defaultdict(set)
        """The stated winners, keyed by whether their sentence has a score, which marks the final result."""
        self.scores: list[tuple[SideScore, SideScore]] = []
        self.loss_counts: dict[int, set[int]] = defaultdict(set)
        """The stated numbers of losses, by side index."""
        self.lost_troop_types: dict[int, list[str]] = defaultdict(list)
        self.details: dict[int, SideEntry] = defaultdict(dict)
        self.unattributed_objectives: set[str] = set()
        """The objectives that were reported lost without saying by which side."""
        self.grade: str | None = None

    @property
    def has_result(self) -> bool:
        has_both_counts = len(self.loss_counts) == 2 or len(self._get_points()) == 2
        return bool(any(self.winners.values()) or self.scores or has_both_counts or self.grade == "draw")

    def build_result(self, fallback_result: BattleResult | None = None) -> BattleResult:
        """Return the result, taking unstated values from `fallback_result`. An unattributed lost camp is recorded
        against the loser.

        Raise `IllegalAnswerError` if the result is incomplete or ambiguous, or states facts about a battle with more
        than two sides.
        """
        if len(self.context.players_by_side) > 2:
            if fallback_result and not (self.has_result or self.loss_counts or self.details):
                return fallback_result
            raise IllegalAnswerError("This battle has more than two sides, so its result must name them all.")
        winner = self._resolve_winner(fallback_result)
        for objective in self.unattributed_objectives:
            if not any(f"{objective}_lost" in side_details for side_details in self.details.values()):
                if objective == "general":
                    raise IllegalAnswerError("It does not say whose general fell.")
                self.details[1 - winner][f"{objective}_lost"] = True
        fallback_entries = (
            {self.sides.index(fallback_result[role]["side"]): fallback_result[role] for role in ROLES}
            if fallback_result
            else {}
        )
        grade = self.grade or ("draw" if self._is_tied() and not any(self.winners.values()) else None)
        heading = (fallback_result or self.context.battle.report_header) | (
            {"result": grade} if grade in self.context.battle.grades else {}
        )
        candidates = [
            heading
            | {
                role: self._build_side_entry(side_index, fallback_entries.get(side_index, {}), score)
                for role, side_index in zip(ROLES, (winner, 1 - winner), strict=True)
            }
            for score in self._list_score_assignments(winner)
        ]
        if (
            len(legal_candidates := [candidate for candidate in candidates if self.context.is_legal_result(candidate)])
            > 1
            and legal_candidates[0] != legal_candidates[1]
        ):
            raise IllegalAnswerError("That score could be read either way round. Say what each side lost.")
        return (legal_candidates or candidates)[0]

    def _get_points(self) -> dict[int, int]:
        return {side: side_details["points"] for side, side_details in self.details.items() if "points" in side_details}

    def _is_tied(self) -> bool:
        return any(first_score.number == second_score.number for first_score, second_score in self.scores)

    def _resolve_winner(self, fallback_result: BattleResult | None) -> int:
        winners, battle = self.winners[True] or self.winners[False], self.context.battle
        if winners and self.grade == "draw":
            raise IllegalAnswerError("This speaks of both a winner and a draw.")
        if len(winners) == 1:
            return next(iter(winners))
        if not winners and fallback_result:
            return self.sides.index(fallback_result["winner"]["side"])
        if not winners and (self.grade == "draw" or self._is_tied()):
            if "draw" in battle.grades or self.context.uses_points:
                return self.sender_index or 0
            raise IllegalAnswerError("This battle cannot be drawn. Say who won.")
        if not winners and len(points := self._get_points()) == 2:
            return max(points, key=points.__getitem__)
        if not (winners or self.scores or battle.grades) and len(self.loss_counts) == 2:
            side_with_fewer_losses, side_with_more_losses = sorted(
                self.loss_counts, key=lambda side: max(self.loss_counts[side])
            )
            if max(self.loss_counts[side_with_fewer_losses]) < max(self.loss_counts[side_with_more_losses]):
                return side_with_fewer_losses
        raise IllegalAnswerError("It is not clear who won.")

    def _list_score_assignments(self, winner: int) -> list[dict[int, SideScore]]:
        """Return the possible scores by side index, or `[{}]` if none was stated. If `winner` is the sender, a lower
        first number may be their own.

        Raise `IllegalAnswerError` if the report has conflicting scores.
        """
        if len({tuple(sorted(score)) for score in self.scores}) > 1:
            raise IllegalAnswerError("This gives more than one score.")
        if not self.scores:
            return [{}]
        first_score, second_score = self.scores[0]
        is_ascending = first_score.number < second_score.number
        default_assignment = (
            {winner: second_score, 1 - winner: first_score}
            if is_ascending
            else {winner: first_score, 1 - winner: second_score}
        )
        return (
            [default_assignment, {winner: first_score, 1 - winner: second_score}]
            if is_ascending and winner == self.sender_index
            else [default_assignment]
        )

    def _has_lost(self, side_index: int, objective: str, score: dict[int, SideScore]) -> bool:
        return f"{objective}_lost" in self.details.get(side_index, {}) or bool(
            score and objective[0] in score[1 - side_index].flags
        )

    def _build_side_entry(self, side_index: int, fallback_entry: SideEntry, score: dict[int, SideScore]) -> SideEntry:
        context, name = self.context, self.context.names.get_display_name(self.sides[side_index], "side")
        parsed_entry = self._build_losses(
            side_index, fallback_entry, score[1 - side_index].number if score and not context.uses_points else None
        )
        parsed_entry |= {"points": score[side_index].number} if score and context.uses_points else {}
        parsed_entry |= self.details.get(side_index, {})
        for objective in OBJECTIVES:
            parsed_entry |= {f"{objective}_lost": True} if self._has_lost(side_index, objective, score) else {}
            custom_keys = [custom_key for custom_key in context.custom_keys if objective in custom_key.split("_")]
            parsed_entry |= dict.fromkeys(custom_keys if self._has_lost(1 - side_index, objective, score) else (), True)
        entry = (
            {"side": self.sides[side_index]}
            | fallback_entry
            | {key: parsed_entry[key] for key in parsed_entry if key in context.side_keys}
        )
        if context.requires_losses and "lost" not in entry:
            has_elements = "elements" in context.battle.sheet.forces[side_index].facts
            raise IllegalAnswerError(f"It does not say how {'many elements' if has_elements else 'much'} {name} lost.")
        if context.uses_points and "points" not in entry:
            raise IllegalAnswerError(f"It does not say how many points {name} scored.")
        return entry

    def _build_losses(self, side_index: int, fallback_entry: SideEntry, opponent_score: int | None) -> SideEntry:
        if not self.context.tracks_losses:
            return {}
        counts, troop_types = self.loss_counts.get(side_index, set()), self.lost_troop_types.get(side_index, [])
        totals = (
            {opponent_score} if opponent_score is not None else counts or ({len(troop_types)} if troop_types else set())
        )
        if len(totals) > 1 or (totals and max(counts, default=0) > max(totals)):
            name = self.context.names.get_display_name(self.sides[side_index], "side")
            raise IllegalAnswerError(f"This gives more than one number for what {name} lost.")
        has_new_total = totals and not ("lost" in fallback_entry and totals == {count_losses(fallback_entry["lost"])})
        parsed_entry: SideEntry = {"lost": min(totals)} if has_new_total else {}
        return (
            parsed_entry | self._build_losses_by_type(side_index, format_elements(troop_types))
            if troop_types and totals == {len(troop_types)}
            else parsed_entry
        )

    def _build_losses_by_type(self, side_index: int, troops: str) -> SideEntry:
        keys = self.context.side_keys
        if "troops" in keys and self.context.battle.sheet.forces[side_index].player:
            return {"troops": troops}
        return {"lost": troops} if (lost_field := keys.get("lost")) and lost_field.annotation is str else {}
