"""Rendering of arrows and routes. Points are complex numbers, so that rotation is multiplication."""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from svgwrite.base import BaseElement

from engine.kernel.pictures import Arrow, ArrowKind, Point, Scene
from journal.maps.base_map import BaseMap, Box, create_centered_box
from journal.maps.marker_placement import OccupiedSpace
from journal.maps.svg import SVG_FACTORY, create_group, serialize_elements

END_CLEARANCE = 27
MIN_ARROW_LENGTH = 50
FULL_BEND_LENGTH = 300  # A longer arrow bends no further than one of this length.
SHORT_ARROW_LENGTH = 85  # A shorter arrow would be hidden by its counters, so it is drawn as a high arc.
SHORT_ARROW_BENDS = (-86, 86, -110, 110)
LANE_SPACING = 60
MIN_COST_IMPROVEMENT = 0.9  # Another curvature is evaluated only if it could save this much.
CURVATURES = (-0.2, 0.2, -0.45, 0.45)
HEAD_SCALES: dict[ArrowKind, float] = {"invasion": 1.35, "retreat": 0.85, "aid": 0.85}
ARROWHEAD_POINTS = (0, -27 + 13j, -20, -27 - 13j)
CROSS_POINTS = tuple(corner * 1j**quarter_turns - 12 for quarter_turns in range(4) for corner in (4, 11 + 7j, 7 + 11j))


class Curve(NamedTuple):
    """A quadratic curve from `start` to `end`. It bends by `curvature` times its length, to the left if that is
    negative.
    """

    start: complex
    end: complex
    curvature: float

    @property
    def length(self) -> float:
        """The magnitude of the tangent at either end, which converts a distance from that end to a fraction."""
        return abs((self.end - self.start) * (1 + 2j * self.curvature))

    def get_point(self, fraction: float) -> complex:
        start, end, curvature = self
        return start + (end - start) * fraction * (1 + 2j * curvature * (1 - fraction))

    def get_box(self, fraction: float, size: float) -> Box:
        centre = self.get_point(fraction)
        return create_centered_box(centre.real, centre.imag, size, size)

    def format_path(self, start: float = 0, end: float = 1) -> str:
        start_point, end_point = self.get_point(start), self.get_point(end)
        control_point = 2 * self.get_point((start + end) / 2) - (start_point + end_point) / 2
        return f"M{_format_point(start_point)}Q{_format_point(control_point)} {_format_point(end_point)}"


class ArrowPlacement(NamedTuple):
    """The geometry of an arrow. `waypoint` is a point on open water to pass, and `obstacles` are the markers near
    `end`.

    Arrows between the same two points, in either direction, each have a `lane` on their own left. A single arrow has
    lane 0.
    """

    start: Point
    end: Point
    waypoint: Point | None
    lane: int
    obstacles: tuple[Box, ...]


class RenderedArrow(NamedTuple):
    """An arrow's SVG, and the `occupied_boxes` along it that realm labels must avoid."""

    svg: str
    occupied_boxes: tuple[Box, ...]


def find_sea_waypoint(arrow: Arrow, scene: Scene, base_map: BaseMap, start: Point, end: Point) -> Point | None:
    """Return the anchor in `base_map` nearest to the midpoint of `start` and `end`, among the seas of `scene` adjacent
    to both ends of `arrow`.

    Return None if there is none, or if the kind of `arrow` is not `voyage` or `failed`.
    """
    if arrow.kind not in ("voyage", "failed"):
        return None
    area_by_town = {town.id: town.area for town in scene.board.towns}
    end_areas = {
        area_by_town.get(location, location) for location in (arrow.start, arrow.end) if isinstance(location, str)
    }
    seas_by_end = [area.seas for area in scene.board.areas if area.id in end_areas]
    shared_seas = [sea for sea in seas_by_end[0] if sea in seas_by_end[1]] if len(seas_by_end) == 2 else []
    midpoint = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    anchors = [(x, y) for sea in shared_seas for x, y in base_map.waters.get(sea, ())]
    return min(anchors, key=lambda anchor: math.dist(anchor, midpoint), default=None)


