"""Operations that restore a double-blind campaign with its recovery key, and return that key."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from journal.errors import BadArgument, Trouble
from journal.hidden.address_books import restore_address_books
from journal.hidden.campaign_keys import ensure_campaign_keys
from journal.hidden.record_keys import KEY_ENVIRONMENT_VARIABLE, MissingKeyError, import_secrets, open_record
from journal.hidden.record_sync import unpack_record
from journal.inbox.state_files import ensure_private_directory
from journal.loader import open_campaign
from journal.operations.create_campaign import raise_if_campaign_exists
from journal.operations.record_on_site import download_record
from journal.operations.report import Report
from journal.seals import envelopes
from journal.storage.record_files import has_record
from journal.storage.transactions import hold_write_lock


@dataclass(frozen=True)
class RestoreResult(Report):
    """The result of `restore_campaign`: the campaign's `title`, its directory in `folder`, and the number of `complete`
    turns.
    """

    title: str
    folder: Path
    complete: int


def get_recovery_key(campaign_directory: Path) -> str | None:
    """Return the key that decrypts the record of `campaign_directory`, or None if the campaign is not double-blind.

    The key is created if there is no record yet. Raise `MissingKeyError` if there is one and this computer lacks its
    key, and `Refused` if campaign.yaml is invalid.
    """
    campaign = open_campaign(campaign_directory)
    return ensure_campaign_keys(campaign).record_key if campaign.replay.is_hidden else None


def restore_campaign(campaign_directory: Path, key: str | None = None, site_url: str | None = None) -> RestoreResult:
    """Restore turns/, the keys and any missing address book of the double-blind campaign in `campaign_directory` from
    its record, and return a report. The keys are stored in the data directory, for later commands.

    `key` is the recovery key, and defaults to FASTI_KEY or a stored one. With `site_url`, the record is first
    downloaded from that site, which needs no key once the campaign is over.

    Raise `MissingKeyError` if a key is needed, `BadArgument` if `key` or `site_url` is malformed, and `Refused` if the
    restored campaign.yaml is invalid. Raise `Trouble` if the key does not decrypt the record, there is no record, the
    site is unreachable, or `site_url` is given for a directory that has a campaign.
    """
    key = "".join((key or os.environ.get(KEY_ENVIRONMENT_VARIABLE, "")).split()).upper() or None
    if key and not envelopes.derive_public_key(key):
        raise BadArgument("That is not a whole recovery key, which is one line that starts with AGE-SECRET-KEY-1.")
    if site_url is not None and not re.fullmatch(r"https?://[\w.-]+(:[0-9]+)?(/\S*)?", site_url := site_url.strip()):
        raise BadArgument("Give the journal's address, such as https://our-club.neocities.org/.", "site")
    with hold_write_lock(campaign_directory):
        if site_url:
            raise_if_campaign_exists(campaign_directory)
            if not download_record(campaign_directory, site_url.removesuffix("index.html"), key):
                raise MissingKeyError("This campaign is hidden until it ends, and opens only with its recovery key.")
        elif has_record(campaign_directory):
            import_secrets(campaign_directory, open_record(campaign_directory, key))
            unpack_record(campaign_directory, key)
        else:
            raise Trouble(
                f"There is no hidden record in {campaign_directory.resolve()}. Clone the campaign's repository first "
                "or, if it is on Neocities, add `--site ADDRESS`."
            )
        with suppress(MissingKeyError):  # A finished campaign is downloaded without a key.
            address_books = open_record(campaign_directory, key).manifest.address_books
            restore_address_books(ensure_private_directory(campaign_directory), address_books)
        replay = open_campaign(campaign_directory).replay
    return RestoreResult(replay.campaign.title, campaign_directory.resolve(), len(replay.complete_turns))
