"""A campaign's git history. It is empty if there is no repository or git executable, or if the clone is shallow."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from journal.storage.git import (
    GIT_NOT_INSTALLED_MESSAGE,
    BlobReader,
    GitCommandError,
    find_git_error,
    is_in_repository,
    run_git,
    try_run_git,
)
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path
from journal.storage.record_files import COMMITMENTS_FILE, Commitment, CommitmentsFile, has_record
from journal.storage.staged_filesystem import write_file
from journal.storage.yaml.document import parse_document
from journal.storage.yaml.limits import MAX_FILE_BYTES

_TURN_FILE_PATTERN = re.compile(r"[^/]+/([0-9]{1,9})[^/]*/(results|turn|orders/[^/]+)\.ya?ml", re.IGNORECASE)
_RAW_DIFF_PATTERN = re.compile(r":\d+ \d+ \w+ (\w+) (\w)\0([^\0]+)\0")
RECENT_COMMIT_COUNT = 10


@dataclass(frozen=True)
class Amendment:
    """A commit that changed the orders, results or outcome of turns that were already closed."""

    commit: str
    date: datetime
    message: str
    turns: tuple[int, ...]


@dataclass(frozen=True)
class History:
    dates: Mapping[int, datetime] = field(default_factory=dict)
    """The date of the last commit to each locked turn, excluding amendments, by turn number."""
    amendments: Sequence[Amendment] = ()
    """The amendments, oldest first."""
    error: str | None = field(default=None, compare=False)
    """The reason that git could not read the history, although the campaign is in a repository."""


@dataclass(frozen=True)
class CommitmentsCommit:
    """A commit that changed the commitments file of a double-blind campaign. `commitments` is the file's whole list at
    that commit.
    """

    sha: str
    date: datetime
    commitments: Sequence[Commitment]


@dataclass(frozen=True)
class _Commit:
    sha: str
    date: datetime
    message: str
    blobs: Mapping[tuple[int, str], str | None]
    """The blob id of each changed file, keyed by turn number and file name, so that renaming a turn's directory is not
    a change.
    """


def read_history(campaign_directory: Path) -> History:
    """Return the turn dates and amendments in the git log of `campaign_directory`.

    The history is empty without a repository, in a shallow clone, or if git fails, in which case `error` may give the
    reason.
    """
    if not is_in_repository(campaign_directory):
        return History()
    try:
        if run_git(campaign_directory, "rev-parse", "--is-shallow-repository") == "true":
            return History()
        with closing(BlobReader(campaign_directory)) as blob_reader:
            history = _HistoryBuilder(blob_reader).build_history(
                _iter_commits(campaign_directory, _get_turns_directory_name(campaign_directory))
            )
        return _add_commitment_history(campaign_directory, history) if has_record(campaign_directory) else history
    except GitCommandError as error:
        has_commits = try_run_git(campaign_directory, "rev-parse", "--verify", "--quiet", "HEAD")
        return History(error=str(error) if has_commits else find_git_error(campaign_directory))


def iter_commitment_commits(campaign_directory: Path) -> Iterator[CommitmentsCommit]:
    """Yield each commit in `campaign_directory` that changes the commitments file, oldest first. Skip one in which the
    file is missing or invalid.

    Yield nothing without a repository, or if git cannot list the commits.
    """
    arguments = ("log", "--reverse", "--topo-order", "--full-history", "--no-show-signature", "--format=%H %aI")
    log = is_in_repository(campaign_directory) and try_run_git(campaign_directory, *arguments, "--", COMMITMENTS_FILE)
    with closing(BlobReader(campaign_directory)) as blob_reader:
        for sha, date in map(str.split, (log or "").splitlines()):
            with suppress(GitCommandError, ValidationError):
                commitments_file = CommitmentsFile.model_validate_json(
                    blob_reader.read_blob(f"{sha}:./{COMMITMENTS_FILE}")
                )
                yield CommitmentsCommit(sha, datetime.fromisoformat(date), commitments_file.commitments)


def list_baseline_commits(campaign_directory: Path, file_names: Sequence[str]) -> list[str]:
    """Return the ids of the commits in `campaign_directory` most likely to contain the campaign as it was closed.

    These are the last `RECENT_COMMIT_COUNT` commits to turns/, and the last commit to change each of `file_names`. Git
    errors are ignored.
    """
    commit_ids: list[str] = []
    with suppress(GitCommandError):
        commit_ids += run_git(
            campaign_directory,
            "rev-list",
            f"-{RECENT_COMMIT_COUNT}",
            "HEAD",
            "--",
            _get_turns_directory_name(campaign_directory),
        ).split()
        commit_ids[1:1] = [
            commit_id
            for file in file_names
            for commit_id in run_git(campaign_directory, "rev-list", "-1", "HEAD", "--", file).split()
        ]
    return list(dict.fromkeys(commit_ids))


def export_commit(campaign_directory: Path, commit: str, output_directory: Path) -> None:
    """Copy the YAML files of `campaign_directory` as of `commit` to `output_directory`. Stop silently if git fails."""
    with suppress(GitCommandError), closing(BlobReader(campaign_directory)) as blob_reader:
        tree_listing = run_git(campaign_directory, "ls-tree", "-r", "-z", commit, ".")
        for blob, name in re.findall(r"100\d+ blob (\w+)\t([^\0]+\.ya?ml)\0", tree_listing, re.IGNORECASE):
            if ".." not in Path(name).parts:
                write_file(output_directory / name, blob_reader.read_blob(blob))


def ensure_repository(campaign_directory: Path) -> bool:
    """Run `git init` unless `campaign_directory` is in a repository, and return whether git can then be used there."""
    if not is_in_repository(campaign_directory):
        try_run_git(campaign_directory, "init", "--initial-branch=main")
    return find_git_error(campaign_directory) is None


def describe_repository_error(campaign_directory: Path) -> str:
    return find_git_error(campaign_directory) or GIT_NOT_INSTALLED_MESSAGE


def get_head_commit(campaign_directory: Path) -> str | None:
    """Return the id of the checked-out commit, or None unless `campaign_directory` is the top of a repository."""
    return (
        try_run_git(campaign_directory, "rev-parse", "HEAD")
        if try_run_git(campaign_directory, "rev-parse", "--show-prefix") == ""
        else None
    )


def _add_commitment_history(campaign_directory: Path, history: History) -> History:
    """Return `history` with each turn dated by its first commitment in `campaign_directory`, and with an amendment for
    each commit that adds a further commitment for a turn.
    """
    dates: dict[int, datetime] = {}
    seen_commitments: set[Commitment] = set()
    amendments = {amendment.commit: amendment for amendment in history.amendments}
    for commit in iter_commitment_commits(campaign_directory):
        turns = {commitment.turn for commitment in {*commit.commitments} - seen_commitments} - {0}
        if amended_turns := tuple(sorted(turns & dates.keys())):
            amendments.setdefault(commit.sha, Amendment(commit.sha, commit.date, "Amended.", amended_turns))
        dates = dict.fromkeys(turns, commit.date) | dates
        seen_commitments.update(commit.commitments)
    return History({**history.dates, **dates}, sorted(amendments.values(), key=lambda amendment: amendment.date))


def _get_turns_directory_name(campaign_directory: Path) -> str:
    return (find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory / TURNS_DIRECTORY_NAME).name


def _iter_commits(campaign_directory: Path, turns_directory_name: str) -> Iterator[_Commit]:
    log = run_git(
        campaign_directory,
        "log",
        *("--reverse", "--first-parent", "-m", "--root", "--raw", "--no-abbrev", "--no-renames", "--relative", "-z"),
        *(
            "--no-show-signature",
            "--encoding=UTF-8",
            "--format=%x00%x00%x00%H%x00%aI%x00%B%x00",
            "--",
            turns_directory_name,
        ),
    )
    for commit_match in re.finditer(r"\0\0\0(\w{40,})\0([^\0]+)\0([^\0]*)\0(.*?)(?=\0\0\0\w{40}|\Z)", log, re.DOTALL):
        blobs: dict[tuple[int, str], str | None] = {}
        for blob, status, path in _RAW_DIFF_PATTERN.findall(commit_match[4]):
            if file_match := _TURN_FILE_PATTERN.fullmatch(path):
                key = int(file_match[1]), file_match[2].lower()
                blobs[key] = blobs.get(key) if status == "D" else blob
        yield _Commit(commit_match[1], datetime.fromisoformat(commit_match[2]), commit_match[3].strip(), blobs)


class _HistoryBuilder:
    """A tracker of turn files across commits. A turn counts as closed once it has a digest or a later turn has been
    played.
    """

    def __init__(self, blob_reader: BlobReader) -> None:
        self._blob_reader = blob_reader
        self._blobs: dict[tuple[int, str], str | None] = {}
        self._digests: dict[int, Any] = {}
        self._latest_turn = 0

    def build_history(self, commits: Iterator[_Commit]) -> History:
        dates, amendments = {}, list[Amendment]()
        snapshots: list[tuple[int, dict[tuple[int, str], str | None]]] = []
        for commit in commits:
            closed_turns = {turn for turn, _ in commit.blobs if turn < self._latest_turn or self._digests.get(turn)}
            amended_turns = {
                file_key[0]
                for file_key, blob in commit.blobs.items()
                if self._detect_amendment(file_key, blob, file_key[0] in closed_turns)
            }
            if amended_turns:
                snapshots.append((len(amendments), self._get_locked_turn_blobs()))
                amendments.append(Amendment(commit.sha, commit.date, commit.message, tuple(sorted(amended_turns))))
            elif any(not name.startswith("orders/") for _, name in commit.blobs):
                snapshots.clear()
            self._blobs.update(commit.blobs)
            # An edit that was reverted before play continued is not an amendment.
            if amended_turns and (
                reverted_indices := [
                    amendment_index for amendment_index, files in snapshots if self._is_restored_to(files)
                ]
            ):
                del amendments[reverted_indices[0] :]
                snapshots = [snapshot for snapshot in snapshots if snapshot[0] < reverted_indices[0]]
            for (turn, name), blob in commit.blobs.items():
                if blob and name != "turn":
                    self._latest_turn = max(self._latest_turn, turn)
                if self._blobs.get((turn, "results")) and (turn not in closed_turns or turn not in dates):
                    dates[turn] = commit.date
        return History(dates, amendments)

    def _get_locked_turn_blobs(self) -> dict[tuple[int, str], str | None]:
        return {
            file_key: blob
            for file_key, blob in self._blobs.items()
            if blob and self._blobs.get((file_key[0], "results"))
        }

    def _is_restored_to(self, blobs: Mapping[tuple[int, str], str | None]) -> bool:
        return blobs == self._get_locked_turn_blobs()

    def _detect_amendment(self, file_key: tuple[int, str], blob: str | None, is_closed: bool) -> bool:
        """Return whether changing `file_key` to `blob` amends a closed turn.

        For a turn.yaml, compare its digest and record the new one. For other files, `is_closed` is whether the turn is
        closed.
        """
        turn, name = file_key
        if name == "turn":
            previous_digest, self._digests[turn] = (
                self._digests.get(turn),
                self._load_comparable_data(blob).get("closed"),
            )
            return bool(previous_digest) and previous_digest != self._digests[turn]
        return is_closed and self._load_comparable_data(blob) != self._load_comparable_data(self._blobs.get(file_key))

    def _load_comparable_data(self, blob: str | None) -> dict[str, Any]:
        """Return the data in `blob` without the file names of battle reports, which may be added after closing."""
        data = parse_document(self._blob_reader.read_blob(blob)[: MAX_FILE_BYTES + 1], "").data if blob else None
        if not isinstance(data, dict):
            return {}
        for battle in data.get("battles") or ():
            if isinstance(battle, dict):
                battle.pop("report", None)
        return data
