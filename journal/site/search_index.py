"""The search index, with the text of each page. It is a script, because a page opened from file:// cannot fetch other
resources.
"""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from journal.site.chronicle import strip_html

_NON_PROSE_PATTERN = re.compile(
    r'<(figure(?! class="proclamation")|nav|svg|script|form|button|select|label|a(?= class="rule"))\b'
    r"(?:[^<]++|<(?!/\1>))*+</\1>"
)


class SearchEntry(NamedTuple):
    file: str
    title: str
    text: str


def extract_search_text(html: str) -> str:
    """Return the plain text of the main element of the page `html`, without its figures, navigation and form
    controls.
    """
    main_html = html[html.find("<main") : html.rfind("</main>")]
    before_map, _, from_map = main_html.partition('<figure class="map"')
    return strip_html(_NON_PROSE_PATTERN.sub("", before_map + from_map.partition("</figure>")[2]))


def render_index_script(entries: Iterable[SearchEntry]) -> str:
    entries_json = json.dumps(sorted(entries), ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f"window.fastiPages = {entries_json};\n"
