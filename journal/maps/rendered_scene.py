"""A cache of each scene's SVG layers and text description, which a site build uses repeatedly."""

from functools import cached_property, lru_cache

from engine.kernel.pictures import Scene
from journal.maps.cache import load_base_map
from journal.maps.layers import Layers, render_layers
from journal.maps.legend import LegendUsage, collect_legend_usage
from journal.maps.player_styles import PlayerStyles
from journal.maps.text_description import DescriptionLine, build_description


class RenderedScene:
    """A lazily rendered scene. Equality uses the identity of `scene`, because comparing scenes costs as much as
    rendering them.
    """

    def __init__(self, scene: Scene, player_styles: PlayerStyles) -> None:
        self.scene, self.player_styles, self.base_map = scene, dict(player_styles), load_base_map(scene.board)

    def __hash__(self) -> int:
        return id(self.scene)

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, RenderedScene) and self.scene is other.scene and self.player_styles == other.player_styles
        )

    @cached_property
    def layers(self) -> Layers:
        return render_layers(self.scene, self.base_map, self.player_styles)

    @cached_property
    def description(self) -> dict[str, list[DescriptionLine]]:
        return build_description(self.scene, self.player_styles)

    @cached_property
    def legend_usage(self) -> LegendUsage:
        return collect_legend_usage(self.scene)


def get_rendered_scene(scene: Scene, player_styles: PlayerStyles) -> RenderedScene:
    return _intern_rendered_scene(RenderedScene(scene, player_styles))


def describe_scene(scene: Scene, player_styles: PlayerStyles) -> list[str]:
    """Return the lines of the text equivalent of `scene`, with the players' names taken from `player_styles`."""
    return [line.text for lines in get_rendered_scene(scene, player_styles).description.values() for line in lines]


@lru_cache(maxsize=1024)
def _intern_rendered_scene(rendered_scene: RenderedScene) -> RenderedScene:
    return rendered_scene
