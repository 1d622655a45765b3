"""Enabling and disabling scheduled runs on GitHub, and changing their schedule from a computer without the key."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from journal.discord import config as discord_config
from journal.discord.client import open_client
from journal.errors import Trouble
from journal.github import workflows
from journal.github.client import GitHubClient, GitHubError
from journal.hidden.campaign_keys import ensure_campaign_keys, save_campaign_keys
from journal.hidden.key_store import list_record_keys
from journal.hidden.record_keys import KEY_ENVIRONMENT_VARIABLE
from journal.hosts.github_pages import GitHubPagesHost
from journal.loader import edit_campaign, open_sound
from journal.mail.config import load_mail_config
from journal.mail.transport import credentials
from journal.operations import secrets_archive
from journal.operations.deployment import load_host_key, load_host_state
from journal.operations.hosting import find_github_repository
from journal.operations.keys import find_keys
from journal.operations.mail_fetch import verify_mail_account
from journal.operations.publish import publish
from journal.operations.publish_atomic import publish_change, pull_remote_changes
from journal.operations.pull_requests import raise_if_secret_exposed
from journal.operations.record_guard import is_concealed
from journal.operations.report import Report
from journal.operations.schedule import ScheduleStatus, set_schedule, timetable
from journal.operations.secrets_archive import SecretsArchive
from journal.operations.workflow_updates import find_location_problem, write_workflows
from journal.seals import envelopes, lifecycle
from journal.storage import host_keys, staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule
from journal.storage.remote import find_remote
from journal.storage.transactions import hold_write_lock, open_transaction

DEFAULT_SCHEDULE = {"orders_within": "7 days", "decisions_within": "2 days", "battles_within": "14 days"}
"""The time limits for a campaign that moves to GitHub without any of its own."""


@dataclass(frozen=True)
class GitHubSetupResult(Report):
    """The result of `run_on_github`.

    `secret` is the name of the repository secret, and `secrets_page` the URL at which to create it. `has_mail` is true
    if a mailbox is configured. `caveats` are warnings for the umpire, and `timetable` is the resulting schedule.
    """

    key: str | None
    """The new private key, to be saved as the repository secret. It is stored nowhere else, unless `is_hidden`. None if
    the key is unchanged, or if Fasti has set the secret and saved the key in the keyring.
    """
    secret: str
    secrets_page: str | None
    has_mail: bool
    unpublished: str | None
    """The reason that the setup could not be pushed to GitHub, or None."""
    caveats: Sequence[str]
    timetable: ScheduleStatus
    is_hidden: bool = False
    """Whether the campaign is double-blind, in which case `key` is its recovery key, and is stored on this computer."""


def run_on_github(campaign_directory: Path, *, source: str | None = None, new_key: bool = False) -> GitHubSetupResult:
    """Write and publish the scheduled workflow and the encrypted secrets archive of `campaign_directory`.

    `source` is the git URL from which the workflows install Fasti. `new_key` replaces the archive's key. A repeated
    call needs no key, and uploads this computer's address book, passwords and sealing keys. If there is a GitHub token,
    a new key is set as the repository secret and saved in the keyring. A double-blind campaign has one key for the
    archive and its record, so `new_key` replaces its recovery key too.

    Return any key that must still be saved on GitHub, and any warnings. Raise `Trouble` if the remote is unreachable,
    the repository is unsuitable, a mail or Discord login fails, or a needed sealing key is missing. Raise
    `Refused` if the campaign is invalid, or is sealed and has no id.
    """
    with hold_write_lock(campaign_directory):
        pull_remote_changes(campaign_directory)
        campaign = open_sound(campaign_directory)
        _validate_repository(campaign)
        if campaign.replay.campaign.sealed:
            lifecycle.require_campaign_id(campaign)
        public_key, passwords = get_schedule(campaign.replay).public_key, _collect_verified_passwords(campaign)
        has_mail, host_state = bool(passwords), load_host_state(campaign)
        if host_state.name == "neocities" and (host_key := load_host_key(host_state)):
            passwords[host_state.name] = host_key
        if discord_config.load_discord_config(campaign):
            with open_client(discord_token := discord_config.load_token(campaign)) as client:
                client.get_json("/users/@me")  # It raises if the token is wrong.
            passwords[discord_config.CHANNEL_NAME] = discord_token or ""
        key = envelopes.generate_key_pair()[1] if new_key or not public_key else None
        with open_transaction(campaign_directory):
            if key and campaign.replay.is_hidden:
                keys = ensure_campaign_keys(campaign)
                key = keys.record_key = key if new_key else keys.record_key
                save_campaign_keys(campaign, keys)
            if key:
                _create_archive(campaign, key, passwords)
            elif public_key:
                mail_config = load_mail_config(campaign)
                has_addresses = bool(mail_config.umpire or any(mail_config.players.values()))
                secrets_archive.write_updates(campaign, public_key, passwords, include_address_book=has_addresses)
            caveats = write_workflows(
                campaign_directory,
                campaign.replay.rules.id,
                find_remote(campaign_directory),
                source=source,
                schedule=True,
            )
            caveats += _iter_mail_warnings(campaign)
        repository = campaign.replay.campaign.repository
        secrets_url = repository and f"https://github.com/{repository}/settings/secrets/actions/new"
        if key and new_key and campaign.replay.is_hidden:
            caveats.append("The recovery key is new. Replace your copy of it: `fasti keys` shows it.")
        if key:
            key, secret_notices = _store_key(campaign_directory, key)
            caveats += secret_notices
        unpublished, notices = _try_publish_setup(campaign_directory)
        return GitHubSetupResult(
            key,
            KEY_ENVIRONMENT_VARIABLE,
            secrets_url,
            has_mail,
            unpublished,
            [*caveats, *notices],
            timetable(campaign_directory),
            campaign.replay.is_hidden,
        )


def take_off_github(campaign_directory: Path, key: str | None = None) -> ScheduleStatus:
    """Remove the scheduled workflow of `campaign_directory`, restore its secrets and state locally, publish, and return
    the schedule.

    `key` decrypts the archive, and defaults to a double-blind campaign's recovery key, the FASTI_KEY environment
    variable or the keyring. Without it, the archive's contents are lost. Raise `Trouble` if the campaign does not run
    on GitHub, the key is wrong, or the remote is unreachable. Raise `Refused` if the campaign is invalid.
    """
    with hold_write_lock(campaign_directory):
        pull_remote_changes(campaign_directory)
        with edit_campaign(campaign_directory) as campaign:
            if not get_schedule(campaign.replay).public_key:
                raise Trouble("This campaign does not run on GitHub.")
            if key := key or _load_key(campaign):
                SecretsArchive(campaign, key).extract_files()
            secrets_archive.clear_updates(campaign)
            for name in (secrets_archive.ARCHIVE_FILE, workflows.SCHEDULE_WORKFLOW_PATH):
                staged_filesystem.remove_file(campaign_directory / name)
            set_schedule(campaign_directory, {"public_key": None})
        publish(campaign_directory, message="Stop running the campaign on GitHub")
        return timetable(campaign_directory)


def steer(campaign_directory: Path, change: Callable[[], ScheduleStatus]) -> ScheduleStatus:
    """Call `change`, which modifies the schedule of `campaign_directory`, and return its result.

    If the campaign runs on GitHub, pull first and publish the change immediately, calling `change` once more after a
    concurrent push. Raise `Trouble`, with the change rolled back, if that fails, and `Refused` if the campaign is
    invalid.
    """
    with hold_write_lock(campaign_directory):
        if not timetable(campaign_directory).on_github:
            return change()
        return publish_change(campaign_directory, change, lambda status: status.files, "Change the timetable")


def _store_key(campaign_directory: Path, key: str) -> tuple[str | None, list[str]]:
    """Set `key` as the secret of the GitHub repository of `campaign_directory` if there is a token, and then save it in
    the keyring.

    Return `key`, or None if both succeeded and the umpire need not copy it, and notices for the umpire.
    """
    repository = find_github_repository(campaign_directory)
    if not repository or not (token := host_keys.load_github_token(repository)):
        return key, []
    try:
        GitHubPagesHost(token).set_secret(repository, KEY_ENVIRONMENT_VARIABLE, key)
    except GitHubError as error:
        return key, [f"Fasti could not set the secret for you. {error}"]
    if host_keys.save_key(f"schedule:{envelopes.derive_public_key(key)}", key):
        return None, ["Fasti has set the schedule's secret on GitHub, and keeps a copy in your keyring."]
    return key, ["Fasti has set the schedule's secret on GitHub. This computer has no keyring, so keep a copy of it."]


def _load_key(campaign: Campaign) -> str | None:
    public_key = get_schedule(campaign.replay).public_key
    for key in list_record_keys(ensure_campaign_keys(campaign)) if campaign.replay.is_hidden else ():
        if envelopes.derive_public_key(key) == public_key:
            return key
    return os.environ.get(KEY_ENVIRONMENT_VARIABLE) or host_keys.load_key(f"schedule:{public_key}")


def _collect_verified_passwords(campaign: Campaign) -> dict[str, str]:
    """Log in to each mail server of `campaign`, while the user is present to correct a password, and return the
    passwords by protocol. Raise `Trouble` if a login fails.
    """
    mail_config = load_mail_config(campaign)
    verify_mail_account(campaign.directory)
    return {
        protocol: credentials.load_credentials(mail_config, protocol).password
        for protocol in credentials.get_usernames(mail_config)
    }


def _create_archive(campaign: Campaign, key: str, passwords: Mapping[str, str]) -> None:
    campaign_directory, schedule = campaign.directory, get_schedule(campaign.replay)
    if schedule.public_key and (old_key := _load_key(campaign)):
        (old_archive := SecretsArchive(campaign, old_key)).extract_files()
        passwords = {**old_archive.passwords, **passwords}
    find_keys(campaign_directory)
    archive = SecretsArchive(campaign, key, passwords)
    has_time_limits = schedule.orders_due or any(getattr(schedule, setting_name) for setting_name in DEFAULT_SCHEDULE)
    set_schedule(
        campaign_directory, {**({} if has_time_limits else DEFAULT_SCHEDULE), "public_key": archive.public_key}
    )
    staged_filesystem.remove_file(campaign_directory / secrets_archive.ARCHIVE_FILE)
    archive.save_archive()


def _validate_repository(campaign: Campaign) -> None:
    """Raise `Trouble` if the workflow would not run in the repository of `campaign`, or its secret would not be
    protected.
    """
    if problem := find_location_problem(campaign.directory):
        raise Trouble(problem)
    repository = find_github_repository(campaign.directory)
    if not repository and os.environ.get("GITHUB_API_URL"):
        repository = campaign.replay.campaign.repository
    if github := GitHubClient.from_environment(repository, allow_anonymous=True):
        with suppress(GitHubError):  # every run checks again
            raise_if_secret_exposed(campaign, github)


def _iter_mail_warnings(campaign: Campaign) -> Iterator[str]:
    mail_config, settings = load_mail_config(campaign), campaign.replay.campaign
    if mail_config.imap and settings.umpire.email and settings.umpire.email.lower() != mail_config.umpire:
        yield (
            f"The journal's forms write to {settings.umpire.email}, and runs read the mailbox of "
            f"{mail_config.umpire}. Unless "
            "those are the same box, change `email` under `umpire` in campaign.yaml."
        )
    discord_players = config.players if (config := discord_config.load_discord_config(campaign)) else {}
    if mail_config.smtp and (
        unaddressed_players := [
            player
            for player in campaign.replay.position.players
            if not (mail_config.get_address(player) or player in discord_players)
        ]
    ):
        yield (
            "The address book has no address for "
            f"{campaign.replay.position.names.join_display_names(unaddressed_players)}."
        )


def _try_publish_setup(campaign_directory: Path) -> tuple[str | None, Sequence[str]]:
    """Publish `campaign_directory`, and return an error message or None, and the publish notices. `Trouble` is returned
    as the message, not raised, because the new key must always be shown.
    """
    message = None if is_concealed(campaign_directory) else "Let the campaign run itself on GitHub"
    try:
        publish_result = publish(campaign_directory, message=message)
    except Trouble as error:
        return str(error), []
    if not publish_result.remote:
        return "The campaign has no repository on GitHub yet. Make one, and publish to it.", publish_result.notices
    return None, publish_result.notices
