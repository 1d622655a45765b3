"""The mail configuration: addresses and servers."""

import re
from email.utils import parseaddr
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from engine.kernel.forms import CaseInsensitive, CommaList, FileModel, PlayerId, SkipEmpty, parse_model
from engine.kernel.text import quote_value
from journal.errors import Trouble
from journal.inbox.state_files import PRIVATE_DIRECTORY, ensure_private_directory, write_gitignore
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import TURNS_DIRECTORY_NAME, is_inside_directory
from journal.storage.yaml.editor import YamlEditor
from journal.storage.yaml.emitter import format_inline_yaml

CONFIG_PATH = f"{PRIVATE_DIRECTORY}/mail.yaml"


_EMAIL_ADDRESS_PATTERN = re.compile(
    r"[\w!#$%&'*+/=^`{|}~-]+(\.[\w!#$%&'*+/=^`{|}~-]+)*@[a-z0-9-]+(\.[a-z0-9-]+)*", re.ASCII
)
_CONFIG_TEMPLATE = """\
# Addresses. Git ignores this folder, and nothing in it reaches the journal.
umpire:    # your own address
players:   # one address each, or several in [brackets]; mail is sent to the first
{players}
# To fetch and send mail, name your provider's servers, and run `fasti mail password`.
# imap: {{host: imap.example.org, port: 993, user: your-login}}
# smtp: {{host: smtp.example.org, port: 587, user: your-login}}
"""


def _validate_address(text: str) -> str:
    address = parseaddr(text.strip().removeprefix("mailto:"))[1].lower()
    if not _EMAIL_ADDRESS_PATTERN.fullmatch(address):
        raise ValueError(f"{quote_value(text)} is not a mail address, such as ann@example.org.")
    return address


MailAddress = Annotated[str, AfterValidator(_validate_address)]


class ServerConfig(FileModel):
    host: str
    port: int = Field(default=587, ge=1, le=65535)
    user: str | None = None
    """Your login on the server, if it differs from your address."""
    tls: CaseInsensitive[Literal["starttls", "implicit"]] | None = None
    """By default `implicit` on port 465, and `starttls` on any other."""
    ca_file: str | None = None
    """The full path of a PEM certificate to trust, for a server whose certificate is its own or a private CA's."""

    @property
    def uses_implicit_tls(self) -> bool:
        return self.tls == "implicit" if self.tls else self.port == 465


class ImapConfig(ServerConfig):
    port: int = Field(default=993, ge=1, le=65535)
    tls: CaseInsensitive[Literal["starttls", "implicit"]] | None = None
    """By default `starttls` on ports 143 and 1143, and `implicit` on any other."""
    folder: CommaList[str] = Field(default_factory=lambda: ["INBOX"])
    """The folder or label that the players' mail is in, or several."""

    @property
    def uses_implicit_tls(self) -> bool:
        return self.tls == "implicit" if self.tls else self.port not in (143, 1143)


class MailConfig(FileModel):
    """private/mail.yaml: the umpire's and the players' addresses, and the mail servers."""

    umpire: MailAddress | None = None
    notify: MailAddress | None = None
    """The address that receives mail for the umpire, if `umpire` is a mailbox that nobody reads."""
    players: SkipEmpty[dict[PlayerId, CommaList[MailAddress]]] = Field(default_factory=dict)
    smtp: ServerConfig | None = None
    imap: ImapConfig | None = None

    def get_address(self, player: str | None, preferred_address: str | None = None) -> str | None:
        """Return `preferred_address` if it belongs to `player`, or else their first address, or None if they have none.

        If `player` is None, return the umpire's address, preferring `notify`.
        """
        if player and preferred_address in self.players.get(player, ()):
            return preferred_address
        return next(iter(self.players.get(player, ())), None) if player else self.notify or self.umpire

    def find_players(self, address: str) -> list[str]:
        """Return the players that have `address` among their addresses."""
        return [player for player, addresses in self.players.items() if address.lower() in addresses]


def load_mail_config(campaign: Campaign) -> MailConfig:
    """Return the mail configuration of `campaign`, creating the private directory and a template file on first use.
    Raise `Refused` if the file is invalid.
    """
    players = "\n".join(f"  {format_inline_yaml(player)}:" for player in campaign.replay.campaign.players)
    directory = ensure_private_directory(campaign.directory)
    file = YamlEditor(
        campaign.directory, f"{directory.name}/mail.yaml", initial_text=_CONFIG_TEMPLATE.format(players=players)
    )
    if not staged_filesystem.is_file(file.path):
        staged_filesystem.write_file(file.path, file.text, private=True)
    return parse_model(file.document, MailConfig, campaign.replay.position.names)


def protect_drafts_directory(campaign: Campaign, directory: Path) -> None:
    """Write a .gitignore in `directory` if it is inside `campaign`, since drafts contain addresses and secrets.

    Raise `Trouble` if `directory` could be published: it is under the turns directory, or it is inside `campaign`,
    outside the private directory, and has files other than drafts.
    """
    campaign_directory = campaign.directory
    if not is_inside_directory(campaign_directory, directory):
        return
    other_files = [
        file_name
        for file_name in staged_filesystem.list_entry_names(directory)
        if not file_name.endswith(".eml") and file_name != ".gitignore"
    ]
    if is_inside_directory(campaign_directory / TURNS_DIRECTORY_NAME, directory) or (
        other_files and not is_inside_directory(ensure_private_directory(campaign_directory), directory)
    ):
        raise Trouble(
            f"Mail holds addresses, and {directory} could be published. Use a new folder, such as private/out."
        )
    write_gitignore(directory)
