"""Receipts, which tell a player the outcome of a submission, and the notices that correct them."""

import textwrap
from collections.abc import Sequence
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from engine.kernel.turn_execution import TurnResult
from journal.inbox import outbox
from journal.inbox.channel import OutgoingMessage
from journal.inbox.draft_link import build_draft_link
from journal.inbox.ledger import Ledger, Receipt, Slot, load_ledger, parse_slot_key, save_ledger
from journal.inbox.order_writer import ANSWER_ACTION_PREFIX
from journal.inbox.reply_tokens import generate_reply_token
from journal.inbox.reports import MessageReport
from journal.inbox.slots import compute_file_digest
from journal.inbox.submission import PULL_REQUEST_CHANNEL
from journal.seals import lifecycle
from journal.seals.seal_file import parse_seal_file
from journal.storage.campaign import Campaign
from journal.storage.deadlines import AnyReplay, format_display_datetime, get_timezone

_SKIPPED_PASSAGE_HEADINGS = {
    "chat": "This was taken for chat, and passed over:",
    "quoted": "This was quoted, and passed over:",
}
_MAX_LISTED_PASSAGES = 12


def get_person_name(replay: AnyReplay, player: str | None) -> str:
    """Return the name of the person who plays `player` in `replay`, or else the player's display name. Return "The
    umpire" if `player` is None.
    """
    if not player:
        return "The umpire"
    entry = replay.campaign.players.get(player)
    name = entry and entry.get_person_for_turn(len(replay.complete_turns) + 1).name
    return name or (replay.current.after if replay.current else replay.position).names.get_display_name(
        player, "player"
    )


def build_reply_key(identity: str, turn_number: int, outcome: str) -> str:
    return f"reply {identity} {turn_number} {outcome}"


def compose_reply(
    replay: AnyReplay,
    report: MessageReport,
    hints: tuple[Sequence[str], str],
    personal_link: str | None,
    *,
    is_correction: bool,
) -> OutgoingMessage:
    """Return the reply to `report` for the current turn of `replay`, with a new reply token.

    `hints` is the result of `Interpreter.list_reply_hints`. `personal_link` is the address of the player's private
    page, if they have one. `is_correction` marks the reply as replacing an earlier receipt.
    """
    submission, turn_number = report.letter, len(replay.complete_turns) + 1
    kind = "orders" if replay.state == "open" else "decisions"
    if kind == "decisions" and report.done and not any(line.startswith(ANSWER_ACTION_PREFIX) for line in report.done):
        kind = "reports"
    reply_token, form_url = generate_reply_token(), None
    if report.player and report.outcome == "asked" and submission.channel != PULL_REQUEST_CHANNEL:
        form_url = build_draft_link(
            replay, report.player, report.reading, reply_token if replay.campaign.schedule else None, personal_link
        )
    text = _get_reply_template().render(
        form_url=form_url,
        name=get_person_name(replay, report.player),
        number=turn_number,
        what=kind,
        is_hidden=replay.is_hidden,
        report=report,
        is_pull_request=submission.channel == PULL_REQUEST_CHANNEL,
        remark="it was written before this turn opened" if report.outcome == "old" else report.remark,
        examples=hints[0],
        awaited=hints[1],
        passed_over=[
            (heading, _list_passage_texts(report, category)) for category, heading in _SKIPPED_PASSAGE_HEADINGS.items()
        ],
    )
    summary = "your report is noted" if kind == "reports" else f"your {kind} are {'in' if report.done else 'NOT in'}"
    summary = summary if report.done or report.problems else "nothing new was entered"
    return OutgoingMessage(
        player=report.player,
        deduplication_key=build_reply_key(submission.identity, turn_number, report.outcome),
        subject=f"{replay.campaign.title}, turn {turn_number}: {summary}",
        text=text.strip() + "\n",
        channel=submission.channel,
        to=submission.sender or None,
        reply_token=reply_token,
        in_reply_to=submission.message_id if submission.expects_reply else None,
        shows_token=bool(replay.campaign.schedule),
        is_correction=is_correction,
    )


