"""The Discord settings of a campaign, the bot's token, and the state that persists between runs."""

import os
import re
from contextlib import suppress
from typing import Annotated

import keyring
from keyring.errors import KeyringError
from pydantic import AfterValidator, BaseModel, Field

from engine.kernel.forms import FileModel, PlayerId, SkipEmpty, parse_model
from journal.errors import Trouble
from journal.inbox.state_files import PRIVATE_DIRECTORY, get_private_directory, load_local_state, save_local_state
from journal.mail.transport.credentials import scheduled_run_passwords
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.yaml.editor import YamlEditor

CHANNEL_NAME = "discord"
CONFIG_PATH = f"{PRIVATE_DIRECTORY}/discord.yaml"
TOKEN_VARIABLE = "FASTI_DISCORD_TOKEN"

_STATE_FILE_NAME = "discord-state.json"
_KEYRING_SERVICE = "fasti"


def validate_id(text: str) -> str:
    """Return `text` without surrounding spaces. Raise `ValueError` unless it is a Discord id."""
    if not re.fullmatch(r"[0-9]{1,20}", text.strip()):
        raise ValueError("A Discord id is a long number. Turn on Developer Mode in Discord, and use Copy ID.")
    return text.strip()


DiscordId = Annotated[str, AfterValidator(validate_id)]


class DiscordConfig(FileModel):
    """private/discord.yaml: the club's channel, and the umpire's and the players' Discord user ids."""

    channel: DiscordId | None = None
    umpire: DiscordId | None = None
    players: SkipEmpty[dict[PlayerId, DiscordId]] = Field(default_factory=dict)

    def find_players(self, user_id: str) -> list[str]:
        return [player for player, player_user_id in self.players.items() if player_user_id == user_id]


class DiscordState(BaseModel):
    direct_channels: dict[str, str] = {}
    """The id of each direct message channel, by user id. A bot cannot list them."""
    bot_id: str = ""
    """The bot to which `direct_channels` belong."""
    first_ids: dict[str, int] = {}
    """By channel id, the message id before which the club's channel is never read."""
    latest_ids: dict[str, int] = {}
    """By channel id, the id of the newest message that has been read."""
    unsettled_ids: dict[str, int] = {}
    """By channel id, the id of the oldest message that the last read submitted. It may be for a later turn."""
    commands: dict[str, str] = {}
    """By command name, the id of the latest message in the club's channel that gave the command."""
    join_requests: dict[str, str] = {}
    """The username of each non-player who has mentioned the bot, by user id."""
    interrupted_sends: dict[str, int] = {}
    """By message key, the id after which a send that failed may have posted some of its parts."""


def open_config_editor(campaign: Campaign) -> YamlEditor:
    file = f"{get_private_directory(campaign.directory).name}/discord.yaml"
    return YamlEditor(campaign.directory, file, initial_text="# Discord ids. Git ignores this folder.\n")


def load_discord_config(campaign: Campaign) -> DiscordConfig | None:
    """Return the Discord settings of `campaign`, or None if the file is missing or names neither a channel nor a
    player. Raise `Refused` if they are invalid.
    """
    editor = open_config_editor(campaign)
    if not staged_filesystem.is_file(editor.path):
        return None
    config = parse_model(editor.document, DiscordConfig, campaign.replay.position.names)
    return config if config.channel or config.players else None


def load_state(campaign: Campaign) -> DiscordState:
    return load_local_state(campaign.directory, _STATE_FILE_NAME, DiscordState)


def save_state(campaign: Campaign, state: DiscordState) -> None:
    if state != load_state(campaign):
        save_local_state(campaign.directory, _STATE_FILE_NAME, state)


def load_token(campaign: Campaign) -> str | None:
    """Return the bot's token for `campaign` from the environment, the encrypted state of a scheduled run, or the
    keyring, in that order, or None if none has it.
    """
    token = os.environ.get(TOKEN_VARIABLE) or (scheduled_run_passwords.get() or {}).get(CHANNEL_NAME)
    with suppress(KeyringError):  # A headless server has no keyring.
        token = token or keyring.get_password(_KEYRING_SERVICE, _get_keyring_user(campaign))
    return token


def save_token(campaign: Campaign, token: str) -> None:
    try:
        keyring.set_password(_KEYRING_SERVICE, _get_keyring_user(campaign), token)
    except KeyringError:
        raise Trouble(
            f"This computer has no keyring that Fasti can open. Put the token in the variable {TOKEN_VARIABLE}."
        ) from None


def _get_keyring_user(campaign: Campaign) -> str:
    return f"{CHANNEL_NAME} {campaign.replay.campaign.id or campaign.directory.resolve()}"
