"""The files in record/, which replace turns/ in the repository of a double-blind campaign.

See docs/reference/hidden-record.md.
"""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from journal.errors import Trouble
from journal.storage import staged_filesystem

RECORD_DIRECTORY_NAME = "record"
RECORD_FORMAT_VERSION = 1
ARCHIVE_FILE = f"{RECORD_DIRECTORY_NAME}/turns.age"
COMMITMENTS_FILE = f"{RECORD_DIRECTORY_NAME}/commitments.json"
SALTS_FILE = f"{RECORD_DIRECTORY_NAME}/salts.json"
RECORD_FILE_PATTERN = rf"{RECORD_DIRECTORY_NAME}/((turns|volume-[0-9]{{5}})\.age|(commitments|salts)\.json)"

type TurnNumber = Annotated[int, Field(ge=0)]
"""The number of a turn, or 0 for the set-up."""


class Commitment(BaseModel, frozen=True):
    turn: TurnNumber
    commitment: str


class CommitmentsFile(BaseModel):
    format: int = RECORD_FORMAT_VERSION
    campaign: str | None = None
    """The campaign's `id`, which locates its data directory in a clone without turns/."""
    commitments: list[Commitment]
    """All commitments, oldest first. The list is append-only."""


def get_volume_file(index: int) -> str:
    return f"{RECORD_DIRECTORY_NAME}/volume-{index:05}.age"


def is_in_record_directory(file: str) -> bool:
    return file.startswith(f"{RECORD_DIRECTORY_NAME}/")


def has_record(campaign_directory: Path) -> bool:
    return staged_filesystem.is_file(campaign_directory / COMMITMENTS_FILE)


def has_published_salts(campaign_directory: Path) -> bool:
    return staged_filesystem.is_file(campaign_directory / SALTS_FILE)


def has_concealed_record(campaign_directory: Path) -> bool:
    """Return whether `campaign_directory` has a record whose plain files and salts have yet to be published."""
    return has_record(campaign_directory) and not has_published_salts(campaign_directory)


def load_commitments(campaign_directory: Path) -> CommitmentsFile:
    """Return the parsed commitments file of `campaign_directory`.

    Raise `FileNotFoundError` if it has no record, and `Trouble` if the file is invalid or has a later format.
    """
    try:
        commitments_file = CommitmentsFile.model_validate_json(
            staged_filesystem.read_file(campaign_directory / COMMITMENTS_FILE)
        )
    except ValidationError:
        raise Trouble(f"{COMMITMENTS_FILE} is damaged. Bring it back from git's history.") from None
    if commitments_file.format > RECORD_FORMAT_VERSION:
        raise Trouble(f"{COMMITMENTS_FILE} was written by a newer Fasti than this one. Upgrade Fasti.")
    return commitments_file
