"""Sending of one outgoing message as one or more Discord messages, none of which is posted twice."""

import hashlib

from journal.discord.client import DiscordClient, RequestRefusedError
from journal.discord.config import DiscordState, load_state, save_state
from journal.discord.markup import escape_markup, split_content
from journal.inbox.channel import MessageRefusedError, OutgoingMessage
from journal.inbox.reply_tokens import REPLY_TOKEN_PATTERN
from journal.storage.campaign import Campaign

_CLOSED_MESSAGE = "Their direct messages are closed to the bot, or they have left the server."
_UNKNOWN_USER_MESSAGE = "Discord has no user with that id."
_UNREACHABLE_USER_MESSAGES = {
    50007: _CLOSED_MESSAGE,
    50278: _CLOSED_MESSAGE,
    10013: _UNKNOWN_USER_MESSAGE,
    50033: _UNKNOWN_USER_MESSAGE,
}
"""The explanation of each JSON error code which means that a user cannot be written to."""


def get_or_open_direct_channel(client: DiscordClient, state: DiscordState, user_id: str) -> str:
    """Return the id of the direct message channel of `user_id`, opening it through `client` unless it is cached in
    `state`, and cache it there.

    Raise `MessageRefusedError` if the user is unknown or unreachable, and `ChannelError` on any other failure.
    """
    if state.bot_id != client.bot_user.id:
        state.bot_id, state.direct_channels = client.bot_user.id, {}
    if user_id not in state.direct_channels:
        try:
            state.direct_channels[user_id] = client.open_direct_channel(user_id)
        except RequestRefusedError as error:
            if error.code not in _UNREACHABLE_USER_MESSAGES:
                raise
            raise _convert_refusal(error) from None
    return state.direct_channels[user_id]


def send_message(
    campaign: Campaign, client: DiscordClient, message: OutgoingMessage, address: str, *, is_public: bool
) -> None:
    """Send `message` through `client` to `address`, which is a channel id if `is_public` is true and otherwise a user
    id, and save the Discord state of `campaign`.

    Raise `MessageRefusedError` if Discord refuses a request, and `ChannelError` on any other failure. A failed send can
    be repeated: the parts that it posted are found in the channel and skipped.
    """
    state = load_state(campaign)
    try:
        channel_id = address if is_public else get_or_open_direct_channel(client, state, address)
        posted_parts = _list_posted_parts(client, channel_id, state.interrupted_sends.get(message.key))
        state.interrupted_sends.setdefault(message.key, state.latest_ids.get(channel_id, 0))
        parts = split_content(f"**{escape_markup(message.subject)}**\n{escape_markup(message.text)}")
        for number, part in enumerate(parts, 1):
            if _normalize_content(part) not in posted_parts:
                nonce_source = f"{campaign.replay.campaign.id} {channel_id} {message.key} {number}"
                nonce = hashlib.sha256(nonce_source.encode()).hexdigest()[:24]
                client.create_message(channel_id, part, nonce, message.image if number == len(parts) else b"")
        del state.interrupted_sends[message.key]
    except RequestRefusedError as error:
        raise _convert_refusal(error) from None
    finally:
        save_state(campaign, state)


def _list_posted_parts(client: DiscordClient, channel_id: str, after_id: int | None) -> set[str]:
    parts: set[str] = set()
    for page in client.iter_message_pages(channel_id) if after_id is not None else ():
        messages = [message for message in page if message.id > (after_id or 0)]
        parts |= {_normalize_content(item.content) for item in messages if item.author.id == client.bot_user.id}
        if len(messages) < len(page):
            break
    return parts


def _normalize_content(content: str) -> str:
    """Return `content` without the reply token and surrounding whitespace, which can differ between send attempts."""
    return REPLY_TOKEN_PATTERN.sub("", content).strip()


def _convert_refusal(error: RequestRefusedError) -> MessageRefusedError:
    reason = _UNREACHABLE_USER_MESSAGES.get(error.code)
    return MessageRefusedError(reason or str(error), is_permanent=bool(reason))
