"""Lookup of a campaign's files, tolerant of spelling differences, and loading of them into a `CampaignRecord`."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path, PureWindowsPath

from engine.kernel.campaign_record import CampaignRecord, TurnRecord
from engine.kernel.documents import Document
from engine.kernel.problems import Problem
from engine.kernel.text import find_closest_match, format_suggestion, slugify
from journal.storage import staged_filesystem
from journal.storage.yaml.document import create_error_document, parse_document, read_limited_bytes

TURNS_DIRECTORY_NAME = "turns"
UNITS_DIRECTORY_NAME = "units"
"""The directory in turns/ that has the photographs of named units."""
MAX_PICTURE_BYTES = 50_000_000
OUTSIDE_CAMPAIGN_MESSAGE = "This leads out of the campaign's folder, and Fasti reads nothing outside it."

_YAML_EXTENSIONS = ("yaml", "yml")
_TURN_FILE_STEMS = ("results", "turn", "seal", "pending")
_NUMBER_PATTERN = re.compile(r"[0-9]+")
_SYSTEM_FILE_PATTERN = re.compile(
    r"^(\.|~\$|__MACOSX$|Icon[\r\uf00d]$)|[:\uf03a](Zone\.Identifier|com\.dropbox\.attrs)$"
)
_IGNORED_FILE_PATTERN = re.compile(
    r"^[.#]|~$|\.(bak|orig|swp|tmp|md|jpe?g|jfif|hei[cf]|avif|tiff?|png|webp|gif|pdf)$|^(thumbs\.db|desktop\.ini)$"
)


def find_path(directory: Path, name: str) -> Path | None:
    """Return the entry of `directory` that the relative path `name` refers to, or None.

    Names are compared as slugs, which ignores case, and `.yml` matches `.yaml`.
    """
    for part in PureWindowsPath(name).parts:
        matches = (
            [part]
            if part == ".."
            else [
                entry_name
                for entry_name in staged_filesystem.list_entry_names(directory)
                if _normalize_file_name(entry_name) == _normalize_file_name(part)
            ]
        )
        if not matches:
            return None
        directory /= part if part in matches else matches[0]
    return directory


def is_in_turns_directory(file: str) -> bool:
    return file.lower().startswith(f"{TURNS_DIRECTORY_NAME}/")


def is_inside_directory(directory: Path, path: Path) -> bool:
    """Return whether `path` is within `directory` after resolving symlinks."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(directory))


def is_outside_campaign(campaign_directory: Path, directory: Path, name: str) -> bool:
    """Return whether the user-supplied path `name`, relative to `directory`, points outside `campaign_directory`."""
    relative_path = PureWindowsPath(name.replace("\0", ""))
    return bool(relative_path.anchor) or not is_inside_directory(
        campaign_directory, find_path(directory, name) or directory.joinpath(*relative_path.parts)
    )


def read_record(campaign_directory: Path, last_turn: int | None = None) -> CampaignRecord:
    """Return the record of the files in `campaign_directory/turns`, up to `last_turn`. Errors are stored in the record
    as problems, not raised.
    """
    turns_directory = _CampaignDirectory(
        campaign_directory,
        find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory / TURNS_DIRECTORY_NAME,
        0,
    )
    if turns_directory.is_outside:
        return CampaignRecord(create_error_document(turns_directory.name, 0, "limit", OUTSIDE_CAMPAIGN_MESSAGE))
    if not (campaign_document := turns_directory.find_document("campaign")):
        closest_name = find_closest_match("campaign.yaml", staged_filesystem.list_entry_names(turns_directory.path))
        hint = (
            f"Is {closest_name} meant to be it?"
            if closest_name
            else "Run this in the folder that holds `turns`, or start with `fasti init`."
        )
        return CampaignRecord(
            create_error_document(
                f"{TURNS_DIRECTORY_NAME}/campaign.yaml", 0, "schema", f"There is no such file. {hint}"
            )
        )
    return CampaignRecord(
        campaign_document,
        _read_custom_map(turns_directory, campaign_document),
        list(islice(_iter_turn_records(turns_directory), last_turn)),
    )


