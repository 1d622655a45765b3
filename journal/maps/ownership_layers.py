"""The map layers that show ownership: realms, their borders and labels, the players' tints, and towns."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache
from itertools import product

from svgwrite.base import BaseElement

from engine.kernel.pictures import Realm, Scene
from journal.maps.base_layers import get_area_element_ids, render_label
from journal.maps.base_map import BaseMap, Box, Label, LabelStyle, create_centered_box
from journal.maps.font_metrics import measure_label
from journal.maps.marker_placement import OccupiedSpace
from journal.maps.markers import position_symbol
from journal.maps.player_styles import PlayerStyle, PlayerStyles
from journal.maps.svg import SVG_FACTORY, create_group, serialize_elements
from journal.maps.text_description import get_place_names

# These are paler than every default player colour.
NATION_TINTS = ("#d9b8d6", "#b5d3a4", "#ecd089", "#a9c9de", "#e8b49a", "#c4bfb2", "#a8d8cb", "#cdd08a")
MAX_REALM_LABEL_COST = 470
REALM_STYLE_PENALTIES: dict[LabelStyle, int] = {"realm": 0, "lesser-realm": 60}
"""The cost added for each label style. The smaller style is used only where it lowers the cost by more than its
penalty.
"""
type HolderStyles = tuple[PlayerStyle, ...]


def render_tints(scene: Scene, base_map: BaseMap, player_styles: PlayerStyles) -> Iterator[str]:
    for kind in ("client", "wild"):
        yield _render_realm_tint(
            base_map, tuple(place for realm in scene.realms if realm.kind == kind for place in realm.places), kind
        )
    realm_by_place = {place: realm.id for realm in scene.realms for place in realm.places}
    holdings: dict[tuple[str, tuple[str, ...]], list[str]] = {}
    for area in base_map.areas:
        if holders := scene.control.get(area):
            holdings.setdefault((realm_by_place.get(area, ""), holders), []).append(area)
    for (_, holders), areas in holdings.items():
        yield _render_holding(base_map, tuple(areas), tuple(player_styles[holder] for holder in holders))


@lru_cache(maxsize=64)
def render_hatch_pattern(player_style: PlayerStyle) -> str:
    return serialize_elements(player_style.create_hatch_pattern(f"m-hatch{player_style.number}"))


def create_ownership_fill(shape: BaseElement, holders: HolderStyles) -> BaseElement:
    """Return an SVG group that draws `shape` with the tint and pattern of each of `holders`."""
    colours = [
        create_group(shape, fill=holder.colour, fill_opacity=round(0.32 / len(holders), 2)) for holder in holders
    ]
    patterns = [create_group(shape, fill=f"url(#m-hatch{holder.number})", fill_opacity=0.55) for holder in holders]
    return create_group(*colours, *patterns, class_="wash")


def _create_area_references(base_map: BaseMap, places: tuple[str, ...]) -> list[BaseElement]:
    return [_create_use_element(get_area_element_ids(base_map)[place]) for place in places if place in base_map.areas]


@lru_cache(maxsize=1024)
def _create_use_element(element_id: str) -> BaseElement:
    return SVG_FACTORY.use(f"#{element_id}")


@lru_cache(maxsize=256)
def _render_realm_tint(base_map: BaseMap, places: tuple[str, ...], kind: str) -> str:
    return (
        serialize_elements(create_realm_tint(create_group(*area_references), kind))
        if (area_references := _create_area_references(base_map, places))
        else ""
    )


def create_realm_tint(shape: BaseElement, kind: str) -> BaseElement:
    tint = create_group(shape, class_=f"f-{kind}")
    return create_group(tint, create_group(shape, class_="dotted")) if kind == "wild" else tint


@lru_cache(maxsize=512)
def _render_holding(base_map: BaseMap, areas: tuple[str, ...], holders: HolderStyles) -> str:
    """Return the SVG ownership fill of `areas` on `base_map`, in the styles of `holders`. With a single holder, it has
    a stronger band inside its border.
    """
    holding = create_ownership_fill(create_group(*_create_area_references(base_map, areas)), holders)
    outline_path = "".join(
        border.path for border in base_map.borders if (border.first_area in areas) != (border.second_area in areas)
    )
    if outline_path and len(holders) == 1:
        # The id is derived from the areas, so that two scenes on a page never use one id for different shapes.
        element_id = f"m-{hashlib.sha256(' '.join(areas).encode()).hexdigest()[:10]}-{holders[0].number}"
        holding.add(SVG_FACTORY.clipPath(id=element_id)).elements.extend(_create_area_references(base_map, areas))
        holding.add(
            SVG_FACTORY.path(outline_path, class_="band", stroke=holders[0].colour, clip_path=f"url(#{element_id})")
        )
    return serialize_elements(holding)


@lru_cache(maxsize=64)
def render_realm_borders(base_map: BaseMap, realms: tuple[tuple[str, ...], ...]) -> tuple[str, ...]:
    """Return the SVG for the thick borders between `realms` on `base_map`, split into a few fragments so that a
    conquest changes only some of them.
    """
    realm_by_place = {place: places[0] for places in realms for place in places}
    lines: dict[int, str] = {}
    for index, border in enumerate(base_map.borders):
        # On a grid, areas in no realm are grouped, because a thick border around every cell is too prominent.
        first_realm, second_realm = (
            realm_by_place.get(area, bool(area) if base_map.backdrop == "grid" else area) for area in border[:2]
        )
        if first_realm != second_realm:
            lines[index // 40] = lines.get(index // 40, "") + border.path
    return tuple(serialize_elements(SVG_FACTORY.path(line, class_="border")) for line in lines.values())


def render_realm_labels(scene: Scene, base_map: BaseMap, occupied_space: OccupiedSpace) -> Iterator[str]:
    """Yield the SVG label of each realm in `scene` at its best free position on `base_map`, and reserve its box in
    `occupied_space`.

    Skip a realm that has no free position, or whose only place has the same name.
    """
    names = get_place_names(scene.board)
    for realm in scene.realms:
        if len(realm.places) == 1 and names.get(realm.places[0]) == realm.name:
            continue
        for label, box in _list_label_candidates(base_map, realm.name, realm.places):
            if occupied_space.try_reserve_box(box):
                yield render_label(label)
                break


@lru_cache(maxsize=256)
def _list_label_candidates(base_map: BaseMap, name: str, places: tuple[str, ...]) -> list[tuple[Label, Box]]:
    areas = [place for place in places if place in base_map.areas]
    scored_candidates = []
    for (style, penalty), area in product(REALM_STYLE_PENALTIES.items(), areas):
        width = measure_label(name.upper(), style)[0]
        fitting_slots = [
            label_slot
            for label_slot in base_map.banners[area]
            if label_slot.width >= width and {*label_slot.covered_areas} <= {*areas}
        ]
        for label_slot in fitting_slots[:8]:
            total_distance = sum(
                abs(complex(*base_map.points[other_area]) - complex(label_slot.x, label_slot.y)) for other_area in areas
            )
            scored_candidates.append(
                (label_slot.cost + penalty + 0.9 * total_distance / len(areas), style, label_slot.x, label_slot.y)
            )
    labels = [
        Label(style, name.upper(), x, y)
        for cost, style, x, y in sorted(scored_candidates)
        if cost < MAX_REALM_LABEL_COST
    ]
    return [(label, create_centered_box(label.x, label.y, *measure_label(label.text, label.style))) for label in labels]


def assign_nation_tints(scene: Scene) -> dict[Realm, str]:
    """Return a tint for each realm of `scene` that consists only of towns outside any area."""
    standalone_town_ids = {town.id for town in scene.board.towns if town.area is None}
    realms = [
        realm
        for realm in scene.realms
        if standalone_town_ids and realm.places and standalone_town_ids.issuperset(realm.places)
    ]
    return {realm: NATION_TINTS[index % len(NATION_TINTS)] for index, realm in enumerate(realms)}


def render_towns(scene: Scene, base_map: BaseMap, player_styles: PlayerStyles) -> Iterator[str]:
    nation_by_place = {
        place: (tint, realm.name) for realm, tint in assign_nation_tints(scene).items() for place in realm.places
    }
    for town in (town for town in scene.board.towns if town.id in base_map.towns):
        holder = next((player_styles[holder] for holder in scene.control.get(town.id, ())), None)
        symbol = _render_town(base_map.town_radius, town.capital, holder, nation_by_place.get(town.id))
        yield position_symbol(symbol, town.id, base_map.towns[town.id])


@lru_cache(maxsize=256)
def _render_town(radius: int, is_capital: bool, holder: PlayerStyle | None, nation: tuple[str, str] | None) -> str:
    return serialize_elements(create_town_symbol(radius, is_capital, holder, nation))


def create_town_symbol(
    radius: int, is_capital: bool, holder: PlayerStyle | None, nation: tuple[str, str] | None
) -> BaseElement:
    """Return a town's symbol of `radius`, with an outer ring if `is_capital`, filled with the colour of `holder` or
    else the tint of `nation`, a `(tint, name)` pair.

    If `radius` exceeds 10, it also shows the shape of `holder`, or else the initials of `nation`.
    """
    symbol = create_group(*([SVG_FACTORY.circle(r=radius + 5)] if is_capital else []), class_="town")
    fill = holder.colour if holder else nation[0] if nation else None
    symbol.add(SVG_FACTORY.circle(r=radius, **({"fill": fill} if fill else {})))
    if holder and radius > 10:
        symbol.add(
            SVG_FACTORY.path(
                holder.shape, fill=holder.text_colour, stroke="none", transform=f"scale({radius / 44:.2f})"
            )
        )
    elif nation and radius > 10:
        initials = "".join(word[0] for word in nation[1].split() if word.lower() not in ("the", "of"))[:2]
        font_size = round(radius * (1.25 if len(initials) < 2 else 1))
        symbol.add(SVG_FACTORY.text(initials, (0, round(font_size * 0.32)), font_size=font_size))
    elif not holder:
        symbol.add(SVG_FACTORY.circle(r=max(2, radius // 5), class_="pip"))
    return symbol
