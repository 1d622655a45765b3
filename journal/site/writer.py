"""Writing a site to an empty directory: MkDocs writes every page, and the data files are written beside them."""

import json
import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path

from journal.rendering.spreadsheets import format_csv, format_xlsx
from journal.rendering.worker_processes import count_available_workers, map_items_in_workers
from journal.site import exports
from journal.site.calendar import CALENDAR_FILE_NAME, build_calendar, list_deadline_views
from journal.site.hindsight import iter_belief_maps
from journal.site.map_views import get_frame_file
from journal.site.mkdocs_plugin import run_mkdocs
from journal.site.open_graph import submit_previews
from journal.site.publication import Publication
from journal.site.search_index import SearchEntry, extract_search_text, render_index_script
from journal.site.standings import get_current_snapshots
from journal.site.theme import Theme
from journal.site.turn_view import TurnView
from journal.site.urls import get_page_file
from journal.storage.json_schema import build_schemas

MIN_PARALLEL_PLAYER_TURNS = 300
"""The product of the numbers of players and uncached turns from which worker processes save more than they cost."""

type OutputFiles = Iterator[tuple[str, str | bytes]]
type ProgressCallback = Callable[[int, int], None]
"""A function that receives the number of completed steps and the total number."""


def write_site(
    publication: Publication,
    output_directory: Path,
    previous_directory: Path,
    on_progress: ProgressCallback | None = None,
) -> None:
    """Write the pages and data files of `publication` to the empty `output_directory`.

    A data file whose content is unchanged in `previous_directory`, the previous site, is hard-linked from there.
    `on_progress` is called after each page, and after each turn's files.
    """
    search_entries: list[SearchEntry] = []
    step_count = len(publication.pages) + len(publication.turns)
    completed_counts = iter(range(1, step_count + 1))

    def report_step() -> None:
        if on_progress:
            on_progress(next(completed_counts), step_count)

    def render_page(path: str) -> str:
        page, (html, search_text) = publication.pages[path], _get_page_texts(publication, path)
        if page.is_searchable:
            search_entries.append(SearchEntry(get_page_file(path), page.title, search_text))
        report_step()
        return publication.finalize_page_html(path, html)

    _fill_cache_in_workers(publication)
    write_files = partial(_write_files, output_directory, previous_directory)
    # One core is left to this thread, which renders the pages meanwhile.
    with ThreadPoolExecutor(max(1, (os.process_cpu_count() or 1) - 1)) as executor:
        previews = submit_previews(publication.maps.list_previews(), publication.build_cache, executor)
        run_mkdocs(publication.pages, render_page, output_directory)
        write_files(_iter_turn_files(publication, report_step))
        write_files(_iter_shared_files(publication, search_entries))
        write_files((file, content.result()) for file, content in previews.items())


def _fill_cache_in_workers(publication: Publication) -> None:
    """Render the pages and files of the uncached years of `publication` into its build cache, in worker processes.

    Do nothing if there is only one worker, if the publication has no cacheable theme, or if the work is below
    `MIN_PARALLEL_PLAYER_TURNS`.
    """
    if count_available_workers() == 1 or publication.cacheable_theme is publication.theme:
        return
    years = [
        year
        for year in publication.years
        if (key := publication.cache_keys.get_turn_key(year.turns[-1], "map.svg"))
        and not publication.build_cache.has_entry(key)
    ]
    if sum(len(turn.before.players) for year in years for turn in year.turns) < MIN_PARALLEL_PLAYER_TURNS:
        return

    def cache_year(index: int) -> None:
        year = years[index]
        for path in (year.path, *(turn.path for turn in year.turns), *(battle.path for battle in year.battles)):
            if path in publication.pages and publication.get_page_key(path):
                _get_page_texts(publication, path)
        for turn in year.turns:
            _get_turn_outputs(publication, turn)

    cache_year(0)  # This compiles the templates, which the workers then inherit.
    list(map_items_in_workers(cache_year, range(1, len(years))))


def _get_page_texts(publication: Publication, path: str) -> list[str]:
    """Return the HTML and the search text of the page at `path`, through the build cache of `publication`."""
    return publication.render_cached(publication.get_page_key(path), partial(_render_page, publication, path))


def _render_page(publication: Publication, path: str, theme: Theme) -> list[str]:
    """Return the HTML of the page at `path` in `publication`, rendered with `theme`, and its search text, empty if not
    searchable.
    """
    page = publication.pages[path]
    html = theme.env.get_template(page.template).render(publication.build_page_context(path))
    return [html, extract_search_text(html) if page.is_searchable else ""]


