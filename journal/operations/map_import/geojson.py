"""Conversion of a GeoJSON document to a draft. Polygons become places, or else points do, with lines as links."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.map_plans import MapPlan
from engine.kernel.pictures import Point
from engine.kernel.text import format_count
from journal.errors import Trouble
from journal.maps.layout.geodata import compute_offshore_mask
from journal.maps.layout.geographic_layout import MIN_SPAN_DEGREES
from journal.maps.layout.geometry import Points
from journal.operations.map_draft import DraftPlace, MapDraft
from journal.operations.map_import import features as feature_tools
from journal.operations.map_import import links, outlines
from journal.operations.map_import.features import Feature
from journal.operations.map_import.model import ImportedMap, MergeLevel, deduplicate_names, validate_place_count

_WEB_MERCATOR_PATTERN = re.compile(r"\b(3857|900913|102100)\b")
_DEGREES_CRS_PATTERN = re.compile(r"CRS8[34]|\b4\d{3}\b")
_WEB_MERCATOR_RADIUS_METRES = 6_378_137
_SEA_ROUTE_PATTERN = re.compile(r"\b(sea|searoutes?|ferry|naval|ship)\b", re.IGNORECASE)
_PLAIN_EXTENT = 1000
_SLIVER_AREA_RATIO = 0.001


def convert_geojson(document: dict[str, Any], plan: MapPlan, merge_by: MergeLevel | None) -> ImportedMap:
    """Return a draft of the places and links in `document`, with the link types of `plan`, and notes on the conversion.

    `merge_by` is the level at which Azgaar cells are merged. Raise `Trouble` if a geometry is invalid, or there are no
    places or too many.
    """
    features, is_degrees = _normalize_coordinates(
        feature_tools.parse_features(document), str(document.get("crs") or "")
    )
    points, lines, polygons = (
        [feature for feature in features if shapely.get_dimensions(feature.geometry) == dimension]
        for dimension in range(3)
    )
    notes: list[str] = []
    is_azgaar = feature_tools.is_azgaar_export(polygons)
    has_areas = len(polygons) > 1 or len(points) < 2
    places = _build_areas(polygons, points, merge_by, notes) if has_areas else feature_tools.assign_names(points)
    if not places:
        raise Trouble(
            "This GeoJSON file has no areas or points to make places from. Export a layer of regions or towns. "
            "From Azgaar's generator, export the cells."
        )
    validate_place_count(len(places), "Export fewer, or merge them into larger regions.")
    shapes = [place.geometry for place in places]
    centres = [outlines.select_main_parts(shape)[0].point_on_surface() for shape in shapes] if has_areas else shapes
    is_earth = is_degrees and not is_azgaar and _is_on_real_land(centres, shapes)
    if not is_earth and not is_azgaar:
        notes.append("It is drawn as an invented world, because its coordinates do not fit the earth's coast.")
    rings = outlines.build_outlines(shapes) if has_areas else [[] for _ in places]
    coordinates = shapely.get_coordinates(centres)
    convert_point = (
        _wrap_longitude
        if is_earth
        else _create_plain_transform(np.vstack([coordinates, *filter(None, rings)]), is_degrees)
    )
    names = deduplicate_names(place.name for place in places)
    draft_places = [
        DraftPlace(
            key=f"+{index + 1}",
            name=names[index],
            at=convert_point(coordinates[index].tolist()),
            outline=[*map(convert_point, rings[index])] if plan.outlines else [],
        )
        for index in range(len(places))
    ]
    joins = [
        (draft_places[first].key, draft_places[second].key, kind)
        for (first, second), kind in _find_links(shapes, None if has_areas else lines, plan, notes).items()
    ]
    return ImportedMap(MapDraft(ground="earth" if is_earth else "plain", places=draft_places, joins=joins), notes)


def _normalize_coordinates(features: list[Feature], crs: str) -> tuple[list[Feature], bool]:
    """Return `features` with valid geometries that are continuous across 180°, and whether they are in degrees. If
    `crs` is Web Mercator, they are unprojected first.
    """
    geometries = np.array([feature.geometry for feature in features], dtype=object)
    is_mercator = bool(_WEB_MERCATOR_PATTERN.search(crs))
    if is_mercator:
        geometries = shapely.transform(geometries, _unproject_web_mercator)
    coordinates = shapely.get_coordinates(geometries)
    is_degrees = bool((abs(coordinates) <= (360, 90.001)).all()) and (
        is_mercator or not crs or bool(_DEGREES_CRS_PATTERN.search(crs))
    )
    longitudes = np.unique(coordinates[:, 0])
    if is_degrees and len(longitudes) > 1 and longitudes[0] < -150 and longitudes[-1] > 150:
        gaps = np.diff(longitudes)
        if gaps.max() > max(90, 360 - np.ptp(longitudes)):
            cut_longitude = longitudes[gaps.argmax()]
            geometries = shapely.transform(geometries, lambda xy: xy + (xy[:, :1] <= cut_longitude) * (360, 0))
    geometries = shapely.make_valid(geometries, method="structure", keep_collapsed=False)
    return [
        replace(feature, geometry=geometry)
        for feature, geometry in zip(features, geometries, strict=True)
        if not geometry.is_empty
    ], is_degrees


def _unproject_web_mercator(coordinates: Points) -> Points:
    x, y = (coordinates / _WEB_MERCATOR_RADIUS_METRES).T
    return np.degrees(np.column_stack([x, np.arctan(np.sinh(y))]))


def _build_areas(
    polygons: list[Feature], points: list[Feature], merge_by: MergeLevel | None, notes: list[str]
) -> list[Feature]:
    """Return `polygons` merged into places, omitting tiny unnamed ones. An unnamed place takes the name of one of
    `points` within it.

    `merge_by` is the level at which Azgaar cells are merged. Messages for the user are appended to `notes`.
    """
    if feature_tools.is_azgaar_export(polygons):
        areas, level = feature_tools.merge_azgaar_cells(polygons, merge_by)
        notes.append(f"Azgaar's cells are merged by {level}. That export has no names: type them in the map editor.")
        return areas
    areas = feature_tools.merge_split_polygons(feature_tools.assign_names(polygons))
    min_area = _SLIVER_AREA_RATIO * np.quantile([area.geometry.area for area in areas] or [0], 0.75)
    kept_areas = [area for area in areas if area.name or area.geometry.area > min_area]
    if sliver_count := len(areas) - len(kept_areas):
        notes.append(f"Left out: {format_count(sliver_count, 'tiny shape')} with no name.")
    labels = [point for point in feature_tools.assign_names(points) if point.name]
    tree = shapely.STRtree([label.geometry for label in labels])
    return [
        replace(area, name=labels[min(indexes)].name)
        if not area.name and (indexes := tree.query(area.geometry, "contains").tolist())
        else area
        for area in kept_areas
    ]


def _is_on_real_land(centres: Sequence[BaseGeometry], shapes: Sequence[BaseGeometry]) -> bool:
    """Return whether at least three quarters of `centres` are on or near the earth's land, and `shapes` span at least
    `MIN_SPAN_DEGREES`.
    """
    points = np.array([_wrap_longitude(point) for point in shapely.get_coordinates(centres).tolist()])
    span_degrees = np.ptp(shapely.get_coordinates(shapes), axis=0).max()
    return bool(span_degrees >= MIN_SPAN_DEGREES and compute_offshore_mask(points).mean() <= 0.25)


def _wrap_longitude(point: Sequence[float]) -> Point:
    longitude, latitude = point
    return longitude if abs(longitude) <= 180 else (longitude + 180) % 360 - 180, min(max(latitude, -90), 90)


def _create_plain_transform(points: Points, is_degrees: bool) -> Callable[[Sequence[float]], Point]:
    """Return a function that fits `points`, whose y axis points north, into `_PLAIN_EXTENT` with y downwards.

    If `is_degrees` and the span is under `MIN_SPAN_DEGREES`, x is scaled by the cosine of the latitude.
    """
    (left, bottom), (right, top) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    is_small_area_on_earth = is_degrees and max(right - left, top - bottom) < MIN_SPAN_DEGREES
    x_ratio = math.cos(math.radians(top)) if is_small_area_on_earth else 1
    scale = _PLAIN_EXTENT / (max((right - left) * x_ratio, top - bottom) or 1)
    return lambda point: (round((point[0] - left) * x_ratio * scale, 1), round((top - point[1]) * scale, 1))


def _find_links(
    shapes: list[BaseGeometry], lines: list[Feature] | None, plan: MapPlan, notes: list[str]
) -> dict[links.IndexPair, str]:
    """Return the link type of each linked index pair of `shapes`. Polygons, for which `lines` is None, are linked by
    their borders, and points along `lines` or else by proximity.

    Sea crossings are added until all are connected. The link types come from `plan`. Messages about generated links are
    appended to `notes`.
    """
    default_kind = next(iter(plan.joins))
    road_kind = "roads" if "roads" in plan.joins else default_kind
    sea_kind = next((kind for kind in ("seas", "straits") if kind in plan.joins), default_kind)
    if lines is None:
        kinds = dict.fromkeys(outlines.find_borders(shapes), default_kind)
    else:
        kinds = {}
        for is_sea, kind in ((True, sea_kind), (False, road_kind)):
            geometries = [line.geometry for line in lines if _is_sea_route(line) == is_sea]
            kinds |= dict.fromkeys(links.find_line_links(shapes, geometries), kind)
        if not kinds:
            kinds = dict.fromkeys(links.find_nearby_links(shapes), road_kind)
            notes.append("No lines join the places in the file, so each is joined to those nearest to it.")
    if added_pairs := links.connect_components(shapes, kinds):
        kinds |= dict.fromkeys(added_pairs, sea_kind)
        notes.append(f"Added, so that every place can be reached: {format_count(len(added_pairs), 'sea crossing')}.")
    return kinds


def _is_sea_route(line: Feature) -> bool:
    labels = (str(line.properties.get(key)) for key in ("type", "kind", "group", "class", "route"))
    return any(map(_SEA_ROUTE_PATTERN.search, labels))
