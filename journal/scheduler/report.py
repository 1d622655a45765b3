"""The report of a run. It contains no orders, addresses or secrets, since it can appear in a public log.

The report of a double-blind campaign must first be filtered by `project_report`, since it names the players with
pending inputs.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.kernel.problems import Problem
from journal.errors import Trouble
from journal.operations.report import Report
from journal.pending_inputs import PendingInputs
from journal.storage.deadlines import IsoDatetime

type StepKind = Literal[
    "pulled", "request", "letter", "locked", "rolled", "battles", "defaults", "diced", "closed", "opened",
    "deadline", "moved", "silent", "published", "mail",
]  # fmt: skip
type StopCause = Literal[
    "remote", "host", "mailbox", "sending", "github", "illegal", "trouble", "unclear", "battle", "umpire"
]

_SERVICE_CAUSES: tuple[StopCause, ...] = ("host", "mailbox", "sending", "github")


@dataclass(frozen=True)
class RunStep:
    """One action of a run: its `kind`, and the `turn` number and `players` that it concerns."""

    kind: StepKind
    turn: int | None = None
    players: Sequence[str] = ()
    number: int = 0
    """The count of files, dice, decisions or battles, or the number of a pull request."""
    outcome: str = ""
    """The outcome for an incoming message, a pull request or an outgoing message."""
    text: str = ""
    """A deadline, a commit message, or the kind of an outgoing message."""


@dataclass(frozen=True)
class RunStop:
    """A condition that needs human intervention: its `cause`, a description in `text`, and the remedy in `cure`."""

    cause: StopCause
    text: str
    cure: str = ""
    told: bool = False
    """Whether the umpire has been sent the single notification about it."""


@dataclass(frozen=True)
class RunResult(Report):
    """The result of `run` at the time `now`.

    `stops` are the conditions that need human intervention, and `problems` the errors in the campaign's files. If
    `dry_run` is true, nothing was changed.
    """

    now: IsoDatetime
    dry_run: bool
    steps: Sequence[RunStep]
    """The actions taken, in order. A dry run lists the planned actions, up to the first that would roll a die."""
    stops: Sequence[RunStop]
    remarks: Sequence[str]
    """The reasons that the turn has not advanced, where no intervention is needed."""
    left_out: Sequence[str]
    """The names of the features that are not configured."""
    owed: PendingInputs | None
    """The pending inputs, or None if the campaign is invalid or the run yielded to a concurrent one."""
    problems: Sequence[Problem] = ()

    def to_json(self) -> dict[str, object]:
        """Return the report as JSON-compatible data, with `ok` true if there are no stops."""
        return {"ok": not self.stops} | super().to_json()


def conceal_stop(stop: RunStop) -> RunStop:
    """Return `stop` redacted for a reader who may not see the hidden state of a double-blind campaign.

    A stop for the failure of an external service is returned unchanged. Any other gets a generic text and remedy.
    """
    if stop.cause in _SERVICE_CAUSES:
        return stop
    if stop.cause == "remote":  # A conflict names files.
        remedy = "`fasti publish`, on the umpire's computer, says why."
        return RunStop("remote", "The shared copy cannot be used.", remedy, stop.told)
    remedy = "`fasti run --dry-run --uncover`, on the umpire's computer, says what it is."
    return RunStop("umpire", "The campaign is waiting for something that is secret.", remedy, stop.told)


def format_redacted_error(error: Exception) -> str:
    """Return a message for `error` that is safe for a public log. Only a `Trouble` is quoted, since others may contain
    secrets.

    Re-raise any other `error` if `FASTI_DEBUG` is set.
    """
    if isinstance(error, Trouble):
        return str(error)
    if os.environ.get("FASTI_DEBUG"):
        raise error
    return f"Fasti itself is at fault ({type(error).__name__}). Please report it; FASTI_DEBUG=1 shows where."
