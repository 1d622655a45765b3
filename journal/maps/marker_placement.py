"""Placement of markers on a base map so that they overlap neither each other nor any label."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from engine.kernel.pictures import Edge, PlaceOrEdge, Point, Scene
from journal.maps.base_map import GOLDEN_ANGLE, MARKER_SIZE, BaseMap, Box, Slot, create_centered_box

MAX_SPIRAL_STEPS = 6000
_SPIRAL_BATCH_STEPS = 20


class OccupiedSpace:
    """A collection of occupied bounding boxes."""

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self.boxes = [*boxes]

    def find_overlapping_boxes(self, box: Box) -> list[Box]:
        left, top, right, bottom = box
        return [
            (other_left, other_top, other_right, other_bottom)
            for other_left, other_top, other_right, other_bottom in self.boxes
            if other_left < right and left < other_right and other_top < bottom and top < other_bottom
        ]

    def is_free(self, box: Box) -> bool:
        left, top, right, bottom = box
        for other_left, other_top, other_right, other_bottom in self.boxes:
            if other_left < right and left < other_right and other_top < bottom and top < other_bottom:
                return False
        return True

    def try_reserve_box(self, box: Box) -> bool:
        """Add `box` if it overlaps no other, and return whether it was added."""
        if is_available := self.is_free(box):
            self.boxes.append(box)
        return is_available


def get_location_id(location: PlaceOrEdge) -> str:
    return location if isinstance(location, str) else location.id


def get_location_point(location: PlaceOrEdge, scene: Scene, base_map: BaseMap) -> Point:
    if isinstance(location, str):
        return base_map.points[location]
    return _compute_edge_point(location, scene, base_map)


def _compute_edge_point(edge: Edge, scene: Scene, base_map: BaseMap) -> Point:
    area_point = base_map.points[edge.area]
    target_places = next((realm.places for realm in scene.realms if realm.id == edge.towards), (edge.towards,))
    border_points = [
        (border.x, border.y)
        for border in base_map.borders
        if (border.first_area == edge.area and border.second_area in target_places)
        or (border.second_area == edge.area and border.first_area in target_places)
    ]
    target_points = [base_map.points[place] for place in target_places if place in base_map.points]
    midpoints = [((area_point[0] + x) // 2, (area_point[1] + y) // 2) for x, y in target_points]
    return min(border_points or midpoints or [area_point], key=lambda point: math.dist(point, area_point))


def place_marker(location: PlaceOrEdge, scene: Scene, base_map: BaseMap, occupied_space: OccupiedSpace) -> Slot:
    """Reserve and return the first free slot of `location`, or else the nearest free position.

    `location` is resolved in `scene` and `base_map`, and the slot is reserved in `occupied_space`. If nothing is free,
    return a slot at the location's point without reserving it.
    """
    preferred_slots = base_map.slots[location] if isinstance(location, str) else []
    point = get_location_point(location, scene, base_map)
    for slot in chain(preferred_slots, _iter_spiral_slots(base_map, point)):
        if occupied_space.try_reserve_box(create_centered_box(slot.x, slot.y, MARKER_SIZE, MARKER_SIZE)):
            return slot
    return Slot(round(point[0]), round(point[1]), is_displaced=False)


def _iter_spiral_slots(base_map: BaseMap, centre: Point) -> Iterator[Slot]:
    for first_step in range(0, MAX_SPIRAL_STEPS, _SPIRAL_BATCH_STEPS):
        yield from _list_spiral_slots(base_map, centre, first_step)


@lru_cache(maxsize=4096)
def _list_spiral_slots(base_map: BaseMap, centre: Point, first_step: int) -> tuple[Slot, ...]:
    """Return the slots that are on `base_map` and clear of its labels, among one batch of steps from `first_step` on
    the spiral round `centre`. They are cached, because every scene with a crowded place tries the same ones.
    """
    label_space, slots = OccupiedSpace(base_map.covered), []
    for step in range(first_step, first_step + _SPIRAL_BATCH_STEPS):
        radius, angle = 7 * math.sqrt(step), GOLDEN_ANGLE * step
        x, y = round(centre[0] + radius * math.cos(angle)), round(centre[1] + radius * math.sin(angle))
        is_on_page = MARKER_SIZE < x < base_map.width - MARKER_SIZE and MARKER_SIZE < y < base_map.height - MARKER_SIZE
        if is_on_page and label_space.is_free(create_centered_box(x, y, MARKER_SIZE, MARKER_SIZE)):
            slots.append(Slot(x, y, is_displaced=radius > MARKER_SIZE / 2))
    return tuple(slots)
