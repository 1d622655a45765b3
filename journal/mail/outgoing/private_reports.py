"""Composition of a player's report or reminder in a double-blind campaign, from that player's projection alone."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from typing import Any

from PIL import Image

from engine.kernel.events import Event
from engine.kernel.menus import Menu, Section
from engine.kernel.pictures import Scene
from engine.kernel.player_projection import build_player_report
from journal import maps
from journal.current_turn_report import list_current_turn_sections
from journal.hidden.links import get_personal_link
from journal.inbox.outbox import compute_digest
from journal.mail.config import MailConfig
from journal.mail.outgoing.turn_reports import (
    MAP_WIDTH_PIXELS,
    MAX_LISTED_CHOICES,
    TurnReportBuilder,
    list_choice_labels,
)
from journal.site.theme import Theme
from journal.storage.campaign import Campaign


class PrivateReportBuilder(TurnReportBuilder):
    """A builder of the messages for one player, which keeps only that player's projection and personal link."""

    def __init__(
        self,
        campaign: Campaign,
        player: str,
        config: MailConfig,
        is_reminder: bool,
        today: date,
        rasterize_layer: Callable[[str, int], bytes],
    ) -> None:
        """`rasterize_layer` is `maps.rasterize_svg` with a cache, so that the players share the base map's layers."""
        super().__init__(campaign.project_for_player(player), config, is_reminder, today)
        self._rasterize_layer = rasterize_layer
        self._personal_link = get_personal_link(campaign, player)

    def build_deduplication_key(self, player: str) -> str:
        """Return the deduplication key of the message for `player`. The key of a report, unlike that of a reminder,
        also changes when the personal link is replaced.
        """
        key = super().build_deduplication_key(player)
        return key if self.is_reminder else f"{key} {compute_digest(self._personal_link or '')[:8]}"

    def _build_content_values(self, player: str) -> dict[str, Any]:
        is_over = self.replay.state == "over"
        report_sections = [] if self.is_reminder else build_player_report(self.replay, player)
        current_sections = list_current_turn_sections(self.replay, player)
        return {
            "prose": None,
            "sections": [*(section for section in current_sections if section.key != "sent"), *report_sections],
            "standings": self.replay.rules.standings(self.replay.position) if is_over else (),
            "personal_link": None if is_over else self._personal_link,
            "journal": self._build_url(""),
        }

    def _format_headline(self, chronicle_headline: str | None, has_pending_actions: bool) -> str:
        return "you have a battle to fight" if has_pending_actions else "your report"

    def _list_order_examples(self, menu: Menu) -> list[str]:
        """Return the first label of each section of `menu`, up to `MAX_LISTED_CHOICES`. The label of the last section,
        whose option changes nothing, comes first.
        """
        first_options = [section.options[0] for section in menu.sections if section.options]
        examples = Section("", [*first_options[-1:], *first_options[:-1]])
        return list_choice_labels(Menu([examples]), MAX_LISTED_CHOICES)[0]

    def _build_form_url(self, player: str, reply_token: str | None) -> str | None:
        return self._build_view_url("orders", reply_token)

    def _build_battle_url(self, battle_key: str, reply_token: str | None) -> str | None:
        return self._build_view_url("battles", reply_token)

    def _build_view_url(self, view_id: str, reply_token: str | None) -> str | None:
        return self._personal_link and "&".join(filter(None, (self._personal_link, f"page={view_id}", reply_token)))

    def _render_map(self, scene: Scene) -> Image.Image:
        """Return `scene` as an RGB image, composed of layers that are rasterized in parallel."""
        styles, title = Theme(self.replay).player_styles, self.replay.campaign.title
        thumbnail = maps.lay_out_thumbnail(scene, styles, title, MAP_WIDTH_PIXELS)
        with ThreadPoolExecutor(os.process_cpu_count()) as executor:
            images = executor.map(lambda layer: self._rasterize_layer(layer.svg, layer.width), thumbnail.layers)
            return thumbnail.compose_image(list(images))

    def _list_map_events(self) -> Sequence[Event]:
        return self.replay.complete_turns[-1].events if self.replay.complete_turns else ()
