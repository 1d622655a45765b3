"""A turn's chronicle for one recipient, for use in mail."""

import re
from typing import Any, NamedTuple

from markupsafe import escape

from engine.kernel.replay import Replay
from engine.kernel.turn_execution import TurnResult
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.site.chronicle import ChronicleRenderer, strip_html
from journal.site.theme import Theme
from journal.site.turn_view import TurnView


class ChronicleText(NamedTuple):
    headline: str
    html: str
    """An HTML fragment that needs no style sheet. It contains links only if the campaign has a `site_url`."""
    text: str


def render_chronicle_text(
    replay: Replay[Any, Any], turn_result: TurnResult[Any, Any], recipient: str | None = None
) -> ChronicleText:
    """Return the chronicle of the public events in `turn_result`, and of the secret events visible to `recipient`, if
    one is given.

    `replay` supplies the templates and the site URL.
    """
    theme = Theme(replay)
    events = [event for event in turn_result.events if event.only_for is None or recipient in event.only_for]
    chronicle = ChronicleRenderer(theme).render_events(TurnView(replay.rules, turn_result), events)
    html = theme.env.get_template("letter.html").render(told=chronicle)
    html = html.replace("<q>", "“").replace("</q>", "”")  # Plain text and some mail clients drop `<q>` marks.
    if site_url := replay.campaign.site_url:
        html = html.replace(SITE_ROOT_PLACEHOLDER, str(escape(site_url)))
    else:
        html = re.sub(rf"<a\b[^>]*{SITE_ROOT_PLACEHOLDER}[^>]*>(.*?)</a>", r"\1", html)
    paragraphs = (strip_html(block) for block in re.split(r"</(?:h3|div|tr)>|<li\b[^>]*>|</ul>", html))
    return ChronicleText(chronicle.headline.text, html, "\n\n".join(filter(None, paragraphs)))
