"""The `get_next_actions` operation: what the turn needs, together with unresolved mail and unpublished changes."""

from collections.abc import Iterator
from pathlib import Path

from journal.loader import open_sound
from journal.next_actions import NextAction, list_turn_actions
from journal.storage.campaign import Campaign
from journal.storage.record_files import ARCHIVE_FILE

_PLAYER_VISIBLE_FILES = ("results.yaml", "turn.yaml", "seal.yaml", "campaign.yaml", ARCHIVE_FILE)
"""The files whose changes must be published for the players to continue. `ARCHIVE_FILE` represents a change to the
personal links.
"""


def get_next_actions(source: Path | Campaign, *, turn_only: bool = False) -> list[NextAction]:
    """Return what should happen next in the campaign `source`, a directory or a loaded campaign, most urgent first.

    The automatic actions come first, then unresolved mail and unpublished changes, and then the inputs that the turn
    needs. If `turn_only` is true, mail and git are not consulted. Raise `Refused` if the campaign is invalid.
    """
    campaign = source if isinstance(source, Campaign) else open_sound(source)
    actions = [*(() if turn_only else _iter_umpire_actions(campaign)), *list_turn_actions(campaign)]
    return sorted(actions, key=lambda action: not action.is_automatic)


def _iter_umpire_actions(campaign: Campaign) -> Iterator[NextAction]:
    # Deferred: `turn_only` needs neither the mail nor the git libraries.
    from journal.operations.hosting import get_hosting_status
    from journal.operations.mail_import import unresolved_mail

    if players := list(dict.fromkeys(message.player for message in unresolved_mail(campaign))):
        yield NextAction("resolve-mail", players)
    hosting_status = get_hosting_status(campaign.directory)
    has_visible_changes = any(file.lower().endswith(_PLAYER_VISIBLE_FILES) for file in hosting_status.unpublished)
    if hosting_status.is_connected and (has_visible_changes or hosting_status.ahead):
        yield NextAction("publish")
