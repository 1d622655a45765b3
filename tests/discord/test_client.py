"""The REST client and the permission computation, against the stand-in."""

import pytest

from journal.discord.client import RequestRefusedError, open_client
from journal.discord.permissions import REQUIRED_PERMISSIONS, fetch_permission_status
from tests.discord.fake_discord import CLUB_ID, TOKEN


@pytest.mark.parametrize(
    ("denied_name", "expected_missing"),
    [
        ("View Channel", list(REQUIRED_PERMISSIONS)),
        ("Send Messages", ["Send Messages", "Attach Files"]),
        ("Attach Files", ["Attach Files"]),
    ],
)
def test_denied_permission_denies_its_dependents(discord, denied_name, expected_missing):
    discord.denied_permissions = REQUIRED_PERMISSIONS[denied_name]
    with open_client(TOKEN) as client:
        permissions = fetch_permission_status(client, CLUB_ID)
    assert [name for name, is_granted in permissions.items() if not is_granted] == expected_missing


def test_administrator_bypasses_overwrites(discord):
    discord.role_permissions, discord.denied_permissions = 1 << 3, sum(REQUIRED_PERMISSIONS.values())
    with open_client(TOKEN) as client:
        assert fetch_permission_status(client, CLUB_ID) == dict.fromkeys(REQUIRED_PERMISSIONS, True)


def test_rate_limit_without_json_uses_retry_after_header(discord):
    discord.post_faults = ["rate limit without JSON"]
    with open_client(TOKEN) as client:
        client.create_message(CLUB_ID, "Hello", "nonce")
    assert discord.list_bot_texts() == ["Hello"]


def test_client_error_without_json_is_reported_with_its_status_and_not_retried(discord):
    discord.post_faults = [403]
    with open_client(TOKEN) as client, pytest.raises(RequestRefusedError) as error:
        client.create_message(CLUB_ID, "Hello", "nonce")
    assert (error.value.status, discord.list_bot_texts()) == (403, [])
