"""Merging of the players' pull requests. Their commits are fetched and read as data, and are never executed."""

import os
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath
from typing import Literal

from engine.kernel.text import slugify
from journal.errors import Trouble
from journal.github.client import GitHubClient, GitHubError, PullRequest, UnmergeableError
from journal.github.review import is_same_login, review_pull_request
from journal.inbox.submission import PULL_REQUEST_CHANNEL, Submission
from journal.inbox.turn_timing import get_modified_time
from journal.loader import edit_campaign, open_sound
from journal.operations.publish import take_in_remote
from journal.operations.submissions import commit_pipeline, create_pipeline
from journal.seals import secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule
from journal.storage.git import run_git, try_run_git
from journal.storage.remote import Remote, find_remote, list_uncommitted_files, split_paths
from journal.storage.transactions import hold_write_lock

type MergeOutcome = Literal["merged", "faulty", "late", "superseded", "undated", "unmergeable"]
"""The outcome of a pull request. `undated` means opened before the deadline, and updated at a time that GitHub cannot
supply.
"""


@dataclass(frozen=True)
class PullRequestResult:
    number: int
    player: str
    outcome: MergeOutcome
    arrived: datetime
    reason: str = ""
    """GitHub's error message if the outcome is `unmergeable`, and otherwise empty."""


def can_merge_pull_requests(campaign: Campaign) -> bool:
    client = None if campaign.replay.is_hidden else GitHubClient.from_environment(campaign.replay.campaign.repository)
    return bool(client and find_remote(campaign.directory))


def merge_pull_requests(
    campaign_directory: Path, *, until: datetime | None = None, dry_run: bool = False
) -> list[PullRequestResult]:
    """Merge into `campaign_directory` each player's latest pull request that contains only their own legal orders and
    arrived by `until`. If `dry_run` is true, merge nothing.

    Return the outcome of each candidate, latest first. Other pull requests, including the umpire's, are ignored. Return
    an empty list if GITHUB_TOKEN, the remote, an open turn or the players' logins are missing, or if the campaign is
    double-blind.

    Raise `Refused` if the campaign is invalid, `GitHubError` if a request fails, and `Trouble` if git fails or the
    players could read the workflow's secret.
    """
    with hold_write_lock(campaign_directory):
        campaign = open_sound(campaign_directory)
        github, remote = (
            GitHubClient.from_environment(campaign.replay.campaign.repository),
            find_remote(campaign_directory),
        )
        if not github or not remote or campaign.replay.state != "open" or not _has_player_logins(campaign):
            return []
        try:
            if get_schedule(campaign.replay).public_key:
                raise_if_secret_exposed(campaign, github)
            requests = [] if campaign.replay.is_hidden else list(github.iter_open_pull_requests(remote.branch))
        except GitHubError:
            if not campaign.replay.is_hidden and remote.run_command("ls-remote", remote.name, "refs/pull/*/head"):
                raise
            return []  # the repository has never had a pull request, so none can be missed
        merger = _PullRequestMerger(campaign, github, remote, until, dry_run)
        candidates = filter(None, map(merger.build_candidate, requests))
        return [
            merger.process_candidate(candidate)
            for candidate in sorted(candidates, key=lambda candidate: candidate.arrived_at, reverse=True)
        ]


def raise_if_secret_exposed(campaign: Campaign, github: GitHubClient) -> None:
    """Raise `Trouble` if `campaign` has players with GitHub logins and `github` reports a private personal repository,
    in which they could read the scheduled workflow's secret.
    """
    if _has_player_logins(campaign) and github.is_personal_and_private():
        raise Trouble(
            f"{github.repository} is a private repository of a personal account, or does not exist. Every collaborator "
            "there has write access, so a player who can send a pull request could read FASTI_KEY. Make it public, "
            "or transfer it to an organization and give the players read access. Or take orders by mail alone: remove "
            "the players as collaborators, and their `github` logins from campaign.yaml."
        )


def _has_player_logins(campaign: Campaign) -> bool:
    turn_number = len(campaign.replay.complete_turns) + 1
    return any(entry.get_person_for_turn(turn_number).github for entry in campaign.replay.campaign.players.values())


def restore_order_timestamps(campaign: Campaign) -> None:
    """Lower the mtime of each committed order file and seal of the open turn of `campaign` to its commit time, because
    a fresh clone resets every mtime. Do nothing if no turn is open, or if the campaign is double-blind, whose record
    keeps the times.
    """
    campaign_directory, turn = campaign.directory, None if campaign.replay.is_hidden else campaign.replay.current
    if not turn or turn.state != "open" or not (files := [*turn.record.seals.values(), *_list_order_files(campaign)]):
        return
    for file in set(files) - set(list_uncommitted_files(campaign_directory)):
        if commit_timestamp := try_run_git(
            campaign_directory, "log", "-1", "--first-parent", "--format=%ct", "--", file
        ):
            _backdate_file(campaign_directory / file, datetime.fromtimestamp(int(commit_timestamp), UTC))


@dataclass(frozen=True)
class _MergeCandidate:
    request: PullRequest
    player: str
    files: list[str]
    arrived_at: datetime
    has_exact_time: bool
    """Whether `arrived_at` is exact. Otherwise it is an upper bound."""


