"""Benchmarks of the desk's pages and actions, from the request until the next page is received."""

import re
import subprocess
import time

import httpx

from benchmarks.campaigns import Campaign
from benchmarks.results import Results
from benchmarks.workspace import read_until

DESK_TABLE = "Desk (seconds)"
PAGE_PATHS = (
    *("", "orders/{player}", "post", "post/confidences", "stories", "stories/1", "rulings", "house-rules"),
    *("corrections", "corrections/1/orders/{player}", "club", "club/players/{player}", "schedule", "map"),
    *("publish", "publish/guide", "publish/preview"),
)


def measure_desk(results: Results, campaign: Campaign) -> None:
    """Start a desk for `campaign`, and add to `results` its startup time and the durations of the first request for
    each page and of the actions that play one more turn.
    """
    start_time, player = time.perf_counter(), campaign.list_players()[0]
    with campaign.start_fasti("desk", "--no-browser", stdout=subprocess.PIPE) as process:
        base_url = re.search(r"http://\S+", read_until(process, "http://"))[0]
        results.add_sample(DESK_TABLE, "Starting", campaign.label, time.perf_counter() - start_time)
        with httpx.Client(base_url=base_url, follow_redirects=True, timeout=None, trust_env=False) as client:
            hidden_fields: dict[str, str] = {}

            def measure_request(row: str, path: str, form: dict[str, str] | None = None, form_path: str = "") -> None:
                with results.record_failure(f"Desk, {row}, {campaign.label}"):
                    if form is not None:
                        form = hidden_fields | _read_hidden_fields(client.get(form_path).text) | form
                    response = client.request("GET" if form is None else "POST", path, data=form).raise_for_status()
                    if form is not None and not response.history:
                        raise RuntimeError(f"the form for /{path} was not accepted")
                    hidden_fields.update(_read_hidden_fields(response.text))
                    seconds = sum(step.elapsed.total_seconds() for step in (*response.history, response))
                    results.add_sample(DESK_TABLE, row, campaign.label, seconds)

            for path in PAGE_PATHS:
                measure_request(f"`/{path.format(player='ID')}`", path.format(player=player))
            measure_request(
                "Entering orders", f"orders/{player}", {"sheet": "proclamation: Onward"}, f"orders/{player}"
            )
            measure_request("Undoing", "undo", {})
            measure_request("Calling the caretaker", "cover", {"absent": player})
            measure_request("Making a ruling", "rulings", {"why": "Well painted", "sure": "yes"})
            measure_request("Locking and playing", "lock", {})


def _read_hidden_fields(page: str) -> dict[str, str]:
    """Return the form fields of `page` that identify the campaign's state, the submission and the undoable action."""
    return dict(re.findall(r'name="(stamp|once|action_id)" value="([^"]+)"', page))
