"""The legend: a sample of each symbol that the scenes use, rendered by the same code as the map."""

from functools import lru_cache
from typing import NamedTuple, cast, get_args

from svgwrite.base import BaseElement

from engine.kernel.pictures import ArrowKind, CounterKind, MarkKind, RealmKind, Scene
from engine.kernel.text import format_title
from journal.maps import arrows, markers, ownership_layers
from journal.maps.base_layers import create_link_symbol, create_terrain_symbol
from journal.maps.base_map import BaseMap
from journal.maps.labels import LEGEND_LABELS
from journal.maps.layers import get_inner_town_ids, get_route_style
from journal.maps.player_styles import NEUTRAL_STYLE, PlayerStyle
from journal.maps.svg import SVG_FACTORY, create_group, serialize_elements
from journal.maps.terrain_styles import get_terrain_style


class LegendEntry(NamedTuple):
    """One entry of a legend. `sign` is SVG that fits a 96 by 52 box centred on the origin, `text` is its caption, and
    `player` is whether it represents a player.
    """

    sign: str
    text: str
    player: bool = False


class LegendUsage(NamedTuple):
    """The legend entries that a scene needs: their `keys`, the scene's `custom_labels` for them, and `nations` with
    their tints.
    """

    keys: frozenset[str]
    custom_labels: tuple[tuple[str, str], ...]
    nations: tuple[tuple[str, str], ...]


def collect_legend_usage(scene: Scene) -> LegendUsage:
    nations, inner_town_ids = ownership_layers.assign_nation_tints(scene), get_inner_town_ids(scene.board)
    nation_ids = {realm.id for realm in nations}
    keys = {
        *[realm.kind for realm in scene.realms if realm.id not in nation_ids],
        *["counter" if counter.kind == "army" else counter.kind for counter in scene.counters],
        *["garrison" for counter in scene.counters if counter.place in inner_town_ids],
        *[arrow.kind for arrow in scene.arrows],
        *[mark.kind for mark in scene.marks],
        *["capital" if town.capital else "town" for town in scene.board.towns],
        *(["control"] if any(scene.control.values()) else []),
        *(["route"] if len(scene.route) > 1 else []),
    }
    independent_nations = [
        (realm.name, tint) for realm, tint in nations.items() if not all(map(scene.control.get, realm.places))
    ]
    return LegendUsage(frozenset(keys), tuple(scene.legend.items()), tuple(independent_nations))


@lru_cache(maxsize=256)
def build_legend(
    usages: tuple[LegendUsage, ...], base_map: BaseMap, player_styles: tuple[PlayerStyle, ...]
) -> tuple[LegendEntry, ...]:
    """Return a legend entry for each of `player_styles`, and for each nation, symbol and terrain that `usages` and
    `base_map` contain.
    """
    label_texts = LEGEND_LABELS | dict(pair for usage in usages for pair in usage.custom_labels)
    nations = dict(pair for usage in usages for pair in usage.nations)
    used_keys = {key for usage in usages for key in usage.keys} | set(base_map.links)
    used_keys |= {"zone"} if "zones" in base_map.lines else set()
    return (
        *(
            LegendEntry(_render_player_sample(player_style, bool(base_map.areas)), player_style.name, player=True)
            for player_style in player_styles
        ),
        *(
            LegendEntry(serialize_elements(ownership_layers.create_town_symbol(18, False, None, (tint, name))), name)
            for name, tint in nations.items()
        ),
        *(
            LegendEntry(
                _render_symbol_sample(key, bool(base_map.areas), get_route_style(player_styles)), label_texts[key]
            )
            for key in LEGEND_LABELS
            if key in used_keys
        ),
        *(
            LegendEntry(_render_terrain_sample(kind), label_texts.get(f"terrain/{kind}") or format_title(kind))
            for kind in base_map.terrain
        ),
    )


def _create_swatch(style: str = "f-province") -> BaseElement:
    return SVG_FACTORY.rect((-44, -23), (88, 46), class_=style)


def _render_terrain_sample(kind: str) -> str:
    terrain_style = get_terrain_style(kind)
    symbols = [
        create_group(create_terrain_symbol(terrain_style), transform=f"translate({x}) scale(1.2)")
        for x in (-20, 20)
        if terrain_style.symbol
    ]
    return serialize_elements(_create_swatch(f"k-{terrain_style.css_name}"), *symbols, _create_swatch("outline"))


def _create_ownership_swatch(player_style: PlayerStyle) -> BaseElement:
    return create_group(
        _create_swatch(),
        ownership_layers.create_ownership_fill(SVG_FACTORY.rect((-44, -23), (88, 46)), (player_style,)),
        _create_swatch("outline"),
    )


@lru_cache(maxsize=64)
def _render_player_sample(player_style: PlayerStyle, has_areas: bool) -> str:
    shape = SVG_FACTORY.path(
        player_style.shape, fill=player_style.colour, class_="rim", transform="scale(.8)" if has_areas else "scale(1)"
    )
    return serialize_elements(*([_create_ownership_swatch(player_style)] if has_areas else []), shape)


@lru_cache(maxsize=128)
def _render_symbol_sample(key: str, has_areas: bool, route_style: PlayerStyle) -> str:
    if key in get_args(RealmKind):
        return serialize_elements(
            ownership_layers.create_realm_tint(SVG_FACTORY.rect((-44, -23), (88, 46)), key), _create_swatch("outline")
        )
    if key in get_args(ArrowKind):
        return arrows.render_arrow_symbol(
            arrows.Curve(-52 + 5j, 44 + 5j, -0.15), 1, cast(ArrowKind, key), NEUTRAL_STYLE.colour
        )
    if key in get_args(MarkKind):
        return markers.render_mark(cast(MarkKind, key))
    if key in ("counter", *get_args(CounterKind)):
        kind = cast(CounterKind, "army" if key == "counter" else key)
        return serialize_elements(markers.create_counter_symbol(NEUTRAL_STYLE, "" if key == "leader" else "6", kind))
    if key == "control":
        return serialize_elements(
            _create_ownership_swatch(NEUTRAL_STYLE)
            if has_areas
            else ownership_layers.create_town_symbol(18, False, NEUTRAL_STYLE, None)
        )
    if key in ("town", "capital"):
        return serialize_elements(
            ownership_layers.create_town_symbol(10 if has_areas else 18, key == "capital", None, None)
        )
    if key == "garrison":
        return serialize_elements(
            markers.create_garrison_symbol(markers.create_counter_symbol(NEUTRAL_STYLE, "2", "army"))
        )
    if key == "zone":
        return serialize_elements(_create_swatch("water"), SVG_FACTORY.path("M-44 0h88", class_="zones"))
    if key == "route":
        return serialize_elements(arrows.create_route_symbol([(-42, 6), (42, 6)], route_style.colour))
    return serialize_elements(create_link_symbol(key, "M-18 0h36" if key == "strait" else "M-40 0h80"))
