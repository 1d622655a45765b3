"""Conversion of the state that releases 1.0 and 1.1 stored. Their files are read until the new ones exist."""

from datetime import datetime
from email import message_from_string, policy
from typing import Any

from pydantic import BaseModel

from journal.inbox.reply_tokens import FOOTER_TEMPLATE, find_reply_tokens
from journal.inbox.state_files import load_local_state, load_shared_state
from journal.storage.campaign import Campaign


class _ReadState(BaseModel):
    dates: dict[str, datetime] = {}
    digests: dict[str, str] = {}
    earlier: dict[str, list[str]] = {}
    seen: dict[str, dict[str, Any]] = {}


class _SentState(BaseModel):
    parcels: dict[str, str] = {}
    ids: dict[str, list[str]] = {}
    replies: dict[str, int] = {}


def load_ledger_data(campaign: Campaign) -> dict[str, Any]:
    """Return the private/mail-read.json of `campaign` in the format of `Ledger`. Orders in the open turn are given a
    receipt.
    """
    state = load_local_state(campaign.directory, "mail-read.json", _ReadState)
    open_prefix = f"{len(campaign.replay.complete_turns) + 1}/" if campaign.replay.state == "open" else ()
    slots = {
        key: {
            "date": state.dates.get(key),
            "channel": "mail",
            "digest": state.digests.get(key, ""),
            "previous_digests": state.earlier.get(key, []),
            "receipt": {"digest": state.digests[key]} if key in state.digests and key.startswith(open_prefix) else None,
        }
        for key in state.dates | state.digests | state.earlier
    }
    return {"entries": state.seen, "slots": slots}


def load_delivery_data(campaign: Campaign) -> dict[str, Any]:
    """Return the mail-sent.json of `campaign`, merged with the copy that release 1.0 stored in the private directory,
    in the format of `DeliveryState`.
    """
    state = load_shared_state(campaign, "mail-sent.json", _SentState)
    statuses = load_local_state(campaign.directory, "mail-sent.json", _SentState).parcels | state.parcels
    records = {key: {"status": status, "attempt_count": 1} for key, status in statuses.items()}
    return {"records": records, "token_digests": state.ids, "reply_counts": state.replies}


def convert_queue_entry(data: Any) -> Any:
    """Return the queue entry `data` with its serialized email, if it has one, converted to an `OutgoingMessage`."""
    if not (isinstance(data, dict) and data.get("mail")):
        return data
    email_message = message_from_string(data["mail"], policy=policy.default)
    text = str(email_message.get_content()).replace("\r\n", "\n")
    token = min(find_reply_tokens(email_message["Message-ID"]), default="")
    footer = f"\n{FOOTER_TEMPLATE.format(token)}\n"
    is_reply = email_message["Auto-Submitted"] == "auto-replied"
    message = {
        "player": data.get("player"),
        "to": data.get("to"),
        "channel": "mail",
        "deduplication_key": data.get("occasion", ""),
        "subject": str(email_message["Subject"]),
        "text": text.removesuffix(footer),
        "in_reply_to": str(email_message["In-Reply-To"] or "").strip() if is_reply else None,
        "shows_token": text.endswith(footer),
    }
    return data | {"message": message | ({"reply_token": token} if token else {})}
