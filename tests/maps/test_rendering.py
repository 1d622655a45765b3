import io
import json
import math
import os
import re
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
import shapely
from PIL import Image, ImageChops, ImageStat

from engine.kernel.pictures import Area, Arrow, Board, Counter, Edge, Link, Marker, Realm, Scene, Town
from journal import maps
from journal.maps.cache import load_base_map
from tests.maps import svg_parsing
from tests.maps.boards import (
    BOARDS,
    PLAYERS,
    RING,
    ROMAN,
    ROMAN_REALMS,
    SICILY,
    UNANCHORED,
    build_crowded_scene,
    build_random_crowded_scene,
)

ITALY = ["etruria", "latium", "rome", "campania", "apulia", "brundisium", "bruttium"]
GREECE = ["epirus", "macedon", "thessalonica", "thessaly", "attica", "athens", "peloponnese"]
SCENE = Scene(
    SICILY,
    realms=(Realm("sicily", "Sicily", ("west", "east"), note="worth 4, governed by {bob}"),),
    control={"west": ("ann",), "east": ("ann",)},
    counters=(
        Counter("west", "ann", "ann", "8", "8 points"),
        Counter("west", "slaves", "bob", "4", "4 points", "Slaves", "horde"),
    ),
    arrows=(Arrow("east", "west", "ann"),),
    marks=(Marker("syracuse", "siege", "Besieged by {cyd}"),),
    legend={"siege": "Blockade"},
)


def render_svg(scene, players=PLAYERS):
    return maps.render_svg(scene, players, "A title")


@pytest.mark.parametrize("places", [ITALY, GREECE, ITALY + GREECE], ids=["italy", "greece", "both"])
def test_crowded_roman_map_has_no_overlaps(places):
    svg = render_svg(build_crowded_scene(ROMAN, places, ROMAN_REALMS))
    assert len(svg_parsing.find_layer(svg, "pieces")) == 4 * len(places)
    assert svg_parsing.find_overlaps(svg) == []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", BOARDS)
def test_crowded_boards_have_no_overlaps(kind, seed):
    assert svg_parsing.find_overlaps(render_svg(build_random_crowded_scene(BOARDS[kind], seed))) == []


def test_displaced_counter_has_leader_line():
    svg, base_map = render_svg(build_crowded_scene(ROMAN, ["latium"])), load_base_map(ROMAN)
    points = [svg_parsing.get_position(marker) for marker in svg_parsing.find_layer(svg, "pieces")]
    displaced_points = {
        point
        for point in points
        if not svg_parsing.parse_shape(base_map.areas["latium"]).contains(shapely.Point(point))
    }
    leader_lines = svg_parsing.find_by_class(svg_parsing.find_layer(svg, "links"), "thread")
    ends = {tuple(map(int, re.findall(r"\d+", leader_line.get("d"))[:4])) for leader_line in leader_lines}
    assert displaced_points
    assert ends == {(*point, *base_map.points["latium"]) for point in displaced_points}


def test_edge_counter_is_placed_near_its_border():
    edge = Edge("gauls-border", "the Gauls’ border", "provincia", "gauls")
    scene = Scene(ROMAN, (Realm("gauls", "Gauls", ("celtica",), "wild"),), counters=(Counter(edge, "ann", "ann", "8"),))
    [counter] = svg_parsing.find_layer(render_svg(scene), "pieces")
    provincia, celtica = (
        svg_parsing.parse_shape(load_base_map(ROMAN).areas[region]) for region in ("provincia", "celtica")
    )
    assert (provincia & celtica).distance(shapely.Point(svg_parsing.get_position(counter))) < 50


def test_parallel_arrows_do_not_overlap():
    arrows = (Arrow("t0", "t1", "ann"), Arrow("t0", "t1", "bob"), Arrow("t1", "t0", "cyd"))
    shafts = svg_parsing.find_by_class(svg_parsing.find_layer(render_svg(Scene(RING, arrows=arrows)), "links"), "arrow")
    bends = [tuple(map(int, re.search(r"Q(\d+) (\d+)", shaft[0].get("d")).groups())) for shaft in shafts]
    assert len(bends) == 3
    assert min(math.dist(a, b) for a, b in combinations(bends, 2)) > 25


