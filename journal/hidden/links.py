"""Players' personal links to their private pages."""

import hmac

from journal.hidden.campaign_keys import ensure_campaign_keys, save_campaign_keys
from journal.seals.envelopes import generate_key_pair
from journal.storage.campaign import Campaign

PRIVATE_PAGE_FILE = "me/index.html"


def get_link_keys(campaign: Campaign) -> dict[str, str]:
    """Return the age identity that decrypts each player's private page in `campaign`, by player id. Missing keys are
    created and stored by `ensure_campaign_keys`, whose exceptions propagate.

    From the turn of a handover, the identity is derived from the stored one with the record key, which the previous
    person lacks. So their link stops working, however the handover was entered and whichever machine builds the site.
    """
    keys, replay = ensure_campaign_keys(campaign), campaign.replay
    link_keys = {}
    for player, entry in replay.campaign.players.items():
        handover_turns = [handover.turn for handover in entry.handovers if handover.turn <= len(replay.turns)]
        stored_key = keys.link_keys[player]
        link_keys[player] = (
            _derive_identity(keys.record_key, f"{stored_key} {sorted(handover_turns)}")
            if handover_turns
            else stored_key
        )
    return link_keys


def get_personal_link(campaign: Campaign, player: str) -> str | None:
    """Return the URL of the private page of `player`, with its key, or None if `campaign` has no `site_url`. Missing
    keys are created and stored.
    """
    site_url = campaign.replay.campaign.site_url
    return site_url and format_personal_link(site_url, get_link_keys(campaign)[player])


def format_personal_link(site_url: str, link_key: str) -> str:
    """Return the address of the private page that `link_key` opens, under `site_url`, which ends in a slash.

    The key is in the fragment, which a browser does not send to the server. Append `&page=orders` for the order form,
    and `&` with a reply token or `draft=...` as for the public form.
    """
    return f"{site_url}{PRIVATE_PAGE_FILE}#key={link_key}"


def replace_link_key(campaign: Campaign, player: str) -> None:
    """Generate and store a new link key for `player` in `campaign`, and revoke the old one, which cannot decrypt a site
    that is built afterwards.
    """
    keys = ensure_campaign_keys(campaign)
    keys.link_keys[player] = generate_key_pair()[1]
    save_campaign_keys(campaign, keys)


def _derive_identity(secret: str, label: str) -> str:
    """Return the age identity whose scalar is the HMAC-SHA256 of `label` under `secret`."""
    from bech32 import bech32_encode, convertbits  # Imported lazily, because only a handover needs it.

    five_bit_groups = convertbits(hmac.digest(secret.encode(), label.encode(), "sha256"), 8, 5)
    assert five_bit_groups
    return bech32_encode("age-secret-key-", five_bit_groups).upper()
