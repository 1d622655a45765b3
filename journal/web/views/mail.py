"""Views for incoming messages and their interpretations, and for outgoing mail."""

import base64
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from flask import Blueprint, Response, render_template, request, send_file, url_for
from werkzeug.utils import secure_filename

from engine.kernel.text import format_count
from journal import api
from journal.formatting.mail import count_unresolved_messages, summarize_delivery, summarize_mail_report
from journal.web import formatting
from journal.web.context import (
    ActionResult,
    clear_undo_history,
    compute_turn_version,
    get_campaign_directory,
    get_covered_player,
    get_desk_state,
    get_form_value,
    get_request_fingerprint,
    get_true_campaign,
    get_valid_campaign,
    record_undoable_action,
    register_action,
    render_campaign_template,
    validate_player,
)
from journal.web.views.dashboard import advance_turn_and_build_result

blueprint = Blueprint("post", __name__)


@dataclass(frozen=True)
class MessageView:
    """An incoming message to display: one processed since the server started, or one that is still unresolved."""

    identity: str
    player: str | None
    sender: str
    date: datetime
    outcome: str
    text: str
    passages: Sequence[Any]
    problems: Sequence[api.Problem]
    entered_lines: Sequence[str] = ()
    warnings: Sequence[api.Problem] = ()
    remark: str = ""
    reading: api.Reading | None = None
    replacing: api.Reading | None = None
    is_unresolved: bool = False


def _get_processed_reports() -> dict[str, api.MessageReport]:
    reports_by_id: dict[str, api.MessageReport] = get_desk_state().view_cache.setdefault("post", {})
    return reports_by_id


def _build_message_view(report: api.MessageReport) -> MessageView:
    message = report.letter
    header_fields = (message.identity, report.player, message.sender, message.date, report.outcome)
    return MessageView(
        *header_fields, report.text, report.passages, report.problems, report.entered, report.warnings, report.remark
    )


def _is_correspondent_visible(player: str | None) -> bool:
    """Return whether the mail of `player` may be shown. While the truth is covered, that is true only of the umpire's
    player.
    """
    return get_covered_player() in (None, player)


def list_unresolved_messages() -> list[api.UnresolvedMessage]:
    """Return the unresolved messages. While the truth is covered, return only those of the umpire's player."""
    return [
        message for message in api.unresolved_mail(get_true_campaign()) if _is_correspondent_visible(message.player)
    ]


def _list_message_views() -> list[MessageView]:
    """Return the messages that may be displayed, unresolved first and then newest first."""
    views_by_id = {
        identity: _build_message_view(report)
        for identity, report in _get_processed_reports().items()
        if _is_correspondent_visible(report.player)
    }
    for message in list_unresolved_messages():
        outcome = "asked" if message.proved else "unproved"
        view = MessageView(
            message.identity,
            message.player,
            "",
            message.date,
            outcome,
            message.text,
            message.passages,
            message.problems,
        )
        views_by_id[message.identity] = replace(
            view, reading=message.reading, replacing=message.replacing, is_unresolved=True
        )
    return sorted(views_by_id.values(), key=lambda view: (view.is_unresolved, view.date), reverse=True)


def _get_message_view(identity: str) -> MessageView:
    if not (match := next((view for view in _list_message_views() if view.identity == identity), None)):
        raise api.BadArgument("That message is no longer in the inbox.")
    return match


def _find_queued_reply(identity: str) -> api.OutgoingMessage | None:
    return next(
        (
            message
            for message in reversed(api.waiting_mail(get_campaign_directory()))
            if identity in message.deduplication_key and _is_correspondent_visible(message.player)
        ),
        None,
    )


def _get_page_url() -> str:
    return url_for("post.show_mail")


def _render_chat_summary() -> str:
    """Return the text for the group chat. In a double-blind campaign it contains only public data."""
    campaign = get_true_campaign().project_for_public()
    replay, site_url = campaign.replay, campaign.replay.campaign.site_url
    is_secret = campaign.replay is not get_true_campaign().replay
    last_locked_turn = (
        None if is_secret else next((turn for turn in reversed(replay.turns) if turn.state != "open"), None)
    )
    return render_template(
        "summary.txt",
        game=replay,
        told=last_locked_turn,
        headline=formatting.render_chronicle(last_locked_turn).headline.text if last_locked_turn else None,
        owed=api.get_pending_inputs(campaign),
        standings=[] if is_secret else replay.rules.standings(replay.position),
        link=site_url and site_url + api.get_page_file(f"turns/{last_locked_turn.number}" if last_locked_turn else ""),
    ).strip()


