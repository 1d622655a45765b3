"""Formatting of the reports of incoming and outgoing mail."""

from collections.abc import Iterator
from pathlib import Path

from engine.kernel.name_registry import NameRegistry
from engine.kernel.text import format_count, join_with_conjunction
from journal import api
from journal.formatting.messages import Message

_ADDRESS_BOOK_PATH = "private/mail.yaml"
_DELIVERY_TEMPLATES = {
    "sent": Message("info", "Sent to {recipient}."),
    "sent before": Message("info", "Already sent to {recipient}."),
    "robot": Message("info", "Not sent to {recipient}, whose address seems to be a robot's."),
    "no address": Message("warning", f"{{recipient}} has no address in {_ADDRESS_BOOK_PATH}."),
    "refused": Message("warning", "The mail to {recipient} was refused: {reason}."),
    "unsure": Message(
        "warning", "The line broke while the mail to {recipient} was going, so they may or may not have it."
    ),
}


def format_message_outcome(report: api.MessageReport, names: NameRegistry) -> Iterator[Message]:
    """Yield a message that says what was filed from the incoming message of `report`, or why nothing was, with the
    sender's name from `names`.

    Yield nothing if the incoming message is from no player and filed nothing.
    """
    filed_text = " ".join(report.done)
    if report.player:
        outcome_text = filed_text or f"Nothing was filed{f': {report.remark}' if report.remark else ''}."
        name = names.get_display_name(report.player, "player")
        yield Message("info", f"{name} ({report.letter.file}): {outcome_text}")
    elif report.done:
        yield Message("info", f"Your own mail ({report.letter.file}): {filed_text}")


def format_mail_counts(report: api.MailReport) -> Iterator[Message]:
    """Yield one message with the numbers of incoming messages in `report` that were read, filed and skipped."""
    filed_count = sum(bool(message.done) for message in report.letters)
    text = f"Read {format_count(len(report.letters), 'mail')}, and filed {filed_count}."
    text += f" Read before: {report.read_before}." if report.read_before else ""
    text += f" Not from players: {report.not_from_players}." if report.not_from_players else ""
    yield Message("info", text)


def format_mail_effects(report: api.MailReport) -> Iterator[Message]:
    """Yield messages about the withheld or revealed secret decisions, the reported battles and the number of draft
    replies in `report`.
    """
    if report.revealed:
        yield Message("info", "The secret decisions are all in, and are now in results.yaml.")
    elif report.held:
        held_keys, missing_keys = map(join_with_conjunction, (report.held, report.still_to_come))
        yield Message("info", f"Held back: {held_keys}. Still to come: {missing_keys}.")
    yield from (Message("info", text) for text in report.battles)
    if report.battles:
        yield Message("info", "`fasti mail results` shows any reports, and `fasti mail agree --player ID` accepts one.")
    if draft_count := sum(bool(message.reply) for message in report.letters):
        yield Message("info", f"Drafted {format_count(draft_count, 'reply', 'replies')} in {report.replies}.")


def summarize_mail_report(report: api.MailReport) -> Iterator[Message]:
    """Yield a short form of `report`, without file names: each non-zero count of messages, and the reported battles."""
    filed_count = sum(bool(message.done) for message in report.letters)
    unresolved_count = count_unresolved_messages(report)
    other_count = len(report.letters) - filed_count - unresolved_count
    for count, predicate in (
        (filed_count, "entered"),
        (unresolved_count, "needs a look" if unresolved_count == 1 else "need a look"),
        (other_count, "had nothing to enter"),
        (report.read_before, "had been read before"),
        (report.not_from_players, "came from no player"),
    ):
        if count:
            yield Message("info", f"{format_count(count, 'message')} {predicate}.")
    yield from (Message("info", text) for text in report.battles)


def count_unresolved_messages(report: api.MailReport) -> int:
    return sum(message.outcome in ("asked", "unproved") for message in report.letters)


def format_unresolved_message(message: api.UnresolvedMessage, names: NameRegistry) -> Iterator[Message]:
    """Yield a heading for `message` with the sender's name from `names`, a note if the sender is unauthenticated, and
    its problems and best interpretation. For a secret `message`, say only whether it has a legal interpretation.
    """
    name, local_time = names.get_display_name(message.player, "player"), message.date.astimezone()
    yield Message("info", f"{name}, mail {message.identity[:8]} of {local_time:%Y-%m-%d %H:%M} ({message.file}):")
    if not message.proved:
        yield Message("detail", "Nothing proves that they sent it.")
    if message.secret:
        article = "a" if message.reading else "no"
        yield Message("detail", f"It is secret, so only the reply says more. It has {article} legal reading.")
        return
    yield from (Message("detail", problem.message) for problem in message.problems)
    interpretation_lines = message.reading.read_back if message.reading else ()
    yield Message("detail", "Its best reading:" if interpretation_lines else "It has no legal reading.")
    yield from (Message("detail", f"  {line}") for line in interpretation_lines)


def format_reported_battle(battle: api.ReportedBattle, names: NameRegistry) -> Iterator[Message]:
    """Yield the state of `battle`, and then each player's report, with display names from `names`."""
    suffix = f", and waits for {names.get_display_name(battle.awaited, 'player')} or you" if battle.awaited else ""
    yield Message("info", f"{battle.text} is {battle.state}{suffix}.")
    for account in battle.accounts:
        yield Message("detail", f"{names.get_display_name(account.player, 'player')} says: {account.text}")


def format_write_mail_result(report: api.WriteMailResult, directory: Path, *, is_reminder: bool) -> Iterator[Message]:
    """Yield a message with the number of turn reports, or reminders if `is_reminder` is true, that `report` lists as
    written to `directory`. If there are none, the message says that nobody is reminded.
    """
    if report.mails:
        count_text = format_count(len(report.mails), "reminder" if is_reminder else "report")
        yield Message("info", f"Wrote {count_text} in {directory}.")
    else:
        yield Message("info", "Nobody owes anything, so nobody is reminded.")


def format_missing_addresses(report: api.WriteMailResult) -> Iterator[Message]:
    if report.unaddressed:
        players = join_with_conjunction(report.unaddressed)
        yield Message("warning", f"{_ADDRESS_BOOK_PATH} has no address for {players}.")


def format_message_delivery(delivery: api.MessageDelivery) -> Message | None:
    """Return a message with the outcome of `delivery`, which is a warning if it failed or is uncertain, or None if it
    was not attempted.
    """
    if not (template := _DELIVERY_TEMPLATES.get(delivery.fate)):
        return None
    text = template.text.format(recipient=delivery.player or "the umpire", reason=delivery.reason)
    return Message(template.level, text)


def summarize_delivery(delivery: api.Delivery, names: NameRegistry) -> Iterator[Message]:
    """Yield one line for each status in `delivery`, with its recipients' names from `names`, and then any connection
    error.
    """
    recipients_by_status: dict[str, list[str]] = {}
    for message in delivery.mails:
        status = f"{message.fate} ({message.reason})" if message.reason else message.fate
        recipient = names.get_display_name(message.player, "player") if message.player else "you"
        recipients_by_status.setdefault(status, []).append(recipient)
    for status, recipients in recipients_by_status.items():
        yield Message("info", f"{status.capitalize()}: {join_with_conjunction(recipients)}.")
    if delivery.stopped:
        yield Message("warning", delivery.stopped)