@lru_cache(maxsize=1024)
def _normalize_file_name(name: str) -> tuple[str, str]:
    stem, _, suffix = name.rpartition(".") if "." in name else (name, "", "")
    return slugify(stem), "yaml" if suffix.lower() in _YAML_EXTENSIONS else suffix.lower()


def _list_visible_entries(directory: Path) -> dict[str, tuple[staged_filesystem.EntryKind, bool]]:
    return {
        name: entry
        for name, entry in staged_filesystem.list_directory(directory).items()
        if not _SYSTEM_FILE_PATTERN.search(name)
    }


def _is_empty_tree(directory: Path) -> bool:
    """Return whether `directory` contains only empty directories and system files, as git leaves after a checkout."""
    entries = _list_visible_entries(directory).items()
    return all(
        kind == "folder" and not is_symlink and _is_empty_tree(directory / name) for name, (kind, is_symlink) in entries
    )


_parse_cached = lru_cache(maxsize=8192)(parse_document)
"""A cached parser. An operation loads the campaign several times, and the desk on every request. Documents are never
mutated.
"""


@dataclass
class _CampaignDirectory:
    """A directory inside a campaign, with its entries indexed by normalized name."""

    campaign_directory: Path
    path: Path
    turn: int

    def __post_init__(self) -> None:
        self.name = "/".join(self.path.parts[len(self.campaign_directory.parts) :]) or "."
        self.entries: dict[tuple[str, str], list[str]] = {}
        self.is_outside = self.path.is_symlink() and not is_inside_directory(self.campaign_directory, self.path)
        self._entry_details = {} if self.is_outside else _list_visible_entries(self.path)
        for name in self._entry_details:
            self.entries.setdefault(_normalize_file_name(name), []).append(name)

    def create_problem(self, entry_name: str, rule: str, message: str) -> Problem:
        return Problem(f"{self.name}/{entry_name}".rstrip("/"), 1, 1, rule, message, self.turn)

    def get_entry_kind(self, name: str) -> staged_filesystem.EntryKind:
        return self._entry_details[name][0] if name in self._entry_details else "other"

    def find_document(self, stem: str) -> Document | None:
        match self.entries.get((stem, "yaml"), []):
            case [name]:
                return self.read_document(name)
            case [first_name, second_name, *_]:
                message = f"There are two files for {stem}: this one, and {first_name}. Keep one."
                return create_error_document(f"{self.name}/{second_name}", self.turn, "schema", message)
        return None

    def read_document(self, name: str) -> Document:
        file, path = f"{self.name}/{name}", self.path / name
        if self._is_external_symlink(name):
            return create_error_document(file, self.turn, "limit", OUTSIDE_CAMPAIGN_MESSAGE)
        if self.get_entry_kind(name) != "file":
            return create_error_document(
                file, self.turn, "syntax", "This is a folder or a broken link, and a file is wanted."
            )
        return _parse_cached(read_limited_bytes(path), file, self.turn)

    def check_symlinks(self) -> Iterator[Problem]:
        """Yield a problem for each non-YAML entry that links outside the campaign. `read_document` checks the YAML
        files.
        """
        for (_, suffix), names in self.entries.items():
            yield from (
                self.create_problem(name, "limit", OUTSIDE_CAMPAIGN_MESSAGE)
                for name in names
                if suffix != "yaml" and self._is_external_symlink(name)
            )

    def _is_external_symlink(self, name: str) -> bool:
        return (
            name in self._entry_details
            and self._entry_details[name][1]
            and not is_inside_directory(self.campaign_directory, self.path / name)
        )


def _read_custom_map(turns_directory: _CampaignDirectory, campaign_document: Document) -> Document | None:
    name = campaign_document.data.get("map") if isinstance(campaign_document.data, dict) else None
    if not name or not isinstance(name, str):
        return None
    if is_outside_campaign(turns_directory.campaign_directory, turns_directory.path, name):
        return Document(name, problems=(campaign_document.create_problem(("map",), "limit", OUTSIDE_CAMPAIGN_MESSAGE),))
    if not (path := find_path(turns_directory.path, name)):
        suggestion = format_suggestion(name, staged_filesystem.list_entry_names(turns_directory.path))
        message = f"There is no such file beside campaign.yaml.{suggestion}"
        return Document(name, problems=(campaign_document.create_problem(("map",), "unknown-name", message),))
    path = Path(os.path.normpath(path.absolute()))
    directory = _CampaignDirectory(
        Path(os.path.normpath(turns_directory.campaign_directory.absolute())), path.parent, 0
    )
    return attach_picture(directory.read_document(path.name), directory.campaign_directory, directory.path)


