"""The permissions that the bot needs in the club's channel, and those that it has."""

from functools import reduce
from operator import or_

from journal.discord.client import DiscordClient, RequestRefusedError

REQUIRED_PERMISSIONS = {
    "View Channel": 1 << 10,
    "Send Messages": 1 << 11,
    "Attach Files": 1 << 15,
    "Read Message History": 1 << 16,
}
_ADMINISTRATOR = 1 << 3


def build_invite_url(application_id: str) -> str:
    permissions = sum(REQUIRED_PERMISSIONS.values())
    return f"https://discord.com/oauth2/authorize?client_id={application_id}&scope=bot&permissions={permissions}"


def fetch_permission_status(client: DiscordClient, channel_id: str) -> dict[str, bool]:
    """Query Discord through `client`, and return whether the bot has each required permission in `channel_id`, by the
    name that Discord shows. All are False if Discord refuses a request.
    """
    try:
        permissions = _compute_permissions(client, channel_id)
    except RequestRefusedError:
        permissions = 0
    return {name: bool(permissions & bit) for name, bit in REQUIRED_PERMISSIONS.items()}


def _compute_permissions(client: DiscordClient, channel_id: str) -> int:
    """Query Discord through `client`, and return the bot's permission bit mask in `channel_id`, or 0 if the channel is
    not in a server.

    The mask combines the bot's roles with the channel's overwrites for everyone, for those roles, and for the bot. An
    administrator gets all the required permissions.
    """
    channel, bot_id = client.get_json(f"/channels/{channel_id}"), client.bot_user.id
    if not (guild_id := channel.get("guild_id")):
        return 0
    role_ids = client.get_json(f"/guilds/{guild_id}/members/{bot_id}")["roles"]
    roles = [role for role in client.get_json(f"/guilds/{guild_id}/roles") if role["id"] in (guild_id, *role_ids)]
    permissions = reduce(or_, (int(role["permissions"]) for role in roles), 0)
    if permissions & _ADMINISTRATOR:
        return sum(REQUIRED_PERMISSIONS.values())
    for target_ids in ([guild_id], role_ids, [bot_id]):
        overwrites = [item for item in channel.get("permission_overwrites", ()) if item["id"] in target_ids]
        denied, allowed = (reduce(or_, (int(item[key]) for item in overwrites), 0) for key in ("deny", "allow"))
        permissions = permissions & ~denied | allowed
    return _apply_implicit_denials(permissions)


def _apply_implicit_denials(permissions: int) -> int:
    """Return `permissions` without the bits that Discord ignores when View Channel or Send Messages is missing."""
    if not permissions & REQUIRED_PERMISSIONS["View Channel"]:
        return 0
    if not permissions & REQUIRED_PERMISSIONS["Send Messages"]:
        return permissions & ~REQUIRED_PERMISSIONS["Attach Files"]
    return permissions
