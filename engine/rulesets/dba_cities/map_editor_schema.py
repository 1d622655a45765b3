"""The schema of this rule set's maps for the map editor."""

from engine.kernel.map_plans import MapPlan, PlaceTable, create_capital_starting_places

MAP_EDITOR_SCHEMA = MapPlan(
    tables=(PlaceTable("cities", "City"),),
    joins={"roads": "Road", "seas": "Sea link"},
    outlines=False,
    start=create_capital_starting_places("cities", "Their capital first, and then their other cities: two, as a rule."),
)