class _PullRequestMerger:
    def __init__(
        self, campaign: Campaign, github: GitHubClient, remote: Remote, until: datetime | None, dry_run: bool
    ) -> None:
        self.campaign, self.campaign_directory, self.github, self.remote = campaign, campaign.directory, github, remote
        self.until, self.dry_run, self.turn_number = until, dry_run, len(campaign.replay.complete_turns) + 1
        self.merged_players: set[str] = set()

    def build_candidate(self, request: PullRequest) -> _MergeCandidate | None:
        """Fetch the head of `request` and return a candidate for it. Return None if it is a draft, is not from a
        player, or changes anything but its author's orders for the current turn.
        """
        players = self.campaign.replay.campaign.players
        author_players = [
            player
            for player in players
            if is_same_login(players[player].get_person_for_turn(self.turn_number).github, request.author)
        ]
        if request.draft or not author_players:
            return None
        self.remote.run_command("fetch", "--quiet", self.remote.name, f"refs/pull/{request.number}/head")
        diff_output = try_run_git(
            self.campaign_directory, "diff", "--name-only", "--no-renames", "-z", f"{self.remote.ref}...{request.head}"
        )
        prefix = run_git(self.campaign_directory, "rev-parse", "--show-prefix")
        paths = split_paths(diff_output or "")
        files = [path.removeprefix(prefix) for path in paths if path.startswith(prefix)]
        if (
            not files
            or files != [file for file in files if self._get_file_owner(file) in author_players]
            or len(files) != len(paths)
        ):
            return None
        first_check_time = (
            self.github.fetch_first_run_time(request) if request.updated_at > request.created_at else request.created_at
        )
        arrived_at = max(first_check_time, request.created_at) if first_check_time else request.updated_at
        return _MergeCandidate(request, self._get_file_owner(files[0]), files, arrived_at, bool(first_check_time))

    def process_candidate(self, candidate: _MergeCandidate) -> PullRequestResult:
        try:
            return PullRequestResult(
                candidate.request.number, candidate.player, self._attempt_merge(candidate), candidate.arrived_at
            )
        except UnmergeableError as error:
            return PullRequestResult(
                candidate.request.number, candidate.player, "unmergeable", candidate.arrived_at, str(error)
            )

    def _get_file_owner(self, file: str) -> str:
        path, turn = PurePosixPath(file), self.campaign.replay.turns[-1]
        is_order_file = str(path.parent).lower() == f"{turn.record.directory}/orders".lower()
        return slugify(path.stem) if is_order_file else ""

    def _attempt_merge(self, candidate: _MergeCandidate) -> MergeOutcome:
        request = candidate.request
        if candidate.player in self.merged_players or self._is_superseded(candidate):
            return "superseded"
        if review_pull_request(self.campaign_directory, self.remote.ref, request.head, request.author).problems:
            return "faulty"
        if self.until and candidate.arrived_at > self.until:
            return "late" if candidate.has_exact_time or request.created_at > self.until else "undated"
        if not self.dry_run:
            self.github.merge_pull_request(request, f"Take {candidate.player}'s orders for turn {self.turn_number}")
            self._pull_merged_files(candidate)
            self._record_submission(candidate)
        self.merged_players.add(candidate.player)
        return "merged"

    def _is_superseded(self, candidate: _MergeCandidate) -> bool:
        order_writer = create_pipeline(self.campaign).order_writer
        if order_writer.is_superseded(candidate.arrived_at, candidate.player):
            return True
        return bool(order_writer.find_newer_orders_file(candidate.player, candidate.arrived_at)) and any(
            self._is_file_newer(file, candidate) for file in candidate.files
        )

    def _record_submission(self, candidate: _MergeCandidate) -> None:
        request = candidate.request
        submission = Submission(
            channel=PULL_REQUEST_CHANNEL,
            identity=f"{request.number}-{request.head}",
            date=candidate.arrived_at,
            file=f"pull request {request.number}",
            sender=request.author,
            players=[candidate.player],
            is_authenticated=True,
            expects_reply=False,
        )
        with edit_campaign(self.campaign_directory) as campaign:
            if campaign.replay.state == "open":
                pipeline = create_pipeline(campaign)
                pipeline.enter_submission(submission, None)
                commit_pipeline(pipeline)

    def _is_file_newer(self, file: str, candidate: _MergeCandidate) -> bool:
        """Return whether `file` has orders that were submitted after `candidate` and are absent from its merge base."""
        if (
            not (self.campaign_directory / file).is_file()
            or get_modified_time(self.campaign_directory / file) <= candidate.arrived_at
        ):
            return False
        merge_base = run_git(self.campaign_directory, "merge-base", self.remote.ref, candidate.request.head)
        base_blob_id = try_run_git(
            self.campaign_directory, "rev-parse", "--verify", "--quiet", f"{merge_base}:./{file}"
        )
        return base_blob_id != run_git(self.campaign_directory, "hash-object", "--", file)

    def _pull_merged_files(self, candidate: _MergeCandidate) -> None:
        for file in set(candidate.files) & set(list_uncommitted_files(self.campaign_directory)):
            if staged_filesystem.is_file(path := self.campaign_directory / file):
                secret_store.write_secret_file(
                    self.campaign,
                    f"set-aside/request-{candidate.request.number}/{path.name}",
                    staged_filesystem.read_file(path),
                )
            if try_run_git(self.campaign_directory, "checkout", "HEAD", "--", file) is None:
                staged_filesystem.remove_file(path)
        if fetch_error := take_in_remote(self.campaign_directory).unreachable:
            raise Trouble(fetch_error)
        for path in (self.campaign_directory / file for file in candidate.files):
            if path.is_file():
                _backdate_file(path, candidate.arrived_at)


def _list_order_files(campaign: Campaign) -> list[str]:
    return [document.file for document in campaign.replay.turns[-1].record.orders.values()]


def _backdate_file(path: Path, timestamp: datetime) -> None:
    """Set the mtime of `path` to `timestamp`, unless it is already earlier. The mtime decides precedence between mailed
    orders and this file.
    """
    seconds = min(timestamp.timestamp(), path.stat().st_mtime)
    os.utime(path, (seconds, seconds))
