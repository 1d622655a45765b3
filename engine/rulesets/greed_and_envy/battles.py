"""Battles: their battle sheets, and the immediate effects of a result."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from graphlib import TopologicalSorter
from typing import Any, get_args

from engine.kernel.battles import Battle, BattleSheet, Force, Stake, build_battle_key, get_report_key
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import RandomSource, create_choice
from engine.kernel.revisions import Revision
from engine.kernel.text import join_with_conjunction
from engine.rulesets.greed_and_envy.actions import RULE_BY_ATTACK_KIND
from engine.rulesets.greed_and_envy.battle_order import is_dependent_on, order_battles
from engine.rulesets.greed_and_envy.events import BattleCancelled, BattleCounted, KnockedOut
from engine.rulesets.greed_and_envy.file_models import Report, Season
from engine.rulesets.greed_and_envy.state import Attack, State, Turn, YearRecord
from engine.rulesets.greed_and_envy.world import load_world

_DEFAULT_SEASON = "summer"


@dataclass(frozen=True, kw_only=True)
class HiddenModifierBattle(Battle[Report]):
    """A battle whose public battle sheet omits the secret special event, which a diced result must still apply."""

    withheld_points: Mapping[str, int]

    def roll_answer(self, draw: RandomSource) -> dict[str, Any]:
        first_force, second_force = (
            replace(force, strength=compute_fielded_points(force, self.withheld_points.get(force.side, 0)))
            for force in self.sheet.forces
        )
        return Battle.roll_answer(replace(self, sheet=replace(self.sheet, forces=(first_force, second_force))), draw)


def compute_fielded_points(force: Force, withheld_points: int) -> int:
    """Return the army points of `force`, including any contingent, less `withheld_points`. The deduction is capped at
    the points of the force's own troops.
    """
    own_points: int = force.notes["own"]
    return force.strength - min(own_points, withheld_points)


def fight_battles(turn: Turn, year: YearRecord, battles: list[Attack]) -> None:
    """Request the order, seasons and reports of `battles` on `turn` in as few rounds as possible, apply each result
    with its events, and record the defeats in `year`. Raise `TurnSuspendedError` while an answer is pending.

    A battle that depends on an earlier result waits for it, and is cancelled if its attacker has been knocked out.
    """
    state = turn.position
    predecessors = order_battles(turn, battles)
    remaining_battles = list(battles)
    while remaining_battles:
        ready_battles = _list_ready_battles(state, remaining_battles, predecessors)
        for battle in ready_battles:
            if report := turn.fight(_build_battle_question(state, year, battle, _request_season(turn, battle))):
                _apply_result(turn, year, battle, report)
        turn.end_round()
        remaining_battles = [
            battle
            for battle in remaining_battles
            if battle not in ready_battles and not _cancel_battle_if_attacker_out(turn, battle)
        ]


def _list_ready_battles(
    state: State, remaining_battles: list[Attack], predecessors: Mapping[Attack, list[Attack]]
) -> list[Attack]:
    """Return the `remaining_battles` that can be fought in this round, sorted topologically by `predecessors`.

    A battle is ready if each of its unfought predecessors is ready too and cannot affect it in `state`.
    """
    pending_predecessors = {
        battle: [predecessor for predecessor in predecessors[battle] if predecessor in remaining_battles]
        for battle in remaining_battles
    }
    ready_battles: list[Attack] = []
    for battle in TopologicalSorter(pending_predecessors).static_order():
        if all(
            predecessor in ready_battles and not is_dependent_on(state, battle, predecessor)
            for predecessor in pending_predecessors[battle]
        ):
            ready_battles.append(battle)
    return ready_battles


def _cancel_battle_if_attacker_out(turn: Turn, battle: Attack) -> bool:
    """Return whether the attacker in `battle` has been knocked out, and emit `BattleCancelled` on `turn` if so."""
    if is_cancelled := turn.position.nations[battle.attacker].out:
        turn.emit(BattleCancelled(attack=battle.kind, attacker=battle.attacker, defender=battle.defender))
    return is_cancelled


def get_defeat_penalty(state: State, battle: Attack, loser: str) -> int:
    """Return the penalty in army points if `loser` loses `battle`, under the house rules of `state`.

    For a knockout this is the penalty for a war. The knocked-out power does not pay it, but the lender of its
    contingent pays a share.
    """
    kind = "war" if is_knockout(battle, loser) else battle.kind
    points: int = getattr(state.house.penalty, kind)
    return points


def compute_lender_share(state: State, points: int) -> int:
    """Return the part of a penalty of `points` that the lender of a beaten contingent pays under the house rules of
    `state`, rounded down.
    """
    return points * state.house.lender_pays_percent // 100


def is_knockout(battle: Attack, loser: str) -> bool:
    return battle.kind == "invasion" and loser == battle.defender


def _request_season(turn: Turn, battle: Attack) -> str | None:
    """Ask the attacker on `turn` for the season of `battle`, and return the answer.

    Return None if the answer is pending, if the battle was reported before the attacker answered, or if the rules
    revision is older than `RELEASE_2`.
    """
    state = turn.position
    if state.rules_revision < Revision.RELEASE_2:
        return None
    battle_key = build_battle_key(state.get_power_id(battle.defender), battle.sides)
    question = create_choice(
        key=f"season/{battle.attacker}",
        text=f"The season of the attack by {state.called(battle.attacker)} on {state.called(battle.defender)}",
        rule="battle-report",
        player=battle.attacker,
        options={season: f"Fight in {season}" for season in get_args(Season)},
        default=_DEFAULT_SEASON,
        implicit_answer=_DEFAULT_SEASON if battle_key in map(get_report_key, turn.results.battles) else None,
    )
    season = turn.decide(question)
    return season if season and turn.answers[question.key].given_by != "unbidden" else None


def _build_battle_question(state: State, year: YearRecord, battle: Attack, season: str | None) -> HiddenModifierBattle:
    attacker, defender = (_build_force(state, year, battle, side) for side in battle.sides)
    sheet = BattleSheet(
        at=state.get_power_id(battle.defender),
        forces=(attacker, defender),
        defender=battle.defender,
        facts={
            "attack": battle.kind,
            "list": state.house.standing_list if battle.kind == "raid" else state.house.full_list,
            **({"season": season} if season else {}),
        },
        notes={"prestige": getattr(state.house.prestige, battle.kind), "rule": RULE_BY_ATTACK_KIND[battle.kind]},
    )
    return HiddenModifierBattle(
        key=sheet.key,
        text=f"The {battle.kind} battle between {join_with_conjunction(map(state.called, battle.sides))}",
        sheet=sheet,
        validate_report=_validate_report,
        roll_losses=lambda winner, loser, draw: ({}, {"conceded": True} if draw(4) == 0 else {}),
        blank={"conceded": False},
        fields=lambda force, is_winner: {"conceded": ()} if is_winner else {},
        stakes=[Stake(lambda report: _describe_consequences(state, sheet, report))],
        withheld_points=year.withheld_points,
    )


def _describe_consequences(state: State, sheet: BattleSheet, report: Report) -> Iterator[str]:
    """Yield sentences that state the prestige and the penalties that `report` would cause.

    The numbers come from `sheet` and only names come from `state`, so that no secret is revealed.
    """
    loser, notes = state.called(report.loser.side), sheet.get_force(report.loser.side).notes
    yield f"It earns {state.called(report.winner.side)} {sheet.notes['prestige']} prestige."
    yield f"It puts {loser} out of the game." if notes["knockout"] else f"It costs {loser} {notes['penalty']} AP."
    if notes["ally"]:
        yield f"It costs {state.called(notes['ally'])}, who lent a contingent, {notes['ally_penalty']} AP."


def _validate_report(report: Report) -> None:
    if report.winner.conceded:
        raise IllegalAnswerError("The side that disengages loses the battle, so only the loser can have conceded.")


def _build_force(state: State, year: YearRecord, battle: Attack, side: str) -> Force:
    contingent_points, ally = state.house.contingent, year.get_ally(side, battle)
    borrower = next((host for host, lender in year.lenders.items() if lender == side), None)
    list_points = state.get_list_points(side)[battle.kind != "raid"]
    own_points = state.get_list_points(side, is_lending=borrower is not None)[battle.kind != "raid"]
    lists = state.campaign.players[side].lists
    is_beaten = any(loser == side for _, loser in year.defeats)
    bands = [] if is_beaten else [load_world().specials[band] for band in state.nations[side].bands]
    return Force(
        side=side,
        player=side,
        strength=own_points + (contingent_points if ally else 0),
        army=state.get_power(side).army,
        troops=((lists.standing if battle.kind == "raid" else lists.full) or "").splitlines(),
        notes={
            "listed": list_points,
            "own": own_points,
            "contingent": contingent_points,
            "lent_to": borrower,
            "ally": ally,
            "stands_aside": None if ally else year.lenders.get(side),
            "bands": [f"{band.troops} ({band.band})" for band in bands],
            "penalty": get_defeat_penalty(state, battle, side),
            "ally_penalty": compute_lender_share(state, get_defeat_penalty(state, battle, side)),
            "knockout": is_knockout(battle, side),
        },
    )


def _apply_result(turn: Turn, year: YearRecord, battle: Attack, report: Report) -> None:
    state, winner, loser = turn.position, report.winner.side, report.loser.side
    prestige = getattr(state.house.prestige, battle.kind)
    year.defeats.append((battle, loser))
    turn.emit(
        BattleCounted(
            key=get_report_key(report),
            at=report.at,
            attack=battle.kind,
            attacker=battle.attacker,
            winner=winner,
            loser=loser,
            conceded=report.loser.conceded,
            prestige=prestige,
        )
    )
    turn.award(winner, prestige, RULE_BY_ATTACK_KIND[battle.kind], battle.kind, state.get_power_id(loser))
    if is_knockout(battle, loser):
        state.nations[loser].out, state.nations[loser].conqueror = True, winner
        turn.emit(KnockedOut(player=loser, by=winner))
