"""Formatting of the reports of `found`, `check` and `simulate`."""

from collections.abc import Iterator

from engine.kernel.text import format_count, join_with_conjunction
from journal import api
from journal.formatting.messages import Message
from journal.formatting.seals import format_new_seal


def format_creation_result(report: api.CreateCampaignResult) -> Iterator[Message]:
    names = report.owed.format_player_names(list(report.owed.names))
    yield Message("info", f"Started {report.title} in {report.folder}, for {names}.")
    yield from format_new_seal(report.sealed)
    if report.recovery_key:
        yield Message("warning", api.format_recovery_key(report.recovery_key))
    if report.kept:
        yield Message("info", f"Left as it was: {join_with_conjunction(report.kept)}.")
    if ".gitignore" in report.kept:
        yield Message(
            "warning", "Add `site/` and `private/` to your .gitignore: the second is for the players' addresses."
        )
    yield from (Message("warning", text) for text in (report.git_fault, report.pin.caveat) if text)


def format_check_success(report: api.CheckResult) -> Iterator[Message]:
    if report.state == "hidden":
        yield Message(
            "info",
            "No problems. This campaign is hidden until it ends, so only its commitments were checked. They cover the "
            f"set-up and {format_count(report.complete, 'turn')}. The umpire can open it with `fasti restore`.",
        )
        return
    state_text = "The campaign is over" if report.state == "over" else f"Turn {report.complete + 1} is {report.state}"
    yield Message(
        "info", f"No problems. {format_count(report.complete, 'turn is', 'turns are')} complete. {state_text}."
    )
    if report.is_proved:
        yield Message("info", "The set-up and every turn match their commitments.")


def format_legal_orders(report: api.OrdersCheckResult) -> Iterator[Message]:
    yield Message("info", "These orders are legal:")
    yield from (Message("detail", line) for line in report.orders)


def format_simulation_result(report: api.SimulationResult) -> Iterator[Message]:
    winners = join_with_conjunction(report.winners) or "nobody"
    yield Message("info", f"Wrote {format_count(report.turns, 'turn')}, won by {winners}.")
