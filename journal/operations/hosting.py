"""Operations that configure and verify the web hosting of the journal."""

import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import httpx

from journal.errors import BadArgument, Trouble
from journal.hidden.record_sync import list_unsynchronized_files
from journal.hosts.base import HostName
from journal.hosts.github_pages import get_default_site_url
from journal.loader import open_campaign, open_sound
from journal.operations.deployment import list_site_files, list_undeployed_files, load_host_state
from journal.operations.report import Report
from journal.operations.roster import change_settings
from journal.storage.git import GitCommandError, is_in_repository, run_git, try_run_git
from journal.storage.history import describe_repository_error, ensure_repository
from journal.storage.host_keys import get_github_server_url
from journal.storage.layout import TURNS_DIRECTORY_NAME
from journal.storage.record_files import has_published_salts
from journal.storage.remote import find_remote, list_uncommitted_files
from journal.storage.transactions import hold_write_lock

_GITHUB_URL_PATTERN = re.compile(
    r"(?:(?:https://|ssh://git@|git@)?(?:www\.)?github\.com[:/])([\w-]+)/([\w.-]+?)(?:\.git)?(?:/.*)?"
)
_CREDENTIALS_PATTERN = re.compile(r"(?i)(?<=://)[^/]*:[^/]*@|(?:(?<=http://)|(?<=https://))[^/]*@")
"""A password in any URL, or a user name in an HTTP one, which can be a token."""
_GIT_URL_PATTERN = re.compile(r"(https?|ssh|file)://\S+|[\w.-]+@[\w.-]+:\S+")
_REQUEST_TIMEOUT_SECONDS = 15


@dataclass(frozen=True)
class HostingStatus(Report):
    """The state of the campaign's git remote and web host. `branch` is the remote branch that is published to."""

    git_fault: str | None
    """The reason that git cannot be used, or None."""
    remote: str | None = None
    """The URL of the remote, without any `user:password@` prefix."""
    branch: str | None = None
    pushed: bool = False
    """Whether the remote branch has ever been pushed to."""
    unpublished: Sequence[str] = ()
    """The files under turns/ that have changed since the last commit, the last upload to Neocities, or the last update
    of a double-blind campaign's record.
    """
    ahead: bool = False
    """Whether there are unpushed commits."""
    host: HostName | None = None
    """The web host that `connect_host` connected, or None."""

    @property
    def is_connected(self) -> bool:
        """Whether publishing has a destination."""
        return bool(self.remote or self.host)


def get_hosting_status(campaign_directory: Path) -> HostingStatus:
    """Return the hosting status of `campaign_directory` from local data, without network access.

    A git failure is returned in `git_fault`, not raised. Raise `Refused` if campaign.yaml is invalid.
    """
    campaign, status = open_campaign(campaign_directory), _get_remote_status(campaign_directory)
    is_untracked = status.remote and campaign.replay.is_hidden and not has_published_salts(campaign_directory)
    changed_files = list_unsynchronized_files(campaign) if is_untracked else status.unpublished
    unpublished_files = sorted({*changed_files, *list_undeployed_files(campaign)})
    return replace(status, host=load_host_state(campaign).name, unpublished=unpublished_files)


def _get_remote_status(campaign_directory: Path) -> HostingStatus:
    try:
        if not is_in_repository(campaign_directory):
            run_git(campaign_directory, "--version")
        if not (remote := find_remote(campaign_directory)):
            return HostingStatus(None)
        remote_url = _CREDENTIALS_PATTERN.sub("", run_git(campaign_directory, "remote", "get-url", remote.name))
        changed_files = [
            file
            for file in list_uncommitted_files(campaign_directory)
            if file.lower().startswith(f"{TURNS_DIRECTORY_NAME}/")
        ]
        was_pushed = bool(try_run_git(campaign_directory, "rev-parse", "--verify", "--quiet", remote.ref))
        return HostingStatus(None, remote_url, remote.branch, was_pushed, changed_files, remote.has_unpushed_commits())
    except GitCommandError as error:
        return HostingStatus(str(error))


