"""The maps of a site: the figures on its pages, each turn's SVG file and timeline frame, and the link previews."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from markupsafe import Markup

from engine.kernel.pictures import Scene
from journal import maps
from journal.site.exports import encode_xml
from journal.site.open_graph import PreviewImage, lay_out_preview
from journal.site.turn_view import TurnView
from journal.site.urls import build_url, get_page_file, get_root_prefix
from journal.storage.campaign import Campaign

OWN_PREVIEW_TURN_COUNT = 3
"""The number of latest locked turns that have their own link preview. Older turns share that of the start."""
TIMELINE_PATH = "timeline"
_START_MAP_PATH, _START_MAP_FILE = "maps", "start.svg"


class SiteMaps:
    def __init__(self, campaign: Campaign, turns: Sequence[TurnView], player_styles: maps.PlayerStyles) -> None:
        self._replay, self._turns = campaign.replay, turns
        self._player_styles = player_styles
        self._scenes: dict[int, Scene] = {}
        self._start_scene = self._replay.rules.scene(self._replay.start, ())
        self.board = self._get_scene(turns[-1]).board
        self.shared_markup = maps.SharedMarkup(self._start_scene, self.board, player_styles)

    @property
    def home_page_turn(self) -> TurnView:
        """The turn whose map the home page shows. Between turns it is the previous one, with its arrows, unless a new
        player has changed the map.
        """
        last_turn = self._turns[-1]
        is_unchanged = last_turn.state == "open" and last_turn.number > 1 and not last_turn.events
        is_unchanged = is_unchanged and self._get_scene(self._turns[-2]).board == self.board
        return self._turns[-2] if is_unchanged else last_turn

    def render_figure(self, turn: TurnView, headline: str, *, before: bool = False) -> Markup:
        """Return the map of `turn` as HTML, focused on the places named in `headline`. If `before` is true and `turn`
        is not open, the figure also includes the position at its start.
        """
        scene = self._get_scene(turn)
        previous_scene = self._replay.rules.scene(turn.before, ()) if before and turn.state != "open" else None
        focus = maps.find_mentioned_ids(scene, headline)
        return maps.render_figure(
            scene, self._player_styles, turn.date, previous_scene, focus, self._build_figure_files(turn)
        )

    def render_timeline(self, titles: Sequence[str]) -> Markup:
        """Return the timeline map as HTML. `titles` has one title for the start and one for each turn."""
        paths = ["", *(turn.path for turn in self._turns)]
        steps = [
            maps.TimelineStep(title, get_root_prefix(TIMELINE_PATH) + get_page_file(path))
            for title, path in zip(titles, paths, strict=True)
        ]
        last_turn = self._turns[-1]
        return maps.render_timeline(
            self._get_scene(last_turn), self._player_styles, steps, self._build_figure_files(last_turn)
        )

    def render_timeline_frame(self, turn: TurnView, headline: str) -> str:
        focus = maps.find_mentioned_ids(scene := self._get_scene(turn), headline)
        return maps.render_timeline_frame(turn.number, scene, self._player_styles, self.shared_markup, focus)

    def render_svg(self, turn: TurnView) -> bytes:
        scene, root_prefix = self._get_scene(turn), get_root_prefix(turn.path)
        return encode_xml(maps.render_svg(scene, self._player_styles, self._format_caption(turn), root_prefix))

    def get_preview(self, turn: TurnView | None) -> PreviewImage:
        """Return the link preview for a page about `turn`, or about `home_page_turn` if `turn` is None or open.

        A turn without its own preview gets that of the starting position.
        """
        turn = turn if turn and turn.state != "open" else self.home_page_turn
        return self._previews.get(turn.number) or self._previews[0]

    def iter_shared_files(self) -> Iterator[tuple[str, str | bytes]]:
        """Yield the path and content of each map file that belongs to no turn."""
        scene, player_styles, campaign = self._start_scene, self._player_styles, self._replay.campaign
        yield from (maps.build_shared_assets(self.board) | self.shared_markup.files).items()
        start_svg = maps.render_svg(scene, player_styles, campaign.title, get_root_prefix(_START_MAP_PATH))
        yield get_page_file(_START_MAP_PATH, _START_MAP_FILE), encode_xml(start_svg)
        yield get_frame_file(0), maps.render_timeline_frame(0, scene, player_styles, self.shared_markup)

    def list_previews(self) -> list[PreviewImage]:
        """Return the link previews to publish. There are none without a `site_url`."""
        return list(self._previews.values()) if self._replay.campaign.site_url else []

    @cached_property
    def _previews(self) -> dict[int, PreviewImage]:
        """The link previews, by turn number. Key 0 is the start, and is present only if an older turn needs it."""
        locked_turns = [turn for turn in self._turns if turn.state != "open"]
        subjects = {
            turn.number: (self._get_scene(turn), self._format_caption(turn))
            for turn in (*locked_turns[-OWN_PREVIEW_TURN_COUNT:], self.home_page_turn)
        }
        if len(locked_turns) > OWN_PREVIEW_TURN_COUNT:
            subjects[0] = self._start_scene, self._replay.campaign.title
        return {
            number: lay_out_preview(scene, self._player_styles, title) for number, (scene, title) in subjects.items()
        }

    def _build_figure_files(self, turn: TurnView) -> maps.FigureFiles:
        before_url = (
            build_url(self._turns[turn.number - 2].path, file="map.svg")
            if turn.number > 1
            else build_url(_START_MAP_PATH, file=_START_MAP_FILE)
        )
        return maps.FigureFiles(self.shared_markup, build_url(turn.path, file="map.svg"), before_url)

    def _get_scene(self, turn: TurnView) -> Scene:
        if turn.number not in self._scenes:
            self._scenes[turn.number] = self._replay.rules.scene(turn.after, turn.events)
        return self._scenes[turn.number]

    def _format_caption(self, turn: TurnView) -> str:
        return f"{self._replay.campaign.title}: {turn.date}"


def get_frame_file(step_index: int) -> str:
    """Return the path of the script for the timeline's step `step_index`: 0 for the start, or a turn number."""
    return get_page_file(TIMELINE_PATH, f"{step_index}.js")
