"""Formatting of the reports of `lock`, `unlock` and `advance`."""

from collections.abc import Iterator

from engine.kernel.name_registry import NameRegistry
from engine.kernel.position import format_turn_title
from engine.kernel.text import format_count, join_with_conjunction
from journal import api
from journal.formatting.answers import format_entered_answers, summarize_entered_answers
from journal.formatting.messages import Hint, Message
from journal.formatting.pending import format_pending_inputs
from journal.formatting.publishing import format_pull_result
from journal.formatting.seals import format_new_seal, format_opened_seals, format_published_seeds, format_reseal_result


def format_lock_result(report: api.LockResult) -> Iterator[Message]:
    yield from format_pull_result(report.remote)
    match report.outcome:
        case "complete":
            yield Message("info", f"Turn {report.turn} is already locked, and is complete.", Hint.CLOSE_TURN)
        case "already-locked":
            yield Message("info", f"Turn {report.turn} is already locked.", Hint.ADVANCE_TURN)
        case "over":
            yield from format_pending_inputs(report.owed)
        case "locked":
            yield from format_lock_effects(report)
            if names := report.owed.format_player_names(report.unresolved):
                yield Message(
                    "warning", f"Mail from {names} is unresolved, and was not accepted.", Hint.UNLOCK_FOR_MAIL
                )
            yield Message("info", f"{format_turn_title(report.turn or 0, report.date or '')} is locked.")
            if report.silent:
                yield Message("info", f"No orders came from {report.owed.format_player_names(report.silent)}.")


def format_lock_effects(report: api.LockResult) -> Iterator[Message]:
    """Yield messages for the seals that were opened and the orders that were struck in the lock `report`."""
    if report.seals:
        yield from format_opened_seals(report.seals, report.owed)
    yield from (Message("warning", f"Cancelled: {problem}") for problem in report.struck)


def format_unlock_result(report: api.UnlockResult) -> Iterator[Message]:
    if not report.changed:
        yield Message("info", f"Turn {report.owed.turn} is open already.")
        return
    yield Message("info", f"{report.owed.title} takes orders again, and the journal will print your reason.")
    if keys := join_with_conjunction(report.kept):
        yield Message("info", f"These stand if they are asked for again, and are kept in pending.yaml: {keys}.")
    yield from format_reseal_result(report.seals, report.owed)


def format_advance_result(report: api.AdvanceResult) -> Iterator[Message]:
    """Yield messages that describe `report`, including the private notices, which only the umpire may see. If
    `report.stopped` is set, describe only the entered and withdrawn answers.
    """
    yield from format_entered_answers(report.results_file, report.entered, report.still_commented)
    if report.withdrawn:
        yield Message("info", f"Commented out, as no longer asked for: {join_with_conjunction(report.withdrawn)}.")
    if report.stopped:
        return
    if closure := report.closed:
        yield from format_published_seeds(closure.seeds)
        text = f"{format_turn_title(closure.turn, closure.date)} is complete, and is now closed."
        if earlier_count := len(closure.earlier):
            verb = "is" if earlier_count == 1 else "are"
            text += f" So {verb} {format_count(earlier_count, 'earlier turn')} that had no checksum."
        yield Message("info", text)
    yield from format_new_seal(report.sealed)
    for player, has_written in (report.caretaker or {}).items():
        name = report.owed.format_player_names([player])
        if has_written:
            yield Message("info", f"The stand-in bot has written orders for {name}.")
        else:
            yield Message("info", f"{name} has no orders to send, so the stand-in bot writes none.")
    yield from format_pending_inputs(report.owed)
    for notice in report.confidences:
        yield from _format_private_notice(notice, report.owed)


def summarize_advance_result(report: api.AdvanceResult, names: NameRegistry) -> Iterator[Message]:
    """Yield messages that summarize the entered answers and any closed turn in `report`, with display names from
    `names` and no secrets.
    """
    yield from summarize_entered_answers(report.entered, names)
    if report.closed:
        opened_suffix = f" {report.owed.summary}." if report.owed.state == "open" else ""
        yield Message("info", f"Turn {report.closed.turn} is complete.{opened_suffix}")


def _format_private_notice(notice: api.PrivateNotice, pending: api.PendingInputs) -> Iterator[Message]:
    name = pending.format_player_names([notice.player]) if notice.player else None
    if not notice.question:
        yield from (Message("info", f"Tell {name} alone: {line}") for line in notice.lines)
        return
    yield Message("info", f"Ask {name} alone, for {notice.question}:" if name else f"For {notice.question}:")
    yield from (Message("detail", line) for line in notice.lines)
