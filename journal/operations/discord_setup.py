"""Operations that set up a campaign's Discord bot, check its permissions, and link players to Discord users."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from journal.discord import config as discord_config
from journal.discord.client import open_client
from journal.discord.config import DiscordConfig
from journal.discord.permissions import build_invite_url, fetch_permission_status
from journal.errors import BadArgument, Trouble
from journal.inbox.state_files import ensure_private_directory
from journal.loader import edit_campaign, open_sound
from journal.operations.report import Report


@dataclass(frozen=True, kw_only=True)
class DiscordStatus(Report):
    """The result of `get_discord_status`.

    `channel_id` and `umpire_id` are the stored ids, and `user_ids` has those of the players, by player id. `bot_name`
    and `invite_url` are None without a valid token. `error` says why Discord could not be asked.
    """

    channel_id: str | None
    umpire_id: str | None
    user_ids: Mapping[str, str]
    join_requests: Mapping[str, str]
    """The username of each non-player who has mentioned the bot, by user id."""
    bot_name: str | None = None
    invite_url: str | None = None
    permissions: Mapping[str, bool] = field(default_factory=dict)
    """Whether the bot has each permission that it needs in the club's channel, by name."""
    error: str | None = None


def get_discord_status(campaign_directory: Path) -> DiscordStatus:
    """Return the Discord settings of `campaign_directory` and, if it has a token, the bot's name, invite URL and
    permissions, requested from Discord.

    A failed request is returned in `error`. Raise `Refused` if the campaign or private/discord.yaml is invalid.
    """
    campaign = open_sound(campaign_directory)
    config = discord_config.load_discord_config(campaign) or DiscordConfig()
    requests = discord_config.load_state(campaign).join_requests
    status = DiscordStatus(
        channel_id=config.channel,
        umpire_id=config.umpire,
        user_ids=config.players,
        join_requests={user_id: name for user_id, name in requests.items() if not config.find_players(user_id)},
    )
    if not (token := discord_config.load_token(campaign)):
        return status
    try:
        with open_client(token) as client:
            return replace(
                status,
                bot_name=client.bot_user.username,
                invite_url=build_invite_url(client.get_json("/applications/@me")["id"]),
                permissions=fetch_permission_status(client, config.channel) if config.channel else {},
            )
    except Trouble as error:
        return replace(status, error=str(error))


def save_discord_token(campaign_directory: Path, token: str) -> str:
    """Verify `token` with Discord, save it in the keyring for `campaign_directory`, and return the bot's name.

    Raise `Trouble` if Discord rejects it or cannot be reached, or there is no keyring. Raise `Refused` if the campaign
    is invalid.
    """
    with open_client(token) as client:
        bot_name = client.bot_user.username
    discord_config.save_token(open_sound(campaign_directory), token.strip())
    return bot_name


def set_discord_channel(campaign_directory: Path, channel_id: str, umpire_id: str = "") -> None:
    """Store the club's `channel_id` and the umpire's user id `umpire_id`, if given, for `campaign_directory`.

    Raise `BadArgument` if either is not a Discord id, and `Refused` if the campaign is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        ensure_private_directory(campaign_directory)
        editor = discord_config.open_config_editor(campaign)
        editor.set_value(["channel"], _validate_id(channel_id, "channel"))
        if umpire_id:
            editor.set_value(["umpire"], _validate_id(umpire_id, "umpire"))
        editor.save_file()


def link_discord_user(campaign_directory: Path, player: str, user_id: str) -> None:
    """Save `user_id` as the Discord user of `player` in private/discord.yaml of `campaign_directory`, replacing any
    earlier user.

    Raise `BadArgument` if `player` is unknown, or `user_id` is not a Discord id or is another player's. Raise `Refused`
    if the campaign or that file is invalid.
    """
    with edit_campaign(campaign_directory) as campaign:
        players, user_id = campaign.replay.campaign.players, _validate_id(user_id, "user")
        if player not in players:
            raise BadArgument(f"Give one of: {', '.join(players)}.", "player")
        config = discord_config.load_discord_config(campaign) or DiscordConfig()
        if other_players := set(config.find_players(user_id)) - {player}:
            raise BadArgument(f"That Discord user already plays as {min(other_players)}.", "user")
        ensure_private_directory(campaign_directory)
        editor = discord_config.open_config_editor(campaign)
        editor.set_value(["players", player], user_id)
        editor.save_file()


def _validate_id(text: str, argument_name: str) -> str:
    try:
        return discord_config.validate_id(text)
    except ValueError as error:
        raise BadArgument(str(error), argument_name) from None
