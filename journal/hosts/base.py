"""The interface that every web host implements."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, Protocol

from journal.errors import Trouble

type HostName = Literal["github", "neocities"]
type SiteFiles = Mapping[str, bytes]
"""The content of each file of a built site, by its path with forward slashes."""


class ExistingSiteError(Trouble):
    """The host already serves pages that publishing would overwrite."""


@dataclass(frozen=True)
class SiteLocation:
    """The URL and account at which a host serves a journal."""

    site_url: str
    account: str
    """The site's name on the host: OWNER/NAME on GitHub, and the user name on Neocities."""
    clone_url: str | None = None
    """The git remote from which the host builds the site, or None if built files are uploaded to it."""


@dataclass(frozen=True)
class Deployment:
    """The result of deploying a journal to its host, which serves it at `site_url`."""

    site_url: str
    is_live: bool
    """Whether the host serves this version already. False if it has yet to build it."""
    uploaded_count: int = 0
    deleted_count: int = 0


class Host(Protocol):
    title: ClassVar[str]
    key_variable: ClassVar[str]
    """The environment variable that supplies the key on a computer without a keyring."""

    def __init__(self, key: str) -> None: ...

    @staticmethod
    def get_keyring_account(account: str, /) -> str: ...

    def prepare_site(self, title: str, account: str | None, *, overwrite: bool) -> SiteLocation:
        """Verify the key, and return the location of the site of `account`. If `account` is None, use the key's site or
        create one for the campaign called `title`.

        Raise `Trouble` if the key is rejected. A host that takes built files raises `ExistingSiteError` if the site has
        other pages, unless `overwrite` is true.
        """

    def deploy_site(self, account: str, build_site: Callable[[], SiteFiles], owned_paths: Sequence[str]) -> Deployment:
        """Make the site of `account` serve the journal, after any push, and return the `Deployment`. Raise `Trouble` on
        failure.

        `build_site` returns the site's files, and is called only by a host that takes built files. `owned_paths` are
        the files that earlier deployments uploaded: no others are deleted.
        """