def set_remote_url(campaign_directory: Path, url: str) -> str:
    """Set the git remote of `campaign_directory` to `url`, creating the repository if needed, and return the normalized
    URL.

    A GitHub URL also sets `repository` in campaign.yaml, and `site_url` unless that is a custom domain, and raises
    `Refused` if the campaign is invalid. Raise `BadArgument` if `url` is malformed or contains a password, and
    `Trouble` if no repository can be created or git fails.
    """
    url = url.strip()
    if _CREDENTIALS_PATTERN.search(url):
        raise BadArgument(
            "Leave any name, password or token out of the address. Git will sign in as it usually does.", "address"
        )
    if github_match := _GITHUB_URL_PATTERN.fullmatch(url):
        owner, repository_name = github_match[1], github_match[2]
        url = url if "git@" in url else f"https://github.com/{owner}/{repository_name}.git"
    elif not _GIT_URL_PATTERN.fullmatch(url) and not (Path(url).is_absolute() and Path(url).is_dir()):
        raise BadArgument("Paste the repository's address, such as https://github.com/our-club/rome.", "address")
    with hold_write_lock(campaign_directory):
        if not ensure_repository(campaign_directory):
            raise Trouble(describe_repository_error(campaign_directory))
        if github_match:
            site_url = get_default_site_url(f"{owner}/{repository_name}")
            has_custom_domain = ".github.io/" not in (
                open_sound(campaign_directory).replay.campaign.site_url or site_url
            )
            change_settings(
                campaign_directory,
                {("repository",): f"{owner}/{repository_name}"}
                | ({} if has_custom_domain else {("site_url",): site_url}),
            )
        existing_remote = find_remote(campaign_directory)
        run_git(
            campaign_directory,
            "remote",
            "set-url" if existing_remote else "add",
            "--",
            existing_remote.name if existing_remote else "origin",
            url,
        )
    return url


def find_github_repository(campaign_directory: Path) -> str | None:
    """Return the remote of `campaign_directory` as OWNER/NAME, or None if it has no remote on GitHub."""
    remote_url = (_get_remote_status(campaign_directory).remote or "").replace(
        get_github_server_url(), "https://github.com"
    )
    match = _GITHUB_URL_PATTERN.fullmatch(re.sub(r"(?<=https://)[^/]*@", "", remote_url))
    return f"{match[1]}/{match[2]}" if match else None


def check_published_site(campaign_directory: Path) -> bool:
    """Return whether the site at `site_url` shows the same turn and state as the campaign in `campaign_directory`.

    Raise `Trouble` if `site_url` is not set or the request for its position.json fails, and `Refused` if the campaign
    is invalid.
    """
    replay = open_sound(campaign_directory).replay
    if not (site_url := replay.campaign.site_url):
        raise Trouble("The journal's address is not set yet.")
    try:
        response = httpx.get(f"{site_url}position.json", timeout=_REQUEST_TIMEOUT_SECONDS, follow_redirects=True)
        if not response.is_success:
            raise Trouble(f"No journal answers at {site_url} yet ({response.status_code} {response.reason_phrase}).")
        published_position = response.json()
        return bool(
            (published_position["turn"], published_position["status"]) == (len(replay.complete_turns), replay.state)
        )
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, KeyError, TypeError) as error:
        raise Trouble(f"No journal answers at {site_url} yet ({error}).") from None


def create_site_archive(site_directory: Path) -> bytes:
    """Return the built site in `site_directory` as a ZIP archive, without top-level hidden files and directories."""
    with ZipFile(buffer := io.BytesIO(), "w", ZIP_DEFLATED, strict_timestamps=False) as zip_file:
        for name, path in list_site_files(site_directory).items():
            zip_file.write(path, name)
    return buffer.getvalue()
