"""A client for the GitHub REST API endpoints that scheduled runs and the setup of Pages use."""

import base64
import os
import time
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from typing import Any

import httpx
from pydantic import AliasPath, BaseModel, Field, TypeAdapter, ValidationError

from journal.errors import Trouble

API_VERSION = "2026-03-10"
REQUEST_TIMEOUT_SECONDS = 30
PAGE_SIZE = 100
RETRY_DELAYS_SECONDS = (1.0, 3.0)
MAX_RETRY_DELAY_SECONDS = 120
"""The longest rate limit delay after which a request is retried. A request that needs a longer one is left to the next
run.
"""


class GitHubError(Trouble):
    """A request to the API failed, after any retries."""


class UnmergeableError(Trouble):
    """GitHub refused a merge. The message is its reason."""


class PullRequest(BaseModel):
    number: int
    author: str = Field(default="", validation_alias=AliasPath("user", "login"))
    head: str = Field(validation_alias=AliasPath("head", "sha"), pattern=r"^[0-9a-f]{40,64}$")
    draft: bool = False
    created_at: datetime
    updated_at: datetime
    """The time of the last update, which includes comments."""


class _WorkflowRun(BaseModel):
    created_at: datetime


class _WorkflowRunList(BaseModel):
    workflow_runs: list[_WorkflowRun] = []


class _Account(BaseModel):
    type: str


class _RepositoryInfo(BaseModel):
    private: bool
    owner: _Account


class _CreatedRepository(BaseModel):
    full_name: str


class PagesSite(BaseModel):
    html_url: str
    build_type: str | None = None

    @property
    def site_url(self) -> str:
        return f"{self.html_url.rstrip('/')}/"


class _SecretsPublicKey(BaseModel):
    key_id: str
    key: str


class _ErrorBody(BaseModel):
    message: str


def get_api_url() -> str:
    return (os.environ.get("GITHUB_API_URL") or "https://api.github.com").rstrip("/")