def reconcile_receipts(campaign: Campaign) -> None:
    """Queue a notice for each player of `campaign` whose receipt no longer describes the orders that are or will be
    played, and save the updated receipts in the ledger.

    This covers what bypasses the pipeline: a manual edit, a strike, a new key, and a lock in another clone. It also
    covers a receipt for later orders that could not be delivered.
    """
    ledger = load_ledger(campaign)
    load_delivery_state = cache(lambda: outbox.load_delivery_state(campaign))
    for slot_key, slot in _list_receipted_orders(ledger):
        turn_number, key_suffix, player = parse_slot_key(slot_key)
        if not slot.receipt or turn_number > len(campaign.replay.turns):
            continue
        turn = campaign.replay.turns[turn_number - 1]
        digest = compute_file_digest(lifecycle.get_orders_path(campaign, turn, player, "age" if key_suffix else "yaml"))
        is_rekeyed = bool(key_suffix) and not ((seal := parse_seal_file(turn.record)) and seal.key.endswith(key_suffix))
        is_unchanged = digest == slot.receipt.digest or (is_rekeyed and bool(digest))  # `unlock` reseals the orders.
        explanation = _explain_receipt_mismatch(
            turn, player, is_unchanged=is_unchanged, has_orders=bool(digest), is_hidden=campaign.replay.is_hidden
        )
        may_need_notice = explanation or slot.receipt.is_correction
        failed_addresses = _list_failed_addresses(load_delivery_state(), slot.receipt) if may_need_notice else []
        if explanation:
            time_text = f" of {format_display_datetime(slot.date, get_timezone(campaign.replay))}" if slot.date else ""
            text = f"Your orders{time_text} for turn {turn_number} do not count as your receipt says. {explanation}"
            slot.receipt = _queue_notice(campaign, turn_number, player, slot, digest, text, failed_addresses)
        elif failed_addresses:
            text = f"Later orders for turn {turn_number} have replaced those on your last receipt. Their own receipt "
            text += "could not be delivered. If you did not send them, tell the umpire."
            slot.receipt = _queue_notice(campaign, turn_number, player, slot, "replaced", text, failed_addresses)
            slot.receipt.digest = digest  # A later change to these orders still needs its own notice.
        if turn.state != "open" or is_rekeyed:
            slot.receipt = None
    save_ledger(campaign, ledger)


def _list_failed_addresses(state: outbox.DeliveryState, receipt: Receipt) -> list[str]:
    """Return the addresses at which `receipt` failed if it is undeliverable, and otherwise an empty list."""
    record = state.records.get(receipt.message_key)
    return record.failed_addresses if record and record.status == "undeliverable" else []


def _list_receipted_orders(ledger: Ledger) -> list[tuple[str, Slot]]:
    return [(key, slot) for key, slot in ledger.slots.items() if slot.receipt and slot.receipt.digest]


def _explain_receipt_mismatch(
    turn: TurnResult[Any, Any], player: str, *, is_unchanged: bool, has_orders: bool, is_hidden: bool
) -> str:
    if is_unchanged:
        is_struck = any(ruling.strike and ruling.strike.player == player for ruling in turn.results.rulings)
        source = "Your next report" if is_hidden else "The journal"
        return f"Some or all of them were ruled out. {source} says why." * (is_struck and turn.state != "open")
    if turn.state == "open":
        return "They have been replaced or removed. Unless you know what replaced them, send your orders again."
    return "The turn was locked with other orders for you." if has_orders else "The turn was locked without them."


def _queue_notice(
    campaign: Campaign, turn_number: int, player: str, slot: Slot, digest: str, text: str, failed_addresses: list[str]
) -> Receipt:
    """Queue a notice with `text` to `player`, dequeue the previous receipt of `slot`, and return the new receipt.

    `failed_addresses` are tried last. `turn_number` and `digest` are part of the deduplication key.
    """
    replay = campaign.replay
    message = OutgoingMessage(
        player=player,
        deduplication_key=f"note void {turn_number} {slot.identity} {digest[:8]}",
        subject=f"{replay.campaign.title}, turn {turn_number}: your receipt no longer holds",
        text=f"{get_person_name(replay, player)},\n\n{text}\n",
        channel=slot.channel,
        shows_token=bool(replay.campaign.schedule),
        is_correction=True,
    )
    if slot.receipt:
        outbox.remove_message(campaign, slot.receipt.message_key)
        outbox.deprioritize_addresses(campaign, message.key, failed_addresses)
    outbox.enqueue_message(campaign, message)
    return Receipt(message_key=message.key)


@cache
def _get_reply_template() -> Template:
    environment = Environment(
        loader=PackageLoader("journal.inbox"), undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    return environment.get_template("reply.txt")


def _list_passage_texts(report: MessageReport, category: str) -> list[str]:
    texts = [
        textwrap.shorten(passage.words, 200, placeholder="…") for passage in report.passages if passage.why == category
    ]
    return texts[:_MAX_LISTED_PASSAGES] + ["…"] * (len(texts) > _MAX_LISTED_PASSAGES)
