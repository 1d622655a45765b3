"""GeoJSON features: parsing, naming, and the merging of features that form one place."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from shapely.errors import ShapelyError
from shapely.geometry import shape
from shapely.geometry.base import BaseGeometry

from engine.kernel.grids import MAX_PLACES
from journal.errors import Trouble
from journal.operations.map_import.model import MergeLevel, normalize_name

MAX_FEATURES, MAX_VERTICES = 100_000, 1_000_000
_NAME_KEY_PATTERNS = (  # In order of preference.
    r"name",
    r"name[_:]?en(g|glish)?",
    r"title|label|nom|nombre|nome|naam|nazwa|namn|navn|nimi|gen|burg",
    r"(?!.*(var|alt|nl_|file|layer)).*name.*|.*\d\dnm|nom_.*",
    r"admin|province|region|county|district|territory|state|country|city|town|place",
)


@dataclass(frozen=True)
class Feature:
    geometry: BaseGeometry
    properties: dict[str, Any]
    """The properties, with lower-case keys."""
    name: str = ""


def parse_features(document: dict[str, Any]) -> list[Feature]:
    """Return a feature for each point, line and polygon in `document`. The parts of a MultiPolygon stay together.

    Raise `Trouble` if a geometry is invalid, or if `MAX_FEATURES` or `MAX_VERTICES` is exceeded.
    """
    entries = document["features"] if document["type"] == "FeatureCollection" else [document]
    if len(entries) > MAX_FEATURES:
        raise Trouble(f"This map has {len(entries):,} features, and the limit is {MAX_FEATURES:,}. Export fewer.")
    features, vertex_count = [], 0
    for number, entry in enumerate(entries, 1):
        properties = {key.lower(): value for key, value in (entry.get("properties") or {}).items()}
        try:
            geometries = [*_iter_geometries(entry.get("geometry") if "geometry" in entry else entry)]
        except (ShapelyError, ValueError, TypeError, KeyError, IndexError) as error:
            raise Trouble(f"Feature {number} has a shape that cannot be read ({error}). Export it again.") from None
        coordinates = shapely.get_coordinates(geometries)
        if not (np.abs(coordinates) < 1e12).all():
            raise Trouble(f"Feature {number} has a coordinate that is not a usable number. Export it again.")
        if (vertex_count := vertex_count + len(coordinates)) > MAX_VERTICES:
            raise Trouble(f"This map has more than the limit of {MAX_VERTICES:,} points. Simplify it at mapshaper.org.")
        features += [Feature(geometry, properties) for geometry in geometries if not geometry.is_empty]
    return features


def _iter_geometries(raw_geometry: dict[str, Any] | None) -> Iterator[BaseGeometry]:
    if raw_geometry and raw_geometry["type"] == "GeometryCollection":
        for member in raw_geometry["geometries"]:
            yield from _iter_geometries(member)
    elif raw_geometry and raw_geometry["type"] != "Feature":
        geometry = shapely.force_2d(shape(raw_geometry))
        yield from [geometry] if geometry.geom_type == "MultiPolygon" else shapely.get_parts(geometry)


def assign_names(features: list[Feature]) -> list[Feature]:
    """Return copies of `features`, each named from its first non-empty name-like property, or "" if it has none.
    Properties that distinguish most features are preferred.
    """
    values_by_key: dict[str, set[str]] = {}
    for feature in features:
        for key, value in feature.properties.items():
            if isinstance(value, str) or key == "name":
                values_by_key.setdefault(key, set()).add(normalize_name(value))
    ranked_keys = [key for pattern in _NAME_KEY_PATTERNS for key in values_by_key if re.fullmatch(pattern, key)]
    ranked_keys = ranked_keys or [
        key
        for key, values in values_by_key.items()
        if len(values) > len(features) / 2 and not any(re.search(r"[#/]|\d", value) for value in values)
    ]
    counts = {key: len(values_by_key[key] - {""}) for key in ranked_keys}
    keys = sorted(counts, key=lambda key: counts[key] < 0.7 * max(counts.values()))
    return [
        replace(feature, name=next(filter(None, (normalize_name(feature.properties.get(key)) for key in keys)), ""))
        for feature in features
    ]


def merge_split_polygons(features: list[Feature]) -> list[Feature]:
    """Return `features`, with the named ones that have the same name and text properties merged. Return them unchanged
    if that would leave only one.
    """
    groups: dict[object, list[Feature]] = {}
    for index, feature in enumerate(features):
        texts = sorted(item for item in feature.properties.items() if isinstance(item[1], str))
        groups.setdefault((feature.name, *texts) if feature.name else index, []).append(feature)
    if len(groups) == 1:  # A name that every feature has is a default, such as "Untitled polygon".
        return features
    return [_merge_features(group, group[0].name) for group in groups.values()]


def is_azgaar_export(polygons: list[Feature]) -> bool:
    return bool(polygons) and all({"state", "province", "height"} <= cell.properties.keys() for cell in polygons)


def merge_azgaar_cells(cells: list[Feature], merge_by: MergeLevel | None) -> tuple[list[Feature], MergeLevel]:
    """Return the land `cells` merged into places at the level `merge_by`, and the level used. Each large connected
    piece of unclaimed land also becomes a place.

    The default level is "province" if there are from 2 provinces to 90% of `MAX_PLACES`, and otherwise "state".
    """
    land_cells = [cell for cell in cells if cell.properties.get("type") not in ("ocean", "lake")]
    province_count = len({cell.properties["province"] for cell in land_cells} - {0})
    level = merge_by or ("province" if 1 < province_count <= 0.9 * MAX_PLACES else "state")
    groups: dict[str, list[Feature]] = {}
    for cell in land_cells:
        key = level if cell.properties[level] else "state"
        value = cell.properties[key] or ""
        name = f"{key.title()} {value}" if isinstance(value, int) else normalize_name(value)
        groups.setdefault(name, []).append(cell)
    unclaimed_cells = groups.pop("", [])
    places = [_merge_features(group, name) for name, group in groups.items()]
    if unclaimed_cells:  # Each sizeable connected piece of unclaimed land is a place.
        min_area = 0.2 * np.median([place.geometry.area for place in places] or [0])
        parts = shapely.get_parts(_merge_features(unclaimed_cells, "").geometry)
        places += [Feature(part, {}, "Wildlands") for part in parts if part.area > min_area]
    return places, level


def _merge_features(features: list[Feature], name: str) -> Feature:
    geometries = [feature.geometry for feature in features]
    return Feature(shapely.union_all(geometries) if geometries[1:] else geometries[0], features[0].properties, name)
