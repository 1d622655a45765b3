"""Striking of illegal orders, each by a ruling that records the reason."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.kernel.documents import Document
from engine.kernel.files import Strike
from engine.kernel.forms import parse_model
from engine.kernel.problems import Problem, Refused
from engine.kernel.turn_execution import TurnResult
from journal.storage.campaign import Campaign
from journal.storage.results_file import ResultsEditor

STRIKE_REASON_PREFIX = "Illegal order."
"""The prefix of the reason in every automatic strike ruling."""
MAX_STRIKES_PER_SHEET = 20
"""An order sheet with more problems than this is struck entirely."""

type _StrikeWithProblem = tuple[dict[str, Any], Problem]


def strike_illegal_orders(
    campaign: Campaign, turn: TurnResult[Any, Any], results: ResultsEditor
) -> tuple[list[Problem], list[Problem]]:
    """Add rulings to `results` that strike the illegal orders of `turn` in `campaign`. The file is not saved.

    Return the problems that were struck, and those that no ruling can strike, such as a file for an unknown player.
    """
    applied_strikes: list[_StrikeWithProblem] = []
    while new_strikes := list(_iter_new_strikes(turn, [strike for strike, _ in applied_strikes])):
        for strike, problem in new_strikes:
            results.add_ruling(_build_strike_reason(campaign, problem) | {"strike": strike})
        applied_strikes += new_strikes
        # Validate again, because one problem can mask another.
        turn = results.preview_campaign(campaign).replay.turns[turn.number - 1]
    return [problem for _, problem in applied_strikes], list(turn.order_problems)


def _iter_new_strikes(
    turn: TurnResult[Any, Any], applied_strikes: Sequence[dict[str, Any]]
) -> Iterator[_StrikeWithProblem]:
    for player, document in turn.record.orders.items():
        sheet_problems = [problem for problem in turn.order_problems if problem.file == document.file]
        earlier_strikes = [strike for strike in applied_strikes if strike["player"] == player]
        if not sheet_problems or player not in turn.before.campaign.players or {"player": player} in earlier_strikes:
            continue
        candidates: list[_StrikeWithProblem] = []
        for problem in sheet_problems[: MAX_STRIKES_PER_SHEET + 1]:
            if (strike := Strike.build_entry(player, problem.path)) not in [candidate for candidate, _ in candidates]:
                candidates.append((strike, problem))
        unstrikable_problems = [
            problem
            for strike, problem in candidates
            if strike in earlier_strikes or not _is_strike_resolvable(strike, document)
        ]
        if unstrikable_problems or len(sheet_problems) + len(earlier_strikes) > MAX_STRIKES_PER_SHEET:
            yield {"player": player}, (unstrikable_problems or sheet_problems)[0]
        else:
            yield from candidates


def _is_strike_resolvable(strike: dict[str, Any], document: Document) -> bool:
    """Return whether `strike`, after serialization and parsing, refers to a part of `document`. Some keys cannot be
    referenced.
    """
    try:
        key_path = parse_model(Document.from_data("", strike), Strike).key_path
    except Refused:
        return False
    return bool(key_path) and document.has_key_path(key_path)


def _build_strike_reason(campaign: Campaign, problem: Problem) -> dict[str, str]:
    """Return the `why` entry of the ruling that strikes `problem`. Its message quotes the order, so it goes in `aside`
    instead if the order is a decision or `campaign` has secret orders.
    """
    if campaign.replay.rules.secret_orders or problem.path[:1] == ("decisions",):
        return {"why": f"{STRIKE_REASON_PREFIX} The reason would tell a secret.", "aside": problem.message}
    return {"why": f"{STRIKE_REASON_PREFIX} {problem.message}"}
