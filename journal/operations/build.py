"""The `build` operation: generate the static site."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from engine.kernel.problems import Problem
from journal.loader import open_campaign
from journal.operations.map_warnings import iter_map_warnings


@dataclass(frozen=True)
class BuildResult:
    """The result of `build`."""

    folder: Path
    """The directory that contains the site."""
    pages: tuple[str, ...]
    """The path of each page relative to `folder`, such as `turns/3/index.html`."""
    warnings: tuple[Problem, ...]
    """A warning for each omitted story, image or date, and for each map feature that is not drawn as specified."""


def build(
    campaign_directory: Path, out: Path | None = None, *, on_progress: Callable[[int, int], None] | None = None
) -> BuildResult:
    """Build the site of the campaign in `campaign_directory`, and return its directory, pages and warnings.

    `out` is the output directory, by default site/ in the campaign directory. If the build fails, the previous site is
    left intact. Raise `Refused` if the campaign is invalid, and `Trouble` if the site cannot be built there.
    `on_progress` is called with the number of completed steps and their total, as the files are written.
    """
    from journal.site import build  # Deferred: `check` and `status` need no site code.
    from journal.site.urls import get_page_file

    output_directory = out or campaign_directory / "site"
    publication = build.build_site(campaign_directory, output_directory, on_progress)
    replay = publication.campaign.replay
    if publication.delay and replay.record.map:  # The projection lacks campaign.yaml, which the latest map needs.
        replay = open_campaign(campaign_directory, last=0).replay
    warnings = (*iter_map_warnings(replay), *publication.warnings)
    return BuildResult(output_directory, tuple(map(get_page_file, publication.pages)), warnings)
