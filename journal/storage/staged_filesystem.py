"""File access for operations. Inside a transaction, writes are staged in memory and reads see the staged content."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from io import FileIO
from pathlib import Path
from typing import Any, Literal, cast

type EntryKind = Literal["file", "folder", "other"]

_IN_USE_DELAYS_SECONDS = (0.01, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0)
_READ_CHUNK_BYTES = 8192
"""The size of the first read. Reading up to the limit at once would allocate a megabyte for every small file."""


@dataclass(frozen=True)
class FileChange:
    """A change to one file. A `before` or `after` of None means that the file does not exist."""

    path: Path
    before: bytes | None
    after: bytes | None
    private: bool = False

    def apply_to_disk(self) -> None:
        if self.after is None:
            _retry_file_operation(self.path, lambda: self.path.unlink(missing_ok=True))
        else:
            replace_file(self.path, self.after, private=self.private)

    def create_inverse(self) -> FileChange:
        """Return the change that undoes this one."""
        return FileChange(self.path, self.after, self.before, self.private)


@dataclass
class StagedChanges:
    """The uncommitted changes of a transaction, keyed by resolved path."""

    files: dict[Path, FileChange] = field(default_factory=dict)
    directories: set[Path] = field(default_factory=set)
    original_contents: dict[Path, bytes] = field(default_factory=dict)
    """The content of each file when it was first read, used to detect concurrent edits."""
    resolved_paths: dict[Path, Path] = field(default_factory=dict)
    """A cache for `resolve_path`. Resolving symlinks is slow, and an operation reads each file several times."""
    cached_reads: dict[Path, Any] = field(default_factory=dict)
    """The results of `read_directory_cached` for the directories that the transaction has not written to."""
    has_seen_symlink: bool = False
    """Whether a listing contained a symlink, in which case a write to one directory may change another."""

    @property
    def changes(self) -> list[FileChange]:
        return [change for change in self.files.values() if change.before != change.after]

    def resolve_path(self, path: Path) -> Path:
        """Return `path` with symlinks resolved, and cache the result. A non-symlink reuses the cached resolution of its
        parent.
        """
        if (resolved_path := self.resolved_paths.get(path)) is None:
            is_regular_name = path.name not in ("", "..") and not path.is_symlink()
            resolved_path = self.resolved_paths[path] = (
                self.resolve_path(path.parent) / path.name if is_regular_name else _resolve_symlinks(path)
            )
        return resolved_path

    def discard_changes(self) -> None:
        """Drop all staged files and directories, as a preview does once it has computed its result."""
        self.files.clear()
        self.directories.clear()


active_transaction: ContextVar[StagedChanges | None] = ContextVar("staging", default=None)


def write_file(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Write `content` to `path`, or stage the write if a transaction is active. Text is encoded as UTF-8, and missing
    directories are created.

    If `private` is true, only the file's owner can read it.
    """
    _stage_or_apply_change(path, content.encode() if isinstance(content, str) else content, private)


def remove_file(path: Path) -> None:
    """Delete the file at `path` if it exists, or stage the deletion if a transaction is active."""
    _stage_or_apply_change(path, None, private=False)


def create_directory(path: Path) -> None:
    if staged_changes := active_transaction.get():
        staged_changes.directories |= {staged_changes.resolve_path(path), *staged_changes.resolve_path(path).parents}
    else:
        path.mkdir(parents=True, exist_ok=True)


def read_file(path: Path, max_bytes: int | None = None) -> bytes:
    """Return the content of `path`, including any staged change, truncated to `max_bytes` if given.

    In a transaction, record the first complete read to detect concurrent edits. Raise `FileNotFoundError` if the file
    is absent.
    """
    if change := _find_staged_change(path):
        if change.after is None:
            raise FileNotFoundError(2, "No such file or directory", str(path))
        return change.after[:max_bytes]
    data = b""
    with FileIO(path) as stream:
        while (max_bytes is None or len(data) < max_bytes) and (
            chunk := stream.read(max(_READ_CHUNK_BYTES, len(data)))
        ):
            data += chunk
    if (staged_changes := active_transaction.get()) and (max_bytes is None or len(data) < max_bytes):
        staged_changes.original_contents.setdefault(path, data)
    return data[:max_bytes]


def read_directory_cached[T](directory: Path, read_directory: Callable[[], T]) -> T:
    """Return the result of `read_directory()`, cached under `directory`, because a transaction loads the campaign
    repeatedly.

    The cache is bypassed outside a transaction, and once it has written to `directory` or listed a symlink.
    """
    if (
        not (staged_changes := active_transaction.get())
        or staged_changes.has_seen_symlink
        or staged_changes.resolve_path(directory) in staged_changes.directories
    ):
        return read_directory()
    if directory not in staged_changes.cached_reads:
        staged_changes.cached_reads[directory] = read_directory()
    return cast(T, staged_changes.cached_reads[directory])


