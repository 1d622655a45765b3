"""A progress bar for long-running commands."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

PROGRESS_DELAY_SECONDS = 2


@contextmanager
def show_progress(description: str) -> Iterator[Callable[[int, int], None]]:
    """Show a progress bar labelled `description` on standard error, if that is a terminal, once the block has run for
    `PROGRESS_DELAY_SECONDS`.

    Yield a function that takes the number of completed steps and their total. Until it is called, the bar is
    indeterminate.
    """
    if not sys.stderr.isatty():
        yield lambda completed_count, total_count: None
        return
    from rich.console import Console  # Deferred: slow to load.
    from rich.progress import Progress

    progress = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task_id = progress.add_task(description, total=None)
    timer = Timer(PROGRESS_DELAY_SECONDS, progress.start)
    timer.start()
    try:
        yield lambda completed, total: progress.update(task_id, completed=completed, total=total)
    finally:
        timer.cancel()
        timer.join()
        if progress.live.is_started:
            progress.stop()
