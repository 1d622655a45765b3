"""Views that show and back up the recovery key of a double-blind campaign."""

import io
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, Response, abort, send_file, url_for

from engine.kernel.text import slugify
from journal import api
from journal.web.context import (
    ActionResult,
    get_campaign_directory,
    get_form_value,
    get_valid_campaign,
    register_action,
    render_campaign_template,
)

blueprint = Blueprint("recovery", __name__)


def _require_recovery_key() -> str:
    """Return the recovery key, creating a missing one. Abort with 404 unless the campaign is double-blind."""
    return api.get_recovery_key(get_campaign_directory()) or abort(404)


def add_recovery_key_redirect(result: ActionResult, report: api.PublishResult) -> ActionResult:
    """Return `result` with a redirect to the recovery key's page if a notice of `report` contains the key, as on the
    first publication. The lines that contain the key are replaced by a reminder.

    Otherwise return `result` unchanged.
    """
    key = api.get_recovery_key(get_campaign_directory()) if api.has_concealed_record(get_campaign_directory()) else None
    if not key or not any(key in notice for notice in report.notices):
        return result
    reminder = "One thing is left: keep the recovery key."
    return replace(
        result,
        lines=[reminder, *(line for line in result.lines if key not in line)],
        covered_lines=[reminder, *(line for line in result.covered_lines if key not in line)],
        redirect_url=url_for("recovery.show_recovery_key"),
    )


@blueprint.get("/publish/key")
def show_recovery_key() -> str:
    return render_campaign_template("recovery.html", recovery_key=_require_recovery_key())


@blueprint.get("/publish/key.txt")
def download_recovery_key() -> Response:
    title = get_valid_campaign().replay.campaign.title
    text = f"{title}\n\n{api.format_recovery_key(_require_recovery_key())}\n"
    name = f"{slugify(title).replace('/', '-')}-recovery-key.txt"
    return send_file(io.BytesIO(text.encode()), as_attachment=True, download_name=name)


def copy_keys_to_submitted_directory() -> api.BackupResult:
    """Back up the campaign's keys to the form's `folder`, and return the report.

    Raise `Trouble` if that path is relative, or inside the campaign's directory.
    """
    if not (backup_directory := Path(get_form_value("folder")).expanduser()).is_absolute():
        raise api.Trouble(f"Give the folder's whole path, such as {Path.home() / 'fasti-keys'}.")
    return api.back_up_keys(get_campaign_directory(), backup_directory)


@register_action(blueprint, "/publish/key", get_version=None)
def back_up_keys() -> ActionResult:
    report = copy_keys_to_submitted_directory()
    return ActionResult(f"The keys are copied to {report.folder}.", redirect_url=url_for("publishing.show_publishing"))
