"""Views for previewing, exporting and publishing the journal."""

import io
from typing import Literal

from flask import Blueprint, Response, render_template, request, send_file, send_from_directory, url_for
from flask.typing import ResponseReturnValue

from engine.kernel.text import slugify
from journal import api
from journal.formatting.publishing import format_deployment, format_publish_caveats
from journal.web.context import (
    ActionResult,
    clear_undo_history,
    get_campaign_directory,
    get_desk_state,
    get_form_value,
    get_valid_campaign,
    is_confirmed,
    is_truth_covered,
    register_action,
    render_campaign_template,
)
from journal.web.formatting import list_message_texts
from journal.web.views.recovery import add_recovery_key_redirect

blueprint = Blueprint("publishing", __name__)


def _build_preview() -> api.BuildResult:
    """Build the site preview in the scratch directory, and return the result. It is cached until the campaign's files
    change.
    """
    current_fingerprint = api.compute_fingerprint(get_campaign_directory(), include_all_files=True)
    if get_desk_state().view_cache.get("publishing", [None])[0] != current_fingerprint:
        get_desk_state().view_cache["publishing"] = (
            current_fingerprint,
            api.build(get_campaign_directory(), get_desk_state().scratch_directory / "site"),
        )
    build_result: api.BuildResult = get_desk_state().view_cache["publishing"][1]
    return build_result


@blueprint.get("/publish")
def show_publishing() -> str:
    return render_campaign_template("publish.html", hosting=api.get_hosting_status(get_campaign_directory()))


@blueprint.get("/publish/preview")
def show_preview() -> str:
    warnings = _build_preview().warnings
    return render_campaign_template("parts/preview.html", warnings=() if is_truth_covered() else warnings)


@blueprint.get("/journal/<path:name>")
def serve_preview_file(name: str) -> Response:
    return send_from_directory(
        _build_preview().folder if name.endswith(".html") else get_desk_state().scratch_directory / "site", name
    )


def _describe_publish_result(report: api.PublishResult) -> list[str]:
    deployment_lines = [format_deployment(report.deployment)] if report.deployment else []
    return [*list_message_texts(format_publish_caveats(report)), *report.notices, *deployment_lines]


@register_action(blueprint, "/publish")
def publish_campaign() -> ResponseReturnValue | ActionResult:
    is_host_verified = False
    try:
        api.verify_host_access(get_campaign_directory())
        is_host_verified = True
        clear_undo_history()
        report = api.publish(get_campaign_directory(), keep_mine="keep-mine" in request.form)
    except api.Trouble as error:
        if is_host_verified and is_truth_covered():  # A conflict names other players' files.
            raise
        return render_template("parts/publish_error.html", message=str(error)), 422
    return add_recovery_key_redirect(_build_publish_result(report), report)


def _build_publish_result(report: api.PublishResult) -> ActionResult:
    # A hidden record's commit message is constant, and would read as an instruction.
    is_message_shown = report.message and not api.has_concealed_record(get_campaign_directory())
    lines = [*([f"{report.message}."] if is_message_shown else []), *_describe_publish_result(report)]
    if not report.remote and not report.deployment:
        hint = "There is nowhere to publish it yet."
        return ActionResult(
            "Saved on this computer.",
            [*lines, hint],
            url_for(".show_hosting_guide"),
            covered_lines=[*report.notices, hint],
        )
    has_changes = report.pushed or (report.deployment and report.deployment.uploaded_count)
    title = "Published." if has_changes else "Everything was published already."
    links = [("Tell the players", url_for("post.show_mail", _anchor="out"))]
    return ActionResult(title, lines, links=links, covered_lines=report.notices)


@register_action(blueprint, "/publish/host/<any(github, neocities):host>", get_version=None)
def connect_host(host: Literal["github", "neocities"]) -> ResponseReturnValue | ActionResult:
    try:
        report = api.connect_host(get_campaign_directory(), host, get_form_value("key"), overwrite=is_confirmed())
    except api.ExistingSiteError as error:
        return render_template("parts/existing_site.html", message=str(error))
    clear_undo_history()
    result = ActionResult(
        "Published.", _describe_publish_result(report), url_for(".show_hosting_guide"), covered_lines=report.notices
    )
    return add_recovery_key_redirect(result, report)


@blueprint.get("/publish/status")
def show_site_status() -> str:
    try:
        is_live = api.check_published_site(get_campaign_directory())
    except api.Trouble:
        is_live = False
    return render_campaign_template("parts/site_status.html", is_live=is_live)


@register_action(blueprint, "/publish/folder")
def export_site() -> ActionResult:
    clear_undo_history()
    build_result = api.build(get_campaign_directory())
    return ActionResult(
        f"The journal is in {build_result.folder}.",
        ["Open index.html there, or copy it to any web host."],
        url_for(".show_publishing"),
    )


@blueprint.get("/publish/journal.zip")
def download_archive() -> Response:
    name = f"{slugify(get_valid_campaign().replay.campaign.title).replace('/', '-')}.zip"
    clear_undo_history()
    return send_file(
        io.BytesIO(api.create_site_archive(_build_preview().folder)), as_attachment=True, download_name=name
    )


@blueprint.get("/publish/guide")
def show_hosting_guide() -> str:
    return render_campaign_template(
        "guide.html", hosting=api.get_hosting_status(get_campaign_directory()), key_pages=api.get_key_page_urls()
    )


@register_action(blueprint, "/publish/connect")
def set_remote() -> ActionResult:
    return ActionResult(
        f"The campaign will be published to {api.set_remote_url(get_campaign_directory(), get_form_value('address'))}.",
        redirect_url=url_for(".show_hosting_guide"),
    )


@register_action(blueprint, "/publish/check", get_version=None)
def check_site() -> ActionResult:
    is_up_to_date = api.check_published_site(get_campaign_directory())
    if is_up_to_date:
        return ActionResult("The journal is on the web, and up to date.", redirect_url=url_for(".show_hosting_guide"))
    delay_hint = "It takes a few minutes after you publish. If it stays behind, look at the repository’s Actions page."
    return ActionResult(
        "The journal is on the web, but is behind this one.", [delay_hint], url_for(".show_hosting_guide")
    )
