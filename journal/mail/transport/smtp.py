"""Transmission of emails over SMTP, always with TLS."""

import logging
import re
import smtplib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.message import EmailMessage

from journal.inbox.channel import ChannelError, MessageRefusedError
from journal.mail.config import CONFIG_PATH, MailConfig
from journal.mail.transport.credentials import TIMEOUT_SECONDS, Credentials, load_credentials

logger = logging.getLogger(__name__)

_DEAD_ADDRESS_PATTERN = re.compile(r"5\d\d #?5\.1\.(?![78]\b)\d+\b")
"""An RFC 3463 addressing status in a response to RCPT. 5.1.7 and 5.1.8 concern the sender's address."""


class SmtpSession:
    def __init__(self, server: smtplib.SMTP, credentials: Credentials, sender: str) -> None:
        self._server, self._credentials, self._sender = server, credentials, sender

    def send_email(self, message: EmailMessage, address: str) -> None:
        """Send `message` to `address`. Raise `MessageRefusedError` if the server refuses it, and `ChannelError` if the
        connection fails.
        """
        with _convert_errors(self._credentials):
            self._check_response(*self._server.mail(self._sender))
            self._check_response(*self._server.rcpt(address), is_for_recipient=True)
        with _convert_errors(self._credentials, may_have_sent=True):
            try:
                self._check_response(*self._server.data(message.as_bytes()))
            except smtplib.SMTPDataError as smtp_error:
                self._check_response(smtp_error.smtp_code, smtp_error.smtp_error)
                raise

    def _check_response(self, status_code: int, response: str | bytes, *, is_for_recipient: bool = False) -> None:
        logger.info("SMTP status %d", status_code)
        if 200 <= status_code < 300:
            return
        with suppress(OSError):
            self._server.rset()
        reason = f"{status_code} {_decode_response(response)}"
        raise MessageRefusedError(reason, is_permanent=is_for_recipient and bool(_DEAD_ADDRESS_PATTERN.match(reason)))


def verify_login(config: MailConfig) -> None:
    with open_session(config):
        pass


@contextmanager
def open_session(config: MailConfig) -> Iterator[SmtpSession]:
    """Connect and log in to the SMTP server in `config`, and yield the session. Raise `ChannelError` on failure, and
    `Trouble` if the server, the umpire's address or the password is not set, or `ca_file` is invalid.
    """
    credentials = load_credentials(config, "smtp")
    host, port, ssl_context = credentials.server.host, credentials.server.port, credentials.create_ssl_context()
    logger.info("Connecting to the SMTP server on port %d", port)
    with _convert_errors(credentials):
        server = (
            smtplib.SMTP_SSL(host, port, timeout=TIMEOUT_SECONDS, context=ssl_context)
            if credentials.server.uses_implicit_tls
            else smtplib.SMTP(host, port, timeout=TIMEOUT_SECONDS)
        )
    with closing(server):
        with _convert_errors(credentials):
            if not credentials.server.uses_implicit_tls:
                server.starttls(context=ssl_context)
            server.login(credentials.user, credentials.password)
        yield SmtpSession(server, credentials, str(config.umpire))
        with suppress(OSError):
            server.quit()


@contextmanager
def _convert_errors(credentials: Credentials, *, may_have_sent: bool = False) -> Iterator[None]:
    host = credentials.server.host
    try:
        yield
    except smtplib.SMTPAuthenticationError as smtp_error:
        response = f"{smtp_error.smtp_code} {_decode_response(smtp_error.smtp_error)}"
        raise ChannelError(credentials.format_login_error(response)) from None
    except smtplib.SMTPNotSupportedError:
        raise ChannelError(
            f"{host} offers no TLS or no login on this port, so nothing was sent. See {CONFIG_PATH}."
        ) from None
    except UnicodeError:
        raise ChannelError(
            "The server's name, the login or the password has a letter that SMTP cannot carry."
        ) from None
    except OSError as error:
        hint = credentials.format_connection_hint(error)
        raise ChannelError(f"Sending through {host} failed: {error}.{hint}", may_have_sent=may_have_sent) from None


def _decode_response(response: str | bytes) -> str:
    return response if isinstance(response, str) else response.decode(errors="replace")
