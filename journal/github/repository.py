"""Read-only access to the commits of a git repository, without checking out or executing their content."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from journal.errors import BadArgument, Trouble
from journal.storage.git import BlobReader, find_git_error, get_git_version, is_in_repository, try_run_git
from journal.storage.layout import TURNS_DIRECTORY_NAME, is_inside_directory
from journal.storage.yaml.limits import MAX_FILE_BYTES

_SYMLINK_MODE, _FILE_MODES = "120000", ("100644", "100755")
_MAX_LINK_DEPTH = 8
_TREE_ENTRY_PATTERN = re.compile(r"(\d+) \w+ (\w+) +(\d+|-)\t([^\0]+)\0")
_DATA_FILE_PATTERN = re.compile(r"\.(ya?ml|age)$", re.IGNORECASE)
_MEDIA_FILE_PATTERN = re.compile(r"\.(jpe?g|png|webp|gif|pdf)$", re.IGNORECASE)


@dataclass(frozen=True)
class Blob:
    mode: str
    object_id: str
    size: int

    @property
    def is_file(self) -> bool:
        return self.mode in _FILE_MODES


type Tree = Mapping[str, Blob]
"""A mapping from each path, relative to the repository root, to its blob."""


class Repository:
    def __init__(self, directory: Path) -> None:
        self._blob_reader, self._directory = BlobReader(directory), directory
        prefix = self._run_git("rev-parse", "--show-prefix")
        if prefix is None:
            raise Trouble(
                find_git_error(directory) if is_in_repository(directory) else f"{directory} is not in a git repository."
            )
        self.prefix = prefix
        """The campaign directory relative to the repository root, with a trailing slash. Empty if it is the root."""

    def close(self) -> None:
        self._blob_reader.close()

    def resolve_commit(self, ref: str, option: str) -> str:
        """Return the commit id of `ref`. If there is none, raise `BadArgument` for the command-line option named
        `option`.
        """
        if not (
            commit_id := self._run_git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{ref}^{{commit}}")
        ):
            raise BadArgument("This repository has no such branch or commit.", option.removeprefix("--"))
        return commit_id

    def find_merge_base(self, base: str, head: str) -> str:
        if not (commit_id := self._run_git("merge-base", base, head)):
            raise Trouble("The two refs share no history here. If this clone is shallow, run `git fetch --unshallow`.")
        return commit_id

    def compute_merged_tree(self, base: str, head: str) -> Tree:
        if (version := get_git_version(self._directory)) < (2, 38):  # which added `merge-tree --write-tree`
            installed = ".".join(map(str, version))
            raise Trouble(f"Checking the umpire's own pull request needs git 2.38 or later, and this is {installed}.")
        if not (tree_id := self._run_git("merge-tree", "--write-tree", base, head)):
            raise Trouble("The request conflicts with its base. Merge the base in.")
        return self.read_tree(tree_id)

    def read_tree(self, commit: str) -> Tree:
        output = self._run_git("ls-tree", "-r", "-l", "-z", "--full-tree", commit) or ""
        return {
            path: Blob(mode, object_id, int(size.strip("-") or 0))
            for mode, object_id, size, path in _TREE_ENTRY_PATTERN.findall(output)
        }

    def export_tree(self, tree: Tree, output_directory: Path) -> Path:
        """Create `output_directory`, write the campaign files in `tree` to it, and return it. Media files are written
        empty, and oversized files as padding.

        Symlinks are resolved within `tree` and not created, so nothing is written through one.
        """
        output_directory.mkdir()
        for name, blob in self._resolve_links(tree).items():
            path = output_directory / name.removeprefix(self.prefix)
            if blob.is_file and self._is_exported(name) and is_inside_directory(output_directory, path):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(b"" if _MEDIA_FILE_PATTERN.search(name) else self._read_blob(blob))
        return output_directory

    def find_broken_links(self, tree: Tree) -> list[str]:
        """Return the symlinks under `turns/` in `tree` that do not resolve inside the campaign, as paths relative to
        the campaign directory. Only data files and names without a suffix are included.
        """
        links = [name for name, blob in self._resolve_links(tree).items() if blob.mode == _SYMLINK_MODE]
        paths = [
            name.removeprefix(self.prefix)
            for name in links
            if name.lower().startswith(f"{self.prefix.lower()}{TURNS_DIRECTORY_NAME}")
        ]
        return [path for path in paths if _DATA_FILE_PATTERN.search(path) or not PurePosixPath(path).suffix]

    def _is_exported(self, name: str) -> bool:
        is_in_turns = name.removeprefix(self.prefix).partition("/")[0].lower() == TURNS_DIRECTORY_NAME
        return name.startswith(self.prefix) and (is_in_turns or bool(_DATA_FILE_PATTERN.search(name)))

    def _resolve_links(self, tree: Tree) -> Tree:
        """Return the campaign's entries in `tree`, with each symlink that stays inside the campaign replaced by its
        target's entries.
        """
        entries = {name: blob for name, blob in tree.items() if name.startswith(self.prefix)}
        targets = {
            name: posixpath.normpath(posixpath.join(name, "..", self._read_blob(blob).decode(errors="replace")))
            for name, blob in entries.items()
            if blob.mode == _SYMLINK_MODE and self._is_exported(name)
        }
        for _ in range(_MAX_LINK_DEPTH):
            for name, target in list(targets.items()):
                matches = [path for path in entries if f"{path}/".startswith(f"{target}/")]
                if matches and not targets.keys() & matches:
                    entries |= {name + path.removeprefix(target): entries[path] for path in matches}
                    if target not in entries:
                        del entries[name]
                    del targets[name]
        return entries

    def _read_blob(self, blob: Blob) -> bytes:
        """Return the content of `blob`. An oversized one is not read: padding just over the size limit is returned
        instead.
        """
        return (
            b" " * (MAX_FILE_BYTES + 1) if blob.size > MAX_FILE_BYTES else self._blob_reader.read_blob(blob.object_id)
        )

    def _run_git(self, *arguments: str) -> str | None:
        return try_run_git(self._directory, *arguments)


def diff_trees(old_tree: Tree, new_tree: Tree) -> dict[str, Blob | None]:
    """Return the blobs that differ between `old_tree` and `new_tree`, by path. A deleted file maps to None."""
    return {
        path: new_tree.get(path) for path in sorted({*old_tree, *new_tree}) if old_tree.get(path) != new_tree.get(path)
    }
