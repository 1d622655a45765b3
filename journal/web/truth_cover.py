"""The request guard that withholds hidden data from an umpire who plays a double-blind campaign, and the views that
disable and re-enable it.
"""

import re
import secrets

from flask import Blueprint, Response, g, render_template, request, url_for
from flask.typing import ResponseReturnValue

from journal import api
from journal.web.context import (
    UNCOVER_COOKIE_NAME,
    build_redirect,
    discard_request_campaign,
    get_covered_player,
    get_desk_state,
    get_true_campaign,
    is_fetch_request,
    is_truth_covered,
)
from journal.web.covered_endpoints import BLIND_ACTION_TITLES, PUBLIC_ENDPOINTS, VIEWER_ENDPOINTS

blueprint = Blueprint("truth", __name__)


@blueprint.before_app_request
def enforce_cover() -> ResponseReturnValue | None:
    """Return a replacement page if the truth is covered and the request is not allowed, or else None.

    A request is allowed if its endpoint is public, or if `covered_endpoints` lists it, the campaign is valid and the
    URL names no other player. For an allowed POST to an endpoint that is not public, discard the request's cached
    campaign.
    """
    if request.endpoint is None or request.endpoint in PUBLIC_ENDPOINTS:
        return None
    if is_truth_covered():
        if not (player := get_covered_player()) or get_true_campaign().replay.blocking_problems:
            return render_withheld_page("invalid")
        is_listed = request.endpoint in VIEWER_ENDPOINTS or request.endpoint in BLIND_ACTION_TITLES
        if not is_listed or (request.view_args or {}).get("player", player) != player:
            return render_withheld_page("page")
    if request.method == "POST":
        discard_request_campaign()  # An action must read the files after it has taken the write lock.
    return None


def is_error_withheld(error: Exception) -> bool:
    """Return whether the truth is covered and the message of `error` could disclose hidden data. The request's campaign
    may be reloaded to decide this.
    """
    if isinstance(error, api.BadArgument | api.StaleStateError) or not is_truth_covered():
        return False
    if request.endpoint not in VIEWER_ENDPOINTS or not isinstance(error, api.FastiError):
        return True
    g.pop("true_campaign", None)  # A file may have become invalid since the guard read it.
    try:
        return bool(get_true_campaign().replay.blocking_problems)
    except api.FastiError:
        return True


def render_withheld_page(reason: str) -> ResponseReturnValue:
    """Return the page, or for desk.js the fragment, that offers to uncover the truth, with status 423.

    `reason` selects its text: `page` for a blocked endpoint, `invalid` for invalid files, or `error` for a failed
    action.
    """
    is_page = request.method == "GET" and not is_fetch_request()
    return render_template(
        "parts/withheld.html" if is_fetch_request() else "withheld.html",
        reason=reason,
        next_path=request.full_path.rstrip("?") if is_page else _get_referring_path(),
    ), 423


def _get_referring_path() -> str:
    """Return the referring page's path below the desk's root, or `/` if it is not one of the desk's."""
    referrer = request.referrer or ""
    return "/" + referrer.removeprefix(request.root_url) if referrer.startswith(request.root_url) else "/"


def _get_next_path() -> str:
    """Return the request's `next` value if it is a path below the desk's root, or else `/`."""
    path = request.values.get("next", "")
    return path if re.fullmatch(r"/(?!/)[^\\\s]*", path) else "/"


@blueprint.get("/uncover")
def show_uncover_page() -> ResponseReturnValue:
    if not is_truth_covered():
        return build_redirect(request.script_root + _get_next_path())
    return render_template("withheld.html", reason="request", next_path=_get_next_path())


@blueprint.post("/uncover")
def uncover_truth() -> Response:
    """Set a session cookie that uncovers the truth for this browser, and redirect to the form's `next` path."""
    get_desk_state().uncover_tokens.add(token := secrets.token_urlsafe())
    response = build_redirect(request.script_root + _get_next_path())
    response.set_cookie(UNCOVER_COOKIE_NAME, token, path=f"{request.script_root}/", httponly=True, samesite="Strict")
    return response


@blueprint.post("/cover-again")
def cover_truth() -> Response:
    """Invalidate the cookie of every browser that has uncovered the truth, and redirect to the dashboard."""
    get_desk_state().uncover_tokens.clear()
    return build_redirect(url_for("now.show_dashboard"))
