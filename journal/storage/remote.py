"""Fetching from, merging from and pushing to a campaign's git remote."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from journal.errors import Trouble
from journal.storage.git import GitCommandError, is_in_repository, run_git, run_git_on_remote, try_run_git


@dataclass(frozen=True)
class Remote:
    """The remote branch that the campaign is published from. Paths are relative to `campaign_directory`."""

    campaign_directory: Path
    name: str
    branch: str

    @property
    def ref(self) -> str:
        return f"refs/remotes/{self.name}/{self.branch}"

    def run_command(self, *arguments: str) -> str:
        """Run git with `arguments` and this remote's credentials, and return its output. Raise `GitCommandError` on
        failure.
        """
        return run_git_on_remote(self.campaign_directory, self.name, *arguments)

    def fetch_commits(self) -> None:
        self.run_command("fetch", "--quiet", self.name)

    def fetch_default_branch(self) -> str | None:
        """Query the remote, and return the branch that its HEAD names, or None if the remote is empty or
        unreachable.
        """
        try:
            listing = self.run_command("ls-remote", "--symref", self.name, "HEAD")
        except GitCommandError:
            return None
        match = re.match(r"ref: refs/heads/(\S+)", listing)
        return match[1] if match else None

    def has_new_commits(self) -> bool:
        """Return whether the remote branch, as last fetched, has commits that `HEAD` lacks."""
        remote_commit = try_run_git(self.campaign_directory, "rev-parse", "--verify", "--quiet", self.ref)
        return (
            bool(remote_commit)
            and try_run_git(self.campaign_directory, "merge-base", "--is-ancestor", self.ref, "HEAD") is None
        )

    def list_changed_files(self) -> list[str]:
        """Return the files changed by the remote commits that `HEAD` lacks."""
        if not self.has_new_commits():
            return []
        if not (merge_base := try_run_git(self.campaign_directory, "merge-base", "HEAD", self.ref)):
            return split_paths(run_git(self.campaign_directory, "ls-tree", "-r", "--name-only", "-z", self.ref))
        return split_paths(
            run_git(
                self.campaign_directory, "diff", "--name-only", "--no-renames", "--relative", "-z", merge_base, self.ref
            )
        )

    def merge_commits(
        self,
        *,
        preserved_files: Sequence[str] = (),
        keep_local_on_conflict: bool = False,
        message: str = "Take in what was sent meanwhile",
    ) -> None:
        """Merge the fetched branch and commit the result with `message`, keeping the local version of
        `preserved_files`.

        If `keep_local_on_conflict`, conflicting files keep their local version too. Otherwise, or if the merge fails
        for another reason, abort it and raise `MergeConflictError`. Raise `Trouble` if a merge is already in progress,
        and `GitCommandError` if the commit fails.
        """
        if try_run_git(self.campaign_directory, "rev-parse", "--verify", "--quiet", "MERGE_HEAD"):
            raise Trouble("Git is half-way through a merge. Finish it, or give it up with `git merge --abort`.")
        fast_forward_option = "--no-ff" if preserved_files else "--ff"
        merge_arguments = ("merge", fast_forward_option, "--no-commit", "--allow-unrelated-histories", self.ref)
        try:
            run_git(self.campaign_directory, *build_identity_options(self.campaign_directory), *merge_arguments)
        except GitCommandError as error:
            conflicts = split_paths(
                run_git(self.campaign_directory, "diff", "--name-only", "--diff-filter=U", "--relative", "-z")
            )
            if not conflicts or not keep_local_on_conflict:
                try_run_git(self.campaign_directory, "merge", "--abort")
                raise MergeConflictError(conflicts or self._list_conflicting_edits(), error) from None
            preserved_files = [*preserved_files, *conflicts]
        for file in dict.fromkeys(preserved_files):
            if try_run_git(self.campaign_directory, "checkout", "HEAD", "--", file) is None:
                run_git(self.campaign_directory, "rm", "--quiet", "--force", "--ignore-unmatch", "--", file)
        if try_run_git(self.campaign_directory, "rev-parse", "--verify", "--quiet", "MERGE_HEAD"):
            run_git(
                self.campaign_directory,
                *build_identity_options(self.campaign_directory),
                "commit",
                "--message",
                message,
            )

    def push_commits(self) -> None:
        self.run_command("push", "--set-upstream", self.name, f"HEAD:refs/heads/{self.branch}")

    def has_unpushed_commits(self) -> bool:
        return try_run_git(self.campaign_directory, "merge-base", "--is-ancestor", "HEAD", self.ref) is None

    def _list_conflicting_edits(self) -> list[str]:
        return sorted(set(list_uncommitted_files(self.campaign_directory)) & set(self.list_changed_files()))


class MergeConflictError(Trouble):
    """A merge failed. `files` lists the files that were changed both locally and on the remote, and is empty if the
    cause was different.
    """

    def __init__(self, files: Sequence[str], error: GitCommandError) -> None:
        super().__init__(f"These were changed both here and there: {', '.join(files)}." if files else str(error))
        self.files = files


def find_remote(campaign_directory: Path) -> Remote | None:
    """Return the remote of `campaign_directory`, or None if it has no repository or no remote.

    Raise `GitCommandError` if git cannot be used or HEAD is detached.
    """
    if not is_in_repository(campaign_directory) or not (remotes := run_git(campaign_directory, "remote").split()):
        return None
    if not (branch := try_run_git(campaign_directory, "symbolic-ref", "--short", "--quiet", "HEAD")):
        raise GitCommandError(
            "Git is showing an old version of the campaign. Go back to the present with `git switch main`."
        )
    remote_name = try_run_git(campaign_directory, "config", f"branch.{branch}.remote")
    if remote_name not in remotes:
        return Remote(campaign_directory, "origin" if "origin" in remotes else remotes[0], branch)
    upstream_branch = try_run_git(campaign_directory, "config", f"branch.{branch}.merge") or branch
    return Remote(campaign_directory, remote_name, upstream_branch.removeprefix("refs/heads/"))


def get_published_path(campaign_directory: Path) -> str:
    """Return the remote branch and the path of `campaign_directory` in it, as in GitHub's URLs: `master/rome/`.

    Return `main/` if there is no usable remote.
    """
    try:
        remote = find_remote(campaign_directory)
    except GitCommandError:
        remote = None
    return f"{remote.branch}/{run_git(campaign_directory, 'rev-parse', '--show-prefix')}" if remote else "main/"


def list_uncommitted_files(campaign_directory: Path) -> list[str]:
    """Return the sorted files under `campaign_directory` that were added, changed or deleted since the last commit,
    except ignored files. Raise `GitCommandError` if git fails.
    """
    prefix = run_git(campaign_directory, "rev-parse", "--show-prefix")
    entries = run_git(
        campaign_directory, "status", "--porcelain", "--no-renames", "--untracked-files=all", "-z", "--", "."
    )
    return sorted({entry[3:].removeprefix(prefix) for entry in split_paths(entries) if entry[:2] != "AD"})


def build_identity_options(campaign_directory: Path) -> list[str]:
    """Return git options that supply a default `user.name` and `user.email` where `campaign_directory` has none
    configured.
    """
    default_identity = {"user.name": "The umpire", "user.email": "umpire@fasti.invalid"}
    missing_settings = [
        f"{key}={value}"
        for key, value in default_identity.items()
        if not try_run_git(campaign_directory, "config", key)
    ]
    return [argument for setting in missing_settings for argument in ("-c", setting)]


def split_paths(git_output: str) -> list[str]:
    """Return the paths in the NUL-separated `git_output`."""
    return [path for path in git_output.split("\0") if path]
