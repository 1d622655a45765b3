"""The `fasti mail fetch` and `fasti mail password` commands."""

from typing import Annotated

import typer

from journal import api
from journal.cli.cover import UncoverOption, find_covered_player, run_for_viewer
from journal.cli.mail_read import (
    AgainOption,
    PartialOption,
    RepliesOption,
    SendOption,
    SinceOption,
    finish_mail_command,
)
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument, JsonOption
from journal.cli.output import print_json, print_lines

commands = typer.Typer()


@commands.command("fetch")
def fetch_messages(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    replies: RepliesOption = None,
    since: SinceOption = None,
    partial: PartialOption = False,
    again: AgainOption = False,
    send: SendOption = False,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Read the campaign's mailbox by IMAP, enter its orders, and draft the replies. The mailbox is unchanged."""
    viewer = find_covered_player(campaign_directory, uncover)
    try:
        report = run_for_viewer(
            campaign_directory,
            viewer,
            lambda: api.fetch_mail(campaign_directory, since=since, again=again, partial=partial, replies=replies),
        )
    except api.Trouble as error:
        if not as_json:
            raise
        print_json({"ok": False, "trouble": str(error)})
        raise typer.Exit(1) from None
    finish_mail_command(campaign_directory, report, viewer, should_send=send, as_json=as_json)


@commands.command("password")
def save_password(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    login: Annotated[str | None, typer.Option(metavar="USER", help="Which login, if the servers have two.")] = None,
) -> None:
    """Keep your mail password in the system's keyring, and try it."""
    for user in [login] if login else api.require_mail_logins(campaign_directory):
        api.save_mail_password(campaign_directory, typer.prompt(f"The password for {user}", hide_input=True), user)
    api.verify_mail_account(campaign_directory)
    print_lines("The password is in the keyring, and it works.")
