"""Delivery of a double-blind campaign's recovery key to the umpire, and to the secret of its GitHub repository."""

import os

from pydantic import BaseModel

from journal.github.client import GitHubError
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.key_store import compute_fingerprint
from journal.hidden.record_keys import KEY_ENVIRONMENT_VARIABLE
from journal.hosts.github_pages import GitHubPagesHost
from journal.inbox.state_files import load_shared_state, save_shared_state
from journal.operations.hosting import find_github_repository
from journal.storage import host_keys
from journal.storage.campaign import Campaign
from journal.storage.record_files import has_concealed_record

_STATE_FILE_NAME = "recovery-key-state.json"


class _DeliveryState(BaseModel):
    """The completed steps of key delivery. Each value is a fingerprint of the key and the GitHub repository for which
    the step was done.
    """

    secret_set: str = ""
    shown: str = ""


def set_repository_secret(campaign: Campaign) -> list[str]:
    """Set the recovery key of `campaign` as the secret of its GitHub repository, record that in the shared state, and
    return a list with one notice of success or failure.

    Do nothing and return an empty list if its record is not concealed, it has no GitHub repository or token, or that
    key is recorded as set there.
    """
    repository = has_concealed_record(campaign.directory) and find_github_repository(campaign.directory)
    if not repository or not (token := host_keys.load_github_token(repository)):
        return []
    state, key = (
        load_shared_state(campaign, _STATE_FILE_NAME, _DeliveryState),
        ensure_campaign_keys(campaign).record_key,
    )
    if state.secret_set == (fingerprint := compute_fingerprint(f"{key} {repository}")):
        return []
    try:
        GitHubPagesHost(token).set_secret(repository, KEY_ENVIRONMENT_VARIABLE, key)
    except GitHubError as error:
        return [f"Fasti could not set the secret {KEY_ENVIRONMENT_VARIABLE}, which GitHub needs to build. {error}"]
    save_shared_state(campaign, _STATE_FILE_NAME, state.model_copy(update={"secret_set": fingerprint}))
    return [f"Fasti has set the repository secret {KEY_ENVIRONMENT_VARIABLE}, with which GitHub builds the journal."]


def consume_recovery_key_notices(campaign: Campaign) -> list[str]:
    """Return notices that contain the recovery key of `campaign` and say where to store it, and record in the shared
    state that it was shown.

    Return an empty list if its record is not concealed, if they were already returned for this key and repository, or
    if the key is in the environment, as in CI, whose log is public.
    """
    if not has_concealed_record(campaign.directory) or os.environ.get(KEY_ENVIRONMENT_VARIABLE):
        return []
    state, key = (
        load_shared_state(campaign, _STATE_FILE_NAME, _DeliveryState),
        ensure_campaign_keys(campaign).record_key,
    )
    repository = find_github_repository(campaign.directory)
    if state.shown == (fingerprint := compute_fingerprint(f"{key} {repository}")):
        return []
    save_shared_state(campaign, _STATE_FILE_NAME, state.model_copy(update={"shown": fingerprint}))
    notices = [format_recovery_key(key)]
    if repository and state.secret_set != fingerprint:
        notices.append(
            f"GitHub needs that key to build the journal. Save it as a secret named {KEY_ENVIRONMENT_VARIABLE} at "
            f"{host_keys.get_github_server_url()}/{repository}/settings/secrets/actions/new"
        )
    return notices


def format_recovery_key(key: str) -> str:
    """Return the sentences that give the umpire the recovery key `key`, and say how to keep it."""
    return (
        "Keep this recovery key away from this computer, and from the players. With it you can get the whole campaign "
        f"back, and without it nobody can: {key}"
    )
