"""Draft files, for an umpire who sends from a mail client."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path

from journal.errors import Trouble
from journal.inbox.reports import MessageReport, Reply, UnresolvedMessage
from journal.mail.config import load_mail_config, protect_drafts_directory
from journal.mail.outgoing.compose import render_email
from journal.seals import secret_store
from journal.site.urls import encode_path_segment
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import is_inside_directory


def serialize_draft(message: EmailMessage) -> bytes:
    """Return the bytes of `message` with an X-Unsent header, so that mail clients open it as a draft."""
    return b"X-Unsent: 1\r\n" + message.as_bytes()


def prepare_replies_directory(campaign: Campaign, requested_directory: Path | None) -> Path:
    """Return `requested_directory`, by default `replies` in the secret store of `campaign`, after writing a .gitignore
    in it if it is inside `campaign`.

    Raise `Trouble` if drafts saved there could be published, or if it is inside a sealed campaign.
    """
    directory = requested_directory or _get_default_directory(campaign)
    if campaign.replay.campaign.sealed and is_inside_directory(campaign.directory, directory):
        raise Trouble("Replies read sealed orders back, so they must be kept outside the campaign's folder.")
    protect_drafts_directory(campaign, directory)
    return directory


def save_reply_drafts(campaign: Campaign, reports: Sequence[MessageReport], directory: Path) -> list[MessageReport]:
    """Write the reply of each of `reports` that has a reply and a player as an .eml file in `directory`, and return all
    the reports, with each reply's path and its address in the mail configuration of `campaign`.

    Raise `Refused` if that configuration is invalid.
    """
    config, updated_reports = load_mail_config(campaign), list(reports)
    for index, report in enumerate(reports):
        if report.reply and report.player:
            message = replace(report.reply.message, to=config.get_address(report.player, report.reply.to))
            path = directory / _get_file_name(campaign, report.player, report.letter.identity)
            staged_filesystem.write_file(
                path, serialize_draft(render_email(campaign, config, message, message.to)), private=True
            )
            updated_reports[index] = replace(report, reply=Reply(message, path))
    return updated_reports


def remove_reply_drafts(campaign: Campaign, messages: Iterable[UnresolvedMessage]) -> None:
    """Delete the draft replies to `messages` from the default replies directory of `campaign`."""
    for message in messages:
        file_name = _get_file_name(campaign, message.player, message.identity)
        staged_filesystem.remove_file(_get_default_directory(campaign) / file_name)


def _get_default_directory(campaign: Campaign) -> Path:
    return secret_store.get_directory(campaign) / "replies"


def _get_file_name(campaign: Campaign, player: str, identity: str) -> str:
    return f"turn-{len(campaign.replay.complete_turns) + 1:03}-{encode_path_segment(player)}-{identity[:8]}.eml"
