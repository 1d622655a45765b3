"""The mail, seal, key and pull request commands."""

from pathlib import Path
from typing import Annotated

import typer

from journal import api
from journal.cli import mail_fetch, mail_read, mail_results, mail_write
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument
from journal.cli.output import print_lines, print_messages, print_problems
from journal.formatting import reviews, seals

commands = typer.Typer()
mail_commands = typer.Typer(help="Read orders from mail, and write the players' reports.", no_args_is_help=True)
mail_commands.add_typer(mail_read.commands)
mail_commands.add_typer(mail_fetch.commands)
mail_commands.add_typer(mail_results.commands)
mail_commands.add_typer(mail_write.commands)
commands.add_typer(mail_commands, name="mail")


@commands.command("seal")
def seal_player_orders(
    player: Annotated[str, typer.Option(metavar="ID", help="Whose orders they are.")],
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    orders: Annotated[Path | None, typer.Option(help="The file to seal.", exists=True, dir_okay=False)] = None,
    hold: Annotated[bool, typer.Option("--hold", help="Seal no orders, only your share in the dice.")] = False,
) -> None:
    """Check a player's orders for the open turn, seal them, and print a receipt."""
    if bool(orders) == hold:
        raise typer.BadParameter("Give either --orders FILE or --hold.")
    seal_result = api.seal_orders(campaign_directory, player, orders)
    print_problems(seal_result.warnings, as_warnings=True)
    if typer.get_text_stream("stdout").isatty():  # Redirected output could put the orders in a log.
        print_lines(*(f"  {line}" for line in seal_result.orders))
    print_messages(seals.format_sealed_orders(seal_result, orders))


@commands.command("keys")
def manage_keys(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    back_up: Annotated[Path | None, typer.Option(help="Copy the secrets into this folder.", file_okay=False)] = None,
    restore: Annotated[
        Path | None, typer.Option(help="Bring them back from this folder.", exists=True, file_okay=False)
    ] = None,
    publish: Annotated[bool, typer.Option("--publish", help="Publish any complete turn's seed.")] = False,
) -> None:
    """Say where a sealed or double-blind campaign's secrets are kept, and back them up."""
    if restore:
        print_messages(seals.format_restored_keys(api.restore_keys(campaign_directory, restore)))
    if back_up:
        print_messages(seals.format_backup_result(api.back_up_keys(campaign_directory, back_up), back_up))
    if not publish:
        print_messages(seals.format_found_keys(api.find_keys(campaign_directory)))
    elif turn_numbers := api.publish_seeds(campaign_directory).turns:
        print_messages(seals.format_published_seeds(turn_numbers))
    else:
        print_lines("No complete turn has a seed to publish.")


@commands.command("rekey")
def replace_key(
    why: Annotated[str, typer.Option(metavar="REASON", help="What happened. The journal prints it.")],
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
) -> None:
    """Replace a sealed turn's lost or leaked key, on the record."""
    print_messages(seals.format_rekey_result(api.rekey(campaign_directory, why)))


@commands.command("pull-request")
def check_pull_request(
    author: Annotated[str, typer.Option(metavar="LOGIN", help="The GitHub login of whoever opened it.")],
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    base: Annotated[str, typer.Option(metavar="REF", help="The branch that it is to be merged into.")] = "main",
    head: Annotated[str, typer.Option(metavar="REF", help="The request's branch or commit.")] = "HEAD",
    annotate: Annotated[
        bool, typer.Option("--annotate", envvar="GITHUB_ACTIONS", help="Print problems as GitHub's annotations.")
    ] = False,
    summary: Annotated[
        Path | None, typer.Option(envvar="GITHUB_STEP_SUMMARY", help="Add a report to this file.", dir_okay=False)
    ] = None,
) -> None:
    """Check that a pull request holds only its author's own legal orders for the open turn."""
    review_result = api.review_pull_request(campaign_directory, base, head, author)
    print_lines(*reviews.iter_log_lines(review_result, should_annotate=annotate))
    if summary:
        with summary.open("a", encoding="utf-8") as stream:
            stream.write(reviews.format_summary(review_result))
    raise typer.Exit(1 if review_result.problems else 0)
