"""The `fasti note` command."""

from typing import Annotated

import typer

from journal import api
from journal.cli.mail_write import print_delivery
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument
from journal.cli.output import print_lines

commands = typer.Typer()


@commands.command("note")
def add_private_note(
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What to tell them, in quotes.", show_default=False)],
    player: Annotated[str, typer.Option(metavar="ID", help="Who is to read it.")],
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    send: Annotated[bool, typer.Option("--send", help="Send it now, by mail or Discord.")] = False,
) -> None:
    """Write a private note to one player of a double-blind campaign."""
    result = api.add_private_note(campaign_directory, player, text)
    print_lines(f"The note is in the report for {result.player}, and on their page once it is published.")
    if send and result.message_keys:
        print_delivery(api.send_mail(campaign_directory, waiting=result.message_keys))
    else:
        print_lines("Unless it has gone already, it goes with the next mail that Fasti sends.")
