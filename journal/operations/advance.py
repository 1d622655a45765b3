"""The `advance` operation: roll the pending dice, close the completed turn and open the next."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from engine.kernel.problems import Problem, raise_if_problems
from engine.kernel.questions import Decision
from engine.kernel.replay import Replay
from journal.errors import BadArgument, Trouble
from journal.inbox import stories
from journal.inbox.slots import get_pending_decisions
from journal.inbox.unresolved_store import UnresolvedStore
from journal.loader import open_campaign, open_sound
from journal.operations.automatic_answers import Cover, EnteredAnswer, apply_automatic_answers, find_obsolete_answers
from journal.operations.bot_players import load_bot_players
from journal.operations.report import Report
from journal.pending_inputs import PendingInputs, get_pending_inputs
from journal.seals import lifecycle, pending_answers
from journal.seals.lifecycle import SavedOrders, SealedTurnInfo
from journal.storage import answer_stubs
from journal.storage.campaign import Campaign
from journal.storage.digests import get_stored_digest
from journal.storage.json_schema import format_schema_comment
from journal.storage.results_file import ResultsEditor, has_editable_results
from journal.storage.transactions import open_transaction
from journal.storage.turn_close import (
    create_turn_directory,
    expire_deadline,
    find_unclosed_turn,
    record_digests,
    set_deadline,
)
from journal.storage.yaml.emitter import format_yaml


@dataclass(frozen=True)
class TurnClosure:
    """The turn that `advance` closed."""

    turn: int
    date: str
    earlier: Sequence[int]
    """The numbers of the earlier turns that had no digest and were given one."""
    seeds: Sequence[int]
    """The numbers of the turns whose seeds were published."""


@dataclass(frozen=True)
class PrivateNotice:
    """Text for the umpire to forward privately: a secret or a private question. No public file may contain it."""

    player: str | None
    lines: Sequence[str]
    question: str | None = None


@dataclass(frozen=True)
class AdvanceResult(Report):
    """The result of `advance`.

    `owed` is what the campaign needs next. `entered` lists the answers that were written, `closed` the turn that was
    closed, and `sealed` the seal of the turn that was opened. `confidences` are private notices for the players.
    `stopped` is true if `problems` interrupted the operation.
    """

    owed: PendingInputs
    results_file: str | None = None
    """The path of the results file that received the answers, or that will receive them."""
    entered: Sequence[EnteredAnswer] = ()
    withdrawn: Sequence[str] = ()
    """The keys of the answers that were given before the turn was unlocked, and are no longer requested."""
    still_commented: Sequence[str] = ()
    closed: TurnClosure | None = None
    sealed: SealedTurnInfo | None = None
    caretaker: Mapping[str, bool] | None = None
    """Whether caretaker orders were written, by the id of each absent player."""
    confidences: Sequence[PrivateNotice] = ()
    secret_in_file: bool = False
    """Whether results.yaml contains a secret answer whose round is incomplete."""
    problems: Sequence[Problem] = ()
    """The problems that stopped the operation, or those of the open turn's orders. Dice already rolled are saved."""
    stopped: bool = False


