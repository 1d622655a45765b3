"""The question for a battle: its battle sheet, its report fields, and its resolution by dice."""

from collections.abc import Collection, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from math import prod
from typing import Any

from engine.kernel.battles import Battle, Force, Stake, format_battle_title
from engine.kernel.name_registry import NameRegistry
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import RandomSource
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.rulesets.club.amount_notation import format_amount
from engine.rulesets.club.blocks import battle_size, contingents, support
from engine.rulesets.club.blocks.joint_battles import (
    get_enemy_entry,
    get_own_party,
    list_loss_shares,
    validate_partners,
)
from engine.rulesets.club.boons import list_perks
from engine.rulesets.club.capture import get_capture_chance
from engine.rulesets.club.counters import format_amounts
from engine.rulesets.club.grades import DRAW, Earnings, Report, ResultRules, Side, validate_result
from engine.rulesets.club.house_rules_validation import has_army_strength
from engine.rulesets.club.rosters import reports
from engine.rulesets.club.state import NEUTRALS, State, Turn
from engine.toolkit.battles import (
    build_battle_sheet,
    build_force,
    compute_strength_lost,
    roll_battle_losses,
    sum_party_troops,
)
from engine.toolkit.dice import ALWAYS, NEVER
from engine.toolkit.meetings import Meeting, Party
from engine.toolkit.troops import resolve_tally

_MAX_REPORT_COMBINATIONS = 5000
_MAX_OFFERED_LOSSES = 99
"""The maximum losses that the result form previews for a force of unknown strength."""
_NOMINAL_STRENGTH = 12
"""The strength from which random losses are computed, in a campaign whose armies have no strength."""


def build_battle_question(turn: Turn, meeting: Meeting, stand_in: str | None = None) -> Battle[Report]:
    """Return the question that asks for the report of `meeting`, based on a deep copy of the position of `turn`.
    `stand_in` is the player commanding any neutrals.

    In a double-blind campaign, the sheet does not number the armies, or itemize a side's battle size.
    """
    state, base_sheet = deepcopy(turn.position), build_battle_sheet(turn, meeting)
    if state.house.hidden:
        _remove_army_ordinals(state)
    rules = state.house.results
    forces = tuple(_build_force(state, meeting, force, stand_in) for force in base_sheet.forces)
    notes = {"notes": state.list_place_notes(meeting.place), "blank": _build_blank_report(state, meeting)}
    sheet = replace(base_sheet, forces=forces, notes=notes)
    should_choose_grade = len(rules.grades) > 1 and not rules.is_graded_by_margin
    return Battle(
        key=sheet.key,
        text=format_battle_title(state, sheet, state.words.battle, has_place=state.has_map),
        sheet=sheet,
        validate_report=lambda report: _validate_report(state, meeting, report),
        complete_report=lambda report: report.model_copy(
            update={"result": report.result or rules.infer_grade(compute_margin(state, meeting, report))}
        ),
        roll_losses=lambda winner, loser, draw: _roll_report_fields(state, meeting, winner.side, loser.side, draw),
        roll_other_losses=lambda force, draw: (
            _roll_other_losses(state, meeting, force.side, draw)
            | reports.roll_unit_fields(state, meeting, force.side, draw, has_won=False)
        ),
        blank=_build_blank_report(state, meeting),
        grades={
            grade_id: capitalize_first_letter(rules.get_grade_name(grade_id))
            for grade_id in sorted(rules.grades, key=DRAW.__eq__)
        }
        if should_choose_grade
        else {},
        roll_grade=(lambda draw: _roll_grade(rules, draw)) if should_choose_grade else None,
        fields=lambda force, is_winner: {
            **_get_field_ranges(state, meeting, force.side),
            **reports.get_unit_field_values(state, meeting, force.side),
        },
        stakes=_list_stakes(state, meeting),
    )


def _remove_army_ordinals(state: State) -> None:
    """Give every unnamed army and every detachment in `state` a generic name, in place, since an ordinal such as `3rd
    army` reveals the number of armies.
    """
    army_names = dict.fromkeys(state.armies, str(state.words.army)) | dict(state.names.kinds["army"])
    state.names = NameRegistry({**state.names.kinds, "army": army_names})
    state.detachments = {
        army_id: replace(detachment, name="scouts" if detachment.is_scout else "detachment")
        for army_id, detachment in state.detachments.items()
    }


