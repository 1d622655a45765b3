"""Neocities, which takes the built files through its API and needs no git."""

import hashlib
import os
import re
from collections.abc import Callable, Sequence
from itertools import batched
from typing import Any, ClassVar

import httpx
from pydantic import BaseModel, ValidationError

from journal.errors import Trouble
from journal.hosts.base import Deployment, ExistingSiteError, SiteFiles, SiteLocation

_REQUEST_TIMEOUT_SECONDS = 120
_BATCH_FILE_COUNT = 50
_CALENDAR_LINK_PATTERN = re.compile(rb'<a class="calendar" href="[^"]*\.ics">[^<]*</a>')


class _SiteInfo(BaseModel):
    sitename: str
    domain: str | None = None
    supporter: bool = False
    last_updated: str | None = None
    """The time of the last update, or None if the site still has only the files that it was created with."""

    @property
    def site_url(self) -> str:
        template = os.environ.get("FASTI_NEOCITIES_SITE_URL") or "https://{}.neocities.org/"
        return f"https://{self.domain}/" if self.domain else template.format(self.sitename)


class _RemoteFile(BaseModel):
    path: str
    sha1_hash: str | None = None
    """The SHA-1 hash of the file's content, or None for a directory."""


class _Response(BaseModel):
    result: str
    error_type: str = ""
    message: str = ""
    info: _SiteInfo | None = None
    files: list[_RemoteFile] = []


def get_server_url() -> str:
    return (os.environ.get("FASTI_NEOCITIES_URL") or "https://neocities.org").rstrip("/")


class NeocitiesHost:
    title: ClassVar[str] = "Neocities"
    key_variable: ClassVar[str] = "FASTI_NEOCITIES_KEY"

    def __init__(self, key: str) -> None:
        self._key = key

    @staticmethod
    def get_keyring_account(account: str) -> str:
        return f"{get_server_url()}/site/{account}"

    def prepare_site(self, title: str, account: str | None, *, overwrite: bool) -> SiteLocation:
        if self._key.startswith(("ghp_", "github_pat_")):
            raise Trouble("That is a GitHub token, so it was not sent to Neocities.")
        site = self._fetch_site_info()
        if site.last_updated and site.sitename != account and not overwrite:
            raise ExistingSiteError(
                f"{site.site_url} has pages already. The journal would replace its front page, and any other file "
                "with the same name as one of the journal's."
            )
        return SiteLocation(site.site_url, site.sitename)

    def deploy_site(self, account: str, build_site: Callable[[], SiteFiles], owned_paths: Sequence[str]) -> Deployment:
        if (site := self._fetch_site_info()).sitename != account:
            raise Trouble(f"The Neocities key is for the site {site.sitename}, and this journal is on {account}.")
        files = build_site() if site.supporter else _remove_calendar(build_site())
        remote_hashes = self._fetch_hashes()
        # Pages go last, so that none is served before the files that it refers to.
        changed_paths = sorted(_list_changed_paths(files, remote_hashes), key=lambda path: path.endswith(".html"))
        for batch in batched(changed_paths, _BATCH_FILE_COUNT, strict=False):
            self._send_request("POST", "upload", files={path: files[path] for path in batch})
        # The API reports success even if some files of a batch failed.
        if changed_paths and (failed_paths := _list_changed_paths(files, self._fetch_hashes())):
            raise Trouble(f"Neocities did not store {failed_paths[0]}. Publish again.")
        obsolete_paths = [path for path in owned_paths if path in remote_hashes and path not in files]
        if obsolete_paths:
            self._send_request("POST", "delete", data={"filenames[]": obsolete_paths})
        return Deployment(site.site_url, True, len(changed_paths), len(obsolete_paths))

    def _fetch_site_info(self) -> _SiteInfo:
        if not (site := self._send_request("GET", "info").info):
            raise Trouble("Neocities did not say which site the key is for.")
        return site

    def _fetch_hashes(self) -> dict[str, str]:
        return {file.path: file.sha1_hash for file in self._send_request("GET", "list").files if file.sha1_hash}

    def _send_request(self, method: str, endpoint: str, **options: Any) -> _Response:
        try:
            response = httpx.request(
                method,
                f"{get_server_url()}/api/{endpoint}",
                headers={"Authorization": f"Bearer {self._key}", "User-Agent": "fasti"},
                timeout=_REQUEST_TIMEOUT_SECONDS,
                **options,
            )
            body = _Response.model_validate_json(response.content)
        except httpx.LocalProtocolError, httpx.InvalidURL, UnicodeError:  # their messages can quote the key
            raise Trouble("The Neocities key or FASTI_NEOCITIES_URL has a character that is not allowed.") from None
        except httpx.HTTPError as error:
            raise Trouble(f"Neocities cannot be reached: {error}. Check the connection, and try again.") from None
        except ValidationError:
            raise Trouble(f"Neocities answered {response.status_code} {response.reason_phrase}. Try again.") from None
        if body.error_type == "invalid_auth":
            raise Trouble("Neocities does not accept this key. Copy it again from your site's settings, under API.")
        if body.result != "success":
            raise Trouble(f"Neocities refused: {body.message.rstrip('.')}.")
        return body


def _remove_calendar(files: SiteFiles) -> SiteFiles:
    """Return `files` without .ics files, which a free site refuses, and without the links to them."""
    return {
        path: _CALENDAR_LINK_PATTERN.sub(b"", content) if path.endswith(".html") else content
        for path, content in files.items()
        if not path.endswith(".ics")
    }


def _list_changed_paths(files: SiteFiles, remote_hashes: dict[str, str]) -> list[str]:
    return [
        path
        for path, content in files.items()
        if remote_hashes.get(path) != hashlib.sha1(content, usedforsecurity=False).hexdigest()
    ]
