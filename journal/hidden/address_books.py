"""The copies of private/mail.yaml and private/discord.yaml that the encrypted record carries."""

from collections.abc import Mapping
from pathlib import Path
from typing import get_args

from journal.hidden.archive import AddressBookName
from journal.storage import staged_filesystem
from journal.storage.layout import find_path
from journal.storage.yaml.document import decode_text


def update_address_books(campaign_directory: Path, stored: Mapping[AddressBookName, str]) -> dict[AddressBookName, str]:
    """Return the texts of `stored`, each replaced by the file in `campaign_directory` if that has any setting.

    So the blank template that a new clone writes never replaces a stored address book.
    """
    paths = {name: find_path(campaign_directory, f"private/{name}") for name in get_args(AddressBookName.__value__)}
    return {**stored} | {name: text for name, path in paths.items() if path and (text := _read_filled_file(path))}


def restore_address_books(private_directory: Path, stored: Mapping[AddressBookName, str]) -> None:
    """Write each of `stored` to `private_directory`, unless the file there has a setting."""
    for name, text in stored.items():
        if not _read_filled_file(path := private_directory / name):
            staged_filesystem.write_file(path, text, private=True)


def _read_filled_file(path: Path) -> str | None:
    """Return the text at `path`, or None if the file is missing, or has only comments and keys without values."""
    text = decode_text(staged_filesystem.read_file(path)) if staged_filesystem.is_file(path) else ""
    lines = (line.partition("#")[0].strip() for line in text.splitlines())
    return text if any(line and not line.endswith(":") for line in lines) else None