def clear_read_cache() -> None:
    """Drop the transaction's cached reads. Call this when another program may have changed the files."""
    if staged_changes := active_transaction.get():
        staged_changes.cached_reads.clear()


def is_file(path: Path) -> bool:
    """Return whether `path` is a file, taking staged changes into account."""
    change = _find_staged_change(path)
    return change.after is not None if change else path.is_file()


def list_directory(directory: Path) -> dict[str, tuple[EntryKind, bool]]:
    """Return the kind and symlink flag of each entry of `directory`, by sorted name, including staged changes.

    A missing directory has no entries. A symlink disables the transaction's read cache.
    """
    entries_by_name: dict[str, tuple[EntryKind, bool]] = {}
    with suppress(FileNotFoundError, NotADirectoryError), os.scandir(directory) as entries:
        entries_by_name = {entry.name: (_get_entry_kind(entry), entry.is_symlink()) for entry in entries}
    if (staged_changes := active_transaction.get()) and any(is_symlink for _, is_symlink in entries_by_name.values()):
        staged_changes.has_seen_symlink = True
    if (
        staged_changes
        and (resolved_path := staged_changes.resolve_path(directory) if staged_changes.directories else None)
        in staged_changes.directories
    ):
        entries_by_name |= {
            path.name: ("folder", False)
            for path in staged_changes.directories
            if path.parent == resolved_path and not path.is_dir()
        }
        for path, change in staged_changes.files.items():
            if path.parent == resolved_path and change.after is None:
                entries_by_name.pop(path.name, None)
            elif path.parent == resolved_path:
                entries_by_name[path.name] = ("file", False)
    return dict(sorted(entries_by_name.items()))


def list_entry_names(directory: Path) -> list[str]:
    return list(list_directory(directory))


def read_committed_file(path: Path) -> bytes | None:
    """Return the content of `path` on disk, ignoring staged changes, or None if it is not a file."""
    return path.read_bytes() if path.is_file() else None


def replace_file(path: Path, content: bytes, *, private: bool = False) -> None:
    """Atomically write `content` to `path`, creating missing directories and bypassing any transaction.

    Use mode 0o600 if `private`, and otherwise keep the existing mode. Raise `PermissionError` if the file stays in use.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    # A hidden name, so that a file left by a killed process is never read as part of the campaign.
    temporary_path = path.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        temporary_path.touch(0o600 if private else 0o666, exist_ok=False)
        with temporary_path.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        if path.exists() and not private:
            temporary_path.chmod(path.stat().st_mode & 0o7777)
        _retry_file_operation(path, lambda: temporary_path.replace(path))
    finally:
        temporary_path.unlink(missing_ok=True)


def _retry_file_operation(path: Path, operation: Callable[[], object]) -> None:
    """Call `operation`, retrying on `PermissionError`. Raise `PermissionError` for `path` if every attempt fails.

    Windows cannot replace or delete a file while another program, such as a virus scanner, has it open.
    """
    for delay in _IN_USE_DELAYS_SECONDS:
        with suppress(PermissionError):
            operation()
            return
        time.sleep(delay)
    try:
        operation()
    except PermissionError as error:
        raise PermissionError(error.errno, "It is read-only, or open in another program", str(path)) from error


def _stage_or_apply_change(path: Path, content: bytes | None, private: bool) -> None:
    resolved_path = _resolve_symlinks(path)
    if not (staged_changes := active_transaction.get()):
        FileChange(resolved_path, None, content, private).apply_to_disk()
        return
    previous_change = staged_changes.files.get(resolved_path)
    original_content = (
        previous_change.before
        if previous_change
        else staged_changes.original_contents.get(path) or read_committed_file(resolved_path)
    )
    staged_changes.files[resolved_path] = FileChange(resolved_path, original_content, content, private)
    if content is not None or resolved_path.parent.is_dir():
        create_directory(resolved_path.parent)


def _find_staged_change(path: Path) -> FileChange | None:
    staged_changes = active_transaction.get()
    return (
        staged_changes.files.get(staged_changes.resolve_path(path)) if staged_changes and staged_changes.files else None
    )


def _resolve_symlinks(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _get_entry_kind(entry: os.DirEntry[str]) -> EntryKind:
    return "file" if entry.is_file() else "folder" if entry.is_dir() else "other"
