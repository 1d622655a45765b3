"""The rules that decide when a run locks or advances the turn, and when it waits."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from itertools import takewhile

from engine.kernel.battles import Battle
from engine.kernel.open_rounds import find_open_round
from engine.kernel.problems import Refused, raise_if_problems
from engine.kernel.questions import Decision
from engine.kernel.text import capitalize_first_letter, join_with_conjunction
from engine.kernel.turn_execution import ORDERS_KEY
from journal.inbox import held_orders, outbox
from journal.inbox.admission import get_expired_deadlines
from journal.inbox.channel import build_message_key
from journal.inbox.ledger import load_ledger
from journal.inbox.receipts import build_reply_key
from journal.inbox.reports import UnresolvedMessage
from journal.inbox.slots import list_pending_keys
from journal.loader import open_sound
from journal.next_actions import ActionKind, list_turn_actions
from journal.operations.advance import advance
from journal.operations.automatic_answers import Cover
from journal.operations.battle_reports import battle_reports
from journal.operations.mail_import import unresolved_mail
from journal.operations.turn_lock import lock
from journal.scheduler.report import RunStep
from journal.scheduler.run_state import RunState
from journal.seals import pending_answers
from journal.storage.campaign import Campaign
from journal.storage.deadlines import AnyReplay, format_iso_datetime, get_deadlines, get_schedule, get_timezone
from journal.storage.turn_close import find_unclosed_turn, set_turn_metadata

CONFIRMATION_TIMEOUT = timedelta(days=1)
"""The maximum time that the turn waits for a player to confirm a message. The limit stops forged mail from stalling the
game.
"""
MISSED_TURNS_THRESHOLD = 2
MAX_TURNS_PER_RUN = 10

_GO_AHEAD_HINT = "`fasti schedule --go-ahead` goes on without it"


def prepare_current_turn(state: RunState) -> None:
    """Close a manually completed turn, and create the open turn's directory and key, if either is needed.

    Add the steps to `state`. Raise `Refused` if the turn cannot advance.
    """
    replay = open_sound(state.campaign.directory).replay
    turn = replay.current if replay.state == "open" else None
    needs_setup = turn and not (turn.record.seal if replay.campaign.sealed else turn.record.directory)
    if needs_setup or find_unclosed_turn(replay):
        _advance_turn_and_record_steps(state, Cover())


def advance_due_turns(state: RunState) -> None:
    """Lock and advance up to `MAX_TURNS_PER_RUN` due turns, adding the steps, remarks and stops to `state`.

    A turn that needs no orders is locked as soon as it opens. Raise `Refused` if a turn cannot be locked or advanced.
    """
    for _ in range(MAX_TURNS_PER_RUN):
        previous_step_count = len(state.steps)
        _advance_turn_if_due(state)
        if state.dry_run or not any(step.kind == "opened" for step in state.steps[previous_step_count:]):
            return


def _advance_turn_if_due(state: RunState) -> None:
    campaign = open_sound(state.campaign.directory)
    replay = campaign.replay
    if find_unclosed_turn(replay):
        _advance_turn_and_record_steps(state, Cover())
        return
    if not replay.current:
        return
    if free_text_deadlines := [deadline.text for deadline in get_deadlines(replay).values() if not deadline.at]:
        state.remarks.append(f'The deadline is in words, which a run cannot keep to: "{free_text_deadlines[0]}".')
    if replay.state == "waiting":
        _answer_overdue_questions(state, campaign)
    elif _should_lock_turn(state, campaign) and _has_all_orders(state, campaign):
        _lock_turn(state, replay)


def add_umpire_action_stops(state: RunState) -> None:
    """Add a stop to `state` for the umpire's pending dice and decisions, and for each disputed or overdue reported
    battle.
    """
    campaign = open_sound(state.campaign.directory)
    replay, turn_number = campaign.replay, len(campaign.replay.complete_turns) + 1
    umpire_keys = [
        key for key, question in replay.waiting.items() if isinstance(question, Decision) and not question.player
    ]
    open_round, expired_deadlines = find_open_round(replay.waiting.values()), get_expired_deadlines(replay, state.now)
    if open_round and get_schedule(replay).battles_within:
        umpire_keys.remove(open_round.key)
    umpire_keys += _list_action_keys(campaign, "enter-dice")
    if umpire_keys:
        text = f"Turn {turn_number} is waiting for the umpire's own dice or decisions."
        remedy = "Enter them at the desk or in results.yaml, and publish."
        if deadline := next(
            (candidate for key, candidate in get_deadlines(replay).items() if key in umpire_keys and candidate.at), None
        ):
            remedy += f" A decision that is not made by {deadline.text} is given its default."
        state.add_stop("umpire", text, remedy, subject=(turn_number, umpire_keys))
    for battle in (reported_battle for reported_battle in battle_reports(campaign) if not reported_battle.entered):
        if battle.state == "disputed":
            remedy = "Answer the mail that gives both accounts, or enter the result yourself."
            state.add_stop(
                "battle", f"{battle.text} is disputed.", remedy, notified_by=f"result {turn_number} {battle.key} "
            )
        elif battle.key in expired_deadlines or (open_round and open_round.key in expired_deadlines):
            text = (
                f"{battle.text} is overdue. {_format_player_name(replay, battle.accounts[0].player)} has reported it, "
                "and the "
            )
            text += f"other side has not agreed: {battle.accounts[0].text}"
            remedy = "Have the other side agree, or enter the result yourself."
            state.add_stop("battle", text, remedy, subject=f"{turn_number} {battle.key}")


def list_missed_turns(replay: AnyReplay, player: str) -> list[int]:
    """Return the numbers of the latest consecutive locked turns in which `player` omitted required orders, newest
    first.
    """
    locked_turns = [turn for turn in reversed(replay.turns) if turn.state != "open" and player in turn.before.players]
    turns_needing_orders = (turn for turn in locked_turns if replay.rules.asks_orders(turn.before, player))
    return [turn.number for turn in takewhile(lambda turn: player not in turn.record.senders, turns_needing_orders)]


def _should_lock_turn(state: RunState, campaign: Campaign) -> bool:
    """Return whether the open turn of `campaign` is due and unblocked. Add remarks or stops to `state` for what blocks
    it.
    """
    replay, turn = campaign.replay, campaign.replay.turns[-1]
    if ORDERS_KEY in turn.metadata.go_ahead:
        return True
    is_overdue = ORDERS_KEY in get_expired_deadlines(replay, state.now)
    # A reopened turn can have all its orders and still be waiting for the corrected ones.
    has_new_orders = any(step.outcome in ("filed", "merged") for step in state.steps)
    if not is_overdue and (replay.players_without_orders or (turn.metadata.unlocked and not has_new_orders)):
        return False
    requests = state.requests if len(replay.complete_turns) == len(state.campaign.replay.complete_turns) else []
    unresolved_requests = [request for request in requests if request.outcome in ("undated", "unmergeable")]
    for request in unresolved_requests if is_overdue else ():
        text = (
            f"{_format_player_name(replay, request.player)}'s pull request {request.number} passes the check, but a "
            "run cannot merge it."
        )
        text += f" GitHub says: {request.reason}" if request.reason else ""
        state.add_stop(
            "unclear",
            text,
            f"Merge it or close it on GitHub. Or {_GO_AHEAD_HINT}.",
            subject=f"request {request.number}",
        )
    blocked_keys = _find_blocked_keys(state, campaign)
    return not (blocked_keys or unresolved_requests or state.has_stop("mailbox", "github"))


def _has_all_orders(state: RunState, campaign: Campaign) -> bool:
    """Return whether `campaign` has the latest orders that any clone holds. If not, add a stop to `state`."""
    if markers := held_orders.find_missing_orders(campaign, load_ledger(campaign)):
        subject = sorted(path.name for path in markers)
        state.add_stop("unclear", held_orders.format_missing_orders(campaign, markers), subject=subject)
    return not markers


def _lock_turn(state: RunState, replay: AnyReplay) -> None:
    campaign_directory, turn = state.campaign.directory, replay.turns[-1]
    if turn.order_problems and not turn.record.seal and ORDERS_KEY not in turn.metadata.go_ahead:
        files = join_with_conjunction(dict.fromkeys(problem.file for problem in turn.order_problems))
        remedy = (
            "`fasti check` says why. Have them corrected; or `fasti schedule --go-ahead` strikes the illegal lines."
        )
        state.add_stop("illegal", f"Turn {turn.number} cannot be locked: there are illegal orders in {files}.", remedy)
        return
    if not state.dry_run:
        raise_if_problems(lock(campaign_directory, strike=True, fetch=False).problems)
    state.steps.append(RunStep("locked", turn.number, replay.players_without_orders))
    if state.dry_run:
        return
    _advance_turn_and_record_steps(state, Cover())
    replay = open_sound(campaign_directory).replay
    for player in replay.campaign.players:
        if (
            len(missed_turns := list_missed_turns(replay, player)) >= MISSED_TURNS_THRESHOLD
            and missed_turns[0] == turn.number
        ):
            state.steps.append(RunStep("silent", missed_turns[-1], [player], len(missed_turns)))


def _answer_overdue_questions(state: RunState, campaign: Campaign) -> None:
    replay, turn = campaign.replay, campaign.replay.turns[-1]
    overdue_keys = set(get_expired_deadlines(replay, state.now))
    if overdue_keys:
        overdue_keys -= set(replay.waiting) if state.has_stop("mailbox") else _find_blocked_keys(state, campaign)
    overdue_keys = (overdue_keys | set(turn.metadata.go_ahead)) - pending_answers.load_answers(campaign).keys()
    reported_battles = battle_reports(campaign)
    overdue_keys -= {battle.key for battle in reported_battles}
    if (open_round := find_open_round(replay.waiting.values())) and open_round.key not in turn.metadata.go_ahead:
        overdue_keys -= {open_round.key for battle in reported_battles if not battle.entered}
    decisions = [
        question for key, question in replay.waiting.items() if key in overdue_keys and isinstance(question, Decision)
    ]
    battles = [key for key, question in replay.waiting.items() if key in overdue_keys and isinstance(question, Battle)]
    battles = battles if get_schedule(replay).late_battles == "dice" else []
    dice = _list_action_keys(campaign, "roll")
    if state.dry_run:
        defaulted_players = list(dict.fromkeys(decision.player for decision in decisions if decision.player))
        planned_steps = [
            RunStep("defaults", turn.number, defaulted_players, len(decisions)),
            RunStep("diced", turn.number, (), len(battles)),
        ]
        state.steps += [step for step in (RunStep("rolled", turn.number, (), len(dice)), *planned_steps) if step.number]
    elif decisions or battles or dice:
        _advance_turn_and_record_steps(
            state, Cover(True, True, only=[*(decision.key for decision in decisions), *battles])
        )


def _advance_turn_and_record_steps(state: RunState, cover: Cover) -> None:
    campaign_directory = state.campaign.directory
    previous_replay = open_sound(campaign_directory).replay
    advance_result = advance(campaign_directory, cover)
    if advance_result.stopped:
        raise Refused(advance_result.problems)
    turn_number, sources = (
        len(previous_replay.complete_turns) + 1,
        Counter(entry.source for entry in advance_result.entered),
    )
    defaulted_questions = [
        previous_replay.waiting[entry.key] for entry in advance_result.entered if entry.source == "default"
    ]
    defaulted_players = list(
        dict.fromkeys(
            question.player for question in defaulted_questions if isinstance(question, Decision) and question.player
        )
    )
    new_steps = [
        RunStep("defaults", turn_number, defaulted_players, sources["default"]),
        RunStep("diced", turn_number, (), sources["diced"]),
        RunStep("rolled", turn_number, (), sources["seed"] + sources["machine"]),
    ]
    state.steps += [step for step in new_steps if step.number]
    replay = open_sound(campaign_directory).replay
    if advance_result.closed:
        state.steps.append(RunStep("closed", advance_result.closed.turn))
    if replay.current and replay.state == "open":
        state.steps.append(RunStep("opened", replay.current.number))
        if advance_result.closed and not find_unclosed_turn(state.campaign.replay):
            set_turn_metadata(
                campaign_directory, replay.current, "opened", format_iso_datetime(state.now, get_timezone(replay))
            )


def _find_blocked_keys(state: RunState, campaign: Campaign) -> set[str]:
    """Return the keys of the inputs of `campaign` that a timely but unresolved message may still supply.

    Add a remark or a stop to `state` for each such message.
    """
    replay, expired_deadlines, blocked_keys = (
        campaign.replay,
        get_expired_deadlines(campaign.replay, state.now),
        set[str](),
    )
    for message in unresolved_mail(campaign):
        keys = list_pending_keys(replay, message.player)
        keys = [
            key
            for key in keys
            if key not in expired_deadlines or message.date <= (expired_deadlines[key].at or message.date)
        ]
        if keys and _should_wait_for_message(state, replay, message, expired_deadlines.keys() & keys):
            blocked_keys.update(keys)
    return blocked_keys


def _should_wait_for_message(
    state: RunState, replay: AnyReplay, message: UnresolvedMessage, overdue_keys: Collection[str]
) -> bool:
    """Return whether the current turn of `replay` must wait for the unresolved `message`.

    If so, add a remark to `state`, or a stop if there are `overdue_keys` and no confirmation is pending. Also record in
    `state` when confirmation was requested, if the outbox has no time for it.
    """
    name, turn_number = _format_player_name(replay, message.player), len(replay.complete_turns) + 1
    if not message.proved:
        key = build_message_key(message.player, build_reply_key(message.identity, turn_number, "unproved"))
        record = outbox.load_delivery_state(state.campaign).records.get(key)
        if record and record.status in ("sent", "unsure", "suppressed"):
            requested_at = record.updated_at or state.persistent_state.asked.setdefault(message.identity, state.now)
            if state.now >= requested_at + CONFIRMATION_TIMEOUT:
                return False
        if state.can_reach(message.player) and not (record and record.status == "undeliverable"):
            state.remarks.append(f"The turn waits up to a day for {name} to confirm a mail.")
            return True
    if overdue_keys:
        reason = "could not be understood" if message.proved else "may be forged, and they could not be asked"
        text = f"{name} wrote before the deadline of turn {turn_number}, but the mail {reason}."
        remedy = f"The turn goes on when {name} puts it right, or when you enter it yourself. Or {_GO_AHEAD_HINT}."
        state.add_stop("unclear", text, remedy, subject=f"{turn_number} {message.player} {sorted(overdue_keys)}")
    else:
        state.remarks.append(f"The turn waits for {name} to put right a mail that was not filed.")
    return True


def _list_action_keys(campaign: Campaign, kind: ActionKind) -> list[str]:
    """Return the question keys of the next actions of type `kind` in the current turn of `campaign`."""
    return [action.key for action in list_turn_actions(campaign) if action.kind == kind and action.key]


def _format_player_name(replay: AnyReplay, player: str) -> str:
    return capitalize_first_letter(replay.position.names.get_display_name(player, "player"))
