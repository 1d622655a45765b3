"""The plaintext of one player's private page, rendered from that player's projection of the campaign."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from markupsafe import Markup

from engine.kernel.events import Event
from engine.kernel.player_projection import build_player_report
from engine.kernel.replay import Replay
from engine.kernel.turn_execution import TurnResult
from journal import maps
from journal.maps.html_figure import build_timeline_frame
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.seals import lifecycle
from journal.seals.envelopes import SealTarget
from journal.site.calendar import list_deadline_views
from journal.site.chronicle import ChronicleRenderer
from journal.site.order_form import build_private_order_form
from journal.site.private_pages.view_links import build_turn_url, build_view_url, get_view_id, rewrite_links
from journal.site.result_form import build_result_form
from journal.site.stories import StorySet
from journal.site.theme import Theme
from journal.site.turn_view import TurnView
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule

_MAIN_PATTERN = re.compile(r'<main id="main">(.*)</main>', re.DOTALL)
_FRAGMENT_BOUNDARY_PATTERN = re.compile("<(?=li |g class=|g data-place=)")
"""The `<` that starts an item, a marker or an arrow. private.js restores it when it joins the fragments."""
_RESOURCE_PATTERN = re.compile(r'<link rel="stylesheet" href="[^"]*">|<script (?:defer )?src="[^"]*"></script>')
"""A style sheet or script of a view. The page loads them all in advance, so that no request depends on the views."""


@dataclass(frozen=True)
class PrivateContent:
    """The decrypted content of a player's private page."""

    views: Mapping[str, str]
    """The HTML of each view, by id: `report`, `orders`, `letters`, `battles`, `timeline` and one for each battle."""
    frames: list[dict[str, Any]]
    """The timeline's maps: one for the start, and one for each complete turn. Each part of a map is a list of indices
    into `fragments`.
    """
    fragments: list[str]
    """The distinct markup fragments of `frames`. Most recur in every frame, at a distance greater than zlib's window.
    """


def build_shared_markup(replay: Replay[Any, Any], player_styles: maps.PlayerStyles) -> maps.SharedMarkup:
    """Return the map markup that all private pages of `replay` share, in `player_styles`. It is published unencrypted,
    so it is built only from the public starting position.
    """
    scene = replay.rules.scene(replay.rules.get_known_position(replay.start, None), ())
    return maps.SharedMarkup(scene, scene.board, player_styles)


def build_private_content(
    campaign: Campaign, player: str, shared_markup: maps.SharedMarkup, root_prefix: str
) -> PrivateContent:
    """Return the content of the private page of `player` in the double-blind `campaign`.

    Apart from the open turn's public sealing key, it depends only on `campaign.project_for_player(player)`. Its maps
    refer to `shared_markup`, and its links to the public site start with `root_prefix`.
    """
    renderer = _ContentRenderer(campaign.project_for_player(player), player, shared_markup, root_prefix)
    views, frames = renderer.render_views(lifecycle.get_open_target(campaign)), renderer.build_frames()
    index_by_fragment: dict[str, int] = {}
    for name in frames[0]["parts"]:  # Part by part, so that similar fragments are within zlib's window.
        for frame in frames:
            frame["parts"][name] = [
                index_by_fragment.setdefault(fragment, len(index_by_fragment))
                for fragment in _FRAGMENT_BOUNDARY_PATTERN.split(frame["parts"][name])
            ]
    return PrivateContent(views, frames, list(index_by_fragment))


