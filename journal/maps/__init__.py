"""Rendering of the scenes that rule sets describe (see `engine.kernel.pictures`).

`build_player_styles` assigns each player a colour, shape and pattern. `render_figure` returns a map for a page, with
its controls, legend and text, and `render_timeline` returns one that steps through a campaign. `render_svg` and
`render_png` return self-contained files, and `describe_scene` returns the text equivalent. `find_mentioned_ids` gives a
figure's focus, and `SharedMarkup` and `build_shared_assets` the files that all maps of a site share.

A page can contain one figure, and must link assets/map.css and assets/map.js. The header of map.js explains how other
scripts can listen for taps, highlight places and draw arrows. The output is deterministic.
"""

from journal.maps.cache import load_base_map
from journal.maps.export import rasterize_svg, render_png, render_svg
from journal.maps.html_figure import FigureFiles, TimelineStep, render_figure, render_timeline, render_timeline_frame
from journal.maps.player_styles import PlayerStyle, PlayerStyles, build_player_styles
from journal.maps.rendered_scene import describe_scene
from journal.maps.shared_assets import build_shared_assets
from journal.maps.shared_markup import SharedMarkup
from journal.maps.text_description import find_mentioned_ids
from journal.maps.thumbnail import Thumbnail, lay_out_thumbnail

__all__ = [
    "FigureFiles",
    "PlayerStyle",
    "PlayerStyles",
    "SharedMarkup",
    "Thumbnail",
    "TimelineStep",
    "build_player_styles",
    "build_shared_assets",
    "describe_scene",
    "find_mentioned_ids",
    "lay_out_thumbnail",
    "load_base_map",
    "rasterize_svg",
    "render_figure",
    "render_png",
    "render_svg",
    "render_timeline",
    "render_timeline_frame",
]
