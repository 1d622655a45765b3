"""The data for each player's page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel.ruleset import Standing
from engine.kernel.text import quote_value
from journal.site.orders_view import Proclamation, split_clean_lines
from journal.site.photographs import SiteImage
from journal.site.stories import MediaLibrary
from journal.site.turn_view import BattleView, TurnView
from journal.storage.campaign import Campaign
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path


class DatedProclamation(NamedTuple):
    turn: TurnView
    proclamation: Proclamation


class Handover(NamedTuple):
    turn: TurnView
    to: str | None


@dataclass(frozen=True)
class FactionView:
    player: str
    standing: Standing | None
    """The player's standing after the last complete turn."""
    portrait: SiteImage | None
    history: list[str]
    joined: TurnView | None
    """The turn in which the player joined, or None if they played from the start."""
    handovers: list[Handover]
    battles: list[BattleView]
    proclamations: list[DatedProclamation]


def build_faction_views(
    campaign: Campaign, turns: Sequence[TurnView], standings: Sequence[Standing], media_library: MediaLibrary
) -> dict[str, FactionView]:
    """Return the view of each player who has joined, by player id.

    The views draw on `turns` and `standings`. Portraits are loaded through `media_library`.
    """
    battles = [battle for turn in turns for battle in turn.battles.values()]
    dated_proclamations = [
        DatedProclamation(turn, proclamation) for turn in turns for proclamation in turn.proclamations
    ]
    faction_views = {}
    for player in campaign.replay.position.players:
        player_config = campaign.replay.campaign.players[player]
        handovers = sorted(
            (handover for handover in player_config.handovers if handover.turn <= len(turns)),
            key=lambda handover: handover.turn,
        )
        faction_views[player] = FactionView(
            player=player,
            standing=next((standing for standing in standings if standing.player == player), None),
            portrait=load_portrait(campaign, player, media_library),
            history=split_clean_lines(player_config.history),
            joined=turns[player_config.joins - 1] if player_config.joins > 1 else None,
            handovers=[Handover(turns[handover.turn - 1], handover.name) for handover in handovers],
            battles=[battle for battle in battles if player in battle.players],
            proclamations=[
                dated_proclamation
                for dated_proclamation in dated_proclamations
                if dated_proclamation.proclamation.player == player
            ],
        )
    return faction_views


def load_portrait(campaign: Campaign, player: str, media_library: MediaLibrary) -> SiteImage | None:
    """Return the portrait of `player` in `campaign`, or None if there is no usable one.

    If the configured file is missing or unreadable, add a warning to `media_library`.
    """
    if not (name := campaign.replay.campaign.players[player].portrait):
        return None
    if path := media_library.resolve_reference(
        find_path(campaign.directory, TURNS_DIRECTORY_NAME) or campaign.directory, name
    ):
        return media_library.load_image(path)
    message = f"There is no picture {quote_value(name)} beside this file. The journal shows no portrait."
    warning = campaign.replay.record.campaign.create_problem(("players", player, "portrait"), "unknown-name", message)
    media_library.warnings += [warning] * (warning not in media_library.warnings)
    return None
