"""The Senate's election, and the decree by which the player who controls the capital may overturn it."""

from collections.abc import Mapping
from typing import Any

from engine.kernel.forms import Id, SkipEmpty, parse_answer_as
from engine.kernel.menus import AMOUNT_PLACEHOLDER, Constraint, Menu, Option, Section
from engine.kernel.problems import IllegalAnswerError
from engine.kernel.questions import Decision, parse_choice
from engine.kernel.text import format_count, format_possessive, join_with_conjunction
from engine.rulesets.friends_romans_countrymen.calendar import Office
from engine.rulesets.friends_romans_countrymen.control import find_controller
from engine.rulesets.friends_romans_countrymen.events import (
    BallotCast,
    Decreed,
    OfficesTaken,
    Plan,
    PlanPresented,
    SenateDecided,
    SpeakersDrawn,
    VotesCounted,
)
from engine.rulesets.friends_romans_countrymen.plans import build_extension_plan, build_plan_decision, format_post
from engine.rulesets.friends_romans_countrymen.state import State, Turn


def hold_elections(turn: Turn) -> None:
    votes, speakers = _roll_votes_and_speakers(turn)
    plans = _collect_plans(turn, speakers)
    elected_plan = _elect_plan(turn, votes, plans)
    _assign_posts(turn, _resolve_decree(turn, elected_plan))


def _roll_votes_and_speakers(turn: Turn) -> tuple[dict[str, int], tuple[str, ...]]:
    """Request the vote dice and the lot for the speaking order on `turn`, emit `VotesCounted` and `SpeakersDrawn`, and
    return each player's vote count and that order. Raise `TurnSuspendedError` while a roll or the lot is pending.
    """
    state = turn.position
    dice = {
        player: turn.die(f"votes/{player}", f"{format_possessive(state.called(player))} extra votes", count=state.year)
        for player in state.players
    }
    speakers = turn.require_answer(turn.lot("speakers", "The order of speaking in the Senate", state.players))
    votes = {}
    for player, roll in turn.need_all(dice).items():
        votes[player] = max(0, state.prestige[player]) + roll.value
        turn.emit(VotesCounted(player=player, roll=roll, votes=votes[player]))
    turn.emit(SpeakersDrawn(lot=speakers))
    return votes, speakers.order


def _collect_plans(turn: Turn, speakers: tuple[str, ...]) -> dict[str, Plan]:
    """Request every player's plan on `turn`, emit `PlanPresented` for each, and return the non-empty plans by player,
    in the order of `speakers`. Raise `TurnSuspendedError` while a plan is pending.
    """
    state, pass_option = turn.position, Option(label="Present no plan", value="none")
    answers = {
        player: turn.decide(
            build_plan_decision(
                state,
                player,
                key=f"plan/{player}",
                text=f"{format_possessive(state.called(player))} plan for next year",
                pass_option=pass_option,
            )
        )
        for player in state.players
    }
    plans = turn.need_all(answers)
    for player in speakers:
        turn.emit(PlanPresented(key=f"plan/{player}", player=player, plan=plans[player]))
    return {player: plans[player] for player in speakers if plans[player]}


def _elect_plan(turn: Turn, votes: Mapping[str, int], plans: Mapping[str, Plan]) -> Plan:
    state = turn.position
    if not plans:
        turn.emit(SenateDecided(tally={}, tie=None, winner=None, plan=build_extension_plan(state)))
        return build_extension_plan(state)
    ballots = turn.need_all(
        {player: turn.decide(_build_ballot_decision(state, player, votes[player], plans)) for player in votes}
    )
    for player, ballot in ballots.items():
        turn.emit(BallotCast(key=f"vote/{player}", player=player, votes=ballot))
    tally = {proposer: sum(ballot.get(proposer, 0) for ballot in ballots.values()) for proposer in plans}
    leaders = [proposer for proposer in tally if tally[proposer] == max(tally.values())]
    tie_lot = (
        turn.require_answer(turn.lot("tie", "Whose plan wins the tied vote", leaders)) if len(leaders) > 1 else None
    )
    winner = tie_lot.order[0] if tie_lot else leaders[0]
    turn.emit(SenateDecided(tally=tally, tie=tie_lot, winner=winner, plan=plans[winner]))
    return plans[winner]


