"""Installation and removal of a campaign's service."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from journal.errors import Trouble
from journal.loader import open_sound
from journal.mail.config import load_mail_config
from journal.mail.transport import credentials, encrypted_passwords
from journal.operations.report import Report
from journal.scheduler.service.managers import ServiceManager, Systemd, create_service_manager
from journal.scheduler.watch import get_log_path, get_service_name, require_local_campaign

_INHERITED_VARIABLES = (
    *("PATH", "SSL_CERT_FILE", "SSL_CERT_DIR", "PYTHON_KEYRING_BACKEND"),
    *("XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"),
)
"""The variables that locate git, the certificates and Fasti's own data. None of them holds a secret."""
_LOGIN_NOTICE = "It runs while this computer is awake and you are logged in."
_LINGER_NOTICE = "To keep it running after you log out, run `loginctl enable-linger`."


@dataclass(frozen=True)
class ServiceStatus(Report):
    """The status of a campaign's service: whether it `is_installed` on this computer, its `manager` and its `name`."""

    is_installed: bool
    manager: str
    name: str
    definition_path: Path
    """The unit, property list or task file."""
    log_path: Path
    """The log file of the runs."""
    notices: Sequence[str] = ()
    """The notices to show the umpire after installation."""


def get_service_status(campaign_directory: Path) -> ServiceStatus:
    """Return the status of the service of `campaign_directory`. This runs no program."""
    manager = create_service_manager(get_service_name(campaign_directory))
    path = manager.definition_path
    return ServiceStatus(path.is_file(), manager.title, manager.name, path, get_log_path(campaign_directory))


def install_service(campaign_directory: Path) -> ServiceStatus:
    """Install and start a user service that runs `fasti run --watch` in `campaign_directory`, replacing any other.

    Passwords that are only in environment variables are stored in the keyring, or else encrypted by systemd. Return the
    new status. Raise `Refused` if the campaign is invalid, and `Trouble` if it runs on GitHub, if a password is missing
    or cannot be stored safely, or if the service manager fails.
    """
    require_local_campaign(campaign_directory)
    manager = create_service_manager(get_service_name(campaign_directory))
    is_encrypted = _store_passwords(campaign_directory, manager)
    command = [sys.executable, "-P", "-m", "journal", "run", "--watch", str(campaign_directory.resolve())]
    environment = {name: os.environ[name] for name in _INHERITED_VARIABLES if os.environ.get(name)}
    if is_encrypted:
        environment[encrypted_passwords.DIRECTORY_VARIABLE] = str(encrypted_passwords.get_directory(manager.name))
    path, was_installed = manager.definition_path, manager.definition_path.is_file()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(manager.render_definition(command, environment))
    try:
        manager.start_service()
    except Trouble:
        if not was_installed:
            with suppress(Trouble):
                manager.remove_service()
            _delete_files(manager)
        raise
    notices = [_LOGIN_NOTICE, _LINGER_NOTICE] if isinstance(manager, Systemd) else [_LOGIN_NOTICE]
    return replace(get_service_status(campaign_directory), notices=notices)


def uninstall_service(campaign_directory: Path) -> ServiceStatus:
    """Stop and remove the service of `campaign_directory`, if any, and return the new status.

    The directory need not exist any longer. Raise `Trouble` if the service manager fails.
    """
    manager = create_service_manager(get_service_name(campaign_directory))
    if manager.definition_path.is_file():
        manager.remove_service()
        _delete_files(manager)
    return get_service_status(campaign_directory)


def _delete_files(manager: ServiceManager) -> None:
    manager.definition_path.unlink()
    encrypted_passwords.delete_passwords(manager.name)


def _store_passwords(campaign_directory: Path, manager: ServiceManager) -> bool:
    """Store the mail passwords of `campaign_directory` in the keyring, or else encrypted. Return whether they were
    encrypted.

    Encryption is available only if `manager` is systemd. Raise `Trouble` if a password is missing or neither method can
    store it.
    """
    config = load_mail_config(open_sound(campaign_directory))
    logins = [credentials.load_credentials(config, protocol) for protocol in credentials.get_usernames(config)]
    passwords_by_user = {login.user: login.password for login in logins}
    # The keyring has one password for each user name.
    if all(passwords_by_user[login.user] == login.password for login in logins):
        with suppress(Trouble):
            for user, password in passwords_by_user.items():
                credentials.save_password(user, password)
            return False
    if isinstance(manager, Systemd) and all(
        encrypted_passwords.save_password(manager.name, login.protocol, login.password) for login in logins
    ):
        return True
    raise Trouble(
        "The service would have no safe way to read your mail password. It needs a keyring (and one password for each "
        "login), or systemd 256 or later. You can keep `fasti run --watch` running yourself instead."
    )