class _ContentRenderer:
    """The renderer of one player's views. It receives only that player's projection."""

    def __init__(self, projection: Campaign, player: str, shared_markup: maps.SharedMarkup, root_prefix: str) -> None:
        self._projection, self._player, self._root_prefix = projection, player, root_prefix
        self._replay = replay = projection.replay
        self._theme, self._figure_files = Theme(replay), maps.FigureFiles(shared_markup)
        self._turns = [TurnView(replay.rules, _expose_events(turn, player)) for turn in replay.turns]
        self._complete_turns = [turn for turn in self._turns if turn.state == "complete"]
        self._battles = {get_view_id(battle.path): battle for turn in self._turns for battle in turn.battles.values()}
        self._scenes = [
            replay.rules.scene(replay.start, ()),
            *(replay.rules.scene(result.after, turn.events) for result, turn in self._zip_complete_turns()),
        ]
        self._chronicle_renderer = ChronicleRenderer(self._theme)
        self._theme.env.globals.update(
            told=self._chronicle_renderer.render_turn,
            headline=self._get_headline,
            tales=lambda turn: StorySet(),
            result_form=partial(build_result_form, replay),
            dues=list_deadline_views(replay),
            paused=get_schedule(replay).paused,
            has_map=shared_markup.board.is_worth_drawing,
            current=self._turns[-1] if replay.current else None,
            battles=list(self._battles.values()),
            viewer=player,
            notes={turn.number: turn.metadata.notes.get(player, ()) for turn in replay.turns},
            view_url=build_view_url,
        )
        self._theme.register_macros("parts.html")
        self._theme.env.globals["share"] = Markup  # A private view has no address that is safe to share.

    def render_views(self, seal_target: SealTarget | None) -> dict[str, str]:
        """Return the HTML of each view by id. The order form seals for `seal_target`, unless that is None."""
        replay, player_styles = self._replay, self._theme.player_styles
        battle_urls = {battle.sheet.key: build_view_url(battle.path) for battle in self._turns[-1].battles.values()}
        form = build_private_order_form(self._projection, player_styles, self._player, seal_target, battle_urls)
        sections = build_player_report(replay, self._player)
        filed_orders = self._describe_orders(replay.current) if replay.current else []
        last_events = self._complete_turns[-1].events if self._complete_turns else ()
        steps = [
            maps.TimelineStep("The start", build_turn_url(0)),
            *(
                maps.TimelineStep(self._format_step_title(turn), build_turn_url(turn.number))
                for turn in self._complete_turns
            ),
        ]
        render = self._render_view
        return {
            "report": render("private/report.html", form=form, sections=sections, figure=self._render_map(last_events)),
            "orders": render("private/orders.html", form=form, filed_orders=filed_orders, figure=self._render_map(())),
            "letters": render("private/letters.html", turns=self._turns),
            "battles": render("private/battles.html"),
            "timeline": render(
                "private/timeline.html",
                figure=maps.render_timeline(self._scenes[-1], player_styles, steps, self._figure_files),
                entries=[(turn, self._describe_orders(result)) for result, turn in self._zip_complete_turns()],
            ),
        } | {
            view_id: render("battle.html", battle=battle, turn=battle.turn, sheet=battle.sheet, report=battle.report)
            for view_id, battle in self._battles.items()
        }

    def build_frames(self) -> list[dict[str, Any]]:
        """Return the timeline's frames, each focused on the places in its turn's headline."""
        headlines = ["", *map(self._get_headline, self._complete_turns)]
        player_styles, shared_markup = self._theme.player_styles, self._figure_files.shared_markup
        return [
            build_timeline_frame(scene, player_styles, shared_markup, maps.find_mentioned_ids(scene, headline))
            for scene, headline in zip(self._scenes, headlines, strict=True)
        ]

    def _zip_complete_turns(self) -> zip[tuple[TurnResult[Any, Any], TurnView]]:
        return zip(self._replay.complete_turns, self._complete_turns, strict=True)

    def _get_headline(self, turn: TurnView) -> str:
        return self._chronicle_renderer.select_headline([turn]).text

    def _format_step_title(self, turn: TurnView) -> str:
        """Return the date of `turn`, and its headline if an event gives it one."""
        headline = self._chronicle_renderer.select_headline([turn])
        return f"{turn.date}: {headline.text}" if headline.weight else turn.date

    def _describe_orders(self, turn: TurnResult[Any, Any]) -> list[str]:
        """Return the sentences of the player's own orders in `turn`, secret ones included, or an empty list if it has
        no order sheet of theirs.
        """
        if not (order_sheet := turn.order_sheets.get(self._player)):
            return []
        return [line.text for line in self._replay.rules.describe(turn.before, self._player, order_sheet.orders)]

    def _render_map(self, events: Sequence[Event]) -> Markup:
        """Return the figure of the latest known position, with the arrows and markers of `events`."""
        position = self._replay.position
        scene = self._replay.rules.scene(position, events)
        focus = [str(counter.place) for counter in scene.counters if counter.player == self._player]
        return maps.render_figure(scene, self._theme.player_styles, position.date, None, focus, self._figure_files)

    def _render_view(self, template: str, **values: Any) -> str:
        """Return the contents of the `<main>` element of `template`, rendered with `values`, with its links rewritten
        and without style sheets and external scripts.
        """
        html = self._theme.env.get_template(template).render(
            here="me", title="", card=None, menu_placeholder="", **values
        )
        main_html = _RESOURCE_PATTERN.sub("", _MAIN_PATTERN.findall(html)[0])
        return rewrite_links(main_html, self._battles).replace(SITE_ROOT_PLACEHOLDER, self._root_prefix)


def _expose_events(turn: TurnResult[Any, Any], player: str) -> TurnResult[Any, Any]:
    """Return `turn` with the events that are only for `player` made public, so that its `TurnView` includes them."""
    return replace(
        turn,
        events=[replace(event, only_for=None) if player in (event.only_for or ()) else event for event in turn.events],
    )
