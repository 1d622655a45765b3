"""Storage of the web hosts' API keys in the system keyring, and their use by git."""

import base64
import os
from contextlib import suppress

GITHUB_TOKEN_VARIABLE = "FASTI_GITHUB_TOKEN"

_KEYRING_SERVICE = "fasti-hosts"
_unsaved_keys: dict[str, str] = {}
"""The keys, by account, that no keyring accepted. They last until the process exits."""


def save_key(account: str, key: str) -> bool:
    """Store `key` for `account` in the keyring, and return True. If that fails, keep it in memory and return False."""
    import keyring  # Deferred: most commands need no key.

    try:
        keyring.set_password(_KEYRING_SERVICE, account, key)
    except keyring.errors.KeyringError:
        _unsaved_keys[account] = key
        return False
    _unsaved_keys.pop(account, None)
    return True


def load_key(account: str) -> str | None:
    """Return the key stored for `account` in memory or in the keyring, or None if there is none or the keyring
    fails.
    """
    import keyring

    with suppress(keyring.errors.KeyringError):
        return _unsaved_keys.get(account) or keyring.get_password(_KEYRING_SERVICE, account)
    return None


def get_github_server_url() -> str:
    return (os.environ.get("GITHUB_SERVER_URL") or "https://github.com").rstrip("/")


def load_github_token(repository: str) -> str | None:
    """Return the token for `repository`, which is OWNER/NAME, from the keyring or else the environment, or None."""
    return load_key(get_github_account(repository)) or os.environ.get(GITHUB_TOKEN_VARIABLE, "").strip() or None


def get_github_account(repository: str) -> str:
    return f"{get_github_server_url()}/{repository.lower()}"


def build_git_environment(remote_url: str) -> dict[str, str]:
    """Return the environment variables that authenticate one git process to `remote_url`, or an empty dict without a
    token.

    They set an HTTP header, which is sent only to `remote_url`. This avoids a credential helper, which could write the
    token to a file.
    """
    repository = remote_url.removeprefix(f"{get_github_server_url()}/")
    if repository == remote_url or not (token := load_github_token(repository.removesuffix(".git"))):
        return {}
    index = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
    credentials = base64.b64encode(f"x-access-token:{token}".encode()).decode()
    return {
        "GIT_CONFIG_COUNT": str(index + 1),
        f"GIT_CONFIG_KEY_{index}": f"http.{remote_url}.extraHeader",
        f"GIT_CONFIG_VALUE_{index}": f"Authorization: Basic {credentials}",
    }
