"""Earlier versions of a campaign's YAML files, from the encrypted record and from git's history."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from journal.errors import Trouble
from journal.hidden.archive import Record
from journal.hidden.record_keys import open_record
from journal.storage.git import read_file_at_commit, try_run_git
from journal.storage.history import RECENT_COMMIT_COUNT, export_commit, list_baseline_commits
from journal.storage.record_files import ARCHIVE_FILE, has_concealed_record
from journal.storage.staged_filesystem import write_file


def iter_baseline_directories(campaign_directory: Path, file_names: Sequence[str]) -> Iterator[Path]:
    """Yield temporary directories, each with the YAML files of an earlier version of `campaign_directory`. Each is
    deleted when the next is requested.

    The recent versions of a concealed record come first, and then the commits that `list_baseline_commits` returns for
    `file_names`. Do not call this inside a transaction.
    """
    for record in _iter_recent_records(campaign_directory):
        with TemporaryDirectory() as temporary_name, suppress(Trouble):
            for file in record.manifest.files:
                if file.lower().endswith((".yaml", ".yml")):
                    write_file(Path(temporary_name, file), record.read_file(file))
            yield Path(temporary_name)
    for commit in list_baseline_commits(campaign_directory, file_names):
        with TemporaryDirectory() as temporary_name:
            export_commit(campaign_directory, commit, Path(temporary_name))
            yield Path(temporary_name)


def _iter_recent_records(campaign_directory: Path) -> Iterator[Record]:
    if not has_concealed_record(campaign_directory):
        return
    commits = try_run_git(campaign_directory, "rev-list", f"-{RECENT_COMMIT_COUNT}", "HEAD", "--", ARCHIVE_FILE) or ""
    for read_file in (None, *(partial(read_file_at_commit, campaign_directory, commit) for commit in commits.split())):
        with suppress(Trouble):
            yield open_record(campaign_directory, read_file=read_file)
