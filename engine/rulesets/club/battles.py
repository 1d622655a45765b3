"""Battle resolution: requesting reports, and applying each result's score, rewards and losses."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.rulesets.club.amounts import award_score, request_amount, require_amount, require_claims
from engine.rulesets.club.battle_sheets import build_battle_question, compute_margin
from engine.rulesets.club.blocks import contingents, downfall, neutrals
from engine.rulesets.club.blocks.joint_battles import get_enemy_entry, list_loss_shares, list_member_entries
from engine.rulesets.club.boons import expire_boons
from engine.rulesets.club.counters import Payment, apply_payments
from engine.rulesets.club.events import FateRolled
from engine.rulesets.club.grades import Grade, Report, Side
from engine.rulesets.club.hidden.sight import record_battle_sightings
from engine.rulesets.club.rosters.reports import apply_unit_report, list_battle_units
from engine.rulesets.club.state import NEUTRALS, Claim, State, Turn
from engine.rulesets.club.triggers.battle_hooks import build_battle_moment, emit_battle_event, fire_battle_triggers
from engine.rulesets.club.triggers.moments import Moment
from engine.toolkit.battles import apply_losses, count_battles_fought
from engine.toolkit.dice import ALWAYS, roll_chance
from engine.toolkit.forces import destroy_army
from engine.toolkit.meetings import Meeting, Party

RULE = "battle-report"


@dataclass(frozen=True)
class BattleOutcome:
    """A fought battle, with its report, grade and margin."""

    meeting: Meeting
    report: Report
    grade: Grade
    margin: int | None

    @property
    def winner(self) -> Party:
        return self.meeting.get_party(self.report.winner.side)

    @property
    def sides(self) -> list[tuple[Side, bool]]:
        """Each side's report entry, and whether it receives the winner's part of the grade. In a draw, every side
        does.
        """
        return [(side, side is self.report.winner or self.report.is_draw) for side in self.report.side_entries]

    @property
    def losers(self) -> list[Party]:
        """The party of each side but the winner's."""
        return [party for party in self.meeting.parties if party is not self.winner]

    @property
    def beaten_armies(self) -> list[str]:
        return [army_id for party in self.losers for army_id in party.armies]

    def build_moment(self, state: State, side: Side) -> Moment:
        return build_battle_moment(state, self.meeting, self.report, side, self.margin)

    @property
    def can_capture_place(self) -> bool:
        """Whether the result allows the winner to capture the place."""
        return not self.report.is_draw and self.grade.takes and self.winner.side != NEUTRALS


def fight_battles(turn: Turn, meetings: Iterable[Meeting]) -> list[BattleOutcome]:
    """Request the reports of `meetings` in one round of `turn`, apply the results to its position, emit the events, and
    return the outcomes. A meeting that has been fought twice is skipped.

    Stand-ins are drawn, triggers fired and contingents deployed first. Raise `TurnSuspendedError` if a report, lot or
    roll is pending. The caller handles retreats and the capture of places.
    """
    state, pending_reports = turn.position, {}
    stand_ins = neutrals.draw_stand_ins(turn, meetings := list(meetings))
    fire_battle_triggers(turn, [meeting for meeting in meetings if count_battles_fought(turn, meeting) < 2])
    for index, meeting in enumerate(meetings):
        if count_battles_fought(turn, meeting) < 2:
            contingents.deploy_contingents(turn, meeting)
            record_battle_sightings(turn, meeting)
            pending_reports[index] = turn.fight(build_battle_question(turn, meeting, stand_ins.get(index)))
    outcomes = {
        index: BattleOutcome(
            meetings[index],
            report,
            state.house.results.grades[report.result or ""],
            compute_margin(state, meetings[index], report),
        )
        for index, report in turn.need_all(pending_reports).items()
    }
    unit_ids = {
        (index, player): list_battle_units(state, outcome.meeting, player)
        for index, outcome in outcomes.items()
        for party in outcome.meeting.parties
        for player in party.members
    }
    for index, outcome in outcomes.items():
        for side, is_winner in outcome.sides:
            for entry in list_member_entries(outcome.meeting, side):
                enemy = get_enemy_entry(outcome.meeting, outcome.report, entry.side).side
                result_kind = "drawn" if outcome.report.is_draw else "won" if is_winner else "lost"
                battle = {"other": enemy, "place": outcome.meeting.place, "outcome": result_kind}
                apply_unit_report(turn, entry, unit_ids[index, entry.side], battle)
        _apply_outcome(turn, outcome)
        record_battle_sightings(turn, outcome.meeting)
        neutrals.reward_stand_in(turn, outcome.report, stand_ins.get(index))
    return list(outcomes.values())


