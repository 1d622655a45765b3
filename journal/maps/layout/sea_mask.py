"""Detection of the sea in the umpire's picture, so that an area without an outline ends at the pictured coast."""

import io

import numpy as np
import shapely
from PIL import Image, ImageFilter
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Board
from journal.maps.layout.geometry import EMPTY_GEOMETRY

SAMPLE_COUNT = 260  # Along the longer side of the picture.
BLUE_THRESHOLD = 18  # The amount, out of 255, by which the blue channel must exceed the red.
MIN_SEA_FRACTION = 0.02  # Of the picture's area.
MIN_HALF_WIDTH_SAMPLES = 2  # Narrower water is treated as a river.


def detect_sea(picture: bytes, board: Board, frame: BaseGeometry) -> BaseGeometry:
    """Return the large blue regions of `picture`, scaled to `frame`, without the outlines and the surroundings of the
    anchors of the areas of `board`. A region with an anchor well inside it is treated as blue land.
    """
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    image.thumbnail((SAMPLE_COUNT, SAMPLE_COUNT))
    red, green, blue = np.asarray(image.filter(ImageFilter.MedianFilter(3)), dtype=int).transpose(2, 0, 1)
    is_blue = (blue > red + BLUE_THRESHOLD) & (blue > green - BLUE_THRESHOLD) & (green > red)
    # Each run of blue pixels in a row becomes a box. Edge padding extends the sea beyond the page.
    padding = 6 * MIN_HALF_WIDTH_SAMPLES
    rows, columns = np.nonzero(np.diff(np.pad(is_blue, padding, mode="edge"), prepend=False, append=False))
    boxes = shapely.box(columns[::2] - padding, rows[::2] - padding, columns[1::2] - padding, rows[::2] + 1 - padding)
    water = shapely.union_all([EMPTY_GEOMETRY, *np.atleast_1d(boxes)]).simplify(0.9)
    water = water.buffer(-MIN_HALF_WIDTH_SAMPLES, quad_segs=2).buffer(MIN_HALF_WIDTH_SAMPLES, quad_segs=2).simplify(0.3)
    water = shapely.transform(water, lambda points: points * np.divide(frame.bounds[2:], image.size))
    anchors = shapely.MultiPoint([anchor for area in board.areas if not area.outline for anchor in area.anchors])
    parts = (part for part in shapely.get_parts(water) if part.area > MIN_SEA_FRACTION * frame.area)
    sea = shapely.union_all([EMPTY_GEOMETRY, *(part for part in parts if not part.buffer(-25).intersects(anchors))])
    outlines = [shapely.Polygon(area.outline).buffer(0) for area in board.areas if area.outline]
    return sea - shapely.union_all([anchors.buffer(30, quad_segs=3), *outlines])
