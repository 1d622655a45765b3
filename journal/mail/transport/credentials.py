"""Credentials for the umpire's mail servers, and error messages for failed logins."""

import os
import re
import ssl
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import keyring
from keyring.errors import KeyringError

from journal.errors import Trouble
from journal.mail.config import CONFIG_PATH, MailConfig, ServerConfig
from journal.mail.transport import encrypted_passwords

type MailProtocol = Literal["imap", "smtp"]

TIMEOUT_SECONDS = 60
"""The socket timeout for mail servers."""

scheduled_run_passwords: ContextVar[Mapping[str, str] | None] = ContextVar("lent", default=None)
"""The passwords, by protocol, that a scheduled run has read from the campaign's encrypted file."""

_KEYRING_SERVICE = "fasti"
_APP_PASSWORD_PATTERN = re.compile(r"[a-z]{4}([ -]?[a-z]{4}){3}")
_UNTRUSTED_ISSUER_CODES = (2, 18, 19, 20, 21)
"""OpenSSL's verification errors for a self-signed certificate or an unknown issuer."""
_APP_PASSWORD_HINT = "This provider takes only an app password, which you make in the account's security settings."
_NO_PASSWORD_HINT = "This provider takes no password from any program. Give the campaign a mailbox with another."
_HINTS_BY_DOMAIN = {
    **dict.fromkeys(
        ("gmail.com", "googlemail.com", "yahoo.com", "aol.com", "me.com", "fastmail.com"), _APP_PASSWORD_HINT
    ),
    **dict.fromkeys(("outlook.com", "office365.com", "hotmail.com", "live.com"), _NO_PASSWORD_HINT),
}


@dataclass(frozen=True)
class Credentials:
    protocol: MailProtocol
    server: ServerConfig
    user: str
    password: str = field(repr=False)

    def format_login_error(self, reason: str) -> str:
        """Return an error message with the server's `reason`, from which the password is redacted, and a
        provider-specific hint.
        """
        default_hint = f"Check `user` under `{self.protocol}` in {CONFIG_PATH}, and the password."
        hint = _HINTS_BY_DOMAIN.get(".".join(self.server.host.lower().split(".")[-2:]), default_hint)
        redacted_reason = " ".join(reason.replace(self.password, "(the password)").split()).rstrip(".")
        return f'{self.server.host} refused the login of {self.user}, saying "{redacted_reason}". {hint}'

    def create_ssl_context(self) -> ssl.SSLContext:
        """Return a verifying TLS context that also trusts the server's `ca_file`. Raise `Trouble` if it is invalid."""
        context = ssl.create_default_context()
        if ca_file := self.server.ca_file:
            try:
                context.load_verify_locations(Path(ca_file).expanduser())
            except OSError:
                raise Trouble(
                    f"`ca_file` under `{self.protocol}` in {CONFIG_PATH} must be the full path of a PEM certificate."
                ) from None
            context.verify_flags &= ~ssl.VERIFY_X509_STRICT  # Home-made CAs often lack the key usage extension.
        return context

    def format_connection_hint(self, error: Exception) -> str:
        """Return the likely remedy for a connection `error`, with a leading space, or an empty string."""
        location = f"under `{self.protocol}` in {CONFIG_PATH}"
        if isinstance(error, ssl.SSLCertVerificationError):
            if error.verify_code in _UNTRUSTED_ISSUER_CODES:
                return f" If the server has its own certificate authority, give its file as `ca_file` {location}."
        elif isinstance(error, ssl.SSLError) and self.server.uses_implicit_tls:
            return f" This port does not start with TLS. Put `tls: starttls` {location}."
        elif "timed out" in str(error) and not self.server.uses_implicit_tls:
            return f" If this port starts with TLS, put `tls: implicit` {location}."
        return ""


def normalize_password(password: str) -> str:
    """Return `password` without zero-width characters and line endings, and with non-ASCII whitespace replaced by
    spaces, since pasting adds these.

    Surrounding whitespace is stripped only if it has the format of an app password.
    """
    password = re.sub(r"[\u200b-\u200f\u2060\ufeff\r\n]", "", re.sub(r"[^\S\x00-\x7f]", " ", password))
    return password.strip() if _APP_PASSWORD_PATTERN.fullmatch(password.strip()) else password


def get_password_variable(protocol: MailProtocol) -> str:
    return f"FASTI_{protocol.upper()}_PASSWORD"


def get_usernames(config: MailConfig) -> dict[MailProtocol, str]:
    """Return the username for each server in `config`, by protocol. It defaults to the umpire's address, and a server
    with neither is omitted.
    """
    servers: dict[MailProtocol, ServerConfig | None] = {"imap": config.imap, "smtp": config.smtp}
    return {protocol: user for protocol, server in servers.items() if server and (user := server.user or config.umpire)}


def load_credentials(config: MailConfig, protocol: MailProtocol) -> Credentials:
    """Return the credentials for the `protocol` server in `config`. Raise `Trouble` if the server, the umpire's address
    or the password is missing.

    The password is the first found in: the environment, the service's encrypted file, the keyring, the environment
    variable of a server with the same username, and the scheduled run's passwords.
    """
    server, usernames = config.imap if protocol == "imap" else config.smtp, get_usernames(config)
    action = "fetch" if protocol == "imap" else "send"
    if not server or not config.umpire:
        raise Trouble(f"To {action} mail, give `umpire` (your address) and `{protocol}` in {CONFIG_PATH}.")
    user = usernames[protocol]
    shared_passwords = [
        os.environ.get(get_password_variable(other_protocol))
        for other_protocol in usernames
        if usernames[other_protocol] == user
    ]
    if (
        password := os.environ.get(get_password_variable(protocol))
        or encrypted_passwords.load_password(protocol)
        or _get_keyring_password(user)
        or next(filter(None, shared_passwords), None)
        or _get_scheduled_run_password(protocol)
    ):
        return Credentials(protocol, server, user, normalize_password(password))
    raise Trouble(
        f"To {action} mail, run `fasti mail password`, or put the password for {user} in the environment variable "
        f"{get_password_variable(protocol)}."
    )


def save_password(user: str, password: str) -> None:
    try:
        keyring.set_password(_KEYRING_SERVICE, user, password)
    except KeyringError:
        raise Trouble(
            "This computer has no keyring that Fasti can open. Put the password in the environment variables "
            f"{get_password_variable('imap')} and {get_password_variable('smtp')}."
        ) from None


def _get_scheduled_run_password(protocol: MailProtocol) -> str | None:
    return (scheduled_run_passwords.get() or {}).get(protocol)


def _get_keyring_password(user: str) -> str | None:
    with suppress(KeyringError):  # A headless server has no keyring.
        return keyring.get_password(_KEYRING_SERVICE, user)
    return None
