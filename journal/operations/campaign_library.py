"""The campaigns on this computer: those opened recently, and the default location of new ones."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import platformdirs
from pydantic import TypeAdapter, ValidationError

from engine.kernel.problems import Refused
from engine.kernel.text import slugify
from journal.loader import open_campaign
from journal.operations.create_campaign import is_campaign_directory

_MAX_RECENT_CAMPAIGNS = 12


@dataclass(frozen=True)
class RecentCampaign:
    """A campaign that was opened at the desk: its `title` at that time, and its `directory`."""

    title: str
    directory: Path


def list_recent_campaigns() -> list[RecentCampaign]:
    """Return the recently opened campaigns that still exist, the latest first, or an empty list if the history file is
    missing or invalid.
    """
    try:
        campaigns = TypeAdapter(list[RecentCampaign]).validate_json(_get_history_path().read_bytes())
    except OSError, ValidationError:
        return []
    return [campaign for campaign in campaigns if is_campaign_directory(campaign.directory)]


def record_recent_campaign(campaign_directory: Path) -> None:
    """Write `campaign_directory` as the first entry of the history file, which keeps `_MAX_RECENT_CAMPAIGNS` entries.
    Do nothing if it contains no campaign or the file cannot be written.
    """
    if not is_campaign_directory(directory := campaign_directory.resolve()):
        return
    title = directory.name
    with suppress(Refused):
        title = open_campaign(directory, last=0).replay.campaign.title
    other_campaigns = [campaign for campaign in list_recent_campaigns() if campaign.directory != directory]
    campaigns = [RecentCampaign(title, directory), *other_campaigns][:_MAX_RECENT_CAMPAIGNS]
    with suppress(OSError, ValueError):  # A read-only home directory or an undecodable path must not stop the desk.
        (path := _get_history_path()).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(TypeAdapter(list[RecentCampaign]).dump_json(campaigns))


def get_library_directory() -> Path:
    """Return the directory that contains the campaigns created from the desk's start page."""
    return platformdirs.user_documents_path() / "Fasti"


def choose_campaign_directory(title: str) -> Path:
    """Return a path in the library directory that is named after `title`, and does not exist or is an empty
    directory.
    """
    stem = re.sub(r"\W+", "-", slugify(title))[:60].strip("-") or "campaign"
    paths = (get_library_directory() / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    return next(path for path in paths if not path.exists() or (path.is_dir() and not any(path.iterdir())))


def _get_history_path() -> Path:
    return platformdirs.user_state_path("fasti", appauthor=False) / "recent-campaigns.json"
