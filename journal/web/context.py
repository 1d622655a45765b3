"""State shared by the views: the server's state, the per-request campaign, and the decorator for form actions."""

import hashlib
import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from pathlib import Path
from threading import Lock
from typing import Any

from flask import Blueprint, Response, current_app, g, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import redirect

from engine.kernel.problems import raise_if_problems
from engine.kernel.public_projection import is_revealed
from journal import api
from journal.web.covered_endpoints import BLIND_ACTION_TITLES

UNCOVER_COOKIE_NAME = "fasti-uncovered"
_PLAYS_KEY_PATTERN = re.compile(r"""^[^#\n]*\bplays["']?\s*:""", re.IGNORECASE | re.MULTILINE)
_MAX_UNDOABLE_ACTIONS = 20


@dataclass(frozen=True)
class ActionResult:
    """The result of a form action, shown as a notice at the top of the next page."""

    title: str
    lines: Sequence[str] = ()
    redirect_url: str | None = None
    """The URL of the next page, or None for the dashboard."""
    links: Sequence[tuple[str, str]] = ()
    """Suggested next steps, each as link text and a URL."""
    covered_lines: Sequence[str] = ()
    """The lines that replace `lines` and `links` in the notice of an action in `BLIND_ACTION_TITLES` while the truth is
    covered.
    """


@dataclass(frozen=True)
class UndoableAction:
    label: str
    record: api.UndoRecord
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    """The value that the Undo and Redo buttons submit, so that they never apply to another tab's action."""


@dataclass
class DeskState:
    campaign_directory: Path
    scratch_directory: Path
    session: api.CampaignSession = field(default_factory=api.CampaignSession)
    lock: Lock = field(default_factory=Lock)
    notice: ActionResult | None = None
    is_notice_covered: bool = False
    """Whether `notice` was created while the truth was covered. Only such a notice is shown to a covered session."""
    uncover_tokens: set[str] = field(default_factory=set)
    """The cookie values of the browser sessions that have uncovered the truth."""
    undoable_actions: list[UndoableAction] = field(default_factory=list)
    """The actions that may still be undone or redone. A new page offers the last one."""
    redirects_by_submission: dict[str, str] = field(default_factory=dict)
    """The redirect URL of each processed submission, by digest, so that a duplicate submission only redirects."""
    view_cache: dict[str, Any] = field(default_factory=dict)
    """Data that individual views retain between requests."""


def get_desk_state() -> DeskState:
    state: DeskState = current_app.extensions["desk"]
    return state


def get_campaign_directory() -> Path:
    return get_desk_state().campaign_directory


def get_request_fingerprint() -> str:
    """Return the campaign's fingerprint, which a form submits so that a stale page is detected. The files are hashed
    once per request.

    While the truth is covered it depends only on the turn's number and state, because a digest of the files would leak
    hidden changes.
    """
    if not is_truth_covered():
        return _get_files_fingerprint()
    replay = get_unvalidated_campaign().replay if get_covered_player() else None
    return compute_digest(replay and len(replay.complete_turns), replay and replay.state)


def _get_files_fingerprint() -> str:
    if "stamp" not in g:
        g.stamp = api.compute_fingerprint(get_campaign_directory())
    return str(g.stamp)


def compute_digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode(errors="replace")).hexdigest()[:24]


def get_true_campaign() -> api.Campaign:
    """Return the unprojected campaign, loaded once per request, even if its turns have problems or the truth is
    covered. Raise `Refused` if its set-up is invalid.
    """
    if "true_campaign" not in g:
        _get_files_fingerprint()  # Fingerprint first, so that a concurrent edit makes the page stale.
        g.true_campaign = api.open_campaign(get_campaign_directory())
    loaded_campaign: api.Campaign = g.true_campaign
    return loaded_campaign


def discard_request_campaign() -> None:
    """Discard the request's campaign and fingerprint, so that their next use reads the files again."""
    for name in ("true_campaign", "campaign", "stamp"):
        g.pop(name, None)


