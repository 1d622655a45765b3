"""The `amend` operation: accept deliberate edits to closed turns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.replay import Replay
from engine.kernel.turn_execution import TurnResult
from journal.errors import Trouble
from journal.loader import AUDITS, open_campaign, run_audits
from journal.operations.automatic_answers import Cover, EnteredAnswer, apply_automatic_answers, find_obsolete_answers
from journal.operations.report import Report
from journal.operations.strike_orders import strike_illegal_orders
from journal.pending_inputs import PendingInputs, get_pending_inputs
from journal.seals import lifecycle, reseal
from journal.seals.reseal import ResealResult
from journal.storage.campaign import Campaign
from journal.storage.digests import get_stored_digest, is_digest_match, is_newer_digest_version, verify_closed_turns
from journal.storage.results_file import ResultsEditor, has_editable_results
from journal.storage.transactions import open_transaction
from journal.storage.turn_close import record_digests, record_unlock


@dataclass(frozen=True)
class AmendmentStep:
    """One step of an amendment, applied to one turn."""

    turn: int
    file: str | None = None
    struck: Sequence[Problem] = ()
    withdrawn: Sequence[str] = ()
    entered: Sequence[EnteredAnswer] = ()
    still_commented: Sequence[str] = ()
    reopened: bool = False
    seals: ResealResult | None = None


@dataclass(frozen=True)
class AmendResult(Report):
    """The result of `amend`.

    `steps` lists the repairs that were made, `owed` what the campaign needs next, `seeds` the turns whose seeds were
    published, and `problems` what prevents completion.
    """

    outcome: Literal["amended", "nothing-to-amend", "waiting", "faulty"]
    """How the amendment ended. With `waiting` or `faulty`, the steps are saved but no digest has changed."""
    steps: Sequence[AmendmentStep]
    owed: PendingInputs
    turns: Sequence[int] = ()
    """The numbers of the turns that have new digests."""
    seeds: Sequence[int] = ()
    problems: Sequence[Problem] = ()


def amend(campaign_directory: Path, cover: Cover | None = None, *, strike: bool = False) -> AmendResult:
    """Accept the edits to closed turns in `campaign_directory`, repair the later turns, and record new digests.

    `cover` selects the newly raised questions to answer automatically. If `strike` is true, strike the orders that
    became illegal. Return a report whose `outcome` says whether the amendment is complete.

    Raise `Trouble` if a newer Fasti closed any turn, and `Refused` if campaign.yaml or the amended campaign is invalid.
    """
    with open_transaction(campaign_directory):
        campaign, steps = load_campaign_for_amendment(campaign_directory), []
        while (turn := campaign.replay.current) and (
            step := _apply_amendment_step(campaign, turn, cover or Cover(), strike)
        ):
            steps.append(step)
            campaign = load_campaign_for_amendment(campaign_directory)
            if step.still_commented:
                break
        replay, turn = campaign.replay, campaign.replay.current
        report = AmendResult("amended", steps, get_pending_inputs(campaign))
        if turn and turn.waiting and is_past_turn(replay, turn):
            return replace(
                report,
                outcome="waiting",
                problems=[problem for problem in replay.problems if problem.turn == turn.number],
            )
        if problems := run_audits(campaign, skipped_audits=[verify_closed_turns]).replay.problems:
            return replace(report, outcome="faulty", problems=problems)
        amended_turns = [
            replay.complete_turns[number - 1]
            for number in list_changed_turns(replay)
            if number <= len(replay.complete_turns)
        ]
        seed_turn_numbers = [turn.number for turn in amended_turns if lifecycle.publish_seed(campaign, turn)]
        record_digests(campaign, amended_turns)
        raise_if_problems(
            (open_campaign(campaign_directory) if amended_turns else run_audits(campaign)).replay.problems
        )
        outcome: Literal["amended", "nothing-to-amend"] = "amended" if amended_turns or steps else "nothing-to-amend"
        return replace(report, outcome=outcome, turns=[turn.number for turn in amended_turns], seeds=seed_turn_numbers)


def load_campaign_for_amendment(campaign_directory: Path) -> Campaign:
    """Return the campaign in `campaign_directory`, loaded without audits.

    Raise `Trouble` if a newer Fasti closed any of its turns, and `Refused` if campaign.yaml is invalid.
    """
    campaign = open_campaign(campaign_directory, without=AUDITS)
    if any(is_newer_digest_version(get_stored_digest(turn) or "") for turn in campaign.replay.record.turns):
        raise Trouble("A newer Fasti has closed turns of this campaign. Upgrade Fasti before you amend it.")
    return campaign


def is_past_turn(replay: Replay[Any, Any], turn: TurnResult[Any, Any]) -> bool:
    """Return whether `turn` has been closed, or a later turn of `replay` has orders or results."""
    return bool(get_stored_digest(turn.record)) or _has_later_activity(replay, turn)


def list_changed_turns(replay: Replay[Any, Any]) -> list[int]:
    """Return the numbers of the closed turns of `replay` that are no longer complete or no longer match their recorded
    digests.
    """
    recorded_digests = {
        turn_record.number: digest for turn_record in replay.record.turns if (digest := get_stored_digest(turn_record))
    }
    unchanged_numbers = {
        turn.number
        for turn in replay.complete_turns
        if is_digest_match(replay.rules, turn, recorded_digests.get(turn.number))
    }
    return [number for number in recorded_digests if number not in unchanged_numbers]


def _has_later_activity(replay: Replay[Any, Any], turn: TurnResult[Any, Any]) -> bool:
    return any(later_turn.results or later_turn.senders for later_turn in replay.record.turns[turn.number :])


def _apply_amendment_step(
    campaign: Campaign, turn: TurnResult[Any, Any], cover: Cover, strike: bool
) -> AmendmentStep | None:
    """Apply the next amendment step to the files of `turn` in `campaign` and return it, or return None if no step
    remains.

    If `strike` is true, illegal orders are struck. `cover` specifies which pending questions may be answered
    automatically.
    """
    if not has_editable_results(turn):
        return _reopen_turn_without_results(campaign, turn) if turn.state == "open" else None
    results = ResultsEditor(campaign.directory, turn)
    step = AmendmentStep(turn.number, results.file.name)
    if strike and turn.order_problems:
        step = replace(step, struck=strike_illegal_orders(campaign, turn, results)[0])
    elif obsolete_answers := find_obsolete_answers(turn):
        results.withdraw_answers(turn, obsolete_answers)
        step = replace(step, withdrawn=list(obsolete_answers))
    elif turn.waiting and not turn.problems and is_past_turn(campaign.replay, turn):
        auto_answers = apply_automatic_answers(campaign, cover, is_amendment=True)
        step = replace(step, entered=auto_answers.entered, still_commented=auto_answers.still_commented)
        return step if step.entered or step.still_commented else None
    return step if results.save_file() else None


def _reopen_turn_without_results(campaign: Campaign, turn: TurnResult[Any, Any]) -> AmendmentStep | None:
    """Record an unlock of `turn`, whose results.yaml was deleted, reseal it, and return the step.

    Do nothing and return None if `turn` was never closed, or a later turn of `campaign` has orders or results.
    """
    if not get_stored_digest(turn.record) or _has_later_activity(campaign.replay, turn):
        return None
    record_unlock(campaign.directory, turn, "The turn was taken back.")
    return AmendmentStep(turn.number, reopened=True, seals=reseal.reseal_turn(campaign, turn))
