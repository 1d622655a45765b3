"""The desk's Flask application factory and its local server."""

import logging
import mimetypes
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

from flask import Flask, Response, g, request, send_from_directory
from jinja2 import FileSystemBytecodeCache, StrictUndefined
from waitress.server import create_server
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from journal import api
from journal.web import error_handlers, formatting, truth_cover
from journal.web.access_control import SECURITY_HEADERS, AccessControlMiddleware
from journal.web.context import DeskState, build_layout_context, get_desk_state
from journal.web.desk_registry import DeskRegistry, get_unsaved_directory
from journal.web.views import (
    corrections,
    dashboard,
    discord,
    inputs,
    mail,
    manual,
    map_editor,
    new_campaign,
    players,
    publish,
    recovery,
    roster,
    rulings,
    schedule,
    start,
    stories,
    undo,
    units,
)

VIEW_MODULES = (
    truth_cover,
    players,
    recovery,
    dashboard,
    discord,
    map_editor,
    new_campaign,
    mail,
    manual,
    inputs,
    start,
    stories,
    units,
    rulings,
    corrections,
    roster,
    schedule,
    publish,
    undo,
    error_handlers,
)
NAVIGATION_MENU = {
    "now.show_dashboard": "Now",
    "players.list_players": "Players",
    "post.show_mail": "Inbox",
    "stories.list_stories": "Stories",
    "rulings.show_rulings": "Rulings",
    "club.show_roster": "Club",
    "schedule.show_schedule": "Schedule",
    "publishing.show_publishing": "Publish",
}
MAX_UPLOAD_BYTES = 200_000_000
_STATIC_ENDPOINTS = ("static", "assets")
_MIME_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
"""The Windows registry can map these to text/plain, which a browser refuses under `nosniff`."""


def create_app(campaign_directory: Path | None, scratch_directory: Path) -> Flask:
    """Return the Flask application for `campaign_directory`, which also serves the campaigns that its start page opens.

    If `campaign_directory` is None, it is chosen when a campaign is created. `scratch_directory` is an empty directory
    for site previews.
    """
    registry = DeskRegistry(_create_campaign_app)
    app = _create_campaign_app(campaign_directory, scratch_directory, registry)
    registry.states[""] = app.extensions["desk"]
    app.wsgi_app = dispatcher = DispatcherMiddleware(app.wsgi_app)  # type: ignore[method-assign]
    registry.mounts = dispatcher.mounts
    return app


def _create_campaign_app(campaign_directory: Path | None, scratch_directory: Path, registry: DeskRegistry) -> Flask:
    campaign_directory = campaign_directory or get_unsaved_directory(scratch_directory)
    for extension, mime_type in _MIME_TYPES.items():
        mimetypes.add_type(mime_type, extension)
    app = Flask(__package__)
    app.config.update(MAX_CONTENT_LENGTH=MAX_UPLOAD_BYTES, MAX_FORM_MEMORY_SIZE=8_000_000, MAX_FORM_PARTS=100_000)
    app.jinja_options = {
        "undefined": StrictUndefined,
        "trim_blocks": True,
        "lstrip_blocks": True,
        "bytecode_cache": FileSystemBytecodeCache(pattern="fasti-desk-%s.cache"),
    }
    app.jinja_env.filters.update(formatting.FILTERS)
    app.jinja_env.globals.update(menu=NAVIGATION_MENU, frame=build_layout_context, once=lambda: secrets.token_hex(8))
    app.extensions["desk_registry"] = registry
    app.extensions["desk"] = desk_state = DeskState(campaign_directory, scratch_directory)
    app.wsgi_app = desk_state.session.activate()(app.wsgi_app)  # type: ignore[method-assign]
    app.add_url_rule("/assets/<path:name>", "assets", lambda name: send_from_directory(api.ASSETS_DIRECTORY, name))
    app.before_request(_acquire_request_lock)
    app.after_request(_add_response_headers)
    app.teardown_request(_release_request_lock)
    for module in VIEW_MODULES:
        app.register_blueprint(module.blueprint)
    return app


def _acquire_request_lock() -> None:
    """Acquire the lock that serializes access to the campaign, and record that in `g.has_lock`, unless the request is
    for a static file.
    """
    if request.endpoint not in _STATIC_ENDPOINTS:
        g.has_lock = get_desk_state().lock.acquire()


def _release_request_lock(error: BaseException | None) -> None:
    if g.pop("has_lock", False):
        get_desk_state().lock.release()


def _add_response_headers(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    response.headers["Cache-Control"] = "max-age=86400" if request.endpoint in _STATIC_ENDPOINTS else "no-store"
    return response


@dataclass(frozen=True)
class DeskServer:
    url: str
    _waitress_server: Any

    def serve_requests(self) -> None:
        """Serve requests until interrupted by Ctrl-C."""
        self._waitress_server.run()

    @staticmethod
    def run_in_background(task: Callable[[], object]) -> None:
        """Run `task` in a daemon thread. Opening a browser can block until the browser is closed."""
        Thread(target=task, daemon=True).start()


@contextmanager
def open_server(campaign_directory: Path | None, port: int = 0) -> Iterator[DeskServer]:
    """Yield a server for `campaign_directory`, or for the start page if it is None, bound to `port` on 127.0.0.1. A
    `port` of 0 selects a free one.

    Raise `Trouble` if the port is unavailable.
    """
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It logs a warning for every queued request.
    with TemporaryDirectory(prefix="fasti-desk-") as scratch_directory:
        middleware = AccessControlMiddleware(
            create_app(campaign_directory and campaign_directory.resolve(), Path(scratch_directory)),
            secrets.token_urlsafe(18),
        )
        # Keep mail and orders in memory: by default, waitress spools large bodies to a temporary file.
        buffer_limits: dict[str, Any] = dict.fromkeys(("inbuf_overflow", "outbuf_overflow"), MAX_UPLOAD_BYTES)
        try:
            server: Any = create_server(middleware, host="127.0.0.1", port=port, threads=6, **buffer_limits)
        except OSError as error:
            raise api.Trouble(f"The desk cannot use port {port}: {error.strerror}. Leave `--port` out.") from None
        middleware.host = f"127.0.0.1:{server.effective_port}".removesuffix(":80")
        try:
            page_path = "" if campaign_directory else "start"
            yield DeskServer(f"http://{middleware.host}/{middleware.access_token}/{page_path}", server)
        finally:
            server.close()
