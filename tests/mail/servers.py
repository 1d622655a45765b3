"""Real mail servers on loopback, under TLS: Dovecot for IMAP, and aiosmtpd for SMTP.

Most tests need only `mail_servers`:

    mail_servers.configure_campaign(campaign_directory)           # add both servers to private/mail.yaml
    mail_servers.deliver_message(build_message("ann", "Hold"))    # append to the umpire's mailbox
    mail_servers.list_sent_to("ann@example.org")                  # messages sent to an address, oldest first

The passwords and the certificate authority are set in environment variables, which subprocesses inherit.
"""

import grp
import imaplib
import itertools
import os
import pwd
import shutil
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from email import message_from_bytes, policy
from pathlib import Path

import pytest
import trustme

from tests.mail.builders import update_yaml

HOST, UMPIRE_ADDRESS, PASSWORD = "127.0.0.1", "umpire@example.org", "tessera"

_DOVECOT_CONFIG = """
base_dir = {home}/run
state_dir = {home}/state
log_path = {home}/log
protocols = imap
listen = 127.0.0.1
ssl = required
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {login_user}
first_valid_uid = 1
mail_fsync = never
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {starttls}
  }}
  inet_listener imaps {{
    port = {implicit}
  }}
}}
"""
_DOVECOT_2_3_CONFIG = """
ssl_cert = <{home}/server.pem
ssl_key = <{home}/server.pem
mail_location = maildir:~/Maildir
passdb {{
  driver = static
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={home}/mail/%u
}}
"""
_DOVECOT_2_4_CONFIG = """\
dovecot_config_version = 2.4.0
dovecot_storage_version = 2.4.0
ssl_server_cert_file = {home}/server.pem
ssl_server_key_file = {home}/server.pem
mail_driver = maildir
mail_path = ~/Maildir
mail_home = {home}/mail/%{{user}}
mail_uid = {user}
mail_gid = {group}
passdb static {{
  password = {password}
}}
"""
_user_counter = itertools.count(1)


