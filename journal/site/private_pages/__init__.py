"""The players' private pages in a double-blind campaign.

The site has one static page, `me/index.html`, and one encrypted script for each player. The key in a personal link's
fragment selects and decrypts a script, whose views assets/private.js then shows.
"""

from journal.site.private_pages.files import render_private_preview, write_private_pages

__all__ = ["render_private_preview", "write_private_pages"]
