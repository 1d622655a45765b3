"""Benchmarks of the `fasti` commands, each as a whole process."""

import socket
import subprocess
import time
from pathlib import Path

from benchmarks.campaigns import Campaign
from benchmarks.results import Results
from benchmarks.workspace import Workspace, read_until

SECONDS_TABLE, MEMORY_TABLE, SIZE_TABLE = "Command (seconds)", "Peak memory (MB)", "Page size (KB)"
OTHER_TABLE = "Other work"
COLD_BUILD, WARM_BUILD = "`build`, cold", "`build`, after one more turn"
HEAVIEST_PAGE, TURN_PAGE = "The heaviest page", "The heaviest turn's page"


def measure_command(results: Results, campaign: Campaign, command: str, *options: object, row: str = "") -> None:
    row = row or f"`{command}`"
    with results.record_failure(f"{row}, {campaign.label}"):
        usage = campaign.run_fasti(command, *options)
        results.add_sample(SECONDS_TABLE, row, campaign.label, usage.seconds)
        results.add_sample(MEMORY_TABLE, row, campaign.label, usage.megabytes)


def measure_other_command(results: Results, workspace: Workspace, row: str, *command: object) -> None:
    """Run `command`, which is not tied to a compared campaign, in `workspace`, and add its duration or its failure to
    `results` under `row`. For a `fasti` command, also add its peak memory.
    """
    with results.record_failure(row):
        usage = workspace.run_command(*command)
        results.add_sample(OTHER_TABLE, row, "Seconds", usage.seconds)
        if command[0] == "fasti":
            results.add_sample(MEMORY_TABLE, row, "Other", usage.megabytes)


def measure_cold_build(results: Results, campaign: Campaign) -> None:
    """Build `campaign` for the first time, and add the duration, peak memory and largest page sizes to `results`. No
    other command may have filled its caches.
    """
    measure_command(results, campaign, "build", row=COLD_BUILD)
    for row, pattern in ((HEAVIEST_PAGE, "**/*.html"), (TURN_PAGE, "turns/[0-9]*/index.html")):
        byte_count = max(path.stat().st_size for path in campaign.site_directory.glob(pattern))
        results.add_sample(SIZE_TABLE, row, campaign.label, byte_count / 1000)


def measure_stock_builds(results: Results, campaign: Campaign) -> None:
    """Convert the built site of `campaign` to MkDocs and Pelican projects, and add the build time of each to
    `results`.
    """
    workspace, project = campaign.workspace, Path(f"{campaign.directory}-stock")
    workspace.run_command("python", Path(__file__).with_name("stock.py"), campaign.site_directory, project)
    commands = {
        "MkDocs": ("mkdocs", "build", "--quiet", "--config-file", project / "mkdocs.yml"),
        "Pelican": ("pelican", project / "content", "-q", "-s", project / "pelicanconf.py", "-o", project / "output"),
    }
    for name, command in commands.items():
        measure_other_command(results, workspace, f"{name}: {campaign.label}", *command)


def measure_turn_cycle(results: Results, campaign: Campaign) -> None:
    """Run the commands that play one more turn of `campaign`, in their usual order, and add their measurements to
    `results`. Raise `RuntimeError` if the turn is not closed.
    """
    measure_command(results, campaign, "next", row="`next`, opening a turn")
    measure_command(results, campaign, "mail read", "--from", campaign.write_mails(campaign.game.player_count))
    measure_command(results, campaign, "lock", "--strike")
    measure_command(results, campaign, "next", "--defaults", "--dice-battles", row="`next`, playing a turn")
    if len(list(campaign.directory.glob("turns/[0-9]*"))) != campaign.turn_count + 2:
        raise RuntimeError(f"turn {campaign.turn_count + 1} was not played and closed")
    measure_command(results, campaign, "publish")
    measure_command(results, campaign, "build", row=WARM_BUILD)
    measure_command(results, campaign, "mail write", "--out", f"{campaign.directory}-reports")
    measure_command(results, campaign, "status")


def measure_hidden_commands(results: Results, campaign: Campaign) -> None:
    """Build and check the double-blind `campaign`, open its next turn, and run the commands that compute each player's
    view of that turn. Add the measurements to `results`.
    """
    measure_cold_build(results, campaign)
    measure_command(results, campaign, "check")
    campaign.run_fasti("next")
    measure_command(results, campaign, "mail write", "--out", f"{campaign.directory}-reports")
    measure_command(results, campaign, "status", "--player", campaign.list_players()[0], row="`status --player`")


def measure_infrequent_commands(results: Results, workspace: Workspace) -> None:
    """Create a sealed campaign in `workspace`, run the commands that are not part of every turn on it, and add their
    measurements to `results`.
    """
    directory, sheet_path = workspace.directory / "sealed", workspace.directory / "ann.yaml"
    sheet_path.write_text("proclamation: Onward\n")

    def measure(command: str, *options: object) -> None:
        measure_other_command(results, workspace, f"`{command}`", "fasti", *command.split(), directory, *options)

    measure("init", "--players", "Ann,Bob,Cy,Di", "--sealed")
    measure("seal", "--player", "ann", "--orders", sheet_path)
    measure("keys")
    measure("rekey", "--why", "Lost")
    measure("schedule", "--timezone", "UTC", "--orders-within", "7 days")
    measure("run")
    measure("amend")
    measure("mail unresolved")
    measure("mail results")
    measure("lock")
    measure("unlock", "--why", "Late")


def measure_interactive_commands(results: Results, campaign: Campaign) -> None:
    """Add to `results` the duration of `pull-request` on the last commit of `campaign`, and the startup times of
    `serve` and `play`.
    """
    options = "--author", "umpire", "--base", "HEAD~1", "--head", "HEAD"
    command = "fasti", "pull-request", campaign.directory, *options
    measure_other_command(results, campaign.workspace, f"`pull-request`: {campaign.label}", *command)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        free_port = listener.getsockname()[1]
    for name, options, expected_text in (("serve", ("--port", free_port), "http://"), ("play", (), "")):
        row, start_time = f"`{name}`, until ready: {campaign.label}", time.perf_counter()
        with (
            results.record_failure(row),
            campaign.start_fasti(name, *options, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process,
        ):
            read_until(process, expected_text)
            results.add_sample(OTHER_TABLE, row, "Seconds", time.perf_counter() - start_time)


def measure_mail_volume(results: Results, campaign: Campaign, mail_count: int) -> None:
    """Open the next turn of `campaign`, write `mail_count` mails for it, and add the measurements of `mail read` to
    `results`.
    """
    campaign.run_fasti("next")
    command = "fasti", "mail", "read", campaign.directory, "--from", campaign.write_mails(mail_count)
    measure_other_command(results, campaign.workspace, f"`mail read`, {mail_count} mails", *command)
