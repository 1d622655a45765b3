"""The registry of a campaign's pages, and the context that their templates receive."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

from jinja2 import UndefinedError
from markupsafe import Markup

from engine.kernel.open_rounds import find_open_round
from engine.kernel.problems import Problem, sort_problems
from journal import maps
from journal.rendering import SITE_ROOT_PLACEHOLDER
from journal.site import charts, order_form
from journal.site.build_cache import BuildCache
from journal.site.cache_keys import CacheKeys
from journal.site.calendar import list_deadline_views
from journal.site.chronicle import ChronicleRenderer, Headline
from journal.site.hindsight import build_belief_views, get_revealed_notes
from journal.site.history_views import DatedEvent, LedgerHistory, collect_sieges, group_turns_by_year
from journal.site.house_rules_view import iter_house_rules
from journal.site.journal_delay import build_delay_view, prepare_journal_campaign
from journal.site.map_views import SiteMaps
from journal.site.open_graph import PreviewImage
from journal.site.pending_view import build_pending_view
from journal.site.player_view import build_faction_views, load_portrait
from journal.site.result_form import build_open_round_form, build_result_form
from journal.site.standings import get_current_snapshots, list_tie_break_losers, rank_standings
from journal.site.stories import MediaLibrary, StorySet
from journal.site.theme import Theme
from journal.site.turn_view import TurnView, build_turn_views
from journal.site.urls import get_page_file, get_root_prefix
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule
from journal.storage.history import History, read_history
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path

_MENU_PLACEHOLDER = "<site-menu>"
"""The placeholder for the menu, which changes as the campaign goes on and so is left out of cached pages."""


@dataclass(frozen=True)
class Page:
    path: str
    template: str
    title: str
    menu: str | None
    """The page's label in the navigation menu, or None."""
    is_searchable: bool
    values: Mapping[str, Any]


@dataclass(frozen=True)
class LinkPreview:
    """The Open Graph data that a chat application needs to preview a link to a page."""

    address: str
    picture: PreviewImage


