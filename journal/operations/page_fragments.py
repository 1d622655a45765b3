"""Parts of the journal's pages, rendered for a program that shows them in its own pages."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from engine.kernel.pictures import Board, Scene
from engine.kernel.replay import Replay
from engine.kernel.turn_execution import TurnResult
from journal import maps
from journal.errors import Trouble
from journal.maps.labels import TEMPLATES_DIRECTORY
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.site.chronicle import ChronicleRenderer, TurnChronicle
from journal.site.markdown import ImageReference, render_markdown
from journal.site.theme import Theme
from journal.site.turn_view import TurnView

ASSETS_DIRECTORY = TEMPLATES_DIRECTORY / "assets"
"""The directory of the journal's stylesheets, scripts and fonts, which an embedding page serves as `assets/`."""

_PLACEHOLDER_SIZE_PIXELS = (1400, 1050)
"""The width and height reserved for a photograph until it loads."""


class FragmentRenderer:
    """A renderer of the stylesheet, chronicles and maps of one `Replay`. It loads the campaign's theme once."""

    def __init__(self, replay: Replay[Any, Any]) -> None:
        self._rules, self._theme = replay.rules, Theme(replay)
        self._is_hidden = replay.is_hidden

    @property
    def player_styles(self) -> maps.PlayerStyles:
        """The colour, shape and pattern of each player, by id."""
        return self._theme.player_styles

    def render_stylesheet(self) -> str:
        """Return the campaign-specific CSS."""
        return self._theme.render_stylesheet()

    def render_chronicle(self, turn: TurnResult[Any, Any]) -> TurnChronicle:
        """Return the chronicle of the public events of `turn`, or of all its events in a double-blind campaign.

        Pass its HTML through `resolve_site_links`.
        """
        events = turn.events if self._is_hidden else turn.public_events
        return ChronicleRenderer(self._theme).render_events(TurnView(self._rules, turn), events)

    def render_map(self, scene: Scene, title: str) -> Markup:
        """Return `scene` as an HTML figure called `title`, with its controls and legend."""
        return maps.render_figure(scene, self.player_styles, title)


def resolve_site_links(html: str, site_url: str) -> Markup:
    """Return `html` with its links to the journal's pages under `site_url`, which ends with a slash.

    `html` is escaped unless it is `Markup`.
    """
    return Markup(str(escape(html)).replace(SITE_ROOT_PLACEHOLDER, site_url))


def render_story(text: str, photograph_urls: Mapping[str, str]) -> Markup:
    """Return the Markdown `text` as HTML. `photograph_urls` has each photograph's URL by file name, in any case."""
    references = {name.lower(): ImageReference(url, *_PLACEHOLDER_SIZE_PIXELS) for name, url in photograph_urls.items()}
    return render_markdown(text, lambda name, _is_embedded: references.get(name.lower()))


def render_photograph(path: Path) -> bytes:
    """Return the photograph at `path` as the journal publishes it: a downscaled JPEG without metadata.

    Raise `Trouble` if it cannot be decoded or is too large.
    """
    from journal.rendering import images

    try:
        return images.convert_to_web_jpeg(path.read_bytes())
    except images.UnreadableImageError as error:
        raise Trouble(str(error)) from None


def find_map_asset(board: Board, name: str) -> bytes | None:
    """Return the content of the file `maps/<name>` that the figures of `board` link to, or None if there is none."""
    return maps.build_shared_assets(board).get(f"maps/{name}")
