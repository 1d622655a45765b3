"""Redaction of a command's output where anybody may read it, as in the CI log of a double-blind campaign."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

from journal import api

HIDDEN_PROBLEM = api.Problem(
    "record/turns.age",
    1,
    1,
    "hidden",
    "This failed. The campaign is hidden and this log may be public, so run it in your own terminal to see why.",
)

_STANDARD_DESCRIPTORS = (1, 2)


def is_public_log(campaign_directory: Path) -> bool:
    """Return whether `campaign_directory` has a concealed record, and the output goes to a CI service's log.

    That is assumed if CI or GITHUB_ACTIONS is set, or if FASTI_KEY is set and standard output is not a terminal.
    """
    if not (os.environ.get("CI") or os.environ.get("GITHUB_ACTIONS")) and (
        not os.environ.get("FASTI_KEY") or sys.stdout.isatty()
    ):
        return False
    return api.has_concealed_record(campaign_directory)


@contextmanager
def conceal_output() -> Iterator[None]:
    """Discard the standard output and error of the block and its child processes. Replace any `Exception` other than
    `MissingKeyError` and `WrongKeyError` with `Refused` for `HIDDEN_PROBLEM`.
    """
    with ExitStack() as stack:
        null_file = stack.enter_context(Path(os.devnull).open("wb"))
        for descriptor in _STANDARD_DESCRIPTORS:
            stack.callback(os.close, original_descriptor := os.dup(descriptor))
            stack.callback(os.dup2, original_descriptor, descriptor)
            os.dup2(null_file.fileno(), descriptor)
        stack.enter_context(redirect_stdout(io.StringIO()))
        stack.enter_context(redirect_stderr(io.StringIO()))
        try:
            yield
        except api.MissingKeyError, api.WrongKeyError:
            raise
        except Exception:
            raise api.Refused([HIDDEN_PROBLEM]) from None