def _build_ballot_decision(
    state: State, player: str, vote_count: int, plans: Mapping[str, Plan]
) -> Decision[dict[str, int]]:
    proposers = [*plans]
    text = f"How {state.called(player)} casts their {format_count(vote_count, 'vote')}"
    hint = f"Answer {join_with_conjunction([*proposers, 'abstain'], 'or')}, or split the votes as {{PROPOSER: VOTES}}."

    def parse_answer(answer: Any) -> dict[str, int]:
        if not isinstance(answer, dict):
            return (
                {}
                if (selection := parse_choice(answer, [*proposers, "abstain"])) == "abstain"
                else {selection: vote_count}
            )
        votes_by_proposer = parse_answer_as(SkipEmpty[dict[Id, int]], answer, hint)
        if not set(votes_by_proposer) <= set(proposers):
            raise IllegalAnswerError(f"Votes go to those who presented a plan. {hint}")
        if min(votes_by_proposer.values(), default=0) < 0 or sum(votes_by_proposer.values()) > vote_count:
            raise IllegalAnswerError(
                f"{state.called(player)} has {format_count(vote_count, 'vote')}, and can cast from none to all of them."
            )
        return {proposer: votes_by_proposer[proposer] for proposer in proposers if votes_by_proposer.get(proposer)}

    return Decision(
        key=f"vote/{player}",
        text=text,
        rule="ballot",
        secret=True,
        player=player,
        parse_answer=parse_answer,
        menu=lambda: _build_ballot_menu(state, text, vote_count, plans),
        options=[*proposers, "abstain"],
        default=player if player in proposers else "abstain",
        implicit_answer=proposers[0] if len(proposers) == 1 else None,
    )


def _build_ballot_menu(state: State, text: str, vote_count: int, plans: Mapping[str, Plan]) -> Menu:
    single_options = [
        Option(
            label=f"Vote for {state.called(proposer)}",
            value=proposer,
            detail="; ".join(format_post(state, player, post) for player, post in plan.items()),
        )
        for proposer, plan in plans.items()
    ]
    split_options = [
        Option(
            label=f"Cast {AMOUNT_PLACEHOLDER} for {state.called(proposer)}",
            path=(proposer,),
            value=AMOUNT_PLACEHOLDER,
            amount=(1, vote_count),
            uses_each={"votes": 1},
        )
        for proposer in plans
    ]
    sections = [
        Section(text, [*single_options, Option(label="Abstain", value="abstain")]),
        Section("Or split them", split_options),
    ]
    constraint = Constraint(
        vote_count,
        f"You have {format_count(vote_count, 'vote')}.",
        left=f"That leaves {AMOUNT_PLACEHOLDER} of your votes uncast.",
    )
    return Menu(sections, {"votes": constraint})


def _resolve_decree(turn: Turn, elected_plan: Plan) -> Plan:
    """Return the plan decreed by the player who controls the capital, or `elected_plan` if there is no such player or
    they accept it.

    If there is such a player, request their decision on `turn` and emit `Decreed`, or raise `TurnSuspendedError` while
    it is pending. Overturning the vote costs them prestige.
    """
    state, capital = turn.position, turn.position.world.map_model.capital
    if not capital or not (dictator := find_controller(state, capital)):
        return elected_plan
    key, text = (
        f"decree/{dictator}",
        f"Whether {state.called(dictator)}, master of {state.place_name(capital)}, accepts the vote",
    )
    pass_option = Option(label="Accept the Senate’s vote", value="accept")
    plan = (
        turn.require_answer(
            turn.decide(build_plan_decision(state, dictator, key=key, text=text, pass_option=pass_option))
        )
        or elected_plan
    )
    turn.emit(Decreed(key=key, player=dictator, overturned=plan != elected_plan, plan=plan))
    if plan != elected_plan:
        turn.award(dictator, state.house.prestige.decree, "plan", "decree")
    return plan


def _assign_posts(turn: Turn, plan: Plan) -> None:
    state, year = turn.position, turn.position.year + 1
    consuls = [player for player, post in plan.items() if post.office is Office.CONSUL]
    recent_consulships = {
        player: last_year
        for player, last_year in state.consulships.items()
        if year - last_year < state.house.years_between_consulships
    }
    turn.emit(
        OfficesTaken(
            year=year,
            plan=plan,
            again={player: recent_consulships[player] for player in consuls if player in recent_consulships},
        )
    )
    state.posts = dict(plan)
    state.consulships |= dict.fromkeys(consuls, year)