def _iter_turn_files(publication: Publication, report_step: Callable[[], None]) -> OutputFiles:
    """Yield each turn's map, timeline frame and JSON, and then the feed and events.json, which span all turns.

    Each item is a path and its content from `publication`. `report_step` is called after each turn.
    """
    event_entries, feed_contents = [], {}
    for turn in publication.turns:
        map_svg, texts = _get_turn_outputs(publication, turn)
        yield get_page_file(turn.path, "map.svg"), map_svg
        yield get_frame_file(turn.number), texts["frame"]
        if turn.state != "open":
            yield get_page_file(turn.path, "turn.json"), texts["turn_json"]
            event_entries.append(texts["event_entry"])
            feed_contents[turn.number] = texts["feed_content"]
        report_step()
    theme, campaign = publication.theme, publication.campaign.replay.campaign
    yield "feed.xml", exports.render_feed(theme, campaign, publication.turns, publication.dates, feed_contents)
    yield "events.json", f"[{','.join(event_entries)}]\n"


def _get_turn_outputs(publication: Publication, turn: TurnView) -> tuple[bytes, dict[str, str]]:
    """Return the SVG map of `turn`, and its timeline frame, JSON and feed texts by name, through the build cache of
    `publication`.
    """
    get_key = partial(publication.cache_keys.get_turn_key, turn)
    return (
        publication.build_cache.get_or_create_bytes(get_key("map.svg"), partial(publication.maps.render_svg, turn)),
        publication.render_cached(get_key("data"), partial(_render_turn_texts, publication, turn)),
    )


def _render_turn_texts(publication: Publication, turn: TurnView, theme: Theme) -> dict[str, str]:
    replay = publication.campaign.replay
    texts = {"frame": publication.maps.render_timeline_frame(turn, publication.get_headline(turn))}
    if turn.state != "open":
        texts["event_entry"], texts["turn_json"] = exports.render_turn_json(replay.rules, turn)
        texts["feed_content"] = exports.render_feed_content(theme, replay.campaign, turn)
    return texts


def _iter_shared_files(publication: Publication, search_entries: list[SearchEntry]) -> OutputFiles:
    """Yield the path and content of each file of `publication` that is not a page and belongs to no turn. The search
    index is built from `search_entries`.
    """
    replay = publication.public_replay
    yield from ((image.file, image.content) for image in publication.media_library.photographs.values() if image)
    yield from publication.maps.iter_shared_files()
    for belief_views in publication.beliefs.values():
        yield from iter_belief_maps(belief_views, publication.theme.player_styles)
    yield from ((file, json.dumps(schema, indent=2)) for file, schema in build_schemas(replay.rules).items())
    yield "position.json", exports.render_position_json(replay, publication.turns[-1])
    if build_roster_table := replay.rules.views.get("build_roster_table"):
        position = get_current_snapshots(publication.turns[-1])[1].position
        for player in replay.campaign.players:
            if table := build_roster_table(position, player):
                yield get_page_file(f"players/{player}", "roster.csv"), format_csv(table)
                yield get_page_file(f"players/{player}", "roster.xlsx"), format_xlsx(table)
    yield "assets/campaign.css", publication.theme.render_stylesheet()
    yield "search/index.js", render_index_script(search_entries)
    if replay.campaign.schedule or any(deadline_view.deadline.at for deadline_view in list_deadline_views(replay)):
        yield CALENDAR_FILE_NAME, build_calendar(replay)


def _write_files(output_directory: Path, previous_directory: Path, files: OutputFiles) -> None:
    """Write `files` to `output_directory`, or hard-link those that are unchanged in `previous_directory`.

    Deleting the previous site then frees no disk blocks for them, which is most of what deleting it costs.
    """
    for name, content in files:
        (path := output_directory / name).parent.mkdir(parents=True, exist_ok=True)
        data = content.encode(errors="xmlcharrefreplace") if isinstance(content, str) else content
        with suppress(OSError):  # The file is new, or the file system has no hard links.
            if not (previous_path := previous_directory / name).is_symlink() and previous_path.read_bytes() == data:
                path.hardlink_to(previous_path)
                continue
        path.unlink(missing_ok=True)  # An existing file may be a hard link into the previous site.
        path.write_bytes(data)
