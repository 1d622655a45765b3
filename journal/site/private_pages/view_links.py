"""The links in a private page's views. None contains the key, so that copying a link or rich text cannot leak it.

assets/private.js adds the key when a link to a view is followed.
"""

import re
from collections.abc import Container

from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.site.urls import get_page_file

PUBLIC_LINK_ATTRIBUTES = 'target="_blank" rel="noopener noreferrer"'
"""The attributes of a link to the public site. It opens in a new tab, so that the private page stays open."""

_SITE_LINK_PATTERN = re.compile(rf'<a([^<>]*?) href="{SITE_ROOT_PLACEHOLDER}(?P<file>[^"#]*)(?P<anchor>[^"]*)"')
_TURN_FILE_PATTERN = re.compile(r"turns/(\d+)/index\.html")
_PUBLIC_FILES = (get_page_file(""), get_page_file("rules"))


def get_view_id(path: str) -> str:
    """Return the id of the view that replaces the site's page at `path`."""
    return get_page_file(path).removesuffix("/index.html")


def build_view_url(path: str) -> str:
    return f"#page={get_view_id(path)}"


def build_turn_url(turn_number: int) -> str:
    """Return the URL of the timeline view at the turn `turn_number`, where 0 is the start."""
    return f"{build_view_url('timeline')}&turn-{turn_number}"


def rewrite_links(html: str, view_ids: Container[str]) -> str:
    """Return `html` with its links to turns, and to the pages in `view_ids`, pointing to the private views.

    Links to the home page and the rules are kept, and open in a new tab. Any other link to the site loses its `href`:
    its page may be unpublished, and a request for it would leak the view's content to the server.
    """

    def rewrite_link(match: re.Match[str]) -> str:
        file = match["file"]
        if file in _PUBLIC_FILES:
            return f"{match[0]} {PUBLIC_LINK_ATTRIBUTES}"
        if turn_match := _TURN_FILE_PATTERN.fullmatch(file):
            return f'<a{match[1]} href="{build_turn_url(int(turn_match[1]))}"'
        view_id = file.removesuffix("/index.html")
        return f'<a{match[1]} href="#page={view_id}"' if view_id in view_ids else f"<a{match[1]}"

    return _SITE_LINK_PATTERN.sub(rewrite_link, html)