class Publication:
    def __init__(self, campaign: Campaign) -> None:
        """Load the templates, stories, photographs and git history of `campaign`, and register its pages.

        If `campaign` is double-blind, only its public projection is retained.
        """
        public_campaign = campaign.project_for_public()
        self.public_replay = public_campaign.replay
        """The source of the deadlines and the status. Its current turn is the present one, even if `delay` is set."""
        self.delay = build_delay_view(self.public_replay)
        self.campaign = campaign = prepare_journal_campaign(public_campaign)
        self.theme = Theme(campaign.replay, delay=self.delay)
        self.build_cache = BuildCache(campaign.directory)
        self.turns = build_turn_views(campaign)
        self.beliefs = build_belief_views(self.public_replay, self.turns)
        self.years = group_turns_by_year(self.turns)
        self.maps = SiteMaps(campaign, self.turns, self.theme.player_styles)
        turn_directories = [turn.directory for turn in self.turns if turn.directory]
        self.media_library = MediaLibrary(
            campaign.directory, self.build_cache, turn_directories if self.delay else None
        )
        self.media_library.preload_images([campaign.directory / directory for directory in turn_directories])
        self.pages: dict[str, Page] = {}
        self._menus: dict[tuple[str, bool], str] = {}
        self._stories = {turn.number: self._read_turn_stories(turn) for turn in self.turns}
        self._unit_photographs = self.media_library.load_unit_photographs(
            find_path(campaign.directory, TURNS_DIRECTORY_NAME) or campaign.directory,
            getattr(get_current_snapshots(self.turns[-1])[1].position, "units", ()),
        )
        self._preface = self._read_preface()
        self._history = History() if self.delay else read_history(campaign.directory)
        self.cache_keys = CacheKeys(
            campaign, self.theme, self.turns, self._stories, self._history, list(self.maps.shared_markup.files)
        )
        self._year_indices = {year.path: index for index, year in enumerate(self.years)}
        self._turns_by_page = {turn.path: turn for turn in self.turns}
        self._turns_by_page |= {battle.path: battle.turn for year in self.years for battle in year.battles}
        self._headlines: dict[TurnView, Headline] = {}
        self.dates = self._history.dates
        self.cacheable_theme = self._create_cacheable_theme()
        """The theme without the globals for the campaign's current state, or the full theme if the rule set's templates
        require them.
        """
        self._chronicle_renderer = ChronicleRenderer(self.theme, ChainMap({}, self._headlines))
        self.theme.env.globals.update(
            self._build_cacheable_globals(self._chronicle_renderer),
            **self._build_current_state_globals(),
            **self._build_history_globals(),
        )
        self.theme.register_macros("parts.html")
        self.theme.env.get_template("frame/pages.html").render(page=self._register_page)
        self.theme.env.globals["menu"] = [page for page in self.pages.values() if page.menu]

    @property
    def warnings(self) -> list[Problem]:
        """The problems that caused content to be omitted from the site."""
        if not self._history.error:
            return sort_problems(self.media_library.warnings)
        message = f"The journal has no dates and lists no amendments. {self._history.error}"
        history_warning = self.campaign.replay.record.campaign.create_problem((), "history", message)
        return sort_problems([*self.media_library.warnings, history_warning])

    def build_page_context(self, path: str) -> dict[str, Any]:
        page = self.pages[path]
        return {"here": page.path, "title": page.title, "card": self._build_link_preview(page), **page.values}

    def finalize_page_html(self, path: str, html: str) -> str:
        """Return `html`, as rendered for the page at `path`, with the menu inserted and the links made relative."""
        section, _, subpath = path.partition("/")
        if (key := (section, bool(subpath))) not in self._menus:
            template = self.theme.env.get_template("menu.html")
            self._menus[key] = template.render(section=section, is_subpage=bool(subpath))
        return html.replace(_MENU_PLACEHOLDER, self._menus[key]).replace(SITE_ROOT_PLACEHOLDER, get_root_prefix(path))

    def get_headline(self, turn: TurnView) -> str:
        return self._chronicle_renderer.select_headline([turn]).text

    def get_page_key(self, path: str) -> object:
        """Return the cache key of the page at `path`, or None unless it is a turn's, battle's or year's page that
        depends only on complete turns. It is always None while a double-blind campaign is being played.
        """
        page = self.pages[path]
        key_parts = page.path, page.template, page.title, self._build_link_preview(page)
        if path in self._turns_by_page:
            return self.cache_keys.get_turn_page_key(self._turns_by_page[path], *key_parts)
        if path in self._year_indices and self.theme.vocabulary["has_years"]:
            return self.cache_keys.get_year_page_key(self.years, self._year_indices[path], *key_parts)
        return None

    def render_cached[T](self, key: object, render: Callable[[Theme], T]) -> T:
        """Return `render(theme)`, which must be JSON data, and cache it under `key` unless that is None.

        Only the output of `cacheable_theme` is cached. A template that uses the campaign's current state fails there,
        and is rendered with the full theme in every build.
        """
        if key is not None and self.cacheable_theme is not self.theme:
            with suppress(UndefinedError):
                return self.build_cache.get_or_create_json(key, lambda: render(self.cacheable_theme))
        return render(self.theme)

    def _render_passage(self, turn: TurnView, *key_parts: object, caller: Callable[[], Markup]) -> Markup:
        """Return the output of `caller`, a template block about the events up to `turn`. It is cached under `key_parts`
        if `turn` is cacheable.
        """
        key = self.cache_keys.get_turn_key(turn, "passage", *key_parts)
        return Markup(self.build_cache.get_or_create_json(key, caller))

    def _create_cacheable_theme(self) -> Theme:
        if self.delay:
            return self.theme
        try:
            theme = Theme(self.campaign.replay, is_cacheable=True)
            theme.env.globals.update(
                self._build_cacheable_globals(chronicle_renderer := ChronicleRenderer(theme, self._headlines))
            )
            theme.register_macros("parts.html")
            chronicle_renderer.select_headline(self.turns)
        except UndefinedError:
            return self.theme
        return theme

    def _build_cacheable_globals(self, chronicle_renderer: ChronicleRenderer) -> dict[str, Any]:
        """Return the template globals that depend only on the turn passed to them, or on no turn. Prose comes from
        `chronicle_renderer`.
        """
        player_styles = self.theme.player_styles
        return {
            "menu_placeholder": Markup(_MENU_PLACEHOLDER),
            "ranked": partial(rank_standings, strict=self.theme.vocabulary["strict_ranks"]),
            "told": chronicle_renderer.render_turn,
            "headline": lambda *turns: chronicle_renderer.select_headline(turns).text,
            "tales": lambda turn: self._stories[turn.number],
            "revealed_notes": partial(get_revealed_notes, self.public_replay),
            "dates": self.dates,
            "amendments": self._history.amendments,
            "map_of": lambda turn, before=False: self.maps.render_figure(
                turn, chronicle_renderer.select_headline([turn]).text, before=before
            ),
            "has_map": self.campaign.replay.rules.scene(self.campaign.replay.start, ()).board.is_worth_drawing,
            "draw_map": partial(maps.render_figure, player_styles=player_styles),
            "draw_lines": partial(charts.render_line_chart, player_styles=player_styles),
            "draw_bars": partial(charts.render_bar_chart, player_styles=player_styles),
            "draw_columns": charts.render_column_chart,
        }

    def _register_page(
        self, path: str, template: str, title: str, menu: str | None = None, searched: bool = True, **values: Any
    ) -> None:
        self.pages[path] = Page(path, template, title, menu, searched, values)

    def _read_turn_stories(self, turn: TurnView) -> StorySet:
        report_names = [battle.story for battle in turn.battles.values()]
        return (
            self.media_library.load_stories(self.campaign.directory / turn.directory, report_names)
            if turn.directory
            else StorySet()
        )

    def _build_current_state_globals(self) -> dict[str, Any]:
        """Return the template globals that describe the campaign's current state."""
        replay, last_turn = self.campaign.replay, self.turns[-1]
        settled_snapshot, board_snapshot = get_current_snapshots(last_turn)
        has_scores = not self.delay or self.delay.is_start_published
        standings = replay.rules.standings(settled_snapshot.position) if has_scores else ()
        return {
            "state": replay.state,
            "current": last_turn if replay.current else None,
            "settled": settled_snapshot,
            "board": board_snapshot,
            "latest": board_snapshot.position,
            "owing": build_pending_view(last_turn, replay.current) if replay.current else None,
            "owing_orders": replay.players_without_orders,
            "standings": standings,
            "dues": list_deadline_views(self.public_replay),
            "paused": get_schedule(replay).paused,
            "front_turn": self.maps.home_page_turn,
            "winners": replay.winners,
            "pipped": list_tie_break_losers(standings, replay.winners),
            "factions": build_faction_views(self.campaign, self.turns, standings, self.media_library),
            "house_numbers": {
                rule_view.key: rule_view for rule_view in iter_house_rules(board_snapshot.position.house)
            },
            "order_form": partial(order_form.build_order_form, self.campaign, self.theme.player_styles),
            "result_form": partial(build_result_form, replay),
            "open_round": find_open_round(replay.waiting.values()),
            "open_round_form": partial(build_open_round_form, replay),
            "unit_photographs": self._unit_photographs,
            "pages": self.pages,
        }

    def _build_history_globals(self) -> dict[str, Any]:
        """Return the template globals that describe the campaign's history."""
        replay = self.campaign.replay
        ledgers = LedgerHistory(replay.rules, replay.start, self.turns)

        @cache
        def list_dated_events(*kinds: str) -> list[DatedEvent]:
            return [DatedEvent(turn, event) for turn in self.turns for event in turn.of(*kinds)]

        return {
            "turns": self.turns,
            "locked_turns": [turn for turn in self.turns if turn.state != "open"],
            "complete_turns": [turn for turn in self.turns if turn.state == "complete"],
            "positions": ledgers.positions,
            "years": self.years,
            "battles": [battle for year in self.years for battle in year.battles],
            "sieges": collect_sieges(self.turns),
            "history": list_dated_events,
            "passage": self._render_passage,
            "accounts": ledgers.get_accounts,
            "series": ledgers.get_series,
            "charted": partial(ledgers.get_chart_series, players=self.theme.player_styles),
            "preface": self._preface,
            "beliefs": self.beliefs,
            "timeline": self.maps.render_timeline,
        }

    def _read_preface(self) -> StorySet:
        """Return the story and gallery of the `turns` directory. The portraits and the map's picture are there too, and
        are excluded from the gallery.
        """
        campaign, drawing = self.campaign, self.maps.board.drawing
        if drawing.picture and (map_document := campaign.replay.record.map):
            self.media_library.resolve_reference((campaign.directory / map_document.file).parent, drawing.picture.file)
        stories = self.media_library.load_stories(
            find_path(campaign.directory, TURNS_DIRECTORY_NAME) or campaign.directory
        )
        portraits = [load_portrait(campaign, player, self.media_library) for player in campaign.replay.campaign.players]
        return replace(
            stories,
            gallery=[gallery_item for gallery_item in stories.gallery if gallery_item.photograph not in portraits],
        )

    def _build_link_preview(self, page: Page) -> LinkPreview | None:
        """Return the link preview for `page`, or None without a `site_url`: Open Graph requires absolute URLs."""
        if not (site_url := self.campaign.replay.campaign.site_url):
            return None
        turn = page.values.get("turn")
        preview = self.maps.get_preview(turn if isinstance(turn, TurnView) else None)
        return LinkPreview(site_url + get_page_file(page.path), preview)
