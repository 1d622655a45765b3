"""The benchmark of umpires' and players' tasks. It prints the tables of docs/speed.md, and logs to standard error."""

import argparse
import logging
import os
import platform
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks import commands, desk, phone
from benchmarks.plan import CLUB_RULE_OPTIONS, EXAMPLE_CHECK, FULL_SIZES, TINY_SIZES, Plan
from benchmarks.results import Results
from benchmarks.targets import format_targets
from benchmarks.workspace import Workspace

SECONDS_PER_ROUND = 600


def prepare_campaigns(results: Results, plan: Plan) -> None:
    def simulate_game(game) -> None:
        with results.record_failure(f"Simulating {game}"):
            game.simulate_turns(plan.workspace)

    with ThreadPoolExecutor(os.process_cpu_count()) as executor:
        executor.map(simulate_game, dict.fromkeys(campaign.game for campaign in plan.all_campaigns))
    for campaign in plan.all_campaigns:
        with results.record_failure(f"Creating {campaign.label}"):
            campaign.create_repository()
    shutil.copytree(Path(__file__).parents[1] / "turns", plan.workspace.directory / "example/turns")


def run_round(results: Results, plan: Plan) -> None:
    """Create the campaigns of `plan`, and add one sample of each row, or its failure, to `results`. The rows with
    targets come first, in case the timeout expires.
    """
    workspace = plan.workspace

    def run_step(benchmark, subject, *arguments) -> None:
        with results.record_failure(f"{benchmark.__name__} {getattr(subject, 'label', '')}".strip()):
            benchmark(results, subject, *arguments)

    run_step(prepare_campaigns, plan)
    for campaign in plan.compared_campaigns:
        run_step(commands.measure_cold_build, campaign)
        run_step(commands.measure_command, campaign, "check")
    run_step(commands.measure_other_command, workspace, EXAMPLE_CHECK, "fasti", "check", "example")
    for campaign in (plan.short_roman, plan.long_roman):
        run_step(commands.measure_stock_builds, campaign)
    simulate_options = *CLUB_RULE_OPTIONS, "--players", 4, "--games", plan.sizes.game_count
    run_step(commands.measure_other_command, workspace, plan.games_row, "fasti", "simulate", "none", *simulate_options)
    for campaign, mail_count in plan.mail_counts.items():
        run_step(commands.measure_mail_volume, campaign, mail_count)
    for campaign in plan.compared_campaigns:
        run_step(commands.measure_turn_cycle, campaign)
    run_step(commands.measure_hidden_commands, plan.large_hidden)
    run_step(commands.measure_infrequent_commands, workspace)
    run_step(commands.measure_interactive_commands, plan.short_roman)
    run_step(phone.measure_phone, plan.compared_campaigns)
    for campaign in (plan.long_roman, plan.large_club, plan.short_roman, plan.small_club):
        run_step(desk.measure_desk, campaign)


def print_report(results: Results, plan: Plan, round_count: int, elapsed_seconds: float) -> None:
    machine = f"{platform.system()} {platform.machine()}, {os.process_cpu_count()} cores"
    print(f"Python {platform.python_version()} on {machine}. Rounds: {round_count}, in {elapsed_seconds:.0f} s.\n")
    print(format_targets(results, plan))
    for table in (commands.SECONDS_TABLE, commands.OTHER_TABLE, desk.DESK_TABLE, phone.LOAD_TABLE):
        print(results.format_medians(table, decimal_places=2))
    for table in (phone.TRANSFER_TABLE, commands.SIZE_TABLE):
        print(results.format_medians(table, decimal_places=0))
    for failure in results.failures:
        print(f"- Failed: {' '.join(failure.split())}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin_directory", type=Path, help="the directory with fasti, mkdocs and pelican")
    parser.add_argument("--rounds", type=int, default=1, help="report the median of this many rounds")
    parser.add_argument("--timeout", type=float, default=SECONDS_PER_ROUND, help="the seconds allowed for each round")
    parser.add_argument("--tiny", action="store_true", help="use tiny campaigns, to test the benchmark itself")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error(f"--rounds must be at least 1, not {arguments.rounds}")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("benchmarks").setLevel(logging.INFO)
    results, start_time = Results(), time.monotonic()
    for _ in range(arguments.rounds):
        with tempfile.TemporaryDirectory(prefix="fasti-benchmark-", ignore_cleanup_errors=True) as directory:
            deadline = time.monotonic() + arguments.timeout
            workspace = Workspace(Path(directory), arguments.bin_directory.absolute(), deadline)
            run_round(results, plan := Plan(workspace, TINY_SIZES if arguments.tiny else FULL_SIZES))
    print_report(results, plan, arguments.rounds, time.monotonic() - start_time)
    sys.exit(bool(results.failures))


if __name__ == "__main__":
    main()