@dataclass(frozen=True)
class GitHubClient:
    api_url: str
    repository: str
    token: str = field(repr=False)
    """The access token, or an empty string for anonymous requests."""

    @staticmethod
    def from_environment(repository: str | None, *, allow_anonymous: bool = False) -> GitHubClient | None:
        """Return a client configured from the GitHub Actions variables. `repository` is used if GITHUB_REPOSITORY is
        not set.

        Return None if there is no repository, or if there is no token and `allow_anonymous` is false.
        """
        token, repository = os.environ.get("GITHUB_TOKEN", ""), os.environ.get("GITHUB_REPOSITORY") or repository
        return (
            GitHubClient(get_api_url(), repository, token.strip())
            if repository and (token or allow_anonymous)
            else None
        )

    def iter_open_pull_requests(self, base_branch: str) -> Iterator[PullRequest]:
        for page in count(1):
            query = {"state": "open", "base": base_branch, "per_page": PAGE_SIZE, "page": page}
            pull_requests = self._request_json(list[PullRequest], f"repos/{self.repository}/pulls", query) or []
            yield from pull_requests
            if len(pull_requests) < PAGE_SIZE:
                return

    def fetch_first_run_time(self, request: PullRequest) -> datetime | None:
        """Return the creation time of the first workflow run for the head commit of the pull request `request`, or None
        if there is none or the runs cannot be read. Raise `GitHubError` on any other failure.

        This is used instead of the commit date, which can be forged.
        """
        query = {"head_sha": request.head, "event": "pull_request", "per_page": PAGE_SIZE}
        runs = self._request_json(
            _WorkflowRunList, f"repos/{self.repository}/actions/runs", query, ignored_statuses=(403, 404)
        )
        return min((run.created_at for run in runs.workflow_runs), default=None) if runs else None

    def merge_pull_request(self, request: PullRequest, title: str) -> None:
        """Merge the reviewed head commit of `request`, with `title` as the commit title.

        Raise `UnmergeableError` if the pull request conflicts, is blocked or has changed, and `GitHubError` on any
        other failure.
        """
        body = {"sha": request.head, "commit_title": title}
        response = self._send_request("PUT", f"repos/{self.repository}/pulls/{request.number}/merge", json=body)
        if response.status_code in (405, 409, 422) and "base branch was modified" not in response.text.lower():
            raise UnmergeableError(_parse_error_message(response))
        if not _parse_response(dict[str, Any], response).get("merged"):
            raise UnmergeableError(_parse_error_message(response))

    def is_personal_and_private(self) -> bool:
        """Query the API, and return whether the repository is private and owned by a user account. Raise `GitHubError`
        if a request fails.

        A 404 response is taken to mean a private repository that the token cannot read, and then only its owner's type
        is checked.
        """
        if info := self._request_json(_RepositoryInfo, f"repos/{self.repository}", ignored_statuses=(404,)):
            return info.private and info.owner.type == "User"
        owner = self._request_json(_Account, f"users/{self.repository.partition('/')[0]}", ignored_statuses=(404,))
        return bool(owner and owner.type == "User")

    def fetch_token_scopes(self) -> list[str] | None:
        """Return the scopes of a classic token, or None for a fine-grained one. Raise `GitHubError` if the token is
        invalid or the request fails.
        """
        if (response := self._send_request("GET", "user")).status_code == 401:
            raise GitHubError("GitHub does not accept this token. It may have expired: make a new one.")
        _raise_for_status(response)
        scopes = response.headers.get("x-oauth-scopes")
        return None if scopes is None else scopes.replace(",", " ").split()

    def create_repository(self, name: str) -> str | None:
        """Create the empty public repository `name` for the token's user. Return OWNER/NAME, or None if it already
        exists. Raise `GitHubError` on any other failure.
        """
        response = self._send_request("POST", "user/repos", json={"name": name, "private": False})
        if response.status_code == 422 and "already exists" in response.text:
            return None
        return _parse_response(_CreatedRepository, response).full_name

    def fetch_pages_site(self) -> PagesSite | None:
        return self._request_json(PagesSite, f"repos/{self.repository}/pages", ignored_statuses=(404,))

    def enable_pages(self) -> PagesSite:
        """Make workflows the source of the repository's Pages site, creating the site if necessary, and return the
        site. Raise `GitHubError` if a request fails.
        """
        path, body = f"repos/{self.repository}/pages", {"build_type": "workflow"}
        if not (pages_site := self.fetch_pages_site()):
            return _parse_response(PagesSite, self._send_request("POST", path, json=body))
        if pages_site.build_type != "workflow":
            _raise_for_status(self._send_request("PUT", path, json=body))
        return pages_site

    def set_secret(self, name: str, value: str) -> None:
        """Create or replace the Actions secret `name` with `value`, encrypted in a libsodium sealed box as GitHub
        requires. Raise `GitHubError` if a request fails.
        """
        from nacl.public import PublicKey, SealedBox

        path = f"repos/{self.repository}/actions/secrets"
        public_key = _parse_response(_SecretsPublicKey, self._send_request("GET", f"{path}/public-key"))
        ciphertext = SealedBox(PublicKey(base64.b64decode(public_key.key))).encrypt(value.encode())
        body = {"encrypted_value": base64.b64encode(ciphertext).decode(), "key_id": public_key.key_id}
        _raise_for_status(self._send_request("PUT", f"{path}/{name}", json=body))

    def _request_json[T](
        self,
        response_type: type[T],
        path: str,
        query: dict[str, Any] | None = None,
        ignored_statuses: Container[int] = (),
    ) -> T | None:
        """Send a GET request for `path` with the parameters `query`, and return the response parsed as `response_type`.

        Return None if the status is in `ignored_statuses` and is not a rate limit. Raise `GitHubError` on any other
        failure.
        """
        response = self._send_request("GET", path, params=query)
        if response.status_code in ignored_statuses and _get_rate_limit_delay(response) is None:
            return None
        return _parse_response(response_type, response)

    def _send_request(self, method: str, path: str, **options: Any) -> httpx.Response:
        """Send a `method` request to the API `path`, and return the last response, whatever its status. `options` are
        passed to `httpx.request`.

        Retry network errors, server errors, rate limits of up to `MAX_RETRY_DELAY_SECONDS`, and the 405 of a merge that
        GitHub is still computing. Raise `GitHubError` if the API is unreachable, or the token or URL has an invalid
        character.
        """
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": API_VERSION, "User-Agent": "fasti"}
        headers |= {"Authorization": f"Bearer {self.token}"} if self.token else {}
        delays = iter(RETRY_DELAYS_SECONDS)
        while True:
            delay = next(delays, None)
            try:
                response = httpx.request(
                    method,
                    f"{self.api_url}/{path}",
                    headers=headers,
                    timeout=REQUEST_TIMEOUT_SECONDS,
                    follow_redirects=True,
                    **options,
                )
            except httpx.LocalProtocolError, httpx.InvalidURL, UnicodeError:  # their messages can quote the token
                raise GitHubError("GITHUB_TOKEN or GITHUB_API_URL has a character that is not allowed.") from None
            except httpx.HTTPError as error:
                if delay is None:
                    raise GitHubError(f"GitHub's API cannot be reached: {error}.") from None
            else:
                required_delay = _get_rate_limit_delay(response)
                is_transient = required_delay is not None or response.is_server_error or response.status_code == 405
                if not is_transient or delay is None or (required_delay or 0) > MAX_RETRY_DELAY_SECONDS:
                    return response
                delay = max(delay, required_delay or 0)
            time.sleep(delay)


def _get_rate_limit_delay(response: httpx.Response) -> float | None:
    """Return the delay in seconds that the error `response` requests before a retry, or 60 for a rate limit that
    specifies none. Return None if `response` is not a rate limit and has no `Retry-After` header, or is not an error.
    """
    if not response.is_error:
        return None
    if (retry_after := response.headers.get("retry-after", "")).isdecimal():
        return int(retry_after)
    if response.status_code not in (403, 429):
        return None
    reset = response.headers.get("x-ratelimit-reset", "")
    if response.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(0, int(reset) - time.time())
    return 60 if response.status_code == 429 or "rate limit" in response.text.lower() else None


def _parse_error_message(response: httpx.Response) -> str:
    try:
        message = _ErrorBody.model_validate_json(response.content).message
    except ValidationError:
        message = response.reason_phrase
    return f"{' '.join(message.split()).rstrip('.')}."


def _raise_for_status(response: httpx.Response) -> None:
    request = f"{response.request.method} {response.url.path}"
    if not response.is_success:
        delay = _get_rate_limit_delay(response)
        advice = f" It asks for a wait of {delay:.0f} seconds." if delay else ""
        raise GitHubError(
            f"GitHub answered {response.status_code} to {request}: {_parse_error_message(response)}{advice}"
        )


def _parse_response[T](response_type: type[T], response: httpx.Response) -> T:
    _raise_for_status(response)
    try:
        return TypeAdapter(response_type).validate_json(response.content)
    except ValidationError:
        request = f"{response.request.method} {response.url.path}"
        raise GitHubError(f"GitHub's response to {request} is not the expected JSON.") from None
