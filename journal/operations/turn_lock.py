"""The `lock` and `unlock` operations: close the open turn to orders, and reopen it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.turn_execution import TurnResult
from journal.errors import BadArgument, Trouble
from journal.inbox import held_orders
from journal.inbox.ledger import load_ledger
from journal.inbox.receipts import reconcile_receipts
from journal.inbox.unresolved_store import UnresolvedStore
from journal.loader import edit_campaign, open_campaign, open_sound
from journal.operations.publish import PullResult, take_in_remote
from journal.operations.report import Report
from journal.operations.strike_orders import STRIKE_REASON_PREFIX, strike_illegal_orders
from journal.pending_inputs import PendingInputs, get_pending_inputs
from journal.seals import lifecycle, reseal
from journal.seals.lifecycle import UnsealResult
from journal.seals.reseal import ResealResult
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.digests import get_stored_digest
from journal.storage.layout import find_path
from journal.storage.results_file import ResultsEditor, has_editable_results
from journal.storage.transactions import hold_write_lock, open_transaction
from journal.storage.turn_close import expire_deadline, find_unclosed_turn, open_turn_file, record_unlock


@dataclass(frozen=True)
class LockResult(Report):
    """The result of `lock`.

    `turn` and `date` identify the turn, and `owed` is what it needs next. `struck` lists the illegal orders that were
    struck, `seals` the seals that were opened, and `remote` the result of fetching.
    """

    outcome: Literal["locked", "illegal-orders", "already-locked", "complete", "over"]
    """How the operation ended. Only `locked` changes the turn. `complete` means that the turn still has to be closed.
    """
    turn: int | None
    owed: PendingInputs
    struck: Sequence[Problem] = ()
    problems: Sequence[Problem] = ()
    """The illegal orders that prevented the lock."""
    silent: Sequence[str] = ()
    """The ids of the players who submitted no orders."""
    unresolved: Sequence[str] = ()
    """The ids of the players who have a message that was neither filed nor superseded."""
    date: str | None = None
    seals: UnsealResult | None = None
    remote: PullResult = field(default_factory=PullResult)


@dataclass(frozen=True)
class UnlockResult(Report):
    """The result of `unlock`. `owed` is what the turn needs next, and `seals` describes the resealing of a
    sealed turn.
    """

    changed: bool
    """Whether the turn was reopened. False if it was already open."""
    owed: PendingInputs
    kept: Sequence[str] = ()
    """The keys of the dice, decisions and battles that are reused if they are requested again."""
    seals: ResealResult | None = None


def lock(campaign_directory: Path, *, strike: bool = False, fetch: bool = True) -> LockResult:
    """Close the open turn in `campaign_directory` to further orders, and return a report with the `outcome`.

    If `strike` is true, strike illegal orders by rulings, as is always done in a sealed turn. Otherwise they prevent
    the lock, and are returned in `problems`. If `fetch` is true, first merge the remote's changes to the turns.

    Raise `Refused` if the campaign is invalid, and `Trouble` if the remote's changes conflict, another clone has
    later orders, or a sealed turn's key is missing.
    """
    with hold_write_lock(campaign_directory):
        fetch_result = take_in_remote(campaign_directory) if fetch else PullResult()
        with open_transaction(campaign_directory) as staged_changes:
            campaign = open_campaign(campaign_directory)
            unresolved_players = _list_unresolved_player_ids(campaign)
            if markers := held_orders.find_missing_orders(campaign, load_ledger(campaign)):
                raise Trouble(held_orders.format_missing_orders(campaign, markers))
            lock_result = _lock_current_turn(campaign, strike)
            if lock_result.outcome == "locked":
                held_orders.remove_markers(campaign)
                reconcile_receipts(open_campaign(campaign_directory))
                silent_players = [player for player in lock_result.silent if player not in unresolved_players]
                lock_result = replace(lock_result, silent=silent_players, unresolved=unresolved_players)
            if lock_result.problems:
                staged_changes.discard_changes()
            return replace(lock_result, remote=fetch_result)


def unlock(campaign_directory: Path, why: str, *, turn: int | None = None) -> UnlockResult:
    """Reopen the locked turn in `campaign_directory` for late orders, retaining its dice, and return a report.

    `why` is the published reason. `turn` may be the number of the last closed turn, to reopen that instead. Raise
    `BadArgument` if `why` is empty, `Trouble` if the turn cannot be reopened, and `Refused` if the campaign is invalid.
    """
    if not (why := why.strip()):
        raise BadArgument("Give a reason. The journal prints it.", "why")
    with edit_campaign(campaign_directory) as campaign:
        turn_result = _select_turn_to_reopen(campaign, turn)
        if turn_result.state == "open":
            if not reseal.is_key_published(turn_result):
                return UnlockResult(False, get_pending_inputs(campaign))
        else:
            _move_results_to_pending(campaign_directory, turn_result, why)
        record_unlock(campaign_directory, turn_result, why)
        reseal_result = reseal.reseal_turn(campaign, turn_result)
        retained_keys = [key for key, answer in turn_result.answers.items() if answer.given_by == "results"]
        return UnlockResult(True, get_pending_inputs(open_sound(campaign_directory)), retained_keys, reseal_result)


def list_unresolved_player_names(campaign_directory: Path) -> list[str]:
    """Return the names of the players whose unresolved mail would be lost if the open turn in `campaign_directory` were
    locked.

    A front end can use this to ask for confirmation. Raise `Refused` if campaign.yaml is invalid.
    """
    campaign = open_campaign(campaign_directory)
    return [
        campaign.replay.position.names.get_display_name(player, "player")
        for player in _list_unresolved_player_ids(campaign)
    ]


def _list_unresolved_player_ids(campaign: Campaign) -> list[str]:
    replay = campaign.replay
    messages = (
        UnresolvedStore(campaign).list_messages()
        if replay.current and replay.state == "open" and not replay.blocking_problems
        else []
    )
    return list(dict.fromkeys(message.player for message in messages))


def _lock_current_turn(campaign: Campaign, strike: bool) -> LockResult:
    replay, turn = campaign.replay, campaign.replay.current
    if strike and turn and has_editable_results(turn) and turn.order_problems and not get_stored_digest(turn.record):
        return _close_orders(campaign, turn, strike)
    raise_if_problems(replay.blocking_problems)
    if unclosed_turn := find_unclosed_turn(replay):
        return LockResult("complete", unclosed_turn.number, get_pending_inputs(campaign))
    if turn is None:
        return LockResult("over", None, get_pending_inputs(campaign))
    if turn.state != "open":
        return LockResult("already-locked", turn.number, get_pending_inputs(campaign))
    if not (opened_seals := lifecycle.open_seals(campaign)):
        return _close_orders(campaign, turn, strike)
    unsealed_campaign = open_campaign(campaign.directory)
    lock_result = _close_orders(unsealed_campaign, unsealed_campaign.replay.turns[-1], strike=True)
    return (
        replace(lock_result, owed=get_pending_inputs(campaign))
        if lock_result.problems
        else replace(lock_result, seals=opened_seals)
    )


def _close_orders(campaign: Campaign, turn: TurnResult[Any, Any], strike: bool) -> LockResult:
    results, silent_players = ResultsEditor(campaign.directory, turn), campaign.replay.players_without_orders
    struck_problems, remaining_problems = (
        strike_illegal_orders(campaign, turn, results) if strike else ([], list(turn.order_problems))
    )
    if remaining_problems:
        return LockResult("illegal-orders", turn.number, get_pending_inputs(campaign), problems=remaining_problems)
    open_turn_file(campaign.directory, turn).save_file()
    if turn.state == "open":
        expire_deadline(campaign.directory, turn)
    results.save_file()
    pending_inputs = get_pending_inputs(results.preview_campaign(campaign))
    return LockResult(
        "locked", turn.number, pending_inputs, struck=struck_problems, silent=silent_players, date=turn.before.date
    )


def _select_turn_to_reopen(campaign: Campaign, turn_number: int | None) -> TurnResult[Any, Any]:
    replay = campaign.replay
    current_turn = find_unclosed_turn(replay) or replay.current
    if current_turn and turn_number in (None, current_turn.number):
        return current_turn
    last_turn_number = len(replay.complete_turns)
    if turn_number is None:
        raise Trouble(f"The campaign is over. To take its last turn back, add `--turn {last_turn_number}`.")
    if turn_number != last_turn_number or not last_turn_number:
        raise Trouble("Only the latest turn can be reopened. To correct an earlier one, edit it and run `fasti amend`.")
    if replay.current and (replay.state != "open" or replay.current.record.senders):
        raise Trouble(
            f"Turn {last_turn_number + 1} has orders or results already, so turn {last_turn_number} cannot be "
            "taken back."
        )
    return replay.complete_turns[-1]


def _move_results_to_pending(campaign_directory: Path, turn: TurnResult[Any, Any], reason: str) -> None:
    """Move the results of `turn` in `campaign_directory` to pending.yaml, without the automatic strikes, which index
    orders that may be replaced. Add a ruling that gives `reason` for reopening the orders.
    """
    results = ResultsEditor(campaign_directory, turn)
    for index, ruling in reversed(list(enumerate(turn.results.rulings))):
        if ruling.strike and ruling.why.startswith(STRIKE_REASON_PREFIX):
            results.file.remove_entry(("rulings", index))
    results.add_ruling({"why": f"The orders were reopened. {reason}"})
    results.update_stubs(replace(turn, waiting={}))
    results.save_pending_file()
    if path := find_path(campaign_directory, results.file.name):
        staged_filesystem.remove_file(path)