def count_casualties(state: State, meeting: Meeting, side: Side) -> int:
    """Return the strength that `side` lost or that fled in `meeting`, excluding the losses of its contingents.

    Raise `IllegalAnswerError` if the reported losses exceed the troops that it has in `state`.
    """
    shares = list_loss_shares(state, meeting, side)
    return sum(_count_losses(state, party, losses) for party, losses in shares) + side.fled


def _has_known_strength(state: State, party: Party) -> bool:
    """Return whether `party` has an army with strength in `state`, and so a limit to its losses."""
    return any(state.armies[army_id].full for army_id in party.armies)


def _count_losses(state: State, party: Party, losses: str) -> int:
    """Return the strength of the tally `losses` in `state`. Raise `IllegalAnswerError` if `party` is known to have had
    less.
    """
    if _has_known_strength(state, party):
        return compute_strength_lost(state, party, losses)
    return state.sum_troop_strength(resolve_tally(state, losses))


def compute_margin(state: State, meeting: Meeting, report: Report) -> int | None:
    """Return the margin of `report` for `meeting`, in points or in losses, or None if the rules of `state` use no
    margin.

    Call it before losses are applied. Strength destroyed by the winner's contingents does not count.
    """
    winner, loser = report.winner, report.loser
    if state.house.results.margin != "losses":
        runner_up_points = max(side.points for side in report.side_entries[1:])
        return abs(winner.points - runner_up_points) if state.house.results.margin else None
    inflicted_losses = (
        count_casualties(state, meeting, loser)
        + contingents.count_contingent_losses(loser)
        - contingents.count_contingent_kills(winner)
    )
    return max(0, inflicted_losses - count_casualties(state, meeting, winner))


def _build_force(state: State, meeting: Meeting, force: Force, stand_in: str | None) -> Force:
    side, vocabulary = force.side, state.words
    party, supporters = meeting.get_party(side), support.list_supporters(state, meeting, side)
    side_contingents = contingents.list_contingents(state, meeting, side)
    size_components = battle_size.list_size_components(state, meeting, side)
    facts: dict[str, Any] = {}
    if _has_known_strength(state, party):
        facts[vocabulary.strength.plural] = force.strength
    if size_components:
        facts[vocabulary.points.plural] = sum(amount for _, amount in size_components)
    field_strength = (
        force.strength + state.strength(*supporters) + sum(contingent.strength for contingent in side_contingents)
    )
    if side == NEUTRALS and state.house.neutrals:
        field_strength = state.house.neutrals.strength or state.strength(*meeting.get_opponent(side).armies)
    notes = {
        "armies": [state.format_army_title(army_id) for army_id in party.armies],
        "supporters": [state.format_army_title(army_id) for army_id in supporters],
        "contingents": {contingent.player: contingent.strength for contingent in side_contingents},
        "size": [] if state.house.hidden else size_components,
        "perks": [*_iter_army_notes(state, party), *_list_sheet_perks(state, side)] if side != NEUTRALS else [],
        **_build_roster_notes(state, meeting, side),
    }
    strength = max(1, facts[vocabulary.points.plural] if size_components else field_strength)
    partners = [
        _build_partner_force(state, meeting, get_own_party(state, party, partner)) for partner in party.partners
    ]
    if not size_components and not party.armies:
        strength += len(partners)
    return replace(
        force, player=force.player or stand_in, strength=strength, facts=facts, notes=notes, partners=partners
    )


def _list_sheet_perks(state: State, player: str) -> list[str]:
    """Return the perks of `player` in `state`, for a battle sheet. In a double-blind campaign, omit their sources,
    which the opponent must not learn.
    """
    return list_perks(state, player, has_sources=not state.house.hidden)


def _build_roster_notes(state: State, meeting: Meeting, side: str) -> dict[str, Any]:
    army_notes = {"army_ids": meeting.get_party(side).armies} if state.house.rest or state.house.hidden else {}
    return army_notes | reports.build_unit_notes(state, meeting, side)


