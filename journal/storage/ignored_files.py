"""Warnings about copies of campaign files that Fasti does not read, as sync tools and file managers leave them."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from engine.kernel.campaign_record import CampaignRecord
from engine.kernel.problems import Problem
from engine.kernel.text import slugify
from journal.storage import staged_filesystem


def iter_ignored_file_warnings(campaign_directory: Path, record: CampaignRecord) -> Iterator[Problem]:
    """Yield a warning for each copy in `campaign_directory` of the campaign.yaml, map or locked turns' seals of
    `record`.

    They are not errors, because a campaign that was stored with them must still open.
    """
    read_files = [document.file for document in (record.campaign, record.map) if document]
    for file in read_files:
        for copy in _iter_file_copies(campaign_directory, file, (".yaml", ".yml")):
            if copy not in read_files:
                message = f"Fasti does not read this. If it has changes that you want, put them in {file}."
                yield Problem(copy, 1, 1, "unknown-name", f"{message} Then delete this copy.")
    for turn in record.turns:
        for file in turn.seals.values() if turn.results else ():
            for copy in _iter_file_copies(campaign_directory, file, (".age",)):
                if copy not in turn.seals.values():
                    message = f"There are two files for one player: this one, and {PurePosixPath(file).name}."
                    yield Problem(copy, 1, 1, "schema", f"{message} Only one counted at the lock.", turn.number)


def _iter_file_copies(campaign_directory: Path, file: str, suffixes: tuple[str, ...]) -> Iterator[str]:
    """Yield the files beside `file` that end with one of `suffixes` and have its stem in their name."""
    path = PurePosixPath(file)
    for name in staged_filesystem.list_entry_names(campaign_directory / path.parent):
        is_copy = slugify(path.stem) in slugify(name) and name.lower().endswith(suffixes)
        if is_copy and name != path.name and not name.startswith((".", "~$")):
            yield (path.parent / name).as_posix()
