"""The web host that a campaign is connected to, and deployment of its journal there."""

import hashlib
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from journal.errors import Trouble
from journal.hidden.key_store import compute_fingerprint, load_keys
from journal.hosts.base import Deployment, Host, HostName, SiteFiles
from journal.hosts.github_pages import GitHubPagesHost
from journal.hosts.neocities import NeocitiesHost
from journal.inbox.state_files import load_shared_state, save_shared_state
from journal.mail.transport.credentials import scheduled_run_passwords
from journal.operations.build import build
from journal.operations.record_guard import prepare_record
from journal.operations.record_on_site import build_record_site_files
from journal.seals import secret_store
from journal.storage import host_keys
from journal.storage.campaign import Campaign
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path
from journal.storage.record_files import ARCHIVE_FILE

HOST_CLASSES: dict[HostName, type[Host]] = {"github": GitHubPagesHost, "neocities": NeocitiesHost}
STATE_FILE_NAME = "host.json"


class HostState(BaseModel):
    """A campaign's connection to its host. It contains no key."""

    name: HostName | None = None
    account: str = ""
    owned_paths: list[str] = []
    file_digests: dict[str, str] = {}
    """The digest of each file under turns/ at the last upload."""


def load_host_state(campaign: Campaign) -> HostState:
    return load_shared_state(campaign, STATE_FILE_NAME, HostState)


def save_host_state(campaign: Campaign, state: HostState) -> None:
    save_shared_state(campaign, STATE_FILE_NAME, state)


def load_host_key(state: HostState) -> str | None:
    """Return the key of the host in `state` from the keyring, the environment or a scheduled run's encrypted state, or
    None if there is no host or no key.
    """
    if not state.name:
        return None
    host_class = HOST_CLASSES[state.name]
    return (
        host_keys.load_key(host_class.get_keyring_account(state.account))
        or os.environ.get(host_class.key_variable, "").strip()
        or (scheduled_run_passwords.get() or {}).get(state.name)
    )


def list_undeployed_files(campaign: Campaign) -> list[str]:
    """Return the files under turns/ of `campaign` that changed since the last upload, or an empty list if its host is
    not Neocities.
    """
    if (state := load_host_state(campaign)).name != "neocities":
        return []
    return sorted({path for path, _ in _compute_file_digests(campaign).items() ^ state.file_digests.items()})


def list_site_exposure_notices(campaign: Campaign) -> list[str]:
    """Return a list with one notice if `campaign` is double-blind and unfinished, and the last upload of its journal
    preceded double-blind play. Otherwise return an empty list.
    """
    file_digests = load_host_state(campaign).file_digests if campaign.replay.is_hidden else {}
    if not file_digests or ARCHIVE_FILE in file_digests or not campaign.replay.current:
        return []
    return [
        "The journal was on the web before the campaign was hidden, so the players may have seen the starting forces. "
        "If that matters, change them."
    ]


def deploy_journal(campaign: Campaign) -> Deployment | None:
    """Deploy the journal of `campaign` to its host, save the uploaded paths in the host state, and return the
    deployment. For Neocities, the record of a double-blind campaign is updated and uploaded too.

    Return None if there is no host, or if it is GitHub and there is no key, in which case a push deploys the site.
    Raise `Trouble` if another host's key is missing or the host fails, and `Refused` if the campaign is invalid. A
    repeated call completes the deployment.
    """
    state = load_host_state(campaign)
    key = load_host_key(state)
    if not state.name or (state.name == "github" and not key):
        return None
    host_class = HOST_CLASSES[state.name]
    if not key:
        raise Trouble(
            f"This computer does not have the {host_class.title} key. Paste it at the desk, under Publish, or put it "
            f"in the environment variable {host_class.key_variable}."
        )
    if state.name == "neocities":
        prepare_record(campaign)
    file_digests = _compute_file_digests(campaign)
    earlier_paths = state.owned_paths
    built_paths: list[str] = []

    def build_site() -> SiteFiles:
        files = {**_build_site_files(campaign.directory), **build_record_site_files(campaign.directory)}
        built_paths.extend(files)
        # Saved before the upload, so that the files of an interrupted one can be deleted later.
        save_host_state(campaign, state.model_copy(update={"owned_paths": sorted({*earlier_paths, *files})}))
        return files

    deployment = host_class(key).deploy_site(state.account, build_site, earlier_paths)
    if built_paths:
        save_host_state(campaign, state.model_copy(update={"owned_paths": built_paths, "file_digests": file_digests}))
    return deployment


def list_site_files(site_directory: Path) -> dict[str, Path]:
    """Return the files of the built site in `site_directory` by relative path, without top-level hidden files and
    directories.
    """
    paths = {path.relative_to(site_directory).as_posix(): path for path in sorted(site_directory.rglob("*"))}
    return {name: path for name, path in paths.items() if path.is_file() and not name.startswith(".")}


def _build_site_files(campaign_directory: Path) -> SiteFiles:
    with TemporaryDirectory(prefix="fasti-site-") as output_directory:
        site_directory = build(campaign_directory, Path(output_directory)).folder
        return {name: path.read_bytes() for name, path in list_site_files(site_directory).items()}


def _compute_file_digests(campaign: Campaign) -> dict[str, str]:
    """Return a digest of each file under turns/ of `campaign`, by relative path. For speed, it is only the size unless
    the file is YAML, Markdown or sealed orders. A digest of any personal links' keys is under `ARCHIVE_FILE`.
    """
    keys = load_keys(secret_store.get_directory(campaign)) if campaign.replay.is_hidden else None
    link_digests = {ARCHIVE_FILE: compute_fingerprint(" ".join(sorted(keys.link_keys.values())))} if keys else {}
    turns_directory = find_path(campaign.directory, TURNS_DIRECTORY_NAME) or campaign.directory / TURNS_DIRECTORY_NAME
    return link_digests | {
        path.relative_to(campaign.directory).as_posix(): (
            hashlib.sha256(path.read_bytes()).hexdigest()[:16]
            if path.suffix.lower() in (".yaml", ".yml", ".md", ".age")
            else str(path.stat().st_size)
        )
        for path in sorted(turns_directory.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }
