"""GitHub Pages, which builds the journal from the pushed repository with the workflow publish.yml."""

import re
from collections.abc import Callable, Sequence
from typing import ClassVar
from urllib.parse import urlencode

from engine.kernel.text import join_with_conjunction, slugify
from journal.errors import Trouble
from journal.github.client import GitHubClient, get_api_url
from journal.hosts.base import Deployment, SiteFiles, SiteLocation
from journal.storage import host_keys

REQUIRED_SCOPES = ("repo", "workflow")
"""The scopes that a classic token needs: `repo` for the repository, its Pages site and its secrets, and `workflow` for
pushing workflow files.
"""

_MAX_NAME_ATTEMPTS = 20


def get_token_page_url() -> str:
    query = urlencode({"scopes": ",".join(REQUIRED_SCOPES), "description": "Fasti"}, safe=",")
    return f"{host_keys.get_github_server_url()}/settings/tokens/new?{query}"


def get_default_site_url(repository: str) -> str:
    owner, _, name = repository.partition("/")
    domain = f"{owner.lower()}.github.io"
    return f"https://{domain}/" + ("" if name.lower() == domain else f"{name}/")


class GitHubPagesHost:
    title: ClassVar[str] = "GitHub"
    key_variable: ClassVar[str] = host_keys.GITHUB_TOKEN_VARIABLE

    def __init__(self, key: str) -> None:
        self._token = key

    @staticmethod
    def get_keyring_account(account: str) -> str:
        return host_keys.get_github_account(account)

    def prepare_site(self, title: str, account: str | None, *, overwrite: bool) -> SiteLocation:
        client = self._create_client(account or "")
        scopes = client.fetch_token_scopes()
        if scopes is not None and (missing_scopes := [scope for scope in REQUIRED_SCOPES if scope not in scopes]):
            raise Trouble(f"This token needs {join_with_conjunction(missing_scopes)} ticked. Make a new one.")
        repository = account or self._create_repository(client, title)
        pages_site = self._create_client(repository).fetch_pages_site() if account else None
        return SiteLocation(
            pages_site.site_url if pages_site else get_default_site_url(repository),
            repository,
            f"{host_keys.get_github_server_url()}/{repository}.git",
        )

    def deploy_site(self, account: str, build_site: Callable[[], SiteFiles], owned_paths: Sequence[str]) -> Deployment:
        return Deployment(self._create_client(account).enable_pages().site_url, is_live=False)

    def set_secret(self, repository: str, name: str, value: str) -> None:
        self._create_client(repository).set_secret(name, value)

    def _create_client(self, repository: str) -> GitHubClient:
        return GitHubClient(get_api_url(), repository, self._token)

    @staticmethod
    def _create_repository(client: GitHubClient, title: str) -> str:
        """Create a repository named after `title` through `client`, and return its OWNER/NAME.

        An existing repository may be another project, so a numeric suffix is added until the name is unused. Raise
        `Trouble` after `_MAX_NAME_ATTEMPTS` attempts.
        """
        stem = re.sub(r"[^a-z0-9]+", "-", slugify(title))[:60].strip("-") or "campaign"
        for number in range(1, _MAX_NAME_ATTEMPTS + 1):
            if repository := client.create_repository(stem if number == 1 else f"{stem}-{number}"):
                return repository
        raise Trouble(f"Your GitHub account has {_MAX_NAME_ATTEMPTS} repositories called {stem}. Rename the campaign.")
