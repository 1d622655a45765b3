"""An in-memory mail server, and a scheduled double-blind campaign that uses it."""

import email
import email.policy
from contextlib import nullcontext
from datetime import timedelta

from journal.mail.incoming.attribution import attribute_messages
from journal.mail.mime.message import parse_message
from tests.mail.servers import PASSWORD
from tests.scheduler.helpers import SCHEDULE, START_TIME, build_reply
from tests.support import run_fasti, write_campaign, write_file

SITE_URL = "https://club.example.org/"


class MemoryMail:
    """A replacement for the IMAP and SMTP transports, with a simulated clock. `sent` has the mails by local part."""

    def __init__(self, monkeypatch):
        self.now, self.sent, self._received = START_TIME, {}, []
        monkeypatch.setattr("journal.scheduler.github_setup.verify_mail_account", lambda campaign_directory: None)
        for name in ("FASTI_IMAP_PASSWORD", "FASTI_SMTP_PASSWORD"):
            monkeypatch.setenv(name, PASSWORD)
        monkeypatch.setattr("journal.mail.transport.smtp.open_session", lambda config: nullcontext(self))
        monkeypatch.setattr(
            "journal.mail.channel.MailChannel.receive_submissions",
            lambda channel, now: attribute_messages(channel.campaign, channel.config, self._received),
        )

    def send_email(self, message, address):
        parsed_message = email.message_from_bytes(bytes(message), policy=email.policy.default)
        self.sent.setdefault(address.partition("@")[0], []).append(parsed_message)

    def reply_as(self, player, text):
        """Deliver `text` as the reply of `player` to their latest mail."""
        arrival_time = self.now + timedelta(seconds=len(self._received) + 1)
        data = bytes(build_reply(self.sent[player][-1], text))
        self._received.append(parse_message(data, "mail", arrival_time, arrived_at=arrival_time))

    def run_scheduler(self, campaign_directory, *options, **delay):
        """Advance the clock by ten minutes and `delay`, and return the result of `fasti run` with `options`."""
        self.now += timedelta(minutes=10, **delay)
        return run_fasti("run", campaign_directory, "--now", self.now.isoformat(), *options)


def write_scheduled_campaign(campaign_directory, campaign, addressed_players):
    """Write `campaign` with a schedule, a site and a mail address for each of `addressed_players`."""
    write_campaign(campaign_directory, campaign | {"schedule": SCHEDULE, "site_url": SITE_URL})
    addresses = {player: f"{player}@example.org" for player in addressed_players}
    servers = {"imap": {"host": "localhost"}, "smtp": {"host": "localhost"}}
    write_file(
        campaign_directory / "private/mail.yaml", {"umpire": "umpire@example.org", "players": addresses} | servers
    )
    return campaign_directory
