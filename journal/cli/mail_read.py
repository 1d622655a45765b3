"""The `fasti mail read` command, and the commands that resolve the messages that it could not file."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from engine.kernel.problems import sort_problems
from engine.kernel.text import format_count
from journal import api
from journal.cli.cover import (
    UncoverOption,
    find_covered_player,
    print_cover_notice,
    run_for_viewer,
    run_with_concealed_problems,
)
from journal.cli.mail_write import print_delivery
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument, JsonOption
from journal.cli.output import print_json, print_lines, print_messages, print_problems
from journal.formatting.mail import (
    format_mail_counts,
    format_mail_effects,
    format_message_outcome,
    format_unresolved_message,
)
from journal.formatting.pending import format_pending_inputs

commands = typer.Typer()

PlayerOption = Annotated[str, typer.Option(metavar="ID", help="Whose mail.", show_default=False)]
MessageIdOption = Annotated[
    str | None, typer.Option(metavar="ID", help="Which of their mails, as `mail unresolved` lists it.")
]
RepliesOption = Annotated[Path | None, typer.Option(help="Where to put the replies.", file_okay=False)]
SinceOption = Annotated[
    datetime | None,
    typer.Option(
        metavar="DATE",
        formats=["%Y-%m-%d", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"],
        help="Take mail from then on as meant for this turn, and nothing older.",
    ),
]
PartialOption = Annotated[bool, typer.Option("--partial", help="File a mail without its unclear lines.")]
AgainOption = Annotated[bool, typer.Option("--again", help="Read this turn's mail afresh.")]
SendOption = Annotated[bool, typer.Option("--send", help="Send the replies by SMTP, once each.")]

_RESOLVE_HINT = "`fasti mail accept --player ID` enters the reading; `fasti mail dismiss --player ID` gives it up."


@commands.command("read")
def read_messages(
    sources: Annotated[
        list[Path],
        typer.Option(
            "--from",
            metavar="PATH",
            help="An .eml file or a folder of them, an mbox, a Maildir, or pasted text (- for the standard input).",
            exists=True,
            allow_dash=True,
        ),
    ],
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    player: Annotated[str | None, typer.Option(metavar="ID", help="Who sent it, if no address says.")] = None,
    replies: RepliesOption = None,
    since: SinceOption = None,
    partial: PartialOption = False,
    again: AgainOption = False,
    send: SendOption = False,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """File the orders and decisions in some mail, and draft a reply to each."""
    report = run_for_viewer(
        campaign_directory,
        viewer := find_covered_player(campaign_directory, uncover),
        lambda: api.read_mail(
            campaign_directory, sources, player=player, since=since, again=again, partial=partial, replies=replies
        ),
    )
    finish_mail_command(campaign_directory, report, viewer, should_send=send, as_json=as_json)


@commands.command("unresolved")
def list_unresolved_messages(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY, uncover: UncoverOption = False
) -> None:
    """List the mails that were not accepted, each with its likeliest meaning."""
    print_cover_notice(viewer := find_covered_player(campaign_directory, uncover))
    campaign = run_with_concealed_problems(viewer, lambda: api.open_sound(campaign_directory))
    messages = [message for message in api.unresolved_mail(campaign) if viewer in (None, message.player)]
    for message in messages:
        print_messages(format_unresolved_message(message, campaign.replay.position.names))
    print_lines(_RESOLVE_HINT if messages else "No mail is unresolved.")


@commands.command("accept")
def accept_message(
    player: PlayerOption,
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    mail: MessageIdOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace their last orders, instead of adding.")] = False,
    replies: RepliesOption = None,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Enter the best reading of a player's unresolved mail, as if the player had answered "yes"."""
    report = run_for_viewer(
        campaign_directory,
        viewer := find_covered_player(campaign_directory, uncover),
        lambda: api.accept_reading(campaign_directory, player, letter=mail, replacing=replace, replies=replies),
    )
    print_mail_report(campaign_directory, report, viewer, as_json=as_json)


@commands.command("dismiss")
def dismiss_message(
    player: PlayerOption,
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    mail: MessageIdOption = None,
) -> None:
    """Give up on a player's unresolved mail. Whatever the player sent before still stands."""
    print_lines(f"Dismissed {format_count(len(api.dismiss_mail(campaign_directory, player, letter=mail)), 'mail')}.")


def finish_mail_command(
    campaign_directory: Path, report: api.MailReport, covered_player: str | None, *, should_send: bool, as_json: bool
) -> None:
    """Print `report`, as JSON if `as_json` is true, send the replies of the campaign in `campaign_directory` if
    `should_send` is true, and raise `typer.Exit` with status 0 on success and 1 otherwise.

    If sending fails, raise `Trouble` instead, or with `as_json` include the error in the output. Raise `Refused` if the
    campaign is invalid. If the umpire plays as `covered_player`, the other recipients are named only if their message
    fails.
    """
    if as_json and should_send:
        json_output = report.to_json()
        try:
            delivery = api.send_mail(campaign_directory)
            json_output["sent"] = [
                {"player": sent_message.player, "fate": sent_message.fate}
                for sent_message in delivery.mails
                if covered_player in (None, sent_message.player)
            ]
            print_delivery(delivery, is_quiet=True)
        except api.Trouble as error:
            json_output |= {"ok": False, "trouble": str(error)}
        print_json(json_output)
        raise typer.Exit(0 if json_output["ok"] else 1)
    print_mail_report(campaign_directory, report, covered_player, as_json=as_json)
    if should_send:
        print_delivery(api.send_mail(campaign_directory), is_quiet=bool(covered_player))
    raise typer.Exit(0 if report.ok else 1)


def print_mail_report(
    campaign_directory: Path, report: api.MailReport, covered_player: str | None, *, as_json: bool = False
) -> None:
    """Print the outcome of each message in `report`, with secrets redacted, and the pending inputs of the campaign in
    `campaign_directory`, or only those of `covered_player` if the umpire plays. Raise `Refused` if the campaign is
    invalid.

    If `as_json` is true, print only `report`, as JSON.
    """
    if as_json:
        print_json(report.to_json())
        return
    campaign = api.open_sound(campaign_directory)
    replay = campaign.replay
    for message in (message_report.redact_secrets() for message_report in report.letters):
        print_messages(format_message_outcome(message, replay.position.names))
        print_problems(sort_problems(message.problems))
        print_problems(message.warnings, as_warnings=True)
    print_messages(format_mail_counts(report))
    if any(message.reading for message in report.letters):
        print_lines("`fasti mail unresolved` shows the best reading of what was not filed, for you to accept.")
    print_messages(format_mail_effects(report))
    if covered_player:
        print_cover_notice(covered_player)
        print_lines(f"Any replies to them are in {report.replies}, and `--send` sends them unread.")
    if report.was_waiting and replay.state != "waiting":
        print_lines("The turn is complete. Next: `fasti next`.")
        return
    viewer = covered_player or (api.Viewer.UMPIRE if replay.is_hidden else api.Viewer.PUBLIC)
    messages = format_pending_inputs(api.get_pending_inputs(campaign, viewer))
    print_messages(message for message in messages if message.text.partition(": ")[0] not in report.held)
    if report.was_waiting:
        print_lines("Next: `fasti next`.")
