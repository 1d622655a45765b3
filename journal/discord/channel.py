"""Discord's implementations of `journal.inbox.channel.Channel`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from journal.discord.client import open_client
from journal.discord.config import CHANNEL_NAME, DiscordConfig, load_state, load_token, save_state
from journal.discord.receiver import Receiver
from journal.discord.sender import send_message
from journal.inbox.channel import SendFunction
from journal.inbox.submission import Submission
from journal.storage.campaign import Campaign


@dataclass(frozen=True)
class DiscordChannel:
    """The channel that reads all of Discord and sends direct messages. An address is a user id."""

    campaign: Campaign
    config: DiscordConfig
    should_notify_umpire: bool = True
    name: str = CHANNEL_NAME
    can_receive: bool = True
    can_send: bool = True

    def receive_submissions(self, now: datetime) -> Sequence[Submission]:
        state = load_state(self.campaign)
        with open_client(load_token(self.campaign)) as client:
            submissions = Receiver(self.campaign, self.config, state, client).receive_submissions()
        save_state(self.campaign, state)
        return submissions

    def get_address(self, player: str | None, preferred_address: str | None = None) -> str | None:
        if player:
            return self.config.players.get(player)
        return self.config.umpire if self.should_notify_umpire else None

    def is_automated_address(self, address: str) -> bool:
        return False

    @contextmanager
    def open_session(self) -> Iterator[SendFunction]:
        with open_client(load_token(self.campaign)) as client:
            client.bot_user  # noqa: B018 (the request verifies the token before any message is reserved)
            yield partial(send_message, self.campaign, client, is_public=isinstance(self, PublicChannel))


class PublicChannel(DiscordChannel):
    """The channel that posts in the club's Discord channel. It sends only the messages from the `posts` module, and
    never those in the outbox.
    """

    def get_address(self, player: str | None, preferred_address: str | None = None) -> str | None:
        return None if player else self.config.channel
