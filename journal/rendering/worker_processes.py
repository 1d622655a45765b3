"""Distribution of rendering over forked processes, which inherit the replayed campaign and the compiled templates.

Spawned processes would have to replay the campaign again, and would import, and so rerun, the script of an API user.
"""

import concurrent.futures
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any

MAX_WORKER_COUNT = 4

_worker_function: Callable[[Any], Any]


def count_available_workers() -> int:
    """Return the number of processes that `map_items_in_workers` can use now.

    It is 1 where forking is unsafe: on a system other than Linux, or while another thread is running.
    """
    is_fork_safe = sys.platform == "linux" and threading.active_count() == 1
    return min(os.process_cpu_count() or 1, MAX_WORKER_COUNT) if is_fork_safe else 1


def map_items_in_workers[T, R](function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Yield `function(item)` for each of `items`, in order, and re-raise any exception of `function`.

    The calls run in forked processes if there are several items and several available workers, and otherwise in this
    process. Items and results must be picklable, and `function` must not rely on mutation.
    """
    if (worker_count := min(len(items), count_available_workers())) < 2:
        yield from map(function, items)
        return
    with concurrent.futures.ProcessPoolExecutor(
        worker_count, multiprocessing.get_context("fork"), _initialize_worker, (function,)
    ) as executor:
        yield from executor.map(_call_worker_function, items)


def _initialize_worker(function: Callable[[Any], Any]) -> None:
    global _worker_function
    _worker_function = function
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Wait for the parent process to end, and then end this one, which would otherwise outlive a killed build."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _call_worker_function(item: object) -> Any:
    return _worker_function(item)
