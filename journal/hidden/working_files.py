"""The plain files in turns/ of a double-blind campaign, the rule that makes git ignore them, and their merge base."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import ValidationError

from journal.errors import Trouble
from journal.hidden.archive import Index, is_safe_path, validate_total_size
from journal.storage import staged_filesystem
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path, is_inside_directory

_IGNORE_FILE = f"{TURNS_DIRECTORY_NAME}/.gitignore"
_IGNORE_RULE = b"\n# This campaign is hidden. `fasti publish` removes this rule when it is over.\n*\n"
_STATE_FILE = f"{TURNS_DIRECTORY_NAME}/.record-state.json"
"""The path of the merge base. It is in turns/ so that it is copied, moved and deleted together with the files that it
describes.
"""


class SyncState(Index):
    archive_digest: str = ""
    """The digest of the encrypted archive that this clone last wrote or merged."""


def resolve_path(campaign_directory: Path, file: str) -> Path:
    """Return the path of `file`, which starts with turns/, as that directory is spelled in `campaign_directory`.

    Raise `Trouble` if a symlink leads it out of `campaign_directory`.
    """
    path = _get_turns_directory(campaign_directory) / file.removeprefix(f"{TURNS_DIRECTORY_NAME}/")
    if not is_inside_directory(campaign_directory, path):
        raise Trouble(f"{file} leads out of the campaign's folder. Replace the link with the file itself.")
    return path


def scan_working_files(campaign_directory: Path) -> dict[str, Path]:
    """Return the paths of the files under turns/ of `campaign_directory`, by their names in the record.

    Names that start with a dot are skipped. Raise `Trouble` if the files exceed the size limit, or if a symlink leads
    out of the campaign or to a directory.
    """
    paths = dict(_iter_files(campaign_directory, _get_turns_directory(campaign_directory), TURNS_DIRECTORY_NAME))
    validate_total_size(path.stat().st_size for path in paths.values())
    return paths


def compute_working_digests(campaign_directory: Path) -> dict[str, str]:
    digests = {}
    for file, path in scan_working_files(campaign_directory).items():
        with path.open("rb") as stream:
            digests[file] = hashlib.file_digest(stream, "sha256").hexdigest()
    return digests


def load_sync_state(campaign_directory: Path) -> SyncState:
    """Return the merge base of `campaign_directory`. If its file is missing or invalid, return an empty one, with which
    a merge reports a conflict for every file that both sides have with different content.
    """
    try:
        return SyncState.model_validate_json(staged_filesystem.read_file(resolve_path(campaign_directory, _STATE_FILE)))
    except FileNotFoundError, ValidationError:
        return SyncState()


def save_sync_state(campaign_directory: Path, index: Index, archive_digest: str) -> None:
    state = SyncState(
        versions=index.versions, files=index.files, openings=index.openings, archive_digest=archive_digest
    )
    staged_filesystem.write_file(resolve_path(campaign_directory, _STATE_FILE), state.model_dump_json(), private=True)


def has_ignore_rule(campaign_directory: Path) -> bool:
    return _IGNORE_RULE in _read_ignore_file(campaign_directory)


def add_ignore_rule(campaign_directory: Path) -> None:
    """Make git ignore turns/ of `campaign_directory`, by a .gitignore inside it."""
    if _IGNORE_RULE not in (content := _read_ignore_file(campaign_directory)):
        staged_filesystem.write_file(resolve_path(campaign_directory, _IGNORE_FILE), content + _IGNORE_RULE)


def remove_ignore_rule(campaign_directory: Path) -> None:
    """Remove the rule that makes git ignore turns/ of `campaign_directory`, and its .gitignore if that has no other
    rules. Also delete the merge base, which git would no longer ignore.
    """
    staged_filesystem.remove_file(resolve_path(campaign_directory, _STATE_FILE))
    if other_rules := _read_ignore_file(campaign_directory).replace(_IGNORE_RULE, b""):
        staged_filesystem.write_file(resolve_path(campaign_directory, _IGNORE_FILE), other_rules)
    else:
        staged_filesystem.remove_file(resolve_path(campaign_directory, _IGNORE_FILE))


def _read_ignore_file(campaign_directory: Path) -> bytes:
    path = _get_turns_directory(campaign_directory) / ".gitignore"
    return staged_filesystem.read_file(path).replace(b"\r\n", b"\n") if staged_filesystem.is_file(path) else b""


def _get_turns_directory(campaign_directory: Path) -> Path:
    return find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory / TURNS_DIRECTORY_NAME


def _iter_files(campaign_directory: Path, directory: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for name, (kind, is_symlink) in staged_filesystem.list_directory(directory).items():
        if not is_safe_path(file := f"{prefix}/{name}"):
            continue
        if is_symlink and (kind == "folder" or not is_inside_directory(campaign_directory, directory / name)):
            raise Trouble(f"{file} is a link, which the hidden record cannot hold. Replace it with a copy.")
        if kind == "folder":
            yield from _iter_files(campaign_directory, directory / name, file)
        elif kind == "file":
            yield file, directory / name
