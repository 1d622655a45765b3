"""Selection of the files that may be published: those that the campaign or its journal reads."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path, PurePosixPath

from engine.kernel.battles import Battle
from journal.hidden.key_store import list_record_keys, load_keys
from journal.inbox.held_orders import is_marker_file
from journal.operations.record_guard import is_concealed, is_hidden_file
from journal.rendering.images import IMAGE_SUFFIXES
from journal.seals import secret_store
from journal.site.stories import MediaLibrary
from journal.storage.campaign import Campaign
from journal.storage.deadlines import get_schedule
from journal.storage.layout import TURNS_DIRECTORY_NAME, find_path, is_in_turns_directory
from journal.storage.record_files import RECORD_FILE_PATTERN

_TURN_DATA_PATTERN = rf"{TURNS_DIRECTORY_NAME}/(campaign|[0-9][^/]*/(orders/)?(?!\.|~\$)[^/]+)\.(ya?ml|age)"
_RECORD_PATH_PATTERN = re.compile(
    rf"{_TURN_DATA_PATTERN}|{RECORD_FILE_PATTERN}"
    r"|\.github/(workflows/[^/]+\.ya?ml|fasti-[^/]+|codeowners|.+\.whl)"
    r"|(site_)?templates/(.+/)?[^./][^/]*\.(html|txt|css|js|svg|xml|j2|ico|woff2?|[ot]tf|png|jpe?g|gif|webp|avif)"
    r"|readme\.md|licen[cs]e(\.md|\.txt)?|mkdocs\.ya?ml|\.gitignore|\.gitattributes",
    re.IGNORECASE,
)
_MAIL_PATH_PATTERN = re.compile(r"(^|/)private/|\.(eml|emlx|mbox|msg)$", re.IGNORECASE)
_CONTENT_SUFFIXES = ("", ".md", ".markdown", ".txt", *IMAGE_SUFFIXES)


class PublishableFiles:
    """A filter for the files of `campaign` that may be published. A `file` is a POSIX path relative to its
    directory.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def is_publishable(self, file: str, *, is_tracked: bool) -> bool:
        """Return whether the campaign uses `file`, or it is outside turns/ and `is_tracked`. Mail and files under
        private/ are never publishable, nor are turns/, the salts and the stories of a concealed campaign.

        A file outside turns/ is tracked only if the umpire added it manually, whereas release 1.1 tracked every file
        inside turns/.
        """
        if _MAIL_PATH_PATTERN.search(file) or (self.is_concealed and is_hidden_file(file)):
            return False
        if (
            is_marker_file(file)
            or _RECORD_PATH_PATTERN.fullmatch(file)
            or (is_tracked and not is_in_turns_directory(file))
        ):
            return True
        return (self.campaign.directory / file).resolve() in self._referenced_paths

    def contains_secret(self, content: bytes) -> bool:
        """Return whether `content` contains a record key, a link key, or a turn's unpublished key or seed."""
        return any(secret in content for secret in self._secrets)

    @cached_property
    def is_concealed(self) -> bool:
        return is_concealed(self.campaign.directory)

    @cached_property
    def _secrets(self) -> list[bytes]:
        keys = load_keys(secret_store.get_directory(self.campaign))
        identities = [*list_record_keys(keys), *keys.link_keys.values()] if keys else []
        return [*secret_store.list_unpublished_secrets(self.campaign), *map(str.encode, identities)]

    @cached_property
    def _referenced_paths(self) -> set[Path]:
        """The resolved paths of the map, its picture and the portraits and, unless the campaign is concealed, of the
        publishable stories and photographs.
        """
        replay, campaign_directory = self.campaign.replay, self.campaign.directory
        collector = _PathCollector(campaign_directory)
        turns_directory = find_path(campaign_directory, TURNS_DIRECTORY_NAME) or campaign_directory
        collector.load_unit_photographs(turns_directory, getattr(replay.position, "units", ()))
        collector.load_stories(turns_directory)
        for turn in replay.turns:
            report_names = [
                str(answer.value.report or answer.question.sheet.story_file_name)
                for answer in turn.answers.values()
                if isinstance(answer.question, Battle)
            ]
            if turn.record.directory:
                collector.load_stories(campaign_directory / turn.record.directory, report_names)
        paths = {path for path in collector.list_paths() if path.suffix.lower() in _CONTENT_SUFFIXES}
        named_paths = [
            collector.resolve_reference(turns_directory, player.portrait)
            for player in replay.campaign.players.values()
            if player.portrait
        ]
        if map_document := replay.record.map:
            named_paths.append(map_path := campaign_directory / map_document.file)
            if isinstance(map_document.data, dict) and (picture_name := map_document.data.get("picture")):
                named_paths.append(collector.resolve_reference(map_path.parent, str(picture_name)))
        public_paths = {path.resolve() for path in named_paths if path}
        if self.is_concealed:
            return public_paths
        paths |= public_paths
        pending_paths = set(self._iter_pending_story_paths())
        # A GitHub runner is discarded after each run, so a story that it did not push would be lost.
        return paths | pending_paths if get_schedule(replay).public_key else paths - pending_paths

    def _iter_pending_story_paths(self) -> Iterator[Path]:
        """Yield the resolved paths of the story and mailed photographs of each battle that has no result yet."""
        if not (turn := self.campaign.replay.current) or not turn.record.directory:
            return
        for question in turn.waiting.values():
            if isinstance(question, Battle):
                stem = re.escape(PurePosixPath(question.sheet.story_file_name).stem)
                yield from (
                    path.resolve()
                    for path in (self.campaign.directory / turn.record.directory).iterdir()
                    if re.fullmatch(rf"{stem}(\.md|-[0-9]+\.jpg)", path.name)
                )


class _PathCollector(MediaLibrary):
    """A `MediaLibrary` that records the paths that the journal would read, and decodes no photograph."""

    def __init__(self, campaign_directory: Path) -> None:
        super().__init__(campaign_directory, None)

    def load_image(self, path: Path) -> None:
        self.photographs[path] = None

    def list_paths(self) -> list[Path]:
        return [*self._referenced_paths, *(path.resolve() for path in self.photographs)]


def is_turn_data_file(file: str) -> bool:
    """Return whether `file` is campaign.yaml, or a YAML file or seal of a turn."""
    return re.fullmatch(_TURN_DATA_PATTERN, file, re.IGNORECASE) is not None
