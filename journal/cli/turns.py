"""The commands that progress a campaign's turns."""

from functools import partial
from typing import Annotated

import typer

from engine.kernel.text import join_with_conjunction, slugify
from journal import api
from journal.cli.cover import (
    UncoverOption,
    find_covered_player,
    require_uncovered,
    run_for_viewer,
    run_with_concealed_problems,
)
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument, JsonOption, exit_with_json
from journal.cli.output import print_lines, print_messages
from journal.cli.report_output import (
    print_advance_result,
    print_amend_result,
    print_amendment_preview,
    print_lock_result,
)
from journal.formatting.amendments import format_compensation_result
from journal.formatting.publishing import format_publish_result
from journal.formatting.turns import format_unlock_result

commands = typer.Typer()

StrikeOption = Annotated[
    bool, typer.Option("--strike", help="Strike illegal orders, each by a ruling that gives the reason.")
]
DefaultsOption = Annotated[bool, typer.Option("--defaults", help="Give every awaited decision its cautious default.")]
DiceBattlesOption = Annotated[bool, typer.Option("--dice-battles", help="Settle unplayed battles by dice.")]


@commands.command("lock")
def lock_turn(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    strike: StrikeOption = False,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Pull from the git remote, and close the open turn's orders."""
    viewer = find_covered_player(campaign_directory, uncover)

    def execute_lock() -> api.LockResult:
        return run_for_viewer(campaign_directory, viewer, lambda: api.lock(campaign_directory, strike=strike))

    if as_json:
        exit_with_json(execute_lock, is_failure=lambda report: report.problems)
    if typer.get_text_stream("stdin").isatty() and (names := api.list_unresolved_player_names(campaign_directory)):
        hint = "`fasti mail unresolved` shows it, with its best reading."
        print_lines(f"Mail from {'a player' if viewer else join_with_conjunction(names)} is unresolved. {hint}")
        typer.confirm("Lock the turn without it?", abort=True)
    print_lock_result(execute_lock(), strike=strike)


@commands.command("unlock")
def unlock_turn(
    why: Annotated[str, typer.Option(metavar="REASON", help="What happened. The journal prints it.")],
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    turn: Annotated[int | None, typer.Option(metavar="N", help="Take back this turn, the last to be closed.")] = None,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Reopen the locked turn for late orders, keeping the dice that have been rolled."""
    viewer = find_covered_player(campaign_directory, uncover)

    def execute_unlock() -> api.UnlockResult:
        return run_for_viewer(campaign_directory, viewer, lambda: api.unlock(campaign_directory, why, turn=turn))

    if as_json:
        exit_with_json(execute_unlock)
    report = execute_unlock()
    print_messages(format_unlock_result(report))
    if report.changed:
        print_lines("Next: `fasti publish`. When the late orders are in, run `fasti lock`.")


@commands.command("next")
def advance_turn(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    defaults: DefaultsOption = False,
    dice_battles: DiceBattlesOption = False,
    caretaker: Annotated[
        list[str] | None, typer.Option(metavar="PLAYER", help="Let a cautious bot stand in for an absent player.")
    ] = None,
    deadline: Annotated[
        str | None, typer.Option(metavar="TEXT", help="When what is then owed is due, as you would say it.")
    ] = None,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Roll the dice, say who is awaited, and when the turn is complete close it and open the next."""
    absent_players = dict.fromkeys(slugify(name) for names in caretaker or () for name in names.split(","))
    cover = api.Cover(defaults, dice_battles, list(absent_players))
    viewer = find_covered_player(campaign_directory, uncover)

    def execute_advance() -> api.AdvanceResult:
        return run_for_viewer(campaign_directory, viewer, lambda: api.advance(campaign_directory, cover, deadline))

    if as_json:
        exit_with_json(execute_advance, is_failure=lambda report: report.problems)
    print_advance_result(campaign_directory, execute_advance(), viewer)


@commands.command("amend")
def amend_turns(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    accept: Annotated[bool, typer.Option("--accept", help="Make the amendment, instead of showing it.")] = False,
    make_up: Annotated[
        bool, typer.Option("--make-up", help="Undo the edit, and make up for it by a ruling in the present turn.")
    ] = False,
    strike: StrikeOption = False,
    defaults: DefaultsOption = False,
    dice_battles: DiceBattlesOption = False,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Show what an edit to a closed turn changes, or accept it."""
    require_uncovered(campaign_directory, uncover)
    cover = api.Cover(defaults, dice_battles)
    if (strike or defaults or dice_battles) and not accept:
        raise typer.BadParameter("--strike, --defaults and --dice-battles go with --accept.")
    if accept and make_up:
        raise typer.BadParameter("Give either --accept or --make-up.")
    if accept:
        if as_json:
            unfinished_outcomes = ("waiting", "faulty")
            exit_with_json(
                lambda: api.amend(campaign_directory, cover, strike=strike),
                is_failure=lambda report: report.outcome in unfinished_outcomes,
            )
        print_amend_result(api.amend(campaign_directory, cover, strike=strike))
    elif make_up:
        if as_json:
            exit_with_json(lambda: api.make_up(campaign_directory))
        print_messages(format_compensation_result(api.make_up(campaign_directory)))
    else:
        if as_json:
            exit_with_json(
                lambda: api.preview_amendment(campaign_directory),
                is_failure=lambda report: report.has_problems,
            )
        print_amendment_preview(api.preview_amendment(campaign_directory))


@commands.command("publish")
def publish_campaign(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    message: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The commit's message. The journal prints an amendment's.")
    ] = None,
    reveal: Annotated[
        bool, typer.Option("--reveal", help="Also commit the open turn's plain orders, and secret answers.")
    ] = False,
    keep_mine: Annotated[
        bool, typer.Option("--keep-mine", help="Where the git remote disagrees, keep what is here.")
    ] = False,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """Check the campaign, commit it and push it."""

    def execute_publish() -> api.PublishResult:
        operation = partial(api.publish, campaign_directory, message=message, reveal=reveal, keep_mine=keep_mine)
        return run_for_viewer(campaign_directory, find_covered_player(campaign_directory, uncover), operation)

    if as_json:
        exit_with_json(execute_publish)
    print_messages(format_publish_result(execute_publish()))


@commands.command("play")
def play_in_terminal(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY, uncover: UncoverOption = False
) -> None:
    """Play at the terminal, question by question: alone, or round one table. Each answer is saved at once."""
    from journal.cli import play  # Deferred: the chronicle needs the site's libraries.

    viewer = find_covered_player(campaign_directory, uncover)
    run_with_concealed_problems(viewer, lambda: play.play_campaign(campaign_directory, viewer))
