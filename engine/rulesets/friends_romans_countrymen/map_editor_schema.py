"""The schema of this rule set's maps for the map editor."""

from collections.abc import Sequence
from typing import Any

from engine.kernel.map_plans import (
    MapPlan,
    PlaceField,
    PlaceTable,
    RawMapping,
    StartingPlaces,
    coerce_to_list,
    create_boolean_field,
)
from engine.kernel.text import slugify

_REGION_DETAILS = (PlaceField("city.id", "Its city", "none"), PlaceField("seas", "On these seas", "none"))
_VALUE_DETAIL, _BECOMES_DETAIL = (
    PlaceField("value", "That land’s value", "0"),
    PlaceField("becomes", "The province it becomes", "none"),
)
_LAND_TABLES = (
    PlaceTable("provinces", "Province", (_VALUE_DETAIL,)),
    PlaceTable("clients", "Client state", (_VALUE_DETAIL, _BECOMES_DETAIL)),
    PlaceTable(
        "nations", "Barbarian nation", (_VALUE_DETAIL, _BECOMES_DETAIL, create_boolean_field("resurgent", "Resurgent"))
    ),
)


def _index_lands_by_region(map_data: RawMapping, *sections: str) -> dict[str, str]:
    """Return a mapping from each region's id to the id of the land that contains it, for the lands in `sections` of
    `map_data`.
    """
    lands = [(land_id, land or {}) for section in sections for land_id, land in (map_data.get(section) or {}).items()]
    return {slugify(region): land_id for land_id, land in lands for region in coerce_to_list(land.get("regions"))}


def _add_default_provinces(map_data: RawMapping) -> RawMapping:
    """Return a copy of `map_data` in which each region that belongs to no land is added to the province with the same
    id, which is created with value 1 if necessary.
    """
    assigned_regions, provinces = (
        _index_lands_by_region(map_data, "provinces", "clients", "nations"),
        dict(map_data.get("provinces") or {}),
    )
    for region in map_data.get("regions") or ():
        if region not in assigned_regions:
            province = provinces.get(region) or {"value": 1}
            provinces[region] = province | {"regions": [*coerce_to_list(province.get("regions")), region]}
    return map_data | {"provinces": provinces}


def _build_player_start(regions: Sequence[str], map_data: RawMapping, house_rules: Any) -> RawMapping:
    if not regions:
        return {"province": None, "troops": None}
    points_per_region, remainder = divmod(house_rules.starting_strength, len(regions))
    troops = {region: points_per_region + (index < remainder) for index, region in enumerate(regions)}
    return {"province": _index_lands_by_region(map_data, "provinces").get(regions[0]), "troops": troops}


MAP_EDITOR_SCHEMA = MapPlan(
    tables=(PlaceTable("regions", "Region", _REGION_DETAILS),),
    joins={"borders": "Border", "straits": "Strait"},
    both_ends=True,
    pairs=("straits",),
    groups=_LAND_TABLES,
    start=StartingPlaces(
        "Regions of one province. They govern it, and their points are shared among them.",
        lambda magistrate: coerce_to_list(magistrate.get("troops")),
        _build_player_start,
    ),
    finish=_add_default_provinces,
)
