"""The loop behind `fasti run --watch`: a run at each interval and at each deadline, until it is stopped."""

import hashlib
import logging
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from engine.kernel.problems import Refused
from journal.discord.config import load_discord_config
from journal.errors import BadArgument, Trouble
from journal.loader import open_campaign
from journal.scheduler import runner
from journal.scheduler.report import RunResult
from journal.storage.deadlines import get_deadlines, get_schedule

DEFAULT_INTERVAL_SECONDS = 120
DISCORD_INTERVAL_SECONDS = 30
MIN_INTERVAL_SECONDS = 10
MAX_BACKOFF_SECONDS = 15 * 60
"""The longest delay after repeated failures. Mail providers lock an account that fails to log in too often."""

_MAX_LOG_BYTES = 1_000_000
_OUTAGE_CAUSES = ("remote", "mailbox", "sending", "github")


def watch_campaign(
    campaign_directory: Path,
    format_result: Callable[[RunResult], Sequence[str]],
    *,
    interval_seconds: int | None = None,
    on_report: Callable[[str], None] | None = None,
    stop_event: threading.Event | None = None,
) -> None:
    """Call `run` on `campaign_directory` every `interval_seconds` and at each deadline, until `stop_event` is set.

    `interval_seconds` defaults to 30 if the campaign uses Discord, and otherwise to 120.

    Without `stop_event`, SIGINT or SIGTERM ends the loop after the current run. A run that fails is retried with
    exponential backoff. `format_result` returns the lines that describe a run. Each new line is appended to the
    campaign's log file and passed to `on_report`.

    Raise `Refused` if there is no valid campaign.yaml at the start, `BadArgument` if `interval_seconds` is under 10,
    and `Trouble` if the campaign runs on GitHub or is already being watched.
    """
    if interval_seconds is None:
        has_discord = load_discord_config(open_campaign(campaign_directory))
        interval_seconds = DISCORD_INTERVAL_SECONDS if has_discord else DEFAULT_INTERVAL_SECONDS
    if interval_seconds < MIN_INTERVAL_SECONDS:
        raise BadArgument(f"Give at least {MIN_INTERVAL_SECONDS} seconds, not {interval_seconds}.", "interval")
    require_local_campaign(campaign_directory)
    with (
        _hold_watch_lock(campaign_directory) as log_path,
        closing(RotatingFileHandler(log_path, maxBytes=_MAX_LOG_BYTES, backupCount=1, encoding="utf-8")) as log_handler,
        _stop_on_signal(stop_event) as event,
    ):
        previous_lines: Sequence[str] = ()
        delay_seconds = interval_seconds
        while not event.is_set():
            start_time = get_current_time()
            lines, has_steps, has_failed = _execute_run(campaign_directory, format_result)
            for line in lines if has_steps or lines != previous_lines else ():
                text = f"{start_time.astimezone():%Y-%m-%d %H:%M} {line}"
                log_handler.handle(logging.makeLogRecord({"msg": text}))
                if on_report:
                    on_report(text)
            previous_lines = lines
            backoff_seconds = max(interval_seconds, min(delay_seconds * 2, MAX_BACKOFF_SECONDS))
            delay_seconds = backoff_seconds if has_failed else interval_seconds
            interval_end = get_current_time() + timedelta(seconds=delay_seconds)
            _wait_until(min([interval_end, *_list_deadlines_after(campaign_directory, start_time)]), event)


def require_local_campaign(campaign_directory: Path) -> None:
    """Raise `Trouble` if GitHub makes the runs of `campaign_directory`, and `Refused` if it has no valid campaign."""
    if get_schedule(open_campaign(campaign_directory, last=0).replay).public_key:
        raise Trouble("GitHub runs this campaign. To run it here instead, first run `fasti schedule --take-back`.")


def get_service_name(campaign_directory: Path) -> str:
    """Return a name that is unique to the path of `campaign_directory`, for its service, log and lock."""
    return f"fasti-{hashlib.sha256(os.fsencode(os.path.normcase(campaign_directory.resolve()))).hexdigest()[:12]}"


def get_log_path(campaign_directory: Path) -> Path:
    return platformdirs.user_log_path("fasti", appauthor=False) / f"{get_service_name(campaign_directory)}.log"


def get_current_time() -> datetime:
    return datetime.now(UTC)


def _execute_run(
    campaign_directory: Path, format_result: Callable[[RunResult], Sequence[str]]
) -> tuple[Sequence[str], bool, bool]:
    """Perform one run in `campaign_directory`. Return its lines from `format_result`, whether it took any step, and
    whether it failed.

    An outage counts as a failure. An exception is reported as a line instead of being raised.
    """
    try:
        result = runner.run(campaign_directory)
    except Refused as error:
        cause = f"{error.problems[0].file} has a mistake. `fasti check` says more."
    except (Trouble, OSError) as error:
        cause = str(error)
    except Exception as error:  # Its message could quote an order or a password.
        cause = f"Fasti itself is at fault ({type(error).__name__}). `FASTI_DEBUG=1 fasti run` shows where."
    else:
        has_outage = any(stop.cause in _OUTAGE_CAUSES for stop in result.stops)
        lines = format_result(result)
        # Lines that omit the steps must not be repeated for them, which would show when a player wrote.
        return lines, bool(result.steps) and lines != format_result(replace(result, steps=())), has_outage
    return [f"The run failed, and will be tried again. {cause}"], False, True


def _list_deadlines_after(campaign_directory: Path, start_time: datetime) -> list[datetime]:
    """Return the time one second after each deadline in `campaign_directory` that had not passed at `start_time`.

    Return an empty list if the campaign cannot be loaded.
    """
    try:
        deadlines = get_deadlines(open_campaign(campaign_directory).replay).values()
    except Exception:  # The next run reports it.
        return []
    return [deadline.at + timedelta(seconds=1) for deadline in deadlines if deadline.at and deadline.at >= start_time]


def _wait_until(wake_time: datetime, stop_event: threading.Event) -> None:
    """Block until `wake_time` is reached or `stop_event` is set.

    Poll every second, because a timeout does not elapse while the computer is suspended, and Windows delivers no signal
    during a wait. The poll count is bounded in case the clock is set back.
    """
    for _ in range(int((wake_time - get_current_time()).total_seconds()) + 1):
        if get_current_time() >= wake_time or stop_event.wait(1):
            return


@contextmanager
def _hold_watch_lock(campaign_directory: Path) -> Iterator[Path]:
    """Hold the lock that admits one watcher of `campaign_directory`, and yield the path of its log.

    Raise `Trouble` if another watcher holds it.
    """
    (log_path := get_log_path(campaign_directory)).parent.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(log_path.with_suffix(".lock"), timeout=0).acquire()
    except Timeout:
        raise Trouble(f"Fasti is already running this campaign on this computer. Its log is {log_path}.") from None
    with lock:
        yield log_path


@contextmanager
def _stop_on_signal(stop_event: threading.Event | None) -> Iterator[threading.Event]:
    """Yield `stop_event`, or else an event that SIGINT and SIGTERM set. A second signal has its default effect."""
    if stop_event:
        yield stop_event
        return
    event = threading.Event()

    def request_stop(signal_number: int, _frame: object) -> None:
        signal.signal(signal_number, signal.SIG_DFL)
        # The interrupted thread may hold the event's lock.
        threading.Thread(target=event.set).start()

    previous_handlers = {number: signal.signal(number, request_stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield event
    finally:
        for number, handler in previous_handlers.items():
            signal.signal(number, handler)
