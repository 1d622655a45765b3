"""Markup that the maps of a site have in common. It is published once, as a script, and pages refer to it by index.

It is a script because a page opened from file:// can neither fetch a file nor `<use>` another document's shapes.
"""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import get_args

from engine.kernel.pictures import Board, CounterKind, Scene
from journal.maps.base_layers import get_area_element_ids, render_base_layers
from journal.maps.cache import load_base_map
from journal.maps.labels import LEGEND_LABELS, format_map_text
from journal.maps.legend import LegendEntry, build_legend
from journal.maps.markers import MARK_SYMBOLS, create_counter_symbol, render_mark
from journal.maps.ownership_layers import render_towns
from journal.maps.player_styles import NEUTRAL_STYLE, PlayerStyles
from journal.maps.rendered_scene import get_rendered_scene
from journal.maps.svg import serialize_elements
from journal.maps.templates import render_template
from journal.maps.text_description import describe_adjacency, get_place_names

_SHAPE_PATTERN = re.compile(r"(<(?:use|path|circle) [^>]*/>|<text [^>]*>[^<]*</text>)")
"""An element that may be shared apart from its fragment. Every `<use>` of an area's shape is, so that no page links to
an id that only the script defines.
"""
_PLACEHOLDER_SEPARATOR = '"></g><g data-shared="'
"""The markup between the indices of two adjacent placeholders. Other empty groups are serialized as `<g />`."""
_PATH_DATA_PATTERN = re.compile(r' d="(M[^"]+)"')
_SUBPATH_PATTERN = re.compile("M[^M]*")
_LEGEND_ITEM_PATTERN = re.compile("<li>.*?</li>", re.DOTALL)
_MAX_SHARED_COUNTER_LABEL = 20


class SharedMarkup:
    def __init__(self, start_scene: Scene, board: Board, player_styles: PlayerStyles) -> None:
        """Index the base map, borders and place list of `board`, every symbol, and the fragments of `start_scene` in
        `player_styles`, and build `files` from them.

        None of these changes from turn to turn, so neither do the indices in published pages.
        """
        self.board = board
        self.fragments = fragments = [*dict.fromkeys(filter(None, _iter_fragments(start_scene, board, player_styles)))]
        self._index_by_fragment = {fragment: str(index) for index, fragment in enumerate(fragments)}
        self._get_shared_fragment = lru_cache(maxsize=8192)(self._replace_shared_parts)
        script = f"window.fastiSharedMarkup = {json.dumps(fragments, separators=(',', ':'))};\n".encode()
        adjacency_text = _format_adjacency(board).encode("utf-8-sig")
        self.script_file, self.adjacency_file = (
            _compute_content_path(script, "js"),
            _compute_content_path(adjacency_text, "txt"),
        )
        self.files = {self.script_file: script, self.adjacency_file: adjacency_text}
        """The files to publish, by path from the site root. The text file is for readers without JavaScript."""

    def join_fragments(self, fragments: Iterable[str]) -> str:
        """Return `fragments` concatenated, with the shared markup replaced by indices that map.js expands."""
        return "".join(map(self._get_shared_fragment, fragments)).replace(_PLACEHOLDER_SEPARATOR, " ")

    def replace_shared_legend_items(self, legend_html: str) -> str:
        """Return `legend_html` with its shared items, and the shared shapes of the others, replaced by indices."""

        def replace_item(match: re.Match[str]) -> str:
            index = self._index_by_fragment.get(match[0])
            return f'<li data-shared="{index}"></li>' if index else self.join_fragments([match[0]])

        return _LEGEND_ITEM_PATTERN.sub(replace_item, legend_html)

    def _replace_shared_parts(self, fragment: str) -> str:
        """Return a placeholder if `fragment` is shared, or else `fragment` with its shared parts replaced."""
        indices = self._index_by_fragment
        parts = [fragment] if fragment in indices else _SHAPE_PATTERN.split(fragment)
        markup = "".join(f'<g data-shared="{indices[part]}"></g>' if part in indices else part for part in parts)
        return _PATH_DATA_PATTERN.sub(self._replace_path_data, markup)

    def _replace_path_data(self, match: re.Match[str]) -> str:
        """Return the `d` attribute in `match` as indices if all its subpaths are shared, and otherwise unchanged."""
        indices = [self._index_by_fragment.get(subpath, "") for subpath in _SUBPATH_PATTERN.findall(match[1])]
        return f' data-subpaths="{" ".join(indices)}"' if all(indices) else match[0]


@lru_cache(maxsize=8)
def render_place_list(board: Board) -> str:
    """Return the HTML list of the places of `board`, with each one's position and neighbours."""
    return render_template(
        "places.html",
        names=get_place_names(board),
        geography=describe_adjacency(board),
        points=load_base_map(board).points,
    )


@lru_cache(maxsize=256)
def render_legend_entries(entries: tuple[LegendEntry, ...]) -> str:
    return render_template("legend.html", keys=entries)


def _iter_fragments(start_scene: Scene, board: Board, player_styles: PlayerStyles) -> Iterator[str]:
    base_map, rendered_scene = load_base_map(board), get_rendered_scene(start_scene, player_styles)
    yield from (f'<use href="#{element_id}" />' for element_id in get_area_element_ids(base_map).values())
    yield from render_base_layers(base_map).values()
    yield render_place_list(board)
    full_usage = rendered_scene.legend_usage._replace(keys=frozenset(LEGEND_LABELS))
    legend_entries = build_legend((full_usage,), base_map, tuple(player_styles.values()))
    yield from _LEGEND_ITEM_PATTERN.findall(render_legend_entries(legend_entries))
    yield from render_towns(replace(start_scene, control={}), rendered_scene.base_map, player_styles)
    for fragments in rendered_scene.layers.values():
        yield from fragments
    for symbol in (*rendered_scene.layers["pieces"], *map(render_mark, MARK_SYMBOLS), *_iter_counters(player_styles)):
        yield from _SHAPE_PATTERN.findall(symbol)
    for border in base_map.borders:
        yield from _SUBPATH_PATTERN.findall(border.path)


def _iter_counters(player_styles: PlayerStyles) -> Iterator[str]:
    """Yield the SVG of counters of every kind that together have every shape in `player_styles` and every number up to
    `_MAX_SHARED_COUNTER_LABEL`.
    """
    styles = (*player_styles.values(), NEUTRAL_STYLE)
    style_by_text_colour = {style.text_colour: style for style in styles}
    numbered_styles = product(style_by_text_colour.values(), range(1, _MAX_SHARED_COUNTER_LABEL + 1))
    for (style, number), kind in product([*product(styles, [1]), *numbered_styles], get_args(CounterKind)):
        yield serialize_elements(create_counter_symbol(style, str(number), kind))


def _format_adjacency(board: Board) -> str:
    lines = (
        format_map_text("about", place=name, text=describe_adjacency(board)[place_id])
        for place_id, name in get_place_names(board).items()
    )
    return "".join(f"{' '.join(line.split())}\n" for line in lines)


def _compute_content_path(content: bytes, extension: str) -> str:
    return f"maps/{hashlib.sha256(content).hexdigest()[:20]}.{extension}"
