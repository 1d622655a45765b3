"""Credentials in the address of a campaign's remote."""

import git
import pytest

from journal import api

pytestmark = pytest.mark.parametrize("credentials", ["ann:secret", "ghp_secret"])


@pytest.fixture
def campaign_directory(tmp_path):
    api.found(tmp_path / "club", api.NewCampaign(players=["ann", "bob"], rules="club"))
    return tmp_path / "club"


def test_remote_url_with_credentials_is_refused(campaign_directory, credentials):
    with pytest.raises(api.BadArgument) as error:
        api.set_remote_url(campaign_directory, f"https://{credentials}@example.org/club.git")
    assert error.value.parameter == "address"


def test_hosting_status_omits_credentials(campaign_directory, credentials):
    git.Repo(campaign_directory).create_remote("origin", f"https://{credentials}@example.org/club.git")
    assert api.get_hosting_status(campaign_directory).remote == "https://example.org/club.git"
