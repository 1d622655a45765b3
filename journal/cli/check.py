"""The `fasti check` and `fasti status` commands."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from engine.kernel.problems import Problem, Refused
from journal import api
from journal.cli.cover import UncoverOption, find_covered_player, require_own_player, run_for_viewer
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument, JsonOption
from journal.cli.output import print_json, print_lines, print_messages, print_problems
from journal.cli.player_status import print_player_status
from journal.cli.progress import show_progress
from journal.cli.public_log import HIDDEN_PROBLEM, conceal_output, is_public_log
from journal.formatting.campaigns import format_check_success, format_legal_orders
from journal.formatting.messages import Message
from journal.formatting.pending import format_pending_inputs

commands = typer.Typer()


@commands.command("check")
def check_campaign(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    as_json: JsonOption = False,
    orders: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Check one orders file for the open turn instead.", exists=True, dir_okay=False
        ),
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="ID", help="Whose file it is, if its name does not say.")
    ] = None,
    uncover: UncoverOption = False,
) -> None:
    """Replay every turn, and report all the problems of the first that has any."""
    if player and not orders:
        raise typer.BadParameter("--player goes with --orders.")
    if not orders:
        if is_public_log(campaign_directory):
            report = _check_for_public_log(campaign_directory)
        else:
            with show_progress("Checking the campaign"):
                viewer = find_covered_player(campaign_directory, uncover)
                report = run_for_viewer(campaign_directory, viewer, lambda: api.check(campaign_directory))
        hidden_field = {"hidden": True} if report.state == "hidden" else {}
        _print_check_result(report.problems, as_json, report.warnings, hidden_field, format_check_success(report))
        return
    require_own_player(campaign_directory, player or orders.stem, uncover)
    try:
        check_result = api.check_orders(campaign_directory, player or orders.stem, orders)
    except Refused as error:
        check_result = api.OrdersCheckResult(error.problems, (), ())
    extra_fields = {"orders": check_result.orders} if check_result.orders else {}
    _print_check_result(
        check_result.problems, as_json, check_result.warnings, extra_fields, format_legal_orders(check_result)
    )


@commands.command("status")
def show_status(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    turn: Annotated[int | None, typer.Option(min=0, metavar="N", help="As if no turn came after this one.")] = None,
    player: Annotated[str | None, typer.Option(metavar="ID", help="Show only what this player knows.")] = None,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show the position, and who has yet to send what."""
    if player is None:
        player = find_covered_player(campaign_directory, uncover)
    else:
        require_own_player(campaign_directory, player, uncover)
    try:
        if player is not None:
            print_player_status(api.get_player_status(campaign_directory, player, turn), as_json=as_json)
            return
        campaign_status = api.status(campaign_directory, turn)
    except Refused as error:
        _print_check_result(error.problems, as_json)
        return
    if not as_json:
        print_lines(*_format_status(campaign_status))
        print_messages(format_pending_inputs(campaign_status.owed))
    if campaign_status.problems:
        _print_check_result(campaign_status.problems, as_json, extra_fields=campaign_status.position)
    elif as_json:
        print_json(campaign_status.position)


def _check_for_public_log(campaign_directory: Path) -> api.CheckResult:
    """Check the double-blind campaign in `campaign_directory` with its output discarded, and return the result without
    warnings, and with `HIDDEN_PROBLEM` in place of its problems. A result in the `hidden` state is returned unchanged.

    Illegal open orders do not count, since a failure would reveal them. A `MissingKeyError` or `WrongKeyError`
    propagates.
    """
    try:
        with conceal_output():
            report = api.check(campaign_directory)
    except Refused as error:
        return api.CheckResult(error.problems)
    if report.state == "hidden":
        return report
    return replace(report, problems=[] if report.is_playable else [HIDDEN_PROBLEM], warnings=())


def _format_status(campaign_status: api.CampaignStatus) -> Iterator[str]:
    progress = f"after turn {campaign_status.complete}" if campaign_status.complete else "at the start"
    yield from (f"{campaign_status.title}, {progress}", "")
    names = campaign_status.owed.names
    width = max(len(names[standing.player]) for standing in campaign_status.standings)
    yield from (
        f"{standing.score:4}  {names[standing.player]:{width}}  {standing.summary}"
        for standing in campaign_status.standings
    )
    yield from ("", *campaign_status.briefing, "")
    if campaign_status.to_close:
        yield f"Turn {campaign_status.to_close} is complete, and `fasti next` will close it."


def _print_check_result(
    problems: Sequence[Problem],
    as_json: bool,
    warnings: Sequence[Problem] = (),
    extra_fields: Mapping[str, Any] | None = None,
    success_messages: Iterable[Message] = (),
) -> None:
    """Print `problems` and `warnings`, and exit with code 1 if there are problems. Otherwise print `success_messages`.

    With `as_json`, print one JSON object that also includes `extra_fields`.
    """
    if as_json:
        warning_fields = {"warnings": [warning.to_json() for warning in warnings]} if warnings else {}
        print_json({"problems": [problem.to_json() for problem in problems], **warning_fields, **(extra_fields or {})})
    else:
        print_problems(warnings, as_warnings=True)
        print_problems(problems)
    if problems:
        sys.exit(1)
    if not as_json:
        print_messages(success_messages)