def advance(campaign_directory: Path, cover: Cover | None = None, deadline: str | None = None) -> AdvanceResult:
    """Roll the pending dice in `campaign_directory`. If that completes the turn, close it and open the next. Never lock
    a turn.

    Also withdraw obsolete answers, publish pending stories, and write the orders of bots and, if the turn was already
    open, of absent players. `cover` selects the decisions and battles to answer automatically. `deadline` is the
    deadline to set on the resulting turn; without it, an obsolete deadline is expired. Return a report of what was
    entered and what is still pending.

    Raise `Refused` if the campaign is invalid, `BadArgument` if `cover` names an unknown player, and `Trouble` if it
    would default a decision that an unresolved message or another clone may answer.
    """
    cover = cover or Cover()
    with open_transaction(campaign_directory):
        campaign, withdrawn = _withdraw_obsolete_answers(open_campaign(campaign_directory))
        raise_if_problems(campaign.replay.blocking_problems)
        for player in cover.absent:
            if error := campaign.replay.position.names.validate_reference(player, "player"):
                raise BadArgument(error, "caretaker")
        _require_resolved_messages(campaign, cover)
        _require_received_answers(campaign, cover)
        was_open = campaign.replay.state == "open" and not find_unclosed_turn(campaign.replay)
        bot_players = load_bot_players(campaign_directory)
        campaign, report = _answer_pending_questions(
            campaign,
            replace(cover, absent=[*cover.absent, *bot_players]),
            AdvanceResult(get_pending_inputs(campaign), withdrawn=withdrawn),
        )
        if campaign.replay.blocking_problems:
            return replace(report, owed=get_pending_inputs(campaign), problems=campaign.replay.problems, stopped=True)
        stories.publish_pending_stories(campaign)
        if find_unclosed_turn(campaign.replay):
            report = replace(report, closed=_close_completed_turns(campaign))
        if campaign.replay.state == "open":
            report = replace(report, sealed=open_turn(campaign))
            if bot_players:
                _write_bot_orders(open_sound(campaign_directory), bot_players)
        if was_open and cover.absent:
            report = replace(report, caretaker=_write_caretaker_orders(open_sound(campaign_directory), cover.absent))
        if (turn := campaign.replay.current) and deadline:
            set_deadline(campaign_directory, turn, deadline)
        elif turn and turn.metadata.deadline and not turn.deadline:
            expire_deadline(campaign_directory, turn)
        return _add_current_state(open_sound(campaign_directory), report)


def _require_resolved_messages(campaign: Campaign, cover: Cover) -> None:
    """Raise `Trouble` if `cover` would default every decision of `campaign` while a player with a pending decision has
    an unresolved message.
    """
    if not cover.defaults or cover.only is not None or campaign.replay.state != "waiting":
        return
    players = dict.fromkeys(message.player for message in UnresolvedStore(campaign).list_messages())
    if blocked_players := [player for player in players if get_pending_decisions(campaign.replay, player)]:
        raise Trouble(
            f"No defaults were given, since {campaign.replay.position.names.join_display_names(blocked_players)} "
            "sent a message that has not been entered. Enter it or set it aside first: see the desk's mail page, or "
            "run `fasti mail unresolved`."
        )


def _require_received_answers(campaign: Campaign, cover: Cover) -> None:
    """Raise `Trouble` if, in a scheduled `campaign`, `cover` would default a secret decision whose answer only another
    clone has received.
    """
    replay = campaign.replay
    if not (cover.defaults and replay.campaign.schedule and replay.current):
        return
    keys = (replay.waiting.keys() & replay.current.metadata.received) - pending_answers.load_answers(campaign).keys()
    if missing_keys := sorted(key for key in keys if cover.includes_question(replay.waiting[key])):
        raise Trouble(
            f"No defaults were given, since another computer has the secret answer to {', '.join(missing_keys)}. "
            "Give them there, or enter that answer again here. If it is lost, delete it from `received` in turn.yaml."
        )


def open_turn(campaign: Campaign) -> SealedTurnInfo | None:
    """Create the directory and the seal of the open turn of `campaign` if they are missing. Return the new seal's
    details, or None if no seal was created.
    """
    turn = campaign.replay.current
    if turn and not (turn.record.directory and (turn.record.metadata or turn.record.senders)):
        create_turn_directory(campaign.directory, turn)
    return lifecycle.open_turn(campaign)


def write_orders(campaign: Campaign, player: str, orders_yaml: str) -> SavedOrders:
    """Save `orders_yaml` as the orders of `player` in `campaign`, with the schema comment, and sealed if the turn is
    sealed.

    Return the saved file's path, and its receipt if sealed.
    """
    return lifecycle.save_orders(
        campaign, player, format_schema_comment("orders", campaign.replay.campaign.site_url) + orders_yaml
    )


