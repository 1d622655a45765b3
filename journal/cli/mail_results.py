"""The `fasti mail results` and `fasti mail agree` commands."""

from typing import Annotated

import typer
from pydantic import TypeAdapter

from journal import api
from journal.cli.cover import (
    UncoverOption,
    find_covered_player,
    print_cover_notice,
    require_uncovered,
    run_with_concealed_problems,
)
from journal.cli.options import CURRENT_DIRECTORY, CampaignDirectoryArgument, JsonOption
from journal.cli.output import print_json, print_lines, print_messages
from journal.formatting.mail import format_reported_battle

commands = typer.Typer()


@commands.command("results")
def list_reported_battles(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    uncover: UncoverOption = False,
    as_json: JsonOption = False,
) -> None:
    """List the battles that players have reported this turn: unconfirmed, agreed or disputed."""
    viewer = find_covered_player(campaign_directory, uncover)
    campaign = run_with_concealed_problems(viewer, lambda: api.open_sound(campaign_directory))
    campaign = campaign.project_for_player(viewer) if viewer else campaign
    battles, names = api.battle_reports(campaign), campaign.replay.position.names
    if as_json:
        print_json(TypeAdapter(list[api.ReportedBattle]).dump_python(list(battles), mode="json"))
        return
    print_cover_notice(viewer)
    for battle in battles:
        print_messages(format_reported_battle(battle, names))
    if not all(battle.entered for battle in battles):
        print_lines("`fasti mail agree --player ID` enters that player's result. Or write your own in results.yaml.")
    elif not battles:
        print_lines("No battle has been reported by mail this turn.")


@commands.command("agree")
def accept_reported_battle(
    campaign_directory: CampaignDirectoryArgument = CURRENT_DIRECTORY,
    player: Annotated[str | None, typer.Option(metavar="ID", help="Whose result, if there are several.")] = None,
    battle: Annotated[str | None, typer.Option(metavar="PLACE", help="Which battle, if there are several.")] = None,
    uncover: UncoverOption = False,
) -> None:
    """Enter a battle's result as a player has reported it."""
    require_uncovered(campaign_directory, uncover)
    print_lines(
        f"Entered. {api.accept_battle_report(campaign_directory, battle, player).accounts[0].text}",
        "Next: `fasti next`.",
    )