def _get_umpire_player() -> str | None:
    """Return the id of the player whom the umpire plays in an unrevealed double-blind campaign, or None. It is computed
    once per request.

    If the campaign cannot be loaded, return an empty string if campaign.yaml has a `plays` key, and otherwise None.
    """
    if "umpire_player" not in g:
        try:
            g.umpire_player = api.get_covered_viewer(get_true_campaign().replay)
        except api.FastiError:
            settings_text = api.read_file(get_campaign_directory(), "turns/campaign.yaml") or ""
            g.umpire_player = "" if _PLAYS_KEY_PATTERN.search(settings_text) else None
    player: str | None = g.umpire_player
    return player


def is_truth_covered() -> bool:
    """Return whether the umpire plays a double-blind campaign, and this browser session has not uncovered it."""
    tokens = get_desk_state().uncover_tokens
    return _get_umpire_player() is not None and tokens.isdisjoint(request.cookies.getlist(UNCOVER_COOKIE_NAME))


def get_covered_player() -> str | None:
    """Return the umpire's player while the truth is covered. Return None otherwise, or if the set-up is invalid."""
    return (_get_umpire_player() or None) if is_truth_covered() else None


def get_unvalidated_campaign() -> api.Campaign:
    """Return the request's campaign, even if its turns have problems. While the truth is covered, return the
    projection for the umpire's player. Raise `Refused` if the set-up is invalid.
    """
    if "campaign" not in g:
        player = get_covered_player()
        g.campaign = get_true_campaign().project_for_player(player) if player else get_true_campaign()
    loaded_campaign: api.Campaign = g.campaign
    return loaded_campaign


def get_valid_campaign() -> api.Campaign:
    """Return the request's campaign, projected for the umpire's player while the truth is covered.

    Raise `Refused` if it is invalid, so that the error page replaces the view.
    """
    raise_if_problems(get_unvalidated_campaign().replay.blocking_problems)
    return get_unvalidated_campaign()


def compute_turn_version() -> str:
    """Return a digest of the current turn's number and state, for forms that no other change invalidates.

    Raise `Refused` if the campaign is invalid.
    """
    replay = get_valid_campaign().replay
    return compute_digest(len(replay.complete_turns), replay.state)


def get_renderer() -> api.FragmentRenderer:
    if "renderer" not in g:
        g.renderer = api.FragmentRenderer(get_unvalidated_campaign().replay)
    renderer: api.FragmentRenderer = g.renderer
    return renderer


def validate_player(player: str) -> str:
    """Return `player`. Raise `Trouble` unless it is the id of a player who has joined, and `Refused` if the campaign is
    invalid.
    """
    if player not in get_valid_campaign().replay.position.players:
        raise api.Trouble("There is no such player.")
    return player


def build_layout_context() -> dict[str, Any]:
    """Return the variables of the base template. This consumes the notice, so that it is shown once.

    While the truth is covered the last undoable action is omitted, because its label and effect could disclose hidden
    data.
    """
    state, is_covered = get_desk_state(), is_truth_covered()
    notice, state.notice = state.notice, None
    context = {
        "notice": notice if state.is_notice_covered or not is_covered else None,
        "last_action": None if is_covered else next(reversed(state.undoable_actions), None),
        "stamp": get_request_fingerprint(),
        "is_covered": is_covered,
        "is_uncovered": not is_covered and _get_umpire_player() is not None,
    }
    try:
        replay = get_unvalidated_campaign().replay
        return context | {
            "title": replay.campaign.title,
            "style": get_renderer().render_stylesheet(),
            "is_hidden": replay.is_hidden,
            "is_secret": replay.is_hidden and not is_revealed(replay),
            "viewer_name": replay.viewer and replay.start.names.get_display_name(replay.viewer, "player"),
        }
    except api.FastiError:
        return context | {"title": None, "style": "", "is_hidden": False, "is_secret": False, "viewer_name": None}


def render_campaign_template(template: str, *, campaign: api.Campaign | None = None, **context: Any) -> str:
    """Return the HTML of `template`, a page or a fragment, rendered with `context` and the common variables of
    `campaign`, which defaults to the request's.

    Raise `Refused` if the request's campaign is invalid.
    """
    replay = (campaign or get_valid_campaign()).replay
    return render_template(
        template,
        turn_version=compute_turn_version(),
        game=replay,
        names=replay.position.names,
        liveries=get_renderer().player_styles,
        **context,
    )


