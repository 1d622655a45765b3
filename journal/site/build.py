"""Building the site in a staging directory, which replaces the previous site only when it is complete."""

import logging
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from journal.errors import Trouble
from journal.loader import open_sound
from journal.site.private_pages import write_private_pages
from journal.site.publication import Publication
from journal.site.writer import ProgressCallback, write_site
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path, is_inside_directory

logger = logging.getLogger(__name__)

MARKER_FILE_NAME = ".fasti-site"
LOCK_FILE = f"{MARKER_FILE_NAME}.lock"
LOCK_TIMEOUT_SECONDS = 300
_PRESERVED_NAMES = (".git", "CNAME")
"""The entries that an umpire may have added to the output directory in order to publish it."""


def build_site(
    campaign_directory: Path, output_directory: Path, on_progress: ProgressCallback | None = None
) -> Publication:
    """Build the site of `campaign_directory`, replacing the contents of `output_directory`, and return its publication.

    Report progress to `on_progress`, and prune the build cache. Raise `Refused` if the campaign is invalid, or
    `Trouble` if `output_directory` is a file, overlaps the campaign's files, contains unrelated files, or stays locked
    by another build.
    """
    campaign = open_sound(campaign_directory)
    output_directory = output_directory.resolve()
    _validate_output_directory(campaign_directory, output_directory)
    with (
        _lock_output_directory(output_directory),
        tempfile.TemporaryDirectory(prefix=f"{MARKER_FILE_NAME}-", dir=output_directory) as staging_directory,
    ):
        logger.info("Building %d complete turns into %s", len(campaign.replay.complete_turns), output_directory)
        publication = Publication(campaign)
        write_site(publication, Path(staging_directory), output_directory, on_progress)
        write_private_pages(campaign, Path(staging_directory))
        (output_directory / MARKER_FILE_NAME).write_text(
            "`fasti build` replaces everything in this folder.\n", encoding="utf-8"
        )
        _replace_site(
            output_directory,
            Path(staging_directory),
            {*_PRESERVED_NAMES, MARKER_FILE_NAME, LOCK_FILE, Path(staging_directory).name},
        )
    publication.build_cache.remove_unused_entries()
    logger.info("Built %d pages", len(publication.pages))
    return publication


@contextmanager
def _lock_output_directory(output_directory: Path) -> Iterator[None]:
    """Create `output_directory` and hold its lock during the block, because concurrent builds would delete each other's
    files.

    Raise `Trouble` if the lock is not acquired within `LOCK_TIMEOUT_SECONDS`.
    """
    output_directory.mkdir(parents=True, exist_ok=True)
    logger.debug("Acquiring the build lock of %s", output_directory)
    try:
        lock = FileLock(output_directory / LOCK_FILE).acquire(timeout=LOCK_TIMEOUT_SECONDS)
    except Timeout:
        raise Trouble(
            f"Another build is still writing to {output_directory} after {LOCK_TIMEOUT_SECONDS} seconds. "
            "Try again when it has finished."
        ) from None
    with lock:
        yield


def _replace_site(output_directory: Path, staging_directory: Path, preserved_names: set[str]) -> None:
    """Replace the contents of `output_directory` with those of `staging_directory`, except `preserved_names`.

    If a rename fails, the earlier renames are undone. `output_directory` itself is kept, because it may be a mount
    point or the working directory of a server or shell.
    """
    new_names = [path.name for path in staging_directory.iterdir()]
    obsolete_names = {path.name for path in output_directory.iterdir()} - preserved_names
    backup_directory = Path(tempfile.mkdtemp(prefix=f"{MARKER_FILE_NAME}-old-", dir=output_directory))
    moves = [
        (output_directory / path, backup_directory / f"{index}-{path}")
        for index, path in enumerate(sorted(obsolete_names))
    ]
    moves += [(staging_directory / path, output_directory / path) for path in new_names]
    with ExitStack() as rollback:
        rollback.callback(backup_directory.rmdir)  # Fails, keeping the backup, if a file could not be restored.
        for source, target in moves:
            source.rename(target)
            rollback.callback(target.rename, source)
        rollback.pop_all()
    shutil.rmtree(backup_directory, ignore_errors=True)


def _validate_output_directory(campaign_directory: Path, output_directory: Path) -> None:
    """Raise `Trouble` if `output_directory` is a file, overlaps the files of `campaign_directory`, or has files that
    Fasti did not create.
    """
    if is_inside_directory(output_directory, campaign_directory) or is_inside_directory(
        find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory, output_directory
    ):
        raise Trouble(
            f"The site cannot go in {output_directory}, where the campaign's own files are. Choose another --out."
        )
    if output_directory.is_file():
        raise Trouble(f"{output_directory} is a file, and the site needs a folder. Choose another --out.")
    foreign_entries = [
        entry
        for entry in output_directory.glob("*")
        if entry.name not in _PRESERVED_NAMES and not entry.name.startswith(MARKER_FILE_NAME)
    ]
    if foreign_entries and not (output_directory / MARKER_FILE_NAME).is_file():
        raise Trouble(
            f"{output_directory} holds files that Fasti did not make, such as {min(foreign_entries).name}, "
            "and a build would remove them. Empty it, or choose another --out."
        )
