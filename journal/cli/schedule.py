"""The `fasti run` and `fasti schedule` commands."""

import os
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from engine.kernel.problems import Refused
from journal import api
from journal.cli.cover import UncoverOption, find_covered_player, run_for_viewer
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument, JsonOption, exit_with_json
from journal.cli.output import print_lines, print_messages, print_problems
from journal.cli.public_log import conceal_output, is_public_log
from journal.formatting.runs import format_run_activity, format_run_result
from journal.formatting.schedule import format_schedule_status, format_service_status

commands = typer.Typer()

NowOption = Annotated[str | None, typer.Option(metavar="TIME", help="Act as if it were this ISO time.")]


@commands.command("run")
def run_scheduler(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    now: NowOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Say what is due, and do none of it.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Keep running, until you stop it with Ctrl+C.")] = False,
    interval: Annotated[
        int | None,
        typer.Option(metavar="SECONDS", help="With --watch: the time between runs. Usually 120, or 30 with Discord."),
    ] = None,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Do whatever is due: read the mail, keep the deadlines, publish, and send the reports."""
    if watch and (now or dry_run or as_json):
        raise typer.BadParameter("--watch cannot be combined with --now, --dry-run or --json.")
    if watch:
        _watch_campaign(campaign_directory, interval, uncover)
        return
    if interval is not None:
        raise typer.BadParameter("--interval needs --watch.")

    def execute_run() -> api.RunResult:
        try:
            return _write_github_outputs(
                api.run(campaign_directory, now=_parse_now_option(campaign_directory, now), dry_run=dry_run)
            )
        except Refused, api.Trouble, OSError:
            raise
        except Exception as error:
            raise api.Trouble(api.format_redacted_error(error)) from None

    def execute_run_for_viewer() -> api.RunResult:
        viewer = _find_log_viewer(campaign_directory, uncover)
        with conceal_output() if viewer is api.Viewer.PUBLIC else nullcontext():
            return run_for_viewer(campaign_directory, viewer, execute_run)

    if as_json:
        exit_with_json(execute_run_for_viewer, is_failure=lambda run_result: run_result.stops)
    print_problems((run_result := execute_run_for_viewer()).problems)
    print_messages(format_run_result(run_result))
    raise typer.Exit(1 if run_result.stops else 0)


@commands.command("schedule")
def configure_schedule(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    timezone: Annotated[str | None, typer.Option(metavar="ZONE", help="Such as Europe/London.")] = None,
    orders_within: Annotated[str | None, typer.Option(metavar="LENGTH", help="Such as '7 days'.")] = None,
    orders_due: Annotated[str | None, typer.Option(metavar="WHEN", help="Such as 'Friday 20:00'.")] = None,
    decisions_within: Annotated[str | None, typer.Option(metavar="LENGTH", help="Such as '2 days'.")] = None,
    battles_within: Annotated[str | None, typer.Option(metavar="LENGTH", help="Such as '14 days'.")] = None,
    late_battles: Annotated[str | None, typer.Option(metavar="WHAT", help="wait, or dice.")] = None,
    extend: Annotated[
        str | None, typer.Option(metavar="WHEN", help="Move the deadline: '2 days', 'Friday 20:00' or an ISO time.")
    ] = None,
    pause: Annotated[bool | None, typer.Option("--pause/--resume", help="Stop the clock, or start it again.")] = None,
    go_ahead: Annotated[
        bool, typer.Option("--go-ahead", help="Have the next run wait no longer for orders or decisions.")
    ] = False,
    github: Annotated[
        bool, typer.Option("--github", help="Let GitHub make the runs. Again, it sends in your address book.")
    ] = False,
    new_key: Annotated[bool, typer.Option("--new-key", help="Replace the repository's secret.")] = False,
    source: Annotated[str | None, typer.Option(metavar="URL", help="Where the workflows install Fasti from.")] = None,
    take_back: Annotated[bool, typer.Option("--take-back", help="Stop running on GitHub.")] = False,
    install: Annotated[
        bool, typer.Option("--install", help="Let this computer make the runs, in the background.")
    ] = False,
    uninstall: Annotated[bool, typer.Option("--uninstall", help="Stop running on this computer.")] = False,
    now: NowOption = None,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show or change the deadlines, or set the campaign to run itself on this computer or on GitHub."""
    if sum([bool(extend), go_ahead, take_back, github or new_key, install, uninstall]) > 1:
        raise typer.BadParameter(
            "Give only one of --extend, --go-ahead, --github, --take-back, --install and --uninstall."
        )
    time_limits = {"orders_within": orders_within, "orders_due": orders_due, "decisions_within": decisions_within}
    option_values = {
        "timezone": timezone,
        **time_limits,
        "battles_within": battles_within,
        "late_battles": late_battles,
    }
    settings = {key: value for key, value in option_values.items() if value is not None}

    def apply_changes() -> api.ScheduleStatus:
        if settings:
            api.set_schedule(campaign_directory, settings)
        if pause is not None:
            (api.pause if pause else api.resume)(campaign_directory, now=_parse_now_option(campaign_directory, now))
        if extend:
            return api.extend(campaign_directory, extend, now=_parse_now_option(campaign_directory, now))
        return api.go_ahead(campaign_directory) if go_ahead else api.timetable(campaign_directory)

    def execute_options() -> api.ScheduleStatus | api.GitHubSetupResult | api.ServiceStatus:
        is_change = settings or extend or go_ahead or pause is not None
        if uninstall and not is_change:  # The campaign may be invalid, or gone.
            return api.uninstall_service(campaign_directory)
        run_operation = partial(run_for_viewer, campaign_directory, find_covered_player(campaign_directory, uncover))
        schedule_status = run_operation(
            lambda: api.steer(campaign_directory, apply_changes) if is_change else api.timetable(campaign_directory)
        )
        if install or uninstall:
            return (api.install_service if install else api.uninstall_service)(campaign_directory)
        if github or new_key:
            setup = api.run_on_github(campaign_directory, source=source, new_key=new_key)
            return replace(setup, timetable=run_operation(lambda: setup.timetable))
        return run_operation(lambda: api.take_off_github(campaign_directory)) if take_back else schedule_status

    if as_json:
        exit_with_json(execute_options)
    _print_schedule_command_result(campaign_directory, execute_options())
    if take_back:
        print_lines(
            "GitHub no longer runs it. `fasti keys` says whether this computer has the keys that the turn needs."
        )


def _find_log_viewer(campaign_directory: Path, uncover: bool) -> api.Viewer | str | None:
    """Return the viewer for the log of a run in `campaign_directory`: `Viewer.PUBLIC` if the campaign is double-blind
    and runs on CI, regardless of `uncover`. Otherwise return the player as whom the umpire plays, or None if there is
    none or `uncover` is true.
    """
    if is_public_log(campaign_directory):
        return api.Viewer.PUBLIC
    if os.environ.get("GITHUB_ACTIONS") or os.environ.get("CI"):  # The first run may precede the record.
        with suppress(Refused):
            if api.open_campaign(campaign_directory, last=0).replay.is_hidden:
                return api.Viewer.PUBLIC
    return find_covered_player(campaign_directory, uncover)


def _watch_campaign(campaign_directory: Path, interval_seconds: int | None, uncover: bool) -> None:
    viewer = _find_log_viewer(campaign_directory, uncover)

    def format_result(result: api.RunResult) -> list[str]:
        known_result = run_for_viewer(campaign_directory, viewer, lambda: result)
        return [message.text for message in format_run_activity(known_result)]

    print_lines("Making the runs until you press Ctrl+C. Only what is new is shown.")
    options = {} if interval_seconds is None else {"interval_seconds": interval_seconds}
    with conceal_output() if viewer is api.Viewer.PUBLIC else nullcontext():
        api.watch_campaign(campaign_directory, format_result, on_report=print_lines, stop_event=None, **options)


def _parse_now_option(campaign_directory: Path, text: str | None) -> datetime | None:
    return None if text is None else api.parse_campaign_time(campaign_directory, text)


def _write_github_outputs(run_result: api.RunResult) -> api.RunResult:
    """Append the step outputs `legal`, `told` and `finished` for `run_result` to the file that GITHUB_OUTPUT names, if
    it is set, and return `run_result`.

    The workflow deploys only a valid campaign, and fails only if the umpire was not notified of a stop.
    """
    if output_path := os.environ.get("GITHUB_OUTPUT"):
        output_values = {"legal": not run_result.problems, "told": all(stop.told for stop in run_result.stops)}
        output_values["finished"] = bool(
            run_result.owed and run_result.owed.state == "over" and not run_result.steps and not run_result.stops
        )
        with Path(output_path).open("a", encoding="utf-8") as stream:
            stream.writelines(f"{name}={str(value).lower()}\n" for name, value in output_values.items())
    return run_result


def _print_schedule_command_result(
    campaign_directory: Path, result: api.ScheduleStatus | api.GitHubSetupResult | api.ServiceStatus
) -> None:
    if isinstance(result, api.GitHubSetupResult):
        _print_schedule(result.timetable)
        print_lines(*_format_github_setup(result))
    elif isinstance(result, api.ServiceStatus):
        print_messages(format_service_status(result))
    else:
        _print_schedule(result)
        if (service_status := api.get_service_status(campaign_directory)).is_installed:
            print_messages(format_service_status(service_status))


def _print_schedule(schedule_status: api.ScheduleStatus) -> None:
    print_messages(format_schedule_status(schedule_status))
    print_lines(
        "GitHub makes the runs." if schedule_status.on_github else "`fasti run` keeps to this, whenever it is run."
    )


def _format_github_setup(result: api.GitHubSetupResult) -> Iterator[str]:
    yield from result.caveats
    if result.unpublished:
        yield f"It is not on GitHub yet. {result.unpublished}"
    if not result.key:
        yield "The next run takes in this computer's address book, passwords and sealing keys."
        return
    if not result.has_mail:
        channel = "through you or Discord" if result.is_hidden else "by pull request"
        yield f"No mailbox is set up, so orders can come only {channel}. After you add one, run this again."
    secrets_location = result.secrets_page or "Settings > Secrets and variables > Actions > New repository secret"
    yield f"\nOne step is left. On GitHub, go to {secrets_location}, and enter:\n"
    yield f"  Name:   {result.secret}\n  Secret: {result.key}\n"
    if result.is_hidden:
        yield "It is also the campaign's recovery key, so keep a copy away from this computer. `fasti keys` shows it."
    else:
        yield "It is shown only now. It opens every sealed order: if you play, leave the spare with one who does not."