@blueprint.get("/post")
def show_mail() -> str:
    replay = get_valid_campaign().replay
    return render_campaign_template(
        "post.html",
        letters=_list_message_views(),
        submissions=[
            submission
            for submission in api.list_submissions(get_true_campaign())
            if _is_correspondent_visible(submission.player)
        ],
        waiting=() if get_covered_player() else api.waiting_mail(get_campaign_directory()),
        account=api.get_mail_account(get_valid_campaign()),
        summary=_render_chat_summary(),
        has_confidences=not replay.is_hidden and any(api.iter_private_notices(replay)),
    )


@blueprint.get("/post/preview/<player>")
def preview_mail(player: str) -> str:
    """Return a page with the queued messages, the turn report and any reminder for `player`, as they will read them.

    Nothing is sent. Raise `Trouble` if `player` does not exist, or a complete turn has not been closed.
    """
    directory, players = get_campaign_directory(), [validate_player(player)]
    messages_by_kind = {
        "replies": [message for message in api.waiting_mail(directory) if message.player == player],
        "reports": api.write_mail(directory, players=players).mails,
        "reminders": api.write_mail(directory, players=players, reminder=True).mails,
    }
    return render_campaign_template(
        "mail_preview.html", player=player, messages_by_kind=messages_by_kind, embed_image=_embed_image
    )


def _embed_image(message: api.OutgoingMessage) -> str:
    """Return the HTML of `message`, with the reference to its attached map replaced by a data URL."""
    return re.sub(
        r'src="cid:[^"]*"', f'src="data:image/png;base64,{base64.b64encode(message.image).decode()}"', message.html
    )


@blueprint.get("/post/confidences")
def show_private_notices() -> str:
    return render_campaign_template(
        "parts/confidences.html", confidences=api.iter_private_notices(get_valid_campaign().replay)
    )


@blueprint.get("/post/letters/<identity>")
def show_message(identity: str) -> str:
    reply = _find_queued_reply(identity)
    context: dict[str, Any] = {
        "reply": reply,
        "reply_text": reply.text_with_token.strip() if reply else "",
        "account": api.get_mail_account(get_valid_campaign()),
    }
    return render_campaign_template(
        "parts/letter.html", letter=_get_message_view(identity), stamp=get_request_fingerprint(), **context
    )


def _finish_mail_import(report: api.MailReport) -> ActionResult:
    """Cache the messages of `report` for display, and return a result that summarizes it.

    Advance the turn if it was waiting and a message was entered. Call this inside the undoable action that read the
    mail.
    """
    lines = formatting.list_message_texts(summarize_mail_report(report))
    if report.was_waiting and any(message_report.done for message_report in report.letters):
        lines += advance_turn_and_build_result("").lines
    earlier_reports = [
        message_report for message_report in _get_processed_reports().values() if message_report.outcome != "stranger"
    ]
    get_desk_state().view_cache["post"] = {
        message_report.letter.identity: message_report for message_report in (*earlier_reports, *report.letters)
    }
    title = "The messages have been read." if report.letters else "There is no new mail."
    return ActionResult(
        title,
        lines,
        _get_page_url(),
        [("Back to the turn", url_for("now.show_dashboard"))] if not count_unresolved_messages(report) else [],
    )


@register_action(blueprint, "/post/fetch", get_version=None)
def fetch_mail() -> ActionResult:
    with record_undoable_action("fetching the mail"):
        return _finish_mail_import(api.fetch_mail(get_campaign_directory()))


@register_action(blueprint, "/post/read", get_version=compute_turn_version)
def import_mail() -> ActionResult:
    files = [upload for upload in request.files.getlist("files") if upload.filename]
    if not files and not get_form_value("text"):
        raise api.BadArgument("Paste a message, or drop a file of mail.")
    with (
        TemporaryDirectory(dir=get_desk_state().scratch_directory) as temporary_directory,
        record_undoable_action("reading the messages"),
    ):
        paths = [
            Path(temporary_directory, f"{number}-{secure_filename(upload.filename or '')[-80:]}")
            for number, upload in enumerate(files)
        ]
        for upload, path in zip(files, paths, strict=True):
            upload.save(path)
        report = api.read_mail(
            get_campaign_directory(),
            paths,
            text=get_form_value("text") or None,
            player=get_form_value("player") or None,
        )
        if get_form_value("text") and any(message_report.outcome == "stranger" for message_report in report.letters):
            raise api.BadArgument("Say who wrote it.")
        return _finish_mail_import(report)