def iter_private_notices(replay: Replay[Any, Any]) -> Iterator[PrivateNotice]:
    """Yield a notice for each player's secrets and for each pending private question in `replay`.

    Yield nothing if the campaign is over.
    """
    if not replay.current:
        return
    position = replay.current.after
    for player in position.players:
        if lines := replay.rules.secrets(position, player):
            yield PrivateNotice(player, lines)
    for question in replay.waiting.values():
        if question.private:
            recipient = question.player if isinstance(question, Decision) else None
            yield PrivateNotice(recipient, answer_stubs.describe_question(question, position.names), question.key)


def _answer_pending_questions(
    campaign: Campaign, cover: Cover, report: AdvanceResult
) -> tuple[Campaign, AdvanceResult]:
    while campaign.replay.state == "waiting" and not campaign.replay.blocking_problems:
        auto_answers = apply_automatic_answers(campaign, cover)
        campaign, withdrawn_keys = _withdraw_obsolete_answers(open_campaign(campaign.directory))
        report = replace(
            report,
            results_file=auto_answers.file,
            entered=[*report.entered, *auto_answers.entered],
            withdrawn=[*report.withdrawn, *withdrawn_keys],
            still_commented=auto_answers.still_commented,
        )
        if not withdrawn_keys or not auto_answers.entered:
            break
    return campaign, report


def _withdraw_obsolete_answers(campaign: Campaign) -> tuple[Campaign, list[str]]:
    """If the current turn of `campaign` was unlocked, withdraw from its results file the answers that late orders made
    obsolete. Return the up-to-date campaign and the withdrawn keys.
    """
    withdrawn_keys: list[str] = []
    while (
        (turn := campaign.replay.current)
        and turn.metadata.unlocked
        and not turn.metadata.closed
        and has_editable_results(turn)
    ):
        results = ResultsEditor(campaign.directory, turn)
        results.withdraw_answers(turn, obsolete_answers := find_obsolete_answers(turn))
        if not results.save_file():
            break
        withdrawn_keys += obsolete_answers
        campaign = open_campaign(campaign.directory)
    return campaign, withdrawn_keys


def _close_completed_turns(campaign: Campaign) -> TurnClosure:
    """Close every complete turn of `campaign` that has no digest, and return a summary of them.

    Update the last turn's answer stubs, publish the seeds and record the digests, so that `check` can identify the
    first turn that changes.
    """
    *earlier_turns, last_turn = turns = [
        turn for turn in campaign.replay.complete_turns if not get_stored_digest(turn.record)
    ]
    results = ResultsEditor(campaign.directory, last_turn)
    results.update_stubs(last_turn)
    results.save_file()
    seed_turn_numbers = [turn.number for turn in turns if lifecycle.publish_seed(campaign, turn)]
    record_digests(campaign, turns)
    return TurnClosure(
        last_turn.number, last_turn.before.date, [turn.number for turn in earlier_turns], seed_turn_numbers
    )


def _write_caretaker_orders(campaign: Campaign, absent_players: Sequence[str]) -> dict[str, bool]:
    replay = campaign.replay
    for player in (player for player in absent_players if player in replay.players_without_orders):
        orders = replay.rules.bot.orders(replay.position, player, secrets.randbelow, True)
        write_orders(campaign, player, format_yaml({"caretaker": True} | orders))
    return {player: player in replay.players_without_orders for player in absent_players}


def _write_bot_orders(campaign: Campaign, bot_players: Sequence[str]) -> None:
    replay = campaign.replay
    for player in (player for player in bot_players if player in replay.players_without_orders):
        write_orders(
            campaign, player, format_yaml(replay.rules.bot.orders(replay.position, player, secrets.randbelow, False))
        )


def _add_current_state(campaign: Campaign, report: AdvanceResult) -> AdvanceResult:
    replay, turn = campaign.replay, campaign.replay.current
    return replace(
        report,
        owed=get_pending_inputs(campaign),
        confidences=list(iter_private_notices(replay)),
        secret_in_file=bool(turn and turn.premature_secret_keys),
        problems=replay.problems,
    )
