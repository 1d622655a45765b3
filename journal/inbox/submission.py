"""The channel-independent model of one received message from one sender."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from engine.kernel.problems import Problem

UMPIRE_CHANNEL = "umpire"
"""The channel name of what the umpire enters at the desk, by a command or through the API."""
PULL_REQUEST_CHANNEL = "pull request"


@dataclass(frozen=True)
class TextPart:
    file: str
    """The file name used in problems. Line numbers are relative to `text`, not to the raw message."""
    text: str
    is_sheet: bool = False
    """Whether this part is an attached YAML file, which consists entirely of orders."""


@dataclass(frozen=True)
class Photograph:
    name: str
    content: bytes = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Submission:
    channel: str
    """The name of the channel that received it."""
    identity: str
    """The external id. It is the same whenever the message is received again, and differs if it was edited."""
    date: datetime
    """The arrival time, which decides the turn, the deadline and precedence."""
    file: str
    """The name of the source, for problems and reports."""
    has_invalid_date: bool = False
    """Whether the message states an impossible time, so that `date` is a guess that must not decide precedence."""
    sender: str = ""
    """The sender's address on the channel. It is empty if the umpire supplied the content."""
    players: Sequence[str] = ()
    """The ids of the players who match `sender`. The submission is entered only if there is exactly one."""
    is_from_umpire: bool = False
    """Whether `sender` is an address of the umpire, who may also be a player."""
    unknown_sender_message: str = "This is from no player."
    """The explanation for the umpire, if `players` does not have exactly one id."""
    is_authenticated: bool = False
    """Whether the channel or the umpire has verified the sender."""
    is_chat: bool = False
    """Whether the message is from a group conversation, in which a message without orders needs no reply."""
    expects_reply: bool = True
    """Whether the sender expects a reply. If false, one is sent only to correct an earlier receipt or query."""
    subject: str = ""
    message_id: str = ""
    """The id by which a reply refers to this message."""
    references: Sequence[str] = ()
    """The ids of the messages that this one replies to."""
    reply_tokens: frozenset[str] = frozenset()
    """The reply tokens in the message. They are removed from its text, part of which may be published."""
    bounced_tokens: frozenset[str] = frozenset()
    """The reply tokens of the outgoing messages that this one reports as undeliverable."""
    is_automatic: bool = False
    """Whether this is Fasti's own message, a bounce, an auto-reply, or a message that the umpire has deleted."""
    parts: Sequence[TextPart] = ()
    photographs: Sequence[Photograph] = ()
    error: Problem | None = None
    """The problem that prevents the message from being read."""
    warning: Problem | None = None
    """A warning about a part of the message that was not read."""
