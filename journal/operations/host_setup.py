"""The `connect_host` operation, which connects a campaign to a web host with an API key and publishes its journal."""

import re
from dataclasses import replace
from pathlib import Path

from journal.errors import BadArgument, Trouble
from journal.hosts.base import HostName, SiteLocation
from journal.hosts.github_pages import get_token_page_url
from journal.hosts.neocities import get_server_url
from journal.loader import open_sound
from journal.operations.deployment import HOST_CLASSES, HostState, load_host_key, load_host_state, save_host_state
from journal.operations.hosting import find_github_repository, get_hosting_status, set_remote_url
from journal.operations.publish import PublishResult, format_push_error, publish
from journal.operations.roster import change_settings
from journal.operations.workflow_updates import find_location_problem
from journal.storage import host_keys
from journal.storage.git import GitCommandError, find_git_error
from journal.storage.history import describe_repository_error, ensure_repository
from journal.storage.remote import find_remote
from journal.storage.transactions import hold_write_lock


def get_key_page_urls() -> dict[HostName, str]:
    """Return the URL of the page on which each host issues its key, by host name. GitHub's preselects the scopes."""
    return {"github": get_token_page_url(), "neocities": f"{get_server_url()}/settings"}


def connect_host(campaign_directory: Path, host: HostName, key: str, *, overwrite: bool = False) -> PublishResult:
    """Connect `campaign_directory` to `host`, which is `github` or `neocities`, with its API `key`, and publish.

    The key is stored in the keyring, and `site_url` is set. On GitHub, a public repository is created unless the
    campaign has one, and Pages is enabled. A repeated call replaces the key, and completes an interrupted setup.

    Return the result of publishing. Raise `ExistingSiteError` if a Neocities site has other pages, unless `overwrite`
    is true. Raise `BadArgument` if `host` or `key` is malformed, `Refused` if the campaign is invalid, and `Trouble` if
    the host refuses a request or the git repository is unsuitable for GitHub.
    """
    if host not in HOST_CLASSES:
        raise BadArgument("Choose github or neocities.", "host")
    host_class = HOST_CLASSES[host]
    if not re.fullmatch(r"[\w.-]+", key := key.strip(), re.ASCII):
        raise BadArgument(f"Paste only the key from {host_class.title}: one word, with no spaces.", "key")
    with hold_write_lock(campaign_directory):
        campaign = open_sound(campaign_directory)
        state = load_host_state(campaign)
        account = _prepare_github_repository(campaign_directory) if host == "github" else state.account
        location = host_class(key).prepare_site(campaign.replay.campaign.title, account, overwrite=overwrite)
        is_key_saved = host_keys.save_key(host_class.get_keyring_account(location.account), key)
        if (state.name, state.account) != (host, location.account):
            save_host_state(campaign, HostState(name=host, account=location.account))
        _save_location(campaign_directory, location)
        result = publish(campaign_directory)
        if result.deployment and result.deployment.site_url != location.site_url:  # The account has a custom domain.
            change_settings(campaign_directory, {("site_url",): result.deployment.site_url})
            publish(campaign_directory, message="Set the journal's address")
    if is_key_saved:
        return result
    notice = (
        f"This computer has no keyring, so the {host_class.title} key is kept only until Fasti closes. Next time, "
        f"paste it again or put it in the environment variable {host_class.key_variable}."
    )
    return replace(result, notices=[*result.notices, notice])


def verify_host_access(campaign_directory: Path) -> None:
    """Raise `Trouble` if the remote or the web host of `campaign_directory` is unreachable or refuses its key, and
    `Refused` if the campaign is invalid.

    The remote's commits are fetched. Nothing is committed or uploaded, so after a failure, `undo_action` still works.
    """
    campaign = open_sound(campaign_directory)
    state = load_host_state(campaign)
    if state.name and (key := load_host_key(state)):
        HOST_CLASSES[state.name](key).prepare_site(campaign.replay.campaign.title, state.account, overwrite=True)
    if not find_git_error(campaign_directory) and (remote := find_remote(campaign_directory)):
        try:
            remote.fetch_commits()
        except GitCommandError as error:
            raise Trouble(f"Nothing is published. {format_push_error(error)}") from None


def _prepare_github_repository(campaign_directory: Path) -> str | None:
    """Return the GitHub repository of `campaign_directory` as OWNER/NAME, or None if it has no remote. Create the local
    git repository if it is missing.

    Raise `Trouble` if that fails, if the campaign's location does not suit the workflows, or if its remote is not on
    GitHub.
    """
    if not ensure_repository(campaign_directory):
        raise Trouble(f"{describe_repository_error(campaign_directory)} Neocities needs no git.")
    if problem := find_location_problem(campaign_directory):
        raise Trouble(problem)
    repository = find_github_repository(campaign_directory)
    if not repository and (remote_url := get_hosting_status(campaign_directory).remote):
        raise Trouble(f"This campaign is published to {remote_url}, which is not on GitHub. Change that address first.")
    return repository


def _save_location(campaign_directory: Path, location: SiteLocation) -> None:
    settings: dict[tuple[str, ...], str] = {("site_url",): location.site_url}
    if location.clone_url:
        set_remote_url(campaign_directory, location.clone_url)
        settings["repository",] = location.account
    change_settings(campaign_directory, settings)
