"""Optimistic concurrency control for a front end whose user acts on a page that may be out of date."""

from collections.abc import Callable
from pathlib import Path

from journal.errors import Trouble
from journal.storage.transactions import hold_write_lock


class StaleStateError(Trouble):
    """The error raised when the campaign has changed since the caller last read it."""


def run_if_unchanged[T](campaign_directory: Path, is_unchanged: Callable[[], bool], action: Callable[[], T]) -> T:
    """Call `is_unchanged` and then `action`, with no other writer to `campaign_directory` until both have returned.

    Return the result of `action`, which may run several operations. Raise `StaleStateError` instead if `is_unchanged`
    returns False. `compute_fingerprint` gives a value for it to compare.
    """
    with hold_write_lock(campaign_directory):
        if not is_unchanged():
            raise StaleStateError("The campaign has changed since you opened this page, so nothing was done.")
        return action()
