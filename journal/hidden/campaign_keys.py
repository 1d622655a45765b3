"""The keys of a double-blind campaign, which are stored in the umpire's data directory and in the encrypted record."""

from journal.hidden.key_store import CampaignKeys, compute_fingerprint, load_keys, save_keys
from journal.hidden.record_keys import import_secrets, open_record
from journal.seals import secret_store
from journal.seals.envelopes import generate_key_pair
from journal.storage.campaign import Campaign
from journal.storage.record_files import has_record
from journal.storage.transactions import hold_write_lock


def ensure_campaign_keys(campaign: Campaign) -> CampaignKeys:
    """Return the keys of `campaign`, after creating and storing a link key for each player who has none.

    If the data directory has no keys, they are imported from the record, and are created only if there is no record.
    Raise `MissingKeyError` or `WrongKeyError` if this computer cannot decrypt the record, and `Trouble` if the record
    or the keys file is corrupt, or the keys cannot be stored.
    """
    data_directory, players = secret_store.get_directory(campaign), campaign.replay.campaign.players
    if (keys := load_keys(data_directory)) and players.keys() <= keys.link_keys.keys():
        return keys
    with hold_write_lock(campaign.directory):
        if not (keys := load_keys(data_directory)):
            keys = (
                import_secrets(campaign.directory, open_record(campaign.directory))
                if has_record(campaign.directory)
                else CampaignKeys(record_key=generate_key_pair()[1])
            )
        keys.link_keys = {player: generate_key_pair()[1] for player in players} | keys.link_keys
        save_keys(campaign.directory, data_directory, keys)
        return keys


def save_campaign_keys(campaign: Campaign, keys: CampaignKeys) -> None:
    """Store `keys` for `campaign`, after setting its `former_record_keys` and `revoked_links` to include the stored
    keys that it replaces.

    Raise `Trouble` if the keys file is corrupt, or the data directory is inside the campaign.
    """
    data_directory = secret_store.get_directory(campaign)
    if old_keys := load_keys(data_directory):
        replaced_links = {*old_keys.link_keys.values()} - {*keys.link_keys.values()}
        keys.revoked_links = sorted({*old_keys.revoked_links, *map(compute_fingerprint, replaced_links)})
        keys.former_record_keys = sorted({old_keys.record_key, *old_keys.former_record_keys} - {keys.record_key})
    save_keys(campaign.directory, data_directory, keys)