def test_anchors_select_geographic_or_diagram_layout():
    assert load_base_map(SICILY).on_earth
    west, east = (svg_parsing.parse_shape(load_base_map(SICILY).areas[area]) for area in ("west", "east"))
    assert west.centroid.x < east.centroid.x
    assert not load_base_map(UNANCHORED).on_earth
    shapes = [svg_parsing.parse_shape(path) for path in load_base_map(UNANCHORED).areas.values()]
    assert len(shapely.get_parts(shapely.union_all(shapes))) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "board",
    [
        Board(),
        Board(areas=(Area("a", "Alone"),)),
        Board(areas=(Area("a", "Alone", ((12.5, 42),)),)),
        Board(areas=(Area("a", "Nippon", ((139, 36),)), Area("b", "Kyushu", ((131, 32),)))),
        Board(areas=(Area("a", "Twin", ((12.5, 42),)), Area("b", "Other twin", ((12.5, 42),)))),
        Board(areas=(Area("a", "Atlantis", ((-16, 45),)),), towns=(Town("b", "Poseidonia", area="a"),)),
        Board(towns=(Town("a", "Here", (12.5, 42)), Town("b", "Also here", (12.5, 42))), links=(Link("a", "b"),)),
        Board(areas=(Area("a", "A very long name " * 12), Area("b", "長安"))),
    ],
    ids=["empty", "one", "one-anchor", "far-away", "one-anchor-twice", "at-sea", "one-spot-twice", "long-name"],
)
def test_degenerate_board_labels_every_place(board):
    svg = render_svg(build_crowded_scene(board, [place.id for place in board.places]))
    assert {text.text for text in svg_parsing.find_layer(svg, "names").iter()} >= {place.name for place in board.places}


def test_border_mismatch_is_drawn_as_road_or_barrier():
    west, east = SICILY.areas
    distant_area = Area("toe", "Toe", ((16.2, 38.6),), ("west",))
    board = Board(areas=(replace(west, borders=("toe",)), replace(east, borders=()), distant_area))
    assert set(load_base_map(board).links) == {"road", "barrier"}
    assert load_base_map(SICILY).links == {}


def test_diagram_places_neighbours_closer():
    points = load_base_map(RING).points
    for n in range(6):
        point, neighbour, opposite = (points[f"t{(n + step) % 6}"] for step in (0, 1, 3))
        assert math.dist(point, neighbour) < math.dist(point, opposite)


def test_text_description_lists_armies_events_and_owners():
    assert maps.describe_scene(SCENE, PLAYERS) == [
        "West Sicily: Ann, 8 points; Slaves (Bob), 4 points.",
        "Ann: March from East Sicily to West Sicily.",
        "Syracuse: Besieged by Cyd.",
        "Sicily (worth 4, governed by Bob): West Sicily and East Sicily. Held by Ann.",
    ]


def test_legend_lists_only_used_symbols():
    keys = {key.text for key in svg_parsing.find_by_class(ElementTree.fromstring(render_svg(SCENE)), "key")}
    assert keys >= {"Ann", "Blockade", "March", "Province"}
    assert not keys & {"Siege", "Battle", "Voyage", "Wild land"}


def test_fifteen_player_styles_differ_without_colour():
    styles = list(maps.build_player_styles({f"p{n}": "" for n in range(15)}).values())
    assert len({(style.shape, style.pattern) for style in styles}) == 15
    assert len({style.shape for style in styles[:8]}) == len({style.pattern for style in styles[:8]}) == 8


def test_custom_colour_gets_contrasting_text():
    styles = maps.build_player_styles({"ann": "Ann", "bob": "Bob"}, {"ann": "yellow", "bob": "#003"})
    assert [(style.colour, style.text_colour) for style in styles.values()] == [
        ("#ffff00", "#1d1812"),
        ("#000033", "#fff"),
    ]


def test_names_are_escaped():
    name = "</text></script><script>alert(1)</script> {{ 7*7 }} \"'| Ἀλέξανδρος"
    players = maps.build_player_styles({"ann": name})
    board = Board(towns=(Town("a", name), Town("b", "B")), links=(Link("a", "b"),))
    scene = Scene(board, (Realm("r", name, ("a",)),), counters=(Counter("a", "ann", "ann", "1"),), facts={"a": (name,)})
    assert name in [text.text for text in ElementTree.fromstring(maps.render_svg(scene, players, name)).iter()]
    files = maps.FigureFiles(maps.SharedMarkup(scene, board, players), "map.svg")
    for page in (
        maps.render_figure(scene, players, name),
        maps.render_timeline(scene, players, [maps.TimelineStep(name, "")], files),
    ):
        assert "<script>" not in page
        assert "{{ 7*7 }}" in page
        assert page.count("</script>") == page.count("<script ")


