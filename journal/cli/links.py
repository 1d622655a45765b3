"""The `fasti link` command."""

from dataclasses import replace
from typing import Annotated

import typer

from journal import api
from journal.cli.cover import UncoverOption, find_covered_player, print_cover_notice, require_own_player
from journal.cli.options import (
    CURRENT_DIRECTORY,
    CampaignDirectoryArgument,
    JsonOption,
    convert_usage_errors,
    exit_with_json,
)
from journal.cli.output import print_lines

commands = typer.Typer()


@commands.command("link")
@convert_usage_errors()
def print_personal_links(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    player: Annotated[str | None, typer.Option(metavar="ID", help="Print only this player's link.")] = None,
    should_replace: Annotated[
        bool, typer.Option("--replace", help="Give the player a new link, so that the old one stops working.")
    ] = False,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Print the players' personal links in a double-blind campaign.

    A link opens its player's private page. Send it to that player alone.
    """
    if should_replace and player is None:
        raise typer.BadParameter("Say whose link to replace, with --player.", param_hint="--replace")
    viewer = find_covered_player(campaign_directory, uncover)

    def get_links() -> api.PersonalLinks:
        if player is None:
            return api.get_personal_links(campaign_directory, viewer)
        if not should_replace:
            require_own_player(campaign_directory, player, uncover)
            return api.get_personal_links(campaign_directory, player)
        report = api.replace_personal_link(campaign_directory, player)
        return replace(report, links={}) if viewer and viewer not in report.links else report

    if as_json:
        exit_with_json(get_links)
    report = get_links()
    print_lines(*(f"{player_id}: {link}" if player is None else link for player_id, link in report.links.items()))
    if player is None or not report.links:
        print_cover_notice(viewer)
    if report.is_local:
        print_lines(
            "campaign.yaml has no `site_url`, so a link works only on this computer, after `fasti build`. "
            "Add the journal's address there to get links that you can send.",
            to_stderr=True,
        )
    elif should_replace:
        print_lines("Run `fasti publish`. Until then the old link still works, and this one does not.", to_stderr=True)
