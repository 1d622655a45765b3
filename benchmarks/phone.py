"""Benchmarks of the journal's pages in Chromium, with a phone's screen, network and processor."""

import gzip
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import Browser, sync_playwright

from benchmarks.campaigns import Campaign
from benchmarks.results import Results
from tests.browser.fixtures import PHONE_VIEWPORT, find_chromium

LOAD_TABLE, TRANSFER_TABLE = "Phone, until loaded (seconds)", "Phone, transferred (KB)"
CPU_SLOWDOWN = 4
NETWORK_CONDITIONS = {"offline": False, "latency": 60, "downloadThroughput": 9e6 / 8, "uploadThroughput": 1.5e6 / 8}
_METRICS_SCRIPT = """() => [
    performance.getEntriesByType("navigation")[0].loadEventStart / 1000,
    performance.getEntries().reduce((total, entry) => total + (entry.transferSize ?? 0), 0) / 1000,
]"""


class _CompressingHandler(SimpleHTTPRequestHandler):
    """A request handler that serves files with gzip and a cache lifetime of ten minutes, as GitHub Pages does."""

    def do_GET(self) -> None:
        if not (path := Path(self.translate_path(self.path))).is_file():
            self.send_error(404)
            return
        content = gzip.compress(path.read_bytes(), compresslevel=5)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments: object) -> None:
        """Discard the log message, so that requests are not logged."""


@contextmanager
def _serve_directory(directory: Path) -> Iterator[str]:
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_CompressingHandler, directory=directory)) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def measure_phone(results: Results, campaigns: Sequence[Campaign]) -> None:
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(playwright)) as browser,
    ):
        for campaign in campaigns:
            with results.record_failure(f"Phone, {campaign.label}"):
                _measure_visit(results, campaign, browser)


def _measure_visit(results: Results, campaign: Campaign, browser: Browser) -> None:
    """Load four pages of the site of `campaign` in `browser`, starting with an empty cache, and add each load time and
    transfer size to `results`. Raise `FileNotFoundError` if a response has an error status.
    """
    site_directory = campaign.site_directory
    turn_page = max(site_directory.glob("turns/[0-9]*/index.html"), key=lambda path: path.stat().st_size)
    page_files = {
        "Home, first visit": "index.html",
        "Then the heaviest turn": turn_page.relative_to(site_directory).as_posix(),
        "Then the timeline": "timeline/index.html",
        "Then the search": "search/index.html",
    }
    with (
        _serve_directory(site_directory) as base_url,
        browser.new_context(viewport=PHONE_VIEWPORT, has_touch=True, is_mobile=True) as context,
    ):
        session = context.new_cdp_session(page := context.new_page())
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", NETWORK_CONDITIONS)
        session.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
        for row, file in page_files.items():
            timeout_seconds = min(30, campaign.workspace.get_remaining_seconds())
            if not page.goto(f"{base_url}/{file}", timeout=timeout_seconds * 1000).ok:
                raise FileNotFoundError(file)
            seconds, kilobytes = page.evaluate(_METRICS_SCRIPT)
            results.add_sample(LOAD_TABLE, row, campaign.label, seconds)
            results.add_sample(TRANSFER_TABLE, row, campaign.label, kilobytes)
