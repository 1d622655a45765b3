"""Operations on the personal links of a double-blind campaign, and the preview of the pages that they open."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from journal.errors import Trouble
from journal.hidden.links import format_personal_link, get_link_keys, replace_link_key
from journal.loader import open_campaign
from journal.operations.report import Report
from journal.operations.validation import resolve_player_id
from journal.storage.campaign import Campaign
from journal.storage.transactions import open_transaction


@dataclass(frozen=True)
class PersonalLinks(Report):
    """The URLs of the players' private pages. Each one must be known only to its player."""

    links: Mapping[str, str]
    """The links, by player id."""
    is_local: bool
    """Whether the campaign has no `site_url`, so that the links are file:// addresses in its site/ directory."""


def get_personal_links(campaign_directory: Path, player: str | None = None) -> PersonalLinks:
    """Return a report with the personal link of `player` in the campaign in `campaign_directory`, or every player's if
    `player` is None.

    Missing keys are created and stored. Raise `BadArgument` if `player` is unknown, `Refused` if the campaign cannot be
    read, and `Trouble` if it is not double-blind.
    """
    with open_transaction(campaign_directory):
        campaign = _open_hidden_campaign(campaign_directory)
        replay = campaign.replay
        players = replay.position.players if player is None else [resolve_player_id(replay, player)]
        site_url = replay.campaign.site_url or f"{(campaign_directory / 'site').resolve().as_uri()}/"
        link_keys = get_link_keys(campaign)
        links = {player_id: format_personal_link(site_url, link_keys[player_id]) for player_id in players}
        return PersonalLinks(links, is_local=not replay.campaign.site_url)


def replace_personal_link(campaign_directory: Path, player: str) -> PersonalLinks:
    """Store a new key for `player` in the campaign in `campaign_directory`, and return a report with their new link.

    The old link stays valid until the site is next published. Raise the same exceptions as `get_personal_links`.
    """
    with open_transaction(campaign_directory):
        campaign = _open_hidden_campaign(campaign_directory)
        replace_link_key(campaign, resolve_player_id(campaign.replay, player))
        return get_personal_links(campaign_directory, player)


def render_private_page(campaign_directory: Path, player: str, root_prefix: str = "/") -> str:
    """Return the private page of `player` in the campaign in `campaign_directory`, as HTML that needs no key.

    It contains the player's secrets in plaintext, so show it only to them or to the umpire. The site's `assets`
    directory must be served under `root_prefix`. Nothing is written. Raise the same exceptions as `get_personal_links`.
    """
    from journal.site.private_pages import render_private_preview  # Deferred: the links need no site code.

    campaign = _open_hidden_campaign(campaign_directory)
    return render_private_preview(campaign, resolve_player_id(campaign.replay, player), root_prefix)


def _open_hidden_campaign(campaign_directory: Path) -> Campaign:
    """Return the campaign in `campaign_directory`. Raise `Trouble` if it is not double-blind, and `Refused` if
    campaign.yaml is invalid.
    """
    campaign = open_campaign(campaign_directory)
    if not campaign.replay.is_hidden:
        raise Trouble("Only a double-blind campaign has private pages. Everything in this one's journal is public.")
    return campaign
