"""The structure of the toolkit's map file, for the map editor."""

from engine.kernel.map_plans import MapPlan, PlaceField, PlaceTable, create_capital_starting_places

MAP_PLAN = MapPlan(
    tables=(PlaceTable("places", "Place", (PlaceField("kind", "Kind", "none"),)),),
    joins={"borders": "Border", "seas": "Sea link", "roads": "Road", "rough": "Rough crossing"},
    start=create_capital_starting_places("places", "The first is their capital."),
)
