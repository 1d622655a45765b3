"""The interface of a channel, which only receives and sends. Every rule about submissions is in the pipeline."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol

from journal.errors import Trouble
from journal.inbox.reply_tokens import FOOTER_TEMPLATE, generate_reply_token
from journal.inbox.submission import Submission

UMPIRE_KEY = "(umpire)"


@dataclass(frozen=True, kw_only=True)
class OutgoingMessage:
    """A message for a player or the umpire, which any channel can send."""

    player: str | None
    """The recipient, or None for the umpire."""
    deduplication_key: str
    """The key that identifies duplicates among the messages for one `player`. Its first word is the message's kind."""
    subject: str
    text: str
    html: str = field(default="", repr=False)
    """An alternative to `text`, which refers to `image` as `cid:` followed by `IMAGE_CONTENT_ID`."""
    image: bytes = field(default=b"", repr=False)
    """The player's map, as a PNG."""
    channel: str = ""
    """The name of the preferred channel."""
    to: str | None = None
    """The preferred address. A channel uses it only if it is one of the recipient's."""
    in_reply_to: str | None = None
    """The `message_id` of the submission that this answers, which may be empty. None unless this is a reply."""
    reply_token: str = field(default_factory=generate_reply_token, repr=False)
    shows_token: bool = False
    """Whether a channel that cannot authenticate senders must print `reply_token`."""
    is_correction: bool = False
    """Whether this voids an earlier receipt. If so, it is sent again after an attempt with an unknown result."""

    @property
    def key(self) -> str:
        return build_message_key(self.player, self.deduplication_key)

    @property
    def kind(self) -> str:
        return self.deduplication_key.partition(" ")[0]

    @property
    def text_with_token(self) -> str:
        return self.text + f"\n{FOOTER_TEMPLATE.format(self.reply_token)}\n" * self.shows_token


IMAGE_CONTENT_ID = "map@fasti.invalid"


def build_message_key(player: str | None, deduplication_key: str) -> str:
    return f"{player or UMPIRE_KEY} {deduplication_key}"


class ChannelError(Trouble):
    """A channel is unusable for now. `may_have_sent` is true if it failed while a message was being transmitted."""

    def __init__(self, message: str, *, may_have_sent: bool = False) -> None:
        super().__init__(message)
        self.may_have_sent = may_have_sent


class MessageRefusedError(Trouble):
    """A channel refused one message. `is_permanent` is true only if the recipient's address can never be reached."""

    def __init__(self, message: str, *, is_permanent: bool = False) -> None:
        super().__init__(message)
        self.is_permanent = is_permanent


type SendFunction = Callable[[OutgoingMessage, str], None]
"""A function that sends a message to an address. It raises `MessageRefusedError` or `ChannelError` on failure."""


class Channel(Protocol):
    """A transport, such as mail or Discord, that exchanges messages with the players of one campaign."""

    @property
    def name(self) -> str: ...

    @property
    def can_receive(self) -> bool: ...

    @property
    def can_send(self) -> bool: ...

    def receive_submissions(self, now: datetime) -> Sequence[Submission]:
        """Return the submissions that may be new at the time `now`, each attributed to its possible senders. The caller
        ignores duplicates.

        This runs in the transaction that processes them, so a cursor saved here is committed only if they are. Raise
        `Trouble` if the channel cannot be read.
        """

    def get_address(self, player: str | None, preferred_address: str | None = None) -> str | None:
        """Return the address of `player`, or the umpire's if `player` is None, or None if there is none. A channel may
        return `preferred_address` if it is one of the recipient's.
        """

    def is_automated_address(self, address: str) -> bool:
        """Return whether `address` belongs to a program, which must not be written to."""

    def open_session(self) -> AbstractContextManager[SendFunction]:
        """Return a context manager that logs in and yields a send function. Raise `ChannelError` on failure."""
