"""Rendering of a map as an HTML figure."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup, escape

from engine.kernel.pictures import Scene
from journal.maps.base_layers import render_base_layers
from journal.maps.layers import Layers
from journal.maps.legend import build_legend
from journal.maps.player_styles import PlayerStyles
from journal.maps.rendered_scene import RenderedScene, get_rendered_scene
from journal.maps.shared_assets import render_background
from journal.maps.shared_markup import SharedMarkup, render_legend_entries, render_place_list
from journal.maps.templates import render_template
from journal.maps.text_description import DescriptionLine
from journal.rendering import SITE_ROOT_PLACEHOLDER


class FigureFiles(NamedTuple):
    """The files of a site that a figure uses. Without JavaScript, it shows the SVG files in place of its own markup."""

    shared_markup: SharedMarkup
    svg_url: str = ""
    """Empty if the map has no published file."""
    before_svg_url: str = ""


class TimelineStep(NamedTuple):
    title: str
    url: str
    """The URL of the turn's page."""


class LayerMarkup(NamedTuple):
    """The markup of a layer or text section, split by whether it shows in both scenes, only before or only after."""

    always: str
    before: str
    after: str


def render_figure(
    scene: Scene,
    player_styles: PlayerStyles,
    title: str,
    before: Scene | None = None,
    focus: Sequence[str] = (),
    files: FigureFiles | None = None,
) -> Markup:
    """Return the HTML of the map of `scene` with its controls, legend and text. Markup that `files` shares is replaced
    by indices. Without `files`, all of it is inline.

    With `before`, the reader can switch between the two scenes. A map too large to show whole opens on the places or
    realms in `focus`, or else where most events are. `title` is the map's title, and `player_styles` gives each
    player's colours.
    """
    rendered_scenes = [
        get_rendered_scene(shown_scene, player_styles) for shown_scene in ([before, scene] if before else [scene])
    ]
    before_fragments, after_fragments = _collect_fragments(rendered_scenes[0]), _collect_fragments(rendered_scenes[-1])
    join_fragments = files.shared_markup.join_fragments if files else "".join
    parts = {
        name: _diff_fragments(before_fragments[name], fragments, join_fragments)
        for name, fragments in after_fragments.items()
    }
    return _render_figure_template(
        rendered_scenes, files, title=title, parts=parts, switch=bool(before), steps=None, focus=[*focus]
    )


def render_timeline(
    last_scene: Scene, player_styles: PlayerStyles, steps: Sequence[TimelineStep], files: FigureFiles
) -> Markup:
    """Return a map that shows `last_scene`, and can step or play through `steps`.

    It loads step N on demand from `N.js` in the page's directory, which `render_timeline_frame` renders. `files` holds
    the site's shared map markup, and `player_styles` gives each player's colours. If `files` has no `svg_url`, the map
    needs JavaScript, so its layers are left empty until a step is shown.
    """
    rendered_scene = get_rendered_scene(last_scene, player_styles)
    parts = {
        name: LayerMarkup("", "", files.shared_markup.join_fragments(fragments) if files.svg_url else "")
        for name, fragments in _collect_fragments(rendered_scene).items()
    }
    return _render_figure_template(
        [rendered_scene], files, title=steps[-1].title, parts=parts, switch=False, steps=steps, focus=[]
    )


def render_timeline_frame(
    step_index: int, scene: Scene, player_styles: PlayerStyles, shared_markup: SharedMarkup, focus: Sequence[str] = ()
) -> str:
    """Return the script that gives a timeline `scene` as step `step_index`. `focus` is as in `render_figure`.

    Fragments are joined through `shared_markup`, and `player_styles` gives each player's colours.
    """
    frame = build_timeline_frame(scene, player_styles, shared_markup, focus)
    return f"(window.fastiFrames ??= [])[{step_index}] = {json.dumps(frame, separators=(',', ':'))};\n"


def build_timeline_frame(
    scene: Scene, player_styles: PlayerStyles, shared_markup: SharedMarkup, focus: Sequence[str] = ()
) -> dict[str, Any]:
    """Return the JSON data from which map.js shows `scene` in a timeline. `player_styles`, `shared_markup` and `focus`
    are as in `render_timeline_frame`.
    """
    rendered_scene = get_rendered_scene(scene, player_styles)
    parts = {
        name: shared_markup.join_fragments(fragments) for name, fragments in _collect_fragments(rendered_scene).items()
    }
    return {"parts": parts | {"legend": _render_legend([rendered_scene], shared_markup)}, "focus": focus}


def _render_figure_template(
    rendered_scenes: Sequence[RenderedScene], files: FigureFiles | None, **values: object
) -> Markup:
    scene, base_map = rendered_scenes[-1].scene, rendered_scenes[-1].base_map
    join_fragments = files.shared_markup.join_fragments if files else "".join
    values |= {
        "base_map": base_map,
        "base_layers": {name: join_fragments([markup]) for name, markup in render_base_layers(base_map).items()},
        "backdrop": Markup(render_background(scene.board, SITE_ROOT_PLACEHOLDER)),
        "legend": Markup(_render_legend(rendered_scenes, files.shared_markup if files else None)),
        "places": Markup(join_fragments([render_place_list(scene.board)])),
        "realms": {realm.id: " ".join(realm.places) for realm in scene.realms if realm.places},
    }
    return Markup(render_template("figure.html", files=files, root=Markup(SITE_ROOT_PLACEHOLDER), **values))


def _render_legend(rendered_scenes: Sequence[RenderedScene], shared_markup: SharedMarkup | None) -> str:
    usages = tuple(dict.fromkeys(rendered_scene.legend_usage for rendered_scene in rendered_scenes))
    last_scene = rendered_scenes[-1]
    entries = build_legend(usages, last_scene.base_map, tuple(last_scene.player_styles.values()))
    legend_html = render_legend_entries(entries)
    return shared_markup.replace_shared_legend_items(legend_html) if shared_markup else legend_html


def _collect_fragments(rendered_scene: RenderedScene) -> Layers:
    return rendered_scene.layers | {
        section: [*map(_render_list_item, lines)] for section, lines in rendered_scene.description.items()
    }


def _diff_fragments(before: list[str], after: list[str], join_fragments: Callable[[Iterable[str]], str]) -> LayerMarkup:
    common_fragments = set(before) & set(after)
    return LayerMarkup(
        join_fragments(fragment for fragment in after if fragment in common_fragments),
        join_fragments(fragment for fragment in before if fragment not in common_fragments),
        join_fragments(fragment for fragment in after if fragment not in common_fragments),
    )


@lru_cache(maxsize=4096)
def _render_list_item(line: DescriptionLine) -> str:
    return f'<li data-about="{escape(" ".join(line.place_ids))}">{escape(line.text)}</li>'