@register_action(blueprint, "/post/letters/<identity>/accept")
def accept_message(identity: str) -> ActionResult:
    view = _get_message_view(identity)
    with record_undoable_action("the accepted interpretation"):
        report = api.accept_reading(
            get_campaign_directory(), view.player or "", letter=identity, replacing="replacing" in request.form
        )
        return replace(_finish_mail_import(report), title="The interpretation is entered.")


@register_action(blueprint, "/post/letters/<identity>/dismiss")
def dismiss_message(identity: str) -> ActionResult:
    with record_undoable_action("ignoring the message"):
        api.dismiss_mail(get_campaign_directory(), _get_message_view(identity).player or "", letter=identity)
    _get_processed_reports().pop(identity, None)
    return ActionResult("The message is ignored.", ["Whatever they sent before still stands."], _get_page_url())


@register_action(blueprint, "/post/letters/<identity>/reply", get_version=None)
def send_reply(identity: str) -> ActionResult:
    """Send the draft reply to the message `identity`, with the form's `words` prepended, and return the result.

    Sending clears the undo history. Raise `Trouble` if the reply is no longer queued or the delivery stops before
    sending it.
    """
    if not (draft := _find_queued_reply(identity)):
        raise api.Trouble("The reply to that message has been sent already.")
    if added_text := get_form_value("words"):
        draft = replace(draft, text=f"{added_text}\n\n{draft.text}")
    return _finish_mail_delivery(api.send_mail(get_campaign_directory(), [draft], waiting=False))


@register_action(blueprint, "/post/send", get_version=compute_turn_version)
def send_mail() -> ActionResult:
    if get_form_value("what") == "replies":
        return _finish_mail_delivery(api.send_mail(get_campaign_directory()))
    mail = _compose_requested_mail()
    result = _finish_mail_delivery(api.send_mail(get_campaign_directory(), mail.mails, waiting=False))
    # Everybody gets a report, so its recipients are no secret.
    return result if mail.reminder else replace(result, covered_lines=result.lines)


@blueprint.get("/post/drafts.zip")
def download_drafts() -> Response:
    """Return the drafts that the query's `what` selects as a ZIP archive, for an umpire who sends from a mail
    client.
    """
    mail_kind = request.args.get("what", "")
    messages = api.waiting_mail(get_campaign_directory()) if mail_kind == "replies" else _compose_requested_mail().mails
    with ZipFile(buffer := io.BytesIO(), "w") as zip_file:
        for number, message in enumerate(messages, 1):
            zip_file.writestr(
                f"{number}-{api.encode_path_segment(message.player or 'umpire')}.eml",
                api.render_draft(get_valid_campaign(), message),
            )
    return send_file(
        io.BytesIO(buffer.getvalue()), as_attachment=True, download_name=f"{api.encode_path_segment(mail_kind)}.zip"
    )


def _compose_requested_mail() -> api.WriteMailResult:
    return api.write_mail(get_campaign_directory(), reminder=request.values.get("what") == "reminders")


def _finish_mail_delivery(delivery: api.Delivery) -> ActionResult:
    """Return a result that summarizes `delivery`, and clear the undo history if any message may have been sent.

    Raise `Trouble` if it stopped before sending any.
    """
    sent_count = sum(message.fate == "sent" for message in delivery.mails)
    if any(message.fate in ("sent", "unsure") for message in delivery.mails):
        clear_undo_history()
    if delivery.stopped and not sent_count:
        raise api.Trouble(delivery.stopped)
    lines = formatting.list_message_texts(summarize_delivery(delivery, get_valid_campaign().replay.position.names))
    has_failure = delivery.stopped or any(message.fate in ("refused", "unsure") for message in delivery.mails)
    return ActionResult(
        f"Sent {format_count(sent_count, 'message')}.",
        lines,
        _get_page_url(),
        covered_lines=["Some of it may not have gone. Try again later."] if has_failure else [],
    )
