"""The files under `me/`: the static page, and each player's padded ciphertext."""

import base64
import hashlib
import json
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import pyrage
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import escape

from engine.kernel.public_projection import is_revealed
from journal import maps
from journal.hidden.links import PRIVATE_PAGE_FILE, get_link_keys
from journal.hidden.padding import compute_padded_size
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.rendering.worker_processes import map_items_in_workers
from journal.site.private_pages.content import PrivateContent, build_private_content, build_shared_markup
from journal.site.theme import Theme
from journal.storage.campaign import Campaign

_ROOT_PREFIX = "../"
_MIN_PARALLEL_PLAYER_TURNS = 40
"""The product of the numbers of players and turns from which worker processes save more time than they cost."""
_LENGTH_PREFIX_BYTES = 4
_MAX_HEADER_BYTES = 1024
_PAYLOAD_BYTES_PER_TAG_BYTE = 4096
"""age adds a 16-byte tag to each chunk of 64 KiB."""
_CAMPAIGN_STYLESHEET_LINK = f'<link rel="stylesheet" href="{SITE_ROOT_PLACEHOLDER}assets/campaign.css">'


def write_private_pages(campaign: Campaign, site_directory: Path) -> None:
    """Write the files that `iter_private_files` yields for `campaign` under `site_directory`. Missing link keys are
    created and stored.
    """
    for file, text in iter_private_files(campaign):
        (path := site_directory / file).parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(errors="xmlcharrefreplace"))


def iter_private_files(campaign: Campaign) -> Iterator[tuple[str, str]]:
    """Yield the path from the site root and the text of each file of the private pages of `campaign`, which must not be
    a projection.

    A campaign that is not double-blind has none. One whose record is revealed has only the page, which then links to
    the public journal. Otherwise there is also a script for each player. The scripts all have the same size, and differ
    in every build, so they must not be cached. Missing link keys are created and stored.
    """
    if not campaign.replay.is_hidden:
        return
    page = _StaticPage(campaign)
    yield PRIVATE_PAGE_FILE, page.render_html(_ROOT_PREFIX)
    if is_revealed(campaign.replay):
        return
    link_keys = get_link_keys(campaign)
    first_player, *other_players = campaign.replay.position.players

    def build_payload(player: str) -> bytes:
        return _compress_content(build_private_content(campaign, player, page.shared_markup, _ROOT_PREFIX))

    # The first player's page compiles the templates and fills the map caches, which the workers then inherit.
    payloads = {link_keys[first_player]: build_payload(first_player)}
    is_large = len(other_players) * len(campaign.replay.turns) >= _MIN_PARALLEL_PLAYER_TURNS
    other_payloads = (map_items_in_workers if is_large else map)(build_payload, other_players)
    payloads |= {link_keys[player]: payload for player, payload in zip(other_players, other_payloads, strict=True)}
    padded_size = compute_padded_size(max(map(len, payloads.values())))
    # Sorted, so that the files' times and their order in an archive do not identify their players.
    for link_key in sorted(payloads, key=get_script_file):
        yield get_script_file(link_key), _encrypt_payload(payloads[link_key].ljust(padded_size, b"\0"), link_key)


def render_private_preview(campaign: Campaign, player: str, root_prefix: str = "/") -> str:
    """Return the private page of `player` in the double-blind `campaign` as one HTML document that needs no key.

    It contains the player's secrets unencrypted, so it is only for the umpire's desk. The site's `assets` directory and
    the map's picture must be served under `root_prefix`. Nothing is written.
    """
    page = _StaticPage(campaign)
    content = build_private_content(campaign, player, page.shared_markup, str(escape(root_prefix)))
    return page.render_html(root_prefix, content=content)


def get_script_file(link_key: str) -> str:
    """Return the path of the script that `link_key` decrypts. Its name is a digest of the key, so it identifies no
    player.
    """
    return str(PurePosixPath(PRIVATE_PAGE_FILE).with_name(f"{hashlib.sha256(link_key.encode()).hexdigest()[:32]}.js"))


class _StaticPage:
    """The page that all players share. It is rendered from the public projection of the campaign."""

    def __init__(self, campaign: Campaign) -> None:
        self._theme = Theme(campaign.project_for_public().replay)
        self.shared_markup: maps.SharedMarkup = build_shared_markup(campaign.replay, self._theme.player_styles)

    def render_html(self, root_prefix: str, content: PrivateContent | None = None) -> str:
        """Return the page's HTML, with links to the site under `root_prefix`. If `content` is given, it is embedded
        unencrypted.
        """
        data = {"sharedMarkup": self.shared_markup.fragments, "content": content and vars(content)}
        html = self._theme.env.get_template("private/page.html").render(
            here="me",
            title="Your private page",
            card=None,
            is_preview=content is not None,
            data=htmlsafe_json_dumps(data, separators=(",", ":")),
        )
        if content:  # The desk does not serve this style sheet, which is generated.
            html = html.replace(_CAMPAIGN_STYLESHEET_LINK, f"<style>{self._theme.render_stylesheet()}</style>")
        return html.replace(SITE_ROOT_PLACEHOLDER, str(escape(root_prefix)))


def _compress_content(content: PrivateContent) -> bytes:
    """Return `content` as zlib-compressed JSON, prefixed with its big-endian length, so that padding can follow it."""
    compressed_json = zlib.compress(json.dumps(vars(content), separators=(",", ":")).encode(), level=9)
    return len(compressed_json).to_bytes(_LENGTH_PREFIX_BYTES) + compressed_json


def _encrypt_payload(payload: bytes, link_key: str) -> str:
    """Return a script that contains `payload`, encrypted for the age identity `link_key`, as Base64.

    The script's length depends only on that of `payload`: it is padded with spaces to hide the random length of age's
    header. `encrypt_padded` gives the header a fixed length instead, but needs about 85 encryptions, which is too slow
    to do for every player.
    """
    ciphertext = pyrage.encrypt(payload, [pyrage.x25519.Identity.from_str(link_key).to_public()])
    script = f'window.fastiCiphertext = "{base64.b64encode(ciphertext).decode()}";'
    max_ciphertext_bytes = len(payload) + len(payload) // _PAYLOAD_BYTES_PER_TAG_BYTE + _MAX_HEADER_BYTES
    return f"{script.ljust(max_ciphertext_bytes * 4 // 3)}\n"
