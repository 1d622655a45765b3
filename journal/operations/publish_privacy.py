"""Exclusion of unused files, secrets and photographs' metadata from the next commit and from unpushed commits."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from engine.kernel.text import join_with_conjunction
from journal.loader import open_campaign
from journal.operations.photograph_metadata import replace_with_stripped_copy, strip_metadata
from journal.operations.publishable_files import PublishableFiles
from journal.operations.record_guard import COMMIT_MESSAGE, is_hidden_file
from journal.rendering.images import UnreadableImageError
from journal.storage.campaign import Campaign
from journal.storage.commit_rewriter import ChangedBlob, rewrite_unpushed_commits, write_blob
from journal.storage.git import BlobReader, GitCommandError, is_in_repository, run_git_on_paths, try_run_git
from journal.storage.remote import Remote, list_uncommitted_files, split_paths

_SYMLINK_MODE = "120000"


@dataclass
class PrivacyResult:
    """The files that were excluded from publication, and the photographs whose metadata was removed."""

    excluded_files: list[str] = field(default_factory=list)
    stripped_files: list[str] = field(default_factory=list)


def list_excluded_files(campaign: Campaign, files: Sequence[str]) -> list[str]:
    """Return those of `files` that exist and that `campaign` does not use, contain a secret, or are undecodable
    images.
    """
    if not (existing_files := [file for file in files if (campaign.directory / file).is_file()]):
        return []
    tracked_files = set(
        split_paths(try_run_git(campaign.directory, "ls-tree", "-r", "--name-only", "-z", "HEAD") or "")
    )
    selector = PublishableFiles(campaign)
    return [
        file
        for file in existing_files
        if not selector.is_publishable(file, is_tracked=file in tracked_files)
        or _sanitize_content(selector, file, (campaign.directory / file).read_bytes()) is None
    ]


def describe_excluded_files(campaign: Campaign) -> list[str]:
    """Return a list with one sentence that names the uncommitted files of `campaign` that may not be published. It is
    empty if there are none or git cannot list them.
    """
    files = []
    with suppress(GitCommandError):  # The run reports that itself.
        files = list_uncommitted_files(campaign.directory) if is_in_repository(campaign.directory) else []
    names = join_with_conjunction(list_excluded_files(campaign, files))
    return [f"Not published, as private or as no part of the campaign: {names}."] if names else []


def prepare_working_tree(campaign: Campaign, changed_files: Sequence[str]) -> PrivacyResult:
    """Unstage those of `changed_files` that `campaign` may not publish, and strip the image metadata of the others in
    place.

    Return the excluded files and the stripped files.
    """
    if excluded_files := list_excluded_files(campaign, changed_files):
        run_git_on_paths(campaign.directory, excluded_files, "reset", "--quiet")
    included_files = sorted({*changed_files} - {*excluded_files})
    return PrivacyResult(excluded_files, _strip_photographs(campaign.directory, included_files))


def prepare_unpushed_commits(remote: Remote) -> PrivacyResult:
    """Rewrite the commits that `remote`, as last fetched, lacks, to exclude unpublishable files and strip image
    metadata. In a concealed campaign, also replace their messages.

    Return the excluded files, which stay on disk, and the stripped files, which are also stripped in the working tree.
    """
    if not remote.has_unpushed_commits():
        return PrivacyResult()
    directory = remote.campaign_directory
    selector, excluded_files = PublishableFiles(open_campaign(directory)), set[str]()
    hidden_files, message = set[str](), COMMIT_MESSAGE if selector.is_concealed else None

    def select_object_id(blob: ChangedBlob) -> str | None:
        if selector.is_concealed and is_hidden_file(blob.file):
            hidden_files.add(blob.file)
            return None
        if selector.is_publishable(blob.file, is_tracked=blob.is_on_remote) or _is_former_map(selector, blob.file):
            content = blob_reader.read_blob(blob.object_id)
            sanitized = content if blob.mode == _SYMLINK_MODE else _sanitize_content(selector, blob.file, content)
            if sanitized is not None:
                return blob.object_id if sanitized == content else write_blob(directory, sanitized)
        excluded_files.add(blob.file)
        return None

    with closing(BlobReader(directory)) as blob_reader:
        stripped_files = sorted(
            {*rewrite_unpushed_commits(remote, select_object_id, message)} - excluded_files - hidden_files
        )
    _strip_photographs(directory, stripped_files)
    return PrivacyResult(sorted(excluded_files), stripped_files)


def _sanitize_content(selector: PublishableFiles, file: str, content: bytes) -> bytes | None:
    """Return the `content` of `file` without image metadata, or None if `selector` finds a secret in it or it is an
    undecodable image.
    """
    with suppress(UnreadableImageError):
        return None if selector.contains_secret(content) else strip_metadata(file, content)
    return None


def _strip_photographs(campaign_directory: Path, files: Sequence[str]) -> list[str]:
    stripped_files = []
    for file in files:
        with suppress(UnreadableImageError):  # `list_excluded_files` reports it.
            stripped_files += [file] if replace_with_stripped_copy(campaign_directory, file) else []
    return stripped_files


def _is_former_map(selector: PublishableFiles, file: str) -> bool:
    """Return whether `file` is a YAML file that any committed campaign.yaml of `selector`'s campaign has named, in
    which case old commits need it to replay.
    """
    campaign, path = selector.campaign, PurePosixPath(file)
    arguments = ("log", "-1", "--format=%H", f"-S{path.name}", "--", campaign.replay.record.campaign.file)
    return path.suffix.lower() in (".yaml", ".yml") and bool(try_run_git(campaign.directory, *arguments))
