"""The `fasti mail write` command."""

from pathlib import Path
from typing import Annotated

import typer

from engine.kernel.text import slugify
from journal import api
from journal.cli.cover import UncoverOption, find_covered_player, print_cover_notice, run_with_concealed_problems
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument
from journal.cli.output import print_lines, print_messages
from journal.formatting.mail import format_message_delivery, format_missing_addresses, format_write_mail_result

commands = typer.Typer()


@commands.command("write")
def write_reports(
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="Where to put the .eml files.", file_okay=False)],
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    reminder: Annotated[bool, typer.Option("--reminder", help="Write only to those still awaited.")] = False,
    player: Annotated[list[str] | None, typer.Option(metavar="ID", help="Write only to this player.")] = None,
    send: Annotated[bool, typer.Option("--send", help="Deliver by SMTP whatever has not gone yet.")] = False,
    again: Annotated[bool, typer.Option("--again", help="With --send, deliver what has already gone too.")] = False,
    uncover: UncoverOption = False,
) -> None:
    """Write each player's turn report, with the map and what they have yet to send."""
    players, viewer = list(dict.fromkeys(map(slugify, player or ()))), find_covered_player(campaign_directory, uncover)
    write_result = run_with_concealed_problems(
        viewer, lambda: api.write_mail(campaign_directory, out, players=players, reminder=reminder)
    )
    if viewer:
        print_lines(f"The mails are in {out}. Do not open the others': `--send` sends them unread.")
        print_cover_notice(viewer)
    else:
        print_messages(format_write_mail_result(write_result, out, is_reminder=reminder))
    if send:
        delivery = api.send_mail(campaign_directory, write_result.mails, waiting=write_result.note_keys, again=again)
        print_delivery(delivery, is_quiet=bool(viewer))
    elif not (viewer and reminder):
        print_messages(format_missing_addresses(write_result))


def print_delivery(delivery: api.Delivery, *, is_quiet: bool = False) -> None:
    """Print a line for each message in `delivery` that was sent or skipped, unless `is_quiet` is true. Raise `Trouble`,
    listing the failures, if the delivery was not successful.
    """
    failures = []
    for message in delivery.mails:
        outcome, player = format_message_delivery(message), message.player
        if outcome and outcome.level == "warning":
            failures.append(outcome.text)
        elif outcome and not is_quiet:
            print_messages([outcome])
        if message.fate == "unsure" and message.key.startswith((f"{player} report ", f"{player} reminder ")):
            failures[-1] += f" To send it once more, add `--again --player {player}`."
    if not delivery.ok:
        stop_reasons = [delivery.stopped] if delivery.stopped else []
        raise api.Trouble("\n".join([*failures, *stop_reasons, "The same command again sends only what has not gone."]))