def test_exported_svg_is_self_contained():
    svg = render_svg(SCENE)
    references = set(re.findall(r'(?:href="|url\()([^")]+)', svg))
    assert {target.lstrip("#") for target in references if not target.startswith("data:")} <= set(
        re.findall(r' id="([^"]+)', svg)
    )
    assert "var(" not in svg


@pytest.mark.slow
def test_png_has_requested_width_and_player_colour():
    picture = Image.open(io.BytesIO(maps.render_png(SCENE, PLAYERS, "A title", width=700))).convert("RGB")
    assert picture.width == 700
    assert (0xB8, 0x37, 0x2D) in {colour for _, colour in picture.getcolors(1 << 24)}


def test_figure_deduplicates_before_and_after_markers():
    moved_scene = replace(SCENE, counters=(SCENE.counters[0], replace(SCENE.counters[1], place="east")))
    page = maps.render_figure(moved_scene, PLAYERS, "A title", before=SCENE)
    assert (page.count('data-side="ann"'), page.count('data-side="slaves"')) == (1, 2)


def test_figure_with_shared_markup_expands_to_inline_figure():
    shared_markup = maps.SharedMarkup(Scene(SICILY), SICILY, PLAYERS)
    fragments = json.loads(shared_markup.files[shared_markup.script_file].partition(b"=")[2].rstrip(b";\n"))
    scene = replace(SCENE, control={"west": ("ann",)})
    inline_figure = maps.render_figure(scene, PLAYERS, "A title")
    figure = maps.render_figure(scene, PLAYERS, "A title", files=maps.FigureFiles(shared_markup, "map.svg"))

    def join_fragments(match):
        return "".join(fragments[int(index)] for index in match[1].split())

    expanded_figure = re.sub(r'<(?:g|li) data-shared="([\d ]+)"></(?:g|li)>', join_fragments, str(figure))
    expanded_figure, path_count = re.subn(
        r'data-subpaths="([\d ]+)"', lambda match: f'd="{join_fragments(match)}"', expanded_figure
    )
    assert path_count > 0
    for pattern in (r'<div class="map-view">.*?</div>', r"<figcaption>.*?What adjoins what.*?</ul>"):
        assert re.search(pattern, expanded_figure, re.DOTALL)[0] == re.search(pattern, inline_figure, re.DOTALL)[0]
    assert load_base_map(SICILY).areas["west"] not in figure


@pytest.mark.slow
def test_thumbnail_matches_direct_rendering():
    thumbnail = maps.lay_out_thumbnail(SCENE, PLAYERS, "A title", 700)
    images = (
        Image.open(io.BytesIO(maps.render_png(SCENE, PLAYERS, "A title", 700))),
        thumbnail.compose_image([maps.rasterize_svg(layer.svg, layer.width) for layer in thumbnail.layers]),
    )
    direct_image, layered_image = (image.convert("L").reduce(4) for image in images)
    assert ImageStat.Stat(ImageChops.difference(direct_image, layered_image)).mean[0] < 1


def test_thumbnails_of_scenes_with_equal_ownership_differ_only_in_top_layer():
    first, second = (
        maps.lay_out_thumbnail(scene, PLAYERS, "A title", 700).layers for scene in (SCENE, replace(SCENE, arrows=()))
    )
    assert first[:-1] == second[:-1]
    assert first[-1] != second[-1]


@pytest.mark.slow
def test_rendering_is_independent_of_hash_seed():
    script = (
        "from tests.maps.boards import *; from journal import maps\n"
        "for kind in ('roman', 'anchored', 'unanchored', 'ring'):\n"
        "    one, other = (build_random_crowded_scene(BOARDS[kind], seed) for seed in (1, 2))\n"
        "    print(ascii(maps.render_figure(one, PLAYERS, '', before=other)))"
    )
    first_output, second_output = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first_output == second_output
