"""`fasti run --watch`, on a simulated clock."""

import signal
import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from journal.errors import Trouble
from journal.scheduler import watch
from journal.scheduler.report import RunResult
from tests.mail.builders import create_campaign, get_turn_directory
from tests.support import write_file

START = datetime(2027, 2, 12, 19, 57, tzinfo=UTC)
IDLE = RunResult(START, False, [], [], [], [], None)


def format_result(result):
    return [f"{len(result.steps)} steps"]


class SimulatedWatch:
    """Acts as the stop event, the clock and the runner. It stops when `outcomes` are used up."""

    def __init__(self, monkeypatch, campaign, outcomes):
        self.outcomes, self.seconds, self.run_seconds, self.lines = list(outcomes), 0, [], []
        monkeypatch.setattr(watch, "get_current_time", lambda: START + timedelta(seconds=self.seconds))
        monkeypatch.setattr(watch.runner, "run", self.execute_run)
        watch.watch_campaign(campaign, format_result, on_report=self.lines.append, stop_event=self)

    def execute_run(self, _campaign_directory):
        self.run_seconds.append(self.seconds)
        if isinstance(outcome := self.outcomes.pop(0), Exception):
            raise outcome
        return outcome

    def is_set(self):
        return not self.outcomes

    def wait(self, timeout):
        self.seconds += timeout
        return self.is_set()


def test_watch_runs_at_intervals_and_deadlines_and_reports_changes_only(tmp_path, monkeypatch):
    write_file(get_turn_directory(create_campaign(tmp_path)) / "turn.yaml", "deadline: 2027-02-12T20:00Z\n")
    simulation = SimulatedWatch(monkeypatch, tmp_path, [IDLE] * 4)
    assert simulation.run_seconds == [0, 120, 181, 301]
    assert len(simulation.lines) == 1 and watch.get_log_path(tmp_path).read_text().splitlines() == simulation.lines


def test_watch_backs_off_after_errors_and_logs_no_secret(tmp_path, monkeypatch):
    outcomes = [KeyError("tessera"), Trouble("Locked."), OSError("Disk full"), IDLE, IDLE]
    simulation = SimulatedWatch(monkeypatch, create_campaign(tmp_path), outcomes)
    assert simulation.run_seconds == [0, 240, 720, 1620, 1740]
    assert "KeyError" in simulation.lines[0] and "tessera" not in watch.get_log_path(tmp_path).read_text()


@pytest.mark.slow
def test_watch_command_admits_one_process_and_stops_on_sigterm(tmp_path):
    command = [sys.executable, "-P", "-m", "journal", "run", "--watch", create_campaign(tmp_path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert "Ctrl" in process.stdout.readline() and process.stdout.readline()
            with pytest.raises(Trouble, match="already running"):
                watch.watch_campaign(tmp_path, format_result)
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.wait(30) == 0
