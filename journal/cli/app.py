"""The `fasti` typer application."""

import logging
import sys
from typing import Annotated, Any

import typer

from journal import api
from journal.cli import check, desk, links, new_campaign, notes, restore, schedule, site, submissions, turns
from journal.cli import map as map_module
from journal.cli.output import print_lines, run_and_exit

app = typer.Typer(
    help="Run a wargame campaign by mail, and publish its journal.",
    no_args_is_help=True,
    rich_markup_mode=None,  # the rich help shows `<bool>` after a flag, as if it took a value
    pretty_exceptions_enable=False,
)
for command_module in (
    desk,
    check,
    site,
    links,
    notes,
    new_campaign,
    map_module,
    turns,
    schedule,
    submissions,
    restore,
):
    app.add_typer(command_module.commands)


class _StandardErrorHandler(logging.Handler):
    """A logging handler that prints to standard error through `print_lines`, which replaces control characters in file
    names.
    """

    def emit(self, record: logging.LogRecord) -> None:
        print_lines(self.format(record), to_stderr=True)


_LOG_HANDLER = _StandardErrorHandler()
_LOG_HANDLER.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))
# Not the root logger: the libraries' debug logs hold mail contents and git arguments.
_PACKAGE_LOGGER = logging.getLogger("journal")


def _enable_logging(is_verbose: bool) -> None:
    if is_verbose:
        _PACKAGE_LOGGER.addHandler(_LOG_HANDLER)
        _PACKAGE_LOGGER.setLevel(logging.DEBUG)


def _print_version(is_requested: bool) -> None:
    if is_requested:
        from importlib.metadata import version

        print_lines(f"fasti {version('fasti-campaign')}")
        raise typer.Exit


@app.callback()
def _declare_global_options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version and exit.", callback=_print_version, is_eager=True)
    ] = False,
    verbose: Annotated[
        bool,
        typer.Option(
            "--verbose", "-v", help="Log each step to standard error.", callback=_enable_logging, expose_value=False
        ),
    ] = False,
) -> None:
    """Declare the `--version` and `--verbose` options, which act through their callbacks."""


def _configure_subcommands(command: Any, option: Any) -> None:
    """Add `option` to every subcommand of `command`, recursively, and set each one's `short_help`, without which the
    list of commands truncates its help.
    """
    for subcommand in getattr(command, "commands", {}).values():
        subcommand.params.append(option)
        subcommand.short_help = (subcommand.help or "").partition("\n\n")[0]
        _configure_subcommands(subcommand, option)


def _is_interactive() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def main(arguments: list[str] | None = None) -> None:
    """Run the command line with `arguments`, which default to `sys.argv[1:]`, and raise `SystemExit`: 0 for success, 1
    for problems, 2 for a usage error.

    With no arguments, serve the desk's start page if standard input and output are a terminal, and otherwise print the
    help.
    """
    if not (sys.argv[1:] if arguments is None else arguments) and _is_interactive():
        run_and_exit(desk.serve_start_page)
    command = typer.main.get_command(app)
    _configure_subcommands(command, next(option for option in command.params if option.name == "verbose"))
    try:
        with api.CampaignSession().activate():  # Most commands open the campaign more than once.
            run_and_exit(lambda: command(arguments, prog_name="fasti"))
    finally:
        if _LOG_HANDLER in _PACKAGE_LOGGER.handlers:
            _PACKAGE_LOGGER.removeHandler(_LOG_HANDLER)
            _PACKAGE_LOGGER.setLevel(logging.NOTSET)