def _apply_outcome(turn: Turn, outcome: BattleOutcome) -> None:
    """Apply to `turn` the losses, rewards and downfall that follow from `outcome`, and emit their events. Raise
    `TurnSuspendedError` if a roll is pending.
    """
    state, report, meeting = turn.position, outcome.report, outcome.meeting
    for side, is_winner in outcome.sides:
        for party, losses in list_loss_shares(state, meeting, side):
            apply_losses(turn, party.armies, losses)
        contingents.apply_contingent_results(turn, meeting, side)
        for entry in list_member_entries(meeting, side):
            _award_battle_rewards(turn, outcome, entry, is_winner)
            expire_boons(state, entry.side, "battle")
    _apply_grade_losses(turn, outcome)
    if not report.is_draw:
        _resolve_loser_destruction(turn, outcome)
        for loser in outcome.losers:
            if report.winner.side in state.prestige and loser.side in state.prestige:
                downfall.handle_defeat(turn, loser.side, report.winner.side)


def _award_battle_rewards(turn: Turn, outcome: BattleOutcome, side: Side, is_winner: bool) -> None:
    """Record the battle `outcome` for `side` in `turn`, and award its score, counters, feats and claims.

    `is_winner` is whether `side` won or drew. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, player, place = turn.position, side.side, outcome.meeting.place
    rules, is_draw = state.house.results, outcome.report.is_draw
    result_kind = "drawn" if is_draw else "won" if is_winner else "lost"
    state.record.setdefault(result_kind, {})[player] = state.count_battles(player, result_kind) + 1
    emit_battle_event(turn, moment := outcome.build_moment(state, side))
    earnings = rules.compute_earnings(outcome.report.result or "", outcome.margin, is_winner=is_winner)
    award_score(turn, earnings.score, moment, RULE, result_kind)
    turn.award(player, earnings.margin_score, RULE, "margin", place)
    payments = [Payment(player, earnings.gains, "spoils", place, moment)]
    for feat, feat_count in side.performed_feats.items():
        award_score(turn, rules.feats[feat].score, moment, RULE, "feat", feat_count)
        payments += [Payment(player, rules.feats[feat].gains, "spoils", place, moment)] * min(feat_count, 999)
    apply_payments(turn, payments, RULE)
    if state.house.capture_method == "claims":
        required_roll = outcome.grade.needs if is_winner else None
        claims = min(earnings.claims + require_claims(turn, place, earnings.variable_claims, moment), rules.most_claims)
        state.claims.append(
            Claim(player, claims, get_enemy_entry(outcome.meeting, outcome.report, player).side, required_roll)
        )


def _apply_grade_losses(turn: Turn, outcome: BattleOutcome) -> None:
    """Remove from each side's armies in `turn` the strength that the grade of `outcome` costs it, requesting any dice.
    Raise `TurnSuspendedError` if a roll is pending.
    """
    state, grade, meeting, pending_rolls = turn.position, outcome.grade, outcome.meeting, {}
    for side, is_winner in outcome.sides:
        if any(state.armies[army_id].troops for army_id in meeting.get_party(side.side).armies):
            text = f"What the {state.words.battle} at {state.place_name(meeting.place)} costs {state.called(side.side)}"
            pending_rolls[side.side] = request_amount(
                turn,
                f"losses/{meeting.place}/{side.side}",
                text,
                grade.loses if is_winner else grade.loser_loses,
                outcome.build_moment(state, side),
            )
    for side_id, roll_total in turn.need_all(pending_rolls).items():
        apply_losses(turn, meeting.get_party(side_id).armies, str(max(0, roll_total.value)))


def _resolve_loser_destruction(turn: Turn, outcome: BattleOutcome) -> None:
    """Apply rout losses to the losing armies of `outcome` in `turn`, and destroy each as the grade requires, emitting
    `FateRolled` for any roll. Raise `TurnSuspendedError` if a roll is pending.
    """
    state, grade = turn.position, outcome.grade
    feats, moment = state.house.results.feats, outcome.build_moment(state, outcome.report.loser)
    rout_losses = [
        require_amount(
            turn, f"rout/{feat}/{outcome.meeting.place}", "The losses in the rout", feats[feat].routs, moment
        )
        for entry in (outcome.report.winner, *outcome.report.winner.partners)
        for feat in entry.performed_feats
    ]
    routed_strength = max([0, *rout_losses])
    for loser in outcome.losers:
        apply_losses(turn, loser.armies, str(routed_strength), cause="routed")
    chance = ALWAYS if grade.loser == "destroyed" else grade.dies_on
    surviving_ids = [army_id for army_id in outcome.beaten_armies if state.armies[army_id].at]
    pending_rolls = {
        army_id: roll_chance(
            turn, f"fate/{army_id}", f"Whether {state.format_army_title(army_id)} is destroyed", chance
        )
        for army_id in surviving_ids
    }
    for army_id, roll_result in turn.need_all(pending_rolls).items():
        if roll_result.roll:
            turn.emit(
                FateRolled(
                    army=army_id, player=state.armies[army_id].player, roll=roll_result.roll, died=roll_result.made
                )
            )
        if roll_result.made:
            destroy_army(turn, army_id, RULE, "battle")
