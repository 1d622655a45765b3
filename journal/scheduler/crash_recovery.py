"""Removal of the lock files that git leaves behind when a run is killed."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from journal.storage.git import is_in_repository, run_git

STALE_LOCK_SECONDS = 600
"""The age at which a lock file is assumed to belong to no running git command."""

_LOCK_GLOBS = ("index.lock", "next-index-*.lock", "HEAD.lock", "ORIG_HEAD.lock", "refs/**/*.lock")


@contextmanager
def clean_up_git_locks(campaign_directory: Path) -> Iterator[None]:
    """Remove the git lock files of `campaign_directory` that are stale or that a killed run left, and record that a run
    is in progress until the block exits.

    The caller must hold the campaign's write lock.
    """
    if not is_in_repository(campaign_directory):
        yield
        return
    git_directory = Path(run_git(campaign_directory, "rev-parse", "--absolute-git-dir"))
    sentinel_path = git_directory / f"fasti-run-{campaign_directory.resolve().name}"
    for path in [path for pattern in _LOCK_GLOBS for path in git_directory.glob(pattern)]:
        with suppress(FileNotFoundError):
            if sentinel_path.exists() or time.time() - path.stat().st_mtime > STALE_LOCK_SECONDS:
                path.unlink()
    sentinel_path.touch()
    try:
        yield
    finally:
        sentinel_path.unlink(missing_ok=True)
