"""Printing of the reports that can represent a failure, which is then raised as an exception."""

from pathlib import Path

from engine.kernel.problems import raise_if_problems
from journal import api
from journal.cli.cover import print_cover_notice
from journal.cli.hints import COVERED_NEXT_COMMANDS, format_next_commands
from journal.cli.output import print_lines, print_messages, print_problems
from journal.formatting.amendments import format_amendment_outcome, format_amendment_preview, format_amendment_steps
from journal.formatting.pending import format_pending_inputs
from journal.formatting.turns import format_advance_result, format_lock_result

_AMENDMENT_HINT = (
    "Correct what is wrong, or take a wrong answer out to have it asked afresh, and run `fasti amend --accept`. "
    "With `--strike`, it strikes the illegal orders of locked turns itself."
)


def print_lock_result(report: api.LockResult, *, strike: bool) -> None:
    """Print `report`. Raise `Trouble` if it has problems, with a remedy that depends on `strike`, which says whether
    `--strike` was given.
    """
    print_messages(format_lock_result(report))
    if report.problems:
        print_problems(report.problems)
        remedy = "Rename or remove the file." if strike else "Have them corrected, or run `fasti lock --strike`."
        raise api.Trouble(f"Turn {report.turn} is not locked, since not all its orders are legal. {remedy}")
    if report.outcome == "locked":
        print_lines("Next: `fasti next`.")


def print_advance_result(campaign_directory: Path, report: api.AdvanceResult, covered_player: str | None) -> None:
    """Print `report` and the next commands for `campaign_directory`, and raise `Refused` if it has problems. If the
    umpire plays as `covered_player`, the commands do not depend on who is awaited.
    """
    print_messages(format_advance_result(report))
    if covered_player and report.owed.state != "over":
        print_cover_notice(covered_player)
        print_lines(COVERED_NEXT_COMMANDS[report.owed.state])
    elif not report.stopped:
        print_lines(*format_next_commands(api.get_next_actions(campaign_directory, turn_only=True), report))
    raise_if_problems(report.problems)


def print_amend_result(report: api.AmendResult) -> None:
    print_messages(format_amendment_steps(report))
    print_problems(report.problems)
    if report.outcome == "waiting":
        print_messages(format_pending_inputs(report.owed))
        raise api.Trouble(
            "The amendment is not finished. Mend that results.yaml, and run `fasti amend --accept` again."
        )
    if report.outcome == "faulty":
        raise api.Trouble(f"No digest has changed yet. {_AMENDMENT_HINT}")
    print_messages(format_amendment_outcome(report))
    if report.outcome == "amended":
        print_lines('Next: `fasti publish --message "WHY"`, since the journal prints the reason; then `fasti next`.')


def print_amendment_preview(report: api.AmendmentPreview) -> None:
    print_messages(format_amendment_preview(report))
    if not report.effects:
        raise_if_problems(report.problems)
    elif any(effect.breaks for effect in report.effects):
        raise api.Trouble(f"Nothing has been written. {_AMENDMENT_HINT}")
    else:
        print_lines("Nothing has been written. Run `fasti amend --accept` to make it so, or undo the edit.")
