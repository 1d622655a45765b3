"""Views for editing stories and battle reports, with a preview and photographs."""

import io
from typing import Any

from flask import Blueprint, Response, abort, jsonify, request, send_file, url_for
from markupsafe import Markup

from engine.kernel.battles import Battle
from engine.kernel.turn_execution import TurnResult
from journal import api
from journal.web.context import (
    ActionResult,
    compute_digest,
    get_campaign_directory,
    get_valid_campaign,
    record_undoable_action,
    register_action,
    render_campaign_template,
)

blueprint = Blueprint("stories", __name__)


def _get_battle_titles(turn: TurnResult[Any, Any]) -> dict[str, str]:
    return {key: answer.question.text for key, answer in turn.answers.items() if isinstance(answer.question, Battle)}


def _load_requested_story(turn: int) -> api.Story:
    return api.read_story(get_campaign_directory(), turn, request.args.get("battle"))


@blueprint.get("/stories")
def list_stories() -> str:
    turns = [turn for turn in reversed(get_valid_campaign().replay.turns) if turn.state != "open"]
    return render_campaign_template("stories.html", turns=[(turn, _get_battle_titles(turn)) for turn in turns])


@blueprint.get("/stories/<int:turn>")
def show_story(turn: int) -> str:
    text, turn_result = _load_requested_story(turn).text, get_valid_campaign().replay.turns[turn - 1] if turn else None
    return render_campaign_template(
        "story.html",
        number=turn,
        turn=turn_result,
        battles=_get_battle_titles(turn_result) if turn_result else {},
        battle=request.args.get("battle"),
        text=text,
        seen=compute_digest(text),
        photographs=[path.name for path in api.list_photographs(get_campaign_directory(), turn)],
    )


@blueprint.post("/stories/<int:turn>/preview")
def preview_story(turn: int) -> Markup:
    photograph_urls = {
        path.name: url_for(".serve_photograph", turn=turn, name=path.name)
        for path in api.list_photographs(get_campaign_directory(), turn)
    }
    return api.render_story(request.form.get("text", ""), photograph_urls)


@blueprint.get("/stories/<int:turn>/photographs/<name>")
def serve_photograph(turn: int, name: str) -> Response:
    path = next(
        (path for path in api.list_photographs(get_campaign_directory(), turn) if path.name == name), None
    ) or abort(404)
    try:
        return send_file(io.BytesIO(api.render_photograph(path)), "image/jpeg")
    except api.Trouble:
        abort(404)


@blueprint.post("/stories/<int:turn>/photographs")
def add_photographs(turn: int) -> Response:
    """Save the uploaded photographs for `turn` as an undoable action, storing duplicates once, and return their names
    as JSON.

    The page is not reloaded, so unsaved text is preserved.
    """
    with record_undoable_action("the photographs"):
        files = request.files.getlist("photographs")
        paths = [
            api.add_photograph(get_campaign_directory(), turn, upload.filename or "", upload.read()) for upload in files
        ]
    return jsonify([path.name for path in paths])


@register_action(
    blueprint, "/stories/<int:turn>", get_version=lambda turn: compute_digest(_load_requested_story(turn).text)
)
def save_story(turn: int) -> ActionResult:
    with record_undoable_action(f"the story of turn {turn}" if turn else "the preface"):
        api.write_story(get_campaign_directory(), turn, request.form["text"], request.args.get("battle"))
        for name in request.form.getlist("remove"):
            api.remove_photograph(get_campaign_directory(), turn, name)
    return ActionResult(
        "The story is saved.", links=[("See it as the players will", url_for("publishing.show_publishing"))]
    )