@lru_cache(maxsize=2048)
def render_arrow(base_map: BaseMap, placement: ArrowPlacement, kind: ArrowKind, colour: str) -> RenderedArrow:
    """Return the SVG and occupied boxes of an arrow of `kind` and `colour` at `placement`.

    It bends into its lane, towards its waypoint, or around the labels of `base_map`, and ends before any obstacle at
    its end point.
    """
    start, end, waypoint, lane, end_obstacles = placement
    start_point, end_point = complex(*start), complex(*end)
    curvatures = [curvature * min(1, FULL_BEND_LENGTH / abs(end_point - start_point)) for curvature in CURVATURES]
    if lane:
        curvatures = [(lane - 0.4) * -LANE_SPACING / abs(end_point - start_point)]
    elif abs(end_point - start_point) < SHORT_ARROW_LENGTH:
        curvatures = [bend / abs(end_point - start_point) for bend in SHORT_ARROW_BENDS]
    elif waypoint:
        curvatures = [
            min(
                max(((complex(*waypoint) - (start_point + end_point) / 2) / (end_point - start_point)).imag * 2, -0.7),
                0.7,
            )
        ]
    obstacles = OccupiedSpace(
        [
            *end_obstacles,
            *OccupiedSpace(base_map.covered).find_overlapping_boxes(
                Curve(start_point, end_point, 0).get_box(0.5, abs(end_point - start_point) + 90)
            ),
        ]
    )
    best_candidate = math.inf, Curve(start_point, end_point, 0), 1.0
    for curve in (Curve(start_point, end_point, curvature) for curvature in curvatures):
        if (
            best_candidate[0] > _compute_bend_cost(curve) + MIN_COST_IMPROVEMENT
            and (candidate := _evaluate_curve(curve, obstacles))[0] < best_candidate[0]
        ):
            best_candidate = candidate
    _, curve, tip_fraction = best_candidate
    occupied_boxes = tuple(curve.get_box(tip_fraction * fraction, 26) for fraction in (0.35, 0.65, 0.95))
    return RenderedArrow(render_arrow_symbol(curve, tip_fraction, kind, colour), occupied_boxes)


def _compute_bend_cost(curve: Curve) -> float:
    """Return the lower bound of the cost of `curve`, which ignores obstacles."""
    return min(2 * abs(curve.curvature), 1.5 + abs(curve.curvature) / 2)


def _evaluate_curve(curve: Curve, obstacles: OccupiedSpace) -> tuple[float, Curve, float]:
    """Return the cost of `curve` among `obstacles`, `curve` itself, and the fraction of its length at which to put the
    tip.
    """
    length = curve.length
    max_length = length - min(END_CLEARANCE, 0.28 * length)
    setbacks = (setback for setback in range(0, 100, 14) if max_length - setback > MIN_ARROW_LENGTH)
    setback = next(
        (setback for setback in setbacks if obstacles.is_free(curve.get_box((max_length - setback - 13) / length, 18))),
        None,
    )
    tip_fraction = (max_length - (setback or 0)) / length
    collision_count = sum(not obstacles.is_free(curve.get_box(tip_fraction * fraction, 4)) for fraction in (0.4, 0.7))
    return _compute_bend_cost(curve) + collision_count + (3 if setback is None else setback / 25), curve, tip_fraction


def render_arrow_symbol(curve: Curve, tip_fraction: float, kind: ArrowKind, colour: str) -> str:
    head_scale = HEAD_SCALES.get(kind, 1) * min(1, 0.5 + curve.length / 160)
    neck_fraction = tip_fraction - 17 * head_scale / curve.length
    direction = curve.get_point((tip_fraction + 1) / 2) - curve.get_point(neck_fraction)
    head_vector = direction / abs(direction) * head_scale
    corners = (
        curve.get_point(neck_fraction) + head_vector * (corner + 17)
        for corner in (CROSS_POINTS if kind == "failed" else ARROWHEAD_POINTS)
    )
    shaft = curve.format_path(min(0.7 * END_CLEARANCE / curve.length, 0.12), neck_fraction)
    return _build_arrow_template(kind, colour).format(shaft=shaft, head=" ".join(map(_format_point, corners)))


@lru_cache(maxsize=256)
def _build_arrow_template(kind: ArrowKind, colour: str) -> str:
    """Return the SVG of an arrow of `kind` and `colour` as a format string with `shaft` and `head` fields.

    Only the template is cached, because arrows differ in every turn.
    """
    outline, shaft = SVG_FACTORY.path("{shaft}", class_="under"), SVG_FACTORY.path("{shaft}", stroke=colour)
    return serialize_elements(
        create_group(outline, SVG_FACTORY.path("M{head}z", class_="head", fill=colour), shaft, class_=f"arrow a-{kind}")
    )


def create_route_symbol(points: list[Point], colour: str) -> BaseElement:
    legs = dict.fromkeys(Curve(complex(*start), complex(*end), CURVATURES[0]) for start, end in pairwise(points))
    return create_group(
        SVG_FACTORY.path("".join(leg.format_path() for leg in legs), stroke=colour), class_="arrow a-route"
    )


def _format_point(point: complex) -> str:
    return f"{round(point.real)} {round(point.imag)}"
