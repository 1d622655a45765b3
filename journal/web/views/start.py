"""The start page: recent campaigns, a new one, or a demonstration."""

from pathlib import Path

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from journal import api
from journal.web.context import ActionResult, build_redirect, get_campaign_directory, get_form_value
from journal.web.desk_registry import get_desk_registry

blueprint = Blueprint("start", __name__)


@blueprint.app_template_global()
def count_bots() -> int:
    return len(api.load_bot_players(get_campaign_directory()))


@blueprint.get("/start")
def show_start_page() -> str:
    return render_template("start.html", campaigns=api.list_recent_campaigns())


@blueprint.post("/start/new")
def start_new_campaign() -> ResponseReturnValue:
    return build_redirect(f"{get_desk_registry().open_desk(None)[0]}/")


@blueprint.post("/start/open")
def open_campaign() -> ResponseReturnValue:
    campaign_directory = Path(get_form_value("directory").strip("\"'")).expanduser().resolve()
    if not api.is_campaign_directory(campaign_directory):
        raise api.Trouble(f"There is no campaign in {campaign_directory}. Give the folder that has `turns` in it.")
    api.record_recent_campaign(campaign_directory)
    return build_redirect(f"{get_desk_registry().open_desk(campaign_directory)[0]}/")


@blueprint.post("/start/demonstration")
def start_demonstration() -> ResponseReturnValue:
    (campaign_directory := api.choose_campaign_directory("Demonstration").resolve()).mkdir(parents=True, exist_ok=True)
    api.create_demonstration(campaign_directory)
    api.record_recent_campaign(campaign_directory)
    base_url, desk_state = get_desk_registry().open_desk(campaign_directory)
    desk_state.notice = ActionResult(
        "You are the umpire, and you play Visitor.",
        ["The other three are bots, and their orders are in. Give yours, and then lock the turn."],
    )
    return build_redirect(f"{base_url}/")
