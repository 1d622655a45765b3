"""Decryption of a built site's private pages, as assets/private.js does it."""

import base64
import json
import zlib

import pyrage

from journal.site.private_pages.files import get_script_file


def decrypt_script(script, link_key):
    """Return the padded plaintext of the `script` text. Raise `pyrage.DecryptError` if `link_key` does not open it."""
    return pyrage.decrypt(base64.b64decode(script.split('"')[1]), [pyrage.x25519.Identity.from_str(link_key)])


def decrypt_private_page(site_directory, link_key):
    """Return the `views`, `frames` and `fragments` that `link_key` opens in `site_directory`."""
    payload = decrypt_script((site_directory / get_script_file(link_key)).read_text(encoding="utf-8"), link_key)
    return json.loads(zlib.decompress(payload[4 : 4 + int.from_bytes(payload[:4])]))
