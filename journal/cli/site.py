"""The `fasti build` and `fasti serve` commands."""

import tempfile
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from engine.kernel.problems import Refused
from engine.kernel.text import format_count
from journal import api
from journal.cli.cover import UncoverOption, find_covered_player
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument
from journal.cli.output import print_lines, print_problems
from journal.cli.progress import show_progress
from journal.cli.public_log import conceal_output, is_public_log

commands = typer.Typer()


@commands.command("build")
def build_journal(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Where to put it; site/ beside turns/.")] = None,
    uncover: UncoverOption = False,
) -> None:
    """Build the campaign's journal, a static site."""
    with conceal_output() if is_public_log(campaign_directory) else nullcontext():
        report = _build_site(campaign_directory, out, api.CampaignSession(), uncover)
    print_lines(f"Built {format_count(len(report.pages), 'page')}. Open {report.folder / 'index.html'} in a browser.")


@commands.command("serve")
def serve_journal(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port to listen on.")] = 8000,
    uncover: UncoverOption = False,
) -> None:
    """Show the journal on this machine, and rebuild it whenever turns/ changes."""
    session = api.CampaignSession()

    def rebuild_site() -> None:
        try:
            page_count = len(_build_site(campaign_directory, output_directory, session, uncover).pages)
            print_lines(f"Rebuilt {format_count(page_count, 'page')}.")
        except Refused as error:
            print_problems(error.problems)
            print_lines("The journal stays as it was until this is put right.")

    with tempfile.TemporaryDirectory(prefix="fasti-") as temporary_name:
        _build_site(campaign_directory, output_directory := Path(temporary_name), session, uncover)
        print_lines(f"The journal is at http://127.0.0.1:{port}/. Ctrl-C stops it.")
        api.serve_site(campaign_directory, output_directory, rebuild_site, port)


def _build_site(
    campaign_directory: Path, output_directory: Path | None, session: api.CampaignSession, uncover: bool
) -> api.BuildResult:
    """Build the site of the campaign in `campaign_directory` within `session`, showing progress, print its warnings,
    and return the report.

    The site is written to `output_directory`, or to the default directory if that is None. Unless `uncover` is true, an
    umpire who plays is not shown the problems of a `Refused` error.
    """
    with session.activate(), show_progress("Building the journal") as update_progress:
        try:
            report = api.build(campaign_directory, output_directory, on_progress=update_progress)
        except Refused:
            if find_covered_player(campaign_directory, uncover):
                raise Refused([api.CONCEALED_PROBLEM]) from None
            raise
    print_problems(report.warnings, as_warnings=True)
    return report
