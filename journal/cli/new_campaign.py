"""The `fasti init` and `fasti simulate` commands."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from engine.kernel.text import format_count, join_with_conjunction, slugify
from engine.rulesets import DEFAULT_RULE_SET_ID, load_usable_rule_sets
from journal import api
from journal.cli.hints import GITHUB_SETUP_STEPS
from journal.cli.options import CURRENT_DIRECTORY, parse_rules_option
from journal.cli.output import print_lines, print_messages
from journal.cli.progress import show_progress
from journal.formatting.campaigns import format_creation_result, format_simulation_result

commands = typer.Typer()

RulesOption = Annotated[str | None, typer.Option(metavar="ID", help="The rule set.")]
PresetOption = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Club rules to start from: free, banners, attacks, challenges, league, warband, classic or double-blind.",
    ),
]


@commands.command("init")
def initialize_campaign(
    campaign_directory: Annotated[
        Path, typer.Argument(metavar="DIR", help="The folder to make.", file_okay=False, show_default=False)
    ] = CURRENT_DIRECTORY,
    players: Annotated[str | None, typer.Option(metavar="ann,bob,cyd", help="The players.")] = None,
    rules: RulesOption = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="The campaign's name.")] = None,
    sealed: Annotated[bool, typer.Option("--sealed", help="Keep orders sealed until the lock.")] = False,
    source: Annotated[
        str | None, typer.Option(metavar="URL", help="The git URL from which the workflows install Fasti.")
    ] = None,
    preset: PresetOption = None,
) -> None:
    """Start a campaign, in a repository of its own. With no players given, it asks."""
    settings = api.NewCampaign((players or "").split(","), rules, title, sealed, preset=preset)
    if players is None:
        api.raise_if_campaign_exists(campaign_directory)
        if not sys.stdin.isatty():
            raise typer.BadParameter("Name the players, as in --players ann,bob,cyd.", param_hint="--players")
        settings = _prompt_for_settings(settings)
    report = api.found(campaign_directory, settings, source)
    print_messages(format_creation_result(report))
    mail_instructions = f"When the orders are in {report.owed.folder}/orders/, run `fasti lock` and then `fasti next`"
    print_lines(
        f"{report.owed.summary}. Next:",
        "  1. Look over turns/campaign.yaml, and see the journal with `fasti serve`.",
        f"  2. To publish it: {GITHUB_SETUP_STEPS}",
        f"  3. {'Play, with `fasti play`' if report.solo else mail_instructions}.",
    )


@commands.command("simulate")
def simulate_campaign(
    campaign_directory: Annotated[
        Path, typer.Argument(metavar="DIR", file_okay=False, help="A new folder, or a campaign to sample.")
    ] = CURRENT_DIRECTORY,
    rules: RulesOption = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="How many bots.")] = None,
    years: Annotated[int | None, typer.Option(metavar="Y", min=1, max=1000, help="How long it lasts.")] = None,
    seed: Annotated[int, typer.Option(metavar="S", help="One seed gives one campaign.")] = 1,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Write nothing, and count the wins in N games of DIR's set-up, if any."),
    ] = None,
    preset: PresetOption = None,
) -> None:
    """Have bots play a campaign to its end, or try a set-up for balance."""
    if not games:
        with show_progress("Playing"):
            simulation = api.simulate(
                campaign_directory, rules=rules, preset=preset, players=players, years=years, seed=seed
            )
        print_messages(format_simulation_result(simulation))
        print_lines(f"Next: fasti build {simulation.folder}")
        return
    from rich.console import Console
    from rich.progress import track

    _print_balance_report(
        api.try_balance(
            campaign_directory,
            games,
            rules=rules,
            preset=preset,
            players=players,
            years=years,
            seed=seed,
            watch=lambda outcomes: track(outcomes, "Playing", games, console=Console(stderr=True), transient=True),
        )
    )


def _prompt_for_settings(settings: api.NewCampaign) -> api.NewCampaign:
    if not settings.rules and not settings.preset:
        print_lines(
            "The rule sets:",
            *(
                f"  {rule_set.id}: {rule_set.title}, {rule_set.player_count_text}"
                for rule_set in load_usable_rule_sets()
            ),
        )
        settings = replace(
            settings,
            rules=typer.prompt("Rule set", DEFAULT_RULE_SET_ID, value_proc=lambda name: parse_rules_option(name).id),
        )
    presets = api.resolve_rules_and_preset(settings.rules, settings.preset)[0].presets
    if presets and not settings.preset:
        print_lines(
            "Rules to start from, and then change:",
            *(f"  {name}: {preset.summary}" for name, preset in presets.items()),
        )

        def parse_preset(name: str) -> str:
            if slugify(name) not in presets:
                raise typer.BadParameter(f"Type {join_with_conjunction(presets, 'or')}.")
            return slugify(name)

        settings = replace(settings, preset=typer.prompt("Preset", next(iter(presets)), value_proc=parse_preset))

    def parse_players(players: str) -> list[str]:
        try:
            api.build_campaign_setup(replace(settings, players=players.split(",")))
        except api.BadArgument as error:
            raise typer.BadParameter(str(error)) from None
        return players.split(",")

    return replace(
        settings,
        players=typer.prompt("Players, with commas between them", value_proc=parse_players),
        title=settings.title
        or typer.prompt("Title", api.resolve_rules_and_preset(settings.rules, settings.preset)[0].title),
        sealed=settings.sealed or typer.confirm("Seal the orders, so that they can be sent in public?"),
    )


def _print_balance_report(report: api.BalanceReport) -> None:
    width = max(len("Player"), *(len(statistics.player) for statistics in report.players))
    print_lines(f"{format_count(report.games, 'game')} of {report.rules}, by bots. A shared victory is split.", "")
    print_lines(f"{'Player':{width}}    Wins  Share  Mean score  Start")
    for statistics in report.players:
        share = statistics.wins / report.games
        score_columns = f"{statistics.wins:6.1f}  {share:5.0%}  {statistics.mean_score:10.1f}"
        print_lines(f"{statistics.player:{width}}  {score_columns}  {statistics.start}")
