"""Execution and timing of installed commands, isolated from the user's caches, secrets and git settings."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Timer
from typing import NamedTuple

_MAXRSS_UNIT_BYTES = 1 if sys.platform == "darwin" else 1024


class Usage(NamedTuple):
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Workspace:
    directory: Path
    """The parent directory of the campaigns, and the working directory of each command."""
    bin_directory: Path
    """The directory with `fasti`, `mkdocs` and `pelican`."""
    deadline: float
    """The `time.monotonic` value at which a running command is killed, and after which none is started."""

    def get_remaining_seconds(self) -> float:
        if (remaining_seconds := self.deadline - time.monotonic()) <= 0:
            raise TimeoutError("--timeout has expired")
        return remaining_seconds

    @contextmanager
    def start_command(self, *command: object, cache_name: str = "shared", **options) -> Iterator[subprocess.Popen]:
        """Start `command` with the `Popen` `options`, yield its process, and terminate it on exit or at `deadline`.

        `cache_name` selects its home directory, so an unused name gives it empty caches. Raise `TimeoutError` if
        `deadline` has already passed.
        """
        timeout_seconds = self.get_remaining_seconds()
        (cache_directory := self.directory / "caches" / cache_name).mkdir(parents=True, exist_ok=True)
        environment = {
            "PATH": f"{self.bin_directory}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(cache_directory),
            "TMPDIR": str(cache_directory),  # Jinja caches compiled templates here.
            "LANG": "C.UTF-8",
            **dict.fromkeys(("GIT_AUTHOR_NAME", "GIT_COMMITTER_NAME"), "Umpire"),
            **dict.fromkeys(("GIT_AUTHOR_EMAIL", "GIT_COMMITTER_EMAIL"), "umpire@club.example"),
        }
        options.setdefault("stdin", subprocess.DEVNULL)
        with subprocess.Popen(list(map(str, command)), env=environment, cwd=self.directory, **options) as process:
            (timer := Timer(timeout_seconds, process.terminate)).start()
            try:
                yield process
            finally:
                timer.cancel()
                process.terminate()

    def run_command(self, *command: object, **options) -> Usage:
        """Run `command`, passing `options` to `start_command`, and return its wall-clock time and peak memory.

        Raise `RuntimeError` if it fails or is terminated at `deadline`, or `TimeoutError` if `deadline` has already
        passed.
        """
        with tempfile.TemporaryFile("w+") as output:
            start_time = time.perf_counter()
            with self.start_command(*command, stdout=output, stderr=output, **options) as process:
                _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start_time
            if status:
                output.seek(0)
                raise RuntimeError(f"exit code {os.waitstatus_to_exitcode(status)}: {output.read()[-400:].strip()}")
        return Usage(seconds, usage.ru_maxrss * _MAXRSS_UNIT_BYTES / 1e6)


def read_until(process: subprocess.Popen, expected_text: str) -> str:
    """Read the standard output of `process` up to the first line that contains `expected_text`, and return that line.
    Raise `RuntimeError` if the output ends first.
    """
    for line in process.stdout:
        if expected_text in line:
            return line
    raise RuntimeError(f"the process ended without printing {expected_text!r}")
