"""Templates, and the rendering of outgoing messages as emails."""

import email.policy
from email.headerregistry import Address, HeaderRegistry, MessageIDHeader
from email.message import EmailMessage
from email.utils import formatdate
from functools import cache
from typing import Any, cast

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from engine.kernel.text import replace_control_characters
from journal.inbox.channel import IMAGE_CONTENT_ID, OutgoingMessage
from journal.inbox.receipts import get_person_name
from journal.mail.config import MailConfig
from journal.mail.mime.auto_reply import FASTI_HEADER
from journal.storage.campaign import Campaign

# As an unstructured header, a message id longer than a line would be encoded, which breaks threading.
_HEADER_REGISTRY = HeaderRegistry()
_HEADER_REGISTRY.map_to_type("in-reply-to", cast(Any, MessageIDHeader))
_HEADER_REGISTRY.map_to_type("references", cast(Any, MessageIDHeader))
EMAIL_POLICY = email.policy.SMTP.clone(cte_type="7bit", header_factory=_HEADER_REGISTRY)


@cache
def _get_template_environment() -> Environment:
    return Environment(
        loader=PackageLoader("journal.mail"),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_template(template_name: str, **values: Any) -> str:
    return _get_template_environment().get_template(template_name).render(values).strip() + "\n"


def render_email(campaign: Campaign, config: MailConfig, message: OutgoingMessage, address: str | None) -> EmailMessage:
    """Return `message` as an email to `address`, from the umpire's address in `config` under the title of `campaign`. A
    missing address or sender is omitted, for the umpire to fill in.
    """
    email_message, replay = EmailMessage(EMAIL_POLICY), campaign.replay
    if config.umpire:
        email_message["From"] = Address(_sanitize_header(replay.campaign.title)[:60], addr_spec=config.umpire)
    if address:
        email_message["To"] = Address(_sanitize_header(get_person_name(replay, message.player))[:60], addr_spec=address)
    email_message["Subject"] = _sanitize_header(message.subject)
    email_message["Date"] = formatdate(localtime=True)
    email_message["Message-ID"] = f"<{message.reply_token}@{(config.umpire or 'fasti.invalid').rpartition('@')[2]}>"
    if message.in_reply_to and message.channel == "mail":
        email_message["In-Reply-To"] = email_message["References"] = message.in_reply_to
    # RFC 3834, and its Exchange equivalent, suppress auto-replies.
    email_message["Auto-Submitted"] = "auto-generated" if message.in_reply_to is None else "auto-replied"
    email_message["X-Auto-Response-Suppress"] = "OOF, AutoReply"
    email_message[FASTI_HEADER] = "1"
    email_message.set_content(message.text_with_token.encode(errors="replace").decode())
    if message.html:
        email_message.add_alternative(message.html, subtype="html")
    if message.html and message.image:
        *_, html_part = email_message.iter_parts()
        html_part.add_related(
            message.image, "image", "png", cid=f"<{IMAGE_CONTENT_ID}>", filename="map.png", disposition="inline"
        )
    return email_message


def _sanitize_header(text: str) -> str:
    """Return `text` as one printable line of at most 300 characters, with nothing that a mail client would decode as an
    encoded word.
    """
    return " ".join(replace_control_characters(text).split()).replace("=?", "= ?")[:300]
