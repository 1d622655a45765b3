"""A wrapper for the git executable that reports the cause of each failure."""

import logging
import re
import shlex
from collections.abc import Sequence
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, Any

from journal.errors import Trouble
from journal.storage import staged_filesystem
from journal.storage.host_keys import build_git_environment

if TYPE_CHECKING:
    from git import Git

logger = logging.getLogger(__name__)

GIT_NOT_INSTALLED_MESSAGE = "Git is not installed. All works without it, but you will want it for publishing on GitHub."

_SUBCOMMAND = re.compile(r"[a-z][a-z-]*|--version")
_ENVIRONMENT = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_HTTP_LOW_SPEED_LIMIT": "1",
    "GIT_HTTP_LOW_SPEED_TIME": "30",
    "GIT_LITERAL_PATHSPECS": "1",
}


class GitCommandError(Trouble):
    """A git command failed or could not be run. `stderr` is its error output."""

    def __init__(self, message: str, stderr: str = "") -> None:
        super().__init__(message)
        self.stderr = stderr


class BlobReader:
    """A reader of blobs by object id through one `git cat-file --batch` process, which the first read starts.

    GitPython's `get_object_data` does the same, but needs git 2.42.
    """

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._process: Git.AutoInterrupt | None = None

    def read_blob(self, object_id: str) -> bytes:
        """Return the content of the blob `object_id`. Raise `GitCommandError` if the repository has no such blob, or
        git is not installed.
        """
        if self._process is None:
            self._process = _execute_git_command(
                self._directory, ["cat-file", "--batch"], istream=PIPE, as_process=True
            )
        self._process.stdin.write(f"{object_id}\n".encode())
        self._process.stdin.flush()
        match self._process.stdout.readline().split():
            case [_, b"blob", size]:
                return bytes(self._process.stdout.read(int(size) + 1)[:-1])  # a newline follows the content
        self.close()
        raise GitCommandError(f"Git cannot read the blob {object_id}. Run `git fsck` to check the repository.")

    def close(self) -> None:
        if self._process is not None:
            self._process.communicate()
            self._process = None


def run_git(directory: Path, *arguments: str) -> str:
    """Run git with `arguments` in `directory`, and return its output without the final newline.

    Prompts are disabled, and a stalled connection times out. Raise `GitCommandError` on failure.
    """
    return _capture_output(directory, arguments)


def run_git_on_remote(directory: Path, remote_name: str, *arguments: str) -> str:
    """Run git with `arguments` in `directory` and return its output, like `run_git`.

    Authenticate with the stored token of the remote `remote_name`, if it has one.
    """
    remote_url = try_run_git(directory, "config", f"remote.{remote_name}.url") or ""
    return _capture_output(directory, arguments, env=_ENVIRONMENT | build_git_environment(remote_url))


def run_git_on_paths(directory: Path, paths: Sequence[str], *arguments: str) -> str:
    """Run git with `arguments` in `directory` and return its output, like `run_git`.

    `paths` are passed on standard input, because Windows limits a command line to 32,767 characters.
    """
    with TemporaryFile() as pathspec_file:
        pathspec_file.write("\0".join(paths).encode())
        pathspec_file.seek(0)
        arguments += ("--pathspec-from-file=-", "--pathspec-file-nul")
        # GitPython requires the opt-in because this option can name any file. Here it is always standard input.
        return _capture_output(directory, arguments, istream=pathspec_file, allow_unsafe_options=True)


def run_git_with_input(directory: Path, content: bytes, *arguments: str, index_path: Path | None = None) -> str:
    """Run git with `arguments` in `directory` and return its output, like `run_git`, with `content` on standard input.

    `index_path` replaces the repository's index file.
    """
    with TemporaryFile() as input_file:
        input_file.write(content)
        input_file.seek(0)
        environment = _ENVIRONMENT | ({"GIT_INDEX_FILE": str(index_path)} if index_path else {})
        return _capture_output(directory, arguments, istream=input_file, env=environment)


def read_file_at_commit(directory: Path, commit: str, file: str) -> bytes:
    """Return the content of `file`, relative to `directory`, in `commit`.

    Raise `FileNotFoundError` if git cannot read it from that commit, and `GitCommandError` if git is not installed.
    """
    process = _execute_git_command(directory, ["cat-file", "blob", f"{commit}:./{file}"], as_process=True)
    content, _ = process.communicate()
    if process.returncode:
        raise FileNotFoundError(2, "No such file in the commit", file)
    return bytes(content)


def get_git_version(directory: Path) -> tuple[int, int]:
    """Return the major and minor version of git, run in `directory`. Raise `GitCommandError` if it cannot be run."""
    major, minor, *_ = run_git(directory, "--version").split()[2].split(".")
    return int(major), int(minor)


def try_run_git(directory: Path, *arguments: str) -> str | None:
    """Run git with `arguments` in `directory`, and return its output, or None if the command fails."""
    try:
        return run_git(directory, *arguments)
    except GitCommandError:
        return None


def is_in_repository(directory: Path) -> bool:
    """Return whether `directory` or an ancestor contains `.git`. This avoids starting git, which is slow."""
    resolved_path = directory.resolve()
    return any((ancestor / ".git").exists() for ancestor in (resolved_path, *resolved_path.parents))


def find_git_error(directory: Path) -> str | None:
    """Return a message explaining why git cannot be used in `directory`, or None if it can."""
    try:
        run_git(directory, "rev-parse", "--git-dir")
    except GitCommandError as error:
        return str(error)
    return None


def _capture_output(directory: Path, arguments: Sequence[str], **options: Any) -> str:
    staged_filesystem.clear_read_cache()
    status, stdout, stderr = _execute_git_command(
        directory, arguments, with_extended_output=True, with_exceptions=False, stdout_as_string=False, **options
    )
    if status:
        logger.debug("git exited with status %d", status)
        raise GitCommandError(_format_git_error(directory, stderr), stderr)
    return str(stdout.decode(errors="replace"))


def _execute_git_command(directory: Path, arguments: Sequence[str], **options: Any) -> Any:
    # Only the subcommand is logged: the other arguments can hold a URL with credentials, or a commit message.
    logger.debug("Running git %s in %s", next(filter(_SUBCOMMAND.fullmatch, arguments), ""), directory)
    try:
        from git import Git, GitCommandNotFound
    except ImportError:  # GitPython raises this on import if it finds no git
        raise GitCommandError(GIT_NOT_INSTALLED_MESSAGE) from None
    options.setdefault("env", _ENVIRONMENT)
    try:
        return Git(directory).execute(["git", *arguments], **options)
    except GitCommandNotFound:
        raise GitCommandError(GIT_NOT_INSTALLED_MESSAGE) from None


def _format_git_error(directory: Path, stderr: str) -> str:
    if "safe.directory" in stderr:
        resolved_path = directory.resolve()
        repository_directory = next(
            (ancestor for ancestor in (resolved_path, *resolved_path.parents) if (ancestor / ".git").exists()),
            resolved_path,
        )
        fix_command = f"git config --global --add safe.directory {shlex.quote(repository_directory.as_posix())}"
        remedy = f"If you trust it, run: {fix_command}"
        return f"Git will not work in {repository_directory}, since the folder belongs to another user. {remedy}"
    lines = [line.partition("fatal: ")[2] or line for line in stderr.splitlines() if not line.startswith("hint:")]
    return f"Git says: {' '.join(' '.join(lines).split()) or 'that it cannot be done.'}"
