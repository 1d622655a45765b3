"""Rendering of the rules page's content without the rest of the site, for previews."""

import re

from markupsafe import Markup

from journal.site.publication import Publication
from journal.storage.campaign import Campaign


def render_rules_text(campaign: Campaign) -> Markup:
    """Return the content of the rules page of `campaign` as HTML, with its links disabled."""
    publication = Publication(campaign)
    template = publication.theme.env.get_template("rules_text.html")
    html = template.render(publication.build_page_context("rules")).split("<!--rules text-->")[1]
    return Markup(re.sub(r'(<a\b[^>]*?) href="[^"]*"', r"\1", html))
