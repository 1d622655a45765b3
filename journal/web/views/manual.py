"""Views that serve the manual from its Markdown sources, so that it works offline."""

import re
from pathlib import Path

from flask import Blueprint, abort, render_template, send_from_directory
from flask.typing import ResponseReturnValue
from werkzeug.security import safe_join

blueprint = Blueprint("manual", __name__)

_PACKAGE_PARENT_DIRECTORY = Path(__file__).parents[3]
_CHECKOUT_DIRECTORY = _PACKAGE_PARENT_DIRECTORY / "docs"
MANUAL_DIRECTORY = (
    _CHECKOUT_DIRECTORY
    if (_CHECKOUT_DIRECTORY / "tutorial.md").exists()
    else _PACKAGE_PARENT_DIRECTORY / "fasti_manual"
)
"""The directory of the manual: docs/ in a checkout, which the wheel installs as `fasti_manual`."""
PAGE_BY_BLUEPRINT = {
    "founding": "tutorial.md",
    "post": "mail.md",
    "schedule": "schedule.md",
    "publishing": "publishing.md",
    "map": "maps.md",
    "players": "double-blind.md",
    "recovery": "double-blind.md",
    "truth": "double-blind.md",
}
"""The target of the Help link, by the current view's blueprint. The default is desk.md."""


@blueprint.app_template_global()
def get_help_page(blueprint_name: str | None) -> str:
    return PAGE_BY_BLUEPRINT.get(blueprint_name or "", "desk.md")


@blueprint.get("/manual/<path:page_path>")
def show_page(page_path: str) -> ResponseReturnValue:
    """Return the PNG image or the rendered Markdown page at `page_path`, or abort with 404 if there is none.

    The URL keeps the `.md` suffix, so that relative links need no rewriting.
    """
    from markdown_it import MarkdownIt
    from mdit_py_plugins.anchors import anchors_plugin

    if page_path.endswith(".png"):
        return send_from_directory(MANUAL_DIRECTORY, page_path)
    source_path = safe_join(str(MANUAL_DIRECTORY), page_path)
    if not source_path or not Path(source_path).is_file() or not page_path.endswith(".md"):
        abort(404)
    title_line, _, markdown = Path(source_path).read_text(encoding="utf-8").partition("\n")
    parser = MarkdownIt("js-default").use(anchors_plugin, max_level=4)
    body = parser.render(re.sub(r"(?m)^<!-- .* -->$", "", markdown))
    return render_template("manual.html", title=title_line.removeprefix("# "), body_html=body)
