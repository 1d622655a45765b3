"""Version pins for Fasti and its dependencies, so that a campaign's workflows never upgrade implicitly."""

import json
import re
from dataclasses import dataclass, replace
from functools import cache
from importlib.metadata import Distribution, PackageNotFoundError, distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from engine.rulesets import list_builtin_ids, plugins
from journal.errors import BadArgument, Trouble
from journal.operations.wheels import Wheel, build_wheel
from journal.storage.git import try_run_git
from journal.storage.history import get_head_commit

_WHEEL_DIRECTORY = "./.github/"
_PACKAGE_NAME = "fasti-campaign"
_URL_PATTERN = re.compile(r"(https?|git|file)://[\w.~:/@%+=-]+")
_SSH_URL_PATTERN = re.compile(r"ssh://(?:[\w.-]+@)?([\w.-]+)(?::[0-9]+)?/(.+)|[\w.-]+@([\w.-]+):(.+)")


@dataclass(frozen=True)
class DependencyPin:
    requirement: str
    """The pip requirement for Fasti."""
    caveat: str = ""
    """A warning about any manual step that the umpire must still perform."""
    plug_in: str = ""
    """The pip requirement for the rule set, if it is a plug-in."""


def add_plugin_requirement(pin: DependencyPin, rule_set_id: str) -> DependencyPin:
    """Return `pin` with a requirement for the plug-in `rule_set_id`, or unchanged if that rule set is built in or has
    no distribution.

    The requirement is the installed version if it came from a package index, and otherwise the path of a wheel built
    from the installed files.
    """
    if rule_set_id in list_builtin_ids() or not (package := plugins.find_entry_points()[rule_set_id][0].dist):
        return pin
    if not package.read_text("direct_url.json"):
        return replace(pin, plug_in=f"{package.name}=={package.version}")
    return replace(pin, plug_in=_WHEEL_DIRECTORY + _build_plugin_wheel(package).filename)


def create_dependency_pin(source: str | None) -> DependencyPin:
    """Return a pin for the git URL `source`, fixed to a commit if possible, or for a wheel of the installed Fasti if
    `source` is empty or None.

    The remote may be queried for its commit. Raise `BadArgument` if `source` is malformed or contains a login, and
    `Trouble` if Fasti is not installed as a package.
    """
    if not source:
        return DependencyPin(_WHEEL_DIRECTORY + _build_fasti_wheel().filename)
    version, origin = _get_install_metadata()
    commit = origin.get("vcs_info", {}).get("commit_id")
    url, caveats = _normalize_git_url(source), []
    if "@" not in urlsplit(url).path:
        if commit := commit or get_head_commit(Path(__file__).parents[2]) or _find_remote_commit(url, version):
            url += f"@{commit}"
        else:
            caveats.append("That URL cannot be reached now, so the workflows install whatever is newest there.")
            caveats.append("To hold them to one version, add @COMMIT to it in .github/workflows/.")
    if url.startswith("file:"):
        caveats.append("The workflows install Fasti from this machine, which GitHub cannot reach: give them a web URL.")
    return DependencyPin(f"git+{url}", " ".join(caveats))


def build_wheels(pin: DependencyPin, rule_set_id: str) -> dict[str, bytes]:
    """Return the content of each local wheel that `pin` names, by its path in the campaign. `rule_set_id` identifies
    the plug-in, if `pin` has one.
    """
    wheels = {}
    if pin.requirement.startswith(_WHEEL_DIRECTORY):
        wheels[pin.requirement] = _build_fasti_wheel().content
    if pin.plug_in.startswith(_WHEEL_DIRECTORY) and (package := plugins.find_entry_points()[rule_set_id][0].dist):
        wheels[pin.plug_in] = _build_plugin_wheel(package).content
    return wheels


def get_installed_version() -> str:
    return _get_install_metadata()[0]


def _get_install_metadata() -> tuple[str, dict[str, Any]]:
    """Return the installed Fasti's version and the contents of its direct_url.json, empty if there is none. Raise
    `Trouble` if the package is not installed.
    """
    package = _get_distribution()
    return package.version, json.loads(package.read_text("direct_url.json") or "{}")


def _get_distribution() -> Distribution:
    try:
        return distribution(_PACKAGE_NAME)
    except PackageNotFoundError:
        raise Trouble(
            f"The package {_PACKAGE_NAME} is not installed. Run `uv tool install .` in its directory."
        ) from None


@cache
def _build_fasti_wheel() -> Wheel:
    return build_wheel(_get_distribution(), ("engine", "journal", "site_templates"))


def _build_plugin_wheel(package: Distribution) -> Wheel:
    """Return a wheel of the installed `package`.

    An editable install lists none of its modules, so they are also taken from the entry points.
    """
    names = {entry_point.module.partition(".")[0] for entry_point in package.entry_points}
    names |= {path.parts[0].removesuffix(".py") for path in package.files or ()}
    return build_wheel(package, [name for name in names if name.isidentifier() and not name.startswith("__")])


def _find_remote_commit(url: str, version: str) -> str | None:
    """Return the commit of the tag for `version` at `url`, or else its HEAD, or None if `url` is unreachable."""
    tag = f"refs/tags/v{version}"
    ls_remote_output = try_run_git(Path(), "ls-remote", url, "HEAD", tag, f"{tag}^{{}}") or ""
    commits = {ref: commit for commit, ref in map(str.split, ls_remote_output.splitlines())}
    return commits.get(f"{tag}^{{}}") or commits.get(tag) or commits.get("HEAD")


def _normalize_git_url(source: str) -> str:
    url = source.strip().removeprefix("git+").rstrip("/")
    if ssh_match := _SSH_URL_PATTERN.fullmatch(url):  # A CI runner has no SSH key.
        url = "https://{}/{}".format(*filter(None, ssh_match.groups()))
    elif "://" not in url and Path(url).is_dir():
        url = Path(url).resolve().as_uri()
    if not _URL_PATTERN.fullmatch(url):
        raise BadArgument("Give a git URL, such as https://github.com/OWNER/fasti.", "source")
    if url.startswith("http") and "@" in urlsplit(url).netloc:
        raise BadArgument("Leave out the login and password: the workflows are public.", "source")
    return url
