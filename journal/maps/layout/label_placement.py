"""Placement of a layout's labels, and reservation of slots for the markers at each place."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import shapely

from engine.kernel.pictures import Area, Board, Point, Town
from journal.maps.base_map import MARKER_SIZE, Box, Label, LabelStyle, RealmLabelSlot, Slot, create_centered_box
from journal.maps.font_metrics import measure_label
from journal.maps.layout.free_space import CostRegion, OccupancyGrid, PlacementCosts
from journal.maps.layout.geometry import MapLayout, find_interior_point

SLOT_SIZE = MARKER_SIZE, MARKER_SIZE
SLOTS_PER_PLACE = 6
COUNTER_OFFSETS = ((0, 32), (0, 16), (0, 0), (0, -28), (30, 0), (-30, 0), (26, 26), (-26, 26))
SMALL_AREA_THRESHOLD = 13000  # An area of at most this size gets a smaller label.
MIN_LAND_FRACTION = 0.7  # The fraction of a realm label's box that must be over areas.
MAX_IGNORED_OVERLAP = 0.2  # The fraction of that box that may overlap any other area.
REALM_LABEL_WIDTHS = (90, 120, 144, 180, 220, 280, 350, 440)


@dataclass
class LabelPlacement:
    points: dict[str, Point] = field(default_factory=dict)
    towns: dict[str, Point] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)
    occupied_boxes: list[Box] = field(default_factory=list)
    slots: dict[str, list[Slot]] = field(default_factory=dict)
    realm_label_slots: dict[str, list[RealmLabelSlot]] = field(default_factory=dict)


class LabelPlacer:
    """A placer of labels and slots in priority order: towns, each area's first counter and label, and then everything
    movable.
    """

    def __init__(self, board: Board, layout: MapLayout, occupancy_grid: OccupancyGrid) -> None:
        self.board, self.layout, self.occupancy_grid = board, layout, occupancy_grid
        self.placement = LabelPlacement()
        self.areas = sorted(board.areas, key=lambda area: layout.areas[area.id].area)
        self.area_by_town = {town.id: town.area for town in board.towns}

    def place_labels(self) -> None:
        for town in self.board.towns:
            self.place_town(town)
        interior_points = {area.id: find_interior_point(self.layout.areas[area.id]) for area in self.areas}
        # Reserve each area's centre for its counter, or a town's label would take it in a small area.
        reserved_boxes = {
            area: create_centered_box(
                *self.occupancy_grid.reserve_position(SLOT_SIZE, position, self._get_slot_costs(area)),
                MARKER_SIZE - 1,
                MARKER_SIZE - 1,
            )
            for area, position in interior_points.items()
        }
        for town in self.board.towns:
            x, y = self.placement.points[town.id]
            home_cost = -200 if self.layout.backdrop == "diagram" else 60
            costs = PlacementCosts(town.area, own=home_cost, water=0, outside=0, foreign=110, gap=6)
            self.add_label(town.name, "town" if self.board.areas else "area", (x, y + 4), costs, town.id)
        for area in self.areas:
            self.occupancy_grid.release_box(reserved_boxes[area.id])
            self._place_area(area, interior_points[area.id])
        for town in self.board.towns:
            x, y = self.placement.points[town.id]
            self._add_slot(
                town.id, self.occupancy_grid.reserve_position(SLOT_SIZE, (x, y - 3), self._get_slot_costs(town.id))
            )
        self._label_seas()

    def place_town(self, town: Town) -> None:
        x, y = self.layout.towns[town.id]
        position = self.placement.points[town.id] = self.placement.towns[town.id] = round(x), round(y)
        diameter = 2 * self.layout.town_radius + (12 if town.capital else 4)
        self.occupy_box(create_centered_box(*position, diameter, diameter))

    def _place_area(self, area: Area, centre: Point) -> None:
        """Reserve the first counter slot and the label of `area` and add them to the placement. The counter is tried at
        several offsets from `centre`, to minimize their combined cost.
        """
        style: LabelStyle = "area" if self.layout.areas[area.id].area > SMALL_AREA_THRESHOLD else "small"
        costs, size, label_target = (
            PlacementCosts(area.id, water=80, outside=120, foreign=520),
            measure_label(area.name, style),
            (centre[0], centre[1] - 8),
        )
        label_candidates = CostRegion(
            self.occupancy_grid, create_centered_box(*label_target, size[0] + 180, size[1] + 180), costs
        ).score_candidates(size, label_target)
        slot_region = CostRegion(
            self.occupancy_grid,
            create_centered_box(*centre, MARKER_SIZE + 140, MARKER_SIZE + 140),
            self._get_slot_costs(area.id),
        )
        scored_targets = []
        for dx, dy in COUNTER_OFFSETS:
            target = centre[0] + dx, centre[1] + dy
            if slot := slot_region.score_candidates(SLOT_SIZE, target).find_cheapest_candidate():
                label_candidate = label_candidates.find_cheapest_candidate(
                    excluded_box=create_centered_box(slot.x, slot.y, MARKER_SIZE, MARKER_SIZE)
                )
                scored_targets.append(
                    (
                        slot.cost
                        + 0.3 * math.dist(target, centre)
                        + (label_candidate.cost if label_candidate else 1000),
                        target,
                    )
                )
                if scored_targets[-1][0] < 20:
                    break
        position = self.occupancy_grid.reserve_position(
            SLOT_SIZE, min(scored_targets, default=(0, centre))[1], self._get_slot_costs(area.id)
        )
        self.placement.points[area.id] = self._add_slot(area.id, position)
        self.add_label(area.name, style, label_target, costs, area.id)

    def add_optional_slots(self) -> None:
        """Add the extra marker slots and the realm label slots to the placement, and release each area's first counter
        slot in the occupancy grid.

        The added slots are used only in some turns, so those of neighbouring places may overlap.
        """
        for area in self.areas:
            self.placement.realm_label_slots[area.id] = self._find_realm_label_slots(
                area.id, 3000, REALM_LABEL_WIDTHS[:6]
            )
            self.placement.realm_label_slots[area.id] += self._find_realm_label_slots(
                area.id, 40, REALM_LABEL_WIDTHS[1:]
            )
        for place, point in self.placement.points.items():
            if self.layout.backdrop == "grid" and place in self.layout.areas:
                continue
            candidates = CostRegion(
                self.occupancy_grid, create_centered_box(*point, 310, 310), self._get_slot_costs(place)
            ).score_candidates(SLOT_SIZE, point)
            while len(self.placement.slots.setdefault(place, [])) < SLOTS_PER_PLACE and (
                candidate := candidates.find_cheapest_candidate()
            ):
                candidates.exclude_box(
                    create_centered_box(*self._add_slot(place, candidate[:2]), MARKER_SIZE, MARKER_SIZE)
                )
        # A realm label may also use an area's first counter slot, in a turn when that slot is empty.
        for area in self.areas:
            self.occupancy_grid.release_box(
                create_centered_box(*self.placement.points[area.id], MARKER_SIZE - 1, MARKER_SIZE - 1)
            )
        for area in self.areas:
            label_slots = self.placement.realm_label_slots[area.id] + self._find_realm_label_slots(
                area.id, 300, REALM_LABEL_WIDTHS[1:5]
            )
            self.placement.realm_label_slots[area.id] = sorted(label_slots, key=lambda label_slot: label_slot.width)

    def occupy_box(self, box: Box) -> None:
        self.occupancy_grid.reserve_box(box)
        self.placement.occupied_boxes.append(
            (math.floor(box[0]), math.floor(box[1]), math.ceil(box[2]), math.ceil(box[3]))
        )

    def add_label(self, text: str, style: LabelStyle, target: Point, costs: PlacementCosts, place: str = "") -> None:
        width, height = measure_label(text, style)
        x, y = self.occupancy_grid.reserve_position((width, height), target, costs)
        self.placement.labels.append(Label(style, text, x, y, place))
        self.occupy_box(create_centered_box(x, y, width - 2, height - 2))

    def _add_slot(self, place: str, position: tuple[int, int]) -> tuple[int, int]:
        shape = self.layout.areas.get(place)
        self.placement.slots.setdefault(place, []).append(
            Slot(*position, shape is None or not shapely.contains_xy(shape, *position))
        )
        return position

    def _get_slot_costs(self, place: str) -> PlacementCosts:
        if place in self.layout.areas:
            return PlacementCosts(place, water=150, outside=170, foreign=520)
        return PlacementCosts(self.area_by_town[place], water=0, outside=0, foreign=90, gap=1)

    def _label_seas(self) -> None:
        for sea in self.board.seas:
            if anchors := self.layout.sea_anchors.get(sea.id):
                zone = self.layout.zones.get(sea.id)
                target, costs = anchors[0], PlacementCosts(None, water=0, outside=900, foreign=900)
                if zone:
                    target = find_interior_point(zone & shapely.MultiPoint(anchors).convex_hull.buffer(110) or zone)
                    costs = costs._replace(zone=self.occupancy_grid.rasterize_mask(zone.buffer(-6)))
                self.add_label(sea.name, "sea", target, costs)

    def _find_realm_label_slots(self, area: str, foreign_cost: int, widths: Sequence[int]) -> list[RealmLabelSlot]:
        """Return the best realm label slot near `area` for each of the ascending `widths`, omitting those that do not
        fit or are not mostly over areas. A lower `foreign_cost` allows more overlap with neighbouring areas.
        """
        label_slots, target, height = [], self.placement.points[area], measure_label("", "lesser-realm")[1] + 2
        cost_region = CostRegion(
            self.occupancy_grid,
            create_centered_box(*target, widths[-1] + 130, 250),
            PlacementCosts(area, 520, 200, foreign_cost),
        )
        for width in widths:
            if not (
                candidate := cost_region.score_candidates(
                    (width, height), target, stride=1 if width < 200 else 3
                ).find_cheapest_candidate()
            ):
                break
            area_fractions = self.occupancy_grid.compute_area_fractions(
                create_centered_box(candidate.x, candidate.y, width, height)
            )
            if sum(area_fractions.values()) > MIN_LAND_FRACTION:
                covered_areas = [
                    area_id for area_id, fraction in area_fractions.items() if fraction > MAX_IGNORED_OVERLAP
                ]
                cost = candidate.cost - (foreign_cost - min(foreign_cost, 600)) * (
                    sum(area_fractions.values()) - area_fractions.get(area, 0)
                )
                label_slots.append(RealmLabelSlot(candidate.x, candidate.y, width, round(cost), covered_areas))
        return label_slots
