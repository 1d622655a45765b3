"""Fetching of the campaign's mail over IMAP, always with TLS. Mailboxes are opened read-only, so no flags change."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import CapabilityError, IMAPClientAbortError, IMAPClientError, LoginError
from pydantic import BaseModel

from engine.kernel.text import join_with_conjunction, quote_value
from journal.errors import Trouble
from journal.inbox.state_files import load_shared_state, save_shared_state
from journal.inbox.turn_timing import get_turn_opened_time
from journal.mail.config import CONFIG_PATH, MailConfig
from journal.mail.mime.message import MAX_MESSAGE_BYTES, IncomingMessage, parse_message
from journal.mail.transport.credentials import TIMEOUT_SECONDS, Credentials, load_credentials
from journal.storage.campaign import Campaign

logger = logging.getLogger(__name__)

LOOKBACK_PERIOD = timedelta(days=30)
"""How long before a turn opened a message for it may have been sent."""
MAX_SMALL_MESSAGE_BYTES = 500_000
"""A larger message is fetched only if it is from a player, and only once in each stage of a turn."""

_STATE_FILE_NAME = "mail-fetched.json"
_FETCH_BATCH_SIZE = 50


class FetchState(BaseModel):
    first: datetime | None = None
    """The time of the first fetch."""
    stage: str = ""
    newest: dict[str, int] = {}
    """The highest UID read during `stage`, by mailbox."""


@dataclass(frozen=True)
class FetchResult:
    messages: tuple[IncomingMessage, ...]
    """The messages, dated and sorted by their arrival time at the server."""
    state: FetchState
    """The state for `save_fetch_state` to save once the messages have been processed."""


def fetch_messages(
    campaign: Campaign,
    config: MailConfig,
    *,
    since: datetime | None = None,
    should_refetch: bool = False,
    now: datetime | None = None,
) -> FetchResult:
    """Fetch from the mailboxes in `config` the new messages for `campaign`, plus the players' messages of this turn,
    which may need reprocessing. Return them with the unsaved fetch state. A message over `MAX_SMALL_MESSAGE_BYTES` is
    fetched only if it is new and from a player.

    `since` sets the start of the search. It and `should_refetch` ignore the stored UIDs. `now` overrides the time
    recorded for the first fetch. Raise `Trouble` if the credentials or a mailbox are missing, `ca_file` is invalid, or
    the connection or login fails.
    """
    credentials, replay = load_credentials(config, "imap"), campaign.replay
    assert config.imap
    previous_state = load_shared_state(campaign, _STATE_FILE_NAME, FetchState)
    stage = " ".join([str(len(replay.complete_turns) + 1), replay.state, *replay.waiting])
    state = FetchState(first=min(filter(None, (previous_state.first, now or datetime.now(UTC)))), stage=stage)
    last_uids = previous_state.newest if previous_state.stage == stage and not (should_refetch or since) else {}
    opened_time = get_turn_opened_time(campaign)
    start = since or (opened_time or state.first or datetime.now(UTC)) - LOOKBACK_PERIOD
    messages: list[IncomingMessage] = []
    with _open_session(credentials) as client:
        for mailbox_name in config.imap.folder:
            mailbox = _Mailbox(client, credentials, mailbox_name)
            uids = mailbox.find_uids_since(start)
            messages += mailbox.iter_messages(uids, config, last_uids.get(mailbox.key, 0), opened_time or start)
            state.newest[mailbox.key] = max(uids, default=0)
    logger.info("Fetched %d messages from %d folders", len(messages), len(config.imap.folder))
    return FetchResult(tuple(sorted(messages, key=lambda message: message.date)), state)


def save_fetch_state(campaign: Campaign, fetch_result: FetchResult) -> None:
    save_shared_state(campaign, _STATE_FILE_NAME, fetch_result.state)


def verify_login(config: MailConfig) -> None:
    credentials = load_credentials(config, "imap")
    assert config.imap
    with _open_session(credentials) as client:
        for mailbox_name in config.imap.folder:
            _Mailbox(client, credentials, mailbox_name)


class _Mailbox:
    def __init__(self, client: IMAPClient, credentials: Credentials, mailbox_name: str) -> None:
        self.client, self.name = client, mailbox_name
        try:
            select_response = client.select_folder(mailbox_name, readonly=True)
        except IMAPClientAbortError:
            raise
        except IMAPClientError:
            available_names = join_with_conjunction(
                quote_value(available_name) for _, _, available_name in client.list_folders()
            )
            raise Trouble(
                f"The mailbox has no folder {quote_value(mailbox_name)}. It has {available_names}. See {CONFIG_PATH}."
            ) from None
        self.key = f"{credentials.user} {credentials.server.host} {mailbox_name} {select_response[b'UIDVALIDITY']}"

    def find_uids_since(self, start: datetime) -> list[int]:
        """Return the sorted UIDs of the undeleted, non-draft messages since the day before `start`, as servers compare
        whole days in their own time zone.
        """
        return sorted(self.client.search(["UNDELETED", "UNDRAFT", "SINCE", (start - timedelta(days=1)).date()]))

    def iter_messages(
        self, uids: list[int], config: MailConfig, last_read_uid: int, opened_time: datetime
    ) -> Iterator[IncomingMessage]:
        small_uids, large_uids = [], []
        for uid, attributes in self._fetch_attributes(uids, "RFC822.SIZE", "BODY.PEEK[HEADER]"):
            header_message, is_new = self._parse_message(uid, attributes), uid > last_read_uid
            is_from_player = bool(config.find_players(header_message.sender)) and not header_message.is_automatic
            if attributes[b"RFC822.SIZE"] <= MAX_SMALL_MESSAGE_BYTES and (
                is_new or (is_from_player and header_message.date >= opened_time)
            ):
                small_uids.append(uid)
            elif is_new and is_from_player:
                large_uids.append(uid)
        for batch in (small_uids, *([uid] for uid in large_uids)):
            for uid, attributes in self._fetch_attributes(batch, f"BODY.PEEK[]<0.{MAX_MESSAGE_BYTES + 1}>"):
                yield self._parse_message(uid, attributes)

    def _fetch_attributes(self, uids: list[int], *items: str) -> Iterator[tuple[int, dict[bytes, Any]]]:
        """Fetch `items` and the arrival time for `uids`, and yield each UID with its attributes, skipping deleted
        messages and unsolicited flag updates.
        """
        for start in range(0, len(uids), _FETCH_BATCH_SIZE):
            response = self.client.fetch(uids[start : start + _FETCH_BATCH_SIZE], ["INTERNALDATE", *items])
            yield from (
                (uid, attributes) for uid, attributes in sorted(response.items()) if b"INTERNALDATE" in attributes
            )

    def _parse_message(self, uid: int, attributes: dict[bytes, Any]) -> IncomingMessage:
        data = next((value for item, value in attributes.items() if item.startswith(b"BODY[")), None) or b""
        arrived_at = attributes[b"INTERNALDATE"].astimezone(UTC)
        return parse_message(data, f"{self.name}#{uid}", arrived_at, arrived_at=arrived_at)


@contextmanager
def _open_session(credentials: Credentials) -> Iterator[IMAPClient]:
    server, ssl_context = credentials.server, credentials.create_ssl_context()
    logger.info("Connecting to the IMAP server on port %d", server.port)
    try:
        client = IMAPClient(
            server.host, server.port, ssl=server.uses_implicit_tls, ssl_context=ssl_context, timeout=TIMEOUT_SECONDS
        )
        client.normalise_times = False
        try:
            if not server.uses_implicit_tls:
                client.starttls(ssl_context)
            client.login(credentials.user, credentials.password)
            yield client
            with suppress(IMAPClientError, OSError):
                client.logout()
        finally:
            with suppress(OSError):
                client.shutdown()
    except LoginError as login_error:
        raise Trouble(credentials.format_login_error(str(login_error).removeprefix("b'").removesuffix("'"))) from None
    except CapabilityError:
        raise Trouble(f"{server.host} offers no TLS on this port, so nothing was fetched. See {CONFIG_PATH}.") from None
    except UnicodeError:
        raise Trouble("The server's name, the login or the password has a letter that IMAP cannot carry.") from None
    except (IMAPClientError, OSError) as error:
        raise Trouble(
            f"Fetching from {server.host} failed: {error}.{credentials.format_connection_hint(error)}"
        ) from None