def _build_partner_force(state: State, meeting: Meeting, party: Party) -> Force:
    force = build_force(state, party)
    facts = {state.words.strength.plural: force.strength} if _has_known_strength(state, party) else {}
    notes = {"armies": [*map(state.format_army_title, party.armies)], "perks": _list_sheet_perks(state, party.side)}
    notes |= _build_roster_notes(state, meeting, party.side)
    return replace(force, strength=max(1, force.strength), facts=facts, notes=notes)


def _iter_army_notes(state: State, party: Party) -> Iterator[str]:
    for army_id in party.armies:
        own_note = state.campaign.get_named_army(state.armies[army_id].player, army_id).note
        if note := " ".join(filter(None, (own_note, state.get_army_traits(army_id).note))):
            yield f"{state.get_army_name(army_id)}: {note}"


def _build_blank_report(state: State, meeting: Meeting) -> dict[str, Any]:
    """Return the default value of each key that a side reports for `meeting` under the rules of `state`."""
    rules = state.house.results
    has_contingents = any(contingents.list_contingents(state, meeting, party.side) for party in meeting.parties)
    is_reported = {"points": rules.margin == "points", "lost": rules.losses, "fled": rules.fled}
    is_reported |= dict.fromkeys(("ally_lost", "ally_kills"), has_contingents and rules.losses)
    feats = {feat_id.replace("-", "_"): 0 if feat.counted else False for feat_id, feat in rules.feats.items()}
    return {key: 0 for key in is_reported if is_reported[key]} | feats


def _get_field_ranges(state: State, meeting: Meeting, side: str) -> dict[str, range]:
    """Return the range that the result form offers for each numeric field of `side` in `meeting`, by key, under the
    rules of `state`. The range is empty if the field does not apply. The umpire can enter larger values.
    """
    rules, party = state.house.results, get_own_party(state, meeting.get_party(side), side)
    is_known = _has_known_strength(state, party) or (has_army_strength(state) and not party.armies)
    army_strength = state.sum_troop_strength(sum_party_troops(state, party)) if is_known else _MAX_OFFERED_LOSSES
    contingent_strength = sum(contingent.strength for contingent in contingents.list_contingents(state, meeting, side))
    maximums = {
        "points": min(9999, max(200, 5 * _estimate_max_margin(rules))),
        "lost": army_strength,
        "fled": army_strength // 3,
        "ally_lost": contingent_strength,
    }
    maximums["ally_kills"] = contingent_strength and state.sum_troop_strength(
        sum_party_troops(state, meeting.get_opponent(side))
    )
    if side != meeting.get_party(side).side:
        maximums = dict.fromkeys(maximums, 0) | {"lost": army_strength}
    maximums |= {feat_id.replace("-", "_"): 99 for feat_id, feat in rules.feats.items() if feat.counted}
    return {
        key: range(maximums[key] + 1 if maximums[key] else 0)
        for key in _build_blank_report(state, meeting)
        if key in maximums
    }


def _count_combinations(state: State, meeting: Meeting, keys: Collection[str]) -> int:
    """Return the number of combinations of values that the sides of `meeting` can report for `keys` in `state`."""
    ranges_by_side = (_get_field_ranges(state, meeting, party.side) for party in meeting.parties)
    return prod(len(values) or 1 for fields in ranges_by_side for key, values in fields.items() if key in keys)


def _list_stakes(state: State, meeting: Meeting) -> list[Stake[Report]]:
    """Return the stakes that the result form previews for `meeting` in `state`.

    The grade's stake is omitted if it has `_MAX_REPORT_COMBINATIONS` or more combinations of losses: the battle sheet's
    table of results covers it. A battle with partners has at most a points margin stake, and one with more than two
    sides has none.
    """
    rules = state.house.results
    if meeting.others or any(party.partners for party in meeting.parties):
        is_by_points = rules.margin == "points" and not meeting.others
        return [Stake[Report](margin="points")] * is_by_points
    loss_keys = ("lost", "fled", "ally_lost", "ally_kills") * (rules.margin == "losses")
    grade_stakes = [Stake[Report](partial(_describe_consequences, state, meeting), loss_keys)] * (
        _count_combinations(state, meeting, loss_keys) < _MAX_REPORT_COMBINATIONS
    )
    casualty_stakes = [
        Stake[Report](keys=(f"{role}.lost", f"{role}.fled")) for role in ("winner", "loser") if rules.fled
    ]
    feat_stakes = [
        Stake[Report](partial(_describe_feat, state, feat_id), (feat_id.replace("-", "_"),))
        for feat_id, feat in rules.feats.items()
        if not feat.counted
    ]
    if rules.margin == "points":
        grade_stakes = [Stake[Report](partial(_describe_consequences, state, meeting), margin="points")]
    return [*grade_stakes, *casualty_stakes, *feat_stakes]


