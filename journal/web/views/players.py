"""Views for each player of a double-blind campaign: their knowledge, their personal link and the umpire's notes."""

import secrets
from contextlib import nullcontext
from typing import Any

from flask import Blueprint, abort, request, url_for

from journal import api
from journal.formatting.mail import summarize_delivery
from journal.web.context import (
    ActionResult,
    clear_undo_history,
    compute_turn_version,
    get_campaign_directory,
    get_form_value,
    get_renderer,
    get_unvalidated_campaign,
    get_valid_campaign,
    record_undoable_action,
    register_action,
    render_campaign_template,
    validate_player,
)
from journal.web.formatting import list_message_texts

blueprint = Blueprint("players", __name__)


@blueprint.before_request
def require_hidden_campaign() -> None:
    """Abort with 404 unless the campaign is double-blind. Raise `Refused` if its set-up is invalid."""
    if not get_unvalidated_campaign().replay.is_hidden:
        abort(404)


def build_knowledge_context(player: str) -> dict[str, Any]:
    """Return the template variables for the map, report and pending inputs of `player`, and their projection as
    `campaign`. Raise `Trouble` if `player` does not exist.
    """
    projection = get_valid_campaign().project_for_player(player)
    replay = projection.replay
    scene = replay.rules.scene(replay.position, replay.complete_turns[-1].events if replay.complete_turns else ())
    has_joined = player in replay.position.players
    return {
        "campaign": projection,
        "player": player,
        "figure": get_renderer().render_map(scene, replay.position.date) if scene.board.is_worth_drawing else None,
        "report": api.get_player_status(get_campaign_directory(), player).report if has_joined else [],
        "owed": api.get_pending_inputs(projection, player),
    }


@blueprint.get("/players")
def list_players() -> str:
    return render_campaign_template("players.html", account=api.get_mail_account(get_valid_campaign()))


@blueprint.get("/players/<player>")
def show_player(player: str) -> str:
    return render_campaign_template("player.html", **build_knowledge_context(validate_player(player)))


@blueprint.get("/players/<player>/page")
def show_private_page(player: str) -> str:
    return render_campaign_template("private_page.html", player=validate_player(player))


@blueprint.get("/players/<player>/page.html")
def serve_private_page(player: str) -> str:
    """Return the unencrypted HTML of the private page of `player`. Its links to the public site point to the preview.

    Raise `Trouble` if `player` does not exist.
    """
    preview_url = f"{request.script_root}/journal/"
    html = api.render_private_page(get_campaign_directory(), validate_player(player), preview_url)
    return html.replace(f"{preview_url}assets/", f"{request.script_root}/assets/")  # The preview may not be built.


@blueprint.get("/players/<player>/link")
def show_link(player: str) -> str:
    """Return an HTML fragment with the personal link of `player`. A missing key is created and stored.

    Raise `Trouble` if `player` does not exist.
    """
    return render_campaign_template(
        "parts/link.html",
        player=player,
        links=api.get_personal_links(get_campaign_directory(), validate_player(player)),
    )


@register_action(blueprint, "/players/<player>/link", get_version=None)
def replace_link(player: str) -> ActionResult:
    api.replace_personal_link(get_campaign_directory(), validate_player(player))
    clear_undo_history()
    return ActionResult(
        f"{_get_player_name(player)} has a new link.",
        ["Publish, and then send it. The old link works until you publish."],
        url_for(".list_players"),
        [("Publish", url_for("publishing.show_publishing"))],
    )


@register_action(blueprint, "/links/send", get_version=None)
def send_links() -> ActionResult:
    """Send their personal link to the player in the form field `player`, or to every player if it is blank, clear the
    undo history, and return the result. The messages are never queued, so no link is stored with them.

    Raise `Trouble` if the campaign has no `site_url`, or sending is not configured.
    """
    personal_links = api.get_personal_links(get_campaign_directory(), get_form_value("player") or None)
    if personal_links.is_local:
        raise api.Trouble("The links work only on this computer so far. Put the journal on the web first.")
    messages = [
        api.OutgoingMessage(
            player=player,
            deduplication_key=f"note link {secrets.token_hex(8)}",
            subject=f"{get_valid_campaign().replay.campaign.title}: your personal link",
            text=f"This link opens your own map, letters and order form:\n\n{link}\n\n"
            "Keep it to yourself, since anybody who has it can read your page.\n",
        )
        for player, link in personal_links.links.items()
    ]
    delivery = api.send_mail(get_campaign_directory(), messages, waiting=False)
    return ActionResult("Personal links.", _finish_delivery(delivery), url_for(".list_players"))


@register_action(blueprint, "/notes", get_version=compute_turn_version)
def add_note() -> ActionResult:
    """Store the form's `text` as a private note to its `player`, and return the result. If `send` is set, also mail it,
    which clears the undo history.

    Raise `BadArgument` if the player or the text is invalid, and `Trouble` if sending is requested but not configured.
    """
    if is_pushed := api.timetable(get_campaign_directory()).on_github:
        clear_undo_history()
    with nullcontext() if is_pushed else record_undoable_action("the note"):
        report = api.add_private_note(get_campaign_directory(), get_form_value("player"), get_form_value("text"))
    lines = [
        "GitHub's next update sends it."
        if is_pushed
        else "It is in their next report, and on their page once you publish."
    ]
    if "send" in request.form and report.message_keys:
        recipient_message_keys = [
            message.key
            for message in api.waiting_mail(get_campaign_directory())
            if message.player == report.player and message.key in report.message_keys
        ]
        lines += _finish_delivery(api.send_mail(get_campaign_directory(), waiting=recipient_message_keys))
    return ActionResult(f"The note to {_get_player_name(report.player)} is saved.", lines, url_for(".list_players"))


def _finish_delivery(delivery: api.Delivery) -> list[str]:
    """Clear the undo history, and return the notice lines that summarize `delivery`."""
    clear_undo_history()
    return list_message_texts(summarize_delivery(delivery, get_valid_campaign().replay.position.names))


def _get_player_name(player: str) -> str:
    return str(get_valid_campaign().replay.position.names.get_display_name(player, "player"))
