"""Operations on the campaign's mailbox: logging in and fetching messages."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from journal.errors import BadArgument, Trouble
from journal.inbox.evaluator import MessageCheck, ProcessingOptions
from journal.loader import edit_campaign, open_campaign
from journal.mail.channel import MailChannel
from journal.mail.config import CONFIG_PATH, load_mail_config
from journal.mail.mime.message import IncomingMessage
from journal.mail.transport import credentials, imap, smtp
from journal.operations.report import Report
from journal.operations.submissions import MailReport, create_deadline_checker, process_submissions
from journal.storage.campaign import Campaign


@dataclass(frozen=True)
class MailAccount(Report):
    """The umpire's mail server configuration.

    `fetches` and `sends` say whether IMAP and SMTP are configured. `logins` lists the distinct user names.
    """

    fetches: bool
    sends: bool
    logins: tuple[str, ...]


def get_mail_account(campaign: Campaign | Path) -> MailAccount:
    """Return the mail server configuration of `campaign`, which is a loaded campaign or its directory.

    Raise `Refused` if campaign.yaml or the address book is invalid.
    """
    mail_config = load_mail_config(open_campaign(campaign) if isinstance(campaign, Path) else campaign)
    logins_by_protocol = credentials.get_usernames(mail_config) if mail_config.umpire else {}
    return MailAccount(
        "imap" in logins_by_protocol, "smtp" in logins_by_protocol, tuple(dict.fromkeys(logins_by_protocol.values()))
    )


def require_mail_logins(campaign_directory: Path) -> tuple[str, ...]:
    """Return the mail logins configured for `campaign_directory`.

    Raise `Trouble` if there are none, and `Refused` if campaign.yaml or the address book is invalid.
    """
    if known_logins := get_mail_account(campaign_directory).logins:
        return known_logins
    raise Trouble(f"First give `umpire` (your address), and `imap` or `smtp`, in {CONFIG_PATH}.")


def save_mail_password(campaign_directory: Path, password: str, login: str | None = None) -> None:
    """Store `password` in the system keyring for `login`, or for every login of `campaign_directory` if `login` is
    None.

    Raise `BadArgument` if `password` is empty or `login` is unknown, `Trouble` if no mail server is configured, and
    `Refused` if campaign.yaml or the address book is invalid.
    """
    known_logins = require_mail_logins(campaign_directory)
    if not password or (login and login not in known_logins):
        raise BadArgument(f"Give the password for {' or '.join(known_logins)}.")
    for target_login in [login] if login else known_logins:
        credentials.save_password(target_login, password)


def verify_mail_account(campaign_directory: Path) -> MailAccount:
    """Log in to each mail server configured for `campaign_directory`, and return the account. No mail is read or sent.

    Raise `Trouble` for the first login that fails, and `Refused` if campaign.yaml or the address book is invalid.
    """
    mail_config = load_mail_config(open_campaign(campaign_directory))
    if mail_config.imap:
        imap.verify_login(mail_config)
    if mail_config.smtp:
        smtp.verify_login(mail_config)
    return get_mail_account(campaign_directory)


def fetch_mail(
    campaign_directory: Path,
    *,
    since: datetime | None = None,
    again: bool = False,
    partial: bool = False,
    replies: Path | None = None,
    proof: MessageCheck | None = None,
    late: MessageCheck | None = None,
    now: datetime | None = None,
) -> MailReport:
    """Fetch the mail for `campaign_directory`, process it as `read_mail` does, and return the report.

    The mailbox is not modified, and nothing is sent. `since`, `again`, `partial`, `replies`, `proof` and `late` are as
    for `read_mail`. `now` overrides the current time. A schedule's deadlines apply, as they do in a run.

    Raise `Trouble` if the mailbox is unreachable, in which case nothing is saved, and `Refused` if the campaign is
    invalid.
    """
    now, since = now or datetime.now(UTC), since and since.astimezone()
    with edit_campaign(campaign_directory) as campaign:
        deadline_check = late or (create_deadline_checker(campaign, now) if campaign.replay.campaign.schedule else None)
        options = ProcessingOptions(
            since=since,
            should_reprocess=again,
            allows_partial=partial,
            sender_check=proof,
            deadline_check=deadline_check,
        )
        channel = MailChannel(campaign, load_mail_config(campaign), since, again)
        return process_submissions(campaign, channel.receive_submissions(now), options, replies)


def fetch_messages(campaign_directory: Path, *, since: datetime | None = None) -> tuple[IncomingMessage, ...]:
    """Return the current turn's messages from the mailbox of `campaign_directory`, without processing or recording
    them.

    `since` excludes older messages. Pass the result to `read_mail` to process it. Raise `Trouble` if the mailbox is
    unreachable, and `Refused` if campaign.yaml or the address book is invalid.
    """
    campaign = open_campaign(campaign_directory)
    return imap.fetch_messages(campaign, load_mail_config(campaign), since=since, should_refetch=True).messages
