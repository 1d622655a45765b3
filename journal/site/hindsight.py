"""The views that compare what each player believed with the truth, once a double-blind campaign is revealed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from engine.kernel.pictures import Scene
from engine.kernel.player_projection import build_player_report, project_for_player
from engine.kernel.public_projection import is_revealed
from engine.kernel.replay import Replay
from engine.kernel.visibility import ReportSection
from journal import maps
from journal.site.exports import encode_xml
from journal.site.turn_view import TurnView
from journal.site.urls import get_page_file, get_root_prefix

HINDSIGHT_PATH = "hindsight"


@dataclass(frozen=True)
class BeliefView:
    """What one player knew at the end of one turn."""

    player: str
    turn: TurnView
    scene: Scene
    report: Sequence[ReportSection]

    @property
    def path(self) -> str:
        return f"{HINDSIGHT_PATH}/{self.player}/{self.turn.number}"


def build_belief_views(replay: Replay[Any, Any], turns: Sequence[TurnView]) -> dict[str, list[BeliefView]]:
    """Return each player's view of each of `turns` that they played, by player id.

    `replay` must not be a projection. The result is empty unless it is double-blind and revealed.
    """
    if not is_revealed(replay):
        return {}
    return {player: [*_iter_belief_views(replay, turns, player)] for player in replay.position.players}


def _iter_belief_views(replay: Replay[Any, Any], turns: Sequence[TurnView], player: str) -> Iterator[BeliefView]:
    projection = project_for_player(replay, player)
    for turn, known_turn in zip(turns, projection.complete_turns, strict=True):
        if player in turn.before.players:
            report = build_player_report(replace(projection, complete_turns=[known_turn]), player)
            yield BeliefView(player, turn, replay.rules.scene(known_turn.after, known_turn.events), report)


def get_revealed_notes(replay: Replay[Any, Any], turn: TurnView) -> Mapping[str, Sequence[str]]:
    """Return the umpire's private notes of `turn` by player id, or `{}` unless `replay` is revealed."""
    return replay.complete_turns[turn.number - 1].metadata.notes if is_revealed(replay) else {}


def iter_belief_maps(views: Sequence[BeliefView], player_styles: maps.PlayerStyles) -> Iterator[tuple[str, bytes]]:
    """Yield the path and content of the SVG map of each of `views`, drawn with `player_styles`."""
    for view in views:
        title = f"{view.turn.date}, as {view.turn.before.called(view.player)} knew it"
        svg = maps.render_svg(view.scene, player_styles, title, get_root_prefix(view.path))
        yield get_page_file(view.path, "map.svg"), encode_xml(svg)
