"""The git operations for `journal.inbox.held_orders`. They apply to campaigns with a schedule, which may have two
clones.
"""

from collections.abc import Sequence
from contextlib import suppress

from engine.kernel.problems import Refused
from journal.inbox import held_orders
from journal.inbox.held_orders import Holder
from journal.inbox.ledger import LEDGER_FILE_NAME
from journal.inbox.state_files import get_private_directory
from journal.loader import edit_campaign, open_campaign
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.git import try_run_git
from journal.storage.remote import Remote, find_remote, list_uncommitted_files


def update_markers(campaign: Campaign, holder: Holder, *, is_revealing: bool = False) -> None:
    """Write a marker, naming `holder`, for each order file of the open turn of `campaign` that this clone has not
    committed.

    If `is_revealing` is true, the files are about to be committed and get no markers. Do nothing unless the campaign
    has a schedule, a remote and an open turn. A double-blind one needs no markers, since its record carries the orders.
    """
    turn = None if campaign.replay.is_hidden else campaign.replay.current
    if not (campaign.replay.campaign.schedule and turn and turn.state == "open" and find_remote(campaign.directory)):
        return
    files = [document.file for document in turn.record.orders.values() if not is_revealing]
    with edit_campaign(campaign.directory) as current_campaign:
        held_orders.update_markers(
            current_campaign, [file for file in files if _is_uncommitted(campaign, file)], holder
        )


def load_incoming_markers(remote: Remote, incoming_files: Sequence[str]) -> dict[str, held_orders.Marker]:
    """Return the markers that `incoming_files` add on `remote`, by file."""
    return {
        file: held_orders.parse_marker(content, file)
        for file in filter(held_orders.is_marker_file, incoming_files)
        if (content := try_run_git(remote.campaign_directory, "show", f"{remote.ref}:./{file}"))
    }


def archive_and_revert_obsolete_orders(remote: Remote, incoming_files: Sequence[str]) -> None:
    """Archive this clone's uncommitted orders and restore the committed files, if `incoming_files` from `remote` lock
    the open turn or announce newer orders.

    Do nothing if the campaign has no ledger or no schedule, or cannot be loaded.
    """
    directory = remote.campaign_directory
    if not (get_private_directory(directory) / LEDGER_FILE_NAME).is_file():
        return
    with suppress(Refused):  # The merge may be what repairs campaign.yaml.
        campaign = open_campaign(directory)
        if campaign.replay.campaign.schedule:
            markers = load_incoming_markers(remote, incoming_files).values()
            uncommitted_paths = [directory / file for file in list_uncommitted_files(directory)]
            for path in held_orders.archive_obsolete_orders(campaign, uncommitted_paths, incoming_files, markers):
                try_run_git(directory, "checkout", "HEAD", "--", path.relative_to(directory).as_posix())


def _is_uncommitted(campaign: Campaign, file: str) -> bool:
    """Return whether `file` of `campaign` is absent from HEAD or differs from it, ignoring whitespace. A change that is
    only staged counts.
    """
    committed_text = try_run_git(campaign.directory, "show", f"HEAD:./{file}")
    current_text = staged_filesystem.read_file(campaign.directory / file).decode(errors="replace")
    return committed_text is None or committed_text.split() != current_text.split()
