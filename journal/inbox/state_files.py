"""Persistence of the inbox's state, in the clone's private directory or in the umpire's data directory."""

from pathlib import Path

from pydantic import BaseModel, ValidationError

from journal.errors import Trouble
from journal.seals import secret_store
from journal.storage import staged_filesystem
from journal.storage.campaign import Campaign
from journal.storage.layout import find_path

PRIVATE_DIRECTORY = "private"


def load_local_state[N: BaseModel](campaign_directory: Path, file_name: str, model: type[N]) -> N:
    """Return `file_name` in the private directory of `campaign_directory` parsed as `model`, or a default instance if
    it is missing. Raise `Trouble` if it is invalid.
    """
    return _load_state(get_private_directory(campaign_directory) / file_name, model)


def save_local_state(campaign_directory: Path, file_name: str, state: BaseModel) -> None:
    staged_filesystem.write_file(
        ensure_private_directory(campaign_directory) / file_name, state.model_dump_json(indent=1), private=True
    )


def load_shared_state[N: BaseModel](campaign: Campaign, file_name: str, model: type[N]) -> N:
    """Return `file_name` in the data directory of `campaign` parsed as `model`, or a default instance if it is missing.

    All clones on one computer share that directory. Raise `Trouble` if the file is invalid.
    """
    return _load_state(secret_store.get_directory(campaign) / file_name, model)


def save_shared_state(campaign: Campaign, file_name: str, state: BaseModel) -> None:
    secret_store.write_secret_file(campaign, file_name, state.model_dump_json(indent=1))


def get_private_directory(campaign_directory: Path) -> Path:
    return find_path(campaign_directory, PRIVATE_DIRECTORY) or campaign_directory / PRIVATE_DIRECTORY


def ensure_private_directory(campaign_directory: Path) -> Path:
    write_gitignore(directory := get_private_directory(campaign_directory))
    return directory


def write_gitignore(directory: Path) -> None:
    """Write a .gitignore that ignores everything in `directory`, unless one exists, so that it does not depend on the
    campaign's.
    """
    if not staged_filesystem.is_file(directory / ".gitignore"):
        staged_filesystem.write_file(directory / ".gitignore", "*\n")


def _load_state[N: BaseModel](path: Path, model: type[N]) -> N:
    try:
        return (
            model.model_validate_json(staged_filesystem.read_file(path)) if staged_filesystem.is_file(path) else model()
        )
    except ValidationError:
        raise Trouble(f"{path} is damaged. Delete it, and Fasti forgets which messages it has dealt with.") from None
