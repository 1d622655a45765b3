"""The `fasti restore` command."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from engine.kernel.text import format_count
from journal import api
from journal.cli.options import CURRENT_DIRECTORY
from journal.cli.output import print_lines

commands = typer.Typer()


@commands.command("restore")
def restore_campaign(
    campaign_directory: Annotated[
        Path, typer.Argument(metavar="DIR", help="A clone, or a new folder.", file_okay=False, show_default=False)
    ] = CURRENT_DIRECTORY,
    site: Annotated[
        str | None, typer.Option(metavar="URL", help="Download the record from this journal on Neocities.")
    ] = None,
) -> None:
    """Get a double-blind campaign back from its encrypted record. It asks for the recovery key."""
    try:
        report = api.restore_campaign(campaign_directory, site_url=site)
    except api.MissingKeyError:
        key = typer.prompt("Recovery key", hide_input=True) if sys.stdin.isatty() else sys.stdin.readline()
        report = api.restore_campaign(campaign_directory, key, site)
    complete_text = format_count(report.complete, "turn is", "turns are")
    print_lines(f"Restored {report.title} in {report.folder}. {complete_text} complete.")