def attach_picture(map_document: Document, campaign_directory: Path, directory: Path) -> Document:
    """Return `map_document` with the bytes of the picture that it names, relative to `directory`.

    A picture outside `campaign_directory` or over `MAX_PICTURE_BYTES` gives a problem instead. A missing one does not,
    because it affects only the rendering.
    """
    name = map_document.data.get("picture") if isinstance(map_document.data, dict) else None
    if not name or not isinstance(name, str):
        return map_document
    if is_outside_campaign(campaign_directory, directory, name):
        return replace(
            map_document, problems=(map_document.create_problem(("picture",), "limit", OUTSIDE_CAMPAIGN_MESSAGE),)
        )
    if not (path := find_path(directory, name)) or path.is_dir() or not staged_filesystem.is_file(path):
        return map_document
    if len(data := staged_filesystem.read_file(path, MAX_PICTURE_BYTES + 1)) > MAX_PICTURE_BYTES:
        message = "This picture is over 50 MB, which is the most that Fasti reads. Save it again as a JPEG."
        return replace(map_document, problems=(map_document.create_problem(("picture",), "limit", message),))
    return replace(map_document, picture=data)


def _iter_turn_records(turns_directory: _CampaignDirectory) -> Iterator[TurnRecord]:
    """Yield the turn records of `turns_directory` in order, stopping at the first numbering error.

    Numbering errors and misplaced files are yielded as a final record that has only problems.
    """
    directory_names = [
        name
        for name in staged_filesystem.list_entry_names(turns_directory.path)
        if turns_directory.get_entry_kind(name) == "folder" and not name.startswith(".")
    ]
    numbered_directories = sorted(
        (int(digits[0][:9]), name) for name in directory_names if (digits := _NUMBER_PATTERN.match(name))
    )
    if [number for number, _ in numbered_directories] != list(range(1, len(numbered_directories) + 1)):
        numbered_directories = [
            (number, name) for number, name in numbered_directories if not _is_empty_tree(turns_directory.path / name)
        ]
    misplaced_names = [
        *turns_directory.entries.get(("orders", ""), []),
        *turns_directory.entries.get(("results", "yaml"), []),
    ]
    error_messages = dict.fromkeys(
        misplaced_names, "Fasti does not read this here. Move it into its turn's folder, like 001."
    )
    for name in directory_names:
        entry_stems = (
            set()
            if _NUMBER_PATTERN.match(name)
            else {
                _normalize_file_name(entry_name)[0]
                for entry_name in staged_filesystem.list_entry_names(turns_directory.path / name)
            }
        )
        if entry_stems & {"orders", "results"}:
            error_messages[name] = "A turn's folder starts with its number, like 001 or 001-early-spring."
    expected_number = 1
    for index, (number, name) in enumerate(numbered_directories):
        duplicate_names = [
            other_name
            for other_number, other_name in numbered_directories[index + 1 : index + 2]
            if other_number == number
        ]
        if not number:
            error_messages[name] = "There is no turn 0. Turns are numbered from 1, and the set-up is in campaign.yaml."
        elif number != expected_number:
            error_messages[name] = (
                f"There is no turn {expected_number} before this one. Turns are numbered from 1, with no gaps."
            )
        elif duplicate_names:
            error_messages[duplicate_names[0]] = f"There are two folders for turn {number}: this one, and {name}."
        if number != expected_number or duplicate_names:
            break
        yield staged_filesystem.read_directory_cached(
            path := turns_directory.path / name, partial(_read_turn, turns_directory.campaign_directory, path, number)
        )
        expected_number += 1
    if error_messages:
        error_directory = _CampaignDirectory(turns_directory.campaign_directory, turns_directory.path, expected_number)
        yield TurnRecord(
            expected_number,
            problems=[
                error_directory.create_problem(name, "turn-order", message) for name, message in error_messages.items()
            ],
        )


