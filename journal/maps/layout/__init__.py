"""Computation of a board's base map. This is the slow part of rendering, and is done once for each board."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

import shapely
from shapely.geometry.base import BaseGeometry

from engine.kernel.pictures import Board
from engine.kernel.text import join_with_conjunction
from journal.maps.base_map import BaseMap, Border, LayoutWarning
from journal.maps.labels import format_map_text
from journal.maps.layout import decorations
from journal.maps.layout.borders import compute_borders, compute_link_lines
from journal.maps.layout.diagram_layout import compute_diagram_layout
from journal.maps.layout.free_space import OccupancyGrid
from journal.maps.layout.geographic_layout import compute_geographic_layout, has_geographic_coordinates
from journal.maps.layout.geometry import MapLayout, compute_shared_boundary, get_largest_part
from journal.maps.layout.grid_layout import compute_grid_layout, place_grid_labels
from journal.maps.layout.label_placement import LabelPlacer
from journal.maps.layout.planar_layout import compute_picture_layout, compute_planar_layout
from journal.maps.layout.positions import fill_missing_positions, list_unpositioned_places
from journal.maps.svg import format_path_data


def compute_layout(board: Board) -> MapLayout:
    """Return the layout that `board` requests, or else the best fallback with a warning that gives the reason.

    A board with no grid or picture on which most places have no coordinates is laid out as a diagram, without a warning
    if none has any.
    """
    drawing, unpositioned_places = board.drawing, list_unpositioned_places(board)
    if drawing.grid:
        return compute_grid_layout(board, drawing.grid)
    warnings = []
    if drawing.picture and not drawing.picture.data:
        warnings.append(LayoutWarning("picture", format_map_text("no_picture", file=drawing.picture.file)))
    position_warnings = [
        LayoutWarning(place.id, format_map_text("unplaced", place=place.name)) for place in unpositioned_places
    ]
    if drawing.picture and drawing.picture.data:
        from journal.maps.background_image import (
            load_background_image,  # Imported lazily, because the decoders are slow to load.
        )
        from journal.rendering.images import UnreadableImageError

        try:
            _, content, original_size = load_background_image(drawing.picture)
            return _prepend_warnings(compute_picture_layout(board, content, original_size), position_warnings)
        except UnreadableImageError as error:
            warnings.append(LayoutWarning("picture", format_map_text("bad_picture", why=error)))
    positioned_count = len(board.areas) + sum(not town.area for town in board.towns) - len(unpositioned_places)
    if positioned_count < max(len(unpositioned_places), 1):
        if positioned_count:
            warnings.append(
                LayoutWarning(
                    unpositioned_places[0].id,
                    format_map_text(
                        "diagram", places=join_with_conjunction([place.name for place in unpositioned_places[:3]])
                    ),
                )
            )
        return _prepend_warnings(compute_diagram_layout(board), warnings)
    board = fill_missing_positions(board)
    if drawing.ground == "earth":
        if has_geographic_coordinates(board):
            return _prepend_warnings(compute_geographic_layout(board), position_warnings)
        warnings.append(LayoutWarning("", format_map_text("no_earth")))
    return _prepend_warnings(compute_planar_layout(board), warnings + position_warnings)


def _prepend_warnings(layout: MapLayout, warnings: list[LayoutWarning]) -> MapLayout:
    return replace(layout, warnings=(*warnings, *layout.warnings))


def build_base_map(board: Board) -> BaseMap:
    """Return the base map of `board`: its shapes, links, labels, marker slots and decorations."""
    layout = compute_layout(board)
    if board.drawing.unit not in (None, "none") and layout.backdrop != "earth":
        layout = _prepend_warnings(layout, [LayoutWarning("scale", format_map_text("no_scale"))])
    if layout.backdrop not in ("grid", "diagram"):
        layout = replace(layout, terrain=decorations.compute_terrain_shapes(board, layout))
    borders = compute_borders(layout)
    links, border_warnings = compute_link_lines(board, layout, borders)
    label_placer = LabelPlacer(
        board, layout, OccupancyGrid(layout, [line for lines in links.values() for line in lines])
    )
    if board.drawing.grid:
        place_grid_labels(label_placer, board.drawing.grid)
    else:
        label_placer.place_labels()
    compass_position, scale_path = decorations.place_decorations(label_placer)
    label_placer.add_optional_slots()
    placement = label_placer.placement

    def format_shapes(*shapes: BaseGeometry) -> str:
        return _format_geometry(shapely.GeometryCollection(shapes), layout.decimal_places)

    lines = {kind: format_shapes(line) for kind, line in layout.lines.items()} | {"scale": scale_path}
    if layout.backdrop == "diagram":
        lines["pools"] = format_shapes(*layout.zones.values())
    else:
        zone_boundaries = [zone.boundary for zone in layout.zones.values()]
        lines["zones"] = format_shapes(
            *(compute_shared_boundary(a, b).simplify(1) for a, b in combinations(zone_boundaries, 2))
        )
    if "hills" in lines:
        lines["hills"] = decorations.format_symbol_path(layout.lines["hills"], placement.occupied_boxes)
    terrain_symbols = decorations.place_terrain_symbols(layout, placement.occupied_boxes)
    return BaseMap(
        width=layout.width,
        height=layout.height,
        backdrop=layout.backdrop,
        town_radius=layout.town_radius,
        areas={area: format_shapes(shape) for area, shape in layout.areas.items()},
        outside=format_shapes(layout.outside) if layout.backdrop != "picture" else "",
        lines={kind: line for kind, line in lines.items() if line},
        links={kind: format_shapes(*shapes) for kind, shapes in links.items()},
        borders=[Border(a, b, format_shapes(line), *_compute_midpoint(line)) for (a, b), line in borders.items()],
        points=placement.points,
        waters={sea: [(round(x), round(y)) for x, y in anchors] for sea, anchors in layout.sea_anchors.items()},
        labels=placement.labels,
        covered=placement.occupied_boxes,
        slots=placement.slots,
        banners=placement.realm_label_slots,
        rose=compass_position,
        towns=placement.towns,
        terrain={
            kind: (format_shapes(shape.simplify(1.5)), terrain_symbols[kind]) for kind, shape in layout.terrain.items()
        },
        doubts=[*layout.warnings, *_iter_position_warnings(board, layout), *border_warnings],
    )


def _iter_position_warnings(board: Board, layout: MapLayout) -> Iterator[LayoutWarning]:
    names = {place.id: place.name for place in board.places}
    for area in layout.landless_areas:
        yield LayoutWarning(area, format_map_text("no_land", place=names[area]))
    for sea in board.seas if layout.backdrop not in ("grid", "diagram") else ():
        if sea.anchors and sea.id not in layout.sea_anchors:
            yield LayoutWarning(sea.id, format_map_text("far_sea", place=sea.name))
    for town in board.towns:
        if town.area and layout.areas[town.area].distance(shapely.Point(layout.towns[town.id])) > 14:
            yield LayoutWarning(town.area, format_map_text("strayed", place=town.name, area=names[town.area]))


def _compute_midpoint(line: BaseGeometry) -> tuple[int, int]:
    midpoint = get_largest_part(line).interpolate(0.5, normalized=True)
    return round(midpoint.x), round(midpoint.y)


def _list_points(shape: BaseGeometry) -> list[tuple[float, float]]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def _format_geometry(shape: BaseGeometry, decimal_places: int) -> str:
    if isinstance(shape, shapely.Polygon):
        rings = shapely.get_rings(shapely.orient_polygons(shape))
        return format_path_data([_list_points(ring) for ring in rings], decimal_places, is_closed=True)
    if isinstance(shape, shapely.geometry.base.BaseMultipartGeometry):
        return "".join(_format_geometry(part, decimal_places) for part in shapely.get_parts(shape))
    return format_path_data([_list_points(shape)], decimal_places)
