"""Formatting of the reports of scheduled runs."""

from collections.abc import Iterator

from engine.kernel.text import format_count, join_with_conjunction
from journal import api
from journal.formatting.messages import Message
from journal.formatting.pending import format_pending_inputs

_INCOMING_OUTCOME_TEXTS = {
    "filed": "is filed",
    "asked": "is not filed, and the reply says why",
    "unproved": "may not be from that player, who is asked to confirm it",
    "superseded": "has been replaced by a later one",
    "bounce": "has come back undelivered",
    "stranger": "holds orders, and is left alone",
}
_PULL_REQUEST_OUTCOME_TEXTS = {
    "merged": "is merged",
    "faulty": "fails the check",
    "late": "came after the deadline",
    "superseded": "has been replaced by later orders",
    "undated": "may have come after the deadline",
    "unmergeable": "cannot be merged",
}
_DELIVERY_TEMPLATES = {
    "sent": "Sent {}",
    "due": "Would send {}",
    "unsure": "Not sure that {} went, and it is not sent again",
    "refused": "The server refused {}",
    "not tried": "Could not yet send {}",
}


def format_run_activity(report: api.RunResult) -> Iterator[Message]:
    """Yield an info message for each line that describes the steps, remarks and stops of `report`."""
    if report.dry_run:
        yield Message("info", "This is a dry run: nothing has been written, merged, pushed or sent.")
    yield from (Message("info", _format_step(step, report)) for step in report.steps)
    if not (report.steps or report.stops or report.remarks):
        yield Message("info", "Nothing is due.")
    yield from (Message("info", remark) for remark in report.remarks)
    for stop in report.stops:
        sentences = ["Stopped for a person:", stop.text, stop.cure, stop.told * "The umpire is told."]
        yield Message("info", " ".join(filter(None, sentences)))


def format_run_result(report: api.RunResult) -> Iterator[Message]:
    yield from format_run_activity(report)
    if report.owed:
        yield from format_pending_inputs(report.owed)
    if report.left_out:
        yield Message("info", f"Not set up: {join_with_conjunction(report.left_out)}.")


def _format_step(step: api.RunStep, run_result: api.RunResult) -> str:
    player_names = (
        run_result.owed.format_player_names(step.players) if run_result.owed else join_with_conjunction(step.players)
    )
    turn, number = step.turn, step.number

    def select_verb(past_tense: str, infinitive: str) -> str:
        return f"Would {infinitive}" if run_result.dry_run else past_tense

    messages_by_kind = {
        "pulled": f"Took in {format_count(number, 'file')} from the shared copy.",
        "request": f"Pull request {number} from {player_names} {_PULL_REQUEST_OUTCOME_TEXTS.get(step.outcome)}."
        + (f" GitHub says: {step.text}" if step.text else ""),
        "letter": f"A mail from {player_names or ('a stranger' if step.outcome == 'stranger' else 'the umpire')} "
        f"{_INCOMING_OUTCOME_TEXTS.get(step.outcome, 'needs no answer')}.",
        "locked": (
            f"{select_verb('Locked', 'lock')} turn {turn}"
            f"{f', with no orders from {player_names}' * bool(player_names)}."
        ),
        "rolled": f"{select_verb('Rolled', 'roll')} {format_count(number, 'die', 'dice')}.",
        "battles": f"{select_verb('Entered', 'enter')} the agreed result of {format_count(number, 'battle')}.",
        "defaults": (
            f"{select_verb('Gave', 'give')} defaults for the overdue decisions of {player_names or 'the umpire'}."
        ),
        "diced": f"{select_verb('Settled', 'settle')} {format_count(number, 'overdue battle')} by dice.",
        "closed": f"{select_verb('Closed', 'close')} turn {turn}.",
        "opened": f"{select_verb('Opened', 'open')} turn {turn}.",
        "deadline": f"{select_verb('Set', 'set')} the deadline: {step.text}.",
        "moved": f"{select_verb('Moved', 'move')} the deadline on to {step.text}, {step.outcome}.",
        "silent": f"No orders have come from {player_names} for {format_count(number, 'turn')}. The game goes on.",
        "published": f"{'Published' if step.outcome == 'pushed' else 'Committed'}: {step.text}.",
        "mail": _DELIVERY_TEMPLATES.get(step.outcome, "Held back {}").format(
            f"a {step.text} to {player_names or 'the umpire'}"
        )
        + ".",
    }
    return messages_by_kind[step.kind]
