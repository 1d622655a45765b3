"""The search for free space on a layout.

The page is rasterized into small cells. All positions near the target are scored at once, by how much of the box would
be over other areas, and the cheapest position that overlaps nothing is chosen.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Point
from journal.maps.base_map import Box, create_centered_box
from journal.maps.layout.geometry import MapLayout

CELL_SIZE = 3
PAGE_MARGIN = 20
WATER, OUTSIDE = -1, -2
LINK_OVERLAP_COST = 500
type Raster = NDArray[np.int32]


class PlacementCosts(NamedTuple):
    """The cost of overlapping each kind of surface. `own` is the cost within the area `home`.

    `gap` is added per unit of distance between a box's edge and the target. Water outside `zone` also costs `foreign`.
    """

    home: str | None
    water: int
    outside: int
    foreign: int
    own: int = 0
    gap: float = 0
    zone: NDArray[np.bool_] | None = None


class Candidate(NamedTuple):
    """The centre of a free position, and its cost."""

    x: int
    y: int
    cost: float


class OccupancyGrid:
    """A raster of the page that records the area each cell belongs to, and whether it is occupied."""

    def __init__(self, layout: MapLayout, lines: Iterable[BaseGeometry]) -> None:
        self.shape = layout.height // CELL_SIZE, layout.width // CELL_SIZE
        self.areas = [*layout.areas]
        self.area_indices = {area: index for index, area in enumerate(self.areas)}
        surfaces = [(layout.outside, OUTSIDE), *((shape, index) for index, shape in enumerate(layout.areas.values()))]
        self.cell_owners = self._rasterize_shapes(
            [*surfaces, (layout.lines.get("lakes", shapely.Polygon()), WATER)], WATER
        )
        image_draw = ImageDraw.Draw(image := Image.new("1", self.shape[::-1]))
        for line in shapely.get_parts([*lines]):
            image_draw.line(_convert_to_cell_coordinates(line), 1, width=5)
        self.link_mask = np.asarray(image)
        self.occupied_mask = np.ones(self.shape, dtype=bool)
        self.occupied_mask[
            PAGE_MARGIN // CELL_SIZE : -PAGE_MARGIN // CELL_SIZE, PAGE_MARGIN // CELL_SIZE : -PAGE_MARGIN // CELL_SIZE
        ] = False

    def _rasterize_shapes(self, shapes: list[tuple[BaseGeometry, int]], background_value: int) -> Raster:
        """Return a raster of `shapes`, which are (geometry, value) pairs, with `background_value` elsewhere. The
        largest is drawn first, because a shape may lie in another's hole.
        """
        image_draw = ImageDraw.Draw(image := Image.new("I", self.shape[::-1], background_value))
        parts = [(part, value) for shape, value in shapes for part in shapely.get_parts(shape) if part.area]
        for part, value in sorted(parts, key=lambda item: -shapely.Polygon(item[0].exterior).area):
            for index, ring in enumerate(shapely.get_rings(part)):
                image_draw.polygon(_convert_to_cell_coordinates(ring), background_value if index else value)
        return np.asarray(image)

    def rasterize_mask(self, shape: BaseGeometry) -> NDArray[np.bool_]:
        return self._rasterize_shapes([(shape, 1)], 0).astype(bool)

    def compute_area_fractions(self, box: Box) -> dict[str, float]:
        """Return the fraction of `box` that each area covers, by area id, omitting the areas that do not overlap it."""
        owners = self.cell_owners[self.get_cell_slices(box)].ravel()
        fractions = np.bincount(owners[owners >= 0]) / owners.size
        return {self.areas[index]: float(fractions[index]) for index in np.flatnonzero(fractions)}

    def reserve_box(self, box: Box) -> None:
        self.occupied_mask[self.get_cell_slices(box)] = True

    def release_box(self, box: Box) -> None:
        self.occupied_mask[self.get_cell_slices(box)] = False

    def find_position(
        self, size: Point, target: Point, costs: PlacementCosts, search_radius: float = 130
    ) -> Candidate | None:
        """Return the free position with the lowest `costs` for a box of `size` within `search_radius` of `target`, or
        None if there is none. Distance from `target` costs 1 per unit.
        """
        return (
            CostRegion(
                self, create_centered_box(*target, size[0] + 2 * search_radius, size[1] + 2 * search_radius), costs
            )
            .score_candidates(size, target)
            .find_cheapest_candidate()
        )

    def reserve_position(self, size: Point, target: Point, costs: PlacementCosts) -> tuple[int, int]:
        """Reserve the position near `target` with the lowest `costs` for a box of `size`, and return its centre. If no
        position is free, reserve `target` itself.

        A small radius is searched first, because no position further from `target` than the best cost can be cheaper.
        """
        candidate = self.find_position(size, target, costs, 36)
        if not candidate or candidate.cost > 36 + min(costs.own, 0):
            candidate = self.find_position(size, target, costs) or self.find_position(size, target, costs, 700)
        x, y = candidate[:2] if candidate else map(round, target)
        self.reserve_box(create_centered_box(x, y, size[0] - 1, size[1] - 1))
        return x, y

    def get_cell_slices(self, box: Box) -> tuple[slice, slice]:
        height, width = self.shape
        left, top, right, bottom = box
        return (
            slice(min(max(math.floor(top / CELL_SIZE), 0), height), min(max(math.ceil(bottom / CELL_SIZE), 0), height)),
            slice(min(max(math.floor(left / CELL_SIZE), 0), width), min(max(math.ceil(right / CELL_SIZE), 0), width)),
        )


class CandidateGrid:
    """The cost of each centre for a box of one size. It is infinite where the box would overlap an occupied cell."""

    def __init__(self, size: Point, xs: NDArray[np.int64], ys: NDArray[np.int64], costs: NDArray[np.float64]) -> None:
        self.size, self.xs, self.ys, self.costs = size, xs, ys, costs

    def find_cheapest_candidate(self, excluded_box: Box | None = None) -> Candidate | None:
        costs = self.costs
        if excluded_box:
            costs = costs.copy()
            costs[self._get_overlap_slices(excluded_box)] = np.inf
        if not costs.size:
            return None
        row, column = divmod(int(costs.argmin()), len(self.xs))
        cost = float(costs[row, column])
        return Candidate(int(self.xs[column]), int(self.ys[row]), cost) if cost < math.inf else None

    def exclude_box(self, box: Box) -> None:
        self.costs[self._get_overlap_slices(box)] = np.inf

    def _get_overlap_slices(self, box: Box) -> tuple[slice, slice]:
        left, top, right, bottom = box
        half_width, half_height = self.size[0] / 2, self.size[1] / 2
        return (
            slice(self.ys.searchsorted(top - half_height, "right"), self.ys.searchsorted(bottom + half_height)),
            slice(self.xs.searchsorted(left - half_width, "right"), self.xs.searchsorted(right + half_width)),
        )


class CostRegion:
    """A summed-area table of the costs in one region of the page, reusable for boxes of any size."""

    def __init__(self, occupancy_grid: OccupancyGrid, box: Box, costs: PlacementCosts) -> None:
        self.rows, self.columns = window = occupancy_grid.get_cell_slices(box)
        self.gap_cost = costs.gap
        cost_by_owner = np.full(len(occupancy_grid.areas) + 2, costs.foreign, dtype=np.int64)
        cost_by_owner[OUTSIDE], cost_by_owner[WATER] = costs.outside, costs.water
        if costs.home in occupancy_grid.area_indices:
            cost_by_owner[occupancy_grid.area_indices[costs.home]] = costs.own
        cell_costs = (
            cost_by_owner[occupancy_grid.cell_owners[window]] + occupancy_grid.link_mask[window] * LINK_OVERLAP_COST
        )
        if costs.zone is not None:
            cell_costs += ~costs.zone[window] * costs.foreign
        cell_costs[occupancy_grid.occupied_mask[window]] = _OCCUPIED_COST
        self.summed_costs = np.zeros((cell_costs.shape[0] + 1, cell_costs.shape[1] + 1), dtype=np.int64)
        cell_costs.cumsum(axis=0).cumsum(axis=1, out=self.summed_costs[1:, 1:])

    def score_candidates(self, size: Point, target: Point, stride: int = 1) -> CandidateGrid:
        # Use an even number of cells, so that the centre has integer coordinates.
        column_count, row_count = 2 * math.ceil(size[0] / CELL_SIZE / 2), 2 * math.ceil(size[1] / CELL_SIZE / 2)
        strips = self.summed_costs[row_count::stride] - self.summed_costs[:-row_count:stride]
        blocks = strips[:, column_count::stride] - strips[:, :-column_count:stride]
        xs = (self.columns.start + stride * np.arange(blocks.shape[1]) + column_count // 2) * CELL_SIZE
        ys = (self.rows.start + stride * np.arange(blocks.shape[0]) + row_count // 2) * CELL_SIZE
        x_distances, y_distances = abs(xs - target[0]), abs(ys[:, None] - target[1])
        costs = blocks / (column_count * row_count) + np.sqrt(x_distances * x_distances + y_distances * y_distances)
        if self.gap_cost:
            costs += self.gap_cost * np.sqrt(
                np.maximum(x_distances - size[0] / 2, 0) ** 2 + np.maximum(y_distances - size[1] / 2, 0) ** 2
            )
        costs[blocks > _OCCUPIED_COST // 2] = np.inf
        return CandidateGrid((column_count * CELL_SIZE, row_count * CELL_SIZE), xs, ys, costs.round(3))


_OCCUPIED_COST = 2**36


def _convert_to_cell_coordinates(line: BaseGeometry) -> list[float]:
    points: list[float] = (shapely.get_coordinates(line) / CELL_SIZE).ravel().tolist()
    return points
