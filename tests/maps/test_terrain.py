"""A place's terrain is drawn on every backdrop that has land."""

from dataclasses import replace

import pytest
import shapely

from journal.maps.base_layers import render_base_layers
from journal.maps.cache import load_base_map
from tests.maps import svg_parsing
from tests.maps.boards import COASTAL, SICILY
from tests.maps.test_custom_maps import IMAGE_MAP
from tests.maps.worlds import paint_island_image, parse_board


@pytest.mark.slow
@pytest.mark.parametrize(
    ("build_board", "field", "backdrop"),
    [
        (lambda: SICILY, "areas", "earth"),
        (lambda: COASTAL, "towns", "earth"),
        (lambda: parse_board(IMAGE_MAP, paint_island_image()), "areas", "picture"),
    ],
)
def test_citadel_is_drawn_at_its_place_only(build_board, field, backdrop):
    citadel, *other_places = getattr(board := build_board(), field)
    base_map = load_base_map(replace(board, **{field: (replace(citadel, terrain="citadel"), *other_places)}))
    shape = svg_parsing.parse_shape(base_map.terrain["citadel"][0]).buffer(10)
    marked_places = [
        place.id for place in (citadel, *other_places) if shape.contains(shapely.Point(base_map.points[place.id]))
    ]
    assert (base_map.backdrop, marked_places) == (backdrop, [citadel.id])
    layers = render_base_layers(base_map)
    assert "k-castle" in layers["tints"] and "m-castle-sign" in layers["defs"]