def _describe_consequences(state: State, meeting: Meeting, report: Report) -> Iterator[str]:
    """Yield sentences that state what `report` for `meeting` would earn and cost the winner and the loser in
    `state`.
    """
    rules, winning_margin = state.house.results, compute_margin(state, meeting, report)
    result = report.result or rules.infer_grade(winning_margin)
    if rules.is_graded_by_margin and len(rules.winning_grades) > 1 and result != DRAW:
        yield f"The result: {rules.get_grade_name(result)}."
    for side, is_winner in ((report.winner.side, True), (report.loser.side, result == DRAW)):
        if side != NEUTRALS and (
            reward_texts := format_earnings(state, rules.compute_earnings(result, winning_margin, is_winner=is_winner))
        ):
            yield f"{state.format_clause(side, 'gains')} {join_with_conjunction(reward_texts)}."
    grade, loser, place = rules.grades[result], meeting.get_party(report.loser.side), state.place_name(meeting.place)
    if result == DRAW:
        yield "Nobody wins."
        return
    if loser.armies and (grade.loser == "destroyed" or grade.dies_on != NEVER):
        roll = "" if grade.loser == "destroyed" else f" on {grade.dies_on}"
        yield f"{join_with_conjunction(map(state.format_army_title, loser.armies))}: destroyed{roll}."
    elif loser.armies and state.house.play == "march":
        yield f"{state.called(loser.side)} must leave {place}."
    can_capture = state.house.capture_method == "winning" and grade.takes and report.winner.side != NEUTRALS
    if can_capture and state.is_target(report.winner.side, meeting.place):
        chance = get_capture_chance(state, meeting.place, grade.needs)
        yield f"{state.format_clause(report.winner.side, 'takes')} {place}{f' on {chance}' * (chance != ALWAYS)}."
    elif state.house.play != "challenge" and state.owns(report.winner.side, meeting.place):
        yield f"{state.format_clause(report.winner.side, 'holds')} {place}."


def format_earnings(state: State, side_earnings: Earnings) -> list[str]:
    """Return a phrase for each non-zero part of `side_earnings`, in the vocabulary of `state`. Claims are included only
    if they capture places.
    """
    score, margin_score, claims, gains, variable_claims = side_earnings
    if state.house.capture_method != "claims" or not state.has_map:
        claims = variable_claims = 0
    fixed_score, variable_score = (score, 0) if isinstance(score, int) else (0, score)
    return [
        *format_rewards(state, variable_score, variable_claims, {}),
        *format_rewards(state, fixed_score + margin_score, claims, gains),
    ]


def format_rewards(state: State, score: int | str, claims: int | str, gains: Mapping[str, int | str]) -> list[str]:
    """Return a phrase, in the vocabulary of `state`, for each non-zero reward among `score`, `claims` and the counter
    `gains`, such as `3 points`, `1 claim` and `d6 gold`.
    """
    parts = (
        score and format_amount(score, state.words.score),
        claims and format_amount(claims, "claim"),
        format_amounts(state, gains),
    )
    return [str(part) for part in parts if part]


def _describe_feat(state: State, feat_id: str, report: Report) -> Iterator[str]:
    feat = state.house.results.feats[feat_id]
    for side in (side for side in (report.winner, report.loser) if feat.score and feat_id in side.performed_feats):
        feat_name = feat.name or feat_id.replace("-", " ")
        yield f"{state.called(side.side)} {feat_name}: {format_amount(feat.score, state.words.score)}."