def _read_turn(campaign_directory: Path, path: Path, number: int) -> TurnRecord:
    directory = _CampaignDirectory(campaign_directory, path, number)
    if directory.is_outside:
        return TurnRecord(
            directory.turn, directory.name, problems=[directory.create_problem("", "limit", OUTSIDE_CAMPAIGN_MESSAGE)]
        )
    orders_name, *duplicate_names = directory.entries.get(("orders", ""), ["orders"])
    orders_directory = _CampaignDirectory(directory.campaign_directory, directory.path / orders_name, directory.turn)
    problems = [
        directory.create_problem(name, "schema", f"This turn already has a folder called {orders_name}.")
        for name in duplicate_names
    ]
    if not orders_directory.entries and directory.get_entry_kind(orders_name) == "file":
        problems.append(
            directory.create_problem(orders_name, "schema", "This must be a folder, with a file in it for each player.")
        )
    if not (results := directory.find_document("results")):
        problems += _check_duplicate_seals(orders_directory)
    order_documents = {
        stem: orders_directory.find_document(stem) for stem, suffix in orders_directory.entries if suffix == "yaml"
    }
    return TurnRecord(
        number=directory.turn,
        directory=directory.name,
        orders=dict(_iter_misnamed_orders(orders_directory))
        | {stem: document for stem, document in order_documents.items() if document},
        seals={
            stem: f"{orders_directory.name}/{names[0]}"
            for (stem, suffix), names in orders_directory.entries.items()
            if suffix == "age"
        },
        results=results,
        metadata=directory.find_document("turn"),
        seal=directory.find_document("seal"),
        problems=[
            *problems,
            *directory.check_symlinks(),
            *orders_directory.check_symlinks(),
            *_check_unexpected_files(directory),
        ],
    )


def _check_duplicate_seals(orders_directory: _CampaignDirectory) -> Iterator[Problem]:
    """Yield a problem for each duplicate sealed order file in `orders_directory`.

    This applies only before the lock, whose receipts record which file counted.
    """
    for (stem, suffix), (first_name, *duplicate_names) in orders_directory.entries.items():
        for name in duplicate_names if suffix == "age" else ():
            yield orders_directory.create_problem(
                name, "schema", f"There are two files for {stem}: this one, and {first_name}. Keep one."
            )


def _iter_misnamed_orders(orders_directory: _CampaignDirectory) -> Iterator[tuple[str, Document]]:
    """Yield a sender key and an error document for each file in `orders_directory` with an unsupported extension.

    A file such as Notepad's caesar.yaml.txt would otherwise be silently ignored.
    """
    for (stem, suffix), (name, *_) in orders_directory.entries.items():
        if suffix not in ("yaml", "age") and not _IGNORED_FILE_PATTERN.search(name.lower()):
            sender = stem.split(".")[0]
            message = f"Orders are read only from a file whose name ends in .yaml. Rename this to {sender}.yaml."
            key = name if (sender, "yaml") in orders_directory.entries else sender
            yield (
                key,
                create_error_document(f"{orders_directory.name}/{name}", orders_directory.turn, "schema", message),
            )


def _check_unexpected_files(directory: _CampaignDirectory) -> Iterator[Problem]:
    for (stem, suffix), (name, *_) in directory.entries.items():
        if (
            (suffix == "yaml" and stem in _TURN_FILE_STEMS)
            or (stem, suffix) == ("orders", "")
            or _IGNORED_FILE_PATTERN.search(name.lower())
        ):
            continue
        expected_name = "orders" if directory.get_entry_kind(name) == "folder" else "results.yaml"
        if find_closest_match(stem.split(".")[0], [expected_name.removesuffix(".yaml")]):
            yield directory.create_problem(
                name, "unknown-name", f"Fasti does not read this. Did you mean {expected_name}?"
            )
        elif suffix in ("yaml", "age"):
            message = "Fasti does not read this. The umpire's file is results.yaml, and players' orders go in orders/."
            yield directory.create_problem(name, "unknown-name", message)
