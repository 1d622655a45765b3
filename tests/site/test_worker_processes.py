"""Tests of the forked processes that share a build's rendering."""

import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from journal.rendering import worker_processes

KILLED_PARENT_SCRIPT = """
import os, signal
from journal.rendering import worker_processes
worker_processes.count_available_workers = lambda: 2
for worker_id in worker_processes.map_items_in_workers(lambda item: os.getpid(), range(2)):
    print(worker_id != os.getpid(), flush=True)
    os.kill(os.getpid(), signal.SIGKILL)
"""


def test_process_with_other_threads_does_not_fork():
    with ThreadPoolExecutor(1) as executor:
        thread_id = executor.submit(threading.get_native_id).result()
        thread_ids = executor.submit(
            list, worker_processes.map_items_in_workers(lambda _: threading.get_native_id(), "ab")
        )
        assert thread_ids.result() == [thread_id, thread_id]


@pytest.mark.skipif(sys.platform != "linux", reason="Workers are forked only on Linux.")
def test_workers_exit_when_their_parent_is_killed():
    # Standard output reaches its end only when every worker, which inherits it, has exited.
    process = subprocess.run([sys.executable, "-c", KILLED_PARENT_SCRIPT], capture_output=True, timeout=60, check=False)
    assert process.stdout == b"True\n"
