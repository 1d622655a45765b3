"""The restriction of the commands' output to one player's knowledge, for an umpire who plays."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from engine.kernel.problems import Refused
from engine.kernel.text import slugify
from journal import api
from journal.cli.output import print_lines

UncoverOption = Annotated[
    bool, typer.Option("--uncover", help="If you play in a double-blind campaign, show the truth all the same.")
]


def find_covered_player(campaign_directory: Path, uncover: bool) -> str | None:
    """Return the player to whose knowledge the output for `campaign_directory` is restricted.

    Return None if the umpire does not play, `uncover` is true, or the campaign cannot be opened, which the command
    reports.
    """
    try:
        is_possible = not uncover and api.open_campaign(campaign_directory, last=0).replay.campaign.umpire.plays
        return api.get_covered_viewer(api.open_campaign(campaign_directory).replay) if is_possible else None
    except Refused, api.Trouble:
        return None


def run_for_viewer[R](campaign_directory: Path, viewer: api.Viewer | str | None, operation: Callable[[], R]) -> R:
    """Call `operation`, and return its report on the campaign in `campaign_directory` projected for `viewer`, or
    unchanged if `viewer` is None.

    For a `viewer`, a `Refused` error from `operation` is raised again with only `CONCEALED_PROBLEM`.
    """
    if viewer is None:
        return operation()
    return api.project_report(campaign_directory, run_with_concealed_problems(viewer, operation), viewer)


def run_with_concealed_problems[R](viewer: api.Viewer | str | None, operation: Callable[[], R]) -> R:
    """Call `operation`, and return its result. Unless `viewer` is None, a `Refused` error is raised again with only
    `CONCEALED_PROBLEM`.
    """
    try:
        return operation()
    except Refused:
        if viewer is None:
            raise
        raise Refused([api.CONCEALED_PROBLEM]) from None


def require_uncovered(campaign_directory: Path, uncover: bool) -> None:
    """Raise `Trouble` if the umpire of `campaign_directory` plays, and `uncover` is false."""
    if find_covered_player(campaign_directory, uncover):
        raise api.Trouble("You play in this campaign, and this could show others' secrets. To go on, add `--uncover`.")


def require_own_player(campaign_directory: Path, player: str, uncover: bool) -> None:
    """Raise `Trouble` if the umpire of `campaign_directory` plays somebody other than `player`, unless `uncover`."""
    if find_covered_player(campaign_directory, uncover) not in (None, slugify(player)):
        require_uncovered(campaign_directory, uncover)


def print_cover_notice(player: str | None) -> None:
    if player:
        print_lines(f"You play as {player}, so this leaves out what concerns the others. `--uncover` shows it.")
