"""Views for the map editor. The browser holds the draft, and sends all of it with every request."""

from dataclasses import asdict
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, url_for
from pydantic import ValidationError

from engine.kernel.grids import MAX_SIDE_CELLS, TERRAIN_BY_LETTER
from engine.kernel.map_plans import PlaceTable
from engine.kernel.pictures import Picture
from journal import api
from journal.web.context import (
    ActionResult,
    compute_digest,
    compute_turn_version,
    get_campaign_directory,
    get_desk_state,
    get_renderer,
    get_valid_campaign,
    record_undoable_action,
    register_action,
    render_campaign_template,
)
from journal.web.views.publish import serve_preview_file

blueprint = Blueprint("map", __name__)

BALANCE_GAME_COUNT = 20


def _parse_submitted_draft() -> api.MapDraft:
    try:
        return api.MapDraft.model_validate_json(request.form.get("draft", ""))
    except ValidationError as error:
        raise api.Trouble(f"The desk cannot read this map: {error.errors()[0]['msg']}.") from None


def _get_uploaded_pictures() -> dict[str, Picture]:
    """Return every uploaded picture by file name, because undo can restore a draft on any of them."""
    pictures: dict[str, Picture] = get_desk_state().view_cache.setdefault(blueprint.name, {})
    return pictures


def _get_uploaded_picture() -> Picture | None:
    return _get_uploaded_pictures().get(_parse_submitted_draft().picture)


def _compute_map_version() -> str:
    """Return a digest of what a draft depends on, so that unrelated changes do not make the editor stale."""
    return compute_digest(api.load_map_draft(get_campaign_directory()), compute_turn_version())


@blueprint.get("/map")
def show_editor() -> str:
    replay, draft = get_valid_campaign().replay, api.load_map_draft(get_campaign_directory())
    plan, player_styles = replay.rules.map_plan, get_renderer().player_styles
    assert plan

    def serialize_table(table: PlaceTable) -> dict[str, Any]:
        details = [(key, label, hint, choices(replay.start.house)) for key, label, hint, choices in table.details]
        return {"key": table.key, "noun": table.noun, "details": details}

    editor_config = {
        "draft": draft and draft.model_dump(),
        "tables": [*map(serialize_table, plan.tables)],
        "groups": [*map(serialize_table, plan.groups)],
        "joins": [*plan.joins.items()],
        "players": {id: {"name": style.name, "colour": style.colour} for id, style in player_styles.items()},
        "letters": TERRAIN_BY_LETTER,
    }
    return render_campaign_template(
        "map.html",
        plan=plan,
        map_version=_compute_map_version(),
        storage_key=compute_digest(get_campaign_directory().resolve()),
        setting=editor_config,
        begun=api.has_campaign_started(replay),
        longest=MAX_SIDE_CELLS,
        games=BALANCE_GAME_COUNT,
    )


@blueprint.get("/map/coast")
def get_coastline() -> dict[str, str]:
    bounds = [request.args.get(edge, 999.0, type=float) for edge in ("west", "south", "east", "north")]
    return api.render_editor_basemap(*bounds) if all(abs(edge) <= 720 for edge in bounds) else abort(400)


@blueprint.post("/map/picture")
def upload_picture() -> dict[str, Any]:
    picture = api.prepare_map_picture(request.files["picture"].read())
    _get_uploaded_pictures()[picture.file] = picture
    return {"picture": picture.file, "pixels": api.load_background_image(picture).original_size}


@blueprint.get("/map/picture")
def serve_picture() -> Response:
    candidates = (
        *_get_uploaded_pictures().values(),
        api.get_initial_board(get_valid_campaign().replay).drawing.picture,
    )
    match = next(
        (
            candidate
            for candidate in candidates
            if candidate and candidate.data and candidate.file == request.args.get("file")
        ),
        None,
    )
    return Response(api.load_background_image(match).content, mimetype="image/jpeg") if match else abort(404)


@blueprint.get("/maps/<name>")  # The embedded order form links to the site root.
@blueprint.get("/journal/maps/<name>")
def serve_map_asset(name: str) -> Response:
    """Return the board's asset `name`, whether or not the site preview has been built, or else the preview's file
    maps/`name`. Abort with 404 if there is neither.
    """
    if content := api.find_map_asset(api.get_initial_board(get_valid_campaign().replay), name):
        return Response(content, mimetype="image/jpeg" if name.endswith(".jpg") else "text/plain")
    return serve_preview_file(f"maps/{name}")


@blueprint.post("/map/import")
def convert_uploaded_map() -> dict[str, Any]:
    files = {upload.filename or "": upload.read() for upload in request.files.values()}
    imported_map = api.convert_map_file(get_campaign_directory(), files)
    return {"draft": imported_map.draft.model_dump(), "notes": imported_map.notes}


@blueprint.post("/map/try")
def validate_draft() -> dict[str, Any]:
    return asdict(
        api.validate_map_draft(
            get_campaign_directory(), _parse_submitted_draft(), _get_uploaded_picture(), render="drawn" in request.form
        )
    )


@blueprint.post("/map/borders")
def detect_borders() -> dict[str, Any]:
    return {
        "pairs": api.detect_map_borders(get_campaign_directory(), _parse_submitted_draft(), _get_uploaded_picture())
    }


@blueprint.post("/map/balance")
def simulate_balance() -> str:
    report = api.simulate_map_balance(
        get_campaign_directory(), _parse_submitted_draft(), BALANCE_GAME_COUNT, _get_uploaded_picture()
    )
    return render_template("parts/balance.html", trial=report, liveries=get_renderer().player_styles)


@register_action(blueprint, "/map", get_version=_compute_map_version)
def save_map() -> ActionResult:
    with record_undoable_action("the map"):
        file = api.save_map(get_campaign_directory(), _parse_submitted_draft(), _get_uploaded_picture())
    return ActionResult(
        f"The map is saved, as {file}.",
        redirect_url=url_for("map.show_editor"),
        links=[("Back to the game", url_for("now.show_dashboard"))],
    )