def _estimate_max_margin(rules: ResultRules) -> int:
    """Return 4/3 of the largest margin threshold in `rules`, as the scale for form fields and diced results."""
    thresholds = [grade.margin or 0 for grade in rules.grades.values()]
    return max(*thresholds, 3 * (rules.claim_every or 1), 3 * (rules.score_every or 1)) * 4 // 3


def _validate_report(state: State, meeting: Meeting, report: Report) -> None:
    """Raise `IllegalAnswerError` if `report` is impossible for the forces of `meeting` in `state`."""
    validate_result(state.house.results, report, state.called)
    for side in report.side_entries:
        validate_partners(state, meeting, side)
    reports.validate_unit_reports(state, meeting, report)
    for side in report.side_entries:
        party, enemy = meeting.get_party(side.side), get_enemy_entry(meeting, report, side.side)
        army_strength, casualty_count = (
            state.sum_troop_strength(sum_party_troops(state, party)),
            count_casualties(state, meeting, side),
        )
        if casualty_count > army_strength and _has_known_strength(state, party):
            strength_text = state.words.strength.format_count(army_strength)
            raise IllegalAnswerError(
                f"{state.called(side.side)} had {strength_text}, and `lost` and `fled` come to {casualty_count}."
            )
        contingents.validate_contingent_report(
            state, meeting, side, count_casualties(state, meeting, enemy) + contingents.count_contingent_losses(enemy)
        )


def _roll_grade(rules: ResultRules, draw: RandomSource) -> str:
    """Return a random grade id from `rules`, using `draw`: a draw one time in six if draws are allowed, and otherwise a
    winning grade, biased toward the first.
    """
    if DRAW in rules.grades and draw(6) == 0:
        return DRAW
    return rules.winning_grades[min(draw(len(rules.winning_grades)), draw(len(rules.winning_grades)))]


def _get_strength_for_loss_roll(state: State, meeting: Meeting, side: str) -> int:
    if not has_army_strength(state):
        return _NOMINAL_STRENGTH
    return state.sum_troop_strength(sum_party_troops(state, meeting.get_party(side)))


def _roll_other_losses(state: State, meeting: Meeting, side: str, draw: RandomSource) -> dict[str, Any]:
    """Return random losses, using `draw`, as the report fields of `side`, a third or later side of `meeting`. Return
    `{}` if the rules of `state` report no losses.
    """
    strength = _get_strength_for_loss_roll(state, meeting, side)
    return {"lost": roll_battle_losses(strength, strength, draw)[1]} if state.house.results.losses else {}


def _roll_report_fields(
    state: State, meeting: Meeting, winning_side: str, losing_side: str, draw: RandomSource
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return random report fields for `winning_side` and for `losing_side` in `meeting`, under the rules of `state`,
    using the random source `draw`.
    """
    rules, winner_fields, loser_fields = state.house.results, dict[str, Any](), dict[str, Any]()
    if rules.losses:
        winner_strength, loser_strength = (
            _get_strength_for_loss_roll(state, meeting, side) for side in (winning_side, losing_side)
        )
        winner_fields["lost"], loser_fields["lost"] = roll_battle_losses(winner_strength, loser_strength, draw)
        for entry, party, enemy in (
            (winner_fields, meeting.get_party(winning_side), loser_fields),
            (loser_fields, meeting.get_party(losing_side), winner_fields),
        ):
            if contingents.list_contingents(state, meeting, party.side):
                entry |= {"ally_lost": draw(2), "ally_kills": min(draw(3), enemy["lost"])}
    if rules.margin == "points":
        max_margin = _estimate_max_margin(rules)
        loser_fields["points"] = draw(max_margin)
        winner_fields["points"] = loser_fields["points"] + draw(max_margin + 1)
    for feat_id, feat in rules.feats.items():
        if feat_count := draw(3) if feat.counted else draw(6) == 0:
            (loser_fields if draw(4) == 0 else winner_fields)[feat_id.replace("-", "_")] = feat_count
    winner_fields |= reports.roll_unit_fields(state, meeting, winning_side, draw, has_won=True)
    loser_fields |= reports.roll_unit_fields(state, meeting, losing_side, draw, has_won=False)
    return winner_fields, loser_fields