@contextmanager
def record_undoable_action(label: str) -> Iterator[api.UndoRecord]:
    """Yield an undo record for the block's operations, and add it to the undo history if they changed anything.

    `label` follows the word Undo, as in `the ruling`.
    """
    with api.record_undo(get_campaign_directory()) as undo_record:
        yield undo_record
    if undo_record.changes:
        push_undoable_action(UndoableAction(label, undo_record))


def push_undoable_action(action: UndoableAction) -> None:
    """Make `action` the last undoable action, and discard those that left the campaign in a different state.

    At most `_MAX_UNDOABLE_ACTIONS` are kept.
    """
    valid_actions = [
        other_action
        for other_action in get_desk_state().undoable_actions
        if other_action.id != action.id and other_action.record.resulting_state == action.record.resulting_state
    ]
    get_desk_state().undoable_actions = [*valid_actions, action][-_MAX_UNDOABLE_ACTIONS:]


def clear_undo_history() -> None:
    """Discard the undo records. Call this when data leaves this computer, which makes earlier actions irreversible."""
    get_desk_state().undoable_actions.clear()


type ViewFunction = Callable[..., ActionResult | ResponseReturnValue]


def register_action(
    blueprint: Blueprint,
    url_rule: str,
    *,
    get_version: Callable[..., str] | None = lambda **_: get_request_fingerprint(),
) -> Callable[[ViewFunction], ViewFunction]:
    """Return a decorator that registers a POST view at `url_rule` on `blueprint`.

    A duplicate submission only redirects, and a stale one is rejected with `StaleStateError`. The view returns an
    `ActionResult`, or HTML to show before the user confirms. `Trouble` and `Refused` are shown in the form.
    `get_version` takes the URL variables and returns the `stamp` value that the form must carry. None disables that
    check.
    """

    def register_view(view: ViewFunction) -> ViewFunction:
        def is_current_version(arguments: dict[str, Any]) -> bool:
            if not get_version:
                return True
            g.current_version = get_version(**arguments)  # The error offers to resubmit the form with this value.
            return bool(request.form.get("stamp") == g.current_version)

        @wraps(view)
        def handle_submission(**arguments: Any) -> ResponseReturnValue:
            submission_digest = compute_digest(
                request.full_path, [*request.form.items(multi=True)], request.content_length
            )
            if submission_digest not in get_desk_state().redirects_by_submission:
                result = api.run_if_unchanged(
                    get_campaign_directory(),
                    lambda: is_current_version(arguments),
                    lambda: view(**arguments),
                )
                if not isinstance(result, ActionResult):
                    return result
                _store_notice(result)
                redirect_url = result.redirect_url or url_for("now.show_dashboard")
                get_desk_state().redirects_by_submission[submission_digest] = redirect_url
            return build_redirect(get_desk_state().redirects_by_submission[submission_digest])

        blueprint.post(url_rule)(handle_submission)
        return view

    return register_view


def _store_notice(result: ActionResult) -> None:
    """Store `result` as the next page's notice. While the truth is covered, the result of an action in
    `BLIND_ACTION_TITLES` is reduced to that constant title and its `covered_lines`.
    """
    state = get_desk_state()
    state.is_notice_covered = is_truth_covered()
    blind_title = BLIND_ACTION_TITLES.get(request.endpoint or "") if state.is_notice_covered else None
    state.notice = ActionResult(blind_title, result.covered_lines) if blind_title else result


def build_redirect(url: str) -> Response:
    """Return a redirect to `url`: status 204 with a `Location` header if desk.js made the request, or else 303."""
    return make_response(("", 204, {"Location": url}) if is_fetch_request() else redirect(url, 303))


def is_fetch_request() -> bool:
    """Return whether desk.js made the request, and will insert the response into the open page."""
    return request.headers.get("X-Desk") == "fetch"


def is_confirmed() -> bool:
    """Return whether the user submitted the form with a confirmation button."""
    return "sure" in request.form


def get_form_value(name: str) -> str:
    return request.form.get(name, "").strip()