def _find_free_port():
    with socket.create_server((HOST, 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="session")
def _certificates(tmp_path_factory):
    """The path of a test CA's certificate, and a server certificate that it has signed."""
    authority, ca_path = trustme.CA(), tmp_path_factory.mktemp("tls") / "authority.pem"
    authority.cert_pem.write_to_path(ca_path)
    return ca_path, authority.issue_cert(HOST)


@pytest.fixture(scope="session")
def _dovecot_ports(_certificates):
    """The ports of a running Dovecot, by TLS mode. It accepts any user with `PASSWORD`, and gives each a mailbox."""
    if not (executable := shutil.which("dovecot", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")):
        skip_or_fail = pytest.fail if os.environ.get("FASTI_NEED_DOVECOT") else pytest.skip
        skip_or_fail("Dovecot is not installed, so IMAP cannot be tested. Run scripts/get_dovecot.sh.")
    # Dovecot refuses to serve mail as root, so its directory must be accessible to another user.
    is_root = os.geteuid() == 0
    owner = pwd.getpwnam("dovecot") if is_root else pwd.getpwuid(os.geteuid())
    ports = {"starttls": _find_free_port(), "implicit": _find_free_port()}
    with tempfile.TemporaryDirectory(prefix="imap", ignore_cleanup_errors=True) as directory:
        home = Path(directory)
        home.chmod(0o755)
        (home / "mail").mkdir()
        shutil.chown(home / "mail", owner.pw_uid)
        _certificates[1].private_key_and_cert_chain_pem.write_to_path(home / "server.pem")
        is_version_2_3 = subprocess.check_output([executable, "--version"]).startswith(b"2.3")
        config_text = ((_DOVECOT_2_3_CONFIG if is_version_2_3 else _DOVECOT_2_4_CONFIG) + _DOVECOT_CONFIG).format(
            home=home,
            user=owner.pw_name,
            group=grp.getgrgid(owner.pw_gid).gr_name,
            login_user="dovenull" if is_root else owner.pw_name,
            password=PASSWORD,
            **ports,
        )
        (home / "dovecot.conf").write_text(config_text)
        with subprocess.Popen([executable, "-F", "-c", home / "dovecot.conf"]) as server:
            try:
                _wait_for_port(server, ports["starttls"])
                yield ports
            finally:
                server.terminate()


def _wait_for_port(server, port):
    for _ in range(600):
        assert server.poll() is None, f"Dovecot exited with code {server.returncode}."
        with socket.socket() as probe:
            if probe.connect_ex((HOST, port)) == 0:
                return
        time.sleep(0.05)
    pytest.fail(f"Dovecot accepted no connection on port {port} within 30 seconds.")


class ImapMailbox:
    """An IMAP client for the umpire's mailbox, which delivers messages and inspects their flags."""

    def __init__(self, ports, ca_path):
        self.ports, self.user = ports, f"umpire-{next(_user_counter)}"
        self.settings = {"host": HOST, "port": ports["implicit"], "user": self.user}
        self.client = imaplib.IMAP4_SSL(HOST, ports["implicit"], ssl_context=ssl.create_default_context(cafile=ca_path))
        self.client.login(self.user, PASSWORD)

    def deliver_message(self, message, *, received_at=None, mailbox_name="INBOX", flags=None):
        """Append `message` to `mailbox_name`, with `received_at` (default: now) as its arrival time."""
        if mailbox_name != "INBOX":
            self.client.create(mailbox_name)
        assert self.client.append(mailbox_name, flags, received_at or datetime.now(UTC), bytes(message))[0] == "OK"

    def list_flags(self):
        """Return the set of flags of each message in INBOX."""
        self.client.select("INBOX", readonly=True)
        lines = self.client.fetch("1:*", "(FLAGS)")[1]
        return [{flag.decode() for flag in imaplib.ParseFlags(line)} - {"\\Recent"} for line in lines]


@pytest.fixture
def inbox(_dovecot_ports, _certificates, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(_certificates[0]))
    monkeypatch.setenv("FASTI_IMAP_PASSWORD", PASSWORD)
    mailbox = ImapMailbox(_dovecot_ports, _certificates[0])
    yield mailbox
    mailbox.client.logout()


class SmtpRecorder:
    """An aiosmtpd handler that records messages. `failures` maps a recipient to a failure to inject once.

    A failure may be a response to DATA, or `RCPT ` and a response to that.
    """

    def __init__(self, settings):
        self.settings, self.messages, self.recipients, self.failures = settings, [], [], {}

    def list_sent_to(self, address):
        return [
            message for message, recipient in zip(self.messages, self.recipients, strict=True) if recipient == address
        ]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.failures.get(address) == "hang up early":
            del self.failures[address]
            server.transport.abort()
        if self.failures.get(address, "").startswith("RCPT "):
            return self.failures.pop(address).removeprefix("RCPT ")
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        (address,) = envelope.rcpt_tos
        failure = self.failures.pop(address, None)
        if failure == "refuse":
            return "451 Try later"
        if failure and failure[0].isdigit():
            return failure
        message = message_from_bytes(envelope.content, policy=policy.default)
        assert message["To"].addresses[0].addr_spec == address
        self.messages.append(message)
        self.recipients.append(address)
        if failure == "hang up late":
            server.transport.abort()
        return "250 OK"


@pytest.fixture
def smtp_server(_certificates, monkeypatch):
    """A factory for `with smtp_server(tls) as recorder`, where `tls` is "starttls", "implicit" or None."""
    from aiosmtpd.controller import Controller
    from aiosmtpd.smtp import AuthResult

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    _certificates[1].configure_cert(context)
    monkeypatch.setenv("SSL_CERT_FILE", str(_certificates[0]))
    monkeypatch.setenv("FASTI_SMTP_PASSWORD", PASSWORD)
    tls_options = {
        "starttls": {"tls_context": context, "require_starttls": True},
        "implicit": {"ssl_context": context, "auth_require_tls": False},
        None: {"auth_require_tls": False},
    }

    def authenticate_user(server, session, envelope, mechanism, credentials):
        return AuthResult(
            success=(credentials.login, credentials.password) == (UMPIRE_ADDRESS.encode(), PASSWORD.encode()),
            handled=False,
        )

    @contextmanager
    def start_server(tls="starttls"):
        recorder = SmtpRecorder({"host": HOST, "port": _find_free_port(), "tls": tls})
        server = Controller(
            recorder,
            HOST,
            recorder.settings["port"],
            ready_timeout=30,
            authenticator=authenticate_user,
            **tls_options[tls],
        )
        server.start()
        try:
            yield recorder
        finally:
            server.stop()

    return start_server


class MailServers:
    def __init__(self, inbox, smtp_recorder):
        self.inbox, self.smtp_recorder = inbox, smtp_recorder
        self.deliver_message, self.list_sent_to = inbox.deliver_message, smtp_recorder.list_sent_to
        self.settings = {"umpire": UMPIRE_ADDRESS, "imap": inbox.settings, "smtp": smtp_recorder.settings}

    def configure_campaign(self, campaign_directory):
        update_yaml(campaign_directory / "private/mail.yaml", lambda mail_config: mail_config.update(self.settings))
        return campaign_directory


@pytest.fixture
def mail_servers(inbox, smtp_server):
    with smtp_server() as smtp_recorder:
        yield MailServers(inbox, smtp_recorder)


@pytest.fixture
def disabled_map_rendering(monkeypatch):
    """Skip the map image, which takes most of the time needed to write a report."""
    monkeypatch.setattr("journal.mail.outgoing.turn_reports.TurnReportBuilder.map_png", b"")
